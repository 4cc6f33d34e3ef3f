//! NumPy's `.npy`: a header that gives a type and a shape, and then the numbers. An array of two
//! dimensions is a grid, and one of three is a stream of grids.

mod header;
mod read;
#[cfg(test)]
mod tests;

use std::io::Write;

pub use self::read::ArrayReader;
use super::Subject;
use super::values::write_values;
use crate::world::{Size, WriteError};

pub fn write(out: &mut dyn Write, subject: &Subject) -> Result<(), WriteError> {
    header::write(out, None, subject.view.size())?;
    write_values(out, subject, 1)
}

/// Writes grids of one size along a first axis.
pub fn write_stack<'a>(
    out: &mut dyn Write,
    size: Size,
    mut subjects: impl ExactSizeIterator<Item = Subject<'a>>,
) -> Result<(), WriteError> {
    header::write(out, Some(subjects.len()), size)?;
    subjects.try_for_each(|subject| write_values(out, &subject, 1))
}
