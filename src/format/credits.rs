//! A pattern's name, author and comments, which travel with it from format to format.

use std::io::{self, Write};

use anyhow::Result;

use super::Place;
use super::lines::{MOST_TEXT, after_word};
use super::text::is_unprintable;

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
        let text = printable(&decoded(text.trim_ascii_end()));
        let slot = match credit {
            Credit::Name => Some(&mut self.name),
            Credit::Author => Some(&mut self.author),
            Credit::Comment => None,
        };
        match slot {
            Some(_) if text.is_empty() => {}
            Some(slot @ None) => *slot = Some(text.trim_ascii_start().into()),
            _ if self.comments.len() + text.len() >= MOST_TEXT => {
                return Err(place.error("found over 64 MiB of comments; remove some"));
            }
            _ => self.comments.extend([&text, "\n"]),
        }
        Ok(())
    }

    /// Takes what follows the `#` of a line such as `#N name`, `#O author` or `#C comment`.
    pub fn add_tagged(&mut self, text: &[u8], place: Place) -> Result<()> {
        match text {
            [tag @ (b'N' | b'O' | b'C' | b'c' | b'D'), rest @ ..]
                if rest.first().is_none_or(u8::is_ascii_whitespace) =>
            {
                let credit = match tag {
                    b'N' => Credit::Name,
                    b'O' => Credit::Author,
                    _ => Credit::Comment,
                };
                self.add(credit, rest.get(1..).unwrap_or_default(), place)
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

/// UTF-8, or else Windows-1252, in which the older collections were typed.
fn decoded(text: &[u8]) -> String {
    const FROM_128: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    let legacy = |&byte: &u8| {
        let special = byte.checked_sub(128).and_then(|n| FROM_128.chars().nth(n.into()));
        special.unwrap_or(byte.into())
    };
    str::from_utf8(text).map_or_else(|_| text.iter().map(legacy).collect(), str::to_owned)
}

/// With an escape in place of whatever would break the line or command a terminal.
fn printable(text: &str) -> String {
    let mut line = String::with_capacity(text.len());
    for character in text.chars() {
        if character != '\t' && is_unprintable(character) {
            line.extend(character.escape_default());
        } else {
            line.push(character);
        }
    }
    line
}
