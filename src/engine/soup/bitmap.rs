//! The cells of a soup, laid out so that a `Square` can be read or written at any place.
//!
//! A vector of a square holds rows that are `64 / lanes` apart, which is called a *share*. So here,
//! in each column of words, rows that are a share apart lie side by side.

use std::array;

use super::area::Area;
use crate::engine::kernel::{MOST_LANES, Square, Vector};
use crate::system::memory::{self, OutOfMemory};
use crate::world::low_bits;

/// The width and height of the bitmap, in cells.
pub const SIDE: usize = 1024;

pub struct Bitmap {
    words: Vec<u64>,
    lanes: usize,
}

/// The words of a column, with some spare so that its parts do not share a set of the cache.
#[inline(always)]
const fn column_length(lanes: usize) -> usize {
    SIDE + (64 >> lanes.trailing_zeros()) * MOST_LANES
}

#[inline(always)]
fn index(column: usize, y: usize, lanes: usize) -> usize {
    // This divides `y` by a share with shifts alone, as `lanes` is a power of two.
    let spread = y * lanes;
    let part_length = SIDE / 64 * lanes + MOST_LANES;
    let within_share = (spread % 64) >> lanes.trailing_zeros();
    column * column_length(lanes) + within_share * part_length + spread / 64
}

impl Bitmap {
    pub fn new(lanes: usize) -> Result<Self, OutOfMemory> {
        let words = (SIDE / 64 + 1) * column_length(lanes);
        Ok(Self { words: memory::filled(0, words as u128, "a soup")?, lanes })
    }

    /// The cells of a row from `64 * column` on.
    #[inline]
    pub fn aligned(&self, column: usize, y: usize) -> u64 {
        self.words[index(column, y, self.lanes)]
    }

    /// The 64 cells of a row from `x` on.
    #[inline]
    pub fn word(&self, x: usize, y: usize) -> u64 {
        let (low, high) = (self.aligned(x / 64, y), self.aligned(x / 64 + 1, y));
        ((u128::from(high) << 64 | u128::from(low)) >> (x % 64)) as u64
    }

    /// Changes these of the 64 cells from `x` on.
    #[inline]
    pub fn toggle(&mut self, x: usize, y: usize, bits: u64) {
        let bits = u128::from(bits) << (x % 64);
        self.words[index(x / 64, y, self.lanes)] ^= bits as u64;
        self.words[index(x / 64 + 1, y, self.lanes)] ^= (bits >> 64) as u64;
    }

    /// Clears an area, and perhaps some cells around it.
    pub fn clear(&mut self, area: Area) {
        let share = 64 / self.lanes;
        let length = area.height().div_ceil(share);
        for column in area.left / 64..area.right.div_ceil(64) {
            for y in area.top..area.top + share {
                self.words[index(column, y, self.lanes)..][..length].fill(0);
            }
        }
    }

    /// Reads the vector of a square whose first lane has the cells from this place on.
    #[inline(always)]
    pub fn vector<V: Vector>(&self, proof: V::Proof, x: usize, y: usize) -> V {
        let first = index(x / 64, y, V::LANES);
        let shift = (x % 64) as u32;
        let low = load::<V>(proof, &self.words[first..]);
        let high = load::<V>(proof, &self.words[first + column_length(V::LANES)..]);
        low.shift_down(shift) | high.shift_up(1).shift_up(63 - shift)
    }

    /// Changes these cells of the vector that `vector` reads.
    #[inline(always)]
    pub fn toggle_vector<V: Vector>(&mut self, proof: V::Proof, x: usize, y: usize, cells: V) {
        let first = index(x / 64, y, V::LANES);
        let shift = (x % 64) as u32;
        toggle(proof, &mut self.words[first..], cells.shift_up(shift));
        let high = cells.shift_down(1).shift_down(63 - shift);
        toggle(proof, &mut self.words[first + column_length(V::LANES)..], high);
    }

    #[inline(always)]
    pub fn read<V: Vector>(&self, proof: V::Proof, x: usize, y: usize, square: &mut Square) {
        for (down, cells) in V::over(proof, &mut square.0).iter_mut().enumerate() {
            *cells = self.vector(proof, x, y + down);
        }
    }

    /// The cells of one row of an area.
    #[inline]
    pub fn row_in(&self, area: Area, y: usize) -> u64 {
        self.word(area.left, y) & low_bits(area.width())
    }

