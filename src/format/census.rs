//! Reads a census back from CSV, as `life` wrote it or a spreadsheet saved it again.
//!
//! The header decides the separator and the order of the columns. It may come again, as it does
//! when results are joined with `cat`, and a title may stand above it.

use std::collections::BTreeSet;
use std::io::Read;

use anyhow::{Context, Result, ensure};

use super::apgcode;
use super::input::Input;
use crate::rule::RuleString;
use crate::world::{Place, Tally, UNKNOWN, excerpt};

const SEPARATORS: [char; 3] = [',', ';', '\t'];
const LONGEST_ROW: usize = 1 << 20;
const REMEDY: &str = "--merge reads what 'life census --to csv' writes";

struct CsvField {
    text: String,
    place: Place,
}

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
    let has_object = |separator| fields(row, separator, start).iter().any(CsvField::is_object);
    let has_count = |header: &CensusColumns| {
        fields(row, header.separator, start).get(header.count).and_then(CsvField::count).is_some()
    };
    !SEPARATORS.into_iter().any(has_object) && !header.is_some_and(has_count)
}

/// Reads one line, or several if a quoted field runs over them.
fn next_row(source: &mut Input) -> Result<Option<(Place, String)>> {
    let start = source.place();
    let mut row = String::new();
    let mut is_quoted = false;
    loop {
        let place = source.place();
        let Some(line) = source.peek_line(0).context("cannot read")? else {
            ensure!(!is_quoted, "{start}: a quotation mark in this row is never closed; close it");
            return Ok(None);
        };
        ensure!(!line.is_cut && row.len() < LONGEST_ROW, "{start}: this row is too long; {REMEDY}");
        let text = str::from_utf8(line.text).map_err(|error| {
            let place = place.after(&line.text[..error.valid_up_to()]);
            place.error("this is not Unicode text; save the file as CSV in UTF-8")
        })?;
        row += text;
        is_quoted ^= text.matches('"').count() % 2 == 1;
        let length = text.len();
        source.consume(length, false);
        if !is_quoted {
            return Ok(Some((start, row)));
        }
        row.push('\n');
    }
}

/// Splits a row into fields, and removes their quotation marks and the blanks around them. The
/// `csv` crate would not give each field's column, which the messages need.
fn fields(row: &str, separator: char, mut place: Place) -> Vec<CsvField> {
    let mut fields = Vec::new();
    let mut field = CsvField { text: String::new(), place };
    let mut symbols = row.chars().peekable();
    let mut is_quoted = false;
    while let Some(symbol) = symbols.next() {
        place.column += 1;
        match symbol {
            '"' if is_quoted && symbols.next_if_eq(&'"').is_some() => {
                place.column += 1;
                field.text.push('"');
            }
            '"' => is_quoted = !is_quoted,
            '\n' => {
                place = Place::line(place.line + 1);
                field.text.push('\n');
            }
            _ if symbol == separator && !is_quoted => {
                fields.push(std::mem::replace(&mut field, CsvField { text: String::new(), place }));
            }
            _ => field.text.push(symbol),
        }
    }
    fields.push(field);
    fields.into_iter().map(|field| CsvField { text: field.text.trim().into(), ..field }).collect()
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
        if !code.is_object() {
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

impl CsvField {
    fn is_object(&self) -> bool {
        let bytes = self.text.as_bytes();
        let is_one_word = bytes.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_');
        self.text == UNKNOWN || is_one_word && apgcode::is_code(bytes)
    }

    /// A spreadsheet that shows 1.23E+11 has lost digits, and 1.000 may be one or a thousand.
    fn count(&self) -> Option<u64> {
        let digits = match self.text.split_once(['.', ',']) {
            None => &self.text,
            Some((_, "000")) => return None,
            Some((whole, fraction)) => fraction.bytes().all(|it| it == b'0').then_some(whole)?,
        };
        digits.parse().ok()
    }

    fn unlike(&self, expected: &str) -> anyhow::Error {
        self.place.error(format_args!("found '{}', expected {expected}", excerpt(&self.text)))
    }
}
