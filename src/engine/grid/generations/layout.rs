//! Where each cell lies in the planes.
//!
//! The grid is cut into *strips* of 64 columns, so that a row of a strip is one word. Each lane of a
//! vector takes an equal share of the rows. There is always room for one more column and one more
//! row, which hold the *ghosts* of the cells beyond the right and bottom edges.

use crate::engine::interface::Task;
use crate::world::{Cells, Size};

#[derive(Clone, Copy)]
pub struct PlaneLayout {
    pub size: Size,
    pub strips: usize,
    /// The rows in a lane.
    pub share: usize,
    pub lanes: usize,
    /// The number of binary digits in a dying cell's age, which is 1, 2, 4 or 8.
    pub digits: usize,
}

impl PlaneLayout {
    pub fn new(task: &Task) -> Self {
        let size = task.grid().0;
        let lanes = task.cpu.lanes();
        let strips = size.width as usize / 64 + 1;
        let share = size.height as usize / lanes + 1;
        Self {
            size,
            strips,
            share,
            lanes,
            digits: Cells::digits_for(task.rule.states()).next_power_of_two(),
        }
    }

    /// Counts the words of a strip of state 1, which has a vector of ghosts at either end.
    #[inline(always)]
    pub fn strip_words(self) -> usize {
        (self.share + 2) * self.lanes
    }

    /// The vector and the lane of a row.
    #[inline(always)]
    pub fn place(self, y: usize) -> (usize, usize) {
        (y % self.share, y / self.share)
    }

    /// Where a word is among those of state 1. A strip of ghosts lies on either side.
    #[inline(always)]
    pub fn word(self, strip: usize, (vector, lane): (usize, usize)) -> usize {
        (strip + 1) * self.strip_words() + (vector + 1) * self.lanes + lane
    }

    #[inline(always)]
    pub fn digit_word(self, strip: usize, (vector, lane): (usize, usize), digit: usize) -> usize {
        ((strip * self.share + vector) * self.digits + digit) * self.lanes + lane
    }
}
