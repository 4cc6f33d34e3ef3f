//! The job of `life info`: a record for each input that says what it is.

mod column;

use anyhow::Result;

use self::column::{Answer, Column, FOR_PROGRAMS, LIST, ON_REQUEST, TABLE};
use super::answers::{ask_each, hint_at_wrecked_ship, is_ship_among_edges, write_rows};
use super::columns::{ReportPlan, RowSubject, input_value};
use super::input::InputPlan;
use super::item::{Item, Provenance};
use super::runner::{Runner, Timings};
use crate::analysis::{Analyst, Doubt, Kind, growth_exponent, name_of_pattern, rule_range};
use crate::pattern::Pattern;
use crate::view::{Report, ReportFormat, Value};

/// Says what each input is, as far as can be proved in `cap` generations.
pub fn info(mut runner: Runner, input: &InputPlan, cap: u64, plan: ReportPlan) -> Result<Timings> {
    let is_for_reading = plan.format == ReportFormat::Table;
    let is_unasked = |column: &str| is_for_reading && !plan.asks_for(column);
    let report_of = |usual: &[Column]| -> Result<Report> {
        let optional = LIST.iter().chain(ON_REQUEST).filter(|column| !usual.contains(column));
        let optional = Vec::from_iter(optional.map(|column| column.name()));
        let usual = Vec::from_iter(usual.iter().map(|column| column.name()));
        let mut report = plan.report(&usual, &optional, RowSubject::OneInput, input)?;
        report.hide_while_empty(is_unasked);
        Ok(report)
    };
    let list = report_of(LIST)?;
    let mut report = report_of(if is_for_reading { TABLE } else { FOR_PROGRAMS })?;
    let columns = Vec::from_iter(report.names().filter_map(Column::named));
    let wants_name = columns.contains(&Column::Name);
    let wants_measures = columns.iter().any(|column| column.is_measure());
    let wants_rules = columns.contains(&Column::MinRule) || columns.contains(&Column::MaxRule);
    let wants_exponent = columns.contains(&Column::Growth);

    let question = |analyst: &mut Analyst, pattern: &Pattern| {
        let description = analyst.describe(pattern, cap)?;
        let name = wants_name.then(|| name_of_pattern(pattern, description.apgcode.as_deref()));
        let measures = wants_measures.then(|| analyst.measure(pattern, &description));
        let is_wrecked_ship = matches!(description.fate.kind, Kind::Dies | Kind::Settles)
            && is_ship_among_edges(pattern, input)?;
        let name = name.transpose()?.flatten();
        let measures = measures.transpose()?.flatten();
        let rules = wants_rules.then(|| rule_range(pattern, &description, input.settings.monitor));
        let rules = rules.transpose()?.flatten();
        let doubt = description.fate.doubt.filter(|_| wants_exponent);
        let exponent = doubt.map(|doubt| growth_exponent(pattern, doubt, analyst.settings()));
        let exponent = exponent.transpose()?.flatten();
        Ok(Answer { description, name, measures, exponent, rules, is_wrecked_ship })
    };
    let shown = |name: &str, answer: &Answer, input: &Provenance| match Column::named(name) {
        Some(column) if is_unasked(name) && column.is_implied_by(&answer.description) => {
            Value::Null
        }
        Some(column) => column.value(answer, input).into_owned(),
        None => input_value(input, name).into_owned(),
    };
    // A table holds its first row back, so it can still become a list if no other comes.
    let mut only = None;
    let mut has_rows = false;
    ask_each(&mut runner, input, question, |runner, Item { provenance, .. }, answer| {
        if let Some(doubt) = answer.description.fate.doubt {
            let why = match (doubt, answer.exponent) {
                (Doubt::TooLarge(_), _) => ", where it had grown too large to follow",
                (_, Some(exponent)) if exponent.is_beyond_proof() => {
                    ", and it grows too fast for any proof"
                }
                (Doubt::ReachedCap(_), _) => "; a larger --gens may tell",
            };
            runner.reporter()?.check_failed(Some(&format_args!(
                "{}: nothing is proved by generation {}{why}",
                provenance.origin,
                doubt.generation(),
            )));
        } else if answer.is_wrecked_ship {
            hint_at_wrecked_ship(runner, provenance)?;
        }
        write_rows(runner, |out| report.write_named(out, |name| shown(name, &answer, provenance)))?;
        only = (is_for_reading && !has_rows).then(|| (answer, provenance.clone()));
        has_rows = true;
        Ok(())
    })?;
    if let Some((answer, provenance)) = only {
        runner.write(|out| list.write_list(out, |name| shown(name, &answer, &provenance)))?;
    } else if has_rows {
        runner.write(|out| report.finish(out))?;
    }
    runner.finish()
}
