//! The cells of one row as they are cut, packed into bits.

use anyhow::{Context, Result};

use crate::format::Place;
use crate::format::text::spelling::Spelling;
use crate::system::memory;
use crate::world::or_bits_at;

#[derive(Default)]
pub struct Row {
    pub words: Vec<u64>,
    /// What ends a field, in a spreadsheet.
    pub delimiter: Option<char>,
    /// The column of the next cell.
    pub x: usize,
    /// The column after the last cell that was written out.
    pub reach: usize,
}

impl Row {
    /// Makes room for as many more cells as there are bytes in the next piece of the line.
    pub fn reserve(&mut self, bytes: usize, place: Place) -> Result<()> {
        let more = ((self.x + bytes) / 64 + 1).saturating_sub(self.words.len());
        memory::grow(&mut self.words, more, "this row").context(place)?;
        self.words.resize(self.words.len() + more, 0);
        Ok(())
    }

    #[inline(always)]
    pub fn push(&mut self, is_alive: bool) -> Result<(), String> {
        if self.reach > self.x {
            return Err("found a second cell in one field; put a separator between every two cells, or none at all".into());
        }
        self.words[self.x / 64] |= u64::from(is_alive) << (self.x % 64);
        self.reach = self.x + 1;
        self.x += usize::from(self.delimiter.is_none());
        Ok(())
    }

    /// Takes a run of cells that are all spelled alike, and says how many bytes that was.
    pub fn take_run(&mut self, spelling: Option<Spelling>, text: &[u8]) -> usize {
        let Some(spelling) = spelling.filter(|_| self.reach <= self.x) else { return 0 };
        spelling.take(text, |bits, count| {
            or_bits_at(&mut self.words, self.x, bits);
            if count > 0 {
                (self.x, self.reach) = (self.x + count, self.x + count);
            }
        })
    }

    /// Whether these bytes lead from one cell to the next, where blanks are no cells.
    pub fn is_gap(&self, gap: &[u8]) -> bool {
        let mut marks = gap.iter().filter(|&&byte| byte != b' ').map(|&byte| char::from(byte));
        marks.next() == self.delimiter && marks.next().is_none()
    }

    /// Whether blanks have been passed since the last cell.
    pub fn has_gap(&self) -> bool {
        self.x > self.reach
    }

    #[cold]
    pub fn second_delimiter(&self, found: char) -> Option<String> {
        let usual = self.delimiter?;
        Some(format!("found {found:?} where cells are separated by {usual:?}; use one separator"))
    }
}
