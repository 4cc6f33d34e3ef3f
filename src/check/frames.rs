//! Compares the frames of each run with one golden file, and explains the first that differs.

use std::path::Path;

use anyhow::{Context, Result};

use super::golden_file::GoldenFile;
use super::mistakes::{Mistake, mistakes};
use crate::pattern::{Generation, Pattern};
use crate::run::{InputPlan, Item, Origin, Runner, Schedule};
use crate::system::memory;
use crate::view::printable;
use crate::world::{Rect, Stop};

/// One input's run.
pub struct CheckedRun {
    origin: Origin,
    start: Pattern,
    /// The box of the input's rows.
    frame: Option<Rect>,
    /// The results of the usual mistakes at each generation that some file had wrong. They are
    /// cached while memory allows.
    mistakes: Vec<(Generation, Vec<Mistake>)>,
}

/// Why a file fails.
#[derive(Default)]
pub struct Fault {
    pub generation: Option<Generation>,
    pub wrong_cells: Option<u128>,
    /// The sentence that names the mistake, if there is one.
    pub diagnosis: Option<String>,
    /// The whole explanation, as lines for a person to read.
    pub explanation: String,
}

pub struct Check {
    origin: Origin,
    file: GoldenFile,
    schedule: Schedule,
}

impl CheckedRun {
    pub fn new(Item { pattern, provenance }: &Item) -> Result<Self, Stop> {
        let origin = provenance.origin.clone();
        Ok(Self {
            origin,
            start: pattern.try_clone()?,
            frame: provenance.frame,
            mistakes: Vec::new(),
        })
    }

    /// Lists the mistakes whose result `matches`, each with whether it is rare and its name.
    fn diagnose(
        &mut self,
        frame: &Pattern,
        schedule: Schedule,
        runner: &mut Runner,
        matches: impl Fn(&Pattern) -> bool,
    ) -> Result<Vec<(bool, &'static str)>> {
        let name_of =
            |mistake: &Mistake| matches(&mistake.result).then_some((mistake.is_rare, mistake.name));
        if let Some((_, known)) =
            self.mistakes.iter().find(|(generation, _)| *generation == frame.generation)
        {
            return Ok(known.iter().filter_map(name_of).collect());
        }
        let settings = runner.settings;
        let interval = schedule.every.map(u64::from);
        let is_kept = 64 * frame.cells.bytes() < memory::room().into();
        let mut names = Vec::new();
        let mut kept = Vec::new();
        runner.search(|| {
            for mistake in mistakes(&self.start, frame, interval, settings) {
                names.extend(name_of(&mistake));
                kept.extend(is_kept.then_some(mistake));
            }
            Ok(())
        })?;
        self.mistakes.extend(is_kept.then_some((frame.generation, kept)));
        Ok(names)
    }
}

impl Check {
    pub fn open(path: &Path, input: &InputPlan, schedule: Schedule) -> Result<Self> {
        let origin = Origin::file(path);
        let file = GoldenFile::open(path, input, schedule.crop).context(origin.clone())?;
        Ok(Self { origin, file, schedule })
    }

    /// Whether the file has one grid, with which every input's result is compared.
    pub fn holds_one_for_all(&self) -> bool {
        self.schedule.every.is_none() && self.file.holds_one_grid()
    }

    /// Compares a frame with its grid, and moves past that.
    pub fn compare(
        &mut self,
        run: &mut CheckedRun,
        frame: &Pattern,
        runner: &mut Runner,
    ) -> Result<Option<Fault>> {
        let frame = &*frame.counted()?;
        if !self.holds_one_for_all() {
            self.file
                .read_grid(frame, run.frame, &self.origin, runner)
                .context(self.origin.clone())?;
        }
        self.fault(run, frame, runner).context(self.origin.clone())
    }

    fn fault(
        &self,
        run: &mut CheckedRun,
        frame: &Pattern,
        runner: &mut Runner,
    ) -> Result<Option<Fault>> {
        let golden = self.file.grid();
        if golden.map(|golden| golden.matches(frame)).transpose()? == Some(true) {
            return Ok(None);
        }
        let [input, name] =
            [&run.origin, &self.origin].map(|origin| printable(&origin.to_string()).into_owned());
        let heading = format!("{input}: generation {} does not match {name}", frame.generation);
        let fault = Fault { generation: Some(frame.generation), ..Fault::default() };
        let Some(golden) = golden else {
            return Ok(Some(Fault {
                explanation: heading + ", which has no more grids.\n",
                ..fault
            }));
        };
        let (wrong_cells, difference) = golden.describe(frame, &name)?;
        let names = run.diagnose(frame, self.schedule, runner, |result| {
            golden.matches(result).unwrap_or(false)
        })?;
        let has_common = names.iter().any(|&(is_rare, _)| !is_rare);
        let names = Vec::from_iter(names.iter().filter(|it| it.0 != has_common).map(|it| it.1));
        let diagnosis = (!names.is_empty())
            .then(|| format!("The result would match with {}.", names.join(", or with ")));
        let last_line =
            diagnosis.as_ref().map(|sentence| format!("{sentence}\n")).unwrap_or_default();
        let explanation = format!("{heading}.\n{difference}{last_line}");
        Ok(Some(Fault { wrong_cells: Some(wrong_cells), diagnosis, explanation, ..fault }))
    }

    /// Moves past the grids of frames that are not looked at, to those of the next input.
    pub fn skip(&mut self, mut frames: u64) -> Result<()> {
        while frames > 0 && self.file.skip().context(self.origin.clone())? {
            frames -= 1;
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Option<Fault>> {
        let has_more = self.file.skip().context(self.origin.clone())?;
        let explanation = format!(
            "{} has more grids than there are results.\n",
            printable(&self.origin.to_string())
        );
        Ok(has_more.then_some(Fault { explanation, ..Fault::default() }))
    }
}

impl Fault {
    pub fn write(&self, runner: &mut Runner) -> Result<()> {
        runner.reporter()?.check_failed(None);
        Ok(runner.write(|out| out.write_all(self.explanation.as_bytes()))?)
    }
}
