//! Records the line and column of each cell of a text grid, so that a message can point at it.

use anyhow::Result;

use super::notation::Separator;
use crate::system::memory;
use crate::world::character_count;

/// A row gets an entry only if it is not on the line after the previous row, or is spaced
/// otherwise.
#[derive(Debug, Default)]
pub struct CellPlaces(Vec<RowPlace>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct RowPlace {
    y: u64,
    line: u64,
    /// The indentation, and the characters from one cell to the next. `None` if the spacing is
    /// uneven.
    spacing: Option<(u64, u64)>,
}

/// A line's spacing, as far as it is known before its cells are counted.
#[derive(Clone, Copy)]
pub struct Spacing {
    indent: u64,
    pitch: u64,
    /// The length from the first cell to the last. It is counted only if there are separators.
    characters: Option<u64>,
}

impl Spacing {
    /// Words differ in length, so their places are not kept.
    pub const UNEVEN: Self = Self { indent: 0, pitch: 1, characters: Some(0) };

    pub fn of(text: &[u8], column: u64, separator: Separator, blanks_are_cells: bool) -> Self {
        let pitch = separator.pitch();
        let indent = text.len() - text.trim_ascii_start().len();
        Self {
            indent: column - 1 + if blanks_are_cells { 0 } else { indent as u64 },
            pitch,
            characters: (pitch > 1).then(|| character_count(text.trim_ascii())),
        }
    }
}

impl CellPlaces {
    /// Records row `y`, which has `width` cells.
    pub(super) fn add(&mut self, y: u64, line: u64, spacing: Spacing, width: u64) -> Result<()> {
        let Spacing { indent, pitch, characters } = spacing;
        let is_even = characters.is_none_or(|count| count == (width - 1) * pitch + 1);
        let row = RowPlace { y, line, spacing: is_even.then_some((indent, pitch)) };
        if self.0.last().is_none_or(|last| last.down_to(y) != row) {
            memory::grow(&mut self.0, 1, "the unevenly laid out grid")?;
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

impl RowPlace {
    fn down_to(self, y: u64) -> Self {
        Self { y, line: self.line + (y - self.y), ..self }
    }
}
