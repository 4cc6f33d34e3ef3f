//! The command line: the only floor that knows flags and exit statuses.
//!
//! Each command takes its arguments in two stages. clap holds what was typed,
//! and one function turns that into a checked plan; nothing deeper sees a flag.
//!
//! A flag's comment is its help: the first paragraph for `-h`, and all of it for `--help` and the manual.

mod answers;
mod check;
#[cfg_attr(not(feature = "extras"), path = "no_completions.rs")]
mod completions;
mod filter;
mod formats;
mod go;
mod groups;
mod input;
mod manual;
#[cfg(test)]
mod manual_tests;
mod messages;
mod options;
mod patterns;
mod pictures;
mod placing;
mod play;
mod search;
mod session;
mod space;
mod theme;
mod usage;
mod values;
#[cfg_attr(not(feature = "extras"), path = "no_watch.rs")]
mod watch;

use std::ffi::OsString;
use std::io;
use std::process::ExitCode;

use anyhow::Result;

use crate::run::{OutputError, Reporter};
use crate::system::shutdown;
use messages::Messages;
use usage::CommandName;

/// Runs the command, and turns its outcome into a message and an exit status.
pub fn main() -> ExitCode {
    shutdown::exit_on_panic();
    let arguments: Vec<OsString> = std::env::args_os().skip(1).collect();
    let messages = Messages::default();
    if let Err(error) = run(&arguments, &messages)
        && !is_closed_pipe(&error)
    {
        messages.error(&error);
    }
    ExitCode::from(messages.status() as u8)
}

fn run(arguments: &[OsString], messages: &Messages) -> Result<()> {
    let command = match arguments.first().and_then(|name| CommandName::of(name)) {
        Some(CommandName::Census) => answers::census,
        Some(CommandName::Check) => check::run,
        Some(CommandName::Completions) => completions::run,
        Some(CommandName::Go) => go::run,
        Some(CommandName::Info) => answers::info,
        Some(CommandName::Manual) => manual::run,
        Some(CommandName::Patterns) => patterns::run,
        Some(CommandName::Play) => play::run,
        Some(CommandName::Search) => search::run,
        Some(CommandName::Watch) => watch::run,
        None => return filter::run(arguments, messages),
    };
    command(&arguments[1..], messages)
}

/// Whether the reader closed the pipe, as `head` does, which is not a failure. The prompts write
/// without an `Output`, so their errors are checked too.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let is_broken = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    matches!(error.downcast_ref(), Some(OutputError::ClosedPipe))
        || error.downcast_ref().is_some_and(is_broken)
}
