//! Decides whether the blanks in a grid's rows are dead cells, or only gaps and indentation.

use anyhow::{Result, ensure};

use super::golden::{Assumed, CellWidth};
use super::rows::{Measured, RowPlan};
use super::{Known, key, question};
use crate::format::BlankLines;
use crate::format::notation::{Separator, Symbol};
use crate::format::text::classify::{Class, ClassifiedLine};
use crate::format::text::sample::Sample;
use crate::format::text::symbols::{Key, number};
use crate::format::text::token::Cut;
use crate::world::Place;

/// Programs print these twice, to make a cell square.
const OFTEN_DOUBLED: &str = "█▓#";

/// With this many characters in equal pairs, the doubling is deliberate whatever the symbol.
const MANY_DOUBLED: u32 = 24;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Blanks {
    /// Blanks only separate or indent the cells.
    Layout,
    Dead {
        /// Blanks at the end of a row are cells too.
        counts_at_end: bool,
        /// A line of blanks alone is a row if it has one of these lengths. The first is that of
        /// the longest row. The second leaves out trailing blanks, unless they are cells.
        row_lengths: [u32; 2],
    },
}

impl Blanks {
    pub fn row_lengths(self) -> Option<[u32; 2]> {
        match self {
            Self::Layout => None,
            Self::Dead { row_lengths, .. } => Some(row_lengths),
        }
    }

    pub fn is_row(self, length: usize) -> bool {
        length > 0
            && self.row_lengths().is_some_and(|all| all.iter().any(|&it| it as usize == length))
    }
}

/// The rows of a grid that has no separator, and all the lines among them.
pub struct UnseparatedRows<'a> {
    pub body: &'a [Measured<'a>],
    pub lines: &'a [ClassifiedLine],
    pub sample: &'a Sample,
}

impl UnseparatedRows<'_> {
    fn blank_lines(&self) -> impl Iterator<Item = &ClassifiedLine> {
        self.lines.iter().filter(|line| matches!(line.class, Class::Blank))
    }

    fn longest(&self) -> u32 {
        let longest_row = self.body.iter().map(|measured| measured.line.length).max();
        longest_row.or_else(|| self.blank_lines().map(|line| line.length).max()).unwrap_or(0)
    }

    fn has_row_of_blanks(&self) -> bool {
        let longest = self.longest();
        longest > 0 && self.blank_lines().any(|line| line.length == longest)
    }

    fn has_cell_after_blank(&self) -> bool {
        self.body.iter().any(|Measured { line, row }| line.indent > 0 || row.has_gaps())
    }

    /// The gap between cells, if it is always the same and so is the indent.
    fn even_gap(&self) -> Option<u32> {
        let first = self.body.first()?;
        let gap = self.body.iter().find_map(|it| it.row.gaps).map_or(0, |(fewest, _)| fewest);
        let has_same_spacing = |Measured { line, row }: &Measured| {
            line.indent == first.line.indent && row.gaps.is_none_or(|gaps| gaps == (gap, gap))
        };
        (self.body.iter().all(has_same_spacing) && !self.has_row_of_blanks()).then_some(gap)
    }

    /// Whether the characters come in equal pairs, after any border.
    pub fn is_doubled(&self, has_border: bool) -> bool {
        self.body.iter().all(|Measured { line, .. }| {
            let skipped = if has_border { line.indent + 1 } else { 0 };
            let is_whole =
                line.reach.saturating_sub(skipped + u32::from(has_border)).is_multiple_of(2);
            line.is_doubled[skipped as usize % 2] && is_whole
        })
    }

    /// Whether every other column is empty.
    pub fn is_spaced_out(&self) -> bool {
        self.body.iter().all(|Measured { line, row }| line.indent % 2 == 0 && !row.has_odd_step)
    }
}

