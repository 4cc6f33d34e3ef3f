//! `life go play` loses no game: not the one that is left, and not one in a file that it replaces.

use crate::go_play::typing;

const GAME: &str = "(;SZ[3];B[bb]C[mine])";

#[test]
fn a_file_of_any_name_is_copied_once_before_it_is_replaced() {
    for (name, copy) in
        [("g.txt", "g-1.txt"), ("g", "g-1"), ("g.html", "g-1.html"), ("g.svg", "g-1.svg")]
    {
        let saves = format!("A1/save {name}/B1/save {name}");
        for (typed, flags) in [("A1/B1", format!("--board {name}")), (&saves, String::new())] {
            let line = format!("life go play {flags} >said && cat g-*");
            typing(typed, &line).file(name, GAME).prints_and_says(GAME, &[copy]);
        }
    }
}

#[test]
fn a_diagram_does_not_replace_its_own_record_without_a_copy() {
    let line = "life go play g.txt --board g.txt >said && cat g-*";
    typing("A1", line).file("g.txt", GAME).prints_and_says(GAME, &["g-1.txt"]);
}

#[test]
fn a_game_that_is_taken_up_from_its_board_needs_no_copy() {
    for name in ["g.sgf", "g.txt", "g.html"] {
        let line = format!(
            "echo B2 | life go play --size 3 --board {name} >said
             life go play {name} --board {name} >said; ls g*; life go --to text {name}"
        );
        typing("A1", &line).prints(format!("{name}\n...\n.X.\nO..\n"));
    }
}

#[test]
fn a_board_that_another_program_has_written_is_copied() {
    let line = "{ until_in g.sgf SZ; cp other g.sgf; echo A1; } | life go play --board g.sgf >said; cat g-*";
    typing("", line).file("other", GAME).prints_and_says(GAME, &["g-1.sgf"]);
}

#[cfg(feature = "extras")]
mod at_a_terminal {
    use crate::go_play::ENGINE;
    use crate::harness::sh;
    use crate::pty::Session;

    const KEPT: &str = "life go play unfinished-1.sgf";

    /// A game in which Black has played B2.
    fn begun(setting: &str, flags: &str) -> Session {
        let play = format!("sh -c 'echo $$ >pid; exec life go play -q --size 3 {flags}'");
        let slow = ENGINE.replace("genmove)", "genmove) sleep 600;");
        let line = setting.replace("PLAY", &play);
        let mut session = Session::start_checked(&line, &[("slow", &slow)]);
        session.shows(&["plays?"]).press("B2\r").shows(&["Move 1"]);
        session
    }

    #[track_caller]
    fn assert_kept(session: &mut Session, status: i32) {
        session.shows(&[KEPT, &format!("status {status}"), "tidy"]);
        assert!(session.file("unfinished-1.sgf").contains(";B[bb]"));
    }

    #[test]
    fn leaving_by_a_key_keeps_the_game() {
        for setting in ["PLAY", "TERM=dumb PLAY"] {
            for (keys, status) in [("quit\r", 0), ("\x04", 0), ("\x03", 130)] {
                assert_kept(begun(setting, "--board g.svg").press(keys), status);
            }
        }
    }

    #[test]
    fn a_signal_keeps_the_game_even_while_an_engine_thinks() {
        for flags in ["", "--white \"sh slow\""] {
            for (signal, status) in [("INT", 130), ("TERM", 143), ("HUP", 129)] {
                let mut session = begun("PLAY", flags);
                sh(format!("kill -{signal} {}", session.file("pid"))).prints("");
                assert_kept(&mut session, status);
            }
        }
    }

    #[test]
    fn a_suspended_game_that_is_killed_is_kept() {
        let mut session = begun("set -m; PLAY; kill %1; bg; wait %1", "");
        assert_kept(session.shows(&["White plays?"]).press("\x1a"), 143);
    }

    #[test]
    fn only_moves_that_are_in_no_record_are_kept() {
        for (flags, keys, is_kept) in [
            ("--board g.sgf", "", false),
            ("--board g.html", "", false),
            ("", "undo\r", false),
            ("", "save g.sgf\r", false),
            ("", "save g.sgf\rA1\r", true),
            ("", "save g.txt\r", true),
        ] {
            let mut session = begun("PLAY", flags);
            session.press(keys).press("q\r").shows(&["status 0"]);
            let has_file = session.file_names().contains(&"unfinished-1.sgf".into());
            assert_eq!(has_file, is_kept, "{flags} {keys:?}");
        }
    }
}
