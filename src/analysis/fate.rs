//! What becomes of a pattern, and what it leaves behind.

use std::fmt::{self, Display};

use anyhow::Result;

use super::edges::runs_as_on_the_plane;
use super::isolated::apgcode;
use super::meeting::lcm;
use super::object::{Library, Object};
use super::recurrence::{Recurrence, recurrence};
use super::settle::{Ending, Question, lifespan, settle};
use super::{finite, split};
use crate::engine::{Settings, Simulation};
use crate::world::{Pattern, Point, Rule, Space, Stop, Summary};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    StillLife,
    Oscillator,
    Spaceship,
    Dies,
    Settles,
    Grows,
    Unknown,
}

impl Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::StillLife => "still life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Dies => "dies",
            Self::Settles => "settles",
            Self::Grows => "grows",
            Self::Unknown => "unknown",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fate {
    pub kind: Kind,
    /// In generations run from the input.
    pub lifespan: Option<u64>,
    /// Of the whole, of its ash, or of its growth.
    pub period: Option<u64>,
    /// In one period, if it repeats from the start.
    pub displacement: Option<Point>,
}

impl Fate {
    const UNKNOWN: Self =
        Self { kind: Kind::Unknown, lifespan: None, period: None, displacement: None };

    /// `period` is `None` if nothing is left, and `shift` if what is left drifts apart.
    fn settled(lifespan: u64, period: Option<u64>, shift: Option<Point>) -> Self {
        let displacement = shift.filter(|_| lifespan == 0 && period.is_some());
        let kind = match (period, displacement) {
            (None, _) => Kind::Dies,
            (_, None) => Kind::Settles,
            (Some(1), Some(Point::ORIGIN)) => Kind::StillLife,
            (_, Some(Point::ORIGIN)) => Kind::Oscillator,
            (_, Some(_)) => Kind::Spaceship,
        };
        // A common period too long to count stops at the top of its range.
        Self {
            kind,
            lifespan: Some(lifespan),
            period: period.filter(|&period| period < i64::MAX as u64),
            displacement,
        }
    }
}

/// All that is known of one pattern.
pub struct Description {
    pub start: Summary,
    pub fate: Fate,
    /// The population at the end of the lifespan.
    pub final_population: Option<u128>,
    pub apgcode: Option<String>,
}

/// Remembers the objects it has met, which saves time and changes no answer.
///
/// A pattern on the plane must not have a rule with B0.
pub struct Analyst {
    settings: Settings,
    library: Library,
}

impl Analyst {
    pub fn new(settings: Settings) -> Self {
        Self { settings, library: Library::new(Rule::LIFE) }
    }

    fn take_up(&mut self, rule: Rule) {
        if rule != self.library.rule {
            self.library = Library::new(rule);
        }
    }

    fn run_to(&self, pattern: &Pattern, generation: u64) -> Result<Simulation> {
        let mut simulation = Simulation::of(pattern, self.settings)?;
        Ok(simulation.advance(generation).map(|()| simulation)?)
    }

    pub fn fate(&mut self, pattern: &Pattern, cap: u64) -> Result<Fate> {
        self.take_up(pattern.rule);
        if pattern.space != Space::Plane {
            let Some(Recurrence { start, period }) = recurrence(pattern, cap, self.settings)?
            else {
                return Ok(Fate::UNKNOWN);
            };
            let lives = period > 1 || self.run_to(pattern, start)?.summary().population > 0;
            return Ok(Fate::settled(start, lives.then_some(period), Some(Point::ORIGIN)));
        }
        Ok(match settle(pattern, cap, Question::Fate, &mut self.library, self.settings)? {
            Ending::Unknown => Fate::UNKNOWN,
            Ending::Repeats { period, shift } => Fate::settled(0, Some(period), Some(shift)),
            Ending::Grows { period } => {
                Fate { kind: Kind::Grows, period: Some(period), ..Fate::UNKNOWN }
            }
            Ending::Ash { objects, at, corner } => {
                let period = objects.iter().map(|object| object.orbit.period()).reduce(lcm);
                let leader = objects.first().map(|object| &object.orbit);
                let leader = leader.filter(|leader| {
                    objects.iter().all(|object| object.orbit.keeps_pace_with(leader))
                });
                let shift = leader
                    .zip(period)
                    .map(|(leader, period)| leader.shift * (period / leader.period()));
                let lifespan = lifespan(pattern, (&objects, at, corner), self.settings)?;
                Fate::settled(lifespan, period.map(|period| period as u64), shift)
            }
        })
    }

    pub fn describe(&mut self, pattern: &Pattern, cap: u64) -> Result<Description, Stop> {
        let mut describe = || {
            let fate = self.fate(pattern, cap)?;
            let apgcode = match fate.displacement.and(fate.period) {
                Some(period) if runs_as_on_the_plane(pattern, period, self.settings)? => {
                    apgcode(pattern.view(), pattern.rule, self.settings).ok()
                }
                _ => None,
            };
            let last = fate.lifespan.map(|lifespan| self.run_to(pattern, lifespan)).transpose()?;
            let final_population = last.map(|mut last| last.summary().population);
            anyhow::Ok(Description {
                start: pattern.cells.summary(),
                fate,
                final_population,
                apgcode,
            })
        };
        describe().map_err(|error| match error.downcast() {
            Ok(stop) => stop,
            Err(error) => error.downcast().map_or_else(Stop::Refused, Stop::OutOfMemory),
        })
    }

    /// The apgcode of each object in the ash, or `None` for what has none. A pattern that is
    /// not proved to settle by the cap is a single `None`.
    pub fn census(&mut self, pattern: &Pattern, cap: u64) -> Result<Vec<Option<String>>> {
        self.take_up(pattern.rule);
        let objects: Vec<Option<Object>> = match pattern.space {
            Space::Plane => {
                match settle(pattern, cap, Question::Objects, &mut self.library, self.settings)? {
                    Ending::Ash { objects, .. } => objects.into_iter().map(Some).collect(),
                    Ending::Grows { .. } | Ending::Repeats { .. } | Ending::Unknown => vec![None],
                }
            }
            Space::Finite(size, topology) => match recurrence(pattern, cap, self.settings)? {
                Some(Recurrence { start, period }) => finite::objects(
                    &mut self.run_to(pattern, start)?,
                    (size, topology),
                    period,
                    &mut self.library,
                )?,
                None => vec![None],
            },
        };
        let mut codes = Vec::new();
        for object in &objects {
            match object {
                Some(object) => codes
                    .extend(split::codes(&object.orbit, pattern.rule).iter().cloned().map(Some)),
                None => codes.push(None),
            }
        }
        Ok(codes)
    }
}
