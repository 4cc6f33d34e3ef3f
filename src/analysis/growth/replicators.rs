//! Recognises a replicator that is running off into empty space.
//!
//! This proves nothing about the pattern, since a glider might yet catch the replicator up. But that
//! is so rare, and the wait for it so long, that a census gives such a pattern up.

use crate::analysis::objects::ash::{Attempt, DISTANCES, Group};
use crate::analysis::work::{ProofFailure, collect};
use crate::engine::CellList;
use crate::world::Point;

/// A row of copies doubles only once it is far longer than it was, which may take this long.
const LONGEST_PERIOD: u64 = 800;
const MOST_CELLS: usize = 1000;
/// A group may be half of a replicator that is dividing, or may hold sparks from its neighbours.
/// Neither is copied, so it first runs alone for this long.
const WARM_UP: u64 = 24;

impl Attempt<'_> {
    /// Whether, in some direction, all but spaceships lie behind a group that makes a copy of itself
    /// further out.
    pub fn has_leading_replicator(&mut self, cells: &CellList) -> Result<bool, ProofFailure> {
        let groups = self.clusters(cells)?;
        let mut groups = self.widen(cells, groups, DISTANCES[0])?;
        groups.retain(|group| group.object().is_none_or(|it| it.orbit.shift == Point::ORIGIN));
        for direction in Point::ORIGIN.neighbours() {
            let progress = |at: Point| at.x * direction.x + at.y * direction.y;
            let front = |group: &&Group| group.cells().map(progress).max();
            if let Some(Group::Unsettled(leader)) = groups.iter().max_by_key(front)
                && leader.len() <= MOST_CELLS
                && self.shifts_of_copies(leader)?.into_iter().any(|shift| progress(shift) > 0)
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Runs the group alone. If after the warm-up it becomes exactly two copies of itself, gives the
    /// shift of each.
    fn shifts_of_copies(&mut self, group: &CellList) -> Result<Vec<Point>, ProofFailure> {
        let mut first = group.try_clone()?;
        for _ in 0..WARM_UP {
            first = first.next(self.orbit_cache.rule)?;
            self.work.spend(first.len())?;
        }
        let mut now = first.try_clone()?;
        for _ in 0..LONGEST_PERIOD {
            now = now.next(self.orbit_cache.rule)?;
            self.work.spend(now.len())?;
            if now.is_empty() {
                break;
            } else if now.len() == 2 * first.len() {
                let shifts = [now[0] - first[0], now[now.len() - 1] - first[first.len() - 1]];
                if CellList::collect(shifts.into_iter().flat_map(|by| first.moved(by)))? == now {
                    return Ok(collect(shifts.into_iter())?);
                }
            }
        }
        Ok(Vec::new())
    }
}
