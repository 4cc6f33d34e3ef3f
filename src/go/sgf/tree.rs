//! One game's tree, kept flat: nodes are numbers, and all text lies in one string.
//!
//! So no depth of variations makes anything recurse, not even `drop`, and a move costs no
//! allocation of its own. What is removed is only unlinked. Indices and places take 32 bits, which
//! is enough because an input is at most 1G and the memory budget at most 4G.

use std::num::NonZeroU32;
use std::ops::Range;

use crate::go::limits::{GAME, check_room_for_copies, try_push};
use crate::system::memory::{self, OutOfMemory};
use crate::world::Place;

pub type NodeId = u32;

#[derive(Debug)]
pub struct GameTree {
    nodes: Vec<GameNode>,
    entries: Vec<StoredProperty>,
    text: String,
}

/// The root is node 0, and no link leads to it.
#[derive(Debug, Default)]
struct GameNode {
    entries: Range<u32>,
    first_child: Option<NonZeroU32>,
    next_sibling: Option<NonZeroU32>,
}

/// A stored `Property`. Its name is `text[start..middle]`, and its value `text[middle..end]`.
#[derive(Clone, Copy, Debug)]
struct StoredProperty {
    start: u32,
    middle: u32,
    end: u32,
    line: u32,
    column: u32,
}

impl StoredProperty {
    #[inline]
    fn property(self, text: &str) -> Property<'_> {
        Property {
            name: &text[self.start as usize..self.middle as usize],
            value: &text[self.middle as usize..self.end as usize],
            place: Place { line: self.line.into(), column: self.column.into() },
        }
    }
}

/// One value of a property. `AB[aa][bb]` is two of these.
#[derive(Clone, Copy, Debug)]
pub struct Property<'a> {
    pub name: &'a str,
    /// The value keeps its backslashes, since only the property's type says what a colon means.
    pub value: &'a str,
    pub place: Place,
}

impl<'a> Property<'a> {
    /// A property that was not read from a file.
    pub fn new(name: &'a str, value: &'a str) -> Self {
        Self { name, value, place: Place::line(1) }
    }

    /// The value with its escapes undone.
    pub fn text(self) -> String {
        let mut text = String::with_capacity(self.value.len());
        let mut symbols = self.value.chars();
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

/// The inverse of `Property::text`.
pub fn escaped(text: &str) -> String {
    text.replace('\\', r"\\").replace(']', r"\]")
}

impl GameTree {
    pub const ROOT: NodeId = 0;

    pub fn new() -> Self {
        Self { nodes: vec![GameNode::default()], entries: Vec::new(), text: String::new() }
    }

    /// Counts the nodes and values that the tree has held, including removed ones.
    pub fn parts(&self) -> usize {
        self.nodes.len() + self.entries.len()
    }

    pub fn text_bytes(&self) -> usize {
        self.text.len()
    }

    fn node_mut(&mut self, node: NodeId) -> &mut GameNode {
        &mut self.nodes[node as usize]
    }

    fn entry_range(&self, node: NodeId) -> Range<usize> {
        let Range { start, end } = self.nodes[node as usize].entries;
        start as usize..end as usize
    }

    pub fn first_child(&self, node: NodeId) -> Option<NodeId> {
        self.nodes[node as usize].first_child.map(NonZeroU32::get)
    }

    pub fn next_sibling(&self, node: NodeId) -> Option<NodeId> {
        self.nodes[node as usize].next_sibling.map(NonZeroU32::get)
    }

    pub fn main_line(&self) -> impl Iterator<Item = NodeId> {
        std::iter::successors(Some(Self::ROOT), |&node| self.first_child(node))
    }

    pub fn properties(&self, node: NodeId) -> impl Iterator<Item = Property<'_>> {
        self.entries[self.entry_range(node)].iter().map(|entry| entry.property(&self.text))
    }

    pub fn has(&self, node: NodeId, is_wanted: impl FnMut(Property) -> bool) -> bool {
        self.properties(node).any(is_wanted)
    }

    /// The properties of a node that are kept, and then the `added` ones. SGF allows a name only
    /// once in a node, so each name's values are grouped where it first comes.
    pub fn grouped<'a>(
        &'a self,
        node: NodeId,
        is_kept: impl Fn(Property) -> bool,
        added: &[Property<'a>],
    ) -> Result<impl Iterator<Item = Property<'a>>, OutOfMemory> {
        let entries = &self.entries[self.entry_range(node)];
        let property = move |index: u32| match entries.get(index as usize) {
            Some(entry) => entry.property(&self.text),
            None => added[index as usize - entries.len()],
        };
        // Each pair is to hold the index of the first property with that name, and then its own.
        let mut order = Vec::new();
        let count = entries.len() + added.len();
        memory::grow(&mut order, count, GAME)?;
        let is_wanted = |&index: &u32| index as usize >= entries.len() || is_kept(property(index));
        order.extend((0..count as u32).filter(is_wanted).map(|index| (index, index)));
        order.sort_unstable_by_key(|&(_, index)| (property(index).name, index));
        for group in order.chunk_by_mut(|a, b| property(a.1).name == property(b.1).name) {
            let first = group[0].1;
            group.iter_mut().for_each(|pair| pair.0 = first);
        }
        order.sort_unstable();
        Ok(order.into_iter().map(move |(_, index)| property(index)))
    }

