//! The one read-only look at cells that every writer takes.

use super::{Grid, Point, Rect, Size, Summary, bits_at, low_bits};

/// A rectangle of cells. Where it reaches beyond the grid they are dead.
#[derive(Clone, Copy)]
pub struct View<'a> {
    grid: &'a Grid,
    window: Rect,
}

impl<'a> View<'a> {
    pub fn new(grid: &'a Grid, window: Rect) -> Self {
        Self { grid, window }
    }

    pub fn size(&self) -> Size {
        self.window.size
    }

    /// Copies row `y` of the window into `words`, which holds `width.div_ceil(64)` of them.
    pub fn read_row(&self, y: u64, words: &mut [u64]) {
        let Rect { corner, size } = self.window;
        let y = usize::try_from(i128::from(corner.y) + i128::from(y));
        let Some(row) = y.ok().filter(|&y| y < self.grid.height()).map(|y| self.grid.row(y)) else {
            return words.fill(0);
        };
        if corner.x == 0 && row.len() == words.len() {
            words.copy_from_slice(row);
        } else {
            for (index, word) in words.iter_mut().enumerate() {
                *word = match corner.x.saturating_add(64 * index as i64) {
                    ..=-64 => 0,
                    x @ ..0 => row[0] << -x,
                    x => bits_at(row, x as usize),
                };
            }
        }
        if let Some(last) = words.last_mut() {
            *last &= low_bits((size.width as usize - 1) % 64 + 1);
        }
    }

    /// The live cells inside the window, in the grid's coordinates.
    pub fn summary(&self) -> Summary {
        let Some(inside) = self.window.overlap(Rect::new(Point::ORIGIN, self.grid.size())) else {
            return Summary::default();
        };
        let view = Self::new(self.grid, inside);
        let mut row = vec![0; inside.size.width.div_ceil(64) as usize];
        let mut shadow = row.clone();
        let (mut population, mut rows) = (0, None);
        for y in 0..inside.size.height {
            view.read_row(y, &mut row);
            let count: u64 = row.iter().map(|word| u64::from(word.count_ones())).sum();
            if count > 0 {
                population += u128::from(count);
                rows = Some((rows.map_or(y, |(top, _)| top), y));
                shadow.iter_mut().zip(&row).for_each(|(seen, word)| *seen |= word);
            }
        }
        let live_box = rows.zip(live_span(&shadow)).map(|((top, bottom), (left, right))| {
            let at = |x, y| Point::new(inside.corner.x + x as i64, inside.corner.y + y as i64);
            Rect::spanning(at(left, top), at(right, bottom))
        });
        Summary { population, live_box }
    }
}

/// The first and last live cells of a row.
fn live_span(row: &[u64]) -> Option<(usize, usize)> {
    let first = row.iter().position(|&word| word != 0)?;
    let last = row.iter().rposition(|&word| word != 0)?;
    Some((
        64 * first + row[first].trailing_zeros() as usize,
        64 * last + row[last].ilog2() as usize,
    ))
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

    use super::*;
    use crate::world::{Budget, Density, soup};

    #[test]
    fn a_window_shows_and_counts_exactly_the_cells_under_it() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let grid = soup(Size::new(150, 9), 1, Density::new(0.1).unwrap(), Budget::DEFAULT).unwrap();
        for _ in 0..300 {
            let corner = Point::new(rng.random_range(-140..160), rng.random_range(-4..11));
            let size = Size::new(rng.random_range(1..300), rng.random_range(1..12));
            let view = View::new(&grid, Rect::new(corner, size));
            let mut live = Vec::new();
            let mut row = vec![!0; size.width.div_ceil(64) as usize];
            for dy in 0..size.height {
                view.read_row(dy, &mut row);
                for dx in 0..row.len() * 64 {
                    let (x, y) = (corner.x + dx as i64, corner.y + dy as i64);
                    let shown =
                        dx < size.width as usize && (0..150).contains(&x) && (0..9).contains(&y);
                    let alive = shown && grid.is_alive(x as usize, y as usize);
                    assert_eq!(bits_at(&row, dx) & 1 == 1, alive, "{size} at {corner}");
                    live.extend(alive.then_some((x, y)));
                }
            }
            let live_box = live.first().zip(live.last()).map(|(top, bottom)| {
                let (left, right) = (live.iter().min().unwrap(), live.iter().max().unwrap());
                Rect::spanning(Point::new(left.0, top.1), Point::new(right.0, bottom.1))
            });
            assert_eq!(view.summary(), Summary { population: live.len() as u128, live_box });
        }
    }
}
