//! Reads what Netpbm's formats share: the header, comments, and numbers in decimal.

use std::ops::RangeInclusive;

use anyhow::{Error, Result, anyhow};

use crate::format::Declarations;
use crate::format::input::{Input, LOOKAHEAD};
use crate::format::lines::first_character;
use crate::pattern::Legend;
use crate::world::{Point, Size};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ImageKind {
    Bitmap,
    Grey,
    Colour,
}

#[derive(Clone, Copy)]
pub struct ImageHeader {
    pub kind: ImageKind,
    /// The pixels are bytes, and not decimal numbers.
    pub is_raw: bool,
    pub size: Size,
    /// The value of white.
    pub most: u16,
}

impl ImageHeader {
    /// `y` counts from 0.
    pub fn cut_off(self, y: u64) -> Error {
        let row = y + 1;
        anyhow!(
            "the {} image is cut off in row {row}; copy the file again, or mend its size",
            self.size
        )
    }
}

pub struct Scanner<'i, 'a> {
    pub input: &'i mut Input<'a>,
    pub declared: Declarations,
    pub legend: Option<Legend>,
}

impl Scanner<'_, '_> {
    pub fn read_header(&mut self) -> Result<ImageHeader> {
        let (kind, is_raw) = self.read_signature()?;
        let furthest = Point::FURTHEST as u64;
        let width = self.read_number(1..=furthest, "the image's width, from 1 to 2^62")?;
        let height = self.read_number(1..=furthest, "the image's height, from 1 to 2^62")?;
        let most = match kind {
            ImageKind::Bitmap => 1,
            _ => self.read_number(1..=u16::MAX.into(), "the value of white, from 1 to 65535")?,
        };
        if is_raw {
            self.end_raw_header()?;
        }
        Ok(ImageHeader { kind, is_raw, size: Size::new(width, height), most: most as u16 })
    }

    /// Reads the blanks after an image, and refuses anything there but another image.
    pub fn end_image(&mut self, ImageHeader { is_raw, size, .. }: ImageHeader) -> Result<()> {
        // A `#` after a raw image may be surplus cells, so it is not taken for a comment.
        let next = if is_raw { self.skip_blanks()? } else { self.skip_comments()? };
        if next.is_none() || matches!(self.input.peek_bytes(2)?, [b'P', b'1'..=b'7', ..]) {
            return Ok(());
        }
        let message =
            format!("there is more than the {size} image that the header declares; mend its size");
        Err(if is_raw { anyhow!(message) } else { self.input.place().error(message) })
    }

    fn peek(&mut self) -> Result<Option<u8>> {
        Ok(self.input.peek_bytes(1)?.first().copied())
    }

    pub fn unexpected(&mut self, expected: &str) -> Error {
        let place = self.input.place();
        match self.input.peek_bytes(4) {
            Ok([]) => place.error(format_args!("the input ends; expected {expected}")),
            Ok(found) => {
                place.error(format_args!("found {}; expected {expected}", first_character(found)))
            }
            Err(error) => error,
        }
    }

    /// Returns the byte after the blanks.
    pub fn skip_blanks(&mut self) -> Result<Option<u8>> {
        while self.peek()?.is_some_and(|byte| byte.is_ascii_whitespace()) {
            self.input.skip_bytes(1);
        }
        self.peek()
    }

    /// Skips blanks too, and returns the byte that follows.
    pub fn skip_comments(&mut self) -> Result<Option<u8>> {
        while self.skip_blanks()? == Some(b'#') {
            self.read_comment()?;
        }
        self.peek()
    }

    /// Reads a comment, and stops before its line end.
    fn read_comment(&mut self) -> Result<()> {
        let place = self.input.place();
        let mut comment = Vec::new();
        while let Some(byte) = self.peek()?.filter(|byte| !b"\r\n".contains(byte)) {
            if comment.len() == LOOKAHEAD {
                return Err(place.error("found a comment over 1 MiB long; break it into lines"));
            }
            comment.push(byte);
            self.input.skip_bytes(1);
        }
        match str::from_utf8(&comment[1..]).ok().and_then(Legend::parse) {
            Some(legend) => self.legend = Some(legend),
            None => self.declared.credits.add_tagged(&comment[1..], place)?,
        }
        Ok(())
    }

    /// Reads `P1` to `P6`, and says whether the image is raw.
    fn read_signature(&mut self) -> Result<(ImageKind, bool)> {
        self.skip_blanks()?;
        let place = self.input.place();
        let digit = match *self.input.peek_bytes(2)? {
            [b'P', digit @ b'1'..=b'6', ..] => digit,
            [b'P', b'7', ..] => {
                return Err(place.error("found a PAM image; convert it with pamtopnm"));
            }
            _ => return Err(self.unexpected("P1 to P6, which opens a PBM, PGM or PPM")),
        };
        let is_raw = digit >= b'4';
        if is_raw && !self.input.is_binary() {
            return Err(place.error(format_args!(
                "a raw image follows text; give it a file of its own, starting with P{} and its size, or use --from text if this line is a title",
                char::from(digit),
            )));
        }
        self.input.skip_bytes(2);
        let kinds = [ImageKind::Bitmap, ImageKind::Grey, ImageKind::Colour];
        Ok((kinds[usize::from(digit - b'1') % 3], is_raw))
    }

    pub fn read_number(&mut self, range: RangeInclusive<u64>, expected: &str) -> Result<u64> {
        if !matches!(self.skip_comments()?, Some(b'0'..=b'9')) {
            return Err(self.unexpected(expected));
        }
        let place = self.input.place();
        let mut number = 0u64;
        while let Some(digit @ b'0'..=b'9') = self.peek()? {
            number = number.saturating_mul(10).saturating_add((digit - b'0').into());
            self.input.skip_bytes(1);
        }
        if !range.contains(&number) {
            return Err(place.error(format!("this number is out of range; expected {expected}")));
        }
        Ok(number)
    }

    /// Exactly one blank ends the header. The next byte holds cells, whatever it looks like.
    fn end_raw_header(&mut self) -> Result<()> {
        if self.peek()? == Some(b'#') {
            self.read_comment()?;
        }
        if !self.peek()?.is_some_and(|byte| byte.is_ascii_whitespace()) {
            return Err(self.unexpected("a line end, and then the rows"));
        }
        self.input.skip_bytes(1);
        Ok(())
    }
}
