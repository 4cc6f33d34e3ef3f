//! The filter's job: each pattern is run on its schedule, and the frames go to a sink.
//!
//! With several inputs, a sweep's threads run them ahead of their turn and hold the frames.
//! Otherwise each frame is written as soon as it is reached.

use anyhow::Result;

use super::ahead::{Held, Worker, batch_capacity};
use super::failure::Failure;
use super::frame::Frame;
use super::input::InputPlan;
use super::item::Item;
use super::rewrite::check_belongs;
use super::runner::{Runner, Timings};
use super::schedule::{Length, Schedule, StopCondition};
use super::sink::Sink;
use super::target::Target;
use crate::analysis::Analyst;
use crate::pattern::Pattern;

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
        let mut worker = Worker::new(schedule, input.patience(), settings);
        move |patterns: &[&Pattern]| worker.run_ahead::<F>(patterns)
    };
    let settings = runner.settings;
    let least_batch = |pattern: &Pattern| batch_capacity(pattern, schedule, settings);
    let mut analyst = Analyst::new(settings).with_patience(input.patience());
    runner.for_each(
        input,
        is_worth_sharing.then_some(worker),
        least_batch,
        |runner, item, held| {
            check_belongs(runner.output(), &item, target).map_err(Failure::Fatal)?;
            sink.admit(runner, &item)?;
            let (mut length, frames) = match (held, schedule.stop) {
                (Some(Held { length, frames }), _) => (length, Some(frames)),
                (None, StopCondition::After(generations)) => (Length::of(generations), None),
                (None, _) => {
                    (runner.search(|| schedule.length(&item.pattern, &mut analyst))?, None)
                }
            };
            sink.begin(runner, &item, length.generations)?;
            let Item { pattern, provenance } = item;
            if let Some(frames) = frames {
                sink.write_all(runner, &frames, &provenance)?;
            } else {
                let (pattern, left) =
                    length.end.take().map_or((pattern, length.generations), |end| (end, 0));
                runner.step(schedule, pattern, left, |runner, simulation| {
                    F::lend(simulation, schedule, |frame| sink.write(runner, frame, &provenance))?
                })?;
            }
            if length.reached_cap {
                runner.reporter()?.check_failed(Some(&format_args!(
                    "{}: not proved stable within {} generations; raise --gens, or ask life \
                 info whether it grows for ever",
                    provenance.origin, length.generations,
                )));
            }
            Ok(())
        },
    )?;
    sink.finish(&mut runner)?;
    runner.finish()
}
