//! Finite grids: soups on a torus, other rules, start-up, and text and RLE in and out.

use std::fs;

use crate::ceiling;
use crate::process::{is_installed, number_after, population, run};
use crate::race::{Side, Table};
use crate::simd::Cpu;

pub fn rows(table: &mut Table) {
    start_up(table);
    whole_process(table);
    stepping(table);
    other_rules(table);
    beside_golly(table);
    text(table);
    rle(table);
}

fn soup(size: &str, generations: u64, flags: &str) -> String {
    format!("life --random {size} --seed 1 --gens {generations} --stats {flags}")
}

fn stepping_time(line: &str) -> f64 {
    let said = run(&format!("{line} --engine dense -v")).stderr;
    assert!(!said.contains("skipping"), "{line} enters a cycle, so not all of it is stepped");
    number_after("stepping took", &said)
}

fn gate_ceiling<'a>(side: u64, generations: u64, cores: u64) -> Side<'a> {
    let updates = (side * side * generations / cores) as f64;
    let name = format!("gate ceiling, {}", ceiling::cpu());
    Side::new(&name, move || updates / ceiling::cell_updates_a_second())
}

/// Its time for stepping alone, on its own soup with dead edges. It does the same work for any cells.
fn lifealg<'a>(side: u64, generations: u64) -> Side<'a> {
    let line = format!("lifealgo -w {side} -h {side} -m {generations} -i {generations} -r avx23");
    Side::new("lifealg", move || number_after(" time ", &run(&line).stdout))
        .only_if(is_installed("lifealgo"))
}

fn start_up(table: &mut Table) {
    fs::write("glider.txt", ".O...\n..O..\nOOO..\n.....\n.....\n").unwrap();
    let cat = Side::new("cat", || run("cat glider.txt").seconds).target(0.5);
    table.race(
        "5x5 glider, 20 generations",
        || run("life --gens 20 --wrap glider.txt").seconds,
        vec![cat],
    );
}

fn whole_process(table: &mut Table) {
    for (threads, share) in [(1, 0.27), (2, 0.2)] {
        let line = soup("4096", 1000, &format!("--wrap -j {threads}"));
        let peers = vec![gate_ceiling(4096, 1000, threads).target(share), lifealg(4096, 1000)];
        table.race(
            &format!("4096² torus, 1000 generations, -j {threads}"),
            || run(&line).seconds,
            peers,
        );
    }
}

fn stepping(table: &mut Table) {
    let ternary = ceiling::cpu().lanes() > Cpu::detect(crate::simd::Simd::Avx2).lanes();
    for (side, generations, threads, with_avx512) in [
        (256, 2000, 1, 2.0),
        (1024, 10_000, 1, 3.0),
        (4096, 1000, 1, 3.0),
        (4096, 1000, 2, 5.0),
        (16384, 100, 2, 4.0),
    ] {
        let line = soup(&side.to_string(), generations, &format!("--wrap -j {threads}"));
        let target = if ternary { with_avx512 } else { 1.2 * threads as f64 };
        let peers = vec![
            lifealg(side, generations).target(target),
            gate_ceiling(side, generations, threads),
        ];
        let work = format!("Stepping: {side}² torus, {generations} generations, -j {threads}");
        table.race(&work, || stepping_time(&line), peers);
    }
    let torus = soup("4096", 1000, "--wrap -j 1");
    for (name, size, flags, cells) in [
        ("4096² dead edges", "4096", "--bounded -j 1", 4096.0 * 4096.0),
        ("4001x3999 torus", "4001x3999", "--wrap -j 1", 4001.0 * 3999.0),
    ] {
        let per_cell = Side::new("our 4096² torus, per cell", || {
            stepping_time(&torus) * cells / (4096.0 * 4096.0)
        });
        let work = format!("Stepping: {name}, 1000 generations, -j 1");
        table.race(&work, || stepping_time(&soup(size, 1000, flags)), vec![per_cell.target(0.8)]);
    }
}

fn other_rules(table: &mut Table) {
    let time = |rule: &str| stepping_time(&soup("4096", 1000, &format!("--wrap -j 1 -r {rule}")));
    for (name, rule, is_life_like) in [
        ("HighLife", "B36/S23", true),
        ("Day & Night", "B3678/S34678", true),
        ("B0135/S02478", "B0135/S02478", true),
        ("B2-a/S12", "B2-a/S12", false),
        ("B3/S2-i34q", "B3/S2-i34q", false),
    ] {
        let conway = Side::new("our B3/S23", || time("B3/S23"));
        let work = format!("Stepping: rule {name}, 4096² torus, 1000 generations, -j 1");
        table.race(
            &work,
            || time(rule),
            vec![if is_life_like { conway.target(0.5) } else { conway }],
        );
    }
}

/// The same soup on both sides, which must end with the same population.
fn beside_golly(table: &mut Table) {
    let work = "1024² torus, 1000 generations";
    if !table.wants(work) {
        return;
    }
    run("life --random 1024 --seed 1 --wrap -o soup.rle");
    let line = soup("1024", 1000, "--wrap");
    let ours = population(&run(&line).stdout);
    let bgolly = Side::new("bgolly", || {
        let finished = run("bgolly -m 1000 soup.rle");
        assert_eq!(number_after("1,000:", &finished.stdout), ours);
        finished.seconds
    });
    table.race(work, || run(&line).seconds, vec![bgolly.only_if(is_installed("bgolly"))]);
}

fn text(table: &mut Table) {
    let (reading, writing) = ("Text in, 16384²", "Text out, 16384²");
    let gigabyte_a_second = || vec![Side::new("1 GB/s", || 16384.0 * 16385.0 / 1e9).target(1.0)];
    table.race(
        writing,
        || run("life --random 16384 --seed 1 -o /dev/null").seconds,
        gigabyte_a_second(),
    );
    if table.wants(reading) {
        run("life --random 16384 --seed 1 -o large.txt");
        table.race(reading, || run("life large.txt --stats").seconds, gigabyte_a_second());
    }
}

/// Each side reads the soup and writes it to a new file, and the two must hold the same cells.
fn rle(table: &mut Table) {
    let work = "RLE in and out, 4096² soup";
    if !table.wants(work) {
        return;
    }
    run("life --random 4096 --seed 1 --wrap -o large.rle");
    let copy = |line: &str, name: &str| {
        let seconds = run(&format!("{line} -o {name} large.rle")).seconds;
        assert!(run(&format!("life {name}")).stdout == fs::read_to_string("large.rle").unwrap());
        fs::remove_file(name).unwrap();
        seconds
    };
    let bgolly = Side::new("bgolly", || copy("bgolly -q -q -m 0", "theirs.rle")).target(10.0);
    table.race(work, || copy("life", "ours.rle"), vec![bgolly.only_if(is_installed("bgolly"))]);
}
