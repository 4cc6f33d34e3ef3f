//! A vector in plain Rust, for CPUs that have no path of their own.
//!
//! No operation has a loop, because the kernels hold thousands of copies of each, and the compiler
//! would have to unroll every one.

use std::ops::{BitAnd, BitOr, BitXor};

use super::{MOST_LANES, Vector};

/// Two lanes fill the 128-bit registers that every 64-bit CPU has.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub struct Portable(u64, u64);

macro_rules! operator {
    ($trait:ident, $method:ident, $sign:tt) => {
        impl $trait for Portable {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0 $sign other.0, self.1 $sign other.1)
            }
        }
    };
}
operator!(BitAnd, bitand, &);
operator!(BitOr, bitor, |);
operator!(BitXor, bitxor, ^);

// SAFETY: it is two words in the order given, with no padding.
unsafe impl Vector for Portable {
    type Proof = ();
    const LANES: usize = 2;

    #[inline(always)]
    fn new((): (), lanes: [u64; MOST_LANES]) -> Self {
        Self(lanes[0], lanes[1])
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        Self(self.0 & !other.0, self.1 & !other.1)
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        Self(self.0 << bits, self.1 << bits)
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        Self(self.0 >> bits, self.1 >> bits)
    }

    #[inline(always)]
    fn overlaps(self, other: Self) -> bool {
        (self.0 & other.0) | (self.1 & other.1) != 0
    }

    #[inline(always)]
    fn permute(self, order: Self) -> Self {
        let lane = |index: u64| if index & 1 == 0 { self.0 } else { self.1 };
        Self(lane(order.0), lane(order.1))
    }
}
