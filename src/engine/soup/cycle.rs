//! A spaceship or an oscillator, whose place is known for all time while it is alone.

use std::rc::Rc;

use super::area::Area;
use super::bitmap::{Bitmap, whole_live_box};
use super::window::{ROUND, Stepper};
use crate::engine::kernel::{Job, Square, Vector};
use crate::world::{Point, Rect};

/// Cells are given up if they take longer to come back, or their box gets a longer side.
pub const LONGEST_PERIOD: usize = 256;
const LONGEST_SIDE: usize = 36;
/// Cells that are no further apart than this share a neighbour.
pub const NEAR: i64 = 2;

pub struct Cycle {
    phases: Vec<Phase>,
    /// It is handed over in this phase, so that the caller meets only one.
    usual_phase: usize,
    /// How far it moves in a period.
    shift: Point,
    /// This holds it at age 0, and at any other age once it is moved at the object's speed.
    bounds: Bounds,
}

struct Phase {
    rows: Vec<u64>,
    /// The box of the rows, and the box that holds the object for the next round. For an
    /// oscillator that is the box of all its phases.
    live: Rect,
    for_a_round: Rect,
}

/// A box that moves at a constant speed. All its numbers are `scale` times too large, to be whole.
#[derive(Clone, Copy)]
pub struct Bounds {
    first: Point,
    last: Point,
    velocity: Point,
    scale: i64,
}

/// A cycle at one place and time.
#[derive(Clone)]
pub struct Object {
    cycle: Rc<Cycle>,
    phase: usize,
    origin: Point,
}

/// The job of running some rows alone. It gives a cycle if they come back, and would not look still
/// from round to round.
pub struct FindCycle<'a> {
    pub rows: &'a [u64],
    pub stepper: &'a Stepper,
}

impl Job for FindCycle<'_> {
    type Output = Option<Cycle>;

    #[inline(always)]
    fn run<V: Vector>(self, proof: V::Proof) -> Option<Cycle> {
        let Self { rows, stepper } = self;
        let width = rows.iter().fold(0, |columns, row| columns | row).ilog2() as usize + 1;
        let first = Area::new(32 - width / 2, 32 - rows.len() / 2, width, rows.len());
        let mut start = Square::EMPTY;
        for (y, row) in (first.top..).zip(rows) {
            start.0[Square::word_of(y, V::LANES)] = row << first.left;
        }
        let rows_in = |square: &Square, live: Area| {
            let row = |y| square.0[Square::word_of(y, V::LANES)] >> live.left;
            Vec::from_iter((live.top..live.bottom).map(row))
        };
        let mut square = start;
        let mut a_round_ago = start;
        let mut period = 0;
        let last = loop {
            stepper.advance::<V>(proof, &mut square, 1);
            period += 1;
            let live = whole_live_box::<V>(proof, &square)?;
            let is_same_size = (live.width(), live.height()) == (first.width(), first.height());
            let is_same_row =
                |(y, &row)| square.0[Square::word_of(y, V::LANES)] >> live.left == row;
            if is_same_size && (live.top..).zip(rows).all(is_same_row) {
                break live;
            } else if period == LONGEST_PERIOD
                || live.longest_side() > LONGEST_SIDE
                || !live.is_within(2, 62)
                || period % ROUND == 0 && std::mem::replace(&mut a_round_ago, square) == square
            {
                return None;
            }
        };
        if last == first && ROUND.is_multiple_of(period) {
            return None;
        }
        // Most searches fail, so the phases are only kept on a second run.
        let origin = first.rect().corner;
        let mut phases = Vec::new();
        for _ in 0..period {
            let live = whole_live_box::<V>(proof, &start)?;
            phases.push((
                Rect::new(live.rect().corner - origin, live.rect().size),
                rows_in(&start, live),
            ));
            stepper.advance::<V>(proof, &mut start, 1);
        }
        Some(Cycle::of(phases, last.rect().corner - origin))
    }
}

