//! Turns a file's bytes into UTF-8 with LF line ends, however it was saved.
//!
//! Only this file knows about encodings. It undoes gzip, byte order marks, UTF-16, CR and CRLF.

use std::io::{self, Cursor, ErrorKind, Read};

use super::gzip;
use super::{LONG_BLOCK, SHORT_BLOCK, find};
use crate::format::limits::most_inflated;

/// A read must offer this much room, so that any character fits.
pub const LEAST_ROOM: usize = 16;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub const PNG_SIGNATURE: &[u8] = b"\x89PNG";
pub const GIF_SIGNATURES: [&[u8]; 2] = [b"GIF87a", b"GIF89a"];
pub const NPY_SIGNATURE: &[u8] = b"\x93NUMPY";

type ByteSource<'a> = Box<dyn Read + Send + 'a>;

#[derive(Clone, Copy)]
enum Content {
    Text,
    /// An image or an array, whose bytes are not characters.
    Binary,
}

pub struct Decoder<'a> {
    source: ByteSource<'a>,
    /// This is `None` until the first read.
    content: Option<Content>,
    /// The start of what may be a byte order mark, which the last read cut in two.
    unfinished: Vec<u8>,
    after_cr: bool,
    /// How many byte order marks to drop after the first. Joining files with `cat` leaves them.
    /// The default is none, because in SGF's other encodings those bytes are text.
    pub(super) marks_to_drop: u64,
}

impl<'a> Decoder<'a> {
    pub fn new(source: ByteSource<'a>) -> Self {
        let source = Box::new(Fused(Some(source)));
        Self { source, content: None, unfinished: Vec::new(), after_cr: false, marks_to_drop: 0 }
    }

    /// Whether the bytes come through as they are.
    pub fn is_binary(&self) -> bool {
        matches!(self.content, Some(Content::Binary))
    }

    /// Fills some of `room` and says how much, which is 0 only at the end of the input.
    pub fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        loop {
            let (count, is_last) = match self.content {
                None => {
                    self.content = Some(self.detect_content(room)?);
                    continue;
                }
                Some(Content::Binary) => return self.source.read(room),
                Some(Content::Text) => self.read_whole_marks(room)?,
            };
            let count = self.unify_line_ends(&mut room[..count]);
            let count = self.drop_marks(&mut room[..count]);
            if count > 0 || is_last {
                return Ok(count);
            }
        }
    }

    /// Looks at the first bytes and moves past any mark. Only one layer of gzip is undone.
    fn detect_content(&mut self, room: &mut [u8]) -> io::Result<Content> {
        let mut opening = self.read_opening(room)?;
        if opening.starts_with(&[0x1f, 0x8b]) {
            self.source = gzip::inflated(self.source_after(opening), most_inflated())?;
            opening = self.read_opening(room)?;
        }
        if let [0xff, 0xfe, ..] | [0xfe, 0xff, ..] = opening {
            self.source = from_utf16(self.source_after(opening), opening)?;
            return Ok(Content::Text);
        }
        let (content, rest) = match is_binary(opening) {
            Some(true) => (Content::Binary, opening),
            _ => (Content::Text, opening.strip_prefix(BYTE_ORDER_MARK).unwrap_or(opening)),
        };
        self.source = self.source_after(rest);
        Ok(content)
    }

    /// Reads enough to tell the encoding.
    fn read_opening<'r>(&mut self, room: &'r mut [u8]) -> io::Result<&'r [u8]> {
        let mut count = 0;
        while (count < 3 || is_binary(&room[..count]).is_none()) && count < room.len() {
            match self.source.read(&mut room[count..])? {
                0 => break,
                more => count += more,
            }
        }
        Ok(&room[..count])
    }

    /// Takes the source, with `bytes` put back in front of it.
    fn source_after(&mut self, bytes: &[u8]) -> ByteSource<'a> {
        let rest = std::mem::replace(&mut self.source, Box::new(io::empty()));
        Box::new(Cursor::new(bytes.to_vec()).chain(rest))
    }

    /// Reads, but keeps for next time any last bytes that may start a byte order mark. Returns how
    /// many bytes are left in `room`, and whether the input has ended.
    fn read_whole_marks(&mut self, room: &mut [u8]) -> io::Result<(usize, bool)> {
        let start = self.unfinished.len();
        room[..start].copy_from_slice(&self.unfinished);
        let end = start + self.source.read(&mut room[start..])?;
        let is_last = end == start;
        let whole = match room[..end] {
            [.., 0xef] if !is_last => end - 1,
            [.., 0xef, 0xbb] if !is_last => end - 2,
            _ => end,
        };
        self.unfinished = room[whole..end].to_vec();
        Ok((whole, is_last))
    }

    /// Turns CR into LF, drops an LF that follows it, and returns the new length.
    fn unify_line_ends(&mut self, bytes: &mut [u8]) -> usize {
        if !self.after_cr && find::<LONG_BLOCK>(bytes, b'\r').is_none() {
            return bytes.len();
        }
        let (mut from, mut to) = (0, 0);
        while from < bytes.len() {
            from += usize::from(self.after_cr && bytes[from] == b'\n');
            let cr = find::<SHORT_BLOCK>(&bytes[from..], b'\r').map(|at| from + at);
            self.after_cr = cr.is_some();
            if let Some(at) = cr {
                bytes[at] = b'\n';
            }
            let end = cr.map_or(bytes.len(), |at| at + 1);
            bytes.copy_within(from..end, to);
            (from, to) = (end, to + end - from);
        }
        to
    }

    /// Closes up the gaps that the marks leave, and returns the new length.
    fn drop_marks(&mut self, bytes: &mut [u8]) -> usize {
        if find::<LONG_BLOCK>(bytes, BYTE_ORDER_MARK[0]).is_none() {
            return bytes.len();
        }
        let (mut from, mut to) = (0, 0);
        while from < bytes.len() {
            if self.marks_to_drop > 0 && bytes[from..].starts_with(BYTE_ORDER_MARK) {
                from += BYTE_ORDER_MARK.len();
                self.marks_to_drop -= 1;
            } else {
                bytes[to] = bytes[from];
                (from, to) = (from + 1, to + 1);
            }
        }
        to
    }
}

