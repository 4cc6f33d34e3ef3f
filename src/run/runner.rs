//! What every job shares: the loop over the inputs, the output, the progress line and the timings.
//!
//! Results, messages and progress may all land on one terminal. They go through the `Runner`, which
//! erases the progress line and flushes the results before it says anything, so they keep their order.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};

use super::failure::Failure;
use super::input::InputPlan;
use super::item::{InputAttempt, Item};
use super::output::{Output, OutputError};
use super::progress::Progress;
use super::reporter::Reporter;
use super::schedule::{Pause, Schedule};
use super::sweep::{Event, Feed, Sweep};
use crate::engine::{Settings, Simulation};
use crate::pattern::{Generation, Pattern};
use crate::world::WriteError;

/// Output may wait this long in the buffer while more is being computed.
const FLUSH_INTERVAL: Duration = Duration::from_millis(20);

/// Where the time went, added up over all the inputs and threads.
#[derive(Default)]
pub struct Timings {
    pub loading: Duration,
    pub stepping: Duration,
    pub writing: Duration,
}

pub struct Runner<'a> {
    pub settings: Settings,
    /// Whether a bad input ends the job. By default it is reported, and the job goes on.
    pub stops_at_bad_input: bool,
    /// Whether the output file is written even after errors. By default it is left as it was.
    pub keeps_output_after_errors: bool,
    output: Output,
    reporter: &'a dyn Reporter,
    progress: Progress,
    timings: Timings,
    last_flush: Option<Instant>,
    inputs_done: u64,
}

impl<'a> Runner<'a> {
    pub fn new(settings: Settings, output: Output, reporter: &'a dyn Reporter) -> Self {
        Self {
            settings,
            stops_at_bad_input: false,
            keeps_output_after_errors: false,
            output,
            reporter,
            progress: Progress::new(reporter.wants_progress()),
            timings: Timings::default(),
            last_flush: None,
            inputs_done: 0,
        }
    }

    /// Hands `job` each item in order, with a worker's answer if one has worked it out meanwhile.
    ///
    /// `worker` makes a worker for each of a sweep's threads. A worker takes a batch of patterns, and
    /// gives `None` for any that it cannot do, which the job then does by itself. `least_batch` says
    /// how many patterns like this one are best done together.
    pub fn for_each<A: Send, W: FnMut(&[&Pattern]) -> Vec<Option<A>>>(
        &mut self,
        input: &InputPlan,
        worker: Option<impl Fn(Settings) -> W + Sync>,
        least_batch: impl Fn(&Pattern) -> usize,
        mut job: impl FnMut(&mut Self, Item, Option<A>) -> Result<(), Failure>,
    ) -> Result<()> {
        let settings = self.settings;
        let mut since = Instant::now();
        let mut entries = input.entries().peekable();
        let may_wait = input.reads_files();
        let is_stream =
            |entry: &InputAttempt| entry.item.as_ref().is_ok_and(|item| item.provenance.in_stream);
        let has_several = input.has_several_items();
        let worker =
            worker.filter(|_| has_several || may_wait && entries.peek().is_some_and(is_stream));
        let least_batch =
            |entry: &InputAttempt| entry.item.as_ref().map_or(1, |it| least_batch(&it.pattern));
        let mut was_working = false;
        let mut take = |event: Event<InputAttempt, (A, Duration)>| {
            settings.monitor.check()?;
            if !std::mem::replace(&mut was_working, matches!(event, Event::Working)) {
                self.timings.loading += since.elapsed();
            }
            match event {
                Event::Item(entry, answer) => {
                    let (answer, time) = answer.unzip();
                    self.timings.stepping += time.unwrap_or_default();
                    self.take(entry, |runner, item| job(runner, item, answer))?;
                }
                Event::Working => {
                    self.output.flush()?;
                    self.progress.show_count(self.inputs_done);
                }
                Event::Reading => self.make_way()?,
            }
            since = Instant::now();
            Ok(())
        };
        let one_thread = Settings { threads: Some(NonZeroUsize::MIN), ..settings };
        let Some(worker) = worker.as_ref().filter(|_| settings.usable_threads() > 1) else {
            // A result must not wait for later grids that may be long in coming down a pipe.
            let mut worker =
                worker.filter(|_| !input.reads_a_pipe()).map(|it| timed(it(one_thread)));
            let mut batch = Vec::new();
            while let Some(first) = entries.next() {
                let size = if worker.is_some() { least_batch(&first) } else { 1 };
                batch.push(first);
                while batch.len() < size
                    && let Some(next) = entries.next_if(|it| least_batch(it) > 1)
                {
                    batch.push(next);
                }
                let worker = worker.as_mut().filter(|_| batch.len() > 1);
                let mut answers =
                    worker.map(|worker| worker(&batch)).unwrap_or_default().into_iter();
                batch
                    .drain(..)
                    .try_for_each(|entry| take(Event::Item(entry, answers.next().flatten())))?;
                if may_wait {
                    take(Event::Reading)?;
                }
            }
            return Ok(());
        };
        let feed = match may_wait {
            true => Feed::read_ahead(entries, InputAttempt::bytes)
                .context("cannot start a thread; try again with --threads 1")?,
            false => Feed::Direct(Box::new(entries)),
        };
        let sweep = Sweep {
            feed,
            bytes_of: InputAttempt::bytes,
            least_batch: &least_batch,
            threads: settings.usable_threads(),
            monitor: settings.monitor,
        };
        sweep.run(|| timed(worker(one_thread)), take)
    }

