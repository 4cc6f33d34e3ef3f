//! Cuts an orbit into the smallest groups of cells that evolve alone as they do in it.
//!
//! Cells that touch, or that follow one from another, form an island. Most islands are objects, as
//! the two blocks of a bi-block are. Those that need one another, as a pulsar's do, are put together.

use std::sync::Arc;

use super::disjoint_sets::DisjointSets;
use super::hull::REACH;
use super::identity::code;
use super::object::Orbit;
use crate::analysis::work::{collect, push};
use crate::engine::{CellList, Monitor, StateList};
use crate::format::apgcode::Encoder;
use crate::rule::{Rule, Symmetries};
use crate::world::{Rect, Stop};

/// Up to this many islands, every way to group them is tried.
const MOST_SEARCHED: usize = 12;
/// Up to this many, those that are sure to need each other are joined first.
const MOST_JOINED: usize = 256;

/// The cells of an orbit are numbered through all its phases. A group is a sorted list of numbers.
type CellGroup = Vec<usize>;

struct Splitter<'a> {
    orbit: &'a Orbit,
    rule: Rule,
    /// On hexagons, two corners of a square around a cell are further off than its sides.
    hexagons: Option<Symmetries>,
    monitor: &'a Monitor,
    /// The number of each phase's first cell.
    starts: Vec<usize>,
    cells: usize,
}

/// The apgcodes of the objects that an orbit is made of.
pub fn codes<'a>(orbit: &'a Orbit, rule: Rule, monitor: &Monitor) -> Result<&'a [Arc<str>], Stop> {
    if let Some(codes) = orbit.codes.get() {
        return Ok(codes);
    }
    let splitter = Splitter::new(orbit, rule, monitor)?;
    let mut codes = Vec::new();
    for group in splitter.groups()? {
        push(&mut codes, splitter.code(&group)?.into())?;
    }
    Ok(orbit.codes.get_or_init(|| codes))
}

/// The box of each object that `codes` gives, at this age of the orbit.
pub fn boxes(orbit: &Orbit, age: i64, rule: Rule, monitor: &Monitor) -> Result<Vec<Rect>, Stop> {
    let splitter = Splitter::new(orbit, rule, monitor)?;
    let groups = match codes(orbit, rule, monitor)? {
        [_] => vec![collect(0..splitter.cells)?],
        _ => splitter.groups()?,
    };
    let box_of = |group: &CellGroup| {
        Ok(splitter.cells_at(group, age)?.cells.summary().live_box.unwrap_or_default())
    };
    groups.iter().map(box_of).collect()
}

impl<'a> Splitter<'a> {
    fn new(orbit: &'a Orbit, rule: Rule, monitor: &'a Monitor) -> Result<Self, Stop> {
        let mut starts = Vec::new();
        let mut cells = 0;
        for phase in &orbit.phases {
            push(&mut starts, cells)?;
            cells += phase.len();
        }
        let hexagons = Some(rule.symmetries()).filter(Symmetries::shear);
        Ok(Self { orbit, rule, hexagons, monitor, starts, cells })
    }

    fn cells_at(&self, group: &[usize], time: i64) -> Result<StateList, Stop> {
        self.monitor.check()?;
        let (index, shift) = self.orbit.phase_at(time);
        let phase = &self.orbit.phases[index];
        let start = self.starts[index];
        let numbers = group[group.partition_point(|&n| n < start)..].iter();
        let positions = numbers.map(|n| n - start).take_while(|&n| n < phase.len());
        let states = match self.orbit.states.get(index) {
            Some(states) => collect(positions.clone().map(|n| states[n]))?,
            None => Vec::new(),
        };
        Ok(StateList { cells: CellList::collect(positions.map(|n| phase[n] + shift))?, states })
    }

