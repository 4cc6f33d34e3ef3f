//! What `life check` costs, beside the runs of the program that it tests.

use crate::process::{number_after, run};
use crate::race::{Mark, Table, time};

const ROUNDS: usize = 20;
/// The most seconds that a whole check may add.
const ALLOWED: f64 = 0.1;

/// The program under test is `life` itself, and the cases run one at a time.
pub fn rows(table: &mut Table) {
    let work = "Check: a whole check, less the program's own runs";
    if !table.wants(work) {
        return;
    }
    let line = "life check -j 1 -- life -g {gens}";
    let cases = number_after("all ", &run(line).stdout);
    run("life --random 12 --seed 1 -o start.txt");
    let mut check = f64::INFINITY;
    let mut one_run = f64::INFINITY;
    for _ in 0..ROUNDS {
        check = check.min(run(line).seconds);
        one_run = one_run.min(run("life start.txt -g 1").seconds);
    }
    let allowed = Mark { name: "what is allowed".into(), value: Some(ALLOWED), target: Some(1.0) };
    table.print(work, check - cases * one_run, &[allowed], time);
}
