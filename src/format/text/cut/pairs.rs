//! Reads a bare list of live cells: two whole numbers a line, or pairs in brackets.

use anyhow::{Context, Result};

use super::brackets::opening;
use crate::format::input::{Input, LOOKAHEAD};
use crate::format::line_kind::{CommentKind, PAGE_BREAK, is_wordy_comment};
use crate::format::lines::{first_character, take_line};
use crate::format::text::heading::PrintedHeading;
use crate::format::text::map::{Alphabet, CellCharacters};
use crate::format::text::profile::Profile;
use crate::format::text::split::{End, Preamble};
use crate::format::{BlankLines, ReadOptions};
use crate::world::{Point, Tree, TreeBuilder};

/// What some lines of numbers can be read as.
pub enum Verdict {
    Grid,
    /// They are read as a grid, but look much like coordinates.
    Either,
    Coordinates,
}

/// The fields of a short line, without a spreadsheet's quotes.
fn fields(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let text = if text.len() <= 64 { text } else { &[] };
    text.split(|byte| b" \t,;\"".contains(byte)).filter(|field| !field.is_empty())
}

fn is_number(field: &[u8]) -> bool {
    let digits = field.strip_prefix(b"-").unwrap_or(field);
    !matches!(digits, [] | [b'0', _, ..]) && digits.iter().all(u8::is_ascii_digit)
}

pub fn is_pair(text: &[u8]) -> bool {
    fields(text).all(is_number) && fields(text).count() == 2
}

/// Whether this may be a pair with a typo, as `NaN,1` is, and so must not pass for a title.
pub fn is_broken_pair(text: &[u8]) -> bool {
    let last = text.rsplit(|byte| b",;\t".contains(byte)).next().unwrap_or_default();
    last.len() < text.len() && is_number(last.trim_ascii()) && !is_wordy_comment(text)
}

/// Judges the lines from this offset to the end of their grid, as far as the lookahead goes.
pub fn judge(
    input: &mut Input,
    mut offset: usize,
    options: ReadOptions,
    has_brackets: bool,
) -> Result<Verdict> {
    let (mut scanner, mut cells) = (Scanner::default(), CellCharacters::default());
    let (mut pairs, mut first, mut is_grey, mut is_bits, mut has_long, mut has_tuple) =
        (0, None, true, true, false, false);
    // The lines that are no row of characters, and the widest row of the rest.
    let (mut odd_lines, mut first_is_odd, mut width) = (0, false, 0);
    while let Some(line) = input.peek_line(offset)? {
        offset += line.text.len() + 1;
        let text = &line.text[opening(line.text, options).unwrap_or(0)..];
        if CommentKind::of(text).is_some_and(CommentKind::opens_a_grid)
            || text == PAGE_BREAK
            || PrintedHeading::of(text).is_some()
        {
            // One pair above a heading is a size.
            if pairs == 1 {
                return Ok(Verdict::Grid);
            }
            break;
        } else if line.is_cut && !has_brackets {
            break;
        } else if is_wordy_comment(text) || text.iter().all(|byte| b" \t,;".contains(byte)) {
            if pairs > 0 && options.blank_lines == Some(BlankLines::Split) {
                break;
            }
            continue;
        }
        let mut visit = |Point { x, y }| {
            (pairs, first) = (pairs + 1, first.or(Some([x, y])));
            is_grey &= [x, y].iter().all(|it| [0, 255].contains(it));
            is_bits &= [x, y].iter().all(|it| [0, 1].contains(it));
            has_long |= x.max(y) > 9 || x.min(y) < 0;
            Ok(())
        };
        if !has_brackets && !is_pair(text) || scanner.feed(text, line.is_cut, &mut visit).is_err() {
            // A list with a bad line is still a list, and is refused as one.
            return Ok(if odd_lines > usize::from(first_is_odd) {
                Verdict::Coordinates
            } else {
                Verdict::Grid
            });
        } else if has_brackets {
            has_tuple |= text.windows(2).any(|two| two[0] == b'(' && two[1].is_ascii_digit());
            if scanner.has_closed_list || line.is_cut {
                break;
            }
            continue;
        }
        let row = Profile::of(text, Alphabet::of(options), cells);
        if row.strays > 0 || row.is_mixed || row.delimiter.is_some() && row.cells_touch {
            (odd_lines, first_is_odd) = (odd_lines + 1, first_is_odd || pairs == 1);
        } else {
            (cells, width) = (row.characters, width.max(row.cells as i64));
        }
    }
    let is_size = |[a, b]: [i64; 2]| {
        let is_height = |side| side == pairs - 1 || offset >= LOOKAHEAD;
        pairs > 1 && (a == width && is_height(b) || b == width && is_height(a))
    };
    Ok(match has_brackets {
        true if is_bits && has_tuple => Verdict::Either,
        _ if is_bits || is_grey || first_is_odd && odd_lines == 1 && first.is_some_and(is_size) => {
            Verdict::Grid
        }
        false if odd_lines == 0 && has_long => Verdict::Either,
        false if odd_lines == 0 => Verdict::Grid,
        _ => Verdict::Coordinates,
    })
}

