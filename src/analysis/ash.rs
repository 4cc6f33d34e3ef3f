//! Taking cells apart into periodic objects.

use super::links::Links;
use super::meeting::{Trouble, prove_apart};
use super::object::{Library, Object, Work};
use super::shape::Shape;

/// How far apart the pieces of one object are looked for, nearest first.
pub const REACHES: [i64; 5] = [3, 5, 9, 17, 33];

/// Some cells, and the object that they are, if they are one.
pub type Group = (Shape, Option<Object>);

/// One attempt at a proof, with its limits.
pub struct Attempt<'a> {
    pub library: &'a mut Library,
    pub longest_period: usize,
    pub work: Work,
}

impl Attempt<'_> {
    fn group(&mut self, cells: Shape) -> Group {
        let object = self.library.object(&cells, self.longest_period, &mut self.work);
        (cells, object)
    }

    pub fn groups(&mut self, cells: &Shape) -> Vec<Group> {
        cells.clusters().into_iter().map(|cluster| self.group(cluster)).collect()
    }

    /// Joins each group that is no object with all that lies within reach of it.
    pub fn gather(&mut self, groups: Vec<Group>, reach: i64) -> Vec<Group> {
        let mut links = Links::new(groups.len());
        let all: Shape = groups.iter().flat_map(|(cells, _)| cells.cells()).copied().collect();
        let mut owners = vec![0; all.population()];
        for (index, (cells, _)) in groups.iter().enumerate() {
            cells
                .cells()
                .iter()
                .filter_map(|&cell| all.position(cell))
                .for_each(|n| owners[n] = index);
        }
        for (index, (cells, _)) in
            groups.iter().enumerate().filter(|(_, (_, object))| object.is_none())
        {
            if self.work.spend(cells.population() * reach as usize / 4).is_some() {
                cells
                    .cells()
                    .iter()
                    .flat_map(|&cell| all.near(cell, reach))
                    .for_each(|n| links.join(index, owners[n]));
            }
        }
        self.regroup(groups, links)
    }

    fn regroup(&mut self, groups: Vec<Group>, mut links: Links) -> Vec<Group> {
        let (parts, count) = links.parts();
        let mut members = vec![Vec::new(); count];
        groups.into_iter().zip(parts).for_each(|(group, part)| members[part].push(group));
        let join = |mut members: Vec<Group>| match members.len() {
            1 => members.remove(0),
            _ => self.group(members.iter().flat_map(|(cells, _)| cells.cells()).copied().collect()),
        };
        members.into_iter().map(join).collect()
    }

    /// The objects that these cells are at time 0, if they are proved never to meet.
    pub fn ash(&mut self, cells: &Shape) -> Option<Vec<Object>> {
        let (mut groups, mut reaches) = (self.groups(cells), REACHES.into_iter());
        loop {
            self.work.spend(groups.len())?;
            let Some(objects) =
                groups.iter().map(|(_, object)| object.clone()).collect::<Option<Vec<_>>>()
            else {
                groups = self.gather(groups, reaches.next()?);
                continue;
            };
            let (index, others) =
                match prove_apart(&objects, 0..i64::MAX, self.library.rule, &mut self.work) {
                    Ok(()) => return Some(objects),
                    Err(Trouble::TooMuchWork) => return None,
                    Err(Trouble::Meets(index, others)) => (index, others),
                };
            // What meets may be one larger object, as the gliders in a loop are with their reflectors.
            let mut links = Links::new(groups.len());
            others.first()?;
            others.into_iter().for_each(|other| links.join(index, other));
            groups = self.regroup(groups, links);
        }
    }
}
