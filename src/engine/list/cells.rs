//! Live cells as a sorted list, in which the space between them costs nothing.

use std::ops::Deref;

use crate::rule::Rule;
use crate::system::memory::{self, OutOfMemory};
use crate::world::{Point, Rect, Summary, View};

const WHAT: &str = "a list of the live cells";

/// The cells are in reading order, and none is there twice.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct CellList(Vec<Point>);

fn reading_order(cell: &Point) -> (i64, i64) {
    (cell.y, cell.x)
}

impl CellList {
    /// Lists the view's live cells, at their own coordinates.
    pub fn of(view: View) -> Result<Self, OutOfMemory> {
        let mut list = Self::default();
        let corner = view.window().corner;
        view.for_each_live_cell(|x, y| list.push(corner.offset(x, y)))?;
        Ok(list)
    }

    /// Lists the cells of some rows, whose lowest bits are in column 0.
    pub fn of_rows(rows: &[u64]) -> Result<Self, OutOfMemory> {
        let mut list = Self::default();
        for (y, mut row) in (0..).zip(rows.iter().copied()) {
            while row != 0 {
                list.push(Point::new(row.trailing_zeros().into(), y))?;
                row &= row - 1;
            }
        }
        Ok(list)
    }

    /// Makes a list from cells that may come in any order.
    pub fn collect(cells: impl IntoIterator<Item = Point>) -> Result<Self, OutOfMemory> {
        let mut list = Self::default();
        let mut cells = cells.into_iter();
        memory::grow(&mut list.0, cells.size_hint().0, WHAT)?;
        cells.try_for_each(|cell| list.push(cell))?;
        list.0.sort_unstable_by_key(reading_order);
        list.0.dedup();
        Ok(list)
    }

    #[inline]
    fn push(&mut self, cell: Point) -> Result<(), OutOfMemory> {
        memory::grow(&mut self.0, 1, WHAT).map(|()| self.0.push(cell))
    }

    pub fn try_clone(&self) -> Result<Self, OutOfMemory> {
        Self::collect(self.iter().copied())
    }

    pub fn summary(&self) -> Summary {
        Summary { population: self.len() as u128, live_box: Rect::around(self.iter().copied()) }
    }

    pub fn position(&self, cell: Point) -> Option<usize> {
        self.binary_search_by_key(&reading_order(&cell), reading_order).ok()
    }

    /// The positions of the cells in the box with these top-left and bottom-right corners.
    pub fn within(&self, first: Point, last: Point) -> impl Iterator<Item = usize> {
        let mut next = 0;
        std::iter::from_fn(move || {
            loop {
                let cell = self.get(next).filter(|cell| cell.y <= last.y)?;
                if cell.y >= first.y && (first.x..=last.x).contains(&cell.x) {
                    next += 1;
                    return Some(next - 1);
                }
                let row = first.y.max(cell.y + i64::from(cell.x > last.x));
                next += self[next..].partition_point(|cell| reading_order(cell) < (row, first.x));
            }
        })
    }

    /// The positions of the cells that are at most `reach` from `point` along both axes.
    pub fn near(&self, point: Point, reach: i64) -> impl Iterator<Item = usize> {
        self.within(point - Point::new(reach, reach), point + Point::new(reach, reach))
    }

    pub fn moved(&self, by: Point) -> impl Iterator<Item = Point> {
        self.iter().map(move |&cell| cell + by)
    }

    pub fn translate(&mut self, by: Point) {
        self.0.iter_mut().for_each(|cell| *cell = *cell + by);
    }

    /// How far these cells lie from `other`, if they have the same shape.
    pub fn shift_from(&self, other: &Self) -> Option<Point> {
        let by = *self.first()? - *other.first()?;
        (self.len() == other.len() && other.moved(by).eq(self.iter().copied())).then_some(by)
    }

    /// The next generation on the plane. The rule must not have B0.
    pub fn next(&self, rule: Rule) -> Result<Self, OutOfMemory> {
        self.next_by(|neighbourhood| rule.next(neighbourhood))
    }

    /// The cells for which `lives` holds, of those whose neighbourhood is not empty.
    ///
    /// A band of three rows slides down the list, and jumps wherever it would be empty.
    pub fn next_by(&self, mut lives: impl FnMut(usize) -> bool) -> Result<Self, OutOfMemory> {
        let mut next = Self::default();
        memory::grow(&mut next.0, self.len() + 8, WHAT)?;
        let mut rows = self.chunk_by(|one, other| one.y == other.y).peekable();
        while let Some(mut y) = rows.peek().map(|row| row[0].y) {
            let mut band = [&[][..], &[], rows.next().unwrap_or_default()];
            while band.iter().any(|row| !row.is_empty()) {
                next.push_row(y - 1, band, &mut lives)?;
                y += 1;
                band = [band[1], band[2], rows.next_if(|row| row[0].y == y).unwrap_or_default()];
            }
        }
        Ok(next)
    }

    /// Works out row `y` from the band around it, along which a 3x3 window slides in the same way.
    #[inline]
    fn push_row(
        &mut self,
        y: i64,
        mut band: [&[Point]; 3],
        lives: &mut impl FnMut(usize) -> bool,
    ) -> Result<(), OutOfMemory> {
        while let Some(mut x) = band.iter().filter_map(|row| Some(row.first()?.x)).min() {
            let mut window = 0;
            loop {
                window = window << 1 & 0b110_110_110;
                for (row, bit) in band.iter_mut().zip([0b1_000_000, 0b1_000, 0b1]) {
                    if row.first().is_some_and(|cell| cell.x == x) {
                        window |= bit;
                        *row = &row[1..];
                    }
                }
                if window == 0 {
                    break;
                } else if lives(window) {
                    self.push(Point::new(x - 1, y))?;
                }
                x += 1;
            }
        }
        Ok(())
    }
}

impl Deref for CellList {
    type Target = [Point];

    fn deref(&self) -> &[Point] {
        &self.0
    }
}
