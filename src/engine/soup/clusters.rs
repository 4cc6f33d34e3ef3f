//! Cuts ash into clusters that share no neighbour in any phase, so that each runs as it would alone.

use super::area::Area;
use super::bitmap::Bitmap;
use super::cycle::Object;
use crate::world::Point;

/// Cells share a neighbour if they are no further apart than this.
const NEAR: usize = 2;
/// A cluster is traced within a square of 64x64. Its first cell lies at this row and column.
const MIDDLE: usize = 32;

/// A cluster reaches too far from its first cell to be followed.
#[derive(Debug)]
pub struct TooLarge;

pub struct Cluster<'a> {
    /// These are the same wherever it lies.
    pub rows: &'a [u64],
    pub corner: Point,
    /// It had those rows at that corner so many generations ago. This may be negative.
    pub age: i64,
}

pub struct Clusters<'a> {
    cells: &'a Bitmap,
    /// The cells that live in any phase. Each cluster is removed from them as it is returned.
    any_phase: &'a mut Bitmap,
    area: Area,
    /// The search goes on from this column of words and this row.
    column: usize,
    y: usize,
    rows: [u64; 64],
    /// The objects that are not in the bitmap come first.
    objects: &'a [Object],
    /// The place on the plane of the bitmap's first cell.
    origin: Point,
}

impl<'a> Clusters<'a> {
    pub(super) fn new(
        cells: &'a Bitmap,
        any_phase: &'a mut Bitmap,
        area: Area,
        objects: &'a [Object],
        origin: Point,
    ) -> Self {
        Self {
            cells,
            any_phase,
            area,
            column: area.left / 64,
            y: area.top,
            rows: [0; 64],
            objects,
            origin,
        }
    }

    pub fn next_cluster(&mut self) -> Result<Option<Cluster<'_>>, TooLarge> {
        if let Some(object) = self.objects.split_off_first() {
            let (corner, rows, age) = object.as_usual();
            return Ok(Some(Cluster { rows, corner: self.origin + corner, age }));
        }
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
    fn take(&mut self, left: usize, top: usize) -> Result<Cluster<'_>, TooLarge> {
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
        let x = left as u64 + u64::from(columns.trailing_zeros());
        Ok(Cluster { rows, corner: self.origin.offset(x, (top + first) as u64), age: 0 })
    }
}
