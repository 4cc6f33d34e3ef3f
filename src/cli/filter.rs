//! `life [OPTIONS] [FILE]...`: the filter's flags, and the plan that follows from them.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::num::{NonZeroU32, NonZeroU64};
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};

use super::formats::{TargetName, verdict_format_of};
use super::input::InputArgs;
use super::messages::Messages;
use super::options::{MessageArgs, ResourceArgs};
use super::space::SpaceArgs;
use super::{usage, values};
use crate::check::{Content, ExpectPlan, GoldenFiles, VerdictFormat};
use crate::engine::Settings;
use crate::format::{Format, Notation};
use crate::pattern::Crop;
use crate::run;
use crate::run::{
    Audience, EachFile, Frames, Grids, Headings, InputPlan, Output, Purpose, ReportPlan, Reporter,
    Role, Runner, STANDARD_STREAM, Schedule, Sheets, ShipOptions, Sink, Stats, StopCondition,
    Target, Template, check_report_name, protect, report_format_of,
};
use crate::view::{FrameRate, Look, PictureFormat, ReportFormat, Theme};
use crate::world::{Rect, parse_count};

/// `--until-stable` gives up here unless `--gens` says otherwise.
const USUAL_CAP: u64 = 1_000_000;

const COLUMNS_NEED_A_REPORT: &str =
    "--columns chooses those of a report; add --stats, or --expect with --to csv";

const EXAMPLES: &str = "\
Examples:
  life -p glider --size 8 > glider.txt       start from a pattern's name
  life --gens 20 --wrap < glider.txt         run a grid of . and O on a torus
  life --random 20x20 --seed 7 | life -g 5   make a random grid, then run it";

const USAGE: &str = "life [OPTIONS] [FILE]...
       life watch|play|check|info|census|search|patterns|go|manual [-h] ...";

const DETAILS: &str = "\
Commands, each with its own help:
  life watch         animate a pattern in the terminal
  life play          step through a grid at a prompt
  life check         test any Life program
  life info          say what a pattern is, and how it ends
  life census        count the objects that patterns leave
  life search        run Life backwards, or find a pattern to order
  life patterns      list the patterns that have names
  life go            replay, score and play the board game Go
  life manual        write a page of the manual, or install them all
  life completions   write a script that completes commands in a shell

Each FILE holds a grid as text, one line a row, such as . for a dead cell and O for a live one; or a \
pattern, picture or array in any format of --to but SVG, gzipped or not. No FILE, or -, means standard input. Several grids \
are treated one by one, in order.

The exit status is 0 for success, 1 if a check said no, and 2 for bad usage, bad input or a failure to read or write.";

/// Conway's Game of Life: reads grids, advances them and writes them
#[derive(clap::Parser)]
#[command(name = "life", version, before_help = EXAMPLES, override_usage = USAGE)]
#[command(after_long_help = DETAILS, disable_version_flag = true)]
// The other commands have no room for --size on their one screen.
#[command(mut_args = |it| if it.get_id() == "size" { it.hide_short_help(false) } else { it })]
pub struct Args {
    /// Advance N generations [default: 0]
    ///
    /// They are counted from the input, so without this option the cells are written as they were
    /// read. N may be spelled 1000, 1_000, 1,000, 1e9 or 2^40, and is at most 2^62.
    #[arg(short, long, value_name = "N", value_parser = parse_count, allow_hyphen_values = true)]
    #[arg(aliases = ["steps", "generations"])]
    gens: Option<u64>,

    #[command(flatten)]
    space: SpaceArgs,

    #[command(flatten)]
    input: InputArgs,

