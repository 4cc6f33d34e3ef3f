//! Chooses which part of the pattern is on the screen, and at what zoom.

use crate::view::{Patch, Zoom};
use crate::world::{Point, Rect, Size};

/// A column and a row of the screen, or a distance in columns and rows.
pub type ScreenPoint = (i128, i128);

#[derive(Clone, Copy)]
pub struct Camera {
    pub zoom: Zoom,
    /// The cell in the middle of the screen.
    pub centre: Point,
    pub columns: usize,
    pub rows: usize,
}

impl Camera {
    pub fn middle(&self) -> ScreenPoint {
        (self.columns as i128 / 2, self.rows as i128 / 2)
    }

    /// The characters on the screen.
    pub fn patch(&self) -> Patch {
        let centre = self.zoom.patch(Rect::spanning(self.centre, self.centre));
        let left = centre.columns.start - self.middle().0;
        let top = centre.rows.start - self.middle().1;
        Patch { columns: left..left + self.columns as i128, rows: top..top + self.rows as i128 }
    }

    pub fn cell_at(&self, (column, row): ScreenPoint) -> Point {
        let Patch { columns, rows } = self.patch();
        self.zoom.cell(columns.start + column, rows.start + row)
    }

    pub fn pan(&mut self, (right, down): ScreenPoint) {
        let by = self.zoom.cell(right, down);
        let moved =
            |from: i64, by| from.saturating_add(by).clamp(-Point::FURTHEST, Point::FURTHEST);
        self.centre = Point::new(moved(self.centre.x, by.x), moved(self.centre.y, by.y));
    }

    /// Zooms out by so many steps, or in, and keeps what is at `position` where it is.
    pub fn zoom_about(&mut self, position: ScreenPoint, steps: i32) {
        let right = position.0 - self.middle().0;
        let down = position.1 - self.middle().1;
        self.pan((right, down));
        self.zoom = Zoom(self.zoom.0 + steps).clamp(Zoom::CLOSEST, Zoom::FURTHEST);
        self.pan((-right, -down));
    }

    /// Shows all of `cells`, as large as possible but no closer than `closest`.
    pub fn fit(&mut self, cells: Rect, closest: Zoom) {
        // A character is kept on each side for a grid's border.
        self.zoom =
            closest.fitting(cells, self.columns.saturating_sub(2), self.rows.saturating_sub(2));
        let Patch { columns, rows } = self.zoom.patch(cells);
        self.centre =
            self.zoom.cell((columns.start + columns.end) >> 1, (rows.start + rows.end) >> 1);
    }

    pub fn shows(&self, cells: Rect) -> bool {
        let screen = self.patch();
        let Patch { columns, rows } = self.zoom.patch(cells);
        screen.columns.start <= columns.start
            && columns.end <= screen.columns.end
            && screen.rows.start <= rows.start
            && rows.end <= screen.rows.end
    }

    /// The cells on the screen.
    pub fn window(&self) -> Rect {
        let first = self.cell_at((0, 0));
        let end = self.cell_at((self.columns as i128, self.rows as i128));
        Rect::new(first, Size::new(end.x.abs_diff(first.x), end.y.abs_diff(first.y)))
    }
}
