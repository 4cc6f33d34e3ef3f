//! Keeps track of which pieces exist, and of which are neighbours. A piece's *place* is its column
//! and row among pieces.

use std::array;

use super::piece::{SIDE, SmallTile, seen_from};
use crate::engine::tiled::awake::{DIRECTIONS, Id, NO_TILE};
use crate::system::memory::{self, OutOfMemory};
use crate::world::{Point, QuickMap, View};

pub const WHAT: &str = "the tiles engine";
/// The number of rounds whose cells are kept.
pub const PHASES: usize = 3;
/// A piece takes its cells in each phase, its record, and its entries in the map and the lists.
const BYTES_PER_PIECE: u128 = 288;

pub struct PieceMap {
    /// The present cells come first, and then those of earlier rounds, from the oldest on. Those of
    /// `NO_TILE` and of every free id are dead.
    pub phases: [Vec<SmallTile>; PHASES],
    pub neighbours: Vec<[Id; 8]>,
    /// The place of each piece. A free id has none.
    places: Vec<Option<Point>>,
    ids: QuickMap<Point, Id>,
    free: Vec<Id>,
    /// The number of pieces that can be added without allocating.
    room: usize,
    /// When the number of pieces reaches this, the empty ones are freed.
    free_empty_at: usize,
    /// The bytes of the memory budget that the map must leave free.
    keep_free: u64,
    pub is_near_the_end_of_the_range: bool,
}

impl PieceMap {
    /// Copies the cells in, and makes every piece that can see one of them.
    pub fn of(view: View, keep_free: u64) -> Result<Self, OutOfMemory> {
        let mut map = Self {
            phases: array::from_fn(|_| vec![SmallTile::default()]),
            neighbours: vec![[NO_TILE; 8]],
            places: vec![None],
            ids: QuickMap::default(),
            free: Vec::new(),
            room: 0,
            free_empty_at: 0,
            keep_free,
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
                    let id = map.ids.get(&place).copied().map_or_else(|| map.add(place), Ok)?;
                    let Point { x: column, y: row } = first - place * side;
                    map.phases[0][id as usize].add_row(row as usize, bits >> skipped << column);
                    bits &= !(0xfff >> column << skipped);
                }
            }
            Ok::<_, OutOfMemory>(())
        })?;
        for id in 1..map.id_limit() {
            let piece = &mut map.phases[0][id];
            piece.copy_edges();
            let directions = seen_from(piece.ends, piece.sides);
            for direction in (0..8).filter(|direction| directions >> direction & 1 == 1) {
                map.neighbour(8 * id + direction)?;
            }
        }
        Ok(map)
    }

    pub fn count(&self) -> usize {
        self.ids.len()
    }

    /// Gives a number that is greater than every id.
    pub fn id_limit(&self) -> usize {
        self.places.len()
    }

    pub fn cells(&self, id: Id) -> &SmallTile {
        &self.phases[0][id as usize]
    }

    pub fn ids(&self) -> impl Iterator<Item = Id> {
        (0..).zip(&self.places).filter_map(|(id, place)| place.map(|_| id))
    }

    /// The first own cell of a piece.
    pub fn corner(&self, id: Id) -> Point {
        self.places[id as usize].unwrap_or_default() * SIDE as i64
    }

    #[cold]
    fn grow(&mut self, more: usize) -> Result<(), OutOfMemory> {
        // More pieces than can be numbered are refused, however large the budget.
        let total = u32::try_from(8 * (self.id_limit() + more));
        memory::check(
            total.map_or(u128::MAX, |slots| u128::from(slots / 8) * BYTES_PER_PIECE),
            WHAT,
        )?;
        if memory::room() < self.keep_free {
            memory::reserve(&mut Vec::<u8>::new(), self.keep_free.into(), WHAT)?;
        }
        self.phases.iter_mut().try_for_each(|cells| memory::grow(cells, more, WHAT))?;
        memory::grow(&mut self.neighbours, more, WHAT)?;
        memory::grow(&mut self.places, more, WHAT)?;
        memory::attempt(WHAT, || self.ids.try_reserve(more))?;
        self.room = more;
        Ok(())
    }

    /// Gives a piece's neighbour, and adds it if it is missing. The argument is eight times the
    /// piece's id plus the direction.
    #[inline(always)]
    pub fn neighbour(&mut self, slot: usize) -> Result<Id, OutOfMemory> {
        match self.neighbours.as_flattened()[slot] {
            NO_TILE => {
                let (x, y) = DIRECTIONS[slot % 8];
                self.add(self.places[slot / 8].unwrap_or_default() + Point::new(x, y))
            }
            id => Ok(id),
        }
    }

    #[cold]
    fn add(&mut self, place: Point) -> Result<Id, OutOfMemory> {
        if self.room == 0 {
            self.grow(self.count() / 4 + 16)?;
        }
        let id = self.free.pop().unwrap_or_else(|| {
            self.phases.iter_mut().for_each(|cells| cells.push(SmallTile::default()));
            self.neighbours.push([NO_TILE; 8]);
            self.places.push(None);
            self.places.len() as Id - 1
        });
        self.room -= 1;
        self.ids.insert(place, id);
        self.places[id as usize] = Some(place);
        self.is_near_the_end_of_the_range |=
            place.x.abs().max(place.y.abs()) + 1 >= Point::FURTHEST / SIDE as i64;
        let beside = |(x, y)| self.ids.get(&(place + Point::new(x, y))).copied().unwrap_or(NO_TILE);
        self.neighbours[id as usize] = DIRECTIONS.map(beside);
        self.tell_neighbours(id, id);
        Ok(id)
    }

    /// Sets to `found` the link that each neighbour of `id` has towards it.
    fn tell_neighbours(&mut self, id: Id, found: Id) {
        for (direction, other) in self.neighbours[id as usize].into_iter().enumerate() {
            if other != NO_TILE {
                self.neighbours[other as usize][7 - direction] = found;
            }
        }
    }

    /// Whether a piece or its halo holds a live cell in this phase.
    fn sees_cells(&self, id: Id, cells: &[SmallTile]) -> bool {
        let shows_cells = |(direction, &other): (usize, &Id)| {
            let SmallTile { ends, sides, .. } = cells[other as usize];
            seen_from(ends, sides) & 0x80 >> direction != 0
        };
        !cells[id as usize].is_empty()
            || self.neighbours[id as usize].iter().enumerate().any(shows_cells)
    }

    /// Frees the pieces that see no live cell, but only once they have had time to pile up, as
    /// sparks come back to the same places.
    #[inline]
    pub fn tidy(&mut self, is_awake: impl Fn(Id) -> bool) {
        if self.count() < self.free_empty_at {
            return;
        }
        for id in 1..self.id_limit() as Id {
            if let Some(place) = self.places[id as usize]
                && !is_awake(id)
                && !self.phases.iter().any(|cells| self.sees_cells(id, cells))
            {
                self.tell_neighbours(id, NO_TILE);
                self.ids.remove(&place);
                self.places[id as usize] = None;
                self.free.push(id);
            }
        }
        self.free_empty_at = self.count() + self.id_limit() / 2 + 32;
    }
}
