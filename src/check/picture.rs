//! Draws, in characters, where two grids differ.

use std::ops::Range;

use crate::world::Size;

/// A grid up to this size is drawn whole.
const LARGEST: Size = Size::new(72, 32);
/// This much is drawn of a larger grid.
const EXCERPT: Size = Size::new(41, 15);

pub struct DifferencePicture {
    /// In these indented lines `-` is alive only in the second grid, `+` only in the first, and `O` and `.` agree.
    pub rows: String,
    /// The column and row at which it starts, if it shows only a part.
    pub part_from: Option<(u64, u64)>,
}

impl DifferencePicture {
    /// Shows the cells around `x` and `y`. `cell` says whether a cell is alive in each grid.
    pub fn new(size: Size, x: u64, y: u64, cell: impl Fn(u64, u64) -> [bool; 2]) -> Self {
        let is_whole = size.width <= LARGEST.width && size.height <= LARGEST.height;
        let shown = if is_whole { size } else { EXCERPT };
        let columns = around(x, shown.width, size.width);
        let lines = around(y, shown.height, size.height);
        let part_from = (!is_whole).then_some((columns.start, lines.start));
        let mut rows = String::new();
        for y in lines {
            rows += "  ";
            rows.extend(columns.clone().map(|x| match cell(x, y) {
                [true, true] => 'O',
                [false, false] => '.',
                [false, true] => '-',
                [true, false] => '+',
            }));
            rows += "\n";
        }
        Self { rows, part_from }
    }
}

/// The `length` columns or rows around this one, moved to lie within a grid's `side`.
pub fn around(middle: u64, length: u64, side: u64) -> Range<u64> {
    let start = middle.saturating_sub(length / 2).min(side.saturating_sub(length));
    start..side.min(start + length)
}
