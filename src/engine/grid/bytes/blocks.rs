//! Says which parts of a grid a rule of long range must step.
//!
//! The engine steps into the grid that holds the generation before last. So where nothing within
//! reach differs from two generations ago, that grid is right already, and the *block* sleeps.

use std::ops::Range;

use crate::system::memory::{self, OutOfMemory};
use crate::world::Size;

pub const BLOCK_WIDTH: usize = 128;
pub const BLOCK_HEIGHT: usize = 8;

/// Some whole blocks, cut off at the grid's edges.
pub struct Window {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

#[derive(Default)]
pub struct Blocks {
    width: usize,
    height: usize,
    wraps: bool,
    /// The blocks are in columns, each from top to bottom.
    is_awake: Vec<bool>,
}

impl Blocks {
    pub fn all_awake(size: Size, wraps: bool) -> Result<Self, OutOfMemory> {
        let (width, height) = (size.width as usize, size.height as usize);
        let count = width.div_ceil(BLOCK_WIDTH) as u128 * height.div_ceil(BLOCK_HEIGHT) as u128;
        Ok(Self { width, height, wraps, is_awake: memory::filled(true, count, "the engine")? })
    }

    pub fn set_all(&mut self, is_awake: bool) {
        self.is_awake.fill(is_awake);
    }

    pub fn whole(&self) -> Window {
        Window { columns: 0..self.width, rows: 0..self.height }
    }

    /// Wakes the blocks that have a cell within `reach` of these.
    pub fn wake(&mut self, changed: Window, reach: usize) {
        let down = self.height.div_ceil(BLOCK_HEIGHT);
        let rows = self.widened(changed.rows, reach, self.height);
        for columns in self.widened(changed.columns, reach, self.width) {
            for column in blocks_of(&columns, BLOCK_WIDTH) {
                for rows in &rows {
                    self.is_awake[column * down..][blocks_of(rows, BLOCK_HEIGHT)].fill(true);
                }
            }
        }
    }

    /// The cells within `reach` of a range: those that wrap past the start, those that do not wrap,
    /// and those that wrap past the end.
    fn widened(&self, range: Range<usize>, reach: usize, side: usize) -> [Range<usize>; 3] {
        let wrapped = |cells: usize| if self.wraps { cells.min(side) } else { 0 };
        [
            side - wrapped(reach.saturating_sub(range.start))..side,
            range.start.saturating_sub(reach)..(range.end + reach).min(side),
            0..wrapped((range.end + reach).saturating_sub(side)),
        ]
    }

    /// Covers the awake blocks with windows that are one block wide. A window goes on through a gap
    /// of fewer than `least_gap` rows.
    pub fn windows(&self, least_gap: usize) -> impl Iterator<Item = Window> {
        let columns = self.is_awake.chunks(self.height.div_ceil(BLOCK_HEIGHT));
        (0..).step_by(BLOCK_WIDTH).zip(columns).flat_map(move |(left, column)| {
            let tops = (0..).step_by(BLOCK_HEIGHT).zip(column);
            let mut tops = tops.filter_map(|(top, &is_awake)| is_awake.then_some(top)).peekable();
            std::iter::from_fn(move || {
                let top = tops.next()?;
                let mut bottom = top + BLOCK_HEIGHT;
                while let Some(next) = tops.next_if(|&next| next - bottom < least_gap) {
                    bottom = next + BLOCK_HEIGHT;
                }
                let columns = left..self.width.min(left + BLOCK_WIDTH);
                Some(Window { columns, rows: top..self.height.min(bottom) })
            })
        })
    }
}

fn blocks_of(cells: &Range<usize>, block: usize) -> Range<usize> {
    if cells.is_empty() { 0..0 } else { cells.start / block..cells.end.div_ceil(block) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_wakes_just_the_blocks_that_have_a_cell_within_its_reach() {
        let (width, height) = (300, 43);
        for wraps in [false, true] {
            for (x, y, reach) in [(0, 0, 1), (126, 6, 2), (126, 6, 1), (298, 41, 2), (130, 20, 200)]
            {
                let mut blocks = Blocks::all_awake(Size::new(300, 43), wraps).unwrap();
                blocks.set_all(false);
                blocks.wake(Window { columns: x..x + 1, rows: y..y + 1 }, reach);
                let is_near = |cells: Range<usize>, at: usize, side: usize| {
                    let mut distances = cells.filter(|&it| it < side).map(|it| it.abs_diff(at));
                    distances.any(|it| it <= reach || wraps && side - it <= reach)
                };
                let expected = (0..width).step_by(BLOCK_WIDTH).flat_map(|left| {
                    (0..height).step_by(BLOCK_HEIGHT).map(move |top| {
                        is_near(left..left + BLOCK_WIDTH, x, width)
                            && is_near(top..top + BLOCK_HEIGHT, y, height)
                    })
                });
                assert_eq!(blocks.is_awake, Vec::from_iter(expected), "{x},{y} {reach} {wraps}");
            }
        }
    }
}
