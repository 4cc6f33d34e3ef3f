//! Writes a grid as JSON on one line: a list of rows, each a list of states.

use std::io::Write;

use super::notation::Separator;
use super::text::write_rows;
use super::{Notation, Subject};
use crate::world::WriteError;

pub fn write(out: &mut dyn Write, subject: &Subject) -> Result<(), WriteError> {
    let commas = Separator::Field { delimiter: ',', padded: false };
    out.write_all(b"[[")?;
    write_rows(out, subject, &Notation::of('1', '0', commas), [b"],[", b"]]\n"])
}
