//! A rule of any number of states as a decision diagram, and compiling a table of transitions to one.
//!
//! Each node asks for the state of one cell, and has a child for each answer. A node of a table
//! stands for the transitions that still match, so equal lists of those are compiled only once.

use std::hash::Hash;

use crate::system::memory;
use crate::world::{QuickMap, Stop, remember};

/// The cells of the Moore neighbourhood, by their places among the nine, in a rule table's order.
pub const MOORE: &[usize] = &[4, 1, 2, 5, 8, 7, 6, 3, 0];

const WHAT: &str = "the rule's table";
/// A limit on the tests of transitions. This many take about a second.
const MOST_WORK: usize = 1 << 28;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StateSet([u64; 4]);

impl StateSet {
    pub fn contains(&self, state: usize) -> bool {
        self.0[state / 64] >> (state % 64) & 1 == 1
    }
}

impl FromIterator<u8> for StateSet {
    fn from_iter<I: IntoIterator<Item = u8>>(states: I) -> Self {
        let mut set = Self::default();
        states.into_iter().for_each(|state| set.0[usize::from(state / 64)] |= 1 << (state % 64));
        set
    }
}

pub struct Transition {
    /// The states that it takes in each cell, of which the first is the cell itself.
    pub inputs: Vec<StateSet>,
    pub output: u8,
}

#[derive(PartialEq, Eq, Hash)]
pub struct Diagram {
    pub states: u16,
    /// The cells that are asked about in turn, by their places among the nine in reading order.
    pub order: &'static [usize],
    /// A node is the index of its first child here. The children of the last level are states.
    pub children: Vec<u32>,
    pub root: u32,
}

impl Diagram {
    #[inline(always)]
    pub fn next(&self, nine: [u8; 9]) -> u8 {
        let child =
            |node: u32, &cell: &usize| self.children[node as usize + usize::from(nine[cell])];
        self.order.iter().fold(self.root, child) as u8
    }

    /// The first transition that matches wins. With none, a cell stays as it is.
    pub fn of_table(
        states: u16,
        order: &'static [usize],
        table: &[Transition],
    ) -> Result<Self, Stop> {
        let mut compiler = Compiler {
            states: states.into(),
            anything: (0..states).map(|state| state as u8).collect(),
            ..Compiler::default()
        };
        let mut all = Vec::new();
        memory::grow(&mut all, table.len() + usize::from(states), WHAT)?;
        for Transition { inputs, output } in table {
            all.push(compiler.tail_of(inputs, *output)?);
        }
        for state in (0..states).map(|state| state as u8) {
            let mut inputs = vec![compiler.anything; order.len()];
            inputs[0] = StateSet::from_iter([state]);
            all.push(compiler.tail_of(&inputs, state)?);
        }
        let root = compiler.node(all, order.len())?;
        Ok(Self { states, order, children: compiler.children, root })
    }

    /// The diagram of a rule that looks at the cells one by one. `look` adds the state at a place to
    /// what has been seen, which must take few values, and `finish` gives the next state.
    pub fn of_fold<S: Copy + Eq + Hash>(
        states: u16,
        order: &'static [usize],
        start: S,
        look: impl Fn(S, usize, u8) -> S,
        finish: impl Fn(S) -> u8,
    ) -> Result<Self, Stop> {
        let mut children = Vec::new();
        let mut level = vec![start];
        for (depth, &place) in order.iter().enumerate() {
            let width = usize::from(states);
            let next_level_start = children.len() + level.len() * width;
            let mut nodes = QuickMap::default();
            memory::grow(&mut children, level.len() * width, WHAT)?;
            for earlier in std::mem::take(&mut level) {
                for seen in (0..states).map(|state| look(earlier, place, state as u8)) {
                    children.push(match depth + 1 == order.len() {
                        true => finish(seen).into(),
                        false => *nodes.entry(seen).or_insert_with(|| {
                            level.push(seen);
                            (next_level_start + (level.len() - 1) * width) as u32
                        }),
                    });
                }
            }
        }
        Ok(Self { states, order, children, root: 0 })
    }
}

/// The end of a transition: the states that one cell must have, and what follows that.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Tail {
    input: StateSet,
    /// The number of the next, shorter tail. After the last cell, it is the output state.
    rest: u32,
    cells: u8,
    matches_anything: bool,
}

#[derive(Default)]
struct Compiler {
    states: usize,
    anything: StateSet,
    tails: Vec<Tail>,
    tail_numbers: QuickMap<Tail, u32>,
    /// For each tail, the last list that it was put in, so that no list has it twice.
    listed_in: Vec<usize>,
    lists: usize,
    nodes_by_tails: QuickMap<Vec<u32>, u32>,
    nodes_by_children: QuickMap<Vec<u32>, u32>,
    children: Vec<u32>,
    work: usize,
}

impl Compiler {
    /// Equal tails get the same number.
    fn tail_of(&mut self, inputs: &[StateSet], output: u8) -> Result<u32, Stop> {
        let mut rest = output.into();
        let mut matches_anything = true;
        for (cells, &input) in (1..).zip(inputs.iter().rev()) {
            matches_anything &= input == self.anything;
            let tail = Tail { input, rest, cells, matches_anything };
            rest = self.tail_numbers.get(&tail).copied().unwrap_or(self.tails.len() as u32);
            if rest as usize == self.tails.len() {
                remember(&mut self.tail_numbers, tail, rest)?;
                memory::grow(&mut self.tails, 1, WHAT)?;
                memory::grow(&mut self.listed_in, 1, WHAT)?;
                self.tails.push(tail);
                self.listed_in.push(0);
            }
        }
        Ok(rest)
    }

    /// The node that finds the first match among these tails, each of so many cells.
    fn node(&mut self, tails: Vec<u32>, cells: usize) -> Result<u32, Stop> {
        if cells == 0 {
            return Ok(tails[0]);
        } else if let Some(&node) = self.nodes_by_tails.get(&tails) {
            return Ok(node);
        }
        // Listing, looking up and keeping a child costs as much as some tens of tests.
        self.work += self.states * (tails.len() + 30);
        if self.work > MOST_WORK {
            return Err(Stop::refused(
                "its table takes too long to expand; use fewer variables, or write it as a @TREE",
            ));
        }
        let mut children = Vec::with_capacity(self.states);
        for state in 0..self.states {
            let matching = self.matching(&tails, state)?;
            children.push(self.node(matching, cells - 1)?);
        }
        let node =
            self.nodes_by_children.get(&children).copied().unwrap_or(self.children.len() as u32);
        if node as usize == self.children.len() {
            memory::grow(&mut self.children, self.states, WHAT)?;
            self.children.extend(&children);
            remember(&mut self.nodes_by_children, children, node)?;
        }
        remember(&mut self.nodes_by_tails, tails, node)?;
        Ok(node)
    }

    /// What is left of the tails that take this state, up to the first that is sure to match.
    fn matching(&mut self, tails: &[u32], state: usize) -> Result<Vec<u32>, Stop> {
        let mut rests = Vec::new();
        self.lists += 1;
        for tail in tails.iter().map(|&tail| &self.tails[tail as usize]) {
            if !tail.input.contains(state) {
                continue;
            } else if tail.cells == 1 {
                return Ok(vec![tail.rest]);
            } else if std::mem::replace(&mut self.listed_in[tail.rest as usize], self.lists)
                != self.lists
            {
                memory::grow(&mut rests, 1, WHAT)?;
                rests.push(tail.rest);
            }
            if self.tails[tail.rest as usize].matches_anything {
                break;
            }
        }
        Ok(rests)
    }
}
