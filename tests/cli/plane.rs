//! The plane, long runs, and what happens while they last.

use crate::harness::{GLIDER, rows, sh};

const RLE: &str = "x = 3, y = 3\nbo$2bo$3o!\n";
const GUN: &str = "x = 36, y = 9\n24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$\
    2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!\n";

/// A run that never ends by itself, and soon has written something.
const ENDLESS: &str = "life --random 200 --seed 1 -r B2/S -w --gens 1e15 --every 1000";

#[test]
fn text_from_the_plane_is_the_box_of_its_live_cells() {
    sh("life --infinite -g 1").stdin("OOO\n").prints(rows("O/O/O"));
    sh("life --infinite -g 1").stdin("OO\n").prints(".\n");
}

#[test]
fn a_glider_is_where_it_should_be_after_the_most_generations() {
    let gens = 1u64 << 62;
    let far = 1u64 << 60;
    sh("life -g 2^62 --stats | tail -n 1")
        .stdin(RLE)
        .prints(format!("-,{gens},5,{far},{far},3,3\n"));
    sh(format!("life -g 2^62 --window {far},{far},5x5 --to text")).stdin(RLE).prints(GLIDER);
}

#[test]
fn a_gun_adds_five_cells_every_thirty_generations() {
    sh("life -g 6e17 --every 3e17 --stats | cut -d, -f3")
        .stdin(GUN)
        .prints(rows("population/36/50000000000000036/100000000000000036"));
}

#[test]
fn every_engine_writes_the_same_bytes() {
    let run = |engine| {
        sh(format!("life --random 40x30 --seed 3 --infinite -g 131 --to rle --engine {engine}"))
            .output()
    };
    let expected = run("reference");
    assert!(expected.starts_with("#CXRLE Pos=-"), "{expected}");
    for engine in ["auto", "dense", "tiles", "hash"] {
        assert_eq!(run(engine), expected, "{engine}");
    }
}

#[test]
fn long_runs_add_up_through_macrocell() {
    let whole = sh("life -g 3000001 --to mc").stdin(GUN).output();
    sh("life -g 1e6 --to mc | life -g 2000001").stdin(GUN).prints(whole);
}

#[test]
fn what_cannot_be_run_is_refused_with_the_reason() {
    for flag in ["--wrap", "--bounded", "--size 9", "-r Life:T9,9"] {
        sh(format!("life -g 1 --infinite {flag}")).stdin(RLE).is_refused(&["--infinite"]);
    }
    sh("life -g 1 --engine hash").stdin(GLIDER).is_refused(&["only the plane", "--infinite"]);
    sh("life -g 1 --engine tiles -r Life:K9*,9")
        .stdin(RLE)
        .is_refused(&["tiles", "--engine dense"]);
    sh("life -g 1 --size 1000000 --engine dense").stdin(RLE).is_refused(&["--max-memory"]);
}

#[test]
fn a_small_pattern_runs_in_a_grid_too_large_for_memory() {
    sh("life -g 400 --size 1000000 --at 0,0 --max-memory 8M --stats | tail -n 1")
        .stdin(RLE)
        .prints("-,400,5,100,100,3,3\n");
}

#[test]
fn a_torus_skips_its_cycles_and_says_so() {
    sh("life -w -g 1e18").stdin(GLIDER).prints(GLIDER);
    let said = sh("life -w -g 1e18 --every 1e15 --stats -v").stdin(GLIDER).run();
    assert_eq!(said.stdout.lines().filter(|row| row.ends_with(",5,0,0,3,3")).count(), 1001);
    assert!(said.stderr.contains("skipping a cycle"), "{}", said.stderr);
}

#[cfg(all(target_os = "linux", feature = "extras"))]
#[test]
fn a_signal_leaves_the_output_file_as_it_was_and_no_draft() {
    // A job in the background ignores SIGINT, so `life` takes the place of a shell in front.
    let script = |setup: &str, signals: &str| {
        format!(
            "{setup} (until [ -s .life-$$-0.tmp ]; do sleep 0.02; done
             for name in {signals}; do kill -$name $$; sleep 0.1; done) & exec {ENDLESS} -o kept"
        )
    };
    for (setup, signals, status) in [
        ("", "TERM", 143),
        ("trap '' HUP;", "HUP TERM", 143),
        ("", "INT TERM", 130),
        ("ulimit -c 0;", "QUIT", 131),
        ("", "ALRM", 142),
        ("ulimit -c 0;", "XCPU", 152),
    ] {
        let outcome = sh("sh script; echo $?; ls -A; cat kept")
            .file("script", script(setup, signals))
            .file("kept", "old\n")
            .run();
        assert_eq!(outcome.stdout, format!("{status}\nkept\nscript\nold\n"), "{signals}");
    }
}

#[test]
fn progress_stays_out_of_a_log() {
    let outcome = sh(format!("{ENDLESS} >/dev/null 2>log & sleep 1.5; kill $!; cat log")).run();
    assert_eq!(outcome.stdout, "");
}

#[test]
fn far_groups_run_as_they_would_alone_against_a_background_that_flashes() {
    let run = |start: &str| {
        sh(format!("life {start} -r B013/S23 -g 19 --window 370,-30,70x70 --to text")).output()
    };
    assert_eq!(run("-p glider --paste 400,0,acorn"), run("-p acorn --shift 400,0"));
}
