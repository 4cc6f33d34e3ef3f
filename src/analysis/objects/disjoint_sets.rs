//! A union-find: the numbers below some count, in sets that can be joined.

use crate::analysis::work::{WHAT, collect, push};
use crate::system::memory;
use crate::world::Stop;

/// Each number points to a smaller one of its set, or to itself if it is the smallest.
pub struct DisjointSets(Vec<usize>);

impl DisjointSets {
    pub fn new(count: usize) -> Result<Self, Stop> {
        collect(0..count).map(Self)
    }

    fn smallest(&mut self, mut n: usize) -> usize {
        while self.0[n] != n {
            self.0[n] = self.0[self.0[n]];
            n = self.0[n];
        }
        n
    }

    #[inline]
    pub fn join(&mut self, one: usize, other: usize) {
        let one = self.smallest(one);
        let other = self.smallest(other);
        self.0[one.max(other)] = one.min(other);
    }

    pub fn are_joined(&mut self, one: usize, other: usize) -> bool {
        self.smallest(one) == self.smallest(other)
    }

    /// Calls a function on each set, and collects the results. The sets come in order, and so do
    /// the members of each.
    pub fn map<T>(
        &mut self,
        mut make: impl FnMut(&[usize]) -> Result<T, Stop>,
    ) -> Result<Vec<T>, Stop> {
        // This is a counting sort, whose key is the smallest member of each set.
        let mut next_places = memory::filled(0, self.0.len() as u128, WHAT)?;
        for n in 0..self.0.len() {
            self.0[n] = self.0[self.0[n]];
            next_places[self.0[n]] += 1;
        }
        next_places.iter_mut().fold(0, |place, count| place + std::mem::replace(count, place));
        let mut members = memory::filled(0, self.0.len() as u128, WHAT)?;
        for (n, &set) in self.0.iter().enumerate() {
            members[next_places[set]] = n;
            next_places[set] += 1;
        }
        drop(next_places);
        let mut made = Vec::new();
        for set in members.chunk_by(|&one, &other| self.0[one] == self.0[other]) {
            push(&mut made, make(set)?)?;
        }
        Ok(made)
    }
}
