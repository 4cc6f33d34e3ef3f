//! What a growing pattern emits in a period, and so whether it is a gun, a puffer or a rake.
//!
//! A proved stream repeats in space. One link of it is cut out between objects, and taken apart as
//! any ash is. A stream that has no such cut is a wick.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};
use std::sync::Arc;

use super::endless::{CUTS, EndlessStream, dot};
use super::forecast::Forecast;
use crate::analysis::objects::ash::Attempt;
use crate::analysis::objects::hull::REACH;
use crate::analysis::objects::object::Object;
use crate::analysis::objects::split;
use crate::analysis::work::{ProofFailure, if_proved, push};
use crate::engine::CellList;
use crate::world::{Point, Stop};

/// Each try at a link has this much work.
const WORK: u64 = 1 << 21;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    Gun,
    Puffer,
    Rake,
    Wickstretcher,
}

impl Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Gun => "gun",
            Self::Puffer => "puffer",
            Self::Rake => "rake",
            Self::Wickstretcher => "wickstretcher",
        })
    }
}

/// What is emitted in one period.
#[derive(Default)]
pub struct Output {
    pub classes: BTreeSet<Class>,
    /// The count of each apgcode.
    pub emits: BTreeMap<Arc<str>, u64>,
    /// Each thing that emits moves by one of these.
    shifts: Vec<Point>,
}

impl Output {
    /// How far the engines move, if they move together.
    pub fn displacement(&self) -> Option<Point> {
        self.shifts.first().copied().filter(|first| self.shifts.iter().all(|it| it == first))
    }

    /// Counts an object, which engines with these shifts emit.
    pub fn add(
        &mut self,
        object: &Object,
        sources: &[Point],
        attempt: &Attempt,
    ) -> Result<(), Stop> {
        for &shift in sources {
            self.classes.insert(match (shift, object.orbit.shift) {
                (Point::ORIGIN, _) => Class::Gun,
                (_, Point::ORIGIN) => Class::Puffer,
                _ => Class::Rake,
            });
            push(&mut self.shifts, shift)?;
        }
        for code in split::codes(&object.orbit, attempt.orbit_cache.rule, attempt.work.monitor)? {
            *self.emits.entry(Arc::clone(code)).or_default() += 1;
        }
        Ok(())
    }

    /// The output of the streams in `period` generations, which divides the forecast's period.
    pub fn of_streams(
        forecast: &Forecast,
        period: u64,
        attempt: &mut Attempt,
    ) -> Result<Self, ProofFailure> {
        let mut output = Self::default();
        attempt.longest_period = forecast.period.min(1 << 12);
        for stream in &forecast.streams {
            let ends = forecast.shifts_of(stream.ends);
            let Some(objects) = forecast.endless(stream).objects(attempt)? else {
                output.classes.insert(Class::Wickstretcher);
                output.shifts.extend(ends.into_iter().filter(|&shift| shift != Point::ORIGIN));
                continue;
            };
            for object in objects {
                // An end emits what moves away from it, towards the other end.
                let shift = object.orbit.shift * (forecast.period as i64 / object.orbit.period());
                let emits = |&end: &usize| dot(shift - ends[end], ends[1 - end] - ends[end]) > 0;
                let sources = Vec::from_iter((0..2).filter(emits).map(|end| ends[end]));
                output.add(&object, &sources, attempt)?;
            }
        }
        output.divided(forecast.period / period).ok_or(ProofFailure::Unproved)
    }

    fn divided(mut self, divisor: u64) -> Option<Self> {
        for count in self.emits.values_mut() {
            *count = count.is_multiple_of(divisor).then(|| *count / divisor)?;
        }
        for shift in &mut self.shifts {
            let part = Point::new(shift.x / divisor as i64, shift.y / divisor as i64);
            *shift = (part * divisor as i64 == *shift).then_some(part)?;
        }
        Some(self)
    }
}

impl EndlessStream<'_> {
    /// The objects of one link, or `None` if this is a wick.
    fn objects(&self, attempt: &mut Attempt) -> Result<Option<Vec<Object>>, ProofFailure> {
        // The link is cut at several places in turn, in case one goes through an object.
        let tries =
            [REACH, 5, 9].map(|gap| (gap, 0)).into_iter().chain((0..CUTS).map(|cut| (1, cut)));
        for (gap, cut) in tries {
            attempt.work.left = WORK + 100 * self.cells.len() as u64;
            if let Some(link) = self.link(gap, cut)?
                && let Some(objects) = if_proved(self.take_apart(&link, attempt))?
            {
                return Ok(Some(objects));
            }
        }
        self.link(REACH, 0)?.map_or(Ok(None), |_| Err(ProofFailure::Unproved))
    }

    /// The objects of a link, which must be the same between its neighbours as they are alone.
    fn take_apart(
        &self,
        link: &CellList,
        attempt: &mut Attempt,
    ) -> Result<Vec<Object>, ProofFailure> {
        let three = self.stretch(link, 1)?;
        let alone = attempt.ash(link)?;
        let together = attempt.ash(&three)?;
        let mut outputs = [Output::default(), Output::default()];
        for (output, objects) in outputs.iter_mut().zip([&alone, &together]) {
            objects.iter().try_for_each(|object| output.add(object, &[], attempt))?;
        }
        let [once, thrice] = outputs;
        let is_same = thrice.divided(3).is_some_and(|third| third.emits == once.emits);
        is_same.then_some(alone).ok_or(ProofFailure::Unproved)
    }
}
