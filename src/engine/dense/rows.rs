//! The rows of a band: those it owns, between halos.

use std::ops::Range;

#[derive(Clone, Copy)]
pub struct Rows {
    /// The grid's number for the first row it owns.
    pub top: usize,
    pub above: usize,
    pub count: usize,
    pub below: usize,
}

impl Rows {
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

    /// Each row it owns, as numbered in the band and in the grid.
    pub fn owned_with_places(self) -> impl DoubleEndedIterator<Item = (usize, usize)> {
        (0..self.count).map(move |own| (self.above + own, self.top + own))
    }
}