    /// The first live cell in the first of these rows of an area that has one.
    #[inline]
    pub fn first_in(&self, area: Area, mut rows: impl Iterator<Item = usize>) -> Option<Area> {
        let y = rows.find(|&y| self.row_in(area, y) != 0)?;
        Some(Area::new(area.left + self.row_in(area, y).trailing_zeros() as usize, y, 1, 1))
    }

    /// Reads the cells of an area of at most 64x64, and gives the OR of their vectors.
    #[inline(always)]
    fn read_only<V: Vector>(&self, proof: V::Proof, area: Area, square: &mut Square) -> V {
        let columns = V::splat(proof, low_bits(area.width()));
        let rows = Square::first_rows::<V>(proof, area.height());
        let mut any = V::splat(proof, 0);
        for (down, cells) in V::over(proof, &mut square.0).iter_mut().enumerate() {
            *cells = self.vector::<V>(proof, area.left, area.top + down) & columns & rows[down];
            any = any | *cells;
        }
        any
    }

    #[inline(always)]
    pub fn has_any_in<V: Vector>(&self, proof: V::Proof, area: Area) -> bool {
        let any = self.read_only::<V>(proof, area, &mut { Square::EMPTY });
        any.overlaps(any)
    }

    #[inline(always)]
    pub fn live_box_in<V: Vector>(&self, proof: V::Proof, area: Area) -> Option<Area> {
        let mut square = Square::EMPTY;
        let any = self.read_only::<V>(proof, area, &mut square);
        live_box(proof, &square, any, (area.left, area.top))
    }
}

/// Clears the cells of a square that lie outside an area of it, and says whether any are left.
#[inline(always)]
pub fn keep_only<V: Vector>(proof: V::Proof, square: &mut Square, area: Area) -> bool {
    let columns = V::splat(proof, low_bits(area.width()) << area.left);
    let above = Square::first_rows::<V>(proof, area.top);
    let to_bottom = Square::first_rows::<V>(proof, area.bottom);
    let mut any = V::splat(proof, 0);
    for (down, cells) in V::over(proof, &mut square.0).iter_mut().enumerate() {
        *cells = (*cells & columns & to_bottom[down]).and_not(above[down]);
        any = any | *cells;
    }
    any.overlaps(any)
}

/// The box of the live cells of a square whose corner is at `x` and `y`. `any` is the OR of its vectors.
#[inline(always)]
pub fn live_box<V: Vector>(
    proof: V::Proof,
    square: &Square,
    any: V,
    (x, y): (usize, usize),
) -> Option<Area> {
    let share = 64 / V::LANES;
    let lanes = &any.lanes(proof)[..V::LANES];
    let columns = lanes.iter().fold(0, |columns, lane| columns | lane);
    let last_column = columns.checked_ilog2()? as usize;
    let live_lanes = not_zero(V::LANES, |lane| lanes[lane]);
    let rows = |lane: u32| {
        let lane = lane as usize % V::LANES;
        not_zero(share, |down| square.0[down * V::LANES + lane]) << (lane * share)
    };
    Some(Area {
        left: x + columns.trailing_zeros() as usize,
        top: y + rows(live_lanes.trailing_zeros()).trailing_zeros() as usize,
        right: x + last_column + 1,
        bottom: y + 64 - rows(live_lanes.ilog2()).leading_zeros() as usize,
    })
}

/// Gives a mask with a bit set for each of the `count` words that is not zero.
#[inline(always)]
fn not_zero(count: usize, word: impl Fn(usize) -> u64) -> u64 {
    (0..count).fold(0, |bits, index| bits | u64::from(word(index) != 0) << index)
}

#[inline(always)]
fn load<V: Vector>(proof: V::Proof, words: &[u64]) -> V {
    let words = &words[..V::LANES];
    V::new(proof, array::from_fn(|lane| words[lane % V::LANES]))
}

#[inline(always)]
fn toggle<V: Vector>(proof: V::Proof, words: &mut [u64], cells: V) {
    let toggled = (load::<V>(proof, words) ^ cells).lanes(proof);
    words[..V::LANES].copy_from_slice(&toggled[..V::LANES]);
}

/// The box of all the live cells of a square, in its own columns and rows.
#[inline(always)]
pub fn whole_live_box<V: Vector>(proof: V::Proof, square: &Square) -> Option<Area> {
    let mut any = V::splat(proof, 0);
    for &cells in V::within(proof, &square.0) {
        any = any | cells;
    }
    live_box(proof, square, any, (0, 0))
}
