//! The densities and the places that a sweep goes through.

use std::ops::RangeInclusive;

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
