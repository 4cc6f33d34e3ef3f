//! Draws cells as a terminal's characters: blocks, half blocks, braille or ASCII.
//!
//! A character is twice as tall as it is wide, so at every zoom it stands for twice as many rows
//! as columns. Characters are numbered from the origin, like cells, so that the same cells always
//! share one and a picture does not shimmer as it is moved.

use std::ops::Range;

use anyhow::Result;

use crate::world::{Detail, Point, Rect, Size, Thumbnail, View};

/// What a terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repertoire {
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
        let first = cells.corner;
        let last = cells.last();
        let shift = self.0 + 1;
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
    pub fn shrink(self, charset: Repertoire) -> u32 {
        (self.0 - i32::from(charset == Repertoire::Unicode)).max(0) as u32
    }
}

/// The dots of a patch of characters. A dot is lit if any of its cells is alive.
pub struct Dots {
    pub thumbnail: Thumbnail,
    /// The top-left cell of the first dot.
    pub corner: Point,
    pub zoom: Zoom,
    pub charset: Repertoire,
}

impl Dots {
    /// The patch must not be empty, and must lie on the plane.
    pub fn new(
        view: View,
        patch: &Patch,
        zoom: Zoom,
        charset: Repertoire,
        detail: Detail,
    ) -> Result<Self> {
        let Patch { columns, rows } = patch;
        let corner = zoom.cell(columns.start, rows.start);
        let end = zoom.cell(columns.end + 1, rows.end);
        let size = Size::new(end.x.abs_diff(corner.x), end.y.abs_diff(corner.y));
        let thumbnail =
            view.within(Rect::new(corner, size)).thumbnail(zoom.shrink(charset), detail)?;
        Ok(Self { thumbnail, corner, zoom, charset })
    }

    /// Where in the thumbnail each dot of a character is.
    pub fn of(&self, column: i128, row: i128) -> impl Iterator<Item = usize> + Clone {
        let cell = self.zoom.cell(column, row);
        let shrink = self.zoom.shrink(self.charset);
        let left = (cell.x.abs_diff(self.corner.x) >> shrink) as usize;
        let top = (cell.y.abs_diff(self.corner.y) >> shrink) as usize;
        let count = match (self.zoom, self.charset) {
            (Zoom::CLOSEST, _) => 1,
            (Zoom(0), _) | (_, Repertoire::Ascii) => 2,
            (_, Repertoire::Unicode) => 8,
        };
        BRAILLE_DOTS[..count].iter().map(move |(x, y)| (top + y) * self.thumbnail.width + left + x)
    }

    pub fn symbol(&self, column: i128, row: i128) -> char {
        let dots = self.of(column, row).map(|dot| usize::from(self.thumbnail.shares[dot] > 0.0));
        let lit: usize = dots.enumerate().map(|(bit, dot)| dot << bit).sum();
        match (self.zoom, self.charset) {
            (Zoom::CLOSEST, Repertoire::Unicode) => [' ', '█'][lit],
            (Zoom::CLOSEST, Repertoire::Ascii) => [' ', '#'][lit],
            (_, Repertoire::Ascii) => [' ', '"', 'o', '8'][lit],
            (Zoom(0), Repertoire::Unicode) => [' ', '▀', '▄', '█'][lit],
            (_, Repertoire::Unicode) => braille(lit),
        }
    }
}

/// Where the dot for each bit of a braille character lies. The first two serve for half blocks.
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
    charset: Repertoire,
) -> Result<(Vec<String>, u64)> {
    let Some(window) = view.window().overlap(Rect::PLANE) else { return Ok((Vec::new(), 1)) };
    let zoom = Zoom(0).fitting(window, columns, rows);
    let patch = zoom.patch(window);
    let dots = Dots::new(view, &patch, zoom, charset, Detail::Presence)?;
    let line = |row| patch.columns.clone().map(|column| dots.symbol(column, row)).collect();
    Ok((patch.rows.clone().map(line).collect(), 1 << zoom.shrink(charset)))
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
            (4, Repertoire::Unicode, " ▀▄ /▀▀▀ ", 1),
            (4, Repertoire::Ascii, " \"o /\"\"\" ", 1),
            (2, Repertoire::Unicode, "⠬⠆", 1),
            (2, Repertoire::Ascii, "88", 2),
            (1, Repertoire::Unicode, "⠛", 2),
        ] {
            let drawn = draw_to_fit(view, columns, 9, charset).unwrap();
            assert_eq!((drawn.0.join("/").as_str(), drawn.1), (lines, scale));
        }
    }

    #[test]
    fn the_far_corners_of_the_plane_fit_one_screen() {
        let far = Point::FURTHEST - 1;
        let corners = cells(&[(-far, -far), (far, far)]);
        for charset in [Repertoire::Unicode, Repertoire::Ascii] {
            let (lines, _) = draw_to_fit(corners.view(Rect::PLANE), 80, 24, charset).unwrap();
            assert!(lines.len() <= 24);
            assert_eq!(lines.concat().replace(' ', "").chars().count(), 2);
        }
    }
}
