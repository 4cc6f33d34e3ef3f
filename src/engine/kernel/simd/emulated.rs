//! AVX-512's eight lanes and three-input gates in plain Rust, so that the tests can run its layout
//! and circuits on any CPU.
//!
//! Nothing is inlined, because the kernels would then take minutes to compile.

use std::array;
use std::ops::{BitAnd, BitOr, BitXor};

use super::{MOST_LANES, Vector};

#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub struct Emulated([u64; MOST_LANES]);

macro_rules! operator {
    ($trait:ident, $method:ident) => {
        impl $trait for Emulated {
            type Output = Self;

            #[inline(never)]
            fn $method(self, other: Self) -> Self {
                Self(array::from_fn(|lane| self.0[lane].$method(other.0[lane])))
            }
        }
    };
}
operator!(BitAnd, bitand);
operator!(BitOr, bitor);
operator!(BitXor, bitxor);

// SAFETY: it is an array of `LANES` words, which leaves no padding.
unsafe impl Vector for Emulated {
    type Proof = ();
    const LANES: usize = MOST_LANES;
    const TERNARY: bool = true;

    fn new((): (), lanes: [u64; MOST_LANES]) -> Self {
        Self(lanes)
    }

    #[inline(never)]
    fn and_not(self, other: Self) -> Self {
        Self(array::from_fn(|lane| self.0[lane] & !other.0[lane]))
    }

    #[inline(never)]
    fn shift_up(self, bits: u32) -> Self {
        Self(self.0.map(|word| word << bits))
    }

    #[inline(never)]
    fn shift_down(self, bits: u32) -> Self {
        Self(self.0.map(|word| word >> bits))
    }

    #[inline(never)]
    fn overlaps(self, other: Self) -> bool {
        (self & other).0 != [0; MOST_LANES]
    }

    #[inline(never)]
    fn permute(self, order: Self) -> Self {
        Self(order.0.map(|lane| self.0[lane as usize % MOST_LANES]))
    }
}
