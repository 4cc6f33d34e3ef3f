//! The cases of a check. They are the same on every run.

use std::collections::HashSet;

use crate::world::{Density, Grid, Size, Stop, soup};

/// Grids of this size hold half of all the neighbourhoods, and are still too small for NumPy to
/// print with `...` in them.
const SHEET: Size = Size::new(34, 24);

#[derive(Clone, Copy)]
pub enum Sizes {
    Only(Size),
    AtLeast {
        least: Size,
        /// The program can do no others.
        are_square: bool,
    },
}

#[derive(Clone)]
pub struct Start {
    pub grid: Grid,
    pub generations: u64,
}

pub struct Case {
    pub name: String,
    pub start: Start,
    /// It is run even after a failure, because the diagnosis needs it.
    pub is_evidence: bool,
}

impl Sizes {
    /// The allowed size that is nearest to this one.
    pub fn nearest(self, size: Size) -> Size {
        let (least, are_square) = match self {
            Self::Only(only) => return only,
            Self::AtLeast { least, are_square } => (least, are_square),
        };
        let width = size.width.max(least.width);
        let height = size.height.max(least.height);
        let side = width.max(height);
        if are_square { Size::new(side, side) } else { Size::new(width, height) }
    }
}

struct Cases {
    list: Vec<Case>,
    sizes: Sizes,
    fixed_generations: Option<u64>,
    is_evidence: bool,
}

/// The first case is one that nearly any program gets right, to show how it prints a grid.
pub fn cases(sizes: Sizes, fixed_generations: Option<u64>) -> Result<Vec<Case>, Stop> {
    let mut cases = Cases { list: Vec::new(), sizes, fixed_generations, is_evidence: true };
    let still_lifes = [("OO/OO", 1, 0), (".O./O.O/.O.", 5, 3), ("OO/OO", 6, -2)];
    cases.add_drawn("still lifes", Size::new(10, 10), 1, &still_lifes)?;
    cases.add_soup("a square soup", (12, 12), 0.4, 1)?;
    cases.add_soup("a wide soup", (19, 8), 0.4, 1)?;
    cases.add_soup("a tall soup", (8, 19), 0.4, 1)?;
    cases.add_soup("a dense soup", (14, 14), 0.8, 1)?;
    cases.add_neighbourhoods()?;
    if fixed_generations.is_none() {
        for (name, generations) in
            [("no generation", 0), ("2 generations", 2), ("3 generations", 3)]
        {
            cases.add_soup(name, (11, 11), 0.4, generations)?;
        }
    }
    cases.is_evidence = false;

    let size = Size::new(9, 7);
    cases.add_drawn("an empty grid", size, 1, &[])?;
    cases.add_soup("a full grid", (9, 7), 1.0, 1)?;
    for (name, blinker) in [
        ("the top edge", ("OOO", 3, 0)),
        ("the bottom edge", ("OOO", 3, -1)),
        ("the left edge", ("O/O/O", 0, 2)),
        ("the right edge", ("O/O/O", -1, 2)),
        ("the top-left corner", (".O/OO", 0, 0)),
        ("the top-right corner", ("O./OO", -2, 0)),
        ("the bottom-left corner", ("OO/.O", 0, -2)),
        ("the bottom-right corner", ("OO/O.", -2, -2)),
    ] {
        cases.add_drawn(name, size, 1, &[blinker])?;
    }
    cases.add_drawn("three corners", size, 1, &[("O", 0, 0), ("O", -1, 0), ("O", 0, -1)])?;
    for (name, width, height) in [
        ("3x3", 3, 3),
        ("two rows", 9, 2),
        ("two columns", 2, 9),
        ("2x2", 2, 2),
        ("one row", 11, 1),
        ("one column", 1, 11),
        ("one cell", 1, 1),
    ] {
        if sizes.nearest(Size::new(width, height)) == Size::new(width, height) {
            cases.add_soup(name, (width, height), 0.7, 1)?;
        }
    }
    // A program that packs its cells into bytes or words goes wrong where those end.
    for width in [7, 8, 9, 31, 32, 33, 63, 64, 65] {
        if sizes.nearest(Size::new(width, 1)).width == width {
            cases.add_soup(&format!("width {width}"), (width, 9), 0.45, 2)?;
        }
    }
    if sizes.nearest(Size::new(9, 65)) == Size::new(9, 65) {
        cases.add_soup("height 65", (9, 65), 0.45, 2)?;
    }
    cases.add_soup("a sparse soup", (16, 13), 0.2, 4)?;
    cases.add_soup("a soup for a while", (15, 12), 0.4, 13)?;
    cases.add_drawn("a cell that dies", size, 3, &[("O", 4, 3)])?;
    cases.add_drawn("a block and a blinker", size, 5, &[("OO/OO", 1, 1), ("OOO", 5, 4)])?;
    cases.add_drawn("a glider at the edges", Size::new(8, 6), 30, &[(".O./..O/OOO", 1, 0)])?;
    Ok(cases.list)
}

