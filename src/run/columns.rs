//! Chooses the columns of a report, and fills in those that describe the input, which any report
//! may have.

use anyhow::{Result, bail};

use super::input::{InputPlan, Provenance};
use crate::view::{Report, ReportFormat, Value};
use crate::world::{excerpt, nearest};

const OF_ANY_INPUT: [&str; 3] = ["rule", "density", "label"];

/// The form of report that the user asked for.
#[derive(Clone, Copy)]
pub struct ReportPlan<'a> {
    pub format: ReportFormat,
    /// Names with commas between them. After a `+`, they follow the usual columns.
    pub columns: Option<&'a str>,
}

/// What each row of a report describes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RowSubject {
    OneInput,
    AllInputs,
}

impl ReportPlan<'_> {
    /// A report with the `usual` columns, or those that were asked for among them and the `optional`.
    pub fn report(
        self,
        usual: &[&'static str],
        optional: &[&'static str],
        rows: RowSubject,
        input: &InputPlan,
    ) -> Result<Report> {
        let swept = swept_columns(input);
        let mut names = Vec::new();
        if self.columns.is_none_or(|asked| asked.starts_with('+')) {
            names.extend(usual);
            names.extend(swept.iter().filter(|_| rows == RowSubject::OneInput));
        }
        let mut known = [usual, optional, &OF_ANY_INPUT].concat();
        known.extend(swept.iter().filter(|&&name| name != "density"));
        for asked in self.asked() {
            match known.iter().find(|name| name.eq_ignore_ascii_case(asked.trim())) {
                Some(name) if names.contains(name) => {}
                Some(name) => names.push(*name),
                None => {
                    let similar = nearest(asked, known.iter().copied())
                        .map(|name| format!(" did you mean {name}?"));
                    bail!(
                        "--columns: found '{}';{} this report has {}",
                        excerpt(asked),
                        similar.unwrap_or_default(),
                        known.join(", ")
                    );
                }
            }
        }
        Ok(Report::new(self.format, &names))
    }

    pub fn asks_for(self, column: &str) -> bool {
        self.asked().any(|asked| asked.trim().eq_ignore_ascii_case(column))
    }

    fn asked(&self) -> impl Iterator<Item = &str> {
        self.columns.iter().flat_map(|asked| asked.trim_start_matches('+').split(','))
    }
}

/// The first swept paste has `paste_x` and `paste_y`, the second `paste2_x` and `paste2_y`, and so on.
fn swept_columns(input: &InputPlan) -> Vec<&'static str> {
    let mut names = Vec::from_iter(input.source.sweeps_density().then_some("density"));
    for (number, _) in (1..).zip(input.pastes.iter().filter(|paste| paste.places.is_swept)) {
        let number = if number == 1 { String::new() } else { number.to_string() };
        names.extend(["x", "y"].map(|axis| &*format!("paste{number}_{axis}").leak()));
    }
    names
}

/// The value of a column that describes an input.
pub fn input_value<'a>(input: &'a Provenance, column: &str) -> Value<'a> {
    match column {
        "source" => input.origin.source().into(),
        "rule" => input.rule.to_string().into(),
        "density" => input.density.map(|chance| Value::Decimal(chance.to_string())).into(),
        "label" => input
            .heading
            .as_ref()
            .and_then(|it| it.label.as_deref())
            .or(input.style.credits.name())
            .into(),
        _ => {
            let number = column.trim_matches(|it: char| !it.is_ascii_digit()).parse().unwrap_or(1);
            input
                .swept_places
                .get(number - 1)
                .map(|at| if column.ends_with('x') { at.x } else { at.y })
                .into()
        }
    }
}

/// The column values that every input has in common, for a report on all the inputs.
#[derive(Default)]
pub struct Shared(Option<Vec<(&'static str, Value<'static>)>>);

impl Shared {
    pub fn add(&mut self, input: &Provenance, report: &Report) {
        let describes_input =
            |name: &&str| OF_ANY_INPUT.contains(name) || name.starts_with("paste");
        let first = || {
            report
                .names()
                .filter(describes_input)
                .map(|name| (name, input_value(input, name).into_owned()))
                .collect()
        };
        self.0.get_or_insert_with(first).retain(|(name, value)| *value == input_value(input, name));
    }

    pub fn value(&self, column: &str) -> Value<'static> {
        self.0
            .iter()
            .flatten()
            .find(|(name, _)| *name == column)
            .map(|(_, value)| value.clone())
            .into()
    }
}
