//! Plans a grid that has a row on each line: which lines those are, and how they are cut.

mod above;
mod border;
mod cut;
mod labels;
mod lines;

use anyhow::Result;

pub(super) use self::lines::{Measured, SampleLines};
use self::lines::{has_trailing_dead_cells, is_decoration, symbols_in};
use super::blank_lines::{self, BlankLine};
use super::blanks::{self, Blanks};
use super::golden::Assumed;
use super::head::{Head, HeadRole};
use super::{Body, Known, Plan, key};
use crate::format::notation::{Separator, Symbol};
use crate::format::text::classify::{Class, Row};
use crate::format::text::sample::{BracketSample, Sample};
use crate::format::text::symbols::Key;
use crate::format::text::token::Cut;

/// How the lines of a grid become rows of cells.
#[derive(Clone, Copy)]
pub struct RowPlan {
    pub cut: Cut,
    pub separator: Separator,
    /// The number of empty fields before each row, in a spreadsheet that spells out every cell.
    /// Those fields are not cells. If this is `None`, an empty field is a dead cell.
    pub margin: Option<u32>,
    pub blanks: Blanks,
    /// The commas stand for a table's bars, which `format::peel` has replaced.
    pub is_table: bool,
    pub has_ruler: bool,
    /// Each row opens with its number.
    pub has_labels: bool,
    /// This symbol is drawn at both ends of each row, and in a line above and below the grid.
    pub border: Option<Symbol>,
    pub may_draw_with_hash: bool,
    /// The user has said what blank lines mean, so filling them out needs no note.
    pub has_blank_lines_option: bool,
    /// The cells in the widest row of the sample.
    pub width: u64,
    /// The grid is at least this wide, however short its rows are.
    pub least_width: u64,
    /// The number of rows, if the sample holds them all.
    pub height: Option<u64>,
    /// The line number of the last row, if a later line could be mistaken for a row.
    pub last_line: Option<u64>,
}

impl RowPlan {
    fn unknown(cut: Cut) -> Self {
        Self {
            cut,
            separator: Separator::None,
            margin: None,
            blanks: Blanks::Layout,
            is_table: false,
            has_ruler: false,
            has_labels: false,
            border: None,
            may_draw_with_hash: false,
            has_blank_lines_option: false,
            width: 0,
            least_width: 0,
            height: None,
            last_line: None,
        }
    }

    pub fn has_fields(&self) -> bool {
        self.separator != Separator::None
    }

    /// Whether a line of bare separators is a row of dead cells rather than a blank line.
    pub fn is_row_of_separators(&self) -> bool {
        self.separator.delimiter().is_some() && self.margin.is_none()
    }

    /// Counts the cells that the reader will find in this line.
    pub(super) fn width_of(&self, Measured { line, row }: &Measured) -> u64 {
        let border = if self.border.is_some() { 2 } else { 0 };
        let indent = if self.border.is_some() { line.indent } else { 0 };
        u64::from(match (self.separator, self.margin, self.blanks) {
            (Separator::Field { .. }, Some(_), _) => row.cells,
            (Separator::Field { .. }, None, _) => row.fields.separators + 1,
            _ if self.cut == Cut::Named => row.cells,
            (.., Blanks::Layout) => row.cells.saturating_sub(border),
            (.., Blanks::Dead { counts_at_end: true, .. }) if self.border.is_none() => line.length,
            (.., Blanks::Dead { .. }) => line.reach.saturating_sub(indent + border),
        })
    }
}

pub fn plan(sample: &Sample, known: &Known, assumed: Assumed) -> Result<Plan> {
    let mut lines = SampleLines::of(sample, known);
    let mut head = above::take(&mut lines);
    let mut rows =
        RowPlan { has_labels: lines.first_label.is_some(), ..RowPlan::unknown(lines.cut) };
    rows.has_ruler =
        sample.lines[..head.roles.len()].iter().any(|line| matches!(line.class, Class::Ruler(_)));
    rows.border = border::take(&mut lines, &mut head, known, assumed);
    rows.is_table = known.wrappers.table;
    rows.has_blank_lines_option = known.options.blank_lines.is_some();
    let mut body = lines.rows();
    if rows.border.is_some() {
        rows.last_line = body.last().map(|last| last.line.place.line).filter(|_| sample.is_whole);
    }
    let has_last_line = body.last().is_some_and(|last| is_decoration(last.line, &body));
    if sample.is_whole && (has_last_line || has_spare_number(&body, &head, sample, known)) {
        body.pop();
        rows.last_line = body.last().map(|last| last.line.place.line);
    }
    let place = body.first().map_or(sample.end, |first| first.line.place);
    let symbols = border::symbols_inside(&lines, &body);
    let mut notes = Vec::new();
    let mut key = key::choose(symbols, &sample.table, known, place)?;

    let all = Vec::from_iter(body.iter().map(|measured| measured.row));
    rows.separator = separator(&all, &key, rows.cut);
    rows.margin = margin(&all, &key).filter(|_| rows.separator.delimiter().is_some());
    if rows.separator.delimiter().is_some() {
        if all.iter().all(|row| row.cells > row.fields.separators) {
            key::check_cases(symbols, &sample.table, &key, place)?;
        }
    } else {
        let grid = blanks::UnseparatedRows { body: &body, lines: lines.rest, sample };
        blanks::settle(&mut rows, &mut key, &grid, known, assumed, &mut notes)?;
    }
    rows.width = body.iter().map(|measured| rows.width_of(measured)).max().unwrap_or(0);
    if let Blanks::Dead { row_lengths, .. } = rows.blanks {
        rows.width = if body.is_empty() { row_lengths[0].into() } else { rows.width };
    }
    let hash = Some(Symbol::from('#'));
    rows.may_draw_with_hash = lines.may_draw_with_hash
        && key.symbols[1].is_none_or(|it| Some(it) == hash)
        || key.symbols.contains(&hash);

    let blocks = blank_lines::RowBlocks::of_lines(&lines, &body, &rows, &key);
    let blank_line = blocks.meaning(sample.is_whole, &head, known, place)?;
    rows.height = blocks
        .height(blank_line, known)
        .filter(|_| sample.is_whole || blank_line == BlankLine::GridEnd);
    if blank_line == BlankLine::GridEnd {
        rows.width = blocks.first_width().unwrap_or(rows.width);
    }
    if let Some((alive, dead)) = assumed.wide_symbols(&key) {
        key.alphabet.named = [Some(dead), Some(alive)];
        key.symbols = key.alphabet.named;
        rows.cut = Cut::Named;
        rows.width = rows.width.div_ceil(2);
    }
    Ok(Plan { head, body: Body::Rows(rows), is_in_brackets: false, key, blank_line, notes })
}