impl Cycle {
    /// Takes the box and the rows of each phase.
    fn of(phases: Vec<(Rect, Vec<u64>)>, shift: Point) -> Self {
        let period = phases.len();
        let boxes = Vec::from_iter(phases.iter().map(|&(live, _)| live));
        let box_at = |age: usize| {
            let Rect { corner, size } = boxes[age % period];
            Rect::new(corner + shift * (age / period) as i64, size)
        };
        let in_place = boxes.iter().copied().reduce(Rect::hull).filter(|_| shift == Point::ORIGIN);
        let phase = |(age, (live, rows)): (usize, (Rect, _))| Phase {
            rows,
            live,
            for_a_round: in_place
                .unwrap_or_else(|| (age..=age + ROUND).map(box_at).fold(live, Rect::hull)),
        };
        let scale = period as i64;
        let corners = (0..).zip(&boxes).flat_map(|(age, live)| {
            [live.corner, live.last()].map(|corner| corner * scale - shift * age)
        });
        let around = Rect::around(corners).expect("there is a phase");
        let bounds = Bounds { first: around.corner, last: around.last(), velocity: shift, scale };
        let phases = Vec::from_iter(phases.into_iter().enumerate().map(phase));
        let usual_phase = (0..period).min_by_key(|&at| &phases[at].rows).expect("there is a phase");
        Self { phases, usual_phase, shift, bounds }
    }
}

impl Bounds {
    pub fn still(area: Area) -> Self {
        let rect = area.rect();
        Self { first: rect.corner, last: rect.last(), velocity: Point::ORIGIN, scale: 1 }
    }

    /// Whether there is a gap between them that never closes.
    pub fn has_parted_from(self, other: Self) -> bool {
        let is_behind = |back: Self, front: Self| {
            let gap = front.first * back.scale - back.last * front.scale;
            let widening = front.velocity * back.scale - back.velocity * front.scale;
            let near = NEAR * back.scale * front.scale;
            gap.x > near && widening.x >= 0 || gap.y > near && widening.y >= 0
        };
        is_behind(self, other) || is_behind(other, self)
    }
}

impl Object {
    /// The cycle's first rows have their corner at `origin`.
    pub fn new(cycle: Rc<Cycle>, origin: Point) -> Self {
        Self { cycle, phase: 0, origin }
    }

    /// The corner and the rows of its usual phase, and how many generations ago it was in that.
    pub fn as_usual(&self) -> (Point, &[u64], i64) {
        let Phase { rows, live, .. } = &self.cycle.phases[self.cycle.usual_phase];
        (self.origin + live.corner, rows, self.phase as i64 - self.cycle.usual_phase as i64)
    }

    pub fn is_moving(&self) -> bool {
        self.cycle.shift != Point::ORIGIN
    }

    /// The generations may be negative.
    #[inline]
    pub fn advance(&mut self, generations: i32) {
        let period = self.cycle.phases.len() as i32;
        let age = self.phase as i32 + generations;
        self.phase = age.rem_euclid(period) as usize;
        self.origin = self.origin + self.cycle.shift * age.div_euclid(period).into();
    }

    /// Its box and its rows.
    #[inline]
    pub fn cells(&self) -> (Rect, &[u64]) {
        let Phase { rows, live, .. } = &self.cycle.phases[self.phase];
        (Rect::new(self.origin + live.corner, live.size), rows)
    }

    #[inline]
    pub fn box_for_a_round(&self) -> Rect {
        let Rect { corner, size } = self.cycle.phases[self.phase].for_a_round;
        Rect::new(self.origin + corner, size)
    }

    pub fn bounds(&self) -> Bounds {
        let bounds = self.cycle.bounds;
        let moved = self.origin * bounds.scale + bounds.velocity * self.phase as i64;
        Bounds { first: bounds.first + moved, last: bounds.last + moved, ..bounds }
    }

    /// Draws it or rubs it out, and gives its area. It must lie within the bitmap.
    pub fn toggle(&self, cells: &mut Bitmap) -> Area {
        let (live, rows) = self.cells();
        let area = Area::of(live);
        (area.top..).zip(rows).for_each(|(y, &row)| cells.toggle(area.left, y, row));
        area
    }
}
