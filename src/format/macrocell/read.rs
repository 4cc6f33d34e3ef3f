//! Reads a macrocell file: its `#` lines, and then each node into a `Store`.

use std::array;

use anyhow::{Context, Error, Result};

use super::{BLOCK_LEVEL, Block, centre, leaf_of};
use crate::format::declarations::{check_state, is_rule, parse_generation};
use crate::format::input::Input;
use crate::format::lines::{after_word, first_character, take_line, value, without_indent};
use crate::format::{Declarations, Document, Format, ReadOptions};
use crate::rule::Marks;
use crate::system::memory;
use crate::world::{Cells, LEAF_LEVEL, Node, Place, Space, StateTree, Store, Tree};

/// Reads up to the end of the input, or the next `[M2]`.
pub fn read(input: &mut Input, options: ReadOptions) -> Result<Document> {
    let mut reader = NodeReader {
        store: Store::new(),
        nodes: Vec::new(),
        root_place: Place::line(1),
        declared: Declarations::default(),
        timeline: None,
        options,
        has_states: false,
    };
    let mut has_opened = false;
    let mut buffer = Vec::new();
    while let Some((peeked, place)) = input.peek_next()? {
        let length = peeked.text.len();
        let line = NodeLine { text: peeked.text.trim_ascii_end(), place };
        let text = without_indent(line.text);
        let start = line.text.len() - text.len();
        let is_node = matches!(text.first(), Some(b'.' | b'*' | b'$' | b'0'..=b'9'));
        match text.first() {
            Some(b'#') => {
                take_line(input, &mut buffer)?;
                reader.read_tagged(&buffer[start + 1..], place)?;
                continue;
            }
            _ if peeked.is_cut => {
                return Err(place.error("found a line over 1 MiB long; expected one node"));
            }
            None => {}
            Some(b'[') if after_word(text, "[M2]").is_some() => match has_opened {
                true => break,
                false => has_opened = true,
            },
            Some(_) if !has_opened => {
                return Err(line.unexpected(start, "[M2], which opens a macrocell file"));
            }
            Some(b'.' | b'*' | b'$') => reader.read_block(line, start)?,
            Some(b'0'..=b'9') => reader.read_branch(line, start)?,
            Some(_) => return Err(line.unexpected(start, "rows of . and *, or five numbers")),
        }
        input.consume(length, false);
        if is_node {
            input.mark_data();
        }
    }
    if !has_opened {
        let message = "the input ends; expected [M2], which opens a macrocell file";
        return Err(input.place().error(message));
    }
    reader.finish()
}

#[derive(Clone, Copy)]
struct NodeLine<'a> {
    text: &'a [u8],
    place: Place,
}

impl NodeLine<'_> {
    fn error(self, at: usize, message: impl std::fmt::Display) -> Error {
        self.place.after(&self.text[..at]).error(message)
    }

    fn unexpected(self, at: usize, expected: &str) -> Error {
        let found = first_character(&self.text[at..]);
        self.error(at, format_args!("found {found}; expected {expected}"))
    }

    /// Parses a node's level and its four quarters, each with the offset where it starts.
    fn numbers(self, mut at: usize) -> Result<[(u64, usize); 5]> {
        let mut numbers = [(0u64, 0); 5];
        for (number, start) in &mut numbers {
            while let Some(b' ' | b'\t') = self.text.get(at) {
                at += 1;
            }
            *start = at;
            while let Some(&digit @ b'0'..=b'9') = self.text.get(at) {
                *number = number.saturating_mul(10).saturating_add((digit - b'0').into());
                at += 1;
            }
            if at == *start {
                return Err(self.unexpected(at, "five numbers: a level and four quarters"));
            }
        }
        match self.text[at..].trim_ascii_start().len() {
            0 => Ok(numbers),
            rest => {
                Err(self.unexpected(self.text.len() - rest, "the line to end after five numbers"))
            }
        }
    }
}

/// A node of the file. Up to `BLOCK_LEVEL` its cells are in `block`, and above it in `node`.
#[derive(Clone, Copy, Default)]
struct FileNode {
    block: Block,
    node: Node,
    level: u16,
    has_parent: bool,
}

