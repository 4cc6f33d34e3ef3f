//! Ends the recursion on a `StateTree`, whose small squares are 8x8 cells and large ones 16x16.

use std::array;

use super::batch::SquareBatch;
use crate::engine::grid::bytes::step_row;
use crate::rule::Rule;
use crate::world::{LEAF_LEVEL, LeafWords, StateTree, Store};

/// The effort of one generation of one cell.
const CELL_COST: u64 = 4;
const STRIDE: usize = 16;

/// Adds the leaves of each square's future to `after`, and gives the effort.
pub fn advance_states(
    rule: &Rule,
    batch: &SquareBatch,
    store: &Store,
    after: &mut Vec<LeafWords>,
) -> u64 {
    let leaves = 1 << (batch.step.level - LEAF_LEVEL);
    let generations = (batch.step.generations >> StateTree::FINER) as usize;
    let mut now = &mut [0; STRIDE * STRIDE];
    let mut next = &mut [0; STRIDE * STRIDE];
    let margin = leaves;
    let middle = 2 * leaves;
    let mut cells = 0;
    for &square in &batch.squares {
        let quarters = store.quarters(square);
        let sixteenths = (leaves == 4).then(|| store.sixteenths(quarters));
        for (n, &leaf) in
            sixteenths.as_ref().map_or(&quarters[..], |all| all.as_flattened()).iter().enumerate()
        {
            for (y, row) in StateTree::read(store.words(leaf)).iter().enumerate() {
                now[(n / leaves * 4 + y) * STRIDE + n % leaves * 4..][..4].copy_from_slice(row);
            }
        }
        // Only the cells that can still reach the middle are worked out.
        for reach in (0..generations).rev() {
            let first = margin - reach;
            let side = middle + 2 * reach;
            for y in first..first + side {
                step_row(
                    rule,
                    &now[(y - 1) * STRIDE + first - 1..],
                    STRIDE,
                    &mut next[y * STRIDE + first..][..side],
                );
            }
            (now, next, cells) = (next, now, cells + side * side);
        }
        for n in 0..leaves * leaves / 4 {
            let first = (margin + n / 2 * 4) * STRIDE + margin + n % 2 * 4;
            after.push(StateTree::draw(array::from_fn(|y| {
                array::from_fn(|x| now[first + y * STRIDE + x])
            })));
        }
    }
    CELL_COST * cells as u64
}
