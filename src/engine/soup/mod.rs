//! Runs a small soup on the plane until it stops changing, under any rule of two states.
//!
//! A *round* is 6 generations. A cell can change in a round only if it is near one that changed in
//! the round before, so only those areas are run, each in a 64x64 window that moves with it.
//! Periods 1, 2, 3 and 6 look still from round to round, and that is nearly all of a soup's ash.
//! A spaceship or another oscillator is taken out while nothing is near it, and followed by
//! arithmetic. Any other ending is rare, and is left to the caller.
//!
//! | Module | Its job |
//! |---|---|
//! | `bitmap`, `area`, `window` | Hold the cells, and run a round. |
//! | `cycle` | Finds whether some cells come back, and where they can be at any time. |
//! | `isolated` | Takes such objects out, and puts them back before they could meet anything. |
//! | `history` | Goes back through the rounds to the generation at which the soup settled. |
//! | `clusters` | Hands the ash over. |

mod area;
mod bitmap;
mod clusters;
mod cycle;
mod history;
mod isolated;
#[cfg(test)]
mod tests;
mod window;

use self::area::Area;
use self::bitmap::{Bitmap, SIDE};
pub use self::clusters::{Cluster, Clusters, TooLarge};
use self::history::{History, Rewind};
use self::isolated::{Isolated, Search};
use self::window::{AllPhases, ROUND, Stepper, Windows};
use super::Settings;
use super::kernel::{Cpu, Job, Vector};
use crate::rule::Rule;
use crate::world::{Point, Stop, View};

/// Few soups that still change after this generation will ever stop.
const LAST_GENERATION: u64 = 36_000;
/// The rounds between searches for objects to take out. Most cover only the small areas.
const ROUNDS_PER_SEARCH: u64 = 2;
const ROUNDS_PER_WIDE_SEARCH: u64 = 8;
/// If the changing areas have the same sizes in two spans of so many rounds, they probably repeat.
const ROUNDS_PER_SPAN: u64 = 32;
/// A soup is given up when they have done so for this many spans, and nothing could be taken out.
const MOST_STEADY_SPANS: u32 = 6;
/// A soup is given up when it comes this near to the edge of the bitmap. No window reaches further.
const BORDER: usize = 72;

/// Room to run soups of one rule in, one after another.
pub struct Soup {
    cells: Bitmap,
    /// This is empty while a soup runs. Afterwards it has the cells that live in any phase.
    any_phase: Bitmap,
    /// The area outside which both bitmaps are empty.
    used: Area,
    windows: Windows,
    isolated: Isolated,
    history: History,
    stepper: Stepper,
    settings: Settings,
}

/// What a soup leaves. None of it will ever meet any other part.
pub struct SoupAsh<'a> {
    /// The clusters are as they are at this generation.
    pub generation: u64,
    /// The first generation that is only this ash, if that was asked for and could be found.
    pub lifespan: Option<u64>,
    pub clusters: Clusters<'a>,
}

/// Tells when the changing areas no longer grow or shrink.
#[derive(Default)]
struct Steadiness {
    /// The most cells that were run in one round of this span, and of the last.
    most: usize,
    most_before: usize,
    steady_spans: u32,
}

impl Soup {
    /// No cluster has a longer period.
    pub const LONGEST_PERIOD: u64 = cycle::LONGEST_PERIOD as u64;
    /// The greatest width and height of a soup.
    pub const LONGEST_SIDE: u64 = 128;

    /// The rule must be plain, and without B0.
    pub fn new(rule: Rule, settings: Settings) -> Result<Self, Stop> {
        Self::on(Cpu::detect(settings.simd), rule, settings)
    }

    fn on(cpu: Cpu, rule: Rule, settings: Settings) -> Result<Self, Stop> {
        Ok(Self {
            cells: Bitmap::new(cpu.lanes())?,
            any_phase: Bitmap::new(cpu.lanes())?,
            used: Area::new(SIDE / 2, SIDE / 2, 1, 1),
            windows: Windows::default(),
            isolated: Isolated::default(),
            history: History::default(),
            stepper: Stepper::new(rule, cpu),
            settings,
        })
    }

