//! The filter at work: each grid is advanced, here or by a sweep's worker, and written.

mod worker;

use std::time::{Duration, Instant};

use anyhow::Result;

use self::worker::{Run, Worker};
use super::course::{Course, End, Gauge};
use super::feed::Feed;
use super::input::{Input, Item, Provenance};
use super::messages::Messages;
use super::origin::Origin;
use super::output::{Output, is_output_failure};
use super::progress::Progress;
use super::sink::Sink;
use super::sweep::{Event, one_by_one, spread};
use super::timings::{Timings, timed};
use crate::engine::{Settings, Simulation};
use crate::world::{Generation, Pattern, Rect};

/// How long output may wait in the buffer while more is being computed.
const FLUSH_INTERVAL: Duration = Duration::from_millis(20);

/// What is done with each grid.
pub struct Filter {
    course: Course,
    gauge: Gauge,
    settings: Settings,
    sink: Sink,
    output: Output,
    flushed: Option<Instant>,
    progress: Progress,
    grids_done: u64,
    timings: Timings,
}

impl Filter {
    pub fn new(
        course: Course,
        settings: Settings,
        sink: Sink,
        output: Output,
        messages: &Messages,
    ) -> Self {
        let (timings, flushed, grids_done) = Default::default();
        let progress = Progress::new(!messages.is_quiet());
        let gauge = Gauge::new(course.length, settings);
        Self { course, gauge, settings, sink, output, flushed, progress, grids_done, timings }
    }

    /// Fails if the output does, or does not suit the results. A pattern that cannot be read, run or written is reported.
    pub fn process_all(&mut self, input: &Input, messages: &Messages) -> Result<()> {
        let (course, settings) = (self.course, self.settings);
        let takes_summaries = self.sink.takes_summaries();
        let (mut since, mut was_working) = (Instant::now(), false);
        let take = |event: Event<Run>| {
            if !std::mem::replace(&mut was_working, matches!(event, Event::Working)) {
                self.timings.loading += since.elapsed();
            }
            self.take(event, messages)?;
            since = Instant::now();
            Ok(())
        };
        if !Worker::is_of_use(course, takes_summaries) {
            return one_by_one(Feed::new(input), take);
        }
        spread(
            input,
            settings,
            |share| Worker::new(course, share, takes_summaries),
            Worker::attempt,
            take,
        )
    }

    fn take(&mut self, event: Event<Run>, messages: &Messages) -> Result<()> {
        match event {
            Event::Alone(item) => self.process(item, messages)?,
            Event::Done(item, run) => {
                self.admit(&item, messages)?;
                let end = run.end;
                let outcome = self.show_run(run, &item.provenance).map(|()| end);
                self.conclude(outcome, &item.provenance, messages)?;
            }
            Event::Remarks(remarks) => {
                self.make_way()?;
                remarks.tell(messages);
            }
            Event::Unreadable(error) => {
                self.make_way()?;
                messages.error(&error);
            }
            Event::Working => {
                self.output.flush()?;
                self.progress.count(self.grids_done);
            }
            Event::Reading => self.make_way()?,
        }
        Ok(())
    }

    /// Before a message, or a wait for somebody who may be waiting for the last grid.
    fn make_way(&mut self) -> Result<()> {
        self.progress.erase();
        timed(&mut self.timings.writing, || self.output.flush())
    }

    fn admit(&mut self, item: &Item, messages: &Messages) -> Result<()> {
        if self.sink.changes_format(&item.provenance) {
            self.make_way()?;
        }
        self.sink.admit(item, self.course.window, &self.output, messages)
    }

    fn process(&mut self, item: Item, messages: &Messages) -> Result<()> {
        self.admit(&item, messages)?;
        let Item { pattern, provenance } = item;
        let end = || self.gauge.end_in_view(&pattern, &mut self.progress, self.grids_done);
        let outcome = timed(&mut self.timings.stepping, end).and_then(|end| {
            self.rehearse(&pattern, end)?;
            self.run(pattern, end, |filter, simulation| filter.show(simulation, &provenance))?;
            Ok(end)
        });
        self.conclude(outcome, &provenance, messages)?;
        match provenance.origin {
            Origin::File(_) => self.make_way(),
            Origin::Seed(_) => Ok(()),
        }
    }

