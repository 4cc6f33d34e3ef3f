//! A hull is a box that moves in a straight line, and holds an object at every generation.
//!
//! A glider's hull moves a quarter of a cell at a time, so edges are exact fractions, stored as
//! numerators over the velocity's `generations`. That is at most 2^20 and coordinates and times fit
//! in 64 bits, so what is computed here stays below 2^106 unless it is checked.

use crate::analysis::arithmetic::gcd;

use std::array;
use std::ops::Range;

use crate::world::{Point, Rect};

/// Cells that are further apart than this share no neighbour, so they cannot affect each other.
pub const REACH: i64 = 2;

/// The end of an encounter between hulls that have the same velocity.
pub const NEVER: i128 = i128::MAX;

/// So many cells along each axis in so many generations, in lowest terms.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Velocity {
    cells: [i64; 2],
    generations: i64,
}

impl Velocity {
    pub fn new(shift: Point, period: i64) -> Self {
        assert!(period <= 1 << 20, "no search waits for a longer period");
        let common = gcd(period, gcd(shift.x, shift.y));
        Self { cells: [shift.x / common, shift.y / common], generations: period / common }
    }

    /// The numerators of where a moving point is at time 0, if it is at `place` at `time`.
    fn trace_back(self, place: Point, time: i64) -> [i128; 2] {
        let place = [place.x, place.y];
        array::from_fn(|axis| times(place[axis], self.generations) - times(time, self.cells[axis]))
    }
}

fn times(one: i64, other: i64) -> i128 {
    i128::from(one) * i128::from(other)
}

#[derive(Clone, Copy)]
pub struct Hull {
    pub velocity: Velocity,
    /// The first and last cells along each axis, at time 0.
    low: [i128; 2],
    high: [i128; 2],
}

/// Along one axis, two hulls are within reach whenever `least <= closing * time <= most`.
struct Gap {
    least: i128,
    closing: i128,
    most: i128,
}

impl Hull {
    /// The hull that is at `rect` at this time.
    pub fn new(rect: Rect, time: i64, velocity: Velocity) -> Self {
        let [low, high] = [rect.corner, rect.last()].map(|cell| velocity.trace_back(cell, time));
        Self { velocity, low, high }
    }

    /// The smallest hull that holds both. They must have the same velocity.
    pub fn union(self, other: Self) -> Self {
        let low = array::from_fn(|axis| self.low[axis].min(other.low[axis]));
        Self { low, high: array::from_fn(|axis| self.high[axis].max(other.high[axis])), ..self }
    }

    /// The hull of a copy that is moved `by` and runs `delay` generations later.
    pub fn moved(self, by: Point, delay: i64) -> Self {
        let by = self.velocity.trace_back(by, delay);
        let [low, high] = [self.low, self.high].map(|edge| [edge[0] + by[0], edge[1] + by[1]]);
        Self { low, high, ..self }
    }

    /// The gap's three numbers are over the product of the two denominators.
    fn gap(&self, other: &Self, axis: usize) -> Gap {
        let own = self.velocity.generations;
        let others = other.velocity.generations;
        let reach = times(REACH * own, others);
        Gap {
            least: other.low[axis] * own as i128 - self.high[axis] * others as i128 - reach,
            closing: times(self.velocity.cells[axis], others)
                - times(other.velocity.cells[axis], own),
            most: other.high[axis] * own as i128 - self.low[axis] * others as i128 + reach,
        }
    }

    /// The generations, from `from` on, in which the two are within reach.
    pub fn encounter(&self, other: &Self, from: i64) -> Option<Range<i128>> {
        let mut when = i128::from(from)..NEVER;
        for axis in 0..2 {
            let Gap { least, closing, most } = self.gap(other, axis);
            let (least, most) = if closing < 0 { (-most, -least) } else { (least, most) };
            if closing != 0 {
                when.start = when.start.max(-(-least).div_euclid(closing.abs()));
                when.end = when.end.min(most.div_euclid(closing.abs()) + 1);
            } else if least > 0 || most < 0 {
                return None;
            }
        }
        (!when.is_empty()).then_some(when)
    }

    /// Whether this stays out of reach of a whole stream of hulls. The stream begins with `first`
    /// at time `birth`, and each of the others is born a `shift` and a `period` after the last.
    ///
    /// Seen from the kth of them at age s, this has moved by k u + s v for two fixed vectors. Those
    /// points fill a wedge, and the points within reach fill a box. Two convex shapes are apart
    /// exactly if a line parallel to one of their sides runs between them.
    pub fn misses_stream(&self, first: &Self, birth: i64, shift: Point, period: i64) -> bool {
        let gaps = [0, 1].map(|axis| self.gap(first, axis));
        let u = self.velocity.trace_back(shift, period);
        let u = u.map(|lead| -lead * i128::from(first.velocity.generations));
        let v = gaps.each_ref().map(|gap| gap.closing);
        let separates = |normal: [i128; 2]| {
            let nearest = |axis: usize| {
                let edge = if normal[axis] > 0 { gaps[axis].least } else { gaps[axis].most };
                normal[axis].checked_mul(edge - v[axis] * i128::from(birth))
            };
            let dot = |side: [i128; 2]| {
                normal[0].checked_mul(side[0])?.checked_add(normal[1].checked_mul(side[1])?)
            };
            Some(dot(u)? <= 0 && dot(v)? <= 0 && nearest(0)?.checked_add(nearest(1)?)? > 0)
        };
        let mut normals = [[1, 0], [0, 1], u, v].into_iter().flat_map(|[x, y]| [[y, -x], [-y, x]]);
        normals.any(|normal| separates(normal) == Some(true))
    }
}
