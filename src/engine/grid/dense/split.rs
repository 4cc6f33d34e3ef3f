//! Cuts a line of cells into parts of nearly equal length.

/// The first `long` parts hold `length` cells and the others one fewer. None is empty.
#[derive(Clone, Copy, Debug)]
pub struct Split {
    pub parts: usize,
    pub length: usize,
    pub long: usize,
}

impl Split {
    /// Cuts a line into `most_parts` parts, or into single cells if it has fewer cells than that.
    pub fn new(cells: usize, most_parts: usize) -> Self {
        let parts = cells.min(most_parts);
        let length = cells.div_ceil(parts);
        Self { parts, length, long: cells - parts * (length - 1) }
    }

    /// Gives the first cell of a part. For the part after the last, that is the number of cells.
    #[inline(always)]
    pub fn start(self, part: usize) -> usize {
        part * (self.length - 1) + part.min(self.long)
    }

    #[inline(always)]
    pub fn length_of(self, part: usize) -> usize {
        self.length - usize::from(part >= self.long)
    }

    /// The part that holds a cell, and the cell's place in it.
    pub fn locate(self, cell: usize) -> (usize, usize) {
        let part = match cell.checked_sub(self.long * self.length) {
            None => cell / self.length,
            Some(rest) => self.long + rest / (self.length - 1),
        };
        (part, cell - self.start(part))
    }

    #[inline(always)]
    pub fn is_ragged(self) -> bool {
        self.long < self.parts
    }
}
