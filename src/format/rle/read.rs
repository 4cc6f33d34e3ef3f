//! Reads one RLE pattern: the lines above its runs, the runs, and whatever follows the `!`.

use anyhow::Result;

use super::header::{Header, header_in_title, is_header, is_surely_header};
use super::runs::Runs;
use crate::format::declarations::{is_rule, parse_generation};
use crate::format::input::{Input, LOOKAHEAD};
use crate::format::line_kind::{CommentKind, is_prose, signature};
use crate::format::lines::{after_word, moved, point, take_line, value, without_indent};
use crate::format::{Declarations, Document, Format, ReadOptions, peel};
use crate::world::{Place, Point, Rect, Size, Space, quoted};

const TITLE_NOTE: &str = "skipped as a title; start it with '#C' to make it a comment";
const STRAY_CELLS_NOTE: &str = "cells after the closing '!' were skipped; to start another pattern, put a header above runs, or '!generation 0' above rows";

pub fn read(input: &mut Input, options: ReadOptions) -> Result<Document> {
    let mut preamble = Preamble::default();
    preamble.read(input, options)?;
    let corner = preamble.corner();
    let size = preamble.size;
    let mut declared = preamble.declared;
    if size.is_none() && input.peek_line(0)?.is_none() {
        return Err(input.place().error(
            "found no pattern; RLE is a header and runs, such as 'x = 3, y = 1' and '3o!'",
        ));
    }
    let mut runs = Runs::new(corner, &mut declared, options);
    read_runs(input, &mut runs, size.unwrap_or_default().height, options)?;
    let cells = runs.finish(input.place())?;
    read_trailer(input, &mut declared)?;
    let frame = size.filter(|size| size.cells() > 0).map(|size| Rect::new(corner, size));
    Ok(Document { frame, ..declared.into_document(Format::Rle, cells) })
}

#[derive(Default)]
struct Preamble {
    declared: Declarations,
    /// The size that the header gives, if there is a header.
    size: Option<Size>,
    /// The position from `#CXRLE`, in Golly's coordinates.
    position: Option<Point>,
    /// The position from the `#P` or `#R` of older programs, which knew only the plane.
    old_position: Option<Point>,
}

