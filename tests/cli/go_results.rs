//! The result of a record: its own, or a count once someone has said which stones are dead.

use crate::harness::{Shell, sh};

/// White's stone at A5 is lost. Black wins by 18.5 if it is dead, and loses by 6.5 if it is not.
fn invaded(line: &str, root: &str, end: &str) -> Shell {
    sh(line).stdin(format!("(;SZ[5]KM[6.5]RU[Japanese]{root};B[cc];W[aa];B[];W[]{end})"))
}

fn score(flags: &str, root: &str) -> Shell {
    invaded(&format!("life go --score {flags}"), root, "")
}

const MARKS: &str = "TB[aa:eb][ac][bc][dc][ec][ad:ee]";

/// An engine that chatters, and gives this answer when it is asked what is dead.
fn engine(dead: &str) -> String {
    format!(
        r#"echo ===== Welcome; while read -r line; do case $line in
            *dead) printf 'thinking\n{dead}\n\n';; *) printf '=\n\n';; esac; done"#
    )
}

#[test]
fn a_record_gives_its_own_result() {
    for (recorded, result) in [
        ("B+18.50", "B+18.5"),
        ("W+Resign", "W+R"),
        ("W+Time", "W+Time"),
        ("0", "Draw"),
        ("Void", "Void"),
        ("\x1b[2J", "\\x1b[2J"),
    ] {
        let written = score("", &format!("RE[{recorded}]")).output();
        assert_eq!(written.replace("u{1b}", "x1b"), format!("{result}\n"));
    }
    score("--komi 6.5 --rules korean --ko positional --moves 4", "RE[B+3]").prints("B+3\n");
}

#[test]
fn a_count_that_nobody_has_judged_asks_for_the_dead_stones() {
    let ways = ["--dead-stones gnugo", "engine:CMD", "A1,T19", "--dead-stones none"];
    for root in ["", "RE[?]"] {
        score("", root).is_refused(&ways);
    }
    for flags in ["--komi 0", "--rules aga", "--moves 2", "--seki C3", "--dead-stones marked"] {
        score(flags, "RE[B+18.5]").is_refused(&ways);
    }
    invaded("life go --seki C3 --to sgf", "", "").is_refused(&ways);
}

#[test]
fn nothing_is_asked_where_no_stone_can_matter() {
    score("--rules tromp-taylor", "").prints("W+6.5\n");
    score("--moves 1", "RE[W+1]").prints("B+17.5\n");
    score("--komi 0", "RE[B+R]").prints("B+R\n");
}

#[test]
fn the_user_or_an_engine_says_what_is_dead() {
    score("--dead-stones none", "").prints("W+6.5\n");
    score("--dead-stones A5", "").prints("B+18.5\n");
    let ask = |answer| score("--dead-stones 'engine:sh e'", "").file("e", engine(answer));
    ask("= A5").prints("B+18.5\n");
    ask("? unknown command").is_refused(&["final_status_list"]);
    ask("= B1").is_refused(&["final_status_list"]);
    score("--dead-stones none --dead-stones A5", "").is_refused(&["one answer"]);
    score("--dead-stones engine:", "").is_refused(&["needs a command"]);
    score("--dead-stones katago", "").is_refused(&["engine:CMD", "'katago'"]);
}

#[test]
#[ignore = "needs gnugo"]
fn gnu_go_is_found_with_or_without_options() {
    for judge in ["gnugo", "'gnugo --level 1'", "'engine:gnugo --level 1'"] {
        score(&format!("--dead-stones {judge}"), "").prints("B+18.5\n");
    }
}

#[test]
fn marks_count_in_any_closing_node_but_not_before_a_later_stone() {
    for end in [";C[thanks]", ";B[];W[]"] {
        invaded("life go --score", "", &format!("{MARKS}{end}")).prints("B+18.5\n");
    }
    invaded("life go --score", "", &format!("{MARKS};B[ee]")).is_refused(&["--dead-stones"]);
    let recount =
        "life go --dead-stones none --to sgf | life go --score --komi 0 --dead-stones marked";
    invaded(recount, "", &format!("{MARKS};C[thanks]")).is_refused(&["marks no territory"]);
}

#[test]
fn eyes_that_the_marks_leave_out_are_in_seki() {
    let black = "AB[ba][fa][ha][ab:cb][eb:hb][dc][cd:gd][ce:ci][ge:gi]";
    let white = "AW[da][ia][db][ib][ac:cc][ec:ic][bd:bi][hd:hi]";
    let marks = "TB[de:fi]TW[ad:ai][id:ii]";
    let record = format!("(;SZ[9]KM[0]RU[Japanese]{black}{white};{marks})");
    sh("life go --score").stdin(record).prints("B+3\n");
}

#[test]
fn no_board_or_picture_shows_a_count_that_is_wrong() {
    let shows_points =
        |root| invaded("life go --to svg", root, MARKS).output().contains(" points,");
    assert_eq!(["RE[B+18.5]", "RE[W+2]"].map(shows_points), [true, false]);
    let recount = "life go --komi 0 | grep result";
    invaded(recount, "RE[B+18.5]", MARKS).prints("result: B+25\n");
    invaded(recount, "RE[B+18.5]", "").prints_and_says("result: B+18.5\n", &["record's own"]);
}

#[test]
fn komi_and_rules_are_read_as_meant_and_stay_so_when_written() {
    for (root, flags, result) in [
        ("AP[foxwq]RU[Japanese]KM[0]HA[0]", "", "B+17.5"),
        ("AP[YuanYu]RU[Chinese]KM[0]", "", "B+17.5"),
        ("AP[foxwq]RU[Japanese]KM[0]HA[1]", "", "B+24"),
        ("AP[foxwq]RU[Japanese]KM[0]", "--komi 0", "B+24"),
        ("RU[Japanese]KM[0]", "", "B+24"),
        ("KM[6.5]", "", "B+17.5"),
        ("KM[550]", "", "B+18.5"),
        ("DT[2001]", "--komi 6.5", "B+18.5"),
        ("KM[6.5]", "--komi 7.5", "B+16.5"),
    ] {
        for way in ["--score", "--to sgf | life go --score", "| life go --score"] {
            let record = format!("(;SZ[5]{root};B[cc])");
            sh(format!("life go -q {flags} {way}")).stdin(record).prints(format!("{result}\n"));
        }
    }
}

#[test]
fn a_komi_implies_rules_only_in_a_record_from_elsewhere() {
    let score = |game| sh("life go --score").stdin(game);
    score("(;SZ[5]KM[6.5];B[cc])").prints_and_says("B+17.5\n", &["Japanese"]);
    score("(;GM[1]FF[4]CA[UTF-8]SZ[5]KM[6.5]\n;B[cc])").prints("B+18.5\n");
    score("X.\n..\nkomi: 6.5").prints("W+2.5\n");
}

#[test]
fn a_handicap_that_is_only_named_is_set_out_if_white_moves_first() {
    let stones =
        |first| sh("life go --to text | grep -c X").stdin(format!("(;SZ[9]HA[2];{first})"));
    stones("W[ee]").prints_and_says("2\n", &["star points"]);
    stones("B[ee]").prints_and_says("1\n", &["no AB"]);
}
