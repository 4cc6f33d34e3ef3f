//! Removes the spaceships that have escaped from a pattern.
//!
//! A ship has escaped if it flies on untouched until the pattern has settled, and all else goes just
//! as it would without it. Both are checked by running the pattern that far.

use super::analyst::Analyst;
use super::census::Detail;
use super::lifespan::cell_list;
use super::objects::ash::{Attempt, DISTANCES};
use super::objects::object::Object;
use super::work::{Work, push};
use crate::engine::{CellList, Simulation};
use crate::pattern::{PasteMode, Pattern};
use crate::world::{Cells, Point, Space, Stop};

/// The pattern must settle or be proved to grow within so many generations. What grows is then run
/// for as many more.
const CAP: u64 = 1 << 20;
const LONGEST_PERIOD: u64 = 256;
/// If the ships cannot all go together, at most so many are tried one by one.
const MOST_TRIED_ALONE: usize = 256;

impl Analyst {
    pub fn without_escaped_ships(&mut self, pattern: &Pattern) -> Result<Pattern, Stop> {
        let Pattern { rule, space, .. } = *pattern;
        if space != Space::Plane || !pattern.has_objects() {
            return Err(Stop::refused(format_args!(
                "--drop-ships needs the plane (--infinite) and a two-state rule of range 1 without B0, and this is {rule} on the {}",
                space.name(),
            )));
        }
        let mut ships = self.ships(pattern)?;
        if ships.is_empty() {
            return pattern.try_clone();
        }
        let remains = self.remains(pattern, CAP, Detail::Codes)?.ok_or_else(|| {
            Stop::refused("--drop-ships cannot tell which ships have escaped, as the pattern is not proved to settle or to grow steadily")
        })?;
        let end = remains.generation + if remains.engines.is_empty() { 0 } else { CAP };
        let mut whole = self.run_to(pattern, end)?;
        let later = whole.pattern()?;
        ships.retain(|ship| ship.cells_at(end as i64).all(|cell| later.cells.is_alive(cell)));
        let can_go = |ships: &[Object]| {
            let mut rest = self.run_to(&without(pattern, ships, 0)?, end)?;
            rest.pattern()?.cells.is_same_as(&without(later, ships, end)?.cells)
        };
        if !can_go(&ships)? {
            let mut free = Vec::new();
            for ship in ships.into_iter().take(MOST_TRIED_ALONE) {
                free.push(ship);
                if !can_go(&free)? {
                    free.pop();
                }
            }
            ships = free;
        }
        without(pattern, &ships, 0)
    }

    /// The groups of cells that would be spaceships if they were alone.
    fn ships(&mut self, pattern: &Pattern) -> Result<Vec<Object>, Stop> {
        self.use_rule(pattern.rule);
        let summary = pattern.cells.summary();
        let corner = summary.live_box.unwrap_or_default().corner;
        let mut cells =
            cell_list(&mut Simulation::of(pattern, self.settings)?, summary, corner)?
                .ok_or_else(|| Stop::refused("the pattern is too large for --drop-ships"))?;
        let work =
            Work { left: (1 << 22) + 200 * cells.len() as u64, monitor: self.settings.monitor };
        let orbit_cache = &mut self.orbit_cache;
        let mut attempt =
            Attempt { orbit_cache, longest_period: LONGEST_PERIOD, work, states: None };
        let mut groups = attempt.clusters(&cells)?;
        let mut ships = Vec::new();
        let mut distances = DISTANCES.into_iter();
        loop {
            // The ships so far are set aside, so that a wider group does not swallow them.
            let ship = |object: &Object| object.orbit.shift != Point::ORIGIN;
            for group in groups.extract_if(.., |group| group.object().is_some_and(|it| ship(&it))) {
                let found = group.object().map(|it| Object { origin: it.origin + corner, ..it });
                found.into_iter().try_for_each(|ship| push(&mut ships, ship))?;
            }
            let Some(distance) = distances.next() else { return Ok(ships) };
            cells = CellList::collect(groups.iter().flat_map(|group| group.cells()))?;
            groups = attempt.widen(&cells, groups, distance)?;
        }
    }
}

/// A copy of the pattern, which holds these ships as they are at this time, with them taken out.
fn without(pattern: &Pattern, ships: &[Object], time: u64) -> Result<Pattern, Stop> {
    let cells = Cells::of_points(ships.iter().flat_map(|ship| ship.cells_at(time as i64)))?;
    let mut rest = pattern.try_clone()?;
    rest.paste(&cells, cells.summary().live_box.unwrap_or_default().corner, PasteMode::Xor)?;
    Ok(rest)
}
