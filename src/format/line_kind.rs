//! Tells what kind of line this is: a format's signature, prose, or a comment.

use super::Format;
use super::lines::{after_word, without_indent};

/// A line that holds only a form feed. It ends a grid, as a new screen or a new border does.
pub const PAGE_BREAK: &[u8] = b"\x0c";

/// The format whose files open with this line. Any of Netpbm's is called `Pbm` until it has been read.
pub fn signature(text: &[u8]) -> Option<Format> {
    let version = after_word(text, "#Life").map(without_indent).unwrap_or_default();
    match text {
        _ if version.starts_with(b"1.05") => Some(Format::Life105),
        _ if version.starts_with(b"1.06") => Some(Format::Life106),
        _ if after_word(text, "[M2]").is_some() => Some(Format::Macrocell),
        _ if after_word(text, "#MCell").is_some() => Some(Format::MCell),
        [b'P', b'7'] => Some(Format::Pbm),
        // A title such as `P3 2 pulsars` is no header.
        [b'P', b'2' | b'3', rest @ ..] if has_words_before_comment(rest) => None,
        [b'P', b'1'..=b'6', rest @ ..] => match (rest, rest.trim_ascii_start()) {
            (_, [] | [b'#', ..]) | ([b' ' | b'\t', ..], [b'0'..=b'9', ..]) => Some(Format::Pbm),
            _ => None,
        },
        _ => None,
    }
}

fn has_words_before_comment(text: &[u8]) -> bool {
    text.iter().take_while(|&&byte| byte != b'#').any(u8::is_ascii_alphabetic)
}

/// Whether this is a comment or a title, and so neither a row of text nor a line of RLE.
pub fn is_prose(text: &[u8]) -> bool {
    let start = &text[..text.len().min(256)];
    let is_wordy = |byte: &&u8| byte.is_ascii_alphabetic() && !b"bBoOxXA".contains(byte);
    text.starts_with(b"!") && text.len() > 1
        || text.starts_with(b"//")
        || text.starts_with(b"```")
        || !start.contains(&b'$') && start.iter().filter(is_wordy).count() > 1
}

/// Whether this is a comment in any format. A row drawn with `#` has no letter after its first cell.
pub fn is_wordy_comment(text: &[u8]) -> bool {
    let is_word =
        |rest: &[u8]| rest.trim_ascii_start().first().is_some_and(u8::is_ascii_alphabetic);
    CommentKind::of(text).is_some() || text.strip_prefix(b"#").is_some_and(is_word)
}

/// A line that starts with `!` or `//`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CommentKind<'a> {
    /// `!generation`, with the rest of the line.
    Generation(&'a [u8]),
    Name,
    /// Any other `!` comment.
    Exclamation,
    Slashes,
}

impl<'a> CommentKind<'a> {
    pub fn of(text: &'a [u8]) -> Option<Self> {
        let text = without_indent_or_quote(text);
        let after = |word| after_word(text, word);
        match text {
            [b'/', b'/', ..] => Some(Self::Slashes),
            [b'!', ..] => Some(match after("!generation") {
                Some(rest) if !rest.first().is_some_and(u8::is_ascii_alphabetic) => {
                    Self::Generation(rest)
                }
                _ if after("!Name:").is_some() => Self::Name,
                _ => Self::Exclamation,
            }),
            _ => None,
        }
    }

    /// Whether such a line starts the next grid, if it comes after rows.
    pub fn opens_a_grid(self) -> bool {
        matches!(self, Self::Generation(_) | Self::Name)
    }
}

/// The line without its indentation or a spreadsheet's opening quote.
pub fn without_indent_or_quote(text: &[u8]) -> &[u8] {
    let text = text.trim_ascii_start();
    text.strip_prefix(b"\"").unwrap_or(text)
}
