//! Starts GNU Go under a game's rules, for which GTP has no command.

use std::process::Command;

use anyhow::{Context, Result};

use crate::go::{Counting, Ko, Rules};
use crate::system::process::find_game;

pub const NAME: &str = "gnugo";

pub fn command(Rules { set, ko }: Rules) -> Result<Command> {
    let missing = "GNU Go was not found on the PATH or in /usr/games; install the package gnugo";
    let mut command = Command::new(find_game(NAME).context(missing)?);
    let counting = match set.terms().counting {
        Counting::Area => "--chinese-rules",
        Counting::Territory => "--japanese-rules",
    };
    let ko = match ko {
        Ko::Simple => "--simple-ko",
        Ko::Positional => "--positional-superko",
        Ko::Situational => "--situational-superko",
    };
    command.args(["--mode", "gtp", counting, ko]);
    command.args(set.terms().allows_suicide.then_some("--allow-suicide"));
    command.args((!set.has_dead_stones()).then_some("--capture-all-dead"));
    Ok(command)
}
