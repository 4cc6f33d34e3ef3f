//! Life 1.05: blocks of `.` and `*`, each placed by a line `#P x y`.

use std::collections::BTreeMap;
use std::io::{self, Write};

use anyhow::Result;

use super::detect::{is_prose, signature};
use super::input::Input;
use super::lines::{
    after_word, blank_length, excerpt, first_character, point, take_line, take_pieces,
    without_indent,
};
use super::{Declarations, Document, Format, Place, ReadOptions, Subject};
use crate::world::{Cells, Point, Rule, TreeBuilder};

/// The format's longest line.
const BLOCK_WIDTH: u64 = 80;
/// Bounds the rows that wait to be written, and the empty ones within a block.
const BLOCK_HEIGHT: u64 = 128;

pub fn read(input: &mut Input, options: ReadOptions) -> Result<Document> {
    let mut corner = Point::ORIGIN;
    read_lines(input, options, Format::Life105, |input, builder, held| {
        if input.peek_line(0)?.is_some_and(|line| without_indent(line.text).starts_with(b"#")) {
            let place = take_line(input, held)?;
            let numbers = &without_indent(held)[2..];
            let bare = without_indent(numbers).is_empty().then_some(Point::ORIGIN);
            corner = point(numbers).or(bare).ok_or_else(|| {
                place.error(format_args!(
                    "found a block at {}; write two whole numbers within 2^62 of 0, as in #P -1 4",
                    excerpt(numbers),
                ))
            })?;
        } else {
            let mut at = corner;
            take_pieces(input, |text, place| read_cells(text, place, &mut at, builder))?;
            corner.y = corner.y.saturating_add(1);
        }
        Ok(())
    })
}

fn read_cells(text: &[u8], start: Place, at: &mut Point, builder: &mut TreeBuilder) -> Result<()> {
    let place = |rest: &[u8]| start.after(&text[..text.len() - rest.len()]);
    let mut rest = text;
    while !rest.is_empty() {
        let cells =
            rest.iter().take(64).take_while(|byte| matches!(byte, b'.' | b'*' | b'O' | b'o'));
        let (bits, count) =
            cells.fold((0, 0), |(bits, x), &cell| (bits | u64::from(cell != b'.') << x, x + 1));
        builder.add(*at, bits).map_err(|refusal| place(rest).error(refusal))?;
        at.x = at.x.saturating_add(count as i64);
        let length = if count > 0 { Some(count) } else { blank_length(rest) };
        rest = &rest[length.ok_or_else(|| {
            place(rest).error(format_args!(
                "found {}, which is no cell; Life 1.05 has '*' for alive and '.' for dead",
                first_character(rest),
            ))
        })?..];
    }
    Ok(())
}

/// Reads what Life 1.05 and 1.06 share, up to the next pattern. `take_cells` consumes each line
/// of cells or `#P` line, and is lent a buffer for it.
pub fn read_lines(
    input: &mut Input,
    options: ReadOptions,
    format: Format,
    mut take_cells: impl FnMut(&mut Input, &mut TreeBuilder, &mut Vec<u8>) -> Result<()>,
) -> Result<Document> {
    let (mut declared, mut builder) = (Declarations::default(), TreeBuilder::new(options.budget));
    let (mut held, mut has_begun) = (Vec::new(), false);
    while let Some(line) = input.peek_line(0)? {
        let text = without_indent(line.text);
        let is_signature = text.starts_with(b"#") && signature(text).is_some();
        let is_block = format == Format::Life105
            && matches!(text, [b'#', b'P' | b'p', rest @ ..] if !rest.first().is_some_and(u8::is_ascii_alphabetic));
        if is_signature && has_begun {
            break;
        } else if is_signature || text.is_empty() {
            has_begun |= is_signature;
            take_line(input, &mut held)?;
        } else if text.starts_with(b"#") && !is_block {
            let place = take_line(input, &mut held)?;
            take_remark(&without_indent(&held)[1..], place, &mut declared, options)?;
        } else if !has_begun && options.from.is_none() && is_prose(text) {
            let place = take_line(input, &mut held)?;
            if declared.notes.is_empty() {
                declared.note(place, "skipped as a title; start it with '#D' to make it a comment");
            }
        } else {
            has_begun = true;
            take_cells(input, &mut builder, &mut held)?;
        }
    }
    let end = input.place();
    if !has_begun {
        return Err(
            end.error("found no pattern; the file should start '#Life 1.05' or '#Life 1.06'")
        );
    }
    let cells = builder
        .finish()
        .and_then(|tree| Cells::Tree(tree).translated(declared.origin(), options.budget));
    Ok(declared.about(format, cells.map_err(|refusal| end.error(refusal))?))
}

