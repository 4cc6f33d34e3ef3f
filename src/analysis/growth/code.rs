//! Catagolue's code for linear growth, which it makes from the population alone.
//!
//! In `yl144_1_16_afb5…`, the population gains the same in every 144 generations, and that gain is
//! itself the same every 1 generation. The rest sums up the changes over that shorter time.

use super::proved::GrowthEngine;
use crate::analysis::work::push;
use crate::engine::{EngineChoice, Settings, Simulation};
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::world::{Cells, Space, Stop};

/// Gives `None` if the engine does not grow steadily when it is alone.
pub fn code(engine: &GrowthEngine, rule: Rule, settings: Settings) -> Result<Option<String>, Stop> {
    let cells = Cells::of_points(engine.cells.iter().copied())?;
    let alone = Pattern { cells, space: Space::Plane, rule, generation: 0 };
    let mut run = Simulation::new(alone, Settings { choice: EngineChoice::Tiles, ..settings });
    let mut populations = Vec::new();
    for _ in 0..3 * engine.full_period {
        push(&mut populations, run.summary().population as i64)?;
        run.advance(1)?;
    }
    Ok(code_of(&populations))
}

/// The populations cover three times a multiple of the period.
fn code_of(populations: &[i64]) -> Option<String> {
    let whole = populations.len() / 3;
    let gain = |from: usize, time: usize| populations[from + time] - populations[from];
    let repeats = |time, every| (0..whole).all(|from| gain(from, time) == gain(from + every, time));
    let divisors = || (1..=whole).filter(|&time| whole.is_multiple_of(time));
    let period = divisors().find(|&time| repeats(time, time))?;
    let step = divisors().find(|&every| repeats(period, every))?;
    // Catagolue's sums wrap round at 32 bits.
    let [sum, squares, cubes] = [1, 2, 3].map(|power| {
        let terms = (0..period).map(|from| (gain(from, step) as i32).wrapping_pow(power));
        terms.fold(0, i32::wrapping_add)
    });
    (sum > 0).then(|| format!("yl{period}_{step}_{sum}{}", hashed(&format!("{squares}#{cubes}"))))
}

#[cfg(feature = "extras")]
fn hashed(text: &str) -> String {
    use md5::{Digest, Md5};
    format!("_{:032x}", u128::from_be_bytes(Md5::digest(text).into()))
}

/// A build without the feature `extras` has no MD5, and so ends the code before it.
#[cfg(not(feature = "extras"))]
fn hashed(_: &str) -> String {
    String::new()
}
