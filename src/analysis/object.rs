//! Periodic objects, and the library that remembers those it has met.

use std::cell::OnceCell;
use std::rc::Rc;

use super::shape::Shape;
use crate::world::{Point, QuickMap, Rect, Rule};

/// What swells beyond this many cells is taken to be growing, and is not waited for to come back.
pub fn largest_phase(first_population: u128) -> u128 {
    6 * first_population + 100
}

/// The library starts afresh when it holds this many cells.
const MOST_CELLS_KEPT: usize = 1 << 21;

/// Some cells through one period, after which they are the same again but for a shift.
pub struct Orbit {
    pub phases: Vec<Shape>,
    pub shift: Point,
    /// The least and greatest x and y of any cell, seen moving along with the object.
    pub hull: [[f64; 2]; 2],
    /// The apgcodes of the objects that it is made of.
    pub codes: OnceCell<Vec<String>>,
}

impl Orbit {
    /// `last` holds any further cells that the hull must cover, as they are after one period.
    pub fn new(phases: Vec<Shape>, shift: Point, last: &Shape) -> Self {
        let mut hull = [[f64::INFINITY, f64::NEG_INFINITY]; 2];
        for (time, phase) in phases.iter().chain([last]).enumerate() {
            let share = time as f64 / phases.len() as f64;
            for corner in
                phase.frame().into_iter().flat_map(|frame: Rect| [frame.corner, frame.last()])
            {
                let seen = [
                    corner.x as f64 - share * shift.x as f64,
                    corner.y as f64 - share * shift.y as f64,
                ];
                hull = [0, 1]
                    .map(|axis| [hull[axis][0].min(seen[axis]), hull[axis][1].max(seen[axis])]);
            }
        }
        Self { phases, shift, hull, codes: OnceCell::new() }
    }

    pub fn period(&self) -> i64 {
        self.phases.len() as i64
    }

    pub fn velocity(&self) -> [f64; 2] {
        [self.shift.x, self.shift.y].map(|cells| cells as f64 / self.period() as f64)
    }

    pub fn keeps_pace_with(&self, other: &Self) -> bool {
        self.shift * other.period() == other.shift * self.period()
    }
}

/// An orbit in a place.
#[derive(Clone)]
pub struct Object {
    pub orbit: Rc<Orbit>,
    /// Where its first phase lies at time `epoch`.
    pub origin: Point,
    pub epoch: i64,
    /// When it is born, if it has not always been there.
    pub birth: i64,
}

impl Object {
    pub const ALWAYS: i64 = i64::MIN;

    pub fn cells_at(&self, time: i64) -> impl Iterator<Item = Point> {
        let (age, period) = (time - self.epoch, self.orbit.period());
        let phase = &self.orbit.phases[age.rem_euclid(period) as usize];
        phase.moved(self.origin + self.orbit.shift * age.div_euclid(period))
    }

    /// Its hull at time 0, which moves with its velocity.
    pub fn hull(&self) -> [[f64; 2]; 2] {
        let (origin, velocity) = ([self.origin.x, self.origin.y], self.orbit.velocity());
        [0, 1].map(|axis| {
            self.orbit.hull[axis]
                .map(|end| end + origin[axis] as f64 - self.epoch as f64 * velocity[axis])
        })
    }
}

/// How much more may be spent on an attempt at a proof, in cells stepped.
pub struct Work(pub usize);

impl Work {
    pub fn spend(&mut self, cells: usize) -> Option<()> {
        self.0 = self.0.saturating_sub(cells + 4);
        (self.0 > 0).then_some(())
    }
}

pub struct Library {
    pub rule: Rule,
    /// By shape, with its first cell at the origin.
    orbits: QuickMap<Shape, Rc<Orbit>>,
    cells: usize,
}

impl Library {
    pub fn new(rule: Rule) -> Self {
        Self { rule, orbits: QuickMap::default(), cells: 0 }
    }

    /// The object that these cells are at time 0, if alone they come back within `longest` generations.
    /// The outcome and the work are the same whether or not it is remembered.
    pub fn object(&mut self, cells: &Shape, longest: usize, work: &mut Work) -> Option<Object> {
        let origin = *cells.cells().first()?;
        let shape: Shape = cells.moved(Point::ORIGIN - origin).collect();
        let orbit = match self.orbits.get(&shape) {
            Some(orbit) => {
                orbit
                    .phases
                    .iter()
                    .take(longest)
                    .try_for_each(|phase| work.spend(phase.population()))?;
                (orbit.phases.len() <= longest).then(|| orbit.clone())?
            }
            None => {
                let orbit = Rc::new(self.follow(&shape, longest, work)?);
                self.cells += orbit.phases.iter().map(Shape::population).sum::<usize>();
                if self.cells > MOST_CELLS_KEPT {
                    *self = Self::new(self.rule);
                }
                self.orbits.insert(shape, orbit.clone());
                orbit
            }
        };
        Some(Object { orbit, origin, epoch: 0, birth: Object::ALWAYS })
    }

    fn follow(&self, first: &Shape, longest: usize, work: &mut Work) -> Option<Orbit> {
        let (mut phases, mut now) = (Vec::<Shape>::new(), first.clone());
        while phases.len() < longest {
            work.spend(now.population())?;
            let next = now.next(self.rule);
            phases.push(std::mem::replace(&mut now, next));
            if let Some(shift) = now.shift_from(first) {
                return Some(Orbit::new(phases, shift, &now));
            }
            // What has died, or fallen into a cycle of its own, will never be as it was.
            let is_lost =
                now.population() == 0 || now.shift_from(&phases[phases.len() / 2]).is_some();
            if is_lost || now.population() as u128 > largest_phase(first.population() as u128) {
                break;
            }
        }
        None
    }
}
