//! Conway's rule, B3/S23, in as few gates as we have found.
//!
//! Count a cell with its eight neighbours: it lives next if that total is 3, or
//! if it is 4 and the cell lives now. With the row sums that makes 8 gates a cell
//! with three inputs, 14 with a select, and 17.5 with two. The circuits were found by search, and
//! the tests try them on all 512 neighbourhoods.

use super::Vector;
use super::sum::{Sum, SumRule, sum_of_three};

pub struct Conway;

impl<V: Vector> SumRule<V> for Conway {
    const PAIRS: bool = !V::TERNARY;

    #[inline(always)]
    fn next(&mut self, alive: V, own: Sum<V>, near: Sum<V>, far: Sum<V>) -> V {
        if V::TERNARY {
            // A gate overwrites its first input. `far` is used here for the last time, so this
            // circuit needs only one copy of a register, which costs as much as a gate.
            let a = V::gate::<0x96>(alive, near.ones, own.ones);
            let b = V::gate::<0x3e>(far.ones, a, alive);
            let c = V::gate::<0x8e>(a, own.twos, near.ones);
            let d = V::gate::<0x98>(alive, c, b);
            let e = V::gate::<0xda>(far.twos, d, near.twos);
            return V::gate::<0x2c>(e, d, b);
        }
        if V::SELECTS {
            let Sum { ones, twos: carry } = sum_of_three([far.ones, near.ones, own.ones]);
            let upper = sum_of_three([far.twos, near.twos, own.twos]);
            let two_to_five = upper.twos ^ (carry | upper.ones);
            return two_to_five & (carry ^ upper.ones).select(ones, alive.and_not(ones));
        }
        let odd_ones = own.ones ^ near.ones;
        let odd_twos = own.twos ^ near.twos;
        let pair_twos = odd_twos ^ (own.ones & near.ones);
        let pair_fours = (own.twos | near.twos).and_not(odd_twos & pair_twos);
        let near_enough = (pair_twos | far.twos) ^ pair_fours;
        let three_or_four = near_enough.and_not((odd_ones | far.ones) ^ (pair_twos ^ far.twos));
        three_or_four & (alive | (odd_ones ^ far.ones))
    }
}
