//! A screenful of characters, and what the viewer paints on it.

use std::ops::Range;

use anyhow::Result;

use super::camera::{Camera, Position};
use crate::view::{Charset, Patch, draw_patch};
use crate::world::{Pattern, Rect, Space};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ink {
    Plain,
    Live,
    Faint,
    Bar,
}

impl Ink {
    /// Only the terminal's own palette is used, so that it suits a light theme as well as a dark.
    fn code(self, in_colour: bool) -> &'static str {
        match self {
            Self::Live if in_colour => "\x1b[0;32m",
            Self::Faint if in_colour => "\x1b[0;90m",
            Self::Bar => "\x1b[0;7m",
            _ => "\x1b[0m",
        }
    }
}

#[derive(Clone)]
pub struct Canvas {
    rows: Vec<Vec<(char, Ink)>>,
    charset: Charset,
}

impl Canvas {
    pub fn new(columns: usize, rows: usize, charset: Charset) -> Self {
        Self { rows: vec![vec![(' ', Ink::Live); columns]; rows], charset }
    }

    /// What falls off the screen is dropped.
    pub fn write(&mut self, (column, row): Position, text: &str, ink: Ink) {
        let Some(row) = usize::try_from(row).ok().and_then(|row| self.rows.get_mut(row)) else {
            return;
        };
        for (column, symbol) in (column..).zip(text.chars()) {
            if let Some(place) = usize::try_from(column).ok().and_then(|column| row.get_mut(column))
            {
                let can_show = symbol.is_ascii() || self.charset == Charset::Unicode;
                *place = (if can_show { symbol } else { '?' }, ink);
            }
        }
    }

    /// Paints the cells, which all lie in `frame`, and a finite grid's border.
    pub fn paint(&mut self, pattern: &Pattern, frame: Rect, camera: &Camera) -> Result<()> {
        let (screen, zoom) = (camera.patch(), camera.zoom);
        if let Space::Finite(..) = pattern.space {
            let (columns, rows) = on_screen(frame, camera);
            self.border(columns, rows, Ink::Faint);
        }
        let Patch { columns, rows } = zoom.patch(frame);
        let seen =
            Patch { columns: overlap(columns, &screen.columns), rows: overlap(rows, &screen.rows) };
        let left = seen.columns.start - screen.columns.start;
        let lines = draw_patch(pattern.cells.view(frame), &seen, zoom, self.charset)?;
        for (row, line) in (seen.rows.start - screen.rows.start..).zip(lines) {
            self.write((left, row), &line, Ink::Live);
        }
        Ok(())
    }

    /// Gives the mouse something to aim at, at the zoom where a cell is two characters wide.
    pub fn dot_dead_cells(&mut self, cells: Rect, camera: &Camera) {
        let ((columns, rows), first_column) =
            (on_screen(cells, camera), camera.patch().columns.start);
        let dot = if self.charset == Charset::Unicode { '·' } else { '.' };
        for (_, row) in (0..).zip(&mut self.rows).filter(|(y, _)| rows.contains(y)) {
            for (x, place) in (0..).zip(row) {
                if place.0 == ' ' && columns.contains(&x) {
                    *place = (if (first_column + x) % 2 == 0 { dot } else { ' ' }, Ink::Faint);
                }
            }
        }
    }

    /// Draws a line just outside these characters.
    fn border(&mut self, columns: Range<i128>, rows: Range<i128>, ink: Ink) {
        let [across, down, nw, ne, sw, se] = match self.charset {
            Charset::Unicode => ["─", "│", "┌", "┐", "└", "┘"],
            Charset::Ascii => ["-", "|", "+", "+", "+", "+"],
        };
        let (left, edge) = (columns.start - 1, across.repeat(columns.clone().count()));
        self.write((left, rows.start - 1), &format!("{nw}{edge}{ne}"), ink);
        self.write((left, rows.end), &format!("{sw}{edge}{se}"), ink);
        for row in rows {
            self.write((left, row), down, ink);
            self.write((columns.end, row), down, ink);
        }
    }

    /// Lays text in a box over the picture. A box too large for the screen keeps its top left.
    pub fn panel(&mut self, text: &str, middle: Position) {
        let width = text.lines().map(str::len).max().unwrap_or(0);
        let (columns, rows) = (width as i128 + 2, text.lines().count() as i128);
        let (left, top) = ((middle.0 - columns / 2).max(0), (middle.1 - rows / 2).max(0));
        self.border(left..left + columns, top..top + rows, Ink::Plain);
        for (row, line) in (top..).zip(text.lines()) {
            self.write((left, row), &format!(" {line:width$} "), Ink::Plain);
        }
    }

    /// Each row as text, with the escape codes for its colours.
    pub fn lines(&self, in_colour: bool) -> Vec<String> {
        let line = |row: &Vec<(char, Ink)>| {
            let mut line = String::new();
            for run in row.chunk_by(|a, b| a.1.code(in_colour) == b.1.code(in_colour)) {
                line += run[0].1.code(in_colour);
                line.extend(run.iter().map(|&(symbol, _)| symbol));
            }
            line
        };
        self.rows.iter().map(line).collect()
    }
}

/// The columns and rows of the screen that show these cells.
fn on_screen(cells: Rect, camera: &Camera) -> (Range<i128>, Range<i128>) {
    let (Patch { columns, rows }, screen) = (camera.zoom.patch(cells), camera.patch());
    (relative(columns, &screen.columns), relative(rows, &screen.rows))
}

fn overlap(one: Range<i128>, other: &Range<i128>) -> Range<i128> {
    one.start.max(other.start)..one.end.min(other.end)
}

/// Counts a range from the screen's edge, and cuts it short where a border would be out of sight.
fn relative(range: Range<i128>, screen: &Range<i128>) -> Range<i128> {
    let near = |place: i128| place.clamp(screen.start - 2, screen.end + 2) - screen.start;
    near(range.start)..near(range.end)
}
