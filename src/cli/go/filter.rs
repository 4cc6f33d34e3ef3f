//! `life go [OPTIONS] [FILE]...`: reads each game, plays it under the rules, and writes the board.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::dead_stones::Verdicts;
use super::options::{GameArgs, read_source};
use crate::cli::messages::{Messages, Status};
use crate::cli::usage;
use crate::go::{Agreement, Format, MoveRange, ReadError, Record, RecordSource};
use crate::interactive::go::format_of_name;
use crate::run::{Origin, Output, Reporter, Role, STANDARD_STREAM, check_no_loss, protect};
use crate::view::printable;

const EXAMPLES: &str = "\
Examples:
  echo D4 Q16 C16 | life go                  play three moves and show the board
  life go --moves 50 game.sgf                show a record after 50 moves
  life go --score --dead-stones gnugo g.sgf  count it, asking GNU Go what is dead
  life go game.sgf -o game.html              make a page that steps through it
  life go play --size 9 --white gnugo        play against GNU Go
  life go play --size 9 --board game.sgf     play at a prompt, saving each move
  life go watch game.sgf                     follow that game in another terminal";

const USAGE: &str = "life go [OPTIONS] [FILE]...
       life go play [OPTIONS] [FILE]
       life go watch [OPTIONS] FILE";

const DETAILS: &str = "\
Each FILE holds SGF, GIB, NGF, UGF or a page that life wrote; or points such as D4 Q16 pass, played in turn from Black; or a board as this \
command writes it, which points may follow. No FILE, or -, means standard input. Several games are \
treated one by one, in order.

The exit status is 0 for success, 1 for an illegal move, and 2 for bad usage, bad input or a failure \
to read or write.";

const ONE_PICTURE: &str = "a picture shows one game, so give them one at a time";

/// The board game Go: reads games, plays them under the rules and writes the board
#[derive(clap::Parser)]
#[command(name = "life go", version, before_help = EXAMPLES, override_usage = USAGE)]
#[command(after_long_help = DETAILS)]
pub struct Args {
    /// Games to read; none, or -, means standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    #[command(flatten)]
    game: GameArgs,

    /// The format to write [default: by the ending of --output, else board]
    #[arg(short, long, value_name = "F", ignore_case = true)]
    to: Option<FormatName>,

    /// Number the moves on an SVG board: all of them, or from A to B
    ///
    /// As in a printed record, captured stones stay on the board, and a move onto a point that is
    /// taken is listed below it.
    #[arg(long, value_name = "A..B", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "..", conflicts_with = "score")]
    numbers: Option<MoveRange>,

    /// Write the result, such as B+6.5, in place of the board
    ///
    /// An SGF record gives its own result, unless an option changes the game or the count.
    /// Otherwise it is counted, which needs --dead-stones unless the record marks them. In typed
    /// points and boards, every stone is alive unless it is named as dead.
    /// With several files, each result follows its file's name.
    #[arg(long, conflicts_with = "to")]
    score: bool,

    /// Count with these dead: points such as A1,T19, none, marked, gnugo or engine:CMD
    ///
    /// One stone names its chain. The word marked counts by the record's own marks, gnugo asks GNU
    /// Go, and engine:CMD asks the GTP engine that this shell command starts.
    /// Without --score, the agreement and its result go into the board or record that is written.
    #[arg(long, value_name = "WHICH")]
    dead_stones: Vec<String>,

    /// Count these chains as alive in seki: one stone of each
    ///
    /// Under Japanese rules their eyes are then worth nothing.
    #[arg(long, value_name = "POINTS")]
    seki: Vec<String>,

    /// Write to FILE, which may be the input
    ///
    /// FILE is replaced whole, and only if every game was good. A record is replaced only by
    /// the whole record.
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum FormatName {
    /// A diagram with coordinates, captures and the side to move, which reads back in
    Board,
    /// Bare rows, with . for an empty point, X for Black and O for White
    Text,
    /// The record, with its names, comments and variations
    Sgf,
    /// A picture of one game
    Svg,
    /// A page that steps through one game, with its comments
    Html,
}

pub fn run(arguments: &[OsString], messages: &Messages) -> Result<()> {
    let Some(mut args) = usage::parse::<Args>(arguments)? else { return Ok(()) };
    messages.set_verbosity(args.game.verbosity());
    if args.files.is_empty() && io::stdin().is_terminal() {
        messages.usage(&format!(
            "life: no game; name a file, pipe one in or use 'life go play'\n\n\
             {EXAMPLES}\n\nUsage: {USAGE}\n\nFor the options, see 'life go -h'.\n",
        ));
        return Ok(());
    } else if args.files.is_empty() {
        args.files.push(STANDARD_STREAM.into());
    }
    let mut filter = Filter::new(&args, messages)?;
    for path in &args.files {
        filter.process(path)?;
    }
    match messages.status() {
        Status::Success => filter.output.finish(),
        _ => filter.output.abandon(messages),
    }
}

struct Filter<'a> {
    args: &'a Args,
    verdicts: Verdicts,
    format: Format,
    output: Output,
    has_written: bool,
    messages: &'a Messages,
}

