//! Chooses the engine, changes it in mid-run, and skips the cycles of a finite grid.
//!
//! The chooser knows an engine only by its `Registration`. It starts the one whose quote is lowest,
//! and looks at the quotes again now and then (`cost_model`). An engine that cannot quote, as
//! HashLife cannot, is given `trials` against that one. If memory runs out, `recover` frees what is
//! only cached, or else rules the engine out. No other error leads to a change of engine.

mod cost_model;
mod cycle;
#[cfg(test)]
mod tests;
mod trials;

use std::{mem, ptr};

use self::cost_model::{Reviews, cheapest};
use self::cycle::Detector;
use self::trials::Trials;
use super::effort::Effort;
use super::interface::{Cost, Engine, Registration, Task};
use super::sample;
use crate::system::memory;
use crate::world::{Cells, Layer, Stop, Summary};

/// The effort of one call to an engine, even if it has nothing to do.
const CALL_COST: u64 = 20;

/// An engine to start, and why.
type Decision = (&'static Registration, &'static str);

pub struct Chooser {
    task: Task,
    /// The engines that may still be started. There is always one.
    candidates: Vec<&'static Registration>,
    /// The name of the engine that has just been ruled out for lack of memory.
    too_large: Option<&'static str>,
    running: Option<Running>,
    /// Whether the pattern's cells have fallen behind those of the running engine.
    is_outdated: bool,
    elapsed: u128,
    /// The generations of the whole run, as far as they are known.
    planned: u64,
    reviews: Reviews,
    trials: Trials,
    detector: Detector,
    cycle_found_at: u128,
    /// A description of each engine that has run and been replaced.
    history: Vec<String>,
}

struct Running {
    entry: &'static Registration,
    engine: Box<dyn Engine>,
    started_at: u128,
    reason: &'static str,
    /// The engine that it replaced for lack of memory.
    instead_of: Option<&'static str>,
}

impl Chooser {
    pub fn new(task: Task, mut candidates: Vec<&'static Registration>, planned: u64) -> Self {
        let fits = |entry: &&Registration| entry.check_room(task.space, task.settings).is_ok();
        let too_large = candidates.iter().find(|entry| !fits(entry)).map(|entry| entry.name);
        // If none fits, the first call to `advance` says why.
        if candidates.iter().any(fits) {
            candidates.retain(fits);
        }
        cost_model::drop_dominated(&mut candidates, &task);
        Self {
            task,
            candidates,
            too_large,
            running: None,
            is_outdated: false,
            elapsed: 0,
            planned,
            reviews: Reviews::new(),
            trials: Trials::default(),
            detector: Detector::default(),
            cycle_found_at: 0,
            history: Vec::new(),
        }
    }

    /// Runs or skips up to `generations`, until the effort is spent, and says how many.
    pub fn advance(
        &mut self,
        cells: &mut Cells,
        generations: u64,
        effort: &mut Effort,
    ) -> Result<u64, Stop> {
        let mut done = 0;
        while done < generations && !effort.is_used_up() {
            match self.step(cells, generations - done, effort) {
                Ok(more) => {
                    done += more;
                    self.elapsed += u128::from(more);
                }
                Err(stop) if done == 0 => return Err(stop),
                // What was done must be counted. The next call meets the error again.
                Err(_) => break,
            }
            // Work on trial may be lost if it is interrupted, so each step gets a whole slice.
            if self.trials.is_under_way() {
                break;
            }
        }
        Ok(done)
    }

    /// Does one thing: it skips whole cycles, starts an engine, or runs one until the next check.
    fn step(&mut self, cells: &mut Cells, left: u64, effort: &mut Effort) -> Result<u64, Stop> {
        let skipped = self.detector.skippable(left);
        if skipped > 0 {
            return Ok(skipped);
        }
        let decision = match self.running {
            None => Some(self.choose(cells, left)),
            Some(_) if self.candidates.len() == 1 => None,
            Some(_) => self.reconsider(cells, left),
        };
        let (engine, outcome) = match decision {
            Some(decision) => (Some(decision.0), self.hand_over(cells, decision).map(|()| 0)),
            None => (self.replaceable_engine(), self.run(cells, left, effort)),
        };
        outcome.or_else(|stop| self.recover(stop, engine, cells).map(|()| 0))
    }

