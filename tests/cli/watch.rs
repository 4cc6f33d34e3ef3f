//! `life watch`, as seen from the far side of a terminal.

use rustix::process::{Pid, Signal, kill_process};
use vt100::{Color, MouseProtocolMode, Screen};

use crate::harness::{GLIDER, sh};
use crate::pty::Session;

const FILES: &[(&str, &str)] = &[("g.txt", GLIDER), ("g.rle", "x = 3, y = 3\nbo$2bo$3o!\n")];

/// The viewer, paused at its first generation.
fn paused(line: &str) -> Session {
    let mut session = Session::start(line, FILES);
    session.shows(&["? help"]).press("r").shows(&["gen 0 ", "paused"]);
    session
}

fn click(column: u16, row: u16) -> String {
    format!("\x1b[<0;{column};{row}M\x1b[<0;{column};{row}m")
}

fn is_ordinary(screen: &Screen) -> bool {
    !screen.alternate_screen()
        && !screen.hide_cursor()
        && !screen.inverse()
        && screen.mouse_protocol_mode() == MouseProtocolMode::None
}

#[test]
fn without_a_terminal_it_says_so() {
    sh("life watch g.txt").file("g.txt", GLIDER).is_refused(&["terminal", "--every"]);
}

#[test]
fn a_piped_grid_runs_at_once_and_takes_keys_from_the_terminal() {
    let mut session = Session::start("cat g.txt | life watch --wrap; echo status $?", FILES);
    session.shows(&["pop 5", "B3/S23", "5x5 torus"]);
    session.until(|screen| !screen.contents().contains("gen 0 ")).press("q").shows(&["status 0"]);
}

#[test]
fn stepping_and_rewinding_save_what_the_filter_computes() {
    let soup = "--random 30 --seed 4 --wrap";
    let mut session = paused(&format!("life watch {soup}"));
    session.press("Nnnn").shows(&["gen 103 ", "paused"]).press("bb").shows(&["gen 101 ", "paused"]);
    session.press("sat.rlx\x7fe\r").shows(&["saved at.rle"]);
    sh(format!("life {soup} -g 101 --to rle")).prints(session.file("at.rle"));
    session.press("B").shows(&["gen 1 ", "paused"]);
}

#[test]
fn a_failed_save_is_explained_and_the_viewer_goes_on() {
    let mut session = paused("life watch g.txt");
    session.press("snowhere/g.rle\r").shows(&["nowhere/g.rle"]);
    session.until(|screen| !screen.contents().contains("Save as")).press("n").shows(&["gen 1 "]);
}

#[test]
fn speed_goes_from_one_a_second_to_thousands_a_frame() {
    let mut session = paused("life watch g.rle");
    session.press("-----").shows(&[" 1/s "]).press(&"+".repeat(17)).shows(&["4096/frame"]);
    // The glider is followed, however far it flies.
    session.press("N").shows(&["gen 409,600 ", "paused", "██████"]);
}

#[test]
fn zoom_goes_from_whole_blocks_through_half_blocks_to_braille() {
    let mut session = paused("life watch g.rle");
    session.shows(&["██████"]).press("o").shows(&[" ▀▄", "▀▀▀"]).press("o").shows(&["⠬⠆"]);
    session.press("o").shows(&["⠛", "1:2"]).press("f").shows(&["██████"]);
    session.press(&"l".repeat(9)).until(|screen| !screen.contents().contains('█'));
    session.press("F").shows(&["██████", "following"]);
    session
        .press(&format!("{}jlhk{}f", "o".repeat(70), "l".repeat(9)))
        .press("n")
        .shows(&["gen 1 "]);
}

