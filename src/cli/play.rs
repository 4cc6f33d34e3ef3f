//! `life play`: sets up the grid, the console and the files for the prompt.

use std::ffi::OsString;
use std::io::{self, BufReader, IsTerminal, Read};

use anyhow::{Context, Result};

use super::messages::Messages;
use super::session::GridArgs;
use super::usage;
use crate::interactive::{Console, FIRST_SIZE, Prompt};
use crate::run::{Item, Output, Timings};
use crate::system::interrupt;
use crate::system::terminal::editor::Editor;
use crate::system::terminal::{open_display, open_keyboard};

const EXAMPLES: &str = "\
Examples:
  life play                                 start on a random 20x20 grid
  life play -p glider --size 8 --wrap       start on a glider, on a torus
  life --random 40 | life play > kept.txt   keep the grid that you end on";

const AT_THE_PROMPT: &str = "At the prompt, Enter runs a generation and 'help' lists the rest.";

const DETAILS: &str = "\
At the prompt, Enter runs one generation and a number runs that many. The other commands are back \
[N], toggle X,Y, paste X,Y SOURCE, clear, rule [RULE], random, load FILE, save FILE, wrap, help and quit. Rulers number the columns and rows.

On quitting, which Ctrl-C does too, the grid goes to standard output unless that is the terminal. When FILE or --random \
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

pub fn run(arguments: &[OsString], messages: &Messages) -> Result<()> {
    let Some(Args { grid }) = usage::parse::<Args>(arguments)? else { return Ok(()) };
    let files = grid.open(FIRST_SIZE, messages)?;
    let Item { pattern, provenance } = files.first_grid()?;
    let console = console(files.input.source.reads_standard_input())?;
    let is_scripted = !console.is_terminal();
    let mut prompt = Prompt::new(pattern, provenance.style, files.settings, console, &files);
    prompt.run()?;
    if is_scripted && prompt.has_failed() {
        messages.fail();
    }
    if !io::stdout().is_terminal() {
        let (pattern, style) = prompt.board()?;
        files.write(Output::stdout()?, None, pattern, style)?;
    }
    let stepping = prompt.stepping_time();
    // A simulation tells the monitor of its engines when it is dropped.
    drop(prompt);
    messages.details(files.settings.monitor, Timings { stepping, ..Timings::default() });
    if is_scripted {
        // A script that was cut short must not pass for one that ran to its end.
        interrupt::pass_on();
    }
    Ok(())
}

/// Commands come from standard input unless the grid did, and answers go where they are typed.
fn console(grid_is_piped: bool) -> Result<Console> {
    let is_terminal = grid_is_piped || io::stdin().is_terminal();
    if is_terminal && let Some(editor) = Editor::open() {
        editor.end_at_ctrl_c();
        return Ok(Console::with_editor(editor, open_display()));
    }
    let commands: Box<dyn Read + Send> = if grid_is_piped {
        Box::new(open_keyboard().ok().context(
            "the grid came on standard input and there is no terminal to take commands from; \
             name the grid as FILE and pipe the commands in",
        )?)
    } else {
        Box::new(io::stdin())
    };
    let dialogue = if is_terminal { open_display() } else { Box::new(io::stderr()) };
    let commands = BufReader::new(interrupt::ending_at_ctrl_c(commands, is_terminal)?);
    Ok(Console::new(Box::new(commands), dialogue, is_terminal))
}
