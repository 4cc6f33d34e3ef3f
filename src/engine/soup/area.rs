//! A rectangle of the bitmap.

/// `right` and `bottom` are just beyond its last column and row.
#[derive(Clone, Copy)]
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
