//! Gathers a grid's rows and the blank lines between them, and records the line of each.

use anyhow::{Context, Result};

use super::characters::{Blanks, Characters};
use super::row::Row;
use super::words;
use crate::format::cell_places::{CellPlaces, Spacing};
use crate::format::grid_builder::GridBuilder;
use crate::format::input::{Input, Line};
use crate::format::notation::{Notation, Separator};
use crate::format::text::dialect::Dialect;
use crate::format::text::map::{TWO_CASES, Vocabulary};
use crate::format::text::profile::Spread;
use crate::format::{BlankLines, Place};
use crate::world::Grid;

enum Cutter {
    Characters(Characters),
    Words(Vocabulary),
}

pub struct Body {
    cutter: Cutter,
    separator: Separator,
    row: Row,
    rows: GridBuilder,
    blank_lines: Option<BlankLines>,
    /// Blank lines since the last row, which by default are rows only if another follows.
    gap: usize,
    gap_line: u64,
    /// The heights of the blocks of rows that blank lines have ended, and of the present block.
    blocks: Spread,
    block: usize,
    first_row: Option<Place>,
    has_trailing_blanks: bool,
    /// The line and length of each row that is shorter than all before it. The first short row is
    /// among them.
    shortest: Vec<(u64, usize)>,
    places: CellPlaces,
}

/// A grid, and how its rows were written.
pub struct Rows {
    pub grid: Grid,
    pub notation: Notation,
    pub places: CellPlaces,
    pub first_row: Place,
    /// The note on the first row that was filled out.
    pub short_row: Option<(Place, String)>,
    pub has_dead_blanks: bool,
    pub has_one_symbol: bool,
    pub may_be_wider: bool,
}

impl Body {
    /// `empty_lines` have been passed already.
    pub fn new(dialect: &Dialect, blank_lines: Option<BlankLines>, empty_lines: usize) -> Self {
        let separator = dialect.separator();
        let delimiter =
            if let Separator::Field { delimiter, .. } = separator { Some(delimiter) } else { None };
        Self {
            cutter: dialect
                .vocabulary
                .map_or_else(|| Cutter::Characters(Characters::new(dialect)), Cutter::Words),
            separator,
            row: Row { delimiter, ..Row::default() },
            rows: GridBuilder::default(),
            blank_lines,
            gap: if blank_lines == Some(BlankLines::Rows) { empty_lines } else { 0 },
            gap_line: 0,
            blocks: Spread::default(),
            block: 0,
            first_row: None,
            has_trailing_blanks: false,
            shortest: Vec::new(),
            places: CellPlaces::default(),
        }
    }

    pub fn has_rows(&self) -> bool {
        !self.rows.is_empty()
    }

    /// Consumes a line, however long, and says whether it was a row and not blank.
    pub fn read_line(&mut self, input: &mut Input, dialect: &Dialect) -> Result<bool> {
        let (start, mut spacing) = (input.place(), None);
        loop {
            let (place, before) = (input.place(), self.row.x);
            let Line { text, is_cut } =
                input.peek_line(0)?.unwrap_or(Line { text: &[], is_cut: false });
            self.row.reserve(text.len(), place)?;
            let length = match &mut self.cutter {
                Cutter::Characters(characters) => {
                    spacing.get_or_insert_with(|| {
                        Spacing::of(text, start.column, self.separator, dialect.blanks_are_cells())
                    });
                    characters.feed(&mut self.row, text, place).map(|()| text.len())?
                }
                Cutter::Words(vocabulary) => {
                    words::feed(vocabulary, &mut self.row, text, is_cut, place)?
                }
            };
            let has_cells = if !is_cut {
                self.end_line(start, spacing.unwrap_or(Spacing::UNEVEN), dialect)?
            } else if self.row.x == before && text.trim_ascii().is_empty() {
                return Err(place.error("found over 1 MiB of blanks; a row needs cells"));
            } else {
                self.rows.check_text(1, self.row.x, place)?;
                self.row.x > before
            };
            input.consume(length, is_cut);
            if has_cells {
                input.mark_data();
            }
            if !is_cut {
                return Ok(has_cells);
            }
        }
    }

