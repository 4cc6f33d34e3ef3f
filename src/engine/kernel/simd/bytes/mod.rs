//! What a kernel needs to look bits up in a table of 512, one for each byte of a vector.

#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(target_arch = "x86_64")]
mod x86;

use super::{Cpu, Vector};

/// A value of this type proves that the CPU has the instructions. Three *triples* of bits name one
/// bit of the table.
pub trait Bytewise<V: Vector>: Copy {
    /// In each byte, the entry whose number has bits 0 to 2 of `low` and bits 3 to 5 of `high`.
    fn look_up(self, table: &[u8; 64], low: V, high: V) -> V;

    /// The bit of each byte at which `picker` wants its triple to start.
    #[inline(always)]
    fn picker_place(self, _bit: usize) -> usize {
        0
    }

    /// Each byte's triple, in the form that `pick` takes for this bit.
    fn picker(self, triples: V, bit: usize) -> V;

    /// Gives each byte of `so_far` its `bit`: that of `entries` which the picker's triple names.
    /// The result is whole only after bits 0 to 7 have been given in turn, starting from zero.
    fn pick(self, so_far: V, bit: usize, entries: V, picker: V) -> V;
}

/// This is like a `Job`, and has the same need of `#[inline(always)]`.
pub trait ByteJob {
    fn run<V: Vector>(self, proof: V::Proof, bytes: impl Bytewise<V>);
}

/// An instruction set that can run a `ByteJob`, on the vectors of the `Cpu` that it comes from.
#[derive(Clone, Copy, Debug)]
pub enum ByteCpu {
    #[cfg(target_arch = "aarch64")]
    Neon,
    #[cfg(target_arch = "x86_64")]
    Avx2(super::x86::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(super::x86::Avx512),
    #[cfg(target_arch = "x86_64")]
    Gfni(x86::Gfni),
}

impl ByteCpu {
    /// Lists those that this CPU has, quickest first.
    pub fn all(cpu: Cpu) -> Vec<Self> {
        match cpu {
            #[cfg(target_arch = "aarch64")]
            Cpu::Neon => vec![Self::Neon],
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx2(proof) => vec![Self::Avx2(proof)],
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx512(proof) => {
                let gfni = x86::Gfni::detect(proof).map(Self::Gfni);
                gfni.into_iter().chain([Self::Avx512(proof)]).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Whether a look-up is as quick as a gate.
    pub fn is_direct(self) -> bool {
        match self {
            // It is one instruction, but takes as long as four.
            #[cfg(target_arch = "aarch64")]
            Self::Neon => false,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) | Self::Avx512(_) => false,
            #[cfg(target_arch = "x86_64")]
            Self::Gfni(_) => true,
        }
    }

    #[inline(always)]
    pub fn run(self, job: impl ByteJob) {
        match self {
            #[cfg(target_arch = "aarch64")]
            Self::Neon => neon::run(job),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(proof) => x86::on_avx2(proof, job),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(proof) => x86::on_avx512(proof, job),
            #[cfg(target_arch = "x86_64")]
            Self::Gfni(proof) => x86::on_gfni(proof, job),
        }
    }
}
