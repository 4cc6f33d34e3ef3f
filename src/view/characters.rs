//! Draws cells as a terminal's characters: blocks, half blocks, braille or ASCII.
//!
//! A character is twice as tall as it is wide, so at every zoom it stands for twice as many rows
//! as columns. Characters are numbered from the origin, like cells, so that the same cells always
//! share one and a picture does not shimmer as it is moved.

use std::ops::Range;

use anyhow::Result;

use crate::world::{Detail, Point, Rect, Size, View};

/// What a terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Charset {
    Unicode,
    Ascii,
}

/// A character is 2^n cells wide. At -1, a cell takes two characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Zoom(pub i32);

/// A rectangle of characters.
#[derive(Clone, Debug)]
pub struct Patch {
    pub columns: Range<i128>,
    pub rows: Range<i128>,
}

impl Zoom {
    pub const CLOSEST: Self = Self(-1);
    /// At this zoom the whole plane is a few characters.
    pub const FURTHEST: Self = Self(60);

    /// The closest zoom, from this one out, at which `cells` take no more than this room.
    pub fn fitting(self, cells: Rect, columns: usize, rows: usize) -> Self {
        let fits = |zoom: &Self| {
            let patch = zoom.patch(cells);
            patch.columns.end - patch.columns.start <= columns as i128
                && patch.rows.end - patch.rows.start <= rows as i128
        };
        (self.0..Self::FURTHEST.0).map(Self).find(fits).unwrap_or(Self::FURTHEST)
    }

    /// The characters that show these cells.
    pub fn patch(self, cells: Rect) -> Patch {
        let (first, last, shift) = (cells.corner, cells.last(), self.0 + 1);
        Patch {
            columns: (2 * i128::from(first.x)) >> shift
                ..((2 * i128::from(last.x) + 1) >> shift) + 1,
            rows: i128::from(first.y) >> shift..(i128::from(last.y) >> shift) + 1,
        }
    }

    /// The top-left cell of a character, clamped to the range of coordinates.
    pub fn cell(self, column: i128, row: i128) -> Point {
        let clamped = |place: i128| place.clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        Point::new(clamped((column << (self.0 + 1)) >> 1), clamped(row << (self.0 + 1)))
    }

    /// A dot, the smallest part of a character, stands for a square of 2^n cells a side.
    pub fn shrink(self, charset: Charset) -> u32 {
        (self.0 - i32::from(charset == Charset::Unicode)).max(0) as u32
    }
}

/// Draws a line for each row of characters, all of which must lie on the plane. A dot is shown if
/// any of its cells is alive.
pub fn draw_patch(view: View, patch: &Patch, zoom: Zoom, charset: Charset) -> Result<Vec<String>> {
    let Patch { columns, rows } = patch;
    if columns.is_empty() || rows.is_empty() {
        return Ok(Vec::new());
    }
    let (corner, end) =
        (zoom.cell(columns.start, rows.start), zoom.cell(columns.end + 1, rows.end));
    let size = Size::new(end.x.abs_diff(corner.x), end.y.abs_diff(corner.y));
    let shrink = zoom.shrink(charset);
    let dots = view.within(Rect::new(corner, size)).thumbnail(shrink, Detail::Presence)?;
    let symbol = |column: i128, row: i128| {
        let cell = zoom.cell(column, row);
        let (x, y) = (cell.x.abs_diff(corner.x) >> shrink, cell.y.abs_diff(corner.y) >> shrink);
        let first = y as usize * dots.width + x as usize;
        let dot =
            |(x, y): (usize, usize)| usize::from(dots.shares[first + y * dots.width + x] > 0.0);
        let halves = || dot((0, 0)) + 2 * dot((0, 1));
        match (zoom, charset) {
            (Zoom::CLOSEST, Charset::Unicode) => [' ', '█'][dot((0, 0))],
            (Zoom::CLOSEST, Charset::Ascii) => [' ', '#'][dot((0, 0))],
            (_, Charset::Ascii) => [' ', '"', 'o', '8'][halves()],
            (Zoom(0), Charset::Unicode) => [' ', '▀', '▄', '█'][halves()],
            (_, Charset::Unicode) => {
                braille(BRAILLE_DOTS.iter().zip(0..).map(|(&at, bit)| dot(at) << bit).sum())
            }
        }
    };
    let line = |row| columns.clone().map(|column| symbol(column, row)).collect();
    Ok(rows.clone().map(line).collect())
}

/// Where the dot for each bit of a braille character lies.
const BRAILLE_DOTS: [(usize, usize); 8] =
    [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];

fn braille(dots: usize) -> char {
    char::from_u32(0x2800 + dots as u32).filter(|_| dots != 0).unwrap_or(' ')
}

/// Draws the whole window in the given room, and says how many cells wide a dot is. The characters
/// at the edges may take in cells from just outside the window.
pub fn draw_to_fit(
    view: View,
    columns: usize,
    rows: usize,
    charset: Charset,
) -> Result<(Vec<String>, u64)> {
    let Some(window) = view.window().overlap(Rect::PLANE) else { return Ok((Vec::new(), 1)) };
    let zoom = Zoom(0).fitting(window, columns, rows);
    Ok((draw_patch(view, &zoom.patch(window), zoom, charset)?, 1 << zoom.shrink(charset)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::{Cells, Grid};

    fn cells(live: &[(i64, i64)]) -> Cells {
        let mut cells = Cells::from(Grid::new(Size::new(4, 4)).unwrap());
        live.iter().for_each(|&(x, y)| cells.toggle(Point::new(x, y)).unwrap());
        cells
    }

    #[test]
    fn a_glider_is_drawn_as_closely_as_the_room_allows() {
        let glider = cells(&[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
        let view = glider.view(Rect::new(Point::ORIGIN, Size::new(4, 4)));
        for (columns, charset, lines, scale) in [
            (4, Charset::Unicode, " ▀▄ /▀▀▀ ", 1),
            (4, Charset::Ascii, " \"o /\"\"\" ", 1),
            (2, Charset::Unicode, "⠬⠆", 1),
            (2, Charset::Ascii, "88", 2),
            (1, Charset::Unicode, "⠛", 2),
        ] {
            let drawn = draw_to_fit(view, columns, 9, charset).unwrap();
            assert_eq!((drawn.0.join("/").as_str(), drawn.1), (lines, scale));
        }
    }

    #[test]
    fn the_far_corners_of_the_plane_fit_one_screen() {
        let far = Point::FURTHEST - 1;
        let corners = cells(&[(-far, -far), (far, far)]);
        for charset in [Charset::Unicode, Charset::Ascii] {
            let (lines, _) = draw_to_fit(corners.view(Rect::PLANE), 80, 24, charset).unwrap();
            assert!(lines.len() <= 24);
            assert_eq!(lines.concat().replace(' ', "").chars().count(), 2);
        }
    }
}
