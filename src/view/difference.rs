//! A picture, in characters, of where two grids differ.

use crate::world::Size;

/// A grid up to this size is drawn whole.
const LARGEST: Size = Size::new(72, 32);
const NEIGHBOURHOOD: Size = Size::new(41, 15);

pub struct DifferencePicture {
    /// Indented lines: `-` is missing, `+` is extra, and the right cells are `O` and `.`.
    pub rows: String,
    /// The column and row at which it starts, if it shows only a part.
    pub part_from: Option<(u64, u64)>,
}

impl DifferencePicture {
    /// Shows at least the cell at `x` and `y`. `cell` says whether one is found and wanted alive.
    pub fn new(size: Size, x: u64, y: u64, cell: impl Fn(u64, u64) -> [bool; 2]) -> Self {
        let is_whole = size.width <= LARGEST.width && size.height <= LARGEST.height;
        let shown = if is_whole { size } else { NEIGHBOURHOOD };
        let around = |middle: u64, length: u64, side: u64| {
            let start = middle.saturating_sub(length / 2).min(side.saturating_sub(length));
            start..side.min(start + length)
        };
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
