//! The tiles that exist, and who lies next to whom.
//!
//! Tiles know their neighbours by number, so the map of places is consulted
//! only when one is made or freed.

use std::cell::Cell;

use anyhow::{Error, Result, anyhow};

use super::layout::{Layout, Span};
use super::patch::{Id, PAGE, Pages, Patch};
use crate::engine::kernel::Square;
use crate::system::memory;
use crate::world::{Point, QuickMap};

/// Stands for every tile that does not exist. Its patch is empty for ever.
pub const NOWHERE: Id = 0;

/// A set of ways, a bit for each.
pub type Ways = u8;

pub const WHAT: &str = "the tiles engine";
/// A patch and its successor, the tile, and its entries in the map and the lists.
const BYTES_PER_TILE: u128 = (2 * size_of::<Patch>() + size_of::<Tile>() + 96) as u128;

/// How many of a square's cells live, and their first and last columns and rows.
#[derive(Clone, Copy)]
pub struct Extent {
    pub population: u16,
    pub columns: (u8, u8),
    pub rows: (u8, u8),
}

#[derive(Clone, Default)]
pub struct Tile {
    pub place: Point,
    pub neighbours: [Id; 8],
    /// Where a neighbour could be, and is not.
    pub missing: Ways,
    pub across: Span,
    pub down: Span,
    /// Whether both spans are `Span::WHOLE`.
    pub is_whole: bool,
    /// Whether some of its cells lie beyond the range of coordinates.
    pub is_outermost: bool,
}

pub struct Mosaic {
    pub layout: Layout,
    pub tiles: Vec<Tile>,
    pub patches: Pages,
    /// Where a round leaves its results, before the two change places. A sleeper is the same in both.
    pub next: Pages,
    /// Each is kept while its tile sleeps.
    pub extents: Vec<Cell<Option<Extent>>>,
    ids: QuickMap<Point, Id>,
    free: Vec<Id>,
    /// How many tiles the budget has allowed for.
    room: usize,
}

fn refusal() -> Error {
    anyhow!("{WHAT} needs more memory, which the system refused; free some")
}

impl Mosaic {
    /// Holds no patch, not even that of `NOWHERE`, until `reserve` is called.
    pub fn new(layout: Layout) -> Self {
        let (tiles, extents) = (vec![Tile::default()], vec![Cell::default()]);
        let (patches, next, ids, free) = Default::default();
        Self { layout, tiles, patches, next, extents, ids, free, room: 0 }
    }

    pub fn square(&self, id: Id) -> &Square {
        &self.patches[id].square
    }

    pub fn ids(&self) -> impl Iterator<Item = Id> {
        (1..self.tiles.len() as Id).filter(|&id| self.tiles[id as usize].across.length != 0)
    }

    pub fn find(&self, place: Point) -> Option<Id> {
        self.ids.get(&place).copied()
    }

    pub fn bytes(&self) -> u128 {
        self.room as u128 * BYTES_PER_TILE
    }

    /// Makes sure that `more` tiles can be added while `other_bytes` of the budget are in use.
    #[inline]
    pub fn reserve(&mut self, more: usize, other_bytes: u128) -> Result<()> {
        let needed = (1 + self.ids.len() + more).next_multiple_of(PAGE);
        if needed > self.room {
            self.grow(needed as u128, other_bytes)?;
        }
        self.patches.cover(needed).and(self.next.cover(needed)).ok_or_else(refusal)
    }

    #[cold]
    fn grow(&mut self, needed: u128, other_bytes: u128) -> Result<()> {
        memory::check(needed * BYTES_PER_TILE + other_bytes, WHAT)?;
        let most =
            ((u128::from(memory::budget()) - other_bytes) / BYTES_PER_TILE).min(Id::MAX.into());
        // Half of what is spare at most, which leaves some for a mark.
        let room = (2 * needed).min(needed.midpoint(most));
        memory::reserve(&mut self.extents, room, WHAT)?;
        memory::reserve(&mut self.tiles, room, WHAT)?;
        self.ids.try_reserve(room as usize - self.ids.len()).map_err(|_| refusal())?;
        self.room = room as usize;
        Ok(())
    }

    /// Adds an empty tile, for which room has been reserved.
    pub fn add(&mut self, place: Point) -> Id {
        let id = self.free.pop().unwrap_or_else(|| {
            self.tiles.push(Tile::default());
            self.extents.push(Cell::default());
            self.tiles.len() as Id - 1
        });
        self.ids.insert(place, id);
        let layout = self.layout;
        let last = layout.corner(Point::new(place.x + 1, place.y + 1));
        let (across, down) = (layout.across.span(place.x), layout.down.span(place.y));
        let mut tile = Tile {
            place,
            across,
            down,
            is_whole: [across, down] == [Span::WHOLE; 2],
            is_outermost: !(layout.corner(place).is_in_range() && last.is_in_range()),
            ..Tile::default()
        };
        for way in 0..8 {
            match layout.beside(place, way).map(|place| self.find(place)) {
                Some(Some(other)) => {
                    tile.neighbours[way] = other;
                    let other = &mut self.tiles[other as usize];
                    other.neighbours[7 - way] = id;
                    other.missing &= !(0x80 >> way);
                }
                Some(None) => tile.missing |= 1 << way,
                None => {}
            }
        }
        self.tiles[id as usize] = tile;
        id
    }

    /// Adds those of a tile's neighbours that are missing in these ways.
    pub fn add_neighbours(&mut self, id: Id, ways: Ways) {
        for way in 0..8 {
            let Tile { place, missing, .. } = self.tiles[id as usize];
            if (ways & missing) >> way & 1 == 1 {
                self.add(self.layout.beside(place, way).expect("only what can exist is missing"));
            }
        }
    }

    /// Frees an empty tile.
    pub fn remove(&mut self, id: Id) {
        let tile = std::mem::take(&mut self.tiles[id as usize]);
        for (way, other) in tile.neighbours.into_iter().enumerate() {
            if other != NOWHERE {
                let other = &mut self.tiles[other as usize];
                other.neighbours[7 - way] = NOWHERE;
                other.missing |= 0x80 >> way;
            }
        }
        self.ids.remove(&tile.place);
        self.free.push(id);
    }
}
