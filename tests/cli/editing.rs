//! Line editing and history at both prompts, on a terminal.

use crate::harness::{GLIDER, rows, sh};
use crate::pty::Session;

const UP: &str = "\x1b[A";
const LEFT: &str = "\x1b[D";

fn start(line: &str) -> Session {
    let mut session = Session::start_checked(line, &[("g", GLIDER)]);
    session.shows(&["help"]);
    session
}

#[test]
fn a_line_is_edited_and_recalled_and_no_history_is_written() {
    for line in ["life play g >kept", "cat g | life play >kept"] {
        let mut session = start(&format!("export HOME=$PWD; {line}"));
        session.press(&format!("2{LEFT}1\r")).shows(&["generation 12"]);
        session.press(&format!("{UP}\r")).shows(&["generation 24"]);
        session.press("\x04").shows(&["status 0", "tidy"]);
        sh("life -g 24").stdin(GLIDER).prints(session.file("kept"));
        assert_eq!(session.file_names(), ["g", "kept"]);
    }
}

#[test]
fn moves_are_edited_and_pasted_lines_all_count() {
    let mut session = start("life go play --size 3 --board g.sgf");
    session.press(&format!("2{LEFT}B\rA1\rundo\r{UP}{UP}\r\x04")).shows(&["status 0", "tidy"]);
    sh("life go --to text").stdin(session.file("g.sgf")).prints(rows(".../.X./O.."));
}

#[test]
fn lines_and_an_end_of_input_that_are_typed_ahead_count() {
    let mut session = Session::start_checked("read go; life play g >kept", &[("g", GLIDER)]);
    session.press("\r1\r2\r\x04").shows(&["generation 3", "status 0", "tidy"]);
}

#[test]
fn a_dumb_terminal_gets_no_editor() {
    let mut session = start("TERM=dumb life play g");
    session.press(&format!("2{LEFT}1\r")).shows(&["2^[[D1"]);
}

#[test]
fn signals_leave_the_terminal_as_it_was() {
    for (signal, status) in [("INT", 0), ("TERM", 143), ("HUP", 129), ("QUIT", 131)] {
        let mut session = start("ulimit -c 0; sh -c 'echo $$ >pid; exec life play g' >kept");
        sh(format!("kill -{signal} {}", session.file("pid"))).prints("");
        session.shows(&[&format!("status {status}"), "tidy"]);
        assert_eq!(session.file("kept"), if signal == "INT" { GLIDER } else { "" });
    }
}

#[test]
fn ctrl_z_gives_the_terminal_back_and_keeps_the_line() {
    let mut session = start("set -m; life play g; [ $was = $(stty -g) ] && echo away; fg");
    session.press("2\x1a").until(|screen| {
        screen.contents().split_once("away").is_some_and(|(_, after)| after.contains("quit) 2"))
    });
    session.press(&format!("{LEFT}1\r")).shows(&["generation 12"]);
    session.press("q\r").shows(&["status 0", "tidy"]);
}
