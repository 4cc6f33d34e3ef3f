//! `life play`: finds the grid, the person and the files for the prompt.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::input::{Input, Item, Purpose, STANDARD_STREAM, fresh_seed};
use super::messages::Messages;
use super::options::{InputArgs, MessageArgs, ResourceArgs, SpaceArgs};
use super::output::{Output, check_name_suits_text};
use super::usage;
use crate::format::{Notation, write_text};
use crate::interactive::{Console, Host, Prompt};
use crate::world::{Grid, Pattern, Size};

const DEFAULT_SIZE: Size = Size::new(20, 20);

const EXAMPLES: &str = "\
Examples:
  life play                                 start on a random 20x20 grid
  life play --wrap glider.txt               start on a file, as a torus
  life --random 40 | life play > kept.txt   keep the grid that you end on";

const AT_THE_PROMPT: &str = "At the prompt, Enter runs a generation and 'help' lists the rest.";

const DETAILS: &str = "\
At the prompt, Enter runs one generation and a number runs that many. The other commands are back \
[N], toggle X,Y, random, load FILE, save FILE, wrap, help and quit.

On quitting, the grid goes to standard output unless that is the terminal. When FILE or --random \
gives the grid, commands may be piped in, and the dialogue then goes to standard error.";

/// Step through a grid at a prompt
#[derive(clap::Parser)]
#[command(name = "life play", before_help = EXAMPLES, override_usage = "life play [OPTIONS] [FILE]")]
#[command(after_help = AT_THE_PROMPT, after_long_help = DETAILS)]
#[command(mut_arg("seed", |seed| seed.help("The random grid's seed").long_help(None)))]
pub struct Args {
    #[command(flatten)]
    space: SpaceArgs,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    messages: MessageArgs,

    #[command(flatten)]
    resources: ResourceArgs,
}

pub fn run(arguments: &[OsString], messages: &Messages) -> Result<()> {
    let Some(mut args) = usage::parse::<Args>(arguments)? else { return Ok(()) };
    messages.set_verbosity(args.messages.verbosity());
    let (placement, settings) = (args.space.placement()?, args.resources.settings()?);
    let names_no_grid = args.input.files.is_empty() && args.input.random.is_none();
    if names_no_grid && (args.input.seed.is_some() || !stdin_holds_data()?) {
        args.input.random = Some(placement.size.unwrap_or(DEFAULT_SIZE));
    }
    let grid_is_piped =
        args.input.random.is_none() && args.input.files.iter().all(|path| path == STANDARD_STREAM);
    let input = Input::new(args.input, placement, Purpose::Run, settings, messages)?;
    ensure!(!input.has_several_origins(), "play takes one grid; name one file or one seed");

    let files = Files { input: &input, messages };
    let (pattern, notation) = files.first_of(input.items())?;
    let console = console(grid_is_piped)?;
    let is_scripted = !console.is_terminal();
    let mut prompt = Prompt::new(pattern, notation, settings, console, &files);
    prompt.run()?;
    if is_scripted && prompt.has_failed() {
        messages.fail();
    }
    if let Some((engine, time)) = prompt.work_done() {
        messages.detail(format_args!("engine: {engine}"));
        messages.detail(format_args!("stepping took {:.6} s", time.as_secs_f64()));
    }
    if io::stdout().is_terminal() {
        return Ok(());
    }
    let (grid, notation) = prompt.board();
    write_grid(Output::stdout()?, grid, notation)
}

fn stdin_holds_data() -> Result<bool> {
    let mut stdin = io::stdin().lock();
    Ok(!stdin.is_terminal() && !stdin.fill_buf().context("standard input")?.is_empty())
}

/// Commands come from standard input unless the grid did, and answers go where they are typed.
fn console(grid_is_piped: bool) -> Result<Console> {
    let terminal = || File::options().read(true).write(true).open("/dev/tty");
    let is_terminal = grid_is_piped || io::stdin().is_terminal();
    let commands: Box<dyn BufRead> = if grid_is_piped {
        Box::new(BufReader::new(terminal().ok().context(
            "the grid came on standard input and there is no terminal to take commands from; \
             name the grid as FILE and pipe the commands in",
        )?))
    } else {
        Box::new(io::stdin().lock())
    };
    let dialogue: Box<dyn Write> = match is_terminal.then(terminal) {
        Some(Ok(terminal)) => Box::new(terminal),
        _ => Box::new(io::stderr()),
    };
    Ok(Console::new(commands, dialogue, is_terminal))
}

fn write_grid(mut output: Output, pattern: &Pattern, notation: &Notation) -> Result<()> {
    output.write(|out| write_text(out, pattern.view(), notation))?;
    output.finish()
}

struct Files<'a> {
    input: &'a Input<'a>,
    messages: &'a Messages,
}

impl Files<'_> {
    fn first_of<'i>(
        &self,
        mut items: impl Iterator<Item = Result<Item<'i>>>,
    ) -> Result<(Pattern, Notation)> {
        let Item { pattern, provenance } = items.next().context("the input holds no grid")??;
        if provenance.in_stream {
            let origin = provenance.origin;
            self.messages.note(format_args!("{origin}: playing the first of several grids"));
        }
        Ok((pattern, provenance.notation))
    }
}

impl Host for Files<'_> {
    fn load(&self, path: &Path) -> Result<(Pattern, Notation)> {
        ensure!(path != STANDARD_STREAM, "cannot load from standard input; name a file");
        self.first_of(self.input.read(path))
    }

    fn save(&self, path: &Path, pattern: &Pattern, notation: &Notation) -> Result<()> {
        check_name_suits_text(path)?;
        write_grid(Output::create(path)?, pattern, notation)
    }

    fn random(&self, size: Size) -> Result<(Grid, u64)> {
        let seed = fresh_seed()?;
        Ok((self.input.soup(size, seed)?, seed))
    }
}
