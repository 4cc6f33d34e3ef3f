//! Ends the recursion: a square of 4x4 leaves goes through the kernel, and its middle 2x2 come out.
//!
//! A row of a square is one word, and each lane of a vector holds another square. Only the
//! rows that can still reach the middle are stepped, which spares a quarter of them.

use std::array;

use super::batch::Batch;
use crate::engine::kernel::{Circuit, Cpu, Job, MOST_LANES, Vector, prefetch};
use crate::world::{LEAF_LEVEL, LeafWords, Node, Store};

pub const BASE_LEVEL: u32 = LEAF_LEVEL + 2;

pub struct Base {
    pub circuit: Circuit,
    pub cpu: Cpu,
    before: Vec<[[Node; 4]; 4]>,
    after: Vec<LeafWords>,
    rows: Box<Words>,
}

/// Aligned room for 64 vectors.
#[repr(align(64))]
struct Words([u64; 64 * MOST_LANES]);

impl Base {
    pub fn new(circuit: Circuit, cpu: Cpu) -> Self {
        Self { circuit, cpu, before: Vec::new(), after: Vec::new(), rows: Box::new(Words([0; _])) }
    }

    /// Puts the four leaves of each square's future in the batch's `places`.
    #[inline(always)]
    pub fn advance(&mut self, batch: &mut Batch, store: &mut Store) {
        self.before.clear();
        for &square in &batch.squares {
            let leaves = store.sixteenths(store.quarters(square));
            leaves.as_flattened().iter().for_each(|&leaf| prefetch(store.leaf_address(leaf)));
            self.before.push(leaves);
        }
        self.after.clear();
        self.cpu.run(Advance { base: self, store, generations: batch.step.generations as usize });
        store.leaf_all(&self.after, &mut batch.places, prefetch);
    }
}

struct Advance<'a> {
    base: &'a mut Base,
    store: &'a Store,
    /// This is at most 16.
    generations: usize,
}

impl Job for Advance<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, proof: V::Proof) {
        let Base { circuit, before, after, rows, .. } = self.base;
        let words = &mut rows.0[..64 * V::LANES];
        // A leaf's word of four rows lies here until it is transposed with the three beside it.
        let word_of = |lane: usize, x: usize, y: usize, word: usize| {
            (16 * y + 4 * word + x) * V::LANES + lane
        };
        for squares in before.chunks(V::LANES) {
            for (lane, leaves) in squares.iter().enumerate() {
                for (n, &leaf) in leaves.as_flattened().iter().enumerate() {
                    for (word, cells) in self.store.words(leaf).into_iter().enumerate() {
                        words[word_of(lane, n % 4, n / 4, word)] = cells;
                    }
                }
            }
            transpose(proof, V::over(proof, words));
            for margin in (1..=self.generations).rev() {
                let rows = &mut words[(16 - margin) * V::LANES..(48 + margin) * V::LANES];
                circuit.sweep_packed::<V>(proof, rows);
            }
            transpose(proof, &mut V::over(proof, words)[16..48]);
            for lane in 0..squares.len() {
                let leaf = |x, y| array::from_fn(|word| words[word_of(lane, x, y, word)]);
                after.extend([leaf(1, 1), leaf(2, 1), leaf(1, 2), leaf(2, 2)]);
            }
        }
    }
}

/// Transposes each four words as a 4x4 table of 16-bit rows: from leaves to whole rows, or back.
#[inline(always)]
fn transpose<V: Vector>(proof: V::Proof, rows: &mut [V]) {
    for four in rows.as_chunks_mut::<4>().0 {
        for (a, b, bits) in [(0, 2, 32), (1, 3, 32), (0, 1, 16), (2, 3, 16)] {
            let (low, upper, lower) =
                (V::splat(proof, u64::MAX / ((1 << bits) + 1)), four[a], four[b]);
            four[a] = low.select(upper, lower.shift_up(bits));
            four[b] = low.select(upper.shift_down(bits), lower);
        }
    }
}
