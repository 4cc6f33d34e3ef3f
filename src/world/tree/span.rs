//! A rectangle in 128-bit coordinates, since the largest nodes reach beyond what a `Rect` can hold.

use crate::world::Rect;

/// Columns `left..right` of rows `top..bottom`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Span {
    pub left: i128,
    pub top: i128,
    pub right: i128,
    pub bottom: i128,
}

/// The corners of a node's quarters, in the order nw, ne, sw, se.
pub fn quarter_corners(level: u32) -> [(i128, i128); 4] {
    let half = 1 << (level - 1);
    [(0, 0), (half, 0), (0, half), (half, half)]
}

impl Span {
    pub fn square(level: u32) -> Self {
        Self { left: 0, top: 0, right: 1 << level, bottom: 1 << level }
    }

    pub fn seen_from(self, x: i128, y: i128) -> Self {
        Self {
            left: self.left - x,
            top: self.top - y,
            right: self.right - x,
            bottom: self.bottom - y,
        }
    }

    pub fn holds(self, other: Self) -> bool {
        self.hull(other) == self
    }

    pub fn covers(self, level: u32) -> bool {
        self.holds(Self::square(level))
    }

    pub fn hull(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// The part that lies on a node of this level, if any.
    pub fn clipped(self, level: u32) -> Option<Self> {
        let (left, top) = (self.left.max(0), self.top.max(0));
        let right = self.right.min(1 << level);
        let bottom = self.bottom.min(1 << level);
        (left < right && top < bottom).then_some(Self { left, top, right, bottom })
    }

    /// The cells of a leaf that this covers, once clipped to it.
    pub fn mask(self) -> super::Leaf {
        let row = ((1u32 << self.right) - (1 << self.left)) as u16;
        std::array::from_fn(
            |y| if (self.top..self.bottom).contains(&(y as i128)) { row } else { 0 },
        )
    }
}

impl From<Rect> for Span {
    fn from(Rect { corner, size }: Rect) -> Self {
        let (left, top) = (corner.x.into(), corner.y.into());
        Self {
            left,
            top,
            right: left + i128::from(size.width),
            bottom: top + i128::from(size.height),
        }
    }
}
