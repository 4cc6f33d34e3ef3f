//! A pattern's name, author and comments, which travel with it from format to format.

use std::io::{self, Write};

use anyhow::{Context, Result};

use super::Place;
use super::limits::MOST_TEXT;
use super::lines::{after_word, blank_length, push_printable};

/// Each entry is one line that a terminal would only print.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Credits {
    name: Option<String>,
    author: Option<String>,
    /// Each is ended by LF.
    comments: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Credit {
    Name,
    Author,
    Comment,
}

impl Credits {
    /// A second name or author becomes a comment.
    pub fn add(&mut self, credit: Credit, text: &[u8], place: Place) -> Result<()> {
        let too_much = || {
            place.error(format_args!("found over {} MiB of comments; remove some", MOST_TEXT >> 20))
        };
        let text = escaped(text.trim_ascii_end()).ok_or_else(too_much)?;
        let slot = match credit {
            Credit::Name => Some(&mut self.name),
            Credit::Author => Some(&mut self.author),
            Credit::Comment => None,
        };
        match slot {
            Some(_) if text.is_empty() => {}
            Some(slot @ None) => *slot = Some(text.trim_ascii_start().into()),
            _ if self.comments.len() + text.len() >= MOST_TEXT => return Err(too_much()),
            _ => {
                self.comments.try_reserve(text.len() + 1).context(place)?;
                self.comments.extend([&text, "\n"]);
            }
        }
        Ok(())
    }

    /// Takes what follows the `#` of a line such as `#N name`, `#O author` or `#C comment`.
    pub fn add_tagged(&mut self, text: &[u8], place: Place) -> Result<()> {
        match text {
            [tag @ (b'N' | b'O' | b'C' | b'c' | b'D'), rest @ ..]
                if rest.is_empty() || blank_length(rest).is_some() =>
            {
                let credit = match tag {
                    b'N' => Credit::Name,
                    b'O' => Credit::Author,
                    _ => Credit::Comment,
                };
                self.add(credit, &rest[blank_length(rest).unwrap_or(0)..], place)
            }
            _ => self.add(Credit::Comment, text.strip_prefix(b" ").unwrap_or(text), place),
        }
    }

    /// Takes `Name: name`, `Author: author` or a comment, for formats with one kind of remark.
    pub fn add_labelled(&mut self, text: &[u8], place: Place) -> Result<()> {
        match (after_word(text, "Name:"), after_word(text, "Author:")) {
            (Some(name), _) if self.name.is_none() => self.add(Credit::Name, name, place),
            (_, Some(author)) if self.author.is_none() => self.add(Credit::Author, author, place),
            _ => self.add(Credit::Comment, text.strip_prefix(b" ").unwrap_or(text), place),
        }
    }

    /// The memory they take.
    pub fn bytes(&self) -> usize {
        [&self.name, &self.author].into_iter().flatten().map(String::len).sum::<usize>()
            + self.comments.len()
    }

    /// The name, the author and then the comments.
    pub fn lines(&self) -> impl Iterator<Item = (Credit, &str)> {
        let name = self.name.as_deref().map(|name| (Credit::Name, name));
        let author = self.author.as_deref().map(|author| (Credit::Author, author));
        let comments = self.comments.lines().map(|comment| (Credit::Comment, comment));
        name.into_iter().chain(author).chain(comments)
    }

    /// The lines that `add_tagged` reads.
    pub fn write_tagged(&self, out: &mut dyn Write) -> io::Result<()> {
        self.lines().try_for_each(|(credit, text)| match credit {
            Credit::Name => writeln!(out, "#N {text}"),
            Credit::Author => writeln!(out, "#O {text}"),
            Credit::Comment if text.is_empty() => writeln!(out, "#C"),
            Credit::Comment => writeln!(out, "#C {text}"),
        })
    }

    /// The lines that `add_labelled` reads, each after `mark`.
    pub fn write_labelled(&self, out: &mut dyn Write, mark: &str) -> io::Result<()> {
        // A blank keeps a comment from being taken for more than that.
        let needs_blank = |text: &str| {
            [" ", "Name:", "Author:", "generation"]
                .iter()
                .any(|word| after_word(text.as_bytes(), word).is_some())
        };
        self.lines().try_for_each(|(credit, text)| match credit {
            Credit::Name => writeln!(out, "{mark}Name: {text}"),
            Credit::Author => writeln!(out, "{mark}Author: {text}"),
            Credit::Comment if text.is_empty() => writeln!(out, "{}", mark.trim_end()),
            Credit::Comment if needs_blank(text) => writeln!(out, "{mark} {text}"),
            Credit::Comment => writeln!(out, "{mark}{text}"),
        })
    }
}

/// With an escape in place of whatever would break the line or command a terminal. `None` if that
/// makes it too long.
fn escaped(text: &[u8]) -> Option<String> {
    let mut line = String::new();
    let push = |character| {
        match character {
            '\t' => line.push(character),
            _ => push_printable(&mut line, character),
        }
        (line.len() < MOST_TEXT).then_some(())
    };
    match str::from_utf8(text) {
        Ok(text) => text.chars().try_for_each(push)?,
        Err(_) => text.iter().copied().map(from_windows_1252).try_for_each(push)?,
    }
    Some(line)
}

/// The older collections were typed in it.
fn from_windows_1252(byte: u8) -> char {
    const FROM_128: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    let special = byte.checked_sub(128).and_then(|n| FROM_128.chars().nth(n.into()));
    special.unwrap_or(byte.into())
}
