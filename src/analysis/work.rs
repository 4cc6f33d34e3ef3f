//! The work and the memory that a proof may take.
//!
//! Work is counted, so a proof that runs out of it fails alike on every machine, and the answer is
//! `unknown`. Lack of memory and cancellation depend on the machine, so they are always errors.

use crate::engine::Monitor;
use crate::system::memory;
use crate::world::Stop;

pub const WHAT: &str = "taking this pattern apart";

/// Starting on a list costs as much as stepping this many of its cells.
pub const OVERHEAD: u64 = 4;

pub enum ProofFailure {
    /// The claim may be false, or the work may have run out.
    Unproved,
    Stop(Stop),
}

impl<E: Into<Stop>> From<E> for ProofFailure {
    fn from(error: E) -> Self {
        Self::Stop(error.into())
    }
}

/// Turns the lack of a proof into `None`, and leaves real errors as errors.
pub fn if_proved<T>(outcome: Result<T, ProofFailure>) -> Result<Option<T>, Stop> {
    match outcome {
        Ok(proved) => Ok(Some(proved)),
        Err(ProofFailure::Unproved) => Ok(None),
        Err(ProofFailure::Stop(stop)) => Err(stop),
    }
}

pub struct Work {
    /// The work that remains, counted in cells stepped.
    pub left: u64,
    pub monitor: &'static Monitor,
}

impl Work {
    /// Spends `cost`, and says whether any work is left.
    pub fn affords(&mut self, cost: u64) -> Result<bool, Stop> {
        self.left = self.left.saturating_sub(cost);
        self.monitor.check().map(|()| self.left > 0)
    }

    /// Pays for one pass over a list, or gives up the proof.
    pub fn spend(&mut self, cells: usize) -> Result<(), ProofFailure> {
        self.affords(cells as u64 + OVERHEAD)?.then_some(()).ok_or(ProofFailure::Unproved)
    }
}

#[inline]
pub fn push<T>(items: &mut Vec<T>, item: T) -> Result<(), Stop> {
    Ok(memory::grow(items, 1, WHAT).map(|()| items.push(item))?)
}

pub fn collect<T>(mut items: impl Iterator<Item = T>) -> Result<Vec<T>, Stop> {
    let mut all = Vec::new();
    memory::grow(&mut all, items.size_hint().0, WHAT)?;
    items.try_for_each(|item| push(&mut all, item)).map(|()| all)
}
