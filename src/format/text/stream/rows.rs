//! Reads a grid that has a row on each line.

use anyhow::{Context, Result};

use super::planes::{Planes, spelling};
use super::{BodyReader, Content, Taken};
use crate::format::Format;
use crate::format::cell_places::{CellPlaces, Spacing};
use crate::format::input::Input;
use crate::format::notation::Separator;
use crate::format::text::plan::{Blanks, RowPlan};
use crate::format::text::run::{Spelling, gap_at};
use crate::format::text::symbols::{Key, number};
use crate::format::text::token::{self, Cut, Label, Token, suits_a_run, token_at};
use crate::world::{BadInput, Place};

/// The offset of the fault in a line, and the reason why the line is not a row.
type RowFault = (usize, String);

pub struct RowBody {
    plan: RowPlan,
    key: Key,
    delimiter: Option<u8>,
    planes: Planes,
    cursor: RowCursor,
    /// The spelling of the last row. The next row probably has the same, and is then read as one
    /// run.
    run: Option<Spelling>,
    next_label: Option<u64>,
    /// The line number and length of each row that is shorter than all before it. Whatever the
    /// final width is, the first row that falls short of it is among these.
    shortest: Vec<(u64, usize)>,
    places: CellPlaces,
}

/// How far the present row has been read.
#[derive(Default)]
struct RowCursor {
    /// The column of the next cell. In a spreadsheet, this counts the empty fields of its margin too.
    x: usize,
    /// The column after the last cell that was spelled out.
    reach: usize,
    /// If set, the next cell's column would be ambiguous, and this says why.
    misalignment: Option<&'static str>,
}

impl RowBody {
    pub fn new(plan: RowPlan, key: Key) -> Self {
        Self {
            plan,
            key,
            delimiter: plan.separator.delimiter(),
            planes: Planes::new(key.alphabet.states),
            cursor: RowCursor::default(),
            run: None,
            next_label: None,
            shortest: Vec::new(),
            places: CellPlaces::default(),
        }
    }

    fn margin(&self) -> usize {
        self.plan.margin.unwrap_or(0) as usize
    }

    /// The part of a line that lies after its label and inside its border.
    fn cells_of(
        &mut self,
        text: &[u8],
        is_cut: bool,
        gap: usize,
    ) -> Result<std::ops::Range<usize>, RowFault> {
        let trimmed_end = if is_cut { text.len() } else { text.trim_ascii_end().len() };
        if let Some(border) = self.plan.border {
            let start = text.len() - text.trim_ascii_start().len();
            let inside = text[start..trimmed_end.max(start)].strip_prefix(border.as_bytes());
            let inside = inside.and_then(|rest| rest.strip_suffix(border.as_bytes()));
            let start = start + border.as_bytes().len();
            let remedy = || {
                (
                    0,
                    format!(
                        "found a row that does not start and end with its border, {border:?}; close the border"
                    ),
                )
            };
            return inside.map(|inside| start..start + inside.len()).ok_or_else(remedy);
        } else if !self.plan.has_labels {
            return Ok(0..text.len());
        }
        let is_next =
            |label: &Label| self.next_label.is_none_or(|next| next == label.number) || gap > 0;
        let label = Label::of(text).filter(is_next).ok_or_else(|| {
            let next = self.next_label.unwrap_or(0);
            (
                0,
                format!(
                    "found a row that is not numbered {next}; number every row in order, or none"
                ),
            )
        })?;
        self.next_label = Some(label.number + 1);
        let has_bar = text[label.end..trimmed_end.max(label.end)].ends_with(b"|");
        Ok(label.end..if has_bar { trimmed_end - 1 } else { text.len() })
    }

    /// Reads the cells in a piece of a line, and returns the bytes consumed. If the line goes on
    /// (`is_cut`), the last token is left for the next piece.
    fn take_piece(&mut self, text: &[u8], is_cut: bool) -> Result<usize, RowFault> {
        let end = if is_cut { text.len().saturating_sub(token::LONGEST) } else { text.len() };
        if !is_cut && self.cursor.x == 0 && self.take_whole_row(text) {
            return Ok(text.len());
        }
        let mut known = None;
        let mut at = 0;
        while at < end {
            let rest = &text[at..];
            let (token, mut length) = token_at(rest, self.plan.cut, &self.key.alphabet);
            match token {
                Token::Cell => {
                    let x = self.take_cell(&rest[..length]).map_err(|why| (at, why))?;
                    let symbols = self.key.symbols.map(|symbol| symbol.is_some());
                    if known.replace(symbols) != Some(symbols) {
                        let gap = if self.plan.blanks == Blanks::Layout || self.delimiter.is_some()
                        {
                            gap_at(&rest[length..])
                        } else {
                            &[]
                        };
                        self.run =
                            spelling(&self.key, gap).filter(|_| self.leads_to_next_cell(gap));
                    }
                    // The run starts with the cell that was just taken.
                    if let Some(run) = &self.run
                        && let (more @ 2.., run_end) = self.planes.take_run(x, run, &text[at..end])
                    {
                        self.cursor.x += more - 1;
                        self.cursor.reach += more - 1;
                        length = run_end;
                    }
                }
                gap => self.take_gap(gap).map_err(|why| (at, why))?,
            }
            at += length;
        }
        Ok(at)
    }

