//! Writes a macrocell file by walking down from the root. A node is written when the walk first
//! leaves it, so the bytes depend only on the cells and not on the order of the store.

use std::io::Write;

use super::{Block, blocks_of, centre};
use crate::format::Subject;
use crate::rule::Family;
use crate::system::memory;
use crate::world::{
    LEAF_LEVEL, Node, QuickMap, StateLeaf, StateTree, Stop, Store, WriteError, mix,
};

const WHAT: &str = "the macrocell file";

pub fn write(out: &mut dyn Write, subject: &Subject) -> Result<(), WriteError> {
    // Golly reads the pattern of a rule file only in the form that has states.
    let has_states = subject.rule.states() > 2 || matches!(subject.rule.family(), Family::File(_));
    let tree = match has_states {
        true => subject.cells.to_state_tree(subject.view.window(), centre(subject.space))?.bits,
        false => subject.view.to_tree(centre(subject.space))?,
    };
    writeln!(out, "[M2] (life)\n#R {}", subject.rule_string())?;
    if subject.generation != 0 {
        writeln!(out, "#G {}", subject.generation)?;
    }
    subject.credits.write_tagged(out)?;
    let mut writer = NodeWriter {
        out,
        store: tree.store(),
        node_numbers: memory::filled([0; 2], tree.store().nodes() as u128, WHAT)?,
        block_numbers: Default::default(),
        has_states,
        written: 0,
        line: Vec::new(),
    };
    writer.node(tree.root(), tree.level()).map(drop)
}

/// The file numbers its nodes from 1, in the order of their lines.
struct NodeWriter<'a> {
    out: &'a mut dyn Write,
    store: &'a Store,
    /// The file's number for the store's branch and leaf of each number, or 0 until it is written.
    node_numbers: Vec<[u32; 2]>,
    /// A map briefly takes half as much again when it grows, so the blocks are spread over several.
    /// A key in two halves needs no padding, which saves another quarter.
    block_numbers: [QuickMap<(u32, u32), u32>; 8],
    /// The store is that of a `StateTree`, and a block is four states.
    has_states: bool,
    written: u32,
    line: Vec<u8>,
}

impl NodeWriter<'_> {
    /// Writes the node if it is new, and returns its number.
    fn node(&mut self, node: Node, level: u32) -> Result<u32, WriteError> {
        let is_leaf = level == LEAF_LEVEL;
        let number = self.node_numbers[node.number()][usize::from(is_leaf)];
        if number > 0 || node.is_empty() {
            return Ok(number);
        }
        let mut quarters = [0; 4];
        if is_leaf {
            let blocks = match self.has_states {
                true => blocks_of_states(StateTree::read(self.store.words(node))),
                false => blocks_of(self.store.cells(node)),
            };
            for (number, block) in quarters.iter_mut().zip(blocks) {
                *number = self.block(block)?;
            }
        } else {
            for (number, quarter) in quarters.iter_mut().zip(self.store.quarters(node)) {
                *number = self.node(quarter, level - 1)?;
            }
        }
        push_number(&mut self.line, level - if self.has_states { StateTree::FINER } else { 0 });
        for number in quarters {
            self.line.push(b' ');
            push_number(&mut self.line, number);
        }
        self.node_numbers[node.number()][usize::from(is_leaf)] = self.end_line()?;
        Ok(self.written)
    }

    /// Writes the block if it is new, and returns its number.
    fn block(&mut self, block: Block) -> Result<u32, WriteError> {
        let Some(last_cell) = block.checked_ilog2() else { return Ok(0) };
        let numbers = &mut self.block_numbers[mix(0, block) as usize % 8];
        if numbers.len() == numbers.capacity() {
            memory::attempt(WHAT, || numbers.try_reserve(1))?;
        }
        let number =
            *numbers.entry((block as u32, (block >> 32) as u32)).or_insert(self.written + 1);
        if number <= self.written {
            return Ok(number);
        } else if self.has_states {
            let [nw, ne, sw, se, ..] = block.to_le_bytes();
            write!(self.line, "1 {nw} {ne} {sw} {se}")?;
            return self.end_line();
        }
        for row in &block.to_le_bytes()[..=last_cell as usize / 8] {
            let cell = |x: u32| b".*"[usize::from(row >> x & 1)];
            self.line.extend((0..8 - row.leading_zeros()).map(cell));
            self.line.push(b'$');
        }
        self.end_line()
    }

    /// Writes the line, and returns the number of the node that it defines.
    fn end_line(&mut self) -> Result<u32, WriteError> {
        self.line.push(b'\n');
        self.out.write_all(&self.line)?;
        self.line.clear();
        self.written += 1;
        if self.written == u32::MAX {
            return Err(Stop::refused("the pattern has too many different parts to number").into());
        }
        Ok(self.written)
    }
}

fn blocks_of_states(leaf: StateLeaf) -> [Block; 4] {
    let block =
        |x: usize, y: usize| [leaf[y][x], leaf[y][x + 1], leaf[y + 1][x], leaf[y + 1][x + 1]];
    [(0, 0), (2, 0), (0, 2), (2, 2)].map(|(x, y)| u32::from_le_bytes(block(x, y)).into())
}

fn push_number(line: &mut Vec<u8>, number: u32) {
    if number >= 10 {
        push_number(line, number / 10);
    }
    line.push(b'0' + (number % 10) as u8);
}
