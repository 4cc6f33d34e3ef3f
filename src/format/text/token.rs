//! Cuts a line into cells and the gaps between them.

use super::symbols::Alphabet;
use crate::format::lines::after_word;

/// The most bytes in a token. When a long line is read in pieces, only this many bytes at the end
/// of a piece can belong to an unfinished token.
pub const LONGEST: usize = 64;

/// The ways to cut a row into cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    Characters,
    /// All that lies between two gaps, such as `true` or `1.0`.
    Words,
    /// The user's symbols of several characters, which need no gap between them.
    Named,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token {
    Cell,
    Blank,
    /// A comma, a semicolon or a tab.
    Separator(u8),
    Quote,
    /// A variation selector that does not directly follow its character.
    Selector,
}

pub fn is_gap(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b',' | b';' | b'"')
}

/// The token that `text` starts with, and its length.
#[inline]
pub fn token_at(text: &[u8], cut: Cut, alphabet: &Alphabet) -> (Token, usize) {
    if cut == Cut::Named
        && let Some(length) = wide_cell_length(text, alphabet)
    {
        return (Token::Cell, length);
    }
    if let Some(gap) = gap_at(text) {
        return gap;
    }
    let ends_word = |&at: &usize| {
        gap_at(&text[at..]).is_some_and(|(token, _)| token != Token::Selector)
            || cut == Cut::Named && named_length(&text[at..], alphabet).is_some()
    };
    let most = text.len().min(LONGEST);
    match cut {
        Cut::Characters => (Token::Cell, character_length(text)),
        Cut::Words | Cut::Named => (Token::Cell, (1..most).find(ends_word).unwrap_or(most)),
    }
}

#[inline]
fn gap_at(text: &[u8]) -> Option<(Token, usize)> {
    Some(match *text {
        [b' ', ..] => (Token::Blank, 1),
        // Web pages and word processors turn blanks into no-break spaces.
        [0xc2, 0xa0, ..] => (Token::Blank, 2),
        [separator @ (b',' | b';' | b'\t'), ..] => (Token::Separator(separator), 1),
        [b'"', ..] => (Token::Quote, 1),
        [0xef, 0xb8, 0x8e | 0x8f, ..] => (Token::Selector, 3),
        _ => return None,
    })
}

/// Returns the length in bytes of the first character and any variation selector after it. A byte
/// of invalid UTF-8 counts as one character.
#[inline]
pub fn character_length(text: &[u8]) -> usize {
    if text[0].is_ascii() {
        return 1;
    }
    let length = text[0].leading_ones() as usize;
    match text.split_at_checked(length) {
        Some((character, rest)) if str::from_utf8(character).is_ok() => match gap_at(rest) {
            Some((Token::Selector, selector)) => length + selector,
            _ => length,
        },
        _ => 1,
    }
}

/// Returns the length of the named symbol that `text` starts with. If symbols end in a blank, the
/// last one in a line may have lost it.
fn named_length(text: &[u8], alphabet: &Alphabet) -> Option<usize> {
    let is_spaced_out = alphabet.named[1].is_some_and(|alive| alive.as_bytes().ends_with(b" "));
    let lengths = alphabet.named.iter().flatten().filter_map(|symbol| {
        let whole = symbol.as_bytes();
        let is_stripped = is_spaced_out && whole.strip_suffix(b" ") == Some(text);
        (text.starts_with(whole) || is_stripped).then_some(whole.len().min(text.len()))
    });
    lengths.max()
}

/// Like `named_length`, but a dead cell with no name is one character, repeated to the cells' width.
fn wide_cell_length(text: &[u8], alphabet: &Alphabet) -> Option<usize> {
    named_length(text, alphabet).or_else(|| {
        let character = &text[..character_length(text)];
        let cell = text.get(..character.len() * alphabet.cell_width())?;
        let is_repeated = cell.chunks(character.len()).all(|it| it == character);
        let is_dead = || alphabet.state(&String::from_utf8_lossy(cell)) == Some(0);
        (alphabet.named[0].is_none() && is_repeated && is_dead()).then_some(cell.len())
    })
}

/// Whether cells with this gap can be read as a run, with the same result as token by token.
pub fn suits_a_run(gap: &[u8], cut: Cut) -> bool {
    let blanks = gap.iter().filter(|&&byte| byte == b' ').count();
    let separators = gap.len() - blanks;
    match cut {
        _ if separators > 1 => false,
        Cut::Characters => true,
        Cut::Words => !gap.is_empty(),
        Cut::Named => blanks < 2,
    }
}

/// A number at the start of a line that may be a row number: `2`, `2:`, `Row 2:` or R's `[2,]`.
#[derive(Clone, Copy)]
pub struct Label {
    pub number: u64,
    /// A colon, a bar or R's bracket follows the number, so it cannot be a cell.
    pub is_marked: bool,
    /// Where the rest of the line starts.
    pub end: usize,
}

impl Label {
    pub fn of(text: &[u8]) -> Option<Self> {
        let indent = text.iter().take(16).position(|byte| !b" \"".contains(byte))?;
        let is_in_r = text[indent] == b'[';
        let has_word = after_word(&text[indent..], "row ").is_some();
        let start = indent + usize::from(is_in_r) + if has_word { "row ".len() } else { 0 };
        let digits = text[start..].iter().take(9).take_while(|byte| byte.is_ascii_digit()).count();
        let after = &text[start + digits..];
        let after = after.strip_prefix(b"\"").unwrap_or(after);
        let (is_marked, rest) = match (after, after.trim_ascii_start()) {
            _ if digits == 0 => return None,
            ([b',', b']', b' ', rest @ ..], _) if is_in_r => (true, rest),
            (_, [b':' | b'|', rest @ ..]) if !is_in_r => (true, rest),
            _ if is_in_r || has_word => return None,
            ([b' ' | b'\t' | b',' | b';', rest @ ..], _) => (false, rest),
            _ => return None,
        };
        let number = str::from_utf8(&text[start..][..digits]).ok()?.parse().ok()?;
        Some(Self { number, is_marked, end: text.len() - rest.len() })
    }
}
