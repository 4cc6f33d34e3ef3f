//! The proof that some objects never disturb one another.
//!
//! Each object stays inside a hull that moves in a straight line, so two can be
//! near each other only during one stretch of time, or for ever if they keep pace.
//! Through those stretches, or one common period, the cells are run together and
//! compared with what the objects would do alone.

use std::ops::Range;

use super::object::{Object, Work};
use super::shape::Shape;
use crate::world::{Point, Rect, Rule};

/// Cells this far apart share a neighbour. The fraction allows for rounding.
pub const REACH: f64 = 2.25;

pub enum Trouble {
    /// This object is disturbed by one of those.
    Meets(usize, Vec<usize>),
    TooMuchWork,
}

/// When, from `from` on, the two may be within reach. It has no end if they keep pace.
pub fn encounter(one: &Object, other: &Object, from: i64) -> Option<Range<i64>> {
    let (mut start, mut end) = (from.max(one.birth).max(other.birth) as f64, f64::INFINITY);
    let (hulls, velocities) =
        ([one, other].map(Object::hull), [one, other].map(|object| object.orbit.velocity()));
    for axis in 0..2 {
        let ([low, high], [other_low, other_high]) = (hulls[0][axis], hulls[1][axis]);
        let reach = REACH + 1e-14 * (low.abs() + other_low.abs());
        let (least, most) = (other_low - high - reach, other_high - low + reach);
        let closing = velocities[0][axis] - velocities[1][axis];
        if closing == 0.0 && (least > 0.0 || most < 0.0) {
            return None;
        } else if closing != 0.0 {
            let (first, last) = (least / closing, most / closing);
            (start, end) = (start.max(first.min(last)), end.min(first.max(last)));
        }
    }
    (start <= end).then(|| start.floor() as i64..(end.ceil() as i64).saturating_add(1))
}

pub fn lcm(one: i64, other: i64) -> i64 {
    let (mut a, mut b) = (one, other);
    while b != 0 {
        (a, b) = (b, a % b);
    }
    (one / a).saturating_mul(other)
}

/// Proves that from the start of `times` on, the objects together do what each would do alone.
/// The first object, which may be an engine with young, is followed only until their end.
pub fn prove_apart(
    objects: &[Object],
    times: Range<i64>,
    rule: Rule,
    work: &mut Work,
) -> Result<(), Trouble> {
    let from = times.start;
    let near = neighbours(objects, from, work).ok_or(Trouble::TooMuchWork)?;
    for (index, (object, near)) in
        objects.iter().zip(near).enumerate().filter(|(_, (_, near))| !near.is_empty())
    {
        let mut check = |time: i64, takes_part: &dyn Fn(&Range<i64>) -> bool| {
            let present =
                |when: &Range<i64>| when.start <= time + 1 && time <= when.end && takes_part(when);
            let others: Vec<usize> =
                near.iter().filter(|(_, when)| present(when)).map(|&(other, _)| other).collect();
            if time >= times.end && (index == 0 || others.contains(&0)) {
                return Ok(());
            }
            let company: Vec<_> = others.iter().map(|&other| &objects[other]).collect();
            match is_undisturbed(object, &company, time, rule, work) {
                Some(true) => Ok(()),
                Some(false) => Err(Trouble::Meets(index, others)),
                None => Err(Trouble::TooMuchWork),
            }
        };
        // With those that keep pace it is followed until all have come, and then for a common period.
        let is_lasting = |when: &Range<i64>| when.end == i64::MAX;
        let companions = || near.iter().filter(|(_, when)| is_lasting(when));
        let start = from.max(object.birth);
        if let Some(complete) = companions().map(|(_, when)| when.start).max() {
            let period = companions()
                .map(|&(other, _)| objects[other].orbit.period())
                .fold(object.orbit.period(), lcm);
            (start..complete).try_for_each(|time| check(time, &|_| true))?;
            (complete..complete.saturating_add(period))
                .try_for_each(|time| check(time, &is_lasting))?;
        }
        // A cell that both affect is beside each, so one of the two can answer for a passing encounter.
        for (_, when) in
            near.iter().filter(|&&(other, ref when)| other < index && !is_lasting(when))
        {
            when.clone().try_for_each(|time| check(time, &|_| true))?;
        }
    }
    Ok(())
}

type Encounters = Vec<(usize, Range<i64>)>;

/// Each object's encounters. Those that stay put are sorted, and so tried only against their like nearby.
fn neighbours(objects: &[Object], from: i64, work: &mut Work) -> Option<Vec<Encounters>> {
    let stays = |n: usize| objects[n].orbit.shift == Point::ORIGIN;
    let mut order: Vec<_> =
        (0..objects.len()).map(|n| (stays(n), objects[n].hull()[0], n)).collect();
    order.sort_by(|a, b| a.0.cmp(&b.0).then(a.1[0].total_cmp(&b.1[0])));
    let mut near = vec![Vec::new(); objects.len()];
    for (rank, &(stays, [_, right], one)) in order.iter().enumerate() {
        let is_close = |&&(_, [left, _], _): &&(bool, [f64; 2], usize)| {
            !stays || left <= right + REACH + 1e-13 * left.abs()
        };
        let mut tried = 0;
        for &(_, _, other) in order[rank + 1..].iter().take_while(is_close) {
            if let Some(when) = encounter(&objects[one], &objects[other], from) {
                near[one].push((other, when.clone()));
                near[other].push((one, when));
            }
            tried += 1;
        }
        work.spend(tried / 8)?;
    }
    Some(near)
}

/// Whether, on and beside the object, it and its company together do what each would alone.
fn is_undisturbed(
    object: &Object,
    company: &[&Object],
    time: i64,
    rule: Rule,
    work: &mut Work,
) -> Option<bool> {
    let own = Rect::around(object.cells_at(time))?;
    let (first, last) = (own.corner, own.last());
    let is_within = |cell: &Point, reach| {
        (first.x - reach..=last.x + reach).contains(&cell.x)
            && (first.y - reach..=last.y + reach).contains(&cell.y)
    };
    let mut looked_at = 0;
    let mut others = |time: i64, reach| -> Vec<Point> {
        let present = company.iter().filter(|member| member.birth <= time);
        let cells = present.flat_map(|member| member.cells_at(time)).inspect(|_| looked_at += 1);
        cells.filter(|cell| is_within(cell, reach)).collect()
    };
    let (mut now, expected) = (others(time, 2), others(time + 1, 1));
    work.spend(looked_at / 64)?;
    if now.is_empty() && expected.is_empty() {
        return Some(true);
    }
    now.extend(object.cells_at(time));
    work.spend(now.len())?;
    let expected: Shape = object.cells_at(time + 1).chain(expected).collect();
    let found = Shape::from_iter(now).next(rule);
    Some(found.cells().iter().filter(|cell| is_within(cell, 1)).eq(expected.cells()))
}
