//! Larger than Life: rules that count the cells in state 1 as far as 500 cells away.

mod parse;
mod shape;

use std::ops::RangeInclusive;

pub use self::parse::{is_larger, parse};
use self::shape::Neighbourhood;

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Larger {
    /// Golly's canonical spelling.
    pub text: String,
    pub states: u16,
    range: i32,
    shape: Neighbourhood,
    /// Whether a cell counts itself.
    middle: bool,
    pub births: Vec<RangeInclusive<i32>>,
    pub survivals: Vec<RangeInclusive<i32>>,
    /// From the least to the greatest count that a cell can have.
    pub counts: RangeInclusive<i64>,
}

impl Larger {
    /// How far a cell looks along either axis.
    pub fn reach(&self) -> i32 {
        if self.shape == Neighbourhood::Triangular { 2 * self.range } else { self.range }
    }

    /// On a grid of triangles, a cell with x + y odd has its neighbourhood upside down.
    pub fn is_on_triangles(&self) -> bool {
        self.shape.is_on_triangles()
    }

    /// How many times the cell at this offset counts, for a cell with x + y even.
    pub fn weight(&self, dx: i32, dy: i32) -> i32 {
        self.shape.weight(self.range, self.middle, dx, dy)
    }

    /// The weights, in reading order, of all the cells within reach.
    pub fn weights(&self) -> impl Iterator<Item = i32> {
        let line = || -self.reach()..=self.reach();
        line().flat_map(move |dy| line().map(move |dx| self.weight(dx, dy)))
    }

    /// What a cell in each state is worth, unless only state 1 counts. None is over 15.
    pub fn state_weights(&self) -> Option<&[u8]> {
        match &self.shape {
            Neighbourhood::Weighted { by_state, .. } => by_state.as_deref(),
            _ => None,
        }
    }

    pub fn worth(&self, state: u8) -> u8 {
        self.state_weights().map_or((state == 1).into(), |weights| weights[usize::from(state)])
    }

    /// Whether a cell in this state is born or survives with this count.
    pub fn lives(&self, state: u8, count: i32) -> bool {
        let counts = if state == 0 { &self.births } else { &self.survivals };
        counts.iter().any(|range| range.contains(&count))
    }

    fn possible_counts(&self) -> RangeInclusive<i64> {
        let most = self.state_weights().and_then(|all| all.iter().max()).map_or(1, |&it| it.into());
        let add = |(low, high), weight: i32| {
            (low + i64::from(weight.min(0)), high + i64::from(weight.max(0)))
        };
        let (low, high) = self.weights().fold((0, 0), add);
        low * most..=high * most
    }
}
