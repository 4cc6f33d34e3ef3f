//! A vector in plain Rust, for CPUs that have no path of their own.

use std::ops::{BitAnd, BitOr, BitXor};

use super::{MOST_LANES, Vector};

/// Two lanes fill the 128-bit registers that every 64-bit CPU has.
pub type Portable = Words<2, false>;

/// Other shapes let the tests run the AVX-512 layout and circuits on any CPU.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub struct Words<const LANES: usize, const TERNARY: bool>([u64; LANES]);

impl<const LANES: usize, const TERNARY: bool> Words<LANES, TERNARY> {
    /// The kernels hold thousands of copies of this. Inlining them all would add a minute to a debug build.
    #[cfg_attr(debug_assertions, inline(never))]
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn from_fn(word: impl Fn(usize) -> u64) -> Self {
        let mut words = [0; LANES];
        let mut lane = 0;
        while lane < LANES {
            words[lane] = word(lane);
            lane += 1;
        }
        Self(words)
    }
}

macro_rules! operator {
    ($trait:ident, $method:ident) => {
        impl<const LANES: usize, const TERNARY: bool> $trait for Words<LANES, TERNARY> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::from_fn(|lane| self.0[lane].$method(other.0[lane]))
            }
        }
    };
}
operator!(BitAnd, bitand);
operator!(BitOr, bitor);
operator!(BitXor, bitxor);

// SAFETY: it is an array of `LANES` words, and an even count leaves no padding.
unsafe impl<const LANES: usize, const TERNARY: bool> Vector for Words<LANES, TERNARY> {
    type Proof = ();
    const LANES: usize = {
        assert!(LANES.is_multiple_of(2));
        LANES
    };
    const TERNARY: bool = TERNARY;

    #[inline(always)]
    fn new((): (), lanes: [u64; MOST_LANES]) -> Self {
        Self::from_fn(|lane| lanes[lane])
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        Self::from_fn(|lane| self.0[lane] & !other.0[lane])
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        Self::from_fn(|lane| self.0[lane] << bits)
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        Self::from_fn(|lane| self.0[lane] >> bits)
    }

    #[inline(always)]
    fn overlaps(self, other: Self) -> bool {
        (self & other).0.into_iter().fold(0, BitOr::bitor) != 0
    }

    #[inline(always)]
    fn permute(self, order: Self) -> Self {
        Self::from_fn(|lane| self.0[order.0[lane] as usize % LANES])
    }
}
