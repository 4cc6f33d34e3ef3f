//! Runs the table on any strip, by first interleaving its cells with their neighbours.

use super::super::simd::bytes::{ByteJob, Bytewise};
use super::super::{MOST_LANES, Strip, Vector};
use super::{BLOCK, LookupTable, Triples};

impl LookupTable {
    #[inline(always)]
    pub fn sweep<V: Vector>(&self, proof: V::Proof, strip: &mut impl Strip<V>) {
        let height = strip.rows();
        let mut block = VectorBuffer { rows: [0; _], next: [0; _] };
        let rows = V::over(proof, &mut block.rows).as_chunks_mut().0;
        rows[BLOCK] = interleave(proof, strip.read(0));
        rows[BLOCK + 1] = interleave(proof, strip.read(1));
        for first in (1..=height).step_by(BLOCK) {
            let count = BLOCK.min(height + 1 - first);
            let rows = V::over(proof, &mut block.rows).as_chunks_mut().0;
            (rows[0], rows[1]) = (rows[BLOCK], rows[BLOCK + 1]);
            for row in 0..count {
                rows[row + 2] = interleave(proof, strip.read(first + row + 1));
            }
            self.cpu.run(InterleavedPass { table: self, block: &mut block });
            for (row, &next) in V::within(proof, &block.next)[..count].iter().enumerate() {
                strip.write(first + row, next);
            }
        }
    }
}

#[inline(always)]
fn rotate_down<V: Vector>(vector: V, bits: usize) -> V {
    match bits as u32 % 64 {
        0 => vector,
        bits => vector.shift_down(bits) | vector.shift_up(64 - bits),
    }
}

/// Vector `n` has cells `n` and `n + 4` of each byte, between their neighbours.
type Interleaved<V> = [V; 4];

#[inline(always)]
fn interleave<V: Vector>(proof: V::Proof, [west, own, east]: [V; 3]) -> Interleaved<V> {
    let (west, east) = (rotate_down(west, 1), rotate_down(east, 63));
    let mut interleaved = [own; 4];
    for (cell, interleaved) in interleaved.iter_mut().enumerate() {
        let two = V::splat_byte(proof, 0x55 << (cell % 2)).select(own, west);
        *interleaved = V::splat_byte(proof, 0x11 << ((cell + 1) % 4)).select(east, two);
    }
    interleaved
}

impl<V: Vector> Triples<V> for Interleaved<V> {
    #[inline(always)]
    fn of_cell(&self, bit: usize, place: usize) -> V {
        rotate_down(self[bit % 4], 63 + bit - place)
    }
}

/// Holds vectors on their way to a job and back.
#[repr(C, align(64))]
struct VectorBuffer {
    rows: [u64; (BLOCK + 2) * 4 * MOST_LANES],
    next: [u64; BLOCK * MOST_LANES],
}

struct InterleavedPass<'a> {
    table: &'a LookupTable,
    block: &'a mut VectorBuffer,
}

impl ByteJob for InterleavedPass<'_> {
    #[inline(always)]
    fn run<V: Vector>(self, proof: V::Proof, bytes: impl Bytewise<V>) {
        let rows: &[Interleaved<V>] = V::within(proof, &self.block.rows).as_chunks().0;
        let rows = rows.first_chunk().expect("room for the widest vectors");
        let next = self.table.next(proof, bytes, rows);
        V::over(proof, &mut self.block.next)[..BLOCK].copy_from_slice(&next);
    }
}
