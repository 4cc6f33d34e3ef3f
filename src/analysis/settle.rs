//! Runs a pattern on the plane until it is proved to split into objects that never meet, to grow
//! for ever, or to repeat. It gives up at a generation limit, the *cap*.
//!
//! A proof is tried when the population looks periodic, which is only a hint. A proof is also due
//! at doubling intervals and at the cap, and is then given more work.

use super::ash::Attempt;
use super::cycle::Search;
use super::isolated::repetition;
use super::library::Library;
use super::meeting::Apart;
use super::object::Object;
use super::work::{Work, if_proved};
use crate::engine::{CellList, Settings, Simulation};
use crate::world::{Pattern, Point, Rect, Stop, Summary};

/// At first the population is looked at this often. The usual periods all divide it.
const STRIDE: u64 = 60;
/// By this generation nearly all soups have settled, so proofs without a hint cost little.
const FIRST_DUE: u64 = 512 * STRIDE;
/// Patterns that have more cells or are wider than this are not taken apart.
const MOST_CELLS: u128 = 1 << 20;
const WIDEST: u64 = 1 << 60;
/// No attempt takes more work than this.
const MOST_WORK: u64 = 1 << 22;

pub enum Ending {
    Ash(Ash),
    Grows {
        period: u64,
    },
    /// The whole pattern comes back, though it was not taken apart.
    Repeats {
        period: u64,
        shift: Point,
    },
    Unknown,
}

/// Objects that never meet. Their time 0 is at `generation`, and their origin at `corner`.
pub struct Ash {
    pub objects: Vec<Object>,
    generation: u64,
    corner: Point,
}

/// What the caller needs to know.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Question {
    Fate,
    Objects,
}

/// The live cells as counted from `origin`, if they can be taken apart.
fn listed(run: &mut Simulation, summary: Summary, origin: Point) -> Result<Option<CellList>, Stop> {
    let live = summary.live_box.unwrap_or_default();
    if summary.population > MOST_CELLS || live.size.width.max(live.size.height) > WIDEST {
        return Ok(None);
    }
    let mut cells = CellList::of(run.pattern()?.cells.view(Rect::PLANE))?;
    cells.translate(Point::ORIGIN - origin);
    Ok(Some(cells))
}

/// The longer a pattern has run, the longer are the periods that an attempt waits for.
fn attempt<'a>(
    library: &'a mut Library,
    age: u64,
    cells: &CellList,
    settings: Settings,
) -> Attempt<'a> {
    let patience = age.clamp(256, 1 << 20);
    let left = (400 * patience + 100 * cells.len() as u64).min(MOST_WORK);
    Attempt {
        library,
        longest_period: patience / 4,
        work: Work { left, monitor: settings.monitor },
    }
}

pub fn settle(
    pattern: &Pattern,
    cap: u64,
    question: Question,
    library: &mut Library,
    settings: Settings,
) -> Result<Ending, Stop> {
    let mut simulation = Simulation::of(pattern, settings)?;
    let (mut now, mut next_due, mut next_hinted) = (0, FIRST_DUE, 0);
    let mut populations = [None; 2];
    loop {
        let summary = simulation.summary();
        let is_steady = populations == [Some(summary.population); 2];
        let is_due = now >= next_due.min(cap);
        if is_due
            && next_due == FIRST_DUE
            && question == Question::Fate
            && let Search::Found { period, shift } =
                repetition(pattern.view(), pattern.rule, cap, settings)?
        {
            return Ok(Ending::Repeats { period, shift });
        }
        let corner = summary.live_box.unwrap_or_default().corner;
        if (is_due || is_steady && now >= next_hinted)
            && let Some(cells) = listed(&mut simulation, summary, corner)?
        {
            // A steady population suggests only short periods, so that attempt gets the least work.
            let age = if is_due { now } else { 0 };
            if let Some(objects) = if_proved(attempt(library, age, &cells, settings).ash(&cells))? {
                return Ok(Ending::Ash(Ash { objects, generation: now, corner }));
            }
            if is_due
                && let Some(period) =
                    if_proved(attempt(library, age, &cells, settings).growth(&cells))?
            {
                return Ok(Ending::Grows { period });
            }
            next_hinted = now + now / 8;
        }
        if now == cap {
            return Ok(Ending::Unknown);
        } else if is_due {
            next_due = now.saturating_mul(2);
        }
        populations = [populations[1], Some(summary.population)];
        // Later on, long strides let HashLife leap.
        let stride = if now < FIRST_DUE { STRIDE } else { next_due - now }.min(cap - now);
        simulation.advance(stride)?;
        now += stride;
    }
}

impl Ash {
    /// The first generation at which the pattern is these objects, and they never meet again.
    /// Once that holds it goes on holding, so a binary search finds it.
    pub fn lifespan(&self, pattern: &Pattern, settings: Settings) -> Result<u64, Stop> {
        let has_settled = |simulation: &mut Simulation, generation: u64| -> Result<bool, Stop> {
            let (time, summary) =
                (generation as i64 - self.generation as i64, simulation.summary());
            let expected = || self.objects.iter().flat_map(|object| object.cells_at(time));
            if summary.population != expected().count() as u128
                || listed(simulation, summary, self.corner)? != Some(CellList::collect(expected())?)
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
        let (mut unsettled, mut low, mut high) =
            (Simulation::of(pattern, settings)?, 0, self.generation);
        if has_settled(&mut unsettled, 0)? {
            return Ok(0);
        }
        while high - low > 1 {
            let middle = low.midpoint(high);
            let mut trial = Simulation::of(unsettled.pattern()?, settings)?;
            trial.advance(middle - low)?;
            if has_settled(&mut trial, middle)? {
                high = middle;
            } else {
                (unsettled, low) = (trial, middle);
            }
        }
        Ok(high)
    }
}
