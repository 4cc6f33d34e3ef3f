//! Every distinct node, once.

use std::array;

use anyhow::Result;

use super::table::{Item, Table};
use crate::world::{Budget, QuickMap, mix};

pub const LEAF_LEVEL: u32 = 4;

/// Rows from the top. Bit `x` of a row is column `x`.
pub type Leaf = [u16; 16];

/// A node's number in its store. Nodes are equal exactly when their cells are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Node(u32);

impl Node {
    /// An empty square of any level.
    pub const EMPTY: Self = Self(0);
    const LEAF: u32 = 1 << 31;

    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    fn is_leaf(self) -> bool {
        self.0 & Self::LEAF != 0
    }

    #[inline]
    fn number(self) -> usize {
        (self.0 & !Self::LEAF) as usize
    }
}

#[derive(Clone, Copy)]
struct Branch {
    quarters: [Node; 4],
}

impl Item for Branch {
    #[inline]
    fn hash(&self) -> u64 {
        let [nw, ne, sw, se] = self.quarters.map(|node| u64::from(node.0));
        mix(mix(0, nw | ne << 32), sw | se << 32)
    }

    #[inline]
    fn is_same(&self, other: &Self) -> bool {
        self.quarters == other.quarters
    }
}

impl Item for Leaf {
    #[inline]
    fn hash(&self) -> u64 {
        let word = |rows: &[u16; 4]| rows.iter().rfold(0, |word, &row| word << 16 | u64::from(row));
        self.as_chunks().0.iter().map(word).fold(0, mix)
    }

    #[inline]
    fn is_same(&self, other: &Self) -> bool {
        self == other
    }
}

pub struct Store {
    leaves: Table<Leaf>,
    branches: Table<Branch>,
    budget: Budget,
}

impl Store {
    pub fn new(budget: Budget) -> Self {
        let empty = Branch { quarters: [Node::EMPTY; 4] };
        Self { leaves: Table::new([0; 16]), branches: Table::new(empty), budget }
    }

    #[inline]
    pub fn leaf(&mut self, cells: Leaf) -> Result<Node> {
        if cells == [0; 16] {
            return Ok(Node::EMPTY);
        } else if self.leaves.room() == 0 {
            self.leaves.grow(1, self.budget, self.branches.bytes())?;
        }
        Ok(Node(self.leaves.intern(cells) | Node::LEAF))
    }

    /// The node made of these four, in the order nw, ne, sw, se.
    #[inline]
    pub fn join(&mut self, quarters: [Node; 4]) -> Result<Node> {
        if quarters == [Node::EMPTY; 4] {
            return Ok(Node::EMPTY);
        } else if self.branches.room() == 0 {
            self.branches.grow(1, self.budget, self.leaves.bytes())?;
        }
        Ok(Node(self.branches.intern(Branch { quarters })))
    }

    #[inline]
    pub fn cells(&self, leaf: Node) -> Leaf {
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
        mut quarter: impl FnMut(&mut Self, usize) -> Result<Node>,
    ) -> Result<Node> {
        let quarters = [quarter(self, 0)?, quarter(self, 1)?, quarter(self, 2)?, quarter(self, 3)?];
        self.join(quarters)
    }

    /// The 16x16 cells at `x`, `y` of the square that four leaves make.
    pub(super) fn cells_across(&self, leaves: [Node; 4], x: usize, y: usize) -> Leaf {
        let leaves = leaves.map(|leaf| self.cells(leaf));
        array::from_fn(|row| {
            let (west, row) = ((y + row) / 16 * 2, (y + row) % 16);
            ((u32::from(leaves[west][row]) | u32::from(leaves[west + 1][row]) << 16) >> x) as u16
        })
    }

    /// Copies in a node of another store.
    pub(super) fn import(&mut self, from: &Self, node: Node) -> Result<Node> {
        fn copy(
            to: &mut Store,
            from: &Store,
            node: Node,
            copies: &mut QuickMap<Node, Node>,
        ) -> Result<Node> {
            if node.is_leaf() || node.is_empty() {
                return to.leaf(from.cells(node));
            } else if let Some(&copy) = copies.get(&node) {
                return Ok(copy);
            }
            let made = to.assemble(|to, n| copy(to, from, from.quarters(node)[n], copies))?;
            copies.insert(node, made);
            Ok(made)
        }
        copy(self, from, node, &mut QuickMap::default())
    }

    pub fn nodes(&self) -> usize {
        self.leaves.items.len() + self.branches.items.len()
    }

    pub fn bytes(&self) -> usize {
        self.leaves.bytes() + self.branches.bytes()
    }

    /// Drops every node that `roots` do not lead to. The rest are renumbered, in `roots` too.
    pub fn collect(&mut self, roots: &mut [Node]) {
        let mut kept = [&self.branches.items.len(), &self.leaves.items.len()]
            .map(|&count| Survivors::new(count));
        roots.iter().for_each(|&root| self.mark(root, &mut kept));
        kept.iter_mut().for_each(Survivors::count);
        let renumber = |node: Node| {
            Node(kept[usize::from(node.is_leaf())].rank(node.number()) | node.0 & Node::LEAF)
        };
        kept[0].retain(&mut self.branches.items);
        kept[1].retain(&mut self.leaves.items);
        for branch in &mut self.branches.items {
            branch.quarters = branch.quarters.map(renumber);
        }
        roots.iter_mut().for_each(|root| *root = renumber(*root));
        self.branches.reindex();
        self.leaves.reindex();
    }

    fn mark(&self, node: Node, kept: &mut [Survivors; 2]) {
        if kept[usize::from(node.is_leaf())].insert(node.number()) && !node.is_leaf() {
            self.quarters(node).into_iter().for_each(|quarter| self.mark(quarter, kept));
        }
    }
}

/// The numbers that outlive a collection: for each 64 of them a bit each, and how many came before.
struct Survivors(Vec<(u64, u32)>);

impl Survivors {
    /// The empty node always survives.
    fn new(count: usize) -> Self {
        let mut survivors = Self(vec![(0, 0); count.div_ceil(64)]);
        survivors.insert(0);
        survivors
    }

    fn contains(&self, number: usize) -> bool {
        self.0[number / 64].0 >> (number % 64) & 1 == 1
    }

    /// Whether it is new.
    fn insert(&mut self, number: usize) -> bool {
        let is_new = !self.contains(number);
        self.0[number / 64].0 |= 1 << (number % 64);
        is_new
    }

    fn count(&mut self) {
        let mut total = 0;
        for (bits, before) in &mut self.0 {
            *before = total;
            total += bits.count_ones();
        }
    }

    /// A survivor's new number.
    fn rank(&self, number: usize) -> u32 {
        let (bits, before) = self.0[number / 64];
        before + (bits & ((1 << (number % 64)) - 1)).count_ones()
    }

    fn retain<T>(&self, items: &mut Vec<T>) {
        let mut numbers = 0..;
        items.retain(|_| numbers.next().is_some_and(|number| self.contains(number)));
    }
}
