//! Runs any Life-like rule, as a polynomial in the bits of the *total*: the live cells of all nine.
//!
//! The next state is an XOR of products of the total's bits, and the rule picks
//! each product's factor: nothing, everything, the live cells or the dead ones.
//! Picking by address from those four costs no gate, so no rule takes more than 18
//! gates of three inputs or 37 of two, which is about twice Conway's.

use std::array;
use std::cell::Cell;
use std::hint::black_box;

use super::sum::{self, Sum, SumRule, sum_of_three};
use super::{Strip, Vector};

/// For each product, its factor: bit 0 is the value for a dead cell, and bit 1 for a live one.
#[derive(Clone, Copy)]
pub struct Totalistic([u8; 10]);

impl Totalistic {
    /// Gives `None` unless the next state depends only on a cell and the number of its neighbours.
    pub fn new(next: impl Fn(usize) -> bool) -> Option<Self> {
        let mut lives = [0; 10];
        let mut dies = [0; 10];
        for neighbourhood in 0..512usize {
            let outcomes = if next(neighbourhood) { &mut lives } else { &mut dies };
            outcomes[neighbourhood.count_ones() as usize] |= 1 << (neighbourhood >> 4 & 1);
        }
        if lives.iter().zip(dies).any(|(lives, dies)| lives & dies != 0) {
            return None;
        }
        // No live cell has a total of 0, and no dead one of 9, so those two factors can be constants.
        lives[0] *= 3;
        let mut factors: [u8; 10] = array::from_fn(|product| {
            let totals = (0..10).filter(|total| total & !product == 0);
            totals.fold(0, |factor, total| factor ^ lives[total])
        });
        factors[9] = (factors[9] >> 1) * 3;
        if !matches!(factors, [0, .., 0, 0]) {
            // The longer circuits select between the totals 4 to 7 and the rest.
            (0..4).for_each(|low| factors[4 + low] ^= factors[low]);
        }
        Some(Self(factors))
    }

    /// Most rules have no factor for a total of 0, 8 or 9, and skip those gates.
    #[inline(always)]
    pub fn sweep<V: Vector>(self, proof: V::Proof, strip: &mut impl Strip<V>) {
        // XOR with ones that the compiler cannot see is one instruction, where its own NOT is two.
        let none = V::splat(proof, 0);
        let all = V::splat(proof, black_box(!0));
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

impl<V: Vector, const ZERO: bool, const HIGHEST: usize> Polynomial<'_, V, ZERO, HIGHEST> {
    /// The part of the polynomial for an even total and the odd one above it.
    #[inline(always)]
    fn pair(&self, total: usize, ones: V) -> V {
        let factor = |product: usize| self.factors[product].get();
        match total {
            0 if ZERO => self.values[3].get().xor_and(ones, factor(1)),
            0 => ones & factor(1),
            8 if HIGHEST == 9 => factor(8) ^ ones,
            8 => factor(8),
            _ => factor(total).xor_and(ones, factor(total + 1)),
        }
    }
}

impl<V: Vector, const ZERO: bool, const HIGHEST: usize> SumRule<V>
    for Polynomial<'_, V, ZERO, HIGHEST>
{
    const PAIRS: bool = !V::TERNARY;

    #[inline(always)]
    fn next(&mut self, alive: V, own: Sum<V>, near: Sum<V>, far: Sum<V>) -> V {
        self.values[1].set(alive ^ self.values[3].get());
        self.values[2].set(alive);
        let Sum { ones, twos: carry } = sum_of_three([far.ones, near.ones, own.ones]);
        let upper = sum_of_three([far.twos, near.twos, own.twos]);
        let twos = carry ^ upper.ones;
        let fours = upper.twos.xor_and(carry, upper.ones);
        let low = self.pair(0, ones).xor_and(twos, self.pair(2, ones));
        let high = self.pair(4, ones).xor_and(twos, self.pair(6, ones));
        match HIGHEST {
            7 => low.xor_and(fours, high),
            _ => fours.select(high, low.xor_and(upper.twos, self.pair(8, ones))),
        }
    }
}
