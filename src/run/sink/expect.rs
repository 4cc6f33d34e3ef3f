//! `--expect`: each frame is held to the next grid of a golden file, and only faults are written.

use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Context, Result};

use super::cells::CellSink;
use crate::analysis::{Golden, slips};
use crate::format::ReadOptions;
use crate::run::failure::Failure;
use crate::run::input::{Documents, Input, Provenance, documents};
use crate::run::origin::Origin;
use crate::run::reporter::check_not_strict;
use crate::run::runner::Runner;
use crate::run::schedule::Schedule;
use crate::view::printable;
use crate::world::Pattern;

pub struct Expectation {
    origin: Origin,
    documents: Documents,
    is_strict: bool,
    schedule: Schedule,
    /// The grid that the next frame is held to.
    next: Option<Golden>,
    /// The input that is being run, and how many of its frames are still to come.
    start: Option<Pattern>,
    frames_left: u64,
}

impl Expectation {
    /// The file is only looked at, so no format, space or rule of the input's is imposed on it.
    pub fn open(
        path: &Path,
        input: &Input,
        schedule: Schedule,
        runner: &mut Runner,
    ) -> Result<Self> {
        let options = ReadOptions { from: None, rule_overridden: true, ..input.options };
        let mut expectation = Self {
            origin: Origin::file(path),
            documents: documents(path, options),
            is_strict: input.is_strict,
            schedule,
            next: None,
            start: None,
            frames_left: 0,
        };
        expectation.move_on(runner)?;
        // After a bad input there is no telling how many of a stream's grids were meant for it.
        runner.stops_at_bad_input = !expectation.holds_one_for_all();
        Ok(expectation)
    }

    fn name(&self) -> String {
        printable(&self.origin.to_string()).into_owned()
    }

    /// Whether the file has one grid, to which every input's result is held.
    fn holds_one_for_all(&self) -> bool {
        self.schedule.every.is_none() && self.next.as_ref().is_some_and(|it| !it.document.in_stream)
    }

    fn move_on(&mut self, runner: &mut Runner) -> Result<()> {
        if self.holds_one_for_all() {
            return Ok(());
        }
        self.next = None;
        let Some(document) = self.documents.next() else { return Ok(()) };
        let document = document.context(self.origin.clone())?;
        for note in &document.notes {
            check_not_strict(self.is_strict, note).context(self.origin.clone())?;
            runner.reporter()?.note(&format_args!("{}: {note}", self.origin));
        }
        self.next = Some(Golden { document, window: self.schedule.window });
        Ok(())
    }

    /// How a frame differs from its grid, if it does, and which slips would explain that.
    fn fault(&self, frame: &Pattern, runner: &mut Runner) -> Result<Option<String>, Failure> {
        let (Some(golden), Some(start)) = (&self.next, &self.start) else {
            return Ok(Some(", which has no more grids.\n".into()));
        };
        if golden.matches(frame).map_err(Failure::Input)? {
            return Ok(None);
        }
        let mut text = golden.describe(frame, &self.name()).map_err(Failure::Input)?;
        let settings = runner.settings;
        let slips = runner.search(|| Ok(slips(golden, start, frame, settings)))?;
        if !slips.is_empty() {
            text += &format!("It would match with {}.\n", slips.join(", or with "));
        }
        Ok(Some(format!(".\n{text}")))
    }
}

impl CellSink for Expectation {
    fn begin(&mut self, _: &mut Runner, start: &Pattern, generations: u64) -> Result<(), Failure> {
        self.start = None;
        self.start = Some(start.try_clone()?);
        self.frames_left = self.schedule.frames(generations);
        Ok(())
    }

    fn write(
        &mut self,
        runner: &mut Runner,
        frame: &Pattern,
        input: &Provenance,
    ) -> Result<ControlFlow<()>, Failure> {
        let Some(fault) = self.fault(frame, runner)? else {
            self.frames_left -= 1;
            return self.move_on(runner).map(ControlFlow::Continue).map_err(Failure::Fatal);
        };
        runner.reporter()?.check_failed(None);
        let (origin, name) = (input.origin.to_string(), self.name());
        let (origin, generation) = (printable(&origin), frame.generation);
        runner.write(|out| {
            write!(out, "{origin}: generation {generation} does not match {name}{fault}")
        })?;
        // The later generations are not run, but the next input's grids come after theirs.
        while self.frames_left > 0 && self.next.is_some() {
            self.frames_left -= 1;
            self.move_on(runner).map_err(Failure::Fatal)?;
        }
        Ok(ControlFlow::Break(()))
    }

    fn finish(self: Box<Self>, runner: &mut Runner) -> Result<(), Failure> {
        if self.next.is_none() || self.holds_one_for_all() {
            return Ok(());
        }
        runner.reporter()?.check_failed(None);
        runner.write(|out| writeln!(out, "{} has more grids than there are results.", self.name()))
    }
}
