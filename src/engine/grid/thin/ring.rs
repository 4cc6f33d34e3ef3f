//! Holds the columns of a thin grid in a circular buffer, and steps them in place.
//!
//! A *pass* of a few generations starts by copying as many *ghost* columns from the blocks on either
//! side. Each generation then follows two columns behind the one before, while those are still in
//! the cache. A new column overwrites the old one before it, which nothing needs any more.

use std::array;
use std::cell::Cell;

use crate::engine::grid::dense::{Columns, Split};
use crate::engine::kernel::{Aligned, Circuit, Job, MOST_LANES, Vector};
use crate::system::memory::OutOfMemory;
use crate::world::{Point, Rect, Summary, low_bits};

#[derive(Clone, Copy)]
pub struct ThinLayout {
    /// This divides the long side among the bits of a vector, lane after lane.
    pub along: Split,
    /// The cells of the short side.
    pub across: usize,
    /// The generations in a pass.
    pub depth: usize,
    pub is_tall: bool,
}

impl ThinLayout {
    pub fn new(along: Split, across: usize, is_tall: bool) -> Self {
        Self { along, across, depth: (along.length / 16).clamp(1, 6), is_tall }
    }

    #[inline(always)]
    pub fn lanes(self) -> usize {
        self.along.parts / 64
    }

    /// Counts the columns, ghosts included.
    #[inline(always)]
    fn slots(self) -> usize {
        self.along.length + 2 * self.depth
    }

    /// A column has a ghost vector at either end.
    #[inline(always)]
    fn column_words(self) -> usize {
        (self.across + 2) * self.lanes()
    }

    pub fn words(self) -> u128 {
        self.slots() as u128 * self.column_words() as u128
    }

    /// Counts the squares of bits that are transposed to move the cells in or out.
    pub fn squares(self) -> usize {
        let length = self.along.length;
        let across = self.across;
        self.lanes()
            * if self.is_tall { length * across.div_ceil(64) } else { length.div_ceil(64) * across }
    }
}

/// Between passes, the last column is dead in the blocks that are one short.
pub struct ThinRing {
    pub layout: ThinLayout,
    wraps: bool,
    words: Aligned,
    /// The slot of column 0.
    first: usize,
}

impl ThinRing {
    pub fn new(layout: ThinLayout, wraps: bool) -> Result<Self, OutOfMemory> {
        Ok(Self { layout, wraps, words: Aligned::zeroed(layout.words() as usize)?, first: 0 })
    }

    #[inline(always)]
    fn own_words(&self, x: usize) -> std::ops::Range<usize> {
        let words = self.layout.column_words();
        let lanes = self.layout.lanes();
        let start = (self.first + x) % self.layout.slots() * words;
        start + lanes..start + words - lanes
    }

    /// Column `x` of every block, without its ghosts.
    #[inline(always)]
    pub fn column(&self, x: usize) -> &[u64] {
        &self.words[self.own_words(x)]
    }

    pub fn column_mut(&mut self, x: usize) -> &mut [u64] {
        let words = self.own_words(x);
        &mut self.words[words]
    }

    /// The 64 rows of 64 cells from a corner, with x along the long side.
    pub fn square(&self, corner: Point) -> [u64; 64] {
        let along = self.layout.along;
        let lanes = self.layout.lanes();
        let mut rows = [0; 64];
        for (x, cell) in (corner.x as usize..along.start(along.parts)).take(64).enumerate() {
            let (block, column) = along.locate(cell);
            let vectors = self.column(column).chunks(lanes).skip(corner.y as usize);
            for (row, vector) in rows.iter_mut().zip(vectors) {
                *row |= (vector[block / 64] >> (block % 64) & 1) << x;
            }
        }
        rows
    }
}

/// A vector's words with just the first `count` bits set.
fn first_bits(count: usize) -> [u64; MOST_LANES] {
    array::from_fn(|lane| low_bits(count.saturating_sub(64 * lane)))
}

pub struct AdvanceRing<'a> {
    pub ring: &'a mut ThinRing,
    pub circuit: &'a Circuit,
    pub generations: u64,
}

