//! `life [OPTIONS] [FILE]...`: read each grid, place it, advance it, write it.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::num::{NonZeroU32, NonZeroU64};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};

use super::formats::{Target, TargetName, check_holds_several, promised_by};
use super::input::{Input, Item, Origin, Provenance, Purpose};
use super::messages::{Audience, Messages};
use super::options::{InputArgs, MessageArgs, ResourceArgs, SpaceArgs};
use super::output::{Output, is_output_failure};
use super::pictures::Frames;
use super::progress::Progress;
use super::sink::{Grids, Headings, Plot, Sink};
use super::{Status, usage, values};
use crate::engine::{Settings, Simulation};
use crate::format::{Format, Notation};
use crate::view::{FrameRate, PictureFormat, StatsTable};
use crate::world::{Generation, Pattern, Rect, parse_count};

const EXAMPLES: &str = "\
Examples:
  life --gens 20 --wrap < glider.txt         run a grid of . and O on a torus
  life --random 20x20 --seed 7 | life -g 5   make a random grid, then run it
  life gun.rle --size 80 -g 99 -o later.mc   read and write Golly's files
  life watch gun.rle                         animate it; life play has a prompt
  life go --help                             the board game Go";

const USAGE: &str = "life [OPTIONS] [FILE]...\n       life play|watch [OPTIONS] [FILE]";

const DETAILS: &str = "\
Each FILE holds a grid as text, one line a row, such as . for a dead cell and O for a live one; or a \
pattern in any format of --to but the pictures, gzipped or not. No FILE, or -, means standard input. Several grids \
are treated one by one, in order.

The exit status is 0 for success, and 2 for bad usage, bad input or a failure to read or write.";

/// How long output may wait in the buffer while more is being computed.
const FLUSH_INTERVAL: Duration = Duration::from_millis(20);

/// Of a range of seeds, each may have a history of its own. `--verbose` tells so many.
const MOST_HISTORIES: usize = 20;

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
    /// Needs --gens. Each text grid is headed by a line "!generation N" and followed by a blank
    /// line, and life reads such a stream back. In a GIF they are the frames.
    #[arg(long, value_name = "K", value_parser = values::interval, allow_hyphen_values = true)]
    every: Option<NonZeroU64>,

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
    /// there are none. With --to svg, or an --output that ends in .svg, population is plotted against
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
    if args.input.files.is_empty() && args.input.random.is_none() && io::stdin().is_terminal() {
        messages.usage(&format!(
            "life: no input; name a file, pipe a grid in or use --random\n\n\
             {EXAMPLES}\n\nUsage: {USAGE}\n\nFor the options, see 'life -h'.\n",
        ));
        return Ok(());
    }
    let (input, mut filter) = plan(args, messages)?;
    let mut items = input.items();
    while let Some(item) = timed(&mut filter.timings.loading, || items.next()) {
        match item {
            Ok(item) => filter.process(item, messages)?,
            Err(error) => {
                filter.progress.erase();
                messages.error(&error);
            }
        }
    }
    filter.finish(messages)
}

fn plan(args: Args, messages: &Messages) -> Result<(Input<'_>, Filter)> {
    let Args { gens, every, window, .. } = args;
    let (placement, settings) = (args.space.placement()?, args.resources.settings()?);
    ensure!(every.is_none() || gens.is_some(), "--every needs to know where to stop; add --gens N",);
    let target = target(&args)?;
    let generations = gens.unwrap_or(0);
    let purpose = if generations == 0 { Purpose::Convert } else { Purpose::Run };
    let input = Input::new(args.input, &args.space, purpose, settings, messages)?;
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
        _ if args.stats => Sink::Stats(StatsTable::default()),
        Some(Target::Picture(format)) => {
            let mut frames = Frames::new(format, args.scale, args.fps, settings.budget)?;
            frames.has_several_origins = input.has_several_origins();
            Sink::Picture(Box::new(frames))
        }
        Some(Target::Pattern(format)) => grids(Some(format))?,
        None => grids(None)?,
    };
    let output = args.output.as_deref().map_or_else(Output::stdout, Output::create)?;
    // In a format that records it, a space is worth asking for by itself.
    let records_space = matches!(target, Some(Target::Pattern(Format::Rle | Format::Macrocell)));
    if gens.is_none() && placement.shape.is_some() && !records_space {
        messages.hint(Audience::Terminal, "no generations are run; ask for some with --gens N");
    }
    let (timings, flushed) = Default::default();
    let progress = Progress::new(!messages.is_quiet());
    let filter =
        Filter { generations, every, window, settings, sink, output, flushed, progress, timings };
    Ok((input, filter))
}

