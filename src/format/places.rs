//! Where an editor shows each cell of a text grid, whatever comments and blanks lie around it.

use anyhow::Result;

use super::input::character_count;
use super::notation::Separator;
use crate::system::memory;

/// An entry for each row that is not simply on the line after the one above, laid out alike.
#[derive(Debug, Default)]
pub struct Places(Vec<Row>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Row {
    y: u64,
    line: u64,
    /// The characters before the first cell and from one cell to the next, if that is even.
    spacing: Option<(u64, u64)>,
}

/// What a line shows of its spacing before its cells are counted.
#[derive(Clone, Copy)]
pub struct Measure {
    indent: u64,
    pitch: u64,
    /// From the first cell to the last, where there are separators.
    characters: Option<u64>,
}

impl Measure {
    pub fn of(text: &[u8], separator: Separator, blanks_are_cells: bool) -> Self {
        let pitch = separator.pitch();
        let indent = text.len() - text.trim_ascii_start().len();
        Self {
            indent: if blanks_are_cells { 0 } else { indent as u64 },
            pitch,
            characters: (pitch > 1).then(|| character_count(text.trim_ascii())),
        }
    }
}

impl Places {
    /// Takes note of row `y`, which has `width` cells.
    pub(super) fn add(&mut self, y: u64, line: u64, measure: Measure, width: u64) -> Result<()> {
        let Measure { indent, pitch, characters } = measure;
        let is_even = characters.is_none_or(|count| count == (width - 1) * pitch + 1);
        let row = Row { y, line, spacing: is_even.then_some((indent, pitch)) };
        if self.0.last().is_none_or(|last| last.down_to(y) != row) {
            let count = self.0.len();
            if count == self.0.capacity() {
                memory::reserve(
                    &mut self.0,
                    (count + count / 2 + 1) as u128,
                    "the unevenly laid out grid",
                )?;
            }
            self.0.push(row);
        }
        Ok(())
    }

    /// The line of a cell and, if its row is evenly spaced, its column. Both count from 1.
    pub fn of(&self, x: u64, y: u64) -> Option<(u64, Option<u64>)> {
        let row = self.0.iter().rfind(|row| row.y <= y)?.down_to(y);
        Some((row.line, row.spacing.map(|(indent, pitch)| indent + x * pitch + 1)))
    }
}

impl Row {
    fn down_to(self, y: u64) -> Self {
        Self { y, line: self.line + (y - self.y), ..self }
    }
}
