//! Reads one text grid: tells its rows from comments, titles and a size line.

use anyhow::Result;

use super::line::{Remark, Shape, is_title, two_numbers, unindented};
use super::places::{Measure, Places};
use super::row::{Extent, RowParser};
use super::survey::Survey;
use super::symbol::Alphabet;
use crate::format::input::{Input, Line};
use crate::format::rows::Rows;
use crate::format::{Credits, Document, Format, Heading, Place, ReadOptions};
use crate::world::{Cells, Generation, Point, Rect, Size};

/// Reads up to the line that opens the next grid, or the end of the input.
pub fn read(input: &mut Input, options: ReadOptions) -> Result<Document> {
    let alphabet = Alphabet { alive: options.alive, dead: options.dead };
    let mut preamble = Preamble::default();
    preamble.read_comments(input, alphabet)?;
    let survey = Survey::of(input, alphabet)?;
    let mut body = Body::new(alphabet, &survey, options);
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
            preamble.take_comment(line, place)?;
        } else if in_rows || !preamble.take_title_or_size(line, place, alphabet, &survey) {
            let (mut length, mut is_cut) = (line.text.len(), line.is_cut);
            let measure = Measure::of(line.text, &survey);
            body.feed(line, place)?;
            while is_cut {
                input.consume(length, true);
                let place = input.place();
                let piece = input.peek_line(0)?.unwrap_or(Line { text: &[], is_cut: false });
                (length, is_cut) = (piece.text.len(), piece.is_cut);
                body.feed(piece, place)?;
            }
            body.end_line(place, measure, &survey)?;
            if !body.rows.is_empty() {
                preamble.opening.get_or_insert(Opening::Other);
            }
            input.consume(length, false);
            continue;
        }
        let length = line.text.len();
        input.consume(length, false);
    }
    finish(preamble, body, input.place())
}

fn finish(preamble: Preamble, body: Body, end: Place) -> Result<Document> {
    let Preamble { opening, generation, heading, credits, title, size_line } = preamble;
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
    size_line: Option<(Place, (u64, u64))>,
}

impl Preamble {
    /// Consumes the opening lines that are comments in any notation, so the survey starts at the rows.
    fn read_comments(&mut self, input: &mut Input, alphabet: Alphabet) -> Result<()> {
        loop {
            let place = input.place();
            let Some(line) = input.peek_line(0)? else { return Ok(()) };
            let is_words = || {
                let shape = Shape::of(line.text, alphabet, Default::default());
                shape.strays > 1 && shape.delimiters == 0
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
            self.generation = number.parse().ok().filter(|&it| it < 1 << 127).ok_or_else(|| {
                place.error("found a generation too large to count from; keep it below 2^127")
            })?;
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
        let shape = Shape::of(line.text, alphabet, survey.shown());
        let is_as_wide = survey.is_as_wide_as_rows(shape);
        if self.size_line.is_none()
            && (shape.strays > 0 || survey.opens_with_size)
            && let Some(numbers) = two_numbers(line.text)
        {
            self.size_line = Some((place, numbers));
        } else if shape.strays > 0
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

/// The rows so far.
struct Body {
    parser: RowParser,
    rows: Rows,
    /// Blank lines since the last row, which are rows only if another follows.
    gap: usize,
    gap_line: u64,
    /// The line and length of each row shorter than all before it: the first short row is among them.
    shortest: Vec<(u64, usize)>,
    height: u64,
    places: Places,
}

impl Body {
    fn new(alphabet: Alphabet, survey: &Survey, options: ReadOptions) -> Self {
        let (parser, rows) = (RowParser::new(alphabet, survey), Rows::new(options.budget));
        let (shortest, places) = Default::default();
        Self { parser, rows, gap: 0, gap_line: 0, shortest, height: 0, places }
    }

    fn feed(&mut self, piece: Line, place: Place) -> Result<()> {
        let before = self.parser.columns();
        self.parser.feed(piece.text, place)?;
        if !piece.is_cut {
            return Ok(());
        } else if piece.text.trim_ascii().is_empty() && self.parser.columns() == before {
            return Err(place.error("found over 1 MiB of blanks; a row needs cells"));
        }
        self.rows.check(1, self.parser.columns()).map_err(|refusal| place.error(refusal))
    }

    fn end_line(&mut self, place: Place, measure: Measure, survey: &Survey) -> Result<()> {
        let Extent { mut width, length } = self.parser.end_line();
        if width == 0 && survey.is_row_of_blanks(length) {
            width = if survey.trailing_blanks_are_cells() { length } else { 1 };
        }
        if width == 0 {
            self.gap_line = if self.gap == 0 { place.line } else { self.gap_line };
            self.gap += usize::from(!self.rows.is_empty());
            return Ok(());
        }
        let gap = std::mem::take(&mut self.gap);
        self.height += gap as u64 + 1;
        self.places.add(self.height - 1, place.line, measure, width as u64);
        let (line, length) = if gap > 0 { (self.gap_line, 0) } else { (place.line, length) };
        if self.shortest.last().is_none_or(|last| length < last.1) {
            self.shortest.push((line, length));
        }
        self.rows.push(gap, &mut self.parser.words, width).map_err(|refusal| place.error(refusal))
    }
}
