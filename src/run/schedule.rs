//! How far a pattern is run, which generations are looked at, and the one loop that steps to them.

use std::iter;
use std::num::NonZeroU64;
use std::ops::ControlFlow;

use super::ships::{ShipOptions, ShipView};
use crate::analysis::{Analyst, Doubt, Finding, Patience};
use crate::engine::{Settings, Simulation};
use crate::format::Notation;
use crate::pattern::{Crop, Pattern};
use crate::world::Stop;

#[derive(Clone, Copy)]
pub struct Schedule {
    pub stop: StopCondition,
    /// Without this, only the last generation is looked at.
    pub every: Option<NonZeroU64>,
    pub crop: Crop,
    pub ships: ShipOptions,
    /// With this, the statistics of a frame include the hash of its text in this notation.
    pub hashed_as: Option<Notation>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum StopCondition {
    After(u64),
    WhenStable { cap: u64 },
}

/// How long one pattern's run is.
pub struct Length {
    pub generations: u64,
    /// The cap was reached before the pattern was proved stable.
    pub reached_cap: bool,
    /// The last generation, if it was found along with the length and no other is wanted.
    pub end: Option<Pattern>,
}

/// Why the stepping loop has stopped to call its caller.
pub enum Pause {
    /// The simulation is at a generation that is to be looked at.
    Frame,
    /// The simulation has run for a while, and is not there yet.
    Slice,
}

impl Length {
    pub fn of(generations: u64) -> Self {
        Self { generations, reached_cap: false, end: None }
    }
}

impl Schedule {
    /// Nothing is run, and each pattern is looked at as it is.
    pub fn as_read(crop: Crop) -> Self {
        Self {
            stop: StopCondition::After(0),
            every: None,
            crop,
            ships: ShipOptions::default(),
            hashed_as: None,
        }
    }

    /// Works out the length of the run. For `WhenStable` that takes a search, which may be long.
    pub fn length(self, pattern: &Pattern, analyst: &mut Analyst) -> anyhow::Result<Length> {
        let cap = match self.stop {
            StopCondition::After(generations) => return Ok(Length::of(generations)),
            StopCondition::WhenStable { cap } => cap,
        };
        let Finding { fate, end, .. } = analyst.examine(pattern, cap)?;
        // To run an explosion to the cap would hold up all the other rules of a sweep.
        if let (Some(Doubt::TooLarge(generation)), Patience::Short) =
            (fate.doubt, analyst.patience())
        {
            anyhow::bail!("it had grown too large to follow by generation {generation}");
        }
        let end = end.filter(|_| self.every.is_none() && !self.ships.follows);
        let end = end.map(|end| end.pattern(pattern)).transpose()?;
        Ok(Length {
            generations: fate.lifespan.unwrap_or(cap),
            reached_cap: fate.lifespan.is_none(),
            end,
        })
    }

    /// How many generations of such a run are looked at.
    pub fn frames(self, generations: u64) -> u64 {
        self.every.map_or(1, |every| 1 + generations.div_ceil(every.get()))
    }

    /// The steps from the input to the first frame, and from each frame to the next.
    fn strides(self, mut left: u64) -> impl Iterator<Item = u64> {
        let first = (self.every.is_some() || left == 0).then_some(0);
        first.into_iter().chain(iter::from_fn(move || {
            let stride = self.every.map_or(left, |every| every.get().min(left));
            left -= stride;
            (stride > 0).then_some(stride)
        }))
    }

    /// Runs a pattern for so many generations, or until `visit` breaks off.
    pub fn step<E: From<Stop>>(
        self,
        pattern: Pattern,
        generations: u64,
        settings: Settings,
        mut visit: impl FnMut(Pause, &mut Simulation) -> Result<ControlFlow<()>, E>,
    ) -> Result<(), E> {
        let mut view = ShipView::new(self.ships, &pattern, settings)?;
        let mut simulation = Simulation::new(pattern, settings).planning(generations);
        let mut strides = self.strides(generations);
        let mut left = strides.next();
        while let Some(stride) = left {
            let rest = stride - simulation.advance_a_while(stride)?;
            let pause = if rest == 0 { Pause::Frame } else { Pause::Slice };
            left = if rest == 0 { strides.next() } else { Some(rest) };
            let flow = match view.as_mut().filter(|_| rest == 0) {
                Some(view) => {
                    visit(pause, &mut Simulation::new(view.of(simulation.pattern()?)?, settings))
                }
                None => visit(pause, &mut simulation),
            };
            if flow?.is_break() {
                break;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::EngineChoice;
    use crate::pattern::Generation;
    use crate::rule::Rule;
    use crate::world::{Grid, Topology};

    /// The generations of the frames, for a caller that breaks off after `most` of them.
    fn frames(every: u64, generations: u64, most: usize) -> Vec<Generation> {
        let stop = StopCondition::After(generations);
        let every = NonZeroU64::new(every);
        let schedule = Schedule {
            stop,
            every,
            crop: Crop::default(),
            ships: ShipOptions::default(),
            hashed_as: None,
        };
        let blinker = Pattern::finite(Grid::drawn(".../OOO/..."), Topology::Bounded, Rule::LIFE);
        let start = Pattern { generation: 100, ..blinker };
        let mut seen = Vec::new();
        let visit = |pause, simulation: &mut Simulation| {
            seen.extend(matches!(pause, Pause::Frame).then(|| simulation.generation()));
            Ok::<_, Stop>(match seen.len() < most {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            })
        };
        schedule.step(start, generations, Settings::of(EngineChoice::Auto), visit).unwrap();
        assert_eq!(seen.len(), most.min(schedule.frames(generations) as usize));
        seen
    }

    #[test]
    fn the_frames_are_the_first_the_last_and_every_so_many_between() {
        assert_eq!(frames(0, 7, 9), [107]);
        assert_eq!(frames(0, 0, 9), [100]);
        assert_eq!(frames(3, 0, 9), [100]);
        assert_eq!(frames(3, 6, 9), [100, 103, 106]);
        assert_eq!(frames(3, 7, 9), [100, 103, 106, 107]);
        assert_eq!(frames(3, 7, 2), [100, 103]);
    }
}