    /// Write generations 0, K, 2K... and the last
    ///
    /// Needs --gens or --until-stable. Each text grid is headed by a line "!generation N" and followed by a blank
    /// line, and life reads such a stream back. In a GIF or PPM they are the frames.
    #[arg(long, value_name = "K", value_parser = values::interval, allow_hyphen_values = true)]
    #[arg(hide_short_help = true)]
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
    /// Cells are compared and not bytes, so FILE may have any format. If they differ, the status is 1,
    /// and the output shows where and names any usual mistake. FILE may also be a folder, or a template
    /// as for --output-each, and the option may be repeated. For a report, add --to csv, json, junit
    /// or tap.
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["scale", "fps", "theme"])]
    expect: Vec<PathBuf>,

    /// Write only this rectangle
    ///
    /// Its top-left cell is at column X and row Y, which may be negative. Cells beyond the grid
    /// are written as dead. A part of a finite grid is written as a grid of its own, with dead
    /// edges; a part of the plane keeps its position. With --stats, only the cells inside it are
    /// counted.
    #[arg(long, value_name = "X,Y,WxH", allow_hyphen_values = true, hide_short_help = true)]
    window: Option<Rect>,

    /// Write only the live cells' box
    ///
    /// It is written as --window would write it.
    #[arg(long, hide_short_help = true)]
    trim: bool,

    /// Leave out the spaceships that have escaped
    ///
    /// Those are the ones that fly on untouched for ever, and without which all else goes the same.
    /// It needs the plane, and a pattern that settles or is proved to grow.
    #[arg(long, hide_short_help = true)]
    drop_ships: bool,

    /// Move with a spaceship or a puffer, so that it stays in place
    ///
    /// Each generation is moved back at the speed that life info finds, which keeps a ship still in
    /// an animation. It needs the plane.
    #[arg(long, hide_short_help = true)]
    follow: bool,

    /// Write a CSV row of statistics in place of each grid
    ///
    /// The columns are source, generation, population, x, y, width and height. The source is the
    /// file's name, - or the seed. The last four give the box around the live cells, and are 0 if
    /// there are none. With --to json, or an --output that ends in .json or .jsonl, each row is a
    /// JSON object on a line of its own. With --to svg, or an --output that ends in .svg, population is plotted against
    /// generation, one line for each input.
    #[arg(long)]
    stats: bool,

    /// Choose a report's columns, or with + add some at its end
    ///
    /// Besides its own, any report has rule, density and label: a stream's heading, or the
    /// pattern's name. Each range of a sweep adds its own unasked: rule, density, flip and
    /// rotate, or paste_x, paste_y and paste_n.
    /// --stats also has hash, the SHA-256 of what --to text would write for that grid alone.
    #[arg(long, value_name = "A,B", hide_short_help = true)]
    columns: Option<String>,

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
    /// F may be a decimal, from 0.01 to 50.
    #[arg(long, value_name = "F", value_parser = values::frame_rate)]
    #[arg(allow_negative_numbers = true, hide_short_help = true)]
    fps: Option<FrameRate>,

    /// Draw a picture in these colours
    ///
    /// A GIF or PPM then also colours cells by their age, and shows fading trails where they died.
    #[arg(long, value_name = "NAME", value_parser = super::theme::parser())]
    #[arg(ignore_case = true, hide_short_help = true)]
    theme: Option<&'static Theme>,

    /// Write to FILE, which may be the input
    ///
    /// The name's ending chooses the format: .txt, .csv, .tsv, .cells, .rle, .lif, .mc, .pbm, .pgm, .npy,
    /// .json, .png, .gif, .ppm or .svg. A further .gz compresses it. FILE is replaced whole, and only if every
    /// input was good. An input is replaced only by its own grids, with their rule and space.
    /// Devices, pipes and links are written through.
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Write each grid to a file of its own
    ///
    /// In TEMPLATE, {name} is the input's stem, the pattern's name or the seed, and {n:04} counts
    /// the grids from 0001, or from 1 without the :04. There are also {generation}, {rule}, {density}
    /// and the column of any other range that is swept, such as {paste_x}.
    /// Folders are made, and each file is written as by --output. A second grid for one name is an
    /// error. Files that exist are replaced only once every grid is written.
    #[arg(short = 'O', long, value_name = "TEMPLATE", hide_short_help = true)]
    #[arg(conflicts_with_all = ["output", "stats", "expect"])]
    output_each: Option<Template>,

    #[command(flatten)]
    messages: MessageArgs,

    #[command(flatten)]
    resources: ResourceArgs,

    /// Print the version
    #[arg(short = 'V', long, action = clap::ArgAction::Version, hide_short_help = true)]
    version: (),
}

