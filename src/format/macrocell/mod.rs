//! Golly's macrocell format: a quadtree as text, with a line for each distinct node, children
//! first.
//!
//! The file's nodes map to those of a `Store`, so a pattern is never expanded. Only the leaves
//! differ: they are 8x8 cells in a file (or 2x2, with more than two states), and 16x16 in the
//! store.

mod read;
#[cfg(test)]
mod tests;
mod write;

use std::array;

pub use self::read::read;
pub use self::write::write;
use super::declarations::golly_origin;
use super::lines::moved;
use crate::world::{Leaf, Point, Space};

/// Up to 8x8 cells. The one at `x`, `y` is bit `8 * y + x`.
type Block = u64;

const BLOCK_LEVEL: u32 = 3;

/// The top-left cell of the root's south-east quarter. It lies one row below Golly's origin.
fn centre(space: Space) -> Point {
    moved(golly_origin(space), Point::new(0, 1))
}

/// Blocks come in the order nw, ne, sw, se.
fn leaf_of(blocks: [Block; 4]) -> Leaf {
    let blocks = blocks.map(Block::to_le_bytes);
    array::from_fn(|y| u16::from_le_bytes([blocks[y / 8 * 2][y % 8], blocks[y / 8 * 2 + 1][y % 8]]))
}

fn blocks_of(leaf: Leaf) -> [Block; 4] {
    array::from_fn(|n| {
        Block::from_le_bytes(array::from_fn(|y| leaf[n / 2 * 8 + y].to_le_bytes()[n % 2]))
    })
}
