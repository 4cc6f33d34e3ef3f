//! The proof that a gun or a puffer goes on for ever.
//!
//! Its engine is the part that is no periodic object. Run alone, that must come back after a period
//! with some new objects, its output. It then does so in every period, provided that nothing ever
//! meets: not the engine, nor the debris that is there already, nor any output. The first outputs
//! are checked one by one, and all later ones by geometry.

use std::rc::Rc;

use super::output::Output;
use super::proved::GrowthEngine;
use crate::analysis::arithmetic::lcm;
use crate::analysis::cycles::search::Verdict;
use crate::analysis::objects::ash::{Attempt, DISTANCES, Group};
use crate::analysis::objects::hull::Hull;
use crate::analysis::objects::meeting::Apart;
use crate::analysis::objects::object::{Object, Orbit};
use crate::analysis::work::{ProofFailure, collect, if_proved};
use crate::engine::CellList;
use crate::world::Point;

/// Output may take this many periods to get clear of the engine and of other output.
const HORIZONS: [i64; 9] = [2, 3, 4, 6, 9, 16, 32, 64, 128];

const SHORT_PERIOD: u64 = 64;

/// One way to divide the cells between an engine and the objects around it.
struct Guess {
    engine: CellList,
    debris: Vec<Object>,
}

impl Attempt<'_> {
    /// The engine with which these cells grow, and what it emits.
    pub fn growth(mut self, cells: &CellList) -> Result<(GrowthEngine, Output), ProofFailure> {
        // An engine is not a periodic object, so only short periods are tried while grouping.
        let longest = std::mem::replace(&mut self.longest_period, SHORT_PERIOD);
        let mut groups = self.clusters(cells)?;
        let mut guesses = Vec::<Guess>::new();
        for distance in DISTANCES {
            groups = self.widen(cells, groups, distance)?;
            // `widen` does not fail when the work runs out, so that is checked here.
            self.work.spend(0)?;
            let unsettled = groups.iter().filter(|group| group.is_unsettled());
            let engine = CellList::collect(unsettled.flat_map(Group::cells))?;
            if guesses.last().is_none_or(|last| last.engine != engine) {
                let debris = collect(groups.iter().filter_map(Group::object))?;
                guesses.push(Guess { engine, debris });
            }
        }
        // A wrong guess runs to the limit, so all are tried with a low one first.
        for limit in [SHORT_PERIOD, 8 * SHORT_PERIOD, 32 * SHORT_PERIOD, longest] {
            for guess in &guesses {
                if let Some(found) = if_proved(self.try_guess(guess, limit.min(longest)))? {
                    return Ok(found);
                }
            }
        }
        Err(ProofFailure::Unproved)
    }

    fn try_guess(
        &mut self,
        Guess { engine, debris }: &Guess,
        longest: u64,
    ) -> Result<(GrowthEngine, Output), ProofFailure> {
        let fronts = extremes(engine).ok_or(ProofFailure::Unproved)?;
        let found =
            Orbit::find(engine, self.orbit_cache.rule, longest, &mut self.work, |now, _| {
                let Some(new_fronts) = extremes(now) else { return Ok(Verdict::Hopeless) };
                // A gun stays where it is, and a puffer leads its output on some side.
                let moves = new_fronts.into_iter().zip(fronts).map(|(now, before)| now - before);
                let is_back =
                    |&by: &Point| engine.moved(by).all(|cell| now.position(cell).is_some());
                let shift = [Point::ORIGIN].into_iter().chain(moves).find(is_back);
                Ok(shift.map_or(Verdict::NotYet, Verdict::Back))
            })?;
        let (orbit, after) = found.ok_or(ProofFailure::Unproved)?;
        let is_new = |&cell: &Point| engine.position(cell - orbit.shift).is_none();
        let output = self.ash(&CellList::collect(after.iter().copied().filter(is_new))?)?;
        if output.is_empty() {
            return Err(ProofFailure::Unproved);
        }
        let period = orbit.period();
        let shift = orbit.shift;
        let engine_object = Object { orbit: Rc::new(orbit), origin: Point::ORIGIN, birth: None };
        self.prove_clear(&engine_object, &output, debris)?;
        let mut emitted = Output::default();
        output.iter().try_for_each(|object| emitted.add(object, &[shift], self))?;
        let full_period = output.iter().map(|object| object.orbit.period()).try_fold(period, lcm);
        let found = GrowthEngine {
            period: period as u64,
            full_period: full_period.ok_or(ProofFailure::Unproved)? as u64,
            place: engine.summary().live_box.unwrap_or_default(),
            cells: engine.try_clone()?,
        };
        Ok((found, emitted))
    }

    /// Proves that the engine, its output of every period and the debris never meet.
    fn prove_clear(
        &mut self,
        engine: &Object,
        output: &[Object],
        debris: &[Object],
    ) -> Result<(), ProofFailure> {
        let period = engine.orbit.period();
        let shift = engine.orbit.shift;
        let nth_output = |nth: i64| {
            output.iter().map(move |object| Object {
                orbit: object.orbit.clone(),
                origin: object.origin + shift * (nth - 1),
                birth: Some(nth * period),
            })
        };
        let is_clear = |early: Hull, horizon: i64| {
            let time = horizon * period;
            let misses = |late: Object| early.misses_stream(&late.hull(), time, shift, period);
            early.encounter(&engine.hull(), time).is_none() && nth_output(horizon).all(misses)
        };
        self.work.spend(debris.len() * output.len())?;
        // What holds for the first output and a later one holds for any two that are as far apart.
        let mut horizon = HORIZONS[0];
        let mut longer = HORIZONS[1..].iter();
        for early in debris.iter().cloned().chain(nth_output(1)) {
            self.work.monitor.check()?;
            while !is_clear(early.hull(), horizon) {
                horizon = *longer.next().ok_or(ProofFailure::Unproved)?;
            }
        }
        let periods = 2 * horizon + 1;
        let objects = [engine].into_iter().chain(debris).cloned();
        let objects = collect(objects.chain((1..=periods).flat_map(nth_output)))?;
        // The engine goes on after the last of these, but by then it has shown all that it does.
        let engine_until = Some(periods * period);
        Apart { objects: &objects, from: 0, engine_until, rule: self.orbit_cache.rule }
            .prove(&mut self.work)
    }
}

/// The first and last cells by rows and by columns.
fn extremes(cells: &CellList) -> Option<[Point; 4]> {
    let by_columns = |cell: &&Point| (cell.x, cell.y);
    let left = cells.iter().min_by_key(by_columns)?;
    let right = cells.iter().max_by_key(by_columns)?;
    Some([*cells.first()?, *cells.last()?, *left, *right])
}