/// Brackets show where each row starts and ends, which leaves only the symbols and the blank lines.
pub fn plan_brackets(sample: &Sample, brackets: &BracketSample, known: &Known) -> Result<Plan> {
    let mut head = Head::of(&sample.lines);
    for (role, line) in head.roles.iter_mut().zip(&sample.lines) {
        if matches!(line.class, Class::Underline) {
            *role = HeadRole::Title;
        }
    }
    let key = key::choose(brackets.symbols, &sample.table, known, sample.end)?;
    key::check_cases(brackets.symbols, &sample.table, &key, sample.end)?;
    let blocks = blank_lines::RowBlocks::of_heights(&brackets.blocks);
    let blank_line = blocks.meaning(sample.is_whole, &head, known, sample.end)?;
    let body = Body::Rows(RowPlan::unknown(Cut::Words));
    Ok(Plan { head, body, is_in_brackets: true, key, blank_line, notes: Vec::new() })
}

/// Whether the last line is a lone number that looks like a row but is not part of the grid.
fn has_spare_number(body: &[Measured], head: &Head, sample: &Sample, known: &Known) -> bool {
    let [above @ .., last] = body else { return false };
    let Some(width) = above.first().map(|first| first.row.cells) else { return false };
    let is_full = above.iter().all(|measured| measured.row.cells == width);
    let is_sized = head.size.is_exactly(width.into(), Some(above.len() as u64));
    let are_parted = above.len() > 1
        && symbols_in(above).len() > 1
        && above.iter().all(|measured| measured.row.has_gaps());
    let is_short = last.row.cells < width
        && has_trailing_dead_cells(above, &sample.table)
        && !known.opening.is_exclamation;
    last.line.is_lone_number()
        && last.row.fields.separators == 0
        && is_full
        && (is_sized && last.row.cells != width || are_parted && width > 1 || is_short)
}

fn separator(rows: &[&Row], key: &Key, cut: Cut) -> Separator {
    let is_one_column = rows.iter().all(|row| row.cells <= 1);
    // A sheet with one cell to a row has no separator between cells.
    let delimiter = rows.iter().find_map(|row| row.separator).or_else(|| {
        let has_tab = rows.iter().any(|row| row.fields.separators > 0) && key.symbols[0].is_none();
        let has_quote = rows.iter().any(|row| row.has_quote);
        let delimiter = has_tab.then_some(b'\t').or(has_quote.then_some(b','));
        delimiter.filter(|_| is_one_column)
    });
    match delimiter {
        Some(delimiter) => Separator::Field {
            delimiter: delimiter.into(),
            padded: rows.iter().any(|row| row.is_padded),
        },
        None if cut == Cut::Words => Separator::Blank,
        None if is_one_column || rows.iter().any(|row| row.cells_touch()) => Separator::None,
        None => Separator::Blank,
    }
}

/// How many empty fields come before every row, if every cell is spelled out.
fn margin(rows: &[&Row], key: &Key) -> Option<u32> {
    let mut filled = rows.iter().filter(|row| row.cells > 0).peekable();
    let first = **filled.peek()?;
    let is_like_first = |row: &&Row| {
        let is_solid = row.fields.last - row.fields.first + 1 == row.cells;
        // A short row of a spreadsheet ends in separators, and a short typed one does not.
        let is_short = row.cells != first.cells && row.fields.separators > row.fields.last;
        is_solid && row.fields.first == first.fields.first && !is_short
    };
    let is_word = key.symbols[1].is_some_and(|alive| alive.as_char().is_none());
    let spells_dead = key.symbols[0].is_some() || is_word;
    // A program that prints a separator after each cell shows no dead one if they are all alive.
    let are_all_alive = rows.iter().all(|row| row.cells == row.fields.separators && row.cells > 0);
    let is_spelled_out = spells_dead || are_all_alive && first.fields.first == 0;
    (is_spelled_out && filled.all(is_like_first)).then_some(first.fields.first)
}
