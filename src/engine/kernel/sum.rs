//! Counting neighbours, for the rules that ask only how many there are.
//!
//! Each row's three cells are added once, and the sum stays in registers for
//! the three rows that use it.

use super::{Strip, Vector};

/// For each bit position, a number from 0 to 3.
#[derive(Clone, Copy)]
pub struct Sum<V> {
    pub ones: V,
    pub twos: V,
}

#[inline(always)]
pub fn sum_of_three<V: Vector>([a, b, c]: [V; 3]) -> Sum<V> {
    if V::TERNARY {
        return Sum { ones: V::gate::<0x96>(a, b, c), twos: V::gate::<0xe8>(a, b, c) };
    }
    let odd = a ^ b;
    Sum { ones: odd ^ c, twos: (a & b) | (odd & c) }
}

/// A rule in terms of the sums of a cell's own row and of the rows on either side.
pub trait Counting<V> {
    /// Gates that treat `own` and `near` alike are shared when `near`'s row has its turn.
    fn next(&mut self, alive: V, own: Sum<V>, near: Sum<V>, far: Sum<V>) -> V;
}

#[inline(always)]
fn row<V: Vector>(strip: &impl Strip<V>, y: usize) -> (V, Sum<V>) {
    let three = strip.read(y);
    (three[1], sum_of_three(three))
}

#[inline(always)]
pub fn sweep<V: Vector>(strip: &mut impl Strip<V>, mut rule: impl Counting<V>) {
    let rows = strip.rows();
    let ((_, mut above), (mut upper_cells, mut upper)) = (row(strip, 0), row(strip, 1));
    let mut y = 1;
    while y < rows {
        let ((lower_cells, lower), (below_cells, below)) = (row(strip, y + 1), row(strip, y + 2));
        strip.write(y, rule.next(upper_cells, upper, lower, above));
        strip.write(y + 1, rule.next(lower_cells, lower, upper, below));
        (above, upper, upper_cells) = (lower, below, below_cells);
        y += 2;
    }
    if y == rows {
        let (_, below) = row(strip, y + 1);
        strip.write(y, rule.next(upper_cells, upper, below, above));
    }
}
