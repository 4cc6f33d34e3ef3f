//! The proved final state of a pattern on the plane, and the generation at which it was reached.

use super::cycles::start::{Stride, first_settled};
use super::fate::Doubt;
use super::growth::proved::Growth;
use super::objects::meeting::Apart;
use super::objects::object::Object;
use super::work::{Work, if_proved};
use crate::engine::{CellList, Settings, Simulation};
use crate::pattern::{Generation, Pattern};
use crate::world::{Cells, Point, Rect, Stop, Summary};

/// Patterns that have more cells or are wider than this are not taken apart.
pub const MOST_CELLS: u128 = 1 << 21;
const WIDEST: u64 = 1 << 60;

/// The tests here are costly, so the search for a lifespan makes as few as it can.
const HALVING: Stride = Stride::Parts(2);

pub enum FinalState {
    Ash(Ash),
    Grows(Growth),
    /// The whole pattern comes back, though it was not taken apart.
    Repeats(Cycle),
    Unknown(Doubt),
}

/// Objects that never meet. Their time 0 is at `generation`, and their origin at `corner`.
pub struct Ash {
    pub objects: Vec<Object>,
    pub generation: u64,
    pub corner: Point,
}

/// The ash of a pattern at the generation in which it settled.
pub struct End {
    pub(super) ash: Ash,
    pub(super) lifespan: u64,
}

/// The pattern at `generation` is back after `period`, and no sooner, having moved by `shift`.
pub struct Cycle {
    pub generation: u64,
    pub period: u64,
    pub shift: Point,
}

/// Lists the live cells relative to `origin`, unless the pattern is too large to take apart.
pub fn cell_list(
    run: &mut Simulation,
    summary: Summary,
    origin: Point,
) -> Result<Option<CellList>, Stop> {
    let live = summary.live_box.unwrap_or_default();
    if summary.population > MOST_CELLS || live.size.width.max(live.size.height) > WIDEST {
        return Ok(None);
    }
    let mut cells = CellList::of(run.pattern()?.cells.view(Rect::PLANE))?;
    cells.translate(Point::ORIGIN - origin);
    Ok(Some(cells))
}

/// How far the pattern has moved in so many generations, if it is otherwise the same.
pub fn shift_after(
    pattern: &Pattern,
    generations: u64,
    settings: Settings,
) -> Result<Option<Point>, Stop> {
    let mut run = Simulation::of(pattern, settings)?;
    run.advance(generations)?;
    let before = pattern.cells.summary();
    let after = run.summary();
    let (Some(from), Some(to)) = (before.live_box, after.live_box) else { return Ok(None) };
    let is_back = (before.population, from.size) == (after.population, to.size)
        && pattern.cells.view(from).holds_no_more_than(run.pattern()?.cells.view(to))?;
    Ok(is_back.then(|| to.corner - from.corner))
}

impl End {
    fn cells(&self) -> impl Iterator<Item = Point> {
        let Ash { ref objects, generation, corner } = self.ash;
        let time = self.lifespan as i64 - generation as i64;
        objects.iter().flat_map(move |object| object.cells_at(time)).map(move |cell| cell + corner)
    }

    pub fn population(&self) -> u128 {
        self.cells().count() as u128
    }

    /// What `start` is at that generation.
    pub fn pattern(&self, start: &Pattern) -> Result<Pattern, Stop> {
        let generation = start.generation + Generation::from(self.lifespan);
        Ok(Pattern { cells: Cells::of_points(self.cells())?, generation, ..*start })
    }
}

impl Cycle {
    /// The first generation that comes back.
    pub fn lifespan(&self, pattern: &Pattern, settings: Settings) -> Result<u64, Stop> {
        let run = Simulation::of(pattern, settings)?;
        first_settled([run], self.generation, HALVING, settings, |[run], _| {
            Ok(shift_after(run.pattern()?, self.period, settings)?.is_some())
        })
    }
}

impl Ash {
    /// The first generation at which the pattern is these objects, and they never meet again.
    pub fn lifespan(&self, pattern: &Pattern, settings: Settings) -> Result<u64, Stop> {
        let has_settled = |[simulation]: &mut [Simulation; 1], generation: u64| {
            let time = generation as i64 - self.generation as i64;
            let summary = simulation.summary();
            let expected = || self.objects.iter().flat_map(|object| object.cells_at(time));
            if summary.population != expected().count() as u128
                || cell_list(simulation, summary, self.corner)?
                    != Some(CellList::collect(expected())?)
            {
                return Ok(false);
            }

            let claim = Apart {
                objects: &self.objects,
                from: time,
                engine_until: None,
                rule: pattern.rule,
            };
            let mut work = Work { left: u64::MAX, monitor: settings.monitor };
            Ok(if_proved(claim.prove(&mut work))?.is_some())
        };
        let run = Simulation::of(pattern, settings)?;
        first_settled([run], self.generation, HALVING, settings, has_settled)
    }
}