#[test]
fn a_pattern_far_larger_than_memory_is_fitted_to_the_screen() {
    // Each level is four of the last: 2^32 blocks.
    let levels: String =
        (4..20).map(|level| format!("{level}{}\n", format!(" {}", level - 3).repeat(4))).collect();
    let blocks = format!("[M2]\n$.**$.**$\n{levels}");
    let mut session = Session::start("life watch blocks.mc", &[("blocks.mc", &blocks)]);
    session.shows(&["pop 17,179,869,184", "⣿⣿⣿⣿", "1:8192"]);
}

#[test]
fn the_mouse_flips_cells_and_a_rewind_keeps_earlier_edits() {
    let mut session = paused("life watch g.txt");
    session.press("nn").shows(&["gen 2 ", "paused"]);
    // The grid's top right cell, then one beyond its border.
    session.press(&click(45, 10)).shows(&["pop 6 "]).press(&click(60, 10));
    session.press("N").shows(&["gen 102 ", "paused"]).press("B").shows(&["gen 2 ", "paused"]);
    session.press("sedited.txt\r").shows(&["saved"]);
    assert_eq!(session.file("edited.txt"), "....O\n..O..\nO.O..\n.OO..\n.....\n");
    session.press(&click(45, 10)).shows(&["pop 5 "]);
}

#[test]
fn help_comes_and_goes_and_the_picture_follows_a_resize() {
    let mut session = paused("life watch --random 70x40 --seed 1");
    session.press("?").shows(&["pause, or run", "quit"]).press("q");
    session.until(|screen| !screen.contents().contains("quit"));
    session.resize(1, 1).resize(160, 50).until(|screen| {
        screen.rows(0, 160).last().unwrap().contains("gen 0") && screen.contents().contains('·')
    });
}

#[test]
fn colour_and_unicode_are_used_only_where_they_are_welcome() {
    let is_coloured = |screen: &Screen| {
        (0..24 * 80).any(|at| screen.cell(at / 80, at % 80).unwrap().fgcolor() != Color::Default)
    };
    assert!(is_coloured(paused("life watch g.txt").screen()));
    let mut plain = paused("NO_COLOR=1 LC_ALL=C life watch g.txt");
    plain.shows(&["|######. . |"]);
    assert!(!is_coloured(plain.screen()) && plain.screen().contents().is_ascii());
}

#[test]
fn keys_are_answered_during_a_step_that_would_take_years() {
    let mut session =
        paused("life watch --random 500 --seed 1 -w -r B2/S --engine reference; echo status $?");
    session.press(&"+".repeat(40)).press("N").shows(&["stepping"]);
    session.press("?").shows(&["quit", "stepping"]).press("\x03").shows(&["status 0"]);
}

/// Prints the viewer's status, and whether the line's settings are what they were.
const AROUND: &str = "was=$(stty -g); sh -c 'echo $$ > pid; exec life watch g.txt'; \
                      echo status $? $([ $was = $(stty -g) ] && echo same)";

#[test]
fn the_terminal_is_given_back_after_q_and_ctrl_c() {
    for key in ["q", "\x03"] {
        let mut session = paused(AROUND);
        assert!(!is_ordinary(session.screen()));
        assert!(is_ordinary(session.press(key).shows(&["status 0 same"]).screen()));
    }
}

#[test]
fn the_terminal_is_given_back_after_a_signal_even_once_a_file_has_been_saved() {
    for (keys, words) in [("n", "gen 1 "), ("sout.rle\r", "saved")] {
        let mut session = paused(AROUND);
        session.press(keys).shows(&[words]);
        let viewer = Pid::from_raw(session.file("pid").trim().parse().unwrap()).unwrap();
        kill_process(viewer, Signal::TERM).unwrap();
        assert!(is_ordinary(session.shows(&["status 143 same"]).screen()));
    }
}

#[test]
fn ctrl_z_gives_the_terminal_back_until_the_job_goes_on() {
    let mut session = paused(
        "set -m; was=$(stty -g); life watch g.txt; [ $was = $(stty -g) ] && echo same; \
         read line; fg; echo status $?",
    );
    assert!(is_ordinary(session.press("\x1a").shows(&["same"]).screen()));
    session.press("\n").shows(&["██████", "paused"]).press("q").shows(&["status 0"]);
}

