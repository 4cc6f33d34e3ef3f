//! Searches all that a program has printed for grids of a known size.
//!
//! `text` reads a file that is a grid. Here the grid may stand among prompts, banners and other
//! grids, in any two symbols, and it is its size that makes this safe.
//!
//! | Step | Gives |
//! |---|---|
//! | `screen` | the lines as a terminal would show them |
//! | `layout` | each line's cells, in each of the ways in which programs print a row |
//! | `blocks` | the runs of rows that are grids. A grid is never a part of a larger block. |
//! | `key` | which of the two symbols is alive |

mod blocks;
mod key;
mod layout;
mod screen;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use anyhow::Result;

use self::blocks::{Block, Rows};
pub use self::key::Key;
use self::layout::Layout;
use self::screen::Line;
pub use self::screen::MOST_BYTES;
use crate::world::{Grid, Size};

pub struct Printout {
    lines: Vec<Line>,
}

/// The grids that share one layout and one pair of symbols. There is at least one.
pub struct Found {
    pub grids: Vec<FoundGrid>,
    /// The two are the same if the grids show only one symbol.
    symbols: [String; 2],
    /// The character of the border at both ends of each row.
    side: Option<char>,
    /// The line above the last grid is drawn in that character.
    has_top: bool,
    pub habit: Habit,
}

pub struct FoundGrid {
    /// A cell is set where the second symbol stands.
    cells: Grid,
    /// The line of each row, counted from 1.
    pub lines: Vec<u64>,
    /// This is false for a later block of the same symbols that has the wrong size.
    pub has_the_size: bool,
}

/// How a program prints its last grid. Once that is known from a large grid, even a single cell can
/// be told from the text around it.
#[derive(Clone, Copy)]
pub struct Habit {
    layout: Layout,
    lines_below: usize,
    /// Something stands above the first row. In a narrow grid it may look like a row.
    has_heading: bool,
    /// That is a blank or a drawn line, which may look like a row in any grid.
    has_line_above: bool,
}

impl Printout {
    /// Gives `None` for what is not text, or is too long to be searched.
    pub fn new(bytes: &[u8]) -> Option<Self> {
        screen::lines(bytes).map(|lines| Self { lines })
    }

    /// Tries every layout. A less usual one wins only if it finds a grid after those of the others,
    /// or sees two symbols where they see one.
    pub fn grids(&self, size: Size) -> Result<Option<Found>> {
        self.search(size, Layout::all(), None)
    }

    /// Finds the last grid of a program whose habit and symbols are known.
    pub fn last_grid(&self, size: Size, habit: Habit, key: &Key) -> Result<Option<Found>> {
        let rows = Rows::new(&self.lines, habit.layout, size);
        let pairs = key.pair().map_or_else(|| rows.pairs(), |pair| vec![pair]);
        for pair in pairs {
            if let Some(block) = rows.block_at(habit, pair) {
                return self.found(&rows, pair, &[block]).map(Some);
            }
        }
        self.search(size, [habit.layout], key.pair())
    }

    /// Whether a line beside a found row is as long and has the same characters, and so may be a row
    /// that was left out.
    pub fn has_rows_beside(&self, found: &Found) -> bool {
        let used: HashSet<&u64> = found.grids.iter().flat_map(|grid| &grid.lines).collect();
        let is_used = |line: &Line| used.contains(&line.number);
        let mut pairs = self.lines.windows(2).flat_map(|it| [(&it[0], &it[1]), (&it[1], &it[0])]);
        pairs.any(|(row, other)| {
            found.could_be_rows(&row.text, &other.text) && is_used(row) && !is_used(other)
        })
    }

    fn search(
        &self,
        size: Size,
        layouts: impl IntoIterator<Item = Layout>,
        pair: Option<[&str; 2]>,
    ) -> Result<Option<Found>> {
        let knows_symbols = pair.is_some();
        let mut best: Option<Found> = None;
        for layout in layouts {
            let rows = Rows::new(&self.lines, layout, size);
            for pair in pair.map_or_else(|| rows.pairs(), |pair| vec![pair]) {
                let blocks = rows.blocks(pair);
                if blocks.is_empty() {
                    continue;
                }
                let found = self.found(&rows, pair, &blocks)?;
                if (knows_symbols || found.is_believable(size))
                    && best.as_ref().is_none_or(|it| found.beats(it))
                {
                    best = Some(found);
                }
            }
        }
        Ok(best)
    }

    fn found(&self, rows: &Rows, pair: [&str; 2], blocks: &[Block]) -> Result<Found> {
        let shown = Vec::from_iter(
            pair.into_iter().filter(|symbol| blocks.iter().any(|block| rows.shows(block, symbol))),
        );
        let symbols = [shown[0], shown[shown.len() - 1]];
        let grid = |block: &Block| {
            Ok(FoundGrid {
                cells: rows.cells(block, symbols)?,
                lines: block.lines.iter().map(|&at| self.lines[at].number).collect(),
                has_the_size: block.has_the_size,
            })
        };
        let last = &blocks[blocks.len() - 1].lines;
        let above = last[0].checked_sub(1);
        let side = rows.row(last[0]).side;
        let has_top = above.is_some_and(|at| is_line_of(&self.lines[at].text, side));
        let habit = Habit {
            layout: rows.layout,
            lines_below: self.lines.len() - 1 - last[last.len() - 1],
            has_heading: above.is_some(),
            has_line_above: above.is_some_and(|at| rows.may_be_a_line(at)),
        };
        let grids = blocks.iter().map(grid).collect::<Result<_>>()?;
        Ok(Found { grids, symbols: symbols.map(String::from), side, has_top, habit })
    }
}

