//! Still lifes, oscillators and spaceships, as lists of cells that are known for all time.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use super::hull::{Hull, Velocity};
use crate::analysis::cycles::search::{SearchOutcome, Verdict, first_return};
use crate::analysis::work::{OVERHEAD, Work, push};
use crate::engine::{CellList, List, StateList};
use crate::rule::Rule;
use crate::world::{Point, Stop};

/// A shape that passes this many cells is taken to be growing, and the search for its period ends.
pub fn largest_phase(first_population: u128) -> u128 {
    6 * first_population + 100
}

/// Some cells through one period, after which they are the same again but for a shift.
pub struct Orbit {
    pub phases: Vec<CellList>,
    /// Under a Generations rule, these are the states of each phase's cells. Else there are none.
    pub states: Vec<Vec<u8>>,
    pub shift: Point,
    pub hull: Hull,
    /// The apgcodes of its parts are kept here once a census has asked for them.
    pub codes: OnceCell<Vec<Arc<str>>>,
}

impl Orbit {
    /// Runs some cells alone until `judge` sees them back. With the orbit come all the cells that
    /// are alive after one period, which for a gun are more than at first. The hull covers those too.
    pub fn find(
        first: &CellList,
        rule: Rule,
        longest: u64,
        work: &mut Work,
        mut judge: impl FnMut(&CellList, u64) -> Result<Verdict, Stop>,
    ) -> Result<Option<(Self, CellList)>, Stop> {
        if !work.affords(first.len() as u64 + OVERHEAD)? {
            return Ok(None);
        }
        let mut run = List { cells: first.try_clone()?, rule };
        let search = first_return(&mut run, longest, work, |run, age| judge(&run.cells, age))?;
        let SearchOutcome::Found { period, shift } = search else { return Ok(None) };

        // Most searches fail, so phases are only stored on a second run.
        let mut phases = vec![first.try_clone()?];
        for time in 0..period as usize - 1 {
            work.monitor.check()?;
            let next = phases[time].next(rule)?;
            push(&mut phases, next)?;
        }
        Ok(Self::of_phases(phases, &run.cells, shift).map(|orbit| (orbit, run.cells)))
    }

    /// Runs cells of a Generations rule alone until they are back, in the same states.
    pub fn find_with_states(
        first: StateList,
        rule: Rule,
        longest: u64,
        work: &mut Work,
    ) -> Result<Option<Self>, Stop> {
        /// A cell that has a state takes so many times as long to step.
        const COST: u64 = 4;
        let most_cells = largest_phase(first.cells.len() as u128);
        let mut all = vec![first];
        while all.len() as u64 <= longest {
            let next = all[all.len() - 1].next(rule)?;
            let count = next.cells.len() as u64;
            if let Some(shift) = next.shift_from(&all[0]) {
                let (phases, states) = all.into_iter().map(|it| (it.cells, it.states)).unzip();
                return Ok(
                    Self::of_phases(phases, &next.cells, shift).map(|it| Self { states, ..it })
                );
            } else if !(1..=most_cells).contains(&count.into())
                || !work.affords(COST * count + OVERHEAD)?
            {
                break;
            }
            push(&mut all, next)?;
        }
        Ok(None)
    }

    fn of_phases(phases: Vec<CellList>, after: &CellList, shift: Point) -> Option<Self> {
        let velocity = Velocity::new(shift, phases.len() as i64);
        let hull = (phases.iter().chain([after]).zip(0..))
            .filter_map(|(phase, time)| Some(Hull::new(phase.summary().live_box?, time, velocity)))
            .reduce(Hull::union)?;
        Some(Self { phases, states: Vec::new(), shift, hull, codes: OnceCell::new() })
    }

    pub fn period(&self) -> i64 {
        self.phases.len() as i64
    }

    /// Which phase it is in at this age, and how far that phase has moved.
    pub fn phase_at(&self, age: i64) -> (usize, Point) {
        (age.rem_euclid(self.period()) as usize, self.shift * age.div_euclid(self.period()))
    }
}

/// An orbit at a position on the plane.
#[derive(Clone)]
pub struct Object {
    pub orbit: Rc<Orbit>,
    /// Its first phase lies here at its birth, or at time 0 if it has always been there.
    pub origin: Point,
    pub birth: Option<i64>,
}

impl Object {
    /// Its phase at this time, and where that lies.
    pub fn phase_at(&self, time: i64) -> (&CellList, Point) {
        let (index, shift) = self.orbit.phase_at(time - self.birth.unwrap_or(0));
        (&self.orbit.phases[index], self.origin + shift)
    }

    pub fn cells_at(&self, time: i64) -> impl Iterator<Item = Point> {
        let (phase, origin) = self.phase_at(time);
        phase.moved(origin)
    }

    /// The first generation, from `from` on, in which it exists.
    pub fn first_time(&self, from: i64) -> i64 {
        self.birth.map_or(from, |birth| birth.max(from))
    }

    pub fn hull(&self) -> Hull {
        self.orbit.hull.moved(self.origin, self.birth.unwrap_or(0))
    }
}
