//! `life completions SHELL`: a script that completes commands and options.

use std::ffi::OsString;

use anyhow::Result;
use clap::builder::PossibleValuesParser;
use clap::{Command, CommandFactory};
use clap_complete::{Shell, generate};

use super::messages::Messages;
use super::{answers, check, filter, go, manual, patterns, play, search, usage};
use crate::format::library;
use crate::run::Output;

const EXAMPLES: &str = "\
Examples:
  life completions bash > ~/.local/share/bash-completion/completions/life
  life completions fish > ~/.config/fish/completions/life.fish
  life completions zsh > ~/.zfunc/_life";

/// Write a script that makes a shell complete life's commands and options
#[derive(clap::Parser)]
#[command(name = "life completions", before_help = EXAMPLES)]
struct Args {
    /// The shell to write it for
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn run(arguments: &[OsString], _: &Messages) -> Result<()> {
    let Some(Args { shell }) = usage::parse(arguments)? else { return Ok(()) };
    let mut all = filter::Args::command().disable_help_subcommand(true).subcommands([
        answers::InfoArgs::command().name("info"),
        answers::CensusArgs::command().name("census"),
        check::Args::command().name("check"),
        patterns::Args::command().name("patterns"),
        play::Args::command().name("play"),
        search::Args::command().name("search"),
        super::watch::Args::command().name("watch"),
        go::command(),
        manual::Args::command().name("manual"),
        Args::command().name("completions"),
    ]);
    // A name works whatever its punctuation, and hyphens need no quoting.
    let names = library::all()
        .map(|entry| &*entry.name.replace(|it: char| !it.is_ascii_alphanumeric(), "-").leak());
    let names = PossibleValuesParser::new(names);
    let offer_names = |command: Command| {
        command.mut_args(|arg| {
            if arg.get_id() == "pattern" { arg.value_parser(names.clone()) } else { arg }
        })
    };
    all = offer_names(all).mut_subcommands(offer_names);
    // The generator panics if a write fails, so it is given memory to write to.
    let mut script = Vec::new();
    generate(shell, &mut all, "life", &mut script);
    let mut output = Output::stdout()?;
    output.write(|out| out.write_all(&script))?;
    output.finish()
}
