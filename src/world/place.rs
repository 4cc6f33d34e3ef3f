//! Positions in an input as an editor shows them, and the error for bad input at one.

use std::fmt::{self, Display};

/// Both numbers count from 1, and a column is one character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub line: u64,
    pub column: u64,
}

impl Place {
    /// The start of a line.
    pub fn line(line: u64) -> Self {
        Self { line, column: 1 }
    }

    /// The place just after `text`, which starts here and holds no line end.
    pub fn after(self, text: &[u8]) -> Self {
        Self { column: self.column + character_count(text), ..self }
    }

    /// A `BadInput` here. An error that has a type of its own takes the place as `context` instead.
    pub fn error(self, message: impl Display) -> anyhow::Error {
        BadInput { place: self, message: message.to_string() }.into()
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

#[derive(Debug)]
pub struct BadInput {
    pub place: Place,
    /// It says what was found, and what would have worked.
    pub message: String,
}

impl Display for BadInput {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}", self.place, self.message)
    }
}

impl std::error::Error for BadInput {}

/// Counts the characters in UTF-8 text.
pub fn character_count(text: &[u8]) -> u64 {
    text.iter().filter(|&&byte| !is_continuation(byte)).count() as u64
}

pub fn is_continuation(byte: u8) -> bool {
    byte & 0xc0 == 0x80
}
