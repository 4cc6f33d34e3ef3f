//! Takes a run of cells at once, where each is one of two known symbols and the same gap follows it.

/// The dead and the live text, each with its gap, as the low bytes of a word.
pub struct Spelling {
    texts: [u64; 2],
    masks: [u64; 2],
    lengths: [usize; 2],
    pub gap: usize,
}

impl Spelling {
    /// The gap is the blanks and separators after the first cell of `text`, if `allows` them.
    /// A symbol that has not been seen is empty.
    pub fn at(text: &[u8], symbols: [&[u8]; 2], allows: impl Fn(&[u8]) -> bool) -> Option<Self> {
        let first =
            symbols.iter().filter(|symbol| text.starts_with(symbol)).map(|it| it.len()).max()?;
        let gap = text[first..].iter().take(3).take_while(|byte| b" \t,;".contains(byte)).count();
        let gap = &text[first..][..gap];
        if first == 0 || !allows(gap) {
            return None;
        }
        let mut spelling =
            Self { texts: [1; 2], masks: [0; 2], lengths: [first + gap.len(); 2], gap: gap.len() };
        for (side, symbol) in
            symbols.into_iter().enumerate().filter(|(_, symbol)| !symbol.is_empty())
        {
            let (mut bytes, length) = ([0; 8], symbol.len() + gap.len());
            let (front, back) = bytes.get_mut(..length)?.split_at_mut(symbol.len());
            front.copy_from_slice(symbol);
            back.copy_from_slice(gap);
            spelling.texts[side] = u64::from_le_bytes(bytes);
            (spelling.masks[side], spelling.lengths[side]) =
                (u64::MAX >> (64 - 8 * length), length);
        }
        Some(spelling)
    }

    /// Gives `visit` the bits and the number of up to 64 cells at a time, and says how many bytes they took.
    pub fn take(&self, text: &[u8], visit: impl FnMut(u64, usize)) -> usize {
        // Where both are as long, no step waits to learn what the last cell was.
        match self.lengths {
            [dead, alive] if dead == alive => self.take_with(text, |_| dead, visit),
            lengths => self.take_with(text, |is_alive| lengths[usize::from(is_alive)], visit),
        }
    }

    #[inline(always)]
    fn take_with(
        &self,
        text: &[u8],
        length: impl Fn(bool) -> usize,
        mut visit: impl FnMut(u64, usize),
    ) -> usize {
        let mut at = 0;
        loop {
            let (mut bits, mut count) = (0, 0);
            while count < 64
                && let Some(&bytes) = text[at..].first_chunk()
            {
                let differing =
                    |side: usize| (u64::from_le_bytes(bytes) & self.masks[side]) ^ self.texts[side];
                if differing(0).min(differing(1)) != 0 {
                    break;
                }
                let is_alive = differing(1) == 0;
                (bits, count, at) =
                    (bits | u64::from(is_alive) << count, count + 1, at + length(is_alive));
            }
            visit(bits, count);
            if count < 64 {
                return at;
            }
        }
    }
}