impl<'a> Filter<'a> {
    fn new(args: &'a Args, messages: &'a Messages) -> Result<Self> {
        let is_command = |path: &&PathBuf| (*path == "play" || *path == "watch") && !path.exists();
        if let Some(name) = args.files.iter().find(is_command) {
            bail!("a command's name comes first, as in: life go {} [OPTIONS]", name.display());
        }
        let verdicts = Verdicts::new(&args.dead_stones, &args.seki)?;
        let format = match (args.to, &args.output) {
            (Some(FormatName::Board), _) | (None, None) => Format::Diagram,
            (Some(FormatName::Text), _) => Format::Rows,
            (Some(FormatName::Sgf), _) => Format::Sgf,
            (Some(FormatName::Svg), _) => Format::Svg(None),
            (Some(FormatName::Html), _) => Format::Html { is_live: false },
            (None, Some(path)) => format_of_name(path, false)?,
        };
        let format = match (format, args.numbers) {
            (Format::Svg(_), numbers) => Format::Svg(numbers),
            (format, None) => format,
            _ => bail!(
                "--numbers is for a picture; add --to svg, or -o with a name that ends in .svg"
            ),
        };
        ensure!(
            !args.score || format == Format::Diagram,
            "--score writes only the result, which does not suit that name; end it in .txt",
        );
        ensure!(!format.is_picture() || args.files.len() == 1, "several files; {ONE_PICTURE}");
        args.files.iter().try_for_each(|path| protect(path, Role::Input))?;
        let output = match &args.output {
            None => Output::stdout()?,
            Some(path) if args.score || format.is_picture() || args.files.len() > 1 => {
                Output::create(path)?
            }
            Some(path) => Output::create_or_rewrite(path)?,
        };
        let format = if output.is_terminal() { format.for_terminal() } else { format };
        Ok(Self { args, verdicts, format, output, has_written: false, messages })
    }

    /// A bad game is reported, and the rest are done. Only trouble with the output is an error.
    fn process(&mut self, path: &Path) -> Result<()> {
        let Ok(source) = read_source(path).map_err(|error| self.messages.error(&error)) else {
            return Ok(());
        };
        if self.output.replaced_input().is_some() {
            check_no_loss(self.output.name(), self.loss(&source))?;
        }
        let options = self.args.game.options();
        let mut games = source.games(&options).zip(1..).peekable();
        while let Some((record, number)) = games.next() {
            let mut name = Origin::file(path).to_string();
            if number > 1 || games.peek().is_some() {
                ensure!(!self.format.is_picture(), "{name} holds several games; {ONE_PICTURE}");
                name += &format!(", game {number}");
            }
            match record.and_then(|record| Ok(self.count(record, &name)?)) {
                Ok((record, result)) => self.write(&record, result, &printable(&name))?,
                Err(ReadError::IllegalMove(error)) => {
                    let reason = format!("{name}: {error}; --lenient plays it as recorded");
                    self.messages.check_failed(Some(&reason));
                }
                Err(ReadError::Other(error)) => self.messages.error(&error.context(name)),
            }
        }
        Ok(())
    }

    /// What an input would lose if the output replaced it.
    fn loss(&self, source: &RecordSource) -> Option<&'static str> {
        match self.format {
            Format::Rows => Some("captures and side to move in this format"),
            Format::Diagram if source.is_sgf() => Some("record in this format"),
            _ if source.is_server_record() => Some("server's own fields and variations"),
            _ if source.is_sgf() && self.args.game.options().moves.is_some() => Some("later moves"),
            _ => None,
        }
    }

    /// Reports the notes, and counts the game if a flag asks for that. `--score` gives a result.
    fn count(&self, mut record: Record, name: &str) -> Result<(Record, Option<String>)> {
        self.args.game.report(&record, name, self.messages)?;
        if self.args.score {
            let result = self.score(&record, name)?;
            return Ok((record, Some(result)));
        }
        if self.verdicts.are_given() || record.has_outdated_result() && record.is_marked() {
            record.record_count(self.agreement(&record, name)?)?;
        } else if record.has_outdated_result() {
            self.messages.note(&format_args!(
                "{name}: the result is still the record's own; --dead-stones counts it under these options"
            ));
        }
        Ok((record, None))
    }

    fn score(&self, record: &Record, name: &str) -> Result<String> {
        if let Some(result) = record.standing_result().filter(|_| !self.verdicts.are_given()) {
            return Ok(printable(&result).into());
        }
        let outcome = record.game().count(&self.agreement(record, name)?)?.outcome;
        if let Some(result) = record.result_off_the_board() {
            let note = format!("{name}: the record's result is {result}; this counts the board");
            self.messages.note(&note);
        } else if let Some(result) = record.result().filter(|result| outcome.differs_from(result))
            && !record.has_outdated_result()
        {
            self.messages.note(&format_args!(
                "{name}: warning: this count is {outcome}, and the record says {result}; check the dead stones, the komi and the rules"
            ));
        }
        Ok(outcome.to_string())
    }

    fn agreement(&self, record: &Record, name: &str) -> Result<Agreement> {
        let warn =
            |text| self.messages.warning(format!("{name}: the engine of --dead-stones: {text}"));
        self.verdicts.agreement(record, warn)
    }

    fn write(&mut self, record: &Record, result: Option<String>, name: &str) -> Result<()> {
        let label = (self.args.files.len() > 1).then_some(name);
        let follows_another = std::mem::replace(&mut self.has_written, true);
        self.output.try_write(|out| match (&result, label) {
            (Some(result), Some(label)) => Ok(writeln!(out, "{label}: {result}")?),
            (Some(result), None) => Ok(writeln!(out, "{result}")?),
            (None, _) => self.format.write_among_others(out, record, label, follows_another),
        })?
    }
}
