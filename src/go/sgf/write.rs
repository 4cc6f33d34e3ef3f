//! Writes SGF as it goes, holding no more than the path to the current variation.

use std::io::{self, Write};

use super::{GameTree, NodeId, Property};
use crate::go::limits::try_push;
use crate::world::WriteError;

/// A line is broken at the first chance beyond this many bytes.
const LINE_LENGTH: usize = 72;

pub struct Writer<'a> {
    out: &'a mut dyn Write,
    line_length: usize,
}

impl<'a> Writer<'a> {
    pub fn new(out: &'a mut dyn Write) -> Self {
        Self { out, line_length: 0 }
    }

    /// Calls `write_node` for each node, the main line's first. The main line stops at `last`: any
    /// children of that node are written as variations, after an empty one.
    pub fn tree(
        mut self,
        tree: &GameTree,
        last: NodeId,
        mut write_node: impl FnMut(&mut Self, NodeId) -> Result<(), WriteError>,
    ) -> Result<(), WriteError> {
        self.put("(")?;
        // This holds the variation that follows each open one, innermost last.
        let mut waiting = vec![None];
        let mut next = Some(GameTree::ROOT);
        loop {
            if let Some(node) = next {
                write_node(&mut self, node)?;
                next = tree.first_child(node);
                let Some(child) = next else { continue };
                if node == GameTree::ROOT || node == last {
                    self.end_line()?;
                }
                if node == last {
                    self.put("(;)")?;
                } else if tree.next_sibling(child).is_none() {
                    continue;
                }
            } else if let Some(sibling) = waiting.pop() {
                self.put(")")?;
                next = sibling;
            } else {
                return Ok(self.end_line()?);
            }
            if let Some(variation) = next {
                try_push(&mut waiting, tree.next_sibling(variation))?;
                self.end_line()?;
                self.put("(")?;
            }
        }
    }

    /// The values of each name must come together.
    pub fn node<'p>(&mut self, properties: impl Iterator<Item = Property<'p>>) -> io::Result<()> {
        self.wrap()?;
        self.put(";")?;
        let mut previous = "";
        for Property { name, value, .. } in properties {
            if !previous.is_empty() {
                self.wrap()?;
            }
            if name != previous {
                self.put(name)?;
            }
            ["[", value, "]"].into_iter().try_for_each(|text| self.put(text))?;
            previous = name;
        }
        Ok(())
    }

    fn put(&mut self, text: &str) -> io::Result<()> {
        self.line_length += text.len();
        self.out.write_all(text.as_bytes())
    }

    fn wrap(&mut self) -> io::Result<()> {
        if self.line_length >= LINE_LENGTH { self.end_line() } else { Ok(()) }
    }

    fn end_line(&mut self) -> io::Result<()> {
        if std::mem::take(&mut self.line_length) > 0 { self.out.write_all(b"\n") } else { Ok(()) }
    }
}
