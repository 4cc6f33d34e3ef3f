//! Finds a record's result: the one that it states, or a count by the dead stones that it marks.
//!
//! Few records say which stones are dead, and counting them all as alive often names the wrong
//! winner. So a record is counted only if someone has named the dead stones, or none can be dead.

use std::collections::HashSet;

use anyhow::Result;

use super::{Record, fields};
use crate::go::sgf::{self, NodeId, Property};
use crate::go::{Agreement, Colour, Count, Outcome, Point, Tax};

impl Record {
    /// The result that an SGF record states, unless an option has changed the game or its count.
    /// Those that we could have reached ourselves are spelt as we spell them.
    pub fn standing_result(&self) -> Option<String> {
        let result = self.result().filter(|result| result != "?")?;
        let stands = self.moves_from_sgf.is_some() && !self.has_other_terms;
        stands.then(|| Outcome::read(&result).map_or(result, |outcome| outcome.to_string()))
    }

    /// Whether the record states the result of a count, under terms that an option has changed.
    pub fn has_outdated_result(&self) -> bool {
        let outcome = self.result().and_then(|result| Outcome::read(&result));
        self.has_other_terms && matches!(outcome, Some(Outcome::Win(..) | Outcome::Draw))
    }

    /// Whether the record marks territory, or names dead stones or seki, in the current position.
    pub fn is_marked(&self) -> bool {
        self.marks_territory || self.agreement != Agreement::default()
    }

    /// Whether the record's own agreement is enough for a count. Whoever types points or a board
    /// has the position in view, and is taken to have named all that is dead.
    pub fn knows_dead_stones(&self) -> bool {
        let board = self.game.board();
        let has_stones = |colour| board.shape().points().any(|at| board.stone(at) == Some(colour));
        self.moves_from_sgf.is_none()
            || self.is_marked()
            || !self.game.rules.set.has_dead_stones()
            || !Colour::BOTH.into_iter().all(has_stones)
    }

    /// The count by the record's marks, unless that contradicts the result which it states.
    pub fn count(&self) -> Option<Count> {
        let count = self.is_marked().then(|| self.game.count(&self.agreement).ok())??;
        let stated = self.standing_result();
        stated.is_none_or(|result| !count.outcome.differs_from(&result)).then_some(count)
    }

    /// Reads the names of points on this board, with commas or blanks between them.
    pub fn parse_points(&self, text: &str) -> Result<Vec<Point>> {
        fields::parse_points(self.game.shape(), text)
    }

    /// Finds a resignation in the result, and dead stones and seki in the marked territory.
    pub(super) fn read_ending(&mut self) {
        let outcome = self.result().and_then(|result| Outcome::read(&result));
        if let Some(Outcome::WinByResignation(winner)) = outcome {
            self.game.state.resigned = Some(winner.opponent());
        }
        let is_marked = |&node: &NodeId| self.tree.has(node, |found| found.is_territory());
        self.marks_territory = self.line[self.closing_start()..].iter().any(is_marked);
        if !self.game.rules.set.has_dead_stones() {
            self.agreement.dead.clear();
        } else if self.agreement.dead.is_empty() {
            self.agreement.dead = self.stones_in_opposing_territory();
        }
        if self.marks_territory
            && self.agreement.seki.is_empty()
            && self.game.rules.set.terms().tax != Tax::None
        {
            self.agreement.seki = self.stones_beside_unmarked_eyes();
        }
    }

    /// Returns the index in `line` of the first closing node. The closing nodes are the last ones,
    /// which all show the current board.
    pub(super) fn closing_start(&self) -> usize {
        let changes = |&node: &NodeId| self.tree.has(node, |found| self.changes_board(found));
        self.line.iter().rposition(changes).unwrap_or(0)
    }

    pub(super) fn changes_board(&self, property: Property) -> bool {
        property.is_setup()
            || property.is_move() && !sgf::is_pass(property.value, self.game.shape())
    }

    /// Returns a side's territory, from the last closing node that marks any.
    fn marked_territory(&self, colour: Colour) -> impl Iterator<Item = Point> {
        let is_mark = move |it: Property| it.is_territory() && it.name.ends_with(colour.letter());
        let closing = &self.line[self.closing_start()..];
        let node = closing.iter().rfind(|&&node| self.tree.has(node, is_mark));
        let properties = node.into_iter().flat_map(|&node| self.tree.properties(node));
        let marks = properties.filter(move |&found| is_mark(found));
        let mut seen = HashSet::new();
        (marks.flat_map(|mark| sgf::parse_points(mark.value).unwrap_or_default()))
            .filter(move |&point| seen.insert(point))
    }

    fn stones_in_opposing_territory(&self) -> Vec<Point> {
        let invaders = |colour: Colour| {
            let is_invader =
                move |&at: &Point| self.game.board().stone(at) == Some(colour.opponent());
            self.marked_territory(colour).filter(is_invader)
        };
        Colour::BOTH.into_iter().flat_map(invaders).collect()
    }

    /// SGF has no mark for seki, but leaves its eyes unmarked. This gives one stone of each chain
    /// that has an eye and a shared liberty, and no marked territory beside it.
    fn stones_beside_unmarked_eyes(&self) -> Vec<Point> {
        let board = self.game.board();
        let shape = board.shape();
        let marked: HashSet<_> =
            Colour::BOTH.into_iter().flat_map(|colour| self.marked_territory(colour)).collect();
        // Marks that lie only on dead stones say nothing about eyes.
        let marks_empty_points = marked.iter().any(|&at| board.stone(at).is_none());
        let Some(count) = self.game.count(&self.agreement).ok().filter(|_| marks_empty_points)
        else {
            return Vec::new();
        };
        let mut seen: HashSet<_> = count.dead.iter().copied().collect();
        let mut in_seki = Vec::new();
        for stone in shape.points() {
            let Some(colour) = board.stone(stone).filter(|_| !seen.contains(&stone)) else {
                continue;
            };
            let chain: Vec<_> = board.chain(stone).collect();
            let beside = || chain.iter().flat_map(|&at| shape.neighbours(at));
            let is_eye = |at: Point| count.territory[colour].binary_search(&at).is_ok();
            if beside().any(is_eye)
                && beside().any(|at| board.stone(at).is_none() && !is_eye(at))
                && !beside().any(|at| marked.contains(&at))
            {
                in_seki.push(stone);
            }
            seen.extend(chain);
        }
        in_seki
    }
}