/// Decides whether blanks are dead cells, and records the answer in `rows` and `key`. It fails with
/// a question for the user if the grid can be read in two ways.
///
/// In a key's `symbols` and `named`, index 0 is the dead symbol and index 1 the live one.
pub fn settle(
    rows: &mut RowPlan,
    key: &mut Key,
    grid: &UnseparatedRows,
    known: &Known,
    assumed: Assumed,
    notes: &mut Vec<(Place, String)>,
) -> Result<()> {
    let place = grid.body.first().map_or(grid.sample.end, |first| first.line.place);
    assumed.check(grid, rows.border.is_some(), place)?;
    let are_blanks_known_dead = key.alphabet.named[0].is_some_and(Symbol::is_blank)
        || assumed.cells != CellWidth::AsSeen
        || key.has_dead_blanks();
    let zero = Some(Symbol::from('0'));
    let has_only_zeros = key.symbols == [zero, None]
        && key.alphabet.named[0] != zero
        && !(rows.has_labels || rows.has_ruler)
        && grid.body.iter().all(|measured| measured.row.symbols.len() == 1);
    if has_only_zeros && (are_blanks_known_dead || grid.even_gap().is_none()) {
        key.symbols = [None, zero];
        let note =
            "the grid has only '0' and blanks, so '0' was read as alive; say so with --alive 0";
        notes.extend((!are_blanks_known_dead).then(|| (place, note.into())));
    }
    let is_digits = key.symbols[1].is_none_or(|alive| number(alive.as_str()).is_some());
    let are_spaced_digits = is_digits
        && !are_blanks_known_dead
        && grid
            .even_gap()
            .is_some_and(|gap| gap > 0 || key.alphabet.states > 2 && !grid.body.is_empty());
    let spells_dead = key.symbols[0].is_some_and(|dead| !dead.is_blank());
    let has_named_gaps = rows.cut == Cut::Named && !key.has_dead_blanks() && !are_blanks_known_dead;
    if spells_dead
        || are_spaced_digits
        || has_named_gaps
        || rows.cut == Cut::Words
        || rows.has_labels
    {
        // Cells are counted without such blanks, so they are not two characters wide.
        ensure!(assumed.cells != CellWidth::SpacedOut, "the rows are drawn otherwise");
        return check_gaps(grid, key, known, place);
    }

    let longest = grid.longest();
    let has_cell_after_blank = grid.has_cell_after_blank();
    let have_equal_lengths = grid.body.iter().all(|measured| measured.line.length == longest);
    let previous = known.previous.and_then(|plan| plan.rows()).map(|rows| rows.blanks);
    let was_counted = matches!(previous, Some(Blanks::Dead { counts_at_end: true, .. }));
    let keeps_trailing_blanks = known.wrappers.border
        || rows.border.is_some()
        || known.options.blank_lines == Some(BlankLines::Rows)
        || are_blanks_known_dead && (was_counted || previous.is_none());
    let counts_at_end = keeps_trailing_blanks || have_equal_lengths && has_cell_after_blank;
    let reach = grid.body.iter().map(|measured| measured.line.reach).max().unwrap_or(0);
    let row_lengths = match counts_at_end || !grid.body.is_empty() {
        true => [longest, if counts_at_end { longest } else { reach }],
        false => [0; 2],
    };
    rows.blanks = Blanks::Dead { counts_at_end, row_lengths };
    rows.separator = Separator::None;
    let has_blanks = has_cell_after_blank
        || grid.has_row_of_blanks()
        || counts_at_end && grid.body.iter().any(|it| it.line.length > it.line.reach);
    if !has_blanks {
        return check_gaps(grid, key, known, place);
    }
    key.symbols[0].get_or_insert(' '.into());
    if rows.cut == Cut::Characters && !are_blanks_known_dead && rows.border.is_none() {
        check_cell_width(grid, key, place)?;
    }
    if known.opening.is_first_line_empty
        && !grid.body.is_empty()
        && known.options.blank_lines.is_none()
    {
        let last_row = grid.body.last().map_or(0, |last| last.line.place.line);
        let has_empty_rows =
            grid.blank_lines().any(|line| line.length == 0 && line.place.line < last_row);
        let to_skip = if has_empty_rows { "remove it" } else { "use --blank-lines skip" };
        let as_a_row = ("the empty first line is a row of dead cells", "use --blank-lines rows");
        return Err(question(Place::line(1), [as_a_row, ("it is not", to_skip)]));
    }
    Ok(())
}

/// Checks a grid in which no blank is a cell. It fails if the symbols are ambiguous, or if a short
/// row has a gap that may be a missing cell.
fn check_gaps(grid: &UnseparatedRows, key: &Key, known: &Known, place: Place) -> Result<()> {
    let all = grid.body.iter().map(|measured| measured.row.symbols).collect();
    let symbols = Vec::from_iter(grid.sample.table.symbols(all));
    let is_named = |symbol: Symbol| key.alphabet.named_state(symbol.as_str()).is_some();
    key::check_cases(all, &grid.sample.table, key, place)?;
    if let [one] = symbols[..]
        && known.wrappers.colours
        && known.previous.is_none()
        && !is_named(one)
    {
        return Err(place.error(format_args!(
            "every cell is {one:?} once the colours are dropped; print another symbol for dead cells, or if all are alike, say what they are with --alive {one:?} or --dead {one:?}"
        )));
    }
    // A blank in place of one cell would move the rest of its row to the left.
    let widest = grid.body.iter().map(|measured| measured.row.cells).max();
    let has_hole =
        |it: &&Measured| it.row.cells_touch() && it.row.has_gaps() && Some(it.row.cells) < widest;
    match grid.body.iter().find(has_hole) {
        Some(Measured { line, .. }) => Err(line.place.error(
            "found a blank among the cells of a short row; write a dead cell there, or close the gap",
        )),
        None => Ok(()),
    }
}

/// Fails with a question for the user if each cell might be two columns wide.
fn check_cell_width(grid: &UnseparatedRows, key: &Key, place: Place) -> Result<()> {
    let Some(alive) = key.symbols[1] else { return Ok(()) };
    if key.alphabet.named[1] == Some(alive) || !grid.has_cell_after_blank() {
        return Ok(());
    }
    let marks: u32 = grid.body.iter().map(|measured| measured.row.cells).sum();
    let (how, wide) = if grid.is_doubled(false)
        && (OFTEN_DOUBLED.contains(alive.as_str()) || marks >= MANY_DOUBLED)
    {
        ("each cell is two characters wide", format!("{alive}{alive}"))
    } else if grid.is_spaced_out() && grid.body.iter().any(|measured| measured.row.cells > 1) {
        ("a blank follows each cell", format!("{alive} "))
    } else {
        return Ok(());
    };
    let as_wide = format!("use --alive '{wide}' --dead '  '");
    Err(question(place, [(how, &as_wide), ("each character is a cell", "use --dead ' '")]))
}
