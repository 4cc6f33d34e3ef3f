//! Conway's rule, B3/S23, in as few gates as we have found.
//!
//! Count a cell with its eight neighbours: it lives next if that total is 3, or
//! if it is 4 and the cell lives now. Each row's three cells are added once, and
//! the sum stays in registers for the three rows that use it. That makes 9 gates
//! a cell with three inputs, and 17.5 with two. The circuits were found by
//! search, and the tests try them on all 512 neighbourhoods.

use super::{Circuit, Strip, Vector};

pub struct Conway;

/// For each bit position, a number from 0 to 3.
#[derive(Clone, Copy)]
struct Sum<V> {
    ones: V,
    twos: V,
}

#[inline(always)]
fn sum_of_three<V: Vector>([a, b, c]: [V; 3]) -> Sum<V> {
    if V::TERNARY {
        return Sum { ones: V::gate::<0x96>(a, b, c), twos: V::gate::<0xe8>(a, b, c) };
    }
    let odd = a ^ b;
    Sum { ones: odd ^ c, twos: (a & b) | (odd & c) }
}

#[derive(Clone, Copy)]
struct Row<V> {
    cells: V,
    sum: Sum<V>,
}

impl<V: Vector> Row<V> {
    #[inline(always)]
    fn read(strip: &impl Strip<V>, y: usize) -> Self {
        let three = strip.read(y);
        Self { cells: three[1], sum: sum_of_three(three) }
    }

    /// The next generation of this row, which lies between `near` and `far`.
    /// Gates that treat `self` and `near` alike are shared when `near` has its turn.
    #[inline(always)]
    fn next(self, near: Self, far: Self) -> V {
        let (alive, own, near, far) = (self.cells, self.sum, near.sum, far.sum);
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

impl Circuit for Conway {
    #[inline(always)]
    fn sweep<V: Vector>(&self, strip: &mut impl Strip<V>) {
        let rows = strip.rows();
        let (mut above, mut upper) = (Row::read(strip, 0), Row::read(strip, 1));
        let mut y = 1;
        while y < rows {
            let (lower, below) = (Row::read(strip, y + 1), Row::read(strip, y + 2));
            strip.write(y, upper.next(lower, above));
            strip.write(y + 1, lower.next(upper, below));
            (above, upper) = (lower, below);
            y += 2;
        }
        if y == rows {
            let below = Row::read(strip, y + 1);
            strip.write(y, upper.next(below, above));
        }
    }
}
