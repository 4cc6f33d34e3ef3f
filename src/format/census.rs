//! Reads a census back from CSV, as `life` wrote it or a spreadsheet saved it again.
//!
//! The header decides the separator and the order of the columns. It may come again, as it does
//! when results are joined with `cat`, and a title may stand above it.

use std::collections::BTreeSet;
use std::io::Read;

use anyhow::{Result, ensure};

use super::apgcode;
use super::csv::{CsvField, SEPARATORS, fields, next_row};
use super::input::Input;
use crate::rule::RuleString;
use crate::world::{Place, Tally, UNKNOWN, excerpt};

const REMEDY: &str = "--merge reads what 'life census --to csv' writes";

/// Which field of a row holds what.
struct CensusColumns {
    separator: char,
    width: usize,
    code: usize,
    name: Option<usize>,
    count: usize,
    sample: Option<usize>,
    /// The output of `--each` has this column, and an object's first row there gives its sample.
    source: Option<usize>,
    rule: Option<usize>,
}

#[derive(Default)]
pub struct Census {
    pub tally: Tally,
    pub has_title: bool,
    /// The names in its headers, in lower case.
    pub columns: BTreeSet<String>,
    /// The rule that its rows record, if they do, in its usual spelling.
    pub rule: Option<String>,
}

pub fn read(source: Box<dyn Read + Send>) -> Result<Census> {
    let mut source = Input::new(source);
    let mut census = Census::default();
    let mut header: Option<CensusColumns> = None;
    // This holds the first error since the last good row. It is dropped if a header follows,
    // because the bad rows were then a title.
    let mut unless_title = None;
    while let Some((start, row)) = next_row(&mut source)? {
        // Each file that was joined with `cat` may start with its own byte-order mark.
        let row = row.trim_start_matches('\u{feff}');
        let is_filler = |symbol: char| symbol.is_whitespace() || ",;\"".contains(symbol);
        if row.strip_prefix("sep=").unwrap_or(row).chars().all(is_filler) {
            continue;
        }
        if let Some(found) = CensusColumns::of(row, start) {
            let names = fields(row, found.separator, start).into_iter().map(|it| it.text);
            census.columns.extend(names.filter(|it| !it.is_empty()).map(|it| it.to_lowercase()));
            census.has_title |= unless_title.take().is_some();
            header = Some(found);
            continue;
        }
        let added = match &header {
            Some(header) => header.add(row, start, &mut census),
            None => Err(start.error(format_args!(
                "found '{}', expected the header apgcode,name,count; {REMEDY}",
                excerpt(row),
            ))),
        };
        match added {
            Err(error) if may_be_title(row, start, header.as_ref()) => {
                unless_title.get_or_insert(error);
            }
            _ => {
                unless_title.take().map_or(added, Err)?;
                source.mark_data();
            }
        }
    }
    unless_title.map_or(Ok(()), Err)?;
    ensure!(header.is_some(), "there is no census here, not even a header; {REMEDY}");
    Ok(census)
}

/// A row with an object or a count in it is data, however bad, and must not be skipped.
fn may_be_title(row: &str, start: Place, header: Option<&CensusColumns>) -> bool {
    let has_object = |separator| fields(row, separator, start).iter().any(is_object);
    let has_count = |header: &CensusColumns| {
        fields(row, header.separator, start).get(header.count).and_then(CsvField::count).is_some()
    };
    !SEPARATORS.into_iter().any(has_object) && !header.is_some_and(has_count)
}

impl CensusColumns {
    fn of(row: &str, start: Place) -> Option<Self> {
        SEPARATORS.into_iter().find_map(|separator| {
            let titles = fields(row, separator, start);
            let column = |title| titles.iter().position(|it| it.text.eq_ignore_ascii_case(title));
            Some(Self {
                separator,
                width: titles.len(),
                code: column("apgcode")?,
                name: column("name"),
                count: column("count")?,
                sample: column("sample"),
                source: column("source"),
                rule: column("rule"),
            })
        })
    }

    fn add(&self, row: &str, start: Place, census: &mut Census) -> Result<()> {
        let fields = fields(row, self.separator, start);
        let has_too_many = fields.iter().skip(self.width).any(|field| !field.text.is_empty());
        if has_too_many || fields.len() <= self.code.max(self.count) {
            let found = fields.len();
            let width = self.width;
            return Err(start.error(format_args!(
                "the header has {width} fields and this row has {found}; make them agree"
            )));
        }
        let code = &fields[self.code];
        let count = &fields[self.count];
        // `--each` has such a row for an input that leaves nothing.
        if code.text.is_empty() && count.count() == Some(0) {
            return Ok(());
        } else if !is_object(code) {
            return Err(code.unlike("an apgcode, such as xs4_33, or unknown"));
        }
        let number = count.count().ok_or_else(|| {
            count.unlike("a count in plain digits, below 2^64, with no separator or exponent")
        })?;
        let text = |column: Option<usize>| {
            Some(fields.get(column?)?.text.clone()).filter(|text| !text.is_empty())
        };
        if let Some(rule) = text(self.rule) {
            let rule = rule.parse().map_or(rule, |known: RuleString| known.rule.to_string());
            let first = census.rule.get_or_insert_with(|| rule.clone());
            ensure!(
                *first == rule,
                "{start}: this row is of the rule {}, and those above it of {}; merge each rule apart",
                excerpt(&rule),
                excerpt(first),
            );
        }
        (census.tally.add(
            code.text.clone(),
            text(self.name),
            text(self.sample.or(self.source)),
            number,
        ))
        .map_err(|error| count.place.error(error))
    }
}

fn is_object(field: &CsvField) -> bool {
    let bytes = field.text.as_bytes();
    let is_one_word = bytes.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_');
    field.text == UNKNOWN || is_one_word && apgcode::is_code(bytes)
}
