//! Provides memory that is aligned so that vectors can be laid over it.

use std::ops::{Deref, DerefMut};

use super::MOST_LANES;
use crate::system::memory::{self, OutOfMemory};

/// Words that start on a boundary fit for any vector.
pub struct Aligned {
    words: Vec<u64>,
    start: usize,
}

/// How many words come before the first boundary fit for any vector.
pub fn first_boundary(words: &[u64]) -> usize {
    words.as_ptr().addr().wrapping_neg() / 8 % MOST_LANES
}

impl Aligned {
    pub fn zeroed(count: usize) -> Result<Self, OutOfMemory> {
        let mut words = memory::filled(0, (count + MOST_LANES) as u128, "the engine")?;
        let start = first_boundary(&words);
        words.truncate(start + count);
        Ok(Self { words, start })
    }
}

impl Deref for Aligned {
    type Target = [u64];

    #[inline(always)]
    fn deref(&self) -> &[u64] {
        &self.words[self.start..]
    }
}

impl DerefMut for Aligned {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u64] {
        &mut self.words[self.start..]
    }
}
