//! A screenful of characters, and what the viewer paints on it.

use std::ops::Range;

use anyhow::Result;

use super::camera::{Camera, ScreenPoint};
use super::ink::Ink;
use super::scene::Scene;
use crate::pattern::Pattern;
use crate::system::terminal::Colours;
use crate::view::{Dots, Patch, Repertoire, Rgb, Theme, blend, state_colours};
use crate::world::{Detail, Rect, Space};

#[derive(Clone)]
pub struct Canvas {
    rows: Vec<Vec<(char, Ink)>>,
    charset: Repertoire,
    /// This is `None` on a screen without colours.
    theme: Option<&'static Theme>,
}

impl Canvas {
    pub fn new(
        columns: usize,
        rows: usize,
        charset: Repertoire,
        theme: Option<&'static Theme>,
    ) -> Self {
        let mut canvas = Self { rows: Vec::new(), charset, theme };
        canvas.rows = vec![vec![(' ', canvas.on_ground(|theme| theme.ground)); columns]; rows];
        canvas
    }

    fn on_ground(&self, front: impl Fn(&Theme) -> Rgb) -> Ink {
        self.theme
            .map_or(Ink::Plain, |theme| Ink::Colour { front: front(theme), back: theme.ground })
    }

    /// What falls off the screen is dropped.
    pub fn write(&mut self, (column, row): ScreenPoint, text: &str, ink: Ink) {
        let Some(row) = usize::try_from(row).ok().and_then(|row| self.rows.get_mut(row)) else {
            return;
        };
        for (column, symbol) in (column..).zip(text.chars()) {
            if let Some(place) = usize::try_from(column).ok().and_then(|column| row.get_mut(column))
            {
                let can_show = symbol.is_ascii() || self.charset == Repertoire::Unicode;
                *place = (if can_show { symbol } else { '?' }, ink);
            }
        }
    }

    /// Paints the cells of `extent`, and a finite grid's border. `scene` carries their ages from
    /// frame to frame.
    pub fn paint(
        &mut self,
        pattern: &Pattern,
        extent: Rect,
        camera: &Camera,
        scene: &mut Option<Scene>,
    ) -> Result<()> {
        if let Space::Finite(..) = pattern.space {
            let (columns, rows) = on_screen(extent, camera);
            self.border(columns, rows, self.on_ground(faint));
        }
        let last = scene.take();
        let Some((dots, seen)) = self.dots(pattern, extent, camera)? else { return Ok(()) };
        let scene = scene.insert(Scene::new(dots, pattern.generation, last.as_ref()));
        let theme = self.theme;
        if let Some(palette) = theme.and_then(|theme| state_colours(pattern.rule, theme)) {
            scene.colour_by_state(&pattern.cells, &palette)?;
        }
        self.fill(&seen, camera, |column, row| Some(scene.character(column, row, theme)));
        Ok(())
    }

    /// Shows in a box a pattern that is not placed yet.
    pub fn preview(&mut self, stamp: &Pattern, camera: &Camera) -> Result<()> {
        let ink = self.on_ground(|theme| theme.newborn);
        let (columns, rows) = on_screen(stamp.frame(), camera);
        self.border(columns, rows, ink);
        if let Some((dots, seen)) = self.dots(stamp, stamp.frame(), camera)? {
            let lit = |column, row| Some((dots.symbol(column, row), ink)).filter(|it| it.0 != ' ');
            self.fill(&seen, camera, lit);
        }
        Ok(())
    }

    /// The dots and the characters of the part of `cells` that is in sight, if any is.
    fn dots(
        &self,
        pattern: &Pattern,
        cells: Rect,
        camera: &Camera,
    ) -> Result<Option<(Dots, Patch)>> {
        let screen = camera.patch();
        let Patch { columns, rows } = camera.zoom.patch(cells);
        let seen =
            Patch { columns: overlap(columns, &screen.columns), rows: overlap(rows, &screen.rows) };
        if seen.columns.is_empty() || seen.rows.is_empty() {
            return Ok(None);
        }
        let detail = if self.theme.is_some() { Detail::Density } else { Detail::Presence };
        let dots = Dots::new(pattern.cells.view(cells), &seen, camera.zoom, self.charset, detail)?;
        Ok(Some((dots, seen)))
    }

