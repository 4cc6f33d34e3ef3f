//! Gives readers the lines of an input, however it was saved, and the place of every byte.
//!
//! Readers see UTF-8 (or whatever bytes a comment holds) with every line ended by LF. They may look
//! `LOOKAHEAD` bytes ahead, and get a longer line in pieces. What they see never depends on how the
//! source splits its reads, and the source is not read beyond the line that is asked for.
//!
//! Readers call `mark_data` when they find cells. Too much filler between two calls is an error.

mod decode;
#[cfg_attr(not(feature = "extras"), path = "no_gzip.rs")]
pub mod gzip;

use std::collections::VecDeque;
use std::io::{self, Read};

use anyhow::{Context, Result, ensure};

pub use decode::{Decoder, GIF_SIGNATURES, NPY_SIGNATURE, PNG_SIGNATURE, from_windows_1252};

use super::limits::{MOST_FILLER_BYTES, MOST_FILLER_LINES, MOST_MARKS};
use crate::system::memory;
use crate::world::{Place, is_continuation};

pub const LOOKAHEAD: usize = 1 << 20;

/// The buffer starts small, for small grids, and grows to a size that stays in cache.
const FIRST_BUFFER: usize = 4 << 10;
const STEADY_BUFFER: usize = 128 << 10;

/// Lines that are made from those of another input, and keep their places in it.
pub trait LineFilter {
    /// Puts the next line in `line` with its LF, or else a piece of a long line, and gives its place.
    fn next_line(&mut self, line: &mut Vec<u8>) -> Result<Option<Place>>;
    /// What has been removed so far.
    fn wrappers(&self) -> Wrappers;
}

/// The wrappers around a grid that bear on how its rows are read.
#[derive(Clone, Copy, Default)]
pub struct Wrappers {
    pub colours: bool,
    /// A border shows where each row ends.
    pub border: bool,
    /// Lines between the cells have become commas.
    pub table: bool,
}

enum Upstream<'a> {
    Bytes(Decoder<'a>),
    Lines {
        filter: Box<dyn LineFilter + Send + 'a>,
        line: Vec<u8>,
        /// The places of the lines that have been read and not yet reached.
        places: VecDeque<Place>,
        /// The present line has not been read, so its place is only a guess.
        awaits_place: bool,
    },
}

