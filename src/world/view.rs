//! A read-only window on cells. Every writer reads cells through it.

use super::Stop;
use crate::system::memory::OutOfMemory;

use super::thumbnail::SquareCounts;
use super::{
    Detail, Grid, LEAF_LEVEL, Piece, Point, Rect, Size, Summary, Thumbnail, Tree, TreeBuilder,
    bits_at, low_bits, or_bits_at,
};

/// A rectangle of cells. Where it reaches beyond a grid they are dead.
#[derive(Clone, Copy)]
pub struct View<'a> {
    source: Backing<'a>,
    window: Rect,
}

#[derive(Clone, Copy)]
enum Backing<'a> {
    Grid(&'a Grid),
    Tree(&'a Tree),
}

impl Grid {
    pub fn view(&self) -> View<'_> {
        View::new(self, Rect::new(Point::ORIGIN, self.size()))
    }
}

impl<'a> View<'a> {
    pub fn new(grid: &'a Grid, window: Rect) -> Self {
        Self { source: Backing::Grid(grid), window }
    }

    pub fn of_tree(tree: &'a Tree, window: Rect) -> Self {
        Self { source: Backing::Tree(tree), window }
    }

    /// Another window on the same cells, in the same coordinates.
    pub fn within(self, window: Rect) -> Self {
        Self { window, ..self }
    }

    pub fn window(&self) -> Rect {
        self.window
    }

    pub fn size(&self) -> Size {
        self.window.size
    }

    /// Copies row `y` of the window into `words`, which holds `width.div_ceil(64)` of them.
    pub fn read_row(&self, y: u64, words: &mut [u64]) {
        match self.source {
            Backing::Grid(grid) => read_grid_row(grid, self.window.corner, y, words),
            Backing::Tree(tree) => tree.read_row(self.window, y, words),
        }
        if let Some(last) = words.last_mut() {
            *last &= low_bits((self.window.size.width as usize - 1) % 64 + 1);
        }
    }

    /// Visits the rows that hold live cells, from the top, at a cost that follows those cells
    /// and not the area. The pieces run from the left, none is empty, and the live cells of one
    /// end before the next begins. Rows and columns count from the window's corner.
    pub fn for_each_live_row<E: From<OutOfMemory>>(
        &self,
        mut visit: impl FnMut(u64, &[Piece]) -> Result<(), E>,
    ) -> Result<(), E> {
        let grid = match self.source {
            Backing::Tree(tree) => return tree.for_each_live_row(self.window, &mut visit),
            Backing::Grid(grid) => grid,
        };
        let Some(inside) = self.window.overlap(grid.view().window) else { return Ok(()) };
        let left = inside.corner.x.abs_diff(self.window.corner.x);
        let top = inside.corner.y.abs_diff(self.window.corner.y);
        let mut row = vec![0; inside.size.width.div_ceil(64) as usize];
        let mut pieces = Vec::new();
        for y in 0..inside.size.height {
            self.within(inside).read_row(y, &mut row);
            pieces.clear();
            pieces.extend(
                (left..).step_by(64).zip(row.iter().copied()).filter(|&(_, bits)| bits != 0),
            );
            if !pieces.is_empty() {
                visit(top + y, &pieces)?;
            }
        }
        Ok(())
    }

    /// Visits the live cells in reading order, by column and row from the window's corner.
    pub fn for_each_live_cell<E: From<OutOfMemory>>(
        &self,
        mut visit: impl FnMut(u64, u64) -> Result<(), E>,
    ) -> Result<(), E> {
        self.for_each_live_row(|y, pieces| {
            for &(x, mut bits) in pieces {
                while bits != 0 {
                    visit(x + u64::from(bits.trailing_zeros()), y)?;
                    bits &= bits - 1;
                }
            }
            Ok(())
        })
    }

    /// The live cells inside the window, in the cells' own coordinates.
    pub fn summary(&self) -> Summary {
        match self.source {
            Backing::Tree(tree) => tree.summary(self.window),
            Backing::Grid(grid) => {
                let inside = self.window.overlap(grid.view().window);
                inside.map_or_else(Summary::default, |inside| self.within(inside).summary_by_rows())
            }
        }
    }

