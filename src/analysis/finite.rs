//! The objects on a finite grid that has entered its cycle.
//!
//! A group of cells is named only if, all round the cycle, it does on the grid what it
//! would do alone on the plane. What leans on an edge or spans the grid has no name.

use anyhow::Result;

use super::ash::{Attempt, REACHES};
use super::object::{Library, Object, Work};
use super::shape::Shape;
use crate::engine::Simulation;
use crate::world::{Point, Size, Topology};

const LONGEST_PERIOD: u64 = 1 << 12;
const MOST_WORK: usize = 1 << 24;

pub fn objects(
    simulation: &mut Simulation,
    (size, topology): (Size, Topology),
    period: u64,
    library: &mut Library,
) -> Result<Vec<Option<Object>>> {
    let cells = Shape::of(simulation.pattern()?.view())?;
    if library.rule.has_b0() {
        return Ok(vec![None; cells.population().min(1)]);
    }
    let longest_period = period.min(LONGEST_PERIOD) as usize;
    let mut attempt =
        Attempt { library, longest_period, work: Work(MOST_WORK + 20 * cells.population()) };
    let mut groups = attempt.groups(&unwrapped(&cells, size, topology));
    for reach in REACHES.into_iter().take(2) {
        groups = attempt.gather(groups, reach);
    }
    let mut objects: Vec<_> = groups.into_iter().map(|(_, object)| object).collect();
    for time in 1..=period as i64 {
        if objects.iter().all(Option::is_none) {
            break;
        }
        simulation.advance(1)?;
        let cells = &simulation.pattern()?.cells;
        let is_alive = |cell| topology.cell_at(size, cell).is_some_and(|cell| cells.is_alive(cell));
        for object in &mut objects {
            object.take_if(|object| !object.cells_at(time).all(is_alive));
        }
    }
    Ok(objects)
}

/// The cells, with each cluster that crosses a seam of a torus moved to lie in one piece.
fn unwrapped(cells: &Shape, size: Size, topology: Topology) -> Shape {
    if topology != Topology::Torus {
        return cells.clone();
    }
    let (mut is_placed, mut placed) = (vec![false; cells.population()], Vec::new());
    for &first in cells.cells() {
        let mut open = vec![first];
        while let Some(place) = open.pop() {
            let found = topology.cell_at(size, place).and_then(|cell| cells.position(cell));
            if found.is_some_and(|n| !std::mem::replace(&mut is_placed[n], true)) {
                placed.push(place);
                open.extend((0..49).map(|n| place + Point::new(n % 7 - 3, n / 7 - 3)));
            }
        }
    }
    placed.into_iter().collect()
}
