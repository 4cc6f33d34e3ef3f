//! Writes rows under named columns, as a table, CSV, TSV or JSON.
//!
//! Nothing is written before the first row, so a run that fails at once leaves no header behind.

use std::borrow::Cow;
use std::io::{self, Write};
use std::mem;

use super::escape::{csv_field, json_string, printable};
use super::fit::width;

/// A table aligns this many rows at a time. Later rows may widen its columns.
const PAGE_ROWS: usize = 1000;
/// A longer value, such as the apgcode of a gun, pushes only its own row out of line.
const WIDEST_ALIGNED: usize = 120;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReportFormat {
    Table,
    Csv,
    Tsv,
    /// JSON Lines, with an object for each row.
    Json,
}

/// Numbers are written with all their digits.
#[derive(Clone, PartialEq, Eq)]
pub enum Value<'a> {
    Null,
    Count(u128),
    Offset(i64),
    /// A number with a fraction, in the digits that are to be written.
    Decimal(String),
    Text(Cow<'a, str>),
}

pub struct Report {
    format: ReportFormat,
    columns: Vec<Column>,
    has_header: bool,
    /// The rows of a table that wait to be lined up.
    page: Vec<Vec<String>>,
}

struct Column {
    name: &'static str,
    width: usize,
    holds_numbers: bool,
    /// A table leaves this column out until some row has a value in it.
    is_hidden: bool,
}

impl Report {
    pub fn new(format: ReportFormat, names: &[&'static str]) -> Self {
        let column =
            |&name| Column { name, width: width(name), holds_numbers: false, is_hidden: false };
        let columns = names.iter().map(column).collect();
        Self { format, columns, has_header: false, page: Vec::new() }
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.columns.iter().map(|column| column.name)
    }

    /// In a table or a list, these columns are left out for as long as they are empty.
    pub fn hide_while_empty(&mut self, is_hidden: impl Fn(&str) -> bool) {
        self.columns.iter_mut().for_each(|column| column.is_hidden = is_hidden(column.name));
    }

    /// Writes a lone row for reading, with a line for each column.
    pub fn write_list<'a>(
        mut self,
        out: &mut dyn Write,
        mut value: impl FnMut(&'static str) -> Value<'a>,
    ) -> io::Result<()> {
        let lines = Vec::from_iter(self.columns.iter_mut().filter_map(|column| {
            let cell = column.fit(&value(column.name));
            (!column.is_hidden).then_some((column.name, cell))
        }));
        let widest = lines.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
        lines.iter().try_for_each(|(name, cell)| writeln!(out, "{name:widest$}  {cell}"))
    }

    /// Asks for the value of each column by its name.
    pub fn write_named<'a>(
        &mut self,
        out: &mut dyn Write,
        value: impl FnMut(&'static str) -> Value<'a>,
    ) -> io::Result<()> {
        let row = Vec::from_iter(self.names().map(value));
        self.write_row(out, &row)
    }

    /// Takes a value for each column.
    pub fn write_row(&mut self, out: &mut dyn Write, row: &[Value]) -> io::Result<()> {
        debug_assert_eq!(row.len(), self.columns.len());
        match self.format {
            ReportFormat::Table => {
                let cells = self.columns.iter_mut().zip(row).map(|(column, value)| {
                    // The header is written again when a hidden column first gets a value.
                    self.has_header &= !column.is_hidden || *value == Value::Null;
                    column.fit(value)
                });
                self.page.push(cells.collect());
                if self.page.len() < PAGE_ROWS { Ok(()) } else { self.finish(out) }
            }
            ReportFormat::Csv | ReportFormat::Tsv => {
                self.write_header(out)?;
                let separator = if self.format == ReportFormat::Tsv { b"\t" } else { b"," };
                for (index, value) in row.iter().enumerate() {
                    out.write_all(if index == 0 { b"" } else { separator })?;
                    value.write(out, "", csv_field)?;
                }
                out.write_all(b"\n")
            }
            ReportFormat::Json => {
                for (index, (column, value)) in self.columns.iter().zip(row).enumerate() {
                    write!(out, "{}\"{}\":", if index == 0 { '{' } else { ',' }, column.name)?;
                    value.write(out, "null", json_string)?;
                }
                out.write_all(b"}\n")
            }
        }
    }

    /// Writes the rows that are held back, and the header if it is due. More rows may follow.
    pub fn finish(&mut self, out: &mut dyn Write) -> io::Result<()> {
        self.write_header(out)?;
        mem::take(&mut self.page).iter().try_for_each(|row| self.write_aligned(out, row))
    }

    fn write_header(&mut self, out: &mut dyn Write) -> io::Result<()> {
        if mem::replace(&mut self.has_header, true) {
            return Ok(());
        }
        let names: Vec<String> = self.columns.iter().map(|column| column.name.into()).collect();
        match self.format {
            ReportFormat::Table => self.write_aligned(out, &names),
            ReportFormat::Csv => writeln!(out, "{}", names.join(",")),
            ReportFormat::Tsv => writeln!(out, "{}", names.join("\t")),
            ReportFormat::Json => Ok(()),
        }
    }

    fn write_aligned(&self, out: &mut dyn Write, cells: &[String]) -> io::Result<()> {
        let mut line = String::new();
        for (column, cell) in self.columns.iter().zip(cells).filter(|(column, _)| !column.is_hidden)
        {
            let gap = " ".repeat(column.width.saturating_sub(width(cell)));
            let [left, right] = if column.holds_numbers { [&gap, cell] } else { [cell, &gap] };
            line.extend([left, right, "  "]);
        }
        writeln!(out, "{}", line.trim_end())
    }
}

impl Column {
    /// Formats the value for a table, and widens the column to fit it.
    fn fit(&mut self, value: &Value) -> String {
        let cell = value.text().map_or("-".into(), |text| printable(&text).into_owned());
        self.holds_numbers |=
            matches!(value, Value::Count(_) | Value::Offset(_) | Value::Decimal(_));
        self.is_hidden &= *value == Value::Null;
        if width(&cell) <= WIDEST_ALIGNED {
            self.width = self.width.max(width(&cell));
        }
        cell
    }
}

impl Value<'_> {
    pub fn into_owned(self) -> Value<'static> {
        match self {
            Self::Null => Value::Null,
            Self::Count(count) => Value::Count(count),
            Self::Offset(offset) => Value::Offset(offset),
            Self::Decimal(digits) => Value::Decimal(digits),
            Self::Text(text) => Value::Text(text.into_owned().into()),
        }
    }

    /// How it is spelled before any quoting, unless it is null.
    pub fn text(&self) -> Option<String> {
        match self {
            Self::Null => None,
            Self::Count(count) => Some(count.to_string()),
            Self::Offset(offset) => Some(offset.to_string()),
            Self::Decimal(digits) => Some(digits.clone()),
            Self::Text(text) => Some(text.to_string()),
        }
    }

    fn write(&self, out: &mut dyn Write, null: &str, quote: fn(&str) -> String) -> io::Result<()> {
        match self {
            Self::Null => out.write_all(null.as_bytes()),
            Self::Count(count) => write_number(out, *count),
            Self::Offset(offset) => {
                out.write_all(if *offset < 0 { b"-" } else { b"" })?;
                write_number(out, offset.unsigned_abs().into())
            }
            Self::Decimal(digits) => out.write_all(digits.as_bytes()),
            Self::Text(text) => out.write_all(quote(text).as_bytes()),
        }
    }
}

