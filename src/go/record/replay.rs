//! Plays a tree's main line.

use std::collections::HashSet;
use std::fmt::{self, Display};

use anyhow::{Context, Error, Result};

use super::{Options, Record, facts, terms};
use crate::format::Place;
use crate::go::sgf::{self, NodeId, Property, Tree};
use crate::go::{Agreement, Colour, Limit, Move, Point, Shape, Turn};
use crate::world::excerpt;

/// Besides an empty value, old programs wrote a point just beyond the board.
pub fn is_pass(value: &str, shape: Shape) -> bool {
    match value.trim_ascii() {
        "" | "pass" => true,
        "tt" => shape.width() <= 19 && shape.height() <= 19,
        "ss" => shape.width() == 18 && shape.height() == 18,
        _ => false,
    }
}

fn not_a_point(Property { name, value, place }: Property) -> Error {
    let value = excerpt(value);
    place.error(format!("found {name}[{value}]; expected a point as two letters, as in {name}[dd]"))
}

fn mover(property: Property) -> Colour {
    if property.name == "B" { Colour::Black } else { Colour::White }
}

impl Record {
    pub(super) fn replay(
        mut tree: Tree,
        mut notes: Vec<String>,
        options: &Options,
    ) -> Result<Self> {
        tree.separate_moves(|property| property.name == "C" || facts::is_of_the_count(property));
        let game = terms::new_game(&tree, options, &mut notes)?;
        let has_stones =
            terms::opening(&tree).any(|node| tree.properties(node).any(Property::is_setup));
        if let Some(stones) = options.handicap.filter(|_| !has_stones) {
            for point in game.shape().handicap_points(stones)? {
                tree.append(Tree::ROOT, "AB", &sgf::point_name(point));
            }
        } else if let Some(stated) = terms::information(&tree, "HA").next()
            && (game.handicap >= 2 && !has_stones)
        {
            notes.push(format!(
                "{}: a handicap is named, but no AB sets out its stones",
                stated.place
            ));
        }
        let (line, agreement, breaches) = Default::default();
        let mut record =
            Self { tree: Tree::default(), line, game, earlier: None, agreement, notes, breaches };
        let left_to_move = record.play_main_line(&tree, options)?;
        record.tree = tree;
        match left_to_move {
            None => record.take_in_ending(),
            Some(colour) => record.cut_at_tip(colour),
        }
        Ok(record)
    }

    /// If it stops before the end, says whose move was next.
    fn play_main_line(&mut self, tree: &Tree, options: &Options) -> Result<Option<Colour>> {
        let mut points_set_up = 0;
        for node in tree.main_line() {
            let play = tree.properties(node).find(|property| property.is_move());
            let has_more = tree.properties(node).any(|property| !property.is_move());
            let is_at_limit = self.has_played(options.moves) && play.is_some();
            if !is_at_limit || node == Tree::ROOT || tree.properties(node).any(Property::is_setup) {
                self.line.push(node);
                self.agreement = Agreement::default();
                if has_more {
                    self.set_up(tree, node, options, &mut points_set_up)?;
                }
            }
            match play {
                Some(play) if is_at_limit => return Ok(Some(mover(play))),
                Some(play) => self.replay_move(play, options)?,
                None => {}
            }
        }
        Ok(None)
    }

    pub(super) fn has_played(&self, limit: Option<usize>) -> bool {
        limit == Some(self.game.turns().len())
    }

    fn give_turn_to(&mut self, colour: Colour) {
        let standing = &mut self.game.standing;
        if standing.to_move != colour {
            (standing.to_move, standing.ko) = (colour, None);
        }
    }

    fn set_up(
        &mut self,
        tree: &Tree,
        node: NodeId,
        options: &Options,
        total: &mut usize,
    ) -> Result<()> {
        let (shape, mut changes) = (self.game.shape(), Vec::new());
        // Where values overlap, they count in the order in which they will be written.
        let has_setup = tree.properties(node).any(Property::is_setup);
        let gathered = if has_setup { tree.gathered(node, &[]) } else { Vec::new() };
        for property in gathered.into_iter().filter(|property| property.is_setup()) {
            let Property { name, value, place } = property;
            let points = sgf::parse_points(value).ok_or_else(|| not_a_point(property))?;
            *total += points.len();
            Limit::SETUP.check(*total).with_context(|| place)?;
            if !points.iter().all(|&point| shape.contains(point)) {
                let fault = format!("{name}[{value}] is off the {} board", shape.size());
                if !options.lenient {
                    return Err(place.error(format!("{fault}; check the size")));
                }
                self.breaches.push(format!("{place}: {fault}"));
            }
            let stone = facts::parse_colour(&name[1..]);
            changes
                .extend(points.into_iter().filter(|&at| shape.contains(at)).map(|at| (at, stone)));
        }
        self.game.set_up(&changes);
        let is_handicap = self.game.handicap >= 2
            && self.game.turns().len() == 0
            && !changes.is_empty()
            && changes.iter().all(|&(_, stone)| stone == Some(Colour::Black));
        let named = tree.properties(node).find(|property| property.name == "PL");
        let named = named.and_then(|property| facts::parse_colour(property.value));
        if let Some(colour) = named.or(is_handicap.then_some(Colour::White)) {
            self.give_turn_to(colour);
        }
        for property in tree.properties(node) {
            if let Some((key, text)) = facts::of(property) {
                self.learn(key, text).with_context(|| property.place)?;
            }
        }
        Ok(())
    }

