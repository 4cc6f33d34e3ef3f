//! `life info` and `life census`, which put one question to every input and answer with a report.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::input::InputArgs;
use super::messages::Messages;
use super::options::{MessageArgs, ResourceArgs};
use super::space::SpaceArgs;
use super::usage;
use crate::run::{
    self, CensusLayout, InputPlan, Output, Purpose, ReportPlan, Runner, Source, Target, Timings,
    check_report_name, ending, report_format_of,
};
use crate::view::ReportFormat;
use crate::world::parse_count;

const INFO_EXAMPLES: &str = "\
Examples:
  life info -p 'bo2bo$o$o3bo$4o!'                   what is this object?
  life info -p glider --paste 5..15,10,block        what does each collision leave?
  life info -w --random 20 --seed 1..99 --to csv    how long does each last?";

const INFO_DETAILS: &str = "\
The kind is still life, oscillator or spaceship if the input repeats from the start; dies, settles \
or grows if it is proved to; and else unknown. The lifespan is the generation from which only \
periodic objects are left that never meet again. --columns can add name, class, emits, \
growth, speed, heat, volatility, mod, min_population and max_population, which the readable form \
shows unasked, and min_rule and max_rule.

The exit status is 0 for success, 1 if a kind is unknown, and 2 for bad usage, bad input or a \
failure to read or write.";

/// Say what each pattern is: its kind, lifespan, period, displacement and apgcode
#[derive(clap::Parser)]
#[command(name = "life info", before_help = INFO_EXAMPLES, after_long_help = INFO_DETAILS)]
#[command(override_usage = "life info [OPTIONS] [FILE]...")]
pub struct InfoArgs {
    #[command(flatten)]
    question: QuestionArgs,
}

const CENSUS_EXAMPLES: &str = "\
Examples:
  life census --random 16 --seed 1..50 -o a.csv    survey soups on the plane
  life census --random 16 --seed 51..99 -o b.csv
  life census --merge a.csv b.csv                  add surveys up
  life census --list -p R-pentomino                say where each object is";

const CENSUS_DETAILS: &str = "\
An object is a smallest group of cells that evolves alone as it does among the rest. What cannot \
be named, and an input that is not proved by --gens, is counted as unknown and named in a note. \
--columns +sample adds the first source that left each object, with its swept values.

The exit status is 0 for success, and 2 for bad usage, bad input or a failure to read or write.";

/// The options that apply to patterns. A merge reads no patterns.
const ABOUT_PATTERNS: [&str; 28] = [
    "gens",
    "wrap",
    "bounded",
    "infinite",
    "size",
    "at",
    "rule",
    "rules",
    "soup",
    "from",
    "random",
    "seed",
    "density",
    "alive",
    "dead",
    "blank_lines",
    "cell_size",
    "foreground",
    "threshold",
    "strict",
    "pattern",
    "symmetry",
    "flip",
    "rotate",
    "pad",
    "shift",
    "paste",
    "engine",
];

/// Let each pattern settle, and count the objects that are left
#[derive(clap::Parser)]
#[command(name = "life census", before_help = CENSUS_EXAMPLES, after_long_help = CENSUS_DETAILS)]
#[command(override_usage = "life census [OPTIONS] [FILE]...")]
pub struct CensusArgs {
    /// Add up earlier results, which the files hold as CSV
    #[arg(long, conflicts_with_all = ABOUT_PATTERNS)]
    merge: bool,

    /// Count each input apart, with its source in the first column
    #[arg(long, conflicts_with = "merge")]
    each: bool,

    /// List each object, with its place
    ///
    /// The columns are source, apgcode, name, x, y, width and height. The places are those of the
    /// generation at which the input settles, which --columns +generation adds.
    #[arg(long, conflicts_with_all = ["merge", "each"])]
    list: bool,

