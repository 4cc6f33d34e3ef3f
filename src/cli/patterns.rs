//! `life patterns [WORD]`: lists the built-in patterns, and then those in the user's folders.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Result;

use super::answers::{ReportName, report_format};
use super::messages::Messages;
use super::options::default_settings;
use super::usage;
use crate::analysis::{Analyst, Kind, Patience};
use crate::format::library::folders::{self, PatternFile};
use crate::format::library::{self, BuiltInPattern};
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::run::{Output, Reporter, Target};
use crate::system::terminal;
use crate::view::{Report, ReportFormat, Value, wrapped};
use crate::world::{Size, Space, excerpt, nearest};

const COLUMNS: [&str; 7] = ["name", "kind", "period", "width", "height", "rule", "about"];
/// On a terminal with less room than this, a description is left to run on.
const LEAST_ROOM: usize = 20;
/// A user's pattern is run for at most so many generations, as there may be thousands of them.
const CAP: u64 = 512;

const EXAMPLES: &str = "\
Examples:
  life patterns gun           the guns
  life patterns Gosper        what Bill Gosper found
  life watch -p copperhead    watch one of them";

/// List the built-in patterns and those in LIFE_PATTERNS, which -p takes by name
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
    let built_in = library::all().filter(|entry| entry.mentions(&word));
    let mut entries = built_in.map(Listed::of_built_in).collect::<Result<Vec<_>>>()?;
    let mut analyst =
        Analyst::new(default_settings(None, messages)?).with_patience(Patience::Short);
    for file in folders::all() {
        match Listed::of_file(file, &word, &mut analyst) {
            Ok(entry) => entries.extend(entry),
            Err(error) => messages.note(&messages.explain(&error)),
        }
    }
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
        let mut row = entry.row();
        let lines = match room {
            Some(room) => wrapped(&entry.about, room, entry.about.len()),
            None => vec![entry.about],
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
fn room_for_about(entries: &[Listed]) -> Option<i32> {
    let widest =
        |field: fn(&Listed) -> usize| entries.iter().map(field).fold("name".len(), usize::max);
    let texts = widest(|it| it.name.len())
        + widest(|it| it.kind.as_ref().map_or(0, String::len))
        + widest(|it| it.rule.map_or(0, |rule| rule.to_string().len()));
    let numbers = COLUMNS[2..5].concat().len();
    let gaps = 2 * (COLUMNS.len() - 1);
    let (columns, _) = terminal::size();
    let room = columns.saturating_sub(texts + numbers + gaps);
    (room >= LEAST_ROOM).then_some(room as i32)
}

/// One row of the list. What is not known of a user's pattern is left empty.
#[derive(Default)]
struct Listed {
    name: String,
    kind: Option<String>,
    period: Option<u64>,
    size: Option<Size>,
    rule: Option<Rule>,
    about: String,
}

impl Listed {
    fn of_built_in(entry: &BuiltInPattern) -> Result<Self> {
        Ok(Self {
            name: entry.name.into(),
            kind: Some(entry.kind.into()),
            period: entry.period,
            size: entry.document()?.cells.summary().live_box.map(|live| live.size),
            rule: Some(entry.rule),
            about: entry.about.into(),
        })
    }

    /// Gives `None` unless the name, the rule or the path holds `word`.
    fn of_file(file: &PatternFile, word: &str, analyst: &mut Analyst) -> Result<Option<Self>> {
        let document = file.is_small().then(|| file.document()).transpose()?;
        let mut entry = Self {
            name: document.as_ref().map_or(&*file.stem, |it| file.name(it)).into(),
            rule: document.as_ref().map(|it| it.rule.unwrap_or(Rule::LIFE)),
            about: file.path.display().to_string(),
            ..Self::default()
        };
        let rule = entry.rule.map(|rule| rule.to_string()).unwrap_or_default();
        let holds = |field: &&String| field.to_lowercase().contains(&word.to_lowercase());
        if ![&entry.name, &rule, &entry.about].iter().any(holds) {
            return Ok(None);
        } else if let Some((document, rule)) = document.zip(entry.rule) {
            entry.size = document.cells.summary().live_box.map(|live| live.size);
            let pattern =
                Pattern { cells: document.cells, space: Space::Plane, rule, generation: 0 };
            let fate = document.space.is_none().then(|| analyst.fate(&pattern, CAP).ok()).flatten();
            let fate = fate.filter(|fate| fate.kind != Kind::Unknown);
            entry.kind = fate.map(|fate| fate.kind.to_string());
            entry.period = fate.and_then(|fate| fate.period);
        }
        Ok(Some(entry))
    }

    fn row(&self) -> [Value<'static>; COLUMNS.len()] {
        [
            self.name.clone().into(),
            self.kind.clone().into(),
            self.period.into(),
            self.size.map(|size| size.width).into(),
            self.size.map(|size| size.height).into(),
            self.rule.map(|rule| rule.to_string()).into(),
            self.about.clone().into(),
        ]
    }
}
