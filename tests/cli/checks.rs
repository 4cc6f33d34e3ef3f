//! `--expect` and `--until-stable`: is it right, and when does it settle.

use crate::harness::{GLIDER, Shell, rows, sh};

const R_PENTOMINO: &str = "x = 3, y = 3\nb2o$2o$bo!\n";

/// The report of a check that says no.
#[track_caller]
fn report(shell: Shell) -> String {
    let outcome = shell.run();
    assert_eq!((outcome.status, outcome.stderr.as_str()), (1, ""), "{}", outcome.stdout);
    outcome.stdout
}

#[track_caller]
fn reports(shell: Shell, words: &[&str]) {
    let report = report(shell);
    assert!(words.iter().all(|word| report.contains(word)), "{words:?} in {report}");
}

fn blinker_against(want: &str) -> Shell {
    sh("life -g 1 --expect want").stdin(rows(".../OOO/...")).file("want", want)
}

fn with_glider(line: impl Into<String>) -> Shell {
    sh(line).file("g", GLIDER)
}

#[test]
fn a_result_matches_itself_in_every_format_and_space() {
    for format in ["text", "cells", "rle", "life105", "life106", "mc", "pbm"] {
        for flags in
            ["-w", "--size 70x9", "--infinite", "--window 1,1,3x2", "--infinite --window -2,2,6x9"]
        {
            let run = format!("life g -g 6 {flags}");
            with_glider(format!("{run} -q --to {format} | {run} --expect -")).prints("");
        }
    }
    blinker_against("0 1 0\r\n0 1 0\r\n0 1 0").prints("");
}

#[test]
fn the_cells_of_each_side_are_counted_and_drawn_apart() {
    assert_eq!(
        report(blinker_against(&rows(".O./.OO/..."))),
        "standard input: generation 1 does not match want.\n\
         2 cells differ: 1 alive only in want (-), 1 only in the result (+).\n\
         The first is at line 2, column 3 of want: cell 2,1.\n  .O.\n  .O-\n  .+.\n",
    );
}

#[test]
fn the_first_wrong_cell_is_where_an_editor_shows_it() {
    for (want, place) in [
        ("!mine\n\n.O.\n!and\n.OO\n.O.\n", "line 5, column 3"),
        ("3 3\n  0 1 0\n  0 1 1\n  0 1 0\n", "line 3, column 7"),
        ("0, 1, 0\n0, 1, 1\n0, 1, 0\n", "line 2, column 7"),
        ("□■□\n□■■\n□■□\n", "line 2, column 3"),
        (" # \n ##\n # \n", "line 2, column 3"),
        (",x,\n,x,x\n,x,\n", "line 2, field 3"),
    ] {
        reports(blinker_against(want), &[place]);
    }
}

#[test]
fn different_sizes_are_both_named() {
    reports(blinker_against(&rows(".O../.O../.O..")), &["3x3 in the result", "4x3 in want"]);
    reports(blinker_against(&rows(".O./.O.")), &["3x2", "1 only in the result"]);
}

#[test]
fn of_a_large_grid_only_the_neighbourhood_is_drawn() {
    let line =
        "echo O | life --size 500 --at 300,200 > want; echo . | life --size 500 --expect want";
    let report = report(sh(line));
    assert!(report.contains("line 201, column 301") && report.contains("from cell 280,193"));
    assert!(report.len() < 1000 && report.contains("..-.."), "{report}");
}

#[test]
fn the_usual_slips_are_recognised() {
    for (made, checked, slip) in [
        ("-g 12 -w", "-g 12", "with edges that wrap"),
        ("-g 12", "-g 12 -w", "with dead edges"),
        ("-g 3", "-g 2", "with one generation more."),
        ("-g 1", "-g 2", "with one generation fewer."),
    ] {
        reports(with_glider(format!("life g {made} | life g {checked} --expect -")), &[slip]);
    }
    assert!(!report(with_glider("life g -g 5 | life g -g 2 --expect -")).contains("would match"));
}

#[test]
fn on_the_plane_only_text_that_is_cut_to_its_cells_is_compared_by_shape() {
    with_glider("life g --trim | life g --infinite -g 400 --expect -").prints("");
    let late = with_glider("life g --trim | life g --infinite -g 401 --expect -");
    reports(late, &["one generation fewer"]);
    with_glider("life g -g 4 | life g --infinite -g 4 --expect -").prints("");
    reports(with_glider("life g --infinite -g 4 --expect g"), &["8 cells differ", "same shape"]);
    // A glider that has left the rows is not in them, however its own edges have treated it.
    reports(with_glider("life g -g 20 --wrap | life g --infinite -g 20 --expect -"), &["differ"]);
    let line = "life g --infinite --to rle | life g --infinite -g 4e12 --expect -";
    reports(with_glider(line), &["10 cells differ", "cell 1,0", "same shape"]);
}

