//! Finite grids: soups on a torus, awkward shapes, memory, other rules, start-up, text and RLE.

use std::fs;

use crate::ceiling;
use crate::process::{is_installed, number_after, population, run, run_weighed};
use crate::race::{Mark, Side, Table, megabytes, time};
use crate::rules::RANDOM_TABLE;
use crate::simd::Cpu;

pub fn rows(table: &mut Table) {
    start_up(table);
    whole_process(table);
    smallest(table);
    stepping(table);
    cliffs(table);
    small_grids(table);
    memory(table);
    growth(table);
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
    let cat = Side::new("cat", || run("cat glider.txt").seconds).target(0.6);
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

/// Most soups this small soon enter a cycle, so it takes the first seed whose soup does not.
/// Python cannot reach lifelib's torus, so that peer is the figure measured for it on a Zen 5.
fn smallest(table: &mut Table) {
    const GENERATIONS: u64 = 5000;
    let work = format!("Stepping: 64² torus, {GENERATIONS} generations, -j 1");
    if !table.wants(&work) {
        return;
    }
    let line = (1..)
        .map(|seed| format!("life --random 64 --seed {seed} --gens {GENERATIONS} --stats --wrap"))
        .find(|line| !run(&format!("{line} --engine dense -v")).stderr.contains("skipping"))
        .unwrap();
    let lifelib =
        Side::new("lifelib's recorded 28 Gcups", || (64 * 64 * GENERATIONS) as f64 / 28e9);
    table.race(&work, || stepping_time(&line), vec![lifealg(64, GENERATIONS), lifelib]);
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
        let ceiling = gate_ceiling(side, generations, threads);
        let ceiling = if side > 256 && threads == 1 { ceiling.target(0.5) } else { ceiling };
        let peers = vec![lifealg(side, generations).target(target), ceiling];
        let work = format!("Stepping: {side}² torus, {generations} generations, -j {threads}");
        table.race(&work, || stepping_time(&line), peers);
    }
}

/// The least that each of two measures gives in a few turns: quicker than a race, and rougher.
fn least(measures: [&dyn Fn() -> f64; 2]) -> [f64; 2] {
    let turns = [(); 5].map(|()| measures.map(|measure| measure()));
    [0, 1].map(|side| turns.iter().map(|turn| turn[side]).fold(f64::NAN, f64::min))
}

fn mark(name: &str, value: f64, target: Option<f64>) -> [Mark; 1] {
    [Mark { name: name.into(), value: Some(value), target }]
}

fn cliffs(table: &mut Table) {
    let torus = soup("4096", 500, "--wrap -j 1");
    for (name, width, height, flags, target) in [
        ("dead edges", 4096, 4096, "--bounded", Some(0.8)),
        ("torus", 4001, 3999, "--wrap", Some(0.8)),
        ("torus", 23, 400_000, "--wrap", Some(0.5)),
        ("torus", 400_000, 23, "--wrap", Some(0.5)),
        ("dead edges", 150, 60_000, "--bounded", None),
        ("torus", 100_000, 1000, "--wrap", None),
        ("Klein bottle", 4096, 4096, "-r B3/S23:K4096*,4096", None),
        ("sphere", 4096, 4096, "-r B3/S23:S4096", Some(0.6)),
        ("torus, --every 1", 4096, 4096, "--wrap --every 1", None),
    ] {
        let work = format!("Stepping: {width}x{height} {name}, 500 generations, -j 1");
        if table.wants(&work) {
            let line = soup(&format!("{width}x{height}"), 500, &format!("{flags} -j 1"));
            let [ours, usual] = least([&|| stepping_time(&line), &|| stepping_time(&torus)]);
            let per_cell = usual * f64::from(width * height) / (4096.0 * 4096.0);
            table.print(&work, ours, &mark("our 4096² torus, per cell", per_cell, target), time);
        }
    }
}

fn small_grids(table: &mut Table) {
    let sweep = "life --random 20 --seed 1..100000 --wrap --gens 400 --stats -j 1";
    let torus = soup("4096", 1000, "--wrap -j 1");
    let share = (100_000.0 * 400.0 * 400.0) / (4096.0 * 4096.0 * 1000.0);
    let per_cell = Side::new("our 4096² torus, per cell", || share * run(&torus).seconds);
    let work = "Sweep: 100,000 grids of 20x20, 400 generations, -j 1";
    table.race(work, || run(sweep).seconds, vec![per_cell.target(0.4)]);
}

/// Long enough for the search for a cycle to take its copy of the cells.
fn memory(table: &mut Table) {
    let work = "Peak memory: 16384² torus, text in and out, 300 generations";
    if table.wants(work) {
        run("life --random 16384 --seed 1 -o large.txt");
        let peak = run_weighed("life large.txt --wrap --gens 300 -o /dev/null").1;
        let allowed = (3.0 * 16384.0 * 16384.0 / 8.0 + 16e6) / 1024.0;
        table.print(work, peak, &mark("3 bits a cell + 16 MB", allowed, Some(1.0)), megabytes);
    }
}

/// Time should grow no faster than the work, and memory no faster than the cells.
fn growth(table: &mut Table) {
    let usual = soup("4096", 500, "--wrap -j 1");
    for (name, size, generations, cells) in
        [("cells", "12953", 500, 10.0), ("generations", "4096", 5000, 1.0)]
    {
        let work = format!("Ten times the {name}: {size}² torus, {generations} generations, -j 1");
        if table.wants(&work) {
            let line = soup(size, generations, "--wrap -j 1");
            let [ours, tenth] = least([&|| run(&line).seconds, &|| run(&usual).seconds]);
            let name = "our 4096², 500 generations";
            table.print(&work, ours, &mark(&format!("10x {name}"), 10.0 * tenth, None), time);
            let scaled = mark(&format!("{cells}x {name}"), cells * run_weighed(&usual).1, None);
            table.print("its peak memory", run_weighed(&line).1, &scaled, megabytes);
        }
    }
}

fn other_rules(table: &mut Table) {
    let seconds = |rule: &str| stepping_time(&soup("4096", 300, &format!("--wrap -j 1 -r {rule}")));
    for (name, rule, target) in [
        ("HighLife", "B36/S23", 0.5),
        ("Day & Night", "B3678/S34678", 0.5),
        ("B0135/S02478", "B0135/S02478", 0.5),
        ("B2-a/S12", "B2-a/S12", 0.25),
        ("B3/S2-i34q", "B3/S2-i34q", 0.25),
        ("a random table", RANDOM_TABLE, 0.25),
    ] {
        let conway = Side::new("our B3/S23", || seconds("B3/S23")).target(target);
        let work = format!("Stepping: rule {name}, 4096² torus, 300 generations, -j 1");
        table.race(&work, || seconds(rule), vec![conway]);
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
    let reading = "Text in, 16384²";
    let writing = "Text out, 16384²";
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
    let bgolly = Side::new("bgolly", || copy("bgolly -q -q -m 0", "theirs.rle")).target(12.0);
    table.race(work, || copy("life", "ours.rle"), vec![bgolly.only_if(is_installed("bgolly"))]);
}
