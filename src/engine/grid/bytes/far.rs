//! Steps Larger than Life with running sums, a row at a time.
//!
//! The sums wrap round, which does no harm, as only their differences are used. These are plain
//! loops, which the compiler vectorises for the CPU at hand.

use std::num::Wrapping;
use std::ops::{Add, Mul, RangeInclusive, Sub};
use std::sync::Arc;

use super::grid::ByteGrid;
use super::stencil::Stencil;
use crate::engine::kernel::{Cpu, Job, Vector};
use crate::rule::{Larger, decay};
use crate::system::memory::{self, OutOfMemory};
use crate::world::{Size, Topology};

/// The number of counts that stay in registers while the taps are added up.
const CHUNK: usize = 128;
/// The number of cells that a sum along a row takes in one step. Their weights add up to a number
/// that still fits in a byte.
const STRIDE: usize = 16;
const WHAT: &str = "the engine";

/// An unsigned number that is wide enough to tell all of a rule's counts apart.
pub trait NeighbourCount: Copy + Default + Ord + From<u8> {
    fn wrapped(number: i32) -> Self;
}

impl NeighbourCount for u8 {
    fn wrapped(number: i32) -> Self {
        number as Self
    }
}

impl NeighbourCount for u16 {
    fn wrapped(number: i32) -> Self {
        number as Self
    }
}

impl NeighbourCount for u32 {
    fn wrapped(number: i32) -> Self {
        number as Self
    }
}

pub trait Summable: Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> {}
impl<T: Copy + Add<Output = T> + Sub<Output = T> + Mul<Output = T>> Summable for T {}

/// The last few rows of one running sum, in a ring.
struct SumRing<T> {
    sums: Vec<Wrapping<T>>,
    length: usize,
    /// Where the newest row starts.
    newest: usize,
}

impl<T: NeighbourCount> SumRing<T> {
    fn new(count: usize, length: usize) -> Result<Self, OutOfMemory> {
        let sums = memory::filled(Wrapping::default(), count as u128 * length as u128, WHAT)?;
        Ok(Self { sums, length, newest: 0 })
    }

    /// Gives the oldest row's place to a new one.
    #[inline(always)]
    fn advance(&mut self) {
        let next = self.newest + self.length;
        self.newest = if next == self.sums.len() { 0 } else { next };
    }

    /// Gives the start of the row that is `age` rows before the newest.
    #[inline(always)]
    fn start(&self, age: usize) -> usize {
        let back = age * self.length;
        self.newest + if back > self.newest { self.sums.len() } else { 0 } - back
    }
}

/// A range of neighbour counts that starts at `first`. It may be empty.
#[derive(Clone, Copy, Default)]
struct CountRange<T> {
    first: Wrapping<T>,
    length: T,
}

struct Tap {
    weight: i32,
    /// How many rows before the newest the tap lies.
    age: usize,
    column: usize,
    /// Where the tap lies in the last stage, for the first cell of the current row.
    place: usize,
}

pub struct Far<T> {
    rule: &'static Larger,
    wraps: bool,
    stencil: Arc<Stencil>,
    /// The columns and rows that are summed before the grid's first.
    margin: usize,
    /// What each cell of one row adds to a count. The row has `margin` cells on both sides, and
    /// `STRIDE` zeros come first.
    worths: Vec<u8>,
    /// The sum of each four adjacent `worths`, in the same layout.
    fours: Vec<u8>,
    /// The running sums: one along the row, and one for each slant.
    stages: Vec<SumRing<T>>,
    /// Each pair has a range of counts for birth, and one for survival.
    spans: Vec<[CountRange<T>; 2]>,
    /// On a grid of triangles there is a second set.
    taps: Vec<Vec<Tap>>,
}

