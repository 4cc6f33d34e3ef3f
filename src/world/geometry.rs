//! Points and rectangles: x grows to the right and y downwards.

use std::fmt::{self, Display};
use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    pub x: i64,
    pub y: i64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Size {
    pub width: u64,
    pub height: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The top-left cell.
    pub corner: Point,
    pub size: Size,
}

impl Point {
    pub const ORIGIN: Self = Self::new(0, 0);

    /// How far a live cell may be from the origin along either axis, so that a box's side fits a word.
    pub const FURTHEST: i64 = 1 << 62;

    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// This cell and its eight neighbours, in reading order.
    pub fn neighbourhood(self) -> [Self; 9] {
        std::array::from_fn(|at| self + Self::new(at as i64 % 3 - 1, at as i64 / 3 - 1))
    }

    pub fn neighbours(self) -> impl Iterator<Item = Self> {
        self.neighbourhood().into_iter().filter(move |&cell| cell != self)
    }

    /// The point this far to the right and down. It stops at the last coordinate.
    #[inline]
    pub fn offset(self, right: u64, down: u64) -> Self {
        Self::new(self.x.saturating_add_unsigned(right), self.y.saturating_add_unsigned(down))
    }

    #[inline]
    pub fn is_in_range(self) -> bool {
        self.x.unsigned_abs().max(self.y.unsigned_abs()) <= Self::FURTHEST as u64
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<i64> for Point {
    type Output = Self;

    fn mul(self, times: i64) -> Self {
        Self::new(self.x * times, self.y * times)
    }
}

impl Size {
    pub const fn new(width: u64, height: u64) -> Self {
        Self { width, height }
    }

    pub fn cells(self) -> u128 {
        u128::from(self.width) * u128::from(self.height)
    }

    /// This size with a margin on every side.
    pub fn grown(self, margin: u64) -> Self {
        let side = |side: u64| side.saturating_add(margin.saturating_mul(2));
        Self::new(side(self.width), side(self.height))
    }

    /// Where Golly puts the corner of a box of size `inner` in a grid of this size.
    pub fn centring(self, inner: Size) -> Point {
        let half = |side: u64| (side / 2) as i64;
        Point::new(half(self.width) - half(inner.width), half(self.height) - half(inner.height))
    }
}

impl Rect {
    /// Every cell that can be alive.
    pub const PLANE: Self = {
        let side = 2 * Point::FURTHEST as u64 + 1;
        Self::new(Point::new(-Point::FURTHEST, -Point::FURTHEST), Size::new(side, side))
    };

    pub const fn new(corner: Point, size: Size) -> Self {
        Self { corner, size }
    }

    /// The rectangle with these top-left and bottom-right cells.
    pub fn spanning(first: Point, last: Point) -> Self {
        Self::new(first, Size::new(last.x.abs_diff(first.x) + 1, last.y.abs_diff(first.y) + 1))
    }

    /// The smallest rectangle that holds these cells, if there are any.
    pub fn around(cells: impl IntoIterator<Item = Point>) -> Option<Self> {
        cells.into_iter().map(|cell| Self::spanning(cell, cell)).reduce(Self::hull)
    }

    /// The bottom-right cell, or the last one that has coordinates.
    pub fn last(self) -> Point {
        self.corner.offset(self.size.width.saturating_sub(1), self.size.height.saturating_sub(1))
    }

    /// The same rectangle with so many more cells on every side.
    pub fn grown(self, margin: u64) -> Self {
        Self::new(self.corner - Point::new(1, 1) * margin as i64, self.size.grown(margin))
    }

    /// Its cells in reading order.
    pub fn cells(self) -> impl Iterator<Item = Point> {
        let Self { corner, size } = self;
        (0..size.height).flat_map(move |y| (0..size.width).map(move |x| corner.offset(x, y)))
    }

    pub fn contains(self, cell: Point) -> bool {
        self.overlap(Self::spanning(cell, cell)).is_some()
    }

    /// The smallest rectangle that holds both.
    pub fn hull(self, other: Self) -> Self {
        let first =
            Point::new(self.corner.x.min(other.corner.x), self.corner.y.min(other.corner.y));
        let last = Point::new(self.last().x.max(other.last().x), self.last().y.max(other.last().y));
        Self::spanning(first, last)
    }

    /// The cells that lie in both.
    pub fn overlap(self, other: Self) -> Option<Self> {
        let first =
            Point::new(self.corner.x.max(other.corner.x), self.corner.y.max(other.corner.y));
        let last = Point::new(self.last().x.min(other.last().x), self.last().y.min(other.last().y));
        (first.x <= last.x && first.y <= last.y).then(|| Self::spanning(first, last))
    }
}

impl Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}
