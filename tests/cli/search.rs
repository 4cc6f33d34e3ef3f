//! `life search`, as a filter. The clauses themselves are held to brute force beside the code.

use crate::harness::{rows, sh};

#[test]
fn a_parent_runs_forward_to_the_very_bytes_of_the_input() {
    for (space, written) in
        [("--wrap", "--alive 1 --dead 0"), ("--bounded", "--to csv"), ("-r tlife", "")]
    {
        let line = format!(
            "life --random 9x7 --seed 3 -g 3 {space} {written} > target
             life search --parent -g 2 {space} < target | life -g 2 {space} | cmp - target && echo same"
        );
        sh(line).prints("same\n");
    }
}

#[test]
fn a_parent_on_the_plane_leaves_the_cells_in_their_place_and_nothing_else() {
    for rule in ["Life", "AntiLife", "B013/S23"] {
        let line = format!(
            "life -p glider -r {rule} --shift -70,9 > target.rle
            life search --parent target.rle | life -g 1 --expect target.rle"
        );
        sh(line).prints("");
    }
    sh("life search --parent -p 'o!' --margin 0").run().is(
        1,
        "",
        &["no parent within a box of 1x1"],
    );
}

#[test]
fn an_unknown_cell_may_be_either_in_any_notation() {
    sh("life search --period 1 --fewest").stdin("1,1,?\r\n?,?,?\r\n").prints("1,1,0\n1,1,0\n");
    sh("life search --period 1 --count 9 | grep -v x")
        .stdin("#C Is it stable?\nx = 3, y = 2\n2o?$3?!\n")
        .prints_and_says("2o$2o!\n", &["no more answers"]);
    sh("life search --parent --count 99 -q | life --stats | tail -n +2 | grep -c .")
        .stdin("??\n??\n")
        .prints("16\n");
}

#[test]
fn no_answer_is_status_1_and_replaces_no_file() {
    sh("life search --period 3 --size 4 -o old.txt; echo $?; cat old.txt")
        .file("old.txt", "kept\n")
        .prints_and_says("1\nkept\n", &["no such pattern within a box of 4x4"]);
}

#[test]
fn a_search_that_is_cut_short_keeps_its_answers_and_the_old_file() {
    let endless = "life search --period 1 --size 12 --count 1e9 -o all.txt";
    for (line, status) in
        [(format!("{endless} --timeout 2"), 2), (format!("timeout 2 {endless}"), 124)]
    {
        let outcome = sh(format!("{line}; echo $?; cat all.txt; life info --infinite partial-1-all.txt -t csv --columns kind | uniq"))
            .file("all.txt", "kept\n")
            .run();
        assert_eq!(outcome.stdout, format!("{status}\nkept\nkind\nstill life\n"));
        assert!(outcome.stderr.contains("answers written"), "{}", outcome.stderr);
    }
}

#[test]
fn what_cannot_be_searched_is_refused_at_once() {
    for (flags, words) in [
        ("--period 5 --size 900", ["900x900", "--max-memory"]),
        ("--parent -p glider -g 1e15", ["too large", "margin"]),
        ("--period 2 --size 3 -r /2/3", ["two states", "/2/3"]),
        ("--period 2 --size 3x4 --symmetry D8", ["square", "3x4"]),
        ("--period 4 --size 4 --move 1,1 --bounded", ["--move", "torus"]),
        ("--period 3 --size 4 -r B013/S23", ["flashes", "even"]),
        ("-p glider", ["--parent", "--period"]),
    ] {
        sh(format!("life search {flags}")).is_refused(&words);
    }
    sh("life -p blinker -g 1 --every 1 | life search --parent").is_refused(&["several grids"]);
}

#[test]
#[ignore = "needs cadical"]
fn another_solver_agrees_about_our_clauses() {
    let solved =
        "life search --dimacs --period $period --size 3 > f.cnf; cadical -q f.cnf > out; echo $?";
    sh(format!("period=3; {solved}")).prints("20\n");
    let drawn = r#"sed -n 's/^c row//p' f.cnf | while read row; do
        for cell in $row; do grep -q "^v.* $cell\b" out && printf O || printf .; done; echo
    done | life --to apgcode"#;
    sh(format!("period=2; {solved}; {drawn}")).prints(rows("10/xp2_7"));
}

#[test]
fn piped_cells_are_kept_in_a_larger_box() {
    let full = sh("life search --period 1 --size 5").stdin(rows("OOO/OOO/OOO"));
    full.run().is(1, "", &["no such pattern within a box of 5x5"]);
}

#[test]
fn the_same_cells_on_a_flashing_background_have_period_two() {
    sh("life search --period 2 -p block -r B01245/S0125 | grep -v x").prints("2o$2o!\n");
    sh("life search --period 1 --size 2 -r B01245/S0125").is_refused(&["must be even"]);
}

#[test]
fn the_plane_is_never_searched_in_place_of_a_rule_s_torus() {
    sh("life search --period 1 --infinite -r B3/S23:T4,4").is_refused(&["--infinite contradicts"]);
}
