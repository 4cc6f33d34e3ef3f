//! The densities and the places that a sweep goes through.

use std::ops::RangeInclusive;

use crate::world::Point;

/// Chances from 0 to 1. A range of one is still a range, so the output's shape never depends on the numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Densities {
    One(f64),
    /// These are in whole `PARTS`, so that steps add up as they do in decimal.
    Range {
        first: u64,
        last: u64,
        step: u64,
    },
}

impl Densities {
    pub const PARTS: f64 = 1e15;

    pub fn all(self) -> impl Iterator<Item = f64> {
        let count = if let Self::Range { first, last, step } = self {
            (last - first) / step + 1
        } else {
            1
        };
        (0..count).map(move |n| match self {
            Self::One(chance) => chance,
            Self::Range { first, step, .. } => (first + n * step) as f64 / Self::PARTS,
        })
    }
}

/// A rectangle of places for pasted cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Places {
    pub x: RangeInclusive<i64>,
    pub y: RangeInclusive<i64>,
    /// Either coordinate was given as a range.
    pub is_swept: bool,
}

/// Every way to take one place from each rectangle. The first rectangle's x changes fastest.
pub fn combinations(all: Vec<Places>) -> impl Iterator<Item = Vec<Point>> {
    let first = all.iter().map(|places| Point::new(*places.x.start(), *places.y.start())).collect();
    std::iter::successors(Some(first), move |last: &Vec<Point>| {
        let mut next = last.clone();
        let axes = next
            .iter_mut()
            .zip(&all)
            .flat_map(|(Point { x, y }, places)| [(x, &places.x), (y, &places.y)]);
        let mut steps = axes.map(|(at, range)| {
            *at = if *at < *range.end() { *at + 1 } else { *range.start() };
            *at != *range.start()
        });
        // As on an odometer, an axis that starts again carries into the next.
        let has_next = steps.any(|has_advanced| has_advanced);
        drop(steps);
        has_next.then_some(next)
    })
}
