//! Any Life-like rule, as a polynomial in the bits of the total.
//!
//! The next state is an XOR of products of the total's bits, and the rule picks
//! each product's factor: nothing, everything, the live cells or the dead ones.
//! Picking by address from those four costs no gate, so no rule takes more than 35
//! gates of two inputs, which is twice Conway's.

use std::array;
use std::cell::Cell;

use super::sum::{self, Counting, Sum, sum_of_three};
use super::{Strip, Vector};

/// For each product, its factor: bit 0 is the value for a dead cell, and bit 1 for a live one.
#[derive(Clone, Copy)]
pub struct Totalistic([u8; 10]);

impl Totalistic {
    /// `None` unless the next state depends only on a cell and the number of its neighbours.
    pub fn new(next: impl Fn(usize) -> bool) -> Option<Self> {
        let (mut lives, mut dies) = ([0; 10], [0; 10]);
        for neighbourhood in 0..512usize {
            let outcomes = if next(neighbourhood) { &mut lives } else { &mut dies };
            outcomes[neighbourhood.count_ones() as usize] |= 1 << (neighbourhood >> 4 & 1);
        }
        if lives.iter().zip(dies).any(|(lives, dies)| lives & dies != 0) {
            return None;
        }
        // No live cell has a total of 0, and no dead one of 9, so those two factors can be constants.
        lives[0] *= 3;
        let mut factors = array::from_fn(|product| {
            let totals = (0..10).filter(|total| total & !product == 0);
            totals.fold(0, |factor, total| factor ^ lives[total])
        });
        factors[9] = (factors[9] >> 1) * 3;
        Some(Self(factors))
    }

    /// Most rules have no factor for a total of 0, 8 or 9, and skip those gates.
    #[inline(always)]
    pub fn sweep<V: Vector>(self, proof: V::Proof, strip: &mut impl Strip<V>) {
        let (none, all) = (V::splat(proof, 0), V::splat(proof, !0));
        let values = &[Cell::new(none), Cell::new(none), Cell::new(none), Cell::new(all)];
        let factors = array::from_fn(|product| &values[usize::from(self.0[product] & 3)]);
        match self.0 {
            [0, .., 0, 0] => sum::sweep(strip, Polynomial::<V, false, 7> { values, factors }),
            [0, .., 0] => sum::sweep(strip, Polynomial::<V, false, 8> { values, factors }),
            [0, ..] => sum::sweep(strip, Polynomial::<V, false, 9> { values, factors }),
            [.., 0] => sum::sweep(strip, Polynomial::<V, true, 8> { values, factors }),
            _ => sum::sweep(strip, Polynomial::<V, true, 9> { values, factors }),
        }
    }
}

/// `ZERO` says whether a total of 0 has a factor, and no total above `HIGHEST` has one.
struct Polynomial<'a, V, const ZERO: bool, const HIGHEST: usize> {
    /// Nothing, the dead cells, the live ones and everything.
    values: &'a [Cell<V>; 4],
    factors: [&'a Cell<V>; 9],
}

#[inline(always)]
fn plus_product<V: Vector>(sum: V, a: V, b: V) -> V {
    if V::TERNARY { V::gate::<0x78>(sum, a, b) } else { sum ^ (a & b) }
}

impl<V: Vector, const ZERO: bool, const HIGHEST: usize> Counting<V>
    for Polynomial<'_, V, ZERO, HIGHEST>
{
    #[inline(always)]
    fn next(&mut self, alive: V, own: Sum<V>, near: Sum<V>, far: Sum<V>) -> V {
        let all = self.values[3].get();
        self.values[1].set(alive ^ all);
        self.values[2].set(alive);
        let factor = |product: usize| self.factors[product].get();
        let low = sum_of_three([own.ones, near.ones, far.ones]);
        let high = sum_of_three([own.twos, near.twos, far.twos]);
        let (ones, twos) = (low.ones, low.twos ^ high.ones);
        let fours = plus_product(high.twos, low.twos, high.ones);

        let under_four =
            plus_product(ones & factor(1), twos, plus_product(factor(2), ones, factor(3)));
        let under_six = plus_product(factor(4), ones, factor(5));
        let from_four = plus_product(under_six, twos, plus_product(factor(6), ones, factor(7)));
        let mut next = plus_product(under_four, fours, from_four);
        if HIGHEST >= 8 {
            let from_eight = if HIGHEST == 9 { factor(8) ^ ones } else { factor(8) };
            next = plus_product(next, high.twos.and_not(fours), from_eight);
        }
        if ZERO { next ^ all } else { next }
    }
}