impl Preamble {
    fn read(&mut self, input: &mut Input, options: ReadOptions) -> Result<()> {
        let mut buffer = Vec::new();
        while let Some((line, place)) = input.peek_next()? {
            let text = without_indent(line.text);
            if is_header(text) {
                let header = Header::read(line.text, place, &mut self.declared, options)?;
                self.size = Some(header.size);
                input.consume(header.length, true);
                break;
            } else if let Some(start) = header_in_title(line.text) {
                self.declared.note(place, "the words before the header were skipped");
                self.declared.annotations.lose("words before the header");
                input.consume(start, true);
                continue;
            } else if !(text.is_empty() || text.starts_with(b"#") || is_prose(text)) {
                break;
            } else if !matches!(text, [] | [b'#' | b'!', ..] | [b'/', b'/', ..]) {
                if !self.declared.annotations.has_prose {
                    self.declared.note(place, TITLE_NOTE);
                }
                self.declared.annotations.take_prose(input, |_| ())?;
                continue;
            }
            take_line(input, &mut buffer)?;
            match without_indent(&buffer) {
                [b'#', tagged @ ..] => self.take_tagged(tagged, place, options)?,
                [b'!', comment @ ..] | [b'/', b'/', comment @ ..] => {
                    self.declared.credits.add_labelled(comment, place)?
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn take_tagged(&mut self, text: &[u8], place: Place, options: ReadOptions) -> Result<()> {
        let as_text = |bytes: &[u8]| value(bytes, place);
        if let Some(fields) = after_word(text, "CXRLE") {
            return self.take_extension(&as_text(fields)?, place);
        }
        match text {
            [b'P' | b'R', rest @ ..] if point(rest).is_some() => self.old_position = point(rest),
            [b'r', b' ' | b'\t', rule @ ..] => {
                self.declared.take_rule(&as_text(rule)?, place, options)?
            }
            [b'r', b'u', b'l', b'e', rule @ ..] | [b'r' | b'R', rule @ ..] if is_rule(rule) => {
                self.declared.take_rule(&as_text(rule)?, place, options)?;
            }
            _ => self.declared.credits.add_tagged(text, place)?,
        }
        Ok(())
    }

    /// Takes `Gen` and `Pos` from a `#CXRLE` line. Its other fields do not affect the cells.
    fn take_extension(&mut self, fields: &str, place: Place) -> Result<()> {
        let mut fields = fields.split_whitespace().collect::<Vec<_>>().join(" ");
        for (spaced, tight) in [(" =", "="), ("= ", "="), (" ,", ","), (", ", ",")] {
            fields = fields.replace(spaced, tight);
        }
        for (name, value) in fields.split(' ').filter_map(|field| field.split_once('=')) {
            if name.eq_ignore_ascii_case("Gen") {
                self.declared.generation = parse_generation(value, place)?;
            } else if name.eq_ignore_ascii_case("Pos") {
                self.position = Some(point(value.as_bytes()).ok_or_else(|| {
                    place.error(format_args!(
                        "found the position {}; write two whole numbers within 2^62 of 0, as in Pos=-5,7",
                        quoted(value.as_bytes()),
                    ))
                })?);
            }
        }
        Ok(())
    }

    /// Where the first run starts. In a finite grid, that is where Golly puts it.
    fn corner(&self) -> Point {
        let origin = self.declared.origin();
        match (self.position, self.declared.space, self.size) {
            (Some(position), ..) => moved(origin, position),
            (None, Some(Space::Finite(grid, _)), Some(size)) => {
                let fits =
                    size.cells() > 0 && size.width <= grid.width && size.height <= grid.height;
                if fits { grid.centring(size) } else { Point::ORIGIN }
            }
            (None, Some(Space::Tube(tube)), Some(size)) => {
                let section = tube.section(Rect::new(Point::ORIGIN, size));
                let fits = size.cells() > 0
                    && size.width <= section.size.width
                    && size.height <= section.size.height;
                if fits { Size::default().centring(size) } else { section.corner }
            }
            (None, Some(Space::Finite(..)), None) => origin,
            (None, ..) => self.old_position.unwrap_or(Point::ORIGIN),
        }
    }
}

/// Consumes the runs and their closing `!`, which may be missing after `height` rows.
fn read_runs(input: &mut Input, runs: &mut Runs, height: u64, options: ReadOptions) -> Result<()> {
    let mut buffer = Vec::new();
    let mut last = input.place();
    let mut last_line = last.line - u64::from(last.column == 1);
    let mut is_peeled = input.wrappers().is_some();
    while let Some((line, place)) = input.peek_next()? {
        let mut text = line.text;
        let is_cut = line.is_cut;
        let starts_line = std::mem::replace(&mut last_line, place.line) != place.line;
        match without_indent(text) {
            [b'#', ..] if starts_line => {
                take_line(input, &mut buffer)?;
                runs.declared.credits.add_tagged(&without_indent(&buffer)[1..], place)?;
                continue;
            }
            start @ [b'x' | b'X', ..] if is_surely_header(start) => {
                let message = "found a second header before any '!'; end each pattern with '!'";
                return Err(place.error(message));
            }
            [] => {}
            _ if !is_peeled && peel::has_escape(text) => {
                is_peeled = true;
                peel::start(input, options);
                continue;
            }
            _ => last = place,
        }
        if let (true, [most @ .., b'p'..=b'y']) = (is_cut, text) {
            // The last byte may be the first of a state's two letters.
            text = most;
        }
        let length = text.len();
        let has_live = text.iter().any(|&byte| byte.is_ascii_alphabetic() && byte != b'b');
        if let Some(end) = runs.feed(text, place)? {
            input.consume(end, true);
            return Ok(());
        }
        input.consume(length, is_cut);
        if has_live {
            input.mark_data();
        }
    }
    let rows = runs.rows();
    if rows < height {
        return Err(last.error(format_args!(
            "the pattern is cut off after {rows} of its {height} rows; get the whole file, or if this is all of it, end it with '!'",
        )));
    } else if runs.ends_in_count() {
        return Err(last.error("the pattern is cut off after a count; get the whole file, or if this is all of it, end it with '!'"));
    }
    runs.declared.note(last, "the pattern ends without its '!', so it may have been cut short");
    Ok(())
}

/// Consumes the prose and the rule that files keep after the `!`, up to the next pattern's first line.
fn read_trailer(input: &mut Input, declared: &mut Declarations) -> Result<()> {
    let mut buffer = Vec::new();
    let mut has_note = false;
    declared.annotations.mark_cells();
    while let Some(comments) = comments_before_prose(input)? {
        if let Some(wanted) = declared.wanted_rule.as_mut().filter(|wanted| wanted.has_begun()) {
            (0..comments).try_for_each(|_| wanted.take_line(input))?;
            if input.peek_line(0)?.is_none() {
                break;
            }
            wanted.take_line(input)?;
            continue;
        }
        for _ in 0..comments {
            let place = take_line(input, &mut buffer)?;
            if let [b'#', tagged @ ..] = without_indent(&buffer) {
                declared.credits.add_tagged(tagged, place)?;
            } else if place.column == 1 {
                declared.annotations.add_blank_line();
            }
        }
        let Some(line) = input.peek_line(0)? else { break };
        if let Some(wanted) = declared.wanted_rule.as_mut().filter(|it| it.begins_with(line.text)) {
            wanted.take_line(input)?;
            continue;
        }
        let place = input.place();
        let mut has_cells = false;
        declared.annotations.take_prose(input, |text| has_cells |= looks_like_cells(text))?;
        if has_cells && !std::mem::replace(&mut has_note, true) {
            declared.note(place, STRAY_CELLS_NOTE);
        }
    }
    Ok(())
}

/// Whether a line of prose is more likely to be runs, or a row of a text grid.
fn looks_like_cells(text: &[u8]) -> bool {
    let is_made_of = |bytes: &[u8]| text.iter().all(|byte| bytes.contains(byte));
    let has_one_of = |bytes: &[u8]| text.iter().any(|byte| bytes.contains(byte));
    is_made_of(b"0123456789bo$! ") && has_one_of(b"o") && has_one_of(b"$!")
        || is_made_of(b".O* ") && has_one_of(b".") && has_one_of(b"O*")
}

/// Whether this line, without its indentation, ends the prose or the rule after a `!`.
pub fn opens_a_pattern(text: &[u8]) -> bool {
    is_surely_header(text)
        || signature(text).is_some_and(|it| it != Format::Pbm)
        || CommentKind::of(text).is_some_and(CommentKind::opens_a_grid)
}

/// How many blank and `#` lines come before prose or the end. `None` if they open a pattern.
fn comments_before_prose(input: &mut Input) -> Result<Option<usize>> {
    let mut offset = 0;
    let mut count = 0;
    let mut has_comment = false;
    while let Some(line) = input.peek_line(offset)? {
        let text = without_indent(line.text);
        if opens_a_pattern(text) {
            return Ok(None);
        } else if !text.is_empty() && !text.starts_with(b"#") {
            return Ok(Some(count));
        }
        has_comment |= !text.is_empty();
        offset += line.text.len() + 1;
        count += 1;
    }
    // A whole lookahead of comments more likely starts the next pattern than ends this one.
    Ok(if offset >= LOOKAHEAD { (!has_comment).then_some(count - 1) } else { Some(count) })
}
