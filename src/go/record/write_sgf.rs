//! Writes a record as SGF, in FF[4] and UTF-8.
//!
//! The tree is written as it stands, except that the root states the size, and every pass is spelt
//! as an empty value. The komi and the rules are stated only if the record or the user gave them,
//! or the game was played here: a default is no fact about someone else's game.

use std::io::Write;

use super::game_info::{self, komi_value, size_value};
use super::{Record, fields};
use crate::go::sgf::{self, GameTree, Property, Writer};
use crate::go::{Game, RuleSet, Score};
use crate::world::WriteError;

/// These are taken out of the opening nodes, and written afresh in the root.
const RESTATED: [&str; 5] = ["GM", "FF", "CA", "SZ", "HA"];

impl Record {
    /// An upper bound on the memory that `write_sgf` takes, which is a pair of indices for each
    /// value and one for each variation.
    pub fn bytes_to_write(&self) -> usize {
        16 * self.tree.parts()
    }

    pub(in crate::go) fn write_sgf(&self, out: &mut dyn Write) -> Result<(), WriteError> {
        let tree = &self.tree;
        let shape = self.game.shape();
        // These come first, so that a reader knows the charset before it meets any text.
        let size = size_value(shape.size());
        let header = [("GM", "1"), ("FF", "4"), ("CA", "UTF-8"), ("SZ", &size)];
        let restated = self.restated_game_info();
        let restates =
            |name: &str| matches!(name, "KM" | "RU") && restated.iter().any(|it| it.0 == name);
        let is_old_pass = |found: Property| {
            found.is_move() && !found.value.is_empty() && sgf::is_pass(found.value, shape)
        };
        let mut opening = game_info::opening(tree).peekable();
        Writer::new(out).tree(tree, self.current_node(), |writer, node| {
            let is_root = node == GameTree::ROOT;
            let is_opening = opening.next_if_eq(&node).is_some();
            let is_restated = |found: Property| match fields::of(found) {
                Some((fields::BOARD | fields::KO_RULE, _)) => is_root,
                _ => RESTATED.contains(&found.name) || restates(found.name),
            };
            let is_kept =
                |found: Property| !(is_opening && is_restated(found) || is_old_pass(found));

            let mut added = Vec::new();
            if is_root {
                added.extend(restated.iter().map(|(name, value)| Property::new(name, value)));
            }
            let pass = tree.properties(node).find(|&found| is_old_pass(found));
            added.extend(pass.map(|pass| Property::new(pass.name, "")));
            let header = if is_root { &header[..] } else { &[] };
            let header = header.iter().map(|(name, value)| Property::new(name, value));
            Ok(writer.node(header.chain(tree.grouped(node, is_kept, &added)?))?)
        })
    }

    /// The names and values that end the root node.
    fn restated_game_info(&self) -> Vec<(&'static str, String)> {
        let Game { rules, komi, handicap, .. } = self.game;
        let tree = &self.tree;
        let mut info = Vec::new();
        let is_played_here =
            self.moves_from_sgf.is_none_or(|moves| moves < self.game.turns().len());
        let stated = game_info::stated_komi(tree);
        let has_komi = stated.and_then(|it| game_info::meant_komi(tree, it.value, rules.set));
        if self.asked.komi.is_some() || is_played_here || has_komi.is_some() {
            // In a record from Fox, a bare 0 would read back as the usual komi.
            let is_misread = komi == Score(0) && game_info::is_from_fox(tree);
            info.push(("KM", if is_misread { "0.0".into() } else { komi_value(komi) }));
        }
        // The record's own name for its rules stays if it is right, so Korean does not turn Japanese.
        let stated = game_info::values(tree, "RU").next();
        let stated = stated.map(|name| RuleSet::named(name.value.trim()).unwrap_or_default());
        // Where the komi implied the rules, or would now seem to, they must be named to stay the same.
        let hangs_on_komi = rules.set != RuleSet::default() || game_info::is_japanese_komi(komi);
        if (self.asked.rules.is_some() || is_played_here || hangs_on_komi)
            && stated != Some(rules.set)
        {
            info.push(("RU", rules.set.to_string()));
        }
        if handicap > 0 {
            info.push(("HA", handicap.to_string()));
        }
        let unusual = fields::of_unusual_rules(&self.game);
        info.extend(unusual.map(|(key, text)| (fields::PROPERTY, fields::value(key, &text))));
        info
    }
}
