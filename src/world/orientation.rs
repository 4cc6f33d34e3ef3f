//! The eight ways to turn and mirror a square, and doing so to a packed grid word by word.

use super::{Grid, Point, Rect, Size, Stop, bits_at};

/// An optional swap of x and y, followed by an optional mirroring of each axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Orientation {
    pub swaps: bool,
    pub mirrors_x: bool,
    pub mirrors_y: bool,
}

impl Orientation {
    pub const UPRIGHT: Self = Self { swaps: false, mirrors_x: false, mirrors_y: false };
    pub const FLIP_X: Self = Self { mirrors_x: true, ..Self::UPRIGHT };
    pub const FLIP_Y: Self = Self { mirrors_y: true, ..Self::UPRIGHT };
    pub const DIAGONAL: Self = Self { swaps: true, ..Self::UPRIGHT };
    /// It turns clockwise.
    pub const QUARTER_TURN: Self = Self { swaps: true, ..Self::FLIP_X };

    pub fn quarter_turns(count: usize) -> Self {
        (0..count).fold(Self::UPRIGHT, |so_far, _| so_far.then(Self::QUARTER_TURN))
    }

    /// The orientation that does this one and then `next`.
    pub const fn then(self, next: Self) -> Self {
        let (x, y) = if next.swaps {
            (self.mirrors_y, self.mirrors_x)
        } else {
            (self.mirrors_x, self.mirrors_y)
        };
        Self {
            swaps: self.swaps != next.swaps,
            mirrors_x: x != next.mirrors_x,
            mirrors_y: y != next.mirrors_y,
        }
    }

    pub fn size(self, size: Size) -> Size {
        if self.swaps { Size::new(size.height, size.width) } else { size }
    }

    /// Where a corner between cells goes, if the rectangle `from` goes to one whose corner is `to`.
    pub fn corner(self, (x, y): (i128, i128), from: Rect, to: Point) -> (i128, i128) {
        let (x, y) = (x - i128::from(from.corner.x), y - i128::from(from.corner.y));
        let (x, y) = if self.swaps { (y, x) } else { (x, y) };
        let size = self.size(from.size);
        let along =
            |at: i128, mirrors: bool, side: u64| if mirrors { i128::from(side) - at } else { at };
        (
            i128::from(to.x) + along(x, self.mirrors_x, size.width),
            i128::from(to.y) + along(y, self.mirrors_y, size.height),
        )
    }

    /// Turns a square of cells, which are the lowest `SIDE` bits of each row.
    #[inline]
    pub fn square<const SIDE: usize>(self, rows: &mut [u64; SIDE]) {
        // Swapping two opposite quarters of ever smaller squares swaps x and y.
        let mut half = SIDE / 2;
        let mut low = (1 << (SIDE / 2)) - 1;
        while self.swaps && half > 0 {
            for pair in rows.chunks_exact_mut(2 * half) {
                let (upper, lower) = pair.split_at_mut(half);
                for (upper, lower) in upper.iter_mut().zip(lower) {
                    let differing = (*upper >> half ^ *lower) & low;
                    *upper ^= differing << half;
                    *lower ^= differing;
                }
            }
            half /= 2;
            low ^= low << half;
        }
        if self.mirrors_x {
            rows.iter_mut().for_each(|row| *row = row.reverse_bits() >> (64 - SIDE));
        }
        if self.mirrors_y {
            rows.reverse();
        }
    }
}

impl Grid {
    pub fn oriented(self, orientation: Orientation) -> Result<Self, Stop> {
        let mut grid = if orientation.swaps { self.transposed()? } else { self };
        let (width, height) = (grid.width(), grid.height());
        let mut reversed = Vec::new();
        for y in (0..height).filter(|_| orientation.mirrors_x) {
            reversed.clear();
            reversed.extend(grid.row(y).iter().rev().map(|word| word.reverse_bits()));
            let spare_bits = 64 * reversed.len() - width;
            for (word, x) in grid.row_mut(y).iter_mut().zip((spare_bits..).step_by(64)) {
                *word = bits_at(&reversed, x);
            }
        }
        if orientation.mirrors_y {
            grid.reverse_rows();
        }
        Ok(grid)
    }

    fn transposed(&self) -> Result<Self, Stop> {
        /// This many squares in a column are turned together, which fills a cache line of each row.
        const SQUARES: usize = 8;
        let mut turned = Self::new(Orientation::DIAGONAL.size(self.size()))?;
        let (columns, rows) = (self.width().div_ceil(64), self.height().div_ceil(64));
        for (top, column) in
            (0..rows).step_by(SQUARES).flat_map(|top| (0..columns).map(move |column| (top, column)))
        {
            let mut squares = [[0; 64]; SQUARES];
            let squares = &mut squares[..SQUARES.min(rows - top)];
            for (word, y) in squares.as_flattened_mut().iter_mut().zip(64 * top..self.height()) {
                *word = self.row(y)[column];
            }
            squares.iter_mut().for_each(|square| Orientation::DIAGONAL.square(square));
            for (index, y) in (64 * column..self.width()).take(64).enumerate() {
                turned.row_mut(y)[top..]
                    .iter_mut()
                    .zip(&*squares)
                    .for_each(|(word, square)| *word = square[index]);
            }
        }
        Ok(turned)
    }
}
