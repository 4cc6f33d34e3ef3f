//! Long runs: the plane by hashing and by tiles, and finite grids that are quiet or in a cycle.

use std::fs;
use std::path::Path;
use std::time::Instant;

use crate::process::{
    Finished, has_python_module, is_installed, number_after, population, run, run_between,
    run_weighed,
};
use crate::race::{Mark, Side, Table, megabytes, time};

const COLLECTION: &str = "/usr/share/golly/Patterns";

/// Each is run for 2 to this power generations.
const PATTERNS: [(&str, u32); 7] = [
    ("HashLife/metapixel-galaxy.mc.gz", 20),
    ("HashLife/metacatacryst.mc", 28),
    ("Life/Breeders/switch-engine-ping-pong.rle", 26),
    ("Life/Methuselahs/lidka-predecessor.rle", 30),
    ("HashLife/unlimited-novelty.mc", 18),
    ("HashLife/demonoid-c512-hashlife-friendly.mc.gz", 20),
    ("HashLife/linear-propagator-p237228340.mc.gz", 22),
];

/// Leaves out the time and memory that Python takes to start.
const LIFELIB: &str = "\
import sys, time, lifelib
session = lifelib.load_rules('b3s23')
status = lambda key: int(open('/proc/self/status').read().split(key)[1].split()[0])
peak = lambda: status('VmHWM:')
before, start = status('VmRSS:'), time.perf_counter()
cells = session.lifetree(memory=4000, n_layers=1).load(sys.argv[1])[int(sys.argv[2])].population
print('population', cells, 'seconds', time.perf_counter() - start, 'kilobytes', peak() - before)
";

#[derive(Clone, Copy)]
struct Cost {
    seconds: f64,
    kilobytes: f64,
    population: f64,
}

/// A name, and a run that gives `None` if the program is not installed.
type Contender<'a> = (&'a str, &'a dyn Fn() -> Option<Cost>);

pub fn rows(table: &mut Table) {
    fs::write("run_lifelib.py", LIFELIB).unwrap();
    patterns(table);
    soup(table);
    every_generation(table);
    lone_glider(table);
    cycle(table);
}

fn weighed(line: &str, count: impl Fn(&str) -> f64) -> Cost {
    let (Finished { seconds, stdout, .. }, kilobytes) = run_weighed(line);
    Cost { seconds, kilobytes, population: count(&stdout) }
}

/// Its memory is counted as lifelib's is: beyond what the program takes to start.
fn life(path: &str, power: u32, engine: &str) -> Option<Cost> {
    let cost =
        weighed(&format!("life {path} --gens 2^{power} --stats --engine {engine}"), population);
    Some(Cost { kilobytes: cost.kilobytes - run_weighed("life --version").1, ..cost })
}

fn bgolly(path: &str, power: u32, algorithm: &str) -> Option<Cost> {
    let line = format!("bgolly -a {algorithm} -M 4000 -m {} {path}", 1u64 << power);
    is_installed("bgolly").then(|| weighed(&line, |out| number_after(":", out)))
}

fn lifelib(path: &str, power: u32) -> Option<Cost> {
    has_python_module("lifelib").then(|| {
        let out = run(&format!("python3 run_lifelib.py {path} {}", 1u64 << power)).stdout;
        let [seconds, kilobytes, population] =
            ["seconds", "kilobytes", "population"].map(|label| number_after(label, &out));
        Cost { seconds, kilobytes, population }
    })
}

fn lifelib_tiles(path: &str, power: u32) -> Option<Cost> {
    let line = format!("lifelib-tiles {path} {}", 1u64 << power);
    is_installed("lifelib-tiles").then(|| weighed(&line, |out| number_after("population", out)))
}

/// Its table comes in whole GiB and takes long to clear, so only its stepping counts.
/// On two workers it sometimes never ends, and that run is left out.
fn gol_engines(path: &str, power: u32) -> Option<Cost> {
    let with = |engine: &str| {
        let line =
            format!("gol_engines_cli update {path} -o theirs.mc -p -g {power} -m 1 {engine}");
        let (seconds, out) = run_between(&line, "Loaded pattern", "Updated pattern")?;
        assert!(!out.contains("Overfilled"), "{line} needs a larger table");
        Some(Cost { seconds, kilobytes: f64::NAN, population: number_after("Population:", &out) })
    };
    let engines =
        ["-e hashlife-st", "-w 2"].into_iter().filter(|_| is_installed("gol_engines_cli"));
    engines.filter_map(with).min_by(|a, b| a.seconds.total_cmp(&b.seconds))
}

/// The best run of each, in turn, for at least two rounds and until five seconds are up. All must agree.
fn best<const N: usize>(contenders: [Contender; N]) -> [Option<Cost>; N] {
    let start = Instant::now();
    let mut best = [None::<Cost>; N];
    for _ in (0..).take_while(|&round| round < 2 || start.elapsed().as_secs() < 5) {
        for (index, (name, run)) in contenders.iter().enumerate() {
            let Some(cost) = run() else { continue };
            assert_eq!(cost.population, best[0].unwrap_or(cost).population, "{name}");
            best[index] = best[index].filter(|best| best.seconds < cost.seconds).or(Some(cost));
        }
    }
    best
}

fn seconds(name: &str, cost: Option<Cost>, target: Option<f64>) -> Mark {
    Mark { name: name.into(), value: cost.map(|cost| cost.seconds), target }
}

fn memory(name: &str, cost: Option<Cost>, target: Option<f64>) -> Mark {
    Mark { value: cost.map(|cost| cost.kilobytes), ..seconds(name, cost, target) }
}

