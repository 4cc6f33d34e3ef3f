//! `--expect`: compares the results of a run with golden files.
//!
//! | Module | Its job |
//! |---|---|
//! | `files` | Finds the files, and tells whether each is for one input or for all. |
//! | `frames`, `table` | Compare the frames of runs with one file, of grids or of populations. |
//! | `single` | Checks one file while the frames are being run, in constant memory. |
//! | `grading` | Keeps the frames and checks many files, so that the pattern runs only once. |
//! | `paired` | Checks each input against files of its own. |
//! | `results` | Writes the verdict on each of many files. |

mod files;
mod frames;
mod grading;
mod paired;
mod plan;
mod results;
mod single;
mod table;

use anyhow::Result;

pub use self::files::GoldenFiles;
use self::grading::Grading;
use self::paired::Paired;
pub use self::plan::{Content, ExpectPlan};
use self::results::Results;
use self::single::Expectation;
use super::VerdictFormat;
use crate::run::{Runner, Sink};

impl ExpectPlan {
    /// Without a `report`, each fault is explained.
    pub fn sink(
        self,
        files: GoldenFiles,
        report: Option<VerdictFormat>,
        columns: Option<&str>,
        runner: &mut Runner,
    ) -> Result<Box<dyn Sink>> {
        // No file can be said to pass if a result is missing.
        runner.stops_at_bad_input = true;
        let results = Results::new(report, columns, &self.input)?;
        Ok(match files {
            GoldenFiles::ForAll(paths) if paths.len() == 1 && report.is_none() => {
                Box::new(Expectation::open(&paths[0], self)?)
            }
            GoldenFiles::ForAll(paths) => Box::new(Grading::new(paths, self, results)),
            GoldenFiles::Paired(pairing) => Box::new(Paired::new(pairing, self, results)),
        })
    }
}
