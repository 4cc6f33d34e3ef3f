//! `life [OPTIONS] [FILE]...`: read each grid, place it, advance it, write it.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use super::input::{Input, Item, Origin, Provenance, Purpose};
use super::messages::{Audience, Messages};
use super::options::{InputArgs, MessageArgs, ResourceArgs, SpaceArgs};
use super::output::{Output, check_name_suits_text};
use super::sink::{Headings, Sink};
use super::{Status, usage, values};
use crate::engine::{Settings, Simulation};
use crate::format::Notation;
use crate::view::StatsTable;
use crate::world::{Grid, Rect, parse_count};

const EXAMPLES: &str = "\
Examples:
  life --gens 20 --wrap < glider.txt         run a grid of . and O on a torus
  life --random 20x20 --seed 7 | life -g 5   make a random grid, then run it
  life --random 4096 -w -g 1000 --stats      count what is left of a large one
  life play                                  step through a grid at a prompt
  life go --help                             the board game Go";

const USAGE: &str = "life [OPTIONS] [FILE]...\n       life play [OPTIONS] [FILE]";

const DETAILS: &str = "\
Each FILE holds a grid as text, one line a row, such as . for a dead cell and O for a live one. No \
FILE, or -, means standard input. Several grids are treated one by one, in order.

The exit status is 0 for success, and 2 for bad usage, bad input or a failure to read or write.";

/// How long output may wait in the buffer while more is being computed.
const FLUSH_INTERVAL: Duration = Duration::from_millis(20);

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
    /// Needs --gens. Each grid is headed by a line "!generation N" and followed by a blank line,
    /// and life reads such a stream back.
    #[arg(long, value_name = "K", value_parser = values::interval, allow_hyphen_values = true)]
    every: Option<NonZeroU64>,

    /// Write only this rectangle
    ///
    /// Its top-left cell is at column X and row Y, which may be negative. Cells beyond the grid
    /// are written as dead. With --stats, only the cells inside it are counted.
    #[arg(long, value_name = "X,Y,WxH", allow_hyphen_values = true, hide_short_help = true)]
    window: Option<Rect>,

    /// Write a CSV row of statistics in place of each grid
    ///
    /// The columns are source, generation, population, x, y, width and height. The source is the
    /// file's name, - or the seed. The last four give the box around the live cells, and are 0 if
    /// there are none.
    #[arg(long, conflicts_with = "to")]
    stats: bool,

    /// The format to write
    ///
    /// Without this option a grid is written in the characters and separator that it came in.
    #[arg(short, long, value_name = "F", ignore_case = true, hide_short_help = true)]
    to: Option<Format>,

    /// Write to FILE, which may be the input
    ///
    /// FILE is replaced whole, and only if every input was good. Devices, pipes and links are
    /// written through.
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    messages: MessageArgs,

    #[command(flatten)]
    resources: ResourceArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// One line a row, with . for a dead cell and O for a live one
    Text,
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
            Ok(item) => filter.process(item)?,
            Err(error) => messages.error(&error),
        }
    }
    filter.finish(messages)
}

fn plan(args: Args, messages: &Messages) -> Result<(Input<'_>, Filter)> {
    let Args { gens, every, window, .. } = args;
    let (placement, settings) = (args.space.placement()?, args.resources.settings()?);
    ensure!(every.is_none() || gens.is_some(), "--every needs to know where to stop; add --gens N",);
    if let Some(Rect { size, .. }) = window.filter(|_| !args.stats) {
        settings.budget.check(Grid::bytes_for(size), format_args!("a {size} --window"))?;
    }
    if let (Some(path), None) = (&args.output, args.to) {
        check_name_suits_text(path)?;
    }
    let generations = gens.unwrap_or(0);
    let purpose = if generations == 0 { Purpose::Convert } else { Purpose::Run };
    let input = Input::new(args.input, placement, purpose, settings, messages)?;
    let sink = if args.stats {
        Sink::Stats(StatsTable::default())
    } else {
        let notation = args.to.map(|Format::Text| input.with_characters(Notation::default()));
        let headings = match (input.has_several_origins(), every) {
            (true, _) => Headings::WithOrigin,
            (false, Some(_)) => Headings::All,
            (false, None) => Headings::AsRead,
        };
        Sink::Grids { notation: notation.transpose()?, headings }
    };
    let output = args.output.as_deref().map_or_else(Output::stdout, Output::create)?;
    if gens.is_none() && placement.topology.is_some() {
        messages.hint(Audience::Terminal, "no generations are run; ask for some with --gens N");
    }
    let (timings, flushed) = Default::default();
    let filter = Filter { generations, every, window, settings, sink, output, flushed, timings };
    Ok((input, filter))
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
    fn process(&mut self, Item { pattern, provenance }: Item) -> Result<()> {
        let mut simulation = Simulation::new(pattern, self.settings);
        let mut left = self.generations;
        if self.every.is_some() || left == 0 {
            self.show(&mut simulation, &provenance)?;
        }
        while left > 0 {
            let stride = self.every.map_or(left, |every| every.get().min(left));
            timed(&mut self.timings.stepping, || simulation.advance(stride))
                .with_context(|| provenance.origin.to_string())?;
            left -= stride;
            self.show(&mut simulation, &provenance)?;
        }
        let engines = &mut self.timings.engines;
        engines.extend(simulation.description().filter(|engine| !engines.contains(engine)));
        match provenance.origin {
            // The next read may wait for somebody who is waiting for this grid.
            Origin::File(_) => timed(&mut self.timings.writing, || self.output.flush()),
            Origin::Seed(_) => Ok(()),
        }
    }

    fn show(&mut self, simulation: &mut Simulation, provenance: &Provenance) -> Result<()> {
        timed(&mut self.timings.writing, || {
            self.output.write(|out| self.sink.write(out, simulation, self.window, provenance))?;
            if self.flushed.is_none_or(|flushed| flushed.elapsed() >= FLUSH_INTERVAL) {
                self.flushed = Some(Instant::now());
                self.output.flush()?;
            }
            Ok(())
        })
    }

    fn finish(self, messages: &Messages) -> Result<()> {
        let Timings { engines, loading, stepping, mut writing } = self.timings;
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
