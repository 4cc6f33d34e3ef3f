//! Runs an endless space on an engine that needs a finite grid.
//!
//! Cells spread by at most the rule's reach in a generation. So a grid around the live cells is as
//! good as the plane until they could have come to its edge. Then they get a new one.
//!
//! Under B0 the background may be alive. The grid is then a torus, which holds the cells as they
//! really are, while the pattern has those that differ from the background.

use super::{bytes, dense};
use crate::engine::effort::Effort;
use crate::engine::interface::{Activity, Cost, Engine, Quote, Registration, Task};
use crate::engine::reference;
use crate::engine::reference::states;
use crate::rule::Rule;
use crate::world::{
    Cells, Edges, Grid, Point, Rect, Size, Space, Stop, Summary, Topology, Tree, low_bits,
};

/// The narrowest margin around the live cells. With it, making the grid costs less than running it.
const LEAST_MARGIN: u64 = 32;

static QUICK: [&Registration; 2] = [&dense::ENTRY, &bytes::ENTRY];
static PLAIN: [&Registration; 2] = [&reference::ENTRY, &states::ENTRY];

/// A live background must have two states, and no dead edge beside it.
fn supports(space: Space, rule: Rule) -> bool {
    let has_edges = matches!(space, Space::Tube(tube) if !tube.wraps);
    !space.is_finite() && (!rule.has_b0() || rule.states() == 2 && !has_edges)
}

fn has_quicker_engines(space: Space, rule: Rule) -> bool {
    space == Space::Plane && rule.is_plain() && !rule.has_b0()
}

pub static DENSE: Registration = Registration {
    name: "dense",
    supports: has_quicker_engines,
    grid_bytes: None,
    works_in_place: false,
    cost: Cost::OnlyByName,
    start: |task, cells| Ok(Box::new(Padded::new(&QUICK, task, cells)?)),
};

/// The padded engine, registered again for the rules under which `auto` may choose it.
pub static AUTOMATIC: Registration = Registration {
    supports: |space, rule| supports(space, rule) && !has_quicker_engines(space, rule),
    cost: Cost::ByActivity(|task, Activity { area, .. }| {
        let side = (64.0 * area.sqrt()).min(1e9) as u64;
        let (inner, task) =
            inner(&QUICK, task, Size::new(1, 1).grown(side / 2 + margin_for(side, task.rule)));
        let quote = inner.quote(&task, Activity::default()).expect("a fixed cost");
        Quote { reason: "the cells lie close together", ..quote }
    }),
    ..DENSE
};

pub static REFERENCE: Registration = Registration {
    name: "reference",
    supports,
    start: |task, cells| Ok(Box::new(Padded::new(&PLAIN, task, cells)?)),
    ..DENSE
};

fn margin_for(side: u64, rule: Rule) -> u64 {
    LEAST_MARGIN.max(side / 16).max(2 * rule.reach())
}

/// Finds the first of these engines that can run a grid of this size, and makes its task.
fn inner(
    entries: &[&'static Registration],
    task: &Task,
    size: Size,
) -> (&'static Registration, Task) {
    let wraps = task.rule.has_b0() || matches!(task.space, Space::Tube(tube) if tube.wraps);
    let space = Space::Finite(size, if wraps { Topology::Torus } else { Topology::Bounded });
    let entry = entries.iter().find(|entry| (entry.supports)(space, task.rule));
    (entry.expect("an engine for every rule"), Task { space, ..task.clone() })
}

struct Padded {
    entries: &'static [&'static Registration],
    task: Task,
    /// The part of the space that the grid covers.
    window: Rect,
    engine: Box<dyn Engine>,
    grid: Cells,
    /// The number of further generations in which the cells are sure to stay inside the grid.
    safe: u64,
    /// The inner engine cannot sum up an inverted grid, so that is done after each advance.
    inverted: Option<Summary>,
}

