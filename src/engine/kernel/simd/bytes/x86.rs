//! Looks bytes up by shuffles of 16, or by the permutation of 64 that most CPUs with AVX-512 have.

use std::arch::x86_64::*;

use super::super::x86::{Avx2, Avx512, Ymm, Zmm};
use super::{ByteJob, Bytewise, Vector};

/// Defines `$name`, which runs a job with the features that a `$proof` shows.
macro_rules! entry {
    ($name:ident, $proof:ty, $vector:ty, $features:literal, $vector_proof:expr) => {
        #[inline(always)]
        pub fn $name(proof: $proof, job: impl ByteJob) {
            trait Entry: ByteJob + Sized {
                #[target_feature(enable = $features)]
                #[inline(never)]
                unsafe fn enter(self, proof: $proof) {
                    self.run::<$vector>($vector_proof(proof), proof);
                }
            }
            impl<J: ByteJob> Entry for J {}
            // SAFETY: `enter` asks only for features that were detected to make the proof.
            unsafe { job.enter(proof) }
        }
    };
}

entry!(on_avx2, Avx2, Ymm, "avx2", |proof| proof);
entry!(on_avx512, Avx512, Zmm, "avx512f,avx512bw", |proof| proof);
entry!(on_gfni, Gfni, Zmm, "avx512f,avx512bw,avx512vbmi,gfni", |Gfni(proof)| proof);

/// Byte `n` has just bit `n`.
const SINGLE_BITS: u64 = 0x8040_2010_0804_0201;

#[inline(always)]
fn quarter(table: &[u8; 64], which: usize) -> __m128i {
    // SAFETY: every x86-64 CPU has this load, which reads exactly the slice's 16 bytes.
    unsafe { _mm_loadu_si128(table[16 * which..][..16].as_ptr().cast()) }
}

impl Bytewise<Ymm> for Avx2 {
    #[inline(always)]
    fn look_up(self, table: &[u8; 64], low: Ymm, high: Ymm) -> Ymm {
        let index = (low & Ymm::splat_byte(self, 7)) | (high & Ymm::splat_byte(self, 8));
        // A blend goes by the top bit of each byte.
        let odd = high.shift_up(3);
        let late = high.shift_up(2);
        // SAFETY: the proof shows AVX2.
        Ymm(unsafe {
            let a = _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(quarter(table, 0)), index.0);
            let b = _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(quarter(table, 1)), index.0);
            let c = _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(quarter(table, 2)), index.0);
            let d = _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(quarter(table, 3)), index.0);
            let ab = _mm256_blendv_epi8(a, b, odd.0);
            let cd = _mm256_blendv_epi8(c, d, odd.0);
            _mm256_blendv_epi8(ab, cd, late.0)
        })
    }

    #[inline(always)]
    fn picker(self, triples: Ymm, _: usize) -> Ymm {
        let index = triples & Ymm::splat_byte(self, 7);
        // SAFETY: the proof shows AVX2.
        Ymm(unsafe { _mm256_shuffle_epi8(Ymm::splat(self, SINGLE_BITS).0, index.0) })
    }

    /// Averaging with 0 or 255 shifts that bit in from the top. No odd byte is left to be rounded.
    #[inline(always)]
    fn pick(self, so_far: Ymm, _: usize, entries: Ymm, picker: Ymm) -> Ymm {
        let picked = entries & picker;
        // SAFETY: the proof shows AVX2.
        Ymm(unsafe { _mm256_avg_epu8(so_far.0, _mm256_cmpeq_epi8(picked.0, picker.0)) })
    }
}

impl Bytewise<Zmm> for Avx512 {
    #[inline(always)]
    fn look_up(self, table: &[u8; 64], low: Zmm, high: Zmm) -> Zmm {
        let index = (Zmm::splat_byte(self, 7).select(low, high) & Zmm::splat_byte(self, 15)).0;
        // SAFETY: the proof shows AVX-512.
        Zmm(unsafe {
            let odd = _mm512_test_epi8_mask(high.0, _mm512_set1_epi8(16));
            let late = _mm512_test_epi8_mask(high.0, _mm512_set1_epi8(32));
            let a = _mm512_shuffle_epi8(_mm512_broadcast_i32x4(quarter(table, 0)), index);
            let b = _mm512_shuffle_epi8(_mm512_broadcast_i32x4(quarter(table, 1)), index);
            let c = _mm512_shuffle_epi8(_mm512_broadcast_i32x4(quarter(table, 2)), index);
            let d = _mm512_shuffle_epi8(_mm512_broadcast_i32x4(quarter(table, 3)), index);
            let ab = _mm512_mask_blend_epi8(odd, a, b);
            let cd = _mm512_mask_blend_epi8(odd, c, d);
            _mm512_mask_blend_epi8(late, ab, cd)
        })
    }

