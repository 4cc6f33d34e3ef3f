//! Answers the questions about one pattern: what becomes of it, and what it leaves behind.

use super::boundaries::{reduced, unhindered};
use super::cycles::finite_grid::{Recurrence, recurrence};
use super::fate::{Doubt, Fate, Kind};
use super::growth::output::Output;
use super::growth::proved::common_period;
use super::lifespan::{End, FinalState};
use super::measures::{Measures, measures};
use super::objects::isolated::{LONGEST_PERIOD, apgcode_with_states, optional_apgcode};
use super::objects::on_finite_grid;
use super::objects::orbit_cache::OrbitCache;
use super::patience::Patience;
use super::proofs::Question;
use super::settle::settle;
use super::soup::Soups;
use super::whole_pattern;
use crate::engine::{Settings, Simulation};
use crate::pattern::Pattern;
use crate::rule::{Family, Rule};
use crate::world::{Point, Space, Stop, Summary};

/// All that is known of one pattern.
pub struct Description {
    pub start: Summary,
    pub fate: Fate,
    /// The population at the end of the lifespan.
    pub final_population: Option<u128>,
    pub apgcode: Option<String>,
    /// This is what a pattern that grows emits.
    pub output: Option<Output>,
}

impl Description {
    /// How far the pattern, or the engines with which it grows, move in a period.
    pub fn displacement(&self) -> Option<Point> {
        self.fate.displacement.or_else(|| self.output.as_ref()?.displacement())
    }
}

/// A fate, with what else its proof has shown.
pub struct Finding {
    pub fate: Fate,
    /// These are the cells at the end of the lifespan, if they are known without another run.
    pub end: Option<End>,
    pub output: Option<Output>,
}

impl From<Fate> for Finding {
    fn from(fate: Fate) -> Self {
        Self { fate, end: None, output: None }
    }
}

/// Each method runs a pattern for at most `cap` generations.
pub struct Analyst {
    pub(super) settings: Settings,
    pub(super) orbit_cache: OrbitCache,
    pub(super) soups: Soups,
    pub(super) patience: Patience,
}

impl Analyst {
    pub fn new(settings: Settings) -> Self {
        Self {
            settings,
            orbit_cache: OrbitCache::new(Rule::LIFE),
            soups: Soups::default(),
            patience: Patience::Usual,
        }
    }

    pub fn with_patience(self, patience: Patience) -> Self {
        Self { patience, ..self }
    }

    pub fn settings(&self) -> Settings {
        self.settings
    }

    pub fn patience(&self) -> Patience {
        self.patience
    }

    pub(super) fn use_rule(&mut self, rule: Rule) {
        if rule != self.orbit_cache.rule {
            self.orbit_cache = OrbitCache::new(rule);
            self.soups = Soups::default();
        }
    }

    pub(super) fn run_to(&self, pattern: &Pattern, generation: u64) -> Result<Simulation, Stop> {
        let mut simulation = Simulation::of(pattern, self.settings)?;
        simulation.advance(generation)?;
        Ok(simulation)
    }

    pub fn fate(&mut self, pattern: &Pattern, cap: u64) -> Result<Fate, Stop> {
        Ok(self.examine(pattern, cap)?.fate)
    }

    pub fn examine(&mut self, pattern: &Pattern, cap: u64) -> Result<Finding, Stop> {
        let has_marks = pattern.rule.marks().is_some();
        let pattern = &*reduced(pattern, self.settings)?;
        self.use_rule(pattern.rule);
        let Self { soups, orbit_cache, settings, .. } = self;
        if pattern.has_objects()
            && let Some((ash, Some(lifespan))) =
                soups.settle(pattern, cap, Question::Fate, orbit_cache, *settings)?
        {
            let fate = Fate::of_ash(lifespan, &ash.objects);
            return Ok(Finding {
                end: (!has_marks).then_some(End { ash, lifespan }),
                ..fate.into()
            });
        }
        self.examine_in_general(pattern, cap)
    }

