//! A game together with its record: the SGF tree that was read, or built as it was played.
//!
//! Every kind of input becomes a tree, and one replay turns a tree into a game.
//! The tree's main line is the game; names, comments and variations ride along.
//! What SGF has no property for is kept in one of our own: see `facts`.

mod diagram;
mod facts;
mod plain;
mod read;
mod replay;
mod terms;
#[cfg(test)]
mod tests;
mod words;

use std::io::{self, Write};

use anyhow::Result;

pub use diagram::{draw_board, write_diagram, write_rows};
pub use facts::parse_points;
pub use read::Source;
pub use replay::is_illegal_move;
pub use terms::Options;

use super::sgf::{self, NodeId, Property, Tree};
use super::{Agreement, Colour, Count, Game, Illegal, Move, Outcome, Turn};

#[derive(Clone, Debug)]
pub struct Record {
    tree: Tree,
    /// The nodes that have been played, from the root.
    line: Vec<NodeId>,
    game: Game,
    /// For a game taken up from a diagram: the last move before it, and that move's number.
    earlier: Option<(usize, Turn)>,
    agreement: Agreement,
    /// How doubtful input was read, each with its place.
    pub notes: Vec<String>,
    /// The rules that a lenient replay let pass.
    pub breaches: Vec<String>,
}