    #[command(flatten)]
    question: QuestionArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum ReportName {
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
    /// N may be spelled 1000, 1_000, 1,000, 1e9 or 2^40, and is at most 2^62. It is a million
    /// unless given.
    #[arg(short, long, value_name = "N", value_parser = parse_count, allow_hyphen_values = true)]
    #[arg(default_value = "1e6", aliases = ["steps", "generations"])]
    gens: u64,

    #[command(flatten)]
    space: SpaceArgs,

    #[command(flatten)]
    input: InputArgs,

    /// Write a table (the default), csv or json
    #[arg(short, long, value_name = "F", ignore_case = true, hide_possible_values = true)]
    to: Option<ReportName>,

    /// Choose a report's columns, or with + add some at its end
    ///
    /// Besides its own, any report has rule, density and label: a stream's heading, or the
    /// pattern's name. Each range of a sweep adds its own unasked: rule, density, flip and
    /// rotate, or paste_x, paste_y and paste_n.
    #[arg(long, value_name = "A,B", hide_short_help = true)]
    columns: Option<String>,

    /// Write to FILE; .csv, .tsv or .json chooses the format
    ///
    /// A further .gz compresses it. FILE is replaced whole, and only if every input was good.
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    messages: MessageArgs,

    #[command(flatten)]
    resources: ResourceArgs,
}

pub fn info(arguments: &[OsString], messages: &Messages) -> Result<()> {
    let Some(InfoArgs { question }) = usage::parse(arguments)? else { return Ok(()) };
    question.answer(INFO_EXAMPLES, Output::create, messages, run::info)
}

pub fn census(arguments: &[OsString], messages: &Messages) -> Result<()> {
    let Some(CensusArgs { merge, each, list, question }) = usage::parse(arguments)? else {
        return Ok(());
    };
    let layout = match (each, list) {
        (true, _) => CensusLayout::EachInput,
        (_, true) => CensusLayout::List,
        _ => CensusLayout::Total,
    };
    // A merged census may overwrite one of the files that it adds up.
    let create = if merge { Output::create_or_rewrite } else { Output::create };
    question.answer(CENSUS_EXAMPLES, create, messages, |runner, input, cap, plan| {
        match &input.source {
            Source::Files(files) if merge => run::merge(runner, input, files, plan),
            _ => {
                let input = InputPlan { has_soups_on_plane: true, ..input.clone() };
                run::census(runner, &input, cap, plan, layout)
            }
        }
    })
}

impl QuestionArgs {
    fn answer(
        self,
        examples: &str,
        create: fn(&Path) -> Result<Output>,
        messages: &Messages,
        job: impl FnOnce(Runner, &InputPlan, u64, ReportPlan) -> Result<Timings>,
    ) -> Result<()> {
        messages.set_verbosity(self.messages.verbosity());
        if self.input.is_only_a_terminal() {
            messages.usage(&format!(
                "life: no input; name a file, pipe one in, or use -p or --random\n\n\
                 {examples}\n\nFor the options, add -h.\n",
            ));
            return Ok(());
        }
        let format = report_format(self.to, self.output.as_deref())?;
        let settings = self.resources.settings(messages)?;
        let mut input = self.input.plan(&self.space, Purpose::Run, settings, messages)?;
        input.shows_marks = false;
        input.source.protect()?;
        let output = self.output.as_deref().map_or_else(Output::stdout, create)?;
        output.check_suits(Target::TEXT)?;
        let plan = ReportPlan { format, columns: self.columns.as_deref() };
        let timings = job(Runner::new(settings, output, messages), &input, self.gens, plan)?;
        messages.details(settings.monitor, timings);
        Ok(())
    }
}

pub fn report_format(to: Option<ReportName>, output: Option<&Path>) -> Result<ReportFormat> {
    if let (None, Some(path)) = (to, output) {
        check_report_name(path)?;
    }
    Ok(match (to, output) {
        (Some(ReportName::Table), _) | (None, None) => ReportFormat::Table,
        (Some(ReportName::Csv), _) => ReportFormat::Csv,
        (Some(ReportName::Json), _) => ReportFormat::Json,
        (None, Some(path)) => match (report_format_of(path), Target::of_name(path)) {
            (Some(format), _) => format,
            (None, Ok(None)) => ReportFormat::Table,
            _ if ending(path) == "txt" => ReportFormat::Table,
            _ => bail!(
                "{}: a report does not suit this name; end it in .csv, .tsv, .json or .txt",
                path.display(),
            ),
        },
    })
}
