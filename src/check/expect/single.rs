//! Checks one golden file while the frames are being run. Only faults are written.

use std::ops::ControlFlow;
use std::path::Path;

use anyhow::Result;

use super::frames::{Check, CheckedRun};
use super::plan::ExpectPlan;
use super::results::explain;
use crate::pattern::Pattern;
use crate::run::{Failure, Item, Provenance, Runner, Sink};

pub struct Expectation {
    check: Check,
    plan: ExpectPlan,
    /// The input that is being run, and how many of its frames are still to come.
    run: Option<CheckedRun>,
    frames_left: u64,
}

impl Expectation {
    pub fn open(path: &Path, plan: ExpectPlan) -> Result<Self> {
        Ok(Self { check: Check::open(path, &plan)?, plan, run: None, frames_left: 0 })
    }
}

impl Sink for Expectation {
    fn begin(&mut self, _: &mut Runner, item: &Item, generations: u64) -> Result<(), Failure> {
        self.run = None;
        self.run = Some(CheckedRun::new(item)?);
        self.frames_left = self.plan.schedule.frames(generations);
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
        let results = self.plan.results_of_all(run);
        let fault = self.check.compare(run, frame, results, runner).map_err(Failure::Fatal)?;
        // After a bad input there is no telling how many of a stream's grids were meant for it.
        runner.stops_at_bad_input = !self.check.holds_one_for_all();
        let Some(fault) = fault else {
            return Ok(ControlFlow::Continue(()));
        };
        explain(&fault, runner)?;
        self.check.skip(self.frames_left);
        Ok(ControlFlow::Break(()))
    }

    fn finish(mut self: Box<Self>, runner: &mut Runner) -> Result<(), Failure> {
        let Some(run) = &self.run else { return Ok(()) };
        let fault = self.check.finish(run, runner).map_err(Failure::Fatal)?;
        fault.map_or(Ok(()), |fault| explain(&fault, runner))
    }
}
