//! Reads what is not SGF: points, or a board with its facts and then points.
//!
//! A board is a diagram or bare rows, and each one starts a new game. As in
//! GTP, `#` starts a comment, except in a name or a result.

use std::iter::{self, Peekable};

use anyhow::{Context, Result, bail, ensure};

use super::diagram::{HANDICAP, KOMI, RESULT, RULES, TO_MOVE};
use super::{Options, Record, facts, terms};
use crate::format::Place;
use crate::go::sgf::{self, Tree};
use crate::go::{Colour, Limit, Move, Point, Shape, Turn};
use crate::world::{Size, Topology, excerpt};

/// A line that is not blank, and where its text starts.
#[derive(Clone, Copy)]
struct Line<'a> {
    place: Place,
    bytes: &'a [u8],
}

struct Row {
    place: Place,
    number: Option<usize>,
    stones: Vec<Option<Colour>>,
}

fn lines(bytes: &[u8]) -> impl Iterator<Item = Line<'_>> {
    bytes.split(|&byte| byte == b'\n').zip(1..).filter_map(|(line, number)| {
        let bytes = line.trim_ascii_start();
        let place = Place::line(number).after(&line[..line.len() - bytes.len()]);
        (*bytes.first()? != b'#').then_some(Line { place, bytes: bytes.trim_ascii_end() })
    })
}

pub fn opens_with_board(bytes: &[u8]) -> bool {
    lines(bytes).next().is_some_and(|line| line.names_columns() || line.row().is_some())
}

pub fn games<'a>(bytes: &'a [u8], options: &'a Options) -> impl Iterator<Item = Result<Record>> {
    let mut lines = lines(bytes).filter(|line| !line.names_columns()).peekable();
    let mut has_more = true;
    iter::from_fn(move || {
        let taken = has_more.then(|| take_game(&mut lines))?;
        has_more = taken.is_ok() && lines.peek().is_some();
        Some(taken.and_then(|(rows, rest)| game(&rows, &rest, options)))
    })
}

/// The rows of the next game's board, and the lines after them.
fn take_game<'a>(
    lines: &mut Peekable<impl Iterator<Item = Line<'a>>>,
) -> Result<(Vec<Row>, Vec<Line<'a>>)> {
    let (mut rows, mut rest, mut bytes) = (Vec::<Row>::new(), Vec::new(), 0);
    while let Some(&line) = lines.peek() {
        match (line.row(), rows.last()) {
            (Some(row), Some(last)) if !rest.is_empty() || last.is_bottom_before(&row) => break,
            (Some(row), _) if rest.is_empty() => rows.push(row),
            _ => rest.push(line),
        }
        lines.next();
        bytes += line.bytes.len();
        (Limit::TEXT.check(bytes).and(Limit::LINES.check(rows.len() + rest.len())))
            .with_context(|| line.place)?;
    }
    Ok((rows, rest))
}

impl Row {
    fn is_bottom_before(&self, next: &Self) -> bool {
        self.number.map_or(next.place.line > self.place.line + 1, |number| number == 1)
    }
}

impl<'a> Line<'a> {
    fn before_comment(self) -> &'a [u8] {
        self.bytes.split(|&byte| byte == b'#').next().unwrap_or_default().trim_ascii_end()
    }

    fn names_columns(self) -> bool {
        let words =
            self.before_comment().split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        let columns = 0..=Shape::LONGEST as i16;
        words.zip(columns).all(|(word, column)| word == Shape::column_name(column).as_bytes())
    }

    fn row(self) -> Option<Row> {
        let digits = self.bytes.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let (number, rest) = self.before_comment().split_at(digits);
        let symbols = rest.strip_suffix(number).unwrap_or(rest).iter();
        let stone = |symbol: &u8| match symbol {
            b'X' | b'x' => Some(Some(Colour::Black)),
            b'O' | b'o' => Some(Some(Colour::White)),
            b'.' | b'+' => Some(None),
            _ => None,
        };
        let stones: Vec<_> = symbols
            .filter(|symbol| !b" \t()".contains(symbol))
            .take(Limit::TEXT.most)
            .map(stone)
            .collect::<Option<_>>()?;
        let number = str::from_utf8(number).ok()?.parse().ok();
        (!stones.is_empty()).then_some(Row { place: self.place, number, stones })
    }
}

