//! Advancing a pattern. Every engine gives the cells that `reference` gives.

mod reference;

use anyhow::Result;

use crate::world::{Budget, Generation, Pattern, Summary};

/// Which engine the user asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Auto,
    Reference,
    Dense,
}

/// The vector instructions that a kernel may use, narrowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Simd {
    Portable,
    Avx2,
    Avx512,
}

/// How to run. No setting changes the cells that come out.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub choice: Choice,
    /// The widest path allowed; the CPU may offer less.
    pub simd: Simd,
    /// The most threads to use, or `None` for one a core.
    pub threads: Option<std::num::NonZeroUsize>,
    pub budget: Budget,
}

/// A pattern under way: load it once, then advance and look as often as needed.
pub struct Simulation {
    pattern: Pattern,
    settings: Settings,
}

impl Simulation {
    /// Costs nothing until the first generation is run.
    pub fn new(pattern: Pattern, settings: Settings) -> Self {
        Self { pattern, settings }
    }

    /// Refuses, before anything is allocated, a run on a grid of this size that would pass the budget.
    pub fn check_room(size: crate::world::Size, settings: Settings) -> Result<()> {
        settings.budget.check(size.cells() * 2, format_args!("running a {size} grid"))
    }

    pub fn advance(&mut self, generations: u64) -> Result<()> {
        let Pattern { grid, topology, generation } = &mut self.pattern;
        let mut universe = reference::Universe::new(grid, *topology, self.settings.budget)?;
        (0..generations).for_each(|_| universe.step());
        universe.copy_to(grid);
        *generation += Generation::from(generations);
        Ok(())
    }

    pub fn generation(&self) -> Generation {
        self.pattern.generation
    }

    /// Cheaper than a summary of `pattern`, as the engine need not hand over its cells.
    pub fn summary(&self) -> Summary {
        self.pattern.grid.summary()
    }

    pub fn pattern(&mut self) -> &Pattern {
        &self.pattern
    }

    /// The engine, CPU path and threads at work, if any generation has been run.
    pub fn description(&self) -> Option<String> {
        Some("reference".into())
    }
}
