//! When a finite grid first comes back, exactly, from a fixed number of copies of it.
//!
//! The engine's own detector proves that the grid is on a cycle, and gives a multiple of the
//! period. Two runs a period apart then differ before the cycle and agree from its start on, so
//! the start is found by narrowing down the generation at which they first agree.

use anyhow::Result;

use crate::engine::{Choice, Settings, Simulation};
use crate::system::memory;
use crate::world::Pattern;

/// Each round of the search cuts its span into so many parts. More than two, as on a small grid
/// starting a run costs more than looking at it.
const PARTS: u64 = 12;

/// The input, a pair of grids to start again from, and a pair of runs with their marks.
const COPIES: u128 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recurrence {
    /// The first generation that comes back later, counted from the input.
    pub start: u64,
    pub period: u64,
}

/// The cycle of a finite grid, if it has been gone round once by generation `cap`.
pub fn recurrence(pattern: &Pattern, cap: u64, settings: Settings) -> Result<Option<Recurrence>> {
    // The reference engine does not look for cycles.
    let settings = match settings.choice {
        Choice::Reference => Settings { choice: Choice::Auto, ..settings },
        _ => settings,
    };
    memory::check(COPIES * pattern.cells.bytes(), "finding when this grid repeats")?;
    let mut run = Simulation::of(pattern, settings)?;
    let mut age = 0;
    while age < cap && run.cycle_length().is_none() {
        let leg = (age / 2).max(480).min(cap - age);
        run.advance(leg)?;
        age += leg;
    }
    let here = run.pattern()?.try_clone()?;
    let period = match run.cycle_length() {
        Some(turn) => Some(period_dividing(turn, run, here)?),
        // The detector lags, so a cycle may have closed without its knowing.
        None => first_return(run, here, cap)?,
    };
    let Some(period) = period.filter(|&period| period <= cap) else { return Ok(None) };
    let start = start_of_cycle(pattern, period, age, settings)?;
    Ok((start <= cap - period).then_some(Recurrence { start, period }))
}

/// The period of a run that is `here` now and every `turn` generations.
fn period_dividing(turn: u64, mut run: Simulation, here: Pattern) -> Result<u64> {
    let small = (1..=turn.isqrt()).filter(|&divisor| turn.is_multiple_of(divisor));
    let mut age = 0;
    for divisor in small.clone().chain(small.rev().map(|divisor| turn / divisor)) {
        run.advance(divisor - age)?;
        age = divisor;
        if run.pattern()?.cells.is_same_as(&here.cells)? {
            break;
        }
    }
    Ok(age)
}

/// After how many generations, up to `most`, the run is `here` again.
fn first_return(mut run: Simulation, here: Pattern, most: u64) -> Result<Option<u64>> {
    let summary = here.cells.summary();
    for age in 1..=most {
        run.advance(1)?;
        if run.summary() == summary && run.pattern()?.cells.is_same_as(&here.cells)? {
            return Ok(Some(age));
        }
    }
    Ok(None)
}

/// The first generation that is back a period later, given that generation `on` is.
fn start_of_cycle(pattern: &Pattern, period: u64, mut on: u64, settings: Settings) -> Result<u64> {
    let copy = |pattern: &Pattern| pattern.try_clone();
    let run_from = |pattern: &Pattern| Simulation::of(pattern, settings);
    let (mut early, mut late) = (copy(pattern)?, {
        let mut run = run_from(pattern)?;
        run.advance(period)?;
        copy(run.pattern()?)?
    });
    if early.cells.is_same_as(&late.cells)? {
        return Ok(0);
    }
    // The generation of `early`, which is not on the cycle.
    let mut off = 0;
    while on - off > 1 {
        let stride = (on - off).div_ceil(PARTS);
        let (mut behind, mut ahead) = (run_from(&early)?, run_from(&late)?);
        while off + stride < on {
            behind.advance(stride)?;
            ahead.advance(stride)?;
            let (behind, ahead) = (behind.pattern()?, ahead.pattern()?);
            if behind.cells.is_same_as(&ahead.cells)? {
                on = off + stride;
            } else {
                (early, late, off) = (copy(behind)?, copy(ahead)?, off + stride);
            }
        }
    }
    Ok(on)
}
