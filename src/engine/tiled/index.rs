//! Keeps track of which tiles exist, and of which are neighbours, whatever their size.
//!
//! A tile's *place* is its column and row among tiles, and its *id* says where its engine keeps its
//! cells. Tiles know their neighbours by id, so a place is looked up only when a tile is made.

use crate::system::memory::{self, OutOfMemory};
use crate::world::{Point, QuickMap};

pub const WHAT: &str = "the tiles engine";

pub type Id = u32;

/// This stands for every tile that does not exist. Its cells are always dead.
pub const NO_TILE: Id = 0;

/// More tiles are refused, however large the budget, so that an id and a direction fit in 32 bits.
const MOST_TILES: usize = Id::MAX as usize / 8;

/// The directions to a tile's neighbours, in reading order, so that `7 - direction` leads back.
pub const DIRECTIONS: [(i64, i64); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// A set of directions, a bit for each.
pub type Directions = u8;

pub struct TileIndex {
    pub neighbours: Vec<[Id; 8]>,
    /// For each tile, these are the directions in which a neighbour could exist, but does not.
    missing: Vec<Directions>,
    /// The place of each tile. A free id has none.
    places: Vec<Option<Point>>,
    ids: QuickMap<Point, Id>,
    free: Vec<Id>,
    /// The number of ids that there is room for, here and in the engine.
    capacity: usize,
    /// All that a tile takes, with its cells.
    bytes_per_tile: u128,
    /// The bytes of the memory budget that the tiles must leave free.
    keep_free: u64,
}

impl TileIndex {
    pub fn new(bytes_per_tile: u128, keep_free: u64) -> Self {
        Self {
            neighbours: vec![[NO_TILE; 8]],
            missing: vec![0],
            places: vec![None],
            ids: QuickMap::default(),
            free: Vec::new(),
            capacity: 0,
            bytes_per_tile,
            keep_free,
        }
    }

    pub fn count(&self) -> usize {
        self.ids.len()
    }

    /// Gives a number that is greater than every id.
    pub fn id_limit(&self) -> usize {
        self.places.len()
    }

    pub fn bytes(&self) -> u128 {
        self.capacity as u128 * self.bytes_per_tile
    }

    pub fn ids(&self) -> impl Iterator<Item = Id> {
        (0..self.id_limit() as Id).filter(|&id| self.exists(id))
    }

    pub fn exists(&self, id: Id) -> bool {
        self.places[id as usize].is_some()
    }

    pub fn place(&self, id: Id) -> Point {
        self.places[id as usize].unwrap_or_default()
    }

    pub fn missing(&self, id: Id) -> Directions {
        self.missing[id as usize]
    }

    pub fn find(&self, place: Point) -> Option<Id> {
        self.ids.get(&place).copied()
    }

    /// Whether `more` tiles can be added without allocating.
    #[inline]
    pub fn has_room_for(&self, more: usize) -> bool {
        let count = self.count() + more;
        count < self.capacity && count <= self.ids.capacity()
    }

    /// Makes room for `total` ids, counting `NO_TILE`. The engine makes room for their cells in
    /// `grow_cells`, which is told how many of the ids have never been used.
    #[cold]
    pub fn grow(
        &mut self,
        total: usize,
        grow_cells: impl FnOnce(usize) -> Result<(), OutOfMemory>,
    ) -> Result<(), OutOfMemory> {
        let bytes = total as u128 * self.bytes_per_tile;
        memory::check(if total <= MOST_TILES { bytes } else { u128::MAX }, WHAT)?;
        if memory::room() < self.keep_free {
            memory::reserve(&mut Vec::<u8>::new(), self.keep_free.into(), WHAT)?;
        }
        let unused = total.saturating_sub(self.id_limit());
        memory::grow(&mut self.neighbours, unused, WHAT)?;
        memory::grow(&mut self.missing, unused, WHAT)?;
        memory::grow(&mut self.places, unused, WHAT)?;
        memory::attempt(WHAT, || self.ids.try_reserve(total - self.ids.len()))?;
        grow_cells(unused)?;
        self.capacity = self.capacity.max(total);
        Ok(())
    }

    /// Adds a tile, for which there is room, and links it to its neighbours. `beside` gives the
    /// place in each direction from it, or `None` beyond a dead edge.
    #[inline]
    pub fn add(&mut self, place: Point, beside: impl Fn(usize) -> Option<Point>) -> Id {
        let id = self.free.pop().unwrap_or_else(|| {
            self.neighbours.push([NO_TILE; 8]);
            self.missing.push(0);
            self.places.push(None);
            self.places.len() as Id - 1
        });
        self.ids.insert(place, id);
        self.places[id as usize] = Some(place);
        let mut neighbours = [NO_TILE; 8];
        let mut missing = 0;
        for (direction, neighbour) in neighbours.iter_mut().enumerate() {
            match beside(direction).map(|place| self.find(place)) {
                Some(Some(other)) => {
                    *neighbour = other;
                    self.neighbours[other as usize][7 - direction] = id;
                    self.missing[other as usize] &= !(0x80 >> direction);
                }
                Some(None) => missing |= 1 << direction,
                None => {}
            }
        }
        self.neighbours[id as usize] = neighbours;
        self.missing[id as usize] = missing;
        id
    }

    /// Frees a tile. Its cells must be dead, as the next tile to take its id starts with them.
    pub fn remove(&mut self, id: Id) {
        let Some(place) = self.places[id as usize].take() else { return };
        for (direction, other) in self.neighbours[id as usize].into_iter().enumerate() {
            if other != NO_TILE {
                self.neighbours[other as usize][7 - direction] = NO_TILE;
                self.missing[other as usize] |= 0x80 >> direction;
            }
        }
        self.ids.remove(&place);
        self.free.push(id);
    }
}
