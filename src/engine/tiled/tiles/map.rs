//! Keeps track of which tiles exist, and of which are neighbours.
//!
//! Tiles know their neighbours by number, so the map of places is consulted
//! only when one is made or freed.

use std::cell::Cell;

use super::pages::{PAGE, Pages, TileCells, WHAT};
use super::tiling::{TileSpan, Tiling};
use crate::engine::kernel::Square;
use crate::engine::tiled::awake::{Directions, Id, NO_TILE};
use crate::system::memory::{self, OutOfMemory};
use crate::world::{Point, QuickMap};

/// A tile takes its cells twice over, its own record, and its entries in the map and the lists.
const BYTES_PER_TILE: u128 = (2 * size_of::<TileCells>() + size_of::<Tile>() + 96) as u128;

/// How many of a square's cells live, and their first and last columns and rows.
#[derive(Clone, Copy)]
pub struct SquareExtent {
    pub population: u16,
    pub columns: (u8, u8),
    pub rows: (u8, u8),
}

#[derive(Clone, Default)]
pub struct Tile {
    pub place: Point,
    pub neighbours: [Id; 8],
    /// These are the directions in which a neighbour could exist, but does not.
    pub missing: Directions,
    pub across: TileSpan,
    pub down: TileSpan,
    /// Whether both spans are `Span::WHOLE`.
    pub is_whole: bool,
    /// Whether some of its cells lie beyond the range of coordinates.
    pub is_outermost: bool,
}

pub struct TileMap {
    pub tiling: Tiling,
    pub tiles: Vec<Tile>,
    pub cells: Pages,
    /// A round writes here, and then this is swapped with `cells`. A sleeping tile is the same in
    /// both.
    pub next: Pages,
    /// This caches each tile's extent for as long as the tile sleeps.
    pub extents: Vec<Cell<Option<SquareExtent>>>,
    ids: QuickMap<Point, Id>,
    free: Vec<Id>,
    /// The bytes of the memory budget that the map must leave free.
    keep_free: u64,
}

impl TileMap {
    /// The new map holds no cells, not even those of `NO_TILE`, until `reserve` is called.
    pub fn new(tiling: Tiling, keep_free: u64) -> Self {
        Self {
            tiling,
            tiles: vec![Tile::default()],
            cells: Pages::default(),
            next: Pages::default(),
            extents: vec![Cell::default()],
            ids: QuickMap::default(),
            free: Vec::new(),
            keep_free,
        }
    }

    pub fn count(&self) -> usize {
        self.ids.len()
    }

    pub fn square(&self, id: Id) -> &Square {
        &self.cells[id].square
    }

    pub fn ids(&self) -> impl Iterator<Item = Id> {
        (1..self.tiles.len() as Id).filter(|&id| self.tiles[id as usize].across.length != 0)
    }

    pub fn find(&self, place: Point) -> Option<Id> {
        self.ids.get(&place).copied()
    }

    pub fn bytes(&self) -> u128 {
        self.next.capacity() as u128 * BYTES_PER_TILE
    }

    /// Makes sure that `more` tiles can be added.
    #[inline]
    pub fn reserve(&mut self, more: usize) -> Result<(), OutOfMemory> {
        let needed = 1 + self.count() + more;
        if needed > self.next.capacity() {
            self.grow(needed.next_multiple_of(PAGE))
        } else {
            Ok(())
        }
    }

    #[cold]
    fn grow(&mut self, total: usize) -> Result<(), OutOfMemory> {
        // More tiles than can be numbered are refused, however large the budget.
        let bytes = Id::try_from(total).map_or(u128::MAX, |ids| u128::from(ids) * BYTES_PER_TILE);
        memory::check(bytes, WHAT)?;
        if memory::room() < self.keep_free {
            memory::reserve(&mut Vec::<u8>::new(), self.keep_free.into(), WHAT)?;
        }
        let more = total - self.tiles.len();
        let more_ids = total - self.count();
        memory::grow(&mut self.extents, more, WHAT)?;
        memory::grow(&mut self.tiles, more, WHAT)?;
        memory::attempt(WHAT, || self.ids.try_reserve(more_ids))?;
        self.cells.cover(total)?;
        self.next.cover(total)
    }

    /// Adds an empty tile, for which room has been reserved.
    pub fn add(&mut self, place: Point) -> Id {
        let id = self.free.pop().unwrap_or_else(|| {
            self.tiles.push(Tile::default());
            self.extents.push(Cell::default());
            self.tiles.len() as Id - 1
        });
        self.ids.insert(place, id);
        let tiling = self.tiling;
        let last = tiling.corner(Point::new(place.x + 1, place.y + 1));
        let across = tiling.across.span(place.x);
        let down = tiling.down.span(place.y);
        let mut tile = Tile {
            place,
            across,
            down,
            is_whole: [across, down] == [TileSpan::WHOLE; 2],
            is_outermost: !(tiling.corner(place).is_in_range() && last.is_in_range()),
            ..Tile::default()
        };
        for direction in 0..8 {
            match tiling.beside(place, direction).map(|place| self.find(place)) {
                Some(Some(other)) => {
                    tile.neighbours[direction] = other;
                    let other = &mut self.tiles[other as usize];
                    other.neighbours[7 - direction] = id;
                    other.missing &= !(0x80 >> direction);
                }
                Some(None) => tile.missing |= 1 << direction,
                None => {}
            }
        }
        self.tiles[id as usize] = tile;
        id
    }

    /// Adds those of a tile's neighbours that are missing in these directions.
    pub fn add_neighbours(&mut self, id: Id, directions: Directions) {
        for direction in 0..8 {
            let Tile { place, missing, .. } = self.tiles[id as usize];
            if (directions & missing) >> direction & 1 == 1 {
                self.add(
                    self.tiling.beside(place, direction).expect("only what can exist is missing"),
                );
            }
        }
    }

    /// Frees an empty tile.
    pub fn remove(&mut self, id: Id) {
        let tile = std::mem::take(&mut self.tiles[id as usize]);
        for (direction, other) in tile.neighbours.into_iter().enumerate() {
            if other != NO_TILE {
                let other = &mut self.tiles[other as usize];
                other.neighbours[7 - direction] = NO_TILE;
                other.missing |= 0x80 >> direction;
            }
        }
        self.ids.remove(&tile.place);
        self.free.push(id);
    }
}
