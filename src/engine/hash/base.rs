//! Where the recursion ends: 4x4 leaves go through the kernel, and 2x2 come out.

use std::array;

use crate::engine::kernel::{Circuit, Job, Square, Vector};
use crate::world::{LEAF_LEVEL, Leaf, Node, Store};

pub const BASE_LEVEL: u32 = LEAF_LEVEL + 2;

pub struct Base<'a> {
    pub store: &'a Store,
    pub leaves: [[Node; 4]; 4],
    pub circuit: &'a Circuit,
    /// At most 16.
    pub generations: u64,
}

impl Job for Base<'_> {
    type Output = [Leaf; 4];

    #[inline(always)]
    fn run<V: Vector>(self, proof: V::Proof) -> [Leaf; 4] {
        let mut square = Square::EMPTY;
        for (band, leaves) in self.leaves.into_iter().enumerate() {
            let [a, b, c, d] = array::from_fn(|column| self.store.cells(leaves[column]));
            for y in 0..16 {
                let row = u64::from(a[y])
                    | u64::from(b[y]) << 16
                    | u64::from(c[y]) << 32
                    | u64::from(d[y]) << 48;
                square.0[Square::word_of(16 * band + y, V::LANES)] = row;
            }
        }
        square.advance::<V>(proof, self.circuit, self.generations);
        let mut middle = [[0; 16]; 4];
        for (half, [west, east]) in middle.as_chunks_mut::<2>().0.iter_mut().enumerate() {
            for (y, (west, east)) in west.iter_mut().zip(east).enumerate() {
                let row = square.0[Square::word_of(16 + 16 * half + y, V::LANES)];
                (*west, *east) = ((row >> 16) as u16, (row >> 32) as u16);
            }
        }
        middle
    }
}
