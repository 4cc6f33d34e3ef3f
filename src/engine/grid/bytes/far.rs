//! Steps Larger than Life, in the whole grid or in windows around the blocks that are awake.
//!
//! Each row goes into the running `sums`, and `counts` then steps the row whose neighbourhoods that
//! completes. Those are plain loops, which the compiler vectorises for the CPU at hand.

use std::num::Wrapping;
use std::ops::Range;

use super::blocks::{BLOCK_HEIGHT, Blocks, Window};
use super::counts::Counter;
use super::grid::ByteGrid;
use super::stencil::Stencil;
use super::sums::{CHUNK, NeighbourCount, RunningSums, Summable};
use crate::engine::kernel::{Aligned, Cpu, Job, Vector};
use crate::rule::Larger;
use crate::system::memory::OutOfMemory;
use crate::world::{Size, Topology};

pub struct Far<T> {
    rule: &'static Larger,
    wraps: bool,
    /// The stencil's cost for one cell.
    cell_cost: u128,
    /// The rows that are summed before a window's first.
    margin: usize,
    /// The columns that are summed on each side of a window. This is `margin`, rounded up to half a chunk.
    side: usize,
    sums: RunningSums<T>,
    counter: Counter<T>,
    /// This is not 0 in the columns that have changed, in the current row of blocks.
    changes: Aligned<u8>,
    /// The blocks that this generation must step.
    awake: Blocks,
    /// The blocks that the next one must.
    woken: Blocks,
    /// Before the first step, the grid that is stepped into holds no earlier generation.
    has_stepped: bool,
}

/// The number of columns that are summed for a window of this width.
#[inline(always)]
fn summed_length(width: usize, side: usize) -> usize {
    width.next_multiple_of(CHUNK) + 2 * side
}

