//! Reads the rows of a grid under a rule of more than two states, in which digits are states.
//!
//! A row is one character a cell, or numbers between blanks, commas or brackets. A grid that is
//! written in any other way is left to the reader of two states.

use anyhow::{Context, Result};

use super::heading::PrintedHeading;
use super::map::{Alphabet, Meaning};
use super::split::{End, Preamble};
use crate::format::input::Input;
use crate::format::limits::MOST_ROWS;
use crate::format::line_kind::{CommentKind, is_prose, is_wordy_comment};
use crate::format::lines::{quoted, take_line};
use crate::format::notation::{Notation, Separator};
use crate::format::{BlankLines, Document, Format, Place, ReadOptions};
use crate::world::{CellsBuilder, Point, Size};

fn is_gap(alphabet: Alphabet, character: char) -> bool {
    matches!(alphabet.meaning(character), Meaning::Blank | Meaning::Delimiter | Meaning::Quote)
        || "[]".contains(character)
}

fn is_title(text: &[u8]) -> bool {
    is_prose(text) || PrintedHeading::of(text).is_some()
}

/// How many lines lie above the rows, if they are of a shape that this module reads.
pub fn lines_above(input: &mut Input, options: ReadOptions) -> Result<Option<usize>> {
    let alphabet = Alphabet::of(options);
    let (mut offset, mut above, mut has_rows, mut has_blanks) = (0, 0, false, false);
    while let Some(line) = input.peek_line(offset)? {
        offset += line.text.len() + 1;
        let text = String::from_utf8_lossy(line.text);
        let mut fields = text.split(|it| is_gap(alphabet, it)).filter(|field| !field.is_empty());
        let has_fractions = text.contains('.')
            && fields.clone().count() > 1
            && fields.all(|field| field.parse().is_ok_and(f64::is_finite));
        let is_title = !has_rows && !has_fractions && is_title(line.text);
        if line.text.is_empty() || is_wordy_comment(line.text) || is_title {
            above += usize::from(!has_rows);
            continue;
        }
        let is_cell = |it: char| {
            it.is_ascii_digit() || matches!(alphabet.meaning(it), Meaning::Alive | Meaning::Dead)
        };
        let has_state = has_fractions || text.contains(|it| matches!(it, '2'..='9'));
        if !has_rows && !has_state && !text.chars().all(|it| is_cell(it) || is_gap(alphabet, it)) {
            return Ok(None);
        }
        (has_rows, has_blanks) = (true, has_blanks || text.contains(' '));
        // With neither a digit nor a dead symbol among them, blanks are cells and no gaps.
        if has_state || text.contains(|it| it == '1' || alphabet.meaning(it) == Meaning::Dead) {
            return Ok(Some(above));
        }
    }
    Ok((has_rows && !has_blanks).then_some(above))
}

struct Rows {
    alphabet: Alphabet,
    states: u16,
    builder: CellsBuilder,
    size: Size,
    /// These blank lines are dead rows if another row follows.
    blank_lines: u64,
    /// The first row settles it.
    notation: Option<Notation>,
    has_brackets: bool,
    first_short_row: Option<Place>,
    /// If dead cells are spelled out, a delimiter that ends every row adds no column.
    spells_dead_cells: bool,
    has_last_field: bool,
}

/// Reads one grid under a rule of so many states.
pub fn read(
    input: &mut Input,
    options: ReadOptions,
    states: u16,
    preamble: &mut Preamble,
) -> Result<(Document, End)> {
    let mut rows = Rows {
        alphabet: Alphabet::of(options),
        states,
        builder: CellsBuilder::new(),
        size: Size::default(),
        blank_lines: 0,
        notation: None,
        has_brackets: false,
        first_short_row: None,
        spells_dead_cells: false,
        has_last_field: false,
    };
    let mut line = Vec::new();
    let end = loop {
        if rows.size.height > 0
            && let Some(end) = preamble.end_at(input)?
        {
            break end;
        }
        let Some((next, place)) = input.peek_next()? else { break End::Pattern };
        let is_comment = CommentKind::of(next.text).is_some() || is_wordy_comment(next.text);
        if is_comment {
            preamble.take_comment(next, place)?;
        }
        take_line(input, &mut line)?;
        match (line.trim_ascii(), options.blank_lines) {
            _ if is_comment => {}
            ([], Some(BlankLines::Split)) => break preamble.end_here(input)?,
            ([], meaning) => {
                rows.blank_lines +=
                    u64::from(meaning != Some(BlankLines::Skip) && !rows.has_brackets)
            }
            (text, _) => {
                rows.take_line(&String::from_utf8_lossy(&line), place)?;
                input.mark_data();
                if text.starts_with(b"[[") && text.ends_with(b"]]") {
                    break preamble.end_here(input).map(|_| End::Pattern)?;
                }
            }
        }
    };
    if options.blank_lines == Some(BlankLines::Rows) {
        rows.size.height += rows.blank_lines;
    }
    rows.size.width -= u64::from(rows.spells_dead_cells && !rows.has_last_field);
    if rows.size.cells() == 0 {
        return Err(input
            .place()
            .error("found no row of cells; write '.' for dead and a digit for each other state"));
    } else if let Some(place) = rows.first_short_row {
        preamble.declared.note(
            place,
            "the rows differ in length, so the short ones were filled with dead cells",
        );
    }
    let cells = rows.builder.finish().context(input.place())?;
    let format = if rows.has_brackets { Format::Json } else { Format::Text };
    let document = Document {
        format,
        notation: rows.notation.unwrap_or_default(),
        ..Document::of_grid(cells, rows.size)
    };
    Ok((document, end))
}

