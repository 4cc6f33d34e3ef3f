//! Where the output goes, and what is left when it cannot get there.

use crate::harness::{GLIDER, sh};

const CORNER: &str = "OO\nO.\n";
const BLOCK: &str = "OO\nOO\n";

#[test]
fn the_output_may_be_the_input_and_keeps_its_permissions() {
    sh("chmod 640 g; life -g 1 g -o g; cat g; ls -A; ls -l g | cut -c 1-10")
        .file("g", CORNER)
        .prints(format!("{BLOCK}g\n-rw-r-----\n"));
}

#[test]
fn a_failed_run_leaves_the_output_file_as_it_was() {
    for inputs in ["bad", "-q good bad"] {
        sh(format!("life {inputs} -o kept; echo $?; cat kept; ls -A"))
            .file("good", sh("life --random 400 --seed 1").output())
            .file("bad", "O?\n")
            .file("kept", CORNER)
            .prints_and_says(format!("2\n{CORNER}bad\ngood\nkept\n"), &["bad: line 1"]);
    }
    let outcome = sh("life good gone -o new; ls -A").file("good", CORNER).run();
    assert_eq!(outcome.stdout, "good\n");
    assert!(outcome.stderr.contains("new: not written"), "{outcome:?}");
    sh("life -o new; ls -A").stdin("O?\n").prints_and_says("", &["line 1"]);
}

#[test]
fn a_write_that_fails_halfway_leaves_the_output_file_as_it_was() {
    sh("(trap '' XFSZ; ulimit -f 8; life --random 500 --seed 1 -o kept); echo $?; cat kept; ls -A")
        .file("kept", CORNER)
        .prints_and_says(format!("2\n{CORNER}kept\n"), &["kept: cannot write"]);
}

#[test]
fn links_are_written_through() {
    sh("ln -s g link; life -g 1 link -o link; test -L link && cat g")
        .file("g", CORNER)
        .prints(BLOCK);
    sh("ln g twin; life -g 1 twin -o twin; cat g; ls -A")
        .file("g", CORNER)
        .prints(format!("{BLOCK}g\ntwin\n"));
    sh("mkdir d; ln -s new d/link; life -o d/link; cat d/new").stdin(CORNER).prints(CORNER);
}

#[test]
fn pipes_and_open_files_are_written_through() {
    sh("mkfifo p; cat p & life g -o p; wait").file("g", CORNER).prints(CORNER);
    sh("life -o -").stdin(CORNER).prints(CORNER);
    sh("echo log > f; life -o /dev/stdout >> f; cat f").stdin("O\n").prints("log\nO\n");
}

#[test]
fn an_output_that_cannot_be_made_is_refused_before_the_run() {
    sh("life -w -g 2^62 -o nowhere/g").stdin(GLIDER).is_refused(&["nowhere/g", "no such folder"]);
    sh("life -o .").stdin(GLIDER).is_refused(&["folder"]);
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let endless = "-w -g 2^62 --every 1";
    sh(format!("(life g {endless}; echo $? > status) | head -n 1; cat status"))
        .file("g", GLIDER)
        .prints("!generation 0\n0\n");
    sh(format!("(life gone g {endless}; echo $? > status) | head -n 1; cat status"))
        .file("g", GLIDER)
        .prints_and_says("!generation 0, g\n2\n", &["gone"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported() {
    for line in ["life > /dev/full", "life --stats -o /dev/full", "life --help > /dev/full"] {
        sh(line).stdin(GLIDER).is_refused(&["cannot write", "No space"]);
    }
    sh("life gone 2> /dev/full; echo $?").prints("2\n");
}
