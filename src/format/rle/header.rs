//! Parses the header `x = 3, y = 3, rule = B3/S23`, however it is spaced and capitalised.

use anyhow::Result;

use crate::format::lines::{after_word, without_indent};
use crate::format::{Declarations, ReadOptions};
use crate::rule::RuleString;
use crate::world::{Place, Size, quoted};

pub struct Header {
    pub size: Size,
    /// The header's length in bytes. In a pattern that was pasted as one line, the runs follow it.
    pub length: usize,
}

/// Whether this line, without its indentation, starts with `x =`.
pub fn is_header(text: &[u8]) -> bool {
    field(text).is_some_and(|(name, _)| name.eq_ignore_ascii_case(b"x"))
}

/// Whether the line gets as far as `x = 3, y =`, which prose does not do by chance.
pub fn is_surely_header(text: &[u8]) -> bool {
    let Some((_, value)) = field(text).filter(|_| is_header(text)) else { return false };
    let (width, rest) = split_while(value, u8::is_ascii_digit);
    !width.is_empty()
        && field(after_comma(rest)).is_some_and(|(name, _)| name.eq_ignore_ascii_case(b"y"))
}

/// Where a header starts in a line of words, such as `Glider: x = 3, y = 3`. A comment holds none.
pub fn header_in_title(text: &[u8]) -> Option<usize> {
    let is_comment = matches!(without_indent(text), [b'#' | b'!', ..] | [b'/', b'/', ..]);
    let starts_word = |at: usize| at > 0 && !text[at - 1].is_ascii_alphanumeric();
    let starts = (0..text.len().min(256)).filter(|&at| text[at] | 0x20 == b'x' && starts_word(at));
    starts.filter(|_| !is_comment).find(|&at| is_surely_header(&text[at..]))
}

impl Header {
    pub fn read(
        line: &[u8],
        start: Place,
        declared: &mut Declarations,
        options: ReadOptions,
    ) -> Result<Self> {
        let place = |rest: &[u8]| start.after(&line[..line.len() - rest.len()]);
        let mut size = Size::default();
        let mut rest = without_indent(line);
        while let Some((name, value)) = field(rest) {
            let (word, after) = split_while(value, |byte| !b" \t,;\xc2".contains(byte));
            let side = || {
                str::from_utf8(word).ok().and_then(|it| it.parse().ok()).ok_or_else(|| {
                    place(value).error(format_args!(
                        "found the size {}; write a whole number below 2^64, as in x = 3, y = 3",
                        quoted(word),
                    ))
                })
            };
            rest = after;
            match name.to_ascii_lowercase().as_slice() {
                b"x" => size.width = side()?,
                b"y" => size.height = side()?,
                b"rule" | b"rules" => {
                    let (rule, length) = rule_at(value);
                    declared.take_rule(&rule, place(value), options)?;
                    rest = &value[length..];
                }
                _ => {}
            }
            rest = after_comma(rest);
        }
        if after_word(rest, "rule").is_some() {
            return Err(place(rest).error("found a rule without '='; write it as rule = B3/S23"));
        } else if !rest.is_empty() && !has_runs(rest) {
            declared.note(start, format_args!("{} after the header was skipped", quoted(rest)));
            declared.annotations.lose("words after the header");
            rest = &[];
        }
        Ok(Self { size, length: line.len() - rest.len() })
    }
}

/// The rule that `value` starts with, and its length in bytes. A rule may hold commas and blanks,
/// so this tries the whole field, the field without blanks, and its first word.
fn rule_at(value: &[u8]) -> (String, usize) {
    let up_to = |end: usize| {
        let text = String::from_utf8_lossy(&value[..end]);
        (text.trim().trim_end_matches([',', ';']).to_owned(), end)
    };
    let opens_field =
        |&at: &usize| value[at] == b',' && field(without_indent(&value[at + 1..])).is_some();
    let end = (0..value.len()).find(opens_field).unwrap_or(value.len());
    let (word, rest) = split_while(&value[..end], |byte| !byte.is_ascii_whitespace());
    let whole = up_to(end);
    let first = up_to(word.len());
    let without_blanks = (whole.0.split_whitespace().collect::<String>(), end);
    let goes_on = word.ends_with(b"/") || matches!(without_indent(rest), [b'/' | b':', ..]);
    let is_rule = |(text, _): &(String, usize)| text.parse::<RuleString>().is_ok();
    if has_runs(rest) {
        return first;
    }
    let readings = [Some(whole.clone()), Some(without_blanks), (!goes_on).then_some(first)];
    readings.into_iter().flatten().find(is_rule).unwrap_or(whole)
}

fn has_runs(text: &[u8]) -> bool {
    text.iter().any(|byte| b"$!".contains(byte))
}

/// The name of the field that `text` starts with, and all that follows its `=`.
fn field(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let (name, rest) = split_while(text, u8::is_ascii_alphabetic);
    let value = without_indent(rest).strip_prefix(b"=").filter(|_| !name.is_empty())?;
    Some((name, without_indent(value)))
}

fn after_comma(text: &[u8]) -> &[u8] {
    without_indent(split_while(without_indent(text), |byte| b",;".contains(byte)).1)
}

fn split_while(text: &[u8], belongs: impl Fn(&u8) -> bool) -> (&[u8], &[u8]) {
    text.split_at(text.iter().position(|byte| !belongs(byte)).unwrap_or(text.len()))
}
