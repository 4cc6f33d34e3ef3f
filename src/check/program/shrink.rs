//! Makes a failing start as small as it can be, as QuickCheck and Hypothesis do.
//!
//! Generations, rows, columns and live cells are taken away in turn, in large pieces and then in
//! smaller ones, until nothing more can go.

use std::ops::Range;

use anyhow::Result;

use super::plan::CheckPlan;
use super::starts::{Sizes, Start};
use crate::world::{Grid, Size, Topology};

/// Shrinking gives up after so many tries, each of which may run the program.
const MOST_TRIES: usize = 400;

struct Shrinker<F> {
    smallest: Start,
    sizes: Sizes,
    /// In a smaller grid every cell is at an edge, or on a torus touches every other, which would hide
    /// what the mistake is.
    least_side: usize,
    still_fails: F,
    tries: usize,
}

pub fn shrink(
    start: Start,
    plan: &CheckPlan,
    still_fails: impl FnMut(&Start) -> Result<bool>,
) -> Result<Start> {
    let sizes = plan.sizes;
    let least_side = if plan.topology == Topology::Bounded { 3 } else { 4 };
    let mut shrinker = Shrinker { smallest: start, sizes, least_side, still_fails, tries: 0 };
    loop {
        let before = shrinker.smallest.clone();
        if plan.fixed_generations.is_none() {
            shrinker.shorten()?;
        }
        // Cutting both at once keeps a square a square, for a program that can do no other.
        for cut in [[false, true], [true, false], [true, true]] {
            shrinker.remove_lines(cut)?;
        }
        shrinker.kill_cells()?;
        let after = &shrinker.smallest;
        if after.grid == before.grid && after.generations == before.generations {
            return Ok(shrinker.smallest);
        }
    }
}

impl<F: FnMut(&Start) -> Result<bool>> Shrinker<F> {
    /// Keeps the start if it fails too.
    fn try_start(&mut self, start: Start) -> Result<bool> {
        let size = start.grid.size();
        if self.tries == MOST_TRIES || self.sizes.nearest(size) != size {
            return Ok(false);
        }
        self.tries += 1;
        let fails = (self.still_fails)(&start)?;
        if fails {
            self.smallest = start;
        }
        Ok(fails)
    }

    fn try_grid(&mut self, grid: Grid) -> Result<bool> {
        self.try_start(Start { grid, generations: self.smallest.generations })
    }

    /// One generation is the easiest to follow, so it is tried before none.
    fn shorten(&mut self) -> Result<()> {
        let now = self.smallest.generations;
        for generations in [1, 2, 3, now / 2, now.saturating_sub(1)] {
            if (1..now).contains(&generations)
                && self.try_start(Start { generations, ..self.smallest.clone() })?
            {
                break;
            }
        }
        Ok(())
    }

    /// Cuts out runs of columns, of rows, or of both at once. They may be inner ones, so that what
    /// happens at the edges stays.
    fn remove_lines(&mut self, [cuts_columns, cuts_rows]: [bool; 2]) -> Result<()> {
        let side = |grid: &Grid| match [cuts_columns, cuts_rows] {
            [true, true] => grid.width().min(grid.height()),
            [true, false] => grid.width(),
            [false, _] => grid.height(),
        };
        let mut length = side(&self.smallest.grid) / 2;
        while length > 0 {
            let mut first = 0;
            while first + length <= side(&self.smallest.grid)
                && side(&self.smallest.grid) >= self.least_side + length
            {
                let cut = |is_cut| if is_cut { first..first + length } else { 0..0 };
                if !self.try_grid(without(
                    &self.smallest.grid,
                    cut(cuts_columns),
                    cut(cuts_rows),
                )?)? {
                    first += length;
                }
            }
            length /= 2;
        }
        Ok(())
    }

    fn kill_cells(&mut self) -> Result<()> {
        let mut count = live_cells(&self.smallest.grid).len();
        while count > 0 {
            for cells in live_cells(&self.smallest.grid).chunks(count) {
                if self.tries == MOST_TRIES {
                    return Ok(());
                }
                let mut grid = self.smallest.grid.try_clone()?;
                cells.iter().for_each(|&(x, y)| grid.set(x, y, false));
                self.try_grid(grid)?;
            }
            count /= 2;
        }
        Ok(())
    }
}

fn live_cells(grid: &Grid) -> Vec<(usize, usize)> {
    let cells = (0..grid.height()).flat_map(|y| (0..grid.width()).map(move |x| (x, y)));
    cells.filter(|&(x, y)| grid.is_alive(x, y)).collect()
}

fn without(grid: &Grid, columns: Range<usize>, rows: Range<usize>) -> Result<Grid> {
    let kept_columns = Vec::from_iter((0..grid.width()).filter(|x| !columns.contains(x)));
    let kept_rows = Vec::from_iter((0..grid.height()).filter(|y| !rows.contains(y)));
    let mut smaller = Grid::new(Size::new(kept_columns.len() as u64, kept_rows.len() as u64))?;
    for (y, &row) in kept_rows.iter().enumerate() {
        for (x, &column) in kept_columns.iter().enumerate() {
            smaller.set(x, y, grid.is_alive(column, row));
        }
    }
    Ok(smaller)
}