impl<T: NeighbourCount> Far<T>
where
    Wrapping<T>: Summable,
{
    pub fn new(rule: &'static Larger, size: Size, topology: Topology) -> Result<Self, OutOfMemory> {
        let stencil = Stencil::shared(rule);
        let reach = rule.reach() as usize;
        let margin = reach + Stencil::MARGIN;
        let length =
            (size.width as usize).next_multiple_of(CHUNK) + (2 * margin).next_multiple_of(CHUNK);
        let rows = |stage| {
            SumRing::new(if stage == stencil.slants.len() { margin + reach + 1 } else { 2 }, length)
        };
        let stages = (0..=stencil.slants.len()).map(rows).collect::<Result<_, _>>()?;
        let span = |range: &RangeInclusive<i32>| {
            let last = i64::from(*range.end()).min(*rule.counts.end()) as i32;
            let length = T::wrapped((last + 1 - range.start()).max(0));
            CountRange { first: Wrapping(T::wrapped(*range.start())), length }
        };
        let lists = [&rule.births, &rule.survivals];
        let spans = (0..rule.births.len().max(rule.survivals.len()))
            .map(|index| lists.map(|list| list.get(index).map(span).unwrap_or_default()))
            .collect();
        let tap = |(&(dy, dx), &weight): (&(i32, i32), &i32)| Tap {
            weight,
            age: (reach as i32 - dy) as usize,
            column: (margin as i32 + dx) as usize,
            place: 0,
        };
        let taps = stencil.taps.iter().map(|taps| taps.iter().map(tap).collect()).collect();
        let row = || memory::filled(0, (STRIDE + length) as u128, WHAT);
        let wraps = topology == Topology::Torus;
        let worths = row()?;
        let fours = row()?;
        Ok(Self { rule, wraps, stencil, margin, worths, fours, stages, spans, taps })
    }

    /// Runs a generation and gives its work, in units of one cell with a square neighbourhood.
    pub fn step(&mut self, cpu: Cpu, from: &ByteGrid, to: &mut ByteGrid) -> u128 {
        cpu.run(StepFar { far: self, from, to });
        from.size.cells() * self.stencil.cost() as u128 / 10
    }

    /// Fills `worths` from a row of the grid, or of what lies beyond it.
    #[inline(always)]
    fn read_row(&mut self, grid: &ByteGrid, y: isize) {
        let width = grid.size.width as usize;
        let height = grid.size.height as isize;
        let margin = self.margin;
        let worths = &mut self.worths[STRIDE..][..width + 2 * margin];
        let y = match (0..height).contains(&y) {
            true => y,
            false if self.wraps => y.rem_euclid(height),
            false => return worths.fill(self.rule.worth(0)),
        };
        let cells = worths[margin..].iter_mut().zip(grid.row(y as usize));
        match self.rule.state_weights() {
            Some(weights) => cells.for_each(|(worth, &cell)| *worth = weights[usize::from(cell)]),
            None => {
                for (worth, &cell) in cells {
                    *worth = u8::from(cell == 1);
                }
            }
        }
        // A narrow torus goes round more than once. Dead margins were filled by the rows above.
        let mut done = 0;
        while self.wraps && done < margin {
            let count = width.min(margin - done);
            let end = margin + width;
            worths.copy_within(end - count..end, margin - done - count);
            worths.copy_within(margin..margin + count, end + done);
            done += count;
        }
    }

    /// Takes `worths` through all the running sums.
    #[inline(always)]
    fn sum_row(&mut self) {
        self.stages.iter_mut().for_each(SumRing::advance);
        let SumRing { sums, length, newest } = &mut self.stages[0];
        let first = &mut sums[*newest..][..*length];
        let length = *length;
        if self.stencil.sums_rows {
            // Cells are summed in fours and then in sixteens, so only one addition in each stride
            // depends on the stride before.
            for (start, fours) in (0..).step_by(CHUNK).zip(self.fours[STRIDE..].as_chunks_mut().0) {
                *fours = add_four::<1>(&self.worths[start..]);
            }
            let mut totals = [Wrapping(T::default()); STRIDE];
            for (start, sums) in (0..).step_by(CHUNK).zip(first.as_chunks_mut::<CHUNK>().0) {
                let sixteens = add_four::<4>(&self.fours[start..]);
                let strides = sums.as_chunks_mut().0.iter_mut();
                for (sums, sixteens) in strides.zip(sixteens.as_chunks::<STRIDE>().0) {
                    for (total, &sixteen) in totals.iter_mut().zip(sixteens) {
                        *total = *total + Wrapping(T::from(sixteen));
                    }
                    *sums = totals;
                }
            }
        } else {
            for (sum, &worth) in first.iter_mut().zip(&self.worths[STRIDE..]) {
                *sum = Wrapping(T::from(worth));
            }
        }
        for (stage, &slant) in self.stencil.slants.iter().enumerate() {
            let [input, output] = &mut self.stages[stage..stage + 2] else { unreachable!() };
            // A slanting sum leaves out the ends of the row, where it would come from outside.
            let skip = slant.unsigned_abs() as usize;
            let count = length - 2 * slant.unsigned_abs() as usize;
            let row = output.newest + skip;
            let above = output.start(1) + (slant.abs() - slant) as usize;
            let input = &input.sums[input.newest + skip..][..count];
            let places = [row..row + count, above..above + count];
            let [row, above] = output.sums.get_disjoint_mut(places).expect("two rows");
            for ((sum, &above), &input) in row.iter_mut().zip(&*above).zip(input) {
                *sum = above + input;
            }
        }
    }

    #[inline(always)]
    fn counts(&self, taps: &[Tap], left: usize) -> [Wrapping<T>; CHUNK] {
        let sums = &self.stages[self.stages.len() - 1].sums[left..];
        let mut counts = [Wrapping(T::default()); CHUNK];
        for &Tap { weight, place, .. } in taps {
            let sums = &sums[place..][..CHUNK];
            let times = Wrapping(T::wrapped(weight));
            // Bytes have no instruction to multiply them, and most taps need none.
            match weight {
                1 => combine(&mut counts, sums, |count, sum| count + sum),
                -1 => combine(&mut counts, sums, |count, sum| count - sum),
                _ => combine(&mut counts, sums, |count, sum| count + times * sum),
            }
        }
        counts
    }

    /// The next states of the cells from column `left` of row `y`.
    #[inline(always)]
    fn next_chunk(&self, left: usize, y: usize, old: [u8; CHUNK]) -> [u8; CHUNK] {
        let mut counts = self.counts(&self.taps[0], left);
        if let [_, odd] = &self.taps[..] {
            for ((x, count), odd) in counts.iter_mut().enumerate().zip(self.counts(odd, left)) {
                *count = if (x + y) % 2 == 1 { odd } else { *count };
            }
        }
        let mut new = [0; CHUNK];
        for &[birth, survival] in &self.spans {
            for x in 0..CHUNK {
                let holds = |span: CountRange<T>| (counts[x] - span.first).0 < span.length;
                new[x] |= u8::from(if old[x] == 0 { holds(birth) } else { holds(survival) });
            }
        }
        for x in 0..CHUNK {
            new[x] = decay(old[x], new[x] != 0, self.rule.states);
        }
        new
    }

    #[inline(always)]
    fn finish_row(&mut self, y: usize, old: &[u8], new: &mut [u8]) {
        let last = &self.stages[self.stages.len() - 1];
        for tap in self.taps.iter_mut().flatten() {
            tap.place = last.start(tap.age) + tap.column;
        }
        let (old, old_rest) = old.as_chunks();
        let (new, new_rest) = new.as_chunks_mut();
        for (chunk, (&old, new)) in old.iter().zip(new).enumerate() {
            *new = self.next_chunk(chunk * CHUNK, y, old);
        }
        if !old_rest.is_empty() {
            let mut padded = [0; CHUNK];
            padded[..old_rest.len()].copy_from_slice(old_rest);
            let next = self.next_chunk(old.len() * CHUNK, y, padded);
            new_rest.copy_from_slice(&next[..old_rest.len()]);
        }
    }
}

/// Adds to each byte of a chunk the three that lie `GAP` apart before it. The chunk starts `STRIDE`
/// bytes into `row`.
#[inline(always)]
fn add_four<const GAP: usize>(row: &[u8]) -> [u8; CHUNK] {
    let row = &row[..STRIDE + CHUNK];
    let mut sums = [0u8; CHUNK];
    for (x, sum) in (STRIDE..).zip(&mut sums) {
        *sum = row[x] + row[x - GAP] + row[x - 2 * GAP] + row[x - 3 * GAP];
    }
    sums
}

#[inline(always)]
fn combine<T: Copy>(counts: &mut [T; CHUNK], sums: &[T], join: impl Fn(T, T) -> T) {
    for (count, &sum) in counts.iter_mut().zip(sums) {
        *count = join(*count, sum);
    }
}

struct StepFar<'a, T> {
    far: &'a mut Far<T>,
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
        let Self { far, from, to } = self;
        let lead = far.margin + far.rule.reach() as usize;
        for row in 0..from.size.height as usize + lead {
            far.read_row(from, row as isize - far.margin as isize);
            far.sum_row();
            if let Some(y) = row.checked_sub(lead) {
                far.finish_row(y, from.row(y), to.row_mut(y));
            }
        }
    }
}