pub struct Input<'a> {
    source: Upstream<'a>,
    /// `buffer[start..end]` is read but not yet consumed.
    buffer: Vec<u8>,
    start: usize,
    end: usize,
    exhausted: bool,
    /// This many bytes from `start` on are known to hold no line end. It saves a search, because a
    /// line is often peeked twice.
    searched: usize,
    /// The place of the byte at `start`.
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
        let mut source = Decoder::new(source);
        source.marks_to_drop = MOST_MARKS;
        Self {
            source: Upstream::Bytes(source),
            buffer: Vec::new(),
            start: 0,
            end: 0,
            exhausted: false,
            searched: 0,
            place: Place::line(1),
            filler_bytes: 0,
            filler_line: 1,
        }
    }

    /// From here on, the lines are what a filter makes of them.
    pub fn filter<F: LineFilter + Send + 'a>(&mut self, filter: impl FnOnce(Self) -> F) {
        let unfiltered = std::mem::replace(self, Self::new(Box::new(io::empty())));
        self.place = unfiltered.place;
        self.mark_data();
        let filter = Box::new(filter(unfiltered));
        let places = VecDeque::new();
        self.source = Upstream::Lines { filter, line: Vec::new(), places, awaits_place: true };
    }

    /// This is `None` if there is no filter.
    pub fn wrappers(&self) -> Option<Wrappers> {
        match &self.source {
            Upstream::Bytes(_) => None,
            Upstream::Lines { filter, .. } => Some(filter.wrappers()),
        }
    }

    pub fn place(&self) -> Place {
        self.place
    }

    /// Notes that what was just consumed held cells, which starts the count of filler afresh.
    pub fn mark_data(&mut self) {
        self.filler_bytes = 0;
        self.filler_line = self.place.line;
    }

    /// The next line and its place, without consuming it.
    pub fn peek_next(&mut self) -> Result<Option<(Line<'_>, Place)>> {
        self.peek_bytes(1)?;
        let place = self.place;
        Ok(self.peek_line(0)?.map(|line| (line, place)))
    }

    /// The line that starts `offset` bytes ahead, unless the input or the lookahead ends first.
    pub fn peek_line(&mut self, offset: usize) -> Result<Option<Line<'_>>> {
        self.check_filler()?;
        if offset >= LOOKAHEAD {
            return Ok(None);
        }
        let mut searched = if offset == 0 { self.searched } else { offset };
        let (end, is_cut) = loop {
            let ahead = &self.buffer[self.start..self.end];
            let reach = ahead.len().min(LOOKAHEAD);
            if let Some(at) = find::<SHORT_BLOCK>(&ahead[searched.min(reach)..reach], b'\n') {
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
        if offset == 0 && !is_cut {
            self.searched = end;
        }
        Ok(Some(Line { text: &self.buffer[self.start..][offset..end], is_cut }))
    }

    /// Moves past the line just peeked at offset 0, given its length and whether it was cut.
    pub fn consume(&mut self, length: usize, is_cut: bool) {
        self.searched = 0;
        self.filler_bytes += length as u64 + u64::from(!is_cut);
        if is_cut {
            self.place = self.place.after(&self.buffer[self.start..][..length]);
            self.start += length;
        } else {
            self.place = self.source.next_place(self.place);
            self.start = self.end.min(self.start + length + 1);
        }
    }

    /// The bytes ahead: at least `least` of them, unless the input ends first.
    #[inline]
    pub fn peek_bytes(&mut self, least: usize) -> Result<&[u8]> {
        self.check_filler()?;
        while self.end - self.start < least && !self.exhausted {
            self.fill()?;
        }
        Ok(&self.buffer[self.start..self.end])
    }

    /// Moves past bytes that have been peeked, whatever lines they hold.
    pub fn skip_bytes(&mut self, count: usize) {
        let mut bytes = &self.buffer[self.start..][..count];
        while let Some(at) = find::<SHORT_BLOCK>(bytes, b'\n') {
            self.place = self.source.next_place(self.place);
            bytes = &bytes[at + 1..];
        }
        self.place = self.place.after(bytes);
        self.start += count;
        self.searched = 0;
        self.filler_bytes += count as u64;
    }

    /// Moves past binary data that has been peeked. It has no lines, and is no filler.
    pub fn skip_data(&mut self, count: usize) {
        self.start += count;
        self.searched = 0;
        self.mark_data();
    }

    /// Whether the bytes come as they were saved, because the input opens as an image or an array.
    pub fn is_binary(&self) -> bool {
        matches!(&self.source, Upstream::Bytes(decoder) if decoder.is_binary())
    }

    #[inline]
    fn check_filler(&self) -> Result<()> {
        let lines = self.place.line.saturating_sub(self.filler_line);
        ensure!(
            self.filler_bytes <= MOST_FILLER_BYTES && lines <= MOST_FILLER_LINES,
            "line {}: found over {} MiB or {MOST_FILLER_LINES} lines with no data from here on; remove the blanks, comments or other filler",
            self.filler_line,
            MOST_FILLER_BYTES >> 20,
        );
        Ok(())
    }

    fn fill(&mut self) -> Result<()> {
        let mut needed = decode::LEAST_ROOM;
        if let Upstream::Lines { filter, line, places, awaits_place } = &mut self.source {
            let starts_line = line.last().is_none_or(|&last| last == b'\n');
            line.clear();
            match filter.next_line(line)?.filter(|_| starts_line) {
                Some(place) if std::mem::take(awaits_place) => self.place = place,
                Some(place) => {
                    memory::attempt("the lines", || places.try_reserve(1)).context(place)?;
                    places.push_back(place);
                }
                None => {}
            }
            needed = line.len();
        }
        if self.buffer.len() - self.end < needed {
            self.buffer.copy_within(self.start..self.end, 0);
            (self.start, self.end) = (0, self.end - self.start);
            let size = self.buffer.len();
            if size < STEADY_BUFFER || self.end + needed > size / 2 {
                let size = (2 * size).clamp(FIRST_BUFFER, LOOKAHEAD + STEADY_BUFFER);
                let more = size.max(self.end + needed).saturating_sub(self.buffer.len());
                memory::grow(&mut self.buffer, more, "a line").context(self.place)?;
                self.buffer.resize(self.buffer.len() + more, 0);
            }
        }
        let room = &mut self.buffer[self.end..];
        let count = match &mut self.source {
            Upstream::Bytes(decoder) => {
                let most = room.len().min(STEADY_BUFFER);
                decoder.read(&mut room[..most])?
            }
            Upstream::Lines { line, .. } => {
                room[..needed].copy_from_slice(line);
                needed
            }
        };
        self.end += count;
        self.exhausted = count == 0;
        Ok(())
    }
}

impl Upstream<'_> {
    /// Where the line after this one starts.
    #[inline]
    fn next_place(&mut self, last: Place) -> Place {
        let below = Place::line(last.line + 1);
        let Self::Lines { places, awaits_place, .. } = self else { return below };
        *awaits_place = places.is_empty();
        places.pop_front().unwrap_or(below)
    }
}

/// Short blocks suit a byte that is near, and long ones a byte that is probably absent.
const SHORT_BLOCK: usize = 32;
const LONG_BLOCK: usize = 256;

/// Finds where `wanted` first occurs. Whole blocks are tested without a branch, which vectorises.
fn find<const BLOCK: usize>(bytes: &[u8], wanted: u8) -> Option<usize> {
    let lacks =
        |block: &&[u8; BLOCK]| !block.iter().fold(false, |any, &byte| any | (byte == wanted));
    let skipped = BLOCK * bytes.as_chunks().0.iter().take_while(lacks).count();
    let (words, tail) = bytes[skipped..].as_chunks::<8>();
    for (index, &word) in words.iter().enumerate() {
        // Subtracting 1 from each byte sets the top bit of the first that is zero, and of none before it.
        const ONES: u64 = u64::MAX / 255;
        let differences = u64::from_le_bytes(word) ^ (ONES * u64::from(wanted));
        let zeros = differences.wrapping_sub(ONES) & !differences & ONES << 7;
        if zeros != 0 {
            return Some(skipped + 8 * index + zeros.trailing_zeros() as usize / 8);
        }
    }
    tail.iter().position(|&byte| byte == wanted).map(|at| bytes.len() - tail.len() + at)
}
