//! The filter's job: each pattern is run on its schedule, and the frames go to a sink.
//!
//! With several inputs, a sweep's threads run them ahead of their turn and hold the frames.
//! Otherwise each frame is written as soon as it is reached.

use std::ops::ControlFlow;

use anyhow::Result;

use super::failure::Failure;
use super::frame::Frame;
use super::input::{InputPlan, Item};
use super::rewrite::check_belongs;
use super::runner::{Runner, Timings};
use super::schedule::{Length, Pause, Schedule, StopCondition};
use super::sink::Sink;
use super::target::Target;
use crate::analysis::Analyst;
use crate::engine::{Settings, Simulation};
use crate::pattern::Pattern;
use crate::system::memory;
use crate::world::Stop;

/// `target` is what the sink writes each grid as, unless that is the format in which it came.
pub fn filter<F: Frame>(
    mut runner: Runner,
    input: &InputPlan,
    schedule: Schedule,
    mut sink: Box<dyn Sink<F> + '_>,
    target: Option<Target>,
) -> Result<Timings> {
    let is_worth_sharing = match schedule.stop {
        StopCondition::After(generations) => {
            generations > 0 && schedule.frames(generations) <= F::MOST_HELD
        }
        StopCondition::WhenStable { .. } => schedule.frames(1) <= F::MOST_HELD,
    };
    let worker = |settings| {
        let mut analyst = Analyst::new(settings);
        move |pattern: &Pattern| run_ahead(pattern, schedule, settings, &mut analyst)
    };
    let mut analyst = Analyst::new(runner.settings);
    runner.for_each(input, is_worth_sharing.then_some(worker), |runner, item, held| {
        check_belongs(runner.output(), &item, target).map_err(Failure::Fatal)?;
        sink.admit(runner, &item)?;
        let length = match (&held, schedule.stop) {
            (Some(held), _) => held.length,
            (None, StopCondition::After(generations)) => Length { generations, reached_cap: false },
            (None, stop) => runner.search(|| stop.length(&item.pattern, &mut analyst))?,
        };
        sink.begin(runner, &item, length.generations)?;
        let Item { pattern, provenance } = item;
        match held {
            Some(held) => sink.write_all(runner, &held.frames, &provenance)?,
            None => runner.step(schedule, pattern, length.generations, |runner, simulation| {
                F::lend(simulation, schedule, |frame| sink.write(runner, frame, &provenance))?
            })?,
        }
        if length.reached_cap {
            runner.reporter()?.check_failed(Some(&format_args!(
                "{}: not proved stable within {} generations; raise --gens, or ask life \
                 info whether it grows for ever",
                provenance.origin, length.generations,
            )));
        }
        Ok(())
    })?;
    sink.finish(&mut runner)?;
    runner.finish()
}

/// A run that is waiting for its turn to be written.
struct Held<F> {
    length: Length,
    frames: Vec<F>,
}

/// Gives `None` if anything fails, and the run is then repeated in its turn to report the error.
fn run_ahead<F: Frame>(
    pattern: &Pattern,
    schedule: Schedule,
    settings: Settings,
    analyst: &mut Analyst,
) -> Option<Held<F>> {
    let length = schedule.stop.length(pattern, analyst).ok()?;
    let count = Some(schedule.frames(length.generations)).filter(|&count| count <= F::MOST_HELD)?;
    let mut frames = Vec::new();
    memory::reserve(&mut frames, count.into(), "the results").ok()?;
    let hold = |pause, simulation: &mut Simulation| {
        if let Pause::Frame = pause {
            frames.push(F::lend(simulation, schedule, F::copy)??);
        }
        Ok::<_, Stop>(ControlFlow::Continue(()))
    };
    schedule.step(pattern.try_clone().ok()?, length.generations, settings, hold).ok()?;
    Some(Held { length, frames })
}
