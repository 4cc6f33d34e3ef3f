//! Noticing that a finite grid has come back to where it was, by Brent's method.
//!
//! The engine keeps one copy of its cells, the mark, and compares the cells with it
//! after every stride. The mark is moved up at doubling distances, so sooner or later
//! it lies on the cycle and stays for a whole turn. From then on whole turns are skipped.
//!
//! Looking once a stride finds the least common multiple of the stride and the period.
//! The few lengths that the period itself can then have are tried in passing.

/// An engine that can remember its cells.
pub trait Mark {
    /// Says whether there was room to.
    fn mark(&mut self) -> bool;

    /// Whether every cell is as it was marked.
    fn is_at_mark(&mut self) -> bool;
}

#[derive(Default)]
pub struct Detector {
    stride: u64,
    /// How long the mark stays, or before there is one, how long until there is.
    patience: u64,
    is_marked: bool,
    /// Generations run since the mark was last moved or met. Skipped ones do not count.
    since: u64,
    /// The value of `since` at the next look, if there is anything left to learn.
    due: Option<u64>,
    turn: Option<u64>,
}

impl Detector {
    /// Starts on an engine that has no mark, and is to make its first after `wait` generations.
    pub fn watch(&mut self, stride: u64, wait: u64) {
        (self.stride, self.patience) = (stride, wait.next_multiple_of(stride));
        self.lose_mark();
    }

    pub fn lose_mark(&mut self) {
        (self.is_marked, self.since) = (false, 0);
        self.due = self.turn.is_none().then_some(self.stride);
    }

    /// A number of generations after which the cells are known to be the same again.
    pub fn cycle_length(&self) -> Option<u64> {
        self.turn
    }

    /// How many of these generations need not be run.
    pub fn skippable(&self, generations: u64) -> u64 {
        self.turn.map_or(0, |turn| generations - generations % turn)
    }

    /// The most generations that may be run before `note` is called.
    pub fn leeway(&self) -> u64 {
        self.due.map_or(u64::MAX, |due| due - self.since)
    }

    /// Takes note that the engine has run so many generations.
    pub fn note(&mut self, generations: u64, engine: &mut impl Mark) {
        let Some(due) = self.due else { return };
        self.since += generations;
        if self.since < due {
            return;
        }
        if self.is_marked && engine.is_at_mark() {
            self.turn = Some(std::mem::take(&mut self.since));
        } else if self.turn.is_none() && self.since >= self.patience {
            self.patience = self.patience.saturating_mul(1 + u64::from(self.is_marked));
            (self.is_marked, self.since) = (engine.mark(), 0);
        }
        self.due = match self.turn {
            None => Some(self.since + self.stride),
            Some(turn) => (2..=self.stride)
                .rev()
                .filter(|&parts| self.stride.is_multiple_of(parts) && turn.is_multiple_of(parts))
                .map(|parts| turn / parts)
                .find(|&period| period > self.since),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Counts up to `lead + period`, and from there goes back to `lead`.
    struct Counter {
        lead: u64,
        period: u64,
        steps: u64,
        mark: u64,
    }

    impl Counter {
        fn state_after(&self, steps: u64) -> u64 {
            steps.checked_sub(self.lead).map_or(steps, |past| self.lead + past % self.period)
        }
    }

    impl Mark for Counter {
        fn mark(&mut self) -> bool {
            self.mark = self.state_after(self.steps);
            true
        }

        fn is_at_mark(&mut self) -> bool {
            self.mark == self.state_after(self.steps)
        }
    }

    #[test]
    fn the_very_period_is_found_whatever_the_lead_and_the_stride() {
        for (lead, stride) in [(0, 1), (5, 12), (1000, 12), (77, 60), (0, 480)] {
            for period in 1..130 {
                let mut counter = Counter { lead, period, steps: 0, mark: 0 };
                let mut detector = Detector::default();
                detector.watch(stride, 1);
                while detector.due.is_some() {
                    let generations = detector.leeway().min(50);
                    counter.steps += generations;
                    detector.note(generations, &mut counter);
                    assert!(counter.steps <= 4 * (lead + period * stride));
                }
                assert_eq!(detector.cycle_length(), Some(period), "lead {lead}, stride {stride}");
            }
        }
    }
}
