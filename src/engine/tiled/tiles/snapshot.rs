//! Keeps a copy of the tiles' cells, to tell when they come back.

use super::map::TileMap;
use super::{ROUND, Tiles};
use crate::engine::interface::{CycleSchedule, Snapshot};
use crate::engine::kernel::Square;
use crate::engine::tiled::index::{Id, WHAT};
use crate::system::memory::{self, OutOfMemory};
use crate::world::{Cells, Point};

/// The tiles that held live cells, in reading order.
pub struct LiveTiles {
    places: Vec<(Point, Id)>,
    squares: Vec<Square>,
}

fn reading_order(place: Point) -> (i64, i64) {
    (place.y, place.x)
}

impl LiveTiles {
    fn of(map: &TileMap) -> Result<Self, OutOfMemory> {
        let mut places = Vec::new();
        let mut squares = Vec::new();
        memory::reserve(&mut places, map.index.count() as u128, WHAT)?;
        let live = map.index.ids().filter(|&id| *map.square(id) != Square::EMPTY);
        places.extend(live.map(|id| (map.index.place(id), id)));
        places.sort_unstable_by_key(|&(place, _)| reading_order(place));
        memory::check(map.index.bytes() + (places.len() * size_of::<Square>()) as u128, WHAT)?;
        memory::reserve(&mut squares, places.len() as u128, WHAT)?;
        squares.extend(places.iter().map(|&(_, id)| *map.square(id)));
        Ok(Self { places, squares })
    }

    fn square_at(&self, place: Point) -> &Square {
        let key = reading_order(place);
        let found = self.places.binary_search_by_key(&key, |&(place, _)| reading_order(place));
        found.map_or(&Square::EMPTY, |index| &self.squares[index])
    }
}

impl Snapshot for Tiles {
    /// A check is cheap, as a tile that is awake soon shows a difference. A snapshot is not.
    fn schedule(&self) -> CycleSchedule {
        CycleSchedule { interval: 2 * ROUND, first_snapshot: 1000 }
    }

    fn take(&mut self, _: &mut Cells) -> bool {
        self.snapshot = None;
        self.snapshot = LiveTiles::of(&self.map).ok();
        self.snapshot.is_some()
    }

    fn matches(&self) -> bool {
        let Some(then) = &self.snapshot else { return false };
        let map = &self.map;
        let is_same = |id: Id| map.square(id) == then.square_at(map.index.place(id));
        self.awake.ids.iter().copied().chain(map.index.ids()).all(is_same)
            && then.places.iter().all(|&(place, _)| map.index.find(place).is_some())
    }
}
