//! Measures a line as a row of cells.

use super::symbol_table::{SymbolSet, SymbolTable};
use crate::format::text::run::{Spelling, gap_at};
use crate::format::text::token::{Cut, Token, suits_a_run, token_at};
use crate::world::low_bits;

#[derive(Clone, Copy, Default)]
pub struct Row {
    pub symbols: SymbolSet,
    /// The symbols of the first cell and of the last.
    pub ends: [SymbolSet; 2],
    pub cells: u32,
    /// How many cells follow another with nothing between.
    pub touching: u32,
    /// The smallest and the largest number of blanks between two cells.
    pub gaps: Option<(u32, u32)>,
    /// Some two cells are an odd number of columns apart.
    pub has_odd_step: bool,
    /// A comma or a semicolon if there is one, or else a tab that lies between cells.
    pub separator: Option<u8>,
    /// The fields between separators, or between tabs if the row has no separator.
    pub fields: Fields,
    /// A blank follows a separator.
    pub is_padded: bool,
    pub has_quote: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Fields {
    /// How many separators there are.
    pub separators: u32,
    /// How many separators come before the first cell, and before the last.
    pub first: u32,
    pub last: u32,
}

/// The symbols and the gap of a row. The next row probably has the same ones, and can then be
/// measured as a single run.
#[derive(Clone, Copy)]
pub struct Habit {
    spelling: Spelling,
    symbols: [SymbolSet; 2],
    gap: ([u8; 3], usize),
}

impl Habit {
    /// Like `measure`, for the commonest rows: single bytes with no gaps, which need not be told apart.
    #[inline]
    pub(super) fn measure_plain(&self, text: &[u8]) -> Option<Row> {
        let [first, second] = self.spelling.plain_bytes()?;
        let [start, .., end] = *text else { return None };
        // Each byte sets the bit of its symbol, or a third bit if it is neither.
        let kind = |byte: u8| 4 - 3 * u8::from(byte == first) - 2 * u8::from(byte == second);
        let kinds = text.iter().fold(0, |kinds, &byte| kinds | kind(byte));
        let symbols = match kinds {
            1 | 2 => self.symbols[usize::from(kinds - 1)],
            3 => self.symbols[0] | self.symbols[1],
            _ => return None,
        };
        let cells = text.len() as u32;
        Some(Row {
            symbols,
            ends: [start, end].map(|byte| self.symbols[usize::from(byte == second)]),
            cells,
            touching: cells - 1,
            gaps: Some((0, 0)),
            has_odd_step: true,
            ..Row::default()
        })
    }

    /// The measurements of a line that has nothing but these symbols, with this gap between them.
    #[inline]
    fn measure(&self, text: &[u8]) -> Option<Row> {
        let mut cells = 0;
        let mut ends = [0; 2];
        let mut has = [false; 2];
        let is_whole = self.spelling.take_line(text, |bits, count| {
            ends = [if cells == 0 { bits & 1 } else { ends[0] }, bits >> (count - 1)];
            has = [has[0] | (bits != low_bits(count)), has[1] | (bits != 0)];
            cells += count as u32;
        });
        if !is_whole {
            return None;
        }
        let [first, last] = ends.map(|side| self.symbols[side as usize]);
        let mut row = RowMeasurer::default();
        row.add_cells(1, first);
        if cells > 1 {
            row.add_run(cells - 1, &self.gap.0[..self.gap.1], last);
        }
        let symbols = (0..2).filter(|&side| has[side]).map(|side| self.symbols[side]).collect();
        Some(Row { symbols, ..row.finish() })
    }
}

impl Row {
    /// Returns `None` if more than one symbol in the line is not a cell.
    pub(super) fn measure(
        text: &[u8],
        cut: Cut,
        table: &mut SymbolTable,
        habit: &mut Option<Habit>,
    ) -> Option<Self> {
        if let Some(row) = habit.as_ref().and_then(|habit| habit.measure(text)) {
            return Some(row);
        }
        let alphabet = table.alphabet;
        let mut row = RowMeasurer::default();
        // Runs are made of the first two symbols that the line shows.
        let mut known: [(&[u8], SymbolSet); 2] = Default::default();
        let mut spelling = None;
        let mut gap: &[u8] = &[];
        let mut at = 0;
        while at < text.len() {
            let rest = &text[at..];
            let (token, length) = token_at(rest, cut, &alphabet);
            at += length;
            if token != Token::Cell {
                row.add_gap(token);
                continue;
            }
            let symbol = table.add(&rest[..length])?;
            row.add_cells(1, symbol);
            if (row.row.symbols - table.cells()).len() > 1 {
                return None;
            }
            if known[1].0.is_empty() && known[0].0 != &rest[..length] {
                known[usize::from(!known[0].0.is_empty())] = (&rest[..length], symbol);
                gap = gap_at(&rest[length..]);
                spelling =
                    Spelling::new(known.map(|it| it.0), gap).filter(|_| suits_a_run(gap, cut));
            }
            let Some(spelling) = &spelling else { continue };
            let mut count = 0;
            let mut last = 0;
            let end = spelling.take(rest, |bits, more| {
                count += more as u32;
                last = (bits >> (more - 1)) as usize;
            });
            if count > 1 {
                row.add_run(count - 1, gap, known[last].1);
                at += end - length;
            }
        }
        if let Some(spelling) = spelling.filter(|_| table.cells().covers(row.row.symbols)) {
            let mut bytes = [0; 3];
            bytes[..gap.len()].copy_from_slice(gap);
            *habit =
                Some(Habit { spelling, symbols: known.map(|it| it.1), gap: (bytes, gap.len()) });
        }
        Some(row.finish()).filter(|row| row.separator.is_none() || !row.cells_touch())
    }

