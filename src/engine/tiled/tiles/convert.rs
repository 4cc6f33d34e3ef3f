//! Moves cells into tiles and out of them.

use super::Tiles;
use super::step::neighbours_seeing;
use super::tiling::HALO;
use crate::engine::EngineChoice;
use crate::engine::interface::Task;
use crate::engine::kernel::Square;
use crate::engine::tiled::index::{Id, NO_TILE};
use crate::system::memory;
use crate::world::{
    Cells, Grid, Point, Rect, Space, Stop, Tree, TreeBuilder, low_bits, or_bits_at,
};

/// A `TreeBuilder` takes some 2 MB, and needs a little more for the tree itself.
const BUILDER_BYTES: u64 = 3 << 20;

/// The memory that the tiles must leave free, so that another engine can take over if they run out.
pub fn room_for_export(task: &Task, cells: &Cells) -> u64 {
    let bytes = match (task.space, cells.is_grid()) {
        _ if task.settings.choice != EngineChoice::Auto => 0,
        (Space::Plane | Space::Tube(_), _) => BUILDER_BYTES,
        (Space::Finite(..), true) => 0,
        (Space::Finite(size, _), _) => Grid::bytes_for(size).try_into().unwrap_or(u64::MAX),
    };
    // An engine that takes over a grid needs the grid's size again for its own copy.
    if bytes <= memory::budget() / 2 { bytes } else { 0 }
}

impl Tiles {
    /// Copies the cells in, and makes every tile that can see one of them.
    pub(super) fn load(&mut self, cells: &Cells) -> Result<(), Stop> {
        let view = cells.view(Rect::PLANE);
        let corner = view.window().corner;
        let tiling = self.map.tiling;
        let lanes = self.cpu.lanes();
        let mut id = NO_TILE;
        self.map.reserve(0)?;
        view.for_each_live_row(|y, pieces| {
            let y = corner.y.saturating_add_unsigned(y);
            let row = tiling.down.tile_of(y);
            let word = Square::word_of(HALO + (y - tiling.down.start(row)) as usize, lanes);
            for &(x, mut bits) in pieces {
                let x = corner.x.saturating_add_unsigned(x);
                while bits != 0 {
                    let skipped = bits.trailing_zeros();
                    let first = x + i64::from(skipped);
                    let place = Point::new(tiling.across.tile_of(first), row);
                    if id == NO_TILE || self.map.index.place(id) != place {
                        id = self.tile_at(place)?;
                    }
                    let fitting = low_bits((tiling.across.start(place.x + 1) - first) as usize);
                    let column = HALO + (first - tiling.across.start(place.x)) as usize;
                    self.map.cells[id].square.0[word] |= (bits >> skipped & fitting) << column;
                    bits &= !(fitting << skipped);
                }
            }
            Ok::<_, Stop>(())
        })?;
        for id in 1..self.map.index.id_limit() {
            let shape = &self.map.shapes[id];
            let cells = &mut self.map.cells[id as Id];
            cells.copy_edges(shape.down, lanes);
            let any = |rows: &[u64]| rows.iter().fold(0, |any, row| any | row);
            let edges = cells.edges.map(|edge| any(&edge));
            let directions = neighbours_seeing(shape.across, any(&cells.square.0), edges)
                & self.map.index.missing(id as Id);
            self.map.reserve(directions.count_ones() as usize)?;
            self.map.add_neighbours(id as Id, directions);
        }
        Ok(())
    }

    fn tile_at(&mut self, place: Point) -> Result<Id, Stop> {
        if let Some(id) = self.map.index.find(place) {
            return Ok(id);
        }
        self.map.reserve(1)?;
        Ok(self.map.add(place))
    }

    /// Copies the cells out, as a grid if there is one already or if it is smaller than the tiles.
    pub(super) fn unload(&self, cells: &mut Cells, reusable: Option<Tree>) -> Result<(), Stop> {
        if let Space::Finite(size, _) = self.space
            && (cells.is_grid() || Grid::bytes_for(size) < self.map.index.bytes())
        {
            let grid = cells.as_grid(size)?;
            (0..grid.height()).for_each(|y| grid.row_mut(y).fill(0));
            return self.for_each_word(|at, bits| {
                or_bits_at(grid.row_mut(at.y as usize), at.x as usize, bits);
                Ok(())
            });
        }
        *cells = Cells::default();
        let mut builder = reusable.map_or_else(TreeBuilder::new, TreeBuilder::in_place_of);
        self.for_each_word(|at, bits| builder.add(at, bits))?;
        *cells = Cells::from(builder.finish()?);
        Ok(())
    }

    /// Visits the live cells, up to 64 from each point, in no particular order.
    fn for_each_word(
        &self,
        mut visit: impl FnMut(Point, u64) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let lanes = self.cpu.lanes();
        for id in self.map.index.ids() {
            let shape = &self.map.shapes[id as usize];
            let square = self.map.square(id);
            let corner = self.map.corner(id);
            for y in 0..shape.down.length {
                let bits = square.0[Square::word_of(HALO + usize::from(y), lanes)] >> HALO;
                if bits != 0 {
                    visit(Point::new(corner.x, corner.y + i64::from(y)), bits)?;
                }
            }
        }
        Ok(())
    }
}
