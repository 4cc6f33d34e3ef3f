//! Finds exactly when a finite grid first comes back, with a fixed number of copies of it.
//!
//! The engine's own detector proves that the grid is on a cycle, and gives a multiple of the
//! period. Two runs a period apart then differ before the cycle and agree from its start on, so
//! the start is found by narrowing down the generation at which they first agree.

use super::search::{SearchOutcome, Summarised, Verdict, first_return};
use super::start::{Stride, first_settled};
use crate::analysis::work::Work;
use crate::engine::{EngineChoice, Settings, Simulation};
use crate::pattern::Pattern;
use crate::system::memory;
use crate::world::{Point, Stop};

/// Each round of the search cuts its span into this many parts. Two would be slower, because on a
/// small grid starting a run costs more than looking at it.
const PARTS: u64 = 12;

/// The search holds the input, two grids to start again from, and two runs with their own copies.
const COPIES: u128 = 10;

pub struct Recurrence {
    /// The first generation that comes back later, counted from the input.
    pub start: u64,
    pub period: u64,
}

/// The cycle of a finite grid, if the grid has gone round it once by generation `cap`.
pub fn recurrence(
    pattern: &Pattern,
    cap: u64,
    settings: Settings,
) -> Result<Option<Recurrence>, Stop> {
    // The reference engine does not look for cycles.
    let settings = match settings.choice {
        EngineChoice::Reference => Settings { choice: EngineChoice::Auto, ..settings },
        _ => settings,
    };
    memory::check(COPIES * pattern.cells.bytes(), "finding when this grid repeats")?;
    let mut run = Simulation::of(pattern, settings)?;
    let mut age = 0;
    while age < cap && run.cycle_length().is_none() {
        let stride = (age / 2).max(480).min(cap - age);
        run.advance(stride)?;
        age += stride;
    }
    let period = period_from_here(run, cap, settings)?;
    let Some(period) = period.filter(|&period| period <= cap) else { return Ok(None) };
    let start = start_of_cycle(pattern, period, age, settings)?;
    Ok((start <= cap - period).then_some(Recurrence { start, period }))
}

/// Finds after how many generations the run returns to its present state. If the engine has not
/// found a cycle, at most `cap` generations are tried.
fn period_from_here(
    mut run: Simulation,
    cap: u64,
    settings: Settings,
) -> Result<Option<u64>, Stop> {
    let here = run.pattern()?.cells.try_clone()?;
    let Some(length) = run.cycle_length() else {
        // The detector lags, so the grid may be on a cycle that it has not noticed yet.
        let summary = here.summary();
        let mut work = Work { left: u64::MAX, monitor: settings.monitor };
        let search = first_return(
            &mut Summarised { simulation: run, summary },
            cap,
            &mut work,
            |run, _| {
                let is_back =
                    run.summary == summary && run.simulation.pattern()?.cells.is_same_as(&here)?;
                Ok(if is_back { Verdict::Back(Point::ORIGIN) } else { Verdict::NotYet })
            },
        )?;
        return Ok(if let SearchOutcome::Found { period, .. } = search {
            Some(period)
        } else {
            None
        });
    };
    let small = (1..=length.isqrt()).filter(|&divisor| length.is_multiple_of(divisor));
    let mut age = 0;
    for divisor in small.clone().chain(small.rev().map(|divisor| length / divisor)) {
        run.advance(divisor - age)?;
        age = divisor;
        if run.pattern()?.cells.is_same_as(&here)? {
            break;
        }
    }
    Ok(Some(age))
}

/// Finds the first generation of the cycle, given that generation `on_cycle` is part of it.
fn start_of_cycle(
    pattern: &Pattern,
    period: u64,
    on_cycle: u64,
    settings: Settings,
) -> Result<u64, Stop> {
    let early = Simulation::of(pattern, settings)?;
    let mut late = Simulation::of(pattern, settings)?;
    late.advance(period)?;
    first_settled([early, late], on_cycle, Stride::Parts(PARTS), settings, |[early, late], _| {
        early.pattern()?.cells.is_same_as(&late.pattern()?.cells)
    })
}