/// Starts the viewer as a job of a shell, which does `then` once the job has stopped.
fn stopped_by_a_signal(then: &str) -> Session {
    let mut session = paused(&format!(
        "set -m; was=$(stty -g); sh -c 'echo $$ > pid; exec life watch g.txt'; \
         [ $was = $(stty -g) ] && echo same; read line; {then}; echo status $?"
    ));
    let viewer = Pid::from_raw(session.file("pid").trim().parse().unwrap()).unwrap();
    kill_process(viewer, Signal::TSTP).unwrap();
    assert!(is_ordinary(session.shows(&["same"]).screen()));
    session
}

#[test]
fn a_signal_to_stop_gives_the_terminal_back_as_ctrl_z_does() {
    let mut session = stopped_by_a_signal("fg");
    session.press("\n").shows(&["██████", "paused"]).press("q").shows(&["status 0"]);
}

#[test]
fn a_suspended_viewer_can_be_killed_while_keys_wait_to_be_read() {
    // Until the job has ended, the shell takes it for stopped and would not wait.
    let mut session = stopped_by_a_signal(
        "kill -CONT %1; sleep 0.2; kill %1; kill -CONT %1; \
         while kill -0 $(cat pid) 2>/dev/null; do sleep 0.05; done; wait %1",
    );
    session.press("\nmore\n").shows(&["status 143"]);
}

#[test]
fn a_stamp_is_turned_and_placed_as_the_filter_would() {
    let mut session = paused("life watch --random 12 --seed 1 --density 0");
    session.press("pglid").shows(&["> glider"]).press("er\r").shows(&["r turns"]);
    session.press("rxlj\rqsout.txt\r").shows(&["saved"]);
    let line = "life -p glider --rotate 90 | life --flip x --size 12 --at 6,6 --to text";
    sh(line).prints(session.file("out.txt"));
    session.press(&format!("pblock\r{}q", click(32, 8))).shows(&["pop 9 "]);
}

#[test]
fn the_rule_and_the_edges_change_until_a_rewind_and_outlast_a_new_soup() {
    let mut session = paused("life watch --random 12 --seed 1");
    session.press("n").shows(&["gen 1 "]).press("u").shows(&["HighLife"]);
    session.press("wn").shows(&["gen 2 ", "B36/S23", "12x12 torus"]);
    session.press("r").shows(&["B3/S23", "gen 0 "]).press("UwR").shows(&["seed "]);
    session.press("n").shows(&["gen 1 ", "B2/S ", "12x12 torus"]);
}

#[test]
fn themes_are_drawn_in_true_colour_only_where_the_terminal_has_it() {
    let ground = |screen: &Screen| screen.cell(0, 0).unwrap().bgcolor();
    assert_eq!(ground(paused("life watch g.txt --theme paper").screen()), Color::Idx(231));
    let mut session = paused("COLORTERM=truecolor life watch g.txt");
    assert_eq!(ground(session.screen()), Color::Rgb(0x10, 0x18, 0x24));
    assert_eq!(ground(session.press("t").shows(&["theme fire"]).screen()), Color::Rgb(12, 6, 6));
}

#[test]
fn a_game_of_go_is_stepped_through_and_followed_again() {
    let line = "life go watch g.sgf; echo status $?";
    let mut session = Session::start(line, &[("g.sgf", "(;SZ[5];B[cc]C[fine];W[aa];B[bb])")]);
    session.shows(&["Move 3", "Following"]).press("\x1b[D\x1b[D");
    session.shows(&["Move 1: Black C3", "fine", "1 of 3"]).press("\x1b[H").shows(&["0 of 3"]);
    session.press("\x1b[F").shows(&["Move 3", "Following"]).press("q").shows(&["status 0"]);
    assert!(is_ordinary(session.screen()));
}
