//! Classifies the first lines of a grid, which are all that the planner sees. Nothing is consumed.

use anyhow::Result;

use super::brackets::{self, BracketItem, Scanner};
use super::classify::{
    Class, ClassifiedLine, Classifier, Numbers, Ruler, SymbolSet, SymbolTable, whole_number,
};
use super::symbols::Alphabet;
use super::token::{Cut, character_length};
use crate::format::input::{Input, LOOKAHEAD};
use crate::format::line_kind::is_wordy_comment;
use crate::format::notation::Symbol;
use crate::format::{ReadOptions, peel};
use crate::world::Place;

/// The most lines in a sample. The input's lookahead may limit it to fewer.
pub const MOST_LINES: usize = 4096;

/// A grid in brackets leaves less to decide, so only this many of its bytes are sampled.
const MOST_BRACKETED_BYTES: usize = 16 << 10;

/// What is known to end a grid, besides a heading or a page break.
#[derive(Clone, Copy, Default)]
pub struct Boundary {
    pub is_blank_line: bool,
    /// A line of exactly this many blanks counts as a row, not as a blank line.
    pub blank_row: Option<u32>,
    /// The second line that is made of this symbol alone is the bottom of a border.
    pub border: Option<Symbol>,
    /// A list may be empty, so a second heading ends it.
    pub is_second_heading: bool,
}

pub struct Sample {
    /// For a grid in brackets, this holds only the lines above the rows.
    pub lines: Vec<ClassifiedLine>,
    pub brackets: Option<BracketSample>,
    pub table: SymbolTable,
    /// The grid ends within the sample.
    pub is_whole: bool,
    /// The place just after the lines.
    pub end: Place,
}

/// What the rows in brackets are like.
#[derive(Default)]
pub struct BracketSample {
    pub symbols: SymbolSet,
    /// Collects the rows for as long as each is two whole numbers, since they may be coordinates.
    pub pairs: Vec<[i64; 2]>,
    pub has_other_rows: bool,
    /// The brackets close with nothing in them.
    pub is_empty: bool,
    /// The rows are in round brackets, as points are.
    pub has_tuples: bool,
    /// The height of each block of rows between blank lines.
    pub blocks: Vec<usize>,
}

impl Sample {
    pub fn take(
        input: &mut Input,
        options: ReadOptions,
        scanner: &Scanner,
        boundary: Boundary,
    ) -> Result<Self> {
        if let Some(sample) = Self::take_plain(input, options, scanner, boundary)? {
            return Ok(sample);
        }
        peel::start(input, options);
        Ok(Self::take_plain(input, options, scanner, boundary)?.expect("the codes are now peeled"))
    }

    /// Returns `None` if terminal escape codes have to be removed first.
    fn take_plain(
        input: &mut Input,
        options: ReadOptions,
        scanner: &Scanner,
        boundary: Boundary,
    ) -> Result<Option<Self>> {
        input.peek_bytes(1)?;
        let mut sample = Self {
            lines: Vec::with_capacity(32),
            brackets: None,
            table: SymbolTable::new(Alphabet::of(options)),
            is_whole: true,
            end: input.place(),
        };
        if scanner.is_open() {
            return sample.with_brackets(input, 0, scanner, boundary);
        }
        let is_peeled = input.wrappers().is_some();
        let mut classifier = Classifier::new(options);
        let mut seen = LinesSoFar::default();
        let mut offset = 0;
        while let Some(text) = input.peek_line(offset)? {
            let line = classifier.classify(text, sample.end);
            let next = offset + text.text.len() + 1;
            let is_cut = text.is_cut;
            let is_row = line.cuts.within(classifier.table.cells()).is_some();
            if !is_row && !is_peeled && peel::has_escape(text.text) && !is_wordy_comment(text.text)
            {
                return Ok(None);
            } else if let Class::Brackets { may_be_title } = line.class
                && !seen.has_rows
            {
                let next_line = if may_be_title { input.peek_line(next)? } else { None };
                if next_line.is_none_or(|next| brackets::opens(next.text, options)) {
                    sample.table = classifier.table;
                    return sample.with_brackets(input, offset, scanner, boundary);
                }
            } else if seen.ends_grid(&line, is_row, &classifier.table, boundary) {
                break;
            }
            sample.lines.push(line);
            sample.end = Place::line(sample.end.line + 1);
            offset = next;
            if is_cut || offset >= LOOKAHEAD || sample.lines.len() == MOST_LINES {
                sample.is_whole = false;
                break;
            }
        }
        Ok(Some(Self { table: classifier.table, ..sample }))
    }

