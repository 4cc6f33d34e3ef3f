//! Tells the engines of a proved forecast from their trails, and both from the ash that lies around.
//!
//! A trail is all the cells that a stream accounts for, followed back towards its engine as far as
//! they fit. So the engine that is left does not depend on how long the trail has grown.

use super::forecast::{Forecast, Part};
use super::proved::GrowthEngine;
use crate::analysis::arithmetic::lcm;
use crate::analysis::cycles::search::{holds_all_round, most_times};
use crate::analysis::objects::ash::{Attempt, DISTANCES, Group};
use crate::analysis::objects::disjoint_sets::DisjointSets;
use crate::analysis::objects::hull::{REACH, Velocity};
use crate::analysis::objects::object::Object;
use crate::analysis::work::{ProofFailure, collect, if_proved, push};
use crate::engine::{CellList, EngineChoice, Settings, Simulation};
use crate::pattern::Pattern;
use crate::world::{Cells, Point, Rect, Stop};

/// A proved forecast, and the pattern at its start.
pub struct Survey<'a> {
    pub forecast: &'a Forecast,
    pub pattern: &'a Pattern,
    pub settings: Settings,
}

/// The part of a forecast that holds an engine.
struct EnginePart {
    period: i64,
    place: Rect,
}

impl Survey<'_> {
    /// The engines, and the other objects with `None` for what was not taken apart.
    pub fn engines_and_ash(
        &self,
        attempt: &mut Attempt,
        wants_ash: bool,
    ) -> Result<(Vec<GrowthEngine>, Vec<Option<Object>>), Stop> {
        let Forecast { parts, streams, .. } = self.forecast;
        let mut found = Vec::from_iter(parts.iter().map(|_| None));
        let mut ash = Vec::new();
        for (index, part) in parts.iter().enumerate() {
            let others = parts[..index].iter().chain(&parts[index + 1..]);
            let shared = others.flat_map(|other| other.cells.iter().copied());
            let trail =
                CellList::collect(shared.filter(|&cell| part.cells.position(cell).is_some()))?;
            let has_streams = streams.iter().any(|stream| stream.ends.contains(&index));
            let (mut objects, rest) = self.take_apart(part, &trail, attempt)?;
            if !rest.is_empty() && !has_streams {
                push(&mut ash, None)?;
            } else if !rest.is_empty() {
                found[index] = Some(self.engine_part(index, &rest, &mut objects, wants_ash)?);
            }
            objects.into_iter().try_for_each(|object| push(&mut ash, Some(object)))?;
        }
        let ash_cells = CellList::collect(ash.iter().flatten().flat_map(|it| it.cells_at(0)))?;
        Ok((self.engines(&found, &ash_cells)?, ash))
    }

    /// Puts together the engines that a stream joins. `found` has an entry for each part.
    fn engines(
        &self,
        found: &[Option<EnginePart>],
        ash: &CellList,
    ) -> Result<Vec<GrowthEngine>, Stop> {
        let Forecast { period: full_period, ref parts, ref streams } = *self.forecast;
        // If no part stands out as an engine, the whole pattern is taken for one.
        let has_engine = found.iter().any(Option::is_some);
        let mut sets = DisjointSets::new(parts.len())?;
        for &[one, other] in streams.iter().map(|stream| &stream.ends) {
            if found[one].is_some() && found[other].is_some() || !has_engine {
                sets.join(one, other);
            }
        }
        let engines = sets.map(|set| {
            let own = || set.iter().filter_map(|&n| found[n].as_ref());
            if own().next().is_none() && (has_engine || set.len() == 1) {
                return Ok(None);
            }
            let cells = set.iter().flat_map(|&n| parts[n].cells.iter().copied());
            let cells = CellList::collect(cells.filter(|&cell| ash.position(cell).is_none()))?;
            let period = own().map(|part| part.period).try_fold(1, lcm).filter(|_| has_engine);
            let place =
                own().map(|part| part.place).reduce(Rect::hull).or(cells.summary().live_box);
            Ok(Some(GrowthEngine {
                period: period.map_or(full_period, |period| period as u64),
                full_period,
                place: place.unwrap_or_default(),
                cells,
            }))
        })?;
        collect(engines.into_iter().flatten())
    }

    /// The objects that move with a part, and the rest of its cells. Neither holds any of the trail.
    fn take_apart(
        &self,
        part: &Part,
        trail: &CellList,
        attempt: &mut Attempt,
    ) -> Result<(Vec<Object>, CellList), Stop> {
        let is_own = |cell: &Point| trail.position(*cell).is_none();
        let velocity = Velocity::new(part.shift, self.forecast.period as i64);
        let keeps_up = |object: &Object| object.orbit.hull.velocity == velocity;
        // Other ash may share some cells with the trail by chance, so whole objects are looked at.
        let mut groups = attempt.clusters(&part.cells)?;
        groups.retain(|group| group.cells().any(|cell| is_own(&cell)));
        let cells = CellList::collect(groups.iter().flat_map(Group::cells))?;
        let whole = if_proved(attempt.ash(&cells))?.filter(|all| all.iter().all(keeps_up));
        let groups = match whole {
            Some(objects) => collect(objects.into_iter().map(Group::Object))?,
            None => attempt.widen(&cells, groups, DISTANCES[0])?,
        };
        let mut objects = Vec::new();
        let mut rest = Vec::new();
        for group in groups {
            let own = CellList::collect(group.cells().filter(is_own))?;
            let Some(object) = group.object().filter(keeps_up) else {
                own.iter().try_for_each(|&cell| push(&mut rest, cell))?;
                continue;
            };
            // An object may be a piece of the trail with some ash beside it.
            let shared = CellList::collect(group.cells().filter(|cell| !is_own(cell)))?;
            let mut beside = || -> Result<_, ProofFailure> {
                attempt.ash(&shared)?;
                attempt.ash(&own)
            };
            let beside = if shared.is_empty() { None } else { if_proved(beside())? };
            let found = beside.filter(|all| all.iter().all(keeps_up)).unwrap_or(vec![object]);
            found.into_iter().try_for_each(|object| push(&mut objects, object))?;
        }
        Ok((objects, CellList::collect(rest)?))
    }

    /// Makes an engine of the `rest` of a part and the objects that it touches, which are taken out.
    fn engine_part(
        &self,
        index: usize,
        rest: &CellList,
        objects: &mut Vec<Object>,
        wants_ash: bool,
    ) -> Result<EnginePart, Stop> {
        let with = |objects: &[Object]| {
            let cells = objects.iter().flat_map(|object| object.cells_at(0));
            let cells = CellList::collect(cells.chain(rest.iter().copied()))?;
            let place = cells.summary().live_box.unwrap_or_default();
            Ok::<_, Stop>(EnginePart { period: self.period(index, &cells)?, place })
        };
        // It is slow to find what is touched, so that is left out if it cannot change the period.
        if !wants_ash {
            let bare = with(&[])?;
            if bare.period == self.forecast.period as i64 || bare.period == with(objects)?.period {
                return Ok(bare);
            }
        }
        with(&self.take_touched(objects)?)
    }

    /// The least period in which an engine comes back, and its streams with it.
    fn period(&self, index: usize, engine: &CellList) -> Result<i64, Stop> {
        let whole = self.forecast.period as i64;
        let shift = self.forecast.parts[index].shift;
        let come_back = |cells: &CellList, pattern: &Pattern, times: i64| -> Result<bool, Stop> {
            let mut run = self.run(pattern)?;
            for nth in 1..times {
                run.advance((whole / times) as u64)?;
                let by = Point::new(shift.x / times, shift.y / times) * nth;
                let now = &run.pattern()?.cells;
                if !cells.moved(by).all(|cell| now.is_alive(cell)) {
                    return Ok(false);
                }
            }
            Ok(true)
        };
        let all_come_back = |times: i64| -> Result<bool, Stop> {
            if !come_back(engine, self.pattern, times)? {
                return Ok(false);
            }
            // A stream may be thinned on its way out, so it is run as it is far from the engine.
            for stream in self.forecast.streams.iter().filter(|it| it.ends.contains(&index)) {
                let endless = self.forecast.endless(stream);
                let link = endless.straight_link(0)?;
                // The link moves by up to `whole` cells, and is affected from as many further.
                let stretch = endless.stretch(&link, endless.copies_within(2 * whole))?;
                let cells = Cells::of_points(stretch.iter().copied())?;
                if !come_back(&link, &Pattern { cells, ..*self.pattern }, times)? {
                    return Ok(false);
                }
            }
            Ok(true)
        };
        Ok(whole / most_times(whole, shift, all_come_back)?)
    }

    /// Takes out the objects that anything comes within reach of, as those are a part of the engine.
    fn take_touched(&self, objects: &mut Vec<Object>) -> Result<Vec<Object>, Stop> {
        let mut touched = Vec::new();
        holds_all_round(&mut self.run(self.pattern)?, self.forecast.period, |now, time| {
            let now = CellList::of(now.view())?;
            let is_touched = |object: &mut Object| {
                let (phase, origin) = object.phase_at(time as i64);
                let is_own = |n: usize| phase.position(now[n] - origin).is_some();
                let is_alone =
                    |cell| now.position(cell).is_some() && now.near(cell, REACH).all(is_own);
                !phase.moved(origin).all(is_alone)
            };
            objects.extract_if(.., is_touched).try_for_each(|object| push(&mut touched, object))?;
            Ok(!objects.is_empty())
        })?;
        Ok(touched)
    }

    fn run(&self, pattern: &Pattern) -> Result<Simulation, Stop> {
        Simulation::of(pattern, Settings { choice: EngineChoice::Tiles, ..self.settings })
    }
}