/// Most numbers of a long report are small, and those take a fifth of the time this way.
fn write_number(out: &mut dyn Write, number: u128) -> io::Result<()> {
    let digits = [100, 10, 1].map(|unit| b'0' + (number as u32 / unit % 10) as u8);
    match number {
        0..10 => out.write_all(&digits[2..]),
        10..100 => out.write_all(&digits[1..]),
        100..1000 => out.write_all(&digits),
        _ => write!(out, "{number}"),
    }
}

macro_rules! values_from {
    ($($source:ty => $variant:ident),*) => {$(
        impl<'a> From<$source> for Value<'a> {
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

values_from!(u64 => Count, u128 => Count, i64 => Offset);
values_from!(&'a str => Text, String => Text, Cow<'a, str> => Text);

impl<T: Into<Self>> From<Option<T>> for Value<'_> {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(format: ReportFormat) -> String {
        let mut report = Report::new(format, &["name", "n"]);
        let mut out = Vec::new();
        report.write_row(&mut out, &["碁,\n".into(), (-12i64).into()]).unwrap();
        report.write_row(&mut out, &[Value::Null, 7u64.into()]).unwrap();
        report.finish(&mut out).unwrap();
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn a_very_long_value_does_not_widen_the_other_rows() {
        let mut report = Report::new(ReportFormat::Table, &["code", "n"]);
        let mut out = Vec::new();
        let long = "x".repeat(WIDEST_ALIGNED + 1);
        report.write_row(&mut out, &[long.as_str().into(), 1u64.into()]).unwrap();
        report.write_row(&mut out, &["xs4".into(), 2u64.into()]).unwrap();
        report.finish(&mut out).unwrap();
        assert_eq!(String::from_utf8(out).unwrap(), format!("code  n\n{long}  1\nxs4   2\n"));
    }

    #[test]
    fn each_format_spells_text_numbers_and_nothing_in_its_own_way() {
        #[cfg(feature = "extras")]
        assert_eq!(written(ReportFormat::Table), "name     n\n碁,\\n  -12\n-        7\n");
        #[cfg(not(feature = "extras"))]
        assert_eq!(written(ReportFormat::Table), "name    n\n碁,\\n  -12\n-       7\n");
        assert_eq!(written(ReportFormat::Csv), "name,n\n\"碁,\\n\",-12\n,7\n");
        let json = "{\"name\":\"碁,\\u000a\",\"n\":-12}\n{\"name\":null,\"n\":7}\n";
        assert_eq!(written(ReportFormat::Json), json);
    }
}
