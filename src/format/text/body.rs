//! Gathers a grid's rows and the blank lines between them, and records the line of each.

use anyhow::{Context, Result};

use super::dialect::Dialect;
use super::row::{Extent, RowParser};
use super::symbol::Alphabet;
use crate::format::Place;
use crate::format::cell_places::{CellPlaces, Spacing};
use crate::format::grid_builder::GridBuilder;
use crate::format::input::{Input, Line};
use crate::format::limits::{MOST_COLUMNS, MOST_ROWS};

pub struct Body {
    pub parser: RowParser,
    pub rows: GridBuilder,
    /// Blank lines since the last row, which are rows only if another follows.
    gap: usize,
    gap_line: u64,
    /// The line and length of each row that is shorter than all before it. The first short row is
    /// among them.
    pub shortest: Vec<(u64, usize)>,
    pub places: CellPlaces,
}

impl Body {
    pub fn new(alphabet: Alphabet, dialect: &Dialect) -> Self {
        Self {
            parser: RowParser::new(alphabet, dialect),
            rows: GridBuilder::default(),
            gap: 0,
            gap_line: 0,
            shortest: Vec::new(),
            places: CellPlaces::default(),
        }
    }

    /// Consumes a row or a blank line, however long.
    pub fn read_line(&mut self, input: &mut Input, dialect: &Dialect) -> Result<()> {
        let (start, mut spacing) = (input.place(), None);
        loop {
            let (place, before) = (input.place(), self.parser.columns());
            let piece = input.peek_line(0)?.unwrap_or(Line { text: &[], is_cut: false });
            let spacing = *spacing.get_or_insert_with(|| {
                Spacing::of(piece.text, dialect.separator(), dialect.blanks_are_cells())
            });
            self.parser.feed(piece.text, place)?;
            let (length, is_cut, columns) = (piece.text.len(), piece.is_cut, self.parser.columns());
            let has_cells = if !is_cut {
                self.end_line(start, spacing, dialect)?
            } else if columns == before && piece.text.trim_ascii().is_empty() {
                return Err(place.error("found over 1 MiB of blanks; a row needs cells"));
            } else {
                self.check(1, columns, place)?;
                columns > before
            };
            input.consume(length, is_cut);
            if has_cells {
                input.mark_data();
            }
            if !is_cut {
                return Ok(());
            }
        }
    }

    /// Refuses `count` more rows of this width if the grid would be too large.
    fn check(&self, count: usize, width: usize, place: Place) -> Result<()> {
        if width as u64 > MOST_COLUMNS {
            return Err(place.error(format_args!("found a row of over {MOST_COLUMNS} cells; end each row with a line end, or use RLE or PBM")));
        } else if (self.rows.height() + count) as u64 > MOST_ROWS {
            return Err(place.error(format_args!("found over {MOST_ROWS} rows in one grid; start each grid with '!generation 0', or use RLE or PBM")));
        }
        self.rows.check(count, width).context(place)
    }

    /// Finishes a line, and says whether it was a row.
    fn end_line(&mut self, place: Place, spacing: Spacing, dialect: &Dialect) -> Result<bool> {
        let Extent { mut width, length } = self.parser.end_line();
        if width == 0 && dialect.is_row_of_blanks(length) {
            width = if dialect.trailing_blanks_are_cells() { length } else { 1 };
        }
        if width == 0 {
            self.gap_line = if self.gap == 0 { place.line } else { self.gap_line };
            self.gap += usize::from(!self.rows.is_empty());
            return Ok(false);
        }
        let gap = std::mem::take(&mut self.gap);
        self.check(gap + 1, width, place)?;
        let y = (self.rows.height() + gap) as u64;
        self.places.add(y, place.line, spacing, width as u64).context(place)?;
        let (line, length) = if gap > 0 { (self.gap_line, 0) } else { (place.line, length) };
        if self.shortest.last().is_none_or(|last| length < last.1) {
            self.shortest.push((line, length));
        }
        self.rows.push(gap, &mut self.parser.words, width).context(place)?;
        Ok(true)
    }
}
