//! Writes a start in the way that the program under test reads one.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::command::fill_in_numbers;
use super::starts::Start;
use crate::format::{self, Credits, Document, Format, Notation, ReadOptions, Reader, Subject};
use crate::pattern::Pattern;
use crate::run::open;
use crate::system::memory;
use crate::world::{Grid, Point, Rect, Size, Space, WriteError};

const PLACEHOLDERS: [&str; 3] = ["{width}", "{height}", "{gens}"];
const SEPARATORS: [&str; 9] = ["", " ", ",", ", ", ";", "; ", "\t", "|", "  "];
const LONGEST_SAMPLE: u64 = 1 << 20;

pub struct StartNotation {
    /// Some programs go by the ending of a file's name.
    pub ending: String,
    form: Form,
    has_square_sample: bool,
}

enum Form {
    Rows(Rows),
    Format {
        format: Format,
        /// The rule of RLE is followed by the grid's size and edges, which only some programs know.
        names_space: bool,
    },
}

/// Text that is written to the letter, whatever the cells. The lines around the rows may have
/// placeholders.
struct Rows {
    above: String,
    row: RowForm,
    line_end: &'static str,
    /// This starts with the last row's line end, if that has one.
    below: String,
}

#[derive(Default)]
struct RowForm {
    opening: String,
    /// The dead and the live symbol.
    symbols: [String; 2],
    separator: &'static str,
    closing: String,
}

impl StartNotation {
    pub fn of_format(format: Format, notation: Notation) -> Result<Self> {
        let ending = match format {
            Format::Text | Format::Coordinates | Format::SizedList => "txt",
            Format::Cells => "cells",
            Format::Rle => "rle",
            Format::Life105 | Format::Life106 => "lif",
            Format::Macrocell => "mc",
            Format::Pbm => "pbm",
            Format::Pgm => "pgm",
            Format::Npy => "npy",
            Format::Csv => "csv",
            Format::Json => "json",
            Format::Apgcode | Format::MCell | Format::Picture | Format::EmptyList => {
                bail!(
                    "starts cannot be written in this format; use text, csv, json, rle or another of --start-as"
                )
            }
        };
        let form = match format {
            Format::Text => {
                let symbols = [notation.dead, notation.alive].map(|symbol| symbol.to_string());
                let row = RowForm { symbols, ..RowForm::default() };
                Form::Rows(Rows { above: String::new(), row, line_end: "\n", below: "\n".into() })
            }
            _ => Form::Format { format, names_space: true },
        };
        Ok(Self { ending: ending.into(), form, has_square_sample: false })
    }

    /// Copies the notation of a sample. If the starts are all `square`, it need not tell which side
    /// its size line gives first.
    pub fn like(path: &Path, options: ReadOptions, are_square: bool) -> Result<Self> {
        let mut bytes = Vec::new();
        let mut file = open(path)?.take(LONGEST_SAMPLE + 1);
        file.read_to_end(&mut bytes).context("cannot read")?;
        ensure!(bytes.len() as u64 <= LONGEST_SAMPLE, "this is over 1 MiB; give a smaller sample");
        let text = str::from_utf8(&bytes).ok().map(|text| text.trim_start_matches('\u{feff}'));
        let document = match text {
            Some(text) => read_sample(without_placeholders(text).as_bytes(), options)?,
            None => read_sample(&bytes, options)?,
        };
        let rows = text
            .filter(|_| document.format.is_grid())
            .map(|text| Rows::like(text, &document, are_square));
        let mut notation = match rows.transpose()?.flatten() {
            Some(rows) => {
                let has_square_sample =
                    document.frame.is_some_and(|it| it.size.width == it.size.height);
                Self { ending: "txt".into(), form: Form::Rows(rows), has_square_sample }
            }
            None if document.format == Format::Text => bail!(
                "its rows cannot be copied; give a sample in UTF-8 whose rows are full, and all alike but for their cells"
            ),
            None => Self::of_format(document.format, document.notation)?,
        };
        if let Form::Format { names_space, .. } = &mut notation.form {
            *names_space = matches!(document.space, Some(Space::Finite(..)));
        }
        if let Some(ending) = path.extension().and_then(|ending| ending.to_str()) {
            notation.ending = ending.into();
        }
        Ok(notation)
    }

    /// Whether one number stands for both sides, so that only squares can be written.
    pub fn states_one_side(&self) -> bool {
        self.has_square_sample && self.mentions("{width}") && !self.mentions("{height}")
    }

    pub fn mentions(&self, placeholder: &str) -> bool {
        matches!(&self.form, Form::Rows(rows) if rows.above.contains(placeholder) || rows.below.contains(placeholder))
    }

    /// `pattern` is the start in its space and under its rule.
    pub fn write(&self, start: &Start, pattern: &Pattern) -> Result<Vec<u8>> {
        let (format, names_space) = match self.form {
            Form::Rows(ref rows) => return rows.write(start).map(String::into_bytes),
            Form::Format { format, names_space } => (format, names_space),
        };
        let credits = Credits::default();
        let notation = Notation::default();
        let mut subject = Subject::of(pattern, &credits, &notation);
        if !names_space {
            subject.space = Space::Plane;
        }
        let mut bytes = Vec::new();
        match format::write(&mut bytes, format, &subject) {
            Ok(()) => {}
            Err(WriteError::Refused(reason)) => return Err(reason),
            Err(WriteError::Output(cause)) => return Err(cause.into()),
        }
        if format == Format::Coordinates {
            // These are the lines of Life 1.06 without its first.
            bytes.drain(..=bytes.iter().position(|&byte| byte == b'\n').unwrap_or_default());
        }
        Ok(bytes)
    }
}

