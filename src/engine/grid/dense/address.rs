//! Finds single cells where they lie in the bands.

use super::{Dense, lock};
use crate::world::Point;

/// Where a cell lies. Finding it takes divisions, so it is worth keeping.
pub struct Address {
    pub band: usize,
    /// The index of the cell's word, counting through the band's columns from the west.
    pub place: usize,
    pub bit: u32,
}

impl Dense {
    pub(super) fn address(&self, cell: Point) -> Address {
        let (x, y) = (cell.x as usize, cell.y as usize);
        let band = self.bands.partition_point(|band| band.rows.top <= y) - 1;
        let rows = self.bands[band].rows;
        let blocks = lock(&self.bands[band].band).blocks;
        let (bit, column) = blocks.across.locate(x);
        let word = blocks.word_of(y - rows.top + rows.above);
        Address { band, place: column * blocks.column_words() + word, bit: bit as u32 }
    }

    /// The 64 rows of 64 cells from a corner. Those beyond the grid are dead.
    pub(super) fn square(&self, corner: Point) -> [u64; 64] {
        let across = lock(&self.bands[0].band).blocks.across;
        let columns = (corner.x as usize..self.size.width as usize).take(64);
        let columns: Vec<_> = columns.map(|x| across.locate(x)).collect();
        let mut rows = [0; 64];
        for (row, y) in rows.iter_mut().zip(corner.y..self.size.height as i64) {
            let Address { band, place, .. } = self.address(Point::new(0, y));
            let band = lock(&self.bands[band].band);
            for (x, &(bit, column)) in columns.iter().enumerate() {
                *row |= (band.column(0, column)[place] >> bit & 1) << x;
            }
        }
        rows
    }
}