    #[inline(always)]
    fn picker(self, triples: Zmm, _: usize) -> Zmm {
        let index = triples & Zmm::splat_byte(self, 7);
        // SAFETY: the proof shows AVX-512.
        Zmm(unsafe { _mm512_shuffle_epi8(Zmm::splat(self, SINGLE_BITS).0, index.0) })
    }

    #[inline(always)]
    fn pick(self, so_far: Zmm, bit: usize, entries: Zmm, picker: Zmm) -> Zmm {
        let so_far = so_far.0;
        let bit = Zmm::splat_byte(self, 1 << bit).0;
        // SAFETY: the proof shows AVX-512.
        Zmm(unsafe {
            _mm512_mask_add_epi8(so_far, _mm512_test_epi8_mask(entries.0, picker.0), so_far, bit)
        })
    }
}

/// Evidence of VBMI and GFNI as well as AVX-512.
#[derive(Clone, Copy, Debug)]
pub struct Gfni(Avx512);

impl Gfni {
    pub fn detect(proof: Avx512) -> Option<Self> {
        (is_x86_feature_detected!("avx512vbmi") && is_x86_feature_detected!("gfni"))
            .then_some(Self(proof))
    }

    /// An index has six bits, so the triples of four cells in a row are found in one.
    const fn place(bit: usize) -> usize {
        bit.saturating_sub(1) % 4
    }

    #[inline(always)]
    fn permute(self, table: &[u8; 64], index: Zmm) -> Zmm {
        // SAFETY: the proof shows VBMI, and the load reads exactly the table.
        Zmm(unsafe { _mm512_permutexvar_epi8(index.0, _mm512_loadu_si512(table.as_ptr().cast())) })
    }
}

/// GFNI multiplies bytes as polynomials, modulo x^8 + x^4 + x^3 + x + 1. A given bit of a product is
/// then the parity of some bits of one factor, and the other factor can choose any set of them.
/// These are the factors that choose just one: by the product's bit, and by an index with the triple.
const FACTORS: [[u8; 64]; 8] = {
    let mut factors = [[0; 64]; 8];
    let mut case = 0;
    while case < 8 * 256 {
        let bit = case / 256;
        let factor = case as u8;
        let mut chosen = 0u8;
        let mut product = factor;
        let mut from = 0;
        while from < 8 {
            chosen |= (product >> bit & 1) << from;
            product = (product << 1) ^ ((product >> 7) * 0x1b);
            from = from + 1;
        }
        let mut index = 0;
        while index < 64 && chosen.is_power_of_two() {
            if chosen == 1 << (index >> Gfni::place(bit) & 7) {
                factors[bit][index] = factor;
            }
            index += 1;
        }
        case += 1;
    }
    factors
};

impl Bytewise<Zmm> for Gfni {
    #[inline(always)]
    fn look_up(self, table: &[u8; 64], low: Zmm, high: Zmm) -> Zmm {
        self.permute(table, Zmm::splat_byte(self.0, 7).select(low, high))
    }

    #[inline(always)]
    fn picker_place(self, bit: usize) -> usize {
        Self::place(bit)
    }

    #[inline(always)]
    fn picker(self, triples: Zmm, bit: usize) -> Zmm {
        self.permute(&FACTORS[bit], triples)
    }

    #[inline(always)]
    fn pick(self, so_far: Zmm, bit: usize, entries: Zmm, picker: Zmm) -> Zmm {
        // SAFETY: the proof shows GFNI and AVX-512.
        let product = Zmm(unsafe { _mm512_gf2p8mul_epi8(entries.0, picker.0) });
        if bit == 0 { product } else { Zmm::splat_byte(self.0, 1 << bit).select(product, so_far) }
    }
}
