//! Converts between a grid's packed rows and the ring's columns.
//!
//! Take up to 64 cells of a row from each of a lane's 64 blocks. As a square of bits, that is the
//! transpose of some words in that lane.

use super::ring::{ThinLayout, ThinRing};
use crate::world::{Grid, Orientation, bits_at, low_bits, or_bits_at};

/// A square of bits to transpose. It starts at column `x` of each block, and at cell `y` of the
/// short side.
#[derive(Clone, Copy)]
struct SquarePlace {
    layout: ThinLayout,
    lane: usize,
    x: usize,
    y: usize,
}

impl SquarePlace {
    fn all(layout: ThinLayout) -> impl Iterator<Item = Self> {
        let (x_step, y_step) = if layout.is_tall { (1, 64) } else { (64, 1) };
        (0..layout.along.length).step_by(x_step).flat_map(move |x| {
            let at = move |y| (0..layout.lanes()).map(move |lane| Self { layout, lane, x, y });
            (0..layout.across).step_by(y_step).flat_map(at)
        })
    }

    /// For each block, its row of the grid, its first cell there and a mask of its cells.
    fn in_grid(self) -> impl Iterator<Item = (usize, usize, u64)> {
        let Self { layout: ThinLayout { along, is_tall, .. }, lane, x, y } = self;
        let blocks =
            (64 * lane..64 * lane + 64).take_while(move |&block| x < along.length_of(block));
        blocks.map(move |block| match is_tall {
            true => (along.start(block) + x, y, !0),
            false => (y, along.start(block) + x, low_bits(along.length_of(block) - x)),
        })
    }

    /// For each row of the transposed square, its column of the ring and its word there.
    fn in_ring(self) -> impl Iterator<Item = (usize, usize)> {
        let Self { layout, lane, x, y } = self;
        let count = if layout.is_tall { layout.across - y } else { layout.along.length - x };
        (0..count.min(64)).map(move |n| {
            let (x, y) = if layout.is_tall { (x, y + n) } else { (x + n, y) };
            (x, y * layout.lanes() + lane)
        })
    }
}

impl ThinRing {
    pub fn load(&mut self, grid: &Grid) {
        for square in SquarePlace::all(self.layout) {
            let mut words = [0; 64];
            for (word, (row, first, mask)) in words.iter_mut().zip(square.in_grid()) {
                *word = bits_at(grid.row(row), first) & mask;
            }
            Orientation::DIAGONAL.square(&mut words);
            for (word, (x, place)) in words.into_iter().zip(square.in_ring()) {
                self.column_mut(x)[place] = word;
            }
        }
    }

    pub fn unload(&self, grid: &mut Grid) {
        (0..grid.height()).for_each(|y| grid.row_mut(y).fill(0));
        for square in SquarePlace::all(self.layout) {
            let mut words = [0; 64];
            for (word, (x, place)) in words.iter_mut().zip(square.in_ring()) {
                *word = self.column(x)[place];
            }
            Orientation::DIAGONAL.square(&mut words);
            for (word, (row, first, _)) in words.into_iter().zip(square.in_grid()) {
                or_bits_at(grid.row_mut(row), first, word);
            }
        }
    }
}
