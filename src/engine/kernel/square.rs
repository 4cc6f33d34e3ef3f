//! 64x64 cells, small enough to be advanced without leaving the first-level cache.
//!
//! A row is one word, and each lane takes an equal share of the rows, so the
//! rows above and below a vector's are in the vectors beside it. Nothing is known
//! of the cells beyond the square: its edges go stale by one cell a generation.

use std::array;

use super::{Circuit, Strip, Vector};

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(64))]
pub struct Square(pub [u64; 64]);

impl Square {
    pub const EMPTY: Self = Self([0; 64]);

    /// Which word holds row `y`, for vectors of so many lanes.
    #[inline(always)]
    pub const fn word_of(y: usize, lanes: usize) -> usize {
        let share = 64 / lanes;
        y % share * lanes + y / share
    }

    #[inline(always)]
    pub fn advance<V: Vector>(&mut self, proof: V::Proof, circuit: &Circuit, generations: u64) {
        let turn = |by: usize| array::from_fn(|lane| ((lane + by) % V::LANES) as u64);
        let (next_lane, previous_lane) =
            (V::new(proof, turn(1)), V::new(proof, turn(V::LANES - 1)));
        let rows = V::over(proof, &mut self.0);
        let share = 64 / V::LANES;
        for done in (0..generations).step_by(share) {
            // Each sweep starts a vector lower than the last and wraps round, so it never waits
            // for the last one's final rows. The vectors it wraps to are turned by a lane meanwhile.
            let sweeps = (generations - done).min(share as u64) as usize;
            for start in 0..sweeps {
                let above = rows[start];
                rows[start] = above.permute(next_lane);
                let below = rows[(start + 1) % share].permute(next_lane);
                circuit.sweep(proof, &mut Rows { above, rows, start, below });
            }
            for cells in &mut rows[..sweeps] {
                *cells = cells.permute(previous_lane);
            }
        }
    }
}

struct Rows<'a, V> {
    above: V,
    rows: &'a mut [V],
    /// Row `y` of the strip is so many vectors on from this one.
    start: usize,
    below: V,
}

impl<V: Vector> Strip<V> for Rows<'_, V> {
    const IS_PACKED: bool = true;

    #[inline(always)]
    fn rows(&self) -> usize {
        64 / V::LANES
    }

    #[inline(always)]
    fn read(&self, y: usize) -> [V; 3] {
        let cells = match y {
            0 => self.above,
            _ if y > self.rows() => self.below,
            _ => self.rows[(self.start + y) % self.rows()],
        };
        [cells.shift_up(1), cells, cells.shift_down(1)]
    }

    #[inline(always)]
    fn write(&mut self, y: usize, next: V) {
        self.rows[(self.start + y) % self.rows()] = next;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::kernel::{Cpu, Job};
    use crate::world::mix;

    struct Advance(Square, u64);

    impl Job for Advance {
        type Output = Square;

        #[inline(always)]
        fn run<V: Vector>(mut self, proof: V::Proof) -> Square {
            self.0.advance::<V>(proof, &Circuit::Conway, self.1);
            self.0
        }
    }

    #[test]
    fn many_generations_at_once_are_the_same_as_one_at_a_time() {
        let start = Square(array::from_fn(|word| mix(1, word as u64)));
        for cpu in Cpu::all() {
            let mut stepped = start;
            for generations in 1..=40 {
                stepped = cpu.run(Advance(stepped, 1));
                assert_eq!(
                    cpu.run(Advance(start, generations)).0,
                    stepped.0,
                    "{cpu}, {generations}"
                );
            }
        }
    }
}
