//! A band of rows, laid out so that neighbouring cells are in neighbouring vectors.
//!
//! Cut the band into blocks, 64 across and one down for each lane, and give
//! each block one bit of the vector. Vector (x, y) then holds cell (x, y) of
//! every block, and its neighbours are simply the vectors around it: the kernel
//! shifts nothing. Only the ring of ghost vectors around the blocks is made by
//! moving bits, from the far side of the next block, and that is also where the
//! grid's edges are glued.
//!
//! Where the size does not divide evenly some blocks are a cell short, and
//! their last cell is a ghost too, so odd sizes cost nothing in the kernel.
//!
//! Vectors are stored column by column. A new column overwrites the old one to
//! its west, which nothing needs any more, so the band steps in place and its
//! columns turn through their slots like a ring.

use std::array;
use std::ops::Range;

use anyhow::Result;

use super::split::Split;
use crate::engine::kernel::{Aligned, Circuit, Job, MOST_LANES, Strip, Vector};
use crate::world::{Budget, low_bits};

/// Whether a band's opposite edges are glued together, or dead beyond.
#[derive(Clone, Copy)]
pub struct Glue {
    pub sides: bool,
    pub ends: bool,
}

#[derive(Clone, Copy)]
pub struct Layout {
    /// Columns of cells among the bits of a word.
    pub across: Split,
    /// Rows of cells among the lanes of a vector.
    pub down: Split,
    pub lanes: usize,
}

impl Layout {
    pub fn new(width: usize, rows: usize, lanes: usize) -> Self {
        Self { across: Split::new(width, 64), down: Split::new(rows, lanes), lanes }
    }

    /// Columns of vectors, ghosts included.
    #[inline(always)]
    fn slots(self) -> usize {
        self.across.length + 2
    }

    /// Vectors in a column, ghosts included.
    #[inline(always)]
    fn height(self) -> usize {
        self.down.length + 2
    }

    pub fn column_words(self) -> usize {
        self.height() * self.lanes
    }

    pub fn words(self) -> usize {
        self.slots() * self.column_words()
    }

    /// Which word of each column holds this row of cells.
    pub fn word_of(self, row: usize) -> usize {
        let (lane, y) = self.down.locate(row);
        (y + 1) * self.lanes + lane
    }

    /// The bits of column `x` that are cells of the grid.
    pub fn cells_in(self, x: usize) -> u64 {
        low_bits(if x + 1 < self.across.length { self.across.parts } else { self.across.long })
    }
}

pub struct Band {
    pub layout: Layout,
    glue: Glue,
    words: Aligned,
    /// The slot of the western ghosts. The columns follow it round the ring.
    turn: usize,
}

impl Band {
    pub fn new(layout: Layout, glue: Glue, budget: Budget) -> Result<Self> {
        Ok(Self { layout, glue, words: Aligned::zeroed(layout.words(), budget)?, turn: 0 })
    }

    /// The slot that is `distance` on from the western ghosts.
    #[inline(always)]
    fn slot(&self, distance: usize) -> usize {
        let slot = self.turn + distance;
        slot.checked_sub(self.layout.slots()).unwrap_or(slot)
    }

    #[inline(always)]
    fn span(&self, x: usize) -> Range<usize> {
        let (slot, words) = (self.slot(x + 1), self.layout.column_words());
        slot * words..(slot + 1) * words
    }

    /// Column `x` of every block, with the ghosts above and below.
    #[inline(always)]
    pub fn column(&self, x: usize) -> &[u64] {
        &self.words[self.span(x)]
    }

    #[inline(always)]
    pub fn column_mut(&mut self, x: usize) -> &mut [u64] {
        let span = self.span(x);
        &mut self.words[span]
    }

