//! Reads a run of cells many at a time. In a run, every cell is one of two known symbols and is
//! followed by the same gap.

use crate::world::low_bits;

const EVEN_BITS: u64 = 0x5555_5555_5555_5555;

/// How the cells of a run are spelled.
#[derive(Clone, Copy)]
pub struct Spelling {
    /// Holds each symbol and its gap in the low bytes of a word. An unknown symbol matches nothing.
    texts: [u64; 2],
    masks: [u64; 2],
    lengths: [usize; 2],
    gap: usize,
    /// The symbols are single bytes, and the gap is one at most.
    is_narrow: bool,
}

/// The blanks and separators that `text` starts with.
pub fn gap_at(text: &[u8]) -> &[u8] {
    &text[..text.iter().take(3).take_while(|byte| b" \t,;".contains(byte)).count()]
}

impl Spelling {
    /// Pass an empty slice for a symbol that is not known yet. Returns `None` if the cells cannot
    /// be read as a run, as when a cell and its gap take more than eight bytes.
    pub fn new(symbols: [&[u8]; 2], gap: &[u8]) -> Option<Self> {
        let longest = symbols[0].len().max(symbols[1].len());
        let is_blank_first = symbols.iter().any(|symbol| symbol.starts_with(b" "));
        if longest == 0 || longest + gap.len() > 8 || is_blank_first && !gap.is_empty() {
            return None;
        }
        let mut spelling = Self {
            texts: [1; 2],
            masks: [0; 2],
            lengths: [longest + gap.len(); 2],
            gap: gap.len(),
            is_narrow: longest == 1 && gap.len() <= 1,
        };
        for (side, symbol) in symbols.into_iter().enumerate().filter(|(_, it)| !it.is_empty()) {
            spelling.texts[side] =
                word_of(symbol) | word_of(gap).unbounded_shl(8 * symbol.len() as u32);
            spelling.lengths[side] = symbol.len() + gap.len();
            spelling.masks[side] = low_bits(8 * spelling.lengths[side]);
        }
        Some(spelling)
    }

    /// Calls `visit` with up to 64 cells at a time, as a word and a count. A set bit stands for the
    /// second symbol. Returns the offset where the last cell ends, before its gap.
    #[inline]
    pub fn take(&self, text: &[u8], visit: impl FnMut(u64, usize)) -> usize {
        let taken = match self.lengths {
            _ if self.is_narrow => self.take_blocks(text, visit),
            // With equal lengths the next offset does not depend on this cell, so the CPU need not
            // wait for the comparison.
            [first, second] if first == second => self.take_cells(text, |_| first, visit),
            lengths => self.take_cells(text, |is_second| lengths[usize::from(is_second)], visit),
        };
        taken.saturating_sub(self.gap)
    }

    /// Like `take`, for a line whose last cell has no gap after it. Says whether all of it was cells.
    #[inline]
    pub fn take_line(&self, text: &[u8], mut visit: impl FnMut(u64, usize)) -> bool {
        let end = self.take(text, &mut visit);
        if end == text.len() {
            return end > 0;
        }
        let mut rest = &text[if end == 0 { 0 } else { end + self.gap }..];
        while (1..=8).contains(&rest.len()) {
            let word = word_of(rest);
            let is_next = |side: usize| {
                let length =
                    self.lengths[side] - if rest.len() < self.lengths[side] { self.gap } else { 0 };
                let is_there = self.masks[side] != 0
                    && word & low_bits(8 * length) == self.texts[side] & low_bits(8 * length);
                is_there && (length == rest.len() || self.lengths[side] < rest.len())
            };
            let Some(side) = (0..2).find(|&side| is_next(side)) else { return false };
            visit(side as u64, 1);
            match rest.split_at_checked(self.lengths[side]) {
                Some((_, [])) => return self.gap == 0,
                Some((_, after)) => rest = after,
                None => return true,
            }
        }
        false
    }

    /// Returns the two symbols, if each is one byte and there is no gap between cells.
    pub fn plain_bytes(&self) -> Option<[u8; 2]> {
        (self.masks == [0xff; 2]).then(|| self.texts.map(|text| text as u8))
    }

