//! The nodes of a quadtree. The store keeps each distinct one once, and hands out its number.

use std::array;

use super::table::{BATCH, Hashed, NodeTable, Prefetch};
use crate::world::Stop;
use crate::world::{Orientation, QuickMap, mix, remember};

pub const LEAF_LEVEL: u32 = 4;

/// The 16 rows of a leaf, from the top. Bit `x` of a row is column `x`.
pub type Leaf = [u16; 16];
/// A leaf as it is kept: four rows to a word, the first in the lowest bits.
pub type LeafWords = [u64; 4];

/// A node's number in its store. Nodes are equal exactly when their cells are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Node(u32);

impl Node {
    /// An empty square of any level.
    pub const EMPTY: Self = Self(0);
    const LEAF: u32 = 1 << 31;

    #[inline]
    fn leaf(number: u32) -> Self {
        Self(if number == 0 { 0 } else { number | Self::LEAF })
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    pub(super) fn is_leaf(self) -> bool {
        self.0 & Self::LEAF != 0
    }

    #[inline]
    pub fn number(self) -> usize {
        (self.0 & !Self::LEAF) as usize
    }

    pub(super) fn renumbered(self, number: u32) -> Self {
        Self(self.0 & Self::LEAF | number)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub quarters: [Node; 4],
    /// What HashLife has worked out for it. A store is only ever run under one rule.
    pub future: Node,
}

pub(super) const NO_FUTURE: Node = Node(u32::MAX);

impl Branch {
    #[inline]
    fn new(quarters: [Node; 4]) -> Self {
        Self { quarters, future: NO_FUTURE }
    }

    #[inline(always)]
    pub fn known_future(&self) -> Option<Node> {
        (self.future != NO_FUTURE).then_some(self.future)
    }

    /// The quarters in two words, which are hashed and compared with no branch.
    #[inline(always)]
    fn halves(&self) -> (u64, u64) {
        let [Node(nw), Node(ne), Node(sw), Node(se)] = self.quarters;
        (u64::from(nw) | u64::from(ne) << 32, u64::from(sw) | u64::from(se) << 32)
    }
}

impl Hashed for Branch {
    #[inline(always)]
    fn hash(&self) -> u64 {
        let (north, south) = self.halves();
        mix(mix(0, north), south)
    }

    #[inline(always)]
    fn is_same(&self, other: &Self) -> bool {
        let ours = self.halves();
        let theirs = other.halves();
        (ours.0 ^ theirs.0) | (ours.1 ^ theirs.1) == 0
    }
}

impl Hashed for LeafWords {
    #[inline(always)]
    fn hash(&self) -> u64 {
        self.iter().copied().fold(0, mix)
    }

    #[inline(always)]
    fn is_same(&self, other: &Self) -> bool {
        self == other
    }
}

pub struct Store {
    pub(super) leaves: NodeTable<LeafWords>,
    pub(super) branches: NodeTable<Branch>,
}

impl Store {
    pub fn new() -> Self {
        let empty = Branch { quarters: [Node::EMPTY; 4], future: Node::EMPTY };
        Self { leaves: NodeTable::new([0; 4]), branches: NodeTable::new(empty) }
    }

    pub fn leaf(&mut self, cells: Leaf) -> Result<Node, Stop> {
        let word = |rows: &[u16]| rows.iter().rfold(0, |word, &row| word << 16 | u64::from(row));
        self.leaf_of_words(array::from_fn(|n| word(&cells[4 * n..][..4])))
    }

    pub fn leaf_of_words(&mut self, words: LeafWords) -> Result<Node, Stop> {
        self.make_room(1)?;
        Ok(Node::leaf(self.leaves.intern(words)))
    }

    /// The node made of these four, in the order nw, ne, sw, se.
    pub fn join(&mut self, quarters: [Node; 4]) -> Result<Node, Stop> {
        self.make_room(1)?;
        Ok(Node(self.branches.intern(Branch::new(quarters))))
    }

    /// Like `leaf` for each of them, but far quicker. There must be room for them all.
    #[inline(always)]
    pub fn leaf_all(&mut self, all: &[LeafWords], nodes: &mut Vec<Node>, prefetch: impl Prefetch) {
        nodes.clear();
        for batch in all.chunks(BATCH) {
            let numbers = self.leaves.intern_all(batch, |words| words, prefetch);
            nodes.extend(numbers[..batch.len()].iter().copied().map(Node::leaf));
        }
    }

    /// Like `join` for each of them, but far quicker. There must be room for them all.
    #[inline(always)]
    pub fn join_all(&mut self, all: &[[Node; 4]], nodes: &mut Vec<Node>, prefetch: impl Prefetch) {
        nodes.clear();
        for batch in all.chunks(BATCH) {
            let numbers = self.branches.intern_all(batch, Branch::new, prefetch);
            nodes.extend(numbers[..batch.len()].iter().copied().map(Node));
        }
    }

    /// Where a branch is kept, for a prefetch.
    #[inline(always)]
    pub fn address(&self, branch: Node) -> *const u8 {
        self.branches.address_of(branch.number())
    }

    #[inline(always)]
    pub fn leaf_address(&self, leaf: Node) -> *const u8 {
        self.leaves.address_of(leaf.number())
    }

    #[inline]
    pub fn future(&self, branch: Node) -> Option<Node> {
        self.branches.items[branch.number()].known_future()
    }

    #[inline]
    pub fn set_future(&mut self, branch: Node, future: Node) {
        self.branches.items[branch.number()].future = future;
    }

    #[inline]
    pub fn cells(&self, leaf: Node) -> Leaf {
        let words = self.words(leaf);
        array::from_fn(|y| (words[y / 4] >> (y % 4 * 16)) as u16)
    }

    #[inline]
    pub fn words(&self, leaf: Node) -> LeafWords {
        debug_assert!(leaf.is_leaf() || leaf.is_empty());
        self.leaves.items[leaf.number()]
    }

    #[inline]
    pub fn quarters(&self, branch: Node) -> [Node; 4] {
        debug_assert!(!branch.is_leaf());
        self.branches.items[branch.number()].quarters
    }

    /// The node whose quarters are given, one by one, by `quarter`.
    pub(super) fn assemble(
        &mut self,
        mut quarter: impl FnMut(&mut Self, usize) -> Result<Node, Stop>,
    ) -> Result<Node, Stop> {
        let quarters = [quarter(self, 0)?, quarter(self, 1)?, quarter(self, 2)?, quarter(self, 3)?];
        self.join(quarters)
    }

    /// The 16x16 cells at `x`, `y` of the square that four leaves make.
    pub(super) fn cells_across(&self, leaves: [Node; 4], x: usize, y: usize) -> Leaf {
        let leaves = leaves.map(|leaf| self.cells(leaf));
        array::from_fn(|row| {
            let west = (y + row) / 16 * 2;
            let row = (y + row) % 16;
            ((u32::from(leaves[west][row]) | u32::from(leaves[west + 1][row]) << 16) >> x) as u16
        })
    }

    /// Copies in a node of another store, turned about its centre.
    pub(super) fn import(
        &mut self,
        from: &Self,
        node: Node,
        orientation: Orientation,
    ) -> Result<Node, Stop> {
        fn copy(
            to: &mut Store,
            from: &Store,
            node: Node,
            turn: Orientation,
            copies: &mut QuickMap<Node, Node>,
        ) -> Result<Node, Stop> {
            if node.is_leaf() || node.is_empty() {
                let mut rows = from.cells(node).map(u64::from);
                turn.square(&mut rows);
                return to.leaf(rows.map(|row| row as u16));
            } else if let Some(&copy) = copies.get(&node) {
                return Ok(copy);
            }
            let made = to.assemble(|to, n| {
                let x = (n % 2) ^ usize::from(turn.mirrors_x);
                let y = (n / 2) ^ usize::from(turn.mirrors_y);
                copy(
                    to,
                    from,
                    from.quarters(node)[if turn.swaps { 2 * x + y } else { 2 * y + x }],
                    turn,
                    copies,
                )
            })?;
            remember(copies, node, made)?;
            Ok(made)
        }
        copy(self, from, node, orientation, &mut QuickMap::default())
    }

    pub fn nodes(&self) -> usize {
        self.leaves.items.len() + self.branches.items.len()
    }

    pub fn bytes(&self) -> usize {
        self.leaves.bytes() + self.branches.bytes()
    }

    /// Grows, if it must, until so many more nodes of each kind fit.
    #[inline(always)]
    pub fn make_room(&mut self, nodes: usize) -> Result<(), Stop> {
        if self.leaves.room() < nodes {
            self.leaves.grow(nodes, self.branches.bytes())?;
        }
        if self.branches.room() < nodes {
            self.branches.grow(nodes, self.leaves.bytes())?;
        }
        Ok(())
    }

    /// Whether each table has room for half as many nodes again without growing.
    pub fn is_roomy(&self) -> bool {
        2 * self.leaves.room() > self.leaves.items.len()
            && 2 * self.branches.room() > self.branches.items.len()
    }
}
