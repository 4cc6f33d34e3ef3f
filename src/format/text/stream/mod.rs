//! Reads a grid by its plan, in one pass over its lines.
//!
//! Each line is first offered to the `BodyReader`, which takes it if it holds cells. Only a refused
//! line is classified. It turns out to be a comment, the start of the next grid, prose below this
//! grid, or an error.

mod bracketed;
mod list;
mod notices;
mod planes;
mod rows;

use anyhow::{Context, Error, Result};

use self::bracketed::BracketBody;
use self::list::ListBody;
pub use self::notices::Notices;
use self::rows::RowBody;
use super::brackets::Scanner;
use super::classify::{Class, ClassifiedLine, Classifier};
use super::plan::{self, BlankLine, Plan};
use super::symbols::Key;
use crate::format::cell_places::CellPlaces;
use crate::format::input::{Input, LOOKAHEAD};
use crate::format::line_kind::{CommentKind, is_wordy_comment};
use crate::format::{Document, Format, Notation, ReadOptions, input, peel};
use crate::world::{BadInput, Cells, Place, Point, Rect, Size};

/// What ended a grid.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    /// The input ended, or a line such as `!generation` starts a pattern that may be in any format.
    Pattern,
    /// Another grid of the same printout follows.
    Frame,
}

/// Reads the part of a grid that holds its cells: rows, a list or brackets.
trait BodyReader {
    /// Whether a whole line stands for nothing, as a blank one does.
    fn is_blank(&self, text: &[u8]) -> bool {
        text.iter().all(|byte| b" \t,;\"".contains(byte))
    }

    /// Takes the next line if it holds cells, after `gap` rows of dead ones.
    fn take_line(&mut self, input: &mut Input, gap: usize) -> Result<Taken>;

    /// Whether the reader is inside brackets, where line ends mean nothing.
    fn is_mid_line(&self) -> bool {
        false
    }

    /// Whether no more cells can follow.
    fn is_complete(&self, _next: Place) -> bool {
        false
    }

    /// Adds `gap` final rows of dead cells, and returns what was read.
    fn finish(self, gap: usize, end: Place) -> Result<Content>;
}

enum Taken {
    Cells,
    /// Cells were consumed up to where another grid opens in the same line.
    UpToNextGrid,
    /// Nothing was consumed. The error is reported unless the line turns out not to be a row.
    Refused(BadInput),
}

/// What a `BodyReader` has read.
struct Content {
    format: Format,
    cells: Cells,
    /// This is `None` for a list of cells on the plane.
    size: Option<Size>,
    key: Option<Key>,
    notation: Notation,
    places: CellPlaces,
    /// The note on the first row that was filled out.
    short_row: Option<(Place, String)>,
    /// The body held more than cells, such as labels or a name, which cannot be written back.
    has_extras: bool,
}

impl Content {
    fn new(format: Format, cells: Cells, size: Option<Size>) -> Self {
        Self {
            format,
            cells,
            size,
            key: None,
            notation: Notation::default(),
            places: CellPlaces::default(),
            short_row: None,
            has_extras: false,
        }
    }
}

/// Reads one grid. The plan's key learns any symbol that the sample lacked.
pub fn read(
    input: &mut Input,
    options: ReadOptions,
    plan: &mut Plan,
    scanner: &mut Scanner,
    mut notices: Notices,
    follows_a_frame: bool,
) -> Result<(Document, End)> {
    notices.take_head(input, &plan.head.roles)?;
    let mut stream = GridReader { input, options, plan, notices: &mut notices };
    let (mut content, end) = match (plan.body, plan.is_in_brackets) {
        (body, true) => stream.read(BracketBody::new(body, plan.key, options, scanner))?,
        (plan::Body::Rows(rows), false) => stream.read(RowBody::new(rows, plan.key))?,
        (plan::Body::List(list), false) => stream.read(ListBody::new(list))?,
    };
    plan.key = content.key.unwrap_or(plan.key);
    let mut notes = std::mem::take(&mut plan.notes);
    if let (Some(size), plan::Body::Rows(rows)) = (&mut content.size, plan.body) {
        let read = *size;
        *size = plan.head.size.fit(read, options, &mut notes)?;
        size.width = size.width.max(rows.least_width);
        if *size != read {
            let place = plan.head.first_number().unwrap_or(input.place());
            content.cells = content.cells.placed(*size, Point::ORIGIN).context(place)?;
        }
    }
    notes.extend(content.short_row.filter(|_| !notices.opening.is_exclamation));
    if content.has_extras {
        notices.declared.annotations.lose(notices::DRAWING);
    }
    notices.declared.annotations.size = content.size.filter(|_| plan.head.size.is_stated());
    let is_frame = follows_a_frame || end == End::Frame;
    let document = Document {
        frame: content.size.map(|size| Rect::new(Point::ORIGIN, size)),
        notation: content.notation,
        places: content.places,
        ..notices.into_document(content.format, content.cells, notes, is_frame)
    };
    Ok((document, end))
}

