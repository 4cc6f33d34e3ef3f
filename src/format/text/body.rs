//! Gathers a grid's rows, with the blank lines between them and where each stood.

use anyhow::{Context, Result, ensure};

use super::row::{Extent, RowParser};
use super::survey::Survey;
use super::symbol::Alphabet;
use crate::format::Place;
use crate::format::input::{Input, Line};
use crate::format::limits::{MOST_COLUMNS, MOST_ROWS};
use crate::format::places::{Measure, Places};
use crate::format::rows::Rows;

/// The rows so far.
pub struct Body {
    pub parser: RowParser,
    pub rows: Rows,
    /// Blank lines since the last row, which are rows only if another follows.
    gap: usize,
    gap_line: u64,
    /// The line and length of each row shorter than all before it: the first short row is among them.
    pub shortest: Vec<(u64, usize)>,
    height: u64,
    pub places: Places,
}

impl Body {
    pub fn new(alphabet: Alphabet, survey: &Survey) -> Self {
        let (parser, rows) = (RowParser::new(alphabet, survey), Rows::new());
        let (shortest, places) = Default::default();
        Self { parser, rows, gap: 0, gap_line: 0, shortest, height: 0, places }
    }

    /// Consumes a row or a blank line, however long.
    pub fn read_line(&mut self, input: &mut Input, survey: &Survey) -> Result<()> {
        let (start, mut measure) = (input.place(), None);
        loop {
            let (place, before) = (input.place(), self.parser.columns());
            let piece = input.peek_line(0)?.unwrap_or(Line { text: &[], is_cut: false });
            let measure = *measure.get_or_insert_with(|| {
                Measure::of(piece.text, survey.separator(), survey.blanks_are_cells())
            });
            self.parser.feed(piece.text, place)?;
            let (length, is_cut, columns) = (piece.text.len(), piece.is_cut, self.parser.columns());
            let has_cells = if !is_cut {
                self.end_line(start, measure, survey)?
            } else if columns == before && piece.text.trim_ascii().is_empty() {
                return Err(place.error("found over 1 MiB of blanks; a row needs cells"));
            } else {
                self.check(1, columns).context(place)?;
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
    fn check(&self, count: usize, width: usize) -> Result<()> {
        ensure!(
            width as u64 <= MOST_COLUMNS,
            "found a row of over {MOST_COLUMNS} cells; end each row with a line end, or use RLE or PBM",
        );
        ensure!(
            self.height + count as u64 <= MOST_ROWS,
            "found over {MOST_ROWS} rows in one grid; start each grid with '!generation 0', or use RLE or PBM",
        );
        self.rows.check(count, width)
    }

    /// Whether the line was a row.
    fn end_line(&mut self, place: Place, measure: Measure, survey: &Survey) -> Result<bool> {
        let Extent { mut width, length } = self.parser.end_line();
        if width == 0 && survey.is_row_of_blanks(length) {
            width = if survey.trailing_blanks_are_cells() { length } else { 1 };
        }
        if width == 0 {
            self.gap_line = if self.gap == 0 { place.line } else { self.gap_line };
            self.gap += usize::from(!self.rows.is_empty());
            return Ok(false);
        }
        let (gap, placed) =
            (std::mem::take(&mut self.gap), |refusal: anyhow::Error| refusal.context(place));
        self.check(gap + 1, width).map_err(placed)?;
        self.height += gap as u64 + 1;
        self.places.add(self.height - 1, place.line, measure, width as u64).map_err(placed)?;
        let (line, length) = if gap > 0 { (self.gap_line, 0) } else { (place.line, length) };
        if self.shortest.last().is_none_or(|last| length < last.1) {
            self.shortest.push((line, length));
        }
        self.rows.push(gap, &mut self.parser.words, width).map_err(placed)?;
        Ok(true)
    }
}