struct NodeReader {
    store: Store,
    /// The file numbers its nodes from 1, so node 1 is at index 0.
    nodes: Vec<FileNode>,
    root_place: Place,
    declared: Declarations,
    timeline: Option<Place>,
    options: ReadOptions,
    /// The store is that of a `StateTree`, and a node of level 1 has its four states in `block`.
    has_states: bool,
}

impl NodeReader {
    /// Takes what follows a line's `#`: a rule, a generation, a timeline's marker or a comment.
    fn read_tagged(&mut self, text: &[u8], place: Place) -> Result<()> {
        let (tag, rest) =
            text.split_at(text.iter().position(u8::is_ascii_whitespace).unwrap_or(text.len()));
        match tag {
            b"R" | b"r" => self.declared.take_rule(&value(rest, place)?, place, self.options)?,
            b"G" | b"g" => {
                self.declared.generation = parse_generation(&value(rest, place)?, place)?
            }
            b"FRAMES" | b"FRAME" => self.timeline = self.timeline.or(Some(place)),
            // Golly needs no blank after the tag. Several words that are no rule are a comment.
            [b'R', ..] if rest.trim_ascii().is_empty() || is_rule(&text[1..]) => {
                self.declared.take_rule(&value(&text[1..], place)?, place, self.options)?
            }
            [b'G', b'0'..=b'9', ..] => {
                self.declared.generation = parse_generation(&value(&text[1..], place)?, place)?
            }
            _ => self.declared.credits.add_tagged(text, place)?,
        }
        Ok(())
    }

    fn read_block(&mut self, line: NodeLine, start: usize) -> Result<()> {
        if self.has_states {
            return Err(line.unexpected(start, "five numbers, as the first node has states"));
        }
        let mut block = 0;
        let mut x = 0;
        let mut y = 0;
        for (at, &symbol) in line.text.iter().enumerate().skip(start) {
            match symbol {
                b'$' if y < 8 => (x, y) = (0, y + 1),
                b'.' | b'*' if x < 8 && y < 8 => {
                    block |= Block::from(symbol == b'*') << (8 * y + x);
                    x += 1;
                }
                b'.' | b'*' | b'$' => {
                    let message = "this lies outside its leaf; expected at most 8 rows of 8 cells";
                    return Err(line.error(at, message));
                }
                _ => return Err(line.unexpected(at, "., * or $")),
            }
        }
        self.push(FileNode { block, level: BLOCK_LEVEL as u16, ..FileNode::default() }, line.place)
    }

    fn read_branch(&mut self, line: NodeLine, start: usize) -> Result<()> {
        let [(level, at), numbers @ ..] = line.numbers(start)?;
        let level = (u16::try_from(level).ok().filter(|&level| level > 0))
            .ok_or_else(|| line.error(at, "no node has this level; expected 1 to 65535"))?;
        self.has_states |= self.nodes.is_empty()
            && level == 1
            && (self.declared.most_states(self.options) > 2 || self.declared.wanted_rule.is_some());
        let mut quarters = [FileNode::default(); 4];
        for (quarter, (number, at)) in quarters.iter_mut().zip(numbers) {
            match level {
                1 => quarter.block = self.state(number, line, at)?.into(),
                _ if number > 0 => *quarter = self.child(number, level, line, at)?,
                _ => {}
            }
        }
        let blocks = quarters.map(|it| it.block);
        let nodes = quarters.map(|it| it.node);
        let mut parsed = FileNode { level, ..FileNode::default() };
        match u32::from(level) {
            1 if self.has_states => parsed.block = (0..4).map(|n| blocks[n] << (8 * n)).sum(),
            2 if self.has_states => {
                let state =
                    |x: usize, y: usize| blocks[y / 2 * 2 + x / 2].to_le_bytes()[y % 2 * 2 + x % 2];
                let leaf = StateTree::draw(array::from_fn(|y| array::from_fn(|x| state(x, y))));
                parsed.node = self.store.leaf_of_words(leaf).context(line.place)?;
            }
            _ if self.has_states => parsed.node = self.store.join(nodes).context(line.place)?,
            ..LEAF_LEVEL => {
                let half = 1 << (level - 1);
                parsed.block = (0..4).map(|n| blocks[n] << ((n % 2 + n / 2 * 8) * half)).sum();
            }
            LEAF_LEVEL => parsed.node = self.store.leaf(leaf_of(blocks)).context(line.place)?,
            _ => parsed.node = self.store.join(nodes).context(line.place)?,
        }
        self.push(parsed, line.place)
    }

