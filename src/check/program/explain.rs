//! Tells a beginner, in one screen, what is wrong and how to see it again.
//!
//! All that comes from the program is made printable first.

use std::fmt::Write;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::command::{Files, printf_command, shell_word};
use super::finding::Finding;
use super::plan::CheckPlan;
use super::starts::Sizes;
use super::tester::{FailureKind, Outcome, Tester};
use crate::check::golden::Golden;
use crate::check::mistakes::Diagnosis;
use crate::check::picture::around;
use crate::engine::Simulation;
use crate::pattern::Pattern;
use crate::system::memory::Bytes;
use crate::system::process::Ending;
use crate::view::{cut, printable, wrapped};
use crate::world::{Grid, Point, Rect, Size, Topology};

const SCREEN_WIDTH: i32 = 80;
/// Four grids of this size fit side by side.
const PANEL: Size = Size::new(17, 11);
const TAIL_LINES: usize = 6;
/// A longer start is not spelled out in a command.
const LONGEST_PRINTF: usize = 600;

#[derive(Clone, Copy)]
pub struct Summary {
    pub cases: usize,
    pub run: usize,
    pub failed: usize,
}

pub fn success(plan: &CheckPlan, summary: Summary) -> String {
    format!("PASS: all {} cases, {}.\n", summary.cases, conditions(plan))
}

/// `kept` is the file in which the smallest start was kept.
pub fn failure(
    plan: &CheckPlan,
    Summary { cases, run, failed }: Summary,
    finding: &Finding,
    outcome: &Outcome,
    kept: Option<&Path>,
) -> Result<String> {
    let skipped = match cases - run {
        0 => String::new(),
        count => format!("; {count} skipped"),
    };
    let mut text = paragraph(&format!(
        "FAIL: {failed} of {}, {}{skipped}.",
        counted(run as u64, "case"),
        conditions(plan)
    ));
    let title = if finding.is_shrunk() { "The smallest failing start" } else { "A failing start" };
    text += &format!("\n{}", case(plan, outcome, title)?);
    if let Some(found) = &finding.diagnosis {
        text += &paragraph(&diagnosis(found));
    }
    for advice in advice(plan, finding, outcome) {
        text += &paragraph(advice);
    }
    Ok(text + "\n" + &how_to_repeat(plan, outcome, kept))
}

pub fn diagnosis(diagnosis: &Diagnosis) -> String {
    format!("The mistake: it answers as a program would with {}.", diagnosis.words)
}

/// Describes one failing case, whose start is called `title`.
pub fn case(plan: &CheckPlan, outcome: &Outcome, title: &str) -> Result<String> {
    let Outcome { start, question, .. } = outcome;
    let size = start.grid.size();
    let mut text = format!(
        "{title} is {size}, and is run for {}.\n",
        counted(start.generations, "generation")
    );
    let answer = outcome.wrong_answer();
    let has_two_states = question.right.rule.states() == 2;
    let found = answer
        .filter(|_| has_two_states)
        .map(|it| it.on_grid_of(&question.right))
        .transpose()?
        .flatten();
    let right = question.right.view().to_grid()?;
    let first_wrong = found.as_ref().and_then(|found| {
        let mut cells = (0..right.height()).flat_map(|y| (0..right.width()).map(move |x| (x, y)));
        cells.find(|&(x, y)| found.is_alive(x, y) != right.is_alive(x, y))
    });
    // The program's last words need the room more than a large start does.
    if first_wrong.is_some() || size.height <= 5 {
        let cell = first_wrong.unwrap_or_default();
        text += &format!("\n{}\n", panels(&start.grid, &right, found.as_ref(), cell));
    }
    text += &match (first_wrong, answer) {
        (Some(cell), _) => paragraph(&first_wrong_cell(plan, outcome, cell)?),
        (None, Some(answer)) => other_difference(answer, outcome)?,
        (None, None) => paragraph(&breakdown(plan, outcome)) + &last_words(outcome),
    };
    Ok(text)
}

