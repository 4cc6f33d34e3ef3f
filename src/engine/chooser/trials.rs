//! Decides when an engine of unknown cost is worth trying, and when it is worth keeping.
//!
//! That engine is HashLife, here called hashing. Its *rival* is the other engine with the lowest
//! *quote*, or estimated cost. The rival costs much the same for each generation. Hashing costs
//! three times as much until it has seen all that a pattern does, and then suddenly next to
//! nothing. Only trying can tell when that will be.
//!
//! So hashing is given credit, in units of effort: a share of what the rival has spent and is
//! forecast to spend. It pays for its work from that, and earns what the rival would have charged
//! for the generations it covers. A trial lasts as long as the credit does.
//!
//! The findings beside the constants are CPU times on one AVX2 core, good to about 15%.

use super::cost_model::cheapest;
use crate::engine::effort::Effort;
use crate::engine::interface::{Activity, Engine, Quote, Registration, Task};
use crate::engine::sample;
use crate::world::{Cells, Tree};

/// Hashing is credited with this share of what the rival would need for the rest of the run. With a
/// quarter of it, Golly's `twinprimes` takes 1.4 times as long; with four times as much,
/// `Cambrian-Explosion` takes 0.6.
const SHARE_OF_FORECAST: f64 = 0.3;
/// It is also credited with this share of what the rival spends, so that a trial always comes.
/// Anything from 0 to 0.4 gives the same time for the acorn and Lidka.
const SHARE_OF_SPENDING: f64 = 0.1;
/// With less credit than this, hashing could not show its worth. A quarter or four times as much
/// moves the times of the acorn and Lidka by under a fifth.
const FIRST_THRESHOLD: f64 = 100_000.0;
/// The fewest generations that a repeated trial must have credit for. A shorter one learns nothing.
/// Without it, a soup of 1024x1024 takes 1.2 times as long.
const SHORTEST_RETRY: f64 = 300.0;
/// With fewer generations ahead, there is no time to learn a pattern and then gain by it. Without
/// it, that soup and a gun looked at in every generation take 1.1 times as long.
const SHORTEST_RUN: f64 = 6.0 * SHORTEST_RETRY;
/// The extra charge for work on cells never seen before, as a multiple of that work. A pattern that
/// keeps making new cells is far from repeating. Lidka takes 1.3 times as long with none, and also
/// with four times as much.
const NOVELTY_PENALTY: f64 = 30.0;
/// That charge is scaled by this power of the share of work on new cells, so it is small unless
/// most cells are new. Lidka takes 1.7 times as long with a power of 1, and 1.4 times with 16.
const NOVELTY_POWER: i32 = 4;
/// The effort of building 64x64 cells into a tree. With a quarter of it, a non-totalistic soup
/// takes 1.8 times as long.
const HANDOVER_COST: f64 = 1500.0;
/// The number of handovers that a trial must have credit for, so that most of it goes on hashing.
/// Without it, 200 generations of a soup of 2048x2048 take 1.7 times as long.
const HANDOVERS_PER_TRIAL: f64 = 4.0;
/// The rival is measured only if hashing leads its quote by less than this factor, and has spent
/// this many times what measuring would take. If it need spend only a quarter of that, a
/// non-totalistic soup takes 1.6 times as long.
const MEASURING_FACTOR: f64 = 30.0;
/// The generations for which the rival is measured. It needs time to start skipping the squares
/// that do not change. Anything from 6 to 72 gives the same time for Lidka.
const MEASURED_GENERATIONS: u64 = 3 * sample::GENERATIONS;
/// The generations that hashing's smallest squares run at once. A shorter leap is no cheaper.
/// Anything from 1 to 64 gives the same time for Lidka.
const SHORTEST_LEAP: u64 = 16;

