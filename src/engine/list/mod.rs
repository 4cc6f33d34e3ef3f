//! The simplest engine for small patterns on the plane: it steps a sorted list of the live cells.
//!
//! It takes no time to start and 30 to 70 ns a cell under any rule, so `analysis` runs the objects
//! of ash on it. `auto` never takes it, as tiles are quicker once they have been set up.

mod cells;
mod states;

pub use self::cells::CellList;
pub use self::states::StateList;
use super::effort::Effort;
use super::interface::{Cost, Engine, Registration};
use crate::rule::Rule;
use crate::world::{Cells, Rect, Space, Stop, Summary, Tree, TreeBuilder};

/// The effort of one generation of one live cell.
const CELL_COST: u64 = 40;

pub static ENTRY: Registration = Registration {
    name: "list",
    supports: |space, rule| space == Space::Plane && rule.is_plain() && !rule.has_b0(),
    grid_bytes: None,
    works_in_place: false,
    cost: Cost::OnlyByName,
    start: |task, cells| {
        Ok(Box::new(List { cells: CellList::of(cells.view(Rect::PLANE))?, rule: task.rule }))
    },
};

pub struct List {
    pub cells: CellList,
    pub rule: Rule,
}

impl List {
    /// Runs one generation. After an error the cells are as they were.
    pub fn step(&mut self) -> Result<(), Stop> {
        let next = self.cells.next(self.rule)?;
        if !next.iter().all(|cell| cell.is_in_range()) {
            return Err(Stop::OutOfRange);
        }
        self.cells = next;
        Ok(())
    }
}

impl Engine for List {
    fn advance(&mut self, _: &mut Cells, most: u64, effort: &mut Effort) -> Result<u64, Stop> {
        if self.cells.is_empty() {
            return Ok(most);
        }
        effort.spend(CELL_COST * self.cells.len() as u64);
        self.step().map(|()| 1)
    }

    fn describe(&self) -> String {
        ENTRY.name.into()
    }

    fn summary(&self, _: &Cells) -> Summary {
        self.cells.summary()
    }

    fn export(&mut self, cells: &mut Cells, reusable: Option<Tree>) -> Result<(), Stop> {
        let mut builder = reusable.map_or_else(TreeBuilder::new, TreeBuilder::in_place_of);
        self.cells.iter().try_for_each(|&cell| builder.add(cell, 1))?;
        *cells = Cells::from(builder.finish()?);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::testing::{check, on_plane, soup};
    use crate::world::Point;

    /// The registry's tests use dense soups, in which no row or column is ever jumped.
    #[test]
    fn cells_with_gaps_of_any_width_match_the_reference_under_any_rule() {
        for (rule, seed) in Rule::samples(24).filter(|rule| !rule.has_b0()).zip(0..) {
            for (width, height, density) in [(40, 40, 0.02), (3, 60, 0.2), (60, 3, 0.2)] {
                let start = on_plane(rule, soup(width, height, density, seed), Point::new(-9, -9));
                check(&start, &[1, 3], |task| {
                    let mut cells = start.cells.try_clone().unwrap();
                    vec![((ENTRY.start)(task, &mut cells).unwrap(), cells)]
                });
            }
        }
    }
}