impl Padded {
    fn new(
        entries: &'static [&'static Registration],
        task: &Task,
        cells: &Cells,
    ) -> Result<Self, Stop> {
        let summary = cells.summary();
        let inverted = task.rule.has_live_background(task.is_odd_generation).then_some(summary);
        let live = summary.live_box.unwrap_or(Rect::new(Point::ORIGIN, Size::new(1, 1)));
        let window = window_around(live, task);
        let (entry, inner) = inner(entries, task, window.size);
        entry.check_room(inner.space, inner.settings)?;
        let mut grid = cells.to_grids(window)?;
        if inverted.is_some() {
            invert(grid.as_grid(window.size)?);
        }
        let engine = (entry.start)(&inner, &mut grid)?;
        Ok(Self { entries, task: task.clone(), window, engine, grid, safe: 0, inverted })
    }

    /// The pattern's cells, with the window's corner at the origin.
    fn cells_in_window(&mut self) -> Result<Cells, Stop> {
        self.engine.export(&mut self.grid, None)?;
        let mut cells = self.grid.try_clone()?;
        if self.task.rule.has_live_background(self.task.is_odd_generation) {
            invert(cells.as_grid(self.window.size)?);
        }
        Ok(cells)
    }

    fn cells(&mut self) -> Result<Cells, Stop> {
        self.cells_in_window()?.translated(self.window.corner)
    }

    fn moved_out(&self, summary: Summary) -> Summary {
        let moved = |Rect { corner, size }| Rect::new(corner + self.window.corner, size);
        Summary { live_box: summary.live_box.map(moved), ..summary }
    }

    /// How many generations these cells need to come to an edge that the space does not have.
    fn generations_inside(&self, live: Rect) -> u64 {
        let before = live.corner - self.window.corner;
        let after = self.window.last() - live.last();
        let room = match self.task.space {
            Space::Tube(tube) if tube.edges == Edges::TopAndBottom => before.x.min(after.x),
            Space::Tube(_) => before.y.min(after.y),
            _ => before.x.min(before.y).min(after.x).min(after.y),
        };
        room as u64 / self.task.rule.reach()
    }
}

fn window_around(live: Rect, task: &Task) -> Rect {
    let margin = margin_for(live.size.width.max(live.size.height), task.rule);
    let mut window =
        Rect::new(live.corner - Point::new(1, 1) * margin as i64, live.size.grown(margin));
    if let Space::Tube(tube) = task.space {
        window = tube.section(window);
    }
    // On a grid of triangles, x + y must stay odd or even.
    let slip = (window.corner.x ^ window.corner.y) & 1;
    let (start, length) = match task.space {
        Space::Tube(tube) if tube.edges == Edges::LeftAndRight => {
            (&mut window.corner.y, &mut window.size.height)
        }
        _ => (&mut window.corner.x, &mut window.size.width),
    };
    *start -= slip;
    *length += slip as u64;
    window
}

fn invert(grid: &mut Grid) {
    let width = grid.width();
    for y in 0..grid.height() {
        (0..).step_by(64).zip(grid.row_mut(y)).for_each(|(x, word)| *word ^= low_bits(width - x));
    }
}

impl Engine for Padded {
    fn advance(&mut self, _: &mut Cells, most: u64, effort: &mut Effort) -> Result<u64, Stop> {
        if self.safe == 0 {
            let Some(live) = self.summary(&self.grid).live_box else {
                // Nothing differs from the background, so nothing ever will.
                self.task.is_odd_generation ^= most % 2 == 1;
                *self = Self::new(self.entries, &self.task, &Cells::default())?;
                return Ok(most);
            };
            let ideal = window_around(live, &self.task);
            let usual = margin_for(live.size.width.max(live.size.height), self.task.rule)
                / self.task.rule.reach();
            if self.generations_inside(live) < usual.div_ceil(4)
                || self.window.size.cells() > 2 * ideal.size.cells()
            {
                let cells = self.cells()?;
                *self = Self::new(self.entries, &self.task, &cells)?;
            }
            self.safe = self.generations_inside(live);
        }
        let is_in_range = self.window.corner.is_in_range() && self.window.last().is_in_range();
        let most = if is_in_range { most.min(self.safe) } else { 1 };
        let done = self.engine.advance(&mut self.grid, most, effort)?;
        self.safe -= done;
        self.task.is_odd_generation ^= done % 2 == 1;
        self.inverted = None;
        if self.task.rule.has_live_background(self.task.is_odd_generation) {
            let summary = self.cells_in_window()?.summary();
            self.inverted = Some(self.moved_out(summary));
        }
        if !is_in_range {
            self.cells()?;
        }
        Ok(done)
    }

    fn describe(&self) -> String {
        format!("{}, on a padded grid", self.engine.describe())
    }

    fn summary(&self, _: &Cells) -> Summary {
        self.inverted.unwrap_or_else(|| self.moved_out(self.engine.summary(&self.grid)))
    }

    fn export(&mut self, cells: &mut Cells, _: Option<Tree>) -> Result<(), Stop> {
        self.cells().map(|exported| *cells = exported)
    }

    fn activity(&self, _: u64) -> Option<Activity> {
        let squares = self.window.size.cells() as f64 / 4096.0;
        Some(Activity::all_awake(squares))
    }
}
