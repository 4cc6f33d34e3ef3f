//! Runs the table on packed rows, where a cell's western and eastern neighbours are the bits on
//! either side of it. A triple is then three adjacent bits, and one shift brings it into place.
//!
//! Both jobs go down the rows a `BLOCK` at a time and overwrite them. So each keeps the old last
//! row of a block, in `above`, for the block below it.

use super::super::simd::bytes::{ByteJob, Bytewise};
use super::super::{Square, Vector};
use super::{BLOCK, LookupTable, Triples};

impl LookupTable {
    /// Runs all the generations in one job, which keeps the rows in registers and saves a third of
    /// the time.
    #[inline(always)]
    pub fn advance(&self, square: &mut Square, generations: u64) {
        self.cpu.run(AdvancePacked { table: self, square, generations });
    }

    /// Advances all but the first and last of these vectors by one generation.
    #[inline(always)]
    pub fn sweep_packed(&self, rows: &mut [u64]) {
        self.cpu.run(PackedPass { table: self, rows });
    }
}

#[derive(Clone, Copy)]
struct PackedRow<V>(V);

impl<V: Vector> Triples<V> for PackedRow<V> {
    #[inline(always)]
    fn of_cell(&self, bit: usize, place: usize) -> V {
        // The triple starts at the western neighbour, `bit - 1`, which must move to `place`.
        match bit.checked_sub(place + 1) {
            Some(down) => self.0.shift_down(down as u32),
            None => self.0.shift_up((place + 1 - bit) as u32),
        }
    }
}

/// Advances a whole `Square`, several generations at once.
struct AdvancePacked<'a> {
    table: &'a LookupTable,
    square: &'a mut Square,
    generations: u64,
}

impl ByteJob for AdvancePacked<'_> {
    #[inline(always)]
    fn run<V: Vector>(self, proof: V::Proof, bytes: impl Bytewise<V>) {
        let mut square = *self.square;
        let cells = V::over(proof, &mut square.0);
        for _ in 0..self.generations {
            let (mut above, below) = Square::beyond(proof, cells);
            for block in 0..64 / V::LANES / BLOCK {
                let first = block * BLOCK;
                let mut rows = [PackedRow(above); BLOCK + 2];
                for row in 0..BLOCK {
                    rows[row + 1] = PackedRow(cells[first + row]);
                }
                rows[BLOCK + 1] = PackedRow(cells.get(first + BLOCK).copied().unwrap_or(below));
                above = rows[BLOCK].0;
                cells[first..][..BLOCK].copy_from_slice(&self.table.next(proof, bytes, &rows));
            }
        }
        *self.square = square;
    }
}

/// Advances a strip of any length by one generation.
struct PackedPass<'a> {
    table: &'a LookupTable,
    rows: &'a mut [u64],
}

impl ByteJob for PackedPass<'_> {
    #[inline(always)]
    fn run<V: Vector>(self, proof: V::Proof, bytes: impl Bytewise<V>) {
        let cells = V::over(proof, self.rows);
        let mut above = cells[0];
        let last = cells.len() - 1;
        for first in (1..last).step_by(BLOCK) {
            let mut rows = [PackedRow(above); BLOCK + 2];
            // A short last block repeats the last row, and its spare results are dropped below.
            for row in 0..BLOCK + 1 {
                rows[row + 1] = PackedRow(cells[last.min(first + row)]);
            }
            above = rows[BLOCK].0;
            let next = self.table.next(proof, bytes, &rows);
            for (row, &next) in next.iter().enumerate() {
                if first + row < last {
                    cells[first + row] = next;
                }
            }
        }
    }
}
