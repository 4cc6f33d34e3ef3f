//! The rows that neighbouring bands trade between passes.

use std::ops::Range;

use super::band::Band;
use crate::system::memory::{self, OutOfMemory};

/// A copy of some rows of a band, column by column.
pub struct Edge(Vec<u64>);

impl Edge {
    pub fn new(band: &Band, rows: usize) -> Result<Self, OutOfMemory> {
        Ok(Self(memory::filled(0, (rows * band.blocks.across.length) as u128, "the engine")?))
    }

    pub fn copy_from(&mut self, band: &Band, rows: Range<usize>) {
        let places = places(band, rows);
        for (x, copies) in self.0.chunks_exact_mut(places.len()).enumerate() {
            let column = band.column(x);
            copies.iter_mut().zip(&places).for_each(|(copy, &place)| *copy = column[place]);
        }
    }

    pub fn copy_to(&self, band: &mut Band, rows: Range<usize>) {
        let places = places(band, rows);
        for (x, copies) in self.0.chunks_exact(places.len()).enumerate() {
            let column = band.column_mut(x);
            copies.iter().zip(&places).for_each(|(&copy, &place)| column[place] = copy);
        }
    }
}

fn places(band: &Band, rows: Range<usize>) -> Vec<usize> {
    let mut places = Vec::with_capacity(rows.len());
    band.blocks.words_of(rows).for_each(|place| places.push(place));
    places
}
