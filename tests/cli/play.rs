//! `life play`, with its commands piped in.

use crate::harness::{GLIDER, Outcome, rows, sh};

fn play(commands: &str) -> Outcome {
    sh("life play g").file("g", GLIDER).file("my dot.txt", "-#-\n").stdin(commands).run()
}

fn glider_after(flags: &str) -> String {
    sh(format!("life {flags}")).stdin(GLIDER).output()
}

#[track_caller]
fn assert_ends_on(commands: &str, grid: &str, said: &str) {
    let outcome = play(commands);
    assert_eq!((outcome.status, outcome.stdout.as_str()), (0, grid), "{commands:?}");
    assert!(outcome.stderr.contains(said), "{said:?} is not in {}", outcome.stderr);
}

#[test]
fn enter_runs_one_generation_and_a_number_that_many() {
    assert_ends_on("\n4\nquit\n9\n", &glider_after("-g 5"), "generation 5, population 5");
    assert_ends_on("\u{feff}2\r\n\r\nQ\r\n", &glider_after("-g 3"), "generation 3");
    assert_ends_on("2\r\r3", &glider_after("-g 6"), "generation 6");
    assert_ends_on("", GLIDER, GLIDER);
}

#[test]
fn back_returns_to_a_generation_as_it_was_left() {
    assert_ends_on("1000\nback 997\nback\n", &glider_after("-g 2"), "generation 2,");
    assert_ends_on("3\nback 9\n", GLIDER, "began");
    let edited = play("2\ntoggle 4,4\n").stdout;
    assert_ends_on("2\ntoggle 4,4\n1\ntoggle 0,0\n5\nback 6\n", &edited, "generation 2,");
}

#[test]
fn toggle_flips_a_cell() {
    let flipped = rows("....O/..O../OOO../...../.....");
    assert_ends_on("toggle 1,0\ntoggle 4, 0\n", &flipped, "population 4");
}

#[test]
fn wrap_switches_the_edges() {
    assert_ends_on("wrap\n20\n", GLIDER, "torus");
    assert_ends_on("wrap\nwrap\n20\n", &glider_after("-g 20"), "dead edges");
}

#[test]
fn a_grid_is_loaded_and_saved_in_its_own_notation() {
    assert_ends_on("load my dot.txt\n", "-#-\n", "3x1");
    let commands = "load 'my dot.txt'\ntoggle 0,0\nsave copy\nload g\nload copy\n";
    assert_ends_on(commands, "##-\n", "saved copy");
}

#[test]
fn random_keeps_the_size_and_names_its_seed() {
    let outcome = play("random\n");
    let seed = outcome.stderr.lines().find_map(|line| line.strip_prefix("seed ")).unwrap();
    sh(format!("life --random 5 --seed {seed}")).prints(outcome.stdout);
}

#[test]
fn with_no_grid_it_starts_on_a_random_20x20() {
    let outcome = sh("life play").run();
    let seed = outcome.stderr.lines().next().unwrap().strip_prefix("life: seed ").unwrap();
    sh(format!("life --random 20 --seed {seed}")).prints(outcome.stdout);
}

#[test]
fn a_slip_is_explained_and_costs_nothing() {
    for (slip, said) in [
        ("jump", "help"),
        ("-3", "back 3"),
        ("1.5", "whole number"),
        ("toggle 3", "X,Y"),
        ("save", "file's name"),
        ("help", "toggle X,Y"),
    ] {
        assert_ends_on(&format!("1\n{slip}\n1\n"), &glider_after("-g 2"), said);
    }
}

#[test]
fn a_script_whose_command_fails_keeps_its_grid_and_gets_status_2() {
    for (command, said) in
        [("save no/g", "no such folder"), ("load gone", "no such file"), ("toggle 5,0", "to 4,4")]
    {
        let outcome = play(&format!("{command}\n1\n"));
        assert_eq!((outcome.status, &outcome.stdout), (2, &glider_after("-g 1")));
        assert!(outcome.stderr.contains(said), "{outcome:?}");
    }
}

#[test]
fn it_plays_one_grid() {
    sh("life play --random 5 --seed 1..2").is_refused(&["one grid"]);
}

#[test]
fn a_pattern_too_large_to_show_is_drawn_reduced_and_runs_on_the_plane() {
    let outcome = sh("LC_ALL=C life play far.rle")
        .file("far.rle", "x = 0, y = 0\n2o998b3o$2o!\n")
        .stdin("1\ntoggle -5,0\n")
        .run();
    assert!(
        outcome.stderr.contains("1002x3 at 0,-1 on the plane (a dot is 8x8 cells)"),
        "{outcome:?}"
    );
    assert!(outcome.stdout.starts_with("#CXRLE Pos=-5,-1 Gen=1\n"), "{outcome:?}");
}
