//! A rectangle of the bitmap.

use crate::world::{Point, Rect, Size};

/// `right` and `bottom` are just beyond its last column and row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Area {
    pub left: usize,
    pub top: usize,
    pub right: usize,
    pub bottom: usize,
}

impl Area {
    pub fn new(left: usize, top: usize, width: usize, height: usize) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    /// The rectangle must lie within the bitmap.
    pub fn of(Rect { corner, size }: Rect) -> Self {
        Self::new(corner.x as usize, corner.y as usize, size.width as usize, size.height as usize)
    }

    pub fn rect(self) -> Rect {
        let size = Size::new(self.width() as u64, self.height() as u64);
        Rect::new(Point::new(self.left as i64, self.top as i64), size)
    }

    /// The part of this area that lies within `margin` of a rectangle, which may be anywhere.
    #[inline(always)]
    pub fn part_near(self, Rect { corner, size }: Rect, margin: usize) -> Option<Self> {
        let span = |first: i64, length: u64, start: usize, end: usize| {
            let start = (first - margin as i64).max(start as i64);
            let end = (first + length as i64 + margin as i64).min(end as i64);
            (start < end).then_some((start as usize, end as usize))
        };
        let (left, right) = span(corner.x, size.width, self.left, self.right)?;
        let (top, bottom) = span(corner.y, size.height, self.top, self.bottom)?;
        Some(Self { left, top, right, bottom })
    }

    pub fn width(self) -> usize {
        self.right - self.left
    }

    pub fn height(self) -> usize {
        self.bottom - self.top
    }

    pub fn longest_side(self) -> usize {
        self.width().max(self.height())
    }

    pub fn grown(self, by: usize) -> Self {
        Self::new(self.left - by, self.top - by, self.width() + 2 * by, self.height() + 2 * by)
    }

    /// The smallest area that holds both.
    pub fn hull(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// Whether all its columns and rows are in `first..end`.
    pub fn is_within(self, first: usize, end: usize) -> bool {
        self.left.min(self.top) >= first && self.right.max(self.bottom) <= end
    }

    /// Cuts it across its longer side.
    pub fn halves(self) -> [Self; 2] {
        let x = self.left.midpoint(self.right);
        let y = self.top.midpoint(self.bottom);
        if self.width() > self.height() {
            [Self { right: x, ..self }, Self { left: x, ..self }]
        } else {
            [Self { bottom: y, ..self }, Self { top: y, ..self }]
        }
    }
}