    fn stands_alone(&self, group: &[usize]) -> Result<bool, Stop> {
        for time in 0..self.orbit.period() {
            if self.cells_at(group, time)?.next(self.rule)? != self.cells_at(group, time + 1)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Joins cell `n` to those within `reach` of it, `delay` generations later.
    fn join_near(&self, sets: &mut DisjointSets, n: usize, delay: i64, reach: i64) {
        let time = self.starts.partition_point(|&start| start <= n) - 1;
        let cell = self.orbit.phases[time][n - self.starts[time]];
        let (later, shift) = self.orbit.phase_at(time as i64 + delay);
        let phase = &self.orbit.phases[later];
        let cell = cell - shift;
        for other in phase.near(cell, reach) {
            if self.hexagons.as_ref().is_none_or(|it| it.steps(phase[other] - cell) <= reach) {
                sets.join(n, self.starts[later] + other);
            }
        }
    }

    fn groups(&self) -> Result<Vec<CellGroup>, Stop> {
        let mut sets = DisjointSets::new(self.cells)?;
        for (phase, &start) in self.orbit.phases.iter().zip(&self.starts) {
            let mut numbers = start..start + phase.len();
            for n in numbers.clone() {
                self.join_near(&mut sets, n, 0, 1);
                self.join_near(&mut sets, n, 1, 1);
            }
            // Every cell of the orbit follows from this phase, so if it is one island, all is.
            if numbers.all(|n| sets.are_joined(start, n)) {
                return Ok(vec![collect(0..self.cells)?]);
            }
        }
        loop {
            let groups = sets.map(|group| collect(group.iter().copied()))?;
            let mut needy = Vec::new();
            for group in &groups {
                if !self.stands_alone(group)? {
                    push(&mut needy, group)?;
                }
            }
            if needy.is_empty() {
                return Ok(groups);
            } else if groups.len() <= MOST_SEARCHED {
                return self.most_groups(&groups);
            }
            let mut has_joined = false;
            for group in &needy {
                if groups.len() <= MOST_JOINED
                    && let Some(other) = self.sole_helper(group, &groups)?
                {
                    sets.join(group[0], other);
                    has_joined = true;
                }
            }
            // Where no join is forced, each group takes in all that is within its reach.
            for &n in needy.iter().filter(|_| !has_joined).flat_map(|group| group.iter()) {
                self.join_near(&mut sets, n, 0, REACH);
            }
        }
    }

    /// Finds a cell that would be born beside this group if it were alone, and that just one other
    /// group is next to. The two must then be one object. Gives the number of a cell of the other.
    fn sole_helper(&self, group: &[usize], groups: &[CellGroup]) -> Result<Option<usize>, Stop> {
        for (time, phase) in self.orbit.phases.iter().enumerate() {
            let alone = self.cells_at(group, time as i64)?.next(self.rule)?.cells;
            let among_the_rest = self.cells_at(group, time as i64 + 1)?.cells;
            for &cell in alone.iter().filter(|&&cell| among_the_rest.position(cell).is_none()) {
                let near = phase.near(cell, 1).map(|n| self.starts[time] + n);
                let mut others = near.filter(|n| group.binary_search(n).is_err());
                if let Some(first) = others.next()
                    && let Some(helper) = groups.iter().find(|it| it.binary_search(&first).is_ok())
                    && others.all(|n| helper.binary_search(&n).is_ok())
                {
                    return Ok(Some(first));
                }
            }
        }
        Ok(None)
    }

    /// Finds the most groups that each set of islands can be cut into, from the sets within it.
    /// A set has a bit for each island.
    fn most_groups(&self, islands: &[CellGroup]) -> Result<Vec<CellGroup>, Stop> {
        let group_of = |set: usize| {
            let members = islands.iter().enumerate().filter(|(n, _)| set >> n & 1 == 1);
            let mut group = collect(members.flat_map(|(_, island)| island).copied())?;
            group.sort_unstable();
            Ok(group)
        };
        // For each set, `best` has the number of groups and one of them.
        let mut stands = vec![true];
        let mut best = vec![Some((0, 0))];
        for set in 1..1 << islands.len() {
            stands.push(self.stands_alone(&group_of(set)?)?);
            let parts =
                std::iter::successors(Some(set), |&part: &usize| Some(part.checked_sub(1)? & set));
            let parts = parts.filter(|&part| part > 0 && stands[part]);
            best.push(parts.filter_map(|part| Some((best[set ^ part]?.0 + 1, part))).max());
        }
        let mut groups = Vec::new();
        let mut left = best.len() - 1;
        while let Some((1.., part)) = best[left] {
            groups.push(part);
            left ^= part;
        }
        groups.into_iter().map(group_of).collect()
    }

    /// Gives a group its apgcode. An independent group repeats within the period of the whole orbit.
    fn code(&self, group: &[usize]) -> Result<String, Stop> {
        let first = self.cells_at(group, 0)?;
        let mut encoder = Encoder::new(self.rule);
        for period in 1..=self.orbit.period() {
            let phase = self.cells_at(group, period)?;
            encoder.add_phase(&phase.cells, &phase.states)?;
            if let Some(shift) = phase.shift_from(&first) {
                return Ok(code(encoder, period as u64, shift, first.cells.len() as u64));
            }
        }
        unreachable!("the orbit's last step leads back to its first phase")
    }
}
