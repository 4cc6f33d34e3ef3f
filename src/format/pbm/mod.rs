//! Netpbm's bitmaps, with black for a live cell: plain `P1` and raw `P4` in, and raw out.

mod read;
#[cfg(test)]
mod tests;

use std::io::{self, Write};

pub use self::read::read;
use crate::format::Subject;

pub fn write(out: &mut dyn Write, subject: &Subject) -> io::Result<()> {
    let size = subject.view.size();
    let (mut words, mut bytes) = (Vec::new(), Vec::new());
    let count = usize::try_from(size.width.div_ceil(64)).unwrap_or(usize::MAX);
    words.try_reserve_exact(count)?;
    bytes.try_reserve_exact(8 * count)?;
    words.resize(count, 0);
    writeln!(out, "P4")?;
    subject.credits.write_tagged(out)?;
    writeln!(out, "{} {}", size.width, size.height)?;
    for y in 0..size.height {
        subject.view.read_row(y, &mut words);
        bytes.clear();
        // A raw row has its leftmost cell in the high bit of its first byte.
        bytes.extend(words.iter().flat_map(|word| word.reverse_bits().to_be_bytes()));
        out.write_all(&bytes[..size.width.div_ceil(8) as usize])?;
    }
    Ok(())
}
