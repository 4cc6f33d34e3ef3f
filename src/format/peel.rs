//! Peels off what a terminal, a forum or a mail program has wrapped around a pattern.
//!
//! It serves text and the other formats alike. It is switched on
//! only when a wrapper is seen, so plain input pays nothing. Every line keeps its place.
//!
//! | Wrapper | Example | Becomes |
//! |---|---|---|
//! | Colour and cursor codes | `ESC[32m` | nothing |
//! | Clearing the screen | `ESC[2J`, `ESC[H` | a page break |
//! | Quoting | `> ` | nothing |
//! | A fence or a tag | three backticks, `[code]` | a page break |
//! | The top or bottom of a border | `+---+`, `┌───┐` | a page break |
//! | A line between a table's rows | `+-+-+`, Markdown's dashes | nothing |
//! | The sides of a border | a bar at each end | nothing |
//! | A line between a table's cells | a bar | a comma |

use std::borrow::Cow;

use anyhow::Result;

use super::ReadOptions;
use super::input::{Input, LineFilter, Wrappers};
use super::line_kind::{CommentKind, PAGE_BREAK, is_prose, is_wordy_comment, signature};
use super::lines::after_word;
use crate::world::Place;

const ESCAPE: u8 = 0x1b;
const BARS: [char; 4] = ['|', '│', '┃', '║'];
/// A wrapper is looked for below at most this many lines of prose, headings and sizes.
const MOST_PROSE: usize = 32;

/// Starts peeling if there is a wrapper at or above the first line of cells.
pub fn if_wrapped(input: &mut Input, options: ReadOptions) -> Result<()> {
    let mut offset = 0;
    let mut prose = 0;
    let mut is_below_dashes = false;
    while input.wrappers().is_none()
        && let Some(line) = input.peek_line(offset)?
    {
        let text = line.text.trim_ascii();
        let is_heading = CommentKind::of(text).is_some_and(CommentKind::opens_a_grid);
        let is_comment = is_wordy_comment(text);
        if signature(text).is_some() || is_heading && prose > 0 {
            break;
        } else if !is_comment && is_wrapped(text, options) {
            start(input, options);
            break;
        } else if !is_comment && !text.is_empty() {
            let is_dashes = is_dashes(text) && !is_below_dashes;
            prose += 1;
            is_below_dashes = is_dashes;
            let may_be_heading = text.len() <= 40
                && text.iter().any(u8::is_ascii_digit)
                && !text.iter().any(|byte| b"$!".contains(byte));
            if prose > MOST_PROSE || !(is_dashes || may_be_heading || is_prose(text)) {
                break;
            }
        }
        offset += line.text.len() + 1;
    }
    Ok(())
}

fn is_wrapped(text: &[u8], options: ReadOptions) -> bool {
    has_escape(text)
        || is_fence(text, options)
        || after_word(text, "[code").is_some()
        || without_quoting(text, options).len() < text.len()
        || is_drawn_line(text, options)
        || inside(text, &bars(options)).is_some()
}

pub fn has_escape(text: &[u8]) -> bool {
    text.iter().fold(false, |any, &byte| any | (byte == ESCAPE))
}

/// Peels the rest of the input.
pub fn start(input: &mut Input, options: ReadOptions) {
    input.filter(|input| Peeler {
        wrappers: input.wrappers().unwrap_or_default(),
        input,
        options,
        sides: bars(options),
        above: Above::Other,
        is_mid_line: false,
        owes_break: false,
        has_announced: false,
    });
}

fn bars(options: ReadOptions) -> Vec<char> {
    BARS.into_iter().filter(|&bar| !options.has_chosen(bar)).collect()
}

struct Peeler<'a> {
    input: Input<'a>,
    options: ReadOptions,
    sides: Vec<char>,
    wrappers: Wrappers,
    above: Above,
    is_mid_line: bool,
    /// The last line ended in a closing tag.
    owes_break: bool,
    /// The page break that the next line starts with has been given.
    has_announced: bool,
}

/// What the last line was.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Above {
    Other,
    /// The top of a border.
    Top,
    /// A row between bars with no top above it, as a Markdown table's header is.
    Header {
        length: usize,
    },
    Row,
}

/// A line without its codes, quoting and tags.
struct Bare<'a> {
    text: Cow<'a, [u8]>,
    /// The columns that have gone from its start.
    indent: usize,
    breaks_before: bool,
    breaks_after: bool,
}

