//! Answers the questions about one pattern: what becomes of it, and what it leaves behind.

use std::sync::Arc;

use super::boundaries::{reduced, unhindered};
use super::cycles::finite_grid::{Recurrence, recurrence};
use super::fate::{Fate, Kind};
use super::lifespan::{End, FinalState};
use super::measures::{Measures, measures};
use super::objects::isolated::{LONGEST_PERIOD, optional_apgcode};
use super::objects::orbit_cache::OrbitCache;
use super::objects::{on_finite_grid, split};
use super::proofs::Question;
use super::settle::settle;
use super::soup::Soups;
use super::whole_pattern;
use super::work::{collect, push};
use crate::engine::{Settings, Simulation};
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::world::{Point, Space, Stop, Summary};

/// All that is known of one pattern.
pub struct Description {
    pub start: Summary,
    pub fate: Fate,
    /// The population at the end of the lifespan.
    pub final_population: Option<u128>,
    pub apgcode: Option<String>,
}

/// Each method runs a pattern for at most `cap` generations.
pub struct Analyst {
    settings: Settings,
    orbit_cache: OrbitCache,
    soups: Soups,
}

impl Analyst {
    pub fn new(settings: Settings) -> Self {
        Self { settings, orbit_cache: OrbitCache::new(Rule::LIFE), soups: Soups::default() }
    }

    fn use_rule(&mut self, rule: Rule) {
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
        Ok(self.fate_and_end(pattern, cap)?.0)
    }

    /// With the fate come the cells at the end of the lifespan, if they are known without another run.
    pub fn fate_and_end(
        &mut self,
        pattern: &Pattern,
        cap: u64,
    ) -> Result<(Fate, Option<End>), Stop> {
        let has_marks = pattern.rule.marks().is_some();
        let pattern = &*reduced(pattern, self.settings)?;
        self.use_rule(pattern.rule);
        let Self { soups, orbit_cache, settings } = self;
        if pattern.has_objects()
            && let Some((ash, Some(lifespan))) =
                soups.settle(pattern, cap, Question::Fate, orbit_cache, *settings)?
        {
            let fate = Fate::of_ash(lifespan, &ash.objects);
            return Ok((fate, (!has_marks).then_some(End { ash, lifespan })));
        }
        Ok((self.general_fate(pattern, cap)?, None))
    }

    fn general_fate(&mut self, pattern: &Pattern, cap: u64) -> Result<Fate, Stop> {
        if pattern.space.is_finite() {
            return match recurrence(pattern, cap, self.settings)? {
                None => Ok(Fate::UNKNOWN),
                Some(Recurrence { start, period }) => {
                    self.unless_empty(Fate::periodic(start, period, Point::ORIGIN), pattern)
                }
            };
        } else if !pattern.has_objects() {
            return self.unless_empty(whole_pattern::fate(pattern, cap, self.settings)?, pattern);
        }
        Ok(match settle(pattern, cap, Question::Fate, &mut self.orbit_cache, self.settings)? {
            FinalState::Unknown => Fate::UNKNOWN,
            FinalState::Repeats(cycle) => {
                Fate::periodic(cycle.lifespan(pattern, self.settings)?, cycle.period, cycle.shift)
            }
            FinalState::Grows(growth) => {
                Fate { kind: Kind::Grows, period: Some(growth.period()), ..Fate::UNKNOWN }
            }
            FinalState::Ash(ash) => {
                Fate::of_ash(ash.lifespan(pattern, self.settings)?, &ash.objects)
            }
        })
    }

    /// Reports a still life as dead if none of its cells counts as alive.
    fn unless_empty(&self, fate: Fate, pattern: &Pattern) -> Result<Fate, Stop> {
        let (Some(lifespan), Some(1)) = (fate.lifespan, fate.period) else { return Ok(fate) };
        let is_empty = self.run_to(pattern, lifespan)?.counted_summary(None)?.population == 0;
        Ok(if is_empty { Fate::dies(lifespan) } else { fate })
    }

    pub fn describe(&mut self, pattern: &Pattern, cap: u64) -> Result<Description, Stop> {
        let pattern = &*reduced(pattern, self.settings)?;
        let (fate, end) = self.fate_and_end(pattern, cap)?;
        let apgcode = match fate.displacement.and(fate.period) {
            Some(period) if period <= LONGEST_PERIOD => self.apgcode(pattern, period)?,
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
        Ok(Description { start, fate, final_population, apgcode })
    }

    /// The code of a pattern that repeats, unless it depends on edges or boundaries.
    fn apgcode(&self, pattern: &Pattern, period: u64) -> Result<Option<String>, Stop> {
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

    /// The apgcode of each object in the ash, or `None` for what has none. A gun or a puffer is
    /// `yl` and its period. A pattern that is not proved to settle by the cap is a single `None`.
    pub fn census(&mut self, pattern: &Pattern, cap: u64) -> Result<Vec<Option<Arc<str>>>, Stop> {
        let pattern = &*reduced(pattern, self.settings)?;
        if pattern.rule.hides_marks() {
            return self.census_among_boundaries(pattern, cap);
        } else if !pattern.has_objects() {
            return Err(Stop::refused(format_args!(
                "a census needs a rule of two states and range 1, on a finite grid or without B0 on the plane, and this is {} on the {}; ask life info instead",
                pattern.rule,
                pattern.space.name(),
            )));
        }
        self.use_rule(pattern.rule);
        let settings = self.settings;
        let cache = &mut self.orbit_cache;
        let soup_ash = self.soups.settle(pattern, cap, Question::Objects, cache, settings)?;
        let mut engines = Vec::new();
        let objects = match pattern.space {
            Space::Plane | Space::Tube(_) => {
                let final_state = match soup_ash {
                    Some((ash, _)) => FinalState::Ash(ash),
                    None => settle(pattern, cap, Question::Objects, cache, settings)?,
                };
                match final_state {
                    FinalState::Ash(ash) => collect(ash.objects.into_iter().map(Some))?,
                    FinalState::Grows(growth) => {
                        engines = growth.engines;
                        growth.ash
                    }
                    FinalState::Repeats(_) | FinalState::Unknown => vec![None],
                }
            }
            Space::Finite(size, topology) => match recurrence(pattern, cap, settings)? {
                Some(Recurrence { start, period }) => {
                    let run = &mut self.run_to(pattern, start)?;
                    let grid = (size, topology);
                    on_finite_grid::objects(
                        run,
                        grid,
                        period,
                        &mut self.orbit_cache,
                        settings.monitor,
                    )?
                }
                None => vec![None],
            },
        };
        let mut codes = collect(objects.iter().filter(|object| object.is_none()).map(|_| None))?;
        engines
            .iter()
            .try_for_each(|period| push(&mut codes, Some(format!("yl{period}").into())))?;
        for object in objects.iter().flatten() {
            for code in split::codes(&object.orbit, pattern.rule, settings.monitor)? {
                push(&mut codes, Some(Arc::clone(code)))?;
            }
        }
        Ok(codes)
    }

    /// Objects can be named only if the whole pattern comes back, and none depends on a boundary.
    fn census_among_boundaries(
        &mut self,
        pattern: &Pattern,
        cap: u64,
    ) -> Result<Vec<Option<Arc<str>>>, Stop> {
        let fate = self.fate(pattern, cap)?;
        let Some(lifespan) = fate.lifespan else { return Ok(vec![None]) };
        let mut settled = self.run_to(pattern, lifespan)?;
        match unhindered(settled.pattern()?, fate.period.unwrap_or(1), self.settings)? {
            Some(ash) => self.census(&ash, cap),
            None => Ok(vec![None]),
        }
    }
}
