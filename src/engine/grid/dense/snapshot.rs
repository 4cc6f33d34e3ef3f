//! Keeps a copy of the cells as they lie in the bands, to tell when they come back.
//!
//! The pattern's grid, the bands and a snapshot would take a little over three bits a cell. So on
//! a large grid the snapshot and the pattern's grid, which is out of date anyway, take turns.

use super::{Dense, SharedBand, lock, planes_for};
use crate::engine::interface::{CycleSchedule, Snapshot};
use crate::system::memory::{self, OutOfMemory};
use crate::world::{Cells, Grid};

/// A run may hold this much beyond three bits a cell. The program itself takes up to 6 MB more.
const SLACK_BYTES: u128 = 8 << 20;

/// Plans the checks for a cycle, given the `cost` of a generation. A check costs most when threads
/// have to be stopped for it.
pub fn schedule(cost: u64, threads: usize) -> CycleSchedule {
    const COMMON_PERIODS: u64 = 60;
    let check: u64 = if threads > 1 { 300_000 } else { 150 };
    let multiple = (50 * check).div_ceil(COMMON_PERIODS * cost).next_power_of_two();
    CycleSchedule { interval: COMMON_PERIODS * multiple, first_snapshot: 4 * COMMON_PERIODS }
}

pub struct BandSnapshot {
    /// For each word of a column, this is all ones if the word is of the band's own rows.
    own: Vec<u64>,
    /// The columns of each plane, from the west.
    words: Vec<u64>,
}

impl BandSnapshot {
    fn new(shared: &SharedBand) -> Result<Self, OutOfMemory> {
        let blocks = lock(&shared.band).blocks;
        let own = blocks.mask_of(shared.rows.owned());
        let mut words = Vec::new();
        let count = own.len() * blocks.across.length * blocks.planes;
        memory::reserve(&mut words, count as u128, "the engine")?;
        Ok(Self { own, words })
    }
}

impl Dense {
    /// The memory that it takes with a snapshot. The halos add at most an eighth to the bands.
    fn bytes_with_snapshot(&self) -> u128 {
        let words: usize = self.bands.iter().map(|shared| lock(&shared.band).blocks.words()).sum();
        let bands = 8 * words as u128;
        2 * bands + bands / 8 + self.extra_bytes
    }

    /// Forgets the snapshot if the pattern's grid needs its room.
    pub fn make_room_for_grid(&mut self) {
        if !self.has_room_for_grid_too() {
            self.snapshots.clear();
        }
    }

    fn has_room_for_grid_too(&self) -> bool {
        let grid = Grid::bytes_for(self.size) * planes_for(self.task.rule) as u128;
        grid + self.bytes_with_snapshot() <= (3 * grid + SLACK_BYTES).min(memory::budget().into())
    }
}

impl Snapshot for Dense {
    fn schedule(&self) -> CycleSchedule {
        self.schedule
    }

    fn take(&mut self, outdated: &mut Cells) -> bool {
        if self.bytes_with_snapshot() > memory::budget().into() {
            return false;
        } else if !self.has_room_for_grid_too() {
            *outdated = Cells::default();
        }
        if self.snapshots.is_empty() {
            let Ok(all) = self.bands.iter().map(BandSnapshot::new).collect() else { return false };
            self.snapshots = all;
        }
        for (shared, BandSnapshot { words, .. }) in self.bands.iter().zip(&mut self.snapshots) {
            let band = lock(&shared.band);
            words.clear();
            band.blocks
                .columns()
                .for_each(|(plane, x)| words.extend_from_slice(band.column(plane, x)));
        }
        true
    }

    /// A column holds cells from all over its band, so on a busy grid the first column already
    /// shows a difference.
    fn matches(&self) -> bool {
        let is_same = |(shared, BandSnapshot { own, words }): (&SharedBand, &BandSnapshot)| {
            let band = lock(&shared.band);
            band.blocks.columns().zip(words.chunks_exact(own.len())).all(
                |((plane, x), remembered)| {
                    let pairs = band.column(plane, x).iter().zip(remembered).zip(own);
                    let changed =
                        pairs.fold(0, |changed, ((now, then), own)| changed | (now ^ then) & own);
                    changed & band.blocks.cells_in(x) == 0
                },
            )
        };
        !self.snapshots.is_empty() && self.bands.iter().zip(&self.snapshots).all(is_same)
    }
}