    /// Fills the ghost columns from the neighbouring blocks, which are the neighbouring bits.
    #[inline(always)]
    fn fill_ghost_columns<V: Vector>(&mut self, proof: V::Proof) {
        let (across, height) = (self.layout.across, self.layout.height());
        let n = across.length;
        let [west, first, before_last, last, east] =
            [0, 1, n - 1, n, n + 1].map(|x| self.slot(x) * height);
        let top = across.parts as u32 - 1;
        let glued = u64::from(self.glue.sides);
        let (inner, long) =
            (V::splat(proof, low_bits(top as usize)), V::splat(proof, low_bits(across.long)));
        let (west_seam, east_seam) = (V::splat(proof, glued), V::splat(proof, glued << top));
        let vectors = V::over(proof, &mut self.words);
        for y in 1..height - 1 {
            let (head, mut tail) = (vectors[first + y], vectors[last + y]);
            let beyond = (head.shift_down(1) & inner) | (head.shift_up(top) & east_seam);
            if across.is_ragged() {
                vectors[last + y] = long.select(tail, beyond);
                tail = long.select(tail, vectors[before_last + y]);
            }
            vectors[east + y] = beyond;
            vectors[west + y] = tail.shift_up(1) | (tail.shift_down(top) & west_seam);
        }
    }

    /// Fills the ghost rows from the neighbouring blocks, which are the neighbouring lanes.
    #[inline(always)]
    fn fill_ghost_rows<V: Vector>(&mut self, proof: V::Proof, seams: &Seams<V>) {
        let last = self.layout.down.length;
        for column in V::over(proof, &mut self.words).chunks_exact_mut(last + 2) {
            let beyond = column[1].permute(seams.next_lane) & seams.has_next;
            let tail = seams.long.select(column[last], column[last - 1]);
            column[last] = seams.long.select(column[last], beyond);
            column[last + 1] = beyond;
            column[0] = tail.permute(seams.previous_lane) & seams.has_previous;
        }
    }

    #[inline(always)]
    fn sweep<V: Vector>(&mut self, proof: V::Proof, circuit: &Circuit) {
        let height = self.layout.height();
        for x in 0..self.layout.across.length {
            let slots =
                [x, x + 1, x + 2].map(|x| self.slot(x) * height).map(|start| start..start + height);
            let [west, centre, east] = V::over(proof, &mut self.words)
                .get_disjoint_mut(slots)
                .expect("three slots of the ring");
            circuit.sweep(proof, &mut Columns { west, centre, east });
        }
        self.turn = self.slot(self.layout.slots() - 1);
    }
}

/// How the lanes join, end to end.
struct Seams<V> {
    next_lane: V,
    previous_lane: V,
    has_next: V,
    has_previous: V,
    long: V,
}

impl<V: Vector> Seams<V> {
    #[inline(always)]
    fn new(proof: V::Proof, down: Split, glued: bool) -> Self {
        let lanes = |value: &dyn Fn(usize) -> usize| array::from_fn(|lane| value(lane) as u64);
        let mask = |holds: &dyn Fn(usize) -> bool| -> [u64; MOST_LANES] {
            array::from_fn(|lane| if holds(lane) { !0 } else { 0 })
        };
        let last = down.parts - 1;
        Self {
            next_lane: V::new(proof, lanes(&|lane| if lane < last { lane + 1 } else { 0 })),
            previous_lane: V::new(proof, lanes(&|lane| lane.checked_sub(1).unwrap_or(last))),
            has_next: V::new(proof, mask(&|lane| glued || lane < last)),
            has_previous: V::new(proof, mask(&|lane| glued || lane > 0)),
            long: V::new(proof, mask(&|lane| lane < down.long)),
        }
    }
}

/// Three columns of equal height. The result replaces the western one.
struct Columns<'a, V> {
    west: &'a mut [V],
    centre: &'a [V],
    east: &'a [V],
}

impl<V: Vector> Strip<V> for Columns<'_, V> {
    #[inline(always)]
    fn rows(&self) -> usize {
        self.west.len() - 2
    }

    #[inline(always)]
    fn read(&self, y: usize) -> [V; 3] {
        [self.west[y], self.centre[y], self.east[y]]
    }

    #[inline(always)]
    fn write(&mut self, y: usize, next: V) {
        self.west[y] = next;
    }
}

/// The job of advancing one band.
pub struct Advance<'a> {
    pub band: &'a mut Band,
    pub circuit: &'a Circuit,
    pub generations: u64,
}

impl Job for Advance<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, proof: V::Proof) {
        let Self { band, circuit, generations } = self;
        let seams = Seams::<V>::new(proof, band.layout.down, band.glue.ends);
        for _ in 0..generations {
            band.fill_ghost_columns::<V>(proof);
            band.fill_ghost_rows(proof, &seams);
            band.sweep::<V>(proof, circuit);
        }
    }
}
