//! `life patterns [WORD]`: lists the built-in patterns.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;

use super::answers::{ReportName, report_format};
use super::messages::Messages;
use super::usage;
use crate::format::library::{self, BuiltInPattern};
use crate::run::{Output, Reporter, Target};
use crate::system::terminal;
use crate::view::{Report, ReportFormat, Value, wrapped};
use crate::world::{excerpt, nearest};

const COLUMNS: [&str; 7] = ["name", "kind", "period", "width", "height", "rule", "about"];
/// On a terminal with less room than this, a description is left to run on.
const LEAST_ROOM: usize = 20;

const EXAMPLES: &str = "\
Examples:
  life patterns gun           the guns
  life patterns Gosper        what Bill Gosper found
  life watch -p copperhead    watch one of them";

/// List the built-in patterns, which -p takes by name
#[derive(clap::Parser)]
#[command(name = "life patterns", before_help = EXAMPLES)]
#[command(override_usage = "life patterns [OPTIONS] [WORD]")]
pub struct Args {
    /// List only those whose row holds WORD
    word: Option<String>,

    /// Write a table (the default), csv or json
    #[arg(short, long, value_name = "F", ignore_case = true, hide_possible_values = true)]
    to: Option<ReportName>,

    /// Write to FILE; .csv, .tsv or .json chooses the format
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(arguments: &[OsString], messages: &Messages) -> Result<()> {
    let Some(Args { word, to, output }) = usage::parse(arguments)? else { return Ok(()) };
    let format = report_format(to, output.as_deref())?;
    let word = word.unwrap_or_default();
    let entries = Vec::from_iter(library::all().filter(|entry| entry.mentions(&word)));
    if entries.is_empty() {
        let remedy = match nearest(&word, library::all().flat_map(BuiltInPattern::names)) {
            Some(name) => format!("did you mean '{name}'?"),
            None => "'life patterns' lists them all".into(),
        };
        messages
            .check_failed(Some(&format_args!("no pattern matches '{}'; {remedy}", excerpt(&word))));
        return Ok(());
    }
    let mut output = output.as_deref().map_or_else(Output::stdout, Output::create)?;
    output.check_suits(Target::TEXT)?;
    let mut report = Report::new(format, &COLUMNS);
    let wraps = format == ReportFormat::Table && output.is_terminal();
    let room = room_for_about(&entries).filter(|_| wraps);
    for entry in entries {
        let mut row = row(entry)?;
        let lines = match room {
            Some(room) => wrapped(entry.about, room, entry.about.len()),
            None => vec![entry.about.into()],
        };
        for line in lines {
            row[COLUMNS.len() - 1] = line.into();
            output.write(|out| report.write_row(out, &row))?;
            row.fill_with(|| "".into());
        }
    }
    output.write(|out| report.finish(out))?;
    output.finish()
}

/// What the other columns leave of the terminal's width. No number is wider than its heading.
fn room_for_about(entries: &[&BuiltInPattern]) -> Option<i32> {
    let widest = |field: fn(&BuiltInPattern) -> usize| {
        entries.iter().map(|it| field(it)).fold("name".len(), usize::max)
    };
    let texts = widest(|it| it.name.len())
        + widest(|it| it.kind.len())
        + widest(|it| it.rule.to_string().len());
    let numbers = COLUMNS[2..5].concat().len();
    let gaps = 2 * (COLUMNS.len() - 1);
    let (columns, _) = terminal::size();
    let room = columns.saturating_sub(texts + numbers + gaps);
    (room >= LEAST_ROOM).then_some(room as i32)
}

fn row(entry: &BuiltInPattern) -> Result<[Value<'static>; COLUMNS.len()]> {
    let size = entry.document()?.cells.summary().live_box.unwrap_or_default().size;
    Ok([
        entry.name.into(),
        entry.kind.into(),
        entry.period.into(),
        size.width.into(),
        size.height.into(),
        entry.rule.to_string().into(),
        entry.about.into(),
    ])
}
