//! The filter at work: each grid is advanced, here or by a sweep's worker, and written.

use std::num::NonZeroU64;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::Status;
use super::feed::Feed;
use super::input::{Input, Item, Origin, Provenance};
use super::length::{End, Gauge, Length};
use super::messages::Messages;
use super::output::{Output, is_output_failure};
use super::progress::Progress;
use super::sink::{self, Sink};
use super::sweep::{Share, Turn, one_by_one, spread};
use crate::engine::{Settings, Simulation};
use crate::world::{Generation, Pattern, Rect, Summary};

/// How long output may wait in the buffer while more is being computed.
const FLUSH_INTERVAL: Duration = Duration::from_millis(20);

/// Of a range of seeds, each may have a history of its own. `--verbose` tells so many.
const MOST_HISTORIES: usize = 20;

/// A run with more rows of statistics is written as it goes, and so by itself.
const MOST_HELD_ROWS: u64 = 1 << 17;

/// How far each grid is run, and what is shown of it.
#[derive(Clone, Copy)]
pub struct Course {
    pub length: Length,
    pub every: Option<NonZeroU64>,
    pub window: Option<Rect>,
}

/// What a worker hands back.
struct Run {
    end: End,
    summaries: Vec<(Generation, Summary)>,
    /// The last generation, unless the summaries are all that is wanted.
    pattern: Option<Pattern>,
    engine: Option<String>,
    stepping: Duration,
}

impl Course {
    /// The steps from each generation that is shown to the next, beginning at the input.
    pub fn strides(self, end: End) -> impl Iterator<Item = u64> {
        let mut left = end.generations;
        let first = (self.every.is_some() || left == 0).then_some(0);
        first.into_iter().chain(std::iter::from_fn(move || {
            let stride = self.every.map_or(left, |every| every.get().min(left));
            left -= stride;
            (stride > 0).then_some(stride)
        }))
    }

    /// Whether there is work to share, and its results are small enough to wait for their turn.
    fn suits_workers(self, sink: &Sink) -> bool {
        let may_be_small = match self.length {
            Length::Exactly(generations) => generations > 0 && self.has_few_rows(generations),
            Length::UntilStable { .. } => true,
        };
        may_be_small && (self.every.is_none() || sink.takes_summaries())
    }

    fn has_few_rows(self, generations: u64) -> bool {
        self.every.is_none_or(|every| generations / every <= MOST_HELD_ROWS)
    }

    /// A worker's run. After any failure the item is run again alone, which says what is wrong.
    fn attempt(
        self,
        item: &Item,
        (settings, gauge): &mut (Settings, Gauge),
        takes_summaries: bool,
        is_dismissed: &AtomicBool,
    ) -> Option<Share<Run>> {
        let (start, settings) = (Instant::now(), *settings);
        let end = gauge.end(&item.pattern).ok().filter(|end| self.has_few_rows(end.generations))?;
        let mut simulation =
            Simulation::new(item.pattern.try_clone(settings.budget).ok()?, settings)
                .planning(end.generations);
        let mut summaries = Vec::new();
        for mut left in self.strides(end) {
            while left > 0 {
                if is_dismissed.load(Relaxed) {
                    return None;
                }
                left -= simulation.advance_a_while(left).ok()?;
            }
            if takes_summaries {
                let summary = sink::summary(&mut simulation, self.window).ok()?;
                summaries.push((simulation.generation(), summary));
            }
        }
        let last = (!takes_summaries).then(|| simulation.pattern()?.try_clone(settings.budget));
        let pattern = last.transpose().ok()?;
        let bytes = size_of_val(summaries.as_slice()) as u64
            + pattern.as_ref().map_or(0, |pattern| pattern.cells.bytes() as u64);
        let (engine, stepping) = (simulation.description(), start.elapsed());
        Some(Share { result: Run { end, summaries, pattern, engine, stepping }, bytes })
    }
}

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

/// What `--verbose` reports, added up over all the grids and threads.
#[derive(Default)]
struct Timings {
    engines: Vec<String>,
    loading: Duration,
    stepping: Duration,
    writing: Duration,
}

impl Timings {
    fn add_engine(&mut self, engine: Option<String>) {
        if self.engines.len() < MOST_HISTORIES {
            let new = engine.filter(|engine| !self.engines.contains(engine));
            self.engines.extend(new);
        }
    }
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

    /// Fails only if the output does. A pattern that cannot be read, run or written is reported.
    pub fn process_all(&mut self, input: &Input, messages: &Messages) -> Result<()> {
        let (course, settings) = (self.course, self.settings);
        let (is_shared, takes_summaries) =
            (course.suits_workers(&self.sink), self.sink.takes_summaries());
        let (mut since, mut was_working) = (Instant::now(), false);
        let take = |turn: Turn<Run>| {
            if !std::mem::replace(&mut was_working, matches!(turn, Turn::Working)) {
                self.timings.loading += since.elapsed();
            }
            self.take(turn, input, messages)?;
            since = Instant::now();
            Ok(())
        };
        if !is_shared {
            return one_by_one(Feed::new(input), take);
        }
        let attempt = |worker: &mut _, item: &Item, is_dismissed: &AtomicBool| {
            course.attempt(item, worker, takes_summaries, is_dismissed)
        };
        spread(input, settings, |share| (share, Gauge::new(course.length, share)), attempt, take)
    }

    fn take(&mut self, turn: Turn<Run>, input: &Input, messages: &Messages) -> Result<()> {
        match turn {
            Turn::Alone(item) => self.process(item, messages)?,
            Turn::Done(item, run) => {
                self.admit(&item, messages)?;
                let end = run.end;
                let outcome = self.show_run(run, &item.provenance).map(|()| end);
                self.conclude(outcome, &item.provenance, messages)?;
            }
            Turn::Remarks(remarks) => {
                self.make_way()?;
                input.tell(remarks);
            }
            Turn::Unreadable(error) => {
                self.make_way()?;
                messages.error(&error);
            }
            Turn::Working => {
                self.output.flush()?;
                if self.progress.is_due() {
                    self.progress.draw_count(self.grids_done);
                }
            }
            Turn::Reading => self.make_way()?,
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
        let outcome =
            timed(&mut self.timings.stepping, || self.gauge.end(&pattern)).and_then(|end| {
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
        self.run(pattern.try_clone(self.settings.budget)?, end, |_, simulation| {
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
            if self.progress.is_due() {
                self.progress.draw(simulation, goal);
            }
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
        let Timings { engines, loading, stepping, mut writing } = self.timings;
        timed(&mut writing, || self.sink.finish(&mut self.output))?;
        timed(&mut writing, || match messages.status() {
            Status::Success | Status::Refused => self.output.finish(),
            Status::Trouble => self.output.abandon(messages),
        })?;
        for engine in engines {
            messages.detail(format_args!("engine: {engine}"));
        }
        for (phase, time) in [("loading", loading), ("stepping", stepping), ("writing", writing)] {
            messages.detail(format_args!("{phase} took {:.6} s", time.as_secs_f64()));
        }
        Ok(())
    }
}

fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    *total += start.elapsed();
    result
}
