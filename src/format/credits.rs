//! A pattern's name, author and comments, which travel with it from format to format.

use std::io::{self, Write};

use anyhow::{Context, Result};

use super::input::from_windows_1252;
use super::limits::MOST_TEXT;
use super::lines::{after_word, blank_length, push_printable};
use crate::system::memory::{self, OutOfMemory};
use crate::world::Place;

const LONGEST_ESCAPE: usize = r"\u{feff}".len();

/// Each entry is one line, with no control characters.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Credits {
    name: Option<String>,
    author: Option<String>,
    /// Each comment ends with LF.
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
        let mut text = escaped(text.trim_ascii_end()).context(place)?;
        let slot = match credit {
            Credit::Name => Some(&mut self.name),
            Credit::Author => Some(&mut self.author),
            Credit::Comment => None,
        };
        match slot {
            _ if text.len() >= MOST_TEXT => return Err(too_much()),
            Some(_) if text.is_empty() => {}
            Some(slot @ None) => {
                text.drain(..text.len() - text.trim_ascii_start().len());
                *slot = Some(text);
            }
            _ if self.comments.len() + text.len() >= MOST_TEXT => return Err(too_much()),
            _ => {
                memory::attempt("the comments", || self.comments.try_reserve(text.len() + 1))
                    .context(place)?;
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

    /// Takes `Name: name`, `Author: author` or a comment, for formats that have no tags.
    pub fn add_labelled(&mut self, text: &[u8], place: Place) -> Result<()> {
        match (after_word(text, "Name:"), after_word(text, "Author:")) {
            (Some(name), _) if self.name.is_none() => self.add(Credit::Name, name, place),
            (_, Some(author)) if self.author.is_none() => self.add(Credit::Author, author, place),
            _ => self.add(Credit::Comment, text.strip_prefix(b" ").unwrap_or(text), place),
        }
    }

    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    pub fn bytes(&self) -> usize {
        [&self.name, &self.author].into_iter().flatten().map(String::len).sum::<usize>()
            + self.comments.len()
    }

    pub fn lines(&self) -> impl Iterator<Item = (Credit, &str)> {
        let name = self.name.as_deref().map(|name| (Credit::Name, name));
        let author = self.author.as_deref().map(|author| (Credit::Author, author));
        let comments = self.comments.lines().map(|comment| (Credit::Comment, comment));
        name.into_iter().chain(author).chain(comments)
    }

    /// Writes the lines that `add_tagged` reads.
    pub fn write_tagged(&self, out: &mut dyn Write) -> io::Result<()> {
        self.lines().try_for_each(|(credit, text)| match credit {
            Credit::Name => writeln!(out, "#N {text}"),
            Credit::Author => writeln!(out, "#O {text}"),
            Credit::Comment if text.is_empty() => writeln!(out, "#C"),
            Credit::Comment => writeln!(out, "#C {text}"),
        })
    }

    /// Writes the lines that `add_labelled` reads, each after `prefix`.
    pub fn write_labelled(&self, out: &mut dyn Write, prefix: &str) -> io::Result<()> {
        // A leading blank keeps such a comment from being read back as a name, an author or a
        // heading.
        let needs_blank = |text: &str| {
            [" ", "Name:", "Author:", "generation"]
                .iter()
                .any(|word| after_word(text.as_bytes(), word).is_some())
        };
        self.lines().try_for_each(|(credit, text)| match credit {
            Credit::Name => writeln!(out, "{prefix}Name: {text}"),
            Credit::Author => writeln!(out, "{prefix}Author: {text}"),
            Credit::Comment if text.is_empty() => writeln!(out, "{}", prefix.trim_end()),
            Credit::Comment if needs_blank(text) => writeln!(out, "{prefix} {text}"),
            Credit::Comment => writeln!(out, "{prefix}{text}"),
        })
    }
}

/// The text with escapes for whatever would break the line or control a terminal. It stops short
/// once it is too long.
fn escaped(text: &[u8]) -> Result<String, OutOfMemory> {
    let characters: &mut dyn Iterator<Item = char> = match str::from_utf8(text) {
        Ok(text) => &mut text.chars(),
        Err(_) => &mut text.iter().copied().map(from_windows_1252),
    };
    let mut line = String::new();
    while let Some(character) = characters.next().filter(|_| line.len() < MOST_TEXT) {
        if line.capacity() - line.len() < LONGEST_ESCAPE {
            memory::attempt("a comment", || line.try_reserve(LONGEST_ESCAPE))?;
        }
        match character {
            '\t' => line.push(character),
            _ => push_printable(&mut line, character),
        }
    }
    Ok(line)
}
