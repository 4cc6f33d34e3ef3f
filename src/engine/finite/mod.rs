//! Running a finite grid: on which engine, and for how many of the generations.
//!
//! `dense` costs the same whatever the cells do, and `tiles` costs what is astir. So `auto`
//! samples a dense grid now and then, and moves to tiles when they would repay the move. It
//! moves back once they have lost more time than that takes. On any engine but `reference`,
//! which is what the others are held to, a grid that has entered a cycle skips whole turns of it.

mod running;
mod sample;
#[cfg(test)]
mod tests;

use std::array;

use anyhow::{Result, ensure};

use self::running::{Engine, Running};
use self::sample::Activity;
use super::cycle::Detector;
use super::dense::{CONVERSION_GENERATIONS, Dense};
use super::effort::Effort;
use super::kernel::{Circuit, Cpu};
use super::reference::Universe;
use super::tiles::Tiles;
use super::twisted::Twisted;
use super::{Choice, Settings};
use crate::system::memory;
use crate::world::{Cells, Grid, Point, Rect, Rule, Size, Space, Summary, Topology, Tree};

/// The effort of moving a live square into tiles and out again.
const TILING_COST: f64 = 3000.0;

/// Laying a grid out in bands and back takes as long as so many generations.
const BANDING_GENERATIONS: u64 = 2 * CONVERSION_GENERATIONS;

/// The work between two samples is so many times that of the first.
const RARITY: u64 = 80;

pub struct Finite {
    size: Size,
    topology: Topology,
    rule: Rule,
    settings: Settings,
    circuit: Circuit,
    cpu: Cpu,
    /// The effort of a generation in bands, for each of the threads that share it.
    dense_cost: u64,
    running: Option<Running>,
    detector: Detector,
    /// The generations so far.
    age: u128,
    /// On dense, the effort since the last sample. On tiles, how much more they have taken.
    account: u64,
    /// Doubled whenever tiles prove a mistake.
    rarity: u64,
    /// The effort of the last sample, but less at first, as a young grid changes fastest.
    sample_cost: u64,
    history: Vec<String>,
}

/// Refuses a grid that is to be run with every cell in memory, if that would pass the budget.
pub fn check_room(size: Size, settings: Settings) -> Result<()> {
    let grid = Grid::bytes_for(size);
    memory::check(grid, format_args!("a {size} grid"))?;
    let engine = match settings.choice {
        Choice::Reference => Universe::bytes_for(size),
        _ => settings.plan(size).bytes(size, Cpu::detect(settings.simd).lanes()),
    };
    Ok(memory::check(grid + engine, format_args!("running a {size} grid"))?)
}

/// Refuses a run that cannot work, whatever its cells.
pub fn check(size: Size, topology: Topology, rule: Rule, settings: Settings) -> Result<()> {
    let has_tiles = Tiles::supports(Space::Finite(size, topology), rule);
    let (choice, name) = (settings.choice, topology.name());
    ensure!(
        choice != Choice::Hash,
        "--engine hash runs only the plane, and this grid is finite: {size} {name}; drop --engine, or add --infinite",
    );
    ensure!(
        choice != Choice::Tiles || has_tiles,
        "--engine tiles cannot run {rule} on a {size} {name}; drop --engine, or use --engine dense",
    );
    if has_tiles && matches!(choice, Choice::Auto | Choice::Tiles) {
        return Ok(());
    }
    check_room(size, settings)
}

impl Finite {
    pub fn new(size: Size, topology: Topology, rule: Rule, settings: Settings) -> Result<Self> {
        check(size, topology, rule, settings)?;
        let cpu = Cpu::detect(settings.simd);
        let circuit = Circuit::new(rule, cpu);
        // The ghosts cost as much as one more word in each row, and some more rows.
        let words = u128::from(size.width.div_ceil(64) + 1) * (u128::from(size.height) + 32);
        let alone = words * u128::from(circuit.strip_cost()) / 64;
        // A second thread is worth about two thirds of the first.
        let shared = 3 * alone / (2 * settings.plan(size).threads as u128 + 1);
        Ok(Self {
            size,
            topology,
            rule,
            settings,
            circuit,
            cpu,
            dense_cost: u64::try_from(shared + 20).unwrap_or(u64::MAX),
            running: None,
            detector: Detector::default(),
            age: 0,
            account: 0,
            rarity: RARITY,
            sample_cost: sample::COST / 8,
            history: Vec::new(),
        })
    }

