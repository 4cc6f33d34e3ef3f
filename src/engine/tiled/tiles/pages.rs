//! Keeps the tiles' cells in pages, which can be handed to a thread.

use std::ops::{Index, IndexMut};

use super::tiling::{HALO, TileSpan};
use crate::engine::kernel::{MOST_LANES, Square};
use crate::engine::tiled::index::{Id, WHAT};
use crate::system::memory::{self, OutOfMemory};

/// The number of tiles whose cells one page holds.
pub const PAGE: usize = 16;

#[derive(Clone, Copy)]
#[repr(C)]
pub struct TileCells {
    /// The tile's own cells lie in the middle, and the halo around them is empty.
    pub square: Square,
    /// These repeat its first and last `HALO` rows, so that a neighbour reads one cache line, not
    /// six.
    pub edges: [[u64; MOST_LANES]; 2],
}

impl TileCells {
    pub const EMPTY: Self = Self { square: Square::EMPTY, edges: [[0; MOST_LANES]; 2] };

    /// Copies the edges from the square.
    #[inline(always)]
    pub fn copy_edges(&mut self, down: TileSpan, lanes: usize) {
        for (edge, first) in self.edges.iter_mut().zip([HALO, down.length.into()]) {
            for (row, cells) in edge[..HALO].iter_mut().enumerate() {
                *cells = self.square.0[Square::word_of((first + row) % 64, lanes)];
            }
        }
    }
}

/// Holds the cells of every tile, by its id.
#[derive(Default)]
pub struct Pages(pub Vec<Box<[TileCells; PAGE]>>);

impl Pages {
    pub fn capacity(&self) -> usize {
        PAGE * self.0.len()
    }

    /// Adds empty pages until there is room for the given number of tiles.
    pub fn cover(&mut self, tiles: usize) -> Result<(), OutOfMemory> {
        while self.capacity() < tiles {
            memory::grow(&mut self.0, 1, WHAT)?;
            let page = memory::filled(TileCells::EMPTY, PAGE as u128, WHAT)?;
            self.0.extend(page.try_into().ok());
        }
        Ok(())
    }
}

impl Index<Id> for Pages {
    type Output = TileCells;

    #[inline(always)]
    fn index(&self, id: Id) -> &TileCells {
        &self.0[id as usize / PAGE][id as usize % PAGE]
    }
}

impl IndexMut<Id> for Pages {
    #[inline(always)]
    fn index_mut(&mut self, id: Id) -> &mut TileCells {
        &mut self.0[id as usize / PAGE][id as usize % PAGE]
    }
}
