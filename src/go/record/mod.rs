//! A game together with its record: the SGF tree that was read, or built as it was played.
//!
//! Every kind of input becomes a tree, and `replay` turns a tree into a game. The tree's main line
//! is the game, and its names, comments and variations are kept so that they can be written again.
//! What SGF has no property for is kept in one of our own: see `fields`.

mod diagram;
mod fields;
mod game_info;
mod markup;
mod read_text;
mod replay;
mod result;
mod source;
mod steps;
#[cfg(test)]
mod tests;
mod write_sgf;

use anyhow::{Result, bail};

pub use diagram::{draw_board, write_diagram, write_rows};
pub use game_info::Options;
pub use markup::{Mark, Marks, Symbol, View};
pub use replay::ReadError;
pub use source::RecordSource;
pub use steps::{Step, Walk};

use self::game_info::Origin;
use super::limits::{GAME, Limit};
use super::sgf::{self, GameTree, NodeId, Property};
use super::{Agreement, Colour, Game, GameEnd, Move, Outcome, PerColour, Turn};
use crate::system::memory::{self, OutOfMemory};
use crate::view::printable;

const PLAYER_PROPERTY: PerColour<&str> = PerColour(["PB", "PW"]);

#[derive(Debug)]
pub struct Record {
    tree: GameTree,
    /// The nodes that have been played, from the root.
    line: Vec<NodeId>,
    game: Game,
    /// If the game starts from a diagram, this is the last move before it, and that move's number.
    last_before_diagram: Option<(usize, Turn)>,
    /// For each `MN`, how many moves came before it, and the number that it gives the next.
    renumberings: Vec<(usize, usize)>,
    agreement: Agreement,
    /// Whether `TB` or `TW` marks the current position.
    marks_territory: bool,
    asked: Options,
    /// Whether an option gave the game another board, rule set, komi or handicap than its input did.
    has_other_terms: bool,
    /// How many of the moves came from SGF, if the game did.
    moves_from_sgf: Option<usize>,
    /// There may be a note on every move, so they share one string, a line each.
    notes: String,
}

