//! Reads games that are not SGF: a list of points, or a board followed by its fields and points.
//!
//! A board is a diagram or bare rows, and each one starts a new game. As in
//! GTP, `#` starts a comment, except in a name or a result.

use std::iter::{self, Peekable};

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::diagram::{HANDICAP, KOMI, RESULT, RULES, TO_MOVE};
use super::{Options, ReadError, Record, fields, game_info};
use crate::go::limits::{Limit, check_room_for_copies, try_push};
use crate::go::sgf::{self, GameTree, Property};
use crate::go::{BoardShape, Move, RuleSet, Turn};
use crate::world::{Place, Size, Topology, excerpt};

/// A line that is not blank, and where its text starts.
#[derive(Clone, Copy)]
struct TextLine<'a> {
    place: Place,
    bytes: &'a [u8],
}

/// A line that draws one row of a board.
struct BoardRow<'a> {
    place: Place,
    number: Option<usize>,
    /// The line without its row numbers.
    text: &'a [u8],
}

fn lines(bytes: &[u8]) -> impl Iterator<Item = TextLine<'_>> {
    bytes.split(|&byte| byte == b'\n').zip(1..).filter_map(|(line, number)| {
        let bytes = line.trim_ascii_start();
        let place = Place::line(number).after(&line[..line.len() - bytes.len()]);
        (*bytes.first()? != b'#').then_some(TextLine { place, bytes: bytes.trim_ascii_end() })
    })
}

pub fn opens_with_board(bytes: &[u8]) -> bool {
    lines(bytes).next().is_some_and(|line| line.names_columns() || line.row().is_some())
}

pub fn games<'a>(
    bytes: &'a [u8],
    options: &'a Options,
) -> impl Iterator<Item = Result<Record, ReadError>> {
    let mut lines = lines(bytes).filter(|line| !line.names_columns()).peekable();
    let mut has_more = true;
    iter::from_fn(move || {
        let taken = has_more.then(|| take_game(&mut lines))?;
        has_more = taken.is_ok() && lines.peek().is_some();
        Some(taken.map_err(ReadError::Other).and_then(|(rows, rest)| game(&rows, &rest, options)))
    })
}

/// The rows of the next game's board, and the lines after them.
fn take_game<'a>(
    lines: &mut Peekable<impl Iterator<Item = TextLine<'a>>>,
) -> Result<(Vec<BoardRow<'a>>, Vec<TextLine<'a>>)> {
    let mut rows = Vec::<BoardRow>::new();
    let mut rest = Vec::new();
    let mut bytes = 0;
    while let Some(&line) = lines.peek() {
        match (line.row(), rows.last()) {
            (Some(row), Some(last)) if !rest.is_empty() || last.ends_board_before(&row) => break,
            (Some(row), _) if rest.is_empty() => try_push(&mut rows, row)?,
            _ => try_push(&mut rest, line)?,
        }
        lines.next();
        bytes += line.bytes.len();
        (Limit::TEXT.check(bytes).and(Limit::LINES.check(rows.len() + rest.len())))
            .with_context(|| line.place)?;
    }
    Ok((rows, rest))
}

impl BoardRow<'_> {
    /// One symbol for each point.
    fn symbols(&self) -> impl Iterator<Item = &u8> {
        self.text.iter().filter(|symbol| !b" \t()".contains(symbol))
    }

    fn ends_board_before(&self, next: &Self) -> bool {
        self.number.map_or(next.place.line > self.place.line + 1, |number| number == 1)
    }
}

impl<'a> TextLine<'a> {
    fn before_comment(self) -> &'a [u8] {
        self.bytes.split(|&byte| byte == b'#').next().unwrap_or_default().trim_ascii_end()
    }

    fn names_columns(self) -> bool {
        let words =
            self.before_comment().split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        let columns = 0..=BoardShape::LONGEST as i16;
        words.zip(columns).all(|(word, column)| word == BoardShape::column_name(column).as_bytes())
    }

    fn row(self) -> Option<BoardRow<'a>> {
        let digits = self.bytes.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let (number, rest) = self.before_comment().split_at(digits);
        let text = rest.strip_suffix(number).unwrap_or(rest);
        let row =
            BoardRow { place: self.place, number: str::from_utf8(number).ok()?.parse().ok(), text };
        let is_row = row.symbols().all(|symbol| b"XxOo.+".contains(symbol));
        (is_row && row.symbols().next().is_some()).then_some(row)
    }
}

