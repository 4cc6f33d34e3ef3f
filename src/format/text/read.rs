//! Reads one text grid, by taking it through the stages.

use anyhow::Result;

use super::cut::body::Body;
use super::cut::{brackets, pairs};
use super::dialect::{Dialect, MOST_SIZE_LINES};
use super::heading::PrintedHeading;
use super::profile::size_numbers;
use super::split::{End, Opening, Preamble, may_end_a_grid};
use super::{border, states};
use crate::format::input::Input;
use crate::format::line_kind::{CommentKind, PAGE_BREAK, is_prose, is_wordy_comment};
use crate::format::notation::{Notation, Separator, Symbol};
use crate::format::readings::is_doubled;
use crate::format::{BlankLines, Document, Doubt, Format, ReadOptions, peel};
use crate::world::{Point, Rect};

/// Brackets and coordinates are looked for below at most this many lines of titles and numbers.
const MOST_TITLES: usize = 32;

/// What one grid of a printout tells of the next, which may be too empty to show it.
#[derive(Default)]
pub struct Stream {
    end: End,
    holds_coordinates: bool,
    zero_is_alive: bool,
    keeps_blanks: bool,
    /// The brackets around a list of grids.
    open: Vec<brackets::Bracket>,
}

impl Stream {
    /// Whether the next pattern is known to be text too.
    pub fn goes_on(&self) -> bool {
        self.end == End::Frame
    }
}

/// How the rows are cut, with the number of lines above the first.
enum Shape {
    Rows(Option<Doubt>),
    Brackets(usize, Option<Doubt>),
    Coordinates(usize),
}

/// Reads up to the line that opens the next grid, or the end of the input.
pub fn read(input: &mut Input, options: ReadOptions, stream: &mut Stream) -> Result<Document> {
    let follows_a_frame = stream.goes_on();
    if !follows_a_frame {
        *stream = Stream {
            holds_coordinates: options.from == Some(Format::Coordinates),
            ..Stream::default()
        };
    }
    let mut preamble = Preamble::new(options);
    let shape = match stream.open.is_empty() {
        true => {
            preamble.read_comments(input)?;
            if let Some(count) =
                options.states.filter(|&count| count > 2 && !stream.holds_coordinates)
                && let Some(above) = states::lines_above(input, options)?
            {
                preamble.read_lines(input, above)?;
                let (Document { format, cells, frame, notation, .. }, end) =
                    states::read(input, options, count, &mut preamble)?;
                stream.end = end;
                preamble.check_size(frame.unwrap_or_default().size)?;
                let is_frame = follows_a_frame || stream.goes_on();
                return Ok(Document {
                    frame,
                    notation,
                    ..preamble.into_document(format, cells, is_frame)
                });
            }
            shape(input, options, stream.holds_coordinates, preamble.has_printed_heading())?
        }
        false => Shape::Brackets(0, None),
    };
    let (document, doubt) = match shape {
        Shape::Rows(doubt) => (read_rows(input, options, stream, preamble)?, doubt),
        Shape::Brackets(above, doubt) => {
            preamble.read_lines(input, above)?;
            let (grid, end) = brackets::read(input, options, &mut stream.open, &mut preamble)?;
            stream.end = end;
            preamble.check_size(grid.size())?;
            let frame = Some(Rect::new(Point::ORIGIN, grid.size()));
            let is_frame = follows_a_frame || stream.goes_on();
            (
                Document { frame, ..preamble.into_document(Format::Json, grid.into(), is_frame) },
                doubt,
            )
        }
        Shape::Coordinates(above) => {
            preamble.read_lines(input, above)?;
            if !std::mem::replace(&mut stream.holds_coordinates, true) {
                let note = "read as the coordinates of live cells, x first; say so with --from coordinates";
                preamble.declared.note(input.place(), note);
            }
            let (tree, end) = pairs::read(input, options, &mut preamble)?;
            stream.end = end;
            (
                preamble.into_document(
                    Format::Coordinates,
                    tree.into(),
                    follows_a_frame || stream.goes_on(),
                ),
                None,
            )
        }
    };
    Ok(Document { doubt: doubt.filter(|_| options.from.is_none()).or(document.doubt), ..document })
}

/// Looks past the titles for brackets or pairs of numbers.
fn shape(
    input: &mut Input,
    options: ReadOptions,
    is_list: bool,
    mut has_heading: bool,
) -> Result<Shape> {
    let (mut offset, mut above, mut titles, mut numbers) = (0, 0, 0, 0);
    let mut is_below_typo = false;
    while let Some(line) = input.peek_line(offset)? {
        let (text, next) = (line.text.trim_ascii(), offset + line.text.len() + 1);
        let is_heading = PrintedHeading::of(text).is_some();
        let is_number = size_numbers(text).is_some_and(|numbers| numbers.len() == 1);
        let (is_brackets, is_pair) = (brackets::opens(text, options), pairs::is_pair(text));
        let typos = usize::from(std::mem::replace(
            &mut is_below_typo,
            !is_heading && pairs::is_broken_pair(text),
        ));
        let is_filler = text.is_empty() || is_wordy_comment(text);
        let is_title = is_heading
            || is_prose(text)
            || text.ends_with(b"=")
            || text.eq_ignore_ascii_case(b"x,y");
        if is_list
            && (is_heading && has_heading || is_brackets || !(is_filler || is_title || is_number))
        {
            return Ok(Shape::Coordinates(above - typos));
        } else if is_brackets && !brackets::is_title(input, offset, options)? || is_pair {
            let doubt = match pairs::judge(input, offset, options, is_brackets)? {
                pairs::Verdict::Coordinates if options.from.is_none() => {
                    return Ok(Shape::Coordinates(above - typos));
                }
                pairs::Verdict::Either => Some(Doubt::Coordinates),
                _ => None,
            };
            return Ok(if is_brackets {
                Shape::Brackets(above, doubt)
            } else {
                Shape::Rows(doubt)
            });
        }
        (titles, numbers) = (titles + usize::from(!is_filler), numbers + usize::from(is_number));
        let opens_a_grid = input
            .peek_line(offset)?
            .and_then(|it| CommentKind::of(it.text))
            .is_some_and(CommentKind::opens_a_grid);
        if opens_a_grid
            || titles > MOST_TITLES
            || numbers > MOST_SIZE_LINES
            || !(is_filler || is_title || is_number || is_brackets)
        {
            break;
        }
        (offset, above, has_heading) = (next, above + 1, has_heading || is_heading);
    }
    Ok(if is_list { Shape::Coordinates(above) } else { Shape::Rows(None) })
}