impl Job for AdvanceRing<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, proof: V::Proof) {
        let ThinRing { layout, wraps, words, first } = self.ring;
        let ThinLayout { along, across, .. } = *layout;
        let wraps = *wraps;
        let slots = layout.slots();
        let length = along.length;
        let height = across + 2;
        let vectors = Cell::from_mut(V::over(proof, words)).as_slice_of_cells();
        // Knowing this, the compiler leaves the bounds checks out of the loops.
        assert!((3..=vectors.len()).contains(&height));
        let lanes = |by: usize| array::from_fn(|lane| ((lane + by) % V::LANES) as u64);
        let next_lane = V::new(proof, lanes(1));
        let previous_lane = V::new(proof, lanes(V::LANES - 1));
        let all = V::splat(proof, !0);
        let long = V::new(proof, first_bits(along.long));
        let but_first = all ^ V::new(proof, first_bits(usize::from(!wraps)));
        let but_last = V::new(proof, first_bits(along.parts - usize::from(!wraps)));
        let mut left = self.generations;
        while left > 0 {
            let depth = left.min(layout.depth as u64) as usize;
            left -= depth as u64;
            *first = (*first + slots - depth) % slots;
            // Columns are now numbered from the first ghost.
            let start = *first;
            let column = |x: usize| {
                let slot = (start + x).min((start + x).wrapping_sub(slots));
                &vectors[slot * height..][..height]
            };
            let end = depth + length;
            for ghost in 0..depth {
                let to = column(ghost);
                let if_long = column(length + ghost);
                let if_short = column(length + ghost - 1);
                for y in 0..height {
                    let cells = long.select(if_long[y].get(), if_short[y].get());
                    to[y].set(
                        (cells.shift_up(1) | cells.permute(previous_lane).shift_down(63))
                            & but_first,
                    );
                }
            }
            for ghost in 0..=depth {
                let from = column(depth + ghost);
                let if_long = column((end + ghost).min(end + depth - 1));
                let if_short = column(end + ghost - 1);
                for y in 0..height {
                    let cells = from[y].get();
                    let cells =
                        (cells.shift_down(1) | cells.permute(next_lane).shift_up(63)) & but_last;
                    if_short[y].set(long.select(if_short[y].get(), cells));
                    if ghost < depth {
                        if_long[y].set(cells);
                    }
                }
            }
            let glue = |column: &[Cell<V>]| {
                column[0].set(column[height - 2].get());
                column[height - 1].set(column[1].get());
            };
            for lead in 0..length + 2 * depth {
                if wraps {
                    glue(column(lead));
                }
                for generation in 1..=depth.min(lead / 2) {
                    // This is the column that is overwritten. The new one is `generation` further on.
                    let x = lead - 2 * generation;
                    let west = column(x);
                    self.circuit.sweep(
                        proof,
                        &mut Columns { west, centre: column(x + 1), east: column(x + 2) },
                    );
                    if wraps {
                        glue(west);
                    } else if !(depth..end - usize::from(along.is_ragged()))
                        .contains(&(x + generation))
                    {
                        let inside = if x + generation < depth { but_first } else { but_last };
                        for cells in west {
                            cells.set(cells.get() & inside);
                        }
                    }
                }
            }
            for cells in column(length - 1) {
                cells.set(cells.get() & long);
            }
        }
    }
}

/// Counts the live cells and finds their box. It is a `Job` so that it can use the CPU's
/// instruction for counting bits.
pub struct SummariseRing<'a>(pub &'a ThinRing);

impl Job for SummariseRing<'_> {
    type Output = Summary;

    #[inline(always)]
    fn run<V: Vector>(self, _: V::Proof) -> Summary {
        let ThinLayout { along, across, is_tall, .. } = self.0.layout;
        let mut population = 0;
        let mut first = usize::MAX;
        let mut last = 0;
        let mut rows = vec![0; across * V::LANES];
        for x in 0..along.length {
            let mut blocks = [0; MOST_LANES];
            for (vector, seen) in
                self.0.column(x).chunks_exact(V::LANES).zip(rows.chunks_exact_mut(V::LANES))
            {
                for lane in 0..V::LANES {
                    population += u64::from(vector[lane].count_ones());
                    blocks[lane] |= vector[lane];
                    seen[lane] |= vector[lane];
                }
            }
            for (lane, &bits) in
                blocks[..V::LANES].iter().enumerate().filter(|(_, bits)| **bits != 0)
            {
                first = first.min(along.start(64 * lane + bits.trailing_zeros() as usize) + x);
                last = last.max(along.start(64 * lane + bits.ilog2() as usize) + x);
            }
        }
        let at = |along: usize, word: usize| {
            let along = along as i64;
            let across = (word / V::LANES) as i64;
            if is_tall { Point::new(across, along) } else { Point::new(along, across) }
        };
        let ends =
            rows.iter().position(|&seen| seen != 0).zip(rows.iter().rposition(|&seen| seen != 0));
        let live_box = ends.map(|(top, bottom)| Rect::spanning(at(first, top), at(last, bottom)));
        Summary { population: population.into(), live_box }
    }
}
