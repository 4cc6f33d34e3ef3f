//! The Game of Life as the textbook states it. Slow, and plainly right.

use anyhow::Result;

use crate::world::{Budget, Grid, Point, Size, Topology};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cell {
    Empty,
    Occupied,
}

const NEIGHBOURS: [(i64, i64); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

pub struct Universe {
    size: Size,
    topology: Topology,
    /// Row after row.
    cells: Vec<Cell>,
    /// Where the next generation is worked out, so that every cell changes at once.
    next: Vec<Cell>,
}

impl Universe {
    pub fn bytes_for(size: Size) -> u128 {
        size.cells().saturating_mul(2 * size_of::<Cell>() as u128)
    }

    pub fn new(grid: &Grid, topology: Topology, budget: Budget) -> Result<Self> {
        let size = grid.size();
        let empty = || budget.filled(Cell::Empty, size.cells(), "the reference engine");
        let mut cells = empty()?;
        for (index, cell) in cells.iter_mut().enumerate() {
            if grid.is_alive(index % grid.width(), index / grid.width()) {
                *cell = Cell::Occupied;
            }
        }
        Ok(Self { size, topology, cells, next: empty()? })
    }

    pub fn step(&mut self) {
        for y in 0..self.size.height as i64 {
            for x in 0..self.size.width as i64 {
                let index = self.index(Point::new(x, y));
                self.next[index] = match (self.cells[index], self.occupied_neighbours(x, y)) {
                    (Cell::Empty, 3) | (Cell::Occupied, 2 | 3) => Cell::Occupied,
                    _ => Cell::Empty,
                };
            }
        }
        std::mem::swap(&mut self.cells, &mut self.next);
    }

    fn occupied_neighbours(&self, x: i64, y: i64) -> usize {
        let occupied =
            |(dx, dy): &&(i64, i64)| self.cell(Point::new(x + dx, y + dy)) == Cell::Occupied;
        NEIGHBOURS.iter().filter(occupied).count()
    }

    fn cell(&self, place: Point) -> Cell {
        match self.topology.cell_at(self.size, place) {
            Some(inside) => self.cells[self.index(inside)],
            None => Cell::Empty,
        }
    }

    fn index(&self, place: Point) -> usize {
        (place.y * self.size.width as i64 + place.x) as usize
    }

    pub fn copy_to(&self, grid: &mut Grid) {
        for (index, &cell) in self.cells.iter().enumerate() {
            grid.set(index % grid.width(), index / grid.width(), cell == Cell::Occupied);
        }
    }
}
