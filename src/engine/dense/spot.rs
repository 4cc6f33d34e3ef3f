//! Single cells, found where they lie in the bands.

use super::{Dense, lock};
use crate::world::{Point, Size};

/// Where a cell lies. Finding it takes divisions, so it is worth keeping.
pub struct Spot {
    pub station: usize,
    /// Its word, counting through the band's columns from the west.
    pub place: usize,
    pub bit: u32,
}

impl Dense {
    pub fn spot(&self, cell: Point) -> Spot {
        let (x, y) = (cell.x as usize, cell.y as usize);
        let station = self.stations.partition_point(|station| station.rows.top <= y) - 1;
        let (rows, layout) =
            (self.stations[station].rows, lock(&self.stations[station].band).layout);
        let (bit, column) = layout.across.locate(x);
        let word = layout.word_of(y - rows.top + rows.above);
        Spot { station, place: column * layout.column_words() + word, bit: bit as u32 }
    }

    /// The 64 rows of 64 cells from a corner, dead where they pass the grid's `size`.
    pub fn square(&self, corner: Point, size: Size) -> [u64; 64] {
        let across = lock(&self.stations[0].band).layout.across;
        let columns = (corner.x as usize..size.width as usize).take(64);
        let columns: Vec<_> = columns.map(|x| across.locate(x)).collect();
        let mut rows = [0; 64];
        for (row, y) in rows.iter_mut().zip(corner.y..size.height as i64) {
            let Spot { station, place, .. } = self.spot(Point::new(0, y));
            let band = lock(&self.stations[station].band);
            for (x, &(bit, column)) in columns.iter().enumerate() {
                *row |= (band.column(column)[place] >> bit & 1) << x;
            }
        }
        rows
    }
}
