//! Reads a PBM image. The header may lie about its size, so memory is taken only as cells arrive.

use anyhow::{Context, Error, Result, anyhow, bail};

use crate::format::grid_builder::GridBuilder;
use crate::format::input::{Input, LOOKAHEAD};
use crate::format::lines::first_character;
use crate::format::{Declarations, Document, Format};
use crate::system::memory;
use crate::world::{Cells, Point, Size, low_bits};

const PAM: &str = "found a PAM image; make it a PBM with pamthreshold and pamtopnm";
const ROW: &str = "a row of the image";

/// Reads one image, and the blanks after it.
pub fn read(input: &mut Input) -> Result<Document> {
    let mut image = ImageReader { input, declared: Declarations::default() };
    let is_raw = image.read_signature()?;
    let size = Size::new(image.read_side("width")?, image.read_side("height")?);
    if is_raw {
        image.end_raw_header()?;
    }
    let mut rows = GridBuilder::default();
    let mut row = Vec::new();
    for y in 0..size.height {
        let is_whole = match is_raw {
            true => image.read_raw_row(size.width, &mut row)?,
            false => image.read_plain_row(size.width, &mut row)?,
        };
        if !is_whole {
            let row = y + 1;
            bail!(
                "the {size} image is cut off in row {row}; copy the file again, or mend its size"
            );
        }
        rows.push(0, &mut row, size.width as usize)?;
    }
    // A `#` after a raw image may be surplus cells, so it is not taken for a comment.
    let next = if is_raw { image.skip_blanks()? } else { image.skip_comments()? };
    if next.is_some() && !matches!(image.input.peek_bytes(2)?, [b'P', b'1'..=b'7', ..]) {
        let message =
            format!("there is more than the {size} image that the header declares; mend its size");
        return Err(if is_raw { anyhow!(message) } else { image.input.place().error(message) });
    }
    let grid = rows.finish().context("the image has no cells")?;
    let frame = Some(grid.view().window());
    Ok(Document { frame, ..image.declared.into_document(Format::Pbm, Cells::from(grid)) })
}

struct ImageReader<'i, 'a> {
    input: &'i mut Input<'a>,
    declared: Declarations,
}

impl ImageReader<'_, '_> {
    fn peek(&mut self) -> Result<Option<u8>> {
        Ok(self.input.peek_bytes(1)?.first().copied())
    }

    fn unexpected(&mut self, expected: &str) -> Error {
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
    fn skip_blanks(&mut self) -> Result<Option<u8>> {
        while self.peek()?.is_some_and(|byte| byte.is_ascii_whitespace()) {
            self.input.skip_bytes(1);
        }
        self.peek()
    }

    /// Skips blanks too, and returns the byte that follows.
    fn skip_comments(&mut self) -> Result<Option<u8>> {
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
        self.declared.credits.add_tagged(&comment[1..], place)
    }

    /// Reads `P1` or `P4`, and says whether the image is raw.
    fn read_signature(&mut self) -> Result<bool> {
        self.skip_blanks()?;
        let place = self.input.place();
        let is_binary = self.input.is_binary();
        let is_raw = match self.input.peek_bytes(2)? {
            [b'P', b'1', ..] => false,
            [b'P', b'4', ..] if is_binary => true,
            [b'P', b'4', ..] => {
                return Err(place.error("a raw image follows text; give it a file of its own, starting with P4 and its size"));
            }
            [b'P', b'7', ..] => return Err(place.error(PAM)),
            [b'P', b'2'..=b'6', ..] => {
                return Err(place.error("this image is grey or coloured; make it a PBM with ppmtopgm and pgmtopbm, or use --from text if this line is a title"));
            }
            _ => return Err(self.unexpected("P1 or P4, which opens a PBM")),
        };
        self.input.skip_bytes(2);
        Ok(is_raw)
    }

    fn read_side(&mut self, name: &str) -> Result<u64> {
        let expected = format!("the image's {name}, from 1 to 2^62");
        if !matches!(self.skip_comments()?, Some(b'0'..=b'9')) {
            return Err(self.unexpected(&expected));
        }
        let place = self.input.place();
        let mut side = 0u64;
        while let Some(digit @ b'0'..=b'9') = self.peek()? {
            side = side.saturating_mul(10).saturating_add((digit - b'0').into());
            self.input.skip_bytes(1);
        }
        if !(1..=Point::FURTHEST as u64).contains(&side) {
            return Err(place.error(format!("this number is out of range; expected {expected}")));
        }
        Ok(side)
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

    /// Reads a row of bits, and says whether the input held all of it.
    fn read_raw_row(&mut self, width: u64, row: &mut Vec<u64>) -> Result<bool> {
        let mut left = width.div_ceil(8);
        while left > 0 {
            let count = left.min(4 << 10) as usize;
            memory::grow(row, count.div_ceil(8), ROW)?;
            let Some(bytes) = self.input.peek_bytes(count)?.get(..count) else { return Ok(false) };
            let (words, rest) = bytes.as_chunks();
            let last = std::array::from_fn(|n| rest.get(n).copied().unwrap_or(0));
            let words = words.iter().copied().chain((!rest.is_empty()).then_some(last));
            row.extend(words.map(|word| u64::from_be_bytes(word).reverse_bits()));
            self.input.skip_bytes(count);
            self.input.mark_data();
            left -= count as u64;
        }
        if let Some(last) = row.last_mut() {
            *last &= low_bits(((width - 1) % 64 + 1) as usize);
        }
        Ok(true)
    }

    /// Reads a row of digits, and says whether the input held all of it.
    fn read_plain_row(&mut self, width: u64, row: &mut Vec<u64>) -> Result<bool> {
        let mut x = 0;
        while x < width {
            match self.skip_comments()? {
                Some(b'0' | b'1') => {}
                Some(_) => return Err(self.unexpected("0 or 1")),
                None => return Ok(false),
            }
            let mut used = 0;
            for &byte in self.input.peek_bytes(1)? {
                match byte {
                    b'0' | b'1' if x < width => {
                        if x % 64 == 0 {
                            memory::grow(row, 1, ROW)?;
                            row.push(0);
                        }
                        row[(x / 64) as usize] |= u64::from(byte & 1) << (x % 64);
                        x += 1;
                    }
                    b' ' | b'\n' => {}
                    _ => break,
                }
                used += 1;
            }
            self.input.skip_bytes(used);
            self.input.mark_data();
        }
        Ok(true)
    }
}
