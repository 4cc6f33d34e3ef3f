//! Holds the tiles' cells and shapes, and makes tiles as the cells move.

use std::cell::Cell;

use super::pages::{PAGE, Pages, TileCells};
use super::tiling::{TileSpan, Tiling};
use crate::engine::kernel::Square;
use crate::engine::tiled::index::{Directions, Id, TileIndex, WHAT};
use crate::system::memory::{self, OutOfMemory};
use crate::world::Point;

/// A tile takes its cells twice over, its shape, and its entries in the index and the lists.
const BYTES_PER_TILE: u128 = 2 * size_of::<TileCells>() as u128 + 160;

/// How many of a square's cells live, and their first and last columns and rows.
#[derive(Clone, Copy)]
pub struct SquareExtent {
    pub population: u16,
    pub columns: (u8, u8),
    pub rows: (u8, u8),
}

#[derive(Clone, Default)]
pub struct TileShape {
    pub across: TileSpan,
    pub down: TileSpan,
    /// Whether both spans are `Span::WHOLE`.
    pub is_whole: bool,
    /// Whether some of its cells lie beyond the range of coordinates.
    pub is_outermost: bool,
}

pub struct TileMap {
    pub tiling: Tiling,
    pub index: TileIndex,
    pub shapes: Vec<TileShape>,
    pub cells: Pages,
    /// A round writes here, and then this is swapped with `cells`. A sleeping tile is the same in
    /// both.
    pub next: Pages,
    /// This caches each tile's extent for as long as the tile sleeps.
    pub extents: Vec<Cell<Option<SquareExtent>>>,
}

impl TileMap {
    /// The new map holds no cells, not even those of `NO_TILE`, until `reserve` is called.
    pub fn new(tiling: Tiling, keep_free: u64) -> Self {
        Self {
            tiling,
            index: TileIndex::new(BYTES_PER_TILE, keep_free),
            shapes: vec![TileShape::default()],
            cells: Pages::default(),
            next: Pages::default(),
            extents: vec![Cell::default()],
        }
    }

    pub fn square(&self, id: Id) -> &Square {
        &self.cells[id].square
    }

    /// The top-left cell of a tile.
    #[inline]
    pub fn corner(&self, id: Id) -> Point {
        self.tiling.corner(self.index.place(id))
    }

    /// Makes sure that `more` tiles can be added.
    #[inline]
    pub fn reserve(&mut self, more: usize) -> Result<(), OutOfMemory> {
        if self.index.has_room_for(more) {
            return Ok(());
        }
        let total = (1 + self.index.count() + more).next_multiple_of(PAGE);
        self.index.grow(total, |unused| {
            memory::grow(&mut self.extents, unused, WHAT)?;
            memory::grow(&mut self.shapes, unused, WHAT)?;
            self.cells.cover(total)?;
            self.next.cover(total)
        })
    }

    /// Adds an empty tile, for which room has been reserved.
    pub fn add(&mut self, place: Point) -> Id {
        let tiling = self.tiling;
        let id = self.index.add(place, |direction| tiling.beside(place, direction));
        if id as usize == self.shapes.len() {
            self.shapes.push(TileShape::default());
            self.extents.push(Cell::default());
        }
        let last = tiling.corner(Point::new(place.x + 1, place.y + 1));
        let across = tiling.across.span(place.x);
        let down = tiling.down.span(place.y);
        self.shapes[id as usize] = TileShape {
            across,
            down,
            is_whole: [across, down] == [TileSpan::WHOLE; 2],
            is_outermost: !(tiling.corner(place).is_in_range() && last.is_in_range()),
        };
        id
    }

    /// Adds those of a tile's neighbours that are missing in these directions.
    pub fn add_neighbours(&mut self, id: Id, directions: Directions) {
        for direction in 0..8 {
            if (directions & self.index.missing(id)) >> direction & 1 == 1 {
                let place = self.tiling.beside(self.index.place(id), direction);
                self.add(place.expect("only what can exist is missing"));
            }
        }
    }
}
