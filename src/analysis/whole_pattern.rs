//! Finds whether a whole pattern dies or comes back, where it cannot be taken apart into objects: on
//! a tube, against a live background, or under a rule of more states or a longer range.

use super::cycles::search::{SearchOutcome, Summarised, Verdict, first_return};
use super::cycles::start::{Stride, first_settled};
use super::fate::{Doubt, Fate};
use super::patience::Patience;
use super::work::Work;
use crate::engine::{Settings, Simulation};
use crate::pattern::Pattern;
use crate::world::{Cells, Point, Stop, Summary};

/// The search may step this many cells for each generation up to the cap. A pattern that grows runs
/// out of that work within seconds.
const WORK_A_GENERATION: u64 = 1 << 11;
const LEAST_WORK: u64 = 1 << 28;

/// One generation, with the corner of its live box at the origin.
struct CornerAligned {
    cells: Cells,
    summary: Summary,
    has_live_background: bool,
}

impl CornerAligned {
    fn of(pattern: &Pattern, summary: Summary) -> Result<Self, Stop> {
        let cells = pattern.cells.cropped(summary.live_box.unwrap_or_else(|| pattern.frame()))?;
        let has_live_background = pattern.rule.has_live_background(pattern.generation % 2 == 1);
        Ok(Self { cells, summary, has_live_background })
    }

    /// How far the run's cells lie from these, if they would go on in just the same way.
    fn shift_to(&self, run: &mut Simulation, summary: Summary) -> Result<Option<Point>, Stop> {
        let [then, now] =
            [self.summary, summary].map(|summary| summary.live_box.unwrap_or_default());
        if (summary.population, now.size) != (self.summary.population, then.size) {
            return Ok(None);
        }
        let pattern = run.pattern()?;
        let shift = now.corner - then.corner;
        let other = Self::of(pattern, summary)?;
        let is_same = pattern.moves_freely(shift)
            && other.has_live_background == self.has_live_background
            && other.cells.is_same_as(&self.cells)?;
        Ok(is_same.then_some(shift))
    }
}

pub fn fate(
    pattern: &Pattern,
    cap: u64,
    patience: Patience,
    settings: Settings,
) -> Result<Fate, Stop> {
    let start = || Simulation::of(pattern, settings);
    let mut run = Summarised { simulation: start()?, summary: pattern.cells.summary() };
    let most_cells = patience.most_cells(run.summary.population);
    let mut work = Work {
        left: cap.saturating_mul(WORK_A_GENERATION).max(LEAST_WORK),
        monitor: settings.monitor,
    };
    // Each generation is compared with one that is kept, which is replaced at doubling intervals
    // (Brent's method).
    let mut age = 0;
    let (period, shift) = loop {
        if run.summary.population == 0 {
            return Ok(Fate::dies(age));
        } else if run.summary.population > most_cells {
            return Ok(Fate::unknown(Doubt::TooLarge(age)));
        } else if age == cap || work.left == 0 {
            // The work grows with the cap, so a larger one may help in either case.
            return Ok(Fate::unknown(Doubt::ReachedCap(age)));
        }
        let kept = CornerAligned::of(run.simulation.pattern()?, run.summary)?;
        let search = first_return(&mut run, age.max(64).min(cap - age), &mut work, |run, _| {
            Ok(match kept.shift_to(&mut run.simulation, run.summary)? {
                Some(shift) => Verdict::Back(shift),
                None if !(1..=most_cells).contains(&run.summary.population) => Verdict::Hopeless,
                None => Verdict::NotYet,
            })
        })?;
        match search {
            SearchOutcome::Found { period, shift } => break (period, shift),
            SearchOutcome::GaveUp { generation } => age += generation,
        }
    };
    // Two runs a period apart first agree where the cycle starts.
    let early = start()?;
    let mut late = start()?;
    late.advance(period)?;
    let lifespan = first_settled([early, late], age, Stride::One, settings, |[early, late], _| {
        let then = early.summary();
        let now = late.summary();
        Ok(then.population == now.population
            && CornerAligned::of(early.pattern()?, then)?.shift_to(late, now)?.is_some())
    })?;
    Ok(Fate::periodic(lifespan, period, shift))
}
