//! The twin of `reference` for rules of more states or a longer range. Slow, and plainly right.

use crate::engine::effort::Effort;
use crate::engine::interface::{Cost, Engine, Registration};
use crate::rule::{Family, Larger, Rule, decay};
use crate::system::memory;
use crate::world::{Cells, CellsBuilder, Point, Rect, Size, Stop, Topology};

/// The effort of looking at one neighbour.
const NEIGHBOUR_COST: u64 = 3;

pub static ENTRY: Registration = Registration {
    name: "reference",
    supports: crate::engine::grid::bytes::ENTRY.supports,
    grid_bytes: Some(|size, _| size.cells().saturating_mul(2)),
    works_in_place: true,
    cost: Cost::OnlyByName,
    start: |task, cells| {
        let (size, topology) = task.grid();
        let empty = || memory::filled(0, size.cells(), "the reference engine");
        let mut states = empty()?;
        cells.copy_states(Rect::new(Point::ORIGIN, size), &mut states, size.width as usize)?;
        Ok(Box::new(StateUniverse { size, topology, rule: task.rule, states, next: empty()? }))
    },
};

struct StateUniverse {
    size: Size,
    topology: Topology,
    rule: Rule,
    /// Row after row.
    states: Vec<u8>,
    next: Vec<u8>,
}

impl StateUniverse {
    fn step(&mut self) {
        for index in 0..self.states.len() {
            let cell = self.place(index);
            self.next[index] = match self.rule.family() {
                Family::Larger(rule) => {
                    let state = self.states[index];
                    decay(state, rule.lives(state, self.count(rule, cell)), rule.states)
                }
                _ => self.rule.next_state(cell.neighbourhood().map(|it| self.state(it))),
            };
        }
        std::mem::swap(&mut self.states, &mut self.next);
    }

    fn count(&self, rule: &Larger, cell: Point) -> i32 {
        let is_upside_down = rule.is_on_triangles() && (cell.x + cell.y) % 2 == 1;
        let mut count = 0;
        for dy in -rule.reach()..=rule.reach() {
            for dx in -rule.reach()..=rule.reach() {
                let weight = rule.weight(dx, if is_upside_down { -dy } else { dy });
                let state = self.state(cell + Point::new(dx.into(), dy.into()));
                count += weight * i32::from(rule.worth(state));
            }
        }
        count
    }

    fn state(&self, place: Point) -> u8 {
        match self.topology.cell_at(self.size, place) {
            Some(inside) => self.states[(inside.y * self.size.width as i64 + inside.x) as usize],
            None => 0,
        }
    }

    fn place(&self, index: usize) -> Point {
        Point::new(index as i64 % self.size.width as i64, index as i64 / self.size.width as i64)
    }
}

impl Engine for StateUniverse {
    fn advance(&mut self, cells: &mut Cells, most: u64, effort: &mut Effort) -> Result<u64, Stop> {
        let cost = NEIGHBOUR_COST * (2 * self.rule.reach() + 1).pow(2);
        let generations = effort.spend_on(most, cost.saturating_mul(self.states.len() as u64), 1);
        (0..generations).for_each(|_| self.step());
        let mut builder = CellsBuilder::new();
        for (index, &state) in self.states.iter().enumerate() {
            builder.add_run(self.place(index), 1, state)?;
        }
        *cells = builder.finish()?;
        Ok(generations)
    }

    fn describe(&self) -> String {
        "reference".into()
    }
}
