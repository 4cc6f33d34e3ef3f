//! The running sums that a stencil asks for, made a row at a time.
//!
//! The sums wrap round, which does no harm, as only their differences are used. For the same reason
//! they can start anywhere, and from any values.

use std::num::Wrapping;
use std::ops::{Add, Mul, Sub};

use super::blocks::BLOCK_WIDTH;
use super::stencil::Stencil;
use crate::engine::kernel::{Aligned, VECTOR_BYTES};
use crate::system::memory::OutOfMemory;

/// The number of counts that stay in registers while they are worked on.
pub const CHUNK: usize = BLOCK_WIDTH;
/// The number of cells that a sum along a row takes in one step. Their weights add up to a number
/// that still fits in a byte.
const STRIDE: usize = 16;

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
pub struct SumRing<T> {
    sums: Aligned<Wrapping<T>>,
    length: usize,
    /// Where the newest row starts.
    newest: usize,
}

impl<T: NeighbourCount> SumRing<T> {
    fn new(count: usize, length: usize) -> Result<Self, OutOfMemory> {
        Ok(Self { sums: Aligned::zeroed(count.saturating_mul(length))?, length, newest: 0 })
    }

    /// Gives the oldest row's place to a new one.
    #[inline(always)]
    fn advance(&mut self) {
        let next = self.newest + self.length;
        self.newest = if next == self.sums.len() { 0 } else { next };
    }

    #[inline(always)]
    pub fn all(&self) -> &[Wrapping<T>] {
        &self.sums
    }

    /// Gives the start of the row that is `age` rows before the newest.
    #[inline(always)]
    pub fn start(&self, age: usize) -> usize {
        let back = age * self.length;
        self.newest + if back > self.newest { self.sums.len() } else { 0 } - back
    }
}

pub struct RunningSums<T> {
    sums_rows: bool,
    slants: Vec<i32>,
    /// What each cell of one row adds to a count. A vector of zeros comes first.
    worths: Aligned<u8>,
    /// The sum of each four adjacent `worths`, in the same layout.
    fours: Aligned<u8>,
    /// There is one for the sum along the row, and one for each slant.
    stages: Vec<SumRing<T>>,
}

impl<T: NeighbourCount> RunningSums<T>
where
    Wrapping<T>: Summable,
{
    /// The last stage keeps so many `rows`, of at most this `length`.
    pub fn new(stencil: &Stencil, rows: usize, length: usize) -> Result<Self, OutOfMemory> {
        let Stencil { sums_rows, ref slants, .. } = *stencil;
        let ring = |stage| SumRing::new(if stage == slants.len() { rows } else { 2 }, length);
        Ok(Self {
            sums_rows,
            slants: slants.clone(),
            worths: Aligned::zeroed(VECTOR_BYTES + length)?,
            fours: Aligned::zeroed(VECTOR_BYTES + length)?,
            stages: (0..=slants.len()).map(ring).collect::<Result<_, _>>()?,
        })
    }

    /// The caller fills this with what each cell of the next row adds to a count.
    #[inline(always)]
    pub fn worths(&mut self) -> &mut [u8] {
        &mut self.worths[VECTOR_BYTES..]
    }

    #[inline(always)]
    pub fn last_stage(&self) -> &SumRing<T> {
        &self.stages[self.stages.len() - 1]
    }

    /// Takes so many `worths` through all the running sums. The `length` is in whole chunks.
    #[inline(always)]
    pub fn add_row(&mut self, length: usize) {
        self.stages.iter_mut().for_each(SumRing::advance);
        let SumRing { sums, newest, .. } = &mut self.stages[0];
        let first = &mut sums[*newest..][..length];
        let worths = &self.worths[..VECTOR_BYTES + length];
        if self.sums_rows {
            sum_along(worths, &mut self.fours[..VECTOR_BYTES + length], first);
        } else {
            for (sum, &worth) in first.iter_mut().zip(&worths[VECTOR_BYTES..]) {
                *sum = Wrapping(T::from(worth));
            }
        }
        for (stage, &slant) in self.slants.iter().enumerate() {
            let [input, output] = &mut self.stages[stage..stage + 2] else { unreachable!() };
            // A slanting sum leaves out the ends of the row, where it would come from outside.
            let skip = slant.unsigned_abs() as usize;
            let count = length - 2 * skip;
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
}

/// Cells are summed in fours and then in sixteens, so only one addition in each stride depends on the
/// stride before.
#[inline(always)]
fn sum_along<T: NeighbourCount>(worths: &[u8], fours: &mut [u8], sums: &mut [Wrapping<T>])
where
    Wrapping<T>: Summable,
{
    for (start, fours) in (0..).step_by(CHUNK).zip(fours[VECTOR_BYTES..].as_chunks_mut().0) {
        *fours = add_four::<1>(worths, start);
    }
    let mut totals = [Wrapping(T::default()); STRIDE];
    for (start, sums) in (0..).step_by(CHUNK).zip(sums.as_chunks_mut::<CHUNK>().0) {
        let sixteens = add_four::<4>(fours, start);
        let strides = sums.as_chunks_mut().0.iter_mut();
        for (sums, sixteens) in strides.zip(sixteens.as_chunks::<STRIDE>().0) {
            for (total, &sixteen) in totals.iter_mut().zip(sixteens) {
                *total = *total + Wrapping(T::from(sixteen));
            }
            *sums = totals;
        }
    }
}

/// Adds to each byte of a chunk the three that lie `GAP` apart before it. The chunk lies a vector
/// beyond `start`.
#[inline(always)]
fn add_four<const GAP: usize>(row: &[u8], start: usize) -> [u8; CHUNK] {
    let row = &row[start..start + VECTOR_BYTES + CHUNK];
    let mut sums = [0u8; CHUNK];
    for (x, sum) in (VECTOR_BYTES..).zip(&mut sums) {
        *sum = row[x] + row[x - GAP] + row[x - 2 * GAP] + row[x - 3 * GAP];
    }
    sums
}
