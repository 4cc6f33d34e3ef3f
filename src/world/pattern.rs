//! Cells together with everything needed to run them.

use super::{Grid, Rect, Topology};

pub type Generation = u128;
pub type Population = u128;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    pub grid: Grid,
    pub topology: Topology,
    pub generation: Generation,
}

/// How many cells live, and where.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    pub population: Population,
    /// The smallest rectangle that holds them, if there are any.
    pub live_box: Option<Rect>,
}

impl Summary {
    /// The summary of two separate sets of cells, taken together.
    pub fn join(self, other: Self) -> Self {
        let live_box = match (self.live_box, other.live_box) {
            (Some(one), Some(other)) => Some(one.hull(other)),
            (one, other) => one.or(other),
        };
        Self { population: self.population + other.population, live_box }
    }
}
