//! Holds a band of rows, laid out so that neighbouring cells are in neighbouring vectors.
//!
//! Cut the band into blocks, 64 across and one down for each lane, and give each block one bit of
//! the vector. Vector (x, y) then holds cell (x, y) of every block, and its neighbours are simply
//! the vectors around it, so the kernel shifts nothing. Around the blocks lies a ring of *ghost*
//! vectors, which copy the nearest cells of the next block. Only those are made by moving bits, and
//! that is also where the grid's edges are glued.
//!
//! Where the size does not divide evenly some blocks are a cell short, and
//! their last cell is a ghost too, so odd sizes cost nothing in the kernel.
//!
//! Vectors are stored column by column. A new column overwrites the old one to
//! its west, which nothing needs any more, so the band steps in place and its
//! storage is a circular buffer, whose start moves back one column each generation.
//!
//! All that is plane 0, which has the cells in state 1. Any planes of ages follow the buffer. No
//! cell looks at its neighbours' ages, so these stay where they are and their ghosts mean nothing.

use std::array;
use std::cell::Cell;
use std::ops::Range;

use super::ages::Ageing;
use super::split::Split;
use crate::engine::kernel::{Aligned, Circuit, Job, MOST_LANES, Strip, Vector};
use crate::system::memory::OutOfMemory;
use crate::world::{Edges, Topology, low_bits};

/// Whether a band's opposite edges are glued together, or dead beyond.
#[derive(Clone, Copy)]
pub struct Glue {
    pub sides: bool,
    pub ends: bool,
}

impl Glue {
    /// Finds the edges that are glued with no shift or twist. The top and bottom count as glued
    /// only if the sides do.
    pub fn plain(topology: Topology) -> Self {
        use Topology::{Klein, ShiftedTorus, Torus};
        let sides = match topology {
            ShiftedTorus { edges, .. } | Klein { twisted: edges, .. } => {
                edges == Edges::TopAndBottom
            }
            other => other == Torus,
        };
        Self { sides, ends: topology == Torus }
    }
}

#[derive(Clone, Copy)]
pub struct Blocks {
    /// This divides the columns of cells among the bits of a word.
    pub across: Split,
    /// This divides the rows of cells among the lanes of a vector.
    pub down: Split,
    pub lanes: usize,
    /// The bits that a cell takes: one for state 1, and one for each binary digit of its age.
    pub planes: usize,
}

impl Blocks {
    pub fn new(width: usize, rows: usize, lanes: usize, planes: usize) -> Self {
        Self { across: Split::new(width, 64), down: Split::new(rows, lanes), lanes, planes }
    }

    /// Counts the columns of vectors in plane 0, ghosts included.
    #[inline(always)]
    fn slots(self) -> usize {
        self.across.length + 2
    }

    /// The slot that is `distance` on from another, round the ring.
    #[inline(always)]
    fn slot(self, start: usize, distance: usize) -> usize {
        let slot = start + distance;
        slot.checked_sub(self.slots()).unwrap_or(slot)
    }

    /// Counts the vectors in a column, ghosts included.
    #[inline(always)]
    fn height(self) -> usize {
        self.down.length + 2
    }

    pub fn column_words(self) -> usize {
        self.height() * self.lanes
    }

    pub fn words(self) -> usize {
        (self.slots() + (self.planes - 1) * self.across.length) * self.column_words()
    }

    /// Gives the plane and the `x` of every column.
    pub fn columns(self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.planes).flat_map(move |plane| (0..self.across.length).map(move |x| (plane, x)))
    }

    /// Which word of each column holds this row of cells.
    pub fn word_of(self, row: usize) -> usize {
        let (lane, y) = self.down.locate(row);
        (y + 1) * self.lanes + lane
    }

    /// The words of each column that hold these rows, as `word_of` gives them but with no division.
    pub fn words_of(self, rows: Range<usize>) -> impl Iterator<Item = usize> {
        (0..self.down.parts).flat_map(move |lane| {
            let (start, end) = (self.down.start(lane), self.down.start(lane + 1));
            (rows.start.max(start)..rows.end.min(end))
                .map(move |row| (row - start + 1) * self.lanes + lane)
        })
    }

    /// Gives a column that is all ones in the words that hold these rows.
    #[inline(always)]
    pub fn mask_of(self, rows: Range<usize>) -> Vec<u64> {
        let mut mask = vec![0; self.column_words()];
        self.words_of(rows).for_each(|word| mask[word] = u64::MAX);
        mask
    }

    /// The bits of column `x` that are cells of the grid.
    pub fn cells_in(self, x: usize) -> u64 {
        low_bits(if x + 1 < self.across.length { self.across.parts } else { self.across.long })
    }
}

