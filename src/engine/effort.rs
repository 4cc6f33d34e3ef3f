//! Counts work, in nominal nanoseconds of one AVX2 core.
//!
//! Engines run in slices of effort, so that a caller can show progress, stop,
//! or change engine. It is counted and not timed, so a run always makes the same choices.

pub struct Effort {
    allowed: u64,
    spent: u64,
    /// The share of the work that went on cells never seen before. It stays 0 unless the engine
    /// remembers what it has seen.
    pub novelty: f64,
}

impl Effort {
    pub fn new(allowed: u64) -> Self {
        Self { allowed, spent: 0, novelty: 0.0 }
    }

    #[inline]
    pub fn spend(&mut self, nanoseconds: u64) {
        self.spent = self.spent.saturating_add(nanoseconds);
    }

    #[inline]
    pub fn is_used_up(&self) -> bool {
        self.spent >= self.allowed
    }

    /// Spends on up to `most` generations of this cost, in whole batches, and says how many.
    /// That is at least one, however little is left.
    pub fn spend_on(&mut self, most: u64, cost: u64, batch: u64) -> u64 {
        let generations = (self.left() / cost + 1).next_multiple_of(batch).min(most);
        self.spend(generations.saturating_mul(cost));
        generations
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    pub fn left(&self) -> u64 {
        self.allowed.saturating_sub(self.spent)
    }
}
