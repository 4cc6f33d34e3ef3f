//! Holds the pieces' cells, and makes and frees pieces as the cells move.

use std::array;

use super::piece::{SIDE, SmallTile, seen_from};
use crate::engine::tiled::index::{DIRECTIONS, Id, NO_TILE, TileIndex, WHAT};
use crate::system::memory::{self, OutOfMemory};
use crate::world::{Point, View};

/// The number of rounds whose cells are kept.
pub const PHASES: usize = 3;
/// A piece takes its cells in each phase, and its entries in the index and the lists.
const BYTES_PER_PIECE: u128 = 288;

pub struct PieceMap {
    /// The present cells come first, and then those of earlier rounds, from the oldest on. Those of
    /// `NO_TILE` and of every free id are dead.
    pub phases: [Vec<SmallTile>; PHASES],
    pub index: TileIndex,
    /// When the number of pieces reaches this, the empty ones are freed.
    free_empty_at: usize,
    pub is_near_the_end_of_the_range: bool,
}

fn beside(place: Point, direction: usize) -> Point {
    let (x, y) = DIRECTIONS[direction];
    place + Point::new(x, y)
}

impl PieceMap {
    /// Copies the cells in, and makes every piece that can see one of them.
    pub fn of(view: View, keep_free: u64) -> Result<Self, OutOfMemory> {
        let mut map = Self {
            phases: array::from_fn(|_| vec![SmallTile::default()]),
            index: TileIndex::new(BYTES_PER_PIECE, keep_free),
            free_empty_at: 0,
            is_near_the_end_of_the_range: false,
        };
        let corner = view.window().corner;
        let side = SIDE as i64;
        view.for_each_live_row(|y, words| {
            for &(x, mut bits) in words {
                while bits != 0 {
                    let skipped = bits.trailing_zeros();
                    let first = corner.offset(x + u64::from(skipped), y);
                    let place = Point::new(first.x.div_euclid(side), first.y.div_euclid(side));
                    let id = map.index.find(place).map_or_else(|| map.add(place), Ok)?;
                    let Point { x: column, y: row } = first - place * side;
                    map.phases[0][id as usize].add_row(row as usize, bits >> skipped << column);
                    bits &= !(0xfff >> column << skipped);
                }
            }
            Ok::<_, OutOfMemory>(())
        })?;
        for id in 1..map.index.id_limit() {
            let piece = &mut map.phases[0][id];
            piece.copy_edges();
            let directions = seen_from(piece.ends, piece.sides);
            for direction in (0..8).filter(|direction| directions >> direction & 1 == 1) {
                map.neighbour(8 * id + direction)?;
            }
        }
        Ok(map)
    }

    pub fn cells(&self, id: Id) -> &SmallTile {
        &self.phases[0][id as usize]
    }

    /// The first own cell of a piece.
    pub fn corner(&self, id: Id) -> Point {
        self.index.place(id) * SIDE as i64
    }

    /// Gives a piece's neighbour, and adds it if it is missing. The argument is eight times the
    /// piece's id plus the direction.
    #[inline(always)]
    pub fn neighbour(&mut self, slot: usize) -> Result<Id, OutOfMemory> {
        match self.index.neighbours.as_flattened()[slot] {
            NO_TILE => self.add(beside(self.index.place(slot as Id / 8), slot % 8)),
            id => Ok(id),
        }
    }

    #[cold]
    fn add(&mut self, place: Point) -> Result<Id, OutOfMemory> {
        let Self { index, phases, .. } = self;
        if !index.has_room_for(1) {
            index.grow(index.count() + index.count() / 4 + 17, |more| {
                phases.iter_mut().try_for_each(|cells| memory::grow(cells, more, WHAT))
            })?;
        }
        let id = index.add(place, |direction| Some(beside(place, direction)));
        if id as usize == phases[0].len() {
            phases.iter_mut().for_each(|cells| cells.push(SmallTile::default()));
        }
        self.is_near_the_end_of_the_range |=
            place.x.abs().max(place.y.abs()) + 1 >= Point::FURTHEST / SIDE as i64;
        Ok(id)
    }

    /// Whether a piece or its halo holds a live cell in this phase.
    fn sees_cells(&self, id: Id, cells: &[SmallTile]) -> bool {
        let shows_cells = |(direction, &other): (usize, &Id)| {
            let SmallTile { ends, sides, .. } = cells[other as usize];
            seen_from(ends, sides) & 0x80 >> direction != 0
        };
        !cells[id as usize].is_empty()
            || self.index.neighbours[id as usize].iter().enumerate().any(shows_cells)
    }

    /// Frees the pieces that see no live cell, but only once they have had time to pile up, as
    /// sparks come back to the same places.
    #[inline]
    pub fn tidy(&mut self, is_awake: impl Fn(Id) -> bool) {
        if self.index.count() < self.free_empty_at {
            return;
        }
        for id in 1..self.index.id_limit() as Id {
            if self.index.exists(id)
                && !is_awake(id)
                && !self.phases.iter().any(|cells| self.sees_cells(id, cells))
            {
                self.index.remove(id);
            }
        }
        self.free_empty_at = self.index.count() + self.index.id_limit() / 2 + 32;
    }
}