fn patterns(table: &mut Table) {
    let mut all = Vec::new();
    for (file, power) in PATTERNS {
        let name = file.rsplit('/').next().and_then(|name| name.split('.').next()).unwrap();
        let work = format!("Plane: {name}, 2^{power}");
        let path = format!("{COLLECTION}/{file}");
        if !table.wants(&work) {
            continue;
        } else if !Path::new(&path).exists() {
            table.skip("Golly's patterns");
            continue;
        }
        let [auto, hash, golly, lib, gol] = best([
            ("auto", &|| life(&path, power, "auto")),
            ("hash", &|| life(&path, power, "hash")),
            ("bgolly", &|| bgolly(&path, power, "HashLife")),
            ("lifelib", &|| lifelib(&path, power)),
            ("gol_engines", &|| gol_engines(&path, power)),
        ]);
        let ours = auto.unwrap();
        let times = [
            seconds("bgolly", golly, Some(1.0)),
            seconds("lifelib", lib, Some(1.0)),
            seconds("gol_engines, stepping", gol, Some(1.0)),
            seconds("our hash", hash, Some(0.77)),
        ];
        table.print(&work, ours.seconds, &times, time);
        let peaks = [memory("lifelib", lib, Some(0.67))];
        table.print("its peak memory", ours.kilobytes, &peaks, megabytes);
        let [golly, lib, gol] = [golly, lib, gol].map(|cost| cost.map(|cost| cost.seconds));
        let fastest = golly.zip(lib).zip(gol).map(|((a, b), c)| a.min(b).min(c));
        all.push([Some(ours.seconds), golly, fastest]);
    }
    if all.len() == PATTERNS.len() {
        let mean = |side: usize| {
            let product: Option<f64> = all.iter().map(|row| row[side]).product();
            product.map(|product| product.powf(1.0 / all.len() as f64))
        };
        let means =
            [("bgolly", 1, 5.0), ("each row's best peer", 2, 3.0)].map(|(name, side, target)| {
                Mark { name: name.into(), value: mean(side), target: Some(target) }
            });
        table.print("Plane: geometric mean of the seven", mean(0).unwrap(), &means, time);
    }
}

fn soup(table: &mut Table) {
    let work = "Plane: 1024² soup, 2^12";
    let path = "plane.rle";
    let power = 12;
    if !table.wants(work) {
        return;
    }
    run(&format!("life --random 1024 --seed 1 --infinite -o {path}"));
    let [auto, tiles, hash, quick, lib, lib_tiles] = best([
        ("auto", &|| life(path, power, "auto")),
        ("tiles", &|| life(path, power, "tiles")),
        ("hash", &|| life(path, power, "hash")),
        ("bgolly", &|| bgolly(path, power, "QuickLife")),
        ("lifelib", &|| lifelib(path, power)),
        ("lifelib's tiles", &|| lifelib_tiles(path, power)),
    ]);
    let times = [
        seconds("bgolly, QuickLife", quick, Some(7.0)),
        seconds("lifelib, tiles", lib_tiles, Some(2.0)),
        seconds("lifelib, hashing", lib, None),
        seconds("our tiles", tiles, Some(0.77)),
        seconds("our hash", hash, Some(0.77)),
    ];
    table.print(work, auto.unwrap().seconds, &times, time);
}

/// The gun's population grows for ever, and the time of a generation should not.
fn every_generation(table: &mut Table) {
    let seconds = |generations: u64| {
        run(&format!("life -p gosper-glider-gun --gens {generations} --every 1 --stats")).seconds
    };
    let tenth = Side::new("ten times 10^4", || 10.0 * seconds(10_000)).target(0.8);
    table.race("Gosper gun, --every 1 --stats, 10^5 generations", || seconds(100_000), vec![tenth]);
}

fn forced<'a>(line: &'a str, engine: &'a str) -> Side<'a> {
    Side::new(&format!("our {engine}"), move || run(&format!("{line} --engine {engine}")).seconds)
        .target(0.77)
}

fn lone_glider(table: &mut Table) {
    fs::write("lone.rle", "x = 3, y = 3, rule = B3/S23:T4096,4096\nbo$2bo$3o!\n").unwrap();
    let line = "life lone.rle --gens 100000 --stats";
    let five_cells = |finished: Finished, count: fn(&str) -> f64| {
        assert_eq!(count(&finished.stdout), 5.0);
        finished.seconds
    };
    let bgolly = Side::new("bgolly", || {
        five_cells(run("bgolly -m 100000 -i 100000 lone.rle"), |out| number_after(":", out))
    });
    table.race(
        "Quiet: one glider, 4096² torus, 100000 generations",
        || five_cells(run(line), population),
        vec![bgolly.target(10.0).only_if(is_installed("bgolly")), forced(line, "tiles")],
    );
    let line = "life --random 1024 --seed 1 --wrap --gens 50000 --stats";
    let engines = vec![forced(line, "dense"), forced(line, "tiles")];
    table.race("Quiet: 1024² soup, torus, 50000 generations", || run(line).seconds, engines);
}

fn cycle(table: &mut Table) {
    run("life --random 20 --seed 1 -o small.txt");
    table.race(
        "Cycle: 20x20 soup, torus, 10^18 generations",
        || run("life small.txt --wrap --gens 1e18").seconds,
        vec![Side::new("cat", || run("cat small.txt").seconds).target(0.25)],
    );
    let line = "life lone.rle --rule B3/S23:T1000,999 --gens 1e15 --stats";
    let work = "Cycle: one glider, 1000x999 torus, 10^15 generations";
    table.race(work, || run(line).seconds, vec![forced(line, "tiles")]);
}