    /// Takes a row that is spelled just as the last one was, and says whether it is.
    #[inline]
    fn take_whole_row(&mut self, text: &[u8]) -> bool {
        let run = self.run.as_ref().filter(|_| self.margin() == 0);
        let Some(cells) = run.and_then(|run| self.planes.take_whole_row(run, text)) else {
            return false;
        };
        self.cursor.reach = cells;
        self.cursor.x = cells - usize::from(self.delimiter.is_some());
        true
    }

    /// If the fault is inside a number such as `0.5`, this reports the whole number, not one
    /// character.
    fn fraction_at(&mut self, text: &[u8], at: usize) -> Option<RowFault> {
        let start =
            text[..at].iter().rposition(|&byte| token::is_gap(byte)).map_or(0, |gap| gap + 1);
        let words = || text[start..].split(|&byte| token::is_gap(byte));
        let is_fraction = |word: &[u8]| {
            str::from_utf8(word).ok().and_then(number).is_some_and(|it| it.fract() != 0.0)
        };
        let (index, word) = words().take(64).enumerate().find(|(_, word)| is_fraction(word))?;
        let offset: usize = words().take(index).map(|word| word.len() + 1).sum();
        let why = self.key.state(word).err().filter(|_| word.len() < text.len())?;
        Some((start + offset, why))
    }

    fn leads_to_next_cell(&self, gap: &[u8]) -> bool {
        suits_a_run(gap, self.plan.cut)
            && gap.iter().copied().find(|&it| it != b' ') == self.delimiter
    }

    /// Gives the cell's column.
    #[inline]
    fn take_cell(&mut self, symbol: &[u8]) -> Result<usize, String> {
        let RowCursor { x, reach, misalignment } = self.cursor;
        if x > reach && self.delimiter.is_none() {
            self.key.state(b" ")?;
        }
        let state = self.key.state(symbol)?;
        if let Some(misalignment) = misalignment {
            return Err(misalignment.into());
        } else if reach > x {
            return Err("found a second cell in one field; put a separator between every two cells, or none at all".into());
        }
        let column = x
            .checked_sub(self.margin())
            .ok_or("found a cell to the left of the other rows; line them up")?;
        self.planes.set(column, state);
        self.cursor.reach = x + 1;
        self.cursor.x += usize::from(self.delimiter.is_none());
        Ok(column)
    }

    #[inline]
    fn take_gap(&mut self, gap: Token) -> Result<(), String> {
        let are_blanks_cells = self.plan.blanks != Blanks::Layout;
        match (gap, self.delimiter) {
            (Token::Separator(found), Some(delimiter)) if found == delimiter => self.cursor.x += 1,
            (Token::Separator(found @ (b',' | b';')), delimiter) => {
                let found = char::from(found);
                return Err(match delimiter.map(char::from) {
                    Some(usual) => format!(
                        "found {found:?} where cells are separated by {usual:?}; use one separator"
                    ),
                    None => format!("found {found:?}, which no other row has; use one separator"),
                });
            }
            (Token::Separator(_), _) if are_blanks_cells => {
                self.cursor.misalignment = Some(
                    "found a cell after a tab, whose width is unknown; write dead cells as '.'",
                )
            }
            (Token::Blank, _) if are_blanks_cells && self.plan.cut == Cut::Named => {
                self.cursor.misalignment = Some(
                    "found a cell after blanks that make no whole dead cell; check the width of --dead",
                )
            }
            (Token::Blank, _) if are_blanks_cells => self.cursor.x += 1,
            _ => {}
        }
        Ok(())
    }

    /// The columns that the row adds to the grid, and those that it spells out.
    fn widths(&self) -> (usize, usize) {
        let RowCursor { x, reach, .. } = self.cursor;
        let width = match (self.delimiter, self.plan.margin, self.plan.blanks) {
            (Some(_), Some(_), _) => reach.saturating_sub(self.margin()),
            (Some(_), None, _) => x + 1,
            (.., Blanks::Dead { counts_at_end: false, .. }) if self.key.has_dead_blanks() => {
                return (self.planes.live_width(), x);
            }
            (.., Blanks::Dead { counts_at_end: false, .. }) => return (reach, x),
            _ => x,
        };
        (width, width)
    }

