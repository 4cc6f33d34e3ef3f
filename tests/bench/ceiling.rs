//! The gate ceiling: how fast one core could step if it did nothing but logic.

use std::hint::black_box;
use std::time::Instant;

use crate::simd::{Cpu, Job, MOST_LANES, Simd, Vector};

/// Enough to keep every port busy, and few enough to stay in 16 registers.
const CHAINS: usize = 12;
const ROUNDS: usize = 20_000_000;

struct Gates;

impl Job for Gates {
    type Output = f64;

    #[inline(always)]
    fn run<V: Vector>(self, proof: V::Proof) -> f64 {
        let mut chains = [V::new(proof, [1; MOST_LANES]); CHAINS];
        black_box(&mut chains);
        let mut registers = chains;
        let [x, y] = black_box([chains[0], chains[1]]);
        let start = Instant::now();
        for _ in 0..black_box(ROUNDS) {
            // No compiler can fold these gates. Those of three inputs share two of them, as
            // they were measured at half the rate when all three were fresh.
            for i in 0..CHAINS {
                let [a, b] = [registers[i], registers[(i + 1) % CHAINS]];
                registers[i] = match (V::TERNARY, i % 2) {
                    (true, _) => V::gate::<0x78>(a, x, y),
                    (false, 0) => a ^ b,
                    (false, _) => a | b,
                };
            }
        }
        chains = registers;
        black_box(&mut chains);
        let gates_a_second = (CHAINS * ROUNDS) as f64 / start.elapsed().as_secs_f64();
        // The fewest gates a cell that have been published, with three inputs and with two.
        let gates_a_cell = if V::TERNARY { 8.0 } else { 19.0 };
        gates_a_second * (64 * V::LANES) as f64 / gates_a_cell
    }
}

/// The widest instruction set here, within `LIFE_SIMD`.
pub fn cpu() -> Cpu {
    Cpu::detect(match std::env::var("LIFE_SIMD").as_deref() {
        Ok("portable") => Simd::Portable,
        Ok("neon") => Simd::Neon,
        Ok("avx2") => Simd::Avx2,
        _ => Simd::Avx512,
    })
}

pub fn cell_updates_a_second() -> f64 {
    cpu().run(Gates)
}
