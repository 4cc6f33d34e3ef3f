//! The `unsafe` code under Valgrind, which runs the portable and AVX2 paths but not AVX-512.

use crate::harness::sh;

/// Between them they enter every job of the kernel, with each kind of circuit and ragged sizes.
const RUNS: [&str; 4] = [
    "--random 131x77 --wrap -g 9 --engine dense",
    "--random 67x2100 -g 3 --every 1 --stats --engine dense",
    "--random 70 --infinite -g 20 --engine tiles",
    "--random 40 --infinite -g 37 --engine hash",
];

#[test]
#[ignore = "needs valgrind"]
fn no_engine_touches_memory_that_is_not_its_own() {
    for rule in ["B3/S23", "B3678/S34678", "B3/S2-i34q"] {
        for run in RUNS {
            let line = format!("life --seed 1 --rule {rule} {run}");
            let expected = sh(&line).output();
            for simd in ["portable", "avx2"] {
                sh(format!("LIFE_SIMD={simd} valgrind -q --error-exitcode=9 {line}"))
                    .prints(&expected);
            }
        }
    }
}
