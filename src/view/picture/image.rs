//! One colour for each square of a picture. A square is a cell, unless the pattern is reduced.

use super::Layout;
use super::palette::{Colour, DEAD, LIVE, shade};
use crate::system::memory;
use crate::world::{Cells, Detail, Size, Stop};

/// Grid lines would swamp cells of fewer pixels.
const SMALLEST_CELL_WITH_LINES: usize = 6;

pub struct Image {
    /// The squares are stored row by row.
    squares: Vec<Colour>,
    columns: usize,
    /// The side of a square, in pixels.
    pub scale: usize,
}

impl Image {
    pub fn new(cells: &Cells, layout: &Layout) -> Result<Self, Stop> {
        let (view, size) = (cells.view(layout.window), layout.squares());
        let columns = size.width as usize;
        let squares = if layout.shrink > 0 {
            view.thumbnail(layout.shrink, Detail::Density)?.shares.into_iter().map(shade).collect()
        } else {
            let mut squares = memory::filled(DEAD, size.cells(), "the picture")?;
            view.for_each_live_cell(|x, y| {
                squares[y as usize * columns + x as usize] = LIVE;
                Ok::<_, Stop>(())
            })?;
            squares
        };
        Ok(Self { squares, columns, scale: layout.scale as usize })
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Colour]> {
        self.squares.chunks_exact(self.columns)
    }

    /// The size in pixels.
    pub fn size(&self) -> Size {
        let pixels = |squares: usize| (squares * self.scale) as u64;
        Size::new(pixels(self.columns), pixels(self.rows().len()))
    }

    /// Whether the last row and column of each square's pixels are a grid line.
    pub fn has_grid_lines(&self) -> bool {
        self.scale >= SMALLEST_CELL_WITH_LINES
    }
}
