//! `--stats`: a row of a report, or a point of a chart, for each frame.

use std::ops::ControlFlow;
use std::slice;

use anyhow::Result;

use super::interface::Sink;
use crate::pattern::Generation;
use crate::run::columns::{ReportPlan, RowSubject, input_value};
use crate::run::failure::Failure;
use crate::run::frame::Statistics;
use crate::run::input::InputPlan;
use crate::run::item::Provenance;
use crate::run::runner::Runner;
use crate::view::{Chart, Report, Value};
use crate::world::Rect;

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
    pub fn report(plan: ReportPlan, input: &InputPlan) -> Result<Self> {
        let columns = ["source", "generation", "population", "x", "y", "width", "height"];
        plan.report(&columns, &["hash"], RowSubject::OneInput, input).map(Self::Report)
    }

    pub fn chart() -> Self {
        Self::Chart { chart: Box::default(), last: None }
    }
}

impl Sink<Statistics> for Stats {
    fn write(
        &mut self,
        runner: &mut Runner,
        frame: &Statistics,
        input: &Provenance,
    ) -> Result<ControlFlow<()>, Failure> {
        self.write_all(runner, slice::from_ref(frame), input).map(ControlFlow::Continue)
    }

    fn write_all(
        &mut self,
        runner: &mut Runner,
        frames: &[Statistics],
        input: &Provenance,
    ) -> Result<(), Failure> {
        match self {
            Self::Report(report) => runner.write(|out| {
                frames.iter().try_for_each(|frame| {
                    report.write_named(out, |column| value(column, frame, input))
                })
            }),
            Self::Chart { chart, last } => {
                let as_read = input.heading.as_ref().and_then(|heading| heading.label.clone());
                let label = as_read.unwrap_or_else(|| input.origin.to_string());
                for &Statistics { generation, summary, .. } in frames {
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

    fn finish(self: Box<Self>, runner: &mut Runner) -> Result<(), Failure> {
        match *self {
            Self::Chart { chart, last: Some(_) } => runner.write(|out| chart.write(out)),
            Self::Chart { last: None, .. } | Self::Report(_) => Ok(()),
        }
    }
}

fn value<'a>(
    column: &str,
    &Statistics { generation, summary, hash }: &Statistics,
    input: &'a Provenance,
) -> Value<'a> {
    let Rect { corner, size } = summary.live_box.unwrap_or_default();
    match column {
        "generation" => generation.into(),
        "population" => summary.population.into(),
        "x" => corner.x.into(),
        "y" => corner.y.into(),
        "width" => size.width.into(),
        "height" => size.height.into(),
        "hash" => hash.map(|hash| hash.to_string()).into(),
        _ => input_value(input, column),
    }
}
