//! Text grids as people type them and as editors and spreadsheets save them.

use crate::harness::{Shell, rows, sh};

/// Lopsided, with a dead last column, so that a shift or a lost column shows.
const BOAT: &str = "OO..\nO.O.\n.O..\n";

fn plainly(saved: impl AsRef<[u8]>) -> Shell {
    sh("life --to text").stdin(saved)
}

#[test]
fn line_ends_and_encodings_make_no_difference() {
    let windows = format!("\u{feff}{}", BOAT.replace('\n', "\r\n"));
    for saved in [&windows, &BOAT.replace('\n', "\r"), "OO..\r\nO.O.\r.O..\n", BOAT.trim_end()] {
        plainly(saved).prints(BOAT);
    }
    #[cfg(feature = "extras")]
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        plainly(Vec::from_iter(windows.encode_utf16().flat_map(bytes))).prints(BOAT);
    }
    plainly([b"! Bj\xf6rn\n# \xe5\xe4\n", BOAT.as_bytes()].concat()).prints(BOAT);
}

#[test]
fn files_that_were_joined_with_their_byte_order_marks_read_as_without_them() {
    for file in [
        "!generation 3\r\n.O.\r\n",
        "1,0\n0,1\n",
        "#N Glider\nx = 3, y = 3\nbo$2bo$3o!",
        "#Life 1.06\n1 2\n",
        "xq4_153\n",
        "[M2]\n*$\n4 1 0 0 0\n",
    ] {
        let expected = sh("life --to rle").stdin(file.repeat(2)).output();
        let joined = format!("\u{feff}{file}\u{feff}\u{feff}{file}");
        sh("life --to rle").stdin(&joined).prints(&expected);
        if cfg!(feature = "extras") {
            let utf16 = Vec::from_iter(joined.encode_utf16().flat_map(u16::to_le_bytes));
            sh("life --to rle").stdin(utf16).prints(&expected);
        }
    }
}

#[cfg(not(feature = "extras"))]
#[test]
fn a_build_without_extras_refuses_utf_16_and_says_why() {
    for saved in [b"\xff\xfeO\0\n\0", b"\xfe\xff\0O\0\n"] {
        plainly(saved).is_refused(&["UTF-16", "'extras'", "save the file as UTF-8"]);
    }
}

#[cfg(feature = "extras")]
#[test]
fn a_broken_character_of_utf_16_is_refused_at_its_place() {
    for broken in [&b"O"[..], b"\x3d\xd8", b"\x3d\xd8O\0", b"\0\xdc\n\0"] {
        let saved = [b"\xff\xfe.\0O\0\n\0.\0", broken].concat();
        plainly(saved).is_refused(&["line 2, column 2", "\u{fffd}"]);
    }
}

#[test]
fn a_notation_is_understood_and_written_back() {
    for drawn in [
        "##../#.#./.#..",
        "@@__/@_@_/_@__",
        "1100/1010/0100",
        "●●○○/●○●○/○●○○",
        "█ █ · ·/█ · █ ·/· █ · ·",
        "1,1,0,0/1,0,1,0/0,1,0,0",
        "1, 1, 0, 0/1, 0, 1, 0/0, 1, 0, 0",
        "X;X;-;-/X;-;X;-/-;X;-;-",
        "1\t1\t0\t0/1\t0\t1\t0/0\t1\t0\t0",
    ] {
        plainly(rows(drawn)).prints(BOAT);
        sh("life").stdin(rows(drawn)).prints(rows(drawn));
    }
}

#[test]
fn a_character_the_input_lacks_gets_its_usual_partner() {
    for (saved, back) in
        [(" 1/1 ", "01/10"), (" */* ", ".*/*."), (",x/x,", ".,x/x,."), ("o./.O", "o./.o")]
    {
        sh("life").stdin(rows(saved)).prints(rows(back));
    }
}

#[test]
fn a_full_grid_drops_its_blank_separators() {
    sh("life -g 1 --bounded").stdin(rows("1 1/1 0")).prints(rows("11/11"));
}