#[derive(Default)]
pub struct Trials {
    pub(super) credit: f64,
    failures: i32,
    /// The largest forecast that credit has been given for.
    forecast: f64,
    /// What the rival charges for a generation.
    rate: f64,
    /// The squares that held live cells when they were last counted.
    squares: Activity,
    trial: Option<Trial>,
    /// The last trial's tree, whose store holds what was learnt.
    pub reusable: Option<Tree>,
}

/// What hashing has done since it last took over.
#[derive(Default)]
struct Trial {
    generations: u64,
    effort: u64,
    /// Its generations and effort when the rival's rate was last estimated.
    estimated_at: Option<(u64, u64)>,
    owes_handover: bool,
}

impl Trials {
    pub fn is_under_way(&self) -> bool {
        self.trial.is_some()
    }

    pub fn begin(&mut self, owes_handover: bool) {
        self.trial = Some(Trial { owes_handover, ..Trial::default() });
    }

    /// Ends the trial, and says whether there was one.
    pub fn end(&mut self) -> bool {
        self.trial.take().is_some()
    }

    /// Whether a run of `ahead` generations should begin with a trial.
    pub fn is_due_first(&mut self, cells: &Cells, now: Activity, rival: Quote, ahead: u64) -> bool {
        self.squares = now;
        self.note_rate(rival.per_generation + rival.setup / ahead as f64, ahead);
        self.can_afford_trial(if cells.is_grid() { now.live } else { 0.0 })
    }

    /// Whether the running rival should make way for a trial.
    pub fn is_due(&mut self, now: Activity, rival: Quote, ahead: u64) -> bool {
        self.note_rate(rival.per_generation, ahead);
        ahead as f64 > SHORTEST_RUN && self.can_afford_trial(now.awake.max(self.squares.live))
    }

    fn note_rate(&mut self, rate: f64, ahead: u64) {
        self.rate = rate.max(1.0);
        let forecast = self.rate * ahead as f64;
        self.credit += SHARE_OF_FORECAST * (forecast - self.forecast).max(0.0);
        self.forecast = self.forecast.max(forecast);
    }

    /// The credit that a trial needs doubles each time one fails.
    fn threshold(&self) -> f64 {
        FIRST_THRESHOLD * 2f64.powi(self.failures)
    }

    fn can_afford_trial(&self, squares_to_build: f64) -> bool {
        let retry = if self.failures > 0 { SHORTEST_RETRY * self.rate } else { 0.0 };
        let handovers = HANDOVERS_PER_TRIAL * HANDOVER_COST * squares_to_build;
        self.credit >= self.threshold() + retry + handovers
    }

    /// Cuts the generations and the effort of the next step down to what may be risked.
    pub fn limit(&self, generations: u64, effort: u64) -> (u64, u64) {
        if self.trial.is_none() {
            return (generations, effort.min((2.0 * self.threshold()) as u64));
        }
        // A step that runs out of credit is wasted, so it covers only the generations that the
        // credit would buy from the rival.
        let affordable = ((self.credit / self.rate) as u64).max(SHORTEST_LEAP);
        (generations.min(1 << affordable.ilog2()), effort.min(self.credit as u64))
    }

    /// Counts a step of whichever engine is running.
    pub fn record(&mut self, effort: u64, generations: u64, novelty: f64) {
        let Some(trial) = &mut self.trial else {
            return self.credit += SHARE_OF_SPENDING * effort as f64;
        };
        trial.generations = trial.generations.saturating_add(generations);
        trial.effort += effort;
        let price = 1.0 + NOVELTY_PENALTY * novelty.powi(NOVELTY_POWER);
        self.credit += self.rate * generations as f64 - price * effort as f64;
    }

