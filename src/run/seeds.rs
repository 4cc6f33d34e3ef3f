//! The seeds of random grids.

use std::ops::RangeInclusive;

use anyhow::{Result, anyhow};
use rand::{TryRng, rngs::SysRng};

/// `3..3` is still a range, so that the shape of the output never depends on the numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seeds {
    One(u64),
    Range { first: u64, last: u64 },
}

impl Seeds {
    pub fn all(self) -> RangeInclusive<u64> {
        match self {
            Self::One(seed) => seed..=seed,
            Self::Range { first, last } => first..=last,
        }
    }
}

pub fn fresh_seed() -> Result<u64> {
    let seed = SysRng.try_next_u64();
    seed.map_err(|error| anyhow!("cannot draw a fresh seed: {error}; give one with --seed"))
}
