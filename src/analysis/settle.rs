//! Runs a pattern on the plane until it is proved to split into objects that never meet, to grow
//! for ever, or to repeat. It gives up at a generation limit, the *cap*, or if the pattern grows
//! too large.
//!
//! A quick proof is tried when the population looks steady. Others are *due* at doubling intervals,
//! and a period in the population says which to try. None of that depends on the cap, so a larger cap
//! loses nothing. At the cap itself everything is tried.

use super::cycles::period_guess::guess_period;
use super::cycles::search::SearchOutcome;
use super::fate::Doubt;
use super::lifespan::{Cycle, FinalState, MOST_CELLS};
use super::objects::isolated::repetition;
use super::objects::orbit_cache::OrbitCache;
use super::patience::Patience;
use super::proofs::{Prover, Question};
use crate::engine::{EngineChoice, Settings, Simulation};
use crate::pattern::Pattern;
use crate::world::{Stop, Summary};

/// At first the population is looked at this often. The usual periods all divide it.
const STRIDE: u64 = 60;
/// The first proof is due here.
const EARLY: u64 = 4 * STRIDE;
/// By this generation nearly all soups have settled, so proofs without a hint cost little.
const LATE: u64 = 512 * STRIDE;
/// Only patterns up to this population are watched for a steady count. Larger ones run until a
/// proof is due.
const MOST_WATCHED: u128 = 4000;
/// A census gives a pattern up if a replicator leads it after this part of the cap.
const REPLICATOR_WAIT: u64 = 256;
/// No period is guessed after this generation.
const LAST_GUESS: u64 = 1 << 24;
/// A guess runs for at most this many generations divided by the population.
const GUESS_WORK: u64 = 1 << 28;

/// What the population has done while the pattern's age doubled.
#[derive(Clone, Copy, PartialEq, Eq)]
enum PopulationTrend {
    Level,
    Rising,
    /// It has risen faster than any steady growth would make it.
    Explosive,
}

impl PopulationTrend {
    fn of(earlier: u128, now: u128) -> Self {
        match now.saturating_mul(8) / earlier.max(1) {
            ..10 => Self::Level,
            10..20 => Self::Rising,
            _ => Self::Explosive,
        }
    }
}

pub fn settle(
    pattern: &Pattern,
    cap: u64,
    patience: Patience,
    question: Question,
    orbit_cache: &mut OrbitCache,
    settings: Settings,
) -> Result<FinalState, Stop> {
    let mut run = Simulation::of(pattern, settings)?;
    let first = run.summary();
    // A census is mostly of soups, which settle without any proof that is due.
    let mut next_due = if question == Question::Fate { EARLY } else { LATE / 4 };
    let mut now = 0;
    let mut next_hinted = 0;
    let mut populations = [None; 2];
    let mut earlier = None;
    loop {
        let summary = run.summary();
        let population = summary.population;
        let is_too_large = population > patience.most_cells(first.population);
        if is_too_large && patience == Patience::Short {
            return Ok(FinalState::Unknown(Doubt::TooLarge(now)));
        }
        let is_steady = populations == [Some(population); 2] && now >= next_hinted;
        let is_watched = now < LATE
            && (population <= MOST_WATCHED
                || question == Question::Objects
                || patience == Patience::Short);
        if is_steady || now >= next_due.min(cap) {
            let mut prover = Prover::of(&mut run, now, question, orbit_cache, settings)?;
            if is_steady {
                if let Some(ash) = prover.short_period_ash()? {
                    return Ok(ash);
                }
                next_hinted = now + now / 8;
            }
            if now >= next_due.min(cap) {
                let trend = PopulationTrend::of(
                    earlier.replace(population).unwrap_or(population),
                    population,
                );
                if is_too_large && trend != PopulationTrend::Level {
                    return Ok(FinalState::Unknown(Doubt::TooLarge(now)));
                } else if let Some(final_state) =
                    try_scheduled_proofs(&mut prover, trend, now == cap)?
                {
                    return Ok(final_state);
                } else if question == Question::Objects
                    && (cap / REPLICATOR_WAIT..cap).contains(&now)
                    && prover.has_leading_replicator()?
                {
                    return Ok(FinalState::Unknown(Doubt::ReachedCap(now)));
                } else if now == cap {
                    return search_for_period(pattern, cap, question, [first, summary], settings);
                }
                next_due = now.saturating_mul(2);
            }
        }
        populations = [populations[1], Some(population)];
        // Long strides let HashLife leap.
        let stride = if is_watched { STRIDE } else { next_due - now }.min(cap - now);
        run.advance(stride)?;
        now += stride;
    }
}

/// Tries those proofs that the population's trend and period make likely to succeed.
fn try_scheduled_proofs(
    prover: &mut Prover,
    trend: PopulationTrend,
    is_last: bool,
) -> Result<Option<FinalState>, Stop> {
    let now = prover.now;
    let population = prover.run.summary().population;
    // The costly proofs, and after a while all, are only tried at every third doubling.
    let is_thorough = is_last || now >= LATE / 8 && (now / (LATE / 8)).ilog2().is_multiple_of(3);
    if population > MOST_CELLS
        || !is_thorough && (now > LATE || trend == PopulationTrend::Explosive)
    {
        return Ok(None);
    }
    let mut hint = None;
    if now <= LAST_GUESS && (trend != PopulationTrend::Explosive || is_last) {
        // HashLife is slow at short steps.
        let settings = Settings { choice: EngineChoice::Tiles, ..prover.settings };
        let mut ahead = Simulation::of(prover.run.pattern()?, settings)?;
        let work = if now > LATE { GUESS_WORK / 4 } else { GUESS_WORK };
        hint = guess_period(&mut ahead, now.min(work / (population as u64 + 1)))?;
    }
    let may_be_ash =
        hint.map_or(trend == PopulationTrend::Level && is_thorough, |hint| hint.gain == 0);
    if (may_be_ash || now == EARLY)
        && let Some(ash) = prover.short_period_ash()?
    {
        return Ok(Some(ash));
    } else if let Some(hint) = hint
        && let Some(final_state) = prover.by_period(hint)?
    {
        return Ok(Some(final_state));
    }
    if may_be_ash && let Some(ash) = prover.ash_along_tracks()? {
        return Ok(Some(ash));
    }
    if (is_last || may_be_ash && now == LATE)
        && let Some(ash) = prover.long_period_ash()?
    {
        return Ok(Some(ash));
    }
    if is_last || now == LATE && trend == PopulationTrend::Rising {
        prover.small_gun_or_puffer()
    } else {
        Ok(None)
    }
}

/// Looks for a return of the whole pattern one generation at a time. This is the last resort, for a
/// period that the population did not show.
fn search_for_period(
    pattern: &Pattern,
    cap: u64,
    question: Question,
    summaries: [Summary; 2],
    settings: Settings,
) -> Result<FinalState, Stop> {
    let [first, last] = summaries.map(|summary| summary.live_box.unwrap_or_default().size);
    let has_spread = last.width.max(last.height) / 8 > first.width.max(first.height) + 256;
    if question == Question::Fate
        && !has_spread
        && let SearchOutcome::Found { period, shift } =
            repetition(pattern.view(), pattern.rule, cap, settings)?
    {
        return Ok(FinalState::Repeats(Cycle { generation: 0, period, shift }));
    }
    let is_too_large = summaries[1].population > MOST_CELLS;
    Ok(FinalState::Unknown(if is_too_large {
        Doubt::TooLarge(cap)
    } else {
        Doubt::ReachedCap(cap)
    }))
}
