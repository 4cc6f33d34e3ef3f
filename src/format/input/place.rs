//! Positions as an editor shows them.

use std::fmt::{self, Display};

use anyhow::{Error, anyhow};

use super::character_count;

/// Both count from 1, and a column is a character.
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

    /// The place reached from this one by `text`, which holds no line end.
    pub fn after(self, text: &[u8]) -> Self {
        Self { column: self.column + character_count(text), ..self }
    }

    /// An error about what is here.
    pub fn error(self, message: impl Display) -> Error {
        anyhow!("{self}: {message}")
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}
