//! A quick hash for keys that are a few whole numbers.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hash, Hasher};

use crate::system::memory::{self, OutOfMemory};

pub type QuickMap<K, V> = HashMap<K, V, BuildHasherDefault<QuickHasher>>;

/// Inserts into a map that grows with a pattern, and so must draw on the memory account.
#[inline]
pub fn remember<K: Hash + Eq, V>(
    map: &mut QuickMap<K, V>,
    key: K,
    value: V,
) -> Result<(), OutOfMemory> {
    if map.len() == map.capacity() {
        memory::attempt("the pattern", || map.try_reserve(1))?;
    }
    map.insert(key, value);
    Ok(())
}

/// Folds both halves of a wide product, so that every bit of the word reaches every bit of the hash.
#[inline]
pub fn mix(hash: u64, word: u64) -> u64 {
    let product = u128::from(hash ^ word ^ 0x243f_6a88_85a3_08d3) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

#[derive(Default)]
pub struct QuickHasher(u64);

impl Hasher for QuickHasher {
    #[inline]
    fn finish(&self) -> u64 {
        mix(self.0, 0)
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.0 = mix(self.0, u64::from_le_bytes(word));
        }
    }
}
