//! The command line: the only floor that knows flags, files and exit statuses.
//!
//! Each command takes its arguments in two stages. clap holds what was typed,
//! and one function turns that into a checked plan; nothing deeper sees a flag.

mod answers;
#[cfg_attr(not(feature = "extras"), path = "no_completions.rs")]
mod completions;
mod course;
mod expect;
mod feed;
mod filter;
mod formats;
mod go;
mod input;
#[cfg_attr(not(all(unix, feature = "extras")), path = "no_interrupt.rs")]
mod interrupt;
mod machine;
#[cfg(test)]
mod manual;
mod messages;
mod options;
mod origin;
mod output;
mod pictures;
mod play;
mod progress;
mod replace;
mod runs;
mod session;
mod sink;
mod space;
mod sweep;
mod timings;
mod usage;
mod values;
#[cfg_attr(not(all(unix, feature = "extras")), path = "no_watch.rs")]
mod watch;

use std::ffi::OsString;
use std::io;
use std::process::ExitCode;

use anyhow::Result;

use messages::Messages;
use usage::CommandName;

/// Runs the command, and is the one door out.
pub fn main() -> ExitCode {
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
        Some(CommandName::Census) => answers::census::run,
        Some(CommandName::Completions) => completions::run,
        Some(CommandName::Go) => go::run,
        Some(CommandName::Info) => answers::info::run,
        Some(CommandName::Play) => play::run,
        Some(CommandName::Watch) => watch::run,
        None => return filter::run(arguments, messages),
    };
    command(&arguments[1..], messages)
}

/// A reader that has seen enough, as `head` does, is no failure.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
