//! An engine that holds a finite grid in planes of one bit a cell, and works out every cell in
//! every generation. Two states take one plane, and a Generations rule adds planes of `ages`.
//!
//! The grid is cut into bands that fit the cache (`plan`), each laid out for the
//! kernel (`band`). A band borrows `halo` rows from the bands above and below.
//! Run alone, its ends go stale at one row a generation, so after a pass of
//! `halo` generations its own rows are still right. It then leaves copies of its
//! first and last rows for its neighbours. Memory is crossed once a pass, not
//! once a generation, and threads meet no more often than that.

mod address;
mod ages;
mod band;
mod convert;
mod halo;
mod plan;
mod seams;
mod snapshot;
mod split;
mod summary;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::{hint, thread};

use self::band::{AdvanceBand, Band, Blocks};
pub use self::band::{Columns, Glue};
use self::convert::Convert;
use self::halo::{Edge, OwnedRows};
pub use self::plan::BandPlan;
pub use self::seams::{Seam, Seams};
use self::snapshot::BandSnapshot;
pub use self::snapshot::schedule;
pub use self::split::Split;
use self::summary::SummariseBand;
use crate::engine::effort::Effort;
use crate::engine::interface::{
    Activity, Cost, CycleSchedule, Engine, Quote, Registration, Snapshot, Task,
};
use crate::engine::kernel::Cpu;
use crate::engine::{Settings, sample};
use crate::rule::{Family, Rule};
use crate::system::memory::OutOfMemory;
use crate::world::{Cells, Grid, Point, Rect, Size, Space, Stop, Summary, Topology, Tree};

/// The time that it takes to lay a grid out in bands, or back, counted in generations.
const CONVERSION_GENERATIONS: u64 = 15;
/// The ghost cells cost as much as one more word in each row, plus this number of extra rows.
const GHOST_ROWS: u128 = 32;
/// The effort of one plane of ages in a square of 64x64.
const AGE_COST: u64 = 15;
/// The effort of a generation of the smallest grid.
const LEAST_COST: u128 = 20;

pub static ENTRY: Registration = Registration {
    name: "dense",
    supports: |space, rule| {
        (rule.is_plain() || rule.family() == Family::Generations)
            && matches!(space, Space::Finite(_, Topology::Bounded | Topology::Torus))
    },
    // Any planes of ages are refused when they are allocated.
    grid_bytes: Some(Dense::bytes_for),
    works_in_place: false,
    cost: Cost::Fixed(Dense::quote),
    start: |task, cells| {
        let (size, _) = task.grid();
        Ok(Box::new(Dense::of_cells(task, cells, BandPlan::of(size, task.settings))?))
    },
};

pub struct Dense {
    task: Task,
    plan: BandPlan,
    size: Size,
    bands: Vec<SharedBand>,
    passes: u64,
    /// A snapshot of each band. The list is empty if none has been taken.
    snapshots: Vec<BandSnapshot>,
    /// The effort of a generation.
    pub cost: u64,
    pub schedule: CycleSchedule,
    /// The extra memory taken by an engine that is built on this one, such as `twisted`.
    pub extra_bytes: u128,
}

/// A band, with what its neighbours need of it.
struct SharedBand {
    rows: OwnedRows,
    band: Mutex<Band>,
    /// Copies of the band's first and last rows. Even and odd passes each have their own, because a
    /// neighbour may be a pass behind.
    tops: [Mutex<Edge>; 2],
    bottoms: [Mutex<Edge>; 2],
    passes: AtomicU64,
}

/// There is a plane for each layer of `Cells`. The first differs, in that it has no dying cells.
fn planes_for(rule: Rule) -> usize {
    1 + Cells::digits_for(rule.states())
}

/// The effort of a generation, for each of the threads that share it.
fn generation_cost(task: &Task) -> u64 {
    let (size, _) = task.grid();
    let words = u128::from(size.width.div_ceil(64) + 1) * (u128::from(size.height) + GHOST_ROWS);
    let ageing = AGE_COST * (planes_for(task.rule) as u64 - 1);
    let alone = words * u128::from(task.circuit.strip_cost() + ageing) / 64;
    // Each further thread is worth about two thirds of the first.
    let shared = 3 * alone / (2 * BandPlan::of(size, task.settings).threads as u128 + 1);
    u64::try_from(shared + LEAST_COST).unwrap_or(u64::MAX)
}

