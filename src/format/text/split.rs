//! Finds where each grid starts and ends, and takes the lines that are not its rows.
//!
//! | Line | Above the rows | Below them |
//! |---|---|---|
//! | `!generation 3`, `!Name:` | its heading or name | starts the next grid |
//! | A printed heading, such as `Step 3` | its heading, or a title if no other grid has one | starts the next grid |
//! | A page break | nothing | ends the grid |
//! | Any other comment | a credit | a credit |
//! | Whole numbers | its size | a row |
//! | Words | a title, with a note | a row |

use anyhow::Result;

use super::dialect::Dialect;
use super::heading::{LONGEST, PrintedHeading};
use super::map::{Alphabet, Vocabulary};
use super::profile::{Profile, size_numbers};
use crate::format::declarations::parse_generation;
use crate::format::input::{Input, LOOKAHEAD, Line};
use crate::format::line_kind::{
    CommentKind, PAGE_BREAK, is_prose, is_wordy_comment, without_indent_or_quote,
};
use crate::format::lines::take_line;
use crate::format::{Declarations, Document, Format, Heading, Place, ReadOptions};
use crate::world::{Cells, Size};

/// A grid's first line that is not blank.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Opening {
    Heading,
    /// Any other line that starts with `!`.
    Comment,
    Other,
}

/// What ended a grid.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum End {
    /// The input ended, or a line of our own opens a pattern that may be in any format.
    #[default]
    Pattern,
    /// Another grid of the same printout follows.
    Frame,
}

/// What the lines that are not rows have said.
#[derive(Default)]
pub struct Preamble {
    options: ReadOptions,
    pub opening: Option<Opening>,
    pub declared: Declarations,
    /// How many empty lines there were among the opening comments.
    pub empty_lines: usize,
    pub opens_with_empty_line: bool,
    heading: Option<Heading>,
    /// With it comes its place, unless it is a comment.
    printed: Option<(PrintedHeading, Option<Place>)>,
    /// The line where a title starts.
    title: Option<Place>,
    /// The first line that was taken for a comment, but is much like a row.
    doubtful_comment: Option<Place>,
    /// The numbers above the rows, and the line of each.
    pub numbers: Vec<(u64, Place)>,
    size_lines: usize,
}

impl Preamble {
    pub fn new(options: ReadOptions) -> Self {
        Self { options, ..Self::default() }
    }

    /// Consumes the opening lines that are comments in any dialect, so that the lookahead reaches
    /// rows.
    pub fn read_comments(&mut self, input: &mut Input) -> Result<()> {
        let alphabet = Alphabet::of(self.options);
        while let Some((line, place)) = input.peek_next()? {
            let is_words = || {
                let profile = Profile::of(line.text, alphabet, Default::default());
                profile.strays > 1 && profile.delimiters == 0 && !line.text.contains(&0x1b)
            };
            if self.printed.is_some()
                && line.text.starts_with(b"#")
                && PrintedHeading::of(line.text).is_some()
            {
                // A list of coordinates may be empty, and this is then the next one's heading.
                break;
            } else if CommentKind::of(line.text).is_some()
                || line.text.starts_with(b"#") && is_words()
            {
                self.take_comment(line, place)?;
            } else if line.text.is_empty() {
                self.empty_lines += 1;
                self.opens_with_empty_line |= place.line == 1;
            } else if line.text != PAGE_BREAK {
                break;
            }
            let length = line.text.len();
            input.consume(length, false);
        }
        Ok(())
    }

    pub fn take_comment(&mut self, line: Line, place: Place) -> Result<()> {
        if line.is_cut {
            return Err(place.error("found a comment over 1 MiB long; break it into lines"));
        }
        let comment = CommentKind::of(line.text);
        match (comment, without_indent_or_quote(line.text)) {
            (Some(CommentKind::Generation(rest)), _)
                if self.take_heading(&String::from_utf8_lossy(rest), place)? => {}
            (_, [b'!', text @ ..] | [b'/', b'/', text @ ..]) => {
                self.declared.credits.add_labelled(text, place)?
            }
            (_, text) => self.declared.credits.add_tagged(&text[1..], place)?,
        }
        if self.opening != Some(Opening::Heading) {
            self.take_printed_heading(line.text, None);
        }
        let opening = match comment {
            Some(CommentKind::Generation(_)) => Opening::Heading,
            Some(CommentKind::Name | CommentKind::Exclamation) => Opening::Comment,
            Some(CommentKind::Slashes) | None => Opening::Other,
        };
        self.opening.get_or_insert(opening);
        Ok(())
    }