impl<T: NeighbourCount> Far<T>
where
    Wrapping<T>: Summable,
{
    pub fn new(rule: &'static Larger, size: Size, topology: Topology) -> Result<Self, OutOfMemory> {
        let stencil = Stencil::shared(rule);
        let reach = rule.reach() as usize;
        let margin = reach + Stencil::MARGIN;
        let side = margin.next_multiple_of(CHUNK / 2);
        let length = summed_length(size.width as usize, side);
        let wraps = topology == Topology::Torus;
        Ok(Self {
            rule,
            wraps,
            cell_cost: stencil.cost() as u128,
            margin,
            side,
            sums: RunningSums::new(&stencil, margin + reach + 1, length)?,
            counter: Counter::new(rule, &stencil, side),
            changes: Aligned::zeroed(length)?,
            awake: Blocks::all_awake(size, wraps)?,
            woken: Blocks::all_awake(size, wraps)?,
            has_stepped: false,
        })
    }

    /// Runs a generation and gives its work, in units of one cell with a square neighbourhood.
    pub fn step(&mut self, cpu: Cpu, from: &ByteGrid, to: &mut ByteGrid) -> u128 {
        std::mem::swap(&mut self.awake, &mut self.woken);
        let awake = std::mem::take(&mut self.awake);
        self.woken.set_all(!std::mem::replace(&mut self.has_stepped, true));
        let in_windows: u128 =
            awake.windows(self.lead()).map(|window| self.cells_summed(&window)).sum();
        let in_whole = self.cells_summed(&awake.whole());
        if in_windows < in_whole {
            for window in awake.windows(self.lead()) {
                cpu.run(StepFar { far: self, window, from, to });
            }
        } else {
            cpu.run(StepFar { far: self, window: awake.whole(), from, to });
        }
        self.awake = awake;
        let stepped = from.size.cells() * in_windows.min(in_whole) / in_whole;
        // Looking through the blocks takes as long as stepping about one cell in 256.
        stepped * self.cell_cost / 10 + from.size.cells() / 256
    }

    /// The number of rows that are summed before a window's first is known.
    #[inline(always)]
    fn lead(&self) -> usize {
        self.margin + self.rule.reach() as usize
    }

    fn cells_summed(&self, Window { columns, rows }: &Window) -> u128 {
        summed_length(columns.len(), self.side) as u128 * (rows.len() + self.lead()) as u128
    }

    /// Fills `worths` from some columns of a row and their margins. Any of these may lie beyond the
    /// grid.
    #[inline(always)]
    fn read_row(&mut self, grid: &ByteGrid, columns: &Range<usize>, y: isize) {
        let width = grid.size.width as usize;
        let mut worths = &mut self.sums.worths()[..columns.len() + 2 * self.side];
        let place = |at: isize, side: usize| match (0..side as isize).contains(&at) {
            true => Some(at as usize),
            false => self.wraps.then(|| at.rem_euclid(side as isize) as usize),
        };
        let Some(y) = place(y, grid.size.height as usize) else {
            return worths.fill(self.rule.worth(0));
        };
        let mut x = columns.start as isize - self.side as isize;
        // A narrow torus goes round more than once.
        while !worths.is_empty() {
            let cells = place(x, width).map(|x| &grid.row(y)[x..]);
            let until_edge = cells.map_or(x.unsigned_abs(), <[u8]>::len);
            let (piece, rest) = worths.split_at_mut(until_edge.min(worths.len()));
            match (cells, self.rule.state_weights()) {
                (None, _) => piece.fill(self.rule.worth(0)),
                (Some(cells), Some(weights)) => {
                    convert(cells, piece, |it| weights[usize::from(it)])
                }
                (Some(cells), None) => convert(cells, piece, |state| u8::from(state == 1)),
            }
            x += piece.len() as isize;
            worths = rest;
        }
    }

    /// Wakes the blocks near the changes in a row of blocks, and forgets those changes.
    #[inline(always)]
    fn wake_near_changes(&mut self, Window { columns, rows }: Window) {
        let reach = self.rule.reach() as usize;
        let mut wake = |columns| self.woken.wake(Window { columns, rows: rows.clone() }, reach);
        // Changes in neighbouring blocks wake the same blocks as one long change would.
        let mut run: Option<Range<usize>> = None;
        let chunks = self.changes.as_chunks_mut::<CHUNK>().0;
        for (left, changes) in columns.step_by(CHUNK).zip(chunks) {
            let (eights, _) = changes.as_chunks::<8>();
            let has_changed = |eight: &[u8; 8]| *eight != [0; 8];
            if let Some(first) = eights.iter().position(has_changed)
                && let Some(last) = eights.iter().rposition(has_changed)
            {
                let start = run.map_or(left + 8 * first, |run| run.start);
                run = Some(start..left + 8 * (last + 1));
                *changes = [0; CHUNK];
            } else if let Some(run) = run.take() {
                wake(run);
            }
        }
        run.into_iter().for_each(wake);
    }

    #[inline(always)]
    fn step_window(
        &mut self,
        Window { columns, rows }: Window,
        from: &ByteGrid,
        to: &mut ByteGrid,
    ) {
        let lead = self.lead();
        for row in rows.start..rows.end + lead {
            self.read_row(from, &columns, row as isize - self.margin as isize);
            self.sums.add_row(summed_length(columns.len(), self.side));
            let Some(y) = row.checked_sub(lead).filter(|y| rows.contains(y)) else { continue };
            let old = &from.row(y)[columns.clone()];
            let new = &mut to.row_mut(y)[columns.clone()];
            self.counter.step_row(
                self.sums.last_stage(),
                y,
                old,
                new,
                self.changes.as_chunks_mut().0,
            );
            if (y + 1) % BLOCK_HEIGHT == 0 || y + 1 == rows.end {
                let rows = y - y % BLOCK_HEIGHT..y + 1;
                self.wake_near_changes(Window { columns: columns.clone(), rows });
            }
        }
    }
}

#[inline(always)]
fn convert(cells: &[u8], worths: &mut [u8], worth_of: impl Fn(u8) -> u8) {
    // A plain loop would be too short for its vector part, in a narrow window.
    let (cells, last_cells) = cells[..worths.len()].as_chunks::<CHUNK>();
    let (worths, last_worths) = worths.as_chunks_mut::<CHUNK>();
    for (worths, &cells) in worths.iter_mut().zip(cells) {
        for x in 0..CHUNK {
            worths[x] = worth_of(cells[x]);
        }
    }
    for (worth, &state) in last_worths.iter_mut().zip(last_cells) {
        *worth = worth_of(state);
    }
}

struct StepFar<'a, T> {
    far: &'a mut Far<T>,
    window: Window,
    from: &'a ByteGrid,
    to: &'a mut ByteGrid,
}

impl<T: NeighbourCount> Job for StepFar<'_, T>
where
    Wrapping<T>: Summable,
{
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, _: V::Proof) {
        self.far.step_window(self.window, self.from, self.to);
    }
}
