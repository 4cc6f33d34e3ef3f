//! When hashing is worth trying, and when it is worth keeping.
//!
//! Tiles cost the same for each generation, in step with the activity. Hashing
//! costs three times as much until it has seen a pattern's tricks, and then all at
//! once next to nothing. There is no telling when except by trying. So hashing is
//! given credit: a share of what tiles have spent and seem set to spend. It pays for
//! its work from that, and earns what tiles would have charged for the generations it
//! covers. While it has credit it runs, in leaps that double, and otherwise tiles do.

/// Hashing's credit, as a share of what tiles would need for the rest of the run.
const SHARE_OF_FORECAST: f64 = 0.3;
/// Its further credit, as a share of what tiles spend.
const SHARE_OF_SPENDING: f64 = 0.1;
/// With less credit than this, hashing could not show its worth.
const LEAST_STAKE: f64 = 100_000.0;
/// A further try must be able to last for about so many generations. Shorter ones learn nothing.
const SHORTEST_RETRY: f64 = 300.0;
/// Work that makes only leaves never seen before pays this many times over, as chaos is far from repeating.
const PRICE_OF_CHAOS: f64 = 30.0;
/// Tiles are asked at least this often whether hashing should have a try.
const MOST_PATIENCE: f64 = 2e6;

/// All in effort.
pub struct Account {
    credit: f64,
    /// The credit at which tiles hand over. It doubles each time hashing fails to pay.
    stake: f64,
    /// The largest forecast that credit has been given on.
    forecast: f64,
    /// What tiles charge for a generation.
    rate: f64,
}

impl Account {
    pub fn new() -> Self {
        Self { credit: 0.0, stake: LEAST_STAKE, forecast: 0.0, rate: 1.0 }
    }

    pub fn credit(&self) -> u64 {
        self.credit as u64
    }

    /// The generations that tiles would run for the credit.
    pub fn affordable(&self) -> u64 {
        (self.credit / self.rate) as u64
    }

    /// Takes note of what tiles charge now, with so many generations to go.
    pub fn quote(&mut self, rate: f64, generations: u64) {
        self.rate = rate.max(1.0);
        let forecast = self.rate * generations as f64;
        self.credit += SHARE_OF_FORECAST * (forecast - self.forecast).max(0.0);
        self.forecast = self.forecast.max(forecast);
    }

    /// Takes back what hashing earned at a rate that has turned out too high.
    pub fn correct(&mut self, rate: f64, generations: u64, covered: u64) {
        self.rate = rate.max(1.0);
        let worth = (SHARE_OF_FORECAST * generations as f64).max(2.0 * covered as f64);
        self.credit = self.credit.min(self.rate * worth);
    }

    pub fn tiles_spent(&mut self, effort: u64) {
        self.credit += SHARE_OF_SPENDING * effort as f64;
    }

    pub fn hashing_spent(&mut self, effort: u64, generations: u64, novelty: f64) {
        let price = 1.0 + PRICE_OF_CHAOS * novelty.powi(4);
        self.credit += self.rate * generations as f64 - price * effort as f64;
    }

    /// Whether hashing has the credit for a try, on top of the effort of handing the cells over.
    pub fn can_try(&self, handover: f64) -> bool {
        let retry = if self.stake > LEAST_STAKE { SHORTEST_RETRY * self.rate } else { 0.0 };
        self.credit >= self.stake + retry + 4.0 * handover
    }

    /// Whether so many generations leave hashing time to learn a pattern and then gain by it.
    pub fn has_time_to_repay(generations: u64) -> bool {
        generations as f64 > 6.0 * SHORTEST_RETRY
    }

    /// How long tiles should run before this is asked again.
    pub fn patience(&self) -> u64 {
        (2.0 * self.stake).min(MOST_PATIENCE) as u64
    }

    pub fn try_failed(&mut self) {
        self.stake *= 2.0;
    }
}