impl FoundGrid {
    pub fn size(&self) -> Size {
        self.cells.size()
    }
}

impl Found {
    pub fn last(&self) -> &FoundGrid {
        &self.grids[self.grids.len() - 1]
    }

    /// Whether it has two symbols of one width, each a character or its repeat. Less than that is
    /// too little to overrule a file that is a tidy grid of another size: `OO.` could pass for the two
    /// cells `OO` and `.`, and any empty grid for a smaller one.
    pub fn is_plain_to_see(&self) -> bool {
        let [first, second] = self.symbols.each_ref().map(|it| Vec::from_iter(it.chars()));
        let is_repeat = |symbol: &[char]| symbol.iter().all(|&it| it == symbol[0]);
        let has_blank = self.symbols.iter().any(|symbol| symbol == layout::BLANK);
        !self.shows_one_symbol()
            && (has_blank || first.len() == second.len())
            && is_repeat(&first)
            && is_repeat(&second)
            && !self.may_have_lost_columns()
    }

    /// Sides in a cell's symbol that have no top, and row numbers that never get past 1, could as
    /// well be cells.
    fn may_have_lost_columns(&self) -> bool {
        let has_binary_labels = self.habit.layout.has_labels && self.last().lines.len() <= 2;
        self.side.is_some_and(|side| self.is_symbol(side) && !self.has_top)
            || has_binary_labels && self.is_symbol('1')
    }

    fn is_symbol(&self, character: char) -> bool {
        self.symbols.iter().any(|symbol| symbol.contains(character))
    }

    /// Whether a line could be another row like this one. A line of one character is not, if it is
    /// the top or the bottom of the row's border, or if it may part one grid from the next.
    fn could_be_rows(&self, row: &str, other: &str) -> bool {
        let is_symbol = |it| self.is_symbol(it);
        let is_cells = |text: &str| {
            text.contains(is_symbol) && text.chars().all(|it| it == ' ' || is_symbol(it))
        };
        let is_border = is_line_of(other, self.side);
        let is_divider = self.grids.len() > 1
            && (other.trim().is_empty() || is_line_of(other, other.trim().chars().next()));
        row.chars().count() == other.chars().count()
            && is_cells(row)
            && is_cells(other)
            && !is_border
            && !is_divider
    }

    fn shows_one_symbol(&self) -> bool {
        self.symbols[0] == self.symbols[1]
    }

    /// A word could pass for a tiny grid of unusual symbols, and any short lines for rows that have
    /// lost their blanks.
    fn is_believable(&self, size: Size) -> bool {
        let is_tiny = size.width.min(size.height) < 2 && size.cells() < 6;
        let is_usual = self.symbols.iter().all(|symbol| key::is_usual(symbol));
        let is_blank_lines = self.symbols == [layout::BLANK; 2] && self.grids.len() > 1;
        (is_usual || !is_tiny)
            && !is_blank_lines
            && (!self.habit.layout.is_stripped() || self.shows_a_blank_before_a_cell())
    }

    fn shows_a_blank_before_a_cell(&self) -> bool {
        let is_blank =
            |grid: &Grid, x, y| self.symbols[usize::from(grid.is_alive(x, y))] == layout::BLANK;
        self.grids.iter().any(|FoundGrid { cells, .. }| {
            (0..cells.height()).any(|y| {
                (1..cells.width()).any(|x| is_blank(cells, x - 1, y) && !is_blank(cells, x, y))
            })
        })
    }

    /// Lines of one decorative symbol are more likely a banner than a grid.
    fn may_be_decoration(&self) -> bool {
        self.shows_one_symbol()
            && (self.symbols[0] == layout::BLANK || !key::is_usual(&self.symbols[0]))
    }

    fn beats(&self, other: &Self) -> bool {
        let [lines, others] = [self, other].map(|found| &found.last().lines);
        let is_later = lines[0] > others[others.len() - 1];
        let is_earlier = others[0] > lines[lines.len() - 1];
        match (self.may_be_decoration(), other.may_be_decoration()) {
            (true, false) => false,
            (false, true) => true,
            _ if is_later || is_earlier => is_later,
            _ => lines == others && self.grids.len() > other.grids.len(),
        }
    }
}

/// Whether the text has this character, and otherwise only blanks.
fn is_line_of(text: &str, drawn: Option<char>) -> bool {
    drawn.is_some_and(|drawn| {
        text.contains(drawn) && text.chars().all(|it| it == ' ' || it == drawn)
    })
}