    /// Compares 64 bytes at a time.
    #[inline]
    fn take_blocks(&self, text: &[u8], mut visit: impl FnMut(u64, usize)) -> usize {
        let known = self.texts[usize::from(self.masks[0] == 0)];
        let [first, second] = [0, 1].map(|side| match self.masks[side] {
            0 => known as u8,
            _ => self.texts[side] as u8,
        });
        let gap = (known >> 8) as u8;
        let second_is_known = if self.masks[1] == 0 { 0 } else { u64::MAX };
        let is_cell = |byte: u8| (byte == first) | (byte == second);
        let mut taken = 0;
        if self.gap == 0 {
            let is_whole =
                |block: &&[u8; 64]| block.iter().fold(true, |all, &byte| all & is_cell(byte));
            for block in text.as_chunks().0.iter().take_while(is_whole) {
                visit(matches(block, second) & second_is_known, 64);
                taken += 64;
            }
        }
        for block in text[taken..].chunks(64) {
            let mut bits = matches(block, second);
            let mut cells = bits | matches(block, first);
            if self.gap == 1 {
                cells = even_bits(cells & matches(block, gap) >> 1);
                bits = even_bits(bits);
            }
            let count = cells.trailing_ones() as usize;
            if count > 0 {
                visit(bits & second_is_known & low_bits(count), count);
            }
            taken += count * self.lengths[0];
            if count * self.lengths[0] < 64 {
                break;
            }
        }
        taken
    }

    #[inline(always)]
    fn take_cells(
        &self,
        text: &[u8],
        length: impl Fn(bool) -> usize,
        mut visit: impl FnMut(u64, usize),
    ) -> usize {
        let mut taken = 0;
        loop {
            let mut bits = 0;
            let mut count = 0;
            while count < 64
                && let Some(&bytes) = text[taken..].first_chunk()
            {
                let word = u64::from_le_bytes(bytes);
                let differing = |side: usize| (word & self.masks[side]) ^ self.texts[side];
                if differing(0).min(differing(1)) != 0 {
                    break;
                }
                let is_second = differing(1) == 0;
                bits |= u64::from(is_second) << count;
                count += 1;
                taken += length(is_second);
            }
            if count > 0 {
                visit(bits, count);
            }
            if count < 64 {
                return taken;
            }
        }
    }
}

/// Up to eight bytes as the low bytes of a word.
#[inline]
fn word_of(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
}

/// Bit `i` says whether byte `i` of at most 64 is `wanted`.
#[inline(always)]
fn matches(block: &[u8], wanted: u8) -> u64 {
    // Multiplying by this moves the lowest bit of byte i to bit 56 + i, with no carries.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let gathered = |flags: [u8; 8]| u64::from_le_bytes(flags).wrapping_mul(GATHER) >> 56;
    let flag = |byte: u8| u8::from(byte == wanted);
    let join = |bits: u64, eight: u64| bits << 8 | eight;
    if let Some(whole) = block.first_chunk::<64>() {
        return whole.map(flag).as_chunks().0.iter().rev().map(|&it| gathered(it)).fold(0, join);
    }
    let (eights, tail) = block.as_chunks::<8>();
    let tail = tail.iter().rev().fold(0, |bits, &byte| bits << 1 | u64::from(flag(byte)));
    eights.iter().rev().map(|eight| gathered(eight.map(flag))).fold(tail, join)
}

/// Packs bits 0, 2, 4 and so on into the low half of the word.
fn even_bits(bits: u64) -> u64 {
    const STEPS: [(u32, u64); 5] = [
        (1, 0x3333_3333_3333_3333),
        (2, 0x0f0f_0f0f_0f0f_0f0f),
        (4, 0x00ff_00ff_00ff_00ff),
        (8, 0x0000_ffff_0000_ffff),
        (16, 0x0000_0000_ffff_ffff),
    ];
    STEPS.iter().fold(bits & EVEN_BITS, |bits, &(shift, mask)| (bits | bits >> shift) & mask)
}
