//! `life go` on points and boards: a game goes in and a board comes out.

use crate::harness::{Shell, rows, sh};

const KO: &str = "A2 B2 B1 C1 E5 A1";

fn small(flags: &str, moves: &str) -> Shell {
    sh(format!("life go --size 5 {flags}")).stdin(moves)
}

/// Column D is Black's and E White's, with a lost white stone at A1.
fn walls() -> String {
    (1..=7).map(|row| format!("D{row} E{row} ")).collect::<String>() + "pass A1"
}

#[test]
fn a_diagram_shows_coordinates_stars_the_last_move_and_the_captures() {
    sh("life go --size 7").stdin("a2 A1,b1\n").prints(
        "   A B C D E F G
 7 . . . . . . . 7
 6 . . . . . . . 6
 5 . . + . + . . 5
 4 . . . . . . . 4
 3 . . + . + . . 3
 2 X . . . . . . 2
 1 .(X). . . . . 1
   A B C D E F G
to move: White
last move: 3, Black B1
captures: Black 1, White 0
rules: Chinese
komi: 7.5
",
    );
}

#[test]
fn an_illegal_move_is_status_1_with_its_number_point_and_reason() {
    for (moves, words) in [
        (format!("{KO} B1"), "column 19: move 7, Black B1: ko"),
        ("A2 A1 B1 A1".into(), "move 4, White A1: suicide"),
        ("C3\nc3".into(), "line 2, column 1: move 2, White C3: occupied"),
        ("F1".into(), "move 1, Black F1: off the board"),
        ("A6".into(), "move 1, Black A6: off the board"),
        ("C3 pass pass D3".into(), "move 4, White D3: game is over"),
        ("C3 resign D3".into(), "move 2, White D3: game is over"),
    ] {
        small("", &moves).run().is(1, "", &[words]);
    }
}

#[test]
fn a_lenient_replay_notes_what_it_lets_pass() {
    let board = rows("...../...../..O../...../.....");
    small("--lenient --to text", "C3 C3").prints_and_says(&board, &["move 2", "occupied"]);
    small("--lenient --to text -q", "C3 C3").prints(&board);
}

#[test]
fn ko_overrides_the_rule_set() {
    let moves = "B1 A2 D1 B2 C2 E5 A1 C1 B1";
    let board = rows("....O/...../...../OOX../.X.X.");
    small("--rules aga --to text", moves).prints(&board);
    small("--ko simple --to text", moves).prints(&board);
    small("--rules aga --ko positional", moves).run().is(1, "", &["move 9", "ko"]);
}

#[test]
fn a_diagram_reads_back_unchanged_directly_and_through_sgf() {
    for (flags, moves) in [
        ("--size 1", ""),
        ("--size 5", KO),
        ("--size 9x3 --wrap --ko simple --komi -750", "A1 J3 pass"),
        ("--handicap 9 --rules japanese", "T19 A1 resign"),
        ("--size 7 --dead-stones A1 --seki D4", &walls()),
        ("", "(;SZ[52:30]PB[a (; b: \\] # c];B[Za];W[zb])"),
    ] {
        let diagram = sh(format!("life go {flags}")).stdin(moves).output();
        sh("life go").stdin(&diagram).prints(&diagram);
        sh("life go --to sgf | life go").stdin(&diagram).prints(&diagram);
        sh(format!("life go {flags} --to sgf | life go")).stdin(moves).prints(&diagram);
    }
}

#[test]
fn play_goes_on_from_a_diagram_as_it_would_have() {
    let then =
        |first, next| sh(format!("{{ echo {first} | life go --size 5; echo {next}; }} | life go"));
    then(KO, "B1").run().is(1, "", &["move 7, Black B1: ko"]);
    then("C3 pass", "pass D3").run().is(1, "", &["move 4", "game is over"]);
    then("A2 A1", "B1").prints(small("", "A2 A1 B1").output());
}

#[test]
fn bare_rows_are_a_board_with_black_to_move() {
    sh("life go --to text").stdin(rows("O../X../B2")).prints(rows(".X./X.."));
}

