//! Reads one RLE pattern: the lines above its runs, the runs, and whatever follows the `!`.

use anyhow::Result;

use super::header::{Header, is_header, is_surely_header};
use super::runs::Runs;
use crate::format::declarations::generation;
use crate::format::input::{Input, LOOKAHEAD};
use crate::format::lines::{
    after_word, moved, point, quoted, take_line, take_pieces, value, without_indent,
};
use crate::format::signs::{Remark, is_prose, signature};
use crate::format::{Declarations, Document, Format, Place, ReadOptions};
use crate::world::{Cells, Point, Rect, RuleString, Size, Space};

pub fn read(input: &mut Input, options: ReadOptions) -> Result<Document> {
    let mut preamble = Preamble::default();
    preamble.read(input, options)?;
    let (corner, size) = (preamble.corner(), preamble.size);
    let mut declared = preamble.declared;
    if size.is_none() && input.peek_line(0)?.is_none() {
        return Err(input.place().error(
            "found no pattern; RLE is a header and runs, such as 'x = 3, y = 1' and '3o!'",
        ));
    }
    let mut runs = Runs::new(corner, declared.marked);
    read_runs(input, &mut runs, &mut declared)?;
    let tree = runs.finish(input.place(), &mut declared)?;
    read_afterword(input, &mut declared)?;
    let frame = size.filter(|size| size.cells() > 0).map(|size| Rect::new(corner, size));
    Ok(Document { frame, ..declared.about(Format::Rle, Cells::Tree(tree)) })
}

#[derive(Default)]
struct Preamble {
    declared: Declarations,
    /// The header's, if there is one.
    size: Option<Size>,
    /// From `#CXRLE`, in Golly's coordinates.
    position: Option<Point>,
    /// From the `#P` or `#R` of older programs, which knew only the plane.
    old_position: Option<Point>,
}

impl Preamble {
    fn read(&mut self, input: &mut Input, options: ReadOptions) -> Result<()> {
        let (mut held, mut has_title) = (Vec::new(), false);
        loop {
            let place = input.place();
            let Some(line) = input.peek_line(0)? else { return Ok(()) };
            let text = without_indent(line.text);
            if is_header(text) {
                let header = Header::read(line.text, place, &mut self.declared, options)?;
                self.size = Some(header.size);
                input.consume(header.length, true);
                return Ok(());
            } else if !(text.is_empty() || text.starts_with(b"#") || is_prose(text)) {
                return Ok(());
            }
            take_line(input, &mut held)?;
            match without_indent(&held) {
                [] => {}
                [b'#', tagged @ ..] => self.take_tagged(tagged, place, options)?,
                [b'!', remark @ ..] | [b'/', b'/', remark @ ..] => {
                    self.declared.credits.add_labelled(remark, place)?
                }
                _ if std::mem::replace(&mut has_title, true) => {}
                _ => self
                    .declared
                    .note(place, "skipped as a title; start it with '#C' to make it a comment"),
            }
        }
    }

    fn take_tagged(&mut self, text: &[u8], place: Place, options: ReadOptions) -> Result<()> {
        let as_text = |bytes: &[u8]| value(bytes, place);
        let is_rule =
            |bytes: &[u8]| as_text(bytes).is_ok_and(|it| it.parse::<RuleString>().is_ok());
        if let Some(fields) = after_word(text, "CXRLE") {
            return self.take_extension(&as_text(fields)?, place);
        }
        match text {
            [b'P' | b'R', rest @ ..] if point(rest).is_some() => self.old_position = point(rest),
            [b'r', b' ' | b'\t', rule @ ..] => {
                self.declared.take_rule(&as_text(rule)?, place, options)?
            }
            [b'r', b'u', b'l', b'e', rule @ ..] | [b'r', rule @ ..] if is_rule(rule) => {
                self.declared.take_rule(&as_text(rule)?, place, options)?;
            }
            _ => {
                if text.strip_prefix(b"R").is_some_and(is_rule) && self.declared.notes.is_empty() {
                    self.declared
                        .note(place, "'#R' names no rule in RLE; put 'rule = ...' in the header");
                }
                self.declared.credits.add_tagged(text, place)?;
            }
        }
        Ok(())
    }

