//! Reads `@TREE`, which lists the nodes of a decision diagram, children first.

use anyhow::{Context, Result};

use super::words::{RuleLine, exactly};
use crate::rule::Diagram;
use crate::system::memory;

/// The cells that a tree asks about, by their places among the nine in reading order.
const FOUR: &[usize] = &[1, 3, 5, 7, 4];
const EIGHT: &[usize] = &[0, 2, 6, 8, 1, 3, 5, 7, 4];

/// The first line is the section's heading.
pub fn read(lines: &[RuleLine]) -> Result<Diagram> {
    let mut states = None;
    let mut order = None;
    let mut count = None;
    let mut levels = Vec::new();
    let mut children = Vec::new();
    for line in &lines[1..] {
        let words = line.words();
        let Some(first) = words.first() else { continue };
        let value = || exactly(2, &words, "one number").map(|words| words[1]);
        match (first.text.to_ascii_lowercase().as_str(), states.zip(order)) {
            ("num_states", _) if levels.is_empty() => {
                states = Some(value()?.number(2..=256, "a number of states")?)
            }
            ("num_nodes", _) => {
                count = Some((value()?.number(1..=1 << 24, "a number of nodes")?, *first))
            }
            ("num_neighbors", _) if levels.is_empty() => {
                order = Some(match value()?.text {
                    "4" => FOUR,
                    "8" => EIGHT,
                    _ => return Err(value()?.unexpected("4 or 8")),
                });
            }
            (_, None) => {
                return Err(first.unexpected("num_states and num_neighbors before the first node"));
            }
            (_, Some((states, order))) => {
                let level = first.number(1..=order.len(), "a level")?;
                memory::grow(&mut children, states, "the rule's tree").context(line.place)?;
                for word in
                    &exactly(1 + states, &words, format_args!("a level and {states} numbers"))?[1..]
                {
                    let is_below = |node: &usize| levels.get(*node) == Some(&(level - 1));
                    children.push(match level {
                        1 => word.number(0..=states - 1, "a state")?,
                        _ => {
                            states
                                * word.text.parse().ok().filter(is_below).ok_or_else(|| {
                                    word.unexpected(format_args!(
                                        "the number of an earlier node of level {}",
                                        level - 1
                                    ))
                                })?
                        }
                    } as u32);
                }
                levels.push(level);
            }
        }
    }
    if let Some((count, word)) = count.filter(|&(count, _)| count != levels.len()) {
        return Err(
            word.error(format_args!("this says {count} nodes, and there are {}", levels.len()))
        );
    }
    let whole = states.zip(order).filter(|(_, order)| levels.last() == Some(&order.len()));
    let (states, order) = whole.ok_or_else(|| {
        lines[lines.len() - 1]
            .place
            .error("the tree ends before its root, whose level is one more than num_neighbors")
    })?;
    Ok(Diagram { states: states as u16, order, root: (children.len() - states) as u32, children })
}
