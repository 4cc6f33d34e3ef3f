//! Builds the `Record` of a game of Go from a parsed SGF file. It plays the main line, and checks
//! each move against the rules of Go.

use std::fmt::Display;

use anyhow::{Context, Error, Result, anyhow};

use super::game_info::Origin;
use super::{Options, Record, fields, game_info};
use crate::go::limits::{GAME, Limit, try_push};
use crate::go::sgf::{self, GameTree, NodeId, Property};
use crate::go::{Agreement, Colour, Game, Move, Turn};
use crate::system::memory::{self, OutOfMemory};
use crate::world::{Place, excerpt};

/// Why a game could not be read.
#[derive(Debug)]
pub enum ReadError {
    /// The input is well formed, but one of its moves breaks the rules.
    IllegalMove(Error),
    Other(Error),
}

impl<E: Into<Error>> From<E> for ReadError {
    fn from(error: E) -> Self {
        Self::Other(error.into())
    }
}

impl ReadError {
    pub fn into_inner(self) -> Error {
        let (Self::IllegalMove(error) | Self::Other(error)) = self;
        error
    }
}

fn not_a_point(Property { name, value, place }: Property) -> Error {
    let value = excerpt(value);
    place.error(format!("found {name}[{value}]; expected a point as two letters, as in {name}[dd]"))
}

fn mover(property: Property) -> Colour {
    if property.name == "B" { Colour::Black } else { Colour::White }
}

/// Sets out the stones of a handicap that the user asks for, or that the record only names.
fn add_handicap_stones(
    tree: &mut GameTree,
    game: &Game,
    options: &Options,
    notes: &mut Vec<String>,
) -> Result<()> {
    if game.handicap < 2 || game_info::has_stones(tree) {
        return Ok(());
    }
    let points = game.shape().handicap_points(game.handicap);
    if options.handicap.is_none()
        && let Some(Property { place, .. }) = game_info::values(tree, "HA").next()
    {
        let mut opening = game_info::opening(tree).flat_map(|node| tree.properties(node));
        let first_mover = opening.find(|found| found.is_move()).map(mover);
        let note = format!("{place}: a handicap is named, but no AB sets out its stones");
        // If Black moves first, those moves may be the handicap.
        if first_mover != Some(Colour::White) || points.is_err() {
            notes.push(note);
            return Ok(());
        }
        notes.push(note + ", so they are put on the star points");
    }
    for point in points? {
        tree.add(GameTree::ROOT, Property::new("AB", &sgf::point_name(point)))?;
    }
    Ok(())
}

impl Record {
    pub(super) fn replay(
        tree: GameTree,
        notes: Vec<String>,
        options: &Options,
    ) -> Result<Self, ReadError> {
        Self::replay_from(Origin::Record, tree, notes, options)
    }

    pub(super) fn replay_from(
        origin: Origin,
        mut tree: GameTree,
        mut notes: Vec<String>,
        options: &Options,
    ) -> Result<Self, ReadError> {
        tree.separate_moves(|found| found.name == "C" || fields::is_part_of_count(found))?;
        let game = game_info::new_game(&tree, origin, options, &mut notes)?;
        let has_other_terms = game_info::has_other_terms(&game, &tree, origin, options);
        add_handicap_stones(&mut tree, &game, options, &mut notes)?;
        let mut record = Self {
            tree: GameTree::new(),
            line: Vec::new(),
            game,
            last_before_diagram: None,
            renumberings: Vec::new(),
            agreement: Agreement::default(),
            marks_territory: false,
            asked: *options,
            has_other_terms,
            moves_from_sgf: None,
            notes: String::new(),
        };
        notes.iter().try_for_each(|note| record.add_note(note))?;
        let left_to_move = record.play_main_line(&tree, options)?;
        record.tree = tree;
        record.moves_from_sgf = (origin == Origin::Record).then(|| record.game.turns().len());
        match left_to_move {
            None => record.read_ending(),
            Some(colour) => record.drop_later_moves(colour)?,
        }
        Ok(record)
    }

    /// Plays the main line. If the options stop it early, this gives the colour of the first move
    /// that was not played.
    fn play_main_line(
        &mut self,
        tree: &GameTree,
        options: &Options,
    ) -> Result<Option<Colour>, ReadError> {
        let mut points_set_up = 0;
        for node in tree.main_line() {
            let play = tree.properties(node).find(|property| property.is_move());
            let is_at_limit = self.has_reached_move_limit(options) && play.is_some();
            if !is_at_limit || node == GameTree::ROOT || tree.has(node, |found| found.is_setup()) {
                try_push(&mut self.line, node)?;
                if self.agreement != Agreement::default()
                    && tree.has(node, |found| self.changes_board(found))
                {
                    self.agreement = Agreement::default();
                }
                if tree.has(node, |found| !found.is_move()) {
                    self.set_up(tree, node, options, &mut points_set_up)?;
                }
            }
            match play {
                Some(play) if is_at_limit => return Ok(Some(mover(play))),
                Some(play) => {
                    let is_forced =
                        tree.has(node, |it| it.name == "KO" && it.value.trim().is_empty());
                    self.replay_move(play, is_forced, options)?;
                }
                None => {}
            }
        }
        Ok(None)
    }

