//! A list of cells that have states, for the small objects of a Generations rule.

use super::CellList;
use crate::rule::{Rule, decay};
use crate::system::memory::{self, OutOfMemory};
use crate::world::Point;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct StateList {
    /// These are the cells in any state but 0.
    pub cells: CellList,
    /// Each cell has one here, in the same order. Under a rule of two states there need be none.
    pub states: Vec<u8>,
}

impl StateList {
    pub fn of(cells: CellList, state_at: impl Fn(Point) -> u8) -> Result<Self, OutOfMemory> {
        let mut states = Vec::new();
        memory::grow(&mut states, cells.len(), "a list of the live cells")?;
        states.extend(cells.iter().map(|&cell| state_at(cell)));
        Ok(Self { cells, states })
    }

    pub fn state_at(&self, cell: Point) -> u8 {
        self.cells.position(cell).map_or(0, |n| self.states.get(n).copied().unwrap_or(1))
    }

    /// How far these cells lie from `other`, if they have the same shape and states.
    pub fn shift_from(&self, other: &Self) -> Option<Point> {
        self.cells.shift_from(&other.cells).filter(|_| self.states == other.states)
    }

    /// The next generation on the plane, under a plain or a Generations rule without B0.
    pub fn next(&self, rule: Rule) -> Result<Self, OutOfMemory> {
        if self.states.is_empty() {
            return Ok(Self { cells: self.cells.next(rule)?, states: Vec::new() });
        }
        let live = self.cells.iter().zip(&self.states).filter(|(_, state)| **state == 1);
        let living = CellList::collect(live.map(|(&cell, _)| cell))?.next(rule)?;
        let next_state =
            |cell| decay(self.state_at(cell), living.position(cell).is_some(), rule.states());
        let all = self.cells.iter().chain(living.iter()).copied();
        Self::of(CellList::collect(all.filter(|&cell| next_state(cell) != 0))?, next_state)
    }
}
