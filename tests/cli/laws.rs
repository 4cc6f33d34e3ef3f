//! The three laws that scripts may rely on.

use std::thread;

use crate::harness::{GLIDER, sh};

#[test]
fn without_gens_nothing_changes() {
    let soup = sh("life --random 131x17 --seed 3").output();
    let stream = sh("life --random 9x4 --seed 1..3 -g 2 --every 1").output();
    for grid in [GLIDER, "-#\n#-\n", "0;1\n1;1\n", "0 1 0\n1 1 0\n", &soup, &stream] {
        for flags in ["", "--wrap", "--bounded", "--gens 0"] {
            sh(format!("life {flags}")).stdin(grid).prints(grid);
        }
    }
}

#[test]
fn runs_add_up() {
    for source in ["70x23 --seed 5", "70x23 --seed 5..7", "23x70 --seed 5 --alive '#' --dead _"] {
        let start = sh(format!("life --random {source}")).output();
        for space in ["", "--wrap", "--bounded", "--size 90x81", "--wrap --size 90x81"] {
            for (first, second) in [(0, 4), (1, 1), (13, 8)] {
                let whole =
                    sh(format!("life {space} -g {}", first + second)).stdin(&start).output();
                sh(format!("life {space} -g {first} | life {space} -g {second}"))
                    .stdin(&start)
                    .prints(whole);
            }
        }
    }
}

#[test]
fn the_same_input_gives_the_same_bytes_however_it_is_run() {
    for space in ["--wrap", "--bounded"] {
        let job = format!("life --random 523x67 --seed 11 --density 0.4 -g 19 --every 7 {space}");
        let expected = sh(format!("{job} --engine reference")).output();
        for way in [
            job.clone(),
            format!("LC_ALL=tr_TR.UTF-8 {job} -j 1"),
            format!("LIFE_SIMD=portable {job} --engine dense"),
            format!("LIFE_SIMD=avx2 {job} --max-memory 1M"),
            format!("LIFE_SIMD=avx512 {job}"),
        ] {
            sh(way).prints(&expected);
        }
    }
}

#[test]
fn the_same_input_gives_the_same_bytes_on_any_number_of_threads() {
    let has_cores = thread::available_parallelism().is_ok_and(|cores| cores.get() > 1);
    // Each of these is enough work for a second thread.
    for flags in ["--wrap", "--bounded", "--wrap --engine tiles", "--infinite --engine tiles"] {
        let job = format!("life --random 1031x767 --seed 11 -g 130 --every 70 --to rle {flags}");
        let expected = sh(format!("{job} -j 1")).output();
        for (simd, threads) in [("portable", 3), ("avx512", 64)] {
            let outcome = sh(format!("LIFE_SIMD={simd} {job} -j {threads} -v")).run();
            assert!(outcome.stdout == expected, "{}", outcome.stderr);
            assert_eq!(outcome.stderr.contains(" threads"), has_cores, "{}", outcome.stderr);
        }
    }
}