impl Rows {
    /// Each closing bracket ends a row, as the line's end does.
    fn take_line(&mut self, line: &str, start: Place) -> Result<()> {
        self.has_brackets |= line.contains(']');
        for row in line.split(']') {
            let (alphabet, place) = (self.alphabet, |part: &str| {
                start.after(&line.as_bytes()[..part.as_ptr().addr() - line.as_ptr().addr()])
            });
            // In a spreadsheet an empty field is a dead cell, so its delimiters all count.
            let is_sheet = !self.has_brackets && !line.contains('[');
            let is_padding = |it| is_gap(alphabet, it) && !(is_sheet && ",;".contains(it));
            let row = row.trim_matches(is_padding);
            if row.is_empty() {
                continue;
            }
            let notation = *self
                .notation
                .get_or_insert_with(|| notation_of(row, self.states, line.contains('[')));
            let y = (self.size.height + std::mem::take(&mut self.blank_lines)) as i64;
            let characters = row.char_indices().map(|(at, it)| &row[at..at + it.len_utf8()]);
            let fields = row.split(|it| is_gap(alphabet, it)).filter(|field| !field.is_empty());
            let cells: Box<dyn Iterator<Item = &str>> = match notation.separator {
                Separator::None => Box::new(characters),
                Separator::Field { delimiter: delimiter @ (',' | ';'), .. } if is_sheet => {
                    Box::new(row.split(delimiter).map(|field| field.trim_matches(is_padding)))
                }
                _ => Box::new(fields),
            };
            let mut width = 0;
            for cell in cells {
                let state = self.state(cell).ok_or_else(|| {
                    place(cell).error(format_args!("found {}, which is no cell; write '.' or 0 for dead, and 1 to {} for the other states", quoted(cell.as_bytes()), self.states - 1))
                })?;
                self.builder
                    .add_run(Point::new(width as i64, y), 1, state)
                    .with_context(|| place(cell))?;
                self.spells_dead_cells |= state == 0 && !cell.is_empty();
                width += 1;
            }
            self.has_last_field |= !row.ends_with([',', ';']);
            if self.size.height > 0 && width != self.size.width {
                if notation.separator != Separator::None {
                    return Err(place(row).error(format_args!(
                        "this row has {width} cells, and those above have {}; write every cell",
                        self.size.width
                    )));
                }
                self.first_short_row.get_or_insert(start);
            }
            self.size = Size::new(self.size.width.max(width), y as u64 + 1);
            if self.size.height > MOST_ROWS {
                return Err(
                    start.error(format_args!("found over {MOST_ROWS} rows in one grid; use RLE"))
                );
            }
        }
        Ok(())
    }

    fn state(&self, cell: &str) -> Option<u8> {
        let meaning = cell.parse().map(|character| self.alphabet.meaning(character));
        match meaning {
            Ok(Meaning::Alive) => Some(1),
            Ok(Meaning::Dead) => Some(0),
            _ if cell.is_empty() => Some(0),
            // A 0 in front would be a row of digits, mistaken for one number.
            _ if matches!(cell.as_bytes(), [b'0', b'0'..=b'9', ..]) => None,
            _ => {
                let is_state =
                    |it: &f64| it.fract() == 0.0 && (0.0..self.states.into()).contains(it);
                cell.parse().ok().filter(is_state).map(|state| state as u8)
            }
        }
    }
}

/// With over ten states, a lone number is one cell.
fn notation_of(row: &str, states: u16, has_brackets: bool) -> Notation {
    let is_number = states > 10 && row.len() <= 3 && row.bytes().all(|it| it.is_ascii_digit());
    let separator = match row.chars().find(|&it| ",;\t".contains(it)) {
        Some(delimiter) => Separator::Field { delimiter, padded: row.contains(' ') },
        None if row.contains(' ') || is_number || has_brackets => Separator::Blank,
        None => Separator::None,
    };
    let has_zeros = row.contains('0') || separator != Separator::None && !row.contains('.');
    Notation::of('1', if has_zeros { '0' } else { '.' }, separator)
}
