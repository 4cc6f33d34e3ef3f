//! The lines of a file around its cells, kept as they are so that only the cells need be replaced.

use anyhow::{Context, Result};

use super::input::{Input, LOOKAHEAD};
use super::lines::take_pieces;
use crate::system::memory;
use crate::world::Size;

/// For a text grid this holds every line around the cells. The other formats keep their comments in
/// `Credits` instead.
#[derive(Clone, Debug, Default)]
pub struct Annotations {
    pub(super) above: Vec<u8>,
    pub(super) below: Vec<u8>,
    /// The size that one of the lines states.
    pub(super) size: Option<Size>,
    /// The blank lines since the last line that was kept. They are kept only if another follows.
    blank_lines: usize,
    has_cells: bool,
    /// Some line is no comment, and so has no place in another format.
    pub has_prose: bool,
    /// What the file holds that is neither cells nor among these lines.
    pub lost: Option<&'static str>,
    /// Some comment lay between two rows, so only the `Credits` have it.
    pub has_inner_comments: bool,
}

impl Annotations {
    pub(super) fn has_cells(&self) -> bool {
        self.has_cells
    }

    /// Records that cells have been read, so that later lines lie below them.
    #[inline]
    pub(super) fn mark_cells(&mut self) {
        if !self.below.is_empty() {
            self.has_inner_comments = true;
            self.below.clear();
        } else if !std::mem::replace(&mut self.has_cells, true) && !self.above.is_empty() {
            self.above.resize(self.above.len() + self.blank_lines, b'\n');
        }
        self.blank_lines = 0;
    }

    pub(super) fn add_blank_line(&mut self) {
        self.blank_lines += 1;
    }

    /// Consumes the next line, which is a comment, and keeps it.
    pub(super) fn take_comment(&mut self, input: &mut Input) -> Result<()> {
        self.take_line(input, |_| ())
    }

    /// Consumes the next line, which is no comment, and keeps it. `look` sees each piece of it.
    pub(super) fn take_prose(&mut self, input: &mut Input, look: impl FnMut(&[u8])) -> Result<()> {
        self.has_prose = true;
        self.take_line(input, look)
    }

    fn take_line(&mut self, input: &mut Input, mut look: impl FnMut(&[u8])) -> Result<()> {
        let place = input.place();
        let blank_lines = std::mem::take(&mut self.blank_lines);
        (0..blank_lines).try_for_each(|_| self.add(b"\n")).context(place)?;
        take_pieces(input, |piece, place| {
            look(piece);
            self.add(piece).context(place)
        })?;
        self.add(b"\n").context(place)
    }

    fn add(&mut self, text: &[u8]) -> Result<()> {
        if self.bytes() + text.len() > LOOKAHEAD {
            self.lose("text around the cells, which is over 1 MiB");
        } else if self.lost.is_none() {
            let side = if self.has_cells { &mut self.below } else { &mut self.above };
            memory::grow(side, text.len(), "the comments")?;
            side.extend(text);
        }
        Ok(())
    }

    /// Records something that could not be written back, such as a border.
    pub(super) fn lose(&mut self, what: &'static str) {
        self.lost.get_or_insert(what);
    }

    pub fn bytes(&self) -> usize {
        self.above.len() + self.below.len()
    }
}
