//! The golden files in `fixtures/`, on every engine and CPU path.

use std::{env, fs};

use crate::harness::sh;

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/fixtures");

#[test]
fn every_golden_file_is_reproduced_to_the_byte() {
    let list = fs::read_to_string(format!("{FIXTURES}/golden.list")).unwrap();
    let cases: Vec<_> = list
        .lines()
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| line.split_once(' '))
        .collect();
    for (name, arguments) in &cases {
        let path = format!("{FIXTURES}/expected/{name}");
        let life = |simd, engine| {
            sh(format!("cd '{FIXTURES}' && LIFE_SIMD={simd} life {arguments} --engine {engine}"))
        };
        if env::var_os("BLESS").is_some() {
            fs::write(&path, life("portable", "reference").output()).unwrap();
        }
        let expected = fs::read_to_string(&path).unwrap();
        for (simd, engine) in [
            ("avx512", "auto"),
            ("avx2", "dense"),
            ("portable", "dense"),
            ("portable", "reference"),
        ] {
            life(simd, engine).prints(&expected);
        }
    }
    let files = fs::read_dir(format!("{FIXTURES}/expected")).unwrap().count();
    assert_eq!(cases.len(), files, "every expected file has its line in golden.list");
}