    /// Runs or skips up to `most` generations, until the effort is used up, and says how many:
    /// at least one.
    pub fn advance(&mut self, cells: &mut Cells, most: u64, effort: &mut Effort) -> Result<u64> {
        let mut left = most;
        while left > 0 && (left == most || !effort.is_used_up()) {
            match self.step(cells, left, effort) {
                Ok(done) => left -= done,
                Err(error) if left == most => return Err(error),
                // What was done must be counted. The next call meets the error again.
                Err(_) => break,
            }
        }
        Ok(most - left)
    }

    /// Does one thing: a skip, a change of engine, or a run up to the next look for a cycle.
    fn step(&mut self, cells: &mut Cells, left: u64, effort: &mut Effort) -> Result<u64> {
        let skipped = self.detector.skippable(left);
        if skipped > 0 {
            self.age += u128::from(skipped);
            return Ok(skipped);
        }
        let Some(running) = &mut self.running else { return self.start(cells, left).map(|()| 0) };
        let is_tiled = matches!(running.engine, Engine::Tiles(_));
        let limit = match is_tiled {
            true => self.dense_cost.saturating_mul(BANDING_GENERATIONS).max(sample::COST),
            false => self.rarity.saturating_mul(self.sample_cost),
        };
        if self.account > limit {
            self.account = 0;
            return self.reconsider(cells, left, is_tiled).map(|()| 0);
        }
        let mut most = left.min(self.detector.leeway());
        if !is_tiled {
            // A look for a cycle may be far rarer than a sample, so the run stops for that too.
            most = most.min(
                ((limit - self.account) / self.dense_cost).saturating_add(BANDING_GENERATIONS),
            );
        }
        let before = effort.spent();
        let done = match running.advance(most, effort) {
            Err(_) if self.has_choice() && self.fits_in_bands() => {
                return self.leave_tiles(cells, "tiles ran out of memory").map(|()| 0);
            }
            outcome => outcome?,
        };
        // Even tiles that all sleep take time to be asked.
        effort.spend(20);
        let saved = if is_tiled { self.dense_cost.saturating_mul(done) } else { 0 };
        self.account = self.account.saturating_add(effort.spent() - before).saturating_sub(saved);
        self.age += u128::from(done);
        self.look_for_cycle(cells, done);
        Ok(done)
    }

    fn look_for_cycle(&mut self, cells: &mut Cells, generations: u64) {
        let Some(running) = &mut self.running else { return };
        let known = self.detector.cycle_length();
        self.detector.note(generations, &mut (running, cells));
        if let (None, Some(turn)) = (known, self.detector.cycle_length()) {
            self.record(format!("skipping a cycle, as the grid repeats every {turn} generations"));
        }
    }

    fn start(&mut self, cells: &mut Cells, left: u64) -> Result<()> {
        if self.settings.choice == Choice::Tiles {
            return self.start_tiles(cells, "");
        } else if !self.has_choice() {
            return self.start_whole(cells, "");
        } else if !self.fits_in_bands() {
            return self.start_tiles(cells, ", as the whole grid would not fit in memory");
        }
        let generations = left.saturating_add(BANDING_GENERATIONS);
        let region = match cells {
            Cells::Tree(_) => {
                cells.summary().live_box.or(Some(Rect::new(Point::ORIGIN, Size::new(1, 1))))
            }
            Cells::Grid(_) if self.dense_cost.saturating_mul(generations) < sample::COST => None,
            Cells::Grid(_) => Some(self.frame()),
        };
        let Some(region) = region else { return self.start_whole(cells, ", as the job is small") };
        let activity = sample::activity(region, 0, &self.circuit, self.cpu, |corner| {
            let view = cells.view(Rect::new(corner, Size::new(64, 64)));
            array::from_fn(|y| {
                let mut row = [0];
                view.read_row(y as u64, &mut row);
                row[0]
            })
        });
        self.choose(cells, self.tiles_would_pay(activity, generations))
    }

    /// With the cells up to date and no engine running.
    fn choose(&mut self, cells: &mut Cells, is_quiet: bool) -> Result<()> {
        if !is_quiet {
            return self.start_whole(cells, ", as the grid is busy");
        }
        self.start_tiles(cells, ", as the grid is mostly quiet").or_else(|_| {
            self.rarity = u64::MAX;
            self.start_whole(cells, ", as tiles would not fit in memory")
        })
    }

    fn reconsider(&mut self, cells: &mut Cells, left: u64, is_tiled: bool) -> Result<()> {
        if !self.has_choice() {
            return Ok(());
        } else if is_tiled && self.fits_in_bands() {
            return self.leave_tiles(cells, "the grid has become busy");
        }
        let Some(Running { engine: Engine::Dense(dense), .. }) = &self.running else {
            return Ok(());
        };
        let read = |corner| dense.square(corner, self.size);
        let activity =
            sample::activity(self.frame(), self.age as u64, &self.circuit, self.cpu, read);
        self.sample_cost = activity.cost.min(2 * self.sample_cost);
        // A run that is taken in short legs is likely to go on for as long again.
        let generations = left.max(self.age.try_into().unwrap_or(u64::MAX));
        if left >= Tiles::STRIDE && self.tiles_would_pay(activity, generations) {
            self.sync(cells)?;
            self.running = None;
            self.choose(cells, true)?;
        }
        Ok(())
    }

