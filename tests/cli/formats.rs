//! RLE, `.cells`, Life 1.05, Life 1.06 and apgcodes, as people save them.

use crate::harness::{rows, sh};

const GLIDER: &str = ".O./..O/OOO";
const RLE: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";

fn live_box(saved: &str) -> String {
    sh("life --stats | tail -n 1 | cut -d, -f4-").stdin(saved).output().trim().into()
}

#[test]
fn a_glider_is_known_by_its_content_however_it_is_saved() {
    for saved in [
        include_str!("../../fixtures/glider.rle"),
        include_str!("../../fixtures/glider.cells"),
        include_str!("../../fixtures/glider.lif"),
        "bo$2bo$3o!",
        "#C no header\nb\no$2\nbo$3o!",
        ".A$2.A$3A!",
        "\u{feff}\n  #N Glider\r\n  X=3 , Y=3 , RULE = 23/3,\r\n  b o $ 2b o $\r  3 o 5!",
        "x = 3, y = 3, rule = B3 / S23, colour = red\nbx$\n#C between\n\n2by$2oz!",
        "x\u{a0}=\u{a0}3,\u{a0}y = 3\nbo$\u{a0}2bo$3o!",
        "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "x = 1, y = 1\nbob$bbo$ooo$$! It flies.\nx = the distance, in cells.\n",
        "x = 3, y = 3, rule = LifeHistory\nDEB$.BC$A2C!",
        "x = 3, y = 3, rule = LifeSuper\nXpA$2.G$3W!",
        "#life 1.05\n#P 5 7\n***\n#P 6 5\n*\n\n.*\n",
        "#P -1 -1\n.*\n..*\n***\n",
        "#Life 1.06\n1 1\n  0 1\n+1 0\n0 -1\n-1\t1\n1 1\n",
    ] {
        sh("life --to text").stdin(saved).prints(rows(GLIDER));
    }
}

#[test]
fn grids_that_only_resemble_a_pattern_file_stay_text() {
    for grid in ["x.x/.x.", "##./.##", "#/#", "ooo/ooo", "110/011", "#C a remark/xx./.xx"] {
        let expected = grid.trim_start_matches("#C a remark/");
        sh("life").stdin(rows(grid)).prints(rows(expected));
    }
    sh("life").stdin("oo\n!the end\n").prints("oo\n");
    sh("life --alive x --dead =").stdin("x=x\n").prints("x=x\n");
    sh("life --alive o --dead '$'").stdin("o$o\n").prints("o$o\n");
}

#[test]
fn from_settles_what_content_cannot() {
    sh("life --from life106 --to text").stdin("0 0\n1 1\n").prints(rows("O./.O"));
    sh("life --from text").stdin(RLE).is_refused(&["line "]);
}

#[test]
fn credits_pass_from_format_to_format() {
    let credited = format!("#N Glider\n#O A. Finder\n#C Small.\n#C\n#C   Quick.\n{RLE}");
    sh("life").stdin(&credited).prints(&credited);
    sh("life --to life105 | life --to cells | life --to rle | sed s/:P3,3//")
        .stdin(&credited)
        .prints(&credited);
    let cells = "!Name: Glider/!Author: A. Finder/!Small./!/!   Quick./.O./..O/OOO";
    sh("life --to cells").stdin(&credited).prints(rows(cells));
    sh("life").stdin(format!("{RLE}#C Late.\n")).prints(format!("#C Late.\n{RLE}"));
}

#[test]
fn credits_stay_text_whatever_bytes_they_hold() {
    let saved = [b"#O Ren\xe9 \x96 \x1b[2J\n", RLE.as_bytes()].concat();
    sh("life").stdin(saved).prints(format!("#O René – \\u{{1b}}[2J\n{RLE}"));
}

