//! Bad usage and bad input: status 2 and one line that says what would work.

use crate::harness::{GLIDER, sh};

#[test]
fn a_bad_flag_is_named_with_its_remedy() {
    for (flags, words) in [
        ("--gens -1", ["--gens: found '-1'", "whole number"]),
        ("--gens 2^63", ["--gens", "2^62"]),
        ("--gens", ["--gens", "needs a value"]),
        ("--gems 3", ["--gems", "did you mean --gens"]),
        ("-Z", ["-Z", "life --help"]),
        ("--wrap=yes", ["--wrap", "life --help"]),
        ("--wrap --bounded", ["--wrap", "--bounded"]),
        ("--every 2", ["--every", "add --gens"]),
        ("-g 2 --every 0", ["--every", "from 1"]),
        ("--at 1,1", ["--at", "--size"]),
        ("--seed 1", ["--seed", "add --random"]),
        ("--density 0.1", ["--density", "add --random"]),
        ("--random 3 g.txt", ["--random", "g.txt"]),
        ("--random 3x0", ["--random", "at least 1"]),
        ("--random 3 --seed 9..2", ["--seed", "2..9"]),
        ("--random 3 --density 30", ["--density", "30%"]),
        ("--alive ''", ["--alive", "a character"]),
        ("--alive a --dead a", ["--alive", "--dead"]),
        ("--engine warp", ["warp", "reference"]),
        ("--stats --to text", ["--stats", "--to"]),
        ("-j 0", ["--threads", "at least 1"]),
        ("--max-memory lots", ["--max-memory", "512M"]),
        ("-o g.MCL", ["g.MCL", ".txt"]),
    ] {
        sh(format!("life {flags}")).stdin(GLIDER).is_refused(&words);
    }
    sh("LIFE_SIMD=mmx life").stdin(GLIDER).is_refused(&["LIFE_SIMD", "portable"]);
}

#[test]
fn a_file_that_cannot_be_read_is_named() {
    sh("life gone.txt").is_refused(&["gone.txt: no such file"]);
    sh("mkdir d; life d").is_refused(&["d: ", "folder"]);
    sh("life --stats g").file("g", "..O\n.?.\n").is_refused(&["life: g: line 2, column 2: "]);
}

#[test]
fn what_the_user_typed_cannot_steer_the_terminal() {
    sh("life 'a\x1b[2J\nb'").is_refused(&[r"a\u{1b}[2J\nb"]);
    sh("life -g '1\n2'").is_refused(&[r"1\n2"]);
}

#[test]
fn a_bad_file_does_not_stop_the_rest() {
    let outcome = sh("life a b c").file("a", "O\n").file("b", "O?\n").file("c", ".\n").run();
    outcome.is(2, "!generation 0, a\nO\n\n!generation 0, c\n.\n\n", &["life: b: "]);
}

#[test]
fn live_cells_are_never_cropped() {
    sh("life --size 2x9").stdin(GLIDER).is_refused(&["3x3", "--size"]);
    sh("life --size 9 --at 7,0").stdin(GLIDER).is_refused(&["--at"]);
}

#[test]
fn a_job_past_the_budget_is_refused_before_any_output() {
    for flags in [
        "--random 1e9",
        "--random 2^62 --seed 0..1e18",
        "--size 1e9",
        "--window 0,0,1e9",
        "--random 2000 --max-memory 100K",
        "--random 2000 --max-memory 1M --engine reference -g 1 --every 1",
    ] {
        sh(format!("life {flags}")).stdin(GLIDER).is_refused(&["memory", "--max-memory"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn memory_that_the_system_refuses_is_a_message() {
    sh("ulimit -v 200000; life --random 60000 --seed 1 --max-memory 9G").is_refused(&["memory"]);
}

#[test]
fn what_is_no_file_or_no_pattern_is_called_by_its_name() {
    for (name, remedy) in [("help", "--help"), ("20", "--gens"), ("xq4_153", "-p xq4_153")] {
        sh(format!("life {name}")).is_refused(&["no such file", remedy]);
    }
    for (content, words) in [
        (&b"\x89PNG\r\n\x1a\n\0\0"[..], "PNG"),
        (b"\xfd7zXZ\0\0\x04", "only gzip"),
        (b"(;GM[1];B[aa])", "life go"),
        (b"apgcode,name,count\nxs4_33,block,1\n", "--merge"),
    ] {
        sh("life").stdin(content).is_refused(&[words]);
    }
}

#[test]
fn what_may_have_been_cells_is_not_skipped_in_silence() {
    sh("life").stdin("#...#\n#.q.\n#...#\n").is_refused(&["line 2, column 3"]);
    sh("life").stdin("#...#\n#note\n#...#\n").prints("#...#\n#...#\n");
    for heading in ["!Name: Next", "!generation 0"] {
        let input = format!("x = 2, y = 1\n2o!\n{heading}\nO.O\n");
        sh("life --stats --columns width").stdin(input).prints("width\n2\n3\n");
    }
}
