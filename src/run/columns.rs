//! Chooses the columns of a report, and fills in those that describe the input, which any report
//! may have.

use anyhow::{Result, bail};

use super::input::InputPlan;
use super::item::Provenance;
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
        let swept = input.swept_columns();
        let mut names = Vec::new();
        if self.columns.is_none_or(|asked| asked.starts_with('+')) {
            names.extend(usual);
            // The inputs of different rules are never taken together.
            names.extend(swept.iter().filter(|&&it| rows == RowSubject::OneInput || it == "rule"));
        }
        let mut known = [usual, optional, &OF_ANY_INPUT].concat();
        known.extend(swept.iter().filter(|&&name| !OF_ANY_INPUT.contains(&name)));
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

/// The value of a column that describes an input.
pub fn input_value<'a>(input: &'a Provenance, column: &str) -> Value<'a> {
    if let Some((_, value)) = input.swept.iter().find(|(name, _)| *name == column) {
        return value.clone();
    }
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
        _ => Value::Null,
    }
}

/// What a column of an input stands for in the name of a file.
pub fn input_text(input: &Provenance, column: &str) -> String {
    input_value(input, column).text().unwrap_or_default()
}

/// The column values that every input has in common, for a report on all the inputs.
#[derive(Default)]
pub struct Shared(Option<Vec<(&'static str, Value<'static>)>>);

impl Shared {
    pub fn add(&mut self, input: &Provenance, report: &Report) {
        let describes_input = |name: &&str| {
            OF_ANY_INPUT.contains(name) || input.swept.iter().any(|(swept, _)| swept == name)
        };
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