    /// Gives `None` if the soup spreads too far, or still changes at generation `cap`.
    pub fn settle(
        &mut self,
        soup: View,
        cap: u64,
        wants_lifespan: bool,
    ) -> Result<Option<SoupAsh<'_>>, Stop> {
        self.load(soup, wants_lifespan)?;
        let cpu = self.stepper.cpu;
        let last_round = cap.min(LAST_GENERATION) / ROUND as u64;
        let Some(rounds) = cpu.run(Rounds { soup: self, last_round })? else { return Ok(None) };
        self.settings.monitor.record(|| Some(format!("soup, {cpu}")));
        self.used = self.used.grown(ROUND);
        let Self { cells, any_phase, used, windows, isolated, history, stepper, .. } = self;
        let mut lifespan = None;
        if wants_lifespan {
            let difference = &mut *any_phase;
            lifespan = cpu.run(Rewind { ash: cells, difference, history, windows, stepper });
            any_phase.clear(*used);
        }
        cpu.run(AllPhases { cells, any_phase, area: *used, stepper });
        let origin = soup.window().corner - Point::new(1, 1) * (SIDE / 2) as i64;
        let clusters = Clusters::new(cells, any_phase, *used, &isolated.objects, origin);
        Ok(Some(SoupAsh { generation: rounds * ROUND as u64, lifespan, clusters }))
    }

    /// Puts the soup in the middle, in place of the last one.
    fn load(&mut self, soup: View, keeps_history: bool) -> Result<(), Stop> {
        self.cells.clear(self.used);
        self.any_phase.clear(self.used);
        self.isolated.clear();
        self.history.restart(keeps_history);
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

/// The job of running rounds until nothing can change any more.
struct Rounds<'a> {
    soup: &'a mut Soup,
    last_round: u64,
}

impl Job for Rounds<'_> {
    /// How many rounds that took, unless the soup was given up.
    type Output = Result<Option<u64>, Stop>;

    #[inline(always)]
    fn run<V: Vector>(self, proof: V::Proof) -> Self::Output {
        let Soup { cells, used, windows, isolated, history, stepper, settings, .. } = self.soup;
        let mut steadiness = Steadiness::default();
        for round in 0..=self.last_round {
            let has_room =
                isolated.put_back_the_threatened::<V>(proof, cells, *used, windows, history)?;
            *used = windows.changed.iter().fold(*used, |used, area| used.hull(*area));
            if !has_room || !used.is_within(BORDER, SIDE - BORDER) {
                return Ok(None);
            } else if windows.changed.is_empty() && isolated.are_clear_for_ever(*used) {
                return Ok(Some(round));
            }
            windows.run_round::<V>(proof, cells, stepper, history)?;
            isolated.advance();
            for area in &windows.changed {
                *used = used.hull(*area);
            }
            steadiness.note(&windows.changed);
            let search = match round + 1 {
                done if done % ROUNDS_PER_SPAN == 0 && steadiness.ends_steady_span() => {
                    Search::Thorough
                }
                done if done % ROUNDS_PER_WIDE_SEARCH == 0 => Search::Wide,
                done if done % ROUNDS_PER_SEARCH == 0 => Search::Quick,
                _ => continue,
            };
            settings.monitor.check()?;
            if isolated.take_out::<V>(proof, cells, windows, history, stepper, search)?
                && search == Search::Thorough
            {
                steadiness.steady_spans = 0;
            } else if steadiness.steady_spans > MOST_STEADY_SPANS {
                break;
            }
        }
        Ok(None)
    }
}

impl Steadiness {
    #[inline(always)]
    fn note(&mut self, areas: &[Area]) {
        self.most = self.most.max(areas.iter().map(|area| area.width() * area.height()).sum());
    }

    fn ends_steady_span(&mut self) -> bool {
        let is_steady = self.most == self.most_before && self.most > 0;
        self.most_before = std::mem::take(&mut self.most);
        self.steady_spans = if is_steady { self.steady_spans + 1 } else { 0 };
        is_steady
    }
}
