//! `life [OPTIONS] [FILE]...`: the filter's flags, and the plan that follows from them.

use std::ffi::OsString;
use std::num::{NonZeroU32, NonZeroU64};
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::course::{Course, Length};
use super::expect::Expectation;
use super::formats::{
    Target, TargetName, check_holds_several, note_foreign_ending, promised_by, report_promised_by,
};
use super::input::{Input, Purpose};
use super::messages::{Audience, Messages};
use super::options::{InputArgs, MessageArgs, ResourceArgs, SpaceArgs};
use super::output::Output;
use super::pictures::Frames;
use super::runs::Filter;
use super::sink::{Grids, Headings, Plot, Sink};
use super::{usage, values};
use crate::format::{Format, Notation};
use crate::view::{FrameRate, PictureFormat, ReportFormat};
use crate::world::{Rect, parse_count};

const EXAMPLES: &str = "\
Examples:
  life --gens 20 --wrap < glider.txt         run a grid of . and O on a torus
  life --random 20x20 --seed 7 | life -g 5   make a random grid, then run it
  life gun.rle --size 80 -g 99 -o later.mc   read and write Golly's files
  life watch gun.rle                         animate it; life play has a prompt
  life go --help                             the board game Go";

const USAGE: &str = "life [OPTIONS] [FILE]...\n       life info|census|play|watch [OPTIONS] [FILE]";

const DETAILS: &str = "\
Each FILE holds a grid as text, one line a row, such as . for a dead cell and O for a live one; or a \
pattern in any format of --to but the pictures and reports, gzipped or not. No FILE, or -, means standard input. Several grids \
are treated one by one, in order.

The exit status is 0 for success, 1 if a check said no, and 2 for bad usage, bad input or a failure to read or write.";

/// Conway's Game of Life: reads grids, advances them and writes them
#[derive(clap::Parser)]
#[command(name = "life", version, before_help = EXAMPLES, override_usage = USAGE)]
#[command(after_long_help = DETAILS)]
pub struct Args {
    /// Advance N generations [default: 0]
    ///
    /// They are counted from the input, so without this option the cells are written as they were
    /// read. N may be spelled 1000, 1_000, 1,000, 1e9 or 2^40, and is at most 2^62.
    #[arg(short, long, value_name = "N", value_parser = parse_count, allow_hyphen_values = true)]
    gens: Option<u64>,

    #[command(flatten)]
    space: SpaceArgs,

    #[command(flatten)]
    input: InputArgs,

    /// Write generations 0, K, 2K... and the last
    ///
    /// Needs --gens or --until-stable. Each text grid is headed by a line "!generation N" and followed by a blank
    /// line, and life reads such a stream back. In a GIF they are the frames.
    #[arg(long, value_name = "K", value_parser = values::interval, allow_hyphen_values = true)]
    every: Option<NonZeroU64>,

    /// Stop when the pattern has settled
    ///
    /// That is at its lifespan, as life info reports it: on a finite grid, the first generation
    /// that comes back later. --gens is then a cap, by default 1e6. If the lifespan is not proved
    /// by then, the grid at the cap is written and the status is 1.
    #[arg(long, hide_short_help = true)]
    until_stable: bool,

    /// Compare the result with FILE, and write no grid
    ///
    /// Cells are compared, whatever the format or notation. If they are equal nothing is written.
    /// If not the status is 1, and the output has their count, the first wrong cell and a picture
    /// of the difference. With --every, FILE is a stream.
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    #[arg(conflicts_with_all = ["stats", "to", "output", "scale", "fps"])]
    expect: Option<PathBuf>,

    /// Write only this rectangle
    ///
    /// Its top-left cell is at column X and row Y, which may be negative. Cells beyond the grid
    /// are written as dead. A part of a finite grid is written as a grid of its own, with dead
    /// edges; a part of the plane keeps its position. With --stats, only the cells inside it are
    /// counted.
    #[arg(long, value_name = "X,Y,WxH", allow_hyphen_values = true, hide_short_help = true)]
    window: Option<Rect>,

    /// Write a CSV row of statistics in place of each grid
    ///
    /// The columns are source, generation, population, x, y, width and height. The source is the
    /// file's name, - or the seed. The last four give the box around the live cells, and are 0 if
    /// there are none. With --to json, or an --output that ends in .json or .jsonl, each row is a
    /// JSON object on a line of its own. With --to svg, or an --output that ends in .svg, population is plotted against
    /// generation, one line for each input.
    #[arg(long)]
    stats: bool,

    /// The format to write
    ///
    /// Without this option the ending of --output decides, and failing that the input's format. Text
    /// is then written in the characters and separator that it came in.
    #[arg(short, long, value_name = "F", ignore_case = true, hide_short_help = true)]
    to: Option<TargetName>,

    /// Draw each cell of a picture N pixels wide
    ///
    /// The default is whatever is easy to see, and reduces a huge pattern. With this option the
    /// picture is exactly N times the size of the grid, the window or the live cells' box.
    #[arg(long, value_name = "N", value_parser = values::scale)]
    #[arg(allow_negative_numbers = true, hide_short_help = true)]
    scale: Option<NonZeroU32>,

    /// Play a GIF at F frames a second [default: 10]
    ///
    /// F may be a fraction, from 0.01 to 50.
    #[arg(long, value_name = "F", value_parser = values::frame_rate)]
    #[arg(allow_negative_numbers = true, hide_short_help = true)]
    fps: Option<FrameRate>,

