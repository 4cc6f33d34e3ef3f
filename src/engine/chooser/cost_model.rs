//! Compares the engines' quotes, and decides when a running engine should give way to a rival.
//!
//! An engine with a fixed cost will never get cheaper, so it gives way as soon as a rival would
//! repay the handover. One whose cost follows the activity may get cheaper at any time. It gives
//! way only when it has already lost more than the handover costs.

use crate::engine::interface::{Activity, Cost, Quote, Registration, Task};
use crate::engine::sample;

/// Even a glider keeps up to four squares awake. An engine that is not the cheapest for so few is
/// not worth sampling for. With 16 squares, a soup on a torus of 256x256 takes 1.3 times as long.
const LEAST_ACTIVITY: Activity = Activity::all_awake(4.0);
/// The effort between two samples, as a multiple of one sample's effort. Sampling thus adds 1.25%.
/// With four times the spacing, a soup that soon calms down takes 1.4 times as long.
const SAMPLE_SPACING: u64 = 80;
/// The first sample comes as early as if it cost this much, since a young grid changes fastest.
/// Without this head start, that soup takes 1.8 times as long.
const FIRST_SAMPLE_EFFORT: u64 = sample::MOST_EFFORT / 8;
/// An engine that knows its activity without sampling is reviewed after this much effort. It is
/// also the least loss that is acted on, since coming back would take a sample. A quarter or four
/// times as much moves the time of a spacefiller on a torus by a tenth at most.
const SHORT_INTERVAL: u64 = sample::MOST_EFFORT;

fn total(quote: Quote, generations: u64) -> f64 {
    quote.setup + quote.per_generation * generations as f64
}

/// Finds the entry with the lowest quote for a run of `generations`.
pub fn cheapest<'a>(
    entries: impl IntoIterator<Item = &'a &'static Registration>,
    task: &Task,
    activity: Activity,
    generations: u64,
) -> Option<(&'static Registration, Quote)> {
    let quotes =
        entries.into_iter().filter_map(|&entry| Some((entry, entry.quote(task, activity)?)));
    quotes.min_by(|a, b| total(a.1, generations).total_cmp(&total(b.1, generations)))
}

