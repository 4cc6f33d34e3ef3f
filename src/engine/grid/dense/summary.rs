//! Counts the live cells and finds their box, without taking them out of their band.

use super::band::Band;
use super::halo::OwnedRows;
use crate::engine::kernel::{Job, Vector};
use crate::world::{Point, Rect, Summary};

/// The job of summing up a band's own rows.
pub struct SummariseBand<'a> {
    pub band: &'a Band,
    pub rows: OwnedRows,
}

impl Job for SummariseBand<'_> {
    type Output = Summary;

    /// These are plain loops, which the compiler vectorises for the CPU at hand.
    #[inline(always)]
    fn run<V: Vector>(self, _: V::Proof) -> Summary {
        let Self { band, rows } = self;
        let blocks = band.blocks;
        let own = blocks.mask_of(rows.owned());
        let mut seen = vec![0; own.len()];
        let mut joined = Vec::new();

        let mut population = 0;
        let mut left = usize::MAX;
        let mut right = 0;
        for x in 0..blocks.across.length {
            let cells = blocks.cells_in(x);
            let mut live_blocks = 0;
            for ((word, own), seen) in
                live_column(band, x, &mut joined).iter().zip(&own).zip(&mut seen)
            {
                let live = word & own & cells;
                population += u64::from(live.count_ones());
                live_blocks |= live;
                *seen |= live;
            }
            if live_blocks != 0 {
                left = left.min(blocks.across.start(live_blocks.trailing_zeros() as usize) + x);
                right = right.max(blocks.across.start(live_blocks.ilog2() as usize) + x);
            }
        }
        let live_rows = || rows.owned().filter(|&row| seen[blocks.word_of(row)] != 0);
        let at = |x: usize, row| Point::new(x as i64, (rows.top + row - rows.above) as i64);
        let ends = live_rows().next().zip(live_rows().next_back());
        let live_box = ends.map(|(top, bottom)| Rect::spanning(at(left, top), at(right, bottom)));
        Summary { population: population.into(), live_box }
    }
}

/// Gives the cells of a column that are in any state but 0. Several planes are `joined` for that.
#[inline(always)]
fn live_column<'a>(band: &'a Band, x: usize, joined: &'a mut Vec<u64>) -> &'a [u64] {
    if band.blocks.planes == 1 {
        return band.column(0, x);
    }
    band.column(0, x).clone_into(joined);
    for plane in 1..band.blocks.planes {
        joined.iter_mut().zip(band.column(plane, x)).for_each(|(live, digit)| *live |= digit);
    }
    joined
}
