//! Finds the pairs of objects that ever come within reach, without trying every pair.
//!
//! Objects with the same velocity form a tree, in which each branch has a hull around all its
//! objects. Two branches whose hulls never come within reach need not be opened.

use super::hull::{Hull, NEVER};
use super::object::Object;
use crate::analysis::work::{ProofFailure, Work, collect, push};
use crate::world::Rect;

/// Objects start within 2^60 of the origin, so until this time their coordinates fit in 64 bits.
const LAST_TIME: i128 = 3 << 61;

/// The generations in which `other` may be within reach of `object`. Both are indices.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Encounter {
    pub object: usize,
    pub start: i64,
    /// There is no end if the two have the same velocity.
    pub end: Option<i64>,
    pub other: usize,
}

/// A tree is a slice of these, and its branches are its halves.
struct HullNode {
    object: usize,
    /// This is the hull of the one branch whose second half begins here.
    hull: Hull,
}

struct Finder<'a> {
    objects: &'a [Object],
    from: i64,
    work: &'a mut Work,
    comparisons: usize,
    found: Vec<Encounter>,
}

/// Every encounter from time `from` on, once for each of its two objects, sorted.
pub fn encounters(
    objects: &[Object],
    from: i64,
    work: &mut Work,
) -> Result<Vec<Encounter>, ProofFailure> {
    let mut nodes = collect(
        objects.iter().zip(0..).map(|(of, object)| HullNode { object, hull: of.orbit.hull }),
    )?;
    nodes.sort_unstable_by_key(|node| node.hull.velocity);
    let mut finder = Finder { objects, from, work, comparisons: 0, found: Vec::new() };
    let mut trees: Vec<&[HullNode]> = Vec::new();
    for tree in nodes.chunk_by_mut(|one, other| one.hull.velocity == other.hull.velocity) {
        finder.build(tree)?;
        trees.iter().try_for_each(|earlier| finder.compare(earlier, tree))?;
        push(&mut trees, tree)?;
    }
    finder.found.sort_unstable();
    Ok(finder.found)
}

impl Finder<'_> {
    fn hull(&self, tree: &[HullNode]) -> Hull {
        match tree {
            [leaf] => self.objects[leaf.object].hull(),
            _ => tree[tree.len() / 2].hull,
        }
    }

    /// Arranges the nodes as a tree, and finds the encounters within it.
    fn build(&mut self, tree: &mut [HullNode]) -> Result<(), ProofFailure> {
        let middle = tree.len() / 2;
        if middle == 0 {
            return Ok(());
        }
        let place = |node: &HullNode| self.objects[node.object].origin;
        let size = Rect::around(tree.iter().map(place)).unwrap_or_default().size;
        let along =
            |node: &HullNode| if size.width > size.height { place(node).x } else { place(node).y };
        tree.select_nth_unstable_by_key(middle, along);
        let (first, second) = tree.split_at_mut(middle);
        self.build(first)?;
        self.build(second)?;
        second[0].hull = self.hull(first).union(self.hull(second));
        self.compare(first, second)
    }

    /// Finds the encounters between the objects of one tree and those of another.
    fn compare(&mut self, one: &[HullNode], other: &[HullNode]) -> Result<(), ProofFailure> {
        self.comparisons += 1;
        if self.comparisons.is_multiple_of(1024) {
            // Eight comparisons take about as long as stepping one cell.
            self.work.spend(1024 / 8)?;
        }
        let Some(when) = self.hull(one).encounter(&self.hull(other), self.from) else {
            return Ok(());
        };
        let (small, large) = if one.len() < other.len() { (one, other) } else { (other, one) };
        if large.len() > 1 {
            let (first, second) = large.split_at(large.len() / 2);
            return self.compare(small, first).and_then(|()| self.compare(small, second));
        }
        if (LAST_TIME..NEVER).contains(&when.end) {
            return Err(ProofFailure::Unproved);
        }
        let one = one[0].object;
        let other = other[0].object;
        let start = self.objects[one].first_time(self.objects[other].first_time(when.start as i64));
        let end = (when.end != NEVER).then_some(when.end as i64);
        if end.is_none_or(|end| start < end) {
            push(&mut self.found, Encounter { object: one, start, end, other })?;
            push(&mut self.found, Encounter { object: other, start, end, other: one })?;
        }
        Ok(())
    }
}
