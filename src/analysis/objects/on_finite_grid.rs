//! Finds the objects on a finite grid that would behave the same on the plane. Only they have
//! apgcodes.
//!
//! An object that depends on an edge or spans the grid is left without a name.

use super::ash::{Attempt, DISTANCES, Group};
use super::object::Object;
use super::orbit_cache::OrbitCache;
use crate::analysis::cycles::search::holds_all_round;
use crate::analysis::work::{WHAT, Work, collect, push};
use crate::engine::{CellList, EngineChoice, Monitor, Settings, Simulation};
use crate::pattern::Pattern;
use crate::system::memory;
use crate::world::{Point, Size, Space, Stop, Topology};

const LONGEST_PERIOD: u64 = 1 << 12;
const MOST_WORK: u64 = 1 << 24;

/// Whether the cells would be the very same on the plane, all through their period.
pub fn runs_as_on_the_plane(
    pattern: &Pattern,
    period: u64,
    settings: Settings,
) -> Result<bool, Stop> {
    if pattern.space == Space::Plane || pattern.rule.has_b0() {
        return Ok(pattern.space == Space::Plane);
    }
    let settings = Settings { choice: EngineChoice::Auto, ..settings };
    let mut plane =
        Simulation::new(Pattern { space: Space::Plane, ..pattern.try_clone()? }, settings);
    holds_all_round(&mut Simulation::of(pattern, settings)?, period, |grid, _| {
        plane.advance(1)?;
        grid.cells.is_same_as(&plane.pattern()?.cells)
    })
}

/// The objects on a grid that has entered its cycle, with `None` for each other group of cells.
pub fn objects(
    simulation: &mut Simulation,
    (size, topology): (Size, Topology),
    period: u64,
    orbit_cache: &mut OrbitCache,
    monitor: &'static Monitor,
) -> Result<Vec<Option<Object>>, Stop> {
    if orbit_cache.rule.has_b0() {
        return Ok(vec![None; usize::from(simulation.summary().population > 0)]);
    }
    let first = simulation.pattern()?;
    let mut cells = CellList::of(first.view())?;
    if topology == Topology::Torus {
        cells = unwrapped(&cells, size, monitor)?;
    }
    let work = Work { left: MOST_WORK + 20 * cells.len() as u64, monitor };
    let state_at = |cell| topology.cell_at(size, cell).map_or(0, |at| first.cells.state(at));
    let states = (!first.rule.is_plain()).then_some(&state_at as _);
    let longest_period = period.min(LONGEST_PERIOD);
    let mut attempt = Attempt { orbit_cache, longest_period, work, states };
    let mut groups = attempt.clusters(&cells)?;
    for &distance in &DISTANCES[..2] {
        groups = attempt.widen(&cells, groups, distance)?;
    }
    drop(attempt);
    let mut objects = collect(groups.iter().map(Group::object))?;
    holds_all_round(simulation, period, |grid, time| {
        let is_alive =
            |cell| topology.cell_at(size, cell).is_some_and(|at| grid.cells.is_alive(at));
        for object in &mut objects {
            object.take_if(|object| !object.cells_at(time as i64).all(is_alive));
        }
        Ok(objects.iter().any(Option::is_some))
    })?;
    Ok(objects)
}

/// The cells of a torus, with each cluster that crosses an edge moved to lie in one piece.
fn unwrapped(cells: &CellList, size: Size, monitor: &Monitor) -> Result<CellList, Stop> {
    let mut places = memory::filled(None, cells.len() as u128, WHAT)?;
    let mut waiting = Vec::new();
    for first in cells.iter().copied().enumerate() {
        push(&mut waiting, first)?;
        while let Some((n, place)) = waiting.pop() {
            monitor.check()?;
            if places[n].is_none() {
                places[n] = Some(place);
                for near in (0..49).map(|n| place + Point::new(n % 7 - 3, n / 7 - 3)) {
                    let n = Topology::Torus.cell_at(size, near).and_then(|at| cells.position(at));
                    if let Some(n) = n.filter(|&n| places[n].is_none()) {
                        push(&mut waiting, (n, near))?;
                    }
                }
            }
        }
    }
    Ok(CellList::collect(places.into_iter().flatten())?)
}
