//! Looks bytes up with NEON's table instruction, which takes all 64 at once.

use std::arch::aarch64::*;

use super::super::neon::Neon;
use super::{ByteJob, Bytewise, Vector};

#[derive(Clone, Copy)]
struct NeonBytes;

#[inline(never)]
pub fn run(job: impl ByteJob) {
    job.run::<Neon>((), NeonBytes);
}

impl Bytewise<Neon> for NeonBytes {
    #[inline(always)]
    fn look_up(self, table: &[u8; 64], low: Neon, high: Neon) -> Neon {
        let index = (low & Neon::splat_byte((), 0o07)) | (high & Neon::splat_byte((), 0o70));
        // SAFETY: the target has NEON, and the load reads exactly the table.
        Neon(unsafe {
            let table = vld1q_u8_x4(table.as_ptr());
            vreinterpretq_u64_u8(vqtbl4q_u8(table, vreinterpretq_u8_u64(index.0)))
        })
    }

    /// Gives the shift that brings the wanted bit of the entry to the top.
    #[inline(always)]
    fn picker(self, triples: Neon, _: usize) -> Neon {
        Neon::splat_byte((), 7).and_not(triples)
    }

    /// Each bit comes in at the top, and pushes the earlier ones down.
    #[inline(always)]
    fn pick(self, so_far: Neon, _: usize, entries: Neon, picker: Neon) -> Neon {
        // SAFETY: the target has NEON.
        Neon(unsafe {
            let top = vshlq_u8(vreinterpretq_u8_u64(entries.0), vreinterpretq_s8_u64(picker.0));
            vreinterpretq_u64_u8(vsriq_n_u8::<1>(top, vreinterpretq_u8_u64(so_far.0)))
        })
    }
}
