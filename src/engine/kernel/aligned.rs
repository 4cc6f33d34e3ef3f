//! Provides memory that is aligned so that vectors can be laid over it.

use std::ops::{Deref, DerefMut};

use super::MOST_LANES;
use crate::system::memory::{self, OutOfMemory};

/// The size of the widest vector, and of a cache line.
pub const VECTOR_BYTES: usize = 8 * MOST_LANES;

/// Numbers that start on a boundary fit for any vector.
pub struct Aligned<T = u64> {
    numbers: Vec<T>,
    start: usize,
}

/// How many numbers come before the first boundary fit for any vector.
pub fn first_boundary<T>(numbers: &[T]) -> usize {
    numbers.as_ptr().addr().wrapping_neg() % VECTOR_BYTES / size_of::<T>()
}

impl<T: Clone + Default> Aligned<T> {
    pub fn zeroed(count: usize) -> Result<Self, OutOfMemory> {
        let with_slack = count as u128 + (VECTOR_BYTES / size_of::<T>()) as u128;
        let mut numbers = memory::filled(T::default(), with_slack, "the engine")?;
        let start = first_boundary(&numbers);
        numbers.truncate(start + count);
        Ok(Self { numbers, start })
    }
}

impl<T> Deref for Aligned<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.numbers[self.start..]
    }
}

impl<T> DerefMut for Aligned<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.numbers[self.start..]
    }
}
