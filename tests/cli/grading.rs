//! `--expect` on other people's files: many at once, read to fit, and with their slips named.

use crate::harness::{Shell, rows, sh};

const START: [&str; 6] = ["O..OO.O.", ".OO..O.O", "O.OO.O..", "..O..OOO", "OO..O..O", ".O.OO.O."];

/// Two generations of `START` by a program with this slip, or with none.
fn by_student(slip: &str) -> String {
    let mut cells = START.map(|row| Vec::from_iter(row.chars().map(|cell| cell == 'O')));
    for _ in 0..2 {
        let old = cells.clone();
        for (x, y) in (0..6i32).flat_map(|y| (0..8i32).map(move |x| (x, y))) {
            let seen = if slip == "in place" { &cells } else { &old };
            let is_alive = |n: &i32| {
                let (x, y) = (x + n % 3 - 1, y + n / 3 - 1);
                let x = if slip == "left to right" { x.rem_euclid(8) } else { x };
                let y = if slip == "top to bottom" { y.rem_euclid(6) } else { y };
                seen.get(y as usize).and_then(|row| row.get(x as usize)) == Some(&true)
            };
            let count =
                (0..9).filter(|&n| n != 4 || slip == "counting itself").filter(is_alive).count();
            cells[y as usize][x as usize] = match (slip, x % 7 == 0 || y % 5 == 0) {
                ("frozen", true) => is_alive(&4),
                ("forced dead", true) => false,
                _ => count == 3 || count == 2 && is_alive(&4),
            };
        }
    }
    let cell = |x: usize, y: usize| if cells[y][x] { 'O' } else { '.' };
    match slip {
        "swapped" => (0..8).flat_map(|x| (0..6).map(move |y| cell(x, y)).chain(['\n'])).collect(),
        _ => (0..6).flat_map(|y| (0..8).map(move |x| cell(x, y)).chain(['\n'])).collect(),
    }
}

fn with_start(line: impl Into<String>) -> Shell {
    sh(line).file("start", rows(&START.join("/")))
}

#[test]
fn each_slip_is_named_and_no_other() {
    with_start("life start -g 2 --expect a").file("a", by_student("")).prints("");
    for slip in [
        "in place",
        "left to right",
        "top to bottom",
        "counting itself",
        "frozen",
        "forced dead",
        "swapped",
    ] {
        let outcome = with_start("life start -g 2 --expect a").file("a", by_student(slip)).run();
        let diagnosis = outcome.stdout.lines().last().unwrap();
        assert!(
            outcome.status == 1 && diagnosis.contains(slip) && !diagnosis.contains(", or "),
            "{slip}: {outcome:?}"
        );
    }
    let late =
        with_start("life start -g 1 | life -g 2 --every 1 | life start -g 2 --every 1 --expect -");
    assert!(late.run().stdout.contains("frames starting at generation 1"));
}

#[test]
fn a_file_is_read_in_the_way_that_has_the_result_s_size() {
    let against =
        |file: &str| sh("life --expect a").stdin(rows("..../.OO./.O..")).file("a", rows(file));
    for (file, how) in [
        ("....//.OO//.O", "blank lines skipped"),
        ("        /  ████  /  ██    ", "two characters wide"),
        ("       /  * *  /  *    ", "two characters wide"),
        ("######/#....#/#.##.#/#.#..#/######", "without its border"),
        ("/ ** / *  ", "every blank line as a row"),
        ("/ **/ *", "stripped"),
    ] {
        let outcome = against(file).run();
        assert!(outcome.status == 0 && outcome.stderr.contains(how), "{file}: {outcome:?}");
    }
    // Cells that are printed twice never make an odd width.
    let odd = against("......./..OOOO./..OO...").run();
    assert!(odd.status == 1 && odd.stdout.contains("7x3"), "{odd:?}");
    sh("life -g 1 --expect a")
        .stdin("O..\n...\n")
        .file("a", "   \n   \n")
        .prints_and_says("", &["every blank"]);
    sh("life --expect a")
        .stdin(".O.\n.O.\n")
        .file("a", " 0 \n 0 \n")
        .prints_and_says("", &["every blank"]);
    let blocks = "life start -g 2 --every 1 | grep -v ! | life start -g 2 --every 1 --expect -";
    with_start(blocks).prints("");
}