    pub fn cells_touch(&self) -> bool {
        self.touching > 0
    }

    /// Counts the row's cells together with the empty fields among and around them.
    pub fn span(&self) -> u32 {
        if self.cells_touch() { self.cells } else { self.cells.max(self.fields.separators + 1) }
    }

    pub fn has_gaps(&self) -> bool {
        self.cells > self.touching + 1
    }
}

/// Accumulates a row's measurements while its line is scanned.
#[derive(Default)]
struct RowMeasurer {
    row: Row,
    tabs: Fields,
    /// The blanks and the separators since the last cell.
    blanks: u32,
    separators: u32,
}

impl RowMeasurer {
    #[inline]
    fn add_gap(&mut self, token: Token) {
        match token {
            Token::Blank => self.blanks += 1,
            Token::Separator(b'\t') => {
                self.tabs.separators += 1;
                self.separators += 1;
            }
            Token::Separator(separator) => {
                self.row.separator.get_or_insert(separator);
                self.row.fields.separators += 1;
                self.separators += 1;
            }
            Token::Quote => self.row.has_quote = true,
            Token::Cell | Token::Selector => {}
        }
    }

    /// Adds cells that each have the same gap before them as the first has.
    #[inline]
    fn add_cells(&mut self, count: u32, last: SymbolSet) {
        let blanks = std::mem::take(&mut self.blanks);
        let separators = std::mem::take(&mut self.separators);
        let row = &mut self.row;
        if row.cells == 0 {
            row.ends[0] = last;
            row.fields.first = row.fields.separators;
            self.tabs.first = self.tabs.separators;
        } else {
            let (fewest, most) = row.gaps.unwrap_or((blanks, blanks));
            row.gaps = Some((fewest.min(blanks), most.max(blanks)));
            row.has_odd_step |= blanks.is_multiple_of(2);
            row.touching += if blanks + separators == 0 { count } else { 0 };
            row.is_padded |= separators > 0 && blanks > 0;
        }
        row.cells += count;
        row.symbols = row.symbols | last;
        row.ends[1] = last;
        row.fields.last = row.fields.separators;
        self.tabs.last = self.tabs.separators;
    }

    fn add_run(&mut self, count: u32, gap: &[u8], last: SymbolSet) {
        for &byte in gap {
            self.add_gap(if byte == b' ' { Token::Blank } else { Token::Separator(byte) });
            match byte {
                b' ' => {}
                b'\t' => self.tabs.separators += count - 1,
                _ => self.row.fields.separators += count - 1,
            }
        }
        self.add_cells(count, last);
    }

    fn finish(self) -> Row {
        if self.row.separator.is_some() {
            return self.row;
        }
        let separator = (self.tabs.last > self.tabs.first).then_some(b'\t');
        Row { separator, fields: self.tabs, ..self.row }
    }
}
