//! Gathers the rows of one layout into grids.

use super::Habit;
use super::key::is_usually_dead;
use super::layout::{Layout, Row, is_gap};
use super::screen::Line;
use crate::world::{Grid, Size, Stop};

/// Only the last few pairs of symbols are tried, since the result comes late.
const MOST_PAIRS: usize = 6;
/// This many drawn or blank lines may lie above, between and below grids, though they look like rows.
const MOST_LINES_BETWEEN: usize = 3;

/// What each line is under one layout.
pub struct Rows<'a> {
    pub layout: Layout,
    lines: &'a [Line],
    rows: Vec<Option<Row<'a>>>,
    width: usize,
    height: usize,
}

pub struct Block {
    /// The index of each row among the lines.
    pub lines: Vec<usize>,
    pub has_the_size: bool,
}

impl<'a> Rows<'a> {
    pub fn new(lines: &'a [Line], layout: Layout, size: Size) -> Self {
        let width = size.width as usize;
        let rows = lines.iter().map(|line| layout.row(&line.text, width)).collect();
        Self { layout, lines, rows, width, height: size.height as usize }
    }

    pub fn row(&self, at: usize) -> &Row<'a> {
        self.rows[at].as_ref().expect("a block holds only rows")
    }

    /// Lists the symbols that a grid might have. They share a row, or are in neighbouring rows.
    pub fn pairs(&self) -> Vec<[&'a str; 2]> {
        let all = self.rows.iter().rev().flatten();
        let full = Vec::from_iter(all.filter(|row| row.cells.len() == self.width));
        let in_one_row = full.iter().filter(|row| row.has_two_symbols()).map(|row| row.symbols);
        let plain = Vec::from_iter(full.iter().filter(|row| !row.has_two_symbols()));
        let in_two_rows = plain.windows(2).map(|rows| [rows[0].symbols[0], rows[1].symbols[0]]);
        let alone = plain.iter().map(|row| row.symbols);
        let mut pairs = Vec::new();
        let mut add = |more: &mut dyn Iterator<Item = [&'a str; 2]>| {
            let most = pairs.len() + MOST_PAIRS;
            for [one, other] in more {
                if pairs.len() < most && !pairs.contains(&[one.min(other), one.max(other)]) {
                    pairs.push([one.min(other), one.max(other)]);
                }
            }
        };
        add(&mut { in_one_row });
        add(&mut in_two_rows.filter(|[one, other]| one != other));
        add(&mut { alone });
        pairs
    }

    /// The row of this line, if it has only these symbols.
    fn row_of(&self, at: usize, pair: [&str; 2]) -> Option<&Row<'a>> {
        self.rows[at].as_ref().filter(|row| row.symbols.iter().all(|it| pair.contains(it)))
    }

    fn is_skipped(&self, at: usize, pair: [&str; 2]) -> bool {
        let is_full = self.row_of(at, pair).is_some_and(|row| row.cells.len() == self.width);
        self.layout.has_gaps && !is_full && is_gap(&self.lines[at].text)
    }

    /// Finds the grids of these symbols, and after the first, any block that has the wrong size.
    pub fn blocks(&self, pair: [&str; 2]) -> Vec<Block> {
        let mut blocks = Vec::new();
        for run in self.runs(pair) {
            let is_prompted = self.row(run[0]).follows_prompt;
            // In a tiny grid, a line such as `Alive: 1` would pass for a prompt and a row.
            let with_prompt = Some(&run[..]).filter(|_| self.width * self.height > 3);
            let without_prompt = &run[usize::from(is_prompted)..];
            let grids = with_prompt.and_then(|run| self.grids_in(run));
            if let Some(grids) = grids.or_else(|| self.grids_in(without_prompt)) {
                blocks.extend(grids);
            } else if !blocks.is_empty() && self.looks_like_a_grid(without_prompt) {
                blocks.push(Block { lines: without_prompt.into(), has_the_size: false });
            }
        }
        blocks
    }

    /// Lists the runs of neighbouring rows that have these symbols and one width.
    fn runs(&self, pair: [&str; 2]) -> Vec<Vec<usize>> {
        let mut runs: Vec<Vec<usize>> = Vec::new();
        let mut width_above = None;
        for at in (0..self.rows.len()).filter(|&at| !self.is_skipped(at, pair)) {
            let row = self.row_of(at, pair);
            let width = row.map(|row| row.cells.len());
            match (row, runs.last_mut()) {
                (Some(row), Some(run)) if width == width_above && !row.follows_prompt => {
                    run.push(at)
                }
                (Some(_), _) => runs.push(vec![at]),
                (None, _) => {}
            }
            width_above = width;
        }
        runs
    }

    /// Splits a run into whole grids, leaving out as few lines as possible. Those that are left out
    /// must be drawn lines, and equally many between each grid and the next.
    fn grids_in(&self, run: &[usize]) -> Option<Vec<Block>> {
        if run.len() < self.height || self.row(run[0]).cells.len() != self.width {
            return None;
        }
        let counts = || 0..=MOST_LINES_BETWEEN;
        let ways = counts().flat_map(|above| {
            counts().flat_map(move |between| counts().map(move |below| (above, between, below)))
        });
        let grids = |(above, between, below): (usize, usize, usize)| {
            let inner = run.get(above..run.len().checked_sub(below)?)?;
            let period = self.height + between;
            if inner.is_empty() || !(inner.len() + between).is_multiple_of(period) {
                return None;
            }
            let gaps = inner.chunks(period).flat_map(|chunk| &chunk[self.height..]);
            let mut left_out = run[..above].iter().chain(&run[run.len() - below..]).chain(gaps);
            let grids = inner.chunks(period).map(|chunk| &chunk[..self.height]);
            (left_out.all(|&at| self.may_be_a_line(at))
                && grids.clone().all(|grid| self.is_regular(grid)))
            .then(|| grids.map(|lines| Block { lines: lines.into(), has_the_size: true }))
        };
        let mut ways = Vec::from_iter(ways);
        ways.sort_by_key(|(above, between, below)| {
            (above + between + below, above.abs_diff(*below))
        });
        ways.into_iter().find_map(grids).map(Vec::from_iter)
    }

    /// Labels must count the rows. A border of dead cells is no border, but a grid that is too large.
    fn is_regular(&self, lines: &[usize]) -> bool {
        let side = self.row(lines[0]).side;
        let first_label = self.row(lines[0]).label;
        let follows = |(y, &at): (u64, &usize)| {
            let row = self.row(at);
            let distance = first_label.zip(row.label).map(|(first, label)| first.abs_diff(label));
            distance.is_none_or(|distance| distance == y) && row.side == side
        };
        (0..).zip(lines).all(follows)
            && !side.is_some_and(is_usually_dead)
            && first_label.is_none_or(|label| label <= lines.len() as u64)
    }

    fn looks_like_a_grid(&self, run: &[usize]) -> bool {
        let rows = || run.iter().map(|&at| self.row(at)).filter(|row| !row.is_blank());
        let Some(first) = rows().next() else { return false };
        let has_several = rows().nth(1).is_some();
        match first.cells.len() {
            width if width == self.width => has_several || first.has_two_symbols(),
            width => has_several && 2 * width >= self.width && !rows().all(Row::may_be_a_line),
        }
    }

    /// The grid that ends where this program's last grid did, if one does.
    pub fn block_at(&self, habit: Habit, pair: [&str; 2]) -> Option<Block> {
        let end = self.rows.len().checked_sub(habit.lines_below)?;
        let is_row =
            |&at: &usize| self.row_of(at, pair).is_some_and(|row| row.cells.len() == self.width);
        let mut upwards = (0..end).rev().filter(|&at| !self.is_skipped(at, pair));
        let mut lines = Vec::from_iter(upwards.by_ref().take(self.height));
        lines.reverse();
        let is_whole = lines.len() == self.height
            && lines.iter().all(is_row)
            && !lines[1..].iter().any(|&at| self.row(at).follows_prompt)
            && self.is_regular(&lines);
        // A row just above is one too many, unless it is what the program always prints there.
        let is_one_too_many = |&at: &usize| {
            let may_be_heading = self.width <= 2 && habit.has_heading
                || habit.has_line_above && self.may_be_a_line(at);
            !may_be_heading && !self.row(lines[0]).follows_prompt
        };
        (is_whole && !upwards.next().filter(is_row).is_some_and(|at| is_one_too_many(&at)))
            .then_some(Block { lines, has_the_size: true })
    }

    /// Whether this line looks like a row, but may be drawn between grids. A line of blanks is as wide
    /// as a row only if it is one.
    pub fn may_be_a_line(&self, at: usize) -> bool {
        let is_line =
            |row: &Row| row.may_be_a_line() && (self.layout.is_stripped() || !row.is_blank());
        self.rows[at].as_ref().is_some_and(is_line)
    }

    pub fn shows(&self, block: &Block, symbol: &str) -> bool {
        block.lines.iter().any(|&at| self.row(at).symbols.contains(&symbol))
    }

    /// Sets the cells that have the second of two different symbols.
    pub fn cells(&self, block: &Block, symbols: [&str; 2]) -> Result<Grid, Stop> {
        let width = self.row(block.lines[0]).cells.len();
        let mut grid = Grid::new(Size::new(width as u64, block.lines.len() as u64))?;
        for (y, &at) in block.lines.iter().enumerate() {
            let row = self.row(at);
            let is_set = row.symbols.map(|symbol| symbol != symbols[0]);
            for (x, &is_second) in row.cells.iter().enumerate() {
                grid.set(x, y, is_set[usize::from(is_second)]);
            }
        }
        Ok(grid)
    }
}