    fn end_row(&mut self, gap: usize, place: Place, spacing: Spacing) -> Result<()> {
        let (width, length) = self.widths();
        let width = width.max(1);
        let y = (self.planes.height() + gap) as u64;
        self.places.add(y, place.line, spacing, width as u64).context(place)?;
        let short = if gap > 0 && self.planes.height() > 0 {
            (place.line - gap as u64, 0)
        } else {
            (place.line, length)
        };
        if self.shortest.last().is_none_or(|last| short.1 < last.1) {
            self.shortest.push(short);
        }
        self.cursor = RowCursor::default();
        self.planes.end_row(gap, width, place)
    }
}

impl BodyReader for RowBody {
    #[inline]
    fn is_blank(&self, text: &[u8]) -> bool {
        if !text.iter().all(|&byte| token::is_gap(byte)) {
            false
        } else if text.iter().all(|&byte| byte == b' ') {
            !self.plan.blanks.is_row(text.len())
        } else {
            !self.plan.is_row_of_separators()
        }
    }

    fn is_complete(&self, next: Place) -> bool {
        self.plan.last_line.is_some_and(|last| next.line > last)
    }

    fn take_line(&mut self, input: &mut Input, gap: usize) -> Result<Taken> {
        let start = input.place();
        let mut spacing = None;
        loop {
            let place = input.place();
            let before = self.cursor.x;
            let Some(line) = input.peek_line(0)? else { break };
            let text = line.text;
            let is_cut = line.is_cut;
            let is_first = spacing.is_none();
            self.planes.reserve(before + text.len(), place)?;
            let cells = if is_first { self.cells_of(text, is_cut, gap) } else { Ok(0..text.len()) };
            let taken = cells.and_then(|cells| {
                spacing.get_or_insert_with(|| match self.plan.cut {
                    Cut::Characters => {
                        let column = place.after(&text[..cells.start]).column;
                        Spacing::of(
                            &text[cells.clone()],
                            column,
                            self.plan.separator,
                            self.plan.blanks != Blanks::Layout,
                        )
                    }
                    Cut::Words | Cut::Named => Spacing::UNEVEN,
                });
                let taken = self.take_piece(&text[cells.clone()], is_cut);
                taken.map(|taken| cells.start + taken).map_err(|(at, why)| (cells.start + at, why))
            });
            let length = match taken {
                Ok(length) if is_cut => length,
                Ok(_) => text.len(),
                Err(fault) => {
                    let (at, why) = self.fraction_at(text, fault.0).unwrap_or(fault);
                    let error = BadInput { place: place.after(&text[..at]), message: why };
                    self.planes.clear_row();
                    self.cursor = RowCursor::default();
                    return if is_first { Ok(Taken::Refused(error)) } else { Err(error.into()) };
                }
            };
            input.consume(length, is_cut);
            if !is_cut {
                break;
            } else if self.cursor.x == before {
                return Err(place.error("found over 1 MiB of blanks; a row needs cells"));
            }
            self.planes.check(1, self.cursor.x, place)?;
            input.mark_data();
        }
        input.mark_data();
        self.end_row(gap, start, spacing.unwrap_or(Spacing::UNEVEN)).map(|()| Taken::Cells)
    }

    fn finish(mut self, gap: usize, end: Place) -> Result<Content> {
        if gap > 0 {
            self.planes.end_row(gap - 1, 1, end)?;
        }
        let Some((cells, size)) = self.planes.finish() else {
            return Err(
                end.error("found no rows; a grid is lines of '.' for dead and 'O' for alive")
            );
        };
        let width = size.width as usize;
        let is_noted = |&&(_, length): &&(u64, usize)| {
            length < width && (length > 0 || !self.plan.has_blank_lines_option)
        };
        let short_row = self.shortest.iter().find(is_noted).map(|&(line, length)| {
            let note = match length {
                0 => format!("a blank line between rows was filled out with {width} dead cells"),
                _ => format!("a row with {length} of {width} cells was filled out with dead ones"),
            };
            (Place::line(line), note)
        });
        // The bars of a table have become commas, which were never typed.
        let separator = match (self.plan.is_table, self.plan.cut) {
            (true, Cut::Characters) => Separator::None,
            (true, Cut::Words | Cut::Named) => Separator::Blank,
            (false, _) => self.plan.separator,
        };
        Ok(Content {
            key: Some(self.key),
            notation: self.key.notation(separator),
            places: self.places,
            short_row,
            has_extras: self.plan.has_labels,
            ..Content::new(Format::Text, cells, Some(size))
        })
    }
}
