//! What a command is given to read: files, or a random soup for each seed.

use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use rand::{TryRng, rngs::SysRng};

use super::origin::STANDARD_STREAM;
use crate::world::Size;

#[derive(Clone)]
pub enum Source {
    Files(Vec<Arc<Path>>),
    Soups { size: Size, seeds: Seeds },
}

/// `3..3` is still a range, so that the shape of the output never depends on the numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seeds {
    One(u64),
    Range { first: u64, last: u64 },
}

impl Source {
    /// Whether several files or a range of seeds were named.
    pub fn has_several_origins(&self) -> bool {
        match self {
            Self::Files(paths) => paths.len() > 1,
            Self::Soups { seeds, .. } => matches!(seeds, Seeds::Range { .. }),
        }
    }

    /// Whether there is known to be more than one grid, before any is read.
    pub fn has_several_items(&self) -> bool {
        match self {
            Self::Files(paths) => paths.len() > 1,
            Self::Soups { seeds, .. } => seeds.all().nth(1).is_some(),
        }
    }

    pub fn reads_standard_input(&self) -> bool {
        matches!(self, Self::Files(paths) if paths.iter().any(|path| **path == *STANDARD_STREAM))
    }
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