pub fn run(arguments: &[OsString], messages: &Messages) -> Result<()> {
    let Some((mut args, order)) = usage::parse_with_order::<Args>(arguments)? else {
        return Ok(());
    };
    args.gather_golden_files(&order);
    messages.set_verbosity(args.messages.verbosity());
    if args.input.is_only_a_terminal() {
        messages.usage(&format!(
            "life: no input; name a file, pipe a grid in, or use -p or --random\n\n\
             {EXAMPLES}\n\nUsage: {USAGE}\n\nFor the options, see 'life -h'.\n",
        ));
        return Ok(());
    }
    let settings = args.resources.settings(messages)?;
    args.space.placement()?;
    let schedule = args.schedule()?;
    if !args.expect.is_empty() {
        return args.check(schedule, settings, messages);
    }
    let report = args.report()?;
    ensure!(
        args.columns.is_none()
            || report.is_some()
            || args.stats && args.target()?.is_none_or(|it| it == Target::TEXT),
        COLUMNS_NEED_A_REPORT,
    );
    let target = if report.is_some() { None } else { args.target()? };
    args.check_picture_flags(target)?;
    let mut input = args.input_plan(schedule, settings, messages)?;
    let output = args.open_output()?;
    input.takes_first_pattern = target.is_some_and(|target| target.check_holds_several().is_err())
        && !args.stats
        && args.output_each.is_none()
        && output.replaced_input().is_none();
    input.shows_marks = !args.stats && target.is_none_or(Target::keeps_marks);
    let runner = Runner::new(settings, output, messages);
    let timings = if args.stats {
        let sink = args.stats_sink(target, report, &input, runner.output())?;
        args.give_hints(target, &input, messages);
        let wants_hash = args.report_plan(ReportFormat::Csv).asks_for("hash");
        let hashed_as = wants_hash.then(|| input.notation(Notation::default())).transpose()?;
        run::filter(runner, &input, Schedule { hashed_as, ..schedule }, Box::new(sink), target)?
    } else {
        let sink = args.sink(target, &input, schedule)?;
        args.give_hints(target, &input, messages);
        run::filter(runner, &input, schedule, sink, target)?
    };
    messages.details(settings.monitor, timings);
    Ok(())
}

impl Args {
    fn input_plan(
        &self,
        schedule: Schedule,
        settings: Settings,
        messages: &Messages,
    ) -> Result<InputPlan> {
        let purpose = match schedule.stop {
            StopCondition::After(0) => Purpose::Convert,
            _ => Purpose::Run,
        };
        let input = self.input.plan(&self.space, purpose, settings, messages)?;
        input.source.protect()?;
        Ok(input)
    }

