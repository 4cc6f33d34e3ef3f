//! SGF as it is really found, and as `life go` writes it.

use crate::harness::{Shell, rows, sh};

const BOARD: &str = "X..\n.O.\n...\n";

fn board(record: impl AsRef<[u8]>) -> Shell {
    sh("life go --to text").stdin(record)
}

fn rewritten(record: impl AsRef<[u8]>) -> String {
    sh("life go -q --to sgf").stdin(record).output()
}

#[test]
fn many_spellings_give_one_board() {
    for record in [
        "(;GM[1]FF[4]SZ[3:3]KM[];B[aa];W[bb];B[];W[ ])",
        "From: a friend (;-)\r\n\r\n( ;SiZe [3]\r\n;Black[aa];White[bb];Black[tt])\r\nBye :)",
        "\u{feff}(SZ[3]SZ[3];B[aa];W[bb])",
        "(;SZ[3];B[aa](;W[bb](;C[one])(;B[cc]))(;W[cc]))",
        "(;SZ[3]AB[aa:cc];AE[ba:cc][ab:ac];AW[bb])",
        "(;SZ[3]C[\\];B[cc\\] \\\\];W[bb];B[];W[];B[aa])",
    ] {
        board(record).prints(BOARD);
    }
    board("(;SZ[18];B[ss])").prints(rows(&".".repeat(18)).repeat(18));
}

#[test]
fn no_depth_of_variations_overflows_the_stack() {
    let record =
        format!("(;SZ[3];B[aa];W[bb]{}{})", "(;C[x]".repeat(100_000), ")(;)".repeat(100_000));
    sh("life go --to sgf | life go --to text").stdin(record).prints(BOARD);
}

#[test]
fn writing_keeps_names_comments_and_variations() {
    let record =
        "(;PB[Go \\] Seigen]SZ[3]RU[Korean];B[aa]C[a\nb]LB[bb:a\\:b](;W[bb];B[tt])(;W[cc]ZZ[?]))";
    let written = "(;GM[1]FF[4]CA[UTF-8]SZ[3]PB[Go \\] Seigen]RU[Korean]\n\
                   ;B[aa]C[a\nb]LB[bb:a\\:b]\n(;W[bb];B[])\n(;W[cc]ZZ[?]))\n";
    assert_eq!(rewritten(record), written);
    assert_eq!(rewritten(written), written);
}

#[test]
fn stopping_early_drops_the_later_moves_and_their_result() {
    let stopped = |moves| {
        let record = "(;SZ[3]RE[W+R];AB[aa];W[bb];B[cc])";
        sh(format!("life go --moves {moves} --to sgf | life go")).stdin(record).output()
    };
    assert!(stopped(0).contains(" 3 X . . 3\n 2 . . . 2"));
    assert!(stopped(1).contains(" 2 .(O). 2\n 1 . . . 1") && !stopped(1).contains("W+R"));
    assert!(stopped(2).contains("result: W+R"));
}

#[cfg(feature = "extras")]
#[test]
fn a_second_byte_that_looks_like_syntax_swallows_no_move() {
    let texts: [(&str, &[u8], &str); 8] = [
        ("Shift_JIS", b"\x95\x5c", "表"),
        ("Shift_JIS", b"\x95\x5c\x5c", "表"),
        ("SJIS", b"\x95\x5d\x95\x5c\x8e\xa6", "評表示"),
        ("Shift_JIS", b"\x95\x5c\x5d", "評"),
        ("GB2312", b"\xce\xa7\xc6\xe5", "围棋"),
        ("Big5", b"\xb3\x5c", "許"),
        ("ISO-2022-JP", b"\x1b$B\x30\x5d\x1b(B", "維"),
        ("GBK", "围棋".as_bytes(), "围棋"),
    ];
    for (charset, bytes, text) in texts {
        let rest = format!("]CA[{charset}]SZ[3];B[aa];W[bb])");
        let record = [b"(;PB[", bytes, rest.as_bytes()].concat();
        board(&record).prints(BOARD);
        assert!(rewritten(&record).contains(&format!("PB[{text}]")), "{charset} {text}");
    }
}

#[cfg(not(feature = "extras"))]
#[test]
fn a_charset_that_was_not_built_in_is_named() {
    board(b"(;CA[Big5]PB[\xb3\x5c])").is_refused(&["Big5", "extras"]);
}

#[test]
fn text_without_a_true_charset_costs_no_move() {
    board(b"(;SZ[3]C[\x95\x5c];B[aa];W[bb])").prints_and_says(BOARD, &["column 9", "CA"]);
    board(b"(;CA[UTF-8]SZ[3]PB[\xe5\x9b\xb4\xe6];B[aa];W[bb])").prints_and_says(BOARD, &["UTF-8"]);
    board(b"(;SZ[3]PB[Andr\xe9];B[aa];W[bb])").prints(BOARD);
    assert!(rewritten(b"(;PB[Andr\xe9]PW[\xe9\\] b])").contains("PB[André]PW[é\\] b]"));
}