    /// The grid behind the view, if the window shows just that.
    fn whole_grid(&self) -> Option<&'a Grid> {
        let Backing::Grid(grid) = self.source else { return None };
        (self.window == grid.view().window).then_some(grid)
    }

    fn summary_by_rows(&self) -> Summary {
        let window = self.window;
        let whole = self.whole_grid();
        let mut columns = vec![0; window.size.width.div_ceil(64) as usize];
        let mut copy = if whole.is_some() { Vec::new() } else { columns.clone() };
        let mut population = 0;
        let mut rows = None;
        for y in 0..window.size.height {
            let row = match whole {
                Some(grid) => grid.row(y as usize),
                None => {
                    self.read_row(y, &mut copy);
                    &copy
                }
            };
            let count: u64 = row.iter().map(|word| u64::from(word.count_ones())).sum();
            if count > 0 {
                population += u128::from(count);
                rows = Some((rows.map_or(y, |(top, _)| top), y));
                columns.iter_mut().zip(row).for_each(|(seen, word)| *seen |= word);
            }
        }
        let live_box = rows.zip(live_span(&columns)).map(|((top, bottom), (left, right))| {
            let at = |x, y| window.corner.offset(x as u64, y);
            Rect::spanning(at(left, top), at(right, bottom))
        });
        Summary { population, live_box }
    }

    /// One entry for each square of side 2^`shrink`, from the window's corner. From a tree, a
    /// cell near the side of a large square may be counted in the next one.
    pub fn thumbnail(&self, shrink: u32, detail: Detail) -> Result<Thumbnail, Stop> {
        let mut counts = SquareCounts::new(self.size(), shrink, detail);
        match self.source {
            Backing::Tree(tree) if shrink > LEAF_LEVEL => {
                tree.count_squares(self.window, &mut counts)
            }
            _ => self.for_each_live_row(|y, pieces| {
                counts.add_row(y, pieces);
                Ok::<_, Stop>(())
            })?,
        }
        Ok(counts.finish())
    }

    /// The window's cells, with its corner at the origin.
    pub fn to_grid(self) -> Result<Grid, Stop> {
        if let Some(grid) = self.whole_grid() {
            return grid.try_clone();
        }
        let mut grid = Grid::new(self.size())?;
        self.for_each_live_row(|y, pieces| {
            let row = grid.row_mut(y as usize);
            pieces.iter().for_each(|&(x, bits)| or_bits_at(row, x as usize, bits));
            Ok::<_, Stop>(())
        })?;
        Ok(grid)
    }

    /// The window's cells, where they are, under the smallest root that has this centre.
    pub fn to_tree(self, centre: Point) -> Result<Tree, Stop> {
        let mut tree = match self.source {
            // Recentring a finished tree would make every node a second time.
            Backing::Grid(_) => self.build(TreeBuilder::centred_on(centre))?,
            Backing::Tree(_) => self.copy_to_tree()?,
        };
        tree.recentre(centre)?;
        Ok(tree)
    }

    pub(super) fn copy_to_tree(self) -> Result<Tree, Stop> {
        if let Backing::Tree(tree) = self.source {
            let mut copy = tree.try_clone()?;
            copy.crop(self.window)?;
            return Ok(copy);
        }
        self.build(TreeBuilder::new())
    }

    fn build(self, mut builder: TreeBuilder) -> Result<Tree, Stop> {
        let corner = self.window.corner;
        self.for_each_live_row(|y, pieces| {
            pieces.iter().try_for_each(|&(x, bits)| builder.add(corner.offset(x, y), bits))
        })?;
        builder.finish()
    }

    /// Whether every cell that is alive here is alive at the same place in the other's window.
    pub fn holds_no_more_than(self, other: View) -> Result<bool, Stop> {
        let is_shared = |y, &(x, bits): &Piece| {
            let mut word = [0];
            let size = Size::new(64, other.size().height);
            other.within(Rect::new(other.window.corner.offset(x, 0), size)).read_row(y, &mut word);
            bits & !word[0] == 0
        };
        // The walk stops with `None` at the first cell that is not shared.
        let walk = self.for_each_live_row(|y, pieces| {
            pieces.iter().all(|piece| is_shared(y, piece)).then_some(()).ok_or(None)
        });
        match walk {
            Err(Some(refusal)) => Err(Stop::OutOfMemory(refusal)),
            outcome => Ok(outcome.is_ok()),
        }
    }
}

fn read_grid_row(grid: &Grid, corner: Point, y: u64, words: &mut [u64]) {
    let y = usize::try_from(i128::from(corner.y) + i128::from(y));
    let Some(row) = y.ok().filter(|&y| y < grid.height()).map(|y| grid.row(y)) else {
        return words.fill(0);
    };
    if corner.x == 0 && row.len() == words.len() {
        return words.copy_from_slice(row);
    }
    for (index, word) in words.iter_mut().enumerate() {
        *word = match corner.x.saturating_add(64 * index as i64) {
            ..=-64 => 0,
            x @ ..0 => row[0] << -x,
            x => bits_at(row, x as usize),
        };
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
    use crate::world::{Density, soup};

    #[test]
    fn a_window_shows_and_counts_exactly_the_cells_under_it() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        let grid = soup(Size::new(150, 9), 1, Density::new(0.1).unwrap()).unwrap();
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
