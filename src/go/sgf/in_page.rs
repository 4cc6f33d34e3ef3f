//! Carries SGF inside an HTML page, as the text of a hidden element.
//!
//! Every character that means something to HTML or to a terminal is written as a numbered
//! reference, so the text can never become markup, and the first `<` after it is its end.

use std::io::{self, Write};

use anyhow::Result;

use crate::view::printable;
use crate::world::{Place, WriteError};

const OPENING: &str = r#"<pre id="sgf-record" hidden>"#;

pub fn embed(
    out: &mut dyn Write,
    write_sgf: impl FnOnce(&mut dyn Write) -> Result<(), WriteError>,
) -> Result<(), WriteError> {
    out.write_all(OPENING.as_bytes())?;
    write_sgf(&mut Escaping(out))?;
    Ok(writeln!(out, "</pre>")?)
}

/// Each write must hold whole characters.
struct Escaping<'a>(&'a mut dyn Write);

impl Write for Escaping<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for symbol in String::from_utf8_lossy(bytes).chars() {
            let mut buffer = [0; 4];
            let text = &*symbol.encode_utf8(&mut buffer);
            if symbol != '\n' && ("&<>\"".contains(symbol) || printable(text) != text) {
                write!(self.0, "&#{};", u32::from(symbol))?;
            } else {
                self.0.write_all(text.as_bytes())?;
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

pub fn is_page(bytes: &[u8]) -> bool {
    let start = bytes.trim_ascii_start().get(..14);
    start.is_some_and(|start| start.eq_ignore_ascii_case(b"<!doctype html"))
}

/// If this is a page that carries a record, leaves only that record. The lines before it become
/// blank, so that messages name the lines of the page.
pub fn extract(bytes: &mut Vec<u8>) -> Result<()> {
    if !is_page(bytes) {
        return Ok(());
    }
    let opening = bytes.windows(OPENING.len()).position(|window| window == OPENING.as_bytes());
    let Some(opening) = opening else { return Ok(()) };
    let lines_before = bytes[..opening].iter().filter(|&&byte| byte == b'\n').count();
    let mut from = opening + OPENING.len();
    let Some(length) = bytes[from..].iter().position(|&byte| byte == b'<') else {
        let place = Place::line(lines_before as u64 + 1);
        return Err(place.error("the page is cut short in its record; expected '</pre>'"));
    };
    let end = from + length;
    bytes[..lines_before].fill(b'\n');
    // A character is never longer than its reference, so the text can be moved in place.
    let mut to = lines_before;
    while from < end {
        if let Some((symbol, length)) = reference(&bytes[from..end]) {
            to += symbol.encode_utf8(&mut bytes[to..]).len();
            from += length;
        } else {
            bytes[to] = bytes[from];
            to += 1;
            from += 1;
        }
    }
    bytes.truncate(to);
    Ok(())
}

/// The character that a reference at the start of `text` stands for, and the reference's length.
/// A browser that saves the page again writes the named ones.
fn reference(text: &[u8]) -> Option<(char, usize)> {
    let rest = text.strip_prefix(b"&")?;
    let length = rest.iter().take(9).position(|&byte| byte == b';')?;
    let symbol = match str::from_utf8(&rest[..length]).ok()? {
        "amp" => '&',
        "lt" => '<',
        "gt" => '>',
        "nbsp" => '\u{a0}',
        name => char::from_u32(name.strip_prefix('#')?.parse().ok()?)?,
    };
    Some((symbol, length + 2))
}