    fn has_choice(&self) -> bool {
        self.settings.choice == Choice::Auto
            && Tiles::supports(Space::Finite(self.size, self.topology), self.rule)
            && self.dense_cost as f64 > Tiles::nominal_cost(4, &self.circuit)
    }

    fn fits_in_bands(&self) -> bool {
        check_room(self.size, self.settings).is_ok()
    }

    fn tiles_would_pay(&self, Activity { live, awake, .. }: Activity, generations: u64) -> bool {
        // What is awake keeps some of its neighbours so.
        let cost = Tiles::nominal_cost((1.5 * awake) as u128, &self.circuit);
        (self.dense_cost as f64 - cost) * generations as f64 > live * TILING_COST
    }

    fn leave_tiles(&mut self, cells: &mut Cells, reason: &str) -> Result<()> {
        if self.running.as_ref().is_some_and(|running| running.is_ahead) {
            *cells = Cells::Tree(Tree::empty());
        }
        cells.as_grid(self.size)?;
        self.sync(cells)?;
        self.running = None;
        self.rarity = self.rarity.saturating_mul(2);
        self.start_whole(cells, &format!(", as {reason}"))
    }

    fn start_tiles(&mut self, cells: &Cells, reason: &str) -> Result<()> {
        let (view, space) = (cells.view(self.frame()), Space::Finite(self.size, self.topology));
        let tiles = Tiles::new(view, space, self.circuit.clone(), self.cpu)?;
        let settings = self.settings;
        let tiles = tiles.with_threads(move || settings.usable_threads());
        self.install(Engine::Tiles(Box::new(tiles)), self.dense_cost, reason);
        Ok(())
    }

    /// Starts an engine that works out every cell.
    fn start_whole(&mut self, cells: &mut Cells, reason: &str) -> Result<()> {
        let Self { size, topology, rule, settings, cpu, dense_cost, .. } = *self;
        check_room(size, settings)?;
        let plan = settings.plan(size);
        let grid = cells.as_grid(size)?;
        let (engine, cost) = match (settings.choice, topology) {
            (Choice::Reference, _) => {
                let universe = Universe::new(grid, topology, rule)?;
                (Engine::Reference(universe), 20 * size.cells() as u64)
            }
            (_, Topology::Bounded | Topology::Torus) => {
                (Engine::Dense(Dense::new(grid, topology, rule, plan, cpu)?), dense_cost)
            }
            _ => {
                let twisted = Twisted::new(grid, topology, rule, plan, cpu)?;
                (Engine::Twisted(twisted), dense_cost + 2 * (size.width + size.height))
            }
        };
        self.install(engine, cost, reason);
        Ok(())
    }

    fn install(&mut self, engine: Engine, cost: u64, reason: &str) {
        self.record(format!("{engine}{reason}"));
        let size = self.size;
        let running = Running { engine, cost, size, is_ahead: false };
        let (stride, wait) = running.pace();
        self.detector.watch(stride, wait);
        (self.running, self.account) = (Some(running), 0);
    }

    fn record(&mut self, event: String) {
        self.history.push(match self.age {
            0 => event,
            age => format!("after {age} generations {event}"),
        });
    }

    fn frame(&self) -> Rect {
        Rect::new(Point::ORIGIN, self.size)
    }

    pub fn summary(&mut self, cells: &mut Cells) -> Summary {
        match (self.running.as_ref().map(|running| &running.engine), &mut *cells) {
            (Some(Engine::Dense(dense)), _) => return dense.summary(),
            (Some(Engine::Twisted(twisted)), _) => return twisted.summary(),
            (Some(Engine::Tiles(tiles)), _) => return tiles.summary(),
            (Some(Engine::Reference(universe)), Cells::Grid(grid)) => universe.copy_to(grid),
            _ => {}
        }
        cells.summary()
    }

    pub fn sync(&mut self, cells: &mut Cells) -> Result<()> {
        let Some(running) = &mut self.running else { return Ok(()) };
        if running.make_room() {
            self.detector.lose_mark();
        }
        running.sync(cells)
    }

    pub fn cycle_length(&self) -> Option<u64> {
        self.detector.cycle_length()
    }

    /// What ran, from when and why.
    pub fn history(&self) -> &[String] {
        &self.history
    }
}
