//! Reads the rows of a grid, or the cells of a list, out of brackets.

use anyhow::{Context, Error, Result, ensure};

use super::list::ListBody;
use super::planes::{Planes, spelling};
use super::{BodyReader, Content, Taken};
use crate::format::input::{Input, LOOKAHEAD};
use crate::format::lines::first_character;
use crate::format::text::brackets::{self, BracketItem, Scanner};
use crate::format::text::plan;
use crate::format::text::run::{Spelling, gap_at};
use crate::format::text::symbols::Key;
use crate::format::text::token::character_length;
use crate::format::{Format, ReadOptions, peel};
use crate::world::{BadInput, Place};

/// A run is read at most this many bytes at a time, which limits the memory that its row reserves.
const RUN_BYTES: usize = 4 << 10;

pub struct BracketBody<'a> {
    scanner: &'a mut Scanner,
    options: ReadOptions,
    key: Key,
    /// The cells go here if the rows are their coordinates.
    list: Option<ListBody>,
    planes: Planes,
    x: usize,
    width: Option<usize>,
    /// The spelling of the present row's cells, and which symbols were known when it was made.
    run: Option<(Option<Spelling>, [bool; 2])>,
    has_remarks: bool,
}

impl<'a> BracketBody<'a> {
    pub fn new(body: plan::Body, key: Key, options: ReadOptions, scanner: &'a mut Scanner) -> Self {
        scanner.start_grid();
        Self {
            scanner,
            options,
            key,
            list: match body {
                plan::Body::List(list) => Some(ListBody::new(list)),
                plan::Body::Rows(_) => None,
            },
            planes: Planes::new(key.alphabet.states),
            x: 0,
            width: None,
            run: None,
            has_remarks: false,
        }
    }

    /// Consumes the buffered items, moving `at` past each. Returns the item that stopped it.
    fn take_items(
        &mut self,
        text: &[u8],
        is_last: bool,
        at: &mut usize,
        place: Place,
    ) -> Result<BracketItem<'static>> {
        loop {
            let rest = &text[*at..];
            let (item, mut length) = self.scanner.next(rest, is_last, &self.key.alphabet)?;
            match (item, &mut self.list) {
                (
                    BracketItem::Word(word) | BracketItem::Quoted(word) | BracketItem::String(word),
                    Some(list),
                ) => list.add_number(word)?,
                (BracketItem::RowEnd(_), Some(list)) => list.end_cell()?,
                (BracketItem::Word(_), None) => {
                    length = self.take_cells(rest, length, true, place)?
                }
                (BracketItem::Quoted(cell), None) => {
                    self.take_cells(cell, cell.len(), true, place)?;
                }
                (BracketItem::String(mut cells), None) => {
                    *at += 1;
                    while !cells.is_empty() {
                        let taken =
                            self.take_cells(cells, character_length(cells), false, place)?;
                        cells = &cells[taken..];
                        *at += taken;
                    }
                    length = 1;
                    self.end_row(place)?;
                }
                (BracketItem::RowEnd(_), None) => self.end_row(place)?,
                (BracketItem::Remark, _) => self.has_remarks = true,
                (BracketItem::Punctuation, _) => {}
                (BracketItem::LineEnd, _) => {
                    *at += length;
                    return Ok(BracketItem::LineEnd);
                }
                (BracketItem::NextGrid, _) => return Ok(BracketItem::NextGrid),
                (BracketItem::Escape, _) => return Ok(BracketItem::Escape),
                (BracketItem::Unfinished, _) => return Ok(BracketItem::Unfinished),
            }
            *at += length;
        }
    }

    /// Consumes the cell of this length at the start of `text`, and any run after it. Returns the
    /// number of bytes consumed.
    #[inline]
    fn take_cells(
        &mut self,
        text: &[u8],
        length: usize,
        has_gaps: bool,
        place: Place,
    ) -> Result<usize> {
        let state = self.key.state(&text[..length]).map_err(Error::msg)?;
        let text = &text[..text.len().min(RUN_BYTES).max(length)];
        self.planes.reserve(self.x + text.len(), place)?;
        self.planes.set(self.x, state);
        let known = self.key.symbols.map(|symbol| symbol.is_some());
        if self.run.is_none_or(|(_, before)| before != known) {
            let gap = if has_gaps { gap_at(&text[length..]) } else { &[] };
            let is_plain = !has_gaps || matches!(gap, b"," | b", " | b" ");
            self.run = Some((spelling(&self.key, gap).filter(|_| is_plain), known));
        }
        let (cells, end) = match &self.run {
            Some((Some(run), _)) => self.planes.take_run(self.x, run, text),
            _ => (0, 0),
        };
        self.x += cells.max(1);
        Ok(end.max(length))
    }

    fn end_row(&mut self, place: Place) -> Result<()> {
        let cells = std::mem::take(&mut self.x);
        let width = *self.width.get_or_insert(cells);
        ensure!(
            cells == width,
            "this row has {cells} cells and the first has {width}; make them equally long"
        );
        self.run = None;
        self.planes.end_row(0, width, place)
    }
}

