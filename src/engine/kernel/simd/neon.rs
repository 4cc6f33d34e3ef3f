//! NEON vectors. Every 64-bit Arm system with a standard library has them, so they need no proof.

use std::arch::aarch64::*;
use std::ops::{BitAnd, BitOr, BitXor};

use super::{MOST_LANES, Vector};

const _: () = assert!(cfg!(target_feature = "neon"));

#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Neon(pub(super) uint64x2_t);

macro_rules! operator {
    ($trait:ident, $method:ident, $instruction:ident) => {
        impl $trait for Neon {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: the target has NEON.
                Self(unsafe { $instruction(self.0, other.0) })
            }
        }
    };
}
operator!(BitAnd, bitand, vandq_u64);
operator!(BitOr, bitor, vorrq_u64);
operator!(BitXor, bitxor, veorq_u64);

// SAFETY: `uint64x2_t` is 128 bits of integer data.
unsafe impl Vector for Neon {
    type Proof = ();
    const LANES: usize = 2;
    const SELECTS: bool = true;

    #[inline(always)]
    fn new((): (), lanes: [u64; MOST_LANES]) -> Self {
        // SAFETY: the target has NEON, and the load reads two of the eight words.
        Self(unsafe { vld1q_u64(lanes.as_ptr()) })
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vbicq_u64(self.0, other.0) })
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vshlq_u64(self.0, vdupq_n_s64(bits.into())) })
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vshlq_u64(self.0, vdupq_n_s64(-i64::from(bits))) })
    }

    #[inline(always)]
    fn overlaps(self, other: Self) -> bool {
        // SAFETY: the target has NEON.
        unsafe { vmaxvq_u32(vreinterpretq_u32_u64((self & other).0)) != 0 }
    }

    #[inline(always)]
    fn permute(self, order: Self) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe {
            // NEON permutes bytes, and lane 1 is bytes 8 to 15.
            let late =
                vandq_u64(vtstq_u64(order.0, vdupq_n_u64(1)), vdupq_n_u64(0x0808_0808_0808_0808));
            let bytes = vreinterpretq_u8_u64(vorrq_u64(late, vdupq_n_u64(0x0706_0504_0302_0100)));
            vreinterpretq_u64_u8(vqtbl1q_u8(vreinterpretq_u8_u64(self.0), bytes))
        })
    }

    /// The compiler takes the intrinsic apart into three gates, and often does not join them again.
    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        let mut bits = self.0;
        // SAFETY: the target has NEON, and the instruction touches only these three registers.
        unsafe {
            std::arch::asm!(
                "bsl {0:v}.16b, {1:v}.16b, {2:v}.16b",
                inout(vreg) bits,
                in(vreg) set.0,
                in(vreg) clear.0,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        Self(bits)
    }
}
