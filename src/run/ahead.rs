//! Runs the filter's patterns ahead of their turn, and holds their frames until it comes.

use std::ops::ControlFlow;

use super::frame::Frame;
use super::schedule::{Length, Pause, Schedule, StopCondition};
use crate::analysis::{Analyst, Patience};
use crate::engine::{Batch, Settings, Simulation};
use crate::pattern::Pattern;
use crate::system::memory;
use crate::world::Stop;

/// A run that is waiting for its turn to be written.
pub struct Held<F> {
    pub length: Length,
    pub frames: Vec<F>,
}

pub struct Worker {
    schedule: Schedule,
    settings: Settings,
    analyst: Analyst,
    batch: Option<Batch>,
}

/// How many patterns like this one can be run together.
pub fn batch_capacity(pattern: &Pattern, schedule: Schedule, settings: Settings) -> usize {
    match (schedule.stop, schedule.every) {
        (StopCondition::After(generations), None) => {
            Batch::capacity(pattern, generations, settings)
        }
        _ => 1,
    }
}

impl Worker {
    pub fn new(schedule: Schedule, patience: Patience, settings: Settings) -> Self {
        Self {
            schedule,
            settings,
            analyst: Analyst::new(settings).with_patience(patience),
            batch: None,
        }
    }

    /// Gives `None` for a run that fails. It is then repeated in its turn, to report the error.
    pub fn run_ahead<F: Frame>(&mut self, patterns: &[&Pattern]) -> Vec<Option<Held<F>>> {
        let mut all = Vec::with_capacity(patterns.len());
        for alike in
            patterns.chunk_by(|one, other| (one.space, one.rule) == (other.space, other.rule))
        {
            for group in alike.chunks(batch_capacity(alike[0], self.schedule, self.settings)) {
                match self.run_together(group) {
                    Some(runs) => {
                        all.extend(group.iter().zip(runs).map(|(start, run)| self.hold(start, run)))
                    }
                    None => all.extend(group.iter().map(|start| {
                        let length = self.schedule.length(start, &mut self.analyst).ok()?;
                        self.hold(start, length)
                    })),
                }
            }
        }
        all
    }

    fn run_together(&mut self, group: &[&Pattern]) -> Option<impl Iterator<Item = Length> + use<>> {
        let StopCondition::After(generations) = self.schedule.stop else { return None };
        let group = Some(group).filter(|group| group.len() > 1)?;
        let ends = Batch::advance(&mut self.batch, group, generations, self.settings).ok()??;
        Some(ends.into_iter().map(move |end| Length { end: Some(end), ..Length::of(generations) }))
    }

    fn hold<F: Frame>(&self, start: &Pattern, mut length: Length) -> Option<Held<F>> {
        let Self { schedule, settings, .. } = *self;
        let count = Some(schedule.frames(length.generations)).filter(|&it| it <= F::MOST_HELD)?;
        let mut frames = Vec::new();
        memory::reserve(&mut frames, count.into(), "the results").ok()?;
        let (pattern, left) = match length.end.take() {
            Some(end) => (end, 0),
            None => (start.try_clone().ok()?, length.generations),
        };
        let hold = |pause, simulation: &mut Simulation| {
            if let Pause::Frame = pause {
                frames.push(F::lend(simulation, schedule, F::copy)??);
            }
            Ok::<_, Stop>(ControlFlow::Continue(()))
        };
        schedule.step(pattern, left, settings, hold).ok()?;
        Some(Held { length, frames })
    }
}
