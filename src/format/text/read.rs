//! Reads one text grid: tells its rows from comments, titles and a size line.

use anyhow::Result;

use super::body::Body;
use super::line::{Profile, is_title, two_numbers};
use super::survey::Survey;
use super::symbol::Alphabet;
use crate::format::declarations::generation;
use crate::format::input::{Input, Line};
use crate::format::signs::{Remark, unindented};
use crate::format::{Credits, Document, Format, Heading, Place, ReadOptions};
use crate::world::{Cells, Generation, Point, Rect, Size};

/// Reads up to the line that opens the next grid, or the end of the input.
pub fn read(input: &mut Input, options: ReadOptions) -> Result<Document> {
    let alphabet = Alphabet { alive: options.alive, dead: options.dead };
    let mut preamble = Preamble::default();
    preamble.read_comments(input, alphabet)?;
    let survey = Survey::of(input, alphabet)?;
    let mut body = Body::new(alphabet, &survey);
    loop {
        let place = input.place();
        let Some(line) = input.peek_line(0)? else { break };
        let remark = Remark::of(line.text);
        let in_rows = !body.rows.is_empty();
        if in_rows && remark.is_some_and(Remark::opens_a_grid) {
            break;
        }
        let is_comment = remark.is_some()
            || unindented(line.text).starts_with(b"#")
                && survey.is_hash_comment(line.text, alphabet);
        if is_comment {
            if remark.is_none() && survey.resembles_a_row(line.text) {
                preamble.doubtful_comment.get_or_insert(place.line);
            }
            preamble.take_comment(line, place)?;
        } else if in_rows || !preamble.take_title_or_size(line, place, alphabet, &survey) {
            body.read_line(input, &survey)?;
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
    let Preamble { opening, generation, heading, credits, title, doubtful_comment, size_line } =
        preamble;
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
    let mut notes = Vec::from_iter(title.map(|line| {
        format!("line {line}: skipped as a title; start it with '!' to make it a comment")
    }));
    notes.extend(doubtful_comment.map(|line| {
        format!("line {line}: skipped as a comment, though it is much like a row; start a comment with '!'")
    }));
    if opening == Some(Opening::Other)
        && let Some((line, length)) = body.shortest.iter().find(|row| row.1 < grid.width())
    {
        let width = grid.width();
        notes.push(match length {
            0 => format!("line {line}: a blank line between rows was read as {width} dead cells"),
            _ => format!(
                "line {line}: a row with {length} of {width} cells was filled out with dead ones"
            ),
        });
    }
    let (notation, opens_with_comment) =
        (body.parser.notation(), opening == Some(Opening::Comment));
    Ok(Document {
        frame: Some(Rect::new(Point::ORIGIN, size)),
        credits,
        generation,
        notation,
        heading,
        opens_with_comment,
        notes,
        places: body.places,
        ..Document::new(Format::Text, Cells::Grid(grid))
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
    generation: Generation,
    heading: Option<Heading>,
    credits: Credits,
    /// The line where a title starts.
    title: Option<u64>,
    /// The first line that was taken for a comment, but is much like a row.
    doubtful_comment: Option<u64>,
    size_line: Option<(Place, (u64, u64))>,
}

impl Preamble {
    /// Consumes the opening lines that are comments in any notation, so the survey starts at the rows.
    fn read_comments(&mut self, input: &mut Input, alphabet: Alphabet) -> Result<()> {
        loop {
            let place = input.place();
            let Some(line) = input.peek_line(0)? else { return Ok(()) };
            let is_words = || {
                let profile = Profile::of(line.text, alphabet, Default::default());
                profile.strays > 1 && profile.delimiters == 0
            };
            if Remark::of(line.text).is_some() || line.text.starts_with(b"#") && is_words() {
                self.take_comment(line, place)?;
            } else if !line.text.is_empty() {
                return Ok(());
            }
            let length = line.text.len();
            input.consume(length, false);
        }
    }

    fn take_comment(&mut self, line: Line, place: Place) -> Result<()> {
        if line.is_cut {
            return Err(place.error("found a comment over 1 MiB long; break it into lines"));
        }
        let remark = Remark::of(line.text);
        match (remark, unindented(line.text)) {
            (Some(Remark::Generation(rest)), _)
                if self.take_heading(&String::from_utf8_lossy(rest), place)? => {}
            (_, [b'!', text @ ..] | [b'/', b'/', text @ ..]) => {
                self.credits.add_labelled(text, place)?
            }
            (_, text) => self.credits.add_tagged(&text[1..], place)?,
        }
        let opening = match remark {
            Some(Remark::Generation(_)) => Opening::Heading,
            Some(Remark::Name | Remark::Bang) => Opening::Comment,
            Some(Remark::Slashes) | None => Opening::Other,
        };
        self.opening.get_or_insert(opening);
        Ok(())
    }

    /// `rest` follows `!generation`. Says whether it is a number and perhaps a label, or only a comment.
    fn take_heading(&mut self, rest: &str, place: Place) -> Result<bool> {
        let (number, label) = rest.split_once(',').unwrap_or((rest, ""));
        let (number, label) = (number.trim(), label.strip_prefix(' ').unwrap_or(label));
        let is_heading = !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit());
        if is_heading {
            self.generation = generation(number, place)?;
            self.heading = Some(Heading { label: (!label.is_empty()).then(|| label.to_owned()) });
        }
        Ok(is_heading)
    }

    /// Whether this line above the rows was one of the two.
    fn take_title_or_size(
        &mut self,
        line: Line,
        place: Place,
        alphabet: Alphabet,
        survey: &Survey,
    ) -> bool {
        if line.is_cut || !survey.has_rows() {
            return false;
        }
        let profile = Profile::of(line.text, alphabet, survey.shown());
        let is_as_wide = survey.is_as_wide_as_rows(profile);
        if self.size_line.is_none()
            && (profile.strays > 0 || survey.opens_with_size)
            && let Some(numbers) = two_numbers(line.text)
        {
            self.size_line = Some((place, numbers));
        } else if profile.strays > 0
            && is_title(line.text, survey.shown(), is_as_wide)
            && !survey.is_row_with_bad_field(line.text, alphabet)
        {
            self.title.get_or_insert(place.line);
        } else {
            return false;
        }
        self.opening.get_or_insert(Opening::Other);
        true
    }
}
