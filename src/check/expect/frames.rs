//! Compares the frames of each run with one golden file, and explains the first that differs.

use std::path::Path;

use anyhow::{Context, Result};

use super::plan::{Content, ExpectPlan};
use super::table::Table;
use crate::check::golden::Golden;
use crate::check::golden_file::{GoldenFile, Wanted};
use crate::check::mistakes::{Question, Trial, diagnose};
use crate::check::verdicts::Fault;
use crate::format::ReadOptions;
use crate::format::printout::Key;
use crate::pattern::Pattern;
use crate::run::{Item, Origin, Runner, Schedule, check_not_strict, open};
use crate::system::memory;
use crate::view::printable;
use crate::world::{Rect, Stop};

/// One input's run.
pub struct CheckedRun {
    origin: Origin,
    start: Pattern,
    /// The box of the input's rows.
    frame: Option<Rect>,
    /// Its input holds other grids too.
    pub in_stream: bool,
    /// There is one for each generation that some file had wrong, while memory allows.
    questions: Vec<Question>,
}

/// How many results a file is compared with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ResultCount {
    /// Of several grids in the file, the last is the answer.
    One,
    Several,
}

pub struct Check {
    origin: Origin,
    schedule: Schedule,
    is_strict: bool,
    content: Opened,
    /// The meaning of unusual symbols, which the next file of the same program inherits.
    pub key: Key,
    /// The grids of so many frames are still to be passed over, after a wrong one.
    frames_skipped: u64,
}

enum Opened {
    Grids {
        file: Box<GoldenFile>,
        /// The grid that was last read.
        grid: Option<Box<Golden>>,
    },
    Populations(Table),
}

impl CheckedRun {
    pub fn new(Item { pattern, provenance }: &Item) -> Result<Self, Stop> {
        Ok(Self {
            origin: provenance.origin.clone(),
            start: pattern.try_clone()?,
            frame: provenance.surroundings.frame,
            in_stream: provenance.in_stream,
            questions: Vec::new(),
        })
    }

    fn wanted<'a>(&'a self, result: &'a Pattern, schedule: Schedule) -> Wanted<'a> {
        Wanted { start: &self.start, frame: self.frame, result, crop: schedule.crop }
    }

    /// Gives the sentence that names the mistake behind a wrong grid, if one does.
    fn diagnose(
        &mut self,
        frame: &Pattern,
        answer: &Golden,
        schedule: Schedule,
        runner: &mut Runner,
    ) -> Result<Option<String>> {
        let known = self.questions.iter().position(|it| it.right.generation == frame.generation);
        let question = match known {
            Some(at) => self.questions.swap_remove(at),
            None => {
                let (Ok(start), Ok(right)) = (self.start.try_clone(), frame.try_clone()) else {
                    return Ok(None);
                };
                Question::new(start, right, schedule.every.map(u64::from), runner.settings)
            }
        };
        let diagnosis = runner.search(|| Ok(diagnose(&[Trial { question: &question, answer }])))?;
        if 64 * frame.cells.bytes() < memory::room().into() {
            self.questions.push(question);
        }
        Ok(diagnosis.map(|it| format!("The result would match with {}.", it.words)))
    }
}

impl ExpectPlan {
    /// How many results a file gets that is for all the inputs, of which this run is one.
    pub(super) fn results_of_all(&self, run: &CheckedRun) -> ResultCount {
        let is_alone =
            self.schedule.every.is_none() && !self.input.has_several_origins() && !run.in_stream;
        if is_alone { ResultCount::One } else { ResultCount::Several }
    }
}

impl Check {
    pub fn open(path: &Path, plan: &ExpectPlan) -> Result<Self> {
        let origin = Origin::file(path);
        let opened = || {
            let source = open(path)?;
            anyhow::Ok(match plan.content {
                Content::Grids => {
                    let options = ReadOptions { from: None, ..plan.input.options };
                    Opened::Grids { file: GoldenFile::open(source, options)?.into(), grid: None }
                }
                Content::Populations => Opened::Populations(Table::read(source, &plan.input)?),
            })
        };
        Ok(Self {
            content: opened().context(origin.clone())?,
            origin,
            schedule: plan.schedule,
            is_strict: plan.input.is_strict,
            key: Key::default(),
            frames_skipped: 0,
        })
    }

