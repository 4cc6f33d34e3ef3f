//! The filter's job: each pattern is run on its schedule, and the frames go to a sink.

use std::ops::ControlFlow;

use anyhow::Result;

use super::failure::Failure;
use super::input::{InputPlan, Item};
use super::rewrite::check_belongs;
use super::runner::{Runner, Timings, Worker};
use super::schedule::{Length, Pause, Schedule, StopCondition};
use super::sink::Sink;
use super::target::Target;
use crate::analysis::Analyst;
use crate::engine::{Settings, Simulation};
use crate::pattern::{Generation, Pattern};
use crate::system::memory;
use crate::world::{Stop, Summary};

/// A run with more frames than this is written as it goes, and so cannot be done ahead of its turn.
const MOST_HELD_FRAMES: u64 = 1 << 17;

/// `target` is what the sink writes each grid as, unless that is the format in which it came.
pub fn filter(
    mut runner: Runner,
    input: &InputPlan,
    schedule: Schedule,
    mut sink: Sink,
    target: Option<Target>,
) -> Result<Timings> {
    let keeps_cells = matches!(sink, Sink::Cells(_));
    let is_worth_sharing = match schedule.stop {
        _ if keeps_cells && schedule.every.is_some() => false,
        StopCondition::After(generations) => {
            generations > 0 && schedule.frames(generations) <= MOST_HELD_FRAMES
        }
        StopCondition::WhenStable { .. } => true,
    };
    let worker =
        |settings| RunAhead { schedule, keeps_cells, settings, analyst: Analyst::new(settings) };
    let mut analyst = Analyst::new(runner.settings);
    runner.for_each(input, is_worth_sharing.then_some(worker), |runner, item, finished| {
        check_belongs(runner.output(), &item, target).map_err(Failure::Fatal)?;
        if let Sink::Cells(sink) = &mut sink {
            sink.admit(runner, &item)?;
        }
        let origin = item.provenance.origin.clone();
        let length = match (&finished, schedule.stop) {
            (Some(finished), _) => finished.length,
            (None, StopCondition::After(generations)) => Length { generations, reached_cap: false },
            (None, stop) => runner.search(|| stop.length(&item.pattern, &mut analyst))?,
        };
        if let Sink::Cells(sink) = &mut sink {
            sink.begin(runner, &item, length.generations)?;
        }
        match finished {
            Some(finished) => finished.write(runner, &item, &mut sink)?,
            None => run_here(runner, item, schedule, length, &mut sink)?,
        }
        if length.reached_cap {
            runner.reporter()?.check_failed(Some(&format_args!(
                "{origin}: not proved stable within {} generations; raise --gens, or ask life \
                 info whether it grows for ever",
                length.generations,
            )));
        }
        Ok(())
    })?;
    match sink {
        Sink::Cells(sink) => sink.finish(&mut runner)?,
        Sink::Stats(stats) => stats.finish(&mut runner)?,
    }
    runner.finish()
}

/// Runs a pattern on this thread, and writes each frame as soon as it is reached.
fn run_here(
    runner: &mut Runner,
    Item { pattern, provenance }: Item,
    schedule: Schedule,
    length: Length,
    sink: &mut Sink,
) -> Result<(), Failure> {
    runner.step(schedule, pattern, length.generations, |runner, simulation| match sink {
        Sink::Cells(sink) => sink.write(runner, simulation.pattern()?, &provenance),
        Sink::Stats(stats) => {
            let row = stats_row(simulation, schedule)?;
            stats.write(runner, &[row], &provenance).map(ControlFlow::Continue)
        }
    })
}

fn stats_row(
    simulation: &mut Simulation,
    schedule: Schedule,
) -> Result<(Generation, Summary), Stop> {
    Ok((simulation.generation(), simulation.counted_summary(schedule.crop.window)?))
}

/// Runs patterns on one of a sweep's threads, and holds their frames until it is their turn.
struct RunAhead {
    schedule: Schedule,
    /// Whether the sink needs the cells. If not, only a summary of each frame is kept.
    keeps_cells: bool,
    settings: Settings,
    analyst: Analyst,
}

/// A run that is waiting for its turn to be written.
struct Finished {
    length: Length,
    summaries: Vec<(Generation, Summary)>,
    last: Option<Pattern>,
}

impl Worker for RunAhead {
    type Answer = Finished;

    fn attempt(&mut self, pattern: &Pattern) -> Option<Finished> {
        let Self { schedule, keeps_cells, settings, .. } = *self;
        let length = schedule.stop.length(pattern, &mut self.analyst).ok()?;
        let frames =
            Some(schedule.frames(length.generations)).filter(|&n| n <= MOST_HELD_FRAMES)?;
        let mut finished = Finished { length, summaries: Vec::new(), last: None };
        if !keeps_cells {
            memory::reserve(&mut finished.summaries, frames.into(), "the statistics").ok()?;
        }
        let keep = |pause, simulation: &mut Simulation| {
            match pause {
                Pause::Slice => {}
                Pause::Frame if keeps_cells => {
                    finished.last = Some(simulation.pattern()?.try_clone()?)
                }
                Pause::Frame => finished.summaries.push(stats_row(simulation, schedule)?),
            }
            Ok::<_, Stop>(ControlFlow::Continue(()))
        };
        schedule.step(pattern.try_clone().ok()?, length.generations, settings, keep).ok()?;
        Some(finished)
    }
}

impl Finished {
    fn write(self, runner: &mut Runner, item: &Item, sink: &mut Sink) -> Result<(), Failure> {
        match sink {
            Sink::Stats(stats) => stats.write(runner, &self.summaries, &item.provenance),
            Sink::Cells(sink) => {
                let write = |last| sink.write(runner, &last, &item.provenance).map(drop);
                self.last.map_or(Ok(()), write)
            }
        }
    }
}
