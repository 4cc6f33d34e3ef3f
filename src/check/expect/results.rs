//! Gives the verdict on each of many golden files: as an entry of a report, or else in words.

use std::path::Path;

use anyhow::Result;

use crate::check::verdicts::{Fault, Verdict, VerdictFormat, VerdictReport};
use crate::run::{Failure, InputPlan, Provenance, ReportPlan, RowSubject, Runner, Shared};
use crate::view::{explanation, printable};

const COLUMNS: [&str; 5] = ["file", "verdict", "generation", "wrong_cells", "diagnosis"];

pub struct Results {
    report: Option<VerdictReport>,
    shared: Shared,
}

impl Results {
    pub fn new(
        format: Option<VerdictFormat>,
        columns: Option<&str>,
        input: &InputPlan,
    ) -> Result<Self> {
        let rows = |format| {
            ReportPlan { format, columns }.report(&COLUMNS, &[], RowSubject::AllInputs, input)
        };
        let report = format.map(|format| VerdictReport::new(format, "life", rows)).transpose()?;
        Ok(Self { report, shared: Shared::default() })
    }

    /// Says that the next files are compared with this input, besides any that were added before.
    pub fn add_input(&mut self, input: &Provenance) {
        if let Some(VerdictReport::Rows(report)) = &self.report {
            self.shared.add(input, report);
        }
    }

    pub fn forget_inputs(&mut self) {
        self.shared = Shared::default();
    }

    /// Takes all the faults of one file, or the reason that it could not be read.
    pub fn add(
        &mut self,
        path: &Path,
        faults: Result<Vec<Fault>>,
        runner: &mut Runner,
    ) -> Result<(), Failure> {
        // A report names the unreadable files, so it is complete and is kept despite those errors.
        runner.keeps_output_after_errors = true;
        if let Err(error) = &faults {
            runner.reporter()?.error(error);
        }
        let Some(report) = &mut self.report else {
            return faults.iter().flatten().try_for_each(|fault| explain(fault, runner));
        };
        let verdict = match faults.map(|faults| faults.into_iter().next()) {
            Ok(None) => Verdict::Pass,
            Ok(Some(fault)) => {
                // A report in a file would otherwise leave the log of a failed job empty.
                let is_unseen = runner.output().is_whole_file();
                let diagnosis = fault.diagnosis.as_deref().unwrap_or("it does not match");
                let line = format!("{}: {diagnosis}", path.display());
                runner.reporter()?.check_failed(is_unseen.then_some(&line));
                Verdict::Fail(fault)
            }
            Err(error) => Verdict::Unreadable(reason(&error)),
        };
        let name = path.to_string_lossy();
        runner.write(|out| report.add(out, &name, &verdict, |column| self.shared.value(column)))
    }

    pub fn finish(self, runner: &mut Runner) -> Result<(), Failure> {
        self.report.map_or(Ok(()), |report| runner.write(|out| report.finish(out)))
    }
}

pub fn explain(fault: &Fault, runner: &mut Runner) -> Result<(), Failure> {
    runner.reporter()?.check_failed(None);
    runner.write(|out| out.write_all(fault.explanation.as_bytes()))
}

/// The error without the file's name, which the report has beside it.
fn reason(error: &anyhow::Error) -> String {
    let whole = explanation(error);
    let name = printable(&error.to_string()).into_owned() + ": ";
    whole.strip_prefix(&name).map_or_else(|| whole.clone(), String::from)
}