impl Dense {
    pub fn bytes_for(size: Size, settings: Settings) -> u128 {
        BandPlan::of(size, settings).bytes(size, Cpu::detect(settings.simd).lanes())
    }

    pub fn quote(task: &Task) -> Quote {
        let per_generation = generation_cost(task) as f64;
        let setup = 2.0 * CONVERSION_GENERATIONS as f64 * per_generation;
        Quote { setup, per_generation, reason: "the grid is busy" }
    }

    fn of_cells(task: &Task, cells: &mut Cells, plan: BandPlan) -> Result<Self, Stop> {
        let count = cells.layers().count().min(planes_for(task.rule));
        let layers = cells.as_grids(task.grid().0, count)?;
        let layers: Vec<&Grid> = layers.into_iter().map(|layer| &*layer).collect();
        Ok(Self::new(task, &layers, plan)?)
    }

    /// Loads the layers of `Cells`, of which the highest digits may be left out if they are empty.
    /// Only plain edges are glued, and the rest are dead. `twisted` builds the other spaces on this.
    pub fn new(task: &Task, layers: &[&Grid], plan: BandPlan) -> Result<Self, OutOfMemory> {
        let grid = layers[0];
        let cpu = task.cpu;
        let Glue { sides, ends: glued } = Glue::plain(task.grid().1);
        let glue = Glue { sides, ends: glued && plan.bands == 1 };
        let load = |rows: OwnedRows| {
            let blocks =
                Blocks::new(grid.width(), rows.total(), cpu.lanes(), planes_for(task.rule));
            let mut band = Band::new(blocks, glue)?;
            for (plane, &layer) in layers.iter().enumerate() {
                cpu.run(Convert::new(&mut band, plane, rows, layer)?);
            }
            band.separate_dying();
            let edge = |rows| Edge::new(&band, rows).map(Mutex::new);
            let tops = [edge(rows.above)?, edge(rows.above)?];
            let bottoms = [edge(rows.below)?, edge(rows.below)?];
            let shared =
                SharedBand { rows, band: Mutex::new(band), tops, bottoms, passes: 0.into() };
            shared.publish(&lock(&shared.band), 0);
            Ok(shared)
        };
        let slots: Vec<_> =
            plan.rows(grid.height(), glued).map(|rows| (rows, OnceLock::new())).collect();
        share(plan.threads_for(CONVERSION_GENERATIONS), |index| {
            slots.get(index as usize).is_some_and(|(rows, slot)| slot.set(load(*rows)).is_ok())
        });
        let bands = slots.into_iter().filter_map(|(_, slot)| slot.into_inner());
        let cost = generation_cost(task);
        Ok(Self {
            task: task.clone(),
            plan,
            size: grid.size(),
            bands: bands.collect::<Result<_, OutOfMemory>>()?,
            passes: 0,
            snapshots: Vec::new(),
            cost,
            schedule: schedule(cost, plan.threads),
            extra_bytes: 0,
        })
    }

    pub fn run(&mut self, generations: u64) {
        let bands = self.bands.len() as u64;
        let per_pass = if bands == 1 { u64::MAX } else { self.plan.halo as u64 };
        let passes = generations.div_ceil(per_pass);
        share(self.plan.threads_for(generations), |index| {
            let pass = index / bands;
            if pass < passes {
                // Each pass starts one band further on, among the bands that the last pass did first.
                let band = ((index + pass) % bands) as usize;
                let generations = per_pass.min(generations - pass * per_pass);
                self.run_pass(band, self.passes + pass, generations);
            }
            pass < passes
        });
        self.passes += passes;
    }

    fn run_pass(&self, index: usize, pass: u64, generations: u64) {
        let bands = self.bands.len();
        let [above, shared, below] =
            [bands - 1, 0, 1].map(|step| &self.bands[(index + step) % bands]);
        let rows = shared.rows;
        let parity = pass as usize % 2;
        shared.wait_for(pass);
        let mut band = lock(&shared.band);
        if rows.above > 0 {
            above.wait_for(pass);
            lock(&above.bottoms[parity]).copy_to(&mut band, 0..rows.above);
        }
        if rows.below > 0 {
            below.wait_for(pass);
            lock(&below.tops[parity]).copy_to(&mut band, rows.above + rows.count..rows.total());
        }
        self.task.cpu.run(AdvanceBand {
            band: &mut band,
            circuit: &self.task.circuit,
            states: self.task.rule.states(),
            generations,
        });
        shared.publish(&band, pass + 1);
    }

