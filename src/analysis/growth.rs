//! The proof that a gun or a puffer goes on for ever.
//!
//! Alone, its engine must come back after a period, together with some new
//! objects. Then it does so in every period, provided that nothing ever meets:
//! not the engine, nor the debris that is there already, nor any of the litters.
//! The first litters are checked one by one, and all later ones by geometry.

use std::rc::Rc;

use super::ash::{Attempt, Group, REACHES};
use super::meeting::{REACH, encounter, prove_apart};
use super::object::{Object, Orbit};
use super::shape::Shape;
use crate::world::Point;

/// How many periods it may take for litters to get clear of the engine and of one another.
const HORIZONS: [i64; 9] = [2, 3, 4, 6, 9, 16, 32, 64, 128];

const SHORT_PERIOD: usize = 64;

impl Attempt<'_> {
    /// The period with which these cells are proved to grow.
    pub fn growth(mut self, cells: &Shape) -> Option<u64> {
        // An engine never comes back alone, so little is spent on waiting for it to.
        let longest = std::mem::replace(&mut self.longest_period, SHORT_PERIOD);
        let (mut groups, mut guesses) = (self.groups(cells), Vec::<(Shape, Vec<Group>)>::new());
        for reach in REACHES {
            groups = self.gather(groups, reach);
            let unsettled = groups.iter().filter(|(_, object)| object.is_none());
            let engine = unsettled.flat_map(|(cells, _)| cells.cells()).copied().collect();
            guesses.push((engine, groups.clone()));
        }
        guesses.dedup_by(|later, earlier| later.0 == earlier.0);
        // A wrong guess at the engine runs to the limit, so all are tried with a low one first.
        for limit in [SHORT_PERIOD, 8 * SHORT_PERIOD, 32 * SHORT_PERIOD, longest] {
            let mut periods = guesses.iter().filter_map(|(engine, groups)| {
                self.follow_engine(engine, groups, limit.min(longest))
            });
            if let Some(period) = periods.next() {
                return Some(period);
            }
        }
        None
    }

    fn follow_engine(&mut self, engine: &Shape, groups: &[Group], longest: usize) -> Option<u64> {
        let fronts = extremes(engine)?;
        let (mut phases, mut now) = (Vec::new(), engine.clone());
        while phases.len() < longest {
            self.work.spend(now.population())?;
            let next = now.next(self.library.rule);
            phases.push(std::mem::replace(&mut now, next));
            // A gun stays, and a puffer leads its debris.
            let moves = extremes(&now)?.into_iter().zip(fronts).map(|(now, before)| now - before);
            let is_back =
                |&shift: &Point| engine.moved(shift).all(|cell| now.position(cell).is_some());
            if let Some(shift) = [Point::ORIGIN].into_iter().chain(moves).find(is_back) {
                let is_new = |&cell: &Point| engine.position(cell - shift).is_none();
                let litter = self.ash(&now.cells().iter().copied().filter(is_new).collect());
                let orbit = Rc::new(Orbit::new(phases, shift, &now));
                let debris = groups.iter().filter_map(|(_, object)| object.clone());
                return self.goes_on(orbit, &litter?, debris.collect());
            }
        }
        None
    }

    fn goes_on(
        &mut self,
        engine: Rc<Orbit>,
        litter: &[Object],
        mut objects: Vec<Object>,
    ) -> Option<u64> {
        let (period, shift) = (engine.period(), engine.shift);
        let born = |nth: i64| {
            let (by, time) = (shift * (nth - 1), nth * period);
            litter.iter().map(move |object| Object {
                origin: object.origin + by,
                epoch: time,
                birth: time,
                ..object.clone()
            })
        };
        let engine =
            Object { orbit: engine, origin: Point::ORIGIN, epoch: 0, birth: Object::ALWAYS };
        // By symmetry, what holds for the first litter and the later ones holds for any two as far apart.
        let is_clear = |horizon: i64, early: &Object| {
            encounter(early, &engine, 0).is_none_or(|when| when.end <= horizon * period)
                && !born(horizon).any(|late| may_meet_any(early, &late, shift, period))
        };
        self.work.spend(objects.len() * litter.len())?;
        let early = || objects.iter().cloned().chain(born(1));
        let horizon =
            HORIZONS.into_iter().find(|&horizon| early().all(|early| is_clear(horizon, &early)))?;
        let litters = 2 * horizon + 1;
        objects.extend((1..=litters).flat_map(born));
        objects.insert(0, engine);
        // It goes on bearing after the last of these, but by then it has shown all that it does.
        let end = litters * period;
        let is_proved = !litter.is_empty()
            && prove_apart(&objects, 0..end, self.library.rule, &mut self.work).is_ok();
        is_proved.then_some(period as u64)
    }
}

/// The first and last cells by rows and by columns.
fn extremes(shape: &Shape) -> Option<[Point; 4]> {
    let (cells, by_columns) = (shape.cells(), |cell: &&Point| (cell.x, cell.y));
    Some([
        *cells.first()?,
        *cells.last()?,
        *cells.iter().min_by_key(by_columns)?,
        *cells.iter().max_by_key(by_columns)?,
    ])
}

/// Whether `early` may come near `late` or any of its copies, each a shift and a period after the last.
///
/// That asks for a number of periods k and an age s, both at least 0, within some straight
/// bounds. Such a region, if there is one, has a corner where two of the bounds cross.
fn may_meet_any(early: &Object, late: &Object, shift: Point, period: i64) -> bool {
    // Each bound is a k + b s <= c.
    let mut bounds = vec![[-1.0, 0.0, 0.0], [0.0, -1.0, 0.0]];
    for (axis, shift) in [shift.x, shift.y].into_iter().enumerate() {
        let [own, other] = [early, late].map(|object| object.orbit.velocity()[axis]);
        let ([low, high], [other_low, other_high]) = (early.hull()[axis], late.hull()[axis]);
        let (a, b) = (shift as f64 - own * period as f64, other - own);
        let lead = b * late.birth as f64;
        bounds.push([a, b, high - other_low - lead + REACH]);
        bounds.push([-a, -b, other_high - low + lead + REACH]);
    }
    let crossing = |[a, b, c]: [f64; 3], [d, e, f]: [f64; 3]| {
        let determinant = a * e - b * d;
        (determinant.abs() > 1e-12)
            .then(|| ((c * e - b * f) / determinant, (a * f - c * d) / determinant))
    };
    let mut corners =
        bounds.iter().flat_map(|&one| bounds.iter().filter_map(move |&other| crossing(one, other)));
    corners.any(|(k, s)| bounds.iter().all(|[a, b, c]| a * k + b * s <= c + 0.1))
}
