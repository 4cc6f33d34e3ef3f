//! A rectangle of cells, packed 64 to a word.
//!
//! Cell `x` of a row is bit `x % 64` of word `x / 64`. Bits past the last
//! column stay zero, which lets equality and population work on whole words.

use std::fmt;

use super::{Size, Stop, low_bits};
use crate::system::memory;

/// At least one cell wide and one high.
#[derive(Clone, PartialEq, Eq)]
pub struct Grid {
    width: usize,
    height: usize,
    words: Vec<u64>,
}

impl Grid {
    /// A grid of dead cells.
    pub fn new(size: Size) -> Result<Self, Stop> {
        if size.cells() == 0 {
            return Err(Stop::refused(format_args!(
                "a {size} grid has no cells; each side must be at least 1"
            )));
        }
        let words = memory::filled(0, Self::bytes_for(size) / 8, format_args!("a {size} grid"))?;
        Ok(Self { width: size.width as usize, height: size.height as usize, words })
    }

    /// A grid of whole rows, each `width.div_ceil(64)` words with its spare bits zero.
    pub fn from_rows(width: usize, words: Vec<u64>) -> Self {
        let stride = width.div_ceil(64);
        assert!(!words.is_empty() && words.len().is_multiple_of(stride), "whole rows");
        Self { width, height: words.len() / stride, words }
    }

    /// A copy, or the reason there is no room for one.
    pub fn try_clone(&self) -> Result<Self, Stop> {
        let mut copy = Self::new(self.size())?;
        copy.words.copy_from_slice(&self.words);
        Ok(copy)
    }

    /// The memory that a grid of this size takes.
    pub fn bytes_for(size: Size) -> u128 {
        u128::from(size.width.div_ceil(64)) * u128::from(size.height) * 8
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    pub fn size(&self) -> Size {
        Size::new(self.width as u64, self.height as u64)
    }

    fn stride(&self) -> usize {
        self.width.div_ceil(64)
    }

    pub fn row(&self, y: usize) -> &[u64] {
        &self.words[y * self.stride()..][..self.stride()]
    }

    /// The caller leaves the bits past the last column zero.
    pub fn row_mut(&mut self, y: usize) -> &mut [u64] {
        let stride = self.stride();
        &mut self.words[y * stride..][..stride]
    }

    pub fn reverse_rows(&mut self) {
        let stride = self.stride();
        let (upper, lower) = self.words.split_at_mut(self.height / 2 * stride);
        let pairs = upper.chunks_exact_mut(stride).zip(lower.rchunks_exact_mut(stride));
        pairs.for_each(|(upper, lower)| upper.swap_with_slice(lower));
    }

    /// Exchanges the live and the dead cells.
    pub fn invert(&mut self) {
        let stride = self.stride();
        let last_word = low_bits(self.width - 64 * (stride - 1));
        for row in self.words.chunks_exact_mut(stride) {
            row.iter_mut().for_each(|word| *word = !*word);
            row[stride - 1] &= last_word;
        }
    }

    pub fn is_alive(&self, x: usize, y: usize) -> bool {
        self.row(y)[x / 64] >> (x % 64) & 1 == 1
    }

    pub fn set(&mut self, x: usize, y: usize, alive: bool) {
        assert!(x < self.width, "a column of the grid");
        let word = &mut self.row_mut(y)[x / 64];
        *word = *word & !(1 << (x % 64)) | u64::from(alive) << (x % 64);
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", self.size())?;
        for y in 0..self.height.min(80) {
            let cell = |x| if self.is_alive(x, y) { 'O' } else { '.' };
            writeln!(f, "{}", (0..self.width.min(160)).map(cell).collect::<String>())?;
        }
        Ok(())
    }
}

#[cfg(test)]
impl Grid {
    /// The grid drawn as rows of `.` and `O`, with `/` between them.
    pub fn drawn(picture: &str) -> Self {
        let rows: Vec<&str> = picture.split('/').collect();
        let size = Size::new(rows[0].len() as u64, rows.len() as u64);
        let mut grid = Self::new(size).unwrap();
        for (y, row) in rows.iter().enumerate() {
            row.match_indices('O').for_each(|(x, _)| grid.set(x, y, true));
        }
        grid
    }
}
