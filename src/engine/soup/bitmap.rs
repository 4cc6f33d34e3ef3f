//! The cells of a soup, laid out so that a `Square` can be read or written at any place.
//!
//! A vector of a square holds rows that are `64 / lanes` apart, which is called a *share*. So here,
//! in each column of words, rows that are a share apart lie side by side.

use std::array;

use super::area::Area;
use crate::engine::kernel::{MOST_LANES, Square, Vector};
use crate::system::memory::{self, OutOfMemory};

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