/// Says in a sentence why a run gave no cells to compare.
pub fn breakdown(plan: &CheckPlan, outcome: &Outcome) -> String {
    let place = if plan.command.mentions("{out}") { "the file {out}" } else { "its output" };
    let size = outcome.start.grid.size();
    match (outcome.ending, &outcome.answer) {
        (Ending::TimedOut | Ending::Stopped, _) => {
            format!(
                "The program had not finished after {} s, and was ended.",
                plan.timeout.as_secs_f64()
            )
        }
        (Ending::Flooded, _) => {
            let most = Bytes(Tester::limits(plan).bytes as u128);
            format!("The program wrote more than {most}, and was ended.")
        }
        (Ending::Exited(status), _) if outcome.has_right_cells() => {
            format!("The program's cells are right, but it ended with {status}.")
        }
        (Ending::Exited(status), _) if !status.success() => {
            format!("The program failed, with {status}.")
        }
        _ if outcome.output_tail.is_empty() => format!("The program wrote nothing to {}.", place),
        (_, Err(reason)) => format!("There is no {size} grid in {place} ({reason})."),
        (_, Ok(_)) => format!("The grid in {place} is wrong."),
    }
}

fn conditions(plan: &CheckPlan) -> String {
    let edges = match plan.topology {
        Topology::Bounded => "dead edges",
        Topology::Torus => "edges that wrap",
        _ => "twisted edges",
    };
    format!("under {} with {edges}", printable(&plan.rule.to_string()))
}

/// Draws the grids side by side, or the part of them around one cell.
fn panels(start: &Grid, right: &Grid, found: Option<&Grid>, (x, y): (usize, usize)) -> String {
    let size = start.size();
    let columns = around(x as u64, PANEL.width, size.width);
    let rows = around(y as u64, PANEL.height, size.height);
    let cell = |grid: &Grid, x, y| if grid.is_alive(x, y) { 'O' } else { '.' };
    type Panel<'a> = (&'static str, Box<dyn Fn(usize, usize) -> char + 'a>);
    let mut panels: Vec<Panel> = vec![
        ("start", Box::new(|x, y| cell(start, x, y))),
        ("expected", Box::new(|x, y| cell(right, x, y))),
    ];
    if let Some(found) = found {
        let mark = |x, y| if found.is_alive(x, y) == right.is_alive(x, y) { '.' } else { 'x' };
        panels.push(("program", Box::new(|x, y| cell(found, x, y))));
        panels.push(("wrong", Box::new(mark)));
    }
    let width = (columns.clone().count() + 2).max("expected  ".len());
    let line = |part: &dyn Fn(&Panel) -> String| {
        let parts = String::from_iter(panels.iter().map(|panel| format!("{:width$}", part(panel))));
        format!("  {}\n", parts.trim_end())
    };
    let mut text = line(&|(title, _)| (*title).into());
    for y in rows.clone() {
        text += &line(&|(_, cell)| columns.clone().map(|x| cell(x as usize, y as usize)).collect());
    }
    if columns != (0..size.width) || rows != (0..size.height) {
        let span = |range: Range<u64>| format!("{} to {}", range.start, range.end - 1);
        let all = start.view().summary().population;
        let shown = Rect::new(
            Point::ORIGIN.offset(columns.start, rows.start),
            Size::new(columns.end - columns.start, rows.end - rows.start),
        );
        let hidden = match all - start.view().within(shown).summary().population {
            0 => String::new(),
            count => format!("; the start has {} elsewhere", counted(count as u64, "live cell")),
        };
        text += &format!("  (only columns {} and rows {}{hidden})\n", span(columns), span(rows));
    }
    text
}

fn first_wrong_cell(plan: &CheckPlan, outcome: &Outcome, (x, y): (usize, usize)) -> Result<String> {
    let Outcome { start, question, .. } = outcome;
    let cell = Point::new(x as i64, y as i64);
    let state = |is_alive| if is_alive { "alive" } else { "dead" };
    let should_live = question.right.cells.is_alive(cell);
    let mut text = format!("The first wrong cell is in row {y}, column {x}, counting from 0. ");
    if start.generations > 0 && plan.rule.is_plain() {
        let mut before = Simulation::of(&question.start, plan.settings)?;
        before.advance(start.generations - 1)?;
        let before = before.pattern()?;
        let when = if start.generations == 1 { "It starts" } else { "A generation earlier it is" };
        let neighbours = counted(live_neighbours(before, plan.topology, cell), "live neighbour");
        write!(text, "{when} {} with {neighbours}, so it", state(before.cells.is_alive(cell)))?;
    } else {
        text += "It";
    }
    Ok(text
        + &format!(
            " should be {}, but the program has it {}.",
            state(should_live),
            state(!should_live)
        ))
}

fn live_neighbours(pattern: &Pattern, topology: Topology, cell: Point) -> u64 {
    let places = cell.neighbours().filter_map(|it| topology.cell_at(pattern.frame().size, it));
    places.filter(|&place| pattern.cells.is_alive(place)).count() as u64
}

