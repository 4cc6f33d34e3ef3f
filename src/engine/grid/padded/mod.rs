//! Runs an endless space on an engine that needs a finite grid.
//!
//! Cells spread by at most the rule's reach in a generation. So a grid around the live cells is as
//! good as the plane until they could have come to its edge. Then they get a new one. Groups of
//! cells that lie far apart get a grid each.
//!
//! Under B0 the background may be alive. The grid is then a torus, which holds the cells as they
//! really are, while the pattern has those that differ from the background.

mod windows;

use self::windows::{margin_for, window_around, windows_for};
use super::{bytes, dense};
use crate::engine::effort::Effort;
use crate::engine::interface::{Activity, Cost, Engine, Quote, Registration, Task};
use crate::engine::reference;
use crate::engine::reference::states;
use crate::rule::Rule;
use crate::system::memory;
use crate::world::{
    Cells, Combination, Edges, Point, Rect, Size, Space, Stop, Summary, Topology, Tree,
};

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
    /// There is at least one, even if nothing lives.
    parts: Vec<Part>,
    /// The number of further generations in which the cells are sure to stay inside their grids.
    safe: u64,
    /// Some parts have run further than others, so there are no true cells to give.
    is_broken: bool,
}

struct Part {
    /// The part of the space that the grid covers.
    window: Rect,
    engine: Box<dyn Engine>,
    grid: Cells,
    /// The inner engine cannot sum up an inverted grid, so that is done after each advance.
    inverted: Option<Summary>,
}

impl Padded {
    fn new(
        entries: &'static [&'static Registration],
        task: &Task,
        cells: &Cells,
    ) -> Result<Self, Stop> {
        let mut windows = windows_for(cells.view(Rect::PLANE), task)?;
        if windows.is_empty() {
            windows.push(window_around(Rect::new(Point::ORIGIN, Size::new(1, 1)), task));
        }
        let mut parts = Vec::new();
        memory::grow(&mut parts, windows.len(), "the groups of cells")?;
        for window in windows {
            parts.push(Part::new(entries, task, cells, window)?);
        }
        Ok(Self { entries, task: task.clone(), parts, safe: 0, is_broken: false })
    }

    fn cells(&mut self) -> Result<Cells, Stop> {
        if self.is_broken {
            return Err(Stop::refused("a part of the pattern could not be run"));
        }
        let (first, others) = self.parts.split_first_mut().expect("there is a part");
        let mut cells = first.cells_in_window(&self.task)?.translated(first.window.corner)?;
        for part in others {
            let Rect { corner, size } = part.window;
            let whole = Rect::new(Point::ORIGIN, size);
            cells.paste(&part.cells_in_window(&self.task)?, whole, corner, Combination::Or)?;
        }
        Ok(cells)
    }

    /// How many generations can be run in the present grids, unless any should be replaced.
    fn generations_in_these_grids(&self) -> Option<u64> {
        let mut parts = self.parts.iter().map(|part| part.generations_inside(&self.task));
        parts.try_fold(u64::MAX, |least, generations| Some(least.min(generations?)))
    }
}