    /// The columns that the line adds to the grid, which are none if it is blank, and the columns
    /// that it spells out, with trailing blanks where they are cells.
    fn take_width(&mut self, dialect: &Dialect) -> (usize, usize) {
        let (x, reach) = (std::mem::take(&mut self.row.x), std::mem::take(&mut self.row.reach));
        if let Cutter::Characters(characters) = &mut self.cutter {
            characters.after_tab = false;
        }
        if self.row.delimiter.is_some() && x + reach > 0 {
            let fields = x + usize::from(reach > x || !dialect.rows_are_terminated());
            return (fields, fields);
        }
        self.has_trailing_blanks |= x > reach;
        match (reach, dialect.trailing_blanks_are_cells()) {
            (0, _) if !dialect.is_row_of_blanks(x) => (0, x),
            (_, true) => (x, x),
            (_, false) => (reach.max(1), x),
        }
    }

    fn end_line(&mut self, place: Place, spacing: Spacing, dialect: &Dialect) -> Result<bool> {
        let (width, length) = self.take_width(dialect);
        if width == 0 {
            self.gap_line = if self.gap == 0 { place.line } else { self.gap_line };
            self.gap +=
                usize::from(self.blank_lines.map_or(self.has_rows(), |it| it == BlankLines::Rows));
            return Ok(false);
        }
        let gap = std::mem::take(&mut self.gap);
        self.rows.check_text(gap + 1, width, place)?;
        let y = (self.rows.height() + gap) as u64;
        self.places.add(y, place.line, spacing, width as u64).context(place)?;
        let is_doubtful_gap = gap > 0 && self.blank_lines.is_none();
        if is_doubtful_gap {
            self.blocks = self.blocks.join(Spread::of(std::mem::take(&mut self.block)));
        }
        let (line, length) =
            if is_doubtful_gap { (self.gap_line, 0) } else { (place.line, length) };
        if self.shortest.last().is_none_or(|last| length < last.1) {
            self.shortest.push((line, length));
        }
        (self.block, self.first_row) = (self.block + 1, self.first_row.or(Some(place)));
        self.rows.push(gap, &mut self.row.words, width).context(place)?;
        Ok(true)
    }

    pub fn finish(mut self, end: Place) -> Result<Rows> {
        if self.blank_lines == Some(BlankLines::Rows) && self.gap > 0 {
            self.rows.check_text(self.gap, 1, end)?;
            self.rows.push(self.gap - 1, &mut vec![0], 1).context(end)?;
        }
        let Some(grid) = self.rows.finish() else {
            return Err(
                end.error("found no rows; a grid is lines of '.' for dead and 'O' for alive")
            );
        };
        let (width, first_row) = (grid.width(), self.first_row.unwrap_or(end));
        let remedy = match (self.blocks.join(Spread::of(self.block)).is_even(), self.block) {
            (true, 1) => "if the rows are double-spaced, use --blank-lines skip",
            (true, _) => "if each block is a grid, use --blank-lines split",
            (false, _) => "--blank-lines says what else it may mean",
        };
        let short_row = self.shortest.iter().find(|row| row.1 < width).map(|&(line, length)| {
            let note = match length {
                0 => format!("a blank line between rows was read as {width} dead cells; {remedy}"),
                _ => format!("a row with {length} of {width} cells was filled out with dead ones"),
            };
            (Place::line(line), note)
        });
        let is_full = || grid.view().summary().population == grid.size().cells();
        let (notation, has_dead_blanks, has_one_symbol) = match &self.cutter {
            Cutter::Words(vocabulary) => (vocabulary.notation(self.separator), false, false),
            Cutter::Characters(characters) => {
                let has_blanks = characters.blanks == Blanks::Dead || self.has_trailing_blanks;
                let has_no_dead = characters.seen.dead.is_none() && !has_blanks;
                if let Some(place) = characters
                    .other_case
                    .filter(|_| has_no_dead && (self.row.delimiter.is_none() || is_full()))
                {
                    return Err(place.error(TWO_CASES));
                }
                let has_one_symbol = characters.seen.alive.is_none() || has_no_dead;
                (characters.notation(self.separator), has_blanks, has_one_symbol)
            }
        };
        let may_be_wider =
            !self.has_trailing_blanks && (has_dead_blanks || self.first_row.is_none());
        Ok(Rows {
            grid,
            notation,
            places: self.places,
            first_row,
            short_row,
            has_dead_blanks,
            has_one_symbol,
            may_be_wider,
        })
    }
}