/// Settles how the rows are written, and peels off any wrapper that shows only among them.
fn dialect(
    input: &mut Input,
    options: ReadOptions,
    stream: &mut Stream,
    preamble: &mut Preamble,
) -> Result<Dialect> {
    let (keeps_blanks, zero) = (stream.keeps_blanks, Some(Symbol::from('0')));
    let under = |input: &mut Input, options| {
        Dialect::of(input, options, keeps_blanks || input.wrappers().is_some_and(|it| it.border))
    };
    let with_live_zero = ReadOptions { alive: zero, ..options };
    let mut dialect = under(input, if stream.zero_is_alive { with_live_zero } else { options })?;
    if dialect.oddities.has_escape && input.wrappers().is_none() {
        peel::start(input, options, None);
        dialect = under(input, options)?;
    }
    if dialect.oddities.lines > 0
        && !input.wrappers().is_some_and(|it| it.border)
        && let Some(border) = border::find(input, options)?
    {
        peel::start(input, options, Some(border));
        dialect = under(input, options)?;
    }
    if !dialect.has_uneven_blanks() {
        return Ok(dialect);
    }
    let characters = dialect.characters();
    match (dialect.vocabulary, options.alive) {
        (None, _)
            if (characters.alive, characters.dead) == (None, Some('0')) && options.dead != zero =>
        {
            stream.zero_is_alive = true;
            let note =
                "the grid has only '0' and blanks, so '0' was read as alive; say so with --alive 0";
            preamble.declared.note(input.place(), note);
            under(input, with_live_zero)
        }
        (Some(words), Some(alive)) if words.dead().is_none() && options.dead.is_none() => {
            let as_wide = Symbol::new(&" ".repeat(alive.as_str().chars().count()));
            under(input, ReadOptions { dead: as_wide, ..options })
        }
        _ => Ok(dialect),
    }
}

fn read_rows(
    input: &mut Input,
    options: ReadOptions,
    stream: &mut Stream,
    mut preamble: Preamble,
) -> Result<Document> {
    let follows_a_frame = stream.goes_on();
    let dialect = dialect(input, options, stream, &mut preamble)?;
    let mut body = Body::new(&dialect, options.blank_lines, preamble.empty_lines);
    stream.end = loop {
        let Some((line, place)) = input.peek_next()? else { break End::Pattern };
        let line = match body.has_rows() && may_end_a_grid(line.text, &dialect) {
            false => line,
            true => match preamble.end_at(input)? {
                Some(end) => break end,
                None => input.peek_line(0)?.expect("the line that was just seen"),
            },
        };
        if CommentKind::of(line.text).is_some() {
            preamble.take_comment(line, place)?;
        } else if !(line.text == PAGE_BREAK
            || preamble.take_hash_comment(line, place, &dialect)?
            || !body.has_rows() && preamble.take_above_rows(line, place, &dialect))
        {
            let is_row = body.read_line(input, &dialect)?;
            if is_row {
                preamble.opening.get_or_insert(Opening::Other);
            } else if body.has_rows() && options.blank_lines == Some(BlankLines::Split) {
                break preamble.end_here(input)?;
            }
            continue;
        }
        let length = line.text.len();
        input.consume(length, false);
    };
    let rows = body.finish(input.place())?;
    let (size, wrappers) = (rows.grid.size(), input.wrappers().unwrap_or_default());
    preamble.check_size(size)?;
    if let Some((place, note)) = rows.short_row.filter(|_| preamble.opening == Some(Opening::Other))
    {
        preamble.declared.note(place, note);
    }
    if wrappers.colours && rows.has_one_symbol && !follows_a_frame {
        let note = "the colours were dropped, and without them every cell is the same";
        preamble.declared.note(rows.first_row, note);
    }
    stream.keeps_blanks = rows.has_dead_blanks && dialect.trailing_blanks_are_cells();
    let doubt = if !rows.has_dead_blanks {
        None
    } else if rows.notation.alive == '█'.into()
        && options.alive.or(options.dead).is_none()
        && is_doubled(&rows.grid)
    {
        Some(Doubt::WideCells)
    } else {
        (preamble.opens_with_empty_line && options.blank_lines.is_none())
            .then_some(Doubt::EmptyFirstLine)
    };
    let notation = match rows.notation {
        _ if stream.zero_is_alive => Notation::default(),
        notation if wrappers.table => {
            let separator =
                if dialect.vocabulary.is_some() { Separator::Blank } else { Separator::None };
            Notation { separator, ..notation }
        }
        notation => notation,
    };
    Ok(Document {
        frame: Some(Rect::new(Point::ORIGIN, size)),
        notation,
        doubt,
        may_be_wider: rows.may_be_wider,
        places: rows.places,
        ..preamble.into_document(
            Format::Text,
            rows.grid.into(),
            follows_a_frame || stream.goes_on(),
        )
    })
}
