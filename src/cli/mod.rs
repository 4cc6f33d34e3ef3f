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
#[cfg(test)]
mod manual;
mod messages;
mod options;
mod origin;
mod output;
mod pictures;
mod play;
mod progress;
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

use crate::system::memory::{self, Bytes};
use crate::system::{limits, shutdown};
use messages::{Messages, Status};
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

/// Holds the process to the budget that was asked for, or else to what the machine allows.
fn open_memory_account(asked: Option<u64>) {
    let budget = asked.unwrap_or_else(limits::budget);
    let amount = Bytes(budget.into());
    let message = format!(
        "life: out of memory, under a budget of {amount}; raise --max-memory or give it less to do\n"
    );
    shutdown::on_out_of_memory(message, Status::Trouble as i32);
    memory::set_budget(budget, limits::address_space());
}

/// A reader that has seen enough, as `head` does, is no failure.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
