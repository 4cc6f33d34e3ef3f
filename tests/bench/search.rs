//! `life search`, beside a leading SAT solver on the textbook clauses, and beside rlifesrc.

use std::fmt::Write;
use std::fs;

use crate::process::{is_installed, run, run_with_status};
use crate::race::{Side, Table};

const SIDE: usize = 40;
/// The solver's options were chosen on seeds 1 to 130.
const SEEDS: std::ops::Range<u32> = 201..231;

/// Conway's rule in 190 clauses a cell, and a unit clause for each cell of the target.
fn textbook_clauses(target: &str) -> String {
    let mut clauses = Vec::<Vec<i64>>::new();
    for (at, symbol) in target.lines().flat_map(str::chars).enumerate() {
        let variable = |nth: usize| {
            let [x, y] =
                [at % SIDE + nth % 3, at / SIDE + nth / 3].map(|it| (it + SIDE - 1) % SIDE);
            (y * SIDE + x + 1) as i64
        };
        let cell = variable(4);
        let next = cell + (SIDE * SIDE) as i64;
        let neighbours = [0, 1, 2, 3, 5, 6, 7, 8].map(variable);
        clauses.push(vec![if symbol == 'O' { next } else { -next }]);
        for set in 0..256u32 {
            let among = |is_in: bool| (0..8).filter(move |nth| (set >> nth & 1 == 1) == is_in);
            let some_is_dead = || among(true).map(|nth| -neighbours[nth]);
            let another_lives = || among(false).map(|nth| neighbours[nth]);
            match set.count_ones() {
                1 => clauses.push(another_lives().chain([-next]).collect()),
                2 => {
                    clauses.push(another_lives().chain([cell, -next]).collect());
                    clauses.push(
                        some_is_dead()
                            .chain(another_lives().skip(1))
                            .chain([-cell, next])
                            .collect(),
                    );
                }
                3 => clauses.push(some_is_dead().chain(another_lives()).chain([next]).collect()),
                4 => clauses.push(some_is_dead().chain([-next]).collect()),
                _ => {}
            }
        }
    }
    assert_eq!(clauses.len(), 191 * SIDE * SIDE);
    let mut text = format!("p cnf {} {}\n", 2 * SIDE * SIDE, clauses.len());
    for clause in clauses {
        clause.iter().for_each(|literal| write!(text, "{literal} ").unwrap());
        text += "0\n";
    }
    text
}

pub fn rows(table: &mut Table) {
    let work = format!("Search: parents of {} tori of {SIDE}x{SIDE}", SEEDS.len());
    if table.wants(&work) {
        for seed in SEEDS {
            let target = run(&format!("life --random {SIDE} --seed {seed} -w -g 6")).stdout;
            fs::write(format!("{seed}.cnf"), textbook_clauses(&target)).unwrap();
            fs::write(format!("{seed}.txt"), target).unwrap();
        }
        let ours =
            || SEEDS.map(|it| run(&format!("life search --parent -w {it}.txt")).seconds).sum();
        // A SAT solver has status 10 when it finds a solution.
        let cadical = Side::new("cadical, on the textbook clauses", || {
            SEEDS.map(|it| run_with_status(&format!("cadical -q {it}.cnf"), 10).seconds).sum()
        });
        table.race(&work, ours, vec![cadical.target(2.0).only_if(is_installed("cadical"))]);
    }
    // Our box holds the ship a period later too, and that of rlifesrc does not.
    for (what, ours, theirs) in [
        ("period 3 in 7x7", "--period 3 --size 7", "7 7 3"),
        ("period 4 in 6x6", "--period 4 --size 6", "6 6 4"),
        ("a c/3 ship in 16x5", "--period 3 --move 0,1 --size 16x6", "16 5 3 0 1"),
    ] {
        let rlifesrc =
            Side::new("rlifesrc", || run(&format!("rlifesrc --no-tui {theirs}")).seconds);
        let peers = vec![rlifesrc.only_if(is_installed("rlifesrc"))];
        table.race(
            &format!("Search: {what}"),
            || run(&format!("life search {ours}")).seconds,
            peers,
        );
    }
}