#[test]
fn scaled_komi_is_read_with_a_note_which_strict_refuses() {
    for (written, result) in [("750", "W+7.5\n"), ("650", "W+6.5\n"), ("375", "W+7.5\n")] {
        let record = format!("(;RU[Chinese]KM[{written}])");
        sh("life go --score").stdin(&record).prints_and_says(result, &[written]);
        sh("life go --score --strict").stdin(&record).is_refused(&[written, "--strict"]);
        sh("life go --score --komi 0").stdin(&record).prints("Draw\n");
    }
}

#[test]
fn whatever_may_have_lost_moves_gets_a_note() {
    board("(;SZ[3];B[aa];W[bb]").prints_and_says(BOARD, &["last ')'"]);
    board("(;SZ[3];B[aa];W[bb]);B[cc])").prints_and_says(BOARD, &["column 21", "not played"]);
}

#[test]
fn a_broken_record_gets_its_line_and_column() {
    for (record, words) in [
        ("(;SZ[9]\n;B[aa", ["line 2, column 3", "never closed"]),
        ("(;C[é];B aa)", ["line 1, column 10", "'['"]),
        ("(;SZ[9];B[a1])", ["line 1, column 9", "B[a1]"]),
        ("(;SZ[9](;B[aa])W[bb])", ["line 1, column 16", "';'"]),
        ("(;SZ[99])", ["line 1, column 3", "52"]),
        ("(;GM[2])", ["line 1, column 3", "another game"]),
        ("(;SZ[2]AB[cc])", ["line 1, column 8", "off the 2x2 board"]),
    ] {
        board(record).is_refused(&words);
    }
}

#[test]
fn a_collection_is_played_game_by_game_past_a_bad_one() {
    let games = |second| board(format!("(;SZ[1])\n{second}\n(;SZ[2];W[aa])")).run();
    let others = rows(".//O./..");
    games("(;SZ[2];B[aa];W[aa])").is(1, &others, &["game 2", "move 2, White A2: occupied"]);
    games("(;SZ[2];B?(;W[aa]))").is(2, &others, &["game 2", "line 2, column 10"]);
}

#[test]
fn stones_in_marked_territory_are_dead() {
    let record = "(;SZ[3]KM[0]AB[ba:bc]AW[aa];TB[aa:ac][ca:cc])";
    sh("life go --score").stdin(record).prints("B+9\n");
}

#[test]
fn a_name_cannot_steer_the_terminal_or_break_out_of_a_picture() {
    let shown =
        |format| sh(format!("life go --to {format}")).stdin("(;PB[<b>\x1b[2J\nko: A1])").output();
    assert!(shown("board").contains("Black: <b>\\u{1b}[2J ko: A1\n"));
    assert!(shown("svg").contains("&lt;b&gt;") && !shown("svg").contains("<b>"));
}

#[test]
#[cfg(feature = "extras")]
fn a_comment_cannot_steer_the_terminal_that_a_record_is_written_to() {
    let files = [("g.sgf", "(;SZ[2]C[\x1b[2Jgone])")];
    crate::pty::Session::start("life go --to sgf g.sgf; read key", &files)
        .shows(&[r"\u{1b}[2Jgone"]);
}

#[test]
fn the_longest_game_is_played_and_written_in_little_memory() {
    let record = format!("(;SZ[3]AB[aa]AW[bb]{})", ";B[];W[]".repeat(50_000));
    sh("ulimit -v 34000; life go --to sgf | life go --to text").stdin(record).prints(BOARD);
}

#[test]
fn a_game_too_large_for_memory_is_refused_and_the_next_is_played() {
    for large in [
        format!("(;{})", "C[];".repeat(480_000)),
        format!("(;C[{}])", "x".repeat(5_000_000)),
        format!("(;SZ[1]AB{})", "[zz]".repeat(300_000)),
    ] {
        let line = sh("ulimit -v 34000; life go --lenient --to text large -").file("large", large);
        let board = format!("# standard input\n{BOARD}");
        line.stdin("(;SZ[3];B[aa];W[bb])").run().is(2, &board, &["large", "memory"]);
    }
}

#[test]
fn brackets_inside_a_value_are_read_as_text_with_a_note() {
    for (untidy, tidy) in [
        ("PB[Ann[2k]]", r"PB[Ann[2k\]]"),
        ("C[Ann [2k]: hi\nBo [1d]: hello]", "C[Ann [2k\\]: hi\nBo [1d\\]: hello]"),
        ("PB[[[é]]]PW[Bo[1d]]", r"PB[[[é\]\]]PW[Bo[1d\]]"),
    ] {
        let record = format!("(;SZ[3]{untidy};B[aa];W[bb])");
        board(&record).prints_and_says(BOARD, &["column 8", "backslash"]);
        assert!(rewritten(&record).contains(tidy), "{untidy}");
    }
    board("(;SZ[3]C[a [b];B[aa];W[bb])").prints(BOARD);
    board("(;SZ[3]C[a [b]?;B[aa];W[bb]])").is_refused(&["column 15"]);
}

#[test]
fn a_property_with_no_value_is_read_with_a_note() {
    board("(;SZ[3];LB B[aa]TR;W[bb]C)").prints_and_says(BOARD, &["column 9", "LB", "left out"]);
    board("(;SZ[3];B[aa];W[bb];B)").prints_and_says(BOARD, &["column 21", "a pass"]);
    board("(;SZ[3];B C3;W[bb])").is_refused(&["a value for B"]);
}