fn game(rows: &[Row], rest: &[Line], options: &Options) -> Result<Record> {
    let mut tree = Tree::default();
    set_out(&mut tree, rows, options)?;
    let is_fact = |line: &&Line| line.before_comment().contains(&b':');
    let (facts, moves) = rest.split_at(rest.iter().take_while(is_fact).count());
    for line in facts {
        add_fact(&mut tree, *line).with_context(|| line.place)?;
    }
    let mut record = Record::replay(tree, Vec::new(), options)?;
    // Asking for a size or a handicap is a way to get a fresh board. Otherwise a command failed.
    if rows.is_empty() && rest.is_empty() && options.size.is_none() && options.handicap.is_none() {
        record.notes.push("no moves were found, so the board is empty".into());
    }
    let (board, shape) = (record.game.board(), record.game.shape());
    if let Some(point) =
        shape.points().find(|&at| board.stone(at).is_some() && !board.has_liberty(at))
        && let Some(row) = rows.get(point.row as usize)
    {
        let name = shape.name(Move::Play(point));
        record.notes.push(format!("{}: the chain at {name} has no liberty, but stays", row.place));
    }
    ensure!(
        !rows.is_empty()
            || moves.is_empty()
            || shape.width().max(shape.height()) <= Shape::LONGEST_IN_GTP,
        "a {} board is too large for points; use sides of at most {}, or SGF",
        shape.size(),
        Shape::LONGEST_IN_GTP,
    );
    for line in moves {
        play_line(&mut record, *line, options)?;
    }
    Ok(record)
}

fn set_out(tree: &mut Tree, rows: &[Row], options: &Options) -> Result<()> {
    let Some(top) = rows.first() else { return Ok(()) };
    let width = top.stones.len();
    for (row, number) in rows.iter().zip((1..=rows.len()).rev()) {
        let (place, found) = (row.place, row.stones.len());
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
    let shape = Shape::new(size, Topology::Bounded).with_context(|| top.place)?;
    tree.add(Tree::ROOT, "SZ", &terms::size_value(size), top.place);
    for point @ Point { row, column } in shape.points() {
        if let Some(colour) = rows[row as usize].stones[column as usize] {
            let name = format!("A{}", colour.letter());
            tree.add(Tree::ROOT, &name, &sgf::point_name(point), top.place);
        }
    }
    Ok(())
}

fn add_fact(tree: &mut Tree, line: Line) -> Result<()> {
    let whole = String::from_utf8_lossy(line.bytes);
    let (key, text) = whole.split_once(':').unwrap_or_default();
    let (key, free_text) = (key.trim().to_lowercase(), text.trim());
    let text = free_text.split('#').next().unwrap_or_default().trim_end();
    let expected = |what| format!("found '{text}'; expected {what}");
    let (name, value) = match key.as_str() {
        TO_MOVE => {
            let colour = facts::parse_colour(text).with_context(|| expected("Black or White"))?;
            ("PL", colour.letter().into())
        }
        RULES => {
            let choices = "Chinese, Japanese, AGA, NZ or Tromp-Taylor";
            ("RU", terms::parse_rules(text).with_context(|| expected(choices))?.to_string())
        }
        KOMI => ("KM", terms::komi_value(text.parse().with_context(|| format!("found '{text}'"))?)),
        HANDICAP => {
            ("HA", text.parse::<u16>().ok().with_context(|| expected("a number"))?.to_string())
        }
        RESULT => ("RE", sgf::escaped(free_text)),
        "black" => ("PB", sgf::escaped(free_text)),
        "white" => ("PW", sgf::escaped(free_text)),
        key if facts::KEYS.contains(&key) => (facts::PROPERTY, facts::value(key, text)),
        _ => bail!("found '{}:'; expected a fact such as 'komi: 6.5', or points", excerpt(&key)),
    };
    tree.add(Tree::ROOT, name, &value, line.place);
    Ok(())
}

fn play_line(record: &mut Record, line: Line, options: &Options) -> Result<()> {
    let text = String::from_utf8_lossy(line.before_comment());
    let (mut rest, mut place) = (&*text, line.place);
    while let Some(word) = facts::words(rest).next().filter(|_| !record.has_played(options.moves)) {
        let (gap, after) = rest.split_once(word).unwrap_or_default();
        place = place.after(gap.as_bytes());
        let colour = record.game.standing.to_move;
        if word.eq_ignore_ascii_case("resign") && record.game.ending().is_none() {
            record.resign(colour);
        } else {
            let play = record.game.shape().parse_move(word).ok_or_else(|| {
                place.error(format!(
                    "found '{}'; expected a point such as D4 (there is no column I), pass, \
                     a row of . X O, or SGF",
                    excerpt(word),
                ))
            })?;
            record.referee(Turn { colour, play }, place, &word, options)?;
            record.record_last_turn();
        }
        (rest, place) = (after, place.after(word.as_bytes()));
    }
    Ok(())
}
