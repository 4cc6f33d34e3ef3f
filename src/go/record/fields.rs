//! Fields hold what SGF has no property for, such as the ko point or the captures so far.
//!
//! A field is a key and a value. Under a diagram it is the line `ko: B1`, and
//! in SGF the private property `LIFE[ko:B1]`, which other programs pass over.

use anyhow::{Context, Result, bail, ensure};

use super::Record;
use crate::go::limits::Limit;
use crate::go::sgf::{self, Property};
use crate::go::{BoardShape, Colour, Game, Move, PerColour, Point, Turn};

pub const PROPERTY: &str = "LIFE";

pub const BOARD: &str = "board";
pub const KO_RULE: &str = "ko rule";
pub const LAST_MOVE: &str = "last move";
pub const CAPTURES: &str = "captures";
pub const KO: &str = "ko";
pub const PASSES: &str = "passes";
pub const BUTTON: &str = "button";
pub const DEAD: &str = "dead";
pub const SEKI: &str = "seki";
pub const KEYS: [&str; 9] = [BOARD, KO_RULE, LAST_MOVE, CAPTURES, KO, PASSES, BUTTON, DEAD, SEKI];

pub const TORUS: &str = "torus";

/// The key and the value, if this property is a field.
pub fn of(property: Property<'_>) -> Option<(&str, &str)> {
    (property.name == PROPERTY).then(|| property.value.split_once(':'))?
}

/// Whether this is part of the count: marked territory, or what the players agreed.
pub fn is_part_of_count(property: Property) -> bool {
    property.is_territory() || matches!(of(property), Some((DEAD | SEKI, _)))
}

pub fn value(key: &str, text: &str) -> String {
    format!("{key}:{}", sgf::escaped(text))
}

/// The fields that say that the board is a torus, or that the ko rule is not the rule set's own.
pub fn of_unusual_rules(game: &Game) -> impl Iterator<Item = (&'static str, String)> + use<> {
    let torus = game.shape().is_torus().then(|| (BOARD, TORUS.into()));
    let ko = (game.rules != game.rules.set.into()).then(|| (KO_RULE, game.rules.ko.to_string()));
    torus.into_iter().chain(ko)
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|symbol: char| symbol.is_whitespace() || symbol == ',').filter(|w| !w.is_empty())
}

/// Reads the names of points on the board, with commas or blanks between them.
pub fn parse_points(shape: BoardShape, text: &str) -> Result<Vec<Point>> {
    let point = |word| match shape.parse_move(word) {
        Some(Move::Play(point)) if shape.contains(point) => Ok(point),
        _ => {
            let last = shape.name(Move::Play(Point::new(shape.width() - 1, 0)));
            bail!("found '{word}'; expected a point from A1 to {last}")
        }
    };
    words(text).map(point).collect()
}

pub fn parse_colour(word: &str) -> Option<Colour> {
    match word.trim().to_ascii_lowercase().as_str() {
        "b" | "black" | "1" => Some(Colour::Black),
        "w" | "white" | "2" => Some(Colour::White),
        _ => None,
    }
}

impl Record {
    /// Applies a field about the position. `game_info` reads those about the whole game.
    pub(super) fn apply_field(&mut self, key: &str, text: &str) -> Result<()> {
        let shape = self.game.shape();
        let state = &mut self.game.state;
        let expected =
            |example| format!("found '{text}'; expected something like '{key}: {example}'");
        match key {
            LAST_MOVE => {
                let last =
                    parse_last_move(shape, text).with_context(|| expected("12, White D4"))?;
                Limit::MOVES.check(last.0 + self.game.turns().len())?;
                self.last_before_diagram = Some(last);
            }
            CAPTURES => {
                state.prisoners =
                    parse_captures(text).with_context(|| expected("Black 3, White 0"))?;
            }
            KO => {
                let points = parse_points(shape, text)?;
                ensure!(points.len() == 1, expected("D4"));
                state.ko = Some(points[0]);
            }
            PASSES => {
                state.passes =
                    text.trim().parse::<u8>().ok().with_context(|| expected("1"))?.min(2);
            }
            BUTTON => state.button = Some(parse_colour(text).with_context(|| expected("White"))?),
            DEAD => self.agreement.dead = parse_points(shape, text)?,
            SEKI => self.agreement.seki = parse_points(shape, text)?,
            _ => {}
        }
        Ok(())
    }
}

fn parse_last_move(shape: BoardShape, text: &str) -> Option<(usize, Turn)> {
    let [number, colour, play] = words(text).take(4).collect::<Vec<_>>()[..] else { return None };
    let is_on_board = |play: &Move| !matches!(*play, Move::Play(at) if !shape.contains(at));
    let play = shape.parse_move(play).filter(is_on_board)?;
    Some((number.parse::<u32>().ok()? as usize, Turn { colour: parse_colour(colour)?, play }))
}

fn parse_captures(text: &str) -> Option<PerColour<u32>> {
    let ["Black", black, "White", white] = words(text).take(5).collect::<Vec<_>>()[..] else {
        return None;
    };
    Some(PerColour([black.parse().ok()?, white.parse().ok()?]))
}
