//! Any rule at all, looked up in its table for 64 cells at a time.
//!
//! A cell's neighbourhood is three *triples*, one from each row. Two triples make a six-bit
//! index, which finds a byte of *outcomes*: a bit for each value of the third. Multiplying
//! by that triple's *picker* carries the right outcome to the cell's own bit. A byte holds
//! eight cells, so all this is done eight times for a vector.
//!
//! Every third row gives pickers, which serve three rows of cells, and the two rows between
//! give an index, which serves two. That comes to 37 instructions a vector, whatever the rule.

use std::array;

use super::simd::bytes::{ByteCpu, ByteJob, Bytewise, product};
use super::{Strip, Vector};

/// The rows that are advanced in one call.
const BLOCK: usize = 8;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Line([u64; 8]);

impl Line {
    fn of_bytes(byte: impl Fn(usize) -> u8) -> Self {
        let word = |lane| u64::from_le_bytes(array::from_fn(|place| byte(8 * lane + place)));
        Self(array::from_fn(word))
    }

    #[inline(always)]
    fn of<V: Vector>(proof: V::Proof, vector: V) -> Self {
        let mut line = Self([0; 8]);
        V::over(proof, &mut line.0)[0] = vector;
        line
    }

    #[inline(always)]
    fn vector<V: Vector>(&self, proof: V::Proof) -> V {
        V::new(proof, self.0)
    }
}

#[derive(Clone)]
pub struct Table {
    cpu: ByteCpu,
    /// By the row that picks (above, own, below), and by whether the index is swapped.
    outcomes: [[Line; 2]; 3],
    /// By the cell's bit in its byte.
    pickers: [Line; 8],
}

/// The two rows that make the index, when this one picks. They follow it in turn.
#[inline(always)]
fn others(picking: usize) -> [usize; 2] {
    [(picking + 1) % 3, (picking + 2) % 3]
}

/// Cells three apart use opposite halves of the index, so that one shift of a row serves both.
#[inline(always)]
fn is_swapped(bit: usize) -> bool {
    bit / 3 == 1
}

/// Where in its index a picker's triple is. Four cells in a row can share one index.
#[inline(always)]
fn picker_place(bit: usize) -> usize {
    bit.saturating_sub(1) % 4
}

impl Table {
    pub fn new(next: impl Fn(usize) -> bool, cpu: ByteCpu) -> Self {
        // A triple has its western cell lowest, and a neighbourhood has it highest.
        let in_row = |row: usize, triple: usize| (triple & 7) << (3 * row);
        let lives = |triples: usize| next(triples.reverse_bits() >> (usize::BITS - 9));
        let outcomes = |picking: usize, swap: usize| {
            let (low, high) = (others(picking)[swap], others(picking)[1 - swap]);
            Line::of_bytes(|index| {
                let known = in_row(low, index) | in_row(high, index >> 3);
                (0..8).map(|third| u8::from(lives(known | in_row(picking, third))) << third).sum()
            })
        };
        // Each bit of a product is the parity of some bits of one factor, and the other
        // factor can choose any set of them. A picker chooses just one.
        let mut choosing = [[0; 256]; 8];
        for factor in 0..=u8::MAX {
            let products: [u8; 8] = array::from_fn(|from| product(1 << from, factor));
            for (bit, choosing) in choosing.iter_mut().enumerate() {
                let chosen: u8 = (0..8).map(|from| (products[from] >> bit & 1) << from).sum();
                choosing[usize::from(chosen)] = factor;
            }
        }
        Self {
            cpu,
            outcomes: array::from_fn(|picking| array::from_fn(|swap| outcomes(picking, swap))),
            pickers: array::from_fn(|bit| {
                Line::of_bytes(|index| choosing[bit][1 << (index >> picker_place(bit) & 7)])
            }),
        }
    }

    #[inline(always)]
    pub fn sweep<V: Vector, S: Strip<V>>(&self, proof: V::Proof, strip: &mut S) {
        assert!(V::LANES == 8, "a circuit runs on the CPU that it was made for");
        if S::IS_PACKED {
            self.sweep_blocks::<V, 1>(proof, strip);
        } else {
            self.sweep_blocks::<V, 4>(proof, strip);
        }
    }