    fn conclude(
        &mut self,
        outcome: Result<End>,
        provenance: &Provenance,
        messages: &Messages,
    ) -> Result<()> {
        self.grids_done += 1;
        match outcome {
            Err(error) if is_output_failure(&error) => return Err(error),
            Err(error) => {
                self.make_way()?;
                messages.error(&error.context(provenance.origin.to_string()));
            }
            Ok(end) if end.is_cut_short => {
                self.make_way()?;
                messages.refusal(&end.shortfall(provenance.origin));
            }
            Ok(_) => {}
        }
        Ok(())
    }

    /// Finds the box for an animation on the plane. Running twice spares keeping every frame.
    fn rehearse(&mut self, pattern: &Pattern, end: End) -> Result<()> {
        if self.course.every.is_none() || !self.sink.lacks_box() {
            return Ok(());
        }
        let mut hull = None;
        self.run(pattern.try_clone()?, end, |_, simulation| {
            hull = hull.into_iter().chain(simulation.summary().live_box).reduce(Rect::hull);
            Ok(())
        })?;
        self.sink.cover(hull);
        Ok(())
    }

    /// Visits each generation that is to be shown.
    fn run(
        &mut self,
        pattern: Pattern,
        end: End,
        mut visit: impl FnMut(&mut Self, &mut Simulation) -> Result<()>,
    ) -> Result<()> {
        let mut simulation = Simulation::new(pattern, self.settings).planning(end.generations);
        let goal = simulation.generation() + Generation::from(end.generations);
        self.progress.start_over();
        for stride in self.course.strides(end) {
            self.advance(&mut simulation, stride, goal)?;
            visit(self, &mut simulation)?;
        }
        self.timings.add_engine(simulation.description());
        Ok(())
    }

    fn advance(
        &mut self,
        simulation: &mut Simulation,
        mut left: u64,
        goal: Generation,
    ) -> Result<()> {
        while left > 0 {
            left -= timed(&mut self.timings.stepping, || simulation.advance_a_while(left))?;
            if left > 0 {
                self.output.flush()?;
            }
            self.progress.follow(simulation, goal);
        }
        Ok(())
    }

    fn show_run(&mut self, run: Run, provenance: &Provenance) -> Result<()> {
        self.timings.stepping += run.stepping;
        self.timings.add_engine(run.engine);
        match run.pattern {
            Some(pattern) => self.show(&mut Simulation::new(pattern, self.settings), provenance),
            None => self.write(|sink, output| {
                run.summaries.into_iter().try_for_each(|(generation, summary)| {
                    sink.write_summary(output, generation, summary, provenance)
                })
            }),
        }
    }

    fn show(&mut self, simulation: &mut Simulation, provenance: &Provenance) -> Result<()> {
        let window = self.course.window;
        self.write(|sink, output| sink.write(output, simulation, window, provenance))
    }

    fn write(&mut self, write: impl FnOnce(&mut Sink, &mut Output) -> Result<()>) -> Result<()> {
        if self.output.may_be_seen() {
            self.progress.give_way();
        }
        timed(&mut self.timings.writing, || {
            write(&mut self.sink, &mut self.output)?;
            if self.flushed.is_none_or(|flushed| flushed.elapsed() >= FLUSH_INTERVAL) {
                self.flushed = Some(Instant::now());
                self.output.flush()?;
            }
            Ok(())
        })
    }

    pub fn finish(mut self, messages: &Messages) -> Result<()> {
        drop(self.progress);
        timed(&mut self.timings.writing, || {
            self.sink.finish(&mut self.output)?;
            self.output.close(messages)
        })?;
        self.timings.report(messages);
        Ok(())
    }
}