    fn take(
        &mut self,
        entry: InputAttempt,
        job: impl FnOnce(&mut Self, Item) -> Result<(), Failure>,
    ) -> Result<()> {
        if entry.has_messages() {
            self.make_way()?;
        }
        let error = match entry.report(self.reporter) {
            Ok(item) => {
                let origin = item.provenance.origin.clone();
                match job(self, item) {
                    Ok(()) => None,
                    Err(Failure::Input(error)) => Some(error.context(origin)),
                    Err(Failure::Fatal(error)) => return Err(error),
                }
            }
            Err(error) => Some(error),
        };
        if error.is_some() {
            // An input that was cancelled is no bad one.
            self.settings.monitor.check()?;
        }
        self.inputs_done += 1;
        match error {
            Some(error) if self.stops_at_bad_input => return Err(error),
            Some(error) => self.reporter()?.error(&error),
            None => {}
        }
        Ok(())
    }

    /// Runs a pattern on this thread, with its progress shown, and visits each frame of the schedule.
    pub fn step(
        &mut self,
        schedule: Schedule,
        pattern: Pattern,
        generations: u64,
        mut visit: impl FnMut(&mut Self, &mut Simulation) -> Result<ControlFlow<()>, Failure>,
    ) -> Result<(), Failure> {
        let goal = pattern.generation + Generation::from(generations);
        self.progress.start_run();
        let mut since = Instant::now();
        schedule.step(pattern, generations, self.settings, |pause, simulation| {
            if generations > 0 {
                self.timings.stepping += since.elapsed();
                self.progress.show_run(simulation, goal);
            }
            let flow = match pause {
                Pause::Frame => visit(self, simulation)?,
                Pause::Slice => ControlFlow::Continue(self.output.flush()?),
            };
            since = Instant::now();
            Ok(flow)
        })
    }

    /// Does work that cannot tell how far it has come, with the progress line kept going.
    pub fn search<T>(&mut self, search: impl FnOnce() -> Result<T>) -> Result<T, Failure> {
        self.output.flush()?;
        let start = Instant::now();
        let found = self.progress.during_search(self.inputs_done, search);
        self.timings.stepping += start.elapsed();
        found.map_err(Failure::Input)
    }

    /// Sends all that `write` writes to another output, which it then gives back.
    pub fn write_to(
        &mut self,
        other: Output,
        write: impl FnOnce(&mut Self) -> Result<(), Failure>,
    ) -> Result<Output, Failure> {
        let own = std::mem::replace(&mut self.output, other);
        let written = write(self);
        let other = std::mem::replace(&mut self.output, own);
        written.map(|()| other)
    }

    /// Adds a grid to those that the progress line counts, for a job that makes its own.
    pub fn count_one_done(&mut self) {
        self.inputs_done += 1;
    }

    pub fn output(&self) -> &Output {
        &self.output
    }

    pub fn output_mut(&mut self) -> &mut Output {
        &mut self.output
    }

    pub fn write(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        self.try_write(|out| Ok(write(out)?))
    }

    /// Like `write`, for a writer that may refuse the pattern.
    pub fn try_write(
        &mut self,
        write: impl FnOnce(&mut dyn Write) -> Result<(), WriteError>,
    ) -> Result<(), Failure> {
        if self.output.may_be_seen() {
            self.progress.give_way();
        }
        let start = Instant::now();
        self.output.try_write(write)?.map_err(Failure::Input)?;
        if self.last_flush.is_none_or(|last| start - last >= FLUSH_INTERVAL) {
            self.last_flush = Some(start);
            self.output.flush()?;
        }
        self.timings.writing += start.elapsed();
        Ok(())
    }

    /// Returns the reporter, after flushing the output so that a message follows the earlier results.
    pub fn reporter(&mut self) -> Result<&'a dyn Reporter, OutputError> {
        self.make_way().map(|()| self.reporter)
    }

    fn make_way(&mut self) -> Result<(), OutputError> {
        self.progress.erase();
        self.output.flush()
    }

    pub fn finish(self) -> Result<Timings> {
        let Self { mut progress, output, reporter, mut timings, keeps_output_after_errors, .. } =
            self;
        progress.erase();
        let start = Instant::now();
        if keeps_output_after_errors { output.finish() } else { output.close(reporter) }?;
        timings.writing += start.elapsed();
        Ok(timings)
    }
}

/// Makes a worker pass over the bad inputs of a batch, and put its time with the first answer.
fn timed<A>(
    mut worker: impl FnMut(&[&Pattern]) -> Vec<Option<A>>,
) -> impl FnMut(&[InputAttempt]) -> Vec<Option<(A, Duration)>> {
    move |entries| {
        let start = Instant::now();
        let items = entries.iter().map(|entry| entry.item.as_ref().ok());
        let patterns = Vec::from_iter(items.clone().flatten().map(|item| &item.pattern));
        let mut answers = worker(&patterns).into_iter();
        let mut time = start.elapsed();
        let mut answer = || Some((answers.next()??, std::mem::take(&mut time)));
        items.map(|item| item.and_then(|_| answer())).collect()
    }
}
