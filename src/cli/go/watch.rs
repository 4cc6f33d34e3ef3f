//! `life go watch`: checks that FILE can be watched, and starts to watch it.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::options::GameArgs;
use crate::cli::messages::{Messages, Verbosity};
use crate::cli::usage;
use crate::interactive::go::watch;
use crate::run::{STANDARD_STREAM, ending};

const EXAMPLES: &str = "\
Examples:
  life go play --board game.sgf   in one terminal
  life go watch game.sgf          in another; the arrow keys step through it";

/// Show a game of Go, and again whenever its file changes
#[derive(clap::Parser)]
#[command(name = "life go watch", override_usage = "life go watch [OPTIONS] FILE")]
#[command(before_help = EXAMPLES, mut_arg("quiet", |quiet| quiet.hide(true)))]
pub struct Args {
    /// A diagram or an SGF record, which need not exist yet
    #[arg(value_name = "FILE")]
    file: Option<PathBuf>,

    #[command(flatten)]
    game: GameArgs,
}

pub fn run(arguments: &[OsString], messages: &Messages) -> Result<()> {
    let Some(args) = usage::parse::<Args>(arguments)? else { return Ok(()) };
    // Notes would spoil the screen, and come again at every move.
    messages.set_verbosity(Verbosity::Quiet);
    let path = args.file.context("watch needs a file, as in: life go watch game.sgf")?;
    let name = path.display();
    let is_picture = ["html", "htm", "svg"].contains(&ending(&path).as_str());
    ensure!(!is_picture, "{name}: open this in a browser; watch reads a diagram or SGF");
    ensure!(
        *path != *STANDARD_STREAM && path.metadata().ok().is_none_or(|found| found.is_file()),
        "{name}: this is no plain file; name the one that --board writes",
    );
    watch(&path, &|moves| Ok(args.game.load(&path, moves, messages)?.0))
}