fn fixed(entries: &[&'static Registration], task: &Task) -> Option<(&'static Registration, Quote)> {
    let fixed = entries.iter().filter(|entry| matches!(entry.cost, Cost::Fixed(_)));
    cheapest(fixed, task, LEAST_ACTIVITY, u64::MAX)
}

/// Drops the engines that could not beat one of fixed cost, however quiet the cells were.
pub fn drop_dominated(entries: &mut Vec<&'static Registration>, task: &Task) {
    let Some((best, fixed)) = fixed(entries, task) else { return };
    let is_dominated = |quote: Quote| quote.per_generation >= fixed.per_generation;
    entries.retain(|&entry| {
        std::ptr::eq(entry, best) || !entry.quote(task, LEAST_ACTIVITY).is_some_and(is_dominated)
    });
}

/// Finds an engine that would finish the whole job sooner than the cells could be sampled.
pub fn for_small_job(
    entries: &[&'static Registration],
    task: &Task,
    generations: u64,
) -> Option<&'static Registration> {
    let (entry, quote) = fixed(entries, task)?;
    (total(quote, generations) < sample::MOST_EFFORT as f64).then_some(entry)
}

/// The generations over which quotes are compared, when the caller has asked for `left` of those
/// `ahead`. Activity tells nothing about calls that are shorter than a sample's own run.
pub fn horizon(left: u64, ahead: u64) -> u64 {
    if left < sample::GENERATIONS { left } else { ahead }
}

/// What the running engine has cost since it was last compared with its rivals.
pub struct Reviews {
    /// The running engine's kind of cost, or `None` if it is not reviewed.
    cost: Option<Cost>,
    effort: u64,
    generations: u64,
    /// How much more it has spent than its cheapest rival would have.
    loss: f64,
    sample_effort: u64,
    /// This doubles each time that an engine which was chosen for its low activity proves a mistake.
    /// Samples then come half as often, and the next handover needs twice the loss.
    pub(super) sample_spacing: u64,
}

impl Reviews {
    pub fn new() -> Self {
        let sample_effort = FIRST_SAMPLE_EFFORT;
        let sample_spacing = SAMPLE_SPACING;
        Self { cost: None, effort: 0, generations: 0, loss: 0.0, sample_effort, sample_spacing }
    }

    pub fn begin(&mut self, cost: Option<Cost>) {
        *self = Self { cost, effort: 0, generations: 0, loss: 0.0, ..*self };
    }

    pub fn record(&mut self, effort: u64, generations: u64) {
        self.effort = self.effort.saturating_add(effort);
        self.generations = self.generations.saturating_add(generations);
    }

    pub fn effort_until_due(&self) -> u64 {
        match self.cost {
            None => u64::MAX,
            Some(Cost::Fixed(_)) => {
                self.sample_spacing.saturating_mul(self.sample_effort).saturating_sub(self.effort)
            }
            Some(_) => SHORT_INTERVAL.saturating_sub(self.effort),
        }
    }

    pub fn is_due(&self) -> bool {
        self.effort_until_due() == 0 && self.generations > 0
    }

    /// Holds a review, and says whether the rival should take over for the generations `ahead`.
    pub fn favour(&mut self, rival: Quote, activity: Activity, ahead: u64) -> bool {
        let effort = self.effort as f64;
        let generations = self.generations as f64;
        self.effort = 0;
        self.generations = 0;
        if let Some(Cost::Fixed(_)) = self.cost {
            self.sample_effort = activity.effort.min(2 * self.sample_effort);
            return total(rival, ahead) < effort / generations * ahead as f64;
        }
        self.loss = (self.loss + effort - rival.per_generation * generations).max(0.0);
        // Two engines may each take the other for cheaper, so each handover needs twice the loss.
        let backoff = (self.sample_spacing / SAMPLE_SPACING) as f64;
        let has_lost = self.loss > backoff * rival.setup.max(SHORT_INTERVAL as f64);
        if has_lost {
            self.sample_spacing = self.sample_spacing.saturating_mul(2);
        }
        has_lost
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RIVAL: Quote = Quote { setup: 300_000.0, per_generation: 100.0, reason: "" };
    const SAMPLE: Activity = Activity { effort: 60_000, ..LEAST_ACTIVITY };

    #[test]
    fn engines_that_each_seem_dearer_than_the_other_seldom_change_places() {
        let mut reviews = Reviews::new();
        let cost = Some(Cost::ByActivity(|_, _| RIVAL));
        reviews.begin(cost);
        let mut handovers = 0;
        for _ in 0..1000 {
            reviews.record(400_100, 1);
            if reviews.favour(RIVAL, Activity::default(), 1000) {
                handovers += 1;
                reviews.begin(cost);
            }
        }
        assert_eq!(handovers, 10);
    }

    #[test]
    fn a_fixed_cost_gives_way_as_soon_as_the_handover_would_be_repaid() {
        let mut reviews = Reviews::new();
        reviews.begin(Some(Cost::Fixed(|_| RIVAL)));
        // Samples get rarer until they take an eightieth of the effort.
        for (interval, ahead) in [(1_920_000, 1), (3_840_000, 3000), (4_800_000, 3001)] {
            reviews.record(interval - 200, interval / 200 - 1);
            assert!(!reviews.is_due() && reviews.effort_until_due() == 200);
            reviews.record(200, 1);
            assert!(reviews.is_due());
            assert_eq!(reviews.favour(RIVAL, SAMPLE, ahead), ahead == 3001);
        }
    }

    #[test]
    fn a_varying_cost_gives_way_only_once_it_has_lost_more_than_the_handover() {
        let mut reviews = Reviews::new();
        reviews.begin(Some(Cost::ByActivity(|_, _| RIVAL)));
        // An early gain does not offset a later loss.
        for effort in [1, 250_000, 250_000, 100_001] {
            reviews.record(effort, 1000);
            assert_eq!(reviews.is_due(), effort == 250_000);
            assert_eq!(reviews.favour(RIVAL, SAMPLE, 1 << 60), effort == 100_001);
        }
        assert_eq!(reviews.sample_spacing, 2 * SAMPLE_SPACING);
    }
}
