//! Checks many golden files against one run, and may write a report with a row for each.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::frames::{Check, CheckedRun, Fault};
use crate::pattern::Pattern;
use crate::run::{
    Failure, InputPlan, Item, Provenance, ReportPlan, RowSubject, Runner, Schedule, Shared, Sink,
};
use crate::system::memory;
use crate::view::Report;
use crate::world::Stop;

const COLUMNS: [&str; 5] = ["file", "verdict", "generation", "wrong_cells", "diagnosis"];

pub struct Grading {
    paths: Vec<PathBuf>,
    input: InputPlan,
    schedule: Schedule,
    /// Without a report, each fault is explained.
    report: Option<Report>,
    shared: Shared,
    runs: Vec<(CheckedRun, Vec<Pattern>)>,
}

impl Grading {
    pub fn new(
        paths: Vec<PathBuf>,
        input: &InputPlan,
        schedule: Schedule,
        plan: Option<ReportPlan>,
        runner: &mut Runner,
    ) -> Result<Self> {
        // No file can be said to pass if a result is missing.
        runner.stops_at_bad_input = true;
        let report = plan
            .map(|plan| plan.report(&COLUMNS, &[], RowSubject::AllInputs, input))
            .transpose()?;
        Ok(Self {
            paths,
            input: input.clone(),
            schedule,
            report,
            shared: Shared::default(),
            runs: Vec::new(),
        })
    }

    /// The first fault of each run in this file, and last any fault of the file as a whole.
    fn faults(&mut self, path: &Path, runner: &mut Runner) -> Result<Vec<Fault>> {
        let mut check = Check::open(path, &self.input, self.schedule)?;
        let mut faults = Vec::new();
        for (run, frames) in &mut self.runs {
            for (done, frame) in (1..).zip(&*frames) {
                if let Some(fault) = check.compare(run, frame, runner)? {
                    faults.push(fault);
                    check.skip(frames.len() as u64 - done)?;
                    break;
                }
            }
        }
        faults.extend(check.finish()?);
        Ok(faults)
    }
}

impl Sink for Grading {
    fn begin(&mut self, _: &mut Runner, item: &Item, _: u64) -> Result<(), Failure> {
        self.report.iter().for_each(|report| self.shared.add(&item.provenance, report));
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
        // The report names the unreadable files, so it is complete and is kept despite those errors.
        runner.keeps_output_after_errors = true;
        for path in std::mem::take(&mut self.paths) {
            let (verdict, faults) = match self.faults(&path, runner) {
                Ok(faults) => (if faults.is_empty() { "pass" } else { "fail" }, faults),
                Err(error) => {
                    runner.reporter()?.error(&error);
                    ("unreadable", Vec::new())
                }
            };
            let Some(report) = &mut self.report else {
                faults.iter().try_for_each(|fault| fault.write(runner)).map_err(Failure::Fatal)?;
                continue;
            };
            if !faults.is_empty() {
                runner.reporter()?.check_failed(None);
            }
            let Fault { generation, wrong_cells, diagnosis, .. } =
                faults.into_iter().next().unwrap_or_default();
            let value = |column| match column {
                "file" => path.to_string_lossy().into(),
                "verdict" => verdict.into(),
                "generation" => generation.into(),
                "wrong_cells" => wrong_cells.into(),
                "diagnosis" => diagnosis.as_deref().into(),
                _ => self.shared.value(column),
            };
            runner.write(|out| report.write_named(out, value))?;
        }
        Ok(())
    }
}
