//! Lines of text, however they were saved, with a place for every byte.
//!
//! Readers see UTF-8 (or whatever bytes a comment holds) with every line ended
//! by LF. They may look `LOOKAHEAD` bytes ahead, and get a longer line in
//! pieces. What they see never depends on how the source splits its reads, and
//! the source is never asked for more than the line in question needs.
//!
//! Readers say when they have found data. Too long a stretch without any is an error.

mod decode;
mod place;

use std::io::{self, Read};

pub use decode::Decoder;
pub use place::Place;

use super::limits::{MOST_FILLER_BYTES, MOST_FILLER_LINES};

pub const LOOKAHEAD: usize = 1 << 20;

/// The buffer starts small, for small grids, and grows to a size that stays in cache.
const FIRST_BUFFER: usize = 4 << 10;
const STEADY_BUFFER: usize = 128 << 10;

pub struct Input<'a> {
    source: Decoder<'a>,
    /// `buffer[start..end]` is read but not yet consumed.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    exhausted: bool,
    /// Where `start` is.
    place: Place,
    /// The bytes consumed since the last data, and the line where they began.
    filler_bytes: u64,
    filler_line: u64,
}

/// A line without its line end, or as much of it as lies within the lookahead.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub text: &'a [u8],
    /// The line goes on beyond `text`.
    pub is_cut: bool,
}

impl<'a> Input<'a> {
    pub fn new(source: Box<dyn Read + Send + 'a>) -> Self {
        let (source, buffer) = (Decoder::new(source), Vec::new());
        let place = Place::line(1);
        Self {
            source,
            buffer,
            start: 0,
            end: 0,
            exhausted: false,
            place,
            filler_bytes: 0,
            filler_line: 1,
        }
    }

    /// Where the next byte lies.
    pub fn place(&self) -> Place {
        self.place
    }

    /// Says that what has just been consumed held data.
    pub fn mark_data(&mut self) {
        (self.filler_bytes, self.filler_line) = (0, self.place.line);
    }

    /// The line that starts `offset` bytes ahead, unless the input or the lookahead ends first.
    pub fn peek_line(&mut self, offset: usize) -> io::Result<Option<Line<'_>>> {
        self.check_filler()?;
        if offset >= LOOKAHEAD {
            return Ok(None);
        }
        let mut searched = offset;
        let (end, is_cut) = loop {
            let ahead = &self.buffer[self.start..self.end];
            let reach = ahead.len().min(LOOKAHEAD);
            if let Some(at) = find(&ahead[searched.min(reach)..reach], b'\n') {
                break (searched + at, false);
            } else if ahead.len() > LOOKAHEAD {
                let between_characters =
                    (LOOKAHEAD - 3..=LOOKAHEAD).rfind(|&at| !is_continuation(ahead[at]));
                break (between_characters.unwrap_or(LOOKAHEAD).max(offset), true);
            } else if self.exhausted && offset >= reach {
                return Ok(None);
            } else if self.exhausted {
                break (reach, false);
            }
            searched = searched.max(reach);
            self.fill()?;
        };
        Ok(Some(Line { text: &self.buffer[self.start..][offset..end], is_cut }))
    }

    /// Moves past the line just peeked at offset 0, given its length and whether it was cut.
    pub fn consume(&mut self, length: usize, is_cut: bool) {
        self.filler_bytes += length as u64 + u64::from(!is_cut);
        if is_cut {
            self.place = self.place.after(&self.buffer[self.start..][..length]);
            self.start += length;
        } else {
            self.place = Place::line(self.place.line + 1);
            self.start = self.end.min(self.start + length + 1);
        }
    }

    /// The bytes ahead: at least `least` of them, unless the input ends first.
    #[inline]
    pub fn peek_bytes(&mut self, least: usize) -> io::Result<&[u8]> {
        self.check_filler()?;
        while self.end - self.start < least && !self.exhausted {
            self.fill()?;
        }
        Ok(&self.buffer[self.start..self.end])
    }

    /// Moves past bytes that have been peeked, whatever lines they hold.
    pub fn skip_bytes(&mut self, count: usize) {
        let mut bytes = &self.buffer[self.start..][..count];
        while let Some(at) = find(bytes, b'\n') {
            (self.place, bytes) = (Place::line(self.place.line + 1), &bytes[at + 1..]);
        }
        self.place = self.place.after(bytes);
        self.start += count;
        self.filler_bytes += count as u64;
    }

    /// Whether line ends come as they were saved, because the input opens as a raw PBM.
    pub fn is_binary(&self) -> bool {
        self.source.is_binary()
    }

    #[inline]
    fn check_filler(&self) -> io::Result<()> {
        let lines = self.place.line - self.filler_line;
        if self.filler_bytes <= MOST_FILLER_BYTES && lines <= MOST_FILLER_LINES {
            return Ok(());
        }
        Err(io::Error::other(format!(
            "line {}: found over {} MiB or {MOST_FILLER_LINES} lines with no data from here on; remove the blanks, comments or other filler",
            self.filler_line,
            MOST_FILLER_BYTES >> 20,
        )))
    }

    fn fill(&mut self) -> io::Result<()> {
        if self.buffer.len() - self.end < decode::LEAST_ROOM {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
            let size = self.buffer.len();
            if size < STEADY_BUFFER || self.end > size / 2 {
                let size = (2 * size).clamp(FIRST_BUFFER, LOOKAHEAD + STEADY_BUFFER);
                self.buffer.try_reserve_exact(size - self.buffer.len())?;
                self.buffer.resize(size, 0);
            }
        }
        let limit = self.buffer.len().min(self.end + STEADY_BUFFER);
        let count = self.source.read(&mut self.buffer[self.end..limit])?;
        self.end += count;
        self.exhausted = count == 0;
        Ok(())
    }
}

/// The characters in UTF-8 text.
pub fn character_count(text: &[u8]) -> u64 {
    text.iter().filter(|&&byte| !is_continuation(byte)).count() as u64
}

fn is_continuation(byte: u8) -> bool {
    byte & 0xc0 == 0x80
}

/// Where `wanted` first occurs. Whole blocks are tested without a branch, which vectorises.
fn find(bytes: &[u8], wanted: u8) -> Option<usize> {
    let lacks = |block: &&[u8; 32]| !block.iter().fold(false, |any, &byte| any | (byte == wanted));
    let skipped = 32 * bytes.as_chunks().0.iter().take_while(lacks).count();
    bytes[skipped..].iter().position(|&byte| byte == wanted).map(|at| skipped + at)
}
