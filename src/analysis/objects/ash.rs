//! Takes cells apart into periodic objects that never meet.
//!
//! Each cluster of cells is run alone. One that does not come back is merged with its surroundings,
//! at a growing distance, and objects that disturb each other are merged too.

use std::mem;
use std::rc::Rc;

use super::disjoint_sets::DisjointSets;
use super::hull::REACH;
use super::meeting::Apart;
use super::object::{Object, Orbit};
use super::orbit_cache::OrbitCache;
use crate::analysis::work::{OVERHEAD, ProofFailure, WHAT, Work, collect};
use crate::engine::{CellList, StateList};
use crate::system::memory;
use crate::world::{Point, Stop};

/// The pieces of one object are looked for at each of these distances in turn.
pub const DISTANCES: [i64; 5] = [3, 5, 9, 17, 33];

pub enum Group {
    Object(Object),
    /// These cells were not seen to come back when run alone.
    Unsettled(CellList),
}

impl Group {
    pub fn object(&self) -> Option<Object> {
        if let Self::Object(object) = self { Some(object.clone()) } else { None }
    }

    pub fn is_unsettled(&self) -> bool {
        matches!(self, Self::Unsettled(_))
    }

    pub fn cells(&self) -> impl Iterator<Item = Point> {
        match self {
            Self::Object(object) => object.orbit.phases[0].moved(object.origin),
            Self::Unsettled(cells) => cells.moved(Point::ORIGIN),
        }
    }
}

/// One attempt at a proof, with its limits.
pub struct Attempt<'a> {
    pub orbit_cache: &'a mut OrbitCache,
    pub longest_period: u64,
    pub work: Work,
    /// Under a Generations rule, this gives the state of each cell.
    pub states: Option<&'a dyn Fn(Point) -> u8>,
}

impl Drop for Attempt<'_> {
    fn drop(&mut self) {
        self.orbit_cache.trim();
    }
}

impl Attempt<'_> {
    /// Splits these cells, taken as time 0, into objects that never meet.
    pub fn ash(&mut self, cells: &CellList) -> Result<Vec<Object>, ProofFailure> {
        let groups = self.clusters(cells)?;
        self.ash_from(cells, groups)
    }

    /// Like `ash`, but starts from a guess at the groups. It may merge them, and never splits them.
    pub fn ash_from(
        &mut self,
        cells: &CellList,
        mut groups: Vec<Group>,
    ) -> Result<Vec<Object>, ProofFailure> {
        let mut distances = DISTANCES.into_iter();
        // One collision usually ends the attempt, so only one is sought at first. Later rounds seek
        // more, which keeps the rounds few.
        let mut enough = 1;
        loop {
            self.work.spend(groups.len())?;
            if groups.iter().any(Group::is_unsettled) {
                groups =
                    self.widen(cells, groups, distances.next().ok_or(ProofFailure::Unproved)?)?;
                continue;
            }
            let objects = collect(groups.iter().filter_map(Group::object))?;
            let claim = Apart {
                objects: &objects,
                from: 0,
                engine_until: None,
                rule: self.orbit_cache.rule,
            };
            let meetings = claim.meetings(enough, &mut self.work)?;
            if meetings.is_empty() {
                return Ok(objects);
            }
            // Objects that meet may be one larger object, like the gliders and reflectors of a loop.
            let mut sets = DisjointSets::new(groups.len())?;
            meetings.into_iter().for_each(|[one, other]| sets.join(one, other));
            groups = self.merge(groups, sets)?;
            enough = enough.saturating_mul(2);
        }
    }

    /// Groups the cells so that any two which share a neighbour are together.
    pub fn clusters(&mut self, cells: &CellList) -> Result<Vec<Group>, Stop> {
        neighbours(cells)?.map(|members| self.group(members.iter().map(|&n| cells[n])))
    }

    /// Groups the cells by the clusters of their `tracks`, which hold them and where they go.
    pub fn clusters_along(
        &mut self,
        cells: &CellList,
        tracks: &CellList,
    ) -> Result<Vec<Group>, Stop> {
        let groups = neighbours(tracks)?.map(|members| {
            let members = members.iter().map(|&n| tracks[n]);
            let mut live = members.filter(|&cell| cells.position(cell).is_some()).peekable();
            live.peek().is_some().then(|| self.group(live)).transpose()
        })?;
        collect(groups.into_iter().flatten())
    }

    /// Merges each unsettled group with those within `distance` of it. They hold `all` the cells.
    pub fn widen(
        &mut self,
        all: &CellList,
        groups: Vec<Group>,
        distance: i64,
    ) -> Result<Vec<Group>, Stop> {
        let mut owners = memory::filled(0, all.len() as u128, WHAT)?;
        for (index, group) in groups.iter().enumerate() {
            group.cells().filter_map(|cell| all.position(cell)).for_each(|n| owners[n] = index);
        }
        let mut sets = DisjointSets::new(groups.len())?;
        for (index, group) in groups.iter().enumerate() {
            if let Group::Unsettled(cells) = group
                && self.work.affords(cells.len() as u64 * distance as u64 / 4 + OVERHEAD)?
            {
                let near = cells.iter().flat_map(|&cell| all.near(cell, distance));
                near.for_each(|n| sets.join(index, owners[n]));
            }
        }
        drop(owners);
        self.merge(groups, sets)
    }

    fn merge(
        &mut self,
        mut groups: Vec<Group>,
        mut sets: DisjointSets,
    ) -> Result<Vec<Group>, Stop> {
        sets.map(|members| match *members {
            [only] => Ok(mem::replace(&mut groups[only], Group::Unsettled(CellList::default()))),
            _ => self.group(members.iter().flat_map(|&n| groups[n].cells())),
        })
    }

    /// Runs some cells alone. The cache stores each shape with its first cell at the origin.
    pub fn group(&mut self, cells: impl Iterator<Item = Point>) -> Result<Group, Stop> {
        let mut cells = CellList::collect(cells)?;
        let origin = cells[0];
        cells.translate(Point::ORIGIN - origin);
        let orbit = match self.states {
            None => self.orbit_cache.orbit(&cells, self.longest_period, &mut self.work)?,
            Some(state_at) => {
                let first = StateList::of(cells.try_clone()?, |cell| state_at(cell + origin))?;
                let rule = self.orbit_cache.rule;
                Orbit::find_with_states(first, rule, self.longest_period, &mut self.work)?
                    .map(Rc::new)
            }
        };
        if let Some(orbit) = orbit {
            return Ok(Group::Object(Object { orbit, origin, birth: None }));
        }
        cells.translate(origin);
        Ok(Group::Unsettled(cells))
    }
}

/// Joins any two cells that share a neighbour.
fn neighbours(cells: &CellList) -> Result<DisjointSets, Stop> {
    let mut sets = DisjointSets::new(cells.len())?;
    // The first cell within reach in this row and each above only moves on, so it needs no search.
    let mut firsts = [0; REACH as usize + 1];
    for (n, cell) in cells.iter().enumerate() {
        for (first, y) in firsts.iter_mut().zip(cell.y - REACH..) {
            while (cells[*first].y, cells[*first].x) < (y, cell.x - REACH) {
                *first += 1;
            }
            let is_near = |&other: &usize| cells[other].y == y && cells[other].x <= cell.x + REACH;
            (*first..n).take_while(is_near).for_each(|other| sets.join(n, other));
        }
    }
    Ok(sets)
}