pub fn read(
    input: &mut Input,
    options: ReadOptions,
    preamble: &mut Preamble,
) -> Result<(Tree, End)> {
    match preamble.numbers.first() {
        Some(&(_, place)) if options.has_size => preamble.declared.note(place, "the lone numbers above the coordinates were skipped"),
        Some(&(_, place)) => return Err(place.error("found a lone number above a list of coordinates; if it is a size or a count, give the grid's size with --size WxH")),
        None => {}
    }
    let (mut scanner, mut builder, mut is_mid_line) =
        (Scanner::default(), TreeBuilder::new(), false);
    let end = loop {
        if !is_mid_line && scanner.depth == 0 {
            take_plain_lines(input, &mut builder)?;
        }
        let Some((line, place)) = input.peek_next()? else { break End::Pattern };
        let mut start = 0;
        if !is_mid_line && !line.text.first().is_some_and(u8::is_ascii_digit) {
            let (is_blank, is_comment) =
                (line.text.trim_ascii().is_empty(), is_wordy_comment(line.text));
            start = opening(line.text, options).unwrap_or(0);
            if let Some(end) = preamble.end_at(input)? {
                break end;
            } else if is_blank && options.blank_lines == Some(BlankLines::Split) {
                break preamble.end_here(input)?;
            } else if is_blank || is_comment {
                take_line(input, &mut Vec::new())?;
                continue;
            }
        }
        let Some(line) = input.peek_line(0)? else { break End::Pattern };
        let (text, is_cut) = (line.text, line.is_cut);
        let mut add = |cell| Ok(builder.add(cell, 1)?);
        let taken = scanner.feed(&text[start..], is_cut, &mut add);
        let length =
            start + taken.map_err(|(at, error)| error.context(place.after(&text[..start + at])))?;
        input.consume(length, is_cut);
        input.mark_data();
        is_mid_line = is_cut;
        if scanner.has_closed_list && !is_cut {
            break preamble.end_here(input)?;
        }
    };
    if scanner.depth > 0 {
        return Err(input
            .place()
            .error("the list ends inside brackets, so it may have been cut short"));
    }
    Ok((builder.finish().context(input.place())?, end))
}

