//! `--stats`: a row of a report, or a point of a chart, for each frame.

use crate::run::failure::Failure;
use crate::run::input::Provenance;
use crate::run::runner::Runner;
use crate::view::{Chart, Report, ReportFormat, Value};
use crate::world::{Generation, Rect, Summary};

pub enum Stats {
    Report(Report),
    /// The chart has a line for each run, whether that is made here or read as a stream.
    Chart {
        chart: Box<Chart>,
        /// The label of the last line, and the generation that it has reached.
        last: Option<(String, Generation)>,
    },
}

impl Stats {
    pub fn report(format: ReportFormat) -> Self {
        let columns = ["source", "generation", "population", "x", "y", "width", "height"];
        Self::Report(Report::new(format, &columns))
    }

    pub fn chart() -> Self {
        Self::Chart { chart: Box::default(), last: None }
    }

    pub(in crate::run) fn write(
        &mut self,
        runner: &mut Runner,
        frames: &[(Generation, Summary)],
        input: &Provenance,
    ) -> Result<(), Failure> {
        match self {
            Self::Report(report) => runner.write(|out| {
                let source = input.origin.source();
                frames.iter().try_for_each(|&frame| report.write_row(out, &row(&source, frame)))
            }),
            Self::Chart { chart, last } => {
                let as_read = input.heading.as_ref().and_then(|heading| heading.label.clone());
                let label = as_read.unwrap_or_else(|| input.origin.to_string());
                for &(generation, summary) in frames {
                    match last {
                        Some((name, reached)) if *name == label && *reached < generation => {
                            *reached = generation;
                        }
                        _ => {
                            chart.start_line(&label);
                            *last = Some((label.clone(), generation));
                        }
                    }
                    chart.add(generation, summary.population);
                }
                Ok(())
            }
        }
    }

    pub(in crate::run) fn finish(self, runner: &mut Runner) -> Result<(), Failure> {
        match self {
            Self::Chart { chart, last: Some(_) } => runner.write(|out| chart.write(out)),
            Self::Chart { last: None, .. } | Self::Report(_) => Ok(()),
        }
    }
}

fn row(source: &str, (generation, summary): (Generation, Summary)) -> [Value<'_>; 7] {
    let Rect { corner, size } = summary.live_box.unwrap_or_default();
    [
        source.into(),
        generation.into(),
        summary.population.into(),
        corner.x.into(),
        corner.y.into(),
        size.width.into(),
        size.height.into(),
    ]
}
