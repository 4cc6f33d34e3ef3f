//! Starts GNU Go under a game's rules, for which GTP has no command.

use std::env;
use std::process::Command;

use anyhow::{Context, Result};

use crate::go::{Counting, Ko, Rules};
use crate::system::process::{find_game, shell};

const NAME: &str = "gnugo";

/// Whether this command line is GNU Go's bare name, with or without options.
pub fn is_gnugo(line: &str) -> bool {
    line.split_whitespace().next() == Some(NAME)
}

/// The options in `line` come after ours, so that they prevail.
pub fn command(line: &str, Rules { set, ko }: Rules) -> Result<Command> {
    let missing = "GNU Go was not found on the PATH or in /usr/games; install the package gnugo";
    let program = find_game(NAME).context(missing)?;
    let counting = match set.terms().counting {
        Counting::Area => "--chinese-rules",
        Counting::Territory => "--japanese-rules",
    };
    let ko = match ko {
        Ko::Simple => "--simple-ko",
        Ko::Positional => "--positional-superko",
        Ko::Situational => "--situational-superko",
    };
    let mut words = vec![NAME, "--mode", "gtp", counting, ko];
    words.extend(set.terms().allows_suicide.then_some("--allow-suicide"));
    words.extend((!set.has_dead_stones()).then_some("--capture-all-dead"));
    words.extend(line.trim_start().strip_prefix(NAME));
    // The shell splits the user's options. Extending its PATH saves quoting a folder's name for it.
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = env::split_paths(&path).chain(program.parent().map(Into::into));
    let mut command = shell(&words.join(" "));
    command.env("PATH", env::join_paths(folders)?);
    Ok(command)
}
