//! Ages the dying cells of a Generations rule.
//!
//! The kernel sees only the cells in state 1, and runs on them as on any two states. A cell that it
//! kills starts dying instead, and a cell that is dying cannot be born. A cell's *age* is its state
//! less one. Each binary digit of the age has a plane, so a whole vector of ages counts up at once.

use std::cell::Cell;

use crate::engine::kernel::Vector;

/// One column's generation, after the kernel has swept it.
pub struct Ageing<'a, V> {
    /// The cells that were in state 1.
    pub old: &'a [Cell<V>],
    /// This comes with the kernel's result, and is left with the cells in state 1.
    pub new: &'a [Cell<V>],
    /// The same column of each plane of ages, one after another from the lowest digit.
    pub digits: &'a [Cell<V>],
    /// A cell of this age is dead in the next generation.
    pub last_age: u16,
}

impl<V: Vector> Ageing<'_, V> {
    /// Each number of digits has its own loop, which keeps them in registers.
    #[inline(always)]
    pub fn run(self, proof: V::Proof) {
        match self.last_age {
            0..2 => self.count_up::<1>(proof),
            2..4 => self.count_up::<2>(proof),
            4..8 => self.count_up::<3>(proof),
            8..16 => self.count_up::<4>(proof),
            16..32 => self.count_up::<5>(proof),
            32..64 => self.count_up::<6>(proof),
            64..128 => self.count_up::<7>(proof),
            128.. => self.count_up::<8>(proof),
        }
    }

    #[inline(always)]
    fn count_up<const DIGITS: usize>(self, proof: V::Proof) {
        let Self { old, new, digits, last_age } = self;
        let height = old.len();
        let rows = height - 2;
        let old = &old[1..][..rows];
        let new = &new[1..][..rows];
        let mut planes = [old; DIGITS];
        for (digit, plane) in planes.iter_mut().enumerate() {
            *plane = &digits[digit * height + 1..][..rows];
        }
        for y in 0..rows {
            // No age is above the last, so only the digits that the last has need be compared.
            // The highest is always one of them.
            let mut age = [planes[DIGITS - 1][y].get(); DIGITS];
            let mut dying = age[0];
            let mut is_last = age[0];
            for digit in 0..DIGITS - 1 {
                let ignored = V::splat(proof, u64::from(last_age >> digit & 1).wrapping_sub(1));
                age[digit] = planes[digit][y].get();
                dying = dying | age[digit];
                is_last = is_last & (age[digit] | ignored);
            }
            let next = new[y].get();
            let mut carry = dying | old[y].get().and_not(next);
            new[y].set(next.and_not(dying));
            for digit in 0..DIGITS {
                planes[digit][y].set((age[digit] ^ carry).and_not(is_last));
                carry = carry & age[digit];
            }
        }
    }
}
