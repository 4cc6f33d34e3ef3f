//! The job of `life census`: counting what the inputs leave, together or apart, or listing it.

use std::io::{self, Write};
use std::mem;
use std::sync::atomic::Ordering;

use anyhow::Result;

use super::answers::{ask_each, hint_at_wrecked_ship, is_ship_among_edges, write_rows};
use super::columns::{ReportPlan, RowSubject, Shared, input_value};
use super::failure::Failure;
use super::input::InputPlan;
use super::item::Item;
use super::origin::Origin;
use super::runner::{Runner, Timings};
use crate::analysis::{Analyst, Census, Detail, name_of_object};
use crate::pattern::{Generation, Pattern};
use crate::rule::Rule;
use crate::system::interrupt;
use crate::view::{Report, Value};
use crate::world::{Tally, UNKNOWN};

pub const COLUMNS: [&str; 3] = ["apgcode", "name", "count"];
pub const SAMPLE: [&str; 1] = ["sample"];
const EACH_COLUMNS: [&str; 4] = ["source", "apgcode", "name", "count"];
const LIST_COLUMNS: [&str; 7] = ["source", "apgcode", "name", "x", "y", "width", "height"];
/// The note on unknowns names this many sources.
const MOST_NAMED: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CensusLayout {
    /// The objects of all the inputs are counted together, or those of each rule that is swept.
    Total,
    EachInput,
    /// Each object has a row, with its place.
    List,
}

/// Lets every input settle, and writes what they leave. After a signal it writes what it has.
pub fn census(
    mut runner: Runner,
    input: &InputPlan,
    cap: u64,
    plan: ReportPlan,
    layout: CensusLayout,
) -> Result<Timings> {
    let mut report = match layout {
        CensusLayout::Total => plan.report(&COLUMNS, &SAMPLE, RowSubject::AllInputs, input),
        CensusLayout::EachInput => plan.report(&EACH_COLUMNS, &SAMPLE, RowSubject::OneInput, input),
        CensusLayout::List => {
            plan.report(&LIST_COLUMNS, &["generation"], RowSubject::OneInput, input)
        }
    }?;
    let detail = if layout == CensusLayout::List { Detail::Places } else { Detail::Codes };
    let question = |analyst: &mut Analyst, pattern: &Pattern| {
        Ok((analyst.census(pattern, cap, detail)?, is_ship_among_edges(pattern, input)?))
    };
    let mut total = Total::default();
    let mut unknowns = Unknowns::default();
    let mut done = 0u64;
    let mut last = None;
    let monitor = runner.settings.monitor;
    let is_writing = interrupt::stop_at_signal(|| monitor.cancel());
    let surveyed =
        ask_each(&mut runner, input, question, |runner, item, (census, is_wrecked_ship)| {
            if is_wrecked_ship {
                hint_at_wrecked_ship(runner, &item.provenance)?;
            }
            if census.codes.contains(&None) {
                unknowns.add(&item.provenance.origin);
            }
            done += 1;
            last = Some(item.provenance.origin.clone());
            match layout {
                CensusLayout::Total => {
                    if input.rule_sweep.is_some() && total.rule != Some(item.pattern.rule) {
                        mem::take(&mut total).write(runner, &mut report)?;
                    }
                    total.add(item, &census, &report).map_err(Failure::Fatal)
                }
                CensusLayout::EachInput => write_one_input(runner, item, &census, &mut report),
                CensusLayout::List => {
                    write_rows(runner, |out| write_list(out, item, &census, &mut report))
                }
            }
        });
    is_writing.store(true, Ordering::SeqCst);
    if surveyed.is_err() && interrupt::is_interrupted() {
        note_interruption(&mut runner, done, last)?;
    } else {
        surveyed?;
    }
    if done > 0 || layout == CensusLayout::Total && !runner.reporter()?.has_errors() {
        total.write(&mut runner, &mut report)?;
        runner.write(|out| report.finish(out))?;
    }
    let timings = unknowns.tell(runner);
    interrupt::pass_on();
    timings
}

/// This is said even under `--quiet`, since the result looks like a whole one.
fn note_interruption(runner: &mut Runner, done: u64, last: Option<Origin>) -> Result<()> {
    let extent = match last {
        Some(last) if done == 1 => format!("this census is of {last} alone"),
        Some(last) => format!("this census is of the first {done} inputs, as far as {last}"),
        None => "no input was finished".into(),
    };
    let name = runner.output().name().to_owned();
    let place = (runner.output_mut().spare_old_file())
        .map(|new| format!("; it is in {}, and {name} is as it was", new.display()));
    let message = format_args!("interrupted: {extent}{}", place.unwrap_or_default());
    runner.reporter()?.check_failed(Some(&message));
    Ok(())
}