/// Gives `source` as UTF-8, without the byte order mark that `opening` starts with.
/// A broken character comes out as U+FFFD, which a reader then refuses at its place.
#[cfg(feature = "extras")]
fn from_utf16<'a>(source: ByteSource<'a>, opening: &[u8]) -> io::Result<ByteSource<'a>> {
    // The encoding is named because the crate does not detect it in a file that has only the mark.
    let encoding = encoding_rs::Encoding::for_bom(opening).map(|(encoding, _)| encoding);
    Ok(Box::new(encoding_rs_io::DecodeReaderBytesBuilder::new().encoding(encoding).build(source)))
}

#[cfg(not(feature = "extras"))]
fn from_utf16<'a>(_: ByteSource<'a>, _: &[u8]) -> io::Result<ByteSource<'a>> {
    Err(io::Error::other(
        "UTF-16 needs the feature 'extras', which this build lacks; save the file as UTF-8",
    ))
}

/// Whether an input that opens so is binary. This is `None` if more must be read to tell.
fn is_binary(opening: &[u8]) -> Option<bool> {
    let signatures = [PNG_SIGNATURE, GIF_SIGNATURES[0], GIF_SIGNATURES[1], NPY_SIGNATURE];
    match opening {
        // In a raw Netpbm image, a blank and then a size or a comment tell it from a title.
        [b'P', b'4'..=b'6', rest @ ..] if !rest.first()?.is_ascii_digit() => {
            Some(matches!(rest.trim_ascii_start().first()?, b'0'..=b'9' | b'#'))
        }
        _ if signatures.iter().any(|signature| opening.starts_with(signature)) => Some(true),
        _ if signatures.iter().any(|signature| signature.starts_with(opening)) => None,
        _ => Some(false),
    }
}

/// A source that is not asked again once it has ended, because a terminal would wait for more.
struct Fused<'a>(Option<ByteSource<'a>>);

impl Read for Fused<'_> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        while let Some(source) = &mut self.0 {
            match source.read(room) {
                Ok(0) => self.0 = None,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                result => return result,
            }
        }
        Ok(0)
    }
}

/// Reads a byte of a comment that is not UTF-8. The older collections were typed in this encoding.
pub fn from_windows_1252(byte: u8) -> char {
    const FROM_128: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    let special = byte.checked_sub(128).and_then(|n| FROM_128.chars().nth(n.into()));
    special.unwrap_or(byte.into())
}