    /// Write to FILE, which may be the input
    ///
    /// The name's ending chooses the format: .txt, .cells, .rle, .lif, .mc, .pbm, .png, .gif or
    /// .svg. A further .gz compresses it. FILE is replaced whole, and only if every input was good.
    /// Devices, pipes and links are written through.
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    messages: MessageArgs,

    #[command(flatten)]
    resources: ResourceArgs,
}

pub fn run(arguments: &[OsString], messages: &Messages) -> Result<()> {
    let Some(args) = usage::parse::<Args>(arguments)? else { return Ok(()) };
    messages.set_verbosity(args.messages.verbosity());
    if args.input.is_only_a_terminal() {
        messages.usage(&format!(
            "life: no input; name a file, pipe a grid in or use --random\n\n\
             {EXAMPLES}\n\nUsage: {USAGE}\n\nFor the options, see 'life -h'.\n",
        ));
        return Ok(());
    }
    if let Some(path) = &args.expect {
        let (course, settings) = (course(&args)?, args.resources.settings()?);
        let input = Input::new(args.input, &args.space, purpose(course), settings, messages)?;
        return Expectation { path, course, settings }.check(&input, messages);
    }
    let (input, mut filter) = plan(args, messages)?;
    filter.process_all(&input, messages)?;
    filter.finish(messages)
}

fn course(&Args { gens, every, window, until_stable, .. }: &Args) -> Result<Course> {
    ensure!(
        every.is_none() || gens.is_some() || until_stable,
        "--every needs to know where to stop; add --gens N or --until-stable",
    );
    Ok(Course { length: Length::new(gens, until_stable), every, window })
}

fn purpose(course: Course) -> Purpose {
    if course.length == Length::Exactly(0) { Purpose::Convert } else { Purpose::Run }
}

fn plan(args: Args, messages: &Messages) -> Result<(Input<'_>, Filter)> {
    let Args { gens, every, until_stable, .. } = args;
    let (placement, settings) = (args.space.placement()?, args.resources.settings()?);
    let course = course(&args)?;
    let report = report(&args)?;
    let target = if report.is_some() { None } else { target(&args)? };
    check_picture_flags(&args, target)?;
    let input = Input::new(args.input, &args.space, purpose(course), settings, messages)?;
    let headings = match (input.has_several_origins(), every) {
        (true, _) => Headings::WithOrigin,
        (false, Some(_)) => Headings::All,
        (false, None) => Headings::AsRead,
    };
    if headings != Headings::AsRead && !args.stats {
        target.map_or(Ok(()), check_holds_several)?;
    }
    let grids = |format| -> Result<Sink> {
        let notation = args.to.map(|_| input.with_characters(Notation::default())).transpose()?;
        Ok(Sink::Grids(Grids { format, notation, headings, last: None, settings }))
    };
    let sink = match target {
        Some(Target::Picture(_)) if args.stats => Sink::Chart(Plot::default()),
        _ if args.stats => Sink::stats(report.unwrap_or(ReportFormat::Csv)),
        Some(Target::Picture(format)) => {
            let mut frames = Frames::new(format, args.scale, args.fps)?;
            frames.has_several_origins = input.has_several_origins();
            Sink::Picture(Box::new(frames))
        }
        Some(Target::Pattern(format)) => grids(Some(format))?,
        None => grids(None)?,
    };
    let output = args.output.as_deref().map_or_else(Output::stdout, Output::create)?;
    if let (None, Some(path)) = (args.to, &args.output) {
        note_foreign_ending(path, messages);
    }
    // In a format that records it, a space is worth asking for by itself.
    let records_space = matches!(target, Some(Target::Pattern(Format::Rle | Format::Macrocell)));
    if gens.is_none() && !until_stable && placement.kind.is_some() && !records_space {
        messages.hint(Audience::Terminal, "no generations are run; ask for some with --gens N");
    }
    Ok((input, Filter::new(course, settings, sink, output, messages)))
}

/// The form of `--stats` that `--to` or `--output` asks for.
fn report(args: &Args) -> Result<Option<ReportFormat>> {
    let Some(to) = args.to else {
        return Ok(args.output.as_deref().filter(|_| args.stats).and_then(report_promised_by));
    };
    ensure!(
        args.stats || to.report().is_none(),
        "CSV and JSON hold statistics, not grids; add --stats, or choose another format for --to",
    );
    Ok(to.report())
}

/// What `--to` or `--output` asks for, if the other flags suit it.
fn target(args: &Args) -> Result<Option<Target>> {
    let target = match (args.to, &args.output) {
        (None, Some(path)) => promised_by(path)?,
        (to, _) => to.and_then(TargetName::target),
    };
    match target.filter(|_| args.stats) {
        None | Some(Target::Picture(PictureFormat::Svg)) => {}
        Some(_) if args.to.is_some() => {
            bail!("--stats writes a table or a chart; use --to svg, csv or json, or leave out --to")
        }
        Some(target) => ensure!(
            target == Format::Text.into(),
            "--stats writes a table or a chart, which does not suit the name of --output; end it \
             in .csv, .json or .svg",
        ),
    }
    Ok(target)
}

fn check_picture_flags(args: &Args, target: Option<Target>) -> Result<()> {
    ensure!(
        args.scale.is_none() || (matches!(target, Some(Target::Picture(_))) && !args.stats),
        "--scale sizes the cells of a picture; leave it out, or draw them with --to png, gif or svg",
    );
    ensure!(
        args.fps.is_none() || target == Some(PictureFormat::Gif.into()),
        "--fps is the speed of an animation; leave it out, or make one with --to gif",
    );
    Ok(())
}