fn game(rows: &[BoardRow], rest: &[TextLine], options: &Options) -> Result<Record, ReadError> {
    let mut tree = GameTree::new();
    add_stones(&mut tree, rows, options)?;
    let is_field = |line: &&TextLine| line.before_comment().contains(&b':');
    let (fields, moves) = rest.split_at(rest.iter().take_while(is_field).count());
    for line in fields {
        add_field(&mut tree, *line).with_context(|| line.place)?;
    }
    let mut record = Record::replay_from(game_info::Origin::Typed, tree, Vec::new(), options)?;
    // Empty input with a size or a handicap asks for a fresh board. Otherwise it is likely a mistake.
    if rows.is_empty() && rest.is_empty() && options.size.is_none() && options.handicap.is_none() {
        record.add_note("no moves were found, so the board is empty")?;
    }
    let board = record.game.board();
    let shape = record.game.shape();
    if let Some(point) =
        shape.points().find(|&at| board.stone(at).is_some() && !board.has_liberty(at))
        && let Some(row) = rows.get(point.row as usize)
    {
        let name = shape.name(Move::Play(point));
        record
            .add_note(&format!("{}: the chain at {name} has no liberty, but stays", row.place))?;
    }
    let size = shape.size();
    let longest = BoardShape::LONGEST_IN_GTP;
    if rows.is_empty() && !moves.is_empty() && shape.width().max(shape.height()) > longest {
        let advice = format!("use sides of at most {longest}, or SGF");
        return Err(anyhow!("a {size} board is too large for points; {advice}").into());
    }
    for line in moves {
        play_line(&mut record, *line, options)?;
    }
    Ok(record)
}

fn add_stones(tree: &mut GameTree, rows: &[BoardRow], options: &Options) -> Result<()> {
    let Some(top) = rows.first() else { return Ok(()) };
    let width = top.symbols().count();
    for (row, number) in rows.iter().zip((1..=rows.len()).rev()) {
        let place = row.place;
        let found = row.symbols().count();
        ensure!(
            found == width,
            "{place}: a row of {found} points; expected {width}, as in the first"
        );
        if let Some(found) = row.number.filter(|&found| found != number) {
            bail!(
                "{place}: row {found} is row {number} from the bottom; a row is missing or misspelled"
            );
        }
    }
    let size = Size::new(width as u64, rows.len() as u64);
    if let Some(asked) = options.size.filter(|&asked| asked != size) {
        bail!("{}: the board is {size}, not {asked}; leave the size to the board", top.place);
    }
    let shape = BoardShape::new(size, Topology::Bounded).with_context(|| top.place)?;
    let mut add =
        |name, value: &str| tree.add(GameTree::ROOT, Property { name, value, place: top.place });
    add("SZ", &game_info::size_value(size))?;
    for (point, symbol) in shape.points().zip(rows.iter().flat_map(BoardRow::symbols)) {
        match symbol {
            b'X' | b'x' => add("AB", &sgf::point_name(point))?,
            b'O' | b'o' => add("AW", &sgf::point_name(point))?,
            _ => {}
        }
    }
    Ok(())
}

fn add_field(tree: &mut GameTree, line: TextLine) -> Result<()> {
    check_room_for_copies(line.bytes)?;
    let whole = String::from_utf8_lossy(line.bytes);
    let (key, text) = whole.split_once(':').unwrap_or_default();
    let key = key.trim().to_lowercase();
    let free_text = text.trim();
    let text = free_text.split('#').next().unwrap_or_default().trim_end();
    let expected = |what| format!("found '{text}'; expected {what}");
    let (name, value) = match key.as_str() {
        TO_MOVE => {
            let colour = fields::parse_colour(text).with_context(|| expected("Black or White"))?;
            ("PL", colour.letter().into())
        }
        RULES => {
            let choices = "Chinese, Japanese, AGA, NZ, Ing or Tromp-Taylor";
            ("RU", RuleSet::named(text).with_context(|| expected(choices))?.to_string())
        }
        KOMI => {
            ("KM", game_info::komi_value(text.parse().with_context(|| format!("found '{text}'"))?))
        }
        HANDICAP => {
            ("HA", text.parse::<u16>().ok().with_context(|| expected("a number"))?.to_string())
        }
        RESULT => ("RE", sgf::escaped(free_text)),
        "black" => ("PB", sgf::escaped(free_text)),
        "white" => ("PW", sgf::escaped(free_text)),
        key if fields::KEYS.contains(&key) => (fields::PROPERTY, fields::value(key, text)),
        _ => bail!("found '{}:'; expected a fact such as 'komi: 6.5', or points", excerpt(&key)),
    };
    Ok(tree.add(GameTree::ROOT, Property { name, value: &value, place: line.place })?)
}

fn play_line(record: &mut Record, line: TextLine, options: &Options) -> Result<(), ReadError> {
    check_room_for_copies(line.before_comment())?;
    let text = String::from_utf8_lossy(line.before_comment());
    let mut rest = &*text;
    let mut place = line.place;
    while let Some(word) = fields::words(rest).next()
        && !record.has_reached_move_limit(options)
    {
        let (gap, after) = rest.split_once(word).unwrap_or_default();
        place = place.after(gap.as_bytes());
        let colour = record.game.state.to_move;
        if word.eq_ignore_ascii_case("resign") && record.game.ending().is_none() {
            record.resign(colour)?;
        } else {
            let play = record.game.shape().parse_move(word).ok_or_else(|| {
                place.error(format!(
                    "found '{}'; expected a point such as D4 (there is no column I), pass, \
                     a row of . X O, or SGF",
                    excerpt(word),
                ))
            })?;
            record.play_as_read(Turn { colour, play }, place, &word, options)?;
            record.record_last_turn()?;
        }
        rest = after;
        place = place.after(word.as_bytes());
    }
    Ok(())
}
