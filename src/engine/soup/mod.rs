//! Runs a small soup under Conway's rule until it stops changing, for a census.
//!
//! A *round* is 6 generations. A cell can change in a round only if it is near one that changed in
//! the round before, so only those areas are run, each in a 64x64 window that moves with it.
//! Periods 1, 2, 3 and 6 look still from round to round, and that is nearly all of a soup's ash.
//! Gliders that have escaped are counted and taken out. Any other ending is rare, and is left to
//! the caller.
//!
//! Read `window` for a round, `gliders` for why they are safe to take out, and `clusters` for how
//! the ash is handed over.

mod area;
mod bitmap;
mod clusters;
mod gliders;
#[cfg(test)]
mod tests;
mod window;

use self::area::Area;
use self::bitmap::{Bitmap, SIDE};
pub use self::clusters::{Clusters, TooLarge};
use self::gliders::Gliders;
use self::window::{AllPhases, ROUND, Round, Windows};
use super::Settings;
use super::kernel::Cpu;
use crate::world::{Stop, View};

/// Few soups that still change after this generation will ever stop.
const LAST_GENERATION: u64 = 36_000;
/// The rounds between searches for gliders. Most searches cover only small areas, and a wide one
/// covers them all.
const ROUNDS_PER_SEARCH: u64 = 4;
const ROUNDS_PER_WIDE_SEARCH: u64 = 48;
/// A soup is given up when it comes this near to the edge of the bitmap. No window reaches further.
const BORDER: usize = 64;

/// Room to run soups in, one after another.
pub struct Soup {
    cells: Bitmap,
    /// The cells that live in any phase. They are filled in once the soup has settled.
    any_phase: Bitmap,
    /// The area outside which both bitmaps are empty.
    used: Area,
    windows: Windows,
    cpu: Cpu,
    settings: Settings,
}

/// What a soup leaves. None of it will ever meet any other part.
pub struct SoupAsh<'a> {
    pub gliders: usize,
    pub clusters: Clusters<'a>,
}

impl Soup {
    /// The period of every cluster divides this.
    pub const PERIOD: u64 = ROUND as u64;
    /// The greatest width and height of a soup.
    pub const LONGEST_SIDE: u64 = 128;

    pub fn new(settings: Settings) -> Result<Self, Stop> {
        Self::on(Cpu::detect(settings.simd), settings)
    }

    fn on(cpu: Cpu, settings: Settings) -> Result<Self, Stop> {
        let cells = Bitmap::new(cpu.lanes())?;
        let any_phase = Bitmap::new(cpu.lanes())?;
        let used = Area::new(SIDE / 2, SIDE / 2, 1, 1);
        Ok(Self { cells, any_phase, used, windows: Windows::default(), cpu, settings })
    }

    /// Gives `None` if the soup spreads too far, or still changes at generation `cap`.
    pub fn settle(&mut self, soup: View, cap: u64) -> Result<Option<SoupAsh<'_>>, Stop> {
        self.load(soup)?;
        let mut gliders = Gliders::default();
        let last_round = cap.min(LAST_GENERATION) / Self::PERIOD;
        let mut round = 0;
        while !self.windows.changed.is_empty() {
            round += 1;
            if round > last_round || !self.used.is_within(BORDER, SIDE - BORDER) {
                return Ok(None);
            }
            self.run_round();
            if round % ROUNDS_PER_SEARCH == 0 {
                self.settings.monitor.check()?;
                let is_wide = round % ROUNDS_PER_WIDE_SEARCH == 0;
                gliders.take_out(&mut self.cells, self.used, &mut self.windows, is_wide);
            }
        }
        self.settings.monitor.record(|| Some(format!("soup, {}", self.cpu)));
        self.used = self.used.grown(ROUND);
        let Self { cells, any_phase, used, .. } = self;
        self.cpu.run(AllPhases { cells, any_phase, area: *used });
        Ok(Some(SoupAsh {
            gliders: gliders.count,
            clusters: Clusters::new(cells, any_phase, *used),
        }))
    }

    fn run_round(&mut self) {
        self.cpu.run(Round { cells: &mut self.cells, windows: &mut self.windows });
        self.used = self.windows.changed.iter().fold(self.used, |used, area| used.hull(*area));
    }

    /// Puts the soup in the middle, in place of the last one.
    fn load(&mut self, soup: View) -> Result<(), Stop> {
        self.cells.clear(self.used);
        self.any_phase.clear(self.used);
        let size = soup.size();
        let corner = SIDE / 2;
        assert!(size.width.max(size.height) <= Self::LONGEST_SIDE, "the caller checks the size");
        self.used = Area::new(corner, corner, size.width as usize, size.height as usize);
        soup.for_each_live_row(|y, pieces| {
            for &(x, bits) in pieces {
                self.cells.toggle(corner + x as usize, corner + y as usize, bits);
            }
            Ok::<_, Stop>(())
        })?;
        self.windows.changed.clear();
        self.windows.add(self.used);
        Ok(())
    }
}
