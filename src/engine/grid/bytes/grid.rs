//! A grid of states, inside a ring of *ghost* cells that stand for what lies beyond its edges.

use crate::engine::kernel::{Aligned, VECTOR_BYTES};
use crate::system::memory::OutOfMemory;
use crate::world::{Cells, Grid, Layer, Point, Rect, Size, Stop, Summary};

/// From this width on, each row is padded to whole vectors, so that the next is aligned too. That
/// takes at most 7% more memory.
const WIDE: u64 = 1000;

pub struct ByteGrid {
    pub size: Size,
    /// The distance from one row to the next.
    pub stride: usize,
    pub states: Aligned<u8>,
}

impl ByteGrid {
    fn stride_for(width: u64) -> u128 {
        (u128::from(width) + 2).next_multiple_of(if width < WIDE {
            1
        } else {
            VECTOR_BYTES as u128
        })
    }

    pub fn bytes_for(Size { width, height }: Size) -> u128 {
        let rows = Self::stride_for(width).saturating_mul(u128::from(height) + 2);
        rows.min(u128::MAX / 4) + VECTOR_BYTES as u128
    }

    pub fn new(size: Size) -> Result<Self, OutOfMemory> {
        let states = Aligned::zeroed(Self::bytes_for(size).try_into().unwrap_or(usize::MAX))?;
        Ok(Self { size, stride: Self::stride_for(size.width) as usize, states })
    }

    pub fn of(cells: &Cells, size: Size) -> Result<Self, OutOfMemory> {
        let mut grid = Self::new(size)?;
        let first = grid.index(Point::ORIGIN);
        cells.copy_states(
            Rect::new(Point::ORIGIN, size),
            &mut grid.states[first..],
            grid.stride,
        )?;
        Ok(grid)
    }

    pub fn try_clone(&self) -> Result<Self, OutOfMemory> {
        let mut copy = Self::new(self.size)?;
        copy.states.copy_from_slice(&self.states);
        Ok(copy)
    }

    /// Gives the index of a cell, which may be a ghost.
    #[inline(always)]
    pub fn index(&self, cell: Point) -> usize {
        (cell.y + 1) as usize * self.stride + (cell.x + VECTOR_BYTES as i64) as usize
    }

    #[inline(always)]
    pub fn row(&self, y: usize) -> &[u8] {
        &self.states[self.index(Point::new(0, y as i64))..][..self.size.width as usize]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, y: usize) -> &mut [u8] {
        let start = self.index(Point::new(0, y as i64));
        &mut self.states[start..][..self.size.width as usize]
    }

    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.size.height as usize).map(|y| self.row(y))
    }

    pub fn summary(&self) -> Summary {
        let mut population = 0;
        let mut columns = vec![0; self.stride];
        let mut rows = None;
        for (y, row) in (0..).zip(self.rows()) {
            // Counting in bytes lets the compiler use whole vectors.
            let count =
                |part: &[u8]| part.iter().fold(0u8, |count, &state| count + u8::from(state != 0));
            let live: u64 = row.chunks(128).map(|part| u64::from(count(part))).sum();
            if live > 0 {
                population += u128::from(live);
                rows = Some((rows.map_or(y, |(top, _)| top), y));
                columns.iter_mut().zip(row).for_each(|(seen, state)| *seen |= state);
            }
        }
        let sides = columns
            .iter()
            .position(|&seen| seen != 0)
            .zip(columns.iter().rposition(|&seen| seen != 0));
        let live_box = sides.zip(rows).map(|((left, right), (top, bottom))| {
            Rect::spanning(Point::new(left as i64, top), Point::new(right as i64, bottom))
        });
        Summary { population, live_box }
    }

    /// Converts the grid to the cells of a rule that has this number of `states`.
    pub fn to_cells(&self, states: u16) -> Result<Cells, Stop> {
        let live = self.layer(|state| u8::from(state != 0));
        let digit = |place| self.layer(move |state| state.saturating_sub(1) >> place & 1);
        let layers = [live].into_iter().chain((0..Cells::digits_for(states)).map(digit));
        Ok(Cells::of_layers(layers.collect::<Result<Vec<_>, _>>()?))
    }

    fn layer(&self, bit: impl Fn(u8) -> u8) -> Result<Layer, Stop> {
        let mut grid = Grid::new(self.size)?;
        for (y, row) in self.rows().enumerate() {
            for (word, states) in grid.row_mut(y).iter_mut().zip(row.chunks(64)) {
                let mut bits = [0; 64];
                bits.iter_mut().zip(states).for_each(|(to, &state)| *to = bit(state));
                // The product has the low bit of every byte in its top byte.
                let pack =
                    |&eight| u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
                *word = bits.as_chunks().0.iter().rfold(0, |word, eight| word << 8 | pack(eight));
            }
        }
        Ok(Layer::Grid(grid))
    }
}
