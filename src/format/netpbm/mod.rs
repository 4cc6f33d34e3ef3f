//! Netpbm's images, which are read plain or raw and written raw. In a PBM a live cell is black, and
//! in a PGM it is white. A PPM is read as any other picture, and is drawn by `view`.

mod bitmap;
mod read;
mod scanner;
#[cfg(test)]
mod tests;

use std::io::Write;

pub use self::read::read;
use crate::format::Subject;
use crate::format::values::write_values;
use crate::system::memory;
use crate::world::WriteError;

/// It has no comment, because the readers that people write for coursework allow none.
pub fn write_pgm(out: &mut dyn Write, subject: &Subject) -> Result<(), WriteError> {
    let size = subject.view.size();
    writeln!(out, "P5\n{} {}\n255", size.width, size.height)?;
    write_values(out, subject, 255)
}

pub fn write_pbm(out: &mut dyn Write, subject: &Subject) -> Result<(), WriteError> {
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
