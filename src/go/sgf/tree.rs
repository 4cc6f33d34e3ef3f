//! One game's tree, kept flat: nodes are numbers, and all text lies in one string.
//!
//! So no depth of variations makes anything recurse, dropping included, and a
//! move costs no allocation. What is removed is only unlinked.

use std::collections::HashMap;
use std::ops::Range;

use crate::format::Place;

pub type NodeId = usize;

#[derive(Clone, Debug)]
pub struct Tree {
    nodes: Vec<Node>,
    entries: Vec<Entry>,
    text: String,
}

#[derive(Clone, Debug, Default)]
struct Node {
    entries: Range<usize>,
    first_child: Option<NodeId>,
    next_sibling: Option<NodeId>,
}

/// A name and then a value, side by side in the text.
#[derive(Clone, Copy, Debug)]
struct Entry {
    name: usize,
    value: usize,
    end: usize,
    place: Place,
}

/// One value of a property. `AB[aa][bb]` is two of these.
#[derive(Clone, Copy, Debug)]
pub struct Property<'a> {
    pub name: &'a str,
    /// With its backslashes, since only the property's type says what a colon means.
    pub value: &'a str,
    pub place: Place,
}

impl Property<'_> {
    /// The value as a reader should see it.
    pub fn text(self) -> String {
        let (mut text, mut symbols) = (String::new(), self.value.chars());
        while let Some(symbol) = symbols.next() {
            match symbol {
                '\\' => text.extend(symbols.next().filter(|&next| next != '\n')),
                _ => text.push(symbol),
            }
        }
        text
    }

    pub fn is_move(self) -> bool {
        matches!(self.name, "B" | "W")
    }

    pub fn is_setup(self) -> bool {
        matches!(self.name, "AB" | "AW" | "AE")
    }

    pub fn is_territory(self) -> bool {
        matches!(self.name, "TB" | "TW")
    }
}

/// The value whose `text` this is.
pub fn escaped(text: &str) -> String {
    text.replace('\\', r"\\").replace(']', r"\]")
}

impl Default for Tree {
    fn default() -> Self {
        Self { nodes: vec![Node::default()], entries: Vec::new(), text: String::new() }
    }
}

impl Tree {
    pub const ROOT: NodeId = 0;

    /// Every node, the unlinked ones too.
    pub fn nodes(&self) -> Range<NodeId> {
        0..self.nodes.len()
    }

    pub fn first_child(&self, node: NodeId) -> Option<NodeId> {
        self.nodes[node].first_child
    }

    pub fn next_sibling(&self, node: NodeId) -> Option<NodeId> {
        self.nodes[node].next_sibling
    }

    pub fn main_line(&self) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(Self::ROOT), |&node| self.first_child(node))
    }

    pub fn properties(&self, node: NodeId) -> impl Iterator<Item = Property<'_>> {
        self.entries[self.nodes[node].entries.clone()].iter().map(|entry| self.property(entry))
    }

    /// A name may come only once in a node, so its values are gathered where it first came.
    /// The `leading` names come before the rest.
    pub fn gathered(&self, node: NodeId, leading: &[&'static str]) -> Vec<Property<'_>> {
        let mut ranks: HashMap<&str, usize> = leading.iter().copied().zip(0..).collect();
        let mut properties: Vec<_> = self.properties(node).collect();
        properties.sort_by_cached_key(|property| {
            let next = ranks.len();
            *ranks.entry(property.name).or_insert(next)
        });
        properties
    }

    /// How many nodes and values it has held, and their bytes.
    pub fn bulk(&self) -> (usize, usize) {
        (self.nodes.len() + self.entries.len(), self.text.len())
    }

    fn property(&self, entry: &Entry) -> Property<'_> {
        let (name, value) =
            (&self.text[entry.name..entry.value], &self.text[entry.value..entry.end]);
        Property { name, value, place: entry.place }
    }

    /// A new node, which comes after `elder` among the children, or else first.
    pub fn add_child(&mut self, parent: NodeId, elder: Option<NodeId>) -> NodeId {
        let child = self.nodes.len();
        let link = match elder {
            Some(elder) => &mut self.nodes[elder].next_sibling,
            None => &mut self.nodes[parent].first_child,
        };
        let next_sibling = link.replace(child);
        self.nodes.push(Node { next_sibling, ..Node::default() });
        child
    }

    /// Makes a row of nodes of any that holds several moves, which SGF forbids. What
    /// `is_about_the_end` goes with the last move, and the rest stays with the first.
    pub fn separate_moves(&mut self, is_about_the_end: impl Fn(Property) -> bool) {
        for mut node in self.nodes() {
            let moves = self.properties(node).filter(|property| property.is_move()).count();
            if moves < 2 {
                continue;
            }
            let (range, mut numbers) = (self.nodes[node].entries.clone(), 0..moves);
            let with_its_move = |entry: &Entry| match self.property(entry) {
                property if property.is_move() => (numbers.next(), *entry),
                property if is_about_the_end(property) => (Some(moves - 1), *entry),
                _ => (Some(0), *entry),
            };
            let mut sorted: Vec<_> =
                self.entries[range.clone()].iter().map(with_its_move).collect();
            sorted.sort_by_key(|&(number, _)| number);
            let (children, mut start) = (self.nodes[node].first_child.take(), range.start);
            for group in sorted.chunk_by(|one, other| one.0 == other.0) {
                if start > range.start {
                    node = self.add_child(node, None);
                }
                self.nodes[node].entries = start..start + group.len();
                for &(_, entry) in group {
                    self.entries[start] = entry;
                    start += 1;
                }
            }
            self.nodes[node].first_child = children;
        }
    }

    pub fn remove_first_child(&mut self, node: NodeId) {
        self.nodes[node].first_child =
            self.first_child(node).and_then(|old| self.next_sibling(old));
    }

    pub fn remove_children(&mut self, node: NodeId) {
        self.nodes[node].first_child = None;
    }

    /// Adds a value that was read at `place`.
    pub fn add(&mut self, node: NodeId, name: &str, value: &str, place: Place) {
        let range = &mut self.nodes[node].entries;
        // A node's entries lie together, and can grow only at the end of all.
        if range.end != self.entries.len() {
            let start = self.entries.len();
            self.entries.extend_from_within(range.clone());
            *range = start..self.entries.len();
        }
        range.end += 1;
        let start = self.text.len();
        self.text.push_str(name);
        self.text.push_str(value);
        let end = self.text.len();
        self.entries.push(Entry { name: start, value: start + name.len(), end, place });
    }

    /// Adds a value that no file holds yet.
    pub fn append(&mut self, node: NodeId, name: &str, value: &str) {
        self.add(node, name, value, Place::line(1));
    }

    pub fn remove(&mut self, node: NodeId, mut is_unwanted: impl FnMut(Property) -> bool) {
        let Range { start, end } = self.nodes[node].entries;
        let mut kept = start;
        for at in start..end {
            if !is_unwanted(self.property(&self.entries[at])) {
                self.entries[kept] = self.entries[at];
                kept += 1;
            }
        }
        self.nodes[node].entries.end = kept;
    }

    pub fn set(&mut self, node: NodeId, name: &str, value: &str) {
        self.remove(node, |old| old.name == name);
        self.append(node, name, value);
    }
}
