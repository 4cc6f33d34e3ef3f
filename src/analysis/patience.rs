//! How large a pattern may grow before it is given up.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Patience {
    Usual,
    /// Most rules of a sweep are explosive, and each must cost little.
    Short,
}

impl Patience {
    /// A pattern that began with so many cells is given up if it passes this many.
    pub fn most_cells(self, first_population: u128) -> u128 {
        first_population.saturating_mul(4).max(match self {
            Self::Usual => 1 << 18,
            Self::Short => 1 << 13,
        })
    }
}