    /// Adds a node after the child `previous`, or else as the first child.
    pub fn add_child(
        &mut self,
        parent: NodeId,
        previous: Option<NodeId>,
    ) -> Result<NodeId, OutOfMemory> {
        let child = self.nodes.len() as NodeId;
        try_push(&mut self.nodes, GameNode::default())?;
        let link = match previous {
            Some(previous) => &mut self.node_mut(previous).next_sibling,
            None => &mut self.node_mut(parent).first_child,
        };
        self.node_mut(child).next_sibling = std::mem::replace(link, NonZeroU32::new(child));
        Ok(child)
    }

    /// SGF forbids several moves in one node, so each such node becomes a line of nodes. Properties
    /// for which `goes_last` is true join the last move, and the rest stay with the first.
    pub fn separate_moves(&mut self, goes_last: fn(Property) -> bool) -> Result<(), OutOfMemory> {
        for mut node in 0..self.nodes.len() as NodeId {
            let range = self.entry_range(node);
            let text = &self.text;
            let entries = &mut self.entries[range.clone()];
            let mut moves = entries.iter().filter(|entry| entry.property(text).is_move());
            let (Some(&first), Some(&last)) = (moves.next(), moves.next_back()) else { continue };
            // The first node's entries sort first, then the moves between, then the last node's.
            let rank = |entry: &StoredProperty| match entry.property(text) {
                property if entry.start == last.start || goes_last(property) => 2,
                property => u8::from(property.is_move() && entry.start != first.start),
            };
            entries.sort_unstable_by_key(|entry| (rank(entry), entry.start));
            let [second_start, last_start] =
                [1, 2].map(|least| range.start + entries.partition_point(|e| rank(e) < least));
            let children = self.node_mut(node).first_child.take();
            for start in second_start as u32..=last_start as u32 {
                self.node_mut(node).entries.end = start;
                node = self.add_child(node, None)?;
                self.node_mut(node).entries = start..range.end as u32;
            }
            self.node_mut(node).first_child = children;
        }
        Ok(())
    }

    pub fn remove_first_child(&mut self, node: NodeId) {
        let second = self.first_child(node).and_then(|first| self.next_sibling(first));
        self.node_mut(node).first_child = second.and_then(NonZeroU32::new);
    }

    pub fn remove_children(&mut self, node: NodeId) {
        self.node_mut(node).first_child = None;
    }

    pub fn add(&mut self, node: NodeId, property: Property) -> Result<(), OutOfMemory> {
        let Property { name, value, place } = property;
        if self.text.capacity() - self.text.len() < name.len() + value.len() {
            memory::attempt(GAME, || self.text.try_reserve(name.len() + value.len()))?;
        }
        check_room_for_copies(value.as_bytes())?;
        // A node's entries lie together, so they must move to the end of the list to grow.
        let range = self.entry_range(node);
        if range.end != self.entries.len() {
            memory::grow(&mut self.entries, range.len(), GAME)?;
            let start = self.entries.len();
            self.entries.extend_from_within(range);
            self.node_mut(node).entries = start as u32..self.entries.len() as u32;
        }
        let start = self.text.len() as u32;
        self.text.push_str(name);
        self.text.push_str(value);
        let middle = start + name.len() as u32;
        let end = self.text.len() as u32;
        let line = place.line as u32;
        let column = place.column as u32;
        try_push(&mut self.entries, StoredProperty { start, middle, end, line, column })?;
        self.node_mut(node).entries.end += 1;
        Ok(())
    }

    pub fn remove(&mut self, node: NodeId, is_unwanted: impl Fn(Property) -> bool) {
        let range = self.entry_range(node);
        let mut end = range.start;
        for index in range {
            if !is_unwanted(self.entries[index].property(&self.text)) {
                self.entries[end] = self.entries[index];
                end += 1;
            }
        }
        self.node_mut(node).entries.end = end as u32;
    }
}
