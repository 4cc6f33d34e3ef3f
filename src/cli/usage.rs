//! Parses the arguments with clap, prints help, and turns a usage error into one line.

use std::error::Error as _;
use std::ffi::{OsStr, OsString};

use anyhow::{Result, anyhow};
use clap::builder::Resettable;
use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, Command, ValueEnum};

use super::groups::grouped;
use crate::run::Output;

/// The help of every command opens with its summary and examples.
const HELP_TEMPLATE: &str =
    "{about}\n\n{before-help}{usage-heading} {usage}\n\n{options}{after-help}";
const FULL_HELP_TEMPLATE: &str =
    "{about}\n\n{before-help}{usage-heading} {usage}\n\n{all-args}{after-help}";
const WIDEST_HELP: usize = 100;

/// The filter has no name: it runs when the first argument is none of these.
#[derive(Clone, Copy, ValueEnum)]
pub enum CommandName {
    Census,
    Check,
    Completions,
    Go,
    Info,
    Manual,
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
        .max_term_width(WIDEST_HELP)
        .help_template(HELP_TEMPLATE);
    let parsed = command.try_get_matches_from_mut(arguments);
    match parsed.and_then(|matches| Ok((Args::from_arg_matches(&matches)?, matches))) {
        Ok(parsed) => Ok(Some(parsed)),
        Err(slip) if slip.use_stderr() => Err(anyhow!(one_line(&slip, command.get_name()))),
        Err(help) => {
            let is_full =
                help.kind() == ErrorKind::DisplayHelp && arguments.iter().any(|it| it == "--help");
            let help = if is_full { full_help(Args::command()) } else { help.to_string() };
            let mut output = Output::stdout()?;
            output.write(|out| write!(out, "{help}"))?;
            output.finish().map(|()| None)
        }
    }
}

/// Every option with all that is said of it, in groups. clap's own long help would take three
/// lines more for each.
fn full_help(command: Command) -> String {
    let ending = command.get_after_long_help().or(command.get_after_help()).cloned();
    let mut command = grouped(command)
        .mut_args(|option| in_one_paragraph(option).long_help(None).hide_short_help(false))
        .after_help(Resettable::from(ending))
        .max_term_width(WIDEST_HELP)
        .help_template(FULL_HELP_TEMPLATE);
    command.build();
    command
        .mut_arg("help", |it| it.help("Print the everyday options, or with --help all of them"))
        .render_help()
        .to_string()
}

/// Makes the short help of an option say all that its long help does, and what each value means.
fn in_one_paragraph(option: Arg) -> Arg {
    let text = option.get_long_help().or(option.get_help()).map(ToString::to_string);
    let mut text = text.unwrap_or_default().replacen("\n\n", ". ", 1).replace("\n\n", " ");
    if !option.get_action().takes_values() || option.is_hide_possible_values_set() {
        return option.help(text);
    }
    let values = option.get_possible_values();
    for value in values.iter().filter(|value| !value.is_hide_set()) {
        let is_default = option.get_default_values().iter().any(|it| it == value.get_name());
        let default = if is_default { " (the default)" } else { "" };
        let meaning = value.get_help().map(|help| format!(": {help}")).unwrap_or_default();
        text += &format!("\n  {}{default}{meaning}", value.get_name());
    }
    option.help(text).hide_possible_values(true).hide_default_value(!values.is_empty())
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
