//! Remembers the futures that have been worked out: the middles of squares, some generations on.

use crate::system::memory;
use crate::world::{Node, QuickMap, Store};

/// How far the squares of a batch are run.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct TimeStep {
    pub level: u32,
    /// The generations to run, which are at most a quarter of the squares' side.
    pub generations: u64,
}

impl TimeStep {
    /// Whether the step is the longest that a square of this level allows.
    #[inline(always)]
    pub fn is_full(self) -> bool {
        1u64.checked_shl(self.level - 2) == Some(self.generations)
    }
}

/// The store keeps a square's full future. Shorter ones are kept here, in a side table.
#[derive(Default)]
pub struct Futures {
    short: QuickMap<(Node, u64), Node>,
}

impl Futures {
    #[inline(always)]
    pub fn get(&self, store: &Store, square: Node, step: TimeStep) -> Option<Node> {
        if step.is_full() || square.is_empty() {
            store.future(square)
        } else {
            self.short.get(&(square, step.generations)).copied()
        }
    }

    /// The side table is only a cache, so it starts afresh when there is no memory for it to grow.
    #[inline(always)]
    pub fn remember(
        &mut self,
        store: &mut Store,
        squares: &[Node],
        middles: &[Node],
        step: TimeStep,
    ) {
        let pairs = squares.iter().copied().zip(middles.iter().copied());
        if step.is_full() {
            return pairs.for_each(|(square, middle)| store.set_future(square, middle));
        }
        if memory::attempt("HashLife", || self.short.try_reserve(squares.len())).is_err() {
            self.short.clear();
        }
        self.short.extend(pairs.map(|(square, middle)| ((square, step.generations), middle)));
    }

    /// Follows a garbage collection. If there is no room for a new table, the old one is emptied.
    pub fn renumber(&mut self, renumbered: impl Fn(Node) -> Option<Node>) {
        let moved = |(&(square, generations), &middle)| {
            Some(((renumbered(square)?, generations), renumbered(middle)?))
        };
        let mut short = QuickMap::default();
        let count = self.short.iter().filter_map(moved).count();
        if memory::attempt("HashLife", || short.try_reserve(count)).is_err() {
            return self.short.clear();
        }
        short.extend(self.short.iter().filter_map(moved));
        self.short = short;
    }
}
