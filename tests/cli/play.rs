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
    assert_ends_on("", GLIDER, "\n  01234\n0 .O...\n1 ..O..\n2 OOO..\n3 .....\n4 .....\n");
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
fn paste_adds_cells_until_back_undoes_it() {
    let with_block = rows(".O.../..O../OOO../...OO/...OO");
    for words in ["3,3 block", "3,3,xs4_33", "3, 3, 2o$2o!"] {
        assert_ends_on(&format!("paste {words}\n"), &with_block, "population 9");
    }
    let with_dot = rows(".O..O/..O../OOO../...../.....");
    assert_ends_on("paste 4,0 my dot.txt\n", &with_dot, "population 6");
    let wrapped = rows("O...O/...../...../...../O...O");
    assert_ends_on("clear\nwrap\npaste -1,4 block\n", &wrapped, "population 4");
    assert_ends_on("1\npaste 3,0 block\n2\nback 3\n1\n", &glider_after("-g 1"), "population 9");
    let replayed = play("1\npaste 3,0 block\n1\n").stdout;
    assert_ends_on("1\npaste 3,0 block\n5\nback 4\n", &replayed, "generation 2,");
}

#[test]
fn clear_kills_every_cell_until_back_undoes_it() {
    assert_ends_on("clear\ntoggle 2,0\n", &rows("..O../...../...../...../....."), "population 0");
    assert_ends_on("2\nclear\n1\nback 2\n2\n", &glider_after("-g 3"), "population 0");
}

#[test]
fn rule_shows_or_changes_the_rule_until_back_undoes_it() {
    assert_ends_on("rule\n", GLIDER, "\nrule B3/S23\n");
    assert_ends_on("rule seeds\n2\nrule\n", &glider_after("-g 2 -r B2/S"), "\nrule B2/S\n");
    assert_ends_on("1\nrule Seeds\n2\nback 3\n4\n", &glider_after("-g 4"), "rule B2/S");
    for rule in ["B3/S23:T8,6", "B3/S23:K5*,5", "B3/S23:P0,0", "AntiLife"] {
        let grid = glider_after(&format!("-g 21 -r '{rule}'"));
        assert_ends_on(&format!("rule {rule}\n21\n"), &grid, "generation 21");
    }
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
        ("rule B9", "B9"),
        ("paste 3,4", "paste 3,4 glider"),
        ("clear all", "nothing after it"),
        ("save", "file's name"),
        ("help", "toggle X,Y"),
    ] {
        assert_ends_on(&format!("1\n{slip}\n1\n"), &glider_after("-g 2"), said);
    }
}

#[test]
fn a_script_whose_command_fails_keeps_its_grid_and_gets_status_2() {
    for (command, said) in [
        ("save no/g", "no such folder"),
        ("load gone", "no such file"),
        ("toggle 5,0", "to 4,4"),
        ("paste 4,4 block", "edge"),
        ("paste 0,0 blok", "blok"),
        ("paste 0,0 -", "standard input"),
        ("rule Seeds:T2,2", "does not fit"),
    ] {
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

#[cfg(all(target_os = "linux", feature = "extras"))]
mod ctrl_c {
    use super::*;
    use crate::pty::Session;

    fn start(line: &str) -> Session {
        let mut session = Session::start_checked(line, &[("g", GLIDER)]);
        session.shows(&["How many"]);
        session
    }

    const FILE_AND_PIPES: [&str; 3] = [">kept", "| cat >kept", "| life | life >kept"];

    #[test]
    fn quits_at_the_prompt_and_drops_a_half_typed_line() {
        for output in FILE_AND_PIPES {
            let mut session = start(&format!("life g | life play {output}"));
            session.press("2\rsave s\r").shows(&["saved s"]).press("7\x03");
            session.shows(&["status 0", "tidy"]);
            assert_eq!(session.file("kept"), glider_after("-g 2"), "{output}");
        }
    }

    #[test]
    fn stops_a_run_and_keeps_the_generation_that_it_reached() {
        const SOUP: &str = "--random 200 --seed 1 --wrap --rule Seeds";
        for output in &FILE_AND_PIPES[..2] {
            let mut session = start(&format!("life play {SOUP} {output}"));
            session.press("1e18\r").shows(&["of 1000000000000000000"]).press("clear\r\x03");
            let screen = session.shows(&["status 0", "tidy"]).screen().contents();
            let reached = screen.rsplit_once("generation ").unwrap().1.split_once(',').unwrap().0;
            assert_ne!(reached, "0");
            sh(format!("life {SOUP} -g {reached}")).prints(session.file("kept"));
        }
    }

    #[test]
    fn ends_the_process_if_pressed_again_while_the_grid_is_written() {
        let reader = "{ head -c 1 >/dev/null; echo writing; sleep 100; }";
        let mut session = start(&format!("life play --random 1000 | {reader}"));
        session.press("\x03").shows(&["writing"]).press("\x03").shows(&["status 130", "tidy"]);

        let mut session = start(&format!("mkfifo f; {reader} <f & life play --random 1000 >f"));
        session.press("\x03").shows(&["writing"]).press("\x03").shows(&["status 130"]);
    }

    #[test]
    fn keeps_the_grid_of_a_pipeline_that_has_been_suspended() {
        for shell in ["sh", "bash"] {
            let job = "set -m; life play g | cat >kept; echo away; fg >/dev/null";
            let mut session = start(&format!("{shell} -c '{job}'"));
            session.press("2\r").shows(&["generation 2"]).press("\x1a").shows(&["away"]);
            session
                .press("1\r")
                .shows(&["generation 3"])
                .until_ctrl_c_is_a_key()
                .press("\x03")
                .shows(&["status 0", "tidy"]);
            assert_eq!(session.file("kept"), glider_after("-g 3"), "{shell}");
        }
    }

    #[test]
    fn stays_ignored() {
        for output in &FILE_AND_PIPES[..2] {
            let mut session = start(&format!("trap '' INT; life play g {output}"));
            // The editor asks again, and without one the terminal shows the key.
            session.press("\x03").until(|screen| {
                let text = screen.contents();
                text.contains("^C") || text.matches("How many").count() == 2
            });
            session.press("3\rq\r").shows(&["status 0", "tidy"]);
            assert_eq!(session.file("kept"), glider_after("-g 3"));
        }
    }

    #[test]
    fn keeps_the_grid_of_a_script_but_not_its_success() {
        let mut session = start("{ echo 2; sleep 100; } | life play g >kept");
        session.shows(&["generation 2"]).press("\x03").shows(&["status 130"]);
        assert_eq!(session.file("kept"), glider_after("-g 2"));
    }

    #[test]
    fn works_again_after_sigterm_which_writes_no_grid() {
        let mut session = start("sh -c 'echo $$ >pid; exec life play g' | cat >kept");
        sh(format!("kill {}", session.file("pid"))).prints("");
        session.shows(&["tidy"]);
        assert_eq!(session.file("kept"), "");
    }
}
