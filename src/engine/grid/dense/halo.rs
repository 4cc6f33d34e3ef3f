//! Which rows a band owns and borrows, and the copies of them that bands trade between passes.

use std::ops::Range;

use super::band::Band;
use crate::system::memory::{self, OutOfMemory};

#[derive(Clone, Copy)]
pub struct OwnedRows {
    /// The grid's number for the first row it owns.
    pub top: usize,
    pub above: usize,
    pub count: usize,
    pub below: usize,
}

impl OwnedRows {
    pub fn total(self) -> usize {
        self.above + self.count + self.below
    }

    /// The grid's number for a row of the band, unless it is borrowed.
    #[inline(always)]
    pub fn in_grid(self, row: usize) -> Option<usize> {
        row.checked_sub(self.above).filter(|&own| own < self.count).map(|own| self.top + own)
    }

    /// The rows it owns, as numbered in the band.
    pub fn owned(self) -> Range<usize> {
        self.above..self.above + self.count
    }
}

/// A copy of some rows of a band, column by column. It has every plane, because a borrowed
/// cell is run too, and needs its age.
pub struct Edge(Vec<u64>);

impl Edge {
    pub fn new(band: &Band, rows: usize) -> Result<Self, OutOfMemory> {
        let words = rows * band.blocks.across.length * band.blocks.planes;
        Ok(Self(memory::filled(0, words as u128, "the engine")?))
    }

    pub fn copy_from(&mut self, band: &Band, rows: Range<usize>) {
        let places = places(band, rows);
        for ((plane, x), copies) in band.blocks.columns().zip(self.0.chunks_exact_mut(places.len()))
        {
            let column = band.column(plane, x);
            copies.iter_mut().zip(&places).for_each(|(copy, &place)| *copy = column[place]);
        }
    }

    pub fn copy_to(&self, band: &mut Band, rows: Range<usize>) {
        let places = places(band, rows);
        for ((plane, x), copies) in band.blocks.columns().zip(self.0.chunks_exact(places.len())) {
            let column = band.column_mut(plane, x);
            copies.iter().zip(&places).for_each(|(&copy, &place)| column[place] = copy);
        }
    }
}

fn places(band: &Band, rows: Range<usize>) -> Vec<usize> {
    let mut places = Vec::with_capacity(rows.len());
    band.blocks.words_of(rows).for_each(|place| places.push(place));
    places
}