/// What `--to` or `--output` asks for, if the other flags suit it.
fn target(args: &Args) -> Result<Option<Target>> {
    let target = match (args.to, &args.output) {
        (None, Some(path)) => promised_by(path)?,
        (to, _) => to.map(Target::from),
    };
    match target.filter(|_| args.stats) {
        None | Some(Target::Picture(PictureFormat::Svg)) => {}
        Some(_) if args.to.is_some() => {
            bail!("--stats writes a table, or with --to svg a chart; use that or leave out --to")
        }
        Some(target) => ensure!(
            target == Format::Text.into(),
            "--stats writes a table or a chart, which does not suit the name of --output; end it \
             in .csv or .svg",
        ),
    }
    ensure!(
        args.scale.is_none() || (matches!(target, Some(Target::Picture(_))) && !args.stats),
        "--scale sizes the cells of a picture; leave it out, or draw them with --to png, gif or svg",
    );
    ensure!(
        args.fps.is_none() || target == Some(PictureFormat::Gif.into()),
        "--fps is the speed of an animation; leave it out, or make one with --to gif",
    );
    Ok(target)
}

/// What is done with each grid.
struct Filter {
    generations: u64,
    every: Option<NonZeroU64>,
    window: Option<Rect>,
    settings: Settings,
    sink: Sink,
    output: Output,
    flushed: Option<Instant>,
    progress: Progress,
    timings: Timings,
}

/// What `--verbose` reports, over all the grids.
#[derive(Default)]
struct Timings {
    engines: Vec<String>,
    loading: Duration,
    stepping: Duration,
    writing: Duration,
}

impl Filter {
    /// Fails only if the output does. A pattern that cannot be run or written is reported.
    fn process(&mut self, item: Item, messages: &Messages) -> Result<()> {
        self.sink.admit(&item, self.window, &self.output, messages)?;
        let Item { pattern, provenance } = item;
        let outcome = self.rehearse(&pattern).and_then(|()| {
            self.run(pattern, |filter, simulation| filter.show(simulation, &provenance))
        });
        match outcome {
            Err(error) if is_output_failure(&error) => return Err(error),
            Err(error) => {
                self.progress.erase();
                messages.error(&error.context(provenance.origin.to_string()));
            }
            Ok(()) => {}
        }
        match provenance.origin {
            // The next read may wait for somebody who is waiting for this grid.
            Origin::File(_) => {
                // It may bring a note, too.
                self.progress.erase();
                timed(&mut self.timings.writing, || self.output.flush())
            }
            Origin::Seed(_) => Ok(()),
        }
    }

    /// Finds the box for an animation on the plane. Running twice spares keeping every frame.
    fn rehearse(&mut self, pattern: &Pattern) -> Result<()> {
        if self.every.is_none() || !self.sink.lacks_box() {
            return Ok(());
        }
        let mut hull = None;
        self.run(pattern.try_clone(self.settings.budget)?, |_, simulation| {
            hull = hull.into_iter().chain(simulation.summary().live_box).reduce(Rect::hull);
            Ok(())
        })?;
        self.sink.cover(hull);
        Ok(())
    }

    /// Visits each generation that is to be shown.
    fn run(
        &mut self,
        pattern: Pattern,
        mut visit: impl FnMut(&mut Self, &mut Simulation) -> Result<()>,
    ) -> Result<()> {
        let mut simulation = Simulation::new(pattern, self.settings);
        let mut left = self.generations;
        let goal = simulation.generation() + Generation::from(left);
        self.progress.start_over();
        if self.every.is_some() || left == 0 {
            visit(self, &mut simulation)?;
        }
        while left > 0 {
            let stride = self.every.map_or(left, |every| every.get().min(left));
            self.advance(&mut simulation, stride, goal)?;
            left -= stride;
            visit(self, &mut simulation)?;
        }
        let engines = &mut self.timings.engines;
        if engines.len() < MOST_HISTORIES {
            engines.extend(simulation.description().filter(|engine| !engines.contains(engine)));
        }
        Ok(())
    }

    fn advance(
        &mut self,
        simulation: &mut Simulation,
        mut left: u64,
        goal: Generation,
    ) -> Result<()> {
        while left > 0 {
            left -= timed(&mut self.timings.stepping, || simulation.advance_a_while(left))?;
            if left > 0 {
                self.output.flush()?;
            }
            if self.progress.is_due() {
                self.progress.draw(simulation, goal);
            }
        }
        Ok(())
    }

    fn show(&mut self, simulation: &mut Simulation, provenance: &Provenance) -> Result<()> {
        if self.output.may_be_seen() {
            self.progress.give_way();
        }
        timed(&mut self.timings.writing, || {
            self.sink.write(&mut self.output, simulation, self.window, provenance)?;
            if self.flushed.is_none_or(|flushed| flushed.elapsed() >= FLUSH_INTERVAL) {
                self.flushed = Some(Instant::now());
                self.output.flush()?;
            }
            Ok(())
        })
    }

    fn finish(mut self, messages: &Messages) -> Result<()> {
        drop(self.progress);
        let Timings { engines, loading, stepping, mut writing } = self.timings;
        timed(&mut writing, || self.sink.finish(&mut self.output))?;
        timed(&mut writing, || match messages.status() {
            Status::Success => self.output.finish(),
            Status::Refused | Status::Trouble => self.output.abandon(messages),
        })?;
        for engine in engines {
            messages.detail(format_args!("engine: {engine}"));
        }
        for (phase, time) in [("loading", loading), ("stepping", stepping), ("writing", writing)] {
            messages.detail(format_args!("{phase} took {:.6} s", time.as_secs_f64()));
        }
        Ok(())
    }
}

fn timed<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    *total += start.elapsed();
    result
}
