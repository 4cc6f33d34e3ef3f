//! The cells of one piece, or of one in each lane of a vector.
//!
//! With its halo a piece is 16x16 cells, in four words. Word `n` holds the rows `n`, `n + 4`, `n + 8`
//! and `n + 12`, so the rows above and below a word's are in the words beside it, as the kernel
//! wants them. Two more words repeat the cells that its neighbours see, so that each reads just one.

use crate::engine::kernel::{Portable, Vector};
use crate::engine::tiled::index::Directions;
use crate::world::{Point, Rect, Summary};

/// How many of its neighbours' cells a piece sees on each side.
pub const HALO: usize = 2;
pub const SIDE: usize = 16 - 2 * HALO;

/// Multiplying a row by this repeats it in all four rows of a word.
const EACH_ROW: u64 = 0x0001_0001_0001_0001;
const OWN_COLUMNS: u64 = 0x3ffc * EACH_ROW;

#[derive(Clone, Copy, Default)]
pub struct SmallTile<V = u64> {
    /// The piece's own cells, with an empty halo.
    pub rows: [V; 4],
    /// Its first two rows and its last two, in order.
    pub ends: V,
    /// Each 16 bits have the first two cells of those rows of all four words, and then the last two.
    pub sides: V,
}

impl<V: Vector> SmallTile<V> {
    /// Drops the halo.
    #[inline(always)]
    pub fn of(proof: V::Proof, mut rows: [V; 4]) -> Self {
        let pair = V::splat(proof, 3 * EACH_ROW);
        let mut sides = V::splat(proof, 0);
        for (n, row) in (0..).zip(&mut rows) {
            *row =
                *row & V::splat(proof, if n < 2 { OWN_COLUMNS << 16 } else { OWN_COLUMNS >> 16 });
            let both = (row.shift_down(2) & pair) | (row.shift_down(12) & pair).shift_up(8);
            sides = sides | both.shift_up(2 * n);
        }
        let first = V::splat(proof, 0xffff);
        let top = (rows[2] & first) | (rows[3] & first).shift_up(16);
        let bottom = rows[0].shift_down(48).shift_up(32) | (rows[1] & first.shift_up(48));
        Self { rows, ends: top | bottom, sides }
    }
}

/// Fills the halo from what the eight neighbours show, in reading order.
#[inline(always)]
pub fn with_halo<V: Vector>(proof: V::Proof, mut rows: [V; 4], around: [V; 8]) -> [V; 4] {
    let pair = V::splat(proof, 3 * EACH_ROW);
    let first = V::splat(proof, 0xffff);
    let [nw, north, ne, west, east, sw, south, se] = around;
    for (n, row) in (0..).zip(&mut rows) {
        *row = *row
            | (west.shift_down(8 + 2 * n) & pair)
            | (east.shift_down(2 * n) & pair).shift_up(14);
    }
    let above = (nw.shift_down(12) & pair) | north | (ne.shift_up(12) & pair.shift_up(14));
    let below = (sw.shift_down(12) & pair) | south | (se.shift_up(12) & pair.shift_up(14));
    [
        rows[0] | (above.shift_down(32) & first),
        rows[1] | above.shift_down(48),
        rows[2] | below.shift_up(48),
        rows[3] | below.shift_down(16).shift_up(48),
    ]
}

/// The neighbours whose halos hold any of these cells of a piece's `ends` and `sides`.
#[inline(always)]
pub fn seen_from(ends: u64, sides: u64) -> Directions {
    let any = |cells: u64, mask: u64| Directions::from(cells & mask != 0);
    let three = |rows: u64| {
        any(rows, 0x000c_000c) | any(rows, 0xffff_ffff) << 1 | any(rows, 0x3000_3000) << 2
    };
    three(ends)
        | any(sides, 0xff * EACH_ROW) << 3
        | any(sides, 0xff00 * EACH_ROW) << 4
        | three(ends >> 32) << 5
}

impl SmallTile {
    pub fn is_empty(&self) -> bool {
        self.rows == [0; 4]
    }

    /// Gives the word that a neighbour reads, when this piece lies in the given direction from it.
    #[inline(always)]
    pub fn shown(&self, direction: usize) -> u64 {
        if matches!(direction, 3 | 4) { self.sides } else { self.ends }
    }

    /// The word and the bit of the first own cell of an own row.
    fn start_of(y: usize) -> (usize, usize) {
        ((y + HALO) % 4, (y + HALO) / 4 * 16 + HALO)
    }

    pub fn row(&self, y: usize) -> u64 {
        let (word, bit) = Self::start_of(y);
        self.rows[word] >> bit & 0xfff
    }

    /// Adds live cells to a row. The caller must call `copy_edges` afterwards.
    pub fn add_row(&mut self, y: usize, cells: u64) {
        let (word, bit) = Self::start_of(y);
        self.rows[word] |= (cells & 0xfff) << bit;
    }

    pub fn copy_edges(&mut self) {
        let SmallTile { ends, sides, .. } =
            SmallTile::of((), self.rows.map(|row| Portable::splat((), row)));
        self.ends = ends.lanes(())[0];
        self.sides = sides.lanes(())[0];
    }

    /// Counts the live cells and finds their box, given the position of the piece's top-left cell.
    pub fn summary(&self, corner: Point) -> Summary {
        if self.is_empty() {
            return Summary::default();
        }
        let columns = (0..SIDE).fold(0, |columns, y| columns | self.row(y));
        let rows = (0..SIDE).fold(0u64, |rows, y| rows | u64::from(self.row(y) != 0) << y);
        let at = |x: u32, y: u32| corner.offset(x.into(), y.into());
        let first = at(columns.trailing_zeros(), rows.trailing_zeros());
        let live_box = Some(Rect::spanning(first, at(columns.ilog2(), rows.ilog2())));
        let population = self.rows.iter().map(|word| word.count_ones()).sum::<u32>();
        Summary { population: population.into(), live_box }
    }
}