    /// `rest` follows `!generation`. Says whether it makes a heading, or is only a comment.
    fn take_heading(&mut self, rest: &str, place: Place) -> Result<bool> {
        let (number, label) = rest.split_once(',').unwrap_or((rest, ""));
        let (number, label) = (number.trim(), label.strip_prefix(' ').unwrap_or(label));
        let is_heading = !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit());
        if is_heading {
            self.declared.generation = parse_generation(number, place)?;
            self.heading = Some(Heading { label: (!label.is_empty()).then(|| label.to_owned()) });
        }
        Ok(is_heading)
    }

    /// Says whether the line is a printed heading. Of two above one grid, one is only a title.
    fn take_printed_heading(&mut self, text: &[u8], place: Option<Place>) -> bool {
        let Some(heading) = PrintedHeading::of(text) else { return false };
        let mut other = Some((heading, place));
        if self.printed.is_none_or(|(first, _)| heading.rank < first.rank) {
            std::mem::swap(&mut self.printed, &mut other);
        }
        self.title = self.title.or(other.and_then(|(_, place)| place));
        true
    }

    pub fn has_printed_heading(&self) -> bool {
        self.printed.is_some()
    }

    /// Takes a line that starts with `#` if it is a comment in this dialect, and says whether it was.
    pub fn take_hash_comment(
        &mut self,
        line: Line,
        place: Place,
        dialect: &Dialect,
    ) -> Result<bool> {
        if !(without_indent_or_quote(line.text).starts_with(b"#")
            && dialect.is_hash_comment(line.text))
        {
            return Ok(false);
        } else if dialect.resembles_a_row(line.text) {
            self.doubtful_comment.get_or_insert(place);
        }
        self.take_comment(line, place).map(|()| true)
    }

    /// Takes a line above the rows if it is a size, a heading or a title, and says whether it was.
    pub fn take_above_rows(&mut self, line: Line, place: Place, dialect: &Dialect) -> bool {
        if line.is_cut || !dialect.has_rows() {
            return false;
        }
        let profile = dialect.profile(line.text);
        let is_size = |numbers: &Vec<u64>| {
            self.size_lines < dialect.size_lines
                || numbers.len() == 2 && profile.strays > 0 && self.numbers.len() < 2
        };
        if let Some(numbers) = size_numbers(line.text).filter(is_size) {
            self.size_lines += usize::from(numbers.len() == 1 || profile.strays == 0);
            self.numbers.extend(numbers.into_iter().map(|number| (number, place)));
        } else if profile.strays > 0 && self.take_printed_heading(line.text, Some(place)) {
        } else if dialect.is_title(line.text, profile) {
            self.title.get_or_insert(place);
        } else {
            return false;
        }
        self.opening.get_or_insert(Opening::Other);
        true
    }

    /// Consumes so many lines, which lie above brackets or coordinates.
    pub fn read_lines(&mut self, input: &mut Input, count: usize) -> Result<()> {
        for _ in 0..count {
            let Some((line, place)) = input.peek_next()? else { break };
            let text = line.text.trim_ascii();
            if text.starts_with(b"#") || CommentKind::of(text).is_some() {
                self.take_comment(line, place)?;
            } else if let Some(numbers) = size_numbers(text) {
                self.numbers.extend(numbers.into_iter().map(|number| (number, place)));
            } else if !(text.is_empty()
                || text.ends_with(b"=")
                || text.eq_ignore_ascii_case(b"x,y")
                || self.take_printed_heading(text, Some(place)))
            {
                self.title.get_or_insert(place);
            }
            take_line(input, &mut Vec::new())?;
        }
        Ok(())
    }

    /// Says whether the next line, which comes after some rows, ends their grid. A page break with
    /// no grid after it is consumed, with all that follows.
    pub fn end_at(&mut self, input: &mut Input) -> Result<Option<End>> {
        let Some(line) = input.peek_line(0)? else { return Ok(Some(End::Pattern)) };
        if CommentKind::of(line.text).is_some_and(CommentKind::opens_a_grid) {
            return Ok(Some(End::Pattern));
        } else if line.text == PAGE_BREAK {
            return self.end_here(input).map(Some);
        } else if PrintedHeading::of(line.text).is_none() {
            return Ok(None);
        }
        let is_comment = matches!(line.text.trim_ascii_start(), [b'#' | b'/', ..]);
        Ok((!is_comment || grid_follows(input, None)?).then_some(End::Frame))
    }

    /// Ends the grid before the next line. If no other grid follows, the rest is consumed.
    pub fn end_here(&mut self, input: &mut Input) -> Result<End> {
        // A wrapper shows where the grid ends, so words may follow it.
        let vocabulary = input.wrappers().map(|_| Vocabulary::of(self.options));
        if grid_follows(input, vocabulary)? {
            return Ok(End::Frame);
        }
        let (mut buffer, mut has_note) = (Vec::new(), false);
        while let Some((line, place)) = input.peek_next()? {
            if is_wordy_comment(line.text) {
                self.take_comment(line, place)?;
            } else if !line.text.trim_ascii().is_empty() && !std::mem::replace(&mut has_note, true)
            {
                self.declared.note(place, "the words after the grid were skipped");
            }
            take_line(input, &mut buffer)?;
        }
        Ok(End::Pattern)
    }

    /// Checks the numbers above a grid against its size, in either order.
    pub fn check_size(&mut self, size: Size) -> Result<()> {
        let Some(&(_, first_line)) = self.numbers.first() else { return Ok(()) };
        let said = Vec::from_iter(self.numbers.iter().map(|(number, _)| number.to_string()));
        let is_square =
            size.width == size.height && self.numbers.iter().any(|it| it.0 == size.width);
        let is_one_line = matches!(self.numbers[..], [(_, first), (_, second)] if first == second);
        for (side, is_optional) in [(size.width, false), (size.height, is_square && !is_one_line)] {
            match self.numbers.iter().position(|&(number, _)| number == side) {
                Some(at) => drop(self.numbers.remove(at)),
                None if is_optional => {}
                None => {
                    return Err(first_line.error(format_args!(
                        "the size line says {} but the grid is {size}; correct the rows or remove that line",
                        said.join(" by "),
                    )));
                }
            }
        }
        if let Some(&(number, place)) = self.numbers.first() {
            self.declared
                .note(place, format_args!("{number} is no side of the grid, and was skipped"));
        }
        Ok(())
    }

    /// `is_frame` says that the grid is one of several in a printout.
    pub fn into_document(mut self, format: Format, cells: Cells, is_frame: bool) -> Document {
        match self.printed {
            Some((printed, _)) if is_frame && self.heading.is_none() => {
                (self.declared.generation, self.heading) =
                    (printed.generation, Some(Heading::default()));
            }
            Some((_, place)) => {
                self.title = self.title.into_iter().chain(place).min_by_key(|it| it.line)
            }
            None => {}
        }
        let notes = std::mem::take(&mut self.declared.notes);
        if let Some(place) = self.title {
            self.declared.note(place, "skipped as a title; start it with '!' to make it a comment");
        }
        if let Some(place) = self.doubtful_comment {
            let note =
                "skipped as a comment, though it is much like a row; start a comment with '!'";
            self.declared.note(place, note);
        }
        self.declared.notes.extend(notes);
        Document {
            heading: self.heading,
            opens_with_comment: self.opening == Some(Opening::Comment),
            ..self.declared.into_document(format, cells)
        }
    }
}