#[test]
fn position_and_generation_count_wherever_they_stand_and_are_written_first() {
    let extension = "#CXRLE Pos=-5,7 Gen=10\n";
    let name = "#N Glider\n";
    sh("life").stdin([name, extension, RLE].concat()).prints([extension, name, RLE].concat());
    assert_eq!(live_box(&format!("#P 2 -3\n{RLE}")), "2,-3,3,3");
    sh("life").stdin("x = 9, y = 9\n!").prints("x = 0, y = 0, rule = B3/S23\n!\n");
}

#[test]
fn a_pattern_lands_in_a_finite_grid_where_golly_puts_it() {
    for (saved, expected) in [
        ("x = 3, y = 1, rule = B3/S23:T10,8\n3o!", "4,4,3,1"),
        ("x = 0, y = 0, rule = B3/S23:T10,8\n3o!", "0,0,3,1"),
        ("x = 11, y = 1, rule = B3/S23:P10,8\n3o!", "0,0,3,1"),
        ("#CXRLE Pos=-4,-3\nx = 3, y = 1, rule = B3/S23:T9,7\n3o!", "0,0,3,1"),
        ("#r B3/S23:T10,8\n3o!", "5,4,3,1"),
        ("#Life 1.05\n#R B3/S23:T10,8\n#P -1 0\n***\n", "4,4,3,1"),
    ] {
        assert_eq!(live_box(saved), expected, "{saved}");
    }
}

#[test]
fn patterns_follow_one_another_each_with_its_own_credits() {
    let block = "#N Block\nx = 2, y = 2, rule = B3/S23\n2o$2o!\n";
    for between in ["", "\n\n", "\nSome prose.\n"] {
        sh("life").stdin([RLE.trim_end(), between, block].concat()).prints([RLE, block].concat());
    }
    sh("life --stats | cut -d, -f3").stdin("xs4_33\n\nxq4_153\n").prints(rows("population/4/5"));
}

#[test]
fn doubtful_input_gets_a_note_with_its_line() {
    for (saved, words) in [
        ("x = 3, y = 3\nbo$2bo$3o\n\n", ["line 2", "without its '!'"]),
        ("x = 3, y = 3\n0bo$2bo$3o!", ["line 2", "count of 0"]),
        ("My glider\nx = 3, y = 3\nbo$2bo$3o!", ["line 1", "title"]),
        ("bo$2bo$3o!\n2o$2o!", ["line 2", "header"]),
        ("xs6_456", ["line 1", "5 cells"]),
    ] {
        sh("life --to text").stdin(saved).prints_and_says(rows(GLIDER), &words);
    }
}

#[test]
fn bad_input_is_refused_at_its_place() {
    for (saved, words) in [
        ("x = 9, y = 1\nobobobobob*o!", ["line 2, column 11", "'*'"]),
        ("x = 3, y = 1\n2 3o!", ["line 2, column 3", "two counts"]),
        ("x = 3, y = 1\n3O!", ["line 2, column 2", "state 15"]),
        ("x = 3, y = 1\n18446744073709551616o!", ["line 2, column 20", "count"]),
        ("x = 3, y = 1\n18446744073709551615bo!", ["line 2", "2^62"]),
        ("x = -3, y = 1\n3o!", ["line 1, column 5", "\"-3\""]),
        ("x = 1, y = 1, rule = Wireless\nA!", ["line 1, column 22", "Wireless"]),
        ("x = 1, y = 1\no\nx = 1, y = 1\no!", ["line 3", "second header"]),
        ("#CXRLE Pos=1\nx = 1, y = 1\no!", ["line 1", "Pos=-5,7"]),
        ("#CXRLE Gen=-1\nx = 1, y = 1\no!", ["line 1", "generation"]),
        ("#Life 1.05\n#P 0 0\n.*?\n", ["line 3, column 3", "'?'"]),
        ("#Life 1.05\n#P 0\n*\n", ["line 2", "#P -1 4"]),
        ("#Life 1.06\n0 0\n1 2 3\n", ["line 3", "two whole numbers"]),
        ("\n#MCell 4.20\nA$A\n", ["line 3", "MCell"]),
        ("P7\n# by hand\nWIDTH 2\nHEIGHT 1\nENDHDR\n", ["line 1", "PAM"]),
        ("P1\n2 1\n1 0\nPlease read\n", ["line 4, column 1", "more than the 2x1 image"]),
        ("xs4_3?", ["line 1, column 6", "'?'"]),
        ("xp2_7y", ["line 1, column 7", "line's end"]),
        ("yl144_1_16_afb5f3db", ["line 1", "holds cells"]),
    ] {
        sh("life").stdin(saved).is_refused(&words);
    }
}

