//! Counts the live cells and finds their box, without taking them out of their tiles.

use super::map::{SquareExtent, TileMap};
use super::tiling::HALO;
use crate::engine::kernel::{Job, Square, Vector};
use crate::world::{Point, Rect, Summary};

/// Counts the live cells and finds their box. It is a `Job` so that it can use the CPU's
/// instruction for counting bits.
pub struct SummariseTiles<'a>(pub &'a TileMap);

impl Job for SummariseTiles<'_> {
    type Output = Summary;

    #[inline(always)]
    fn run<V: Vector>(self, _: V::Proof) -> Summary {
        let mut population = 0;
        let mut first = Point::new(i64::MAX, i64::MAX);
        let mut last = Point::new(i64::MIN, i64::MIN);
        for (id, kept) in (0..).zip(&self.0.extents) {
            let extent = match kept.get() {
                Some(known) => known,
                None => extent(self.0.square(id), V::LANES),
            };
            kept.set(Some(extent));
            if let Some(Rect { corner, size }) = live_box(self.0.corner(id), extent) {
                population += u128::from(extent.population);
                let end = Rect { corner, size }.last();
                first = Point::new(first.x.min(corner.x), first.y.min(corner.y));
                last = Point::new(last.x.max(end.x), last.y.max(end.y));
            }
        }
        Summary { population, live_box: (population > 0).then(|| Rect::spanning(first, last)) }
    }
}

#[inline(always)]
pub fn extent(square: &Square, lanes: usize) -> SquareExtent {
    let mut population = 0;
    let mut columns = 0;
    let mut rows = 0u64;
    for word in square.0 {
        population += word.count_ones();
        columns |= word;
    }
    for y in 0..64 {
        rows |= u64::from(square.0[Square::word_of(y, lanes)] != 0) << y;
    }
    let ends = |bits: u64| (bits.trailing_zeros() as u8, (bits | 1).ilog2() as u8);
    SquareExtent { population: population as u16, columns: ends(columns), rows: ends(rows) }
}

/// Where the live cells are, in a tile whose top-left cell is `corner`.
#[inline(always)]
pub fn live_box(
    corner: Point,
    SquareExtent { population, columns, rows }: SquareExtent,
) -> Option<Rect> {
    let at = |x: u8, y: u8| {
        Point::new(corner.x + i64::from(x) - HALO as i64, corner.y + i64::from(y) - HALO as i64)
    };
    (population > 0).then(|| Rect::spanning(at(columns.0, rows.0), at(columns.1, rows.1)))
}