/// Whether any line ahead may hold cells. With a vocabulary, prose that has none of its words does not.
fn grid_follows(input: &mut Input, vocabulary: Option<Vocabulary>) -> Result<bool> {
    let mut offset = 0;
    while let Some(line) = input.peek_line(offset)? {
        let text = line.text.trim_ascii();
        let is_only_prose = |mut vocabulary| {
            let start = &text[..text.len().min(LONGEST)];
            let Profile { cells, strays, .. } = Profile::of_words(start, &mut vocabulary);
            is_prose(text)
                && strays > cells
                && !start.iter().any(|byte| b"=[{".contains(byte))
                && PrintedHeading::of(text).is_none()
        };
        if !(text.is_empty() || is_wordy_comment(text) || vocabulary.is_some_and(is_only_prose)) {
            return Ok(true);
        }
        offset += line.text.len() + 1;
    }
    Ok(offset >= LOOKAHEAD)
}

/// Rules out most rows at a glance, before `end_at` is asked.
pub fn may_end_a_grid(text: &[u8], dialect: &Dialect) -> bool {
    let may_be_heading = || {
        text.len() <= LONGEST
            && !dialect.characters().covers(text)
            && (text == PAGE_BREAK
                || text.iter().any(u8::is_ascii_digit)
                    && text.iter().any(u8::is_ascii_alphabetic)
                    && dialect.profile(text).strays > 0)
    };
    CommentKind::of(text).is_some() || may_be_heading()
}
