//! `life go play`: turns the flags into a game, its engines and its file, and starts the prompt.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::options::GameArgs;
use crate::cli::messages::Messages;
use crate::cli::usage;
use crate::go::{PerColour, Record};
use crate::interactive::Console;
use crate::interactive::go::{Saver, Session, Unsaved, format_of_name, play, play_match};
use crate::run::{Reporter, Role, Template, protect};
use crate::system::terminal::editor::Editor;
use crate::world::parse_count;

const EXAMPLES: &str = "\
Examples:
  life go play --size 9                     two people, on a small board
  life go play --board game.html            and a board to open in a browser
  life go play game.sgf --board game.sgf    take up a game, saving each move
  life go play --size 9 --white gnugo       against GNU Go
  life go play --size 9 --black gnugo --white gnugo --games 4 -O '{n:02}.sgf'";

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
    /// for a page that keeps itself up to date. If FILE holds anything that this game would
    /// not keep, it is first copied to a numbered name beside it.
    #[arg(long, value_name = "FILE")]
    board: Option<PathBuf>,

    /// Seat a GTP engine as Black, started by this shell command, or just gnugo
    ///
    /// That bare word finds GNU Go, also in /usr/games, and starts it under the game's rules.
    #[arg(long, value_name = "CMD")]
    black: Option<String>,

    /// Seat a GTP engine as White
    #[arg(long, value_name = "CMD")]
    white: Option<String>,

    /// Have two engines play N games, changing colours, with a row of CSV for each
    ///
    /// The columns are game, black, white, result and moves. Each game starts from FILE, if one is
    /// given. The engine of --black is Black in the odd games.
    #[arg(long, value_name = "N", value_parser = games, requires_all = ["black", "white"])]
    games: Option<u64>,

    /// Keep each game of a match in a file of its own
    ///
    /// In TEMPLATE, {n:03} counts the games from 001, or from 1 without the :03. Folders are made,
    /// and the ending chooses the format as for --board.
    #[arg(short = 'O', long, value_name = "TEMPLATE", requires = "games")]
    output_each: Option<Template>,

    /// Give up on an engine that takes longer than this to answer [default: 600]
    #[arg(long, value_name = "SECONDS", value_parser = crate::cli::values::seconds, allow_hyphen_values = true)]
    #[arg(default_value = "600", hide_default_value = true)]
    timeout: Duration,

    #[command(flatten)]
    game: GameArgs,
}

fn games(text: &str) -> Result<u64> {
    parse_count(text)
        .ok()
        .filter(|&games| games > 0)
        .context("expected a number of games, such as 10")
}

pub fn run(arguments: &[OsString], messages: &Messages) -> Result<()> {
    let Some(args) = usage::parse::<Args>(arguments)? else { return Ok(()) };
    messages.set_verbosity(args.game.verbosity());
    if let Some(template) = &args.output_each {
        let [first, second] = [1, 2].map(|number| template.numbered("game", number));
        format_of_name(&first, false)?;
        let is_distinct = args.games == Some(1) || first != second;
        ensure!(is_distinct, "--output-each gives every game one name; put {{n}} in it");
    }
    if let Some(path) = &args.file {
        protect(path, Role::Input)?;
    }
    let loaded = args.file.as_deref().map(|path| args.game.load(path, None, messages));
    let (record, source) = loaded.transpose()?.unzip();
    let options = args.game.options();
    let opening = || match &source {
        Some(source) => Ok(source.first_game(&options)?.0),
        None => Record::new(&options),
    };
    let is_whole = options.moves.is_none() && args.games.is_none();
    let is_whole = is_whole && source.as_ref().is_some_and(|it| it.is_one_whole_record());
    let loaded_whole = args.file.as_deref().filter(|_| is_whole);
    let engines = PerColour([args.black.as_deref(), args.white.as_deref()]);
    let warn = |text| messages.warning(text);
    let session = Session::new(record.map_or_else(opening, Ok)?, engines, args.timeout, warn)?;
    let is_terminal = io::stdin().is_terminal();
    // The file is named even under --quiet, or the game would be as good as lost.
    let tell = |text| Messages::default().warning(text);
    let unsaved =
        (is_terminal && session.has_people()).then(|| Unsaved::new(session.record(), tell));
    let note = |text: String| messages.note(&text);
    let board = args.board.as_deref();
    let saver = Saver::new(board, session.record(), loaded_whole, unsaved.transpose()?, &note)?;
    if let Some(games) = args.games {
        let [first, second] =
            play_match(session, saver, games, args.output_each.as_ref(), opening)?;
        let tally = format!("the engine of --black won {first}, and that of --white {second}");
        messages.note(&format_args!("of {games} played, {tally}"));
        return Ok(());
    }
    drop(source);
    let is_edited = is_terminal && io::stdout().is_terminal() && session.has_people();
    let console = match is_edited.then(Editor::open).flatten() {
        Some(editor) => Console::with_editor(editor, Box::new(io::stdout())),
        None => Console::new(Box::new(io::stdin().lock()), Box::new(io::stdout()), is_terminal),
    };
    let is_saved = play(session, console, saver, warn)?;
    if !is_saved {
        messages.fail();
    }
    Ok(())
}