impl LineFilter for Peeler<'_> {
    fn next_line(&mut self, out: &mut Vec<u8>) -> Result<Option<Place>> {
        let page_break = |out: &mut Vec<u8>, place| {
            out.extend([PAGE_BREAK, b"\n"].concat());
            Ok(Some(place))
        };
        if std::mem::take(&mut self.owes_break) {
            return page_break(out, self.input.place());
        }
        while let Some((line, mut place)) = self.input.peek_next()? {
            let mut text = line.text;
            let is_cut = line.is_cut;
            if is_cut
                && let Some(from_end) = text.iter().rev().take(64).position(|&it| it == ESCAPE)
            {
                // The code may go on in the next piece.
                text = &text[..text.len() - from_end - 1];
            }
            let length = text.len();
            let bare = bare(text, self.options, self.is_mid_line);
            if bare.breaks_before && !std::mem::replace(&mut self.has_announced, true) {
                return page_break(out, place);
            }
            self.wrappers.colours |= matches!(bare.text, Cow::Owned(_)) && !bare.breaks_before;
            let is_whole = !is_cut && !self.is_mid_line;
            let was_only_wrapping =
                is_whole && bare.text.is_empty() && bare.indent == 0 && length > 0;
            place.column += bare.indent as u64;
            out.extend_from_slice(&bare.text);
            self.owes_break = bare.breaks_after;
            self.has_announced = false;
            self.is_mid_line = is_cut;
            self.input.consume(length, is_cut);
            let is_kept = !is_whole || !was_only_wrapping && self.remove_border(out, &mut place)?;
            if is_kept && !(is_cut && out.is_empty()) {
                out.extend((!is_cut).then_some(b'\n'));
                self.input.mark_data();
                return Ok(Some(place));
            }
            out.clear();
            if std::mem::take(&mut self.owes_break) {
                return page_break(out, place);
            }
        }
        Ok(None)
    }

    fn wrappers(&self) -> Wrappers {
        self.wrappers
    }
}

impl Peeler<'_> {
    /// Leaves in `line` what is inside any border, and says whether the line is to be kept.
    fn remove_border(&mut self, line: &mut Vec<u8>, place: &mut Place) -> Result<bool> {
        let text = line.trim_ascii();
        let above = std::mem::replace(&mut self.above, Above::Other);
        let is_below_row = matches!(above, Above::Header { .. } | Above::Row);
        let is_line = is_drawn_line(text, self.options)
            || is_dashes(text) && (is_below_row || self.next_row()?.is_some());
        if is_line && is_below_row && self.next_row()?.is_some() {
            self.above = Above::Row;
            return Ok(false);
        } else if is_line || is_fence(text, self.options) {
            self.above = if is_line { Above::Top } else { Above::Other };
            *line = PAGE_BREAK.into();
            return Ok(true);
        }
        let Some(cells) = inside(text, &self.sides) else { return Ok(true) };
        self.above =
            if above == Above::Other { Above::Header { length: text.len() } } else { Above::Row };
        if matches!(above, Above::Header { length } if is_markdown_line(cells, length == text.len()))
        {
            return Ok(false);
        }
        let is_table = cells.contains(&self.sides[..]);
        let cells = if is_table { cells.replace(&self.sides[..], ",") } else { cells.into() };
        if is_table && above == Above::Other && self.is_empty_header(&cells)? {
            return Ok(false);
        }
        self.wrappers.border = true;
        self.wrappers.table = self.wrappers.table || is_table;
        place.column += (line.len() - line.trim_ascii_start().len()) as u64 + 1;
        *line = cells.into();
        Ok(true)
    }

    fn next_row(&mut self) -> Result<Option<String>> {
        self.row_at(0).map(|row| row.map(|(cells, _)| cells))
    }

    /// What lies between the sides of the line at this offset, and the offset of the line after it.
    fn row_at(&mut self, offset: usize) -> Result<Option<(String, usize)>> {
        let Some(line) = self.input.peek_line(offset)? else { return Ok(None) };
        let bare = bare(line.text, self.options, false);
        let text = bare.text.trim_ascii();
        let cells = inside(text, &self.sides);
        Ok(cells.map(|cells| (cells.into(), offset + line.text.len() + 1)))
    }

    /// Markdown demands a header, so people leave it empty. It is no row if dead cells are spelled out.
    fn is_empty_header(&mut self, fields: &str) -> Result<bool> {
        if !fields.trim_matches([' ', ',']).is_empty() {
            return Ok(false);
        }
        let Some((dashes, next)) = self.row_at(0)? else { return Ok(false) };
        let Some((row, _)) = self.row_at(next)? else { return Ok(false) };
        Ok(is_markdown_line(&dashes, false) && row.split('|').all(|field| !field.trim().is_empty()))
    }
}

