//! Rows of cells as strings of bits: cell `x` is bit `x % 64` of word `x / 64`.

/// Up to 64 cells of a row: the column of the first, and a bit for each.
pub type Piece = (u64, u64);

/// A word with its lowest `count` bits set, or all of them from 64 on.
#[inline]
pub fn low_bits(count: usize) -> u64 {
    if count >= 64 { !0 } else { (1 << count) - 1 }
}

/// The 64 cells from `x` on. Cells beyond the row are dead.
#[inline]
pub fn bits_at(row: &[u64], x: usize) -> u64 {
    let word = |index: usize| u128::from(row.get(index).copied().unwrap_or(0));
    ((word(x / 64 + 1) << 64 | word(x / 64)) >> (x % 64)) as u64
}

/// Brings to life the cells of `bits`, from `x` on. Cells beyond the row are dropped.
#[inline]
pub fn or_bits_at(row: &mut [u64], x: usize, bits: u64) {
    let spread = u128::from(bits) << (x % 64);
    if let Some(word) = row.get_mut(x / 64) {
        *word |= spread as u64;
    }
    if let Some(word) = row.get_mut(x / 64 + 1) {
        *word |= (spread >> 64) as u64;
    }
}

/// How one set of live cells changes another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Combination {
    Or,
    Xor,
    Remove,
}

impl Combination {
    #[inline]
    pub fn of(self, old: u64, new: u64) -> u64 {
        match self {
            Self::Or => old | new,
            Self::Xor => old ^ new,
            Self::Remove => old & !new,
        }
    }

    /// Changes the cells from `x` on. Cells beyond the row are dropped.
    #[inline]
    pub fn apply_at(self, row: &mut [u64], x: usize, bits: u64) {
        let spread = u128::from(bits) << (x % 64);
        for (word, new) in row.iter_mut().skip(x / 64).zip([spread as u64, (spread >> 64) as u64]) {
            *word = self.of(*word, new);
        }
    }
}
