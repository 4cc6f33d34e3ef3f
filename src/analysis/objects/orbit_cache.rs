//! Finds the orbit of a shape, and remembers it for the next time that the shape turns up.
//!
//! A remembered orbit is charged the same work as a new one, so the cache changes no answer.

use std::rc::Rc;

use super::object::{Orbit, largest_phase};
use crate::analysis::cycles::search::Verdict;
use crate::analysis::work::{OVERHEAD, WHAT, Work};
use crate::engine::CellList;
use crate::rule::Rule;
use crate::system::memory;
use crate::world::{Point, QuickMap, Stop};

/// Between proofs the cache keeps at most this much, or a sixteenth of the free memory.
const MOST_BYTES: u64 = 8 << 20;

pub struct OrbitCache {
    pub rule: Rule,
    orbits: QuickMap<CellList, Rc<Orbit>>,
    bytes: u64,
}

impl OrbitCache {
    pub fn new(rule: Rule) -> Self {
        Self { rule, orbits: QuickMap::default(), bytes: 0 }
    }

    /// Forgets everything if it has grown too large. The common objects are soon found again.
    pub fn trim(&mut self) {
        if self.bytes > MOST_BYTES.min(memory::room() / 16) {
            *self = Self::new(self.rule);
        }
    }

    /// The orbit of these cells, if alone they come back within `longest` generations.
    pub fn orbit(
        &mut self,
        shape: &CellList,
        longest: u64,
        work: &mut Work,
    ) -> Result<Option<Rc<Orbit>>, Stop> {
        let cost = |phase: &CellList| phase.len() as u64 + OVERHEAD;
        if let Some(orbit) = self.orbits.get(shape) {
            let is_paid =
                work.affords(orbit.phases.iter().take(longest as usize).map(cost).sum())?;
            return Ok((is_paid && orbit.period() as u64 <= longest).then(|| orbit.clone()));
        }
        // Cells that die, or come back to a later generation, will never be as they were at first.
        let mut later = CellList::default();
        let found = Orbit::find(shape, self.rule, longest, work, |now, generation| {
            let is_too_large = now.len() as u128 > largest_phase(shape.len() as u128);
            if let Some(shift) = now.shift_from(shape) {
                return Ok(Verdict::Back(shift));
            } else if now.is_empty() || is_too_large || now.shift_from(&later).is_some() {
                return Ok(Verdict::Hopeless);
            } else if generation.is_power_of_two() {
                later = now.try_clone()?;
            }
            Ok(Verdict::NotYet)
        })?;
        let Some(orbit) = found.map(|(orbit, _)| Rc::new(orbit)) else { return Ok(None) };
        let cells: u64 = orbit.phases.iter().chain([shape]).map(cost).sum();
        self.bytes += cells * size_of::<Point>() as u64 + size_of::<Orbit>() as u64;
        memory::attempt(WHAT, || self.orbits.try_reserve(1))?;
        self.orbits.insert(shape.try_clone()?, orbit.clone());
        Ok(Some(orbit))
    }
}
