//! Writes a record as SGF, in FF[4] and UTF-8.
//!
//! The tree is written as it stands, except that the root states the size, komi and rules that the
//! game was really played under, and every pass is spelt as an empty value.

use std::io::Write;

use super::game_info::{self, komi_value, parse_rules, size_value};
use super::{Record, fields};
use crate::go::Game;
use crate::go::sgf::{self, Property, Tree, Writer};
use crate::world::WriteError;

/// These are taken out of the opening nodes, and written afresh in the root.
const RESTATED: [&str; 6] = ["GM", "FF", "CA", "SZ", "KM", "HA"];

impl Record {
    /// No less than the memory that `write_sgf` takes: a pair of indices a value, and one a variation.
    pub fn bytes_to_write(&self) -> usize {
        16 * self.tree.parts()
    }

    pub(in crate::go) fn write_sgf(&self, out: &mut dyn Write) -> Result<(), WriteError> {
        let (tree, shape) = (&self.tree, self.game.shape());
        // These come first, so that a reader knows the charset before it meets any text.
        let size = size_value(shape.size());
        let header = [("GM", "1"), ("FF", "4"), ("CA", "UTF-8"), ("SZ", &size)];
        let restated = self.restated_game_info();
        let restates_rules = restated.iter().any(|&(name, _)| name == "RU");
        let is_old_pass = |found: Property| {
            found.is_move() && !found.value.is_empty() && sgf::is_pass(found.value, shape)
        };
        let mut opening = game_info::opening(tree).peekable();
        Writer::new(out).tree(tree, self.current_node(), |writer, node| {
            let (is_root, is_opening) = (node == Tree::ROOT, opening.next_if_eq(&node).is_some());
            let is_restated = |found: Property| match fields::of(found) {
                Some((fields::BOARD | fields::KO_RULE, _)) => is_root,
                _ => RESTATED.contains(&found.name) || found.name == "RU" && restates_rules,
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
        let mut info = vec![("KM", komi_value(komi))];
        // The record's own name for its rules stays if it is right, so Korean does not turn Japanese.
        let stated = game_info::values(&self.tree, "RU").next();
        if stated.map(|name| parse_rules(name.value.trim()).unwrap_or_default()) != Some(rules.set)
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
