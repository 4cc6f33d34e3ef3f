//! Guessing how much of a grid is astir, from a few squares of it.
//!
//! Each square is copied out and run by itself for one round of `tiles`. If its middle is
//! then as it was, a tile there would sleep.

use crate::engine::kernel::{Circuit, Cpu, Job, Square, Vector};
use crate::engine::tiles::Tiles;
use crate::world::{Point, Rect, low_bits};

const MOST_SAMPLES: u64 = 32;

/// So many squares astir, out of hardly more, show a busy grid.
const ENOUGH_AWAKE: f64 = 3.0;

/// The effort of copying a square out and running it.
const SQUARE_COST: u64 = 6000;

/// The effort of a look at a grid, at most.
pub const COST: u64 = MOST_SAMPLES * SQUARE_COST;

/// How many squares of 64x64 cells are thought to hold live cells, and how many to be changing.
pub struct Activity {
    pub live: f64,
    pub awake: f64,
    /// The effort of finding that out.
    pub cost: u64,
}

/// `read` gives the 64 rows of 64 cells from a corner. Each `seed` looks in other places.
pub fn activity(
    region: Rect,
    seed: u64,
    circuit: &Circuit,
    cpu: Cpu,
    read: impl Fn(Point) -> [u64; 64],
) -> Activity {
    let squares = region.size.width.div_ceil(64) as f64 * region.size.height.div_ceil(64) as f64;
    let samples = MOST_SAMPLES.min(squares as u64);
    // Half a square is supposed beyond those seen, as a small share is easily missed.
    let (mut live, mut awake) = (0.5, 0.5);
    let mut seen = 0;
    while seen < samples && (awake < ENOUGH_AWAKE || awake < 0.8 * seen as f64) {
        // Multiples of these two fractions spread evenly over a rectangle.
        let place = |fraction: u64, side: u64| {
            let share = fraction.wrapping_mul(seed.wrapping_add(seen));
            ((u128::from(share) * u128::from(side.saturating_sub(63))) >> 64) as i64
        };
        let rows = read(Point::new(
            region.corner.x + place(0xc13f_a9a9_02a6_328f, region.size.width),
            region.corner.y + place(0x91e1_0da5_c79e_7b1d, region.size.height),
        ));
        seen += 1;
        if rows != [0; 64] {
            live += 1.0;
            awake += f64::from(cpu.run(Changes { rows: &rows, circuit }));
        }
    }
    let each = squares / seen as f64;
    Activity { live: each * live, awake: each * awake, cost: seen * SQUARE_COST }
}

/// The job of finding whether the middle of a square changes in a round.
struct Changes<'a> {
    rows: &'a [u64; 64],
    circuit: &'a Circuit,
}

impl Job for Changes<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<V: Vector>(self, proof: V::Proof) -> bool {
        const STALE: usize = Tiles::STRIDE as usize;
        let mut square = Square::EMPTY;
        for (y, &row) in self.rows.iter().enumerate() {
            square.0[Square::word_of(y, V::LANES)] = row;
        }
        square.advance::<V>(proof, self.circuit, Tiles::STRIDE);
        let middle = low_bits(64 - 2 * STALE) << STALE;
        (STALE..64 - STALE)
            .any(|y| (square.0[Square::word_of(y, V::LANES)] ^ self.rows[y]) & middle != 0)
    }
}
