//! The jobs that put one question to every input and answer with a report: `info` and `census`.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::columns::{ReportPlan, Rows, Shared, input_value};
use super::failure::Failure;
use super::input::{Input, Item, Provenance};
use super::origin::{Origin, open};
use super::runner::{Runner, Timings, Worker};
use crate::analysis::{Analyst, Description, Kind};
use crate::format::{self, library};
use crate::view::{Report, Value};
use crate::world::{Pattern, Tally, UNKNOWN};

const INFO_COLUMNS: [&str; 11] = [
    "source",
    "population",
    "width",
    "height",
    "kind",
    "lifespan",
    "period",
    "dx",
    "dy",
    "final_population",
    "apgcode",
];

/// Writes a row for each input that says what it is, as far as can be proved in `cap` generations.
pub fn info(mut runner: Runner, input: &Input, cap: u64, plan: ReportPlan) -> Result<Timings> {
    let (mut report, mut has_rows) =
        (plan.report(&INFO_COLUMNS, &[], Rows::OneInput, input)?, false);
    let describe = |analyst: &mut Analyst, pattern: &Pattern| Ok(analyst.describe(pattern, cap)?);
    ask_each(&mut runner, input, describe, |runner, item, description| {
        let origin = &item.provenance.origin;
        if description.fate.kind == Kind::Unknown {
            runner.reporter()?.check_failed(Some(&format_args!(
                "{origin}: nothing is proved by generation {cap}; a larger --gens may tell"
            )));
        }
        has_rows = true;
        // A table holds its rows back, and the progress line stays until they come.
        let mut text = Vec::new();
        report
            .write_named(&mut text, |column| info_value(column, &description, &item.provenance))
            .expect("a vector takes any bytes");
        if text.is_empty() { Ok(()) } else { runner.write(|out| out.write_all(&text)) }
    })?;
    if has_rows {
        runner.write(|out| report.finish(out))?;
    }
    runner.finish()
}

fn info_value<'a>(column: &str, description: &'a Description, input: &'a Provenance) -> Value<'a> {
    let Description { start, fate, final_population, apgcode } = description;
    let size = start.live_box.unwrap_or_default().size;
    match column {
        "population" => start.population.into(),
        "width" => size.width.into(),
        "height" => size.height.into(),
        "kind" => fate.kind.to_string().into(),
        "lifespan" => fate.lifespan.into(),
        "period" => fate.period.into(),
        "dx" => fate.displacement.map(|by| by.x).into(),
        "dy" => fate.displacement.map(|by| by.y).into(),
        "final_population" => (*final_population).into(),
        "apgcode" => apgcode.as_deref().into(),
        _ => input_value(input, column),
    }
}

const CENSUS_COLUMNS: [&str; 3] = ["apgcode", "name", "count"];

/// Lets every input settle, and writes the counts of all the objects that they leave.
pub fn census(mut runner: Runner, input: &Input, cap: u64, plan: ReportPlan) -> Result<Timings> {
    let report = plan.report(&CENSUS_COLUMNS, &[], Rows::AllInputs, input)?;
    let (mut tally, mut shared) = (Tally::default(), Shared::default());
    let objects = |analyst: &mut Analyst, pattern: &Pattern| Ok(analyst.census(pattern, cap)?);
    ask_each(&mut runner, input, objects, |runner, Item { pattern, provenance }, codes| {
        shared.add(provenance, &report);
        for code in &codes {
            let code = code.as_deref().unwrap_or(UNKNOWN);
            tally.add(code, library::name_of(code, pattern.rule), 1).map_err(Failure::Fatal)?;
        }
        if codes.contains(&None) {
            runner.reporter()?.note(&format_args!(
                "{}: something is counted as {UNKNOWN}: it grows, outlasts --gens or has no \
                 apgcode; 'life info' tells more",
                provenance.origin,
            ));
        }
        Ok(())
    })?;
    write_tally(runner, tally, report, &shared)
}

/// Adds up earlier censuses. A file with a bad row adds nothing.
pub fn merge(
    mut runner: Runner,
    input: &Input,
    files: &[Arc<Path>],
    plan: ReportPlan,
) -> Result<Timings> {
    let report = plan.report(&CENSUS_COLUMNS, &[], Rows::AllInputs, input)?;
    let mut total = Tally::default();
    for path in files {
        match open(path).and_then(format::census::read) {
            Ok(tally) => total.absorb(tally).context(Origin::file(path))?,
            Err(error) => runner.reporter()?.error(&error.context(Origin::file(path))),
        }
    }
    write_tally(runner, total, report, &Shared::default())
}

fn write_tally(
    mut runner: Runner,
    tally: Tally,
    mut report: Report,
    shared: &Shared,
) -> Result<Timings> {
    let entries = tally.ranked();
    if !entries.is_empty() || !runner.reporter()?.has_errors() {
        runner.write(|out| {
            for (code, entry) in entries {
                report.write_named(out, |column| match column {
                    "apgcode" => code.as_str().into(),
                    "name" => entry.name.as_deref().into(),
                    "count" => entry.count.into(),
                    _ => shared.value(column),
                })?;
            }
            report.finish(out)
        })?;
    }
    runner.finish()
}

/// Gives `take` the answer for each input, in order, whichever thread has worked it out.
fn ask_each<A: Send>(
    runner: &mut Runner,
    input: &Input,
    question: impl Fn(&mut Analyst, &Pattern) -> Result<A> + Sync,
    mut take: impl FnMut(&mut Runner, &Item, A) -> Result<(), Failure>,
) -> Result<()> {
    let mut analyst = Analyst::new(runner.settings);
    let worker = |settings| Asker { analyst: Analyst::new(settings), question: &question };
    runner.for_each(input, Some(worker), |runner, item, answer| {
        let answer = match answer {
            Some(answer) => answer,
            None => runner.search(|| question(&mut analyst, &item.pattern))?,
        };
        take(runner, &item, answer)
    })
}

/// Puts the question on one of a sweep's threads.
struct Asker<Q> {
    analyst: Analyst,
    question: Q,
}

impl<A: Send, Q: Fn(&mut Analyst, &Pattern) -> Result<A>> Worker for Asker<Q> {
    type Answer = A;

    fn attempt(&mut self, pattern: &Pattern) -> Option<A> {
        (self.question)(&mut self.analyst, pattern).ok()
    }
}
