//! Decides how a grid is cut into bands, and how many threads run them.

use super::band::Blocks;
use super::convert::staging_words;
use super::halo::OwnedRows;
use super::split::Split;
use crate::engine::Settings;
use crate::world::Size;

/// A band should stay in the second-level cache, which is about 1 MiB on recent CPUs.
const BAND_BYTES: usize = 640 << 10;
/// With fewer rows the halos cost more than that cache saves, so a very wide band is made tall.
const FEWEST_ROWS: usize = 512;
const TALL_ROWS: usize = 1024;
/// With more rows, the kernel's three columns would not fit in the first-level cache.
const MOST_ROWS: usize = 2048;
/// A larger grid comes from main memory at each pass, which then costs some six generations
/// and not half of one. That repays a deeper halo.
const CACHED_CELLS: u128 = 1 << 25;
/// A halo is a band's rows divided by the first number, and at most the second.
const SHALLOW_HALO: (usize, usize) = (48, 20);
const DEEP_HALO: (usize, usize) = (13, 30);
/// A smaller grid is stepped in less time than threads take to trade halos.
const CELLS_PER_THREAD: u128 = 1 << 18;
/// Fewer cell updates than this are done sooner than a thread is started.
const UPDATES_PER_THREAD: f64 = (1 << 24) as f64;

#[derive(Clone, Copy, Debug)]
pub struct BandPlan {
    pub bands: usize,
    /// The rows that a band borrows from each neighbour, and so the generations in a pass.
    /// No band has fewer rows of its own.
    pub halo: usize,
    pub threads: usize,
    /// How many threads each generation of a run is enough work for.
    pub threads_per_generation: f64,
}

impl BandPlan {
    pub fn of(size: Size, settings: Settings) -> Self {
        Self::new(size, || settings.usable_threads())
    }

    /// Makes a plan that starts all its threads, however short the run.
    #[cfg(test)]
    pub fn exactly(bands: usize, halo: usize, threads: usize) -> Self {
        Self { bands, halo, threads, threads_per_generation: threads as f64 }
    }

    /// `cores` is asked only if threads could pay, since finding it out takes longer than a small run.
    pub fn new(size: Size, cores: impl FnOnce() -> usize) -> Self {
        let height = size.height as usize;
        let useful = (size.cells() / CELLS_PER_THREAD).min(height as u128 / 16) as usize;
        let threads = if useful > 1 { useful.min(cores()) } else { 1 };
        let fitting = BAND_BYTES / 8 / size.width.div_ceil(64) as usize;
        let rows = if fitting < FEWEST_ROWS { TALL_ROWS } else { fitting.min(MOST_ROWS) };
        let bands = height.div_ceil(rows).next_multiple_of(threads);
        let (share, deepest) = if size.cells() > CACHED_CELLS { DEEP_HALO } else { SHALLOW_HALO };
        let halo = (height / bands / share).clamp(2, deepest);
        let threads_per_generation = size.width as f64 * height as f64 / UPDATES_PER_THREAD;
        Self { bands, halo, threads, threads_per_generation }
    }

    /// Gives the number of threads that are worth starting for a run of `generations`.
    pub fn threads_for(self, generations: u64) -> usize {
        self.threads.min((self.threads_per_generation * generations as f64) as usize)
    }

    /// Gives each band's rows. A lone band glues its own ends, and a dead end needs no halo.
    pub fn rows(self, height: usize, glued: bool) -> impl Iterator<Item = OwnedRows> {
        let split = Split::new(height, self.bands);
        let halo = move |inner: bool| if inner || glued && self.bands > 1 { self.halo } else { 0 };
        (0..self.bands).map(move |band| OwnedRows {
            top: split.start(band),
            above: halo(band > 0),
            count: split.length_of(band),
            below: halo(band + 1 < self.bands),
        })
    }

    /// The memory that the bands and their traded edges take as they are loaded, at most, if
    /// there is one plane.
    pub fn bytes(self, size: Size, lanes: usize) -> u128 {
        let halo = if self.bands > 1 { self.halo } else { 0 };
        let rows = (size.height as usize).div_ceil(self.bands) + 2 * halo;
        let blocks = Blocks::new(size.width as usize, rows, lanes, 1);
        let words = blocks.words() + 4 * halo * blocks.across.length;
        8 * (words as u128 * self.bands as u128 + (staging_words(blocks) * self.threads) as u128)
    }
}
