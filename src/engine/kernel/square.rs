//! A square is 64x64 cells, which can be advanced without leaving the first-level cache.
//!
//! A row is one word, and each lane takes an equal share of the rows, so the
//! rows above and below a vector's are in the vectors beside it. Nothing is known
//! of the cells beyond the square: its edges go stale by one cell a generation.

use std::array;

use super::{Circuit, Strip, Vector};

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(64))]
pub struct Square(pub [u64; 64]);

/// Entry `n` has its first `n` rows full, in the layout for the given number of lanes.
const fn row_masks(lanes: usize) -> [Square; 65] {
    let mut masks = [Square::EMPTY; 65];
    let mut rows = 0;
    while rows < 64 {
        masks[rows + 1] = masks[rows];
        masks[rows + 1].0[Square::word_of(rows, lanes)] = !0;
        rows += 1;
    }
    masks
}

impl Square {
    pub const EMPTY: Self = Self([0; 64]);

    /// Gives the word that holds row `y`, in the layout for the given number of lanes.
    #[inline(always)]
    pub const fn word_of(y: usize, lanes: usize) -> usize {
        // This is `y % share * lanes + y / share` for a share of `64 / lanes`, without dividing.
        let spread = y * lanes;
        spread % 64 + spread / 64
    }

    /// The vectors of a square in which just the first `count` rows are full.
    #[inline(always)]
    pub fn first_rows<'a, V: Vector>(proof: V::Proof, count: usize) -> &'a [V] {
        let masks: &[Self; 65] = const { &row_masks(V::LANES) };
        V::within(proof, &masks[count].0)
    }

    /// The vectors that come before the first and after the last.
    #[inline(always)]
    pub fn beyond<V: Vector>(proof: V::Proof, rows: &[V]) -> (V, V) {
        let rotated = |by: usize| array::from_fn(|lane| ((lane + by) % V::LANES) as u64);
        let next_lane = V::new(proof, rotated(1));
        let previous_lane = V::new(proof, rotated(V::LANES - 1));
        (rows[rows.len() - 1].permute(previous_lane), rows[0].permute(next_lane))
    }

    #[inline(always)]
    pub fn advance<V: Vector>(&mut self, proof: V::Proof, circuit: &Circuit, generations: u64) {
        if let Circuit::Table(table) = circuit {
            return table.advance(self, generations);
        }
        let rows = V::over(proof, &mut self.0);
        for _ in 0..generations {
            let (above, below) = Self::beyond(proof, rows);
            circuit.sweep(proof, &mut SquareRows { above, rows, below });
        }
    }
}

struct SquareRows<'a, V> {
    above: V,
    rows: &'a mut [V],
    below: V,
}

impl<V: Vector> Strip<V> for SquareRows<'_, V> {
    #[inline(always)]
    fn rows(&self) -> usize {
        64 / V::LANES
    }

    #[inline(always)]
    fn read(&self, y: usize) -> [V; 3] {
        let cells = match y {
            0 => self.above,
            _ if y > self.rows() => self.below,
            _ => self.rows[y - 1],
        };
        [cells.shift_up(1), cells, cells.shift_down(1)]
    }

    #[inline(always)]
    fn write(&mut self, y: usize, next: V) {
        self.rows[y - 1] = next;
    }
}