impl Part {
    fn new(
        entries: &[&'static Registration],
        task: &Task,
        cells: &Cells,
        window: Rect,
    ) -> Result<Self, Stop> {
        let (entry, inner) = inner(entries, task, window.size);
        entry.check_room(inner.space, inner.settings)?;
        let mut grid = cells.to_grids(window)?;
        let inverted =
            task.rule.has_live_background(task.is_odd_generation).then(|| grid.summary());
        if inverted.is_some() {
            grid.as_grid(window.size)?.invert();
        }
        Ok(Self { window, engine: (entry.start)(&inner, &mut grid)?, grid, inverted })
    }

    /// The pattern's cells, with the window's corner at the origin.
    fn cells_in_window(&mut self, task: &Task) -> Result<Cells, Stop> {
        self.engine.export(&mut self.grid, None)?;
        let mut cells = self.grid.try_clone()?;
        if task.rule.has_live_background(task.is_odd_generation) {
            cells.as_grid(self.window.size)?.invert();
        }
        Ok(cells)
    }

    fn summary(&self) -> Summary {
        let summary = self.inverted.unwrap_or_else(|| self.engine.summary(&self.grid));
        let moved = |Rect { corner, size }| Rect::new(corner + self.window.corner, size);
        Summary { live_box: summary.live_box.map(moved), ..summary }
    }

    /// How many generations its cells need to come to an edge that the space does not have. This is
    /// `None` if they are nearly there, or have left most of the grid.
    fn generations_inside(&self, task: &Task) -> Option<u64> {
        let live = self.summary().live_box?;
        let before = live.corner - self.window.corner;
        let after = self.window.last() - live.last();
        let across = (before.x.min(after.x), live.size.width);
        let down = (before.y.min(after.y), live.size.height);
        let axes = match task.space {
            Space::Tube(tube) if tube.edges == Edges::TopAndBottom => [across; 2],
            Space::Tube(_) => [down; 2],
            _ => [across, down],
        };
        let [one, other] = axes.map(|(room, side)| {
            let generations = room as u64 / task.rule.reach();
            let usual = margin_for(side, task.rule) / task.rule.reach();
            Some(generations).filter(|_| generations >= usual.div_ceil(4))
        });
        let is_too_large = self.window.size.cells() > 2 * window_around(live, task).size.cells();
        Some(one?.min(other?)).filter(|_| !is_too_large)
    }

    fn run_exactly(&mut self, mut generations: u64, effort: &mut Effort) -> Result<(), Stop> {
        let mut unlimited = Effort::new(u64::MAX);
        while generations > 0 {
            generations -= self.engine.advance(&mut self.grid, generations, &mut unlimited)?;
        }
        effort.spend(unlimited.spent());
        Ok(())
    }
}

impl Engine for Padded {
    fn advance(&mut self, cells: &mut Cells, most: u64, effort: &mut Effort) -> Result<u64, Stop> {
        if self.safe == 0 || self.is_broken {
            self.safe = self.generations_in_these_grids().filter(|_| !self.is_broken).unwrap_or(0);
        }
        if self.safe == 0 {
            let now = self.cells()?;
            let is_empty = self.summary(cells).live_box.is_none();
            // If nothing differs from the background, nothing ever will.
            let is_odd_generation = self.task.is_odd_generation ^ (is_empty && most % 2 == 1);
            *self =
                Self::new(self.entries, &Task { is_odd_generation, ..self.task.clone() }, &now)?;
            if is_empty {
                return Ok(most);
            }
            self.safe = self.generations_in_these_grids().expect("new grids have room");
        }
        let is_in_range =
            |part: &Part| part.window.corner.is_in_range() && part.window.last().is_in_range();
        let is_in_range = self.parts.iter().all(is_in_range);
        let most = if is_in_range { most.min(self.safe) } else { 1 };
        let (first, others) = self.parts.split_first_mut().expect("there is a part");
        let done = first.engine.advance(&mut first.grid, most, effort)?;
        self.is_broken = true;
        others.iter_mut().try_for_each(|part| part.run_exactly(done, effort))?;
        self.is_broken = false;
        self.safe -= done;
        self.task.is_odd_generation ^= done % 2 == 1;
        let is_inverted = self.task.rule.has_live_background(self.task.is_odd_generation);
        for part in &mut self.parts {
            part.inverted = is_inverted
                .then(|| part.cells_in_window(&self.task))
                .transpose()?
                .map(|it| it.summary());
        }
        if !is_in_range {
            self.cells()?;
        }
        Ok(done)
    }

    fn describe(&self) -> String {
        let engine = self.parts[0].engine.describe();
        match self.parts.len() {
            1 => format!("{engine}, on a padded grid"),
            count => format!("{engine}, on {count} padded grids"),
        }
    }

    fn summary(&self, _: &Cells) -> Summary {
        self.parts.iter().map(Part::summary).fold(Summary::default(), Summary::join)
    }

    fn export(&mut self, cells: &mut Cells, _: Option<Tree>) -> Result<(), Stop> {
        self.cells().map(|exported| *cells = exported)
    }

    fn activity(&self, _: u64) -> Option<Activity> {
        let cells = self.parts.iter().map(|part| part.window.size.cells() as f64).sum::<f64>();
        Some(Activity::all_awake(cells / 4096.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::testing::{check, rng, soup_of_states};

    #[test]
    fn groups_that_lie_apart_or_grow_together_match_the_reference() {
        let rng = &mut rng(2);
        for rule in ["B2/S/3", "R2,C0,M1,S3..8,B3..6,NM", "B2/S"] {
            let mut start = soup_of_states(rng, rule, Size::new(9, 9));
            for corner in [Point::new(400, 0), Point::new(400, 45), Point::new(-250, 2)] {
                let other = soup_of_states(rng, rule, Size::new(9, 9));
                start.cells.paste(&other.cells, other.frame(), corner, Combination::Or).unwrap();
            }
            check(&start, &[1, 18], |task| {
                let padded = Padded::new(&QUICK, task, &start.cells).unwrap();
                assert!(padded.parts.len() >= 2, "{rule}");
                vec![(Box::new(padded), Cells::default())]
            });
        }
    }
}