struct GridReader<'a, 'i> {
    input: &'a mut Input<'i>,
    options: ReadOptions,
    plan: &'a Plan,
    notices: &'a mut Notices,
}

/// How far the reading of a grid's lines has come.
#[derive(Default)]
struct Reading {
    /// The blank lines since the last row, and the place of the first.
    gap: usize,
    gap_place: Option<Place>,
    /// The error from reading the first skipped line of prose as a row. It is reported if a row
    /// follows, because the line was then inside the grid.
    words: Option<BadInput>,
    /// No other grid follows, so the remaining lines are text below this one.
    is_closed: bool,
}

impl GridReader<'_, '_> {
    fn read(&mut self, mut body: impl BodyReader) -> Result<(Content, End)> {
        let meaning = self.plan.blank_line;
        let mut progress = Reading::default();
        if meaning == BlankLine::Row && self.plan.head.roles.is_empty() {
            progress.gap = self.notices.opening.empty_lines;
        }
        let is_list = self.plan.rows().is_none();
        let end = loop {
            let Some((line, place)) = self.input.peek_next()? else { break End::Pattern };
            let has_rows = self.notices.has_rows();
            let is_complete = body.is_complete(place);
            if !line.is_cut && !body.is_mid_line() && body.is_blank(line.text) {
                if has_rows
                    && meaning == BlankLine::GridEnd
                    && self.frame_follows(&mut progress, true, 0)?
                {
                    break End::Frame;
                }
                progress.gap += usize::from(has_rows || meaning == BlankLine::Row);
                progress.gap_place.get_or_insert(place);
                self.notices.take_blank_line(self.input, meaning != BlankLine::Row)?;
                continue;
            }
            let refusal = if is_complete
                || progress.is_closed
                || !body.is_mid_line() && CommentKind::of(line.text).is_some()
            {
                None
            } else {
                let has_rows_in_gap = matches!(meaning, BlankLine::Row | BlankLine::RowIfBetween);
                match body.take_line(self.input, if has_rows_in_gap { progress.gap } else { 0 })? {
                    Taken::Refused(refusal) => Some(refusal),
                    taken => {
                        self.after_row(&mut progress)?;
                        if matches!(taken, Taken::UpToNextGrid) {
                            break End::Frame;
                        }
                        continue;
                    }
                }
            };
            if let Some(end) =
                self.take_other_line(refusal, is_complete, has_rows || is_list, &mut progress)?
            {
                break end;
            }
        };
        let gap = if meaning == BlankLine::Row { progress.gap } else { 0 };
        Ok((body.finish(gap, self.input.place())?, end))
    }

    #[inline]
    fn after_row(&mut self, progress: &mut Reading) -> Result<()> {
        if let Some(words) = progress.words.take() {
            return Err(words.into());
        }
        match progress.gap_place.take() {
            Some(place) if progress.gap > 0 && self.plan.blank_line == BlankLine::Unknown => {
                return Err(BlankLine::ask(place));
            }
            _ => progress.gap = 0,
        }
        self.notices.mark_row();
        Ok(())
    }

