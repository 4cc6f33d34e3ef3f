//! Makes a tree of cells that come in any order.
//!
//! Cells gather in slabs of four leaves side by side, and a batch of slabs is
//! merged into the tree in one descent, so that few nodes are made in vain.

use std::array;

use super::{Keep, LEAF_LEVEL, Leaf, Node, Store, Tree};
use crate::world::Stop;
use crate::world::{Point, QuickMap, Rect, Size, low_bits};

/// A batch of this many takes some 2 MB.
const MOST_SLABS: usize = 7000;
/// A run this long is quicker painted on the tree than cut into words.
const LONG_RUN: u64 = 1 << 13;

pub struct TreeBuilder {
    tree: Tree,
    /// The key is the column and row among slabs, counted from the tree's centre.
    slabs: QuickMap<(i64, i64), [u64; 16]>,
    /// The store's size when the nodes that merging leaves behind were last collected.
    nodes_after_collection: usize,
}

impl TreeBuilder {
    pub fn new() -> Self {
        Self { tree: Tree::empty(), slabs: QuickMap::default(), nodes_after_collection: 1 << 15 }
    }

    /// A builder whose tree has this centre.
    pub fn centred_on(centre: Point) -> Self {
        let tree = Tree { centre: (centre.x.into(), centre.y.into()), ..Tree::empty() };
        Self { tree, ..Self::new() }
    }

    /// Builds new cells in the tree's store. Nothing there is collected or renumbered.
    pub fn in_place_of(tree: Tree) -> Self {
        let tree = Tree { root: Node::EMPTY, level: LEAF_LEVEL, ..tree };
        Self { tree, slabs: QuickMap::default(), nodes_after_collection: usize::MAX }
    }

    /// Brings to life the cells of `bits`, whose lowest is at `at`.
    #[inline]
    pub fn add(&mut self, at: Point, bits: u64) -> Result<(), Stop> {
        let Some(last) = bits.checked_ilog2() else { return Ok(()) };
        let column = |bit: u32| Point::new(at.x.saturating_add(bit.into()), at.y);
        if !(column(bits.trailing_zeros()).is_in_range() && column(last).is_in_range()) {
            return Err(Stop::OutOfRange);
        }
        let x = at.x - self.tree.centre.0 as i64;
        let y = at.y - self.tree.centre.1 as i64;
        let spread = u128::from(bits) << (x & 63);
        for (slab, word) in [(x >> 6, spread as u64), ((x >> 6) + 1, (spread >> 64) as u64)] {
            if word != 0 {
                self.slabs.entry((slab, y >> 4)).or_default()[(y & 15) as usize] |= word;
            }
        }
        if self.slabs.len() >= MOST_SLABS { self.merge_slabs() } else { Ok(()) }
    }

    /// Brings to life `length` cells, from `at` to the right.
    pub fn add_run(&mut self, at: Point, length: u64) -> Result<(), Stop> {
        let run = Rect::new(at, Size::new(length, 1));
        if !(at.is_in_range() && run.last().is_in_range()) {
            return Err(Stop::OutOfRange);
        }
        if length >= LONG_RUN {
            self.tree.fill(run, true)?;
            self.collect_garbage();
            return Ok(());
        }
        let mut words = (0..length).step_by(64);
        words.try_for_each(|done| {
            self.add(Point::new(at.x + done as i64, at.y), low_bits((length - done) as usize))
        })
    }

    pub fn finish(mut self) -> Result<Tree, Stop> {
        self.merge_slabs()?;
        self.tree.trim()?;
        Ok(self.tree)
    }

    fn merge_slabs(&mut self) -> Result<(), Stop> {
        let tree = &mut self.tree;
        let mut leaves = Vec::new();
        for ((slab, y), rows) in self.slabs.drain() {
            let leaf = |n: i64| Placed {
                x: 4 * slab + n,
                y,
                cells: rows.map(|row| (row >> (16 * n)) as u16),
            };
            leaves.extend((0..4).map(leaf).filter(|leaf| leaf.cells != [0; 16]));
        }
        let reach = leaves
            .iter()
            .map(|leaf| leaf.x.max(!leaf.x).max(leaf.y).max(!leaf.y))
            .max()
            .unwrap_or(0);
        while tree.level == LEAF_LEVEL || reach >> (tree.level - LEAF_LEVEL - 1) != 0 {
            tree.expand()?;
        }
        let half = 1 << (tree.level - LEAF_LEVEL - 1);
        leaves.iter_mut().for_each(|leaf| (leaf.x, leaf.y) = (leaf.x + half, leaf.y + half));
        tree.root = merged(&mut tree.store, tree.root, tree.level, &mut leaves)?;
        self.collect_garbage();
        Ok(())
    }

    fn collect_garbage(&mut self) {
        let Tree { store, root, .. } = &mut self.tree;
        if store.nodes() / 2 > self.nodes_after_collection {
            drop(store.collect(&mut [std::slice::from_mut(root)], Keep::CellsOnly));
            self.nodes_after_collection = store.nodes().max(self.nodes_after_collection);
        }
    }
}

/// A leaf, with its column and row among leaves.
struct Placed {
    x: i64,
    y: i64,
    cells: Leaf,
}

fn merged(store: &mut Store, node: Node, level: u32, leaves: &mut [Placed]) -> Result<Node, Stop> {
    match leaves {
        [] => Ok(node),
        [leaf, ..] if level == LEAF_LEVEL => {
            let cells = store.cells(node);
            store.leaf(array::from_fn(|y| cells[y] | leaf.cells[y]))
        }
        _ => {
            let half = 1 << (level - LEAF_LEVEL - 1);
            let (north, south) = split(leaves, |leaf| leaf.y & half == 0);
            let [(nw, ne), (sw, se)] =
                [north, south].map(|leaves| split(leaves, |leaf| leaf.x & half == 0));
            let parts = [nw, ne, sw, se];
            let quarters = store.quarters(node);
            store.assemble(|store, n| merged(store, quarters[n], level - 1, parts[n]))
        }
    }
}

fn split(
    leaves: &mut [Placed],
    is_first: impl Fn(&Placed) -> bool,
) -> (&mut [Placed], &mut [Placed]) {
    let mut firsts = 0;
    for index in 0..leaves.len() {
        if is_first(&leaves[index]) {
            leaves.swap(firsts, index);
            firsts += 1;
        }
    }
    leaves.split_at_mut(firsts)
}