/// Describes an answer that cannot be laid on the grid, as when it has another size.
fn other_difference(answer: &Golden, outcome: &Outcome) -> Result<String> {
    let size = outcome.start.grid.size();
    match answer.document.frame.map(|frame| frame.size) {
        Some(found) if found != size && answer.document.format.is_grid() => {
            Ok(format!("The program's grid is {found}, and should be {size}.\n")
                + &last_words(outcome))
        }
        _ => answer.describe(&outcome.question.right, "the program's answer"),
    }
}

/// The end of standard error if the program crashed or said nothing else, and otherwise of its output.
fn last_words(outcome: &Outcome) -> String {
    let has_crashed = outcome.failure() == Some(FailureKind::Crash);
    let mut streams = [("output", &outcome.output_tail), ("standard error", &outcome.stderr_tail)];
    if has_crashed || outcome.ending == Ending::TimedOut {
        streams.reverse();
    }
    let Some((name, bytes)) = streams.into_iter().find(|(_, bytes)| !bytes.trim_ascii().is_empty())
    else {
        return String::new();
    };
    let text = String::from_utf8_lossy(bytes).replace('\t', "    ");
    let mut lines = Vec::from_iter(text.trim_end().lines());
    // Java and Node name the error first, and a long trace would push that out of sight.
    let is_frame = |line: &str| line.starts_with(' ') && line.trim_start().starts_with("at ");
    lines.dedup_by(|line, above| is_frame(line) && is_frame(above));
    let tail = lines[lines.len().saturating_sub(TAIL_LINES)..].iter();
    let quoted = tail.map(|line| format!("  | {}", cut(&printable(line), SCREEN_WIDTH - 4)));
    format!("The end of its {name}:\n")
        + &String::from_iter(quoted.map(|line| format!("{}\n", line.trim_end())))
}

/// What to do if it is the check that was set up wrongly, and not the program.
fn advice(plan: &CheckPlan, finding: &Finding, outcome: &Outcome) -> Vec<&'static str> {
    let size = outcome.start.grid.size();
    let is_tiny = size.width.min(size.height) < 3 && !matches!(plan.sizes, Sizes::Only(_));
    let is_first =
        finding.case == 0 && outcome.wrong_answer().is_none() && !outcome.has_right_cells();
    let mut advice = Vec::new();
    if finding.is_erratic {
        advice.push("It did not fail in the same way when it was run again. If two copies of it cannot run at once, add -j 1.");
    } else if outcome.ending == Ending::TimedOut {
        advice.push("If it is only slow, raise --timeout.");
    } else if is_first && outcome.ending != Ending::Flooded {
        advice.push(match plan.command.mentions("{file}") {
            true => "Check that it can read the start below. --like SAMPLE and --size WxH change that.",
            false => "The start was on its standard input. If it takes a file, add {file} to the command; if it reads another notation, add --like SAMPLE.",
        });
    } else if finding.spares_squares && finding.diagnosis.is_none() {
        advice.push("It passed every square grid. If it is meant for no others, add --square.");
    } else if is_tiny {
        advice.push("If it is not meant for so small a grid, add --min-size 3.");
    }
    advice
}

fn how_to_repeat(plan: &CheckPlan, outcome: &Outcome, kept: Option<&Path>) -> String {
    let named = |name: &str| PathBuf::from(format!("{name}.{}", plan.notation.ending));
    let start = kept.map_or_else(|| named("failing"), PathBuf::from);
    let files = Files { start, out: named("failing-out") };
    let command = plan.command.typed(&outcome.start, &files);
    let file = shell_word(files.start.as_os_str());
    let takes_file = plan.command.mentions("{file}");
    let with_file = if takes_file { command.clone() } else { format!("{command} < {file}") };
    let printf = printf_command(&outcome.input);
    if kept.is_some() {
        format!("To repeat it:\n  {with_file}\n")
    } else if printf.len() > LONGEST_PRINTF {
        format!(
            "To repeat it, check again with -O {file} to keep the start, and then run:\n  {with_file}\n"
        )
    } else if takes_file {
        format!("To repeat it:\n  {printf} > {file}\n  {command}\n")
    } else {
        format!("To repeat it:\n  {printf} | {command}\n")
    }
}

fn paragraph(text: &str) -> String {
    wrapped(text, SCREEN_WIDTH, 12).into_iter().map(|line| line + "\n").collect()
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
