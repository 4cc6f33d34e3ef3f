//! Turns a neighbourhood of many cells into a few *taps* on running sums.
//!
//! A cell is the difference of two running sums, along any direction. Written so, a neighbourhood's
//! weights cancel wherever they stay the same along that direction. A square is left with its four
//! corners, and a diamond or a hexagon with a dozen taps, whatever the range. A circle keeps two
//! taps a row.

use std::collections::BTreeMap;
use std::ptr;
use std::sync::{Arc, Mutex, PoisonError};

use crate::rule::Larger;

/// How far right the sum moves with each row down. The first may be taken twice.
const SLANTS: [i32; 4] = [0, 0, 1, -1];
/// The cost of a running sum, counted in taps.
const SUM_COST: usize = 3;

/// The weights that are not 0, by row and column from the cell.
pub type Taps = BTreeMap<(i32, i32), i32>;

pub struct Stencil {
    /// Whether the first running sum is along the rows.
    pub sums_rows: bool,
    /// The slants of the other running sums, each of which goes from one row to the next.
    pub slants: Vec<i32>,
    /// On a grid of triangles there is a second set, for the cells with x + y odd.
    pub taps: Vec<Taps>,
}

impl Stencil {
    /// The furthest that a tap can lie beyond the rule's reach, in cells.
    pub const MARGIN: usize = 1 + SLANTS.len();

    /// The last stencil is cached, because one for a long range is slow to find, and each new
    /// padded grid asks for it again.
    pub fn shared(rule: &'static Larger) -> Arc<Self> {
        static LAST: Mutex<Option<(&Larger, Arc<Stencil>)>> = Mutex::new(None);
        let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
        last.take_if(|(known, _)| !ptr::eq(*known, rule));
        last.get_or_insert_with(|| (rule, Self::new(rule).into())).1.clone()
    }

    fn new(rule: &Larger) -> Self {
        let reach = rule.reach();
        let flips = &[1, -1][..1 + usize::from(rule.is_on_triangles())];
        let taps = |sums_rows: bool, flip: i32| {
            let weight =
                move |y, x: i32| if x.abs() > reach { 0 } else { rule.weight(x, flip * y) };
            let places = (-reach..=reach).flat_map(|y| (-reach - 1..=reach).map(move |x| (y, x)));
            let weights = places.map(|(y, x)| {
                ((y, x), weight(y, x) - if sums_rows { weight(y, x + 1) } else { 0 })
            });
            weights.filter(|&(_, weight)| weight != 0).collect()
        };
        let is_thin =
            rule.weights().filter(|&weight| weight != 0).count() <= 8 * reach as usize + 1;
        let mut all = Vec::new();
        for sums_rows in [true, false].into_iter().take(1 + usize::from(is_thin)) {
            let taps = flips.iter().map(|&flip| taps(sums_rows, flip)).collect();
            all.push(Self { sums_rows, slants: Vec::new(), taps });
        }
        for slant in SLANTS {
            all.extend(Vec::from_iter(all.iter().map(|stencil| stencil.summed(slant))));
        }
        all.into_iter().min_by_key(Self::cost).expect("at least one stencil")
    }

    fn summed(&self, slant: i32) -> Self {
        let differences = |taps: &Taps| {
            let mut summed = taps.clone();
            for (&(y, x), weight) in taps {
                *summed.entry((y - 1, x - slant)).or_default() -= weight;
            }
            summed.retain(|_, weight| *weight != 0);
            summed
        };
        let slants = [&self.slants[..], &[slant]].concat();
        Self { slants, taps: self.taps.iter().map(differences).collect(), ..*self }
    }

    /// Gives the cost of one cell, counted in taps.
    pub fn cost(&self) -> usize {
        SUM_COST * (usize::from(self.sums_rows) + self.slants.len())
            + self.taps.iter().map(Taps::len).sum::<usize>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rule::{Family, RuleString};

    #[test]
    fn a_shape_with_straight_sides_costs_the_same_at_any_range() {
        let cost = |range: u32, shape: char| {
            let rule =
                format!("R{range},C0,M1,S1..2,B1..2,N{shape}").parse::<RuleString>().unwrap().rule;
            let Family::Larger(rule) = rule.family() else { panic!("{rule}") };
            Stencil::new(rule).cost()
        };
        assert_eq!(cost(5, 'M'), 2 * SUM_COST + 4);
        for shape in "MNH+XA3".chars() {
            assert_eq!(cost(40, shape), cost(90, shape), "{shape}");
        }
    }
}
