//! Golly, as `bgolly`, reads what we write and runs it to the same cells.

use std::collections::BTreeSet;

use rand::distr::Alphanumeric;
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Rng};

use crate::harness::sh;

/// Columns and rows.
type Cells = BTreeSet<(i64, i64)>;

fn drawn(text: &str) -> Cells {
    let rows = text.lines().zip(0..);
    rows.flat_map(|(row, y)| row.match_indices('O').map(move |(x, _)| (x as i64, y))).collect()
}

/// The cells that Golly has, so many generations after loading a file, from the top left
/// of a box in the middle of its universe.
fn in_golly(file: &str, (width, height): (i64, i64), generations: usize) -> Cells {
    let (left, top) = (-(width / 2), -(height / 2));
    let right = left + width - 1;
    let bottom = top + height - 1;
    // On a finite grid a step of any length is one generation.
    let steps = "step 1\n".repeat(generations);
    let script = format!("{steps}copy {left} {top} {right} {bottom}\nshowcut\n");
    let algorithm = if file.starts_with("[M2]") { "HashLife" } else { "QuickLife" };
    let golly = sh(format!("bgolly -a {algorithm} --exec script pattern"));
    let cell = |line: &str| {
        let (x, y) = line.split_once(' ')?;
        x.parse().ok().zip(y.parse().ok())
    };
    golly.file("script", script).file("pattern", file).output().lines().filter_map(cell).collect()
}

/// Runs a soup here and there. `rule` ends with a grid of this size.
fn runs_alike(rng: &mut Rng, rule: &str, size @ (width, height): (i64, i64)) {
    let soup = format!("life --random {width}x{height} --seed {} -r '{rule}'", rng.random::<u32>());
    let generations = rng.random_range(1..12);
    let ours = drawn(&sh(format!("{soup} -g {generations}")).output());
    // Golly gets the rule as it was typed, so a misreading here cannot cancel out.
    let written = sh(format!("{soup} --to rle")).output();
    let (before, after) = written.split_once("rule = ").unwrap();
    let file = format!("{before}rule = {rule}\n{}", after.split_once('\n').unwrap().1);
    assert_eq!(ours, in_golly(&file, size, generations), "{rule}");
}

fn some_of(rng: &mut Rng, all: &str) -> String {
    all.chars().filter(|_| rng.random()).collect()
}

fn hensel_half(rng: &mut Rng) -> String {
    let letters = ["ec", "nkieca", "yrqnkjieca", "zywtrqnkjieca"];
    let term = |count: usize| match some_of(rng, letters[count.min(8 - count) - 1]) {
        letters if letters.is_empty() => letters,
        letters => format!("{count}{}{letters}", some_of(rng, "-")),
    };
    (1..8).map(term).collect()
}

/// One in each notation. None has B0, which Golly does not run literally.
fn random_rules(rng: &mut Rng) -> Vec<String> {
    let mut rules = vec![format!("B{}/S{}", hensel_half(rng), hensel_half(rng))];
    for (counts, suffix) in [("876543210", ""), ("6543210", "H"), ("43210", "V")] {
        let birth = some_of(rng, counts.trim_end_matches('0'));
        rules.push(format!("{}/{birth}{suffix}", some_of(rng, counts)));
    }
    for length in [86, 22, 6] {
        let middle: String = (2..length).map(|_| char::from(rng.sample(Alphanumeric))).collect();
        rules.push(format!("MAP{}{middle}w", rng.random_range('A'..='Z')));
    }
    rules
}

fn spaces(rng: &mut Rng, width: i64, height: i64) -> Vec<(String, (i64, i64))> {
    let shift = rng.random_range(-40..40);
    let oblongs = [
        format!("P{width},{height}"),
        format!("t{width},{height}"),
        format!("T{width}{shift:+},{height}"),
        format!("T{width},{height}{shift:+}"),
        format!("K{width}*,{height}"),
        format!("K{width},{height}"),
        format!("K{width}*{shift:+},{height}"),
        format!("K{width},{height}*{shift:+}"),
        format!("C{width},{height}"),
    ];
    let squares = ["S", "T", "K"].map(|kind| (format!("{kind}{width}"), (width, width)));
    oblongs.map(|space| (space, (width, height))).into_iter().chain(squares).collect()
}