    pub fn copy_to(&self, plane: usize, grid: &mut Grid) -> Result<(), OutOfMemory> {
        for SharedBand { band, rows, .. } in &self.bands {
            self.task.cpu.run(Convert::new(&mut lock(band), plane, *rows, &mut *grid)?);
        }
        Ok(())
    }
}

impl Engine for Dense {
    fn advance(&mut self, _: &mut Cells, most: u64, effort: &mut Effort) -> Result<u64, Stop> {
        let generations = effort.spend_on(most, self.cost, self.plan.halo as u64);
        self.run(generations);
        Ok(generations)
    }

    fn describe(&self) -> String {
        let BandPlan { bands, halo, threads, .. } = self.plan;
        let plural = if threads == 1 { "" } else { "s" };
        let planes = match planes_for(self.task.rule) {
            1 => String::new(),
            planes => format!(", {planes} planes of bits"),
        };
        let text = format!("dense, {}{planes}, {threads} thread{plural}", self.task.cpu);
        if bands == 1 { text } else { format!("{text}, {bands} bands, {halo} generations a pass") }
    }

    fn summary(&self, _: &Cells) -> Summary {
        let summarise = |SharedBand { band, rows, .. }: &SharedBand| {
            self.task.cpu.run(SummariseBand { band: &lock(band), rows: *rows })
        };
        self.bands.iter().map(summarise).fold(Summary::default(), Summary::join)
    }

    fn export(&mut self, cells: &mut Cells, _: Option<Tree>) -> Result<(), Stop> {
        self.make_room_for_grid();
        let mut layers = cells.as_grids(self.size, planes_for(self.task.rule))?;
        let live = layers.remove(0);
        self.copy_to(0, live)?;
        for (plane, digits) in (1..).zip(layers) {
            self.copy_to(plane, digits)?;
            // In `Cells`, a dying cell counts as alive.
            for y in 0..live.height() {
                let pairs = live.row_mut(y).iter_mut().zip(digits.row(y));
                pairs.for_each(|(live, digit)| *live |= digit);
            }
        }
        Ok(())
    }

    /// A sample is run without ages, so it would say nothing of a Generations rule.
    fn activity(&self, seed: u64) -> Option<Activity> {
        let whole = Rect::new(Point::ORIGIN, self.size);
        let sample = || sample::of_region(&self.task, whole, seed, |corner| self.square(corner));
        self.task.rule.is_plain().then(sample)
    }

    fn snapshot(&mut self) -> Option<&mut dyn Snapshot> {
        Some(self)
    }
}

/// Hands out tasks in order, from 0, until each thread is told by `work` that there is no more.
fn share(threads: usize, work: impl Fn(u64) -> bool + Sync) {
    let next_task = AtomicU64::new(0);
    let work = || while work(next_task.fetch_add(1, Ordering::Relaxed)) {};
    if threads <= 1 {
        return work();
    }
    thread::scope(|scope| {
        for _ in 1..threads {
            // A thread that the system refuses leaves its share to the others.
            drop(thread::Builder::new().spawn_scoped(scope, work));
        }
        work();
    });
}

impl SharedBand {
    /// Copies the band's edges for its neighbours, as they stand after the given number of passes.
    fn publish(&self, band: &Band, passes: u64) {
        let OwnedRows { above, count, below, .. } = self.rows;
        let parity = passes as usize % 2;
        if above > 0 {
            lock(&self.tops[parity]).copy_from(band, above..2 * above);
        }
        if below > 0 {
            lock(&self.bottoms[parity]).copy_from(band, above + count - below..above + count);
        }
        self.passes.store(passes, Ordering::Release);
    }

    /// Tasks are handed out in order, so what is awaited is already running, and
    /// is done in less time than it takes to sleep and be woken.
    fn wait_for(&self, passes: u64) {
        let mut spins = 0u32;
        while self.passes.load(Ordering::Acquire) < passes {
            spins = spins.saturating_add(1);
            if spins < 200 { hint::spin_loop() } else { thread::yield_now() }
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
