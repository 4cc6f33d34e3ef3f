//! Naming what an orbit is made of: the smallest groups of cells that evolve alone as they do in it.
//!
//! Cells that touch, or that follow one from another, form an island. Most islands
//! are objects. Those that need one another, as a pulsar's do, are put together.

use super::links::Links;
use super::names::code;
use super::object::Orbit;
use super::shape::Shape;
use crate::format::apgcode::Encoder;
use crate::world::Rule;

/// Up to this many islands, every way to group them is tried.
const MOST_SEARCHED: usize = 12;

/// An orbit's phases and the one after the last, with each cell's island.
struct Islands {
    phases: Vec<Shape>,
    islands: Vec<Vec<usize>>,
    count: usize,
    rule: Rule,
}

impl Islands {
    fn new(orbit: &Orbit, rule: Rule) -> Self {
        let mut phases = orbit.phases.clone();
        phases.push(phases[0].moved(orbit.shift).collect());
        // Cells are numbered through the phases, and the one after the last is the first again.
        let (mut starts, mut cells) = (Vec::new(), 0);
        for phase in &orbit.phases {
            starts.push(cells);
            cells += phase.population();
        }
        starts.push(0);
        let mut links = Links::new(cells);
        for (time, pair) in phases.windows(2).enumerate() {
            for (n, &cell) in pair[0].cells().iter().enumerate() {
                for later in 0..2 {
                    pair[later].near(cell, 1).for_each(|other| {
                        links.join(starts[time] + n, starts[time + later] + other)
                    });
                }
            }
        }
        let (parts, count) = links.parts();
        let islands = phases
            .iter()
            .zip(starts)
            .map(|(phase, start)| parts[start..][..phase.population()].to_vec())
            .collect();
        Self { phases, islands, count, rule }
    }

    fn cells(&self, time: usize, is_member: impl Fn(usize) -> bool) -> Shape {
        let cells = self.phases[time].cells().iter().zip(&self.islands[time]);
        cells.filter(|&(_, &island)| is_member(island)).map(|(&cell, _)| cell).collect()
    }

    fn stands_alone(&self, is_member: impl Fn(usize) -> bool + Copy) -> bool {
        (1..self.phases.len()).all(|time| {
            self.cells(time - 1, is_member).next(self.rule) == self.cells(time, is_member)
        })
    }

    /// The group that each island is in, and how many groups there are.
    fn groups(&self) -> (Vec<usize>, usize) {
        let mut links = Links::new(self.count);
        loop {
            let (groups, count) = links.parts();
            let needy: Vec<_> = (0..count)
                .map(|group| !self.stands_alone(|island| groups[island] == group))
                .collect();
            if !needy.contains(&true) {
                return (groups, count);
            } else if self.count <= MOST_SEARCHED {
                return self.finest_groups();
            }
            for (phase, islands) in self.phases.iter().zip(&self.islands) {
                for (&cell, &island) in
                    phase.cells().iter().zip(islands).filter(|&(_, &island)| needy[groups[island]])
                {
                    phase.near(cell, 2).for_each(|other| links.join(island, islands[other]));
                }
            }
        }
    }

    /// For each set of islands, the most groups that it can be cut into, by way of the sets within it.
    fn finest_groups(&self) -> (Vec<usize>, usize) {
        let sets = 1usize << self.count;
        let stands: Vec<_> =
            (0..sets).map(|set| self.stands_alone(|island| set >> island & 1 == 1)).collect();
        let mut best: Vec<Option<(usize, usize)>> = vec![Some((0, 0))];
        for set in 1..sets {
            let within = std::iter::successors(Some(set), |part| {
                Some((part - 1) & set).filter(|&part| part > 0)
            });
            let cuts = within
                .filter(|&part| stands[part])
                .filter_map(|part| Some((best[set ^ part]?.0 + 1, part)));
            best.push(cuts.max());
        }
        let (mut groups, mut left, mut count) = (vec![0; self.count], sets - 1, 0);
        while let Some((1.., part)) = best[left] {
            (0..self.count)
                .filter(|island| part >> island & 1 == 1)
                .for_each(|island| groups[island] = count);
            (left, count) = (left ^ part, count + 1);
        }
        (groups, count)
    }

    /// The apgcode of a group that stands alone. It comes back with the whole, if not sooner.
    fn code(&self, is_member: impl Fn(usize) -> bool + Copy) -> String {
        let (first, mut encoder) = (self.cells(0, is_member), Encoder::default());
        let (mut period, mut shift) = (0, None);
        while shift.is_none() && period + 1 < self.phases.len() {
            encoder.add_phase(self.cells(period, is_member).cells());
            period += 1;
            shift = self.cells(period, is_member).shift_from(&first);
        }
        code(encoder, period as u64, shift.unwrap_or_default(), first.population() as u64)
    }
}

/// The apgcodes of the objects that an orbit is made of.
pub fn codes(orbit: &Orbit, rule: Rule) -> &[String] {
    orbit.codes.get_or_init(|| {
        let islands = Islands::new(orbit, rule);
        let (groups, count) = islands.groups();
        (0..count).map(|group| islands.code(|island| groups[island] == group)).collect()
    })
}
