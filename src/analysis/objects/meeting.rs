//! The proof that some objects never disturb one another.
//!
//! Two objects are within reach during one stretch of time at most, or for ever if they have the
//! same velocity. Through that stretch, or through one common period, their cells are stepped
//! together and compared with what each object would do alone.

use std::ops::Range;

use super::encounters::{Encounter, encounters};
use super::hull::REACH;
use super::object::Object;
use crate::analysis::arithmetic::lcm;
use crate::analysis::work::{ProofFailure, Work, collect, push};
use crate::engine::CellList;
use crate::rule::Rule;
use crate::world::Point;

/// The claim that, from time `from` on, the objects together do what each would do alone.
pub struct Apart<'a> {
    pub objects: &'a [Object],
    pub from: i64,
    /// The first object may be the engine of a gun or puffer. From this time on, neither it nor any
    /// object near it is checked.
    pub engine_until: Option<i64>,
    pub rule: Rule,
}

impl Apart<'_> {
    pub fn prove(&self, work: &mut Work) -> Result<(), ProofFailure> {
        self.meetings(1, work)?.is_empty().then_some(()).ok_or(ProofFailure::Unproved)
    }

    /// Pairs each disturbed object with those that are near it at the time, and stops once there
    /// are `enough` pairs. If there are none, the claim is proved.
    pub fn meetings(
        &self,
        enough: usize,
        work: &mut Work,
    ) -> Result<Vec<[usize; 2]>, ProofFailure> {
        let mut pairs = Vec::new();
        let all = encounters(self.objects, self.from, work)?;
        for own in all.chunk_by(|one, other| one.object == other.object) {
            for encounter in self.disturbance(own, work)? {
                push(&mut pairs, [encounter.object, encounter.other])?;
            }
            if pairs.len() >= enough {
                break;
            }
        }
        Ok(pairs)
    }

    /// Takes the encounters of one object, and gives those under way when it is found disturbed.
    fn disturbance<'e>(
        &self,
        own: &'e [Encounter],
        work: &mut Work,
    ) -> Result<Vec<&'e Encounter>, ProofFailure> {
        let index = own[0].object;
        let object = &self.objects[own[0].object];
        // Companions are objects that stay within reach for ever. Once the last has arrived, it is
        // enough to check one common period.
        let companions = collect(own.iter().filter(|encounter| encounter.end.is_none()))?;
        let start = object.first_time(self.from);
        let complete = companions.last().map_or(start, |last| last.start);
        if !companions.is_empty() {
            let mut periods = companions.iter().map(|with| self.objects[with.other].orbit.period());
            let period = periods.try_fold(object.orbit.period(), lcm);
            let end = period.and_then(|period| complete.checked_add(period));
            for time in complete..end.ok_or(ProofFailure::Unproved)? {
                if self.is_disturbed(index, &companions, time, work)? {
                    return Ok(companions);
                }
            }
        }
        // A passing is an encounter that ends. A cell that both objects affect lies beside both, so
        // only the one with the higher index checks it.
        let passings = own.iter().filter(|encounter| encounter.other < index);
        let passings = passings.filter_map(|encounter| Some(encounter.start..encounter.end?));
        let mut company = Vec::new();
        let mut coming = own.iter().peekable();
        let mut checked = start;
        for Range { start, end } in std::iter::once(start..complete).chain(passings) {
            for time in start.max(checked)..end {
                // An encounter that starts at `time + 1` is part of this step's expected result.
                while let Some(encounter) = coming.next_if(|encounter| encounter.start <= time + 1)
                {
                    push(&mut company, encounter)?;
                }
                company.retain(|encounter| encounter.end.is_none_or(|end| time < end));
                if self.is_disturbed(index, &company, time, work)? {
                    return Ok(company);
                }
            }
            checked = checked.max(end);
        }
        Ok(Vec::new())
    }

    /// Whether a step changes the cells on and beside an object otherwise than the orbits say.
    fn is_disturbed(
        &self,
        index: usize,
        company: &[&Encounter],
        time: i64,
        work: &mut Work,
    ) -> Result<bool, ProofFailure> {
        let has_engine = || index == 0 || company.iter().any(|encounter| encounter.other == 0);
        if self.engine_until.is_some_and(|until| time >= until && has_engine()) {
            return Ok(false);
        }
        let object = &self.objects[index];
        let (phase, origin) = object.phase_at(time);
        let own = phase.summary().live_box.unwrap_or_default();
        let corners = |margin| {
            let margin = Point::new(margin, margin);
            (origin + own.corner - margin, origin + own.last() + margin)
        };
        let others = |time: i64, (first, last): (Point, Point)| {
            let others = company.iter().map(|encounter| &self.objects[encounter.other]);
            others.filter(move |other| other.first_time(time) == time).flat_map(move |other| {
                let (phase, origin) = other.phase_at(time);
                phase.within(first - origin, last - origin).map(move |n| phase[n] + origin)
            })
        };
        let mut now = others(time, corners(REACH)).peekable();
        let mut expected = others(time + 1, corners(1)).peekable();
        work.spend(company.len() / 8)?;
        if now.peek().is_none() && expected.peek().is_none() {
            return Ok(false);
        } else if !self.rule.is_plain() {
            // These lists have no states, so all that comes near is taken to disturb.
            return Ok(true);
        }
        let now = CellList::collect(object.cells_at(time).chain(now))?;
        work.spend(now.len())?;
        let expected = CellList::collect(object.cells_at(time + 1).chain(expected))?;
        let found = now.next(self.rule)?;
        let (first, last) = corners(1);
        Ok(!found.within(first, last).map(|n| &found[n]).eq(expected.iter()))
    }
}