impl Record {
    /// A new game, with any handicap stones placed.
    pub fn new(options: &Options) -> Result<Self> {
        Self::replay_from(Origin::Typed, GameTree::new(), Vec::new(), options)
            .map_err(ReadError::into_inner)
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// How doubtful input was read, and which rules a lenient replay let pass.
    pub fn notes(&self) -> impl Iterator<Item = &str> {
        self.notes.lines()
    }

    fn add_note(&mut self, note: &str) -> Result<(), OutOfMemory> {
        let note = printable(note);
        memory::attempt(GAME, || self.notes.try_reserve(note.len() + 1))?;
        self.notes.extend([&note, "\n"]);
        Ok(())
    }

    /// The last move, and its number.
    pub fn last_turn(&self) -> Option<(usize, Turn)> {
        self.last_of(self.game.turns().len())
    }

    /// Returns the last of the first `moves` moves, and its number.
    pub fn last_of(&self, moves: usize) -> Option<(usize, Turn)> {
        let numbered = |index| (self.number_of(index), self.game.turn(index));
        moves.checked_sub(1).map(numbered).or(self.last_before_diagram)
    }

    /// Returns the number shown for the move at this index.
    pub fn number_of(&self, index: usize) -> usize {
        let earlier = self.renumberings.partition_point(|&(start, _)| start <= index);
        let first = (0, self.moves_before_diagram() + 1);
        let &(start, number) = self.renumberings[..earlier].last().unwrap_or(&first);
        number + index - start
    }

    fn moves_before_diagram(&self) -> usize {
        self.last_before_diagram.map_or(0, |(number, _)| number)
    }

    /// Checks that the game may have one more move, and makes room for it.
    fn make_room_for_move(&mut self) -> Result<()> {
        Limit::MOVES.check(self.moves_before_diagram() + self.game.turns().len() + 1)?;
        Ok(self.game.reserve(0)?)
    }

    pub fn player(&self, colour: Colour) -> Option<String> {
        self.info(PLAYER_PROPERTY[colour])
    }

    pub fn set_player(&mut self, colour: Colour, name: &str) -> Result<(), OutOfMemory> {
        self.set_info(PLAYER_PROPERTY[colour], &sgf::escaped(name))
    }

    /// The result, as the record words it.
    pub fn result(&self) -> Option<String> {
        self.info("RE")
    }

    /// The result, if the game was lost on time or by forfeit.
    pub fn result_off_the_board(&self) -> Option<String> {
        self.result().filter(|result| {
            let reason = result.split_once('+').unwrap_or_default().1.to_ascii_lowercase();
            matches!(reason.as_str(), "t" | "time" | "f" | "forfeit")
        })
    }

    /// The comments on the current position.
    pub fn comment(&self) -> Option<String> {
        self.comments_backwards().next().flatten()
    }

    /// The comments on each position, from the current one back to the start.
    pub fn comments_backwards(&self) -> impl Iterator<Item = Option<String>> {
        let has_move = |node: &NodeId| self.tree.has(*node, |found| found.is_move());
        self.line.chunk_by(move |_, next| !has_move(next)).rev().map(|nodes| {
            let properties = nodes.iter().flat_map(|&node| self.tree.properties(node));
            let comments = properties.filter(|found| found.name == "C").map(Property::text);
            comments.reduce(|earlier, later| earlier + "\n" + &later)
        })
    }

    /// The last move and what comes next, for a caption.
    pub fn status_line(&self) -> String {
        self.status_after(self.game.turns().len())
    }

    pub fn status_after(&self, moves: usize) -> String {
        let to_move = format!("{} to move", self.game.state_after(moves).to_move);
        let next = match (self.game.ending(), self.result()) {
            _ if moves < self.game.turns().len() => to_move,
            (Some(GameEnd::Resignation(loser)), Some(result)) => {
                format!("{loser} resigned: {result}")
            }
            (_, Some(result)) => format!("Result: {result}"),
            (Some(_), None) => "Both passed".into(),
            (None, None) => to_move,
        };
        let Some((number, last)) = self.last_of(moves) else { return next };
        format!("Move {number}: {} {}. {next}", last.colour, self.game.shape().name(last.play))
    }

    pub fn rules_line(&self) -> String {
        format!("{} rules, komi {}", self.game.rules.set, self.game.komi)
    }

    /// The dead stones and seki that the record names in the current position.
    pub fn agreement(&self) -> &Agreement {
        &self.agreement
    }

    /// Plays a move for the side to move, or leaves the game as it was and says why not.
    pub fn play(&mut self, play: Move) -> Result<()> {
        self.make_room_for_move()?;
        if let Err(illegal) = self.game.play(self.game.state.to_move, play) {
            bail!("{} is illegal: {illegal}", self.game.shape().name(play));
        }
        Ok(self.record_last_turn().inspect_err(|_| _ = self.game.undo())?)
    }

    fn record_last_turn(&mut self) -> Result<(), OutOfMemory> {
        let Some(turn) = self.game.turns().next_back() else { return Ok(()) };
        self.reopen();
        let value = match turn.play {
            Move::Play(point) => sgf::point_name(point),
            Move::Pass => String::new(),
        };
        memory::grow(&mut self.line, 1, GAME)?;
        let node = self.tree.add_child(self.current_node(), None)?;
        self.tree.add(node, Property::new(turn.colour.letter(), &value))?;
        self.line.push(node);
        Ok(())
    }

    /// Takes back the last move. If anything was written on it, it stays as a variation.
    pub fn undo(&mut self) -> Option<Turn> {
        let turn = self.game.undo()?;
        let left = self.game.turns().len();
        self.renumberings.retain(|&(start, _)| start < left);
        self.moves_from_sgf = self.moves_from_sgf.map(|moves| moves.min(left));
        self.reopen();
        loop {
            let node = self.current_node();
            let has_move = self.tree.has(node, |found| found.is_move());
            if node == GameTree::ROOT || has_move && self.tree.has(node, |found| found.is_setup()) {
                self.tree.remove(node, |property| property.is_move());
                return Some(turn);
            }
            self.line.pop();
            if !self.tree.has(node, |found| !found.is_move())
                && self.tree.first_child(node).is_none()
            {
                self.tree.remove_first_child(self.current_node());
            }
            if has_move {
                return Some(turn);
            }
        }
    }

    pub fn resign(&mut self, loser: Colour) -> Result<(), OutOfMemory> {
        self.forget_result();
        self.set_info("RE", &Outcome::WinByResignation(loser.opponent()).to_string())?;
        self.game.state.resigned = Some(loser);
        Ok(())
    }

    /// Ends the game with no result.
    pub fn abandon(&mut self) -> Result<(), OutOfMemory> {
        self.forget_result();
        self.set_info("RE", &Outcome::Void.to_string())
    }

    /// Lets play go on after two passes or a resignation.
    pub fn resume(&mut self) {
        self.reopen();
        self.game.resume();
    }

    /// Counts the game, and records the result, the territories and what was agreed.
    pub fn record_count(&mut self, agreement: Agreement) -> Result<()> {
        let count = self.game.count(&agreement)?;
        self.forget_result();
        let node = self.current_node();
        let shape = self.game.shape();
        for (name, territory) in ["TB", "TW"].into_iter().zip(&count.territory.0) {
            for &point in territory {
                self.tree.add(node, Property::new(name, &sgf::point_name(point)))?;
            }
        }
        for (key, points) in [(fields::DEAD, &agreement.dead), (fields::SEKI, &agreement.seki)] {
            if !points.is_empty() {
                let value = fields::value(key, &shape.point_names(points, ","));
                self.tree.add(node, Property::new(fields::PROPERTY, &value))?;
            }
        }
        self.set_info("RE", &count.outcome.to_string())?;
        self.agreement = agreement;
        self.marks_territory = count.territory.0.iter().any(|points| !points.is_empty());
        Ok(())
    }

    /// Makes the game undecided again, even if it was resigned.
    fn reopen(&mut self) {
        self.forget_result();
        self.game.state.resigned = None;
    }

    fn forget_result(&mut self) {
        self.agreement = Agreement::default();
        game_info::remove(&mut self.tree, "RE");
        self.marks_territory = false;
        for &node in &self.line[self.closing_start()..] {
            self.tree.remove(node, fields::is_part_of_count);
        }
    }

    fn current_node(&self) -> NodeId {
        self.line.last().copied().unwrap_or(GameTree::ROOT)
    }

    /// The text of a game-info property, with each run of blanks made one space.
    fn info(&self, name: &str) -> Option<String> {
        let text = game_info::values(&self.tree, name).next()?.text();
        Some(text.split_whitespace().flat_map(|word| [" ", word]).skip(1).collect())
    }

    fn set_info(&mut self, name: &str, value: &str) -> Result<(), OutOfMemory> {
        game_info::remove(&mut self.tree, name);
        self.tree.add(GameTree::ROOT, Property::new(name, value))
    }
}