impl BodyReader for BracketBody<'_> {
    fn is_mid_line(&self) -> bool {
        self.scanner.is_open()
    }

    fn is_complete(&self, _: Place) -> bool {
        self.scanner.is_complete
    }

    /// Reads until a line ends outside all brackets, or the next grid opens.
    fn take_line(&mut self, input: &mut Input, _: usize) -> Result<Taken> {
        if !self.scanner.is_open()
            && let Some((line, place)) = input.peek_next()?
        {
            let Some(name) = brackets::opening(line.text, &self.key.alphabet) else {
                let found = first_character(line.text.trim_ascii_start());
                let message =
                    format!("found {found} outside the brackets; put each row in its own");
                return Ok(Taken::Refused(BadInput { place, message }));
            };
            self.has_remarks |= !line.text[..name].trim_ascii().is_empty();
            input.skip_bytes(name);
        }
        let mut wanted = 1;
        loop {
            let place = input.place();
            let bytes = input.peek_bytes(wanted)?;
            let before = (self.planes.height(), self.x, self.list.as_ref().map(ListBody::count));
            let mut at = 0;
            let stop = self.take_items(bytes, bytes.len() < wanted, &mut at, place);
            let left = bytes.len() - at;
            input.skip_bytes(at);
            if before != (self.planes.height(), self.x, self.list.as_ref().map(ListBody::count)) {
                input.mark_data();
            }
            let place = input.place();
            self.planes.check(0, self.x, place)?;
            match stop.context(place)? {
                BracketItem::LineEnd => return Ok(Taken::Cells),
                BracketItem::NextGrid => return Ok(Taken::UpToNextGrid),
                BracketItem::Escape if input.wrappers().is_none() => peel::start(input, self.options),
                BracketItem::Escape => return Err(place.error("found a code that moves the cursor; print the rows one after another")),
                _ if left >= LOOKAHEAD / 2 => return Err(place.error("found a string or word over 512 KiB long; put each cell in the brackets by itself")),
                _ => wanted = left + 1 + left / 64,
            }
        }
    }

    fn finish(self, _: usize, end: Place) -> Result<Content> {
        if self.scanner.is_open() && !self.scanner.is_complete {
            return Err(end.error("the input ends inside brackets, so it may have been cut short"));
        }
        if self.scanner.has_bare_rows() && self.scanner.has_broken_row && self.planes.height() == 1
        {
            return Err(end.error("found one pair of brackets around several lines of cells; give each row its own, or end each with ';'"));
        }
        let content = match self.list {
            Some(list) if !self.scanner.has_rows() => {
                Content { format: Format::EmptyList, ..list.finish(0, end)? }
            }
            Some(list) => list.finish(0, end)?,
            None => {
                let (cells, size) = self.planes.finish().ok_or_else(|| {
                    end.error("found no rows; a grid is a list of rows, such as [[0, 1], [1, 0]]")
                })?;
                Content { key: Some(self.key), ..Content::new(Format::Json, cells, Some(size)) }
            }
        };
        Ok(Content { has_extras: self.has_remarks, ..content })
    }
}
