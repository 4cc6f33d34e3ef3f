//! The random grid. A seed gives the same grid in every release, so nothing
//! here may change: not the generator, nor the number or order of its draws.

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::Stop;
use super::{Grid, Size, low_bits};

/// The chance that a cell lives, in parts of 2^32.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Density(u64);

impl Density {
    pub const HALF: Self = Self(1 << 31);
    const FULL: Self = Self(1 << 32);

    /// `None` unless `chance` is from 0 to 1.
    pub fn new(chance: f64) -> Option<Self> {
        (0.0..=1.0).contains(&chance).then(|| Self((chance * Self::FULL.0 as f64).round() as u64))
    }

    /// 64 cells. Going up the chance's binary digits, an OR with a coin flip
    /// takes a chance p to (1 + p) / 2 and an AND takes it to p / 2.
    fn draw(self, rng: &mut impl Rng) -> u64 {
        if self == Self::FULL {
            return !0;
        }
        (self.0.trailing_zeros()..32).fold(0, |word, digit| match self.0 >> digit & 1 {
            1 => word | rng.next_u64(),
            _ => word & rng.next_u64(),
        })
    }
}

pub fn soup(size: Size, seed: u64, density: Density) -> Result<Grid, Stop> {
    let mut grid = Grid::new(size)?;
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let last_word = low_bits((grid.width() - 1) % 64 + 1);
    for y in 0..grid.height() {
        let row = grid.row_mut(y);
        row.fill_with(|| density.draw(&mut rng));
        row[row.len() - 1] &= last_word;
    }
    Ok(grid)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn at_half_density_a_word_is_one_draw_and_spare_bits_are_dropped() {
        let grid = soup(Size::new(74, 1), 7, Density::HALF).unwrap();
        assert_eq!(grid.row(0), [1021219803524665661, 3174977118032272916 & 1023]);
    }
}
