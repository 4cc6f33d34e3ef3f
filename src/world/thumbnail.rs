//! Cells seen from afar: one number for each square of a window.

use super::{Piece, Size, low_bits};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    /// Whether any cell lives. On a tree this costs what the thumbnail holds, whatever the pattern.
    Presence,
    /// The share of the cells that live.
    Density,
}

pub struct Thumbnail {
    pub width: usize,
    pub height: usize,
    /// Row by row, from 0 to 1, and 0 only where no cell lives.
    pub shares: Vec<f32>,
}

/// A thumbnail in the making, whose squares hold populations and not yet shares.
pub(super) struct SquareCounts {
    squares: Thumbnail,
    window: Size,
    /// A square's side is 2 to this power.
    pub shrink: u32,
    pub detail: Detail,
}

impl SquareCounts {
    pub fn new(window: Size, shrink: u32, detail: Detail) -> Self {
        let squares = |side: u64| u128::from(side).div_ceil(1 << shrink) as usize;
        let (width, height) = (squares(window.width), squares(window.height));
        let squares = Thumbnail { width, height, shares: vec![0.0; width * height] };
        Self { squares, window, shrink, detail }
    }

    /// Counts cells in the square that holds this place in the window, or else in the nearest.
    pub fn add(&mut self, x: i128, y: i128, population: f32) {
        let Thumbnail { width, height, ref mut shares } = self.squares;
        let square =
            |at: i128, count: usize| (at >> self.shrink).clamp(0, count as i128 - 1) as usize;
        shares[square(y, height) * width + square(x, width)] += population;
    }

    pub fn add_row(&mut self, y: u64, pieces: &[Piece]) {
        let shrink = self.shrink.min(63);
        let last_row = self.squares.height - 1;
        let row =
            &mut self.squares.shares[((y >> shrink) as usize).min(last_row) * self.squares.width..];
        for &(x, mut bits) in pieces {
            while bits != 0 {
                let first = x + u64::from(bits.trailing_zeros());
                let square =
                    low_bits(((first | low_bits(shrink as usize)) - x).min(63) as usize + 1);
                row[((first >> shrink) as usize).min(self.squares.width - 1)] +=
                    (bits & square).count_ones() as f32;
                bits &= !square;
            }
        }
    }

    pub fn finish(mut self) -> Thumbnail {
        let side = |whole: u64, n: usize| {
            (u128::from(whole) - ((n as u128) << self.shrink)).min(1 << self.shrink) as f32
        };
        for (y, row) in self.squares.shares.chunks_exact_mut(self.squares.width).enumerate() {
            for (x, share) in row.iter_mut().enumerate().filter(|(_, count)| **count > 0.0) {
                *share = match self.detail {
                    Detail::Presence => 1.0,
                    Detail::Density => {
                        let area = side(self.window.width, x) * side(self.window.height, y);
                        (*share / area).clamp(f32::MIN_POSITIVE, 1.0)
                    }
                };
            }
        }
        self.squares
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::{Cells, Density, Point, Rect, soup};

    #[test]
    fn each_share_is_its_square_s_population_over_its_area() {
        let grid = soup(Size::new(300, 200), 1, Density::new(0.002).unwrap()).unwrap();
        let mut tree = Cells::from(grid.clone());
        tree.as_tree().unwrap();
        // On this corner the squares of every size lie on the tree's own.
        let window = Rect::new(Point::new(-256, -255), Size::new(530, 433));
        for (cells, shrink) in [&Cells::from(grid), &tree]
            .into_iter()
            .flat_map(|cells| [1, 3, 5, 6, 8].map(|shrink| (cells, shrink)))
        {
            let [density, presence] = [Detail::Density, Detail::Presence]
                .map(|detail| cells.view(window).thumbnail(shrink, detail).unwrap());
            for (index, (&share, &any)) in density.shares.iter().zip(&presence.shares).enumerate() {
                let [x, y] =
                    [index % density.width, index / density.width].map(|n| (n as i64) << shrink);
                let square =
                    Rect::new(Point::new(x - 256, y - 255), Size::new(1 << shrink, 1 << shrink));
                let shown = square.overlap(window).unwrap();
                let population = cells.view(shown).summary().population;
                assert_eq!(
                    share,
                    population as f32 / shown.size.cells() as f32,
                    "{shrink}, {index}"
                );
                assert!(any > 0.0 || population == 0);
                assert!(any == 0.0 || cells.view(square).summary().population > 0);
            }
        }
    }
}
