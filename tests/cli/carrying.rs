//! A result carries all that is needed to run it on, and a file that has lost a part is refused.

use crate::harness::sh;

/// A live cell brings its four neighbours to life, so one becomes 5 and then 9.
const SPREAD: &str = "@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\n010001\n";
const POPULATIONS: &str = "--stats | tail -n +2 | cut -d, -f3";

fn rule_file(name: &str) -> String {
    format!("@RULE {name}\n{SPREAD}")
}

#[test]
fn a_rule_after_the_pattern_or_beside_it_wins_over_a_built_in_name() {
    let pattern = "x = 4, y = 1, rule = Seeds\nA2.B!\n";
    sh(format!("life -g 1 {POPULATIONS}"))
        .stdin(format!("{pattern}{}", rule_file("Seeds")))
        .prints("6\n");
    for beside in [pattern, "[M2]\n#R Seeds\n1 0 0 0 1\n1 0 0 0 2\n2 1 0 0 2\n"] {
        sh(format!("life p -g 1 {POPULATIONS}"))
            .file("p", beside)
            .file("Seeds.rule", rule_file("Seeds"))
            .prints("6\n");
    }
    sh("life").stdin(pattern).is_refused(&["line 2, column 4: found state 2"]);
}

#[test]
fn a_file_beside_the_pattern_does_not_replace_a_notation() {
    sh(format!("life p -g 1 {POPULATIONS}"))
        .file("p", "x = 1, y = 1, rule = b3s23\no!\n")
        .file("b3s23.rule", rule_file("b3s23"))
        .prints("0\n");
}

#[test]
fn a_rule_travels_with_every_pattern_of_a_stream() {
    let rule = format!("# First\n@RULE Other\nTry:\nx = 1, y = 1\no!\n{SPREAD}#G last\n");
    for start in ["life p", "life -p o! -r ./Grow.rule"] {
        sh(format!("{start} -g 1 --every 1 >s; life <s | cmp - s; life -g 1 <s {POPULATIONS}"))
            .file("p", "x = 1, y = 1, rule = Grow\no!\n")
            .file("Grow.rule", &rule)
            .prints("5\n9\n");
    }
}

#[test]
fn a_format_that_only_names_a_rule_needs_the_name_to_find_it() {
    let with_rule = |line: &str| sh(line).file("Grow.rule", rule_file("Grow").replace(":3", ":2"));
    for format in ["mc", "life105"] {
        with_rule(&format!("life -p o! -r ./Grow.rule --to {format}"))
            .is_refused(&["--to rle", "LIFE_RULES"]);
    }
    with_rule("life -p o! -r ./Grow.rule --to text").prints("O\n");
    with_rule("LIFE_RULES=. life -p o! -r ./Grow.rule --to mc | grep '^#R'").prints("#R Grow\n");
}

#[test]
fn an_odd_generation_on_a_flashing_background_is_carried_or_refused() {
    let run = "life -p glider -r B03/S23";
    let whole = sh(format!("{run} -g 2 --to text")).output();
    for format in ["text", "cells", "csv", "rle", "mc"] {
        sh(format!(
            "{run} -g 1 --to {format} | life -r B03/S23 --infinite -g 1 --to text | grep ^[.O]"
        ))
        .prints(&whole);
    }
    for format in ["life105", "life106", "json", "pbm"] {
        sh(format!("{run} -g 1 --to {format}")).is_refused(&["odd generations", "--to rle"]);
        assert_eq!(sh(format!("{run} -g 2 --to {format}")).run().status, 0);
    }
}

#[test]
fn a_file_that_is_cut_off_is_refused() {
    for (cut, words) in [
        ("x = 3, y = 3\nbo$2bo", "after 2 of its 3 rows"),
        ("x = 3, y = 3\nbo$2bo$\n", "after 2 of its 3 rows"),
        ("x = 3, y = 3\n", "after 0 of its 3 rows"),
        ("x = 9, y = 3\nbo$2bo$o3", "after a count"),
        ("[M2]\n*$\n4 1 0 0 0\n**$\n", "node 2 is no part of the last"),
    ] {
        sh("life").stdin(cut).is_refused(&["line ", "cut off", words]);
    }
    sh(format!("life -q {POPULATIONS}")).stdin("x = 3, y = 3\nbo$2bo$3o").prints("5\n");
}

#[test]
fn a_rule_on_a_line_of_its_own_is_run() {
    for file in [
        "[M2]\n#RB36/S23\n#Random words\n*$\n4 0 0 0 1\n",
        "#Life 1.05\n#RB36/S23\n*\n",
        "#R 23/36\nx = 1, y = 1\no!\n",
    ] {
        sh("life --stats --columns rule").stdin(file).prints("rule\nB36/S23\n");
    }
}

#[test]
fn a_space_that_cannot_be_read_is_not_left_out() {
    let file = "x = 1, y = 1, rule = Other:Q5,5\no!\n";
    sh("life -r Life").stdin(file).is_refused(&["line 1", "Q5,5"]);
    sh("life -r Life --size 3x1 --to text").stdin(file).prints(".O.\n");
}

#[test]
fn no_result_is_lost_among_those_of_another_format() {
    sh(format!("life {POPULATIONS}")).stdin("3o!\n!generation 0\nOO\nOO\n").prints("3\n4\n");
    let mixed = sh("life a b").file("a", "O\n").file("b", "2o!\n").run();
    mixed.is(2, "!generation 0, a\nO\n\n", &["b: ", "--to"]);
}
