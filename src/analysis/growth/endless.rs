//! A stream as it is far from both of its ends, where it repeats in space.

use crate::analysis::work::{WHAT, collect, push};
use crate::engine::CellList;
use crate::system::memory;
use crate::world::{Point, Stop};

/// A link can be cut at so many places.
pub const CUTS: i128 = 8;

/// These cells, and their copies at every multiple of `step`. One repeat of them is a *link*.
pub struct EndlessStream<'a> {
    pub cells: &'a CellList,
    pub step: Point,
}

pub fn dot(one: Point, other: Point) -> i128 {
    i128::from(one.x) * i128::from(other.x) + i128::from(one.y) * i128::from(other.y)
}

impl EndlessStream<'_> {
    /// The copy of a cell that lies in the link which starts `cut` eighths of a step back.
    fn first_copy(&self, cell: Point, cut: i128) -> Point {
        let length = dot(self.step, self.step);
        let copies = (dot(cell, self.step) + length * cut / CUTS).div_euclid(length);
        cell - self.step * copies as i64
    }

    /// A link that is cut straight across, through whatever lies there.
    pub fn straight_link(&self, cut: i128) -> Result<CellList, Stop> {
        Ok(CellList::collect(self.cells.iter().map(|&cell| self.first_copy(cell, cut)))?)
    }

    /// A link with so many copies on each side.
    pub fn stretch(&self, link: &CellList, copies: i64) -> Result<CellList, Stop> {
        Ok(CellList::collect((-copies..=copies).flat_map(|copy| link.moved(self.step * copy)))?)
    }

    /// The copies on each side of a straight link that hold all the cells within `distance` of it.
    pub fn copies_within(&self, distance: i64) -> i64 {
        let furthest = i128::from(distance) * i128::from(self.step.x.abs() + self.step.y.abs());
        (furthest / dot(self.step, self.step)) as i64 + 1
    }

    /// A link in which any two cells that are within `gap` are kept together. Gives `None` if such
    /// cells form an endless chain.
    pub fn link(&self, gap: i64, cut: i128) -> Result<Option<CellList>, Stop> {
        let firsts = self.straight_link(cut)?;
        let mut places = memory::filled(None, firsts.len() as u128, WHAT)?;
        let around =
            collect((-gap..=gap).flat_map(|y| (-gap..=gap).map(move |x| Point::new(x, y))))?;
        for (start, &cell) in firsts.iter().enumerate() {
            let mut waiting = Vec::from_iter(places[start].is_none().then_some(cell));
            places[start].get_or_insert(cell);
            while let Some(place) = waiting.pop() {
                for near in around.iter().map(|&by| place + by) {
                    match firsts.position(self.first_copy(near, cut)).map(|n| &mut places[n]) {
                        Some(Some(other)) if *other != near => return Ok(None),
                        Some(unplaced @ None) => push(&mut waiting, *unplaced.insert(near))?,
                        _ => {}
                    }
                }
            }
        }
        Ok(Some(CellList::collect(places.into_iter().flatten())?))
    }
}
