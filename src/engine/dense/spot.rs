//! Single cells, read and written where they lie in the bands.

use std::sync::PoisonError;

use super::band::Band;
use super::{Dense, lock};
use crate::world::{Point, Size};

/// Where a cell lies. Finding it takes divisions, so it is worth keeping.
#[derive(Clone, Copy)]
pub struct Spot {
    station: usize,
    column: usize,
    word: u32,
    bit: u32,
}

impl Dense {
    pub fn spot(&self, cell: Point) -> Spot {
        let (x, y) = (cell.x as usize, cell.y as usize);
        let station = self.stations.partition_point(|station| station.rows.top <= y) - 1;
        let (rows, layout) =
            (self.stations[station].rows, lock(&self.stations[station].band).layout);
        let (bit, column) = layout.across.locate(x);
        let word = layout.word_of(y - rows.top + rows.above);
        Spot { station, column, word: word as u32, bit: bit as u32 }
    }

    /// The 64 rows of 64 cells from a corner, dead where they pass the grid's `size`.
    pub fn square(&self, corner: Point, size: Size) -> [u64; 64] {
        let across = lock(&self.stations[0].band).layout.across;
        let columns = (corner.x as usize..size.width as usize).take(64);
        let columns: Vec<_> = columns.map(|x| across.locate(x)).collect();
        let mut rows = [0; 64];
        for (row, y) in rows.iter_mut().zip(corner.y..size.height as i64) {
            let Spot { station, word, .. } = self.spot(Point::new(0, y));
            let band = lock(&self.stations[station].band);
            for (x, &(bit, column)) in columns.iter().enumerate() {
                *row |= (band.column(column)[word as usize] >> bit & 1) << x;
            }
        }
        rows
    }

    /// Gives each first cell the state of the second, or kills it if there is none.
    pub fn overwrite(&mut self, copies: impl Iterator<Item = (Spot, Option<Spot>)>) {
        for (target, source) in copies {
            let alive = source.map_or(0, |source| *self.word(source) >> source.bit & 1);
            let word = self.word(target);
            *word = *word & !(1 << target.bit) | alive << target.bit;
        }
        // The rows left for the neighbours were copied before the change.
        for station in &self.stations {
            station.publish(&lock(&station.band), self.passes);
        }
    }

    fn word(&mut self, spot: Spot) -> &mut u64 {
        let band: &mut Band =
            self.stations[spot.station].band.get_mut().unwrap_or_else(PoisonError::into_inner);
        &mut band.column_mut(spot.column)[spot.word as usize]
    }
}
