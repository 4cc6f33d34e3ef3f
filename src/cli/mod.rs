//! The command line: the only floor that knows flags, files and exit statuses.
//!
//! Each command takes its arguments in two stages. clap holds what was typed,
//! and one function turns that into a checked plan; nothing deeper sees a flag.

mod answers;
#[cfg_attr(not(feature = "extras"), path = "no_completions.rs")]
mod completions;
mod expect;
mod feed;
mod filter;
mod formats;
mod go;
mod input;
#[cfg_attr(not(all(unix, feature = "extras")), path = "no_interrupt.rs")]
mod interrupt;
mod length;
mod machine;
#[cfg(test)]
mod manual;
mod messages;
mod options;
mod output;
mod pictures;
mod play;
mod progress;
mod replace;
mod runs;
mod sink;
mod space;
mod sweep;
mod usage;
mod values;
#[cfg_attr(not(all(unix, feature = "extras")), path = "no_watch.rs")]
mod watch;

use std::ffi::{OsStr, OsString};
use std::io;
use std::process::ExitCode;

use anyhow::Result;

use messages::Messages;

/// Ordered so that the worst outcome of a run is the greatest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    #[default]
    Success = 0,
    /// A check said no, as to an illegal move.
    Refused = 1,
    /// Bad usage, bad input or a failure to read or write.
    Trouble = 2,
}

/// Takes the arguments that follow its name.
type Command = fn(&[OsString], &Messages) -> Result<()>;

/// The filter has no name: it runs when the first argument is none of these.
fn command_named(name: &OsStr) -> Option<Command> {
    match name.to_str()? {
        "census" => Some(answers::census::run),
        "completions" => Some(completions::run),
        "go" => Some(go::run),
        "info" => Some(answers::info::run),
        "play" => Some(play::run),
        "watch" => Some(watch::run),
        _ => None,
    }
}

/// Runs the command, and is the one door out.
pub fn main() -> ExitCode {
    let arguments: Vec<OsString> = std::env::args_os().skip(1).collect();
    let messages = Messages::default();
    let outcome = match arguments.first().and_then(|name| command_named(name)) {
        Some(command) => command(&arguments[1..], &messages),
        None => filter::run(&arguments, &messages),
    };
    if let Err(error) = outcome
        && !is_closed_pipe(&error)
    {
        messages.error(&error);
    }
    ExitCode::from(messages.status() as u8)
}

/// A reader that has seen enough, as `head` does, is no failure.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
