//! Converts between a grid's packed rows and a band's layout.
//!
//! Take 64 cells of a row from each of the 64 blocks: as a square of bits, that
//! is the transpose of the row's words in 64 columns of the band. Each lane has a
//! square of its own, and where blocks are narrow, several rows share one.

use std::ops::Range;

use super::band::{Band, Blocks};
use super::halo::OwnedRows;
use crate::engine::kernel::{Aligned, Job, Vector};
use crate::system::memory::OutOfMemory;
use crate::world::{Grid, low_bits};

/// Swaps the two off-diagonal quarters of each square, then of each quarter, and so on.
#[inline(always)]
fn transpose<V: Vector>(proof: V::Proof, square: &mut [V; 64]) {
    for first in 0..8 {
        swap_among_eight::<V, 8>(proof, &mut square[first..]);
    }
    for first in 0..8 {
        swap_among_eight::<V, 1>(proof, &mut square[8 * first..]);
    }
}

/// Does three of those rounds, on eight rows that stay in registers meanwhile.
#[inline(always)]
fn swap_among_eight<V: Vector, const APART: usize>(proof: V::Proof, square: &mut [V]) {
    let mut rows = [square[7 * APART]; 8];
    for row in 0..8 {
        rows[row] = square[row * APART];
    }
    for round in 0..3 {
        let half = (APART << round) as u32;
        let low_halves = V::splat(proof, u64::MAX / ((1 << half) + 1));
        for pair in 0..4 {
            let upper = pair + (pair >> round << round);
            let lower = upper + (1 << round);
            let difference = (rows[upper].shift_down(half) ^ rows[lower]) & low_halves;
            rows[upper] = rows[upper] ^ difference.shift_up(half);
            rows[lower] = rows[lower] ^ difference;
        }
    }
    for row in 0..8 {
        square[row * APART] = rows[row];
    }
}

/// Cuts a block's rows into batches that share a square.
fn batches(blocks: Blocks) -> impl Iterator<Item = Range<usize>> {
    let count = (64 / blocks.across.length).max(1);
    let heights = blocks.down.length;
    (0..heights).step_by(count).map(move |y| y..heights.min(y + count))
}

/// Counts the words that a batch is staged in. Each of its lines has the packed rows at one height,
/// a lane to each, and one spare vector.
pub fn staging_words(blocks: Blocks) -> usize {
    batches(blocks).next().map_or(0, |batch| batch.len())
        * (blocks.across.length + 1)
        * blocks.lanes
}

/// The lanes that hold one of the band's own rows at height `y`, each with that row of the grid.
#[inline(always)]
fn rows_at(blocks: Blocks, rows: OwnedRows, y: usize) -> impl Iterator<Item = (usize, usize)> {
    let lanes = if y + 1 < blocks.down.length { blocks.down.parts } else { blocks.down.long };
    (0..lanes).filter_map(move |lane| Some((lane, rows.in_grid(blocks.down.start(lane) + y)?)))
}

/// The job of copying one plane of a band's own rows in from a grid, or out to it.
pub struct Convert<'a, G> {
    band: &'a mut Band,
    plane: usize,
    rows: OwnedRows,
    grid: G,
    staging: Aligned,
}

impl<'a, G> Convert<'a, G> {
    pub fn new(
        band: &'a mut Band,
        plane: usize,
        rows: OwnedRows,
        grid: G,
    ) -> Result<Self, OutOfMemory> {
        let staging = Aligned::zeroed(staging_words(band.blocks))?;
        Ok(Self { band, plane, rows, grid, staging })
    }
}

/// Copies in from the grid.
impl Job for Convert<'_, &Grid> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(mut self, proof: V::Proof) {
        let blocks = self.band.blocks;
        let n = self.band.blocks.across.length;
        let mut square = [V::splat(proof, 0); 64];
        for batch in batches(blocks) {
            for (line, y) in self.staging.chunks_exact_mut((n + 1) * V::LANES).zip(batch.clone()) {
                for (lane, row) in rows_at(blocks, self.rows, y) {
                    for (vector, &word) in line.chunks_exact_mut(V::LANES).zip(self.grid.row(row)) {
                        vector[lane % V::LANES] = word;
                    }
                }
            }
            let lines = V::within(proof, &self.staging);
            if n == 1 {
                // If blocks are one cell wide, a packed row is already in place.
                let column = V::over(proof, self.band.column_mut(self.plane, 0));
                for (line, y) in batch.enumerate() {
                    column[y + 1] = lines[2 * line];
                }
                continue;
            }
            for left in (0..n).step_by(64) {
                let columns = left..n.min(left + 64);
                let cells = V::splat(proof, low_bits(columns.len()));
                for (block, pieces) in square.iter_mut().enumerate().take(blocks.across.parts) {
                    let x = blocks.across.start(block) + left;
                    let bit = x as u32 % 64;
                    let mut joined = V::splat(proof, 0);
                    for line in (0..batch.len()).rev() {
                        let word = line * (n + 1) + x / 64;
                        let high = lines[word + 1].shift_up(1).shift_up(63 - bit);
                        let piece = (lines[word].shift_down(bit) | high) & cells;
                        joined = joined.shift_up(n as u32 % 64) | piece;
                    }
                    *pieces = joined;
                }
                transpose(proof, &mut square);
                for x in columns {
                    let column = V::over(proof, self.band.column_mut(self.plane, x));
                    for (line, y) in batch.clone().enumerate() {
                        column[y + 1] = square[line * n + x - left];
                    }
                }
            }
        }
    }
}

/// Copies out to the grid, by the same steps backwards.
impl Job for Convert<'_, &mut Grid> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(mut self, proof: V::Proof) {
        let blocks = self.band.blocks;
        let n = self.band.blocks.across.length;
        let mut square = [V::splat(proof, 0); 64];
        for batch in batches(blocks) {
            self.staging.fill(0);
            let lines = V::over(proof, &mut self.staging);
            for left in (0..n).step_by(64) {
                for x in left..n.min(left + 64) {
                    let column = V::within(proof, self.band.column(self.plane, x));
                    for (line, y) in batch.clone().enumerate() {
                        square[line * n + x - left] = column[y + 1];
                    }
                }
                if n == 1 {
                    for line in 0..batch.len() {
                        lines[2 * line] = square[line] & V::splat(proof, blocks.cells_in(0));
                    }
                    break;
                }
                transpose(proof, &mut square);
                for (block, &pieces) in square.iter().enumerate().take(blocks.across.parts) {
                    let mut joined = pieces;
                    let x = blocks.across.start(block) + left;
                    let bit = x as u32 % 64;
                    let count = blocks.across.length_of(block) - left;
                    let cells = V::splat(proof, low_bits(count));
                    for line in 0..batch.len() {
                        let word = line * (n + 1) + x / 64;
                        let piece = joined & cells;
                        lines[word] = lines[word] | piece.shift_up(bit);
                        if bit > 0 {
                            lines[word + 1] = lines[word + 1] | piece.shift_down(64 - bit);
                        }
                        joined = joined.shift_down(n as u32 % 64);
                    }
                }
            }
            for (line, y) in self.staging.chunks_exact((n + 1) * V::LANES).zip(batch) {
                for (lane, row) in rows_at(blocks, self.rows, y) {
                    let words = self.grid.row_mut(row).iter_mut();
                    for (word, vector) in words.zip(line.chunks_exact(V::LANES)) {
                        *word = vector[lane % V::LANES];
                    }
                }
            }
        }
    }
}
