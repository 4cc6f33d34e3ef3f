//! Reads the grids of an array, one at a time.

use anyhow::{Context, Result, bail, ensure};

use super::header::{self, Header, NumberKind, NumberType};
use crate::format::input::{Input, NPY_SIGNATURE};
use crate::format::values::{BadValue, ValueGrid};
use crate::format::{Document, Format, ReadOptions};
use crate::world::{Cells, Grid, Layer, Orientation, Point, Rect, Size, Stop};

const WRITTEN_TYPE: NumberType =
    NumberType { kind: NumberKind::Unsigned, bytes: 1, is_big_endian: false };

#[derive(Default)]
pub struct ArrayReader {
    /// The array that has grids still to be read.
    array: Option<Array>,
}

struct Array {
    header: Header,
    grids_read: u64,
    /// An array that is stored by columns mixes its grids, so it is read whole. Here they take
    /// turns, row by row.
    interleaved: Option<Cells>,
    /// Whether writing the cells back would give the same numbers in the same type.
    is_as_written: bool,
}

impl ArrayReader {
    pub fn goes_on(&self) -> bool {
        self.array.is_some()
    }

    pub fn read(&mut self, input: &mut Input, options: ReadOptions) -> Result<Document> {
        let mut array = match self.array.take() {
            Some(array) => array,
            None => Array::new(header::read(input)?),
        };
        let Header { grids, size, .. } = array.header;
        let cells = array.read_grid(input, options.states.unwrap_or(2))?;
        let mut document = Document::of_grid(cells, size);
        document.format = Format::Npy;
        document.in_stream = grids.is_some();
        if !array.is_as_written {
            document.annotations.lose("type of number or live value");
        }
        if array.grids_read < grids.unwrap_or(1) {
            self.array = Some(array);
        } else {
            let rest = input.peek_bytes(NPY_SIGNATURE.len())?;
            ensure!(
                rest.is_empty() || rest.starts_with(NPY_SIGNATURE),
                "there is more than the array that the header declares; save it again with numpy.save"
            );
        }
        Ok(document)
    }
}

impl Array {
    fn new(header: Header) -> Self {
        Self {
            is_as_written: header.number == WRITTEN_TYPE,
            header,
            grids_read: 0,
            interleaved: None,
        }
    }

    fn read_grid(&mut self, input: &mut Input, states: u16) -> Result<Cells> {
        let Header { is_by_columns, grids, size, .. } = self.header;
        let count = grids.unwrap_or(1);
        let cells = if is_by_columns {
            let interleaved = match self.interleaved.take() {
                Some(cells) => cells,
                None => {
                    let rows = size.height.saturating_mul(count);
                    let stored = Size::new(rows, size.width);
                    let cells = self.read_values(input, stored, states)?;
                    let whole = Rect::new(Point::ORIGIN, stored);
                    cells.oriented(Orientation::DIAGONAL, whole, Point::ORIGIN)?
                }
            };
            match count {
                1 => interleaved,
                _ => every_nth_row(
                    self.interleaved.insert(interleaved),
                    size,
                    count,
                    self.grids_read,
                )?,
            }
        } else {
            self.read_values(input, size, states)?
        };
        self.grids_read += 1;
        Ok(cells)
    }

    /// Reads so many rows and columns of numbers, as they are stored.
    fn read_values(&mut self, input: &mut Input, size: Size, states: u16) -> Result<Cells> {
        let number = self.header.number;
        let mut grid = ValueGrid::new(size, states)?;
        while let cells @ 1.. = grid.next_piece() {
            let length = cells * number.bytes;
            let bytes = input.peek_bytes(length)?.get(..length).with_context(|| {
                let index = self.index(grid.next_cell());
                format!("the array is cut off at or soon after {index}; copy the file again")
            })?;
            if let Err(bad) = number.push(bytes, &mut grid) {
                bail!(bad.error(&self.index(bad.at), "save two values, as 'array > 0.5' has"));
            }
            input.skip_data(length);
        }
        self.is_as_written &= grid.live_value().is_none_or(|value| value == 1.0);
        Ok(grid.finish())
    }

    /// Spells the index by which NumPy knows the number that is stored at this place.
    fn index(&self, stored: Point) -> String {
        let Header { is_by_columns, grids, .. } = self.header;
        let (x, y) = (stored.x as u64, stored.y as u64);
        let count = grids.unwrap_or(1);
        let (grid, row, column) =
            if is_by_columns { (x % count, x / count, y) } else { (self.grids_read, y, x) };
        match grids {
            Some(_) => format!("element [{grid}, {row}, {column}]"),
            None => format!("element [{row}, {column}]"),
        }
    }
}

/// Makes a grid of the rows `first`, `first + step` and so on.
fn every_nth_row(cells: &Cells, size: Size, step: u64, first: u64) -> Result<Cells, Stop> {
    let whole = Rect::new(Point::ORIGIN, Size::new(size.width, size.height * step));
    let layers = cells.layers().map(|layer| {
        let mut grid = Grid::new(size)?;
        for y in 0..size.height {
            layer.view(whole).read_row(first + y * step, grid.row_mut(y as usize));
        }
        Ok(Layer::Grid(grid))
    });
    Ok(Cells::of_layers(layers.collect::<Result<Vec<_>, Stop>>()?))
}

impl NumberType {
    fn push(self, bytes: &[u8], grid: &mut ValueGrid) -> Result<(), BadValue> {
        match (self.kind, self.bytes) {
            (NumberKind::Boolean | NumberKind::Unsigned, 1) => grid.push_bytes(bytes),
            (_, 1) => grid.push(self.values::<1>(bytes)),
            (_, 2) => grid.push(self.values::<2>(bytes)),
            (_, 4) => grid.push(self.values::<4>(bytes)),
            _ => grid.push(self.values::<8>(bytes)),
        }
    }

    fn values<const BYTES: usize>(self, bytes: &[u8]) -> impl Iterator<Item = f64> {
        let spare_bits = 64 - 8 * BYTES;
        bytes.as_chunks::<BYTES>().0.iter().map(move |number| {
            let mut padded = [0; 8];
            padded[..BYTES].copy_from_slice(number);
            let bits = match self.is_big_endian {
                true => u64::from_be_bytes(padded) >> spare_bits,
                false => u64::from_le_bytes(padded),
            };
            match (self.kind, BYTES) {
                (NumberKind::Boolean | NumberKind::Unsigned, _) => bits as f64,
                (NumberKind::Signed, _) => ((bits << spare_bits) as i64 >> spare_bits) as f64,
                (NumberKind::Float, 2) => half_float(bits as u16),
                (NumberKind::Float, 4) => f32::from_bits(bits as u32).into(),
                (NumberKind::Float, _) => f64::from_bits(bits),
            }
        })
    }
}

/// Decodes a float of 16 bits: a sign, five of exponent and ten of fraction.
fn half_float(bits: u16) -> f64 {
    let fraction = f64::from(bits & 0x3ff) / 1024.0;
    let magnitude = match bits >> 10 & 0x1f {
        0 => fraction / 16384.0,
        0x1f if fraction == 0.0 => f64::INFINITY,
        0x1f => f64::NAN,
        exponent => (1.0 + fraction) * f64::from(1u32 << exponent) / 32768.0,
    };
    if bits >> 15 == 1 { -magnitude } else { magnitude }
}
