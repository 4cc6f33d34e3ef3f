//! Runs the program on one start, and reads and judges its answer.

use std::io::Cursor;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Context, Result, anyhow};

use super::command::{Files, Ran};
use super::plan::CheckPlan;
use super::starts::Start;
use crate::check::golden::Golden;
use crate::check::golden_file::{GoldenFile, Wanted};
use crate::check::mistakes::{Question, Trial};
use crate::engine::Simulation;
use crate::format::printout::{self, Habit, Key, Printout};
use crate::format::{Document, Format, ReadOptions};
use crate::pattern::{Crop, Pattern};
use crate::system::files::Draft;
use crate::system::memory;
use crate::system::process::{Ending, Limits};
use crate::view::explanation;
use crate::world::Grid;

/// So much of the end of each stream is kept, to be shown.
const TAIL_BYTES: usize = 4 << 10;

pub struct Tester<'a> {
    pub plan: &'a CheckPlan,
    folder: Draft,
    runs: AtomicU64,
    style: Style,
}

/// How the program writes its answers. The first answer shows this, and all the others are read alike.
#[derive(Clone, Default)]
struct Style {
    habit: Option<Habit>,
    key: Key,
    lists_cells: bool,
}

pub struct Outcome {
    pub start: Start,
    /// The start as the program was given it.
    pub input: Vec<u8>,
    pub question: Question,
    pub ending: Ending,
    /// The error says why no grid could be read.
    pub answer: Result<Golden, String>,
    has_right_cells: bool,
    pub output_tail: Vec<u8>,
    pub stderr_tail: Vec<u8>,
}

/// The ways in which a case can fail. Shrinking keeps to one of them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum FailureKind {
    WrongCells,
    Crash,
    NoGrid,
    /// It hung or flooded, which takes too long to try again and again.
    Runaway,
}

impl Outcome {
    pub fn failure(&self) -> Option<FailureKind> {
        match (self.ending, &self.answer) {
            (Ending::TimedOut | Ending::Flooded | Ending::Stopped, _) => Some(FailureKind::Runaway),
            (Ending::Exited(status), _) if !status.success() => Some(FailureKind::Crash),
            (_, Err(_)) => Some(FailureKind::NoGrid),
            _ => (!self.has_right_cells).then_some(FailureKind::WrongCells),
        }
    }

    pub fn is_right(&self) -> bool {
        self.failure().is_none()
    }

    pub fn has_right_cells(&self) -> bool {
        self.has_right_cells
    }

    pub fn wrong_answer(&self) -> Option<&Golden> {
        self.answer.as_ref().ok().filter(|_| self.failure() == Some(FailureKind::WrongCells))
    }

    /// What a diagnosis must explain, if the program ran to its end and gave a grid.
    pub fn trial(&self) -> Option<Trial<'_>> {
        let has_answered = matches!(self.failure(), None | Some(FailureKind::WrongCells));
        let answer = self.answer.as_ref().ok().filter(|_| has_answered)?;
        Some(Trial { question: &self.question, answer })
    }
}

impl<'a> Tester<'a> {
    pub fn new(plan: &'a CheckPlan) -> Result<Self> {
        let folder =
            Draft::scratch_folder().context("cannot make a temporary folder; set TMPDIR")?;
        Ok(Self { plan, folder, runs: AtomicU64::new(0), style: Style::default() })
    }

    /// Tests the first start, and learns from it how the program prints.
    pub fn test_first(&mut self, start: &Start) -> Result<Outcome> {
        let mut style = Style::default();
        let outcome = self.test_in(start, &mut style, || false)?;
        self.style = style;
        Ok(outcome)
    }

    pub fn test(&self, start: &Start, must_stop: impl Fn() -> bool) -> Result<Outcome> {
        self.test_in(start, &mut self.style.clone(), must_stop)
    }

    pub fn question(&self, start: &Start) -> Result<Question> {
        let &CheckPlan { topology, rule, settings, .. } = self.plan;
        let pattern = Pattern::finite(start.grid.try_clone()?, topology, rule);
        let mut simulation = Simulation::of(&pattern, settings)?;
        simulation.advance(start.generations)?;
        let right = simulation.pattern()?.counted()?.try_clone()?;
        Ok(Question::new(pattern, right, None, settings))
    }

    pub fn limits(plan: &CheckPlan) -> Limits {
        let bytes = printout::MOST_BYTES.min(memory::budget() as usize / 64);
        Limits { time: plan.timeout, bytes }
    }

    fn test_in(
        &self,
        start: &Start,
        style: &mut Style,
        must_stop: impl Fn() -> bool,
    ) -> Result<Outcome> {
        let CheckPlan { command, notation, options, .. } = self.plan;
        let question = self.question(start)?;
        let input = notation.write(start, &question.start)?;
        let run = self.runs.fetch_add(1, Relaxed);
        let path = |name| self.folder.path.join(format!("{name}{run}.{}", notation.ending));
        let files = Files { start: path("start"), out: path("out") };
        let Ran { ending, answer, stderr } =
            command.run(start, &input, &files, Self::limits(self.plan), must_stop)?;
        let tail = |bytes: &[u8]| bytes[bytes.len().saturating_sub(TAIL_BYTES)..].to_vec();
        let output_tail = tail(&answer);
        let answer = match ending {
            Ending::Exited(_) => style.read(answer, &question, *options),
            _ => Err(anyhow!("it did not finish")),
        };
        Ok(Outcome {
            has_right_cells: answer.as_ref().map_or(Ok(false), |it| it.matches(&question.right))?,
            start: start.clone(),
            input,
            question,
            ending,
            answer: answer.map_err(|error| explanation(&error)),
            output_tail,
            stderr_tail: tail(&stderr),
        })
    }
}

impl Style {
    fn read(
        &mut self,
        bytes: Vec<u8>,
        question: &Question,
        options: ReadOptions,
    ) -> Result<Golden> {
        let Question { start, right, .. } = question;
        let wanted =
            Wanted { start, frame: Some(start.frame()), result: right, crop: Crop::default() };
        let size = right.frame().size;
        if self.lists_cells && bytes.trim_ascii().is_empty() {
            return Ok(wanted.golden(Document::of_grid(Grid::new(size)?.into(), size)));
        }
        let is_searched = right.rule.states() == 2 && !self.lists_cells;
        let found = match (is_searched.then(|| Printout::new(&bytes)).flatten(), self.habit) {
            (Some(printout), Some(habit)) => printout.last_grid(size, habit, &self.key)?,
            (Some(printout), None) => printout.grids(size)?,
            (None, _) => None,
        };
        if let Some(found) = found {
            self.habit = self.habit.or(Some(found.habit).filter(|_| found.last().has_the_size));
            return wanted.found(&found, found.grids.len() - 1, &mut self.key, options);
        }
        let from = self.lists_cells.then_some(Format::Coordinates);
        let mut file =
            GoldenFile::open(Box::new(Cursor::new(bytes)), ReadOptions { from, ..options })?;
        let answer = file.last_grid(wanted, &mut self.key)?.context("there is no grid")?;
        self.lists_cells |= answer.document.format == Format::Coordinates;
        Ok(answer)
    }
}
