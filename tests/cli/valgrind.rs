//! The `unsafe` code under Valgrind, which runs the portable and AVX2 paths but not AVX-512.

use crate::harness::sh;

/// The values of `LIFE_SIMD` that Valgrind can run.
const PATHS: [&str; 2] = ["portable", if cfg!(target_arch = "aarch64") { "neon" } else { "avx2" }];

/// Runs `life` under Valgrind on each path. It must print what it prints without Valgrind, and `-v`
/// must describe this `engine`, in which `CPU` stands for the path.
#[track_caller]
fn check(arguments: &str, engine: &str) {
    let line = format!("life {arguments} --seed 1");
    let expected = sh(&line).output();
    for path in PATHS {
        let outcome =
            sh(format!("LIFE_SIMD={path} valgrind -q --error-exitcode=9 {line} -v")).run();
        assert_eq!((outcome.status, &outcome.stdout), (0, &expected), "{}", outcome.stderr);
        assert!(outcome.stderr.lines().all(|line| line.starts_with("life: ")), "{outcome:?}");
        // The reason for the choice is left out of the comparison.
        let mut engines = outcome.stderr.lines().filter_map(|line| line.split(", as ").next());
        let wanted = format!("life: engine: {}", engine.replace("CPU", path));
        assert!(engines.any(|line| line == wanted), "no {wanted:?} in {}", outcome.stderr);
    }
}

/// These runs enter the kernel's jobs with each kind of circuit, on sizes that fill no whole vector.
#[test]
#[ignore = "needs valgrind"]
fn the_engines_for_two_states_touch_only_their_own_memory() {
    for rule in ["B3/S23", "B3678/S34678", "B3/S2-i34q"] {
        for (run, engine) in [
            ("--random 131x77 --wrap -g 9 --engine dense", "dense, CPU, 1 thread"),
            (
                "--random 67x2100 -g 3 --every 1 --stats --engine dense",
                "dense, CPU, 1 thread, along the long side",
            ),
            ("--random 70 --infinite -g 20 --engine tiles", "tiles, CPU"),
            ("--random 40 --infinite -g 37 --engine hash", "hash, CPU"),
        ] {
            check(&format!("--rule {rule} {run}"), engine);
        }
    }
}

#[test]
#[ignore = "needs valgrind"]
fn the_engines_for_more_states_or_range_touch_only_their_own_memory() {
    for (rule, engine) in [
        ("B2/S345/C4", "dense, CPU, 3 planes of bits, 1 thread"),
        ("R5,C0,M1,S34..58,B34..45,NM", "dense, CPU, running sums"),
        ("WireWorld", "dense, a byte a cell"),
    ] {
        check(&format!("--rule {rule} --random 131x77 --wrap -g 9 --engine dense"), engine);
    }
}

#[test]
#[ignore = "needs valgrind"]
fn the_engine_for_soups_touches_only_its_own_memory() {
    check("census --random 16 --infinite", "soup, CPU");
}
