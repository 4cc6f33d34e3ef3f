//! Cells into tiles and out of them, and counting them where they lie.

use anyhow::Result;

use super::Tiles;
use super::layout::RIM;
use super::mosaic::{Extent, Mosaic, NOWHERE};
use super::patch::Id;
use super::step::ways_facing;
use crate::engine::kernel::{Job, Square, Vector};
use crate::world::Stop;
use crate::world::{Point, Rect, Summary, View, low_bits};

impl Tiles {
    /// Brings the view's cells to life, and makes the tiles that can see them.
    pub(super) fn load(&mut self, view: View) -> Result<()> {
        let (corner, layout, lanes) = (view.window().corner, self.mosaic.layout, self.cpu.lanes());
        let mut id = NOWHERE;
        self.mosaic.reserve(0, 0)?;
        view.for_each_live_row(|y, pieces| {
            let y = corner.y.saturating_add_unsigned(y);
            let row = layout.down.tile_of(y);
            let word = Square::word_of(RIM + (y - layout.down.start(row)) as usize, lanes);
            for &(x, mut bits) in pieces {
                let x = corner.x.saturating_add_unsigned(x);
                while bits != 0 {
                    let skipped = bits.trailing_zeros();
                    let first = x + i64::from(skipped);
                    let place = Point::new(layout.across.tile_of(first), row);
                    if id == NOWHERE || self.mosaic.tiles[id as usize].place != place {
                        id = self.tile_at(place)?;
                    }
                    let fitting = low_bits((layout.across.start(place.x + 1) - first) as usize);
                    let column = RIM + (first - layout.across.start(place.x)) as usize;
                    self.mosaic.patches[id].square.0[word] |= (bits >> skipped & fitting) << column;
                    bits &= !(fitting << skipped);
                }
            }
            anyhow::Ok(())
        })?;
        for id in 1..self.mosaic.tiles.len() {
            let (tile, patch) = (&self.mosaic.tiles[id], &mut self.mosaic.patches[id as Id]);
            patch.sew(tile.down, lanes);
            let any = |rows: &[u64]| rows.iter().fold(0, |any, row| any | row);
            let hems = patch.hems.map(|hem| any(&hem));
            let ways = ways_facing(tile.across, any(&patch.square.0), hems) & tile.missing;
            self.mosaic.reserve(ways.count_ones() as usize, 0)?;
            self.mosaic.add_neighbours(id as Id, ways);
        }
        Ok(())
    }

    fn tile_at(&mut self, place: Point) -> Result<Id> {
        if let Some(id) = self.mosaic.find(place) {
            return Ok(id);
        }
        self.mosaic.reserve(1, 0)?;
        Ok(self.mosaic.add(place))
    }

    /// Visits the live cells, up to 64 from each point, in no particular order.
    pub fn for_each_word(
        &self,
        mut visit: impl FnMut(Point, u64) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let lanes = self.cpu.lanes();
        for id in self.mosaic.ids() {
            let (tile, square) = (&self.mosaic.tiles[id as usize], self.mosaic.square(id));
            let corner = self.mosaic.layout.corner(tile.place);
            for y in 0..tile.down.length {
                let bits = square.0[Square::word_of(RIM + usize::from(y), lanes)] >> RIM;
                if bits != 0 {
                    visit(Point::new(corner.x, corner.y + i64::from(y)), bits)?;
                }
            }
        }
        Ok(())
    }

    pub fn summary(&self) -> Summary {
        self.cpu.run(Survey(&self.mosaic))
    }
}

/// A job, for the sake of the CPU's instruction that counts bits.
struct Survey<'a>(&'a Mosaic);

impl Job for Survey<'_> {
    type Output = Summary;

    #[inline(always)]
    fn run<V: Vector>(self, _: V::Proof) -> Summary {
        let mut population = 0;
        let (mut first, mut last) =
            (Point::new(i64::MAX, i64::MAX), Point::new(i64::MIN, i64::MIN));
        for (id, (tile, kept)) in (0..).zip(self.0.tiles.iter().zip(&self.0.extents)) {
            let extent = match kept.get() {
                Some(known) => known,
                None => extent(self.0.square(id), V::LANES),
            };
            kept.set(Some(extent));
            if let Some(Rect { corner, size }) = live_box(self.0.layout.corner(tile.place), extent)
            {
                population += u128::from(extent.population);
                let end = Rect { corner, size }.last();
                first = Point::new(first.x.min(corner.x), first.y.min(corner.y));
                last = Point::new(last.x.max(end.x), last.y.max(end.y));
            }
        }
        Summary { population, live_box: (population > 0).then(|| Rect::spanning(first, last)) }
    }
}

#[inline(always)]
pub fn extent(square: &Square, lanes: usize) -> Extent {
    let (mut population, mut columns, mut rows) = (0, 0, 0u64);
    for word in square.0 {
        population += word.count_ones();
        columns |= word;
    }
    for y in 0..64 {
        rows |= u64::from(square.0[Square::word_of(y, lanes)] != 0) << y;
    }
    let ends = |bits: u64| (bits.trailing_zeros() as u8, (bits | 1).ilog2() as u8);
    Extent { population: population as u16, columns: ends(columns), rows: ends(rows) }
}

/// Where the live cells are, in a tile whose top-left cell is `corner`.
#[inline(always)]
pub fn live_box(corner: Point, Extent { population, columns, rows }: Extent) -> Option<Rect> {
    let at = |x: u8, y: u8| {
        Point::new(corner.x + i64::from(x) - RIM as i64, corner.y + i64::from(y) - RIM as i64)
    };
    (population > 0).then(|| Rect::spanning(at(columns.0, rows.0), at(columns.1, rows.1)))
}
