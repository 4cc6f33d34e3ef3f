//! `life check [OPTIONS] -- COMMAND [ARG]...`: tests another Life program.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;

use super::formats::{FormatName, verdict_format_of};
use super::messages::{Messages, Verbosity};
use super::options::default_settings;
use super::{usage, values};
use crate::check::{CheckPlan, CommandLine, Sizes, StartNotation, VerdictFormat, check_program};
use crate::format::{Format, Notation, ReadOptions, Symbol};
use crate::rule::{Rule, RuleChoice};
use crate::run::{Origin, Output, Role, Template, protect};
use crate::view::ReportFormat;
use crate::world::{Size, Space, Topology, parse_count};

const EXAMPLES: &str = "\
Examples:
  life check -- python3 life.py {file} {gens}       it reads a file, and is told how far to go
  life check --wrap --like sample.txt -- ./life     it reads its own notation from standard input
  life check -o junit.xml -- java Life {file} {out} it writes a file; keep a report for CI";

const DETAILS: &str = "\
COMMAND is run with no shell, once for each start. In its arguments {file} is the start, which is \
otherwise on standard input; {out} is a file for the result, which is otherwise looked for in \
standard output; and {gens}, {width} and {height} are numbers. This is no sandbox: the program can \
do all that you can.

The exit status is 0 if every answer is right, 1 if any is not, and 2 for bad usage or a COMMAND \
that cannot be started.";

#[derive(Clone, Copy, ValueEnum)]
enum ReportName {
    Junit,
    Tap,
    Csv,
    Json,
}

/// Test any Life program: make starts, run it on them, and name its mistake
#[derive(clap::Parser)]
#[command(name = "life check", before_help = EXAMPLES, after_long_help = DETAILS)]
#[command(override_usage = "life check [OPTIONS] -- COMMAND [ARG]...")]
pub struct Args {
    /// The program, and its arguments
    #[arg(value_name = "COMMAND", required = true, trailing_var_arg = true)]
    command: Vec<OsString>,

    /// Its edges should wrap, making a torus
    #[arg(short, long, alias = "torus", conflicts_with = "bounded")]
    wrap: bool,

    /// The cells beyond its edges should be dead, which is the default
    #[arg(long, hide_short_help = true)]
    bounded: bool,

    /// It should run this rule [default: B3/S23]
    #[arg(short, long, value_name = "RULE", value_parser = values::rule)]
    rule: Option<RuleChoice>,

    /// Without {gens}, it runs N generations [default: 1]
    #[arg(short, long, value_name = "N", value_parser = parse_count, allow_hyphen_values = true)]
    #[arg(aliases = ["steps", "generations"])]
    gens: Option<u64>,

    /// Write the starts as this sample is written
    ///
    /// Its symbols, separators, format and the lines around its rows are copied, with each start's
    /// size in place of its own. Those lines may also have {width}, {height} and {gens}.
    #[arg(long, value_name = "FILE", conflicts_with = "start_as")]
    like: Option<PathBuf>,

    /// Write the starts in this format [default: text]
    ///
    /// F is text, cells, csv, json, rle, life105, life106, coordinates, mc, pbm, pgm or npy.
    #[arg(long, value_name = "F", ignore_case = true, hide_possible_values = true)]
    start_as: Option<FormatName>,

    /// The symbol for a live cell [default: O]
    ///
    /// It is written in the starts, and accepted in the answers.
    #[arg(long, value_name = "C", value_parser = values::symbol)]
    alive: Option<Symbol>,

    /// The symbol for a dead cell [default: .]
    #[arg(long, value_name = "C", value_parser = values::symbol)]
    dead: Option<Symbol>,

    /// Give it only grids of W columns and H rows
    #[arg(long, value_name = "WxH", allow_hyphen_values = true, conflicts_with = "min_size")]
    size: Option<Size>,

    /// Give it no grid that is narrower or lower than this
    #[arg(long, value_name = "WxH", allow_hyphen_values = true)]
    min_size: Option<Size>,

    /// Give it only square grids
    #[arg(long, conflicts_with = "size")]
    square: bool,

    /// End a run that takes longer than this [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, allow_hyphen_values = true)]
    #[arg(default_value = "10", hide_default_value = true)]
    timeout: Duration,

    /// Write a report: junit, tap, csv or json
    #[arg(short, long, value_name = "F", ignore_case = true, hide_possible_values = true)]
    to: Option<ReportName>,

    /// Write the report to FILE
    ///
    /// The ending chooses its format: .xml for JUnit, .tap, .csv, .tsv or .json. The explanation is
    /// still written to standard output.
    #[arg(short, long, value_name = "FILE", hide_short_help = true)]
    output: Option<PathBuf>,