    /// Gives the rival that should take over, if the trial has run out of credit.
    pub fn judge(
        &mut self,
        entries: &[&'static Registration],
        task: &Task,
        trial_engine: &dyn Engine,
        cells: &mut Cells,
        ahead: u64,
    ) -> Option<&'static Registration> {
        let rival = |squares| cheapest(entries, task, squares, ahead);
        let trial = self.trial.as_mut()?;
        let generations = trial.generations;
        let effort = trial.effort;
        let before = trial.estimated_at.unwrap_or((generations, effort));
        // Counting the squares takes a pass over the tree, so it waits until the trial has doubled.
        if trial.estimated_at.is_none() || generations / 2 >= before.0.max(SHORTEST_LEAP) {
            trial.estimated_at = Some((generations, effort));
            // An engine that reports its activity works on its own copy of the cells. The pattern's
            // cells are then out of date, so the rival cannot be measured on them.
            let known = trial_engine.activity(0);
            self.squares = known.unwrap_or_else(|| sample::of_cells(task, cells));
            let handover = HANDOVER_COST * self.squares.live;
            if std::mem::take(&mut trial.owes_handover) {
                self.credit -= handover;
            }
            // A quote supposes that no square sleeps. Where that could decide it, the rival is measured.
            let (rival, quote) = rival(self.squares)?;
            let leap = (generations - before.0) as f64;
            let spent = (effort - before.1) as f64;
            let is_close = MEASURING_FACTOR * spent > quote.per_generation * leap;
            let is_cheap = spent > MEASURING_FACTOR * handover;
            match (is_close && is_cheap && known.is_none())
                .then(|| measure(rival, task, cells))
                .flatten()
            {
                Some(rate) => self.correct_rate(rate, ahead, generations),
                None => self.note_rate(quote.per_generation, ahead),
            }
        }
        if self.credit >= 1.0 {
            return None;
        }
        self.failures += 1;
        Some(rival(self.squares)?.0)
    }

    /// Takes back credit that was given at a rate which has turned out too high. What is left
    /// still pays for a trial twice as long as the generations `covered`.
    fn correct_rate(&mut self, rate: f64, ahead: u64, covered: u64) {
        self.rate = rate.max(1.0);
        let generations = (SHARE_OF_FORECAST * ahead as f64).max(2.0 * covered as f64);
        self.credit = self.credit.min(self.rate * generations);
    }
}

/// Runs the rival on its own copy of the cells, and gives what it then charges for a generation.
/// If that cannot be done, for whatever reason, its quote has to serve.
fn measure(rival: &Registration, task: &Task, cells: &mut Cells) -> Option<f64> {
    let mut engine = (!rival.works_in_place).then(|| (rival.start)(task, cells))?.ok()?;
    engine.advance(cells, MEASURED_GENERATIONS, &mut Effort::new(u64::MAX)).ok()?;
    Some(rival.quote(task, engine.activity(0)?)?.per_generation)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trial_needs_time_and_credit_and_pays_dearly_for_chaos() {
        let rival = Quote { setup: 0.0, per_generation: 100.0, reason: "" };
        let mut trials = Trials::default();
        let squares = Activity::all_awake(10.0);
        // It needs 100,000 and 60,000 for handovers. The forecast gives 150,000, and only once.
        for (spent, ahead, is_due) in [(0, 5000, false), (99_000, 5000, false), (2000, 1801, true)]
        {
            trials.record(spent, 1, 0.0);
            assert_eq!(trials.is_due(squares, rival, ahead), is_due, "{}", trials.credit);
        }
        assert!(!trials.is_due(squares, rival, 1800));
        assert_eq!(trials.limit(9999, u64::MAX), (9999, 200_000));

        trials.begin(false);
        assert_eq!(trials.limit(9999, u64::MAX), (1024, 160_100));
        trials.record(100, 16, 0.0);
        trials.record(1600, 0, 0.5);
        assert_eq!(trials.credit, 160_100.0 + 1600.0 - 100.0 - 4600.0);
        trials.correct_rate(10.0, 1000, 16);
        assert_eq!(trials.credit, 3000.0);

        // After a failure it needs twice as much, and 300 generations of the rival's.
        trials.failures = 1;
        trials.credit = 203_000.0;
        assert!(trials.can_afford_trial(0.0) && !trials.can_afford_trial(1.0));
    }
}
