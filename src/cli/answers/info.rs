//! `life info`: one record for each input, that says what it is.

use std::ffi::OsString;

use anyhow::{Result, anyhow};

use super::{Question, QuestionArgs};
use crate::analysis::{Analyst, Fate, Kind, apgcode, runs_as_on_the_plane};
use crate::cli::input::Item;
use crate::cli::messages::Messages;
use crate::cli::usage;
use crate::engine::{Settings, Simulation};
use crate::view::{Report, Value};
use crate::world::Summary;

const EXAMPLES: &str = "\
Examples:
  life info found.rle                               what is this object?
  life info -w --random 20 --seed 1..99 --to csv    how long does each last?";

const DETAILS: &str = "\
The kind is still life, oscillator or spaceship if the input repeats from the start; dies, settles \
or grows if it is proved to; and else unknown. The lifespan is the generation from which only \
periodic objects are left that never meet again.

The exit status is 0 for success, 1 if a kind is unknown, and 2 for bad usage, bad input or a \
failure to read or write.";

const COLUMNS: [&str; 11] = [
    "source",
    "population",
    "width",
    "height",
    "kind",
    "lifespan",
    "period",
    "dx",
    "dy",
    "final_population",
    "apgcode",
];

/// Say what each pattern is: its kind, lifespan, period, displacement and apgcode
#[derive(clap::Parser)]
#[command(name = "life info", before_help = EXAMPLES, after_long_help = DETAILS)]
#[command(override_usage = "life info [OPTIONS] [FILE]...")]
pub struct Args {
    #[command(flatten)]
    question: QuestionArgs,
}

struct Record {
    /// As a message names it.
    origin: String,
    source: String,
    start: Summary,
    fate: Fate,
    final_population: Option<u128>,
    apgcode: Option<String>,
}

pub fn run(arguments: &[OsString], messages: &Messages) -> Result<()> {
    let Some(Args { question }) = usage::parse(arguments)? else { return Ok(()) };
    let Some(Question { survey, cap, format, mut output }) = question.plan(EXAMPLES, messages)?
    else {
        return Ok(());
    };
    let mut has_records = false;
    let mut report = Report::new(format, &COLUMNS);
    survey.conduct(
        // With only a share of the budget, whether a code is found could depend on the threads.
        |share| (Analyst::new(share), share),
        |(analyst, settings), item| Record::of(item, analyst, cap, *settings),
        |record, progress| {
            if record.fate.kind == Kind::Unknown {
                progress.erase();
                let origin = &record.origin;
                messages.refusal(&anyhow!(
                    "{origin}: nothing is proved by generation {cap}; a larger --gens may tell"
                ));
            }
            has_records = true;
            // A table holds its rows back, and the progress line stays until they come.
            let mut text = Vec::new();
            report.write_row(&mut text, &record.row())?;
            if !text.is_empty() && output.may_be_seen() {
                progress.give_way();
            }
            output.write(|out| out.write_all(&text))?;
            output.flush()
        },
    )?;
    if has_records {
        output.write(|out| report.finish(out))?;
    }
    output.close(messages)
}

impl Record {
    fn of(item: &Item, analyst: &mut Analyst, cap: u64, settings: Settings) -> Result<Self> {
        let (pattern, origin) = (&item.pattern, item.provenance.origin);
        let (start, fate) = (pattern.cells.summary(), analyst.fate(pattern, cap)?);
        let apgcode = match fate.displacement.and(fate.period) {
            // An object too large or too slow to be given a code still has its verdict.
            Some(period) if runs_as_on_the_plane(pattern, period, settings)? => {
                apgcode(pattern.view(), pattern.rule, settings).ok()
            }
            _ => None,
        };
        let population_at = |generation| {
            let mut simulation = Simulation::of(pattern, settings)?;
            simulation.advance(generation).map(|()| simulation.summary().population)
        };
        let final_population = fate.lifespan.map(population_at).transpose()?;
        let (source, origin) = (origin.source().into(), origin.to_string());
        Ok(Self { origin, source, start, fate, final_population, apgcode })
    }

    fn row(self) -> [Value<'static>; COLUMNS.len()] {
        let Self { source, start, fate, final_population, apgcode, .. } = self;
        let size = start.live_box.unwrap_or_default().size;
        [
            source.into(),
            start.population.into(),
            size.width.into(),
            size.height.into(),
            fate.kind.to_string().into(),
            fate.lifespan.into(),
            fate.period.into(),
            fate.displacement.map(|by| by.x).into(),
            fate.displacement.map(|by| by.y).into(),
            final_population.into(),
            apgcode.into(),
        ]
    }
}