#[test]
fn vast_patterns_are_compared_without_spelling_them_out() {
    let gun = format!("life '{}/fixtures/gun.rle'", env!("CARGO_MANIFEST_DIR"));
    sh(format!("{gun} -g 3e12 --to mc | {gun} -g 3e12 --expect -")).prints("");
    let line = format!("{gun} -g 3000000000030 --to mc | {gun} -g 3e12 --expect -");
    reports(sh(line), &["5 cells differ: 5 alive only in standard input"]);
}

#[test]
fn streams_are_compared_up_to_the_first_wrong_generation() {
    let against = |made: &str| {
        with_glider(format!("life g {made} --every 2 | life g -w -g 15 --every 2 --expect -"))
    };
    against("-w -g 15").prints("");
    let wrong = report(against("-g 15"));
    assert!(wrong.starts_with("g: generation 10 ") && wrong.contains("line 37,"), "{wrong}");
    assert_eq!(wrong.matches("does not match").count(), 1);
    reports(against("-w -g 4"), &["generation 6", "no more grids"]);
    reports(with_glider("life g g g | life g g --expect -"), &["more grids than"]);
}

#[test]
fn several_inputs_are_held_to_a_stream_or_all_to_one_grid() {
    let sweep = "life --random 9 --seed 1..4 -g 3";
    sh(format!("{sweep} | {sweep} --expect -")).prints("");
    let report = report(with_glider("life g -g 1 > late; life g late g --expect g"));
    assert!(report.starts_with("late: ") && report.matches("does not match").count() == 1);
}

#[test]
fn a_check_that_cannot_be_made_is_an_error_and_not_a_no() {
    with_glider("life g --expect want").is_refused(&["want", "no such file"]);
    blinker_against(".O.\n.q.\n.O.\n").is_refused(&["want", "line 2, column 2"]);
    blinker_against("").is_refused(&["want"]);
    sh("life --expect -").stdin(GLIDER).is_refused(&["both be standard input"]);
    with_glider("life g --expect g --stats").is_refused(&["g", "no row of a generation"]);
}

#[test]
fn a_finite_grid_is_stable_at_the_first_generation_that_comes_back() {
    for space in ["--bounded", "--wrap", "--rule B3/S23:K9*,9", "--rule B036/S23"] {
        for seed in 1..=4 {
            let soup = format!("life --random 9 --seed {seed} {space}");
            let stream = sh(format!("{soup} -g 1500 --every 1")).output();
            let grids = stream.split_terminator("\n\n").map(|it| it.split_once('\n').unwrap().1);
            let grids: Vec<_> = grids.collect();
            let cycle = (0..grids.len()).find_map(|again| {
                Some((grids[..again].iter().position(|&grid| grid == grids[again])?, again))
            });
            let Some((start, again)) = cycle else {
                assert_eq!(sh(format!("{soup} --until-stable -g 1500")).run().status, 1);
                continue;
            };
            let run = |flags: String| {
                let outcome = sh(format!("{soup} --until-stable --stats {flags}")).run();
                let row = outcome.stdout.lines().last().unwrap();
                (outcome.status, row.split(',').nth(1).unwrap().parse().unwrap())
            };
            assert_eq!(run("--engine reference".into()), (0, start));
            assert_eq!(run(format!("-g {again}")), (0, start));
            if grids[start].contains('O') {
                assert_eq!(run(format!("-g {}", again - 1)), (1, again - 1));
            }
        }
    }
}

#[test]
fn on_the_plane_escaping_gliders_do_not_delay_the_end() {
    sh("life --until-stable --every 1000 --stats | cut -d, -f2,3")
        .stdin(R_PENTOMINO)
        .prints("generation,population\n0,5\n1000,156\n1103,116\n");
}

#[test]
fn at_the_cap_the_grid_is_written_and_the_status_is_1() {
    let line = "life g -w --until-stable -g 3 -o out; s=$?; life g -w -g 3 | cmp - out; exit $s";
    with_glider(line).run().is(1, "", &["g: not proved stable within 3", "--gens"]);
}