pub struct Band {
    pub blocks: Blocks,
    glue: Glue,
    words: Aligned,
    /// The slot of the western ghosts. The columns follow it round the ring.
    first_slot: usize,
}

impl Band {
    pub fn new(blocks: Blocks, glue: Glue) -> Result<Self, OutOfMemory> {
        Ok(Self { blocks, glue, words: Aligned::zeroed(blocks.words())?, first_slot: 0 })
    }

    #[inline(always)]
    fn span(&self, plane: usize, x: usize) -> Range<usize> {
        let blocks = self.blocks;
        let slot = match plane {
            0 => blocks.slot(self.first_slot, x + 1),
            _ => blocks.slots() + x * (blocks.planes - 1) + plane - 1,
        };
        let words = blocks.column_words();
        slot * words..(slot + 1) * words
    }

    /// Column `x` of every block, with the ghosts above and below.
    #[inline(always)]
    pub fn column(&self, plane: usize, x: usize) -> &[u64] {
        &self.words[self.span(plane, x)]
    }

    #[inline(always)]
    pub fn column_mut(&mut self, plane: usize, x: usize) -> &mut [u64] {
        let span = self.span(plane, x);
        &mut self.words[span]
    }

    /// Takes every cell that has an age out of plane 0.
    pub fn separate_dying(&mut self) {
        for (plane, x) in self.blocks.columns().filter(|&(plane, _)| plane > 0) {
            let spans = [self.span(0, x), self.span(plane, x)];
            let [cells, digits] = self.words.get_disjoint_mut(spans).expect("two planes");
            cells.iter_mut().zip(digits).for_each(|(cells, digit)| *cells &= !*digit);
        }
    }

    pub fn ring(&mut self) -> BandRing<'_> {
        let first = self.span(0, 0).start;
        let words = &mut self.words[..self.blocks.slots() * self.blocks.column_words()];
        BandRing { words: Cell::from_mut(words).as_slice_of_cells(), first }
    }

    #[inline(always)]
    fn advance<V: Vector>(
        &mut self,
        proof: V::Proof,
        circuit: &Circuit,
        states: u16,
        generations: u64,
    ) {
        let blocks = self.blocks;
        let sides = GhostMasks::<V>::new(proof, blocks.across, self.glue.sides);
        let ends = Ends::<V>::new(proof, blocks.down, self.glue.ends);
        let vectors = Cell::from_mut(V::over(proof, &mut self.words)).as_slice_of_cells();
        let n = blocks.across.length;
        let height = blocks.height();
        // Knowing this, the compiler leaves the bounds checks out of the loops.
        assert!((3..=vectors.len()).contains(&height));
        let age_vectors = (blocks.planes - 1) * height;
        let ages = &vectors[blocks.slots() * height..];
        for _ in 0..generations {
            let first_slot = self.first_slot;
            let column =
                |distance| &vectors[blocks.slot(first_slot, distance) * height..][..height];
            let mut west = column(0);
            let mut centre = column(1);
            sides.fill_ghosts([west, centre, column(n - 1), column(n), column(n + 1)]);
            ends.fill_ghosts(west);
            ends.fill_ghosts(centre);
            for x in 0..n {
                let east = column(x + 2);
                ends.fill_ghosts(east);
                circuit.sweep(proof, &mut Columns { west, centre, east });
                if states > 2 {
                    let digits = &ages[x * age_vectors..][..age_vectors];
                    Ageing { old: centre, new: west, digits, last_age: states - 2 }.run(proof);
                }
                west = centre;
                centre = east;
            }
            self.first_slot = blocks.slot(first_slot, n + 1);
        }
    }
}

/// The words of a band's plane 0, column after column from the west, however far they have turned.
#[derive(Clone, Copy)]
pub struct BandRing<'a> {
    words: &'a [Cell<u64>],
    first: usize,
}

impl BandRing<'_> {
    #[inline(always)]
    pub fn word(&self, place: usize) -> &Cell<u64> {
        let index = self.first + place;
        &self.words[index.min(index.wrapping_sub(self.words.len()))]
    }
}

/// A column of vectors. In a narrow band the same one may be, say, both the first and the last.
type VectorColumn<'a, V> = &'a [Cell<V>];

