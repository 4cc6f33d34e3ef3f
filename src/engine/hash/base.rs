//! Ends the recursion: small squares go through the kernel, and their middles come out.
//!
//! The kernel works on *sheets*, which are 64 cells wide so that a row is one word. A sheet is one
//! large square of 4x4 leaves, or two small ones of 2x2 side by side.
//!
//! With enough sheets each takes a lane of a vector. Then only the rows that can still reach the
//! middle are stepped, which spares a quarter of them. Fewer sheets are each spread over several
//! lanes, so that a small pattern does not pay for empty ones.

use std::array;

use super::base_states::advance_states;
use super::batch::SquareBatch;
use crate::engine::interface::Task;
use crate::engine::kernel::{Circuit, Cpu, Job, MOST_LANES, Scratch, Square, Vector, prefetch};
use crate::rule::Rule;
use crate::world::{LEAF_LEVEL, LeafWords, Node, Store};

pub const SMALL_LEVEL: u32 = LEAF_LEVEL + 1;
pub const LARGE_LEVEL: u32 = LEAF_LEVEL + 2;

pub struct Base {
    pub circuit: Circuit,
    pub cpu: Cpu,
    /// A rule of more than two states. If it is set, the tree is a `StateTree` and this rule is run
    /// in place of the circuit.
    states: Option<Rule>,
    /// The sheets, as rows of four leaves.
    before: Vec<[Node; 4]>,
    after: Vec<LeafWords>,
    rows: Box<BaseVectors>,
}

/// Aligned room for 64 vectors, and one more at either end.
#[repr(align(64))]
struct BaseVectors([u64; 66 * MOST_LANES]);

impl Base {
    pub fn new(&Task { rule, cpu, ref circuit, .. }: &Task) -> Self {
        let circuit = circuit.clone();
        let states = Some(rule).filter(|rule| !rule.is_plain());
        Self {
            circuit,
            cpu,
            states,
            before: Vec::new(),
            after: Vec::new(),
            rows: Box::new(BaseVectors([0; _])),
        }
    }

    /// Puts the leaves of each square's future in the batch's `places`: four for a large square,
    /// and one for a small one. Gives the effort.
    #[inline(always)]
    pub fn advance(&mut self, batch: &mut SquareBatch, store: &mut Store) -> u64 {
        let count = batch.squares.len();
        let generations = batch.step.generations as usize;
        self.before.clear();
        self.after.clear();
        let is_large = batch.step.level == LARGE_LEVEL;
        if let Some(rule) = &self.states {
            let effort = advance_states(rule, batch, store, &mut self.after);
            store.leaf_all(&self.after, &mut batch.places, prefetch);
            return effort;
        } else if is_large {
            let sheets =
                batch.squares.iter().map(|&square| store.sixteenths(store.quarters(square)));
            sheets.for_each(|leaves| self.before.extend(leaves));
        } else {
            for pair in batch.squares.chunks(2) {
                let [a, b] = [pair[0], pair[pair.len() - 1]].map(|square| store.quarters(square));
                self.before.extend([[a[0], a[1], b[0], b[1]], [a[2], a[3], b[2], b[3]]]);
            }
        }
        self.before.as_flattened().iter().for_each(|&leaf| prefetch(store.leaf_address(leaf)));
        let height = if is_large { 64 } else { 32 };
        self.cpu.run(AdvanceBase { base: self, store, height, generations });
        self.after.truncate(if is_large { 4 * count } else { count });
        store.leaf_all(&self.after, &mut batch.places, prefetch);
        (self.before.len() * generations) as u64 * self.circuit.cost() / 4
    }
}

struct AdvanceBase<'a> {
    base: &'a mut Base,
    store: &'a Store,
    /// The rows in a sheet.
    height: usize,
    /// The generations to run, which are at most a quarter of the height.
    generations: usize,
}

impl Job for AdvanceBase<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, proof: V::Proof) {
        let Self { base: Base { circuit, before, after, rows, .. }, store, height, generations } =
            self;
        let leaves_down = height / 16;
        let margin = height / 4;
        let scratch = Scratch::new(proof);
        let mut left = &before[..];
        let circuit = circuit.packed::<V>(proof, &scratch);
        while !left.is_empty() {
            // Up to a quarter of the lanes stay empty, as that is quicker than another turn.
            let count = (left.len() / leaves_down).min(V::LANES);
            let room = 1 << (count + count / 3).ilog2();
            let sheets = count.min(room);
            let spread = V::LANES / room;
            let vectors = height / spread;
            let words = &mut rows.0[..(vectors + 2) * V::LANES];
            // A leaf's word of four rows lies here until it is transposed with the three beside it.
            let word_of = |x: usize, row: usize| {
                (1 + (row & (vectors - 1)) + x) * V::LANES + (row >> vectors.ilog2())
            };
            let now;
            (now, left) = left.split_at(sheets * leaves_down);
            for (y, leaves) in now.iter().enumerate() {
                let starts: [_; 4] = array::from_fn(|word| word_of(0, 16 * y + 4 * word));
                for (x, &leaf) in leaves.iter().enumerate() {
                    for (start, cells) in starts.into_iter().zip(store.words(leaf)) {
                        words[start + x * V::LANES] = cells;
                    }
                }
            }
            transpose(proof, &mut V::over(proof, words)[1..=vectors]);
            let middle = if spread == 1 { 1 + margin..1 + height - margin } else { 1..1 + vectors };
            for reach in (1..=generations).rev() {
                let reach = if spread == 1 { reach } else { 1 };
                if spread > 1 {
                    let all = V::over(proof, words);
                    (all[0], all[vectors + 1]) = Square::beyond(proof, &all[1..=vectors]);
                }
                let rows = (middle.start - reach) * V::LANES..(middle.end + reach) * V::LANES;
                circuit.sweep(&mut words[rows]);
            }
            // The middles are moved left, so that they start where a leaf does.
            let middle = &mut V::over(proof, words)[middle];
            for row in &mut *middle {
                *row = row.shift_down(margin as u32);
            }
            transpose(proof, middle);
            for sheet in 0..sheets {
                let leaf = |x, y: usize| {
                    array::from_fn(|word| {
                        words[word_of(x, sheet * height + margin + 16 * y + 4 * word)]
                    })
                };
                match leaves_down {
                    4 => after.extend([leaf(0, 0), leaf(1, 0), leaf(0, 1), leaf(1, 1)]),
                    _ => after.extend([leaf(0, 0), leaf(2, 0)]),
                }
            }
        }
    }
}

/// Transposes each four words as a 4x4 table of 16-bit rows: from leaves to whole rows, or back.
#[inline(always)]
fn transpose<V: Vector>(proof: V::Proof, rows: &mut [V]) {
    for four in rows.as_chunks_mut::<4>().0 {
        for (a, b, bits) in [(0, 2, 32), (1, 3, 32), (0, 1, 16), (2, 3, 16)] {
            let low = V::splat(proof, u64::MAX / ((1 << bits) + 1));
            let upper = four[a];
            let lower = four[b];
            four[a] = low.select(upper, lower.shift_up(bits));
            four[b] = low.select(upper.shift_down(bits), lower);
        }
    }
}