    /// Scans the brackets that open at this offset, and stops once more of them would add nothing.
    fn with_brackets(
        mut self,
        input: &mut Input,
        mut offset: usize,
        scanner: &Scanner,
        boundary: Boundary,
    ) -> Result<Option<Self>> {
        let alphabet = self.table.alphabet;
        let is_peeled = input.wrappers().is_some();
        let mut scanner = scanner.clone();
        scanner.start_grid();
        let mut found = BracketSample { blocks: vec![0], ..BracketSample::default() };
        let mut row = Vec::new();
        let mut is_at_line_start = !scanner.is_open();
        let mut wanted = 1;
        let start = offset;
        loop {
            let is_clear = found.has_other_rows && found.symbols.len() > 1;
            let most = match scanner.has_bare_rows() {
                true => LOOKAHEAD,
                false if is_clear && scanner.has_rows() => 0,
                false => start + MOST_BRACKETED_BYTES,
            };
            if scanner.is_complete || offset >= most || offset + wanted > LOOKAHEAD {
                self.is_whole = scanner.is_complete;
                break;
            } else if is_at_line_start {
                let Some(line) = input.peek_line(offset)? else { break };
                let is_blank = line.text.trim_ascii().is_empty();
                if is_blank && boundary.is_blank_line {
                    break;
                } else if is_blank || is_wordy_comment(line.text) {
                    found.blocks.extend((is_blank && found.blocks.last() != Some(&0)).then_some(0));
                    offset += line.text.len() + 1;
                    continue;
                }
                let Some(name) = brackets::opening(line.text, &alphabet) else { break };
                offset += name;
                is_at_line_start = false;
            }
            let ahead = &input.peek_bytes(offset + wanted)?[offset..];
            // An error is left for the rows' reader, which knows its place.
            let Ok((item, length)) = scanner.next(ahead, ahead.len() < wanted, &alphabet) else {
                break;
            };
            offset += length;
            wanted = 1;
            match item {
                BracketItem::Word(cell) | BracketItem::Quoted(cell) => {
                    found.add(cell, &mut self.table);
                    found.has_other_rows |= row.len() == 2;
                    if !found.has_other_rows {
                        row.push(whole_number(cell));
                    }
                }
                BracketItem::String(mut cells) => {
                    while !cells.is_empty() {
                        let (cell, rest) = cells.split_at(character_length(cells));
                        found.add(cell, &mut self.table);
                        cells = rest;
                    }
                    found.end_row(&mut row, false);
                }
                BracketItem::RowEnd(closer) => found.end_row(&mut row, closer == b')'),
                BracketItem::LineEnd => is_at_line_start = true,
                BracketItem::Unfinished => wanted = ahead.len() + 1 + ahead.len() / 64,
                BracketItem::Escape if !is_peeled => return Ok(None),
                BracketItem::Escape | BracketItem::NextGrid => break,
                BracketItem::Remark | BracketItem::Punctuation => {}
            }
        }
        found.is_empty = scanner.is_complete && !scanner.has_rows();
        found.blocks.retain(|&height| height > 0);
        Ok(Some(Self { brackets: Some(found), ..self }))
    }
}

impl BracketSample {
    fn add(&mut self, cell: &[u8], table: &mut SymbolTable) {
        self.symbols = self.symbols | table.add(cell).unwrap_or_default();
    }

    fn end_row(&mut self, row: &mut Vec<Option<i64>>, is_tuple: bool) {
        match row[..] {
            [Some(x), Some(y)] if !self.has_other_rows => self.pairs.push([x, y]),
            _ => self.has_other_rows = true,
        }
        row.clear();
        self.has_tuples |= is_tuple;
        *self.blocks.last_mut().expect("there is a first block") += 1;
    }
}

/// Records what `ends_grid` needs to know about the lines so far.
#[derive(Default)]
struct LinesSoFar {
    /// Some line can only be a row.
    has_rows: bool,
    /// Counts the numbers so far. The first three may be a size and one more number, not cells.
    numbers: usize,
    has_row_of_numbers: bool,
    /// Some line holds only blanks, and so may be a row of dead cells.
    has_blanks: bool,
    has_heading: bool,
    borders: usize,
}

impl LinesSoFar {
    /// Whether the grid ends before this line. If not, the line is taken into account.
    fn ends_grid(
        &mut self,
        line: &ClassifiedLine,
        is_row: bool,
        table: &SymbolTable,
        boundary: Boundary,
    ) -> bool {
        let has_cells = self.has_rows || self.has_row_of_numbers || self.numbers > 3;
        match line.class {
            _ if self.borders == 2 => return true,
            Class::PatternStart => return self.has_rows || self.has_blanks || self.numbers > 0,
            Class::PageBreak => return has_cells,
            Class::Blank if Some(line.length) == boundary.blank_row => self.has_rows = true,
            Class::Blank => {
                self.has_blanks |= line.length > 0;
                return has_cells && boundary.is_blank_line;
            }
            Class::Heading { .. } => {
                let follows_heading = std::mem::replace(&mut self.has_heading, true);
                return has_cells
                    || follows_heading
                        && (boundary.is_second_heading || self.has_blanks || self.numbers > 0);
            }
            Class::Numbers(Numbers { count, .. })
            | Class::Ruler(Ruler { columns: count, first_number: Some(_), .. }) => {
                self.numbers += count;
                self.has_row_of_numbers |= is_row;
            }
            Class::Row if line.has_only_separators() => {}
            Class::Row => self.has_rows = true,
            _ => {}
        }
        if let Some(border) = boundary.border
            && let Some(row) = line.cuts.by(Cut::Characters)
        {
            self.borders += usize::from(table.symbols(row.symbols).eq([border]));
        }
        false
    }
}
