//! Notices, by Brent's method, that a finite grid has come back to where it was.
//!
//! The engine keeps one snapshot of its cells, and compares them with it at a fixed interval. The
//! snapshot is renewed at doubling distances, so sooner or later it lies on the cycle and stays
//! for a whole period. From then on, whole periods are skipped.
//!
//! Comparing once an interval finds the least common multiple of the interval and the period. That
//! leaves few candidates for the period itself, and they are tested as the run goes on.

use crate::engine::interface::{CycleSchedule, Snapshot};
use crate::world::Cells;

#[derive(Default)]
pub struct Detector {
    interval: u64,
    /// The generations after which the snapshot is renewed, or first taken.
    lifetime: u64,
    has_snapshot: bool,
    /// The generations run since the snapshot was last taken or matched. Skipped ones do not count.
    since: u64,
    /// The value of `since` at the next check, if there is anything left to learn.
    due: Option<u64>,
    cycle_length: Option<u64>,
}

impl Detector {
    /// Starts again with a new engine, which has no schedule if it cannot take snapshots.
    pub fn restart(&mut self, schedule: Option<CycleSchedule>) {
        let Some(CycleSchedule { interval, first_snapshot }) = schedule else {
            return self.due = None;
        };
        self.interval = interval;
        self.lifetime = first_snapshot.next_multiple_of(interval);
        self.has_snapshot = false;
        self.since = 0;
        self.due = self.cycle_length.is_none().then_some(self.interval);
    }

    /// A number of generations after which the cells are known to be the same again.
    pub fn cycle_length(&self) -> Option<u64> {
        self.cycle_length
    }

    /// How many of these generations need not be run.
    pub fn skippable(&self, generations: u64) -> u64 {
        self.cycle_length.map_or(0, |length| generations - generations % length)
    }

    /// The most generations that may be run before the next `check`.
    pub fn until_check(&self) -> u64 {
        self.due.map_or(u64::MAX, |due| due - self.since)
    }

    /// Counts generations that the engine has run, and says whether it is time to `check`.
    pub fn count(&mut self, generations: u64) -> bool {
        self.since = self.since.saturating_add(generations);
        self.due == Some(self.since)
    }

    /// Compares or renews the snapshot, and says whether that has shown a cycle for the first time.
    pub fn check(&mut self, snapshot: &mut dyn Snapshot, outdated: &mut Cells) -> bool {
        let was_known = self.cycle_length.is_some();
        if self.has_snapshot && snapshot.matches() {
            self.cycle_length = Some(std::mem::take(&mut self.since));
        } else if !was_known && self.since >= self.lifetime {
            self.lifetime = self.lifetime.saturating_mul(1 + u64::from(self.has_snapshot));
            self.has_snapshot = snapshot.take(outdated);
            self.since = 0;
        }
        self.due = match self.cycle_length {
            None => Some(self.since + self.interval),
            Some(length) => (2..=self.interval)
                .rev()
                .filter(|&parts| {
                    self.interval.is_multiple_of(parts) && length.is_multiple_of(parts)
                })
                .map(|parts| length / parts)
                .find(|&period| period > self.since),
        };
        !was_known && self.cycle_length.is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Counts up to `lead + period`, and from there goes back to `lead`.
    struct Counter {
        lead: u64,
        period: u64,
        interval: u64,
        steps: u64,
        snapshot: u64,
    }

    impl Counter {
        fn state(&self) -> u64 {
            let past = self.steps.checked_sub(self.lead);
            past.map_or(self.steps, |past| self.lead + past % self.period)
        }
    }

    impl Snapshot for Counter {
        fn schedule(&self) -> CycleSchedule {
            CycleSchedule { interval: self.interval, first_snapshot: 1 }
        }

        fn take(&mut self, _: &mut Cells) -> bool {
            self.snapshot = self.state();
            true
        }

        fn matches(&self) -> bool {
            self.snapshot == self.state()
        }
    }

    #[test]
    fn the_exact_period_is_found_whatever_the_lead_and_the_interval() {
        for (lead, interval) in [(0, 1), (5, 12), (1000, 12), (77, 60), (0, 480)] {
            for period in 1..130 {
                let mut counter = Counter { lead, period, interval, steps: 0, snapshot: 0 };
                let mut detector = Detector::default();
                detector.restart(Some(counter.schedule()));
                while detector.due.is_some() {
                    let generations = detector.until_check().min(50);
                    counter.steps += generations;
                    if detector.count(generations) {
                        detector.check(&mut counter, &mut Cells::default());
                    }
                    assert!(counter.steps <= 4 * (lead + period * interval));
                }
                assert_eq!(detector.cycle_length(), Some(period), "lead {lead}, every {interval}");
            }
        }
    }
}
