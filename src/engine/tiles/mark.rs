//! Remembering the cells, to tell when they come round again.

use anyhow::Result;

use super::Tiles;
use super::mosaic::WHAT;
use super::patch::Id;
use crate::engine::kernel::Square;
use crate::system::memory;
use crate::world::Point;

/// The tiles that held live cells, in the order of `key`.
pub struct Mark {
    places: Vec<(Point, Id)>,
    squares: Vec<Square>,
}

fn key(place: Point) -> (i64, i64) {
    (place.y, place.x)
}

impl Mark {
    fn bytes_for(tiles: usize) -> u128 {
        tiles as u128 * (size_of::<(Point, Id)>() + size_of::<Square>()) as u128
    }

    pub fn bytes(&self) -> u128 {
        Self::bytes_for(self.squares.len())
    }

    fn square_at(&self, place: Point) -> &Square {
        let found = self.places.binary_search_by_key(&key(place), |&(place, _)| key(place));
        found.map_or(&Square::EMPTY, |index| &self.squares[index])
    }
}

impl Tiles {
    /// Remembers the cells. The last mark is forgotten, even if there is no room for this one.
    pub fn mark(&mut self) -> Result<()> {
        self.mark = None;
        let mosaic = &self.mosaic;
        let live = mosaic.ids().filter(|&id| *mosaic.square(id) != Square::EMPTY);
        let mut places: Vec<_> = live.map(|id| (mosaic.tiles[id as usize].place, id)).collect();
        memory::check(mosaic.bytes() + Mark::bytes_for(places.len()), WHAT)?;
        places.sort_unstable_by_key(|&(place, _)| key(place));
        let mut squares = Vec::new();
        memory::reserve(&mut squares, places.len() as u128, WHAT)?;
        squares.extend(places.iter().map(|&(_, id)| *mosaic.square(id)));
        self.mark = Some(Mark { places, squares });
        Ok(())
    }

    /// Whether exactly the marked cells are alive.
    pub fn is_at_mark(&self) -> bool {
        let (Some(mark), mosaic) = (&self.mark, &self.mosaic) else { return false };
        let is_as_marked =
            |id: Id| *mosaic.square(id) == *mark.square_at(mosaic.tiles[id as usize].place);
        // A difference is likeliest among the tiles that are awake.
        self.awake.ids.iter().copied().chain(mosaic.ids()).all(is_as_marked)
            && mark.places.iter().all(|&(place, _)| mosaic.find(place).is_some())
    }
}
