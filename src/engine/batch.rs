//! Runs many small grids of one size together, with one grid to each bit of a vector.
//!
//! A 20x20 grid would fill a twelfth of each vector. Here a vector holds one cell of up to 512
//! grids, so every bit does useful work, and a neighbour is another vector that needs no shift.
//! The cells lie column by column inside a halo, which is filled from the edges that are glued.
//! A new cell takes the place of its western neighbour, which is no longer needed. So the grid
//! slides by a column each generation, and one copy of it is enough, which fits the nearest cache.

use std::cell::Cell;

use super::kernel::{Aligned, Circuit, Cpu, Job, Strip, Vector};
use super::{EngineChoice, Settings};
use crate::pattern::{Generation, Pattern};
use crate::rule::Rule;
use crate::world::{Grid, Point, Size, Space, Stop, Topology, low_bits};

/// A larger grid fills the vectors well enough by itself.
const MOST_CELLS: u128 = 80 * 80;
/// In a longer run most small grids enter a cycle, which only a grid that runs alone can skip.
const MOST_GENERATIONS: u64 = 4096;
/// A batch must have a grid for at least one bit in so many, to be quicker than its grids one by one.
const SPARSEST: usize = 6;

/// After sliding by so many columns, the grid is moved back.
const SLIDES: usize = 12;

/// Room to run batches of one space and rule.
pub struct Batch {
    size: Size,
    topology: Topology,
    rule: Rule,
    circuit: Circuit,
    cpu: Cpu,
    cells: Aligned,
    /// Each cell of the halo, and the cell that it copies unless it is dead.
    halo: Vec<(u32, Option<u32>)>,
}

impl Batch {
    /// How many grids like this one make a full batch. It is 1 if they are better run one by one.
    pub fn capacity(pattern: &Pattern, generations: u64, settings: Settings) -> usize {
        let is_small =
            matches!(pattern.space, Space::Finite(size, _) if size.cells() <= MOST_CELLS);
        let suits = is_small
            && pattern.rule.is_plain()
            && (1..=MOST_GENERATIONS).contains(&generations)
            && settings.choice == EngineChoice::Auto;
        if suits { 64 * Cpu::detect(settings.simd).lanes() } else { 1 }
    }

    /// Advances copies of patterns that have one space and rule, and are within the `capacity`. Gives
    /// `None` if they are too few. `room` is kept from one call to the next.
    pub fn advance(
        room: &mut Option<Self>,
        patterns: &[&Pattern],
        generations: u64,
        settings: Settings,
    ) -> Result<Option<Vec<Pattern>>, Stop> {
        let &&Pattern { space: Space::Finite(size, topology), rule, .. } = &patterns[0] else {
            return Ok(None);
        };
        let capacity = Self::capacity(patterns[0], generations, settings);
        if capacity == 1 || patterns.len() * SPARSEST < capacity {
            return Ok(None);
        }
        settings.monitor.check()?;
        room.take_if(|batch| (batch.size, batch.topology, batch.rule) != (size, topology, rule));
        let batch = match room {
            Some(batch) => batch,
            None => room.insert(Self::new(Cpu::detect(settings.simd), size, topology, rule)?),
        };
        settings.monitor.record(|| Some(format!("batch of small grids, {}", batch.cpu)));
        batch.run(patterns, generations).map(Some)
    }

    fn new(cpu: Cpu, size: Size, topology: Topology, rule: Rule) -> Result<Self, Stop> {
        let (width, height) = (size.width as i64, size.height as i64);
        let index = |Point { x, y }| place(size, x, y) as u32;
        let all = (-1..=width).flat_map(|x| (-1..=height).map(move |y| Point::new(x, y)));
        let outside = all.filter(|at| at.x < 0 || at.y < 0 || at.x == width || at.y == height);
        let halo = outside.map(|at| (index(at), topology.cell_at(size, at).map(index)));
        let words = place(size, width + 1 + SLIDES as i64, -1) * cpu.lanes();
        Ok(Self {
            size,
            topology,
            rule,
            circuit: Circuit::new(rule, cpu),
            cpu,
            cells: Aligned::zeroed(words)?,
            halo: halo.collect(),
        })
    }

    fn run(&mut self, patterns: &[&Pattern], generations: u64) -> Result<Vec<Pattern>, Stop> {
        let grids = patterns.iter().map(|pattern| pattern.view().to_grid());
        let mut grids = grids.collect::<Result<Vec<_>, _>>()?;
        self.cpu.run(Run { batch: self, grids: &mut grids, generations });
        let result = |(grid, start): (Grid, &&Pattern)| Pattern {
            cells: grid.into(),
            generation: start.generation + Generation::from(generations),
            ..**start
        };
        Ok(grids.into_iter().zip(patterns).map(result).collect())
    }
}

/// The index of a cell's vector. The halo has the columns and rows -1 and one past the last.
#[inline(always)]
fn place(size: Size, x: i64, y: i64) -> usize {
    (x + 1) as usize * (size.height as usize + 2) + (y + 1) as usize
}

struct Run<'a> {
    batch: &'a mut Batch,
    grids: &'a mut [Grid],
    generations: u64,
}

/// One word of a row of each grid, or 64 cells of them all.
#[repr(align(64))]
struct Block([u64; 64 * 8]);

