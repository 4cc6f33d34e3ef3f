//! `life go play`: turns the flags into a game, its engines and its file, and starts the prompt.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};

use super::options::GameArgs;
use crate::cli::messages::Messages;
use crate::cli::usage;
use crate::go::{PerColour, Record};
use crate::interactive::Console;
use crate::interactive::go::{Saver, Session, back_up, play};
use crate::run::Reporter;

const EXAMPLES: &str = "\
Examples:
  life go play --size 9                     two people, on a small board
  life go play --board game.html            and a board to open in a browser
  life go play game.sgf --board game.sgf    take up a game, saving each move
  life go play --white 'gnugo --mode gtp --positional-superko'";

const AT_THE_PROMPT: &str = "At the prompt, type a point such as D4; 'help' lists the rest.";

/// Play Go at a prompt, against a person or an engine
#[derive(clap::Parser)]
#[command(name = "life go play", override_usage = "life go play [OPTIONS] [FILE]")]
#[command(before_help = EXAMPLES, after_help = AT_THE_PROMPT)]
pub struct Args {
    /// A game to take up where it stands
    #[arg(value_name = "FILE")]
    file: Option<PathBuf>,

    /// Write the game to FILE after every move
    ///
    /// FILE is replaced whole. It is a diagram unless its name ends in .sgf, in .svg, or in .html
    /// for a page that keeps itself up to date. If an SGF file holds anything but the game that is
    /// taken up, it is first copied to a numbered name beside it.
    #[arg(long, value_name = "FILE")]
    board: Option<PathBuf>,

    /// Seat a GTP engine as Black, started by this shell command
    #[arg(long, value_name = "CMD")]
    black: Option<String>,

    /// Seat a GTP engine as White
    #[arg(long, value_name = "CMD")]
    white: Option<String>,

    /// Give up on an engine that takes longer than this to answer [default: 600]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_hyphen_values = true)]
    #[arg(default_value = "600", hide_default_value = true)]
    timeout: Duration,

    #[command(flatten)]
    game: GameArgs,
}

fn seconds(text: &str) -> Result<Duration> {
    (text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()))
        .filter(|time| !time.is_zero())
        .context("expected a number of seconds above 0, such as 30")
}

pub fn run(arguments: &[OsString], messages: &Messages) -> Result<()> {
    let Some(args) = usage::parse::<Args>(arguments)? else { return Ok(()) };
    messages.set_verbosity(args.game.verbosity());
    let (record, loaded_whole) = match args.file.as_deref() {
        Some(path) => {
            let (record, source) = args.game.load(path, messages)?;
            let is_whole = args.game.options().moves.is_none() && source.is_one_whole_record();
            (record, is_whole.then_some(path))
        }
        None => (Record::new(&args.game.options())?, None),
    };
    let engines = PerColour([args.black.as_deref(), args.white.as_deref()]);
    let session = Session::new(record, engines, args.timeout)?;
    if let Some(board) = &args.board
        && let Some(copy) = back_up(board, loaded_whole)?
    {
        let (board, copy) = (board.display(), copy.display());
        messages.note(&format_args!("{board}: the old record is kept in {copy}"));
    }
    let saver = Saver::new(args.board.as_deref(), session.record())?;
    let is_terminal = io::stdin().is_terminal();
    let console = Console::new(Box::new(io::stdin().lock()), Box::new(io::stdout()), is_terminal);
    let is_saved = play(session, console, saver, |text| messages.warning(text))?;
    if !is_saved {
        messages.fail();
    }
    Ok(())
}
