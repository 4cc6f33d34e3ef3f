//! Runs a pattern on the plane under a Generations rule, until it is proved to be objects that never
//! meet. The proofs of growth know nothing of states, so what grows stays unknown.

use std::ops::RangeInclusive;

use super::lifespan::{Ash, cell_list};
use super::objects::ash::Attempt;
use super::objects::orbit_cache::OrbitCache;
use super::patience::Patience;
use super::work::{Work, if_proved};
use crate::engine::{Settings, Simulation};
use crate::pattern::Pattern;
use crate::world::Stop;

/// Most of these rules are explosive, so a pattern is given up far sooner than under two states:
/// when it is large, or has risen at three looks in a row and run for the cap divided by this.
const GROWTH_WAIT: u64 = 1024;
/// The second look is at this generation, and each later one at twice the age.
const FIRST_STRIDE: u64 = 64;
/// Periods are sought up to a quarter of the pattern's age, but within these bounds.
const PERIODS_SOUGHT: RangeInclusive<u64> = 64..=1 << 12;

pub fn settle_generations(
    pattern: &Pattern,
    cap: u64,
    orbit_cache: &mut OrbitCache,
    settings: Settings,
) -> Result<Option<Ash>, Stop> {
    let mut run = Simulation::of(pattern, settings)?;
    let mut population = run.summary().population;
    let most_cells = Patience::Short.most_cells(population);
    let mut generation = 0;
    // This counts the looks in a row at which the population had risen by a third.
    let mut rises = 0;
    while population <= most_cells
        && (rises < 3 || generation < cap / GROWTH_WAIT || generation == cap)
    {
        if (rises == 0 || generation == cap)
            && let Some(ash) = ash(&mut run, generation, orbit_cache, settings)?
        {
            return Ok(Some(ash));
        } else if generation == cap {
            break;
        }
        let stride = generation.max(FIRST_STRIDE).min(cap - generation);
        run.advance(stride)?;
        generation += stride;
        let earlier = std::mem::replace(&mut population, run.summary().population);
        rises = if 3 * population > 4 * earlier { rises + 1 } else { 0 };
    }
    Ok(None)
}

fn ash(
    run: &mut Simulation,
    generation: u64,
    orbit_cache: &mut OrbitCache,
    settings: Settings,
) -> Result<Option<Ash>, Stop> {
    let summary = run.summary();
    let corner = summary.live_box.unwrap_or_default().corner;
    let Some(cells) = cell_list(run, summary, corner)? else { return Ok(None) };
    let now = run.pattern()?;
    let state_at = |cell| now.cells.state(cell + corner);
    let longest_period = (generation / 4).clamp(*PERIODS_SOUGHT.start(), *PERIODS_SOUGHT.end());
    let left = 200 * longest_period + 100 * cells.len() as u64;
    let work = Work { left, monitor: settings.monitor };
    let found = Attempt { orbit_cache, longest_period, work, states: Some(&state_at) }.ash(&cells);
    Ok(if_proved(found)?.map(|objects| Ash { objects, generation, corner }))
}
