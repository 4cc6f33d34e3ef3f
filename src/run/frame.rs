//! What a run hands on of each generation that is looked at: its cells, or only their statistics.

use super::digest::Digest;
use super::hash::hash_of_text;
use super::schedule::Schedule;
use crate::engine::Simulation;
use crate::pattern::{Generation, Pattern};
use crate::world::{Stop, Summary};

pub trait Frame: Send + Sized {
    /// A run with more frames than this is written as it goes, and never done ahead of its turn.
    const MOST_HELD: u64;

    /// Lends `visit` the frame of the simulation's present generation.
    fn lend<T>(
        simulation: &mut Simulation,
        schedule: Schedule,
        visit: impl FnOnce(&Self) -> T,
    ) -> Result<T, Stop>;

    /// Makes a copy that can be held until it is this run's turn to be written.
    fn copy(&self) -> Result<Self, Stop>;
}

impl Frame for Pattern {
    const MOST_HELD: u64 = 1;

    fn lend<T>(
        simulation: &mut Simulation,
        _: Schedule,
        visit: impl FnOnce(&Self) -> T,
    ) -> Result<T, Stop> {
        simulation.pattern().map(visit)
    }

    fn copy(&self) -> Result<Self, Stop> {
        self.try_clone()
    }
}

/// An engine can give all but the hash without handing over its cells.
#[derive(Clone, Copy)]
pub struct Statistics {
    pub generation: Generation,
    pub summary: Summary,
    pub hash: Option<Digest>,
}

impl Frame for Statistics {
    const MOST_HELD: u64 = 1 << 17;

    fn lend<T>(
        simulation: &mut Simulation,
        schedule: Schedule,
        visit: impl FnOnce(&Self) -> T,
    ) -> Result<T, Stop> {
        let summary = simulation.counted_summary(schedule.crop.window)?;
        let hash = match &schedule.hashed_as {
            Some(notation) => Some(hash_of_text(simulation.pattern()?, schedule.crop, notation)?),
            None => None,
        };
        Ok(visit(&Self { generation: simulation.generation(), summary, hash }))
    }

    fn copy(&self) -> Result<Self, Stop> {
        Ok(*self)
    }
}