#[test]
fn a_rule_flag_lets_in_two_state_cells_under_a_rule_we_do_not_run() {
    let saved = "x = 2, y = 1, rule = Unheard:T2,1\n";
    sh("life -r Life")
        .stdin(format!("{saved}.A!"))
        .prints("x = 2, y = 1, rule = B3/S23:T2,1\nbo!\n");
    sh("life -r Life").stdin(format!("{saved}.B!")).is_refused(&["state 2"]);
}

#[test]
fn memory_follows_the_cells_and_not_the_numbers() {
    let far =
        "x = 1000000000001, y = 1000000000001, rule = B3/S23\no1000000000000$1000000000000bo!\n";
    sh("life --max-memory 8M").stdin(far).prints(far);
    sh("life --to text").stdin(far).is_refused(&["--window", "--to rle"]);
    let long = "x = 0, y = 0\n1000000000000o!";
    assert_eq!(live_box(long), "0,0,1000000000000,1");
    sh("life --to life106").stdin(long).is_refused(&["--window", "--to mc"]);
}

#[test]
fn a_pattern_that_has_no_room_to_be_written_does_not_stop_the_next() {
    let wide = "x = 1, y = 1, rule = B3/S23:P100000000,1\no!\n";
    let shell = sh("life wide g --to pbm --max-memory 13M").file("wide", wide).file("g", ".\n");
    shell.run().is(2, "P4\n1 1\n\0", &["wide: a row needs more memory", "--max-memory"]);
}

#[test]
fn well_known_objects_get_their_published_codes_in_any_phase() {
    let codes = rows(
        "xs0_0/xs4_33/xs6_696/xs7_2596/xs5_253/xp2_7/xp2_7e/xp2_318c/xq4_153/xq4_6frc/\
         xp15_4r4z4r4/xp30_w33z8kqrqk8zzzx33/xp3_co9nas0san9oczgoldlo0oldlogz1047210127401",
    );
    for generations in [0, 1, 7] {
        sh(format!("life --size 60x60 -g {generations} --to apgcode")).stdin(&codes).prints(&codes);
    }
}

#[test]
fn what_never_comes_back_has_no_apgcode() {
    sh("life --to apgcode").stdin("OO\n").is_refused(&["dies out in generation 1"]);
    sh("life --to apgcode").stdin("OO\nO.\n").is_refused(&["does not come back", "--gens"]);
    sh("life --to apgcode -r B03/S23").stdin("OO\nOO\n").is_refused(&["B0"]);
}

#[test]
fn a_tag_that_a_web_page_followed_with_a_no_break_space_is_still_a_tag() {
    sh("life --to cells").stdin("#N\u{a0}Dot\n#C\u{a0}small\no!").prints("!Name: Dot\n!small\nO\n");
}

#[test]
fn a_text_grid_after_the_end_of_rle_is_not_dropped_in_silence() {
    sh("life --to text").stdin("x = 2, y = 1\n2o!\nO.\n.O\n").prints_and_says("OO\n", &["line 3"]);
}

#[cfg(feature = "extras")]
#[test]
fn a_conversion_that_drops_the_rule_or_the_torus_says_so_at_a_terminal() {
    for rule in ["B36/S23", "B3/S23:T8,8"] {
        let file = format!("x = 3, y = 1, rule = {rule}\n3o!\n");
        crate::pty::Session::start("life a.rle -o a.cells", &[("a.rle", &file)])
            .shows(&["records neither the rule"]);
    }
}
