//! Writes a grid as JSON on one line: a list of rows, each a list of 0 and 1.

use std::io::Write;

use super::Notation;
use super::notation::Separator;
use super::text::write_rows;
use crate::world::{View, WriteError};

pub fn write(out: &mut dyn Write, view: View) -> Result<(), WriteError> {
    let commas = Separator::Field { delimiter: ',', padded: false };
    out.write_all(b"[[")?;
    write_rows(out, view, &Notation::of('1', '0', commas), [b"],[", b"]]\n"])
}
