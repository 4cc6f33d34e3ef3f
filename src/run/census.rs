//! The jobs of `life census`: counting what inputs leave, together or apart, and adding counts up.

use std::mem;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::answers::{ask_each, write_rows};
use super::columns::{ReportPlan, RowSubject, Shared, input_value};
use super::failure::Failure;
use super::input::{InputPlan, Item};
use super::origin::{Origin, open};
use super::rewrite::check_no_loss;
use super::runner::{Runner, Timings};
use crate::analysis::Analyst;
use crate::format::census::Census;
use crate::format::{self, library};
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::view::{Report, ReportFormat, Value};
use crate::world::{Tally, UNKNOWN, excerpt};

const COLUMNS: [&str; 3] = ["apgcode", "name", "count"];
const SAMPLE: [&str; 1] = ["sample"];
/// The note on unknowns names this many sources.
const MOST_NAMED: usize = 12;

/// Lets every input settle, and writes the counts of all the objects that they leave.
pub fn census(
    mut runner: Runner,
    input: &InputPlan,
    cap: u64,
    plan: ReportPlan,
) -> Result<Timings> {
    let report = plan.report(&COLUMNS, &SAMPLE, RowSubject::AllInputs, input)?;
    let mut total = Tally::default();
    let mut shared = Shared::default();
    // Names depend on the rule, so they are looked up after each run of inputs that share one.
    let mut latest = Tally::default();
    let mut rule = Rule::LIFE;
    let unknowns = survey(&mut runner, input, cap, |_, item, codes| {
        shared.add(&item.provenance, &report);
        if item.pattern.rule != rule {
            total.absorb(named(mem::take(&mut latest), rule)).map_err(Failure::Fatal)?;
            rule = item.pattern.rule;
        }
        count(&mut latest, codes, item)
    })?;
    total.absorb(named(latest, rule))?;
    write_total(&mut runner, total, report, |name| shared.value(name))?;
    unknowns.tell(runner)
}

/// Writes the counts of each input apart.
pub fn census_of_each(
    mut runner: Runner,
    input: &InputPlan,
    cap: u64,
    plan: ReportPlan,
) -> Result<Timings> {
    let usual = [&["source"][..], &COLUMNS].concat();
    let mut report = plan.report(&usual, &SAMPLE, RowSubject::OneInput, input)?;
    let mut has_input = false;
    let unknowns = survey(&mut runner, input, cap, |runner, item, codes| {
        let mut tally = Tally::default();
        count(&mut tally, codes, item)?;
        has_input = true;
        let tally = named(tally, item.pattern.rule);
        let rest = |name| input_value(&item.provenance, name);
        write_rows(runner, |out| write_tally(out, tally, &mut report, rest))
    })?;
    if has_input {
        runner.write(|out| report.finish(out))?;
    }
    unknowns.tell(runner)
}

/// Adds up earlier censuses. A file with a bad row adds nothing.
pub fn merge(
    mut runner: Runner,
    input: &InputPlan,
    files: &[Arc<Path>],
    plan: ReportPlan,
) -> Result<Timings> {
    // A mistake in `--columns` is refused before any file is read.
    plan.report(&COLUMNS, &SAMPLE, RowSubject::AllInputs, input)?;
    let mut total = Tally::default();
    let mut has_samples = false;
    let mut first_rule: Option<(Origin, String)> = None;
    let mut replaced = None;
    for path in files {
        let origin = Origin::file(path);
        let mut census = match open(path).and_then(format::census::read) {
            Ok(census) => census,
            Err(error) => {
                runner.reporter()?.error(&error.context(origin));
                continue;
            }
        };
        if let Some(rule) = &census.rule {
            let (first, usual) = first_rule.get_or_insert_with(|| (origin.clone(), rule.clone()));
            ensure!(
                rule == usual,
                "{origin}: this census is of the rule {}, and {first} is of {}; merge each rule apart",
                excerpt(rule),
                excerpt(usual),
            );
        }
        has_samples |= census.columns.contains("sample");
        total.absorb(mem::take(&mut census.tally)).context(origin.clone())?;
        if runner.output().replaces(&origin) {
            replaced = Some(census);
        }
    }
    let rule = first_rule.map(|(_, rule)| rule);
    let mut usual = COLUMNS.to_vec();
    usual.extend(has_samples.then_some("sample"));
    usual.extend(rule.is_some().then_some("rule"));
    let optional: &[&str] = if has_samples { &[] } else { &SAMPLE };
    let report = plan.report(&usual, optional, RowSubject::AllInputs, input)?;
    if let Some(part) = replaced {
        check_no_loss(runner.output().name(), loss(&part, &report, plan.format))?;
    }
    let rest = |column| rule.as_deref().filter(|_| column == "rule").into();
    write_total(&mut runner, total, report, rest)?;
    runner.finish()
}