    pub(super) fn has_reached_move_limit(&self, options: &Options) -> bool {
        options.moves == Some(self.game.turns().len())
    }

    fn give_turn_to(&mut self, colour: Colour) {
        let state = &mut self.game.state;
        if state.to_move != colour {
            state.to_move = colour;
            state.ko = None;
        }
    }

    /// Applies all of a node but its move. `total` counts the points set up in the whole game.
    fn set_up(
        &mut self,
        tree: &GameTree,
        node: NodeId,
        options: &Options,
        total: &mut usize,
    ) -> Result<()> {
        let shape = self.game.shape();
        let mut changes = Vec::new();
        // If two properties name one point, the one that will be written later wins.
        for property in tree.grouped(node, |found| found.is_setup(), &[])? {
            let Property { name, value, place } = property;
            let points = sgf::parse_points(value).ok_or_else(|| not_a_point(property))?;
            *total += points.len();
            Limit::SETUP.check(*total).with_context(|| place)?;
            if !points.iter().all(|&point| shape.contains(point)) {
                let fault = format!("{name}[{value}] is off the {} board", shape.size());
                if !options.lenient {
                    return Err(place.error(format!("{fault}; check the size")));
                }
                self.add_note(&format!("{place}: {fault}"))?;
            }
            let stone = fields::parse_colour(&name[1..]);
            memory::grow(&mut changes, points.len(), GAME)?;
            changes
                .extend(points.into_iter().filter(|&at| shape.contains(at)).map(|at| (at, stone)));
        }
        self.game.reserve(changes.len())?;
        self.game.set_up(&changes);
        let is_handicap = self.game.handicap >= 2
            && self.game.turns().len() == 0
            && !changes.is_empty()
            && changes.iter().all(|&(_, stone)| stone == Some(Colour::Black));
        let named = tree.properties(node).find(|property| property.name == "PL");
        let named = named.and_then(|property| fields::parse_colour(property.value));
        if let Some(colour) = named.or(is_handicap.then_some(Colour::White)) {
            self.give_turn_to(colour);
        }
        for property in tree.properties(node) {
            if let Some((key, text)) = fields::of(property) {
                self.apply_field(key, text).with_context(|| property.place)?;
            } else if property.name == "MN" {
                self.renumber(property)?;
            }
        }
        Ok(())
    }

    fn renumber(&mut self, Property { value, place, .. }: Property) -> Result<(), OutOfMemory> {
        match value.trim().parse::<u16>() {
            Ok(number) => {
                try_push(&mut self.renumberings, (self.game.turns().len(), number.into()))
            }
            Err(_) => self.add_note(&format!("{place}: MN[{}] is no move number", excerpt(value))),
        }
    }

    /// `KO[]` says that a move `is_forced`, whether or not it is legal.
    fn replay_move(
        &mut self,
        property: Property,
        is_forced: bool,
        options: &Options,
    ) -> Result<(), ReadError> {
        let play = if sgf::is_pass(property.value, self.game.shape()) {
            Move::Pass
        } else {
            Move::Play(sgf::parse_point(property.value).ok_or_else(|| not_a_point(property))?)
        };
        // A stone after two passes resumes the game, but a third pass leaves it over.
        let passes = self.game.state.passes;
        self.game.resume();
        let turn = Turn { colour: mover(property), play };
        if is_forced && matches!(play, Move::Play(point) if self.game.shape().contains(point)) {
            self.make_room_for_move().with_context(|| property.place)?;
            self.game.force(turn.colour, play);
            return Ok(());
        }
        self.play_as_read(turn, property.place, &format_args!("[{}]", property.value), options)?;
        if play == Move::Pass && passes >= 2 {
            self.game.state.passes = passes;
        }
        Ok(())
    }

    /// Plays a move of the input. A point off the board has no name, so its `spelling` is quoted.
    pub(super) fn play_as_read(
        &mut self,
        Turn { colour, play }: Turn,
        place: Place,
        spelling: &dyn Display,
        options: &Options,
    ) -> Result<(), ReadError> {
        let number = self.number_of(self.game.turns().len());
        self.make_room_for_move().with_context(|| place)?;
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
        match options.lenient {
            true => Ok(self.add_note(&text)?),
            false => Err(ReadError::IllegalMove(anyhow!(text))),
        }
    }

    /// Drops the moves that were not played, and the result they led to.
    fn drop_later_moves(&mut self, to_move: Colour) -> Result<(), OutOfMemory> {
        let mut node = self.current_node();
        let has_move = |tree: &GameTree, node| tree.has(node, |found| found.is_move());
        let moves = self.line.iter().filter(|&&node| has_move(&self.tree, node)).count();
        if moves > self.game.turns().len() {
            self.tree.remove(node, |property| property.is_move());
        }
        self.tree.remove_children(node);
        self.forget_result();
        // The first move that was dropped was out of turn, so a PL property must now say whose turn
        // it is.
        if to_move != self.game.state.to_move {
            if has_move(&self.tree, node) {
                node = self.tree.add_child(node, None)?;
                try_push(&mut self.line, node)?;
            }
            self.tree.remove(node, |found| {
                found.name == "PL" || matches!(fields::of(found), Some((fields::KO, _)))
            });
            self.tree.add(node, Property::new("PL", to_move.letter()))?;
            self.give_turn_to(to_move);
        }
        Ok(())
    }
}
