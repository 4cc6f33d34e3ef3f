//! Writes a grid as text, four cells at a time, from a table of the sixteen possible texts.

use std::io::{self, Write};

use super::sample::MOST_LINES;
use super::write_states::write_states;
use crate::format::input::LOOKAHEAD;
use crate::format::lines::push_printable;
use crate::format::notation::{Notation, Separator, Symbol};
use crate::format::subject::BATCH;
use crate::format::{Heading, Subject};
use crate::pattern::Generation;
use crate::system::memory;
use crate::world::{View, WriteError};

/// The bytes for four cells and their separators, for single characters and for longer symbols.
const SHORT_QUAD: usize = 32;
const LONG_QUAD: usize = 4 * (Symbol::MOST_BYTES + 2);

/// `endings` has what follows each row but the last, and what follows the last.
pub fn write_rows(
    out: &mut dyn Write,
    subject: &Subject,
    notation: &Notation,
    endings: [&[u8]; 2],
) -> Result<(), WriteError> {
    if subject.rule.states() > 2 {
        return write_states(out, subject, notation, endings);
    }
    let view = subject.view;
    let notation = &readable_alone(notation, view);
    match 4 * (notation.alive.as_bytes().len().max(notation.dead.as_bytes().len()) + 2) {
        ..=SHORT_QUAD => write_by_fours::<SHORT_QUAD>(out, view, notation, endings),
        _ => write_by_fours::<LONG_QUAD>(out, view, notation, endings),
    }
}

fn write_by_fours<const QUAD: usize>(
    out: &mut dyn Write,
    view: View,
    notation: &Notation,
    endings: [&[u8]; 2],
) -> Result<(), WriteError> {
    let size = view.size();
    let mut row = memory::filled(0, size.width.div_ceil(64).into(), "a row")?;

    let separator = match notation.separator {
        Separator::Blank if shows_dead_cell_early(view, notation, &mut row) => " ".into(),
        Separator::Blank | Separator::None => String::new(),
        Separator::Field { delimiter, padded: true } => format!("{delimiter} "),
        Separator::Field { delimiter, padded: false } => delimiter.into(),
    };
    let cells = [notation.dead, notation.alive].map(|cell| format!("{cell}{separator}"));
    let quads: [_; 16] = std::array::from_fn(|bits| text_of_four::<QUAD>(bits, &cells));

    let batch = size.cells().saturating_mul(8).min(BATCH as u128) as usize;
    let mut text = vec![0; batch + 17 * QUAD];
    let mut end = 0;
    for y in 0..size.height {
        view.read_row(y, &mut row);
        let mut left = size.width;
        for &word in &row {
            if end >= batch {
                out.write_all(&text[..end])?;
                end = 0;
            }
            let count = left.min(64) as usize;
            left -= count as u64;
            for quad in 0..count.div_ceil(4) {
                let (bytes, length) = &quads[(word >> (4 * quad) & 15) as usize];
                text[end..end + QUAD].copy_from_slice(bytes);
                end += length;
            }
            // The last group of four may have run past the end of the row, so drop its extra dead
            // cells.
            end -= (count.next_multiple_of(4) - count) * cells[0].len();
        }
        end -= separator.len();
        for &byte in endings[usize::from(y + 1 == size.height)] {
            text[end] = byte;
            end += 1;
        }
    }
    Ok(out.write_all(&text[..end])?)
}

/// Writes the line that starts a grid of a stream.
pub fn write_heading(
    out: &mut dyn Write,
    heading: &Heading,
    generation: Generation,
) -> io::Result<()> {
    let mut line = format!("!generation {generation}");
    if let Some(label) = &heading.label {
        line += ", ";
        label.chars().for_each(|character| push_printable(&mut line, character));
    }
    writeln!(out, "{line}")
}

/// Some symbols are understood only beside their partner. If a grid would show such a symbol alone,
/// this replaces it with the usual one.
fn readable_alone(notation: &Notation, view: View) -> Notation {
    let population = || view.summary().population;
    let other_than =
        |symbol: Symbol, usual: [char; 2]| usual[usize::from(symbol == usual[0].into())].into();
    match notation.inferred {
        Some(0) if population() == 0 => {
            Notation { dead: other_than(notation.alive, ['.', '-']), ..*notation }
        }
        Some(1) if population() == view.size().cells() => {
            Notation { alive: other_than(notation.dead, ['O', 'X']), ..*notation }
        }
        _ => *notation,
    }
}

/// The text of four cells, and its length.
fn text_of_four<const QUAD: usize>(bits: usize, cells: &[String; 2]) -> ([u8; QUAD], usize) {
    let mut bytes = [0; QUAD];
    let mut length = 0;
    for cell in (0..4).map(|x| cells[bits >> x & 1].as_bytes()) {
        bytes[length..][..cell.len()].copy_from_slice(cell);
        length += cell.len();
    }
    (bytes, length)
}

/// Whether a reader would meet a dead cell within its sample. If not, it would take blank
/// separators for dead cells, unless the live cells are words.
fn shows_dead_cell_early(view: View, notation: &Notation, row: &mut [u64]) -> bool {
    let Some(alive) = notation.alive.as_char() else { return true };
    let size = view.size();
    let cells_seen = ((LOOKAHEAD - notation.dead.as_bytes().len()) / (alive.len_utf8() + 1)) as u64;
    for y in (0..size.height.min(MOST_LINES as u64)).take_while(|y| y * size.width <= cells_seen) {
        view.read_row(y, row);
        let full = row.iter().take_while(|&&word| word == !0).count();
        let x = 64 * full as u64 + row.get(full).map_or(0, |word| word.trailing_ones().into());
        if x < size.width {
            return y * size.width + x <= cells_seen;
        }
    }
    false
}
