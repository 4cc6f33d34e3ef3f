//! One colour for each square of a picture. A square is a cell, unless the pattern is reduced.

use super::Layout;
use super::palette::{DEAD, LINE, LIVE, PaletteIndex, dead_and_alive, of_age, shade};
use crate::system::memory::{self, OutOfMemory};
use crate::view::Age;
use crate::view::theme::{Rgb, blend};
use crate::world::{Cells, Detail, Size, Stop};

/// Grid lines would swamp cells of fewer pixels.
const SMALLEST_CELL_WITH_LINES: usize = 6;

pub struct Image {
    /// The squares are stored row by row.
    squares: Vec<PaletteIndex>,
    columns: usize,
    /// The side of a square, in pixels.
    pub scale: usize,
    pub palette: Vec<Rgb>,
    /// The colour of the grid lines, if the palette has room for one.
    line: Option<PaletteIndex>,
    /// How many of the palette's first colours are those of states. It is `None` if they are shades.
    states: Option<usize>,
}

impl Image {
    pub fn new(cells: &Cells, layout: &Layout, palette: Vec<Rgb>) -> Result<Self, Stop> {
        let view = cells.view(layout.window);
        let size = layout.squares();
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
        Ok(Self {
            squares,
            columns,
            scale: layout.scale as usize,
            palette,
            line: Some(LINE),
            states: None,
        })
    }

    /// The palette has a colour for each state. The layout must not be reduced.
    pub fn of_states(cells: &Cells, layout: &Layout, mut palette: Vec<Rgb>) -> Result<Self, Stop> {
        let mut squares = memory::filled(DEAD, layout.window.size.cells(), "the picture")?;
        let columns = layout.window.size.width as usize;
        let states = Some(palette.len());
        let line = palette.len().try_into().ok();
        cells.copy_states(layout.window, &mut squares, columns)?;
        palette.extend(line.map(|_| blend(palette[0], [128; 3], 1, 6)));
        Ok(Self { squares, columns, scale: layout.scale as usize, palette, line, states })
    }

    /// Brings the ages of the squares up to date, and paints the young ones and the trails.
    /// `elapsed` is `None` if this frame does not follow from the last.
    pub fn show_ages(&mut self, ages: &mut Vec<Age>, elapsed: Option<u8>) -> Result<(), Stop> {
        let Some(elapsed) = elapsed else {
            ages.clear();
            memory::reserve(ages, self.squares.len() as u128, "the picture")?;
            ages.extend(self.squares.iter().map(|&colour| Age::settled(colour != DEAD)));
            return Ok(());
        };
        for (colour, age) in self.squares.iter_mut().zip(ages) {
            *age = age.after(elapsed, *colour != DEAD);
            if *age != Age::settled(*colour != DEAD) {
                *colour = of_age(*age);
            }
        }
        Ok(())
    }

    pub fn colours_of_states(&self) -> Vec<Vec<Rgb>> {
        match self.states {
            Some(states) => self.palette[..states].iter().map(|&colour| vec![colour]).collect(),
            None => dead_and_alive(&self.palette),
        }
    }

    /// Visits the rows of pixels from the top, each with the number of times that it is repeated.
    pub fn for_each_row_of_pixels<E: From<OutOfMemory>>(
        &self,
        mut visit: impl FnMut(&[PaletteIndex], usize) -> Result<(), E>,
    ) -> Result<(), E> {
        let line = self.grid_lines();
        let inside = self.scale - usize::from(line.is_some());
        let mut pixels = memory::filled(DEAD, self.size().width.into(), "a row")?;
        for row in self.rows() {
            pixels.fill(line.unwrap_or(DEAD));
            for (square, &colour) in pixels.chunks_exact_mut(self.scale).zip(row) {
                square[..inside].fill(colour);
            }
            visit(&pixels, inside)?;
            if let Some(line) = line {
                pixels.fill(line);
                visit(&pixels, 1)?;
            }
        }
        Ok(())
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[PaletteIndex]> {
        self.squares.chunks_exact(self.columns)
    }

    /// The size in pixels.
    pub fn size(&self) -> Size {
        let pixels = |squares: usize| (squares * self.scale) as u64;
        Size::new(pixels(self.columns), pixels(self.rows().len()))
    }

    /// If the last row and column of each square's pixels are a grid line, this gives its colour.
    pub fn grid_lines(&self) -> Option<PaletteIndex> {
        self.line.filter(|_| self.scale >= SMALLEST_CELL_WITH_LINES)
    }
}
