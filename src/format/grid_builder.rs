//! Builds a grid row by row, for formats whose size is not known or not trusted beforehand.
//!
//! Rows lie `stride` words apart. A wider row moves them apart in place, and by more than it needs,
//! so input that keeps widening still takes linear time.

use anyhow::{Context, Result};

use super::limits::{MOST_COLUMNS, MOST_ROWS};
use crate::system::memory;
use crate::world::{Grid, Place, Size};

#[derive(Default)]
pub struct GridBuilder {
    words: Vec<u64>,
    stride: usize,
    width: usize,
    height: usize,
}

impl GridBuilder {
    pub fn height(&self) -> usize {
        self.height
    }

    /// Refuses `count` more rows of this width if the budget has no room for them.
    pub fn check(&self, count: usize, width: usize) -> Result<()> {
        let size = Size::new(self.width.max(width) as u64, (self.height + count) as u64);
        Ok(memory::check(Grid::bytes_for(size), format_args!("a grid of {size} or more"))?)
    }

    /// Like `check`, with the limits of a text grid.
    pub fn check_text(&self, count: usize, width: usize, place: Place) -> Result<()> {
        if width as u64 > MOST_COLUMNS {
            return Err(place.error(format_args!("found a row of over {MOST_COLUMNS} cells; end each row with a line end, or use RLE or PBM")));
        } else if (self.height() + count) as u64 > MOST_ROWS {
            return Err(place.error(format_args!("found over {MOST_ROWS} rows in one grid; start each grid with '!generation 0', or use RLE or PBM")));
        }
        self.check(count, width).context(place)
    }

    /// Adds `gap` dead rows and then `row`, whose bits from `width` on are zero. Empties `row`.
    pub fn push(&mut self, gap: usize, row: &mut Vec<u64>, width: usize) -> Result<()> {
        self.check(gap + 1, width)?;
        self.width = self.width.max(width);
        let needed = self.width.div_ceil(64);
        let height = self.height + gap + 1;
        row.truncate(width.div_ceil(64));
        if height == 1 {
            // A single row may take the whole budget, so it is moved and not copied.
            self.words = std::mem::take(row);
            self.stride = needed;
        } else {
            let most = usize::try_from(memory::budget() / 8).unwrap_or(usize::MAX);
            let mut stride = self.stride;
            if stride < needed || stride as u128 * height as u128 > most as u128 {
                stride = needed + (needed / 4).min((most / height - needed) / 2);
            }
            let total = stride * height;
            if total > self.words.capacity() {
                let with_spare = total.saturating_add(total / 4).min(most);
                memory::reserve(&mut self.words, with_spare as u128, "the grid")?;
            }
            self.set_stride(stride);
            self.words.resize(total - stride, 0);
            self.words.append(row);
            self.words.resize(total, 0);
        }
        self.height = height;
        Ok(())
    }

    pub fn finish(mut self) -> Option<Grid> {
        self.set_stride(self.width.div_ceil(64));
        self.words.shrink_to_fit();
        (!self.words.is_empty()).then(|| Grid::from_rows(self.width, self.words))
    }

    fn set_stride(&mut self, new: usize) {
        let old = std::mem::replace(&mut self.stride, new);
        if new > old {
            self.words.resize(new * self.height, 0);
            for y in (0..self.height).rev() {
                self.words.copy_within(y * old..(y + 1) * old, y * new);
                self.words[y * new + old..(y + 1) * new].fill(0);
            }
        } else if new < old {
            for y in 0..self.height {
                self.words.copy_within(y * old..y * old + new, y * new);
            }
            self.words.truncate(new * self.height);
        }
    }
}