    /// Whether every input's result is compared with the same grid or table.
    pub fn holds_one_for_all(&self) -> bool {
        match &self.content {
            Opened::Grids { grid, .. } => {
                self.schedule.every.is_none()
                    && grid.as_ref().is_some_and(|it| !it.document.in_stream)
            }
            Opened::Populations(_) => true,
        }
    }

    /// Compares a frame with its grid, and moves past that.
    pub fn compare(
        &mut self,
        run: &mut CheckedRun,
        frame: &Pattern,
        results: ResultCount,
        runner: &mut Runner,
    ) -> Result<Option<Fault>> {
        let frame = &*frame.counted()?;
        let mut compare = || {
            if !self.holds_one_for_all() {
                self.read_grid(run.wanted(frame, self.schedule), results, runner)?;
            }
            self.fault(run, frame, runner)
        };
        compare().context(self.origin.clone())
    }

    fn read_grid(
        &mut self,
        wanted: Wanted,
        results: ResultCount,
        runner: &mut Runner,
    ) -> Result<()> {
        let Opened::Grids { file, grid } = &mut self.content else { return Ok(()) };
        *grid = None;
        let mut left = std::mem::take(&mut self.frames_skipped);
        while left > 0 && file.next_grid(wanted, &mut self.key)?.is_some() {
            left -= 1;
        }
        let mut read = match results {
            ResultCount::One => file.last_grid(wanted, &mut self.key)?,
            ResultCount::Several => file.next_grid(wanted, &mut self.key)?,
        };
        for note in read.iter_mut().flat_map(|golden| golden.document.notes.drain(..)) {
            check_not_strict(self.is_strict, &note)?;
            runner.reporter()?.note(&format_args!("{}: {note}", self.origin));
        }
        *grid = read.map(Box::new);
        Ok(())
    }

    fn fault(
        &self,
        run: &mut CheckedRun,
        frame: &Pattern,
        runner: &mut Runner,
    ) -> Result<Option<Fault>> {
        let golden = match &self.content {
            Opened::Grids { grid, .. } => grid.as_deref(),
            Opened::Populations(table) => {
                let origins = [&run.origin, &self.origin];
                return table.fault(
                    &run.start,
                    frame.generation,
                    self.schedule.crop,
                    origins,
                    runner,
                );
            }
        };
        if golden.map(|golden| golden.matches(frame)).transpose()? == Some(true) {
            return Ok(None);
        }
        let [input, name] =
            [&run.origin, &self.origin].map(|origin| printable(&origin.to_string()).into_owned());
        let heading = format!("{input}: generation {} does not match {name}", frame.generation);
        let fault = Fault { generation: Some(frame.generation), ..Fault::default() };
        let Some(golden) = golden else {
            let explanation = heading + ", which has no more grids.\n";
            return Ok(Some(Fault { explanation, ..fault }));
        };
        let difference = golden.describe(frame, &name)?;
        let diagnosis = run.diagnose(frame, golden, self.schedule, runner)?;
        let last_line =
            diagnosis.as_ref().map(|sentence| format!("{sentence}\n")).unwrap_or_default();
        let explanation = format!("{heading}.\n{difference}{last_line}");
        let wrong_cells = Some(golden.wrong_cells(frame)?);
        Ok(Some(Fault { wrong_cells, diagnosis, explanation, ..fault }))
    }

    /// Moves past the grids of frames that are not looked at, to those of the next input.
    pub fn skip(&mut self, frames: u64) {
        self.frames_skipped += frames;
    }

    /// Checks that no grid is left over after those of this run, which was the last.
    pub fn finish(&mut self, run: &CheckedRun, runner: &mut Runner) -> Result<Option<Fault>> {
        let wanted = run.wanted(&run.start, self.schedule);
        self.read_grid(wanted, ResultCount::Several, runner).context(self.origin.clone())?;
        let explanation = format!(
            "{} has more grids than there are results.\n",
            printable(&self.origin.to_string())
        );
        let has_more = matches!(self.content, Opened::Grids { grid: Some(_), .. });
        Ok(has_more.then_some(Fault { explanation, ..Fault::default() }))
    }
}