    /// Keep the failing starts in files
    ///
    /// The first is the smallest. In TEMPLATE, {n:02} counts them from 01 and {name} is the case. With
    /// neither, only the smallest is kept.
    #[arg(short = 'O', long, value_name = "TEMPLATE", hide_short_help = true)]
    output_each: Option<Template>,

    /// Run at most N copies of the program at once [default: one a core]
    #[arg(short = 'j', long, value_name = "N", value_parser = values::threads)]
    #[arg(allow_negative_numbers = true, hide_short_help = true)]
    threads: Option<NonZeroUsize>,

    /// Show no progress
    #[arg(short, long, hide_short_help = true)]
    quiet: bool,
}

pub fn run(arguments: &[OsString], messages: &Messages) -> Result<()> {
    let Some(args) = usage::parse::<Args>(arguments)? else { return Ok(()) };
    messages.set_verbosity(if args.quiet { Verbosity::Quiet } else { Verbosity::Normal });
    let format = args.report_format()?;
    let plan = args.plan(messages)?;
    let mut output = args.output.as_deref().map_or_else(Output::stdout, Output::create)?;
    let text = check_program(&plan, format.map(|format| (format, &mut output)), messages)?;
    if format.is_some() {
        let is_file = output.is_whole_file();
        output.finish()?;
        if !is_file {
            return Ok(());
        }
        output = Output::stdout()?;
    }
    output.write(|out| out.write_all(text.as_bytes()))?;
    output.finish()
}

impl Args {
    fn report_format(&self) -> Result<Option<VerdictFormat>> {
        Ok(match (self.to, &self.output) {
            (Some(ReportName::Junit), _) => Some(VerdictFormat::Junit),
            (Some(ReportName::Tap), _) => Some(VerdictFormat::Tap),
            (Some(ReportName::Csv), _) => Some(VerdictFormat::Rows(ReportFormat::Csv)),
            (Some(ReportName::Json), _) => Some(VerdictFormat::Rows(ReportFormat::Json)),
            (None, Some(path)) => verdict_format_of(path)?,
            (None, None) => None,
        })
    }

    fn plan(&self, messages: &Messages) -> Result<CheckPlan> {
        let settings = default_settings(self.threads, messages)?;
        let rule = self.rule.map_or(Rule::LIFE, |choice| choice.rule);
        let (topology, size) = self.space()?;
        let command = CommandLine::new(self.command.clone());
        // The program's own files are read by it, so no report may take their place.
        for word in self.command.iter().filter(|word| *word != "-") {
            protect(word.as_ref(), Role::Input)?;
        }
        let states = Some(rule.counted().states());
        let options =
            ReadOptions { alive: self.alive, dead: self.dead, states, ..ReadOptions::default() };
        let notation = self.notation(options, size)?;
        let is_told = |placeholder| command.mentions(placeholder) || notation.mentions(placeholder);
        ensure!(
            self.gens.is_none() || !is_told("{gens}"),
            "--gens is for a program that cannot be told how far to go; leave out either it or {{gens}}"
        );
        let least = self.min_size.unwrap_or(Size::new(1, 1));
        let are_square = self.square || notation.states_one_side() && !command.mentions("{height}");
        Ok(CheckPlan {
            fixed_generations: (!is_told("{gens}")).then_some(self.gens.unwrap_or(1)),
            sizes: size.map_or(Sizes::AtLeast { least, are_square }, Sizes::Only),
            command,
            timeout: self.timeout,
            rule,
            topology,
            notation,
            options,
            keeps_starts_in: self.output_each.clone(),
            settings,
        })
    }

    /// The edges, and the one size if the starts have only one.
    fn space(&self) -> Result<(Topology, Option<Size>)> {
        let topology = if self.wrap { Topology::Torus } else { Topology::Bounded };
        match self.rule.and_then(|choice| choice.space) {
            None => Ok((topology, self.size)),
            Some(Space::Finite(size, own)) => {
                let has_edges = self.wrap || self.bounded;
                ensure!(
                    (!has_edges || own == topology)
                        && self.size.is_none_or(|it| it == size)
                        && self.min_size.is_none(),
                    "the suffix of --rule sets the size and the edges; leave it out, or the options that do too"
                );
                Ok((own, Some(size)))
            }
            Some(_) => bail!("life check runs finite grids; leave out the suffix of --rule"),
        }
    }

    fn notation(&self, options: ReadOptions, size: Option<Size>) -> Result<StartNotation> {
        let Some(path) = &self.like else {
            let format = self.start_as.map_or(Format::Text, Format::from);
            return StartNotation::of_format(
                format,
                Notation::default().with_symbols(self.alive, self.dead)?,
            );
        };
        protect(path, Role::Input)?;
        let are_square = self.square || size.is_some_and(|size| size.width == size.height);
        StartNotation::like(path, options, are_square).context(Origin::file(path))
    }
}
