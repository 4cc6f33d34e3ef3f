//! Reads and writes Life 1.05: blocks of `.` and `*`, each placed by a line `#P x y`.

use std::io::{self, Write};

use anyhow::{Context, Result};

use super::read_lines;
use crate::format::input::Input;
use crate::format::lines::{blank_length, first_character, point, without_indent};
use crate::format::{Document, Format, ReadOptions, Subject};
use crate::rule::Rule;
use crate::system::memory;
use crate::world::{Place, Point, TreeBuilder, WriteError, quoted};

/// The format allows no longer line.
const BLOCK_WIDTH: u64 = 80;
/// This bounds the rows that wait to be written, and the empty rows within a block.
const BLOCK_HEIGHT: u64 = 128;

pub fn read(input: &mut Input, options: ReadOptions) -> Result<Document> {
    let mut corner = Point::ORIGIN;
    read_lines(input, options, Format::Life105, |line, place, builder| {
        if let [b'#', _, numbers @ ..] = without_indent(line) {
            let bare = without_indent(numbers).is_empty().then_some(Point::ORIGIN);
            corner = point(numbers).or(bare).ok_or_else(|| {
                place.error(format_args!(
                    "found a block at {}; write two whole numbers within 2^62 of 0, as in #P -1 4",
                    quoted(numbers),
                ))
            })?;
        } else {
            read_cells(line, place, corner, builder)?;
            corner.y = corner.y.saturating_add(1);
        }
        Ok(())
    })
}

fn read_cells(text: &[u8], start: Place, mut at: Point, builder: &mut TreeBuilder) -> Result<()> {
    let place = |rest: &[u8]| start.after(&text[..text.len() - rest.len()]);
    let mut rest = text;
    while !rest.is_empty() {
        let cells =
            rest.iter().take(64).take_while(|byte| matches!(byte, b'.' | b'*' | b'O' | b'o'));
        let (bits, count) =
            cells.fold((0, 0), |(bits, x), &cell| (bits | u64::from(cell != b'.') << x, x + 1));
        builder.add(at, bits).with_context(|| place(rest))?;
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

/// Some cells of one row of a block. Blocks are numbered from the left.
struct BlockRow {
    block: u64,
    y: u64,
    cells: u128,
}

pub fn write(out: &mut dyn Write, subject: &Subject) -> Result<(), WriteError> {
    writeln!(out, "#Life 1.05")?;
    subject.credits.write_labelled(out, "#D ")?;
    writeln!(out, "{}", rule_line(subject.rule))?;
    let corner = subject.view.window().corner;
    let mut band = Vec::new();
    let mut top = 0;
    subject.view.for_each_live_row(|y, pieces| {
        if y - top >= BLOCK_HEIGHT {
            write_band(out, &mut band, corner)?;
            band.clear();
            top = y;
        }
        for &(x, bits) in pieces {
            let block = x / BLOCK_WIDTH;
            let column = x % BLOCK_WIDTH;
            let bits = u128::from(bits);
            let parts = [bits << column & ((1 << BLOCK_WIDTH) - 1), bits >> (BLOCK_WIDTH - column)];
            memory::grow(&mut band, parts.len(), "a band of rows")?;
            let parts = (block..).zip(parts).map(|(block, cells)| BlockRow { block, y, cells });
            band.extend(parts.filter(|part| part.cells != 0));
        }
        Ok::<_, WriteError>(())
    })?;
    Ok(write_band(out, &mut band, corner)?)
}

fn write_band(out: &mut dyn Write, band: &mut [BlockRow], corner: Point) -> io::Result<()> {
    let mut text = Vec::new();
    band.sort_unstable_by_key(|part| (part.block, part.y));
    for parts in band.chunk_by(|one, other| one.block == other.block) {
        let BlockRow { block, y: mut next, .. } = parts[0];
        let Point { x: left, y: top } = corner.offset(block * BLOCK_WIDTH, next);
        writeln!(text, "#P {left} {top}")?;
        for parts in parts.chunk_by(|one, other| one.y == other.y) {
            let y = parts[0].y;
            let row = parts.iter().fold(0, |row, part| row | part.cells);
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

/// The format puts survival first. A rule that it cannot express is written as Golly reads it.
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
