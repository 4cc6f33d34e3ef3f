//! Chooses the instruction set, once, at run time.

use std::fmt::{self, Display};

use super::portable::Portable;
#[cfg(target_arch = "x86_64")]
use super::x86::{Avx2, Avx512};
use super::{Job, Vector};

/// The vector instructions that a kernel may use, narrowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Simd {
    Portable,
    Neon,
    Avx2,
    Avx512,
}

/// As a method, an entry point is compiled with its job's module, so that the jobs build in parallel.
trait PlainEntry: Job + Sized {
    #[inline(never)]
    fn enter<V: Vector<Proof = ()>>(self) -> Self::Output {
        self.run::<V>(())
    }
}

impl<J: Job> PlainEntry for J {}

/// An instruction set that this CPU has.
#[derive(Clone, Copy, Debug)]
pub enum Cpu {
    Portable,
    #[cfg(target_arch = "aarch64")]
    Neon,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    /// This emulates AVX-512's lanes and gates in plain Rust.
    #[cfg(test)]
    Emulated,
}

impl Cpu {
    /// Finds the widest one, up to `cap`.
    pub fn detect(cap: Simd) -> Self {
        let wider = match cap {
            #[cfg(target_arch = "x86_64")]
            Simd::Avx512 => Avx512::detect().map(Self::Avx512).or(Avx2::detect().map(Self::Avx2)),
            #[cfg(target_arch = "x86_64")]
            Simd::Avx2 => Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "aarch64")]
            Simd::Neon | Simd::Avx2 | Simd::Avx512 => Some(Self::Neon),
            _ => None,
        };
        wider.unwrap_or(Self::Portable)
    }

    pub fn run<J: Job>(self, job: J) -> J::Output {
        match self {
            Self::Portable => job.enter::<Portable>(),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => job.enter::<super::neon::Neon>(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(proof) => proof.run(job),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(proof) => proof.run(job),
            #[cfg(test)]
            Self::Emulated => job.enter::<super::emulated::Emulated>(),
        }
    }

    /// The 64-bit lanes in one of its vectors.
    pub fn lanes(self) -> usize {
        struct Lanes;
        impl Job for Lanes {
            type Output = usize;

            #[inline(always)]
            fn run<V: Vector>(self, _: V::Proof) -> usize {
                V::LANES
            }
        }
        self.run(Lanes)
    }

    /// Every path that can be tested here.
    #[cfg(test)]
    pub fn all() -> Vec<Self> {
        let mut all = [Simd::Portable, Simd::Avx2, Simd::Avx512].map(Self::detect).to_vec();
        all.dedup_by_key(|cpu| cpu.to_string());
        all.push(Self::Emulated);
        all
    }
}

/// Displays the name by which `LIFE_SIMD` selects this path.
impl Display for Cpu {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Portable => "portable",
            #[cfg(target_arch = "aarch64")]
            Self::Neon => "neon",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(test)]
            Self::Emulated => "emulated avx512",
        })
    }
}
