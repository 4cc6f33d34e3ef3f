//! Helpers that the readers share, to take a line, pick it apart and quote it in a message.

use anyhow::{Context, Result};

use super::input::Input;
use super::limits::{LONGEST_VALUE, MOST_TEXT};
use crate::system::memory;
use crate::world::{Place, Point, steers_a_terminal};

/// Moves the next line into `text` and says where it started.
pub fn take_line(input: &mut Input, text: &mut Vec<u8>) -> Result<Place> {
    let start = input.place();
    text.clear();
    take_pieces(input, |piece, _| {
        if text.len() + piece.len() > MOST_TEXT {
            let most = MOST_TEXT >> 20;
            return Err(start
                .error(format_args!("found a line over {most} MiB long; break it into several")));
        }
        memory::grow(text, piece.len(), "a line").context(start)?;
        text.extend(piece);
        Ok(())
    })?;
    Ok(start)
}

/// Consumes the next line, however long, and passes it to `take` in pieces with their places.
pub fn take_pieces(
    input: &mut Input,
    mut take: impl FnMut(&[u8], Place) -> Result<()>,
) -> Result<()> {
    while let Some((line, place)) = input.peek_next()? {
        let length = line.text.len();
        let is_cut = line.is_cut;
        take(line.text, place)?;
        input.consume(length, is_cut);
        if !is_cut {
            break;
        }
    }
    Ok(())
}

/// The length in bytes of the blank that `text` starts with. Web pages leave the longer ones.
#[inline]
pub fn blank_length(text: &[u8]) -> Option<usize> {
    match text {
        [b' ' | b'\t' | b'\x0c' | b'\x1a', ..] => Some(1),
        [0xc2, 0xa0, ..] => Some(2),
        [0xe2, 0x80, 0x8b, ..] => Some(3),
        _ => None,
    }
}

#[inline]
pub fn without_indent(mut text: &[u8]) -> &[u8] {
    while let Some(length) = blank_length(text) {
        text = &text[length..];
    }
    text
}

/// What follows `word`, if `text` starts with it in any case.
pub fn after_word<'a>(text: &'a [u8], word: &str) -> Option<&'a [u8]> {
    let (start, rest) = text.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word.as_bytes()).then_some(rest)
}

/// A rule, a generation or a position as text, without the blanks around it.
pub fn value(text: &[u8], place: Place) -> Result<String> {
    if text.len() > LONGEST_VALUE {
        let most = LONGEST_VALUE >> 10;
        return Err(place.error(format_args!("found a value over {most} KiB long; shorten it")));
    }
    Ok(String::from_utf8_lossy(text).trim().to_owned())
}

/// Parses two whole numbers, with blanks or a comma between them.
pub fn point(text: &[u8]) -> Option<Point> {
    let is_gap = |it: char| it.is_whitespace() || it == ',' || it == ';';
    let mut numbers = str::from_utf8(text).ok()?.split(is_gap).filter(|it| !it.is_empty());
    let mut next = || numbers.next().map(str::parse);
    match (next(), next(), next()) {
        (Some(Ok(x)), Some(Ok(y)), None) => Some(Point::new(x, y)),
        _ => None,
    }
}

/// `at` moved by `by`. The sum saturates, and no live cell is accepted that far out.
pub fn moved(at: Point, by: Point) -> Point {
    Point::new(at.x.saturating_add(by.x), at.y.saturating_add(by.y))
}

/// Whether the character would control a terminal, or be invisible.
pub fn is_unprintable(character: char) -> bool {
    steers_a_terminal(character) || matches!(character, '\u{200b}' | '\u{feff}')
}

/// Adds the character to `line`, or an escape if it is unprintable.
pub fn push_printable(line: &mut String, character: char) {
    if is_unprintable(character) {
        line.extend(character.escape_default());
    } else {
        line.push(character);
    }
}

/// The character that `text` starts with, quoted for a message.
pub fn first_character(text: &[u8]) -> String {
    let start = &text[..text.len().min(4)];
    match start.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next()) {
        Some(character) => format!("{character:?}"),
        None => start.first().map_or("the line's end".into(), |byte| format!("byte {byte:#04x}")),
    }
}
