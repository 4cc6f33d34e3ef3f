//! `life info`: one record for each input, that says what it is.

use std::ffi::OsString;

use anyhow::{Result, anyhow};

use super::{Question, QuestionArgs};
use crate::analysis::{Analyst, Description, Kind};
use crate::cli::input::Item;
use crate::cli::messages::Messages;
use crate::cli::usage;
use crate::view::{Report, Value};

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
    description: Description,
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
        Analyst::new,
        |analyst, item| Record::of(item, analyst, cap),
        |record, progress| {
            if record.description.fate.kind == Kind::Unknown {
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
    fn of(item: &Item, analyst: &mut Analyst, cap: u64) -> Result<Self> {
        let (description, origin) = (analyst.describe(&item.pattern, cap)?, item.provenance.origin);
        Ok(Self { origin: origin.to_string(), source: origin.source().into(), description })
    }

    fn row(self) -> [Value<'static>; COLUMNS.len()] {
        let Description { start, fate, final_population, apgcode } = self.description;
        let size = start.live_box.unwrap_or_default().size;
        [
            self.source.into(),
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
