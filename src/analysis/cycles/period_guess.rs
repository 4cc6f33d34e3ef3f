//! Finds a period in the rise and fall of the population. It is only a hint at what to prove.

use crate::analysis::work::push;
use crate::engine::Simulation;
use crate::world::Stop;

/// The population is looked at this often. Nearly any pattern holds a glider, which has this period.
const STEP: u64 = 4;
const MOST_STEPS: u64 = 1 << 13;

/// In each `period` the population has grown by `gain`.
#[derive(Clone, Copy)]
pub struct PeriodGuess {
    pub period: u64,
    pub gain: u64,
}

/// Advances by about `generations`, and returns the shortest period with which the changes in
/// population repeat throughout.
pub fn guess_period(run: &mut Simulation, generations: u64) -> Result<Option<PeriodGuess>, Stop> {
    let mut changes = Vec::new();
    let mut last = run.summary().population as i64;
    for _ in 0..(generations / STEP).min(MOST_STEPS) {
        run.advance(STEP)?;
        let population = run.summary().population as i64;
        push(&mut changes, population - last)?;
        last = population;
    }
    let steps = (1..=changes.len() * 2 / 3).find(|&steps| changes.starts_with(&changes[steps..]));
    Ok(steps.and_then(|steps| {
        let gain = changes[..steps].iter().sum::<i64>().try_into().ok()?;
        Some(PeriodGuess { period: steps as u64 * STEP, gain })
    }))
}
