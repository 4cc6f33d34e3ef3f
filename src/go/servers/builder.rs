//! What the three readers share: text that knows its place, and the tree that they fill.

use std::str::FromStr;

use anyhow::{Context, Error, Result};

use crate::go::limits::{Limit, check_room_for_copies, try_push};
use crate::go::sgf::{self, Charset, GameTree, NodeId, Property};
use crate::go::{BoardShape, Colour, Move, PerColour, Point, Score};
use crate::world::{Place, Size, Topology, excerpt};

/// A piece of one line, with no blanks around it.
#[derive(Clone, Copy)]
pub struct Span<'a> {
    pub text: &'a str,
    pub place: Place,
}

pub fn lines(text: &str) -> impl Iterator<Item = Span<'_>> + Clone {
    text.lines().zip(1..).map(|(text, line)| Span { text, place: Place::line(line) }.part(text))
}

impl<'a> Span<'a> {
    /// `part` must be a slice of this span's text.
    fn part(self, part: &'a str) -> Self {
        let text = part.trim();
        let offset = text.as_ptr().addr() - self.text.as_ptr().addr();
        Self { text, place: self.place.after(&self.text.as_bytes()[..offset]) }
    }

    /// The first `N` pieces. Those that are missing are empty.
    fn first<const N: usize>(self, mut pieces: impl Iterator<Item = &'a str>) -> [Self; N] {
        let end = &self.text[self.text.len()..];
        std::array::from_fn(|_| self.part(pieces.next().unwrap_or(end)))
    }

    pub fn words<const N: usize>(self) -> [Self; N] {
        self.first(self.text.split_whitespace())
    }

    /// The last field takes all that is left.
    pub fn fields<const N: usize>(self, separator: char) -> [Self; N] {
        self.first(self.text.splitn(N, separator))
    }

    /// What follows the first `marker`.
    pub fn after(self, marker: &str) -> Option<Self> {
        Some(self.part(self.text.split_once(marker)?.1))
    }

    /// What precedes the first `marker`, or all if there is none.
    pub fn before(self, marker: &str) -> Self {
        self.text.split_once(marker).map_or(self, |(start, _)| self.part(start))
    }

    pub fn parse<T: FromStr>(self, expected: &str) -> Result<T> {
        self.text.parse().map_err(|_| self.unexpected(expected))
    }

    pub fn unexpected(self, expected: &str) -> Error {
        self.place.error(match self.text {
            "" => format!("found nothing; expected {expected}"),
            text => format!("found '{}'; expected {expected}", excerpt(text)),
        })
    }
}

pub struct Builder {
    tree: GameTree,
    /// The root, and then the node of each move.
    nodes: Vec<NodeId>,
    shape: BoardShape,
    notes: Vec<String>,
}

impl Builder {
    /// Starts a tree, and decodes the file. The charset is guessed, with a preference for `likely`.
    pub fn new(bytes: &[u8], likely: &str) -> Result<(Self, String)> {
        let start = Place::line(1);
        Limit::TEXT.check(bytes.len()).context(start)?;
        check_room_for_copies(bytes)?;
        let charset = Charset::guess(bytes, likely).map_err(|error| start.error(error))?;
        let (text, warning) = charset.decode(bytes);
        let builder = Self {
            tree: GameTree::new(),
            nodes: vec![GameTree::ROOT],
            shape: BoardShape::new(Size::new(19, 19), Topology::Bounded)?,
            notes: Vec::from_iter(warning),
        };
        Ok((builder, text))
    }

    pub fn finish(self) -> (GameTree, Vec<String>) {
        (self.tree, self.notes)
    }

    pub fn note(&mut self, place: Place, text: &str) {
        self.notes.push(format!("{place}: {text}"));
    }

    pub fn shape(&self) -> BoardShape {
        self.shape
    }

    pub fn moves(&self) -> usize {
        self.nodes.len() - 1
    }

    fn add(&mut self, node: NodeId, name: &str, text: &str, place: Place) -> Result<()> {
        Limit::SGF_PARTS.check(self.tree.parts() + 1).context(place)?;
        Ok(self.tree.add(node, Property { name, value: &sgf::escaped(text), place })?)
    }

    /// Adds a property to the root, unless its text is empty.
    pub fn info(&mut self, name: &str, text: &str, place: Place) -> Result<()> {
        if text.is_empty() { Ok(()) } else { self.add(GameTree::ROOT, name, text, place) }
    }

