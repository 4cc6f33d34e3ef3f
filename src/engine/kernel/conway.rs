//! Conway's rule, B3/S23, in as few gates as we have found.
//!
//! Count a cell with its eight neighbours: it lives next if that total is 3, or
//! if it is 4 and the cell lives now. With the row sums that makes 9 gates a cell
//! with three inputs, and 17.5 with two. The circuits were found by search, and
//! the tests try them on all 512 neighbourhoods.

use super::Vector;
use super::sum::{Counting, Sum, sum_of_three};

pub struct Conway;

impl<V: Vector> Counting<V> for Conway {
    #[inline(always)]
    fn next(&mut self, alive: V, own: Sum<V>, near: Sum<V>, far: Sum<V>) -> V {
        if V::TERNARY {
            let low = sum_of_three([own.ones, near.ones, far.ones]);
            let high = sum_of_three([own.twos, near.twos, far.twos]);
            let partial = V::gate::<0x16>(high.twos, low.twos, low.ones);
            let neither_three_nor_four = V::gate::<0x9e>(partial, high.twos, high.ones);
            return V::gate::<0x0e>(neither_three_nor_four, alive, low.ones);
        }
        let (odd_ones, odd_twos) = (own.ones ^ near.ones, own.twos ^ near.twos);
        let pair_twos = odd_twos ^ (own.ones & near.ones);
        let pair_fours = (own.twos | near.twos).and_not(odd_twos & pair_twos);
        let near_enough = (pair_twos | far.twos) ^ pair_fours;
        let three_or_four = near_enough.and_not((odd_ones | far.ones) ^ (pair_twos ^ far.twos));
        three_or_four & (alive | (odd_ones ^ far.ones))
    }
}
