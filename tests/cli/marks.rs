//! History and Super: the marks are always run and kept, and only the odd states count.

use crate::harness::{rows, sh};

const BLINKER: &str = "x = 5, y = 1, rule = LifeHistory\nACE.D!\n";
/// The boundary kills the two cells beside it, so this dies.
const HINDERED: &str = "x = 3, y = 2, rule = LifeHistory\n3A$F!\n";
const COUNTS: &str = "--stats --columns population,width | tail -n 1";
const FATE: &str = "--to csv --columns kind,population,lifespan,period,apgcode,heat | tail -n 1";

#[test]
fn marks_are_kept_in_rle_and_macrocell() {
    sh("life h.rle -o h.rle; life h.rle --to mc | life --to rle")
        .file("h.rle", BLINKER)
        .prints(BLINKER);
    sh("life -g 1 | tail -n 2")
        .stdin(BLINKER)
        .prints("x = 5, y = 3, rule = LifeHistory\n.A$BCD.D$.A!\n");
    sh("life h --to life105 -o h").file("h", BLINKER).is_refused(&["lose its marks"]);
    sh("life -r LifeSuper").stdin(BLINKER).prints(BLINKER.replace("History", "Super"));
}

#[test]
fn a_rule_without_marks_drops_them() {
    sh("life -r Life").stdin(BLINKER).prints("x = 3, y = 1, rule = B3/S23\n3o!\n");
    sh("life -r /2/9").stdin(BLINKER).prints("x = 3, y = 1, rule = /2/9\n3A!\n");
    sh("life -p block --paste 9,9,h").file("h", BLINKER).is_refused(&["--rule B3/S23"]);
    sh("life -r B03/S23History -g 2").stdin(BLINKER).is_refused(&["--rule B03/S23,"]);
    let played = sh("life play h | tail -n 1").file("h", BLINKER).stdin("rule Life\n").run();
    assert_eq!(played.stdout, "3o!\n");
}

#[test]
fn only_the_odd_states_count_unless_the_states_are_kept() {
    for boundary in ["", "9$F"] {
        let marked = BLINKER.replace('!', &format!("{boundary}!"));
        let life = |flags: &str| sh(format!("life {flags}")).stdin(&marked);
        life(COUNTS).prints("3,3\n");
        life(&format!("-g 1 --window 0,0,9x1 {COUNTS}")).prints("1,1\n");
        life("-g 1 --to text").prints(rows("O/O/O"));
        life("--to life106").prints("#Life 1.06\n0 0\n1 0\n2 0\n");
        life("--to apgcode").prints("xp2_7\n");
        life(&format!("info {FATE}")).prints("oscillator,3,0,2,xp2_7,4.00\n");
        life("census --to csv | tail -n +2").prints("xp2_7,blinker,1\n");
        life("--until-stable").prints(life("").output());
        life("-g 2 --expect g").file("g", "OOO\n").prints("");
        life("-g 2 --expect g").file("g", BLINKER).prints("");
        assert_eq!(life("-g 2 --expect g --keep-states").file("g", BLINKER).run().status, 1);
        let played = sh("life play h").file("h", &marked).stdin("save t.txt\n").run();
        assert!(played.stderr.contains("population 3,"), "{played:?}");
        sh("life play h >/dev/null 2>&1; cat t.txt")
            .file("h", &marked)
            .stdin("save t.txt\n")
            .prints("OOO\n");
    }
    sh(format!("life --keep-states {COUNTS}")).stdin(BLINKER).prints("4,5\n");
    sh("life --keep-states --to text").stdin(BLINKER).prints("135.4\n");
}

#[test]
fn boundaries_act_even_where_they_are_not_shown() {
    sh(format!("life -g 1 {COUNTS}")).stdin(HINDERED).prints("2,1\n");
    sh(format!("life -p 3o! -r LifeHistory --paste 0,1,F! -g 1 {COUNTS}")).prints("2,1\n");
    for space in ["", "--size 9"] {
        sh(format!("life info {space} {FATE}")).stdin(HINDERED).prints("dies,3,2,,,\n");
    }
    sh("life census --to csv | tail -n +2").stdin(HINDERED).prints("");
    // The glider comes back in shape long before it meets the wall.
    let far_wall = "x = 0, y = 0, rule = LifeHistory\n.A$2.A$3A30$30.9F!";
    sh("life info --to csv --columns kind | tail -n 1").stdin(far_wall).prints("dies\n");
}

#[test]
fn a_label_beside_a_boundary_prevents_a_birth() {
    let labelled = "x = 3, y = 3, rule = LifeSuper\n3A$.N$.F!\n";
    sh(format!("life -g 1 {COUNTS}")).stdin(labelled).prints("2,1\n");
    sh(format!("life info {FATE}")).stdin(labelled).prints("dies,3,2,,,\n");
}

#[test]
fn marks_that_nobody_sees_leave_the_engines_for_two_states_free() {
    for command in ["--stats", "--to text", "info", "census"] {
        let on = |engine| sh(format!("life {command} -g 9 --engine {engine}")).stdin(BLINKER);
        on("tiles").prints(on("reference").output());
    }
}

#[test]
fn a_hexagonal_map_with_anything_after_it_has_the_order_of_generations() {
    let life = |ending: &str, flags: &str| {
        let rule = format!("MAPQAAAAAAAAAAAAAAAAAAAAA{ending}");
        sh(format!("life -p o! -r {rule} | life -g 1 {flags} | tail -n 1"))
    };
    life("History", "").prints("A$.B!\n");
    life("/2", "--to life106").prints("-1 -1\n");
    life("", "--to life106").prints("0 1\n");
}
