//! What a kernel needs of a vector register, and the instruction sets that provide it.
#![allow(unsafe_code)]

#[cfg_attr(
    not(any(target_arch = "x86_64", target_arch = "aarch64")),
    allow(dead_code, unused_variables)
)]
pub mod bytes;
mod cpu;
#[cfg(test)]
mod emulated;
#[cfg(target_arch = "aarch64")]
mod neon;
mod portable;
mod prefetch;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::ops::{BitAnd, BitOr, BitXor};
use std::slice;

pub use cpu::{Cpu, Simd};
pub use portable::Portable;
pub use prefetch::prefetch;

/// The most 64-bit lanes that any vector has.
pub const MOST_LANES: usize = 8;

/// Work that can be done with any kind of vector.
pub trait Job {
    type Output;

    /// This must be `#[inline(always)]`, as must all that it calls with a vector, because code
    /// outside the entry point is compiled without the instructions.
    fn run<V: Vector>(self, proof: V::Proof) -> Self::Output;
}

/// Some 64-bit lanes, worked on together.
///
/// Every vector descends from a value of `Proof`, which exists only where the
/// CPU has the instructions. That is what makes the operations safe to call.
///
/// # Safety
///
/// The type must be `LANES` words and nothing else, valid with any bits in them.
pub unsafe trait Vector:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    type Proof: Copy;
    const LANES: usize;
    /// Whether `gate` is one instruction.
    const TERNARY: bool = false;
    /// Whether `select` is one instruction, although `gate` is not.
    const SELECTS: bool = false;

    /// Makes a vector of the first `LANES` of these words.
    fn new(proof: Self::Proof, lanes: [u64; MOST_LANES]) -> Self;

    /// `self & !other`.
    fn and_not(self, other: Self) -> Self;

    /// Shifts each lane towards its high end, by under 64 bits.
    fn shift_up(self, bits: u32) -> Self;

    /// Shifts each lane towards its low end, by under 64 bits.
    fn shift_down(self, bits: u32) -> Self;

    /// Lane `i` of the result is the lane of `self` that lane `i` of `order` names.
    fn permute(self, order: Self) -> Self;

    /// Whether any bit is set in both.
    fn overlaps(self, other: Self) -> bool;

    /// Any function of three bits: bit `4a + 2b + c` of `TABLE`, whose bit 0 is clear.
    /// Only the tests use this slow form, and inlining it would take minutes to compile.
    #[inline(never)]
    fn gate<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        const { assert!(TABLE & 1 == 0) };
        let none = a.and_not(a);
        let mut result = none;
        for row in 1..8 {
            let mut matching = if TABLE >> row & 1 == 1 { a | b | c } else { none };
            for (input, bit) in [(a, 4), (b, 2), (c, 1)] {
                matching = if row & bit != 0 { matching & input } else { matching.and_not(input) };
            }
            result = result | matching;
        }
        result
    }

    #[inline(always)]
    fn splat(proof: Self::Proof, word: u64) -> Self {
        Self::new(proof, [word; MOST_LANES])
    }

    #[inline(always)]
    fn splat_byte(proof: Self::Proof, byte: u8) -> Self {
        Self::splat(proof, u64::from_le_bytes([byte; 8]))
    }

    /// Takes `set` where `self` has a bit set, and `clear` elsewhere.
    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        if Self::TERNARY {
            Self::gate::<0xca>(self, set, clear)
        } else {
            clear ^ (self & (set ^ clear))
        }
    }

    /// `self ^ (a & b)`.
    #[inline(always)]
    fn xor_and(self, a: Self, b: Self) -> Self {
        if Self::TERNARY { Self::gate::<0x78>(self, a, b) } else { self ^ (a & b) }
    }

    /// Gives the lanes, as the first `LANES` words of an array.
    #[inline(always)]
    fn lanes(self, proof: Self::Proof) -> [u64; MOST_LANES] {
        #[repr(align(64))]
        struct Words([u64; MOST_LANES]);
        let mut words = Words([0; MOST_LANES]);
        Self::over(proof, &mut words.0)[0] = self;
        words.0
    }

    /// Views words as whole vectors. They must start on a multiple of a vector's size.
    #[inline(always)]
    fn over(_: Self::Proof, words: &mut [u64]) -> &mut [Self] {
        let count = whole_vectors::<Self>(words);
        // SAFETY: that many aligned vectors cover just these words, and by this trait's
        // contract any words are a valid vector and any vector is valid words.
        unsafe { slice::from_raw_parts_mut(words.as_mut_ptr().cast(), count) }
    }

    /// Like `over`, for words that are only read.
    #[inline(always)]
    fn within(_: Self::Proof, words: &[u64]) -> &[Self] {
        // SAFETY: as for `over`.
        unsafe { slice::from_raw_parts(words.as_ptr().cast(), whole_vectors::<Self>(words)) }
    }
}

/// Unlike `align_to`, this leaves the count of an array's vectors plain to the compiler.
#[inline(always)]
fn whole_vectors<V: Vector>(words: &[u64]) -> usize {
    let is_aligned = words.as_ptr().cast::<V>().is_aligned();
    assert!(is_aligned && words.len().is_multiple_of(V::LANES), "whole, aligned vectors");
    words.len() / V::LANES
}
