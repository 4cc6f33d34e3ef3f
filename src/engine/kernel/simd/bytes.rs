//! Two instructions on bytes, which most CPUs with AVX-512 have and the first ones lack.

use super::{Cpu, Vector};

/// Evidence of those instructions, for a vector of 64 bytes.
pub trait Bytewise<V: Vector>: Copy {
    /// For each byte of `index`, the byte of `table` that its low six bits name.
    fn look_up(self, table: V, index: V) -> V;

    /// The [`product`] of each pair of bytes.
    fn multiply(self, a: V, b: V) -> V;
}

/// Multiplies two polynomials over single bits, modulo x^8 + x^4 + x^3 + x + 1.
pub fn product(a: u8, b: u8) -> u8 {
    let doubled = |byte: u8| (byte << 1) ^ ((byte >> 7) * 0x1b);
    (0..8).rev().fold(0, |sum, bit| doubled(sum) ^ ((a >> bit & 1) * b))
}

/// As a `Job`, with the same need of `#[inline(always)]`.
pub trait ByteJob {
    fn run<V: Vector>(self, proof: V::Proof, bytes: impl Bytewise<V>);
}

/// A CPU that can run a `ByteJob`.
#[derive(Clone, Copy)]
pub enum ByteCpu {
    #[cfg(target_arch = "x86_64")]
    Gfni(super::x86::Gfni),
    #[cfg(test)]
    Emulated,
}

impl ByteCpu {
    pub fn detect(cpu: Cpu) -> Option<Self> {
        match cpu {
            #[cfg(target_arch = "x86_64")]
            Cpu::Avx512(proof) => super::x86::Gfni::detect(proof).map(Self::Gfni),
            #[cfg(test)]
            Cpu::Emulated => Some(Self::Emulated),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn run(self, job: impl ByteJob) {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Gfni(proof) => proof.run(job),
            #[cfg(test)]
            Self::Emulated => emulated::run(job),
        }
    }
}

#[cfg(test)]
mod emulated {
    use std::array;

    use super::super::portable::Words;
    use super::{ByteJob, Bytewise, Vector, product};

    type Wide = Words<8, true>;

    #[inline(never)]
    pub fn run(job: impl ByteJob) {
        job.run::<Wide>((), ());
    }

    fn byte(vector: Wide, place: usize) -> u8 {
        vector.0[place / 8].to_le_bytes()[place % 8]
    }

    fn of_bytes(byte: impl Fn(usize) -> u8) -> Wide {
        let word = |lane| u64::from_le_bytes(array::from_fn(|place| byte(8 * lane + place)));
        Wide::new((), array::from_fn(word))
    }

    impl Bytewise<Wide> for () {
        #[inline(never)]
        fn look_up(self, table: Wide, index: Wide) -> Wide {
            of_bytes(|place| byte(table, usize::from(byte(index, place) % 64)))
        }

        #[inline(never)]
        fn multiply(self, a: Wide, b: Wide) -> Wide {
            of_bytes(|place| product(byte(a, place), byte(b, place)))
        }
    }
}