#[test]
fn spreadsheets_may_leave_dead_cells_empty_and_quote_the_rest() {
    for saved in
        ["x,x,,/x,,x,/,x,,", "x\tx\t\t/x\t\tx\t/\tx\t\t", r#""1";"1";"";/"1";;"1";/;"1";;"#]
    {
        plainly(rows(saved)).prints(BOAT);
    }
    plainly(rows("# a boat, still,,/x,x,,/x,,x,/,x,,")).prints(BOAT);
    plainly(rows(",,/,1,/,,")).prints(rows(".../.O./..."));
    plainly(rows("\t\t/\t1\t/\t\t")).prints(rows(".../.O./..."));
}

#[test]
fn blanks_are_layout_beside_a_dead_character() {
    for saved in ["  OO../  O.O./  .O..", "\tOO../\tO.O./\t.O..", "/    /OO.. /O.O.\t/.O../    /"] {
        plainly(rows(saved)).prints(BOAT);
    }
}

#[test]
fn blanks_are_dead_cells_where_nothing_else_is() {
    plainly(rows("**  /* * / *  ")).prints(BOAT);
    plainly(rows("**  /**  ")).prints(rows("OO/OO"));
    plainly(rows("**   /* */ * ")).prints(rows("OO./O.O/.O."));
    plainly(rows(" /   / * /   /")).prints(rows(".../.O./..."));
}

#[test]
fn comments_may_stand_anywhere() {
    plainly("# a boat\n#\n// still\nOO..\n  ! half way\nO.O.\n.O..\n#C done\n").prints(BOAT);
    plainly(rows("# a boat/##../#.#./#N boat/.#..")).prints(BOAT);
}

#[test]
fn a_size_line_is_checked_in_either_order() {
    for size in ["4 3", "3 4", "4x3", "! sized\n 4  3 "] {
        plainly(format!("{size}\n{BOAT}")).prints(BOAT);
    }
    plainly(format!("4 2\n{BOAT}")).is_refused(&["line 1", "4 by 2", "4x3"]);
    plainly("10 1\n0000000001\n").prints(".........O\n");
    plainly("1 1\n1\n").prints("O\n");
    plainly("1 1\n0 1\n").prints("OO\n.O\n");
}

#[test]
fn untidy_input_gets_a_note_that_strict_makes_an_error() {
    for (saved, cells, line) in [
        ("A small boat/OO../O.O./.O..", "OO../O.O./.O..", "line 1"),
        ("OO../O.O/.O", "OO../O.O./.O..", "line 2"),
        ("OO/O.O./.O", "OO../O.O./.O..", "line 1"),
        ("O///.O", "O./../../.O", "line 1"),
        ("O./.O/The end", "O./.O", "line 3"),
    ] {
        plainly(rows(saved)).prints_and_says(rows(cells), &[line]);
        sh("life --strict").stdin(rows(saved)).is_refused(&[line]);
    }
}

#[test]
fn short_rows_are_the_custom_under_an_opening_comment() {
    sh("life --strict").stdin(rows("!Name: two/O//.O")).prints(rows("O./../.O"));
}

#[test]
fn a_typo_is_refused_at_its_place() {
    for (saved, place) in [
        ("OO../O.P./.O..", "line 2, column 3"),
        ("OQW./O.O./.O..", "line 1, column 2"),
        ("QQQ./O.O./.O..", "line 1, column 1"),
        ("##../#.3./.#..", "line 2, column 3"),
        ("■■□□/■□■?", "line 2, column 4"),
        ("1,1,0/1,01,0", "line 2, column 4"),
        ("1,1,0/1;0;1", "line 2, column 2"),
        ("#REF!,1,0/1,0,1", "line 1, column 1"),
        ("1,1,0/#REF!,0,1", "line 2, column 1"),
        ("maybe 1,1,0/1,0,1", "line 1, column 1"),
        ("OO../The end/O...", "line 2, column 1"),
        ("just some words", "line 1, column 1"),
    ] {
        sh("life g.txt").file("g.txt", rows(saved)).is_refused(&["g.txt", place]);
    }
    plainly(b"O.\n.\xb7\n").is_refused(&["line 2, column 2", "UTF-8"]);
}

#[test]
fn a_second_character_for_one_state_is_refused_until_a_flag_explains_it() {
    plainly("00..\n.O..\n").is_refused(&["'0'", "'.'", "--alive", "--dead"]);
    plainly("*.\n.#\n").is_refused(&["line 2, column 2", "'*'", "'#'"]);
    sh("life --alive 0").stdin("00..\n").prints("00..\n");
    sh("life --alive X --dead O -g 1 --bounded").stdin("XX\nXO\n").prints("XX\nXX\n");
}

#[test]
fn characters_that_would_not_read_back_are_refused() {
    sh("life --alive '!'").stdin(BOAT).is_refused(&["--alive", "'!'"]);
    sh("life --random 3 --seed 1 --alive .").is_refused(&["--alive", "--dead"]);
}

#[test]
fn input_without_rows_is_refused() {
    for saved in ["", "\n \n", "!Name: nothing\n"] {
        plainly(saved).is_refused(&["no rows"]);
    }
    sh("life /dev/zero").is_refused(&["line 1, column 1", "zero byte"]);
}

#[test]
fn each_grid_of_a_stream_has_its_own_notation_and_generation() {
    let stream = rows("!generation 5, seed 7/.../OOO/...//!generation 0, b.txt/11/10/");
    let next = rows("!generation 6, seed 7/.O./.O./.O.//!generation 1, b.txt/11/11/");
    sh("life -g 1 --bounded").stdin(stream).prints(next);
}
