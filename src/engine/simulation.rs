//! A pattern that is being run. This is all that the rest of the program sees of the engines.

use super::chooser::Chooser;
use super::effort::Effort;
use super::interface::Task;
use super::{Settings, registry};
use crate::pattern::{Generation, Pattern};
use crate::rule::Rule;
use crate::world::{Rect, Size, Space, Stop, Summary};

/// The effort of one `advance_a_while`, which is short enough for a display to keep up.
const SLICE: u64 = 20_000_000;

/// Load a pattern once, and then advance it and look at it as often as needed.
pub struct Simulation {
    pattern: Pattern,
    settings: Settings,
    chooser: Option<Box<Chooser>>,
    planned: u64,
}

impl Simulation {
    /// This costs nothing until the first generation is run.
    pub fn new(pattern: Pattern, settings: Settings) -> Self {
        Self { pattern, settings, chooser: None, planned: 0 }
    }

    /// Runs a copy, for a caller that needs the pattern again.
    pub fn of(pattern: &Pattern, settings: Settings) -> Result<Self, Stop> {
        Ok(Self::new(pattern.try_clone()?, settings))
    }

    /// Gives the whole length of a run that is taken in parts, which helps to choose its engine.
    pub fn planning(mut self, generations: u64) -> Self {
        self.planned = generations;
        self
    }

    /// Refuses, before anything is allocated, a full grid that is too large to run.
    pub fn check_room(size: Size, settings: Settings) -> Result<(), Stop> {
        registry::check_room(size, settings)
    }

    /// Refuses a rule and a space that cannot be run, however few the live cells.
    pub fn check(space: Space, rule: Rule, settings: Settings) -> Result<(), Stop> {
        let entries = registry::candidates(space, as_run(rule, space), settings.choice)?;
        let checks = entries.iter().map(|entry| entry.check_room(space, settings));
        Ok(checks.reduce(Result::or).unwrap_or(Ok(()))?)
    }

    pub fn advance(&mut self, mut generations: u64) -> Result<(), Stop> {
        while generations > 0 {
            generations -= self.advance_a_while(generations)?;
        }
        Ok(())
    }

    /// Runs up to `generations`, for about 20 ms, and says how many it ran. That may be none.
    pub fn advance_a_while(&mut self, generations: u64) -> Result<u64, Stop> {
        if generations == 0 {
            return Ok(0);
        }
        self.settings.monitor.check()?;
        let Pattern { space, rule, ref mut cells, generation } = self.pattern;
        let chooser = match &mut self.chooser {
            Some(chooser) => chooser,
            unstarted => {
                let rule = as_run(rule, space);
                let entries = registry::candidates(space, rule, self.settings.choice)?;
                let task = Task {
                    is_odd_generation: generation % 2 == 1,
                    ..Task::new(space, rule, self.settings)
                };
                unstarted.insert(Chooser::new(task, entries, self.planned.max(generations)).into())
            }
        };
        let done = chooser.advance(cells, generations, &mut Effort::new(SLICE))?;
        self.pattern.generation += Generation::from(done);
        Ok(done)
    }

    pub fn generation(&self) -> Generation {
        self.pattern.generation
    }

    /// Gives a multiple of the period, once a finite grid is known to be on a cycle.
    pub fn cycle_length(&self) -> Option<u64> {
        self.chooser.as_ref()?.cycle_length()
    }

    /// This is cheaper than a summary of `pattern`, as the engine need not export its cells.
    pub fn summary(&mut self) -> Summary {
        let cells = &self.pattern.cells;
        self.chooser.as_ref().map_or_else(|| cells.summary(), |chooser| chooser.summary(cells))
    }

    /// Like `summary`, but only of the cells that count, and of those inside any `window`.
    pub fn counted_summary(&mut self, window: Option<Rect>) -> Result<Summary, Stop> {
        if window.is_none() && !self.pattern.rule.hides_marks() {
            return Ok(self.summary());
        }
        Ok(self.pattern()?.counted()?.cells.view(window.unwrap_or(Rect::PLANE)).summary())
    }

    /// Fails if the engine has no room to export its cells.
    pub fn pattern(&mut self) -> Result<&Pattern, Stop> {
        if let Some(chooser) = &mut self.chooser {
            chooser.export(&mut self.pattern.cells)?;
        }
        Ok(&self.pattern)
    }

    /// Lists the engines that have run, each with its CPU path and why it was chosen.
    pub fn description(&self) -> Option<String> {
        let history = self.chooser.as_ref()?.history();
        (!history.is_empty()).then(|| history.join("; then "))
    }
}

/// Against a background that stays alive, a plain or marked rule acts like another that has no B0.
fn as_run(rule: Rule, space: Space) -> Rule {
    let is_table = rule.is_plain() || rule.marks().is_some();
    match !space.is_finite() && is_table && rule.has_live_background(false) {
        true => rule.against_live_background(),
        false => rule,
    }
}

impl Drop for Simulation {
    fn drop(&mut self) {
        self.settings.monitor.record(|| self.description());
    }
}