    fn fill(
        &mut self,
        seen: &Patch,
        camera: &Camera,
        character: impl Fn(i128, i128) -> Option<(char, Ink)>,
    ) {
        let screen = camera.patch();
        for row in seen.rows.clone() {
            let line = &mut self.rows[(row - screen.rows.start) as usize];
            for column in seen.columns.clone() {
                let place = &mut line[(column - screen.columns.start) as usize];
                *place = character(column, row).unwrap_or(*place);
            }
        }
    }

    /// Draws dead cells as dots for the mouse to aim at, when a cell is two characters wide.
    pub fn dot_dead_cells(&mut self, cells: Rect, camera: &Camera) {
        let (columns, rows) = on_screen(cells, camera);
        let first_column = camera.patch().columns.start;
        let dot = if self.charset == Repertoire::Unicode { '·' } else { '.' };
        for (_, row) in (0..).zip(&mut self.rows).filter(|(y, _)| rows.contains(y)) {
            for (x, (symbol, ink)) in (0..).zip(row) {
                if *symbol == ' ' && columns.contains(&x) && (first_column + x) % 2 == 0 {
                    *symbol = dot;
                    if let (Ink::Colour { front, .. }, Some(theme)) = (ink, self.theme) {
                        *front = faint(theme);
                    }
                }
            }
        }
    }

    /// Draws a line just outside these characters.
    fn border(&mut self, columns: Range<i128>, rows: Range<i128>, ink: Ink) {
        let [across, down, nw, ne, sw, se] = match self.charset {
            Repertoire::Unicode => ["─", "│", "┌", "┐", "└", "┘"],
            Repertoire::Ascii => ["-", "|", "+", "+", "+", "+"],
        };
        let left = columns.start - 1;
        let edge = across.repeat(columns.clone().count());
        self.write((left, rows.start - 1), &format!("{nw}{edge}{ne}"), ink);
        self.write((left, rows.end), &format!("{sw}{edge}{se}"), ink);
        for row in rows {
            self.write((left, row), down, ink);
            self.write((columns.end, row), down, ink);
        }
    }

    /// Lays text in a box over the picture. A box too large for the screen keeps its top left.
    pub fn panel(&mut self, text: &str, middle: ScreenPoint) {
        let width = text.lines().map(|line| line.chars().count()).max().unwrap_or(0);
        let (columns, rows) = (width as i128 + 2, text.lines().count() as i128);
        let (left, top) = ((middle.0 - columns / 2).max(0), (middle.1 - rows / 2).max(0));
        self.border(left..left + columns, top..top + rows, Ink::Plain);
        for (row, line) in (top..).zip(text.lines()) {
            self.write((left, row), &format!(" {line:width$} "), Ink::Plain);
        }
    }

    /// Each row as text, with the escape codes for its colours.
    pub fn lines(&self, colours: Colours) -> Vec<String> {
        let line = |row: &Vec<(char, Ink)>| {
            let mut line = String::new();
            let mut ink_in_use = None;
            for &(symbol, ink) in row {
                // A blank shows only its background, so it seldom needs a code of its own.
                let suits = match (ink_in_use, ink) {
                    (Some(Ink::Colour { back: last, .. }), Ink::Colour { back, .. })
                        if symbol == ' ' =>
                    {
                        last == back
                    }
                    _ => ink_in_use == Some(ink),
                };
                if !suits {
                    line += &ink_in_use.insert(ink).code(colours);
                }
                line.push(symbol);
            }
            line
        };
        self.rows.iter().map(line).collect()
    }
}

fn faint(theme: &Theme) -> Rgb {
    blend(theme.ground, [128; 3], 2, 3)
}

/// The columns and rows of the screen that show these cells.
fn on_screen(cells: Rect, camera: &Camera) -> (Range<i128>, Range<i128>) {
    let Patch { columns, rows } = camera.zoom.patch(cells);
    let screen = camera.patch();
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
