//! Estimates how fast a pattern grows when nothing is proved of it. This is the only answer here
//! that is a measurement and no proof.

use std::fmt::{self, Display};

use super::fate::Doubt;
use crate::engine::{Settings, Simulation};
use crate::pattern::Pattern;
use crate::world::Stop;

/// The run is cut into so many strides, and all but the first quarter of them are measured.
const STRIDES: u64 = 32;

/// The population goes roughly as the time to the power of so many tenths.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Exponent(u64);

impl Exponent {
    /// Nothing that grows as fast as this is ever proved, however long it is run.
    pub fn is_beyond_proof(self) -> bool {
        self.0 >= 15
    }
}

impl Display for Exponent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "~t^{}.{}", self.0 / 10, self.0 % 10)
    }
}

/// Fits a line to the logarithms of the time and the population. Gives `None` if it does not rise,
/// or the slope is in doubt by more than about 0.15.
pub fn growth_exponent(
    pattern: &Pattern,
    doubt: Doubt,
    settings: Settings,
) -> Result<Option<Exponent>, Stop> {
    let stride = doubt.generation() / STRIDES;
    if pattern.space.is_finite() || stride < 4 {
        return Ok(None);
    }
    let mut run = Simulation::of(pattern, settings)?.planning(doubt.generation());
    let mut points = Vec::new();
    for count in 1..=STRIDES {
        run.advance(stride)?;
        if count >= STRIDES / 4 {
            points.push([count.into(), run.counted_summary(None)?.population].map(logarithm));
        }
    }
    let sum = |term: fn(&[i128; 2]) -> i128| points.iter().map(term).sum::<i128>();
    let count = points.len() as i128;
    let covariance = count * sum(|[x, y]| x * y) - sum(|[x, _]| *x) * sum(|[_, y]| *y);
    let variance = count * sum(|[x, _]| x * x) - sum(|[x, _]| *x).pow(2);
    let tenths = (20 * covariance + variance) / (2 * variance);
    let y_variance = count * sum(|[_, y]| y * y) - sum(|[_, y]| *y).pow(2);
    // The slope's squared standard error is scatter / ((count - 2) * variance²).
    let scatter = y_variance * variance - covariance.pow(2);
    let is_steady = 50 * scatter < (count - 2) * variance.pow(2);
    Ok((tenths > 0 && is_steady).then_some(Exponent(tenths as u64)))
}

/// The logarithm to base 2, in 4096ths. Floating point could differ from one machine to another.
fn logarithm(number: u128) -> i128 {
    let mut logarithm = number.max(1).ilog2();
    // This is the number over a power of two, from 1 up to 2, with 62 bits after the point.
    let mut rest = (number.max(1) << (127 - logarithm)) >> 65;
    for _ in 0..12 {
        rest = (rest * rest) >> 62;
        let digit = (rest >> 63) as u32;
        logarithm = 2 * logarithm + digit;
        rest >>= digit;
    }
    logarithm.into()
}
