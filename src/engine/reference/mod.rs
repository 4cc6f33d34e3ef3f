//! The Game of Life as the textbook states it. Slow, and plainly right.

pub mod states;

use super::effort::Effort;
use super::interface::{Cost, Engine, Registration, Task};
use crate::rule::Rule;
use crate::system::memory;
use crate::world::{Cells, Point, Size, Stop, Topology};

/// The effort of working out one cell.
const CELL_COST: u64 = 20;

pub static ENTRY: Registration = Registration {
    name: "reference",
    supports: |space, rule| space.is_finite() && rule.is_plain(),
    grid_bytes: Some(|size, _| size.cells().saturating_mul(2 * size_of::<Cell>() as u128)),
    works_in_place: true,
    cost: Cost::OnlyByName,
    start: |task, cells| Ok(Box::new(Universe::new(task, cells)?)),
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cell {
    Empty,
    Occupied,
}

/// A cell and its eight neighbours, in reading order.
#[rustfmt::skip]
const NEIGHBOURHOOD: [(i64, i64); 9] = [
    (-1, -1), (0, -1), (1, -1),
    (-1,  0), (0,  0), (1,  0),
    (-1,  1), (0,  1), (1,  1),
];

struct Universe {
    size: Size,
    topology: Topology,
    rule: Rule,
    /// Row after row.
    cells: Vec<Cell>,
    /// Where the next generation is worked out, so that every cell changes at once.
    next: Vec<Cell>,
}

impl Universe {
    fn new(task: &Task, cells: &mut Cells) -> Result<Self, Stop> {
        let (size, topology) = task.grid();
        let grid = cells.as_grid(size)?;
        let empty = || memory::filled(Cell::Empty, size.cells(), "the reference engine");
        let mut cells = empty()?;
        for (index, cell) in cells.iter_mut().enumerate() {
            if grid.is_alive(index % grid.width(), index / grid.width()) {
                *cell = Cell::Occupied;
            }
        }
        Ok(Self { size, topology, rule: task.rule, cells, next: empty()? })
    }

    fn step(&mut self) {
        for y in 0..self.size.height as i64 {
            for x in 0..self.size.width as i64 {
                let index = self.index(Point::new(x, y));
                let lives = self.rule.next(self.neighbourhood(x, y));
                self.next[index] = if lives { Cell::Occupied } else { Cell::Empty };
            }
        }
        std::mem::swap(&mut self.cells, &mut self.next);
    }

    /// The nine cells as the digits of a binary number, which the rule looks up. Conway's says
    /// yes to three occupied neighbours, and to two if the cell itself is occupied.
    fn neighbourhood(&self, x: i64, y: i64) -> usize {
        let mut number = 0;
        for (dx, dy) in NEIGHBOURHOOD {
            let occupied = self.cell(Point::new(x + dx, y + dy)) == Cell::Occupied;
            number = 2 * number + usize::from(occupied);
        }
        number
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
}

impl Engine for Universe {
    fn advance(&mut self, cells: &mut Cells, most: u64, effort: &mut Effort) -> Result<u64, Stop> {
        let grid = cells.as_grid(self.size)?;
        let generations = effort.spend_on(most, CELL_COST * self.cells.len() as u64, 1);
        (0..generations).for_each(|_| self.step());
        for (index, &cell) in self.cells.iter().enumerate() {
            grid.set(index % grid.width(), index / grid.width(), cell == Cell::Occupied);
        }
        Ok(generations)
    }

    fn describe(&self) -> String {
        "reference".into()
    }
}