#[test]
#[ignore = "needs bgolly"]
fn every_notation_runs_as_in_golly() {
    let mut rng = Rng::seed_from_u64(1);
    for _ in 0..8 {
        for rule in random_rules(&mut rng) {
            runs_alike(&mut rng, &format!("{rule}:T70,21"), (70, 21));
        }
    }
}

#[test]
#[ignore = "needs bgolly"]
fn every_space_runs_as_in_golly() {
    let mut rng = Rng::seed_from_u64(2);
    for (width, height) in [(1, 1), (2, 3), (3, 2), (10, 8), (9, 7), (66, 19), (65, 20)] {
        for (space, size) in spaces(&mut rng, width, height) {
            // A table with no symmetry tells each neighbour from the others.
            let table = random_rules(&mut rng).swap_remove(4);
            for rule in ["B3/S23", &table] {
                runs_alike(&mut rng, &format!("{rule}:{space}"), size);
            }
        }
    }
}

#[test]
#[ignore = "needs bgolly"]
fn rules_are_spelled_as_golly_spells_them() {
    let mut rng = Rng::seed_from_u64(3);
    let rule_in =
        |rle: String| rle.split_once("rule = ").unwrap().1.lines().next().map(String::from);
    for width in 5..13 {
        let spaces = spaces(&mut rng, width, 21 - width);
        for (rule, (space, _)) in random_rules(&mut rng).iter().cycle().zip(spaces) {
            let file = format!("x = 1, y = 1, rule = {rule}:{space}\no!\n");
            let golly = sh("bgolly -m 0 -o out.rle in.rle >/dev/null 2>&1; cat out.rle");
            let theirs = rule_in(golly.file("in.rle", &file).output());
            assert_eq!(rule_in(sh("life").stdin(&file).output()), theirs, "{file}");
        }
    }
}

#[test]
#[ignore = "needs bgolly"]
fn golly_puts_every_cell_of_a_finite_grid_where_we_had_it() {
    let mut rng = Rng::seed_from_u64(4);
    for case in 0..30 {
        let (width, height) = (rng.random_range(4..80), rng.random_range(4..80));
        let x = rng.random_range(0..=width - 4);
        let y = rng.random_range(0..=height - 4);
        let grid = match case % 2 {
            0 => format!("life --random {width}x{height} --seed {case} --wrap"),
            _ => {
                format!("life --random 4 --seed {case} | life --size {width}x{height} --at {x},{y}")
            }
        };
        let ours = drawn(&sh(&grid).output());
        for format in ["rle", "mc"] {
            let file = sh(format!("{grid} --to {format}")).output();
            assert_eq!(in_golly(&file, (width, height), 0), ours, "{file}");
        }
    }
}

#[test]
#[ignore = "needs bgolly"]
fn golly_puts_every_cell_of_the_plane_where_we_had_it() {
    let glider = "#CXRLE Pos=-37,21\nx = 3, y = 3\nbo$2bo$3o!\n";
    let expected = Cells::from([(14, 71), (15, 72), (13, 73), (14, 73), (15, 73)]);
    for format in ["rle", "mc", "life105", "life106"] {
        let file = sh(format!("life --to {format}")).stdin(glider).output();
        assert_eq!(in_golly(&file, (100, 100), 0), expected, "{file}");
    }
}

#[test]
#[ignore = "needs bgolly"]
fn we_put_every_cell_of_golly_s_files_where_it_does() {
    for (header, size) in [("3, y = 3", (10, 8)), ("4, y = 5", (9, 7)), ("0, y = 0", (9, 8))] {
        let rle = format!("x = {header}, rule = B3/S23:T{},{}\nbo$2bo$3o!\n", size.0, size.1);
        let convert = sh("bgolly -a HashLife -m 0 -o out.mc in.rle >/dev/null 2>&1; cat out.mc");
        let macrocell = convert.file("in.rle", &rle).output();
        for file in [format!("#CXRLE Pos=-3,0\n{rle}"), rle, macrocell] {
            let ours = drawn(&sh("life --to text").stdin(&file).output());
            assert_eq!(ours, in_golly(&file, size, 0), "{file}");
        }
    }
}
