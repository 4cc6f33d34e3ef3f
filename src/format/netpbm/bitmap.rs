//! Reads the rows of a PBM. The header may lie about its size, so memory is taken only as cells arrive.

use anyhow::{Context, Result, ensure};

use super::scanner::{ImageHeader, Scanner};
use crate::format::grid_builder::GridBuilder;
use crate::system::memory;
use crate::world::{Grid, low_bits};

const ROW: &str = "a row of the image";

pub fn read(scanner: &mut Scanner, header: ImageHeader) -> Result<Grid> {
    let width = header.size.width;
    let mut rows = GridBuilder::default();
    let mut row = Vec::new();
    for y in 0..header.size.height {
        let is_whole = match header.is_raw {
            true => read_raw_row(scanner, width, &mut row)?,
            false => read_plain_row(scanner, width, &mut row)?,
        };
        ensure!(is_whole, header.cut_off(y));
        rows.push(0, &mut row, width as usize)?;
    }
    rows.finish().context("the image has no cells")
}

/// Reads a row of bits, and says whether the input held all of it.
fn read_raw_row(scanner: &mut Scanner, width: u64, row: &mut Vec<u64>) -> Result<bool> {
    let mut left = width.div_ceil(8);
    while left > 0 {
        let count = left.min(4 << 10) as usize;
        memory::grow(row, count.div_ceil(8), ROW)?;
        let Some(bytes) = scanner.input.peek_bytes(count)?.get(..count) else { return Ok(false) };
        let (words, rest) = bytes.as_chunks();
        let last = std::array::from_fn(|n| rest.get(n).copied().unwrap_or(0));
        let words = words.iter().copied().chain((!rest.is_empty()).then_some(last));
        row.extend(words.map(|word| u64::from_be_bytes(word).reverse_bits()));
        scanner.input.skip_data(count);
        left -= count as u64;
    }
    if let Some(last) = row.last_mut() {
        *last &= low_bits(((width - 1) % 64 + 1) as usize);
    }
    Ok(true)
}

/// Reads a row of digits, and says whether the input held all of it.
fn read_plain_row(scanner: &mut Scanner, width: u64, row: &mut Vec<u64>) -> Result<bool> {
    let mut x = 0;
    while x < width {
        match scanner.skip_comments()? {
            Some(b'0' | b'1') => {}
            Some(_) => return Err(scanner.unexpected("0 or 1")),
            None => return Ok(false),
        }
        let mut used = 0;
        for &byte in scanner.input.peek_bytes(1)? {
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
        scanner.input.skip_bytes(used);
        scanner.input.mark_data();
    }
    Ok(true)
}
