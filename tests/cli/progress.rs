//! The line that a long run shows on a terminal.

use crate::pty::Session;

/// Under this rule a soup never settles.
const ENDLESS: &str = "--wrap --random 200 --seed 1 --rule Seeds --gens 1e18 --threads 1";

#[test]
fn every_long_run_shows_that_it_is_under_way() {
    let sessions = [
        ("", "generation "),
        ("--until-stable", "searching for "),
        ("info", "searching for "),
        ("census", "searching for "),
    ]
    .map(|(command, news)| (Session::start(&format!("life {command} {ENDLESS}"), &[]), news));
    for (mut session, news) in sessions {
        session.shows(&[news]);
    }
}

#[test]
fn so_does_one_that_was_asked_for_at_the_prompt() {
    let mut session = Session::start("life play --wrap --random 200 --seed 1 --rule Seeds", &[]);
    session.shows(&["How many"]).press("1e18\r").shows(&["of 1000000000000000000"]);
}
