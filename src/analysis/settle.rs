//! Running a pattern on the plane until its fate is proved.
//!
//! A proof is tried when the population looks periodic, which is only a hint,
//! and in any case at doubling intervals and at the cap.

use anyhow::Result;

use super::ash::Attempt;
use super::isolated::repetition;
use super::meeting::prove_apart;
use super::object::{Library, Object, Work};
use super::shape::Shape;
use crate::engine::{Settings, Simulation};
use crate::world::{Pattern, Point, Summary};

/// A multiple of every common period.
const GLANCE: u64 = 60;
/// By now nearly all soups have settled, so proofs that are tried without a hint cost little.
const FIRST_UNHINTED: u64 = 512 * GLANCE;
/// Patterns with more cells, or wider, are not taken apart.
const MOST_CELLS: u128 = 1 << 20;
const WIDEST: u64 = 1 << 60;
/// The most work that one attempt may take.
const MOST_WORK: usize = 1 << 22;

pub enum Ending {
    /// The objects, with time 0 at generation `at` and the origin at `corner`.
    Ash {
        objects: Vec<Object>,
        at: u64,
        corner: Point,
    },
    Grows {
        period: u64,
    },
    /// All of it comes back, though it was not taken apart.
    Repeats {
        period: u64,
        shift: Point,
    },
    Unknown,
}

/// What the caller needs to know.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Question {
    Fate,
    Objects,
}

/// The live cells as counted from their corner, and that corner, if there are few enough.
fn cells(
    simulation: &mut Simulation,
    Summary { population, live_box }: Summary,
) -> Result<Option<(Shape, Point)>> {
    match live_box {
        None => Ok(Some(Default::default())),
        Some(live) if population > MOST_CELLS || live.size.width.max(live.size.height) > WIDEST => {
            Ok(None)
        }
        Some(live) => Ok(Some((Shape::of(simulation.pattern()?.cells.view(live))?, live.corner))),
    }
}

fn attempt(library: &mut Library, generation: u64, population: usize) -> Attempt<'_> {
    let patience = generation.clamp(256, 1 << 20) as usize;
    let work = Work((400 * patience + 100 * population).min(MOST_WORK));
    Attempt { library, longest_period: patience / 4, work }
}

pub fn settle(
    pattern: &Pattern,
    cap: u64,
    question: Question,
    library: &mut Library,
    settings: Settings,
) -> Result<Ending> {
    let mut simulation = Simulation::of(pattern, settings)?;
    let (mut now, mut next_unhinted, mut next_hinted) = (0, FIRST_UNHINTED, 0);
    let mut populations = [None; 2];
    loop {
        let summary = simulation.summary();
        let is_steady = populations == [Some(summary.population); 2];
        let is_due = now >= next_unhinted.min(cap);
        if is_due
            && next_unhinted == FIRST_UNHINTED
            && question == Question::Fate
            && let Some((period, shift)) = repetition(pattern.view(), pattern.rule, cap, settings)?
        {
            return Ok(Ending::Repeats { period, shift });
        }
        if (is_due || is_steady && now >= next_hinted)
            && let Some((shape, corner)) = cells(&mut simulation, summary)?
        {
            // A hint speaks only of short periods.
            let generation = if is_due { now } else { 0 };
            if let Some(objects) = attempt(library, generation, shape.population()).ash(&shape) {
                return Ok(Ending::Ash { objects, at: now, corner });
            } else if is_due
                && let Some(period) = attempt(library, now, shape.population()).growth(&shape)
            {
                return Ok(Ending::Grows { period });
            }
            next_hinted = now + now / 8;
        }
        if now == cap {
            return Ok(Ending::Unknown);
        } else if is_due {
            next_unhinted = now.saturating_mul(2);
        }
        populations = [populations[1], Some(summary.population)];
        // Later on, long legs let the engine leap.
        let leg = if now < FIRST_UNHINTED { GLANCE } else { next_unhinted - now }.min(cap - now);
        simulation.advance(leg)?;
        now += leg;
    }
}

/// The first generation at which the pattern is these objects, and they never meet again.
/// Once that holds it goes on holding, so it is found by halving.
pub fn lifespan(
    pattern: &Pattern,
    (objects, at, corner): (&[Object], u64, Point),
    settings: Settings,
) -> Result<u64> {
    let has_settled = |simulation: &mut Simulation, generation: u64| {
        let (time, summary) = (generation as i64 - at as i64, simulation.summary());
        let expected = || objects.iter().flat_map(|object| object.cells_at(time));
        if summary.population != expected().count() as u128 {
            return Ok(false);
        }
        let is_same = |(shape, from): (Shape, Point)| {
            shape.moved(from - corner).collect::<Shape>() == expected().collect()
        };
        anyhow::Ok(
            cells(simulation, summary)?.is_some_and(is_same)
                && prove_apart(objects, time..i64::MAX, pattern.rule, &mut Work(usize::MAX))
                    .is_ok(),
        )
    };
    let (mut unsettled, mut low, mut high) = (Simulation::of(pattern, settings)?, 0, at);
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
