//! Any Life-like rule, as a polynomial in the bits of the total.
//!
//! The next state is an XOR of products of the total's bits, and the rule picks
//! each product's factor: nothing, everything, the live cells or the dead ones.
//! Picking by address from those four costs no gate, so every rule runs the same
//! instructions, in under twice the time of Conway's.

use std::array;

use super::Vector;
use super::sum::{Counting, Sum, sum_of_three};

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
        let factor = |product: usize| {
            (0..10)
                .filter(|total| total & !product == 0)
                .fold(0, |factor, total| factor ^ lives[total])
        };
        lives
            .iter()
            .zip(dies)
            .all(|(lives, dies)| lives & dies == 0)
            .then(|| Self(array::from_fn(factor)))
    }

    /// Whether the products for 0, 8 and 9 have a factor. Most rules do without, which saves six gates.
    #[inline(always)]
    pub fn has_extremes(self) -> bool {
        self.0[0] | self.0[8] | self.0[9] != 0
    }

    #[inline(always)]
    pub fn counting<V: Vector, const EXTREMES: bool>(
        self,
        proof: V::Proof,
    ) -> Polynomial<V, EXTREMES> {
        let (none, all) = (V::splat(proof, 0), V::splat(proof, !0));
        Polynomial { picks: self.0, factors: [none, none, none, all] }
    }
}

pub struct Polynomial<V, const EXTREMES: bool> {
    picks: [u8; 10],
    factors: [V; 4],
}

impl<V: Vector, const EXTREMES: bool> Polynomial<V, EXTREMES> {
    #[inline(always)]
    fn factor(&self, product: usize) -> V {
        self.factors[usize::from(self.picks[product] & 3)]
    }

    /// An even product and the next, which has the ones bit too.
    #[inline(always)]
    fn pair(&self, product: usize, ones: V) -> V {
        let odd = self.factor(product + 1);
        if product == 0 && !EXTREMES {
            ones & odd
        } else {
            plus_product(self.factor(product), ones, odd)
        }
    }
}

#[inline(always)]
fn plus_product<V: Vector>(sum: V, a: V, b: V) -> V {
    if V::TERNARY { V::gate::<0x78>(sum, a, b) } else { sum ^ (a & b) }
}

impl<V: Vector, const EXTREMES: bool> Counting<V> for Polynomial<V, EXTREMES> {
    #[inline(always)]
    fn next(&mut self, alive: V, own: Sum<V>, near: Sum<V>, far: Sum<V>) -> V {
        (self.factors[1], self.factors[2]) = (alive ^ self.factors[3], alive);
        let low = sum_of_three([own.ones, near.ones, far.ones]);
        let high = sum_of_three([own.twos, near.twos, far.twos]);
        let (ones, twos) = (low.ones, low.twos ^ high.ones);
        let fours = plus_product(high.twos, low.twos, high.ones);
        let under_four = plus_product(self.pair(0, ones), twos, self.pair(2, ones));
        let from_four = plus_product(self.pair(4, ones), twos, self.pair(6, ones));
        let next = plus_product(under_four, fours, from_four);
        if EXTREMES {
            plus_product(next, high.twos.and_not(fours), self.pair(8, ones))
        } else {
            next
        }
    }
}