/// Consumes the lines at hand that are only two short numbers and a separator, as most lines are.
fn take_plain_lines(input: &mut Input, builder: &mut TreeBuilder) -> Result<()> {
    let number = |text: &[u8], is_end: fn(u8) -> bool| {
        let (sign, mut value) = (usize::from(text.first() == Some(&b'-')), 0);
        for (digits, &byte) in text[sign..].iter().take(16).enumerate() {
            if !byte.is_ascii_digit() {
                return (digits > 0 && is_end(byte))
                    .then_some(([value, -value][sign], sign + digits + 1));
            }
            value = 10 * value + i64::from(byte - b'0');
        }
        None
    };
    let (place, bytes) = (input.place(), input.peek_bytes(1)?);
    // Cells that follow one another in a row are added together.
    let (mut taken, mut start, mut bits) = (0, Point::ORIGIN, 0);
    while let Some((x, first)) = number(&bytes[taken..], |end| matches!(end, b' ' | b',' | b'\t'))
        && let Some((y, second)) = number(&bytes[taken + first..], |end| end == b'\n')
    {
        if y != start.y || !(0..64).contains(&(x - start.x)) {
            builder.add(start, bits).context(place)?;
            (start, bits) = (Point::new(x, y), 0);
        }
        (bits, taken) = (bits | 1 << (x - start.x), taken + first + second);
    }
    builder.add(start, bits).context(place)?;
    input.skip_bytes(taken);
    if taken > 0 {
        input.mark_data();
    }
    Ok(())
}

/// Finds the pairs in a list. Each is ended by a bracket or, outside brackets, by its line's end.
#[derive(Default)]
struct Scanner {
    numbers: [i64; 2],
    count: usize,
    depth: usize,
    /// Brackets around several pairs have closed.
    has_closed_list: bool,
}

type Fault = (usize, anyhow::Error);

impl Scanner {
    /// Takes a line or a piece of one, and says how much of it. An error comes with its offset.
    fn feed(
        &mut self,
        text: &[u8],
        is_cut: bool,
        visit: &mut impl FnMut(Point) -> Result<()>,
    ) -> Result<usize, Fault> {
        const REMEDY: &str =
            "a live cell is two whole numbers within 2^62 of 0, such as -1 4 or (2, 3)";
        let fault = |at: usize, found: &str| (at, anyhow::anyhow!("found {found}; {REMEDY}"));
        let end = if is_cut { text.len().saturating_sub(32) } else { text.len() };
        let mut at = 0;
        while at <= end && !(is_cut && at == end) {
            let byte = text.get(at).copied().unwrap_or(b'\n');
            match byte {
                b' ' | b'\t' | b',' | b';' | b'"' if byte != b'"' || self.depth == 0 => {}
                b'(' | b'[' | b'{' if self.count == 0 => self.depth += 1,
                b'\n' if self.depth > 0 => {}
                b')' | b']' | b'}' | b'\n' if byte == b'\n' || self.depth > 0 => {
                    self.depth -= usize::from(byte != b'\n');
                    match std::mem::take(&mut self.count) {
                        0 => self.has_closed_list |= byte != b'\n' && self.depth == 0,
                        2 => visit(Point::new(self.numbers[0], self.numbers[1]))
                            .map_err(|error| (at, error))?,
                        _ => return Err(fault(at, "only one number")),
                    }
                }
                b'-' | b'0'..=b'9' => {
                    let sign = usize::from(byte == b'-');
                    let digits = text[at + sign..].iter().take_while(|byte| byte.is_ascii_digit());
                    let length = digits.clone().count();
                    let value = digits.into_iter().try_fold(0i64, |sum, digit| {
                        sum.checked_mul(10)?.checked_add((digit - b'0').into())
                    });
                    match value.filter(|_| length > 0) {
                        Some(_) if self.count == 2 => return Err(fault(at, "a third number")),
                        Some(value) => {
                            self.numbers[self.count] = if sign == 1 { -value } else { value }
                        }
                        None => return Err(fault(at, "no such number")),
                    }
                    (self.count, at) = (self.count + 1, at + sign + length - 1);
                }
                _ if text[at..].starts_with(b"set(") => at += 2,
                _ => return Err(fault(at, &first_character(&text[at..]))),
            }
            at += 1;
        }
        Ok(at.min(text.len()))
    }
}