    /// Runs `--expect`.
    fn check(&self, mut schedule: Schedule, settings: Settings, messages: &Messages) -> Result<()> {
        let report = match (self.to, &self.output) {
            (Some(to), _) => to.verdicts(),
            (None, Some(path)) => verdict_format_of(path)?,
            (None, None) => None,
        };
        ensure!(
            report.is_some() || self.to.is_none() && self.output.is_none(),
            "--expect writes no grid; for a report use --to csv, json, junit or tap, or an --output that ends in .csv, .json, .xml or .tap",
        );
        let has_columns = matches!(report, Some(VerdictFormat::Rows(_)));
        // A table's hashes are compared unasked, but the command that wrote it may be used to check it.
        let columns = self.columns.as_deref().filter(|_| has_columns || !self.stats);
        ensure!(columns.is_none() || has_columns, COLUMNS_NEED_A_REPORT);
        let input =
            InputPlan { shows_marks: false, ..self.input_plan(schedule, settings, messages)? };
        let readers = self.expect.iter().filter(|path| *path == STANDARD_STREAM).count();
        ensure!(
            readers + usize::from(input.source.reads_standard_input()) <= 1,
            "the input and --expect cannot both be standard input; name a file for one of them",
        );
        let files = GoldenFiles::find(&self.expect, &input)?;
        files.paths().into_iter().try_for_each(|path| protect(path, Role::Golden))?;
        let content = if self.stats { Content::Populations } else { Content::Grids };
        if content == Content::Populations {
            // The table says which generations are looked at.
            schedule.every = None;
        }
        let mut runner = Runner::new(settings, self.open_output()?, messages);
        let plan = ExpectPlan { input: input.clone(), schedule, content };
        let sink = plan.sink(files, report, columns, &mut runner)?;
        messages.details(settings.monitor, run::filter(runner, &input, schedule, sink, None)?);
        Ok(())
    }

    /// A shell glob puts many files after one `--expect`. If the input is given another way, they
    /// are all golden files.
    fn gather_golden_files(&mut self, order: &clap::ArgMatches) {
        let places = |id| order.indices_of(id).into_iter().flatten();
        let mut golden = BTreeMap::from_iter(places("expect").zip(self.expect.drain(..)));
        let files = std::mem::take(&mut self.input.files);
        for (place, file) in places("files").zip(files) {
            if golden.contains_key(&(place - 1)) && !self.input.names_no_grid() {
                golden.insert(place, file);
            } else {
                self.input.files.push(file);
            }
        }
        self.expect.extend(golden.into_values());
    }

    fn open_output(&self) -> Result<Output> {
        match &self.output {
            None => Output::stdout(),
            Some(path) if self.stats || !self.expect.is_empty() => Output::create(path),
            Some(path) => Output::create_or_rewrite(path),
        }
    }

    fn schedule(&self) -> Result<Schedule> {
        let Self { gens, every, window, until_stable, trim, .. } = *self;
        ensure!(
            every.is_none() || gens.is_some() || until_stable,
            "--every needs to know where to stop; add --gens N or --until-stable",
        );
        let stop = match until_stable {
            true => StopCondition::WhenStable { cap: gens.unwrap_or(USUAL_CAP) },
            false => StopCondition::After(gens.unwrap_or(0)),
        };
        let ships = ShipOptions { drops_escaped: self.drop_ships, follows: self.follow };
        Ok(Schedule { stop, every, crop: Crop { window, trims: trim }, ships, hashed_as: None })
    }

    fn stats_sink(
        &self,
        target: Option<Target>,
        report: Option<ReportFormat>,
        input: &InputPlan,
        output: &Output,
    ) -> Result<Stats> {
        match target {
            Some(picture @ Target::Picture(_)) => {
                output.check_suits(picture).map(|()| Stats::chart())
            }
            _ => Stats::report(self.report_plan(report.unwrap_or(ReportFormat::Csv)), input),
        }
    }