/// What a census would lose if a total replaced it.
fn loss(part: &Census, total: &Report, format: ReportFormat) -> Option<&'static str> {
    let is_kept = |column: &String| {
        total.names().any(|name| name == column)
            && [&COLUMNS[..], &SAMPLE, &["rule"]].concat().contains(&column.as_str())
    };
    if !matches!(format, ReportFormat::Csv | ReportFormat::Tsv) {
        Some("form as CSV, which --merge reads")
    } else if !part.columns.iter().all(is_kept) {
        Some("other columns")
    } else {
        part.has_title.then_some("title")
    }
}

/// Gives `take` the codes of what each input leaves.
fn survey(
    runner: &mut Runner,
    input: &InputPlan,
    cap: u64,
    mut take: impl FnMut(&mut Runner, &Item, &[Option<Arc<str>>]) -> Result<(), Failure>,
) -> Result<Unknowns> {
    let mut unknowns = Unknowns::default();
    let objects = |analyst: &mut Analyst, pattern: &Pattern| Ok(analyst.census(pattern, cap)?);
    ask_each(runner, input, objects, |runner, item, codes| {
        if codes.contains(&None) {
            unknowns.add(&item.provenance.origin);
        }
        take(runner, item, &codes)
    })?;
    Ok(unknowns)
}

fn count(tally: &mut Tally, codes: &[Option<Arc<str>>], item: &Item) -> Result<(), Failure> {
    let sample = || item.provenance.origin.source().into_owned();
    (codes.iter().try_for_each(|code| tally.count(code.as_deref().unwrap_or(UNKNOWN), sample)))
        .map_err(Failure::Fatal)
}

fn named(tally: Tally, rule: Rule) -> Tally {
    tally.named(|code| library::name_of(code, rule))
}

fn write_total<'a>(
    runner: &mut Runner,
    total: Tally,
    mut report: Report,
    rest: impl Fn(&'static str) -> Value<'a>,
) -> Result<()> {
    if !total.is_empty() || !runner.reporter()?.has_errors() {
        runner.write(|out| {
            write_tally(out, total, &mut report, rest)?;
            report.finish(out)
        })?;
    }
    Ok(())
}

/// `rest` gives the columns that describe the input.
fn write_tally<'a>(
    out: &mut dyn std::io::Write,
    tally: Tally,
    report: &mut Report,
    rest: impl Fn(&'static str) -> Value<'a>,
) -> std::io::Result<()> {
    tally.ranked().iter().try_for_each(|(code, entry)| {
        report.write_named(out, |column| match column {
            "apgcode" => code.as_str().into(),
            "name" => entry.name.as_deref().into(),
            "count" => entry.count.into(),
            "sample" => entry.sample.as_deref().into(),
            _ => rest(column),
        })
    })
}

/// The inputs that left something unknown: the first few, and how many more.
#[derive(Default)]
struct Unknowns {
    first: Vec<String>,
    more: u64,
}

impl Unknowns {
    fn add(&mut self, origin: &Origin) {
        match self.first.len() < MOST_NAMED {
            true => self.first.push(origin.to_string()),
            false => self.more += 1,
        }
    }

    /// Ends the job with its note.
    fn tell(mut self, mut runner: Runner) -> Result<Timings> {
        if self.more > 0 {
            self.first.push(format!("and {} more, which --each lists", self.more));
        }
        if !self.first.is_empty() {
            runner.reporter()?.note(&format_args!(
                "{}: something is counted as {UNKNOWN}: it is not proved by --gens, or has no \
                 apgcode; 'life info' tells more",
                self.first.join("; "),
            ));
        }
        runner.finish()
    }
}