fn read_sample(bytes: &[u8], options: ReadOptions) -> Result<Document> {
    let mut reader = Reader::new(Box::new(bytes), ReadOptions { rule_overridden: true, ..options });
    let document = reader.next().context("this holds no grid")??;
    ensure!(!document.in_stream, "this holds several grids; give a sample of one");
    Ok(document)
}

/// Makes a comment of each line that has a placeholder, so that the other lines keep their places.
fn without_placeholders(text: &str) -> String {
    let has_one = |line: &str| PLACEHOLDERS.iter().any(|placeholder| line.contains(placeholder));
    text.split_inclusive('\n').map(|line| if has_one(line) { "# a size\n" } else { line }).collect()
}

impl Rows {
    /// Finds a form that gives exactly the sample's rows, if there is one.
    fn like(text: &str, document: &Document, are_square: bool) -> Result<Option<Self>> {
        let size = document.frame.unwrap_or_default().size;
        let grid = document.cells.view(Rect::new(Point::ORIGIN, size)).to_grid()?;
        let lines = Vec::from_iter(text.split_inclusive('\n'));
        let Notation { dead, alive, .. } = document.notation;
        let blanks = " ".repeat(alive.width());
        let [dead, alive] = [dead.as_str(), alive.as_str()];
        let pairs = [[dead, alive], [&blanks, alive], ["0", "1"], ["0", "255"]];
        let forms =
            pairs.into_iter().flat_map(|pair| SEPARATORS.map(|separator| (pair, separator)));
        let mut found = forms.flat_map(|(pair, separator)| {
            let places = lines.windows(grid.height()).enumerate().rev();
            let grid = &grid;
            places.filter_map(move |(top, rows)| {
                Some((top, RowForm::of(rows, grid, pair, separator)?))
            })
        });
        let Some((top, row)) = found.next() else { return Ok(None) };
        let last = lines[top + grid.height() - 1];
        let line_end = if text.contains("\r\n") { "\r\n" } else { "\n" };
        let below = if last.ends_with('\n') { line_end } else { "" }.to_owned();
        let below = below + &lines[top + grid.height()..].concat();
        let above = with_placeholders(&lines[..top], size, are_square)?;
        Ok(Some(Self { above, row, line_end, below }))
    }

    fn write(&self, start: &Start) -> Result<String> {
        let Start { grid, .. } = start;
        let widest =
            self.row.symbols.iter().map(String::len).max().unwrap_or(0) + self.row.separator.len();
        memory::check(4 * grid.size().cells() * widest as u128, "the start as text")?;
        let rows = (0..grid.height()).map(|y| {
            let RowForm { opening, symbols, separator, closing } = &self.row;
            let cells = joined(grid, y, symbols.each_ref().map(String::as_str), separator);
            format!("{opening}{cells}{closing}")
        });
        let rows = Vec::from_iter(rows).join(self.line_end);
        Ok(fill_in_numbers(&self.above, start) + &rows + &fill_in_numbers(&self.below, start))
    }
}

impl RowForm {
    fn of(
        lines: &[&str],
        grid: &Grid,
        symbols: [&str; 2],
        separator: &'static str,
    ) -> Option<Self> {
        let line = |y: usize| lines[y].trim_end_matches(['\r', '\n']);
        let (opening, closing) = line(0).split_once(&joined(grid, 0, symbols, separator))?;
        let is_row =
            |y| line(y) == format!("{opening}{}{closing}", joined(grid, y, symbols, separator));
        let is_plain = |text: &str| !text.contains(char::is_alphanumeric);
        (is_plain(opening) && is_plain(closing) && (1..grid.height()).all(is_row)).then(|| Self {
            opening: opening.into(),
            symbols: symbols.map(String::from),
            separator,
            closing: closing.into(),
        })
    }
}

fn joined(grid: &Grid, y: usize, symbols: [&str; 2], separator: &str) -> String {
    let cells = (0..grid.width()).map(|x| symbols[usize::from(grid.is_alive(x, y))]);
    Vec::from_iter(cells).join(separator)
}

/// Puts placeholders for the numbers that give the sample's size, unless it has its own.
fn with_placeholders(lines: &[&str], size: Size, are_square: bool) -> Result<String> {
    let text = lines.concat();
    if text.contains("{width}") || text.contains("{height}") {
        return Ok(text);
    }
    let mut sides =
        vec![(size.width.to_string(), "{width}"), (size.height.to_string(), "{height}")];
    let mut filled = String::new();
    for line in lines {
        let is_comment = line.trim_start().starts_with(['!', '#', '/', '%']);
        for word in
            line.as_bytes().chunk_by(|one, other| one.is_ascii_digit() == other.is_ascii_digit())
        {
            let word = str::from_utf8(word).expect("it is cut at digits");
            // The digit of netpbm's `P2` is no size.
            let may_be_side = !is_comment && filled != "P";
            match sides.iter().position(|(number, _)| may_be_side && number == word) {
                Some(at) => filled += sides.remove(at).1,
                None => filled += word,
            }
        }
    }
    ensure!(
        size.width != size.height || !sides.is_empty() || are_square,
        "its grid is square, so its size does not show which side comes first; give an oblong sample, or write {{width}} and {{height}} for the numbers"
    );
    Ok(filled)
}