impl Record {
    /// A new game, with any handicap stones set out.
    pub fn new(options: &Options) -> Result<Self> {
        Self::replay(Tree::default(), Vec::new(), options)
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The last move, and its number.
    pub fn last_turn(&self) -> Option<(usize, Turn)> {
        let before = self.earlier.map_or(0, |(number, _)| number);
        let last = self.game.turns().next_back();
        last.map(|turn| (before + self.game.turns().len(), turn)).or(self.earlier)
    }

    /// The number that the next move would have.
    pub fn next_move_number(&self) -> usize {
        self.last_turn().map_or(0, |(number, _)| number) + 1
    }

    pub fn player(&self, colour: Colour) -> Option<String> {
        self.information(player_property(colour))
    }

    pub fn set_player(&mut self, colour: Colour, name: &str) {
        self.set_information(player_property(colour), Some(&sgf::escaped(name)));
    }

    /// The result, as the record words it.
    pub fn result(&self) -> Option<String> {
        self.information("RE")
    }

    /// The result, if the game was lost on time or by forfeit.
    pub fn result_off_the_board(&self) -> Option<String> {
        self.result().filter(|result| {
            let reason = result.split_once('+').unwrap_or_default().1.to_ascii_lowercase();
            matches!(reason.as_str(), "t" | "time" | "f" | "forfeit")
        })
    }

    /// The comment on the position.
    pub fn comment(&self) -> Option<String> {
        self.tree.properties(self.tip()).find(|property| property.name == "C").map(Property::text)
    }

    /// The dead stones and seki that the record names in the position.
    pub fn agreement(&self) -> &Agreement {
        &self.agreement
    }

    /// The count, if the record marks territory or names dead stones or seki.
    pub fn count(&self) -> Option<Count> {
        let is_marked = self.tree.properties(self.tip()).any(Property::is_territory);
        let is_counted = is_marked || self.agreement != Agreement::default();
        is_counted.then(|| self.game.count(&self.agreement).ok())?
    }

    /// Plays a move for the side to move, or changes nothing and says why not.
    pub fn play(&mut self, play: Move) -> Result<(), Illegal> {
        self.game.play(self.game.standing.to_move, play)?;
        self.record_last_turn();
        Ok(())
    }

    fn record_last_turn(&mut self) {
        let Some(turn) = self.game.turns().next_back() else { return };
        self.reopen();
        let value = match turn.play {
            Move::Play(point) => sgf::point_name(point),
            Move::Pass => String::new(),
        };
        let node = self.tree.add_child(self.tip(), None);
        self.tree.append(node, turn.colour.letter().encode_utf8(&mut [0; 4]), &value);
        self.line.push(node);
    }

    /// Takes back the last move. If anything was written on it, it stays as a variation.
    pub fn undo(&mut self) -> Option<Turn> {
        let turn = self.game.undo()?;
        self.reopen();
        loop {
            let node = self.tip();
            let moves = self.tree.properties(node).filter(|found| found.is_move()).count();
            if node == Tree::ROOT || moves > 0 && self.tree.properties(node).any(Property::is_setup)
            {
                self.tree.remove(node, |property| property.is_move());
                return Some(turn);
            }
            self.line.pop();
            if self.tree.properties(node).count() == moves && self.tree.first_child(node).is_none()
            {
                self.tree.remove_first_child(self.tip());
            }
            if moves > 0 {
                return Some(turn);
            }
        }
    }

    pub fn resign(&mut self, loser: Colour) {
        self.forget_result();
        self.game.standing.resigned = Some(loser);
        self.set_information("RE", Some(&Outcome::WinByResignation(loser.opponent()).to_string()));
    }

    /// Lets play go on after two passes or a resignation.
    pub fn resume(&mut self) {
        self.reopen();
        self.game.resume();
    }

    /// Counts the game, and records the result, the territories and what was agreed.
    pub fn settle(&mut self, agreement: Agreement) -> Result<Count> {
        let count = self.game.count(&agreement)?;
        self.forget_result();
        let (tip, shape) = (self.tip(), self.game.shape());
        for (name, territory) in ["TB", "TW"].into_iter().zip(&count.territory.0) {
            territory
                .iter()
                .for_each(|&point| self.tree.append(tip, name, &sgf::point_name(point)));
        }
        for (key, points) in [(facts::DEAD, &agreement.dead), (facts::SEKI, &agreement.seki)] {
            if !points.is_empty() {
                facts::append(&mut self.tree, tip, key, &facts::point_names(shape, points));
            }
        }
        self.set_information("RE", Some(&count.outcome.to_string()));
        self.agreement = agreement;
        Ok(count)
    }

    /// The game is undecided again, even if it was resigned.
    fn reopen(&mut self) {
        self.forget_result();
        self.game.standing.resigned = None;
    }

    fn forget_result(&mut self) {
        self.agreement = Agreement::default();
        self.set_information("RE", None);
        self.tree.remove(self.tip(), facts::is_of_the_count);
    }

    /// As FF[4] in UTF-8.
    pub fn write_sgf(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut copy = self.clone();
        copy.state_terms();
        let (tip, tree) = (self.tip(), &mut copy.tree);
        for node in tree.nodes() {
            let is_pass = |property: Property| {
                property.is_move() && replay::is_pass(property.value, self.game.shape())
            };
            let pass = tree.properties(node).find(|&property| is_pass(property));
            if let Some(name) =
                pass.filter(|pass| !pass.value.is_empty()).map(|p| p.name.to_owned())
            {
                tree.set(node, &name, "");
            }
        }
        // Moves taken back hang from the tip, and must not pass for the main line.
        if tree.first_child(tip).is_some() {
            tree.add_child(tip, None);
        }
        tree.write(out)
    }

    fn tip(&self) -> NodeId {
        self.line.last().copied().unwrap_or(Tree::ROOT)
    }

    fn information(&self, name: &str) -> Option<String> {
        let text = terms::information(&self.tree, name).next()?.text();
        Some(text.split_whitespace().collect::<Vec<_>>().join(" "))
    }

    fn set_information(&mut self, name: &str, value: Option<&str>) {
        for node in terms::opening(&self.tree).collect::<Vec<_>>() {
            self.tree.remove(node, |property| property.name == name);
        }
        if let Some(value) = value {
            self.tree.append(Tree::ROOT, name, value);
        }
    }
}

fn player_property(colour: Colour) -> &'static str {
    match colour {
        Colour::Black => "PB",
        Colour::White => "PW",
    }
}
