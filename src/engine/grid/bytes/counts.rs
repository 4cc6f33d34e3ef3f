//! Reads neighbour counts off the running sums, and applies the rule to them, a chunk at a time.

use std::num::Wrapping;
use std::ops::RangeInclusive;

use super::stencil::{Stencil, Taps};
use super::sums::{CHUNK, NeighbourCount, SumRing, Summable};
use crate::rule::{Larger, decay};

/// A range of neighbour counts that starts at `first`. It may be empty.
#[derive(Clone, Copy, Default)]
struct CountRange<T> {
    first: Wrapping<T>,
    length: T,
}

struct Tap<T> {
    weight: Wrapping<T>,
    /// How many rows before the newest the tap lies.
    age: usize,
    column: usize,
    /// Where the tap lies in the ring, for the first cell of the current row.
    place: usize,
}

/// Bytes have no instruction to multiply them, so the taps that need none are kept apart.
struct TapSet<T> {
    added: Vec<Tap<T>>,
    subtracted: Vec<Tap<T>>,
    weighted: Vec<Tap<T>>,
}

pub struct Counter<T> {
    taps: TapSet<T>,
    /// On a grid of triangles, these serve the cells with x + y odd.
    odd_taps: Option<TapSet<T>>,
    /// Each pair has a range of counts for birth, and one for survival.
    spans: Vec<[CountRange<T>; 2]>,
    states: u16,
}

impl<T: NeighbourCount> TapSet<T>
where
    Wrapping<T>: Summable,
{
    fn new(taps: &Taps, reach: i32, side: usize) -> Self {
        let tap = |(&(dy, dx), &weight): (&(i32, i32), &i32)| Tap {
            weight: Wrapping(T::wrapped(weight)),
            age: (reach - dy) as usize,
            column: (side as i32 + dx) as usize,
            place: 0,
        };
        let those = |has_weight: fn(i32) -> bool| {
            taps.iter().filter(|&(_, &weight)| has_weight(weight)).map(tap).collect()
        };
        Self {
            added: those(|weight| weight == 1),
            subtracted: those(|weight| weight == -1),
            weighted: those(|weight| weight.abs() != 1),
        }
    }

    #[inline(always)]
    fn move_to_newest(&mut self, ring: &SumRing<T>) {
        for taps in [&mut self.added, &mut self.subtracted, &mut self.weighted] {
            for tap in taps {
                tap.place = ring.start(tap.age) + tap.column;
            }
        }
    }

    #[inline(always)]
    fn counts(&self, sums: &[Wrapping<T>]) -> [Wrapping<T>; CHUNK] {
        let mut counts = [Wrapping(T::default()); CHUNK];
        let at = |tap: &Tap<T>| &sums[tap.place..tap.place + CHUNK];
        for tap in &self.added {
            combine(&mut counts, at(tap), |count, sum| count + sum);
        }
        for tap in &self.subtracted {
            combine(&mut counts, at(tap), |count, sum| count - sum);
        }
        for tap in &self.weighted {
            combine(&mut counts, at(tap), |count, sum| count + tap.weight * sum);
        }
        counts
    }
}

impl<T: NeighbourCount> Counter<T>
where
    Wrapping<T>: Summable,
{
    /// The sums start `side` columns before the first cell.
    pub fn new(rule: &Larger, stencil: &Stencil, side: usize) -> Self {
        let span = |range: &RangeInclusive<i32>| {
            let last = i64::from(*range.end()).min(*rule.counts.end()) as i32;
            let length = T::wrapped((last + 1 - range.start()).max(0));
            CountRange { first: Wrapping(T::wrapped(*range.start())), length }
        };
        let lists = [&rule.births, &rule.survivals];
        let spans = (0..rule.births.len().max(rule.survivals.len()))
            .map(|index| lists.map(|list| list.get(index).map(span).unwrap_or_default()))
            .collect();
        let set = |taps| TapSet::new(taps, rule.reach(), side);
        let odd_taps = stencil.taps.get(1).map(set);
        Self { taps: set(&stencil.taps[0]), odd_taps, spans, states: rule.states }
    }

    /// Steps the cells `old` of row `y`, which the newest sums complete. Where `new` comes to differ
    /// from what it held, `changes` gains some bits.
    #[inline(always)]
    pub fn step_row(
        &mut self,
        ring: &SumRing<T>,
        y: usize,
        old: &[u8],
        new: &mut [u8],
        changes: &mut [[u8; CHUNK]],
    ) {
        self.taps.move_to_newest(ring);
        if let Some(taps) = &mut self.odd_taps {
            taps.move_to_newest(ring);
        }
        let mut sums = ring.all();
        let (old, old_rest) = old.as_chunks();
        let (new, new_rest) = new.as_chunks_mut::<CHUNK>();
        for ((&old, new), changes) in old.iter().zip(new).zip(&mut *changes) {
            overwrite(new, self.next_chunk(sums, y, old), changes);
            sums = &sums[CHUNK..];
        }
        if !old_rest.is_empty() {
            let mut padded = [0; CHUNK];
            padded[..old_rest.len()].copy_from_slice(old_rest);
            overwrite(new_rest, self.next_chunk(sums, y, padded), &mut changes[old.len()]);
        }
    }

    #[inline(always)]
    fn next_chunk(&self, sums: &[Wrapping<T>], y: usize, old: [u8; CHUNK]) -> [u8; CHUNK] {
        let mut new = [0; CHUNK];
        // Most rules are of this kind, and then the counts never leave the registers.
        if let (&[spans], None, 2) = (&self.spans[..], &self.odd_taps, self.states) {
            let counts = self.taps.counts(sums);
            for x in 0..CHUNK {
                new[x] = lives(old[x], counts[x], spans);
            }
            return new;
        }
        let mut counts = self.taps.counts(sums);
        if let Some(odd) = &self.odd_taps {
            for ((x, count), odd) in counts.iter_mut().enumerate().zip(odd.counts(sums)) {
                *count = if (x + y) % 2 == 1 { odd } else { *count };
            }
        }
        for &spans in &self.spans {
            for x in 0..CHUNK {
                new[x] |= lives(old[x], counts[x], spans);
            }
        }
        for x in 0..CHUNK {
            new[x] = decay(old[x], new[x] != 0, self.states);
        }
        new
    }
}

/// Gives 1 if a cell in this state is born or survives.
#[inline(always)]
fn lives<T: NeighbourCount>(
    state: u8,
    count: Wrapping<T>,
    [birth, survival]: [CountRange<T>; 2],
) -> u8
where
    Wrapping<T>: Summable,
{
    let holds = |span: CountRange<T>| (count - span.first).0 < span.length;
    // With a branch here, the compiler widens the cells to choose between the ranges.
    u8::from((state == 0) & holds(birth) | (state != 0) & holds(survival))
}

#[inline(always)]
fn combine<T: Copy>(counts: &mut [T; CHUNK], sums: &[T], join: impl Fn(T, T) -> T) {
    for (count, &sum) in counts.iter_mut().zip(sums) {
        *count = join(*count, sum);
    }
}

#[inline(always)]
fn overwrite(cells: &mut [u8], next: [u8; CHUNK], changes: &mut [u8; CHUNK]) {
    for ((cell, &next), change) in cells.iter_mut().zip(&next).zip(changes) {
        *change |= *cell ^ next;
        *cell = next;
    }
}