    pub fn size(&mut self, size: Span) -> Result<()> {
        let side = size.parse("the size of the board, such as 19")?;
        self.shape =
            BoardShape::new(Size::new(side, side), Topology::Bounded).context(size.place)?;
        self.info("SZ", &side.to_string(), size.place)
    }

    pub fn player(&mut self, colour: Colour, name: &str, rank: &str, place: Place) -> Result<()> {
        self.info(PerColour(["PB", "PW"])[colour], name.trim(), place)?;
        self.info(PerColour(["BR", "WR"])[colour], &sgf_rank(rank.trim()), place)
    }

    /// Takes the day from text such as `2016- 3-26-17-29`, `2019/03/08` or `20170316 [09:37]`.
    pub fn date(&mut self, date: Span) -> Result<()> {
        let numbers = date.text.split(|symbol: char| !symbol.is_ascii_digit());
        let numbers = numbers.filter_map(|digits| digits.parse::<u32>().ok()).take(3);
        let (year, month, day) = match Vec::from_iter(numbers)[..] {
            [all, ..] if all >= 10_000_000 => (all / 10_000, all / 100 % 100, all % 100),
            [year, month, day] => (year, month, day),
            _ => return Ok(()),
        };
        if !matches!((year, month, day), (1000..=9999, 1..=12, 1..=31)) {
            return Ok(());
        }
        self.info("DT", &format!("{year}-{month:02}-{day:02}"), date.place)
    }

    /// The Korean servers name no rules. They count territory, except in the games that they relay
    /// from China, which have its komi.
    pub fn korean_komi(&mut self, komi: Score, place: Place) -> Result<()> {
        self.info("KM", &komi.to_string(), place)?;
        self.info("RU", if komi == Score(750) { "Chinese" } else { "Korean" }, place)
    }

    /// Sets out a handicap on the customary points, and gives the number of stones.
    pub fn fixed_handicap(&mut self, handicap: Span) -> Result<usize> {
        let stones = handicap.parse("the number of handicap stones, such as 0")?;
        let points = self.shape.handicap_points(stones).context(handicap.place)?;
        if !points.is_empty() {
            self.info("HA", &stones.to_string(), handicap.place)?;
        }
        points.iter().try_for_each(|&point| self.set_up(Colour::Black, point, handicap.place))?;
        Ok(points.len())
    }

    pub fn set_up(&mut self, colour: Colour, point: Point, place: Place) -> Result<()> {
        let name = PerColour(["AB", "AW"])[colour];
        self.add(self.nodes[self.moves()], name, &sgf::point_name(point), place)
    }

    /// The point in this column and row, which count from 0 at the top left.
    pub fn point(&self, column: i16, row: i16, spelling: Span) -> Result<Point> {
        let point = Some(Point::new(column, row)).filter(|&point| self.shape.contains(point));
        point.ok_or_else(|| {
            spelling.unexpected(&format!("a point of the {} board", self.shape.size()))
        })
    }

    pub fn play(&mut self, colour: Colour, play: Move, place: Place) -> Result<()> {
        Limit::MOVES.check(self.moves() + 1).context(place)?;
        let node = self.tree.add_child(self.nodes[self.moves()], None)?;
        try_push(&mut self.nodes, node)?;
        let value = match play {
            Move::Play(point) => sgf::point_name(point),
            Move::Pass => String::new(),
        };
        self.add(node, colour.letter(), &value, place)
    }

    /// Adds a comment to the position after `moves` moves, if that exists and has no comment yet.
    pub fn comment(&mut self, moves: usize, text: &str, place: Place) -> Result<()> {
        match self.nodes.get(moves) {
            Some(&node) if !text.is_empty() && !self.tree.has(node, |it| it.name == "C") => {
                self.add(node, "C", text, place)
            }
            _ => Ok(()),
        }
    }
}

/// A rank as SGF spells it, such as `3d`. One that is not understood stays as it is.
fn sgf_rank(rank: &str) -> String {
    let grade = rank.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    let number = &rank[..rank.len() - grade.len()];
    match grade.trim_end_matches('*') {
        _ if number.is_empty() => rank.into(),
        "K" | "급" | "级" | "級" => format!("{number}k"),
        "D" | "단" | "段" => format!("{number}d"),
        "P" | "DP" => format!("{number}p"),
        _ => rank.into(),
    }
}