    /// Deals with a line that holds no cells of this grid, and says if the grid ends there.
    fn take_other_line(
        &mut self,
        refusal: Option<BadInput>,
        is_complete: bool,
        may_end: bool,
        progress: &mut Reading,
    ) -> Result<Option<End>> {
        let is_peeled = self.input.wrappers().is_some();
        let Some((text, place)) = self.input.peek_next()? else { return Ok(Some(End::Pattern)) };
        if !is_peeled && peel::has_escape(text.text) && !is_wordy_comment(text.text) {
            peel::start(self.input, self.options);
            return Ok(None);
        }
        let line = Classifier::new(self.options).classify(text, place);
        let rows = self.plan.rows();
        // A heading is not a row, but in a list it may stand for an empty frame.
        let first_length = if rows.is_some() { text.text.len() + 1 } else { 0 };
        let is_border =
            rows.and_then(|rows| rows.border).is_some_and(|it| is_made_of(text, it.as_str()));
        // Digits that are as wide as rows of digits are a row with a typo.
        let is_like_rows = |rows: &plan::RowPlan| match rows.has_fields() {
            true => rows.width == 1,
            false => {
                rows.width == u64::from(line.reach - line.indent) && self.plan.key.has_digits()
            }
        };
        let is_spare =
            line.is_lone_number() && (is_complete || rows.is_some_and(|rows| !is_like_rows(rows)));
        match line.class {
            Class::PatternStart if may_end => return Ok(Some(End::Pattern)),
            _ if is_border && !progress.is_closed => {
                self.notices.take_drawing(self.input)?;
                return Ok(self.frame_follows(progress, true, 0)?.then_some(End::Frame));
            }
            Class::Heading { .. } | Class::PageBreak
                if may_end && self.frame_follows(progress, true, first_length)? =>
            {
                return Ok(Some(End::Frame));
            }
            Class::PageBreak => self.notices.take_drawing(self.input)?,
            Class::PatternStart | Class::Heading { is_comment: true, .. } => {
                self.notices.take_comment(self.input)?
            }
            _ if self.plan.is_comment(&line) => self.notices.take_comment(self.input)?,
            _ if is_complete && line.is_horizontal_rule => self.notices.take_drawing(self.input)?,
            _ if is_complete
                && self.plan.is_in_brackets
                && !is_spare
                && self.frame_follows(progress, false, 0)? =>
            {
                return Ok(Some(End::Frame));
            }
            Class::Ruler(_) | Class::Underline
                if may_end
                    && rows.is_some_and(|rows| {
                        rows.has_ruler || matches!(line.class, Class::Underline)
                    }) =>
            {
                progress.words = progress.words.take().or(refusal);
                self.notices.take_drawing(self.input)?
            }
            _ if may_end && (is_spare || self.is_words(&line)) => {
                progress.words = progress.words.take().or(refusal);
                self.notices.take_words_below(self.input)?
            }
            _ => {
                let error = progress.words.take().or(refusal);
                return Err(error.map(Error::from).unwrap_or_else(|| {
                    place.error("found more cells below the grid's end; correct any count above it, or start another grid with '!generation 0'")
                }));
            }
        }
        Ok(None)
    }

    /// Whether a line is prose rather than a row with a word in place of some cell.
    fn is_words(&self, line: &ClassifiedLine) -> bool {
        let (cells, has_fields) =
            self.plan.rows().map_or((2, true), |rows| (rows.width as u32, rows.has_fields()));
        match line.class {
            Class::Prose(prose) => !prose.may_be_row(cells, has_fields.then_some(cells)),
            Class::Row => line.is_word && cells > 1,
            Class::Heading { .. } | Class::Sides(_) | Class::Brackets { may_be_title: true } => {
                true
            }
            _ => false,
        }
    }

    /// Whether any line from `offset` on may hold the cells of another frame. If none does, this
    /// sets `progress.is_closed`.
    fn frame_follows(
        &mut self,
        progress: &mut Reading,
        may_be_lone_number: bool,
        mut offset: usize,
    ) -> Result<bool> {
        let mut classifier = Classifier::new(self.options);
        let blanks = self.plan.rows().map(|rows| rows.blanks);
        while !progress.is_closed
            && let Some(text) = self.input.peek_line(offset)?
        {
            // The start of a line shows what it is, and a line of brackets may be very long.
            let start =
                input::Line { text: &text.text[..text.text.len().min(1 << 10)], is_cut: false };
            let line = classifier.classify(start, Place::line(0));
            let holds_cells = match line.class {
                Class::PatternStart => break,
                Class::Blank => blanks.is_some_and(|blanks| blanks.is_row(text.text.len())),
                Class::Heading { is_comment, .. } => {
                    blanks.is_none() && (!is_comment || offset > 0 || self.notices.has_heading())
                }
                Class::Row if line.has_only_separators() => {
                    self.plan.rows().is_some_and(|rows| rows.is_row_of_separators())
                }
                _ if line.is_lone_number() => {
                    may_be_lone_number && line.cuts.within(classifier.table.cells()).is_some()
                }
                _ => {
                    line.may_hold_cells() && !self.plan.is_comment(&line)
                        || peel::has_escape(start.text)
                }
            };
            offset += text.text.len() + 1;
            if holds_cells || offset >= LOOKAHEAD {
                return Ok(true);
            }
        }
        progress.is_closed = true;
        Ok(false)
    }
}

fn is_made_of(line: input::Line, symbol: &str) -> bool {
    str::from_utf8(line.text).is_ok_and(|text| {
        text.contains(symbol) && text.split(symbol).all(|gap| gap.trim().is_empty())
    })
}