fn take_remark(
    text: &[u8],
    place: Place,
    declared: &mut Declarations,
    options: ReadOptions,
) -> Result<()> {
    match text.trim_ascii_end() {
        // Conway's rule, as "normal".
        b"N" => declared.rule = Some(Rule::LIFE),
        [b'R' | b'r', rule @ ..] if rule.first().is_some_and(|it| !it.is_ascii_alphabetic()) => {
            declared.take_rule(String::from_utf8_lossy(rule).trim(), place, options)?;
        }
        text => match after_word(text, "D ") {
            Some(description) => declared.credits.add_labelled(description, place)?,
            None => declared.credits.add_tagged(text, place)?,
        },
    }
    Ok(())
}

/// The live rows of each block in a band, by the block's number from the left.
type Band = BTreeMap<u64, Vec<(u64, u128)>>;

pub fn write(out: &mut dyn Write, subject: &Subject) -> io::Result<()> {
    writeln!(out, "#Life 1.05")?;
    subject.credits.write_labelled(out, "#D ")?;
    writeln!(out, "{}", rule_line(subject.rule))?;
    let corner = subject.view.window().corner;
    let (mut band, mut top) = (Band::new(), 0);
    subject.view.for_each_live_row(|y, pieces| {
        if y - top >= BLOCK_HEIGHT {
            write_band(out, std::mem::take(&mut band), corner)?;
            top = y;
        }
        for &(x, bits) in pieces {
            let (block, column, bits) = (x / BLOCK_WIDTH, x % BLOCK_WIDTH, u128::from(bits));
            let parts = [bits << column & ((1 << BLOCK_WIDTH) - 1), bits >> (BLOCK_WIDTH - column)];
            for (block, part) in (block..).zip(parts).filter(|&(_, part)| part != 0) {
                let rows = band.entry(block).or_default();
                match rows.last_mut() {
                    Some((last, row)) if *last == y => *row |= part,
                    _ => rows.push((y, part)),
                }
            }
        }
        Ok(())
    })?;
    write_band(out, band, corner)
}

fn write_band(out: &mut dyn Write, band: Band, corner: Point) -> io::Result<()> {
    let mut text = Vec::new();
    for (block, rows) in band {
        let mut next = rows[0].0;
        let left = corner.x.saturating_add_unsigned(block * BLOCK_WIDTH);
        writeln!(text, "#P {left} {}", corner.y.saturating_add_unsigned(next))?;
        for (y, row) in rows {
            (next..y).for_each(|_| text.extend(b".\n"));
            text.extend((0..=row.ilog2()).map(|x| b".*"[(row >> x & 1) as usize]));
            text.push(b'\n');
            next = y + 1;
        }
        out.write_all(&text)?;
        text.clear();
    }
    Ok(())
}

/// The format puts survival first. A rule that it never knew is spelled as Golly reads it.
fn rule_line(rule: Rule) -> String {
    let spelled = rule.to_string();
    let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    match spelled.strip_prefix('B').and_then(|rest| rest.split_once("/S")) {
        _ if rule == Rule::LIFE => "#N".into(),
        Some((birth, survival)) if is_digits(birth) && is_digits(survival) => {
            format!("#R {survival}/{birth}")
        }
        _ => format!("#R {spelled}"),
    }
}
