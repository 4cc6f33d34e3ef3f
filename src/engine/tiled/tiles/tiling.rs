//! Says how space is cut into tiles. A tile's *place* is its column and row among tiles.

use crate::engine::tiled::index::DIRECTIONS;
use crate::world::{Point, Space, Topology};

/// How many of its neighbours' cells a tile sees on each side.
pub const HALO: usize = 6;
/// The side of a whole tile, which with its halo fills a square.
pub const SIDE: usize = 64 - 2 * HALO;

#[derive(Clone, Copy)]
pub enum TilingAxis {
    Endless,
    /// The last tile may be short. If it would be narrower than a halo, the one before is short
    /// too.
    Finite {
        length: i64,
        wraps: bool,
    },
}

/// A tile's extent along one axis.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct TileSpan {
    pub length: u8,
    /// The length of the tile before it.
    pub before: u8,
    /// The part of the tile's square that is not beyond a dead edge.
    pub in_grid: (u8, u8),
}

impl TileSpan {
    /// Every tile has this span, except at the edges of a finite grid.
    pub const WHOLE: Self = Self { length: SIDE as u8, before: SIDE as u8, in_grid: (0, 64) };
}

impl TilingAxis {
    fn last(length: i64) -> i64 {
        (length - 1) / SIDE as i64
    }

    /// The first cell of a tile.
    pub fn start(self, tile: i64) -> i64 {
        let whole = tile * SIDE as i64;
        match self {
            Self::Finite { length, .. } if tile > Self::last(length) => length,
            Self::Finite { length, .. } if tile > 0 => whole.min(length - HALO as i64),
            _ => whole,
        }
    }

    pub fn tile_of(self, cell: i64) -> i64 {
        let tile = cell.div_euclid(SIDE as i64);
        tile + i64::from(cell >= self.start(tile + 1))
    }

    fn beside(self, tile: i64, direction: i64) -> Option<i64> {
        let next = tile + direction;
        match self {
            Self::Finite { length, wraps } if !(0..=Self::last(length)).contains(&next) => {
                wraps.then(|| if next < 0 { Self::last(length) } else { 0 })
            }
            _ => Some(next),
        }
    }

    pub fn span(self, tile: i64) -> TileSpan {
        let length_of = |tile| (self.start(tile + 1) - self.start(tile)) as u8;
        let length = length_of(tile);
        let before = self.beside(tile, -1);
        let first = if before.is_some() { 0 } else { HALO as u8 };
        let end = if self.beside(tile, 1).is_some() { 64 } else { HALO as u8 + length };
        TileSpan { length, before: before.map_or(0, length_of), in_grid: (first, end) }
    }
}

#[derive(Clone, Copy)]
pub struct Tiling {
    pub across: TilingAxis,
    pub down: TilingAxis,
}

impl Tiling {
    /// Gives `None` for a tube, if edges are twisted, or if a halo would reach more than once round a torus.
    pub fn of(space: Space) -> Option<Self> {
        let axis = |length: u64, topology| {
            let wraps = match topology {
                Topology::Bounded => false,
                Topology::Torus if length >= HALO as u64 => true,
                _ => return None,
            };
            (length <= Point::FURTHEST as u64 + 1)
                .then_some(TilingAxis::Finite { length: length as i64, wraps })
        };
        Some(match space {
            Space::Plane => Self { across: TilingAxis::Endless, down: TilingAxis::Endless },
            Space::Tube(_) => return None,
            Space::Finite(size, topology) => {
                Self { across: axis(size.width, topology)?, down: axis(size.height, topology)? }
            }
        })
    }

    /// The top-left cell of a tile.
    pub fn corner(self, place: Point) -> Point {
        Point::new(self.across.start(place.x), self.down.start(place.y))
    }

    /// Gives the place of a neighbour, or `None` beyond a dead edge.
    pub fn beside(self, place: Point, direction: usize) -> Option<Point> {
        let (x, y) = DIRECTIONS[direction];
        Some(Point::new(self.across.beside(place.x, x)?, self.down.beside(place.y, y)?))
    }
}
