//! Cells of any state in one quadtree, for HashLife and for macrocell files.
//!
//! Each cell is drawn as 4x4 bits of an ordinary tree: its state, and then the complement of that.
//! So a leaf holds 4x4 cells, every live cell has eight live bits, and whatever works on a tree
//! works on this one at four times the scale.

use std::array;

use super::{Extents, LEAF_LEVEL, Leaf, LeafWords, Node, Store, Tree};
use crate::world::{Point, QuickMap, Rect, Stop, Summary, remember};

/// The states of a leaf's cells, row by row.
pub type StateLeaf = [[u8; 4]; 4];

/// There is a layer for the live cells, and one for each binary digit of a state less one.
const MOST_LAYERS: usize = 9;
/// A node of this level holds the cells of one leaf of each layer.
const LAYER_LEAF_LEVEL: u32 = LEAF_LEVEL + StateTree::FINER;

type Layers = [Node; MOST_LAYERS];

/// The bits of the first cell in a word of a leaf.
static DRAWN: [u64; 256] = {
    let mut drawn = [0; 256];
    let mut state = 1;
    while state < 256 {
        let half = (state as u64 & 15) | (state as u64 >> 4) << 16;
        drawn[state] = half | (half ^ 0x000f_000f) << 32;
        state += 1;
    }
    drawn
};

pub struct StateTree {
    /// Its centre is the origin.
    pub bits: Tree,
    /// The cell that lies at that centre.
    centre: Point,
}

impl StateTree {
    /// The tree has so many more levels than its cells would need.
    pub const FINER: u32 = 2;

    #[inline(always)]
    pub fn draw(leaf: StateLeaf) -> LeafWords {
        leaf.map(|row| (0..4).fold(0, |word, x| word | DRAWN[usize::from(row[x])] << (4 * x)))
    }

    #[inline(always)]
    pub fn read(words: LeafWords) -> StateLeaf {
        words.map(|word| {
            array::from_fn(|x| (word >> (4 * x) & 15 | word >> (12 + 4 * x) & 0xf0) as u8)
        })
    }

    /// The root's level counts bits, and not cells.
    pub fn new(store: Store, root: Node, level: u32, centre: Point) -> Result<Self, Stop> {
        Ok(Self { bits: Tree::new(store, root, level, Point::ORIGIN)?, centre })
    }

    /// Takes the layers of some `Cells`, which must all have this centre.
    pub(in crate::world) fn of_layers(mut layers: Vec<Tree>, centre: Point) -> Result<Self, Stop> {
        let level = layers.iter().map(Tree::level).max().unwrap_or(LEAF_LEVEL);
        for layer in &mut layers {
            (layer.level..level).try_for_each(|_| layer.expand())?;
        }
        let roots = array::from_fn(|n| layers.get(n).map_or(Node::EMPTY, Tree::root));
        let mut store = Store::new();
        let root = merged(&mut store, &layers, roots, level, &mut QuickMap::default())?;
        Self::new(store, root, level + Self::FINER, centre)
    }

    /// Gives the layer of live cells, and so many of digits.
    pub(in crate::world) fn split_into_layers(&mut self, digits: usize) -> Result<Vec<Tree>, Stop> {
        (self.bits.level..LAYER_LEAF_LEVEL).try_for_each(|_| self.bits.expand())?;
        let mut stores = Vec::from_iter((0..=digits).map(|_| Store::new()));
        let Tree { store, root, level, .. } = &self.bits;
        let roots = split(store, &mut stores, *root, *level, &mut QuickMap::default())?;
        let tree = |(store, root)| Tree::new(store, root, level - Self::FINER, self.centre);
        stores.into_iter().zip(roots).map(tree).collect()
    }

    pub fn summary(&self, extents: &mut Extents) -> Summary {
        let Summary { population, live_box } = self.bits.summary_with(Rect::PLANE, extents);
        let cell = |Point { x, y }| self.centre + Point::new(x >> Self::FINER, y >> Self::FINER);
        let live_box = live_box.map(|live| Rect::spanning(cell(live.corner), cell(live.last())));
        Summary { population: population / 8, live_box }
    }

