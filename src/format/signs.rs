//! What a single line gives away, to whoever looks for the start of a pattern.

use super::Format;
use super::lines::{after_word, without_indent};

/// The format that this line announces.
pub fn signature(text: &[u8]) -> Option<Format> {
    let version = after_word(text, "#Life").map(without_indent).unwrap_or_default();
    match text {
        _ if version.starts_with(b"1.05") => Some(Format::Life105),
        _ if version.starts_with(b"1.06") => Some(Format::Life106),
        _ if after_word(text, "[M2]").is_some() => Some(Format::Macrocell),
        [b'P', b'2' | b'3' | b'5' | b'6'] => Some(Format::Pbm),
        [b'P', b'1' | b'4', rest @ ..] => match (rest, rest.trim_ascii_start()) {
            (_, [] | [b'#', ..]) | ([b' ' | b'\t', ..], [b'0'..=b'9', ..]) => Some(Format::Pbm),
            _ => None,
        },
        _ => None,
    }
}

/// Whether this is a comment or a title: neither a row of text nor a line of RLE.
pub fn is_prose(text: &[u8]) -> bool {
    let start = &text[..text.len().min(256)];
    let is_wordy = |byte: &&u8| byte.is_ascii_alphabetic() && !b"bBoOxXA".contains(byte);
    text.starts_with(b"!") && text.len() > 1
        || text.starts_with(b"//")
        || text.starts_with(b"```")
        || !start.contains(&b'$') && start.iter().filter(is_wordy).count() > 1
}
