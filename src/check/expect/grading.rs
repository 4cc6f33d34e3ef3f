//! Checks many golden files against one run.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::frames::{Check, CheckedRun};
use super::plan::ExpectPlan;
use super::results::Results;
use crate::check::verdicts::Fault;
use crate::pattern::Pattern;
use crate::run::{Failure, Item, Provenance, Runner, Sink};
use crate::system::memory;
use crate::world::Stop;

pub struct Grading {
    paths: Vec<PathBuf>,
    plan: ExpectPlan,
    results: Results,
    runs: Vec<(CheckedRun, Vec<Pattern>)>,
}

impl Grading {
    pub fn new(paths: Vec<PathBuf>, plan: ExpectPlan, results: Results) -> Self {
        Self { paths, plan, results, runs: Vec::new() }
    }

    /// The first fault of each run in this file, and last any fault of the file as a whole.
    fn faults(&mut self, path: &Path, runner: &mut Runner) -> Result<Vec<Fault>> {
        let mut check = Check::open(path, &self.plan)?;
        let mut faults = Vec::new();
        for (run, frames) in &mut self.runs {
            let results = self.plan.results_of_all(run);
            for (done, frame) in (1..).zip(&*frames) {
                if let Some(fault) = check.compare(run, frame, results, runner)? {
                    faults.push(fault);
                    check.skip(frames.len() as u64 - done);
                    break;
                }
            }
        }
        if let Some((last, _)) = self.runs.last() {
            faults.extend(check.finish(last, runner)?);
        }
        Ok(faults)
    }
}

impl Sink for Grading {
    fn begin(&mut self, _: &mut Runner, item: &Item, _: u64) -> Result<(), Failure> {
        self.results.add_input(&item.provenance);
        memory::grow(&mut self.runs, 1, "keeping the results").map_err(Stop::from)?;
        self.runs.push((CheckedRun::new(item)?, Vec::new()));
        Ok(())
    }

    fn write(
        &mut self,
        _: &mut Runner,
        frame: &Pattern,
        _: &Provenance,
    ) -> Result<ControlFlow<()>, Failure> {
        let (_, frames) = self.runs.last_mut().expect("a run has begun");
        memory::grow(frames, 1, "keeping the results").map_err(Stop::from)?;
        frames.push(frame.try_clone()?);
        Ok(ControlFlow::Continue(()))
    }

    fn finish(mut self: Box<Self>, runner: &mut Runner) -> Result<(), Failure> {
        for path in std::mem::take(&mut self.paths) {
            let faults = self.faults(&path, runner);
            self.results.add(&path, faults, runner)?;
        }
        self.results.finish(runner)
    }
}
