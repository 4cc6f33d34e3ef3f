//! Writes each node as the descent from the root first leaves it, so the bytes follow from the
//! cells alone and not from the order in which the store met them.

use std::io::{self, Write};

use anyhow::Result;

use super::{Block, blocks_of, centre};
use crate::format::Subject;
use crate::world::{LEAF_LEVEL, Node, QuickMap, Store};

pub fn write(out: &mut dyn Write, subject: &Subject) -> Result<()> {
    let tree = subject.view.to_tree(centre(subject.space))?;
    writeln!(out, "[M2] (life)\n#R {}", subject.rule_string())?;
    if subject.generation != 0 {
        writeln!(out, "#G {}", subject.generation)?;
    }
    subject.credits.write_tagged(out)?;
    let (nodes, blocks, line) = Default::default();
    Lines { out, store: tree.store(), nodes, blocks, line }.node(tree.root(), tree.level())?;
    Ok(())
}

struct Lines<'a> {
    out: &'a mut dyn Write,
    store: &'a Store,
    /// The numbers of those already written.
    nodes: QuickMap<Node, usize>,
    blocks: QuickMap<Block, usize>,
    line: Vec<u8>,
}

impl Lines<'_> {
    /// The node's number, after writing it if it is new.
    fn node(&mut self, node: Node, level: u32) -> io::Result<usize> {
        if node.is_empty() {
            return Ok(0);
        } else if let Some(&number) = self.nodes.get(&node) {
            return Ok(number);
        }
        let mut fields = [level as usize; 5];
        if level == LEAF_LEVEL {
            for (field, block) in fields[1..].iter_mut().zip(blocks_of(self.store.cells(node))) {
                *field = self.block(block)?;
            }
        } else {
            for (field, quarter) in fields[1..].iter_mut().zip(self.store.quarters(node)) {
                *field = self.node(quarter, level - 1)?;
            }
        }
        for field in fields {
            push_number(&mut self.line, field);
            self.line.push(b' ');
        }
        self.line.pop();
        let number = self.end_line()?;
        self.nodes.try_reserve(1)?;
        self.nodes.insert(node, number);
        Ok(number)
    }

    fn block(&mut self, block: Block) -> io::Result<usize> {
        let Some(last_cell) = block.checked_ilog2() else { return Ok(0) };
        if let Some(&number) = self.blocks.get(&block) {
            return Ok(number);
        }
        for row in &block.to_le_bytes()[..=last_cell as usize / 8] {
            let cell = |x: u32| b".*"[usize::from(row >> x & 1)];
            self.line.extend((0..8 - row.leading_zeros()).map(cell));
            self.line.push(b'$');
        }
        let number = self.end_line()?;
        self.blocks.try_reserve(1)?;
        self.blocks.insert(block, number);
        Ok(number)
    }

    /// Writes the line, and gives the number of the node that it defines.
    fn end_line(&mut self) -> io::Result<usize> {
        self.line.push(b'\n');
        self.out.write_all(&self.line)?;
        self.line.clear();
        Ok(self.nodes.len() + self.blocks.len() + 1)
    }
}

fn push_number(line: &mut Vec<u8>, number: usize) {
    if number >= 10 {
        push_number(line, number / 10);
    }
    line.push(b'0' + (number % 10) as u8);
}
