//! Runs any rule at all by looking it up in its table. A cell takes a byte, so a vector takes eight
//! lookups.
//!
//! A cell's neighbourhood is three *triples*, one from each row. Two of them make an index,
//! which finds a byte of outcomes, and the third *picks* the bit. Every third row does the
//! picking, for three rows of cells, and the two rows between make one index for two.
//! With VBMI and GFNI that comes to 38 instructions a packed vector, whatever the rule.

mod interleaved;
mod packed;

use std::array;

use super::Vector;
use super::simd::bytes::{ByteCpu, Bytewise};

/// The rows that are advanced together.
const BLOCK: usize = 8;

#[derive(Clone)]
#[repr(C, align(64))]
pub struct LookupTable {
    /// This is indexed by the row that picks (above, own, below), and by whether the halves are
    /// swapped.
    outcomes: [[[u8; 64]; 2]; 3],
    cpu: ByteCpu,
}

trait Triples<V> {
    /// Gives, in each byte, the triple of the cell at `bit`, starting from bit `place`.
    fn of_cell(&self, bit: usize, place: usize) -> V;
}

/// A loop that is sure to be unrolled, so that shifts are constants and shared work is found.
macro_rules! unrolled {
    (for $name:ident in [$($value:literal),*] $body:block) => {
        $({ let $name: usize = $value; $body })*
    };
}

/// The rows that make the low and high halves of the index, when this one picks.
#[inline(always)]
fn indexing(picking: usize, swap: usize) -> (usize, usize) {
    ((picking + 1 + swap) % 3, (picking + 2 - swap) % 3)
}

impl LookupTable {
    pub fn new(next: impl Fn(usize) -> bool, cpu: ByteCpu) -> Self {
        // A triple has its western cell lowest, and a neighbourhood has it highest.
        let in_row = |row: usize, triple: usize| (triple & 7) << (3 * row);
        let lives = |triples: usize| next(triples.reverse_bits() >> (usize::BITS - 9));
        let outcomes = |picking: usize, swap: usize| {
            let (low, high) = indexing(picking, swap);
            array::from_fn(|index| {
                let known = in_row(low, index) | in_row(high, index >> 3);
                (0..8).map(|third| u8::from(lives(known | in_row(picking, third))) << third).sum()
            })
        };
        Self { outcomes: array::from_fn(|row| array::from_fn(|swap| outcomes(row, swap))), cpu }
    }

    pub fn is_direct(&self) -> bool {
        self.cpu.is_direct()
    }

    /// The next generation of all but the first and last rows.
    #[inline(always)]
    fn next<V: Vector>(
        &self,
        proof: V::Proof,
        bytes: impl Bytewise<V>,
        rows: &[impl Triples<V>; BLOCK + 2],
    ) -> [V; BLOCK] {
        let mut next = [V::splat(proof, 0); BLOCK];
        // It starts in the middle, so that a square's next generation need not wait for the last
        // rows.
        unrolled!(for top in [4, 3, 2, 1, 0, 5, 6, 7] {
            // Rows 1, 4 and 7 pick.
            let picking = (BLOCK + 2 - top) % 3;
            unrolled!(for bit in [0, 1, 2, 3, 4, 5, 6, 7] {
                // Cells three apart take opposite halves of the index, so one shift serves both.
                let swap = bit / 3 % 2;
                let (low, high) = indexing(picking, swap);
                let low = rows[top + low].of_cell(bit, 0);
                let high = rows[top + high].of_cell(bit, 3);
                let outcomes = bytes.look_up(&self.outcomes[picking][swap], low, high);
                let third = rows[top + picking].of_cell(bit, bytes.picker_place(bit));
                next[top] = bytes.pick(next[top], bit, outcomes, bytes.picker(third, bit));
            });
        });
        next
    }
}
