//! The rows and fields of a table, as `life` writes one or a spreadsheet saves it.

use anyhow::{Context, Result, ensure};

use super::input::Input;
use crate::world::{Place, excerpt};

pub const SEPARATORS: [char; 3] = [',', ';', '\t'];
const LONGEST_ROW: usize = 1 << 20;

pub struct CsvField {
    pub text: String,
    pub place: Place,
}

/// Reads one line, or several if a quoted field runs over them.
pub fn next_row(source: &mut Input) -> Result<Option<(Place, String)>> {
    let start = source.place();
    let mut row = String::new();
    let mut is_quoted = false;
    loop {
        let place = source.place();
        let Some(line) = source.peek_line(0).context("cannot read")? else {
            ensure!(!is_quoted, "{start}: a quotation mark in this row is never closed; close it");
            return Ok(None);
        };
        ensure!(!line.is_cut && row.len() < LONGEST_ROW, "{start}: this row is over 1 MiB long");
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
pub fn fields(row: &str, separator: char, mut place: Place) -> Vec<CsvField> {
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

impl CsvField {
    /// A spreadsheet that shows 1.23E+11 has lost digits, and 1.000 may be one or a thousand.
    pub fn count(&self) -> Option<u64> {
        let digits = match self.text.split_once(['.', ',']) {
            None => &self.text,
            Some((_, "000")) => return None,
            Some((whole, fraction)) => fraction.bytes().all(|it| it == b'0').then_some(whole)?,
        };
        digits.parse().ok()
    }

    pub fn unlike(&self, expected: &str) -> anyhow::Error {
        self.place.error(format_args!("found '{}', expected {expected}", excerpt(&self.text)))
    }
}
