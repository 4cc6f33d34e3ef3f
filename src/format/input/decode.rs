//! Undoes the ways of saving text: gzip, a byte order mark, UTF-16, and CR or CRLF for LF.

use std::io::{self, ErrorKind, Read};

use super::find;
use crate::format::gzip;
use crate::format::limits::most_inflated;

/// The room a read must offer, so that any character fits.
pub const LEAST_ROOM: usize = 16;

#[derive(Clone, Copy)]
enum Encoding {
    Unknown,
    Utf8,
    /// A raw PBM, whose bytes are cells and not characters.
    Binary,
    /// With the function that joins two bytes.
    Utf16(fn([u8; 2]) -> u16),
}

pub struct Decoder<'a> {
    source: Box<dyn Read + Send + 'a>,
    encoding: Encoding,
    /// Bytes taken from the source and not yet decoded.
    held: Vec<u8>,
    /// Remembered because a terminal would wait for a second end of input.
    exhausted: bool,
    after_cr: bool,
    /// What gzip may inflate to, until it has been found: only one layer is undone.
    gzip_limit: Option<u64>,
}

impl<'a> Decoder<'a> {
    pub fn new(source: Box<dyn Read + Send + 'a>) -> Self {
        let (encoding, gzip_limit) = (Encoding::Unknown, Some(most_inflated()));
        Self { source, encoding, held: Vec::new(), exhausted: false, after_cr: false, gzip_limit }
    }

    /// Whether the bytes come through as they are.
    pub fn is_binary(&self) -> bool {
        matches!(self.encoding, Encoding::Binary)
    }

    /// Fills some of `room` and says how much: nothing only at the end of the input.
    pub fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = match self.encoding {
                Encoding::Unknown => self.read_mark(room)?,
                Encoding::Utf8 | Encoding::Binary => self.read_source(room)?,
                Encoding::Utf16(unit) => self.read_utf16(room, unit)?,
            };
            let count =
                if self.is_binary() { count } else { self.unify_line_ends(&mut room[..count]) };
            if count > 0 || self.exhausted && self.held.is_empty() {
                return Ok(count);
            }
        }
    }

    fn read_source(&mut self, room: &mut [u8]) -> io::Result<usize> {
        while !self.exhausted {
            match self.source.read(room) {
                Ok(0) => self.exhausted = true,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => return result,
            }
        }
        Ok(0)
    }

    /// Settles the encoding, and returns any UTF-8 that was read along with the mark.
    fn read_mark(&mut self, room: &mut [u8]) -> io::Result<usize> {
        let mut count = 0;
        while (count < 3 || after_raw_pbm_mark(&room[..count]) == Some(&[]))
            && count < room.len()
            && !self.exhausted
        {
            count += self.read_source(&mut room[count..])?;
        }
        let opening = &room[..count];
        if let (Some(limit), [0x1f, 0x8b, ..]) = (self.gzip_limit.take(), opening) {
            let rest = std::mem::replace(&mut self.source, Box::new(io::empty()));
            let rest = rest.take(if std::mem::take(&mut self.exhausted) { 0 } else { u64::MAX });
            self.source = gzip::inflated(io::Cursor::new(opening.to_vec()).chain(rest), limit)?;
            return Ok(0);
        }
        let (encoding, mark) = match opening {
            _ if matches!(after_raw_pbm_mark(opening), Some([b'0'..=b'9' | b'#', ..])) => {
                (Encoding::Binary, 0)
            }
            [0xff, 0xfe, ..] => (Encoding::Utf16(u16::from_le_bytes), 2),
            [0xfe, 0xff, ..] => (Encoding::Utf16(u16::from_be_bytes), 2),
            [0xef, 0xbb, 0xbf, ..] => (Encoding::Utf8, 3),
            _ => (Encoding::Utf8, 0),
        };
        self.encoding = encoding;
        if let Encoding::Utf16(_) = encoding {
            self.held.extend(&room[mark..count]);
            return Ok(0);
        }
        room.copy_within(mark..count, 0);
        Ok(count - mark)
    }

    /// Broken characters come out as U+FFFD, for the reader to refuse at their place.
    fn read_utf16(&mut self, room: &mut [u8], unit: fn([u8; 2]) -> u16) -> io::Result<usize> {
        let pairs = self.held.as_chunks().0;
        let half_read = pairs.last().is_some_and(|&last| (0xd800..0xdc00).contains(&unit(last)));
        let ready = &pairs[..pairs.len() - usize::from(half_read && !self.exhausted)];
        if ready.is_empty() && !self.exhausted {
            let count = self.read_source(room)?;
            self.held.extend(&room[..count]);
            return Ok(0);
        } else if ready.is_empty() && self.held.len() == 1 {
            self.held.clear();
            return Ok(char::REPLACEMENT_CHARACTER.encode_utf8(room).len());
        }
        let (mut taken, mut count) = (0, 0);
        for decoded in char::decode_utf16(ready.iter().map(|&pair| unit(pair))) {
            let character = decoded.unwrap_or(char::REPLACEMENT_CHARACTER);
            if count + character.len_utf8() > room.len() {
                break;
            }
            count += character.encode_utf8(&mut room[count..]).len();
            taken += 2 * character.len_utf16();
        }
        self.held.drain(..taken);
        Ok(count)
    }

    /// Turns CR into LF, drops an LF that follows it, and returns the new length.
    fn unify_line_ends(&mut self, bytes: &mut [u8]) -> usize {
        let (mut from, mut to) = (0, 0);
        while from < bytes.len() {
            from += usize::from(self.after_cr && bytes[from] == b'\n');
            let cr = find(&bytes[from..], b'\r').map(|at| from + at);
            self.after_cr = cr.is_some();
            if let Some(at) = cr {
                bytes[at] = b'\n';
            }
            let end = cr.map_or(bytes.len(), |at| at + 1);
            if from != to {
                bytes.copy_within(from..end, to);
            }
            (from, to) = (end, to + end - from);
        }
        to
    }
}

/// What follows `P4` and its blanks. A size or a comment there tells an image from a title.
fn after_raw_pbm_mark(opening: &[u8]) -> Option<&[u8]> {
    let rest = opening.strip_prefix(b"P4")?;
    (!rest.first()?.is_ascii_digit()).then(|| rest.trim_ascii_start())
}
