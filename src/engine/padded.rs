//! Runs the plane on an engine that needs a finite grid.
//!
//! Cells spread by at most one a generation. So the live cells' box, with a dead margin around
//! it, is as good as the plane for as many generations as the margin is wide.

use super::effort::Effort;
use super::interface::{Cost, Engine, Entry, Task};
use super::{dense, reference};
use crate::world::{Cells, Point, Rect, Size, Space, Stop, Topology};

/// This is wide enough that making the grid costs less than running it.
const WIDEST_MARGIN: u64 = 64;

pub static DENSE: Entry = Entry {
    name: "dense",
    supports: |space, rule| space == Space::Plane && rule.states() == 2 && !rule.has_b0(),
    grid_bytes: None,
    works_in_place: true,
    cost: Cost::OnlyByName,
    start: |task, _| Ok(Box::new(Padded { inner: &dense::ENTRY, task: task.clone() })),
};

pub static REFERENCE: Entry = Entry {
    name: "reference",
    start: |task, _| Ok(Box::new(Padded { inner: &reference::ENTRY, task: task.clone() })),
    ..DENSE
};

struct Padded {
    inner: &'static Entry,
    task: Task,
}

impl Engine for Padded {
    fn advance(&mut self, cells: &mut Cells, most: u64, effort: &mut Effort) -> Result<u64, Stop> {
        let Some(live) = cells.summary().live_box else { return Ok(most) };
        let margin = most.min(WIDEST_MARGIN);
        let corner = Point::new(live.corner.x - margin as i64, live.corner.y - margin as i64);
        let size = Size::new(live.size.width + 2 * margin, live.size.height + 2 * margin);
        self.task.space = Space::Finite(size, Topology::Bounded);
        self.inner.check_room(self.task.space, self.task.settings)?;
        let mut grid = Cells::from(cells.view(Rect::new(corner, size)).to_grid()?);
        let mut engine = (self.inner.start)(&self.task, &mut grid)?;
        // Stopping early would waste the margin.
        let mut unlimited = Effort::new(u64::MAX);
        let done = engine.advance(&mut grid, margin, &mut unlimited)?;
        effort.spend(unlimited.spent());
        engine.export(&mut grid, None)?;
        *cells = grid.translated(corner)?;
        Ok(done)
    }

    fn describe(&self) -> String {
        format!("{}, on a padded grid, {}", self.inner.name, self.task.cpu)
    }
}