#[test]
fn no_reading_lets_a_wrong_answer_pass() {
    for (result, file) in [
        (".../.../...", " 0 /  0/000"),
        ("OO./OO.", "OO/OO"),
        (".../...", "######/ #/#  ###/######"),
        ("O../..O", "1 0/3 1"),
        (".O./.O.", "0 0/0 1"),
    ] {
        assert_eq!(
            sh("life --expect a").stdin(rows(result)).file("a", rows(file)).run().status,
            1,
            "{file}"
        );
    }
    for blanks in ["", "  \n", "   \n   \n"] {
        sh("life --expect a").stdin("...\n").file("a", blanks).is_refused(&["no rows"]);
    }
    sh("life -q --expect a").stdin("O..\n..O\n").file("a", "0 0\n2 1\n").prints("");
}

#[test]
fn every_file_that_is_named_is_checked() {
    let outcome = with_start("life start -g 2 --expect a --expect b")
        .file("a", by_student("frozen"))
        .file("b", by_student(""))
        .run();
    assert!(
        outcome.status == 1 && outcome.stdout.matches("does not match").eq(["does not match"]),
        "{outcome:?}"
    );
    assert!(outcome.stdout.starts_with("start: generation 2 does not match a."));
}

#[test]
fn the_files_of_a_shell_s_star_and_of_inner_folders_are_all_checked() {
    for line in [
        "life start -g 2 --expect ?",
        "life -g 2 start --expect=a b --bounded",
        "mkdir -p in/bob; mv a in; mv b in/bob; ln -s .. in/bob/up; life start -g 2 --expect in",
    ] {
        let outcome =
            with_start(line).file("a", by_student("")).file("b", by_student("frozen")).run();
        assert!(outcome.status == 1 && outcome.stdout.contains("b.\n"), "{outcome:?}");
    }
    // With no input before it, the file after the golden one is the input.
    with_start("life -g 2 --expect a start").file("a", by_student("")).prints("");
    with_start("mkdir -p in/bob; life start --expect in").is_refused(&["no file to check"]);
}

#[test]
fn a_folder_gets_a_row_for_each_file_even_if_one_is_unreadable() {
    let line = "mkdir -p in/old; mv ? =x .hidden in; life start -g 2 --expect in -o marks.csv; echo $?; cat marks.csv";
    let wrong =
        by_student("frozen").chars().zip(by_student("").chars()).filter(|(a, b)| a != b).count();
    let shell = with_start(line)
        .file("b", by_student("frozen"))
        .file("a", by_student(""))
        .file(".hidden", "");
    let outcome = shell.file("=x", "Segmentation fault\n").run();
    assert_eq!(
        outcome.stdout,
        format!(
            "2\nfile,verdict,generation,wrong_cells,diagnosis\n\
             in/=x,unreadable,,,\"line 1, column 1: found 'S', which is no cell; write 'O' for alive and '.' for dead, or name your characters with --alive and --dead\"\n\
             in/a,pass,,,\n\
             in/b,fail,2,{wrong},\"The result would match with a frozen border, whose cells never change.\"\n"
        ),
    );
    let log = Vec::from_iter(outcome.stderr.lines());
    assert_eq!(log.len(), 2, "{log:?}");
    assert!(log[0].contains("in/=x: line 1, column 1"), "{log:?}");
    assert!(log[1].contains("in/b: The result would match with a frozen border"), "{log:?}");
    with_start("life start --expect start --to json")
        .prints("{\"file\":\"start\",\"verdict\":\"pass\",\"generation\":null,\"wrong_cells\":null,\"diagnosis\":null}\n");
}

#[test]
fn no_file_gets_a_verdict_without_a_result_or_a_report_s_format() {
    with_start("life nothing --expect start --to csv").is_refused(&["nothing", "no such file"]);
    with_start("life start --expect start --to rle").is_refused(&["--to csv, json, junit or tap"]);
    with_start("mkdir in; life start --expect in").is_refused(&["no file to check"]);
}
