//! Cuts a rule file's lines into words, each of which knows its place.

use std::fmt::Display;
use std::ops::RangeInclusive;

use anyhow::{Error, Result};

use crate::world::{Place, quoted};

#[derive(Debug)]
pub struct RuleLine {
    pub text: String,
    pub place: Place,
}

#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub text: &'a str,
    line: &'a RuleLine,
    /// Where it starts in the line, in bytes.
    start: usize,
}

impl RuleLine {
    /// The words before any comment. Blanks, commas, braces, `=` and `:` part them.
    pub fn words(&self) -> Vec<Word<'_>> {
        let code = self.text.split('#').next().unwrap_or_default();
        let words = code.split(|it: char| it.is_whitespace() || ",{}=:".contains(it));
        let word = |text: &'_ str| text.as_ptr().addr() - code.as_ptr().addr();
        words
            .filter(|text| !text.is_empty())
            .map(|text| Word { text, line: self, start: word(text) })
            .collect()
    }
}

impl<'a> Word<'a> {
    pub fn error(self, message: impl Display) -> Error {
        self.line.place.after(&self.line.text.as_bytes()[..self.start]).error(message)
    }

    pub fn unexpected(self, expected: impl Display) -> Error {
        self.error(format_args!("found {}; expected {expected}", quoted(self.text.as_bytes())))
    }

    pub fn number(self, range: RangeInclusive<usize>, what: &str) -> Result<usize> {
        let number = self.text.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| {
            self.unexpected(format_args!("{what} from {} to {}", range.start(), range.end()))
        })
    }

    /// Each of its characters as a word.
    pub fn characters(self) -> impl Iterator<Item = Word<'a>> {
        let word = move |(at, it): (usize, char)| Word {
            text: &self.text[at..at + it.len_utf8()],
            start: self.start + at,
            ..self
        };
        self.text.char_indices().map(word)
    }
}

/// Checks that a line has so many words, which `what` describes.
pub fn exactly<'a, 'b>(
    count: usize,
    words: &'b [Word<'a>],
    what: impl Display,
) -> Result<&'b [Word<'a>]> {
    match (words.get(count), words.last()) {
        (Some(extra), _) => Err(extra.unexpected(format_args!("the line to end after {what}"))),
        (None, Some(last)) if words.len() < count => {
            Err(last.error(format_args!("the line ends after this; expected {what}")))
        }
        _ => Ok(words),
    }
}
