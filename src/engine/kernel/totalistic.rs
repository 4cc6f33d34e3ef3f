//! Runs any Life-like rule, as a polynomial in the bits of the *total*: the live cells of all nine.
//!
//! The next state is an XOR of products of the total's bits, and the rule picks
//! each product's factor: nothing, everything, the live cells or the dead ones.
//! Picking by address from those four costs no gate, so no rule takes more than 35
//! gates of two inputs, which is twice Conway's.

use std::array;
use std::cell::Cell;
use std::hint::black_box;

use super::sum::{self, Counting, Sum};
use super::{Strip, Vector};

/// For each product, its factor: bit 0 is the value for a dead cell, and bit 1 for a live one.
#[derive(Clone, Copy)]
pub struct Totalistic([u8; 10]);

impl Totalistic {
    /// Gives `None` unless the next state depends only on a cell and the number of its neighbours.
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
        // XOR with ones that the compiler cannot see is one instruction, where its own NOT is two.
        let (none, all) = (V::splat(proof, 0), V::splat(proof, black_box(!0)));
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
    /// These are the four factors: nothing, the dead cells, the live ones and everything.
    values: &'a [Cell<V>; 4],
    factors: [&'a Cell<V>; 9],
}

#[inline(always)]
fn plus_product<V: Vector>(sum: V, a: V, b: V) -> V {
    if V::TERNARY { V::gate::<0x78>(sum, a, b) } else { sum ^ (a & b) }
}

#[inline(always)]
fn times_sum<V: Vector>(factor: V, a: V, b: V) -> V {
    if V::TERNARY { V::gate::<0x28>(a, b, factor) } else { factor & (a ^ b) }
}

impl<V: Vector, const ZERO: bool, const HIGHEST: usize> Counting<V>
    for Polynomial<'_, V, ZERO, HIGHEST>
{
    const PAIRS: bool = true;

    #[inline(always)]
    fn next(&mut self, alive: V, own: Sum<V>, near: Sum<V>, far: Sum<V>) -> V {
        let all = self.values[3].get();
        self.values[1].set(alive ^ all);
        self.values[2].set(alive);
        let factor = |product: usize| self.factors[product].get();
        let (odd_ones, odd_twos) = (own.ones ^ near.ones, own.twos ^ near.twos);
        let carry = odd_ones.select(far.ones, own.ones);
        let two_twos = odd_twos.select(far.twos, own.twos);
        let (ones, twos) = (odd_ones ^ far.ones, carry ^ odd_twos ^ far.twos);
        let fours = two_twos ^ carry.and_not(twos);

        // Each gate of three inputs takes one factor, straight from memory.
        let from_six = times_sum(twos, ones & factor(7), factor(6));
        let from_four = times_sum(fours, plus_product(from_six, ones, factor(5)), factor(4));
        let from_two = times_sum(twos, ones & factor(3), factor(2));
        let mut next = plus_product(from_two, ones, factor(1)) ^ from_four;
        if HIGHEST >= 8 {
            let from_eight = if HIGHEST == 9 { factor(8) ^ ones } else { factor(8) };
            next = plus_product(next, two_twos.and_not(fours), from_eight);
        }
        if ZERO { next ^ all } else { next }
    }
}