/// The counts of several inputs.
#[derive(Default)]
struct Total {
    named: Tally,
    /// Names depend on the rule, so they are looked up after each run of inputs that share one.
    unnamed: Tally,
    rule: Option<Rule>,
    shared: Shared,
}

impl Total {
    fn add(&mut self, item: &Item, census: &Census, report: &Report) -> Result<()> {
        self.shared.add(&item.provenance, report);
        if self.rule != Some(item.pattern.rule) {
            self.add_names()?;
            self.rule = Some(item.pattern.rule);
        }
        let sample = || item.provenance.recipe();
        let mut codes = census.codes.iter().map(|code| code.as_deref().unwrap_or(UNKNOWN));
        codes.try_for_each(|code| self.unnamed.count(code, sample))
    }

    fn add_names(&mut self) -> Result<()> {
        let rule = self.rule;
        self.named.absorb(mem::take(&mut self.unnamed).named(|code| name_of_object(code, rule?)))
    }

    fn write(mut self, runner: &mut Runner, report: &mut Report) -> Result<(), Failure> {
        self.add_names().map_err(Failure::Fatal)?;
        write_rows(runner, |out| {
            write_tally(out, self.named, report, |name| self.shared.value(name))
        })
    }
}

/// An input that leaves nothing has a row too, with no apgcode and a count of 0.
fn write_one_input(
    runner: &mut Runner,
    item: &Item,
    census: &Census,
    report: &mut Report,
) -> Result<(), Failure> {
    let mut total = Total::default();
    total.add(item, census, report).and_then(|()| total.add_names()).map_err(Failure::Fatal)?;
    let rest = |name| input_value(&item.provenance, name);
    write_rows(runner, |out| match total.named.is_empty() {
        true => report.write_named(out, |it| if it == "count" { 0u64.into() } else { rest(it) }),
        false => write_tally(out, total.named, report, rest),
    })
}

/// The objects come in the reading order of their corners.
fn write_list(
    out: &mut dyn Write,
    item: &Item,
    census: &Census,
    report: &mut Report,
) -> io::Result<()> {
    let mut objects = Vec::from_iter(census.codes.iter().zip(&census.places));
    objects.sort_by_key(|&(code, place)| (place.map(|it| (it.corner.y, it.corner.x)), code));
    let generation = census.generation.map(|age| item.pattern.generation + Generation::from(age));
    objects.into_iter().try_for_each(|(code, place)| {
        report.write_named(out, |column| match column {
            "apgcode" => code.as_deref().unwrap_or(UNKNOWN).into(),
            "name" => code.as_ref().and_then(|it| name_of_object(it, item.pattern.rule)).into(),
            "x" => place.map(|place| place.corner.x).into(),
            "y" => place.map(|place| place.corner.y).into(),
            "width" => place.map(|place| place.size.width).into(),
            "height" => place.map(|place| place.size.height).into(),
            "generation" => generation.into(),
            _ => input_value(&item.provenance, column),
        })
    })
}

/// `rest` gives the columns that describe the input.
pub fn write_tally<'a>(
    out: &mut dyn Write,
    tally: Tally,
    report: &mut Report,
    rest: impl Fn(&'static str) -> Value<'a>,
) -> io::Result<()> {
    tally.ranked().iter().try_for_each(|(code, entry)| {
        report.write_named(out, |column| match column {
            "apgcode" => code.as_str().into(),
            "name" => entry.name.as_deref().into(),
            "count" => entry.count.into(),
            "sample" => entry.sample.as_deref().into(),
            _ => rest(column),
        })
    })
}

/// The inputs that left something unknown: the first few, and how many more.
#[derive(Default)]
struct Unknowns {
    first: Vec<String>,
    more: u64,
}

impl Unknowns {
    fn add(&mut self, origin: &Origin) {
        match self.first.len() < MOST_NAMED {
            true => self.first.push(origin.to_string()),
            false => self.more += 1,
        }
    }

    /// Ends the job with its note.
    fn tell(mut self, mut runner: Runner) -> Result<Timings> {
        if self.more > 0 {
            self.first.push(format!("and {} more, which --each lists", self.more));
        }
        if !self.first.is_empty() {
            runner.reporter()?.note(&format_args!(
                "{}: something is counted as {UNKNOWN}: it is not proved by --gens, or has no \
                 apgcode; 'life info' tells more",
                self.first.join("; "),
            ));
        }
        runner.finish()
    }
}
