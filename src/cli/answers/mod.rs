//! The commands that answer a question about each input with a report, and what they share.

pub mod census;
pub mod info;
mod merge;
mod survey;

use std::path::PathBuf;

use anyhow::{Result, bail};

use self::survey::Survey;
use super::formats::{ending, promised_by, report_promised_by};
use super::input::{Input, Purpose};
use super::messages::Messages;
use super::options::{InputArgs, MessageArgs, ResourceArgs, SpaceArgs};
use super::output::Output;
use crate::format::Format;
use crate::view::ReportFormat;
use crate::world::parse_count;

#[derive(Clone, Copy, clap::ValueEnum)]
enum ReportName {
    /// Columns for a person to read
    Table,
    /// A header, and a row for each record
    Csv,
    /// JSON Lines: an object for each record
    #[value(alias = "jsonl")]
    Json,
}

#[derive(clap::Args)]
struct QuestionArgs {
    /// Give up after N generations
    ///
    /// N may be spelled 1000, 1_000, 1,000, 1e9 or 2^40, and is at most 2^62.
    #[arg(short, long, value_name = "N", value_parser = parse_count, allow_hyphen_values = true)]
    #[arg(default_value = "1e6")]
    gens: u64,

    #[command(flatten)]
    space: SpaceArgs,

    #[command(flatten)]
    input: InputArgs,

    /// Write a table (the default), csv or json
    #[arg(short, long, value_name = "F", ignore_case = true, hide_possible_values = true)]
    to: Option<ReportName>,

    /// Write to FILE; .csv or .json chooses the format
    ///
    /// A further .gz compresses it. FILE is replaced whole, and only if every input was good.
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    messages: MessageArgs,

    #[command(flatten)]
    resources: ResourceArgs,
}

/// The checked plan of what to ask about, how long to try, and where to answer.
struct Question<'m> {
    survey: Survey<'m>,
    cap: u64,
    format: ReportFormat,
    output: Output,
}

impl QuestionArgs {
    /// `None` if there is only a terminal to read, where the examples have been shown instead.
    fn plan<'m>(self, examples: &str, messages: &'m Messages) -> Result<Option<Question<'m>>> {
        messages.set_verbosity(self.messages.verbosity());
        if self.input.is_only_a_terminal() {
            messages.usage(&format!(
                "life: no input; name a file, pipe one in or use --random\n\n\
                 {examples}\n\nFor the options, add -h.\n",
            ));
            return Ok(None);
        }
        let (format, settings) = (self.format()?, self.resources.settings()?);
        let input = Input::new(self.input, &self.space, Purpose::Run, settings, messages)?;
        let output = self.output.as_deref().map_or_else(Output::stdout, Output::create)?;
        output.check_suits(Format::Text)?;
        Ok(Some(Question {
            survey: Survey { input, settings, messages },
            cap: self.gens,
            format,
            output,
        }))
    }

    fn format(&self) -> Result<ReportFormat> {
        Ok(match (self.to, &self.output) {
            (Some(ReportName::Table), _) | (None, None) => ReportFormat::Table,
            (Some(ReportName::Csv), _) => ReportFormat::Csv,
            (Some(ReportName::Json), _) => ReportFormat::Json,
            (None, Some(path)) => match (report_promised_by(path), promised_by(path)) {
                (Some(format), _) => format,
                (None, Ok(None)) => ReportFormat::Table,
                _ if ending(path) == "txt" => ReportFormat::Table,
                _ => bail!(
                    "{}: a report does not suit this name; end it in .csv, .json or .txt",
                    path.display(),
                ),
            },
        })
    }
}