impl Cases {
    fn add(&mut self, name: &str, grid: Grid, generations: u64) {
        let generations = self.fixed_generations.unwrap_or(generations);
        let is_same =
            |case: &Case| case.start.grid == grid && case.start.generations == generations;
        if !self.list.iter().any(is_same) {
            let start = Start { grid, generations };
            self.list.push(Case { name: name.into(), start, is_evidence: self.is_evidence });
        }
    }

    fn add_soup(
        &mut self,
        name: &str,
        (width, height): (u64, u64),
        chance: f64,
        generations: u64,
    ) -> Result<(), Stop> {
        let size = self.sizes.nearest(Size::new(width, height));
        // With a seed of its own, a case stays the same whichever others are left out.
        let seed =
            name.bytes().fold(0u64, |seed, byte| seed.wrapping_mul(31).wrapping_add(byte.into()));
        self.add(
            name,
            soup(size, seed, Density::new(chance).expect("it is a chance"))?,
            generations,
        );
        Ok(())
    }

    /// Each part is rows with `/` between them, and a column and row, which count from the far side
    /// if they are negative. What does not fit is left out.
    fn add_drawn(
        &mut self,
        name: &str,
        size: Size,
        generations: u64,
        parts: &[(&str, i64, i64)],
    ) -> Result<(), Stop> {
        let mut grid = Grid::new(self.sizes.nearest(size))?;
        let from = |at: i64, side: usize| {
            if at < 0 { side.saturating_sub(-at as usize) } else { at as usize }
        };
        for &(rows, left, top) in parts {
            for (y, row) in (from(top, grid.height())..grid.height()).zip(rows.split('/')) {
                for (x, cell) in (from(left, grid.width())..grid.width()).zip(row.chars()) {
                    grid.set(x, y, cell == 'O');
                }
            }
        }
        self.add(name, grid, generations);
        Ok(())
    }

    /// Lays all 512 neighbourhoods along strips three rows high, each overlapping the next.
    fn add_neighbourhoods(&mut self) -> Result<(), Stop> {
        let size = self.sizes.nearest(SHEET);
        let (width, height) = (size.width as usize, size.height as usize);
        if width < 3 || height < 3 {
            return self.add_every_grid(size);
        }
        let columns = de_bruijn_columns();
        let firsts = Vec::from_iter((0..512).step_by(width - 2));
        for (number, firsts) in (1..).zip(firsts.chunks(height / 3)) {
            let mut grid = Grid::new(size)?;
            for (top, &first) in (0..).step_by(3).zip(firsts) {
                for (x, column) in columns[first..].iter().take(width).enumerate() {
                    (0..3).for_each(|row| grid.set(x, top + row, column >> row & 1 == 1));
                }
            }
            self.add(&format!("every neighbourhood {number}"), grid, 1);
        }
        Ok(())
    }

    /// A grid that is too thin for a whole neighbourhood gets every filling of its first few cells.
    fn add_every_grid(&mut self, size: Size) -> Result<(), Stop> {
        let columns = size.width.min(3) as usize;
        let cells = columns * size.height.min(3) as usize;
        for filling in 0..1usize << cells {
            let mut grid = Grid::new(size)?;
            (0..cells).for_each(|at| grid.set(at % columns, at / columns, filling >> at & 1 == 1));
            self.add(&format!("every neighbourhood {}", filling + 1), grid, 1);
        }
        Ok(())
    }
}

/// Gives 514 columns of three cells, in which every three that can follow each other do so once.
/// Always taking the greatest column that makes a new triple is known to reach them all.
fn de_bruijn_columns() -> Vec<u8> {
    let mut columns = vec![0; 3];
    let mut seen = HashSet::from([[0; 3]]);
    loop {
        let [first, second] = *columns.last_chunk().expect("there are three from the start");
        let Some(next) = (0..8).rev().find(|&next| seen.insert([first, second, next])) else {
            return columns;
        };
        columns.push(next);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_neighbourhood_is_inside_some_start_of_any_size() {
        let any = Sizes::AtLeast { least: Size::new(1, 1), are_square: false };
        let only = [(3, 3), (5, 7), (20, 20), (600, 4)].map(|(w, h)| Sizes::Only(Size::new(w, h)));
        for sizes in only.into_iter().chain([any]) {
            let mut seen = HashSet::new();
            for case in cases(sizes, None).unwrap().iter().filter(|it| it.start.generations == 1) {
                let grid = &case.start.grid;
                for (x, y) in
                    (2..grid.width()).flat_map(|x| (2..grid.height()).map(move |y| (x, y)))
                {
                    seen.insert(Vec::from_iter(
                        (0..9).map(|at| grid.is_alive(x - at % 3, y - at / 3)),
                    ));
                }
            }
            assert_eq!(seen.len(), 512);
        }
    }
}
