//! Advancing a pattern. Every engine gives the cells that `reference` gives.

mod dense;
mod effort;
mod kernel;
mod reference;
mod twisted;

use std::num::NonZeroUsize;
use std::sync::LazyLock;
use std::thread;

use anyhow::{Result, bail};

use self::dense::{Dense, Plan};
use self::kernel::Cpu;
pub use self::kernel::Simd;
use self::reference::Universe;
use self::twisted::Twisted;
use crate::world::{Budget, Cells, Generation, Grid, Pattern, Size, Space, Summary, Topology};

/// Which engine the user asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Auto,
    Reference,
    Dense,
}

/// How to run. No setting changes the cells that come out.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub choice: Choice,
    /// The widest path allowed; the CPU may offer less.
    pub simd: Simd,
    /// The most threads to use, or `None` for one a core.
    pub threads: Option<NonZeroUsize>,
    pub budget: Budget,
}

impl Settings {
    /// Threads beyond the cores would only wait for one another.
    fn usable_threads(self) -> usize {
        static CORES: LazyLock<usize> =
            LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
        self.threads.map_or(usize::MAX, usize::from).min(*CORES)
    }

    fn plan(self, size: Size) -> Plan {
        Plan::new(size, || self.usable_threads())
    }
}

enum Engine {
    Reference(Universe),
    Dense(Dense),
    Twisted(Twisted),
}

/// A pattern under way: load it once, then advance and look as often as needed.
pub struct Simulation {
    pattern: Pattern,
    settings: Settings,
    engine: Option<Engine>,
    /// Whether the engine has run on since the pattern's cells were last copied from it.
    stale: bool,
}

impl Simulation {
    /// Costs nothing until the first generation is run.
    pub fn new(pattern: Pattern, settings: Settings) -> Self {
        Self { pattern, settings, engine: None, stale: false }
    }

    /// Refuses, before anything is allocated, a run on a grid of this size that would pass the budget.
    pub fn check_room(size: Size, settings: Settings) -> Result<()> {
        let grid = Grid::bytes_for(size);
        settings.budget.check(grid, format_args!("a {size} grid"))?;
        let engine = match settings.choice {
            Choice::Reference => Universe::bytes_for(size),
            Choice::Auto | Choice::Dense => {
                settings.plan(size).bytes(size, Cpu::detect(settings.simd).lanes())
            }
        };
        settings.budget.check(grid + engine, format_args!("running a {size} grid"))
    }

    fn start(&mut self) -> Result<Engine> {
        let Self { pattern: Pattern { cells, space, rule, .. }, settings, .. } = self;
        let Space::Finite(size, topology) = *space else {
            bail!("the plane cannot be run; give the pattern a grid with --size WxH");
        };
        Self::check_room(size, *settings)?;
        let (grid, budget) = (cells.as_grid(size, settings.budget)?, settings.budget);
        Ok(match settings.choice {
            Choice::Reference => Engine::Reference(Universe::new(grid, topology, *rule, budget)?),
            Choice::Auto | Choice::Dense => {
                let (plan, cpu) = (settings.plan(size), Cpu::detect(settings.simd));
                if matches!(topology, Topology::Bounded | Topology::Torus) {
                    Engine::Dense(Dense::new(grid, topology, *rule, plan, cpu, budget)?)
                } else {
                    Engine::Twisted(Twisted::new(grid, topology, *rule, plan, cpu, budget)?)
                }
            }
        })
    }

    pub fn advance(&mut self, generations: u64) -> Result<()> {
        if generations == 0 {
            return Ok(());
        }
        let engine = match &mut self.engine {
            Some(engine) => engine,
            None => {
                let engine = self.start()?;
                self.engine.insert(engine)
            }
        };
        match engine {
            Engine::Reference(universe) => (0..generations).for_each(|_| universe.step()),
            Engine::Dense(dense) => dense.advance(generations),
            Engine::Twisted(twisted) => twisted.advance(generations),
        }
        self.pattern.generation += Generation::from(generations);
        self.stale = true;
        Ok(())
    }

    pub fn generation(&self) -> Generation {
        self.pattern.generation
    }

    /// Cheaper than a summary of `pattern`, as the engine need not hand over its cells.
    pub fn summary(&mut self) -> Summary {
        match &self.engine {
            Some(Engine::Dense(dense)) => dense.summary(),
            Some(Engine::Twisted(twisted)) => twisted.summary(),
            _ => self.pattern().cells.summary(),
        }
    }

    pub fn pattern(&mut self) -> &Pattern {
        if std::mem::take(&mut self.stale)
            && let Cells::Grid(grid) = &mut self.pattern.cells
        {
            match &mut self.engine {
                Some(Engine::Reference(universe)) => universe.copy_to(grid),
                Some(Engine::Dense(dense)) => dense.copy_to(grid),
                Some(Engine::Twisted(twisted)) => twisted.copy_to(grid),
                None => {}
            }
        }
        &self.pattern
    }

    /// The engine, CPU path and threads at work, if any generation has been run.
    pub fn description(&self) -> Option<String> {
        self.engine.as_ref().map(|engine| match engine {
            Engine::Reference(_) => "reference".into(),
            Engine::Dense(dense) => dense.to_string(),
            Engine::Twisted(twisted) => twisted.to_string(),
        })
    }
}
