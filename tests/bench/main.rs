//! `cargo bench [-- WORD...]`: `life` beside each installed peer, in one run.
//! With words, only the rows whose name holds one of them. See `README.md` here.

mod ceiling;
mod census;
mod check;
mod collection;
mod finite;
mod go;
mod images;
mod plane;
mod process;
mod race;
mod rules;
mod search;
#[allow(dead_code, unused_imports)]
#[path = "../../src/engine/kernel/simd/mod.rs"]
mod simd;
mod states;

fn main() {
    let words = std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    let folder = tempfile::tempdir().expect("a scratch folder");
    std::env::set_current_dir(&folder).expect("a scratch folder");
    let mut table = race::Table::new(words);
    finite::rows(&mut table);
    images::rows(&mut table);
    plane::rows(&mut table);
    rules::rows(&mut table);
    collection::rows(&mut table);
    states::rows(&mut table);
    census::rows(&mut table);
    check::rows(&mut table);
    search::rows(&mut table);
    go::rows(&mut table);
    table.finish();
}
