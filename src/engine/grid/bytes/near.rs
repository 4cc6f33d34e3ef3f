//! Steps a rule of range 1 a cell at a time, in *blocks* that sleep while nothing near them changes.

use std::array;

use super::grid::ByteGrid;
use crate::rule::{Family, Rule};
use crate::system::memory::{self, OutOfMemory};
use crate::world::{Point, Size, Topology};

const BLOCK_WIDTH: usize = 16;
const BLOCK_HEIGHT: usize = 4;

/// Works out some cells of a row. `cells` starts north-west of the first, and has rows `stride` apart.
#[inline(always)]
pub fn step_row(rule: &Rule, cells: &[u8], stride: usize, next: &mut [u8]) {
    let Family::File(file) = rule.family() else {
        for (x, next) in next.iter_mut().enumerate() {
            let rows: [&[u8]; 3] = array::from_fn(|y| &cells[y * stride + x..][..3]);
            *next = rule.next_state(array::from_fn(|n| rows[n / 3][n % 3]));
        }
        return;
    };
    // The cells go down the diagram side by side, so that their loads overlap.
    let children = &file.diagram.children[..];
    let nodes = &mut [file.diagram.root; BLOCK_WIDTH][..next.len()];
    for &place in file.diagram.order {
        for (node, &state) in
            nodes.iter_mut().zip(&cells[place / 3 * stride + place % 3..][..next.len()])
        {
            *node = children[*node as usize + usize::from(state)];
        }
    }
    next.iter_mut().zip(nodes).for_each(|(next, state)| *next = *state as u8);
}

pub struct Near {
    rule: Rule,
    /// Each ghost that is a copy of a cell has that cell's index here.
    ghosts: Vec<(Point, usize)>,
    /// The blocks in a row.
    across: usize,
    size: Size,
    /// For each block, whether this generation and the next must run it. A sleeping block is the
    /// same in both grids.
    awake: Vec<bool>,
    woken: Vec<bool>,
}

impl Near {
    pub fn new(rule: Rule, grid: &ByteGrid, topology: Topology) -> Result<Self, OutOfMemory> {
        let size @ Size { width, height } = grid.size;
        let ends =
            (-1..=width as i64).flat_map(|x| [Point::new(x, -1), Point::new(x, height as i64)]);
        let sides =
            (0..height as i64).flat_map(|y| [Point::new(-1, y), Point::new(width as i64, y)]);
        let mut ghosts = Vec::new();
        for ghost in ends.chain(sides) {
            memory::grow(&mut ghosts, 1, "the engine")?;
            ghosts.extend(topology.cell_at(size, ghost).map(|cell| (ghost, grid.index(cell))));
        }
        let across = (width as usize).div_ceil(BLOCK_WIDTH);
        let blocks = || {
            memory::filled(
                true,
                across as u128 * u128::from(height.div_ceil(BLOCK_HEIGHT as u64)),
                "the engine",
            )
        };
        Ok(Self { rule, ghosts, across, size, awake: blocks()?, woken: blocks()? })
    }

    /// Wakes the blocks that see any of these cells of one row, which may be ghosts.
    fn wake(&mut self, first: Point, last_x: i64) {
        let blocks = |from: i64, to: i64, side: u64, block: usize| {
            (from - 1).max(0) as usize / block..=(to + 1).min(side as i64 - 1) as usize / block
        };
        for y in blocks(first.y, first.y, self.size.height, BLOCK_HEIGHT) {
            self.woken[y * self.across..][blocks(first.x, last_x, self.size.width, BLOCK_WIDTH)]
                .fill(true);
        }
    }

    /// `to` holds the generation before `from`. Says how many cells it has worked out.
    pub fn step(&mut self, from: &mut ByteGrid, to: &mut ByteGrid) -> u128 {
        for n in 0..self.ghosts.len() {
            let (ghost, source) = self.ghosts[n];
            let index = from.index(ghost);
            from.states[index] = from.states[source];
            if from.states[index] != to.states[index] {
                self.wake(ghost, ghost.x);
            }
        }
        std::mem::swap(&mut self.awake, &mut self.woken);
        self.woken.fill(false);
        let mut stepped = self.awake.len() / 4;
        for block in 0..self.awake.len() {
            if !self.awake[block] {
                continue;
            }
            let left = block % self.across * BLOCK_WIDTH;
            let top = block / self.across * BLOCK_HEIGHT;
            let columns = left..(left + BLOCK_WIDTH).min(self.size.width as usize);
            for y in top..(top + BLOCK_HEIGHT).min(self.size.height as usize) {
                let old = &from.row(y)[columns.clone()];
                let new = &mut to.row_mut(y)[columns.clone()];
                let north_west = from.index(Point::new(left as i64 - 1, y as i64 - 1));
                step_row(&self.rule, &from.states[north_west..], from.stride, new);
                if old != new {
                    let first = left + usize::from(old[0] == new[0]);
                    let last = columns.end - 1 - usize::from(old.last() == new.last());
                    self.wake(Point::new(first as i64, y as i64), last as i64);
                }
            }
            stepped += BLOCK_WIDTH * BLOCK_HEIGHT;
        }
        stepped as u128
    }
}