    fn sink<'a>(
        &'a self,
        target: Option<Target>,
        input: &'a InputPlan,
        schedule: Schedule,
    ) -> Result<Box<dyn Sink + 'a>> {
        let Some(template) = self.output_each.clone() else {
            return self.cell_sink(target, input, schedule, input.has_several_origins());
        };
        let new_sink =
            move || self.cell_sink(target, input, Schedule { every: None, ..schedule }, false);
        Ok(Box::new(EachFile::new(template, target, input, schedule, new_sink)?))
    }

    fn report_plan(&self, format: ReportFormat) -> ReportPlan<'_> {
        ReportPlan { format, columns: self.columns.as_deref() }
    }

    fn cell_sink(
        &self,
        target: Option<Target>,
        input: &InputPlan,
        schedule: Schedule,
        has_several_origins: bool,
    ) -> Result<Box<dyn Sink>> {
        let headings = match (has_several_origins, schedule.every) {
            (true, _) => Headings::WithOrigin,
            (false, Some(_)) => Headings::All,
            (false, None) => Headings::AsRead,
        };
        if headings != Headings::AsRead {
            target.map_or(Ok(()), Target::check_holds_several)?;
        }
        let format = match target {
            Some(Target::Picture(format)) => {
                format.check_available()?;
                let look = Look { scale: self.scale, rate: self.fps, theme: self.theme };
                let frames = Frames::new(format, look, schedule, has_several_origins);
                return Ok(Box::new(frames));
            }
            Some(Target::Sheet(sheet)) => {
                return Ok(Box::new(Sheets::new(sheet, headings, schedule.crop)));
            }
            Some(Target::Pattern(format)) => Some(format),
            None => None,
        };
        let notation = self.to.map(|_| input.notation(Notation::default())).transpose()?;
        Ok(Box::new(Grids::new(format, notation, headings, schedule.crop)))
    }

    /// A name whose ending may choose the format.
    fn output_name(&self) -> Option<PathBuf> {
        self.output.clone().or_else(|| self.output_each.as_ref().map(Template::ending))
    }

    fn give_hints(&self, target: Option<Target>, input: &InputPlan, messages: &Messages) {
        // In a format that records the space, it is worth asking for without any generations.
        let records_space =
            matches!(target, Some(Target::Pattern(Format::Rle | Format::Macrocell)));
        let runs_nothing = self.gens.is_none() && !self.until_stable;
        if runs_nothing && input.arrangement.placement.kind.is_some() && !records_space {
            messages.hint(Audience::Terminal, "no generations are run; ask for some with --gens N");
        }
    }

    /// The form of report that `--to` or `--output` asks for, under `--stats`.
    fn report(&self) -> Result<Option<ReportFormat>> {
        Ok(match (self.to, &self.output) {
            _ if !self.stats => None,
            (Some(to), _) => to.report(),
            (None, Some(path)) => check_report_name(path).map(|()| report_format_of(path))?,
            (None, None) => None,
        })
    }

    /// What `--to` or `--output` asks for, if the other flags suit it.
    fn target(&self) -> Result<Option<Target>> {
        let target = match (self.to, self.output_name()) {
            (None, Some(path)) => Target::of_name(&path)?,
            (to, _) => to.map(TargetName::target).transpose()?,
        };
        match target.filter(|_| self.stats) {
            None | Some(Target::Picture(PictureFormat::Svg)) => {}
            Some(_) if self.to.is_some() => {
                bail!(
                    "--stats writes a table or a chart; use --to svg, csv or json, or leave out --to"
                )
            }
            Some(target) => ensure!(
                target == Target::TEXT,
                "--stats writes a table or a chart, which does not suit the name of --output; end it \
             in .csv, .json or .svg",
            ),
        }
        Ok(target)
    }

    fn check_picture_flags(&self, target: Option<Target>) -> Result<()> {
        ensure!(
            self.scale.is_none() || (matches!(target, Some(Target::Picture(_))) && !self.stats),
            "--scale sizes the cells of a picture; leave it out, or draw them with --to png, gif, ppm or svg",
        );
        ensure!(
            self.theme.is_none() || (matches!(target, Some(Target::Picture(_))) && !self.stats),
            "--theme colours the cells of a picture; leave it out, or draw them with --to png, gif, ppm or svg",
        );
        ensure!(
            self.fps.is_none() || target == Some(Target::Picture(PictureFormat::Gif)),
            "--fps is the speed of a GIF; leave it out, or make one with --to gif, or give ffmpeg -framerate F",
        );
        Ok(())
    }
}
