//! Gathers rows of states as planes of bits, which is how `Cells` holds them.

use anyhow::{Context, Result};

use crate::format::grid_builder::GridBuilder;
use crate::format::notation::Symbol;
use crate::format::text::run::Spelling;
use crate::format::text::symbols::Key;
use crate::system::memory;
use crate::world::{Cells, Layer, Place, Size, or_bits_at};

/// The rows so far, and the one that is being read.
#[derive(Default)]
struct Plane {
    rows: GridBuilder,
    row: Vec<u64>,
}

/// The first plane has the live cells, and the rest have the binary digits of each state less one.
pub struct Planes(Vec<Plane>);

impl Planes {
    pub fn new(states: u16) -> Self {
        Self((0..=Cells::digits_for(states)).map(|_| Plane::default()).collect())
    }

    pub fn height(&self) -> usize {
        self.0[0].rows.height()
    }

    /// Makes room for the present row to reach this width.
    #[inline]
    pub fn reserve(&mut self, width: usize, place: Place) -> Result<()> {
        for Plane { row, .. } in &mut self.0 {
            let more = (width / 64 + 1).saturating_sub(row.len());
            if more > 0 {
                memory::grow(row, more, "this row").context(place)?;
                row.resize(row.len() + more, 0);
            }
        }
        Ok(())
    }

    #[inline]
    pub fn set(&mut self, x: usize, state: u8) {
        let bits = u32::from(state.saturating_sub(1)) << 1 | u32::from(state > 0);
        for (place, plane) in self.0.iter_mut().enumerate() {
            plane.row[x / 64] |= u64::from(bits >> place & 1) << (x % 64);
        }
    }

    /// Reads a run of cells from column `x` on. Returns their number and where their text ends.
    #[inline]
    pub fn take_run(&mut self, x: usize, spelling: &Spelling, text: &[u8]) -> (usize, usize) {
        let mut cells = 0;
        let end = spelling.take(text, |bits, count| {
            or_bits_at(&mut self.0[0].row, x + cells, bits);
            cells += count;
        });
        (cells, end)
    }

    /// Takes the whole of the present row, if it is one run. Gives the number of its cells.
    #[inline]
    pub fn take_whole_row(&mut self, spelling: &Spelling, text: &[u8]) -> Option<usize> {
        let row = &mut self.0[0].row;
        let mut cells = 0;
        let is_whole = spelling.take_line(text, |bits, count| {
            or_bits_at(row, cells, bits);
            cells += count;
        });
        if !is_whole {
            row[..=cells / 64].fill(0);
        }
        is_whole.then_some(cells)
    }

    /// The column after the last live cell of the present row.
    pub fn live_width(&self) -> usize {
        let row = &self.0[0].row;
        let last = row.iter().rposition(|&word| word != 0);
        last.map_or(0, |at| 64 * (at + 1) - row[at].leading_zeros() as usize)
    }

    pub fn clear_row(&mut self) {
        self.0.iter_mut().for_each(|plane| plane.row.clear());
    }

    /// Fails if `count` more rows of this width would exceed a size limit or the memory budget.
    pub fn check(&self, count: usize, width: usize, place: Place) -> Result<()> {
        self.0[0].rows.check_text(count, width, place)
    }

    /// Adds `gap` dead rows, and then the present one.
    pub fn end_row(&mut self, gap: usize, width: usize, place: Place) -> Result<()> {
        self.check(gap + 1, width, place)?;
        self.reserve(width - 1, place)?;
        self.0
            .iter_mut()
            .try_for_each(|plane| plane.rows.push(gap, &mut plane.row, width))
            .context(place)
    }

    /// This is `None` if there are no rows.
    pub fn finish(self) -> Option<(Cells, Size)> {
        let grids =
            Option::<Vec<_>>::from_iter(self.0.into_iter().map(|plane| plane.rows.finish()))?;
        let size = grids[0].size();
        Some((Cells::of_layers(grids.into_iter().map(Layer::Grid)), size))
    }
}

/// How a run of the key's symbols is spelled, with this gap after each.
pub fn spelling(key: &Key, gap: &[u8]) -> Option<Spelling> {
    let symbols = key.symbols.each_ref().map(|it| it.as_ref().map_or(&[][..], Symbol::as_bytes));
    Spelling::new(symbols, gap)
}
