//! How many cells live, and where.

use super::Rect;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    pub population: u128,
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
