//! What has been worked out: the middles of squares, some generations on.

use crate::system::memory;
use crate::world::{Node, QuickMap, Store};

/// What the side table takes for one entry, with room to grow.
const BYTES_PER_ENTRY: usize = 64;

/// How far the squares of a batch are run.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Lapse {
    pub level: u32,
    /// At most a quarter of their side.
    pub generations: u64,
}

impl Lapse {
    /// Whether these are all the generations that such a square settles.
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
    pub fn get(&self, store: &Store, square: Node, lapse: Lapse) -> Option<Node> {
        if lapse.is_full() || square.is_empty() {
            store.future(square)
        } else {
            self.short.get(&(square, lapse.generations)).copied()
        }
    }

    /// The side table is only a cache, and starts afresh when it is full.
    #[inline(always)]
    pub fn remember(
        &mut self,
        store: &mut Store,
        squares: &[Node],
        middles: &[Node],
        lapse: Lapse,
    ) {
        let pairs = squares.iter().copied().zip(middles.iter().copied());
        if lapse.is_full() {
            return pairs.for_each(|(square, middle)| store.set_future(square, middle));
        }
        let most = (memory::budget() / 8) as usize / BYTES_PER_ENTRY;
        if self.short.len() > most || self.short.try_reserve(squares.len()).is_err() {
            self.short.clear();
        }
        self.short.extend(pairs.map(|(square, middle)| ((square, lapse.generations), middle)));
    }

    /// Follows a collection.
    pub fn renumber(&mut self, renumbered: impl Fn(Node) -> Option<Node>) {
        let moved = |((square, generations), middle)| {
            Some(((renumbered(square)?, generations), renumbered(middle)?))
        };
        self.short = std::mem::take(&mut self.short).into_iter().filter_map(moved).collect();
    }
}
