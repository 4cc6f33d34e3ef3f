//! Reads one text grid: tells its rows from comments, titles and a size line.

use anyhow::Result;

use super::body::Body;
use super::dialect::Dialect;
use super::profile::{Profile, is_title, two_numbers};
use super::symbol::Alphabet;
use crate::format::declarations::parse_generation;
use crate::format::input::{Input, Line};
use crate::format::line_kind::{CommentKind, without_indent_or_quote};
use crate::format::{Declarations, Document, Format, Heading, Place, ReadOptions};
use crate::world::{Cells, Point, Rect, Size};

/// Reads up to the line that opens the next grid, or the end of the input.
pub fn read(input: &mut Input, options: ReadOptions) -> Result<Document> {
    let alphabet = Alphabet { alive: options.alive, dead: options.dead };
    let mut preamble = Preamble::default();
    preamble.read_comments(input, alphabet)?;
    let dialect = Dialect::of(input, alphabet)?;
    let mut body = Body::new(alphabet, &dialect);
    while let Some((line, place)) = input.peek_next()? {
        let comment = CommentKind::of(line.text);
        let in_rows = !body.rows.is_empty();
        if in_rows && comment.is_some_and(CommentKind::opens_a_grid) {
            break;
        }
        let is_comment = comment.is_some()
            || without_indent_or_quote(line.text).starts_with(b"#")
                && dialect.is_hash_comment(line.text, alphabet);
        if is_comment {
            if comment.is_none() && dialect.resembles_a_row(line.text) {
                preamble.doubtful_comment.get_or_insert(place);
            }
            preamble.take_comment(line, place)?;
        } else if in_rows || !preamble.take_title_or_size(line, place, alphabet, &dialect) {
            body.read_line(input, &dialect)?;
            if !body.rows.is_empty() {
                preamble.opening.get_or_insert(Opening::Other);
            }
            continue;
        }
        let length = line.text.len();
        input.consume(length, false);
    }
    finish(preamble, body, input.place())
}

fn finish(preamble: Preamble, body: Body, end: Place) -> Result<Document> {
    let Preamble { opening, mut declared, heading, title, doubtful_comment, size_line } = preamble;
    let Some(grid) = body.rows.finish() else {
        return Err(end.error("found no rows; a grid is lines of '.' for dead and 'O' for alive"));
    };
    let size = grid.size();
    if let Some((place, (a, b))) = size_line
        && ![Size::new(a, b), Size::new(b, a)].contains(&size)
    {
        return Err(place.error(format_args!(
            "the size line says {a} by {b} but the grid is {size}; correct the rows or remove that line"
        )));
    }
    if let Some(place) = title {
        declared.note(place, "skipped as a title; start it with '!' to make it a comment");
    }
    if let Some(place) = doubtful_comment {
        let note = "skipped as a comment, though it is much like a row; start a comment with '!'";
        declared.note(place, note);
    }
    if opening == Some(Opening::Other)
        && let Some(&(line, length)) = body.shortest.iter().find(|row| row.1 < grid.width())
    {
        let width = grid.width();
        let note = match length {
            0 => format!("a blank line between rows was read as {width} dead cells"),
            _ => format!("a row with {length} of {width} cells was filled out with dead ones"),
        };
        declared.note(Place::line(line), note);
    }
    Ok(Document {
        frame: Some(Rect::new(Point::ORIGIN, size)),
        notation: body.parser.notation(),
        heading,
        opens_with_comment: opening == Some(Opening::Comment),
        places: body.places,
        ..declared.into_document(Format::Text, Cells::from(grid))
    })
}

/// A grid's first line that is not blank.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Opening {
    Heading,
    /// Any other line that starts with `!`.
    Comment,
    Other,
}

/// What the lines that are not rows have said.
#[derive(Default)]
struct Preamble {
    opening: Option<Opening>,
    declared: Declarations,
    heading: Option<Heading>,
    /// The line where a title starts.
    title: Option<Place>,
    /// The first line that was taken for a comment, but is much like a row.
    doubtful_comment: Option<Place>,
    size_line: Option<(Place, (u64, u64))>,
}

impl Preamble {
    /// Consumes the opening lines that are comments in any dialect, so that the lookahead reaches
    /// rows.
    fn read_comments(&mut self, input: &mut Input, alphabet: Alphabet) -> Result<()> {
        while let Some((line, place)) = input.peek_next()? {
            let is_words = || {
                let profile = Profile::of(line.text, alphabet, Default::default());
                profile.strays > 1 && profile.delimiters == 0
            };
            if CommentKind::of(line.text).is_some() || line.text.starts_with(b"#") && is_words() {
                self.take_comment(line, place)?;
            } else if !line.text.is_empty() {
                break;
            }
            let length = line.text.len();
            input.consume(length, false);
        }
        Ok(())
    }

    fn take_comment(&mut self, line: Line, place: Place) -> Result<()> {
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

    /// Takes a line above the rows if it is a title or a size, and says whether it was.
    fn take_title_or_size(
        &mut self,
        line: Line,
        place: Place,
        alphabet: Alphabet,
        dialect: &Dialect,
    ) -> bool {
        if line.is_cut || !dialect.has_rows() {
            return false;
        }
        let profile = Profile::of(line.text, alphabet, dialect.characters());
        let is_as_wide = dialect.is_as_wide_as_rows(profile);
        if self.size_line.is_none()
            && (profile.strays > 0 || dialect.opens_with_size)
            && let Some(numbers) = two_numbers(line.text)
        {
            self.size_line = Some((place, numbers));
        } else if profile.strays > 0
            && is_title(line.text, dialect.characters(), is_as_wide)
            && !dialect.is_row_with_bad_field(line.text, alphabet)
        {
            self.title.get_or_insert(place);
        } else {
            return false;
        }
        self.opening.get_or_insert(Opening::Other);
        true
    }
}
