//! A small grid as a beginner's program keeps it, with one cell to a byte.

use crate::system::memory;
use crate::world::{Grid, Size, Stop};

pub struct Board {
    pub width: usize,
    pub height: usize,
    /// The rows, one after another.
    pub cells: Vec<bool>,
}

impl Board {
    pub fn empty(size: Size) -> Result<Self, Stop> {
        let cells = memory::filled(false, size.cells(), "finding the mistake")?;
        Ok(Self { width: size.width as usize, height: size.height as usize, cells })
    }

    pub fn of(grid: &Grid) -> Result<Self, Stop> {
        let mut board = Self::empty(grid.size())?;
        for (x, y) in board.places() {
            board.set(x, y, grid.is_alive(x, y));
        }
        Ok(board)
    }

    pub fn to_grid(&self) -> Result<Grid, Stop> {
        let mut grid = Grid::new(Size::new(self.width as u64, self.height as u64))?;
        self.places().for_each(|(x, y)| grid.set(x, y, self.at(x, y)));
        Ok(grid)
    }

    /// Each column and row, in reading order.
    pub fn places(&self) -> impl Iterator<Item = (usize, usize)> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| (x, y)))
    }

    #[inline]
    pub fn at(&self, x: usize, y: usize) -> bool {
        self.cells[y * self.width + x]
    }

    #[inline]
    pub fn set(&mut self, x: usize, y: usize, is_alive: bool) {
        self.cells[y * self.width + x] = is_alive;
    }
}