    fn examine_in_general(&mut self, pattern: &Pattern, cap: u64) -> Result<Finding, Stop> {
        if pattern.space.is_finite() {
            return match recurrence(pattern, cap, self.settings)? {
                None => Ok(Fate::unknown(Doubt::ReachedCap(cap)).into()),
                Some(Recurrence { start, period }) => {
                    self.unless_empty(Fate::periodic(start, period, Point::ORIGIN), pattern)
                }
            };
        } else if !pattern.has_objects() {
            return self.unless_empty(
                whole_pattern::fate(pattern, cap, self.patience, self.settings)?,
                pattern,
            );
        }
        let fate = match settle(
            pattern,
            cap,
            self.patience,
            Question::Fate,
            &mut self.orbit_cache,
            self.settings,
        )? {
            FinalState::Unknown(doubt) => Fate::unknown(doubt),
            FinalState::Repeats(cycle) => {
                Fate::periodic(cycle.lifespan(pattern, self.settings)?, cycle.period, cycle.shift)
            }
            FinalState::Grows(growth) => {
                let period = Some(common_period(&growth.engines));
                let fate = Fate { period, ..Fate::of_kind(Kind::Grows) };
                return Ok(Finding { output: growth.output, ..fate.into() });
            }
            FinalState::Ash(ash) => {
                Fate::of_ash(ash.lifespan(pattern, self.settings)?, &ash.objects)
            }
        };
        Ok(fate.into())
    }

    /// Reports a still life as dead if none of its cells counts as alive.
    fn unless_empty(&self, fate: Fate, pattern: &Pattern) -> Result<Finding, Stop> {
        let (Some(lifespan), Some(1)) = (fate.lifespan, fate.period) else {
            return Ok(fate.into());
        };
        let is_empty = self.run_to(pattern, lifespan)?.counted_summary(None)?.population == 0;
        Ok(if is_empty { Fate::dies(lifespan) } else { fate }.into())
    }

    pub fn describe(&mut self, pattern: &Pattern, cap: u64) -> Result<Description, Stop> {
        let pattern = &*reduced(pattern, self.settings)?;
        let Finding { fate, end, output } = self.examine(pattern, cap)?;
        let apgcode = match fate.period.zip(fate.displacement) {
            Some((period, shift)) if period <= LONGEST_PERIOD => {
                self.apgcode(pattern, period, shift)?
            }
            _ => None,
        };
        let final_population = match (end, fate.lifespan) {
            (Some(end), _) => Some(end.population()),
            (None, Some(lifespan)) => {
                Some(self.run_to(pattern, lifespan)?.counted_summary(None)?.population)
            }
            (None, None) => None,
        };
        let start = pattern.counted()?.cells.summary();
        Ok(Description { start, fate, final_population, apgcode, output })
    }

    /// The code of a pattern that repeats, unless it depends on edges or boundaries.
    fn apgcode(
        &self,
        pattern: &Pattern,
        period: u64,
        shift: Point,
    ) -> Result<Option<String>, Stop> {
        if pattern.rule.family() == Family::Generations && pattern.space == Space::Plane {
            return apgcode_with_states(pattern, period, shift, self.settings);
        }
        let Some(alone) = unhindered(pattern, period, self.settings)? else { return Ok(None) };
        if !alone.has_objects()
            || !on_finite_grid::runs_as_on_the_plane(&alone, period, self.settings)?
        {
            return Ok(None);
        }
        optional_apgcode(alone.view(), alone.rule, self.settings)
    }

    pub fn measure(&self, pattern: &Pattern, of: &Description) -> Result<Option<Measures>, Stop> {
        // A pattern with an apgcode is known to run the same without its boundaries.
        let pattern = &*match of.apgcode {
            Some(_) => pattern.counted()?,
            None => reduced(pattern, self.settings)?,
        };
        if !pattern.has_objects() {
            return Ok(None);
        }
        measures(
            pattern,
            of.fate,
            pattern.space == Space::Plane || of.apgcode.is_some(),
            self.settings,
        )
    }
}
