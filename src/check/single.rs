//! Checks one golden file while the frames are being run. Only faults are written.

use std::ops::ControlFlow;
use std::path::Path;

use anyhow::Result;

use super::frames::{Check, CheckedRun};
use crate::pattern::Pattern;
use crate::run::{Failure, InputPlan, Item, Provenance, Runner, Schedule, Sink};

pub struct Expectation {
    check: Check,
    schedule: Schedule,
    /// The input that is being run, and how many of its frames are still to come.
    run: Option<CheckedRun>,
    frames_left: u64,
}

impl Expectation {
    pub fn open(
        path: &Path,
        input: &InputPlan,
        schedule: Schedule,
        runner: &mut Runner,
    ) -> Result<Self> {
        let check = Check::open(path, input, schedule)?;
        // After a bad input there is no telling how many of a stream's grids were meant for it.
        runner.stops_at_bad_input = true;
        Ok(Self { check, schedule, run: None, frames_left: 0 })
    }
}

impl Sink for Expectation {
    fn begin(&mut self, _: &mut Runner, item: &Item, generations: u64) -> Result<(), Failure> {
        self.run = None;
        self.run = Some(CheckedRun::new(item)?);
        self.frames_left = self.schedule.frames(generations);
        Ok(())
    }

    fn write(
        &mut self,
        runner: &mut Runner,
        frame: &Pattern,
        _: &Provenance,
    ) -> Result<ControlFlow<()>, Failure> {
        let run = self.run.as_mut().expect("a run has begun");
        self.frames_left -= 1;
        let fault = self.check.compare(run, frame, runner).map_err(Failure::Fatal)?;
        runner.stops_at_bad_input = !self.check.holds_one_for_all();
        let Some(fault) = fault else {
            return Ok(ControlFlow::Continue(()));
        };
        fault
            .write(runner)
            .and_then(|()| self.check.skip(self.frames_left))
            .map_err(Failure::Fatal)?;
        Ok(ControlFlow::Break(()))
    }

    fn finish(self: Box<Self>, runner: &mut Runner) -> Result<(), Failure> {
        let fault = self.check.finish().map_err(Failure::Fatal)?;
        fault.map_or(Ok(()), |fault| fault.write(runner).map_err(Failure::Fatal))
    }
}
