//! Advancing a pattern. Every engine gives the cells that `reference` gives.

mod cycle;
mod dense;
mod effort;
mod finite;
mod hash;
mod kernel;
mod monitor;
mod plane;
mod reference;
mod tiles;
mod twisted;

use std::num::NonZeroUsize;
use std::sync::LazyLock;
use std::thread;

use anyhow::Result;

use self::dense::Plan;
use self::effort::Effort;
use self::finite::Finite;
pub use self::kernel::Simd;
pub use self::monitor::Monitor;
use self::plane::Plane;
use crate::world::{Generation, Pattern, Rule, Size, Space, Summary, Topology};

/// The effort of `advance_a_while`: short enough for a display to keep up.
const A_WHILE: u64 = 20_000_000;

/// Which engine the user asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Auto,
    Reference,
    Dense,
    Tiles,
    Hash,
}

/// How to run. No setting changes the cells that come out.
#[derive(Clone, Copy)]
pub struct Settings {
    pub choice: Choice,
    /// The widest path allowed; the CPU may offer less.
    pub simd: Simd,
    /// The most threads to use, or `None` for one a core.
    pub threads: Option<NonZeroUsize>,
    pub monitor: &'static Monitor,
}

#[cfg(test)]
impl Settings {
    /// Every core and the widest vectors, with nobody watching.
    pub fn of(choice: Choice) -> Self {
        Self { choice, simd: Simd::Avx512, threads: None, monitor: Monitor::new(false) }
    }
}

impl Settings {
    /// Threads beyond the cores would only wait for one another.
    pub fn usable_threads(self) -> usize {
        static CORES: LazyLock<usize> =
            LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
        self.threads.map_or(usize::MAX, usize::from).min(*CORES)
    }

    fn plan(self, size: Size) -> Plan {
        Plan::new(size, || self.usable_threads())
    }
}

/// What runs the cells of one kind of space. It is lent the pattern's cells, and may keep a
/// newer form of them to itself until it is told to `sync`.
enum Runner {
    Finite(Box<Finite>),
    Plane(Box<Plane>),
}

/// A pattern under way: load it once, then advance and look as often as needed.
pub struct Simulation {
    pattern: Pattern,
    settings: Settings,
    runner: Option<Runner>,
    planned: u64,
}

impl Simulation {
    /// Costs nothing until the first generation is run.
    pub fn new(pattern: Pattern, settings: Settings) -> Self {
        Self { pattern, settings, runner: None, planned: 0 }
    }

    /// Runs a copy, for a caller that needs the pattern again.
    pub fn of(pattern: &Pattern, settings: Settings) -> Result<Self> {
        Ok(Self::new(pattern.try_clone()?, settings))
    }

    /// Tells how long a run will be that is taken in legs, which helps to choose its engine.
    pub fn planning(mut self, generations: u64) -> Self {
        self.planned = generations;
        self
    }

    /// Refuses, before anything is allocated, a full grid that is too large to run.
    pub fn check_room(size: Size, settings: Settings) -> Result<()> {
        finite::check_room(size, settings)
    }

    /// Refuses a finite grid that cannot be run, however few its live cells.
    pub fn check_grid(
        size: Size,
        topology: Topology,
        rule: Rule,
        settings: Settings,
    ) -> Result<()> {
        finite::check(size, topology, rule, settings)
    }

    fn start(&self) -> Result<Runner> {
        let Pattern { space, rule, .. } = self.pattern;
        Ok(match space {
            Space::Finite(size, topology) => {
                Runner::Finite(Finite::new(size, topology, rule, self.settings)?.into())
            }
            Space::Plane => Runner::Plane(Plane::new(rule, self.settings, self.planned)?.into()),
        })
    }

    pub fn advance(&mut self, mut generations: u64) -> Result<()> {
        while generations > 0 {
            generations -= self.advance_a_while(generations)?;
        }
        Ok(())
    }

    /// Runs up to so many generations, for some 20 ms, and says how many. That may be none.
    pub fn advance_a_while(&mut self, generations: u64) -> Result<u64> {
        if generations == 0 {
            return Ok(0);
        }
        self.settings.monitor.check()?;
        let runner = match &mut self.runner {
            Some(runner) => runner,
            None => {
                let runner = self.start()?;
                self.runner.insert(runner)
            }
        };
        let (cells, effort) = (&mut self.pattern.cells, &mut Effort::new(A_WHILE));
        let done = match runner {
            Runner::Finite(finite) => finite.advance(cells, generations, effort)?,
            Runner::Plane(plane) => plane.advance(cells, generations, effort)?,
        };
        self.pattern.generation += Generation::from(done);
        Ok(done)
    }

    pub fn generation(&self) -> Generation {
        self.pattern.generation
    }

    /// A multiple of the period, once a finite grid is known to be on a cycle.
    pub fn cycle_length(&self) -> Option<u64> {
        match self.runner.as_ref()? {
            Runner::Finite(finite) => finite.cycle_length(),
            Runner::Plane(_) => None,
        }
    }

    /// Cheaper than a summary of `pattern`, as the engine need not hand over its cells.
    pub fn summary(&mut self) -> Summary {
        let cells = &mut self.pattern.cells;
        match &mut self.runner {
            Some(Runner::Finite(finite)) => finite.summary(cells),
            Some(Runner::Plane(plane)) => plane.summary(cells),
            None => cells.summary(),
        }
    }

    /// Fails if the engine has no room to hand over its cells.
    pub fn pattern(&mut self) -> Result<&Pattern> {
        let cells = &mut self.pattern.cells;
        match &mut self.runner {
            Some(Runner::Finite(finite)) => finite.sync(cells)?,
            Some(Runner::Plane(plane)) => plane.sync(cells)?,
            None => {}
        }
        Ok(&self.pattern)
    }

    /// The engines that have run, in order, each with its CPU path and why it was chosen.
    pub fn description(&self) -> Option<String> {
        let history = match self.runner.as_ref()? {
            Runner::Finite(finite) => finite.history().to_vec(),
            Runner::Plane(plane) => plane.history(),
        };
        (!history.is_empty()).then(|| history.join("; then "))
    }
}

impl Drop for Simulation {
    fn drop(&mut self) {
        self.settings.monitor.record(|| self.description());
    }
}
