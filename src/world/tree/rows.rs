//! A tree's cells row by row, at a cost that follows the live ones and not the area.

use super::span::Span;
use super::{LEAF_LEVEL, Node, Tree};
use crate::system::memory::{self, OutOfMemory};
use crate::world::{Piece, Rect, or_bits_at};

const WHAT: &str = "a row of the pattern";

/// The nodes that lie side by side at one height and hold live cells, each with its left column.
type NodeRow = [(i128, Node)];

type Visit<'a, E> = &'a mut dyn FnMut(u64, &[Piece]) -> Result<(), E>;

impl Tree {
    /// See `View::read_row`.
    pub fn read_row(&self, window: Rect, y: u64, words: &mut [u64]) {
        words.fill(0);
        let window = self.span_of(window);
        let y = window.top + i128::from(y);
        if (0..1 << self.level).contains(&y) {
            self.add_row(self.root, self.level, (-window.left, y), words);
        }
    }

    /// Copies in a node's part of row `y` of the tree, with the node's left column at `x` of `words`.
    fn add_row(&self, node: Node, level: u32, (x, y): (i128, i128), words: &mut [u64]) {
        if node.is_empty() || x + (1 << level) <= 0 || x >= 64 * words.len() as i128 {
            return;
        } else if level <= LEAF_LEVEL + 2 {
            let bits = self.word(node, level, y as usize);
            return or_bits_at(words, x.max(0) as usize, bits >> (-x).max(0));
        }
        let quarters = self.store.quarters(node);
        let half = 1 << (level - 1);
        let west = if y & half == 0 { 0 } else { 2 };
        self.add_row(quarters[west], level - 1, (x, y), words);
        self.add_row(quarters[west + 1], level - 1, (x + half, y), words);
    }

    /// A row of a node at most 64 cells wide. Only the low bits of `y` count.
    fn word(&self, node: Node, level: u32, y: usize) -> u64 {
        if level == LEAF_LEVEL {
            return self.store.cells(node)[y % 16].into();
        }
        let quarters = self.store.quarters(node);
        let half = 1 << (level - 1);
        let west = if y & half == 0 { 0 } else { 2 };
        self.word(quarters[west], level - 1, y)
            | self.word(quarters[west + 1], level - 1, y) << half
    }

    /// See `View::for_each_live_row`.
    pub fn for_each_live_row<E: From<OutOfMemory>>(
        &self,
        window: Rect,
        visit: Visit<E>,
    ) -> Result<(), E> {
        self.visit_strip(&[(0, self.root)], self.level, 0, self.span_of(window), visit)
    }

    fn visit_strip<E: From<OutOfMemory>>(
        &self,
        strip: &NodeRow,
        level: u32,
        top: i128,
        window: Span,
        visit: Visit<E>,
    ) -> Result<(), E> {
        if strip.is_empty() || top >= window.bottom || top + (1 << level) <= window.top {
            return Ok(());
        } else if level == LEAF_LEVEL {
            return self.visit_leaves(strip, top, window, visit);
        }
        let half = 1 << (level - 1);
        for (west, top) in [(0, top), (2, top + half)] {
            let mut lower = Vec::new();
            for &(x, node) in strip {
                let quarters = self.store.quarters(node);
                let shown = |&(x, node): &(i128, Node)| {
                    !node.is_empty() && x < window.right && x + half > window.left
                };
                memory::grow(&mut lower, 2, WHAT)?;
                lower.extend(
                    [(x, quarters[west]), (x + half, quarters[west + 1])].into_iter().filter(shown),
                );
            }
            self.visit_strip(&lower, level - 1, top, window, visit)?;
        }
        Ok(())
    }

    fn visit_leaves<E: From<OutOfMemory>>(
        &self,
        strip: &NodeRow,
        top: i128,
        window: Span,
        visit: Visit<E>,
    ) -> Result<(), E> {
        // Leaves that lie within 64 columns are put together, once for all 16 rows.
        let mut groups: Vec<(u64, [u64; 16])> = Vec::new();
        for &(x, leaf) in strip {
            let Some(shown) = window.seen_from(x, top).clipped(LEAF_LEVEL) else { continue };
            let x = (x + shown.left - window.left) as u64;
            if groups.last().is_none_or(|&(start, _)| x - start > 48) {
                memory::grow(&mut groups, 1, WHAT)?;
                groups.push((x, [0; 16]));
            }
            if let Some((start, rows)) = groups.last_mut() {
                for ((row, cells), mask) in
                    rows.iter_mut().zip(self.store.cells(leaf)).zip(shown.mask())
                {
                    *row |= u64::from(cells & mask) >> (shown.left as u32) << (x - *start);
                }
            }
        }
        let mut pieces = Vec::new();
        memory::grow(&mut pieces, groups.len(), WHAT)?;
        for y in 0..16 {
            pieces.clear();
            pieces.extend(
                groups.iter().map(|(x, rows)| (*x, rows[y])).filter(|&(_, bits)| bits != 0),
            );
            if !pieces.is_empty() {
                visit((top + y as i128 - window.top) as u64, &pieces)?;
            }
        }
        Ok(())
    }
}