/// These masks fill the western and eastern ghosts. The block to the east is the next bit.
struct GhostMasks<V> {
    /// The bit of the last block.
    top: u32,
    is_ragged: bool,
    inner: V,
    long: V,
    west_seam: V,
    east_seam: V,
}

impl<V: Vector> GhostMasks<V> {
    #[inline(always)]
    fn new(proof: V::Proof, across: Split, glued: bool) -> Self {
        let top = across.parts as u32 - 1;
        let glued = u64::from(glued);
        Self {
            top,
            is_ragged: across.is_ragged(),
            inner: V::splat(proof, low_bits(top as usize)),
            long: V::splat(proof, low_bits(across.long)),
            west_seam: V::splat(proof, glued),
            east_seam: V::splat(proof, glued << top),
        }
    }

    #[inline(always)]
    fn fill_ghosts(&self, [west, first, before_last, last, east]: [VectorColumn<V>; 5]) {
        for y in 1..west.len() - 1 {
            let head = first[y].get();
            let mut tail = last[y].get();
            let beyond =
                (head.shift_down(1) & self.inner) | (head.shift_up(self.top) & self.east_seam);
            if self.is_ragged {
                last[y].set(self.long.select(tail, beyond));
                tail = self.long.select(tail, before_last[y].get());
            }
            east[y].set(beyond);
            west[y].set(tail.shift_up(1) | (tail.shift_down(self.top) & self.west_seam));
        }
    }
}

/// How the blocks join end to end: the next one is the next lane.
struct Ends<V> {
    is_ragged: bool,
    next_lane: V,
    previous_lane: V,
    has_next: V,
    has_previous: V,
    long: V,
}

impl<V: Vector> Ends<V> {
    #[inline(always)]
    fn new(proof: V::Proof, down: Split, glued: bool) -> Self {
        let lanes = |value: &dyn Fn(usize) -> usize| array::from_fn(|lane| value(lane) as u64);
        let mask = |holds: &dyn Fn(usize) -> bool| -> [u64; MOST_LANES] {
            array::from_fn(|lane| if holds(lane) { !0 } else { 0 })
        };
        let last = down.parts - 1;
        Self {
            is_ragged: down.is_ragged(),
            next_lane: V::new(proof, lanes(&|lane| if lane < last { lane + 1 } else { 0 })),
            previous_lane: V::new(proof, lanes(&|lane| lane.checked_sub(1).unwrap_or(last))),
            has_next: V::new(proof, mask(&|lane| glued || lane < last)),
            has_previous: V::new(proof, mask(&|lane| glued || lane > 0)),
            long: V::new(proof, mask(&|lane| lane < down.long)),
        }
    }

    #[inline(always)]
    fn fill_ghosts(&self, column: VectorColumn<V>) {
        let last = column.len() - 2;
        let beyond = column[1].get().permute(self.next_lane) & self.has_next;
        let mut tail = column[last].get();
        if self.is_ragged {
            column[last].set(self.long.select(tail, beyond));
            tail = self.long.select(tail, column[last - 1].get());
        }
        column[last + 1].set(beyond);
        column[0].set(tail.permute(self.previous_lane) & self.has_previous);
    }
}

/// Three columns of equal height. The result replaces the western one.
pub struct Columns<'a, V> {
    pub west: VectorColumn<'a, V>,
    pub centre: VectorColumn<'a, V>,
    pub east: VectorColumn<'a, V>,
}

impl<V: Vector> Strip<V> for Columns<'_, V> {
    #[inline(always)]
    fn rows(&self) -> usize {
        self.west.len() - 2
    }

    #[inline(always)]
    fn read(&self, y: usize) -> [V; 3] {
        [self.west[y].get(), self.centre[y].get(), self.east[y].get()]
    }

    #[inline(always)]
    fn write(&mut self, y: usize, next: V) {
        self.west[y].set(next);
    }
}

/// The job of advancing one band.
pub struct AdvanceBand<'a> {
    pub band: &'a mut Band,
    pub circuit: &'a Circuit,
    pub states: u16,
    pub generations: u64,
}

impl Job for AdvanceBand<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, proof: V::Proof) {
        let Self { band, circuit, states, generations } = self;
        match (circuit, states) {
            // Conway's rule gets its own copy of the loop, which need not look up the rule at each
            // column.
            (Circuit::Conway, 2) => band.advance::<V>(proof, &Circuit::Conway, 2, generations),
            _ => band.advance::<V>(proof, circuit, states, generations),
        }
    }
}
