//! Lets one pattern settle, and lists the objects that it leaves.

use std::sync::Arc;

use super::analyst::Analyst;
use super::boundaries::{reduced, unhindered};
use super::cycles::finite_grid::{Recurrence, recurrence};
use super::growth::code::code;
use super::growth::proved::{Growth, GrowthEngine};
use super::lifespan::{Ash, FinalState};
use super::objects::object::Object;
use super::objects::{on_finite_grid, split};
use super::proofs::Question;
use super::settle::settle;
use super::settle_generations::settle_generations;
use super::work::{collect, push};
use crate::pattern::Pattern;
use crate::rule::Family;
use crate::world::{Point, Rect, Space, Stop};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    Codes,
    /// The places are those at the lifespan, which takes longer to find.
    Places,
}

#[derive(Default)]
pub struct Census {
    /// Each object has its apgcode here, or `None` if it has none. A pattern that is not proved to
    /// settle is a single `None`.
    pub codes: Vec<Option<Arc<str>>>,
    /// Under `Detail::Places` each code has an entry here, for the box that it has at `generation`.
    pub places: Vec<Option<Rect>>,
    /// This is counted from the input.
    pub generation: Option<u64>,
}

/// What a pattern has become, with time 0 at `generation` and the origin at `corner`.
pub(super) struct Remains {
    objects: Vec<Option<Object>>,
    pub engines: Vec<GrowthEngine>,
    pub generation: u64,
    corner: Point,
    lifespan: Option<u64>,
}

impl Remains {
    fn of_ash(
        Ash { objects, generation, corner }: Ash,
        lifespan: Option<u64>,
    ) -> Result<Self, Stop> {
        let objects = collect(objects.into_iter().map(Some))?;
        Ok(Self { objects, engines: Vec::new(), generation, corner, lifespan })
    }
}

impl Census {
    fn unknown() -> Self {
        Self { codes: vec![None], places: vec![None], generation: None }
    }
}

impl Analyst {
    pub fn census(&mut self, pattern: &Pattern, cap: u64, detail: Detail) -> Result<Census, Stop> {
        let pattern = &*reduced(pattern, self.settings)?;
        let Pattern { rule, space, .. } = *pattern;
        let is_generations =
            rule.family() == Family::Generations && !matches!(space, Space::Tube(_));
        if rule.hides_marks() {
            return self.census_among_boundaries(pattern, cap, detail);
        } else if !pattern.has_objects() && !is_generations {
            return Err(Stop::refused(format_args!(
                "a census needs a two-state or Generations rule of range 1, on a finite grid or without B0 on the plane, and this is {rule} on the {}; ask life info instead",
                space.name(),
            )));
        }
        let Some(remains) = self.remains(pattern, cap, detail)? else {
            return Ok(Census::unknown());
        };
        let generation = remains.lifespan.unwrap_or(remains.generation);
        let time = generation as i64 - remains.generation as i64;
        let monitor = self.settings.monitor;
        let mut census = Census { generation: Some(generation), ..Census::default() };
        let placed = |place: Rect, origin: Point| {
            let corner = place.corner + origin + remains.corner;
            let on_grid = match space {
                Space::Finite(size, topology) => topology.cell_at(size, corner),
                Space::Plane | Space::Tube(_) => None,
            };
            Some(Rect { corner: on_grid.unwrap_or(corner), ..place })
        };
        for engine in &remains.engines {
            push(&mut census.codes, code(engine, rule, self.settings)?.map(Arc::from))?;
            push(&mut census.places, placed(engine.place, Point::ORIGIN))?;
        }
        for object in &remains.objects {
            let Some(Object { orbit, origin, birth }) = object else {
                push(&mut census.codes, None)?;
                push(&mut census.places, None)?;
                continue;
            };
            for code in split::codes(orbit, rule, monitor)? {
                push(&mut census.codes, Some(Arc::clone(code)))?;
            }
            if detail == Detail::Places {
                for place in split::boxes(orbit, time - birth.unwrap_or(0), rule, monitor)? {
                    push(&mut census.places, placed(place, *origin))?;
                }
            }
        }
        Ok(census)
    }

    /// Gives `None` if nothing is proved, or the pattern was not taken apart.
    pub(super) fn remains(
        &mut self,
        pattern: &Pattern,
        cap: u64,
        detail: Detail,
    ) -> Result<Option<Remains>, Stop> {
        self.use_rule(pattern.rule);
        let settings = self.settings;
        if let Space::Finite(size, topology) = pattern.space {
            let Some(Recurrence { start, period }) = recurrence(pattern, cap, settings)? else {
                return Ok(None);
            };
            let run = &mut self.run_to(pattern, start)?;
            let cache = &mut self.orbit_cache;
            return Ok(Some(Remains {
                objects: on_finite_grid::objects(
                    run,
                    (size, topology),
                    period,
                    cache,
                    settings.monitor,
                )?,
                engines: Vec::new(),
                generation: start,
                corner: Point::ORIGIN,
                lifespan: Some(start),
            }));
        }
        let cache = &mut self.orbit_cache;
        if !pattern.rule.is_plain() {
            let ash = settle_generations(pattern, cap, cache, settings)?;
            return ash.map(|ash| Remains::of_ash(ash, None)).transpose();
        }
        let question = if detail == Detail::Places { Question::Fate } else { Question::Objects };
        if let Some((ash, lifespan)) = self.soups.settle(pattern, cap, question, cache, settings)?
            && (lifespan.is_some() || detail == Detail::Codes)
        {
            return Remains::of_ash(ash, lifespan).map(Some);
        }
        Ok(match settle(pattern, cap, self.patience, Question::Objects, cache, settings)? {
            FinalState::Ash(ash) => {
                let lifespan = (detail == Detail::Places).then(|| ash.lifespan(pattern, settings));
                Some(Remains::of_ash(ash, lifespan.transpose()?)?)
            }
            FinalState::Grows(Growth { engines, ash, generation, corner, .. }) => {
                Some(Remains { objects: ash, engines, generation, corner, lifespan: None })
            }
            FinalState::Repeats(_) | FinalState::Unknown(_) => None,
        })
    }

    /// Objects can be named only if the whole pattern comes back, and none depends on a boundary.
    fn census_among_boundaries(
        &mut self,
        pattern: &Pattern,
        cap: u64,
        detail: Detail,
    ) -> Result<Census, Stop> {
        let fate = self.fate(pattern, cap)?;
        let Some(lifespan) = fate.lifespan else { return Ok(Census::unknown()) };
        let mut settled = self.run_to(pattern, lifespan)?;
        let period = fate.period.unwrap_or(1);
        let Some(ash) = unhindered(settled.pattern()?, period, self.settings)? else {
            return Ok(Census::unknown());
        };
        let census = self.census(&ash, cap, detail)?;
        Ok(Census { generation: census.generation.map(|later| lifespan + later), ..census })
    }
}
