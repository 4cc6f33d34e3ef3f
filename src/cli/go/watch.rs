//! `life go watch`: reads a game's file again whenever it may have changed.

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::options::GameArgs;
use super::session::{look, take_up};
use crate::cli::messages::{Messages, Verbosity};
use crate::cli::usage;
use crate::interactive::go::Watcher;
use crate::interactive::is_screen;
use crate::run::STANDARD_STREAM;
use crate::run::ending;
use crate::view::{explanation, printable};

const EXAMPLES: &str = "\
Examples:
  life go play --board game.sgf   in one terminal
  life go watch game.sgf          in another, until Ctrl-C";

const BETWEEN_LOOKS: Duration = Duration::from_millis(100);

/// The coarsest that file systems keep time. Within it a file can change and keep its stamp.
const CLOCK_TICK: Duration = Duration::from_secs(2);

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
    let name = path.display().to_string();
    let is_picture = ["html", "htm", "svg"].contains(&ending(&path).as_str());
    ensure!(!is_picture, "{name}: open this in a browser; watch reads a diagram or SGF");
    ensure!(
        *path != *STANDARD_STREAM && path.metadata().ok().is_none_or(|found| found.is_file()),
        "{name}: this is no plain file; name the one that --board writes",
    );
    let mut watcher = Watcher::new(io::stdout(), look(), is_screen(io::stdout()));
    let mut read_at = None;
    loop {
        let stamp = path.metadata().and_then(|file| Ok((file.modified()?, file.len())));
        match stamp {
            Ok(stamp) if read_at == Some(stamp) => {}
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                read_at = None;
                watcher.excuse(&format!("Waiting for {}", printable(&name)))?;
            }
            _ => {
                let is_fresh = |time: std::time::SystemTime| {
                    time.elapsed().ok().is_none_or(|age| age < CLOCK_TICK)
                };
                read_at = stamp.ok().filter(|&(time, _)| !is_fresh(time));
                match take_up(&path, &args.game, messages) {
                    Ok((record, _)) => watcher.show(&record)?,
                    Err(error) => watcher.excuse(&explanation(&error))?,
                }
            }
        }
        thread::sleep(BETWEEN_LOOKS);
    }
}
