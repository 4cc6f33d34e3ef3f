//! `life go play`: finds the game, the engines and the files for the prompt.

use std::cell::Cell;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Error, Result, anyhow, bail};

use super::options::GameArgs;
use super::session::{look, take_up};
use crate::cli::messages::Messages;
use crate::cli::usage;
use crate::go::gtp::Engine;
use crate::go::{self, Colour, PerColour, Record, picture};
use crate::interactive::Console;
use crate::interactive::go::{Host, Prompt, Table};
use crate::run::Output;
use crate::run::Reporter;
use crate::run::{ending, is_compressed};
use crate::view::explanation;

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
    let (record, is_whole_file) = match &args.file {
        Some(path) => {
            let (record, source) = take_up(path, &args.game, messages)?;
            (record, args.game.options().moves.is_none() && source.is_one_whole_record())
        }
        None => (Record::new(&args.game.options())?, false),
    };
    let seat = |colour: Colour, line: &Option<String>| {
        let start = |line| Engine::start(line, record.game(), args.timeout);
        line.as_deref().map(start).transpose().with_context(|| format!("{colour}'s engine"))
    };
    let engines = PerColour([seat(Colour::Black, &args.black)?, seat(Colour::White, &args.white)?]);
    let table = Table::new(record, engines);

    let files = Files { board: args.board.as_deref(), is_behind: Cell::new(false), messages };
    if let Some(board) = files.board {
        let is_board = |file: &Path| fs::canonicalize(file).ok() == fs::canonicalize(board).ok();
        if !(is_whole_file && args.file.as_deref().is_some_and(is_board)) {
            back_up(board, messages)?;
        }
        files.save(board, table.record())?;
    }
    let is_terminal = io::stdin().is_terminal();
    let console = Console::new(Box::new(io::stdin().lock()), Box::new(io::stdout()), is_terminal);
    let mut prompt = Prompt::new(table, console, look(), &files);
    prompt.run()?;
    if files.is_behind.get() || !is_terminal && prompt.has_failed() {
        messages.fail();
    }
    Ok(())
}

/// A record may be the only copy of a game; a diagram or a picture is only a view of one.
fn back_up(board: &Path, messages: &Messages) -> Result<()> {
    if ending(board) == "sgf" && board.metadata().is_ok_and(|old| old.is_file() && old.len() > 0) {
        let copy = numbered(board).and_then(|copy| fs::copy(board, &copy).map(|_| copy));
        let name = board.display();
        let copy = copy.with_context(|| format!("{name}: cannot keep a copy of the old record"))?;
        messages.note(&format_args!("{name}: the old record is kept in {}", copy.display()));
    }
    Ok(())
}

/// Makes an empty file under the first free name of `game-1.sgf`, `game-2.sgf` and so on.
fn numbered(path: &Path) -> io::Result<PathBuf> {
    let (plain, packing) =
        if is_compressed(path) { (path.with_extension(""), ".gz") } else { (path.into(), "") };
    let mut number = 1;
    loop {
        let mut name = plain.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}.sgf{packing}"));
        let fresh = path.with_file_name(name);
        match File::create_new(&fresh) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            made => return made.map(|_| fresh),
        }
    }
}

struct Files<'a> {
    board: Option<&'a Path>,
    /// The last attempt to write the board failed.
    is_behind: Cell<bool>,
    messages: &'a Messages,
}

impl Host for Files<'_> {
    fn publish(&self, record: &Record) {
        let saved = self.board.map_or(Ok(()), |board| self.save(board, record));
        self.is_behind.set(saved.is_err());
        if let Err(error) = saved {
            self.messages
                .warning(explanation(&error) + "; play goes on, so save the game elsewhere");
        }
    }

    fn save(&self, path: &Path, record: &Record) -> Result<()> {
        let write = match ending(path).as_str() {
            "sgf" => |out: &mut dyn io::Write, record: &Record| record.write_sgf(out),
            "svg" => picture::write_svg,
            "html" | "htm" => picture::write_page,
            ending @ ("png" | "gif" | "jpg" | "pdf" | "json") => bail!(
                "{}: cannot write .{ending} files; end the name in .txt, .sgf, .svg or .html",
                path.display(),
            ),
            _ => go::write_diagram,
        };
        let mut output = Output::create(path)?;
        output.write(|out| write(out, record))?;
        output.finish()
    }

    fn rescue(&self, record: &Record, error: Error) -> Error {
        let save_in = |folder: PathBuf| {
            let path = numbered(&folder.join("unfinished.sgf"))?;
            self.save(&path, record).map(|()| path)
        };
        let kept = match self.board {
            Some(board) if ending(board) == "sgf" && !self.is_behind.get() => Ok(board.into()),
            _ => save_in(PathBuf::new()).or_else(|_| save_in(std::env::temp_dir())),
        };
        match kept {
            Ok(path) => anyhow!("{error:#}; the game is kept: life go play {}", path.display()),
            Err(unsaved) => anyhow!("{error:#}; the game could not be kept: {unsaved:#}"),
        }
    }
}
