//! The header of an array, which is a Python literal such as
//! `{'descr': '<f8', 'fortran_order': False, 'shape': (13, 21), }`.
//!
//! Only the plain types can be cells, so no general parser of literals is needed. The crates that
//! have one need a C compiler, and trust the sizes that a file states.

use std::io::{self, Write};

use anyhow::{Context, Result, bail, ensure};

use crate::format::input::{Input, NPY_SIGNATURE};
use crate::world::{Size, excerpt};

/// NumPy itself refuses a header of over 10,000 bytes.
const LONGEST_HEADER: usize = 1 << 16;

const CUT_OFF: &str = "the array is cut off in its header; copy the file again";
const DAMAGED: &str = "the array's header is damaged; save it again with numpy.save";

pub struct Header {
    pub number: NumberType,
    /// The first axis changes fastest, as in Fortran.
    pub is_by_columns: bool,
    /// The length of the first of three axes.
    pub grids: Option<u64>,
    pub size: Size,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct NumberType {
    pub kind: NumberKind,
    pub bytes: usize,
    pub is_big_endian: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NumberKind {
    Boolean,
    Unsigned,
    Signed,
    Float,
}

pub fn read(input: &mut Input) -> Result<Header> {
    let opening = input.peek_bytes(12)?;
    let versioned =
        opening.strip_prefix(NPY_SIGNATURE).context("this is no .npy file; leave out --from")?;
    let (start, length) = match *versioned {
        [1, _, a, b, ..] => (10, u16::from_le_bytes([a, b]).into()),
        [2 | 3, _, a, b, c, d, ..] => (12, u32::from_le_bytes([a, b, c, d]) as usize),
        [] | [1..=3, ..] => bail!(CUT_OFF),
        [version, ..] => bail!("found version {version} of .npy, and life reads 1 to 3"),
    };
    ensure!(length <= LONGEST_HEADER, DAMAGED);
    let text = input.peek_bytes(start + length)?.get(start..start + length).context(CUT_OFF)?;
    let header = parse(&String::from_utf8_lossy(text))?;
    input.skip_data(start + length);
    Ok(header)
}

fn parse(text: &str) -> Result<Header> {
    let text = text.replace('"', "'").replace(char::is_whitespace, "");
    let after = |key: &str| Some(text.split_once(&format!("'{key}':"))?.1);
    let between = |key, open, close| Some(after(key)?.strip_prefix(open)?.split_once(close)?.0);
    let is_records = after("descr").is_some_and(|value| value.starts_with('['));
    ensure!(!is_records, "found an array of records; save the one field that has the cells");
    let number = number_type(between("descr", '\'', '\'').context(DAMAGED)?)?;
    let is_by_columns = match after("fortran_order") {
        Some(value) if value.starts_with("True") => true,
        Some(value) if value.starts_with("False") => false,
        _ => bail!(DAMAGED),
    };
    let shape = between("shape", '(', ')').context(DAMAGED)?;
    // Python 2 wrote an L after a long integer.
    let lengths = shape.split_terminator(',').map(|length| length.trim_end_matches('L').parse());
    let lengths: Vec<u64> = lengths.collect::<Result<_, _>>().ok().context(DAMAGED)?;
    let shape = excerpt(shape);
    let (grids, height, width) = match lengths[..] {
        [height, width] => (None, height, width),
        [grids, height, width] => (Some(grids), height, width),
        _ => bail!(
            "found an array of shape ({shape}); reshape it to rows and columns, or to grids, rows and columns"
        ),
    };
    ensure!(!lengths.contains(&0), "an array of shape ({shape}) has no cells");
    Ok(Header { number, is_by_columns, grids, size: Size::new(width, height) })
}

/// Parses a type such as `<f8`: the byte order, a letter for the kind, and the bytes.
fn number_type(text: &str) -> Result<NumberType> {
    let (kind, bytes) = match text.trim_start_matches(['<', '>', '|', '=']).as_bytes() {
        b"b1" | b"?" => (NumberKind::Boolean, b'1'),
        &[b'u', bytes @ (b'1' | b'2' | b'4' | b'8')] => (NumberKind::Unsigned, bytes),
        &[b'i', bytes @ (b'1' | b'2' | b'4' | b'8')] => (NumberKind::Signed, bytes),
        &[b'f', bytes @ (b'2' | b'4' | b'8')] => (NumberKind::Float, bytes),
        [b'O', ..] => bail!(
            "found an array of Python objects, which life never unpickles; save it with astype('uint8')"
        ),
        _ => bail!(
            "found an array of type '{}'; expected booleans, integers or floats of up to 64 bits, as astype('uint8') makes",
            excerpt(text)
        ),
    };
    Ok(NumberType { kind, bytes: (bytes - b'0').into(), is_big_endian: text.starts_with('>') })
}

/// Writes the header of an array of `uint8`, to the byte as `numpy.save` does.
pub fn write(out: &mut dyn Write, grids: Option<usize>, size: Size) -> io::Result<()> {
    /// The numbers start at byte 128, which leaves room for any shape.
    const TEXT_BYTES: u16 = 118;
    let first_axis = grids.map(|grids| format!("{grids}, ")).unwrap_or_default();
    let Size { width, height } = size;
    let shape = format!("({first_axis}{height}, {width})");
    let text = format!("{{'descr': '|u1', 'fortran_order': False, 'shape': {shape}, }}");
    out.write_all(&[NPY_SIGNATURE, &[1, 0], &TEXT_BYTES.to_le_bytes()].concat())?;
    writeln!(out, "{text:0$}", usize::from(TEXT_BYTES) - 1)
}