fn bare(text: &[u8], options: ReadOptions, is_mid_line: bool) -> Bare<'_> {
    let (plain, clears) = match has_escape(text) && (is_mid_line || !is_wordy_comment(text)) {
        true => without_escapes(text),
        false => (text.into(), false),
    };
    if is_mid_line {
        return Bare { text: plain, indent: 0, breaks_before: false, breaks_after: false };
    }
    let mut rest = without_quoting(&plain, options);
    let opening = after_word(rest, "[code").filter(|tag| matches!(tag, [b']' | b'=', ..]));
    let opening =
        opening.and_then(|tag| Some(&tag[tag.iter().position(|&byte| byte == b']')? + 1..]));
    rest = opening.unwrap_or(rest);
    let start = plain.len() - rest.len();
    let closing = rest.trim_ascii_end().len().checked_sub("[/code]".len());
    let closing = closing.filter(|&at| after_word(&rest[at..], "[/code]").is_some());
    let kept = start..start + closing.unwrap_or(rest.len());
    let breaks_before = clears || opening.is_some();
    let breaks_after = closing.is_some();
    // A line that held only a tag is no blank line, but one that was only quoted is.
    let indent = if kept.is_empty() && (breaks_before || breaks_after) { 0 } else { start };
    let text = match plain {
        Cow::Borrowed(text) => text[kept].into(),
        Cow::Owned(text) if kept.len() == text.len() => text.into(),
        Cow::Owned(text) => text[kept].to_vec().into(),
    };
    Bare { text, indent, breaks_before, breaks_after }
}

/// The text without the codes that colour it, erase or show the cursor, and whether one of them
/// starts a new screen. Codes that move the cursor elsewhere stay, for a reader to refuse.
fn without_escapes(mut text: &[u8]) -> (Cow<'_, [u8]>, bool) {
    let mut plain = Vec::with_capacity(text.len());
    let mut clears = false;
    while let [first, rest @ ..] = text {
        let length = match (*first, rest) {
            (ESCAPE, [b'c', ..]) => {
                clears = true;
                1
            }
            (ESCAPE, [b'(', b'B', ..]) => 2,
            (ESCAPE, [b'[', code @ ..]) => {
                let end = code.iter().take_while(|byte| matches!(byte, b'0'..=b'?')).count();
                match code.split_at(end) {
                    (b"2" | b"3", [b'J', ..])
                    | (b"" | b";" | b"1;1" | b"0;0", [b'H' | b'f', ..]) => {
                        clears = true;
                        end + 2
                    }
                    (_, [b'm' | b'J' | b'K' | b'h' | b'l', ..]) => end + 2,
                    _ => 0,
                }
            }
            _ => 0,
        };
        if length == 0 {
            plain.push(*first);
        }
        text = &rest[length..];
    }
    (plain.into(), clears)
}

fn without_quoting(mut text: &[u8], options: ReadOptions) -> &[u8] {
    while let [b'>', b' ', rest @ ..] | [b'>', rest @ ..] = text
        && !options.has_chosen('>')
    {
        text = rest;
    }
    text
}

fn is_fence(text: &[u8], options: ReadOptions) -> bool {
    match text {
        [b'`', b'`', b'`', ..] => !options.has_chosen('`'),
        [b'~', b'~', b'~', ..] => !options.has_chosen('~'),
        _ => false,
    }
}

/// Whether this is a line of `+`, `-` and `=`, or of box drawing, with a corner at each end.
fn is_drawn_line(text: &[u8], options: ReadOptions) -> bool {
    let Some(text) = matches!(text, [b'+' | 0xe2, ..]).then(|| str::from_utf8(text).ok()).flatten()
    else {
        return false;
    };
    let is_drawing = |it: char| ('\u{2500}'..='\u{257f}').contains(&it) && !BARS.contains(&it);
    let is_corner = |it: char| (it == '+' || is_drawing(it)) && !options.has_chosen(it);
    text.starts_with(is_corner)
        && text.ends_with(is_corner)
        && text.chars().count() > 2
        && text.chars().all(|it| "+-= ".contains(it) || is_drawing(it))
}

/// Such a line is a row of dead cells, unless it lies beside a row between bars.
fn is_dashes(text: &[u8]) -> bool {
    text.len() > 2 && matches!(text[0], b'-' | b'_' | b'=') && text.iter().all(|&it| it == text[0])
}

/// What lies between a side at each end.
fn inside<'a>(text: &'a [u8], sides: &[char]) -> Option<&'a str> {
    let may_be = |side: &char| text.first() == side.encode_utf8(&mut [0; 4]).as_bytes().first();
    let text = sides.iter().any(may_be).then(|| str::from_utf8(text).ok())??;
    text.strip_prefix(sides)?.strip_suffix(sides)
}

/// Whether this is the line under a Markdown table's header. Dashes alone may be a row of dead cells.
fn is_markdown_line(cells: &str, is_as_long_as_header: bool) -> bool {
    let is_dashes =
        |field: &str| field.trim().len() > 1 && field.trim().trim_matches([':', '-']).is_empty();
    cells.split('|').all(is_dashes) && (cells.contains(['|', ':', ' ']) || !is_as_long_as_header)
}
