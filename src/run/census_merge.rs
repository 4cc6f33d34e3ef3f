//! `life census --merge`: adds up earlier censuses.

use std::mem;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::census::{COLUMNS, SAMPLE, write_tally};
use super::columns::{ReportPlan, RowSubject};
use super::input::InputPlan;
use super::origin::{Origin, open};
use super::rewrite::check_no_loss;
use super::runner::{Runner, Timings};
use crate::format;
use crate::format::census::Census;
use crate::view::{Report, ReportFormat};
use crate::world::{Tally, excerpt};

/// A file with a bad row adds nothing.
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
    let mut report = plan.report(&usual, optional, RowSubject::AllInputs, input)?;
    if let Some(part) = replaced {
        check_no_loss(runner.output().name(), loss(&part, &report, plan.format))?;
    }
    let rest = |column| rule.as_deref().filter(|_| column == "rule").into();
    if !total.is_empty() || !runner.reporter()?.has_errors() {
        runner.write(|out| {
            write_tally(out, total, &mut report, rest)?;
            report.finish(out)
        })?;
    }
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
