//! Non-totalistic rules: a soup on the plane, beside QuickLife.

use std::cell::OnceCell;

use crate::process::{is_installed, number_after, population, run};
use crate::race::{Side, Table};

/// Each is run for 2 to this power generations. The last two never settle.
const RULES: [(&str, &str, u32); 6] = [
    ("Just Friends", "B2-a/S12", 12),
    ("tlife", "B3/S2-i34q", 12),
    ("Snowflakes", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e", 12),
    ("LeapLife", "B2n3/S23-q", 12),
    ("B2e3/S23", "B2e3/S23", 10),
    ("a random table", RANDOM_TABLE, 9),
];

pub const RANDOM_TABLE: &str =
    "MAPRXx2nznYZEGZwOW9vPvIWzfOkcveH8Gw6mtE8TBDbdcp/mm9nozrpqB9HewlsbCH7+JsB/8NIdfbCzN3dzilxg";

pub fn rows(table: &mut Table) {
    for (name, rule, power) in RULES {
        let work = format!("Rule: {name}, 1024² soup, 2^{power}");
        let generations = 1 << power;
        if !table.wants(&work) {
            continue;
        }
        run(&format!("life --random 1024 --seed 1 --infinite --rule {rule} -o rule.rle"));
        let first = OnceCell::new();
        let agreeing = |line: String, count: fn(&str) -> f64| {
            let finished = run(&line);
            let cells = count(&finished.stdout);
            assert_eq!(cells, *first.get_or_init(|| cells), "{line}, under {rule}");
            finished.seconds
        };
        let bgolly = Side::new("bgolly, QuickLife", || {
            let line = format!("bgolly -a QuickLife -m {generations} -i {generations} rule.rle");
            agreeing(line, |out| number_after(":", out))
        });
        table.race(
            &work,
            || agreeing(format!("life rule.rle --gens {generations} --stats"), population),
            vec![bgolly.target(3.0).only_if(is_installed("bgolly"))],
        );
    }
}