#[test]
fn a_damaged_board_is_refused_with_its_line() {
    sh("life go").stdin(rows("X../.O")).is_refused(&["line 2", "expected 3"]);
    sh("life go --size 5 | sed 4d | life go").is_refused(&["line 2", "row is missing"]);
    sh("life go").stdin(rows("../../komi: much")).is_refused(&["line 3", "6.5"]);
    sh("life go --size 9").stdin(rows("../..")).is_refused(&["2x2", "9x9"]);
    sh("life go").stdin("D4\n  D5 I5").is_refused(&["line 2, column 6", "'I5'"]);
}

#[test]
fn points_need_a_board_that_has_letters_for_them() {
    sh("life go --size 26").stdin("A1").is_refused(&["25"]);
    sh("life go --size 53").is_refused(&["--size", "52"]);
}

#[test]
fn the_count_follows_the_rules_and_the_agreement() {
    let score = |flags| sh(format!("life go --size 7 --komi 0.5 {flags}")).stdin(walls());
    score("--score").prints("W+15.5\n");
    score("--score --dead-stones a1").prints("B+6.5\n");
    score("--score --dead-stones A1 --rules japanese").prints("B+7.5\n");
    score("--dead-stones A1 --to sgf | life go --score").prints("B+6.5\n");
    score("--score --dead-stones B1").is_refused(&["no stone at B1"]);
    score("--score --seki H1").is_refused(&["--seki", "'H1'", "G7"]);
}

#[test]
fn a_handicap_brings_stones_half_a_point_of_komi_and_white_first() {
    let game = |flags| sh(format!("life go --size 7 --handicap 2 {flags}")).stdin("D4");
    game("--to text").prints(rows("......./......./....X../...O.../..X..../......./......."));
    game("--score --rules nz").prints("B+0.5\n");
    game("--handicap 5").is_refused(&["4 handicap points"]);
}

#[test]
fn several_files_are_named_and_the_worst_status_wins() {
    let files = |line| sh(line).file("a", "A1").file("b", "A1 A1").file("c", "pass A1");
    let outcome = files("life go --size 2 --komi 0 --score a b c").run();
    outcome.is(1, "a: B+4\nc: W+4\n", &["b: line 1"]);
    assert_eq!(files("life go --size 2 missing b").run().status, 2);
    files("life go --size 2 a c | life go --to text").prints(rows("../X.//../O."));
    files("life go --size 2 --to text a c | life go --komi 0 --score").prints("B+4\nW+4\n");
}

#[test]
fn the_output_takes_its_format_from_its_name_and_outlives_a_bad_game() {
    small("-o g.sgf && grep -c 'B\\[cc]' g.sgf", "C3").prints("1\n");
    small("-o g.svg && grep -c '</svg>' g.svg", "C3").prints("1\n");
    small("-o g.png", "C3").is_refused(&[".png", ".svg"]);
    small("-o g; cat g", "C3 C3").file("g", "old").run().is(0, "old", &["occupied"]);
}

#[test]
fn a_picture_holds_one_game() {
    sh("life go -o g.svg").stdin("(;SZ[2])(;SZ[3])").is_refused(&["one game"]);
}

#[test]
fn input_saved_on_windows_reads_the_same() {
    let diagram = small("", KO).output();
    let text = format!("\u{feff}{}", diagram.replace('\n', "\r\n"));
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    sh("life go").stdin(text).prints(&diagram);
    if cfg!(feature = "extras") {
        sh("life go").stdin(utf16).prints(&diagram);
    }
}

#[test]
fn no_input_is_an_empty_board_with_a_note_unless_one_was_asked_for() {
    sh("life go --score").prints_and_says("W+7.5\n", &["no moves"]);
    sh("life go --size 2 --to text").prints(rows("../.."));
    sh("life go /dev/zero").is_refused(&["NUL"]);
}

#[test]
fn a_comment_may_end_any_line_but_a_name_s() {
    let board = "X. # top\n..\nkomi: 2 # agreed\nBlack: Ann #1\nto move: White # next\nB1 # last\n";
    sh("life go | grep -e ^komi -e ^Black -e ^last")
        .stdin(board)
        .prints("last move: 1, White B1\nBlack: Ann #1\nkomi: 2\n");
}

#[test]
fn the_count_of_a_game_lost_on_time_says_so() {
    sh("life go --score --dead-stones none")
        .stdin("(;SZ[3]RE[W+Time];B[bb])")
        .prints_and_says("B+1.5\n", &["W+Time"]);
}
