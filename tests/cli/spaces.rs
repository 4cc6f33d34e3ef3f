//! Which space a pattern lies in, and where: flags against what the input declares.

use crate::harness::{GLIDER, rows, sh};

const PAIR: &str = "x = 4, y = 2, rule = B36/S23\n2o!\n";
const ON_A_TORUS: &str = "x = 4, y = 2, rule = B36/S23:T6,2\n2o!\n";

fn rule_of(input: &str, flags: &str) -> String {
    sh(format!("life {flags} --to rle | sed -n 's/.*rule = //p'")).stdin(input).output()
}

#[test]
fn a_flag_wins_then_the_input_and_then_its_format() {
    for (input, flags, rule) in [
        (GLIDER, "", "B3/S23:P5,5"),
        (GLIDER, "-r seeds:K6*,5 --size 6x5", "B2/S:K6*,5"),
        (GLIDER, "-r B3/S23:T0,0", "B3/S23"),
        ("P1 2 1 01", "", "B3/S23:P2,1"),
        (PAIR, "", "B36/S23"),
        (PAIR, "--wrap", "B36/S23:T4,2"),
        (PAIR, "--size 9", "B36/S23:P9,9"),
        ("x = 1, y = 1\n3o!", "--bounded", "B3/S23:P3,1"),
        ("#Life 1.06\n-5 7\n-3 8\n", "--wrap", "B3/S23:T3,2"),
        (ON_A_TORUS, "-r Life", "B3/S23:T6,2"),
        (ON_A_TORUS, "--bounded", "B36/S23:P6,2"),
        (ON_A_TORUS, "--size 9", "B36/S23:T9,9"),
        (ON_A_TORUS, "-r Life:S7", "B3/S23:S7"),
    ] {
        assert_eq!(rule_of(input, flags), format!("{rule}\n"), "{input:?} {flags}");
    }
}

#[test]
fn the_box_that_is_placed_is_the_header_s_size_or_else_the_live_cells() {
    sh("life --size 6x2 --to text").stdin(PAIR).prints(rows(".OO.../......"));
    sh("life --size 6x2 --to text")
        .stdin(format!("#CXRLE Pos=-90,7\n{PAIR}"))
        .prints(rows(".OO.../......"));
    sh("life --size 6x2 --to text").stdin("3b2o!").prints(rows("....../..OO.."));
    sh("life -r Life:T4,2 --at 2,1 --to text").stdin(PAIR).prints(rows("..../..OO"));
}

#[test]
fn a_grid_of_the_size_asked_for_stays_where_it_is() {
    for format in ["rle", "mc"] {
        let flags = format!("--wrap --size 9x8 --to {format}");
        let whole = sh(format!("life {flags} -g 7")).stdin(GLIDER).output();
        sh(format!("life {flags} -g 3 | life {flags} -g 4")).stdin(GLIDER).prints(whole);
    }
}

#[test]
fn a_huge_grid_costs_nothing_until_every_cell_is_run() {
    sh("life --size 2e9 --to mc | life --stats | tail -n 1")
        .stdin("O\n")
        .prints("-,0,1,1000000000,1000000000,1,1\n");
    sh("life --size 2e9 --to mc | life -g 1 --engine dense").stdin("O\n").is_refused(&["memory"]);
    sh("life --size 3e9 --to mc").stdin("O\n").is_refused(&["2000000000", "--window"]);
}

#[test]
fn a_window_on_a_grid_is_a_grid_and_one_on_the_plane_stays_in_place() {
    for format in ["rle", "mc"] {
        let line = |window: &str, then: &str| {
            format!("life --window {window} --to {format} | life {then}")
        };
        sh(line("-1,1,4x2", "--to text")).stdin(GLIDER).prints(rows("...O/.OOO"));
        sh(line("2,0,3x1", "--to rle"))
            .stdin(ON_A_TORUS)
            .prints("x = 3, y = 1, rule = B36/S23:P3,1\no!\n");
        sh(line("0,0,6x2", "--to rle | grep -c :T6,2")).stdin(ON_A_TORUS).prints("1\n");
        sh(line("1,-9,5x20", "--stats | tail -n 1")).stdin(PAIR).prints("-,0,1,1,0,1,1\n");
    }
}

#[test]
fn what_cannot_be_is_refused_with_a_way_out() {
    for (flags, flag) in
        [("T5,5 --bounded", "--bounded"), ("K5,5 -w", "--wrap"), ("T5,5 --size 6", "--size")]
    {
        sh(format!("life -r B3/S23:{flags}")).stdin(GLIDER).is_refused(&[flag, "contradicts"]);
    }
    sh("life --size 9x7")
        .stdin("x = 1, y = 1, rule = B3/S23:S5\no!")
        .is_refused(&["sphere", "--rule"]);
    sh("life").stdin("x = 3, y = 1, rule = B3/S23:T2,2\n3o!").is_refused(&["2x2", "--size"]);
}
