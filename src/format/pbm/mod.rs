//! Netpbm's bitmaps, with black for a live cell. Plain `P1` and raw `P4` are read, and raw is
//! written.

mod read;
#[cfg(test)]
mod tests;

use std::io::Write;

pub use self::read::read;
use crate::format::Subject;
use crate::system::memory;
use crate::world::WriteError;

pub fn write(out: &mut dyn Write, subject: &Subject) -> Result<(), WriteError> {
    let size = subject.view.size();
    let mut words = memory::filled(0, size.width.div_ceil(64).into(), "a row")?;
    let mut bytes = Vec::new();
    memory::grow(&mut bytes, 8 * words.len(), "a row")?;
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