    fn child(&mut self, number: u64, level: u16, line: NodeLine, at: usize) -> Result<FileNode> {
        let this = self.nodes.len() + 1;
        let Some(child) =
            usize::try_from(number - 1).ok().and_then(|index| self.nodes.get_mut(index))
        else {
            return Err(line.error(at, format_args!("node {this} names a node that does not come before it; expected a number below {this}")));
        };
        if child.level != level - 1 {
            let found = child.level;
            let wanted = level - 1;
            let message = format!(
                "node {number} is of level {found}; expected 0 or a node of level {wanted}"
            );
            return Err(line.error(at, message));
        }
        child.has_parent = true;
        Ok(*child)
    }

    fn state(&mut self, state: u64, line: NodeLine, at: usize) -> Result<u8> {
        let place = || line.place.after(&line.text[..at]);
        if self.declared.drops_marks {
            check_state(Marks::Super.states(), (state.min(u32::MAX.into()) as u32, place()))?;
        }
        let read = self.declared.state(state.min(u32::MAX.into()) as u32, self.options, place)?;
        if read > 1 && !self.has_states {
            return Err(line.unexpected(at, "0 or 1, as the first node has only two states"));
        }
        Ok(read)
    }

    fn push(&mut self, parsed: FileNode, place: Place) -> Result<()> {
        memory::grow(&mut self.nodes, 1, "the pattern").context(place)?;
        self.nodes.push(parsed);
        self.root_place = place;
        Ok(())
    }

    fn finish(mut self) -> Result<Document> {
        let root = self.nodes.last().copied().unwrap_or_default();
        let (node, level) = match u32::from(root.level) {
            0 => (Node::EMPTY, LEAF_LEVEL),
            1 if self.has_states => {
                let [nw, ne, sw, se, ..] = root.block.to_le_bytes();
                let leaf = StateTree::draw([[0; 4], [0, nw, ne, 0], [0, sw, se, 0], [0; 4]]);
                (self.store.leaf_of_words(leaf)?, LEAF_LEVEL)
            }
            level if self.has_states => (root.node, level + StateTree::FINER),
            level @ ..LEAF_LEVEL => {
                let rows = root.block.to_le_bytes();
                let margin = 8 - (1 << (level - 1));
                let row = |y: usize| {
                    rows.get(y.wrapping_sub(margin)).map_or(0, |&row| u16::from(row) << margin)
                };
                (self.store.leaf(array::from_fn(row))?, LEAF_LEVEL)
            }
            level => (root.node, level),
        };
        if let Some(place) = self.timeline {
            self.declared.note(place, "the timeline is left out, and the last node is read");
            self.declared.annotations.lose("timeline");
        } else if let Some(orphan) = self.nodes.iter().position(|parsed| !parsed.has_parent)
            && orphan + 1 < self.nodes.len()
        {
            return Err(self.root_place.error(format_args!(
                "the file is cut off, as node {} is no part of the last one; get the whole file, whose last node holds all the others",
                orphan + 1,
            )));
        }
        let centre = centre(self.declared.space.unwrap_or(Space::Plane));
        let cells = match self.has_states {
            true => StateTree::new(self.store, node, level, centre).and_then(|mut tree| {
                let states = u16::from(tree.highest_state().max(1)) + 1;
                Cells::of_state_tree(&mut tree, states)
            }),
            false => Tree::new(self.store, node, level, centre).map(Cells::from),
        };
        Ok(self.declared.into_document(Format::Macrocell, cells.context(self.root_place)?))
    }
}
