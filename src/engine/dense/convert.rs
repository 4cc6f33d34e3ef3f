//! Between packed rows and a band's layout.
//!
//! Take 64 cells of a row from each of the 64 blocks: as a square of bits, that
//! is the transpose of the row's words in 64 columns of the band.

use super::band::{Band, Layout};
use super::plan::Rows;
use crate::engine::kernel::{Job, MOST_LANES, Vector};
use crate::world::{Grid, bits_at, low_bits, or_bits_at};

/// 64 vectors: a square of bits in each lane.
#[repr(align(64))]
struct Squares([u64; 64 * MOST_LANES]);

/// Swaps the two off-diagonal quarters of each square, then of each quarter, and so on.
#[inline(always)]
fn transpose<V: Vector>(proof: V::Proof, squares: &mut [u64]) {
    let rows = V::over(proof, squares);
    for half in [32, 16, 8, 4, 2, 1] {
        let low_halves = V::splat(proof, u64::MAX / ((1 << half) + 1));
        for block in rows.chunks_exact_mut(2 * half) {
            let (upper, lower) = block.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let difference = (upper.shift_down(half as u32) ^ *lower) & low_halves;
                *upper = *upper ^ difference.shift_up(half as u32);
                *lower = *lower ^ difference;
            }
        }
    }
}

/// The lanes that hold a row at height `y` of their block, each with that row of the band.
#[inline(always)]
fn rows_at(layout: Layout, y: usize) -> impl Iterator<Item = (usize, usize)> {
    let lanes = if y + 1 < layout.down.length { layout.down.parts } else { layout.down.long };
    (0..lanes).map(move |lane| (lane, layout.down.start(lane) + y))
}

/// The job of copying a band's own rows in from the grid.
pub struct Load<'a> {
    pub band: &'a mut Band,
    pub rows: Rows,
    pub grid: &'a Grid,
}

impl Job for Load<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, proof: V::Proof) {
        let Self { band, rows, grid } = self;
        let layout = band.layout;
        let columns = layout.across.length;
        if columns == 1 {
            // Blocks one cell wide: a packed row is already in place.
            for (row, y) in rows.own() {
                band.column_mut(0)[layout.word_of(row)] = grid.row(y)[0];
            }
            return;
        }
        let squares = &mut Squares([0; _]).0[..64 * V::LANES];
        for y in 0..layout.down.length {
            for left in (0..columns).step_by(64) {
                for (lane, row) in rows_at(layout, y) {
                    let Some(source) = rows.in_grid(row).map(|y| grid.row(y)) else { continue };
                    for block in 0..64 {
                        squares[block * V::LANES + lane] =
                            bits_at(source, layout.across.start(block) + left);
                    }
                }
                transpose::<V>(proof, squares);
                for (x, vector) in (left..columns).zip(squares.chunks_exact(V::LANES)) {
                    band.column_mut(x)[(y + 1) * V::LANES..][..V::LANES].copy_from_slice(vector);
                }
            }
        }
    }
}

/// The job of copying a band's own rows out to the grid.
pub struct Store<'a> {
    pub band: &'a Band,
    pub rows: Rows,
    pub grid: &'a mut Grid,
}

impl Job for Store<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, proof: V::Proof) {
        let Self { band, rows, grid } = self;
        let layout = band.layout;
        let columns = layout.across.length;
        if columns == 1 {
            for (row, y) in rows.own() {
                grid.row_mut(y)[0] = band.column(0)[layout.word_of(row)] & layout.cells_in(0);
            }
            return;
        }
        let squares = &mut Squares([0; _]).0[..64 * V::LANES];
        for y in 0..layout.down.length {
            for left in (0..columns).step_by(64) {
                for (x, vector) in (left..columns).zip(squares.chunks_exact_mut(V::LANES)) {
                    vector.copy_from_slice(&band.column(x)[(y + 1) * V::LANES..][..V::LANES]);
                }
                transpose::<V>(proof, squares);
                for (lane, row) in rows_at(layout, y) {
                    let Some(target) = rows.in_grid(row).map(|y| grid.row_mut(y)) else { continue };
                    if left == 0 {
                        target.fill(0);
                    }
                    for block in 0..64 {
                        let cells = squares[block * V::LANES + lane]
                            & low_bits(layout.across.length_of(block) - left);
                        or_bits_at(target, layout.across.start(block) + left, cells);
                    }
                }
            }
        }
    }
}
