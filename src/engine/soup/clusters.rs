//! Cuts ash into clusters that share no neighbour in any phase, so that each runs as it would alone.

use super::area::Area;
use super::bitmap::Bitmap;

/// Cells share a neighbour if they are no further apart than this.
const NEAR: usize = 2;
/// A cluster is traced within a square of 64x64. Its first cell lies at this row and column.
const MIDDLE: usize = 32;

/// A cluster reaches too far from its first cell to be followed.
#[derive(Debug)]
pub struct TooLarge;

pub struct Clusters<'a> {
    cells: &'a Bitmap,
    /// The cells that live in any phase. Each cluster is removed from them as it is returned.
    any_phase: &'a mut Bitmap,
    area: Area,
    /// The search goes on from this column of words and this row.
    column: usize,
    y: usize,
    rows: [u64; 64],
}

impl<'a> Clusters<'a> {
    pub(super) fn new(cells: &'a Bitmap, any_phase: &'a mut Bitmap, area: Area) -> Self {
        Self { cells, any_phase, area, column: area.left / 64, y: area.top, rows: [0; 64] }
    }

    /// The rows of another cluster, in its present phase. They are the same wherever it lies.
    pub fn next_rows(&mut self) -> Result<Option<&[u64]>, TooLarge> {
        while 64 * self.column < self.area.right {
            while self.y < self.area.bottom {
                if let word @ 1.. = self.any_phase.aligned(self.column, self.y) {
                    let x = 64 * self.column + word.trailing_zeros() as usize;
                    return self.take(x - MIDDLE, self.y - MIDDLE).map(Some);
                }
                self.y += 1;
            }
            self.column += 1;
            self.y = self.area.top;
        }
        Ok(None)
    }

    /// Takes the cluster that has the middle cell of the square with this corner.
    fn take(&mut self, left: usize, top: usize) -> Result<&[u64], TooLarge> {
        let cluster = &mut self.rows;
        let mut first = MIDDLE;
        let mut last = MIDDLE;
        cluster.fill(0);
        cluster[MIDDLE] = 1 << MIDDLE;
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            let mut y = first - NEAR;
            while y <= last + NEAR {
                if first < 2 * NEAR || last >= 64 - 2 * NEAR {
                    return Err(TooLarge);
                }
                let near = cluster[y - NEAR..=y + NEAR].iter().fold(0, |near, row| near | row);
                let near = (1..=NEAR).fold(near, |wide, by| wide | near << by | near >> by);
                let cells = self.any_phase.word(left, top + y) & near;
                if cells != cluster[y] {
                    cluster[y] = cells;
                    first = first.min(y);
                    last = last.max(y);
                    has_grown = true;
                }
                y += 1;
            }
        }
        let rows = &mut cluster[first..=last];
        let columns = rows.iter().fold(0, |columns, row| columns | row);
        if (columns.trailing_zeros().min(columns.leading_zeros()) as usize) < NEAR {
            return Err(TooLarge);
        }
        for (y, row) in (top + first..).zip(&mut *rows) {
            self.any_phase.toggle(left, y, *row);
            *row = (self.cells.word(left, y) & *row) >> columns.trailing_zeros();
        }
        Ok(rows)
    }
}