impl Job for Run<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, proof: V::Proof) {
        let Self { batch: Batch { size, circuit, cells, halo, .. }, grids, generations } = self;
        let size = *size;
        let cells = V::over(proof, cells);
        let stride = size.height as usize + 2;
        let length = place(size, size.width as i64 + 1, -1);
        let mut start = SLIDES * stride;
        let block = &mut Block([0; _]).0[..64 * V::LANES];
        let words = (0..size.height as usize)
            .flat_map(|y| (0..size.width.div_ceil(64) as usize).map(move |word| (word, y)));
        let columns = |word: usize| (0..64).zip(64 * word as i64..size.width as i64);
        for (word, y) in words.clone() {
            block.iter_mut().zip(&*grids).for_each(|(cells, grid)| *cells = grid.row(y)[word]);
            let vectors = transposed::<V>(proof, block);
            columns(word)
                .for_each(|(bit, x)| cells[start + place(size, x, y as i64)] = vectors[bit]);
        }
        for _ in 0..generations {
            if start == 0 {
                start = SLIDES * stride;
                cells.copy_within(..length, start);
            }
            let now = &mut cells[start..start + length];
            for &(to, from) in &*halo {
                now[to as usize] = from.map_or(V::splat(proof, 0), |from| now[from as usize]);
            }
            // All the columns are swept as one strip, and what that writes to the halo is overwritten.
            let now = Cell::from_mut(now).as_slice_of_cells();
            let inner = length - 2 * stride;
            let [west, own, east] = [0, 1, 2].map(|column| &now[column * stride..][..inner]);
            circuit.sweep(proof, &mut Columns { west, own, east });
            start -= stride;
        }
        for (word, y) in words {
            let vectors = V::over(proof, block);
            columns(word)
                .for_each(|(bit, x)| vectors[bit] = cells[start + place(size, x, y as i64)]);
            transposed::<V>(proof, block);
            let inside = low_bits(size.width as usize - 64 * word);
            for (cells, grid) in block.iter().zip(&mut *grids) {
                grid.row_mut(y)[word] = cells & inside;
            }
        }
    }
}

/// In each lane, exchanges bit `i` of vector `j` with bit `j` of vector `i`.
#[inline(always)]
fn transposed<V: Vector>(proof: V::Proof, block: &mut [u64]) -> &[V] {
    let vectors = &mut V::over(proof, block)[..64];
    let mut low_halves = u64::from(u32::MAX);
    for distance in [32, 16, 8, 4, 2, 1] {
        let mask = V::splat(proof, low_halves);
        for pair in vectors.chunks_exact_mut(2 * distance) {
            let (upper, lower) = pair.split_at_mut(distance);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differences = (upper.shift_down(distance as u32) ^ *lower) & mask;
                *upper = *upper ^ differences.shift_up(distance as u32);
                *lower = *lower ^ differences;
            }
        }
        low_halves ^= low_halves << (distance / 2);
    }
    vectors
}

struct Columns<'a, V> {
    west: &'a [Cell<V>],
    own: &'a [Cell<V>],
    east: &'a [Cell<V>],
}

impl<V: Vector> Strip<V> for Columns<'_, V> {
    #[inline(always)]
    fn rows(&self) -> usize {
        self.own.len() - 2
    }

    #[inline(always)]
    fn read(&self, y: usize) -> [V; 3] {
        [self.west[y].get(), self.own[y].get(), self.east[y].get()]
    }

    #[inline(always)]
    fn write(&mut self, y: usize, next: V) {
        self.west[y].set(next);
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::engine::testing::{TOPOLOGIES, by_reference, rng, soup, twisted_soups};

    #[test]
    fn every_grid_of_a_batch_matches_the_reference_in_any_space_under_any_rule() {
        let rng = &mut rng(1);
        let sizes = [(1, 1), (2, 5), (20, 20), (64, 3), (65, 2), (3, 70)].into_iter().cycle();
        let plain = Rule::samples(6).zip(sizes).zip(TOPOLOGIES.into_iter().cycle().skip(1));
        let plain = plain.map(|((rule, (width, height)), topology)| {
            Pattern::finite(soup(width, height, 0.5, 0), topology, rule)
        });
        for like in Vec::from_iter(plain.chain(twisted_soups(rng, 7, 6))) {
            let Space::Finite(size, topology) = like.space else { panic!("a finite grid") };
            let start = |_| {
                Pattern::finite(
                    soup(size.width, size.height, 0.4, rng.random()),
                    topology,
                    like.rule,
                )
            };
            let starts = Vec::from_iter((0..7).map(start));
            let expected = Vec::from_iter(starts.iter().map(|it| by_reference(it, &[3]).remove(0)));
            for cpu in Cpu::all() {
                let mut batch = Batch::new(cpu, size, topology, like.rule).unwrap();
                for count in [64 * cpu.lanes(), 37] {
                    let patterns = Vec::from_iter(starts.iter().cycle().take(count));
                    let results = batch.run(&patterns, 3).unwrap();
                    let cells = results.iter().map(|it| &it.cells);
                    assert!(cells.eq(expected.iter().cycle().take(count)), "{cpu}, {like:?}");
                }
            }
        }
    }
}
