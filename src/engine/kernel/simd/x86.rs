//! AVX2 and AVX-512 vectors, and the evidence that the CPU has them.

use std::arch::x86_64::*;
use std::ops::{BitAnd, BitOr, BitXor};

use super::{Job, MOST_LANES, Vector};

/// Defines `$proof`, which only `detect` creates, and `$vector`, which only a `$proof` creates.
macro_rules! instruction_set {
    ($proof:ident, $vector:ident($register:ty), [$($feature:tt),+], $and:ident, $or:ident, $xor:ident) => {
        #[derive(Clone, Copy, Debug)]
        pub struct $proof(());

        impl $proof {
            pub fn detect() -> Option<Self> {
                ($(is_x86_feature_detected!($feature))&&+).then_some(Self(()))
            }

            pub fn run<J: Job>(self, job: J) -> J::Output {
                // The entry point is a method, for the reason given at `PlainEntry`.
                trait Entry: Job + Sized {
                    $(#[target_feature(enable = $feature)])+
                    unsafe fn enter(self, proof: $proof) -> Self::Output {
                        self.run::<$vector>(proof)
                    }
                }
                impl<J: Job> Entry for J {}
                // SAFETY: `enter` asks for just the features that `detect` found.
                unsafe { job.enter(self) }
            }
        }

        #[derive(Clone, Copy)]
        #[repr(transparent)]
        pub(super) struct $vector(pub(super) $register);

        instruction_set!($vector, BitAnd, bitand, $and);
        instruction_set!($vector, BitOr, bitor, $or);
        instruction_set!($vector, BitXor, bitxor, $xor);
    };
    ($vector:ident, $trait:ident, $method:ident, $instruction:ident) => {
        impl $trait for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: a vector exists only where its instruction set was detected.
                Self(unsafe { $instruction(self.0, other.0) })
            }
        }
    };
}

instruction_set!(
    Avx2,
    Ymm(__m256i),
    ["avx2", "bmi1", "bmi2", "lzcnt", "popcnt"],
    _mm256_and_si256,
    _mm256_or_si256,
    _mm256_xor_si256
);
instruction_set!(
    Avx512,
    Zmm(__m512i),
    ["avx512f", "avx512bw", "avx512vl", "bmi1", "bmi2", "lzcnt", "popcnt"],
    _mm512_and_si512,
    _mm512_or_si512,
    _mm512_xor_si512
);

// SAFETY: `__m256i` is 256 bits of integer data.
unsafe impl Vector for Ymm {
    type Proof = Avx2;
    const LANES: usize = 4;

    #[inline(always)]
    fn new(_: Avx2, lanes: [u64; MOST_LANES]) -> Self {
        // SAFETY: the proof shows AVX2, and the load reads four of the eight words.
        Self(unsafe { _mm256_loadu_si256(lanes.as_ptr().cast()) })
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        // SAFETY: a `Ymm` exists only where AVX2 was detected.
        Self(unsafe { _mm256_andnot_si256(other.0, self.0) })
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        // SAFETY: a `Ymm` exists only where AVX2 was detected.
        Self(unsafe { _mm256_sllv_epi64(self.0, _mm256_set1_epi64x(bits.into())) })
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        // SAFETY: a `Ymm` exists only where AVX2 was detected.
        Self(unsafe { _mm256_srlv_epi64(self.0, _mm256_set1_epi64x(bits.into())) })
    }

    #[inline(always)]
    fn overlaps(self, other: Self) -> bool {
        // SAFETY: a `Ymm` exists only where AVX2 was detected.
        unsafe { _mm256_testz_si256(self.0, other.0) == 0 }
    }

    #[inline(always)]
    fn permute(self, order: Self) -> Self {
        // SAFETY: a `Ymm` exists only where AVX2 was detected.
        Self(unsafe {
            // AVX2 permutes by half lanes, and lane n is halves 2n and 2n + 1.
            let halves = _mm256_slli_epi64::<1>(order.0);
            let halves = _mm256_or_si256(halves, _mm256_slli_epi64::<32>(halves));
            let halves = _mm256_or_si256(halves, _mm256_set1_epi64x(1 << 32));
            _mm256_permutevar8x32_epi32(self.0, halves)
        })
    }
}

// SAFETY: `__m512i` is 512 bits of integer data.
unsafe impl Vector for Zmm {
    type Proof = Avx512;
    const LANES: usize = 8;
    const TERNARY: bool = true;

    #[inline(always)]
    fn new(_: Avx512, lanes: [u64; MOST_LANES]) -> Self {
        // SAFETY: the proof shows AVX-512, and the load reads exactly the eight words.
        Self(unsafe { _mm512_loadu_si512(lanes.as_ptr().cast()) })
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        // SAFETY: a `Zmm` exists only where AVX-512 was detected.
        Self(unsafe { _mm512_andnot_si512(other.0, self.0) })
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        // SAFETY: a `Zmm` exists only where AVX-512 was detected.
        Self(unsafe { _mm512_sllv_epi64(self.0, _mm512_set1_epi64(bits.into())) })
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        // SAFETY: a `Zmm` exists only where AVX-512 was detected.
        Self(unsafe { _mm512_srlv_epi64(self.0, _mm512_set1_epi64(bits.into())) })
    }

    #[inline(always)]
    fn overlaps(self, other: Self) -> bool {
        // SAFETY: a `Zmm` exists only where AVX-512 was detected.
        unsafe { _mm512_test_epi64_mask(self.0, other.0) != 0 }
    }

    #[inline(always)]
    fn permute(self, order: Self) -> Self {
        // SAFETY: a `Zmm` exists only where AVX-512 was detected.
        Self(unsafe { _mm512_permutexvar_epi64(order.0, self.0) })
    }

    #[inline(always)]
    fn gate<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        // SAFETY: a `Zmm` exists only where AVX-512 was detected.
        Self(unsafe { _mm512_ternarylogic_epi64::<TABLE>(a.0, b.0, c.0) })
    }
}
