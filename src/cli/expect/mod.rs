//! `--expect FILE`: the filter as a check, which holds each result to the next grid of a file.

mod golden;

use std::path::Path;

use anyhow::{Context, Result, ensure};

use self::golden::Golden;
use super::course::{Course, Gauge};
use super::input::{Input, Item};
use super::messages::Messages;
use super::origin::{Origin, STANDARD_STREAM};
use super::output::Output;
use super::progress::Progress;
use super::timings::{Timings, timed};
use crate::engine::{Settings, Simulation};
use crate::format::Document;
use crate::view::printable;
use crate::world::{Generation, Pattern, Space, Topology};

/// Which results there are, and what they are held to.
pub struct Expectation<'a> {
    pub path: &'a Path,
    pub course: Course,
    pub settings: Settings,
}

impl Expectation<'_> {
    pub fn check(self, input: &Input, messages: &Messages) -> Result<()> {
        ensure!(
            self.path != STANDARD_STREAM || !input.reads_standard_input(),
            "the input and --expect cannot both be standard input; name a file for one of them",
        );
        let mut check = Check {
            name: printable(&Origin::File(self.path).to_string()).into_owned(),
            documents: Box::new(input.read_as_is(self.path)),
            next: None,
            progress: Progress::new(!messages.is_quiet()),
            gauge: Gauge::new(self.course.length, self.settings),
            grids_done: 0,
            timings: Timings::default(),
            plan: self,
        };
        check.move_on()?;
        let (mut output, mut is_in_step) = (Output::stdout()?, true);
        let mut refuse = |text: String| {
            messages.refuse();
            output.write(|out| out.write_all(text.as_bytes())).and_then(|()| output.flush())
        };
        for item in input.items() {
            let verdict = item.and_then(|item| check.judge(&item, messages));
            check.grids_done += 1;
            check.progress.erase();
            match verdict {
                Ok(None) => {}
                Ok(Some(text)) => refuse(text)?,
                Err(error) => {
                    messages.error(&error);
                    // There is no telling how many of the file's grids were this input's.
                    is_in_step = check.holds_one_for_all();
                }
            }
            if !is_in_step {
                return Ok(());
            }
        }
        if check.next.is_some() && !check.holds_one_for_all() {
            refuse(format!("{} has more grids than there are results.\n", check.name))?;
        }
        check.timings.report(messages);
        Ok(())
    }
}

struct Check<'a> {
    plan: Expectation<'a>,
    name: String,
    documents: Box<dyn Iterator<Item = Result<Document>> + 'a>,
    /// What the next result is held to.
    next: Option<Golden>,
    progress: Progress,
    gauge: Gauge,
    grids_done: u64,
    timings: Timings,
}

impl Check<'_> {
    fn holds_one_for_all(&self) -> bool {
        self.plan.course.every.is_none()
            && self.next.as_ref().is_some_and(|it| !it.document.in_stream)
    }

    fn move_on(&mut self) -> Result<()> {
        if !self.holds_one_for_all() {
            let window = self.plan.course.window;
            self.next = None;
            let document = self.documents.next().transpose()?;
            self.next = document.map(|document| Golden { document, window });
        }
        Ok(())
    }

    /// What is wrong with the first wrong generation of an input, if any is.
    fn judge(&mut self, item: &Item, messages: &Messages) -> Result<Option<String>> {
        let (start, origin) = (&item.pattern, || item.provenance.origin.to_string());
        let end = || self.gauge.end_in_view(start, &mut self.progress, self.grids_done);
        let end = timed(&mut self.timings.stepping, end).with_context(origin)?;
        if end.is_cut_short {
            self.progress.erase();
            messages.refusal(&end.shortfall(item.provenance.origin));
        }
        let mut simulation = Simulation::of(start, self.plan.settings)
            .with_context(origin)?
            .planning(end.generations);
        let goal = start.generation + Generation::from(end.generations);
        let (mut age, mut verdict) = (0, None);
        self.progress.start_over();
        for stride in self.plan.course.strides(end) {
            age += stride;
            let generation = start.generation + Generation::from(age);
            let heading = |name| {
                format!("{}: generation {generation} does not match {name}", printable(&origin()))
            };
            if self.next.is_none() {
                let early = || format!("{}, which has no more grids.\n", heading(&self.name));
                return Ok(Some(verdict.unwrap_or_else(early)));
            } else if verdict.is_none() {
                self.advance(&mut simulation, generation, goal).with_context(origin)?;
                let fault = self.fault(&mut simulation, start, age).with_context(origin)?;
                verdict = fault.map(|fault| format!("{}.\n{fault}", heading(&self.name)));
            }
            self.move_on()?;
        }
        self.timings.add_engine(simulation.description());
        Ok(verdict)
    }

    fn advance(&mut self, run: &mut Simulation, to: Generation, goal: Generation) -> Result<()> {
        while run.generation() < to {
            let left = (to - run.generation()) as u64;
            timed(&mut self.timings.stepping, || run.advance_a_while(left))?;
            self.progress.follow(run, goal);
        }
        Ok(())
    }

    /// How a run, `age` generations from `start`, differs from the next grid, and what slip would
    /// explain it.
    fn fault(&self, run: &mut Simulation, start: &Pattern, age: u64) -> Result<Option<String>> {
        let Some(golden) = &self.next else { return Ok(None) };
        if golden.matches(run.pattern()?)? {
            return Ok(None);
        }
        let mut text = golden.describe(run.pattern()?, &self.name)?;
        // A guess that cannot be run is only a hint that is not given.
        let matches_after = |run: &mut Simulation, generations| {
            run.advance(generations).is_ok()
                && run.pattern().is_ok_and(|pattern| golden.matches(pattern).unwrap_or(false))
        };
        let matches_in = |space, generations| {
            start.try_clone().is_ok_and(|copy| {
                let mut run = Simulation::new(Pattern { space, ..copy }, self.plan.settings);
                matches_after(&mut run, generations)
            })
        };
        let mut slips = Vec::new();
        if matches_after(run, 1) {
            slips.push("one generation more");
        }
        if age > 0 && matches_in(start.space, age - 1) {
            slips.push("one generation fewer");
        }
        if let Space::Finite(size, own) = start.space {
            let modes = [
                (Topology::Torus, "edges that wrap (--wrap)"),
                (Topology::Bounded, "dead edges (--bounded, in place of --wrap)"),
            ];
            for (topology, mode) in modes {
                if topology != own && matches_in(Space::Finite(size, topology), age) {
                    slips.push(mode);
                }
            }
        }
        if !slips.is_empty() {
            text += &format!("It would match with {}.\n", slips.join(", or with "));
        }
        Ok(Some(text))
    }
}