    /// Whether its cells may lie beyond the range of coordinates, though its bits do not.
    pub fn is_far_out(&self) -> bool {
        self.centre.x.unsigned_abs().max(self.centre.y.unsigned_abs()) > Point::FURTHEST as u64 / 2
    }

    /// This looks at every leaf in the store, so it is right only before the tree has been run.
    pub fn highest_state(&self) -> u8 {
        let states = self.bits.store.leaves.items.iter().flat_map(|&words| Self::read(words));
        states.flatten().max().unwrap_or(0)
    }
}

fn merged(
    store: &mut Store,
    layers: &[Tree],
    nodes: Layers,
    level: u32,
    known: &mut QuickMap<Layers, Node>,
) -> Result<Node, Stop> {
    if nodes[0].is_empty() {
        return Ok(Node::EMPTY);
    } else if let Some(&node) = known.get(&nodes) {
        return Ok(node);
    }
    let node = if level == LEAF_LEVEL {
        let mut states = [[0u8; 16]; 16];
        for (n, (layer, &leaf)) in layers.iter().zip(&nodes).enumerate() {
            let worth = 1 << n.saturating_sub(1);
            for (row, bits) in states.iter_mut().zip(layer.store.cells(leaf)) {
                (0..16).for_each(|x| row[x] += worth * (bits >> x & 1) as u8);
            }
        }
        store.assemble(|store, outer| {
            store.assemble(|store, inner| {
                let (x, y) = (outer % 2 * 8 + inner % 2 * 4, outer / 2 * 8 + inner / 2 * 4);
                store.leaf_of_words(StateTree::draw(array::from_fn(|down| {
                    array::from_fn(|right| states[y + down][x + right])
                })))
            })
        })?
    } else {
        store.assemble(|store, quarter| {
            let of = |n: usize| {
                layers.get(n).map_or(Node::EMPTY, |layer| layer.store.quarters(nodes[n])[quarter])
            };
            merged(store, layers, array::from_fn(of), level - 1, known)
        })?
    };
    remember(known, nodes, node)?;
    Ok(node)
}

fn split(
    store: &Store,
    stores: &mut [Store],
    node: Node,
    level: u32,
    known: &mut QuickMap<Node, Layers>,
) -> Result<Layers, Stop> {
    let mut nodes = [Node::EMPTY; MOST_LAYERS];
    if node.is_empty() {
        return Ok(nodes);
    } else if let Some(&nodes) = known.get(&node) {
        return Ok(nodes);
    } else if level == LAYER_LEAF_LEVEL {
        let mut leaves: [Leaf; MOST_LAYERS] = Default::default();
        for (n, &leaf) in store.sixteenths(store.quarters(node)).as_flattened().iter().enumerate() {
            let states = StateTree::read(store.words(leaf));
            for (cell, &state) in
                states.as_flattened().iter().enumerate().filter(|(_, state)| **state > 0)
            {
                let (x, y) = (n % 4 * 4 + cell % 4, n / 4 * 4 + cell / 4);
                let bits = u16::from(state - 1) << 1 | 1;
                (0..stores.len()).for_each(|layer| leaves[layer][y] |= (bits >> layer & 1) << x);
            }
        }
        for (layer, store) in stores.iter_mut().enumerate() {
            nodes[layer] = store.leaf(leaves[layer])?;
        }
    } else {
        let mut quarters = [nodes; 4];
        for (layers, quarter) in quarters.iter_mut().zip(store.quarters(node)) {
            *layers = split(store, stores, quarter, level - 1, known)?;
        }
        for (layer, store) in stores.iter_mut().enumerate() {
            nodes[layer] = store.join(quarters.map(|layers| layers[layer]))?;
        }
    }
    remember(known, node, nodes)?;
    Ok(nodes)
}