    /// Takes the fields of a `#CXRLE` line. Any others than these two say nothing of the cells.
    fn take_extension(&mut self, fields: &str, place: Place) -> Result<()> {
        let mut fields = fields.split_whitespace().collect::<Vec<_>>().join(" ");
        for (spaced, tight) in [(" =", "="), ("= ", "="), (" ,", ","), (", ", ",")] {
            fields = fields.replace(spaced, tight);
        }
        for (name, value) in fields.split(' ').filter_map(|field| field.split_once('=')) {
            if name.eq_ignore_ascii_case("Gen") {
                self.declared.generation = generation(value, place)?;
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
            (None, Some(Space::Finite(..)), None) => origin,
            (None, ..) => self.old_position.unwrap_or(Point::ORIGIN),
        }
    }
}

/// Consumes up to and with the `!`.
fn read_runs(input: &mut Input, runs: &mut Runs, declared: &mut Declarations) -> Result<()> {
    let (mut held, mut last) = (Vec::new(), input.place());
    loop {
        let place = input.place();
        let Some(line) = input.peek_line(0)? else { break };
        let (mut text, is_cut) = (line.text, line.is_cut);
        match without_indent(text) {
            [b'#', ..] if place.column == 1 => {
                take_line(input, &mut held)?;
                declared.credits.add_tagged(&without_indent(&held)[1..], place)?;
                continue;
            }
            start @ [b'x' | b'X', ..] if is_surely_header(start) => {
                return Err(
                    place.error("found a second header before any '!'; end each pattern with '!'")
                );
            }
            [] => {}
            _ => last = place,
        }
        if let (true, [most @ .., b'p'..=b'y']) = (is_cut, text) {
            // It may be the first of a state's two letters.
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
    declared.note(last, "the pattern ends without its '!', so it may have been cut short");
    Ok(())
}

/// Consumes the prose that files keep after the `!`, up to the next pattern's first line.
fn read_afterword(input: &mut Input, declared: &mut Declarations) -> Result<()> {
    let (mut held, mut has_note) = (Vec::new(), false);
    while let Some(remarks) = remarks_before_prose(input)? {
        for _ in 0..remarks {
            let place = take_line(input, &mut held)?;
            if let [b'#', tagged @ ..] = without_indent(&held) {
                declared.credits.add_tagged(tagged, place)?;
            }
        }
        if input.peek_line(0)?.is_none() {
            break;
        }
        take_pieces(input, |text, place| {
            let is_runs = text.iter().all(|byte| b"0123456789bo$! ".contains(byte))
                && text.contains(&b'o')
                && text.iter().any(|byte| b"$!".contains(byte));
            let doubt = if is_runs {
                "runs after the closing '!' were skipped; put a header above them to start another pattern"
            } else if Remark::of(text).is_some_and(Remark::opens_a_grid) {
                "a text grid after the closing '!' was skipped; name it as a file of its own"
            } else {
                return Ok(());
            };
            if !std::mem::replace(&mut has_note, true) {
                declared.note(place, doubt);
            }
            Ok(())
        })?;
    }
    Ok(())
}

/// How many blank and `#` lines come before prose or the end. `None` if they open a pattern.
fn remarks_before_prose(input: &mut Input) -> Result<Option<usize>> {
    let (mut offset, mut count, mut has_remark) = (0, 0, false);
    while let Some(line) = input.peek_line(offset)? {
        let text = without_indent(line.text);
        if is_surely_header(text) || signature(text).is_some_and(|it| it != Format::Pbm) {
            return Ok(None);
        } else if !text.is_empty() && !text.starts_with(b"#") {
            return Ok(Some(count));
        }
        has_remark |= !text.is_empty();
        offset += line.text.len() + 1;
        count += 1;
    }
    // So many comments are more likely to head a pattern than to trail one.
    Ok(if offset >= LOOKAHEAD { (!has_remark).then_some(count - 1) } else { Some(count) })
}
