//! Population and live box, read off a band as it lies.

use super::band::Band;
use super::rows::Rows;
use crate::engine::kernel::{Job, Vector};
use crate::world::{Point, Rect, Summary};

/// The job of summing up a band's own rows.
pub struct Summarise<'a> {
    pub band: &'a Band,
    pub rows: Rows,
}

impl Job for Summarise<'_> {
    type Output = Summary;

    /// Plain loops, which the compiler vectorises for the CPU at hand.
    #[inline(always)]
    fn run<V: Vector>(self, _: V::Proof) -> Summary {
        let Self { band, rows } = self;
        let blocks = band.blocks;
        let own = blocks.mask_of(rows.owned());
        let mut seen = vec![0; own.len()];

        let (mut population, mut left, mut right) = (0, usize::MAX, 0);
        for x in 0..blocks.across.length {
            let (cells, mut live_blocks) = (blocks.cells_in(x), 0);
            for ((word, own), seen) in band.column(x).iter().zip(&own).zip(&mut seen) {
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
        let live_rows = || {
            rows.owned_with_places()
                .filter(|&(row, _)| seen[blocks.word_of(row)] != 0)
                .map(|(_, y)| y as i64)
        };
        let live_box = live_rows().next().zip(live_rows().next_back()).map(|(top, bottom)| {
            Rect::spanning(Point::new(left as i64, top), Point::new(right as i64, bottom))
        });
        Summary { population: population.into(), live_box }
    }
}
