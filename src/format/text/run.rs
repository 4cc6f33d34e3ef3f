//! Takes many cells at once, where each is one of two known symbols and the same gap follows it.

use crate::world::low_bits;

const EVEN_BITS: u64 = 0x5555_5555_5555_5555;

/// How the cells of a run are spelled.
#[derive(Clone, Copy)]
pub struct Spelling {
    /// Each symbol with its gap, as the low bytes of a word. One that is not known matches nothing.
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
    /// A symbol that is not known yet is empty. This is `None` for cells of over eight bytes.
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
            let bytes = symbol.iter().chain(gap).rev();
            spelling.texts[side] = bytes.fold(0, |word, &byte| word << 8 | u64::from(byte));
            spelling.lengths[side] = symbol.len() + gap.len();
            spelling.masks[side] = low_bits(8 * spelling.lengths[side]);
        }
        Some(spelling)
    }

    /// Gives `visit` up to 64 cells at a time: a bit set for each second symbol, and their number.
    /// Returns where the last of them ends, which is before its gap.
    #[inline]
    pub fn take(&self, text: &[u8], visit: impl FnMut(u64, usize)) -> usize {
        let taken = match self.lengths {
            _ if self.is_narrow => self.take_blocks(text, visit),
            // Where both are as long, no step waits to learn what the last cell was.
            [first, second] if first == second => self.take_cells(text, |_| first, visit),
            lengths => self.take_cells(text, |is_second| lengths[usize::from(is_second)], visit),
        };
        taken.saturating_sub(self.gap)
    }

    /// Compares 64 bytes at a time.
    fn take_blocks(&self, text: &[u8], mut visit: impl FnMut(u64, usize)) -> usize {
        let known = self.texts[usize::from(self.masks[0] == 0)];
        let [first, second] = [0, 1].map(|side| match self.masks[side] {
            0 => known as u8,
            _ => self.texts[side] as u8,
        });
        let gap = (known >> 8) as u8;
        let second_is_known = if self.masks[1] == 0 { 0 } else { u64::MAX };
        let mut taken = 0;
        loop {
            let rest = &text[taken..];
            // No cell is a line end.
            let mut padded = [b'\n'; 64];
            let block = rest.first_chunk().unwrap_or_else(|| {
                padded[..rest.len()].copy_from_slice(rest);
                &padded
            });
            let mut bits = matches(block, second);
            let is_cell = |byte: u8| (byte == first) | (byte == second);
            let count = if self.gap == 1 {
                let cells = (bits | matches(block, first)) & matches(block, gap) >> 1;
                bits = even_bits(bits);
                (cells | !EVEN_BITS).trailing_ones() as usize / 2
            } else if block.iter().fold(true, |all, &byte| all & is_cell(byte)) {
                64
            } else {
                (bits | matches(block, first)).trailing_ones() as usize
            };
            if count > 0 {
                visit(bits & second_is_known & low_bits(count), count);
            }
            taken += count * self.lengths[0];
            if count * self.lengths[0] < 64 {
                return taken;
            }
        }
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

/// Bit `i` says whether byte `i` is `wanted`.
#[inline]
fn matches(block: &[u8; 64], wanted: u8) -> u64 {
    // Multiplying by this moves the lowest bit of byte i to bit 56 + i, with no carries.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let flags = block.map(|byte| u8::from(byte == wanted));
    let eights = flags.as_chunks().0.iter().map(|&eight| u64::from_le_bytes(eight));
    eights
        .enumerate()
        .fold(0, |bits, (i, eight)| bits | eight.wrapping_mul(GATHER) >> 56 << (8 * i))
}

/// Bits 0, 2, 4 and so on, closed up.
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
