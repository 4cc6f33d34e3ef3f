//! `life go`: the board game, as a filter and at a prompt.

mod dead_stones;
mod filter;
mod options;
mod play;
mod watch;

use std::ffi::OsString;

use anyhow::Result;

use super::messages::Messages;

pub fn run(arguments: &[OsString], messages: &Messages) -> Result<()> {
    messages.set_budget(crate::system::limits::budget(), false);
    match arguments.first().and_then(|name| name.to_str()) {
        Some("play") => play::run(&arguments[1..], messages),
        Some("watch") => watch::run(&arguments[1..], messages),
        _ => filter::run(arguments, messages),
    }
}

/// The command and its subcommands, for completions.
#[cfg(feature = "extras")]
pub fn command() -> clap::Command {
    use clap::CommandFactory;
    let under = [play::Args::command().name("play"), watch::Args::command().name("watch")];
    filter::Args::command().name("go").disable_help_subcommand(true).subcommands(under)
}

#[test]
fn the_options_in_life_go_1_are_current() {
    use super::manual_tests::check;
    use clap::CommandFactory;
    check("life-go.1", filter::Args::command(), None);
    check("life-go.1", play::Args::command(), Some(filter::Args::command()));
}
