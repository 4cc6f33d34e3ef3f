//! A tree as text.

use std::io::{self, Write};

use super::{NodeId, Tree};

/// A line is broken at the first chance beyond this column.
const LINE_LENGTH: usize = 72;

/// These come first, so that a reader knows the charset before it meets any text.
const LEADING: [&str; 4] = ["GM", "FF", "CA", "SZ"];

impl Tree {
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut lines = Lines { text: "(".into(), line_start: 0 };
        // The variation that follows each open one, innermost last.
        let mut waiting = vec![None];
        let mut next = Some(Self::ROOT);
        loop {
            if let Some(node) = next {
                self.write_node(node, &mut lines);
                next = self.first_child(node);
                if next.is_none_or(|child| self.next_sibling(child).is_none()) {
                    continue;
                }
            } else if let Some(sibling) = waiting.pop() {
                lines.text.push(')');
                next = sibling;
            } else {
                return writeln!(out, "{}", lines.text);
            }
            if let Some(variation) = next {
                waiting.push(self.next_sibling(variation));
                lines.end_line();
                lines.text.push('(');
            }
        }
    }

    fn write_node(&self, node: NodeId, lines: &mut Lines) {
        lines.wrap();
        lines.text.push(';');
        let leading = if node == Self::ROOT { &LEADING[..] } else { &[] };
        let mut previous = "";
        for property in self.gathered(node, leading) {
            if !previous.is_empty() {
                lines.wrap();
            }
            if property.name != previous {
                lines.text += property.name;
            }
            lines.text.extend(["[", property.value, "]"]);
            previous = property.name;
        }
        if node == Self::ROOT && self.first_child(node).is_some() {
            lines.end_line();
        }
    }
}

struct Lines {
    text: String,
    line_start: usize,
}

impl Lines {
    fn wrap(&mut self) {
        if self.text.len() - self.line_start >= LINE_LENGTH {
            self.end_line();
        }
    }

    fn end_line(&mut self) {
        if self.text.len() > self.line_start {
            self.text.push('\n');
            self.line_start = self.text.len();
        }
    }
}
