//! `life play`: finds the grid, the person and the files for the prompt.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::formats::{self, Target, following, promised_by};
use super::input::{Input, Item, Purpose, fresh_seed};
use super::messages::Messages;
use super::options::{InputArgs, MessageArgs, ResourceArgs, SpaceArgs};
use super::origin::STANDARD_STREAM;
use super::output::Output;
use super::space::suits_any_size;
use super::{pictures, usage};
use crate::engine::Settings;
use crate::format::{Format, Subject};
use crate::interactive::{Console, FIRST_SIZE, Host, Prompt, Style};
use crate::world::{Grid, Pattern, Size, Space};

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
    grid: GridArgs,
}

// The options of the commands in which a person works on one grid.
#[derive(clap::Args)]
pub struct GridArgs {
    #[command(flatten)]
    space: SpaceArgs,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    messages: MessageArgs,

    #[command(flatten)]
    resources: ResourceArgs,
}

impl GridArgs {
    /// Takes in the options. Where no grid is given, asks for a random one of `size`.
    pub fn settle(&mut self, size: Size, messages: &Messages) -> Result<Settings> {
        messages.set_verbosity(self.messages.verbosity());
        let (placement, settings) = (self.space.placement()?, self.resources.settings()?);
        let names_no_grid = self.input.files.is_empty() && self.input.random.is_none();
        if names_no_grid && (self.input.seed.is_some() || !stdin_holds_data()?) {
            self.input.random = Some(placement.size.unwrap_or(size));
        }
        Ok(settings)
    }

    pub fn open(self, settings: Settings, messages: &Messages) -> Result<Input<'_>> {
        Input::new(self.input, &self.space, Purpose::Run, settings, messages)
    }
}

pub fn run(arguments: &[OsString], messages: &Messages) -> Result<()> {
    let Some(Args { grid: mut args }) = usage::parse::<Args>(arguments)? else { return Ok(()) };
    let settings = args.settle(FIRST_SIZE, messages)?;
    let grid_is_piped =
        args.input.random.is_none() && args.input.files.iter().all(|path| path == STANDARD_STREAM);
    let input = args.open(settings, messages)?;
    ensure!(!input.has_several_origins(), "play takes one grid; name one file or one seed");

    let files = Files { input: &input, messages, settings };
    let Item { pattern, provenance } = files.first_of(input.items())?;
    let console = console(grid_is_piped)?;
    let is_scripted = !console.is_terminal();
    let mut prompt = Prompt::new(pattern, provenance.style, settings, console, &files);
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
    let (pattern, style) = prompt.board()?;
    files.write(Output::stdout()?, None, pattern, style)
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

pub struct Files<'a> {
    pub input: &'a Input<'a>,
    pub messages: &'a Messages,
    pub settings: Settings,
}

impl Files<'_> {
    pub fn first_of<'i>(
        &self,
        mut items: impl Iterator<Item = Result<Item<'i>>>,
    ) -> Result<Item<'i>> {
        let item = items.next().context("the input holds no grid")??;
        if item.provenance.in_stream {
            let origin = item.provenance.origin;
            self.messages.note(format_args!("{origin}: playing the first of several grids"));
        }
        Ok(item)
    }

    fn write(
        &self,
        mut output: Output,
        format: Option<Format>,
        pattern: &Pattern,
        style: &Style,
    ) -> Result<()> {
        let format = format.unwrap_or(following(style.format));
        let Pattern { space, rule, generation, .. } = *pattern;
        let Style { credits, notation, .. } = style;
        let subject = Subject {
            view: pattern.view(),
            space,
            rule,
            generation,
            credits,
            notation,
            heading: None,
        };
        output.check_suits(format)?;
        output.try_write(|out| formats::write(out, format, &subject, self.settings))?;
        output.finish()
    }
}

impl Host for Files<'_> {
    fn load(&self, path: &Path, present: Space) -> Result<(Pattern, Style)> {
        ensure!(path != STANDARD_STREAM, "cannot load from standard input; name a file");
        let Item { mut pattern, provenance } = self.first_of(self.input.read(path))?;
        if let (Space::Finite(size, edges), Space::Finite(old_size, old_edges)) =
            (&mut pattern.space, present)
            && !provenance.declares_grid
            && (*size == old_size || suits_any_size(old_edges))
        {
            *edges = old_edges;
        }
        Ok((pattern, provenance.style))
    }

    fn save(&self, path: &Path, pattern: &Pattern, style: &Style) -> Result<()> {
        let format = match promised_by(path)? {
            Some(Target::Picture(format)) => {
                return pictures::save(path, format, pattern, self.settings.budget);
            }
            Some(Target::Pattern(format)) => Some(format),
            None => None,
        };
        self.write(Output::create(path)?, format, pattern, style)
    }

    fn random(&self, size: Size) -> Result<(Grid, u64)> {
        let seed = fresh_seed()?;
        Ok((self.input.soup(size, seed)?, seed))
    }
}
