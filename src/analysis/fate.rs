//! What becomes of a pattern.

use std::fmt::{self, Display};

use super::arithmetic::lcm;
use super::objects::object::Object;
use crate::world::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    StillLife,
    Oscillator,
    Spaceship,
    Dies,
    Settles,
    Grows,
    Unknown,
}

impl Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::StillLife => "still life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Dies => "dies",
            Self::Settles => "settles",
            Self::Grows => "grows",
            Self::Unknown => "unknown",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fate {
    pub kind: Kind,
    /// From this generation on, counted from the input, only periodic objects are left.
    pub lifespan: Option<u64>,
    /// This is the period of the whole pattern, of its ash or of its growth.
    pub period: Option<u64>,
    /// If the pattern repeats from the start, it moves this far in a period.
    pub displacement: Option<Point>,
    /// If the kind is unknown, this says why.
    pub doubt: Option<Doubt>,
}

/// Why a run ended with nothing proved, and at which generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// This is the only one that more generations may settle.
    ReachedCap(u64),
    TooLarge(u64),
}

impl Doubt {
    pub fn generation(self) -> u64 {
        let (Self::ReachedCap(generation) | Self::TooLarge(generation)) = self;
        generation
    }
}

impl Fate {
    pub(super) fn of_kind(kind: Kind) -> Self {
        Self { kind, lifespan: None, period: None, displacement: None, doubt: None }
    }

    pub(super) fn unknown(doubt: Doubt) -> Self {
        Self { doubt: Some(doubt), ..Self::of_kind(Kind::Unknown) }
    }

    pub(super) fn dies(lifespan: u64) -> Self {
        Self { lifespan: Some(lifespan), ..Self::of_kind(Kind::Dies) }
    }

    /// The fate of a pattern that repeats as a whole from generation `lifespan` on.
    pub(super) fn periodic(lifespan: u64, period: u64, shift: Point) -> Self {
        let kind = match (lifespan, period, shift) {
            (1.., _, _) => Kind::Settles,
            (0, 1, Point::ORIGIN) => Kind::StillLife,
            (0, _, Point::ORIGIN) => Kind::Oscillator,
            (0, _, _) => Kind::Spaceship,
        };
        let displacement = (lifespan == 0).then_some(shift);
        Self { kind, lifespan: Some(lifespan), period: Some(period), displacement, doubt: None }
    }

    /// The fate of a pattern that is these objects from generation `lifespan` on.
    pub(super) fn of_ash(lifespan: u64, objects: &[Object]) -> Self {
        let mut orbits = objects.iter().map(|object| &object.orbit);
        let period = orbits.clone().map(|orbit| orbit.period()).try_fold(1, lcm);
        let Some(first) = orbits.next() else { return Self::dies(lifespan) };
        let drifts_apart = orbits.any(|orbit| orbit.hull.velocity != first.hull.velocity);
        let (kind, displacement) = match period {
            _ if drifts_apart || lifespan > 0 => (Kind::Settles, None),
            Some(period) => return Self::periodic(0, period as u64, first.phase_at(period).1),
            // The common period is too long to count, and so is the distance that the ships move in
            // it.
            None if first.shift == Point::ORIGIN => (Kind::Oscillator, Some(Point::ORIGIN)),
            None => (Kind::Spaceship, None),
        };
        let period = period.map(|period| period as u64);
        Self { kind, lifespan: Some(lifespan), period, displacement, doubt: None }
    }
}
