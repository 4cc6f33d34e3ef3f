//! Parses the arguments with clap, prints help, and turns a usage error into one line.

use std::error::Error as _;
use std::ffi::{OsStr, OsString};

use anyhow::{Result, anyhow};
use clap::ValueEnum;
use clap::error::{ContextKind, ErrorKind};

use crate::run::Output;

/// The help of every command opens with its summary and examples.
const HELP_TEMPLATE: &str =
    "{about}\n\n{before-help}{usage-heading} {usage}\n\n{options}{after-help}";

/// The filter has no name: it runs when the first argument is none of these.
#[derive(Clone, Copy, ValueEnum)]
pub enum CommandName {
    Census,
    Check,
    Completions,
    Go,
    Info,
    Patterns,
    Play,
    Search,
    Watch,
}

impl CommandName {
    pub fn of(argument: &OsStr) -> Option<Self> {
        Self::from_str(argument.to_str()?, false).ok()
    }
}

/// What was typed, or `None` if that asked for help or the version, which is then printed.
pub fn parse<Args: clap::Parser>(arguments: &[OsString]) -> Result<Option<Args>> {
    Ok(parse_with_order(arguments)?.map(|(args, _)| args))
}

/// Like `parse`, with the matches that tell in which order the arguments came.
pub fn parse_with_order<Args: clap::Parser>(
    arguments: &[OsString],
) -> Result<Option<(Args, clap::ArgMatches)>> {
    let mut command = Args::command()
        .no_binary_name(true)
        .args_override_self(true)
        .max_term_width(100)
        .help_template(HELP_TEMPLATE);
    let parsed = command.try_get_matches_from_mut(arguments);
    match parsed.and_then(|matches| Ok((Args::from_arg_matches(&matches)?, matches))) {
        Ok(parsed) => Ok(Some(parsed)),
        Err(slip) if slip.use_stderr() => Err(anyhow!(one_line(&slip, command.get_name()))),
        Err(help) => {
            let mut output = Output::stdout()?;
            output.write(|out| write!(out, "{help}"))?;
            output.finish().map(|()| None)
        }
    }
}

fn one_line(slip: &clap::Error, command: &str) -> String {
    let part = |kind| slip.get(kind).map(ToString::to_string).filter(|text| !text.is_empty());
    let argument = part(ContextKind::InvalidArg).unwrap_or_default();
    let flag = argument.split(' ').next().unwrap_or_default();
    let value = part(ContextKind::InvalidValue);
    let see_help = format!("see '{command} --help'");
    match (slip.kind(), value, slip.source()) {
        (ErrorKind::ValueValidation, value, Some(remedy)) => {
            format!("{flag}: found '{}'; {remedy}", value.unwrap_or_default())
        }
        (ErrorKind::InvalidValue, None, _) => format!("{flag} needs a value, as in {argument}"),
        (ErrorKind::InvalidValue, Some(value), _) => {
            let choices = part(ContextKind::ValidValue).unwrap_or_default();
            format!("{flag}: found '{value}'; expected one of: {choices}")
        }
        (ErrorKind::UnknownArgument, ..) => match part(ContextKind::SuggestedArg) {
            Some(similar) => format!("there is no option {argument}; did you mean {similar}?"),
            None => format!("there is no option {argument}; {see_help}"),
        },
        (ErrorKind::MissingRequiredArgument, ..) => format!("{argument} is missing; {see_help}"),
        (ErrorKind::ArgumentConflict, ..) => {
            let other = part(ContextKind::PriorArg).unwrap_or_default();
            let other = other.split(" <").next().unwrap_or_default();
            format!("{flag} cannot be used with {other}; give only one of them")
        }
        _ => {
            let text = slip.to_string();
            let first_line = text.lines().next().unwrap_or_default();
            format!("{}; {see_help}", first_line.trim_start_matches("error: "))
        }
    }
}