    fn replay_move(&mut self, property: Property, options: &Options) -> Result<()> {
        let play = if is_pass(property.value, self.game.shape()) {
            Move::Pass
        } else {
            Move::Play(sgf::parse_point(property.value).ok_or_else(|| not_a_point(property))?)
        };
        // Players resume after two passes to settle a dispute; one pass more settles none.
        let passes = self.game.standing.passes;
        self.game.resume();
        let turn = Turn { colour: mover(property), play };
        self.referee(turn, property.place, &format_args!("[{}]", property.value), options)?;
        if play == Move::Pass && passes >= 2 {
            self.game.standing.passes = passes;
        }
        Ok(())
    }

    /// Plays a move of the input. One off the board has no name but its `spelling` there.
    pub(super) fn referee(
        &mut self,
        Turn { colour, play }: Turn,
        place: Place,
        spelling: &dyn std::fmt::Display,
        options: &Options,
    ) -> Result<()> {
        let number = self.next_move_number();
        Limit::MOVES.check(number).with_context(|| place)?;
        let broken = match options.lenient {
            true => self.game.force(colour, play),
            false => self.game.play(colour, play).err(),
        };
        let Some(reason) = broken else { return Ok(()) };
        let shape = self.game.shape();
        let name = match play {
            Move::Play(point) if !shape.contains(point) => spelling.to_string(),
            play => shape.name(play),
        };
        let text = format!("{place}: move {number}, {colour} {name}: {reason}");
        if !options.lenient {
            return Err(IllegalMove(text).into());
        }
        self.breaches.push(text);
        Ok(())
    }

    /// A resignation, and the dead stones: those that stand in the other side's territory.
    fn take_in_ending(&mut self) {
        let result = self.result().unwrap_or_default().to_ascii_lowercase();
        if let Some((winner, "r" | "resign" | "resignation")) = result.split_once('+') {
            self.game.standing.resigned = facts::parse_colour(winner).map(Colour::opponent);
        }
        if !self.game.rules.set.has_dead_stones() {
            self.agreement.dead.clear();
        } else if self.agreement.dead.is_empty() {
            self.agreement.dead = self.stones_in_territory();
        }
    }

    fn stones_in_territory(&self) -> Vec<Point> {
        let marks = self.tree.properties(self.tip()).filter(|mark| mark.is_territory());
        let stones = marks.flat_map(|mark| {
            let invader = facts::parse_colour(&mark.name[1..]).map(Colour::opponent);
            let points = sgf::parse_points(mark.value).unwrap_or_default();
            points.into_iter().filter(move |&point| self.game.board().stone(point) == invader)
        });
        let mut seen = HashSet::new();
        stones.filter(|&stone| seen.insert(stone)).collect()
    }

    /// Drops the moves that were not played, and the result they led to.
    fn cut_at_tip(&mut self, to_move: Colour) {
        let mut tip = self.tip();
        let has_move = |node| self.tree.properties(node).any(Property::is_move);
        let moves = self.line.iter().filter(|&&node| has_move(node)).count();
        if moves > self.game.turns().len() {
            self.tree.remove(tip, |property| property.is_move());
        }
        self.tree.remove_children(tip);
        self.forget_result();
        // Only a move that was dropped said whose turn it is, so now the record must.
        if to_move != self.game.standing.to_move {
            if self.tree.properties(tip).any(Property::is_move) {
                tip = self.tree.add_child(tip, None);
                self.line.push(tip);
            }
            self.tree.remove(tip, |property| matches!(facts::of(property), Some((facts::KO, _))));
            self.tree.set(tip, "PL", &to_move.letter().to_string());
            self.give_turn_to(to_move);
        }
    }
}

/// The input is well formed, but the rules say no.
#[derive(Debug)]
struct IllegalMove(String);

impl Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for IllegalMove {}

pub fn is_illegal_move(error: &Error) -> bool {
    error.is::<IllegalMove>()
}