    #[inline(always)]
    fn sweep_blocks<V: Vector, const PHASES: usize>(
        &self,
        proof: V::Proof,
        strip: &mut impl Strip<V>,
    ) {
        let count = strip.rows();
        let mut rows = [Triples::<PHASES>::new(proof, strip.read(0)); BLOCK + 2];
        rows[1] = Triples::new(proof, strip.read(1));
        for first in (1..=count).step_by(BLOCK) {
            let count = BLOCK.min(count + 1 - first);
            for row in 0..count {
                rows[row + 2] = Triples::new(proof, strip.read(first + row + 1));
            }
            let mut next = [Line([0; 8]); BLOCK];
            self.cpu.run(Block { table: self, rows: &rows, next: &mut next });
            for (row, next) in next[..count].iter().enumerate() {
                strip.write(first + row, next.vector(proof));
            }
            (rows[0], rows[1]) = (rows[BLOCK], rows[BLOCK + 1]);
        }
    }
}

/// A row in which each cell lies between its neighbours: that of bit `n` in line `n % PHASES`.
#[derive(Clone, Copy)]
struct Triples<const PHASES: usize>([Line; PHASES]);

#[inline(always)]
fn rotate_down<V: Vector>(vector: V, bits: u32) -> V {
    if bits == 0 { vector } else { vector.shift_down(bits) | vector.shift_up(64 - bits) }
}

#[inline(always)]
fn in_each_byte<V: Vector>(proof: V::Proof, byte: u8) -> V {
    V::splat(proof, u64::from_le_bytes([byte; 8]))
}

impl<const PHASES: usize> Triples<PHASES> {
    #[inline(always)]
    fn new<V: Vector>(proof: V::Proof, [west, own, east]: [V; 3]) -> Self {
        let mut lines = [Line::of(proof, own); PHASES];
        if PHASES > 1 {
            let (west, east) = (rotate_down(west, 1), rotate_down(east, 63));
            for (phase, line) in lines.iter_mut().enumerate() {
                let two = in_each_byte::<V>(proof, 0x55 << (phase % 2)).select(own, west);
                let eastern = in_each_byte::<V>(proof, 0x11 << ((phase + 1) % 4));
                *line = Line::of(proof, eastern.select(east, two));
            }
        }
        Self(lines)
    }

    /// In each byte, the triple of the cell at `bit`, from bit `place` up.
    #[inline(always)]
    fn of_cell<V: Vector>(&self, proof: V::Proof, bit: usize, place: usize) -> V {
        let line: V = self.0[bit % PHASES].vector(proof);
        match bit as i32 - 1 - place as i32 {
            down if PHASES > 1 => rotate_down(line, down.rem_euclid(64) as u32),
            down @ 0.. => line.shift_down(down as u32),
            down => line.shift_up(down.unsigned_abs()),
        }
    }
}

struct Block<'a, const PHASES: usize> {
    table: &'a Table,
    rows: &'a [Triples<PHASES>; BLOCK + 2],
    next: &'a mut [Line; BLOCK],
}

impl<const PHASES: usize> ByteJob for Block<'_, PHASES> {
    /// Written out row by row, so that the compiler finds what the rows share.
    #[inline(always)]
    fn run<V: Vector>(self, proof: V::Proof, bytes: impl Bytewise<V>) {
        *self.next = [
            self.row(proof, bytes, 0),
            self.row(proof, bytes, 1),
            self.row(proof, bytes, 2),
            self.row(proof, bytes, 3),
            self.row(proof, bytes, 4),
            self.row(proof, bytes, 5),
            self.row(proof, bytes, 6),
            self.row(proof, bytes, 7),
        ];
    }
}

impl<const PHASES: usize> Block<'_, PHASES> {
    /// The next generation of the row below `top`.
    #[inline(always)]
    fn row<V: Vector>(&self, proof: V::Proof, bytes: impl Bytewise<V>, top: usize) -> Line {
        let picking = top.next_multiple_of(3) - top;
        let mut next = V::splat(proof, 0);
        for bit in 0..8 {
            let swap = usize::from(is_swapped(bit));
            let low = self.rows[top + others(picking)[swap]].of_cell(proof, bit, 0);
            let high = self.rows[top + others(picking)[1 - swap]].of_cell(proof, bit, 3);
            let index = in_each_byte::<V>(proof, 7).select(low, high);
            let outcomes = bytes.look_up(self.table.outcomes[picking][swap].vector(proof), index);
            let third = self.rows[top + picking].of_cell(proof, bit, picker_place(bit));
            let picker = bytes.look_up(self.table.pickers[bit].vector(proof), third);
            let picked = bytes.multiply(outcomes, picker);
            next = if bit == 0 {
                picked
            } else {
                in_each_byte::<V>(proof, 1 << bit).select(picked, next)
            };
        }
        Line::of(proof, next)
    }
}
