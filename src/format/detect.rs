//! Tells an input's format from its first lines, without consuming them.
//!
//! An input is text unless it shows signs of another format. RLE is known by its header or by its
//! `$` and `!`, not by a first character, so a grid drawn with `#` or `x` stays a grid.

use anyhow::Result;

use super::input::{GIF_SIGNATURES, Input, LOOKAHEAD, NPY_SIGNATURE, PNG_SIGNATURE};
use super::line_kind::{CommentKind, is_prose, signature};
use super::lines::{point, without_indent};
use super::{Format, ReadOptions, apgcode, rle, text};
use crate::world::Place;

/// Kinds of line that have been seen. None of them decides the format by itself.
#[derive(Default)]
struct Clues {
    /// Any line that is not blank.
    text: bool,
    /// A `#` line with no letter, which is a row drawn in `#`.
    hash_row: bool,
    /// A `#P` line, which heads a block of Life 1.05 or places an old RLE.
    position: bool,
    /// A comment tagged as in RLE.
    tag: bool,
    apgcode: bool,
    /// A line that starts a grid of a stream.
    heading: bool,
}

/// The format of an input that is not text. Any of Netpbm's is called `Pbm` until it has been read.
pub fn binary_format(input: &mut Input) -> Result<Option<Format>> {
    input.peek_bytes(1)?;
    if !input.is_binary() {
        return Ok(None);
    }
    Ok(Some(match input.peek_bytes(1)?.first() {
        Some(b'P') => Format::Pbm,
        Some(&first) if first == NPY_SIGNATURE[0] => Format::Npy,
        _ => Format::Picture,
    }))
}

pub fn detect(input: &mut Input, options: ReadOptions) -> Result<Format> {
    let is_cell = |character| options.has_chosen(character);
    let mut place = input.place();
    let mut offset = 0;
    let mut seen = Clues::default();
    while let Some(line) = input.peek_line(offset)? {
        let text = without_indent(line.text);
        let next = offset + line.text.len() + 1;
        let is_cut = line.is_cut;
        let is_heading = matches!(CommentKind::of(text), Some(CommentKind::Generation(_)));
        if seen.hash_row && text.starts_with(b"!") || seen.heading && is_heading {
            // This may start the next grid of a stream, so reading further could block.
            break;
        } else if let Some(format) = signature(text).filter(|&it| !seen.text || it != Format::Pbm) {
            return Ok(format);
        } else if let Some(refusal) = why_unreadable(text).filter(|_| !seen.text) {
            return Err(place.error(refusal));
        } else if text::opens_brackets(text, options) {
            return Ok(Format::Text);
        } else if (rle::is_header(text) || rle::header_in_title(text).is_some()) && !is_cell('=') {
            return Ok(Format::Rle);
        } else if apgcode::is_code(text) && !seen.apgcode {
            seen.apgcode = true;
        } else if seen.apgcode && !text.is_empty() {
            // An apgcode that stands above rows of cells is only their title.
            let is_row = text.iter().all(|it| b".Oo*01 ".contains(it));
            return Ok(if is_row { Format::Text } else { Format::Apgcode });
        } else if let Some(tagged) = text.strip_prefix(b"#") {
            seen.hash_row |= !tagged.iter().take(80).any(u8::is_ascii_alphabetic);
            seen.position |= tagged.strip_prefix(b"P").and_then(point).is_some();
            seen.tag |= matches!(tagged, [b'C' | b'D' | b'N' | b'O', b' ', ..]);
        } else if seen.position
            && !text.is_empty()
            && text.trim_ascii_end().iter().all(|it| b".*".contains(it))
        {
            return Ok(Format::Life105);
        } else if !text.is_empty() && !is_prose(text) {
            let is_rle = !is_cell('$') && is_headerless_rle(input, offset)?;
            return Ok(if is_rle { Format::Rle } else { Format::Text });
        }
        seen.heading |= is_heading;
        seen.text |= !text.is_empty();
        place = Place::line(place.line + 1);
        offset = if is_cut { LOOKAHEAD } else { next };
    }
    Ok(if seen.apgcode {
        Format::Apgcode
    } else if seen.tag && offset >= LOOKAHEAD {
        Format::Rle
    } else {
        Format::Text
    })
}

/// Why a file that opens with this line cannot be read.
fn why_unreadable(text: &[u8]) -> Option<&'static str> {
    let opens = |signatures: &[&[u8]]| signatures.iter().any(|it| text.starts_with(it));
    Some(if opens(&[b"PK\x03\x04"]) {
        "found a zip archive; unpack it and name the pattern or the .npy inside"
    } else if opens(&[b"\xfd7zXZ", b"BZh91AY&SY", b"\x28\xb5\x2f\xfd"]) {
        "found xz, bzip2 or zstd data, and life unpacks only gzip; unpack it and pipe it in"
    } else if opens(&[b"\xff\xd8\xff", b"<svg ", b"II*\0", b"MM\0*", b"RIFF"]) {
        "found a picture that is no PNG, GIF or Netpbm image; convert it to one, as with: convert FILE png:-"
    } else if opens(&[PNG_SIGNATURE, GIF_SIGNATURES[0], GIF_SIGNATURES[1], NPY_SIGNATURE]) {
        "a picture or an array follows text; give it a file of its own"
    } else if opens(&[b"@RULE "]) {
        "found a rule file; run a pattern under it with --rule"
    } else if opens(&[b"(;"]) {
        "found SGF, which is a game of Go; read it with 'life go'"
    } else if opens(&[b"apgcode,name,count"]) {
        "found a census; add up such files with 'life census --merge'"
    } else {
        return None;
    })
}

/// Whether the lines from `offset` are RLE without a header: runs, a live cell, and a `$` or `!`.
fn is_headerless_rle(input: &mut Input, mut offset: usize) -> Result<bool> {
    let mut has_live = false;
    let mut has_row_end = false;
    let mut has_dot = false;
    let mut has_run = false;
    while let Some(line) = input.peek_line(offset)? {
        let text = without_indent(line.text);
        for (at, byte) in text.iter().enumerate() {
            match byte {
                // At the start of a line it may be the comment that follows a grid of `o`.
                b'!' => return Ok(has_live && (has_run || at > 0)),
                b'$' => has_row_end = true,
                b'o' if has_dot => return Ok(false),
                b'.' if has_live && !has_run => return Ok(false),
                b'o' => has_live = true,
                b'A' => (has_live, has_run) = (true, true),
                b'.' => has_dot = true,
                b'b' | b'2'..=b'9' => has_run = true,
                b'0' | b'1' | b' ' | b'\t' => {}
                _ => return Ok(false),
            }
            if has_live && has_row_end {
                return Ok(true);
            }
        }
        offset = if line.is_cut { LOOKAHEAD } else { offset + line.text.len() + 1 };
    }
    // A count above 1 rules out text, however far off the first `$` is.
    Ok(has_live && has_run && offset >= LOOKAHEAD)
}
