//! How a grid is cut into bands.

use super::band::Layout;
use super::convert::staging_words;
use super::rows::Rows;
use super::split::Split;
use crate::world::Size;

/// A band should stay in the second-level cache, which is about 1 MiB on recent CPUs.
const BAND_BYTES: usize = 640 << 10;
/// With fewer rows the halos cost more than that cache saves, so a very wide band is made tall.
const FEWEST_ROWS: usize = 512;
const TALL_ROWS: usize = 1024;
/// More rows, and the kernel's three columns leave the first-level cache.
const MOST_ROWS: usize = 2048;
/// A larger grid comes from main memory at each pass, which then costs some six generations
/// and not half of one. That repays a deeper halo.
const CACHED_CELLS: u128 = 1 << 25;
/// A smaller grid is stepped in less time than threads take to trade halos.
const CELLS_PER_THREAD: u128 = 1 << 18;
/// Fewer cell updates than this are done sooner than a thread is started.
const UPDATES_PER_THREAD: u128 = 1 << 24;

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub bands: usize,
    /// The rows that a band borrows from each neighbour, and so the generations in a pass.
    /// No band has fewer rows of its own.
    pub halo: usize,
    pub threads: usize,
}

impl Plan {
    /// `cores` is asked only if threads could pay, since finding it out takes longer than a small run.
    pub fn new(size: Size, cores: impl FnOnce() -> usize) -> Self {
        let height = size.height as usize;
        let useful = (size.cells() / CELLS_PER_THREAD).min(height as u128 / 16) as usize;
        let threads = if useful > 1 { useful.min(cores()) } else { 1 };
        let fitting = BAND_BYTES / 8 / size.width.div_ceil(64) as usize;
        let rows = if fitting < FEWEST_ROWS { TALL_ROWS } else { fitting.min(MOST_ROWS) };
        let bands = height.div_ceil(rows).next_multiple_of(threads);
        let (share, deepest) = if size.cells() > CACHED_CELLS { (13, 30) } else { (48, 20) };
        Self { bands, halo: (height / bands / share).clamp(2, deepest), threads }
    }

    /// The threads that are worth starting for so many generations.
    pub fn threads_for(self, cells: u128, generations: u64) -> usize {
        let useful = cells.saturating_mul(generations.into()) / UPDATES_PER_THREAD;
        useful.min(self.threads as u128) as usize
    }

    /// Each band's rows, from the top. A lone band glues its own ends, and a dead end needs no halo.
    pub fn rows(self, height: usize, glued: bool) -> impl Iterator<Item = Rows> {
        let split = Split::new(height, self.bands);
        let halo = move |inner: bool| if inner || glued && self.bands > 1 { self.halo } else { 0 };
        (0..self.bands).map(move |band| Rows {
            top: split.start(band),
            above: halo(band > 0),
            count: split.length_of(band),
            below: halo(band + 1 < self.bands),
        })
    }

    /// The memory that the bands and their traded edges take as they are loaded, at most.
    pub fn bytes(self, size: Size, lanes: usize) -> u128 {
        let halo = if self.bands > 1 { self.halo } else { 0 };
        let rows = (size.height as usize).div_ceil(self.bands) + 2 * halo;
        let layout = Layout::new(size.width as usize, rows, lanes);
        let words = layout.words() + 4 * halo * layout.across.length;
        8 * (words as u128 * self.bands as u128 + (staging_words(layout) * self.threads) as u128)
    }
}
