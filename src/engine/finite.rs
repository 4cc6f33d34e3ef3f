//! Running a finite grid.

use anyhow::{Result, ensure};

use super::dense::Dense;
use super::effort::Effort;
use super::kernel::Cpu;
use super::reference::Universe;
use super::twisted::Twisted;
use super::{Choice, Settings};
use crate::world::{Cells, Grid, Rule, Size, Summary, Topology};

enum Engine {
    Reference(Universe),
    Dense(Dense),
    Twisted(Twisted),
}

pub struct Finite {
    size: Size,
    topology: Topology,
    rule: Rule,
    settings: Settings,
    engine: Option<Engine>,
    /// Whether the engine has run on since the cells were last copied from it.
    stale: bool,
    history: Vec<String>,
}

pub fn check_room(size: Size, settings: Settings) -> Result<()> {
    let grid = Grid::bytes_for(size);
    settings.budget.check(grid, format_args!("a {size} grid"))?;
    let engine = match settings.choice {
        Choice::Reference => Universe::bytes_for(size),
        _ => settings.plan(size).bytes(size, Cpu::detect(settings.simd).lanes()),
    };
    settings.budget.check(grid + engine, format_args!("running a {size} grid"))
}

impl Finite {
    pub fn new(size: Size, topology: Topology, rule: Rule, settings: Settings) -> Result<Self> {
        ensure!(
            !matches!(settings.choice, Choice::Hash | Choice::Tiles),
            "that engine runs only the plane; drop --engine, or use --infinite",
        );
        Ok(Self { size, topology, rule, settings, engine: None, stale: false, history: Vec::new() })
    }

    fn start(&mut self, cells: &mut Cells) -> Result<Engine> {
        let Self { size, topology, rule, settings, .. } = *self;
        check_room(size, settings)?;
        let (grid, budget) = (cells.as_grid(size, settings.budget)?, settings.budget);
        let (plan, cpu) = (settings.plan(size), Cpu::detect(settings.simd));
        let engine = match (settings.choice, topology) {
            (Choice::Reference, _) => {
                Engine::Reference(Universe::new(grid, topology, rule, budget)?)
            }
            (_, Topology::Bounded | Topology::Torus) => {
                Engine::Dense(Dense::new(grid, topology, rule, plan, cpu, budget)?)
            }
            _ => Engine::Twisted(Twisted::new(grid, topology, rule, plan, cpu, budget)?),
        };
        self.history.push(match &engine {
            Engine::Reference(_) => "reference".into(),
            Engine::Dense(dense) => dense.to_string(),
            Engine::Twisted(twisted) => twisted.to_string(),
        });
        Ok(engine)
    }

    pub fn advance(&mut self, cells: &mut Cells, most: u64, effort: &mut Effort) -> Result<u64> {
        let engine = match &mut self.engine {
            Some(engine) => engine,
            None => {
                let engine = self.start(cells)?;
                self.engine.insert(engine)
            }
        };
        let cost = (self.size.cells() / 128) as u64 + 20;
        let generations = (effort.left() / cost).max(16).min(most);
        effort.spend(generations * cost);
        match engine {
            Engine::Reference(universe) => (0..generations).for_each(|_| universe.step()),
            Engine::Dense(dense) => dense.advance(generations),
            Engine::Twisted(twisted) => twisted.advance(generations),
        }
        self.stale = true;
        Ok(generations)
    }

    pub fn summary(&mut self, cells: &mut Cells) -> Summary {
        match (&self.engine, &mut *cells) {
            (Some(Engine::Dense(dense)), _) => return dense.summary(),
            (Some(Engine::Twisted(twisted)), _) => return twisted.summary(),
            (Some(Engine::Reference(universe)), Cells::Grid(grid)) => universe.copy_to(grid),
            _ => {}
        }
        cells.summary()
    }

    pub fn sync(&mut self, cells: &mut Cells) -> Result<()> {
        if std::mem::take(&mut self.stale) {
            let grid = cells.as_grid(self.size, self.settings.budget)?;
            match &mut self.engine {
                Some(Engine::Reference(universe)) => universe.copy_to(grid),
                Some(Engine::Dense(dense)) => dense.copy_to(grid),
                Some(Engine::Twisted(twisted)) => twisted.copy_to(grid),
                None => {}
            }
        }
        Ok(())
    }

    pub fn history(&self) -> &[String] {
        &self.history
    }
}
