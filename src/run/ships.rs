//! `--drop-ships` and `--follow`, which change the generations that are looked at, and not the run.

use crate::analysis::Analyst;
use crate::engine::Settings;
use crate::pattern::{Generation, Pattern};
use crate::world::{Point, Space, Stop};

/// The speed to follow must be proved within so many generations.
const CAP: u64 = 1_000_000;

#[derive(Clone, Copy, Default)]
pub struct ShipOptions {
    pub drops_escaped: bool,
    /// The cells are moved back by as much as the pattern has travelled.
    pub follows: bool,
}

pub struct ShipView {
    analyst: Analyst,
    drops_escaped: bool,
    /// From generation `start` on, the view moves by `shift` in each `period`.
    start: Generation,
    shift: Point,
    period: u64,
}

impl ShipView {
    /// Gives `None` if the options ask for nothing.
    pub fn new(
        options: ShipOptions,
        start: &Pattern,
        settings: Settings,
    ) -> Result<Option<Box<Self>>, Stop> {
        let ShipOptions { drops_escaped, follows } = options;
        if !drops_escaped && !follows {
            return Ok(None);
        }
        let mut analyst = Analyst::new(settings);
        let (shift, period) = match start.space {
            _ if !follows => (Point::ORIGIN, 1),
            Space::Finite(..) => {
                return Err(Stop::refused("--follow needs the plane; add --infinite"));
            }
            Space::Plane | Space::Tube(_) => {
                let description = analyst.describe(start, CAP)?;
                description.displacement().zip(description.fate.period).ok_or_else(|| {
                    Stop::refused("--follow needs a spaceship, or engines that move together, and life info finds no speed here")
                })?
            }
        };
        Ok(Some(Box::new(Self { analyst, drops_escaped, start: start.generation, shift, period })))
    }

    pub fn of(&mut self, pattern: &Pattern) -> Result<Pattern, Stop> {
        let shown = match self.drops_escaped {
            true => self.analyst.without_escaped_ships(pattern)?,
            false => pattern.try_clone()?,
        };
        let age = (pattern.generation - self.start) as i128;
        let back = |cells: i64| -(i128::from(cells) * age / i128::from(self.period)) as i64;
        shown.shifted(Point::new(back(self.shift.x), back(self.shift.y)))
    }
}