    /// Gives the running engine, unless it is hashing. No other engine could finish a run that is
    /// only within reach of that.
    fn replaceable_engine(&self) -> Option<&'static Registration> {
        let entry = self.running.as_ref()?.entry;
        (!matches!(entry.cost, Cost::Unknown)).then_some(entry)
    }

    /// Recovers from a full budget, so that the caller can try again, or gives the error back.
    ///
    /// It frees what is only cached. If nothing is, it rules out the `engine` that could not start
    /// or go on, provided that there is another.
    fn recover(
        &mut self,
        stop: Stop,
        engine: Option<&'static Registration>,
        cells: &mut Cells,
    ) -> Result<(), Stop> {
        if !matches!(stop, Stop::OutOfMemory(_)) {
            return Err(stop);
        }
        if self.trials.reusable.take().is_some() {
            return Ok(());
        }
        let entry = engine.filter(|_| self.candidates.len() > 1).ok_or(stop)?;
        if self.running.as_ref().is_some_and(|running| ptr::eq(running.entry, entry)) {
            self.stop(cells)?;
        }
        self.candidates.retain(|&other| !ptr::eq(other, entry));
        self.too_large = Some(entry.name);
        // An engine that is still running had no room to export its cells, so reviews are in vain.
        self.reviews.begin(None);
        Ok(())
    }

    /// Picks an engine for cells that none is running.
    fn choose(&mut self, cells: &Cells, left: u64) -> Decision {
        let task = &self.task;
        let first = (self.candidates[0], "");
        let generations = cost_model::horizon(left, self.ahead(left));
        if self.candidates.len() == 1 {
            return first;
        } else if let Some(entry) = cost_model::for_small_job(&self.candidates, task, generations)
            && cells.is_grid()
        {
            return (entry, "the job is small");
        }
        let activity = sample::of_cells(task, cells);
        let Some((entry, quote)) = cheapest(&self.candidates, task, activity, generations) else {
            return first;
        };
        let Some(trial_engine) = self.trial_engine() else { return (entry, quote.reason) };
        match self.trials.is_due_first(cells, activity, quote, self.ahead(left)) {
            true => (trial_engine, "the run is long enough to try it"),
            false => (entry, "the run is short"),
        }
    }

    /// Picks an engine to replace the running one, if it is time for that.
    fn reconsider(&mut self, cells: &mut Cells, left: u64) -> Option<Decision> {
        let ahead = self.ahead(left);
        let trial_engine = self.trial_engine();
        let task = &self.task;
        let Running { entry, engine, started_at, .. } = self.running.as_ref()?;
        if self.trials.is_under_way() {
            let rival = self.trials.judge(&self.candidates, task, &**engine, cells, ahead)?;
            return Some((rival, "hashing was no quicker"));
        }
        // An engine starts with every cell awake, so at first it overstates the activity.
        let is_new = self.elapsed - started_at < sample::GENERATIONS.into();
        if is_new || trial_engine.is_none() && !self.reviews.is_due() {
            return None;
        }
        let activity = engine.activity(self.elapsed as u64)?;
        if let Some(trial_engine) = trial_engine
            && let Some(quote) = entry.quote(task, activity)
            && self.trials.is_due(activity, quote, ahead)
        {
            return Some((trial_engine, "the run has been long enough to try it"));
        } else if !self.reviews.is_due() {
            return None;
        }
        let rivals = self.candidates.iter().filter(|&&rival| !ptr::eq(rival, *entry));
        let generations = cost_model::horizon(left, ahead);
        let (rival, quote) = cheapest(rivals, task, activity, generations)?;
        self.reviews.favour(quote, activity, generations).then_some((rival, quote.reason))
    }

    /// The generations likely to come. A run that has passed its plan may go on for as long again.
    fn ahead(&self, left: u64) -> u64 {
        let elapsed = u64::try_from(self.elapsed).unwrap_or(u64::MAX);
        left.max(if elapsed < self.planned { self.planned - elapsed } else { elapsed })
    }

    /// The engine that is given trials, if there is another to try it against.
    fn trial_engine(&self) -> Option<&'static Registration> {
        let mut entries = self.candidates.iter().copied();
        entries.find(|entry| self.candidates.len() > 1 && matches!(entry.cost, Cost::Unknown))
    }

    fn run(&mut self, cells: &mut Cells, left: u64, effort: &mut Effort) -> Result<u64, Stop> {
        let mut most = left.min(self.detector.until_check());
        let mut allowed = effort.left().min(self.reviews.effort_until_due());
        if self.trial_engine().is_some() {
            (most, allowed) = self.trials.limit(most, allowed);
        }
        let Some(Running { entry, engine, started_at, .. }) = &mut self.running else {
            return Ok(0);
        };
        let mut slice = Effort::new(allowed);
        let done = engine.advance(cells, most, &mut slice)?;
        self.is_outdated |= !entry.works_in_place;
        effort.spend(slice.spent() + CALL_COST);
        // The first generations, with every cell awake, are part of the handover.
        if self.elapsed + u128::from(done) - *started_at > sample::GENERATIONS.into() {
            self.reviews.record(slice.spent(), done);
        }
        self.trials.record(slice.spent(), done, slice.novelty);
        if self.detector.count(done)
            && let Some(snapshot) = engine.snapshot()
            && self.detector.check(snapshot, cells)
        {
            self.cycle_found_at = self.elapsed + u128::from(done);
        }
        Ok(done)
    }

    fn hand_over(&mut self, cells: &mut Cells, (entry, reason): Decision) -> Result<(), Stop> {
        let is_trial = self.trial_engine().is_some_and(|trial_engine| ptr::eq(trial_engine, entry));
        if let Some(Running { engine, .. }) = self.running.as_mut().filter(|_| is_trial)
            && let Some(tree) = self.trials.reusable.take()
        {
            // If this fails, `stop` tries again with a new store.
            self.is_outdated = engine.export(cells, Some(tree)).is_err();
        }
        self.stop(cells)?;
        let ended_trial = self.trials.end();
        // If the trial's cached results take over half of the memory, they are dropped to make room
        // for the rival.
        if ended_trial
            && cells.bytes() > memory::room().into()
            && let Ok(bare) = cells.try_clone()
        {
            *cells = bare;
        }
        entry.check_room(self.task.space, self.task.settings)?;
        let mut engine = (entry.start)(&self.task, cells)?;
        if is_trial {
            self.trials.begin(self.elapsed > 0);
        }
        if self.task.space.is_finite() {
            self.detector.restart(engine.snapshot().map(|snapshot| snapshot.schedule()));
        } else if !entry.works_in_place {
            // A finite grid's memory is used again by each export, but a tree's is not.
            self.is_outdated = true;
            match mem::take(cells).into_live() {
                Layer::Tree(tree) if ended_trial => self.trials.reusable = Some(tree),
                _ => {}
            }
        }
        let has_rival = self.candidates.len() > 1 + usize::from(self.trial_engine().is_some());
        self.reviews.begin(Some(entry.cost).filter(|_| has_rival && !is_trial));
        let started_at = self.elapsed;
        let instead_of = self.too_large.take();
        self.running = Some(Running { entry, engine, started_at, reason, instead_of });
        Ok(())
    }

    /// Takes the cells back from the running engine, and frees its memory for the next.
    fn stop(&mut self, cells: &mut Cells) -> Result<(), Stop> {
        self.export(cells)?;
        self.history.extend(self.running.take().map(|running| running.describe()));
        Ok(())
    }

    /// Brings the pattern's cells up to date.
    pub fn export(&mut self, cells: &mut Cells) -> Result<(), Stop> {
        while self.is_outdated
            && let Some(Running { engine, .. }) = &mut self.running
        {
            match engine.export(cells, None) {
                Ok(()) => self.is_outdated = false,
                Err(stop) => self.recover(stop, None, cells)?,
            }
        }
        Ok(())
    }

    pub fn summary(&self, cells: &Cells) -> Summary {
        self.running.as_ref().map_or_else(|| cells.summary(), |now| now.engine.summary(cells))
    }

    pub fn cycle_length(&self) -> Option<u64> {
        self.detector.cycle_length()
    }

    /// Says what has run, from when, and why.
    pub fn history(&self) -> Vec<String> {
        let cycle = self.cycle_length().map(|length| {
            let when = after(self.cycle_found_at);
            format!("{when}skipping a cycle, as the grid repeats every {length} generations")
        });
        let running = self.running.as_ref().map(Running::describe);
        self.history.iter().cloned().chain(running).chain(cycle).collect()
    }
}

impl Running {
    fn describe(&self) -> String {
        let why = match (self.instead_of, self.reason) {
            (Some(name), _) => format!(", as {name} would not fit in memory"),
            (None, "") => String::new(),
            (None, reason) => format!(", as {reason}"),
        };
        format!("{}{}{why}", after(self.started_at), self.engine.describe())
    }
}

fn after(generations: u128) -> String {
    if generations == 0 { String::new() } else { format!("after {generations} generations ") }
}
