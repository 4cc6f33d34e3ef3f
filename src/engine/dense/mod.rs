//! A finite grid at one bit a cell, with every cell worked out in every generation.
//!
//! The grid is cut into bands that fit the cache (`plan`), each laid out for the
//! kernel (`band`). A band borrows `halo` rows from the bands above and below.
//! Run alone, its ends go stale at one row a generation, so after a pass of
//! `halo` generations its own rows are still right. It then leaves copies of its
//! first and last rows for its neighbours. Memory is crossed once a pass, not
//! once a generation, and threads meet no more often than that.

mod band;
mod convert;
mod halo;
mod mark;
mod plan;
mod rows;
mod seams;
mod split;
mod spot;
mod survey;
#[cfg(test)]
mod tests;

use std::fmt::{self, Display};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};
use std::{hint, thread};

use anyhow::Result;

pub use self::band::Glue;
use self::band::{Advance, Band, Layout};
use self::convert::Convert;
use self::halo::Edge;
use self::mark::BandMark;
pub use self::plan::Plan;
use self::rows::Rows;
pub use self::seams::{Seam, Seams};
use self::survey::Survey;
use super::kernel::{Circuit, Cpu};
use crate::world::{Grid, Rule, Summary, Topology};

/// Laying a grid out in bands, or back, takes as long as so many generations.
pub const CONVERSION_GENERATIONS: u64 = 15;

pub struct Dense {
    circuit: Circuit,
    cpu: Cpu,
    plan: Plan,
    cells: u128,
    stations: Vec<Station>,
    passes: u64,
    /// One for each station, or none.
    marks: Vec<BandMark>,
}

/// A band, with what its neighbours need of it.
struct Station {
    rows: Rows,
    band: Mutex<Band>,
    /// Its first and last rows after even and odd passes, so that a neighbour may be a pass behind.
    tops: [Mutex<Edge>; 2],
    bottoms: [Mutex<Edge>; 2],
    passes: AtomicU64,
}

impl Dense {
    /// Only plain edges are glued, and the rest are dead. `twisted` builds the other spaces on this.
    pub fn new(grid: &Grid, topology: Topology, rule: Rule, plan: Plan, cpu: Cpu) -> Result<Self> {
        let Glue { sides, ends: glued } = Glue::plain(topology);
        let glue = Glue { sides, ends: glued && plan.bands == 1 };
        let station = |rows: Rows| {
            let mut band = Band::new(Layout::new(grid.width(), rows.total(), cpu.lanes()), glue)?;
            cpu.run(Convert::new(&mut band, rows, grid)?);
            let edge = |rows| Edge::new(&band, rows).map(Mutex::new);
            let tops = [edge(rows.above)?, edge(rows.above)?];
            let bottoms = [edge(rows.below)?, edge(rows.below)?];
            let station = Station { rows, band: Mutex::new(band), tops, bottoms, passes: 0.into() };
            station.publish(&lock(&station.band), 0);
            Ok(station)
        };
        let cells = grid.size().cells();
        let slots: Vec<_> =
            plan.rows(grid.height(), glued).map(|rows| (rows, OnceLock::new())).collect();
        share(plan.threads_for(cells, CONVERSION_GENERATIONS), |task| {
            slots.get(task as usize).is_some_and(|(rows, slot)| slot.set(station(*rows)).is_ok())
        });
        let stations = slots.into_iter().filter_map(|(_, slot)| slot.into_inner());
        Ok(Self {
            circuit: Circuit::new(rule, cpu),
            cpu,
            plan,
            cells,
            stations: stations.collect::<Result<_>>()?,
            passes: 0,
            marks: Vec::new(),
        })
    }

    pub fn threads(&self) -> usize {
        self.plan.threads
    }

    /// The generations that are best run together.
    pub fn pass(&self) -> u64 {
        self.plan.halo as u64
    }

    pub fn advance(&mut self, generations: u64) {
        self.advance_on(self.plan.threads_for(self.cells, generations), generations);
    }

    fn advance_on(&mut self, threads: usize, generations: u64) {
        let bands = self.stations.len() as u64;
        let per_pass = if bands == 1 { u64::MAX } else { self.plan.halo as u64 };
        let passes = generations.div_ceil(per_pass);
        share(threads, |task| {
            let pass = task / bands;
            if pass < passes {
                // Each pass starts one band further on, among the bands that the last pass did first.
                let band = ((task + pass) % bands) as usize;
                let generations = per_pass.min(generations - pass * per_pass);
                self.run_pass(band, self.passes + pass, generations);
            }
            pass < passes
        });
        self.passes += passes;
    }

    fn run_pass(&self, index: usize, pass: u64, generations: u64) {
        let bands = self.stations.len();
        let [above, station, below] =
            [bands - 1, 0, 1].map(|step| &self.stations[(index + step) % bands]);
        let (rows, parity) = (station.rows, pass as usize % 2);
        station.wait_for(pass);
        let mut band = lock(&station.band);
        if rows.above > 0 {
            above.wait_for(pass);
            lock(&above.bottoms[parity]).give(&mut band, 0..rows.above);
        }
        if rows.below > 0 {
            below.wait_for(pass);
            lock(&below.tops[parity]).give(&mut band, rows.above + rows.count..rows.total());
        }
        self.cpu.run(Advance { band: &mut band, circuit: &self.circuit, generations });
        station.publish(&band, pass + 1);
    }

    pub fn summary(&self) -> Summary {
        let survey = |station: &Station| {
            self.cpu.run(Survey { band: &lock(&station.band), rows: station.rows })
        };
        self.stations.iter().map(survey).fold(Summary::default(), Summary::join)
    }

    pub fn copy_to(&self, grid: &mut Grid) -> Result<()> {
        for Station { band, rows, .. } in &self.stations {
            self.cpu.run(Convert::new(&mut lock(band), *rows, &mut *grid)?);
        }
        Ok(())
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

impl Station {
    /// Leaves the band's edges for its neighbours, as they stand after so many passes.
    fn publish(&self, band: &Band, passes: u64) {
        let Rows { above, count, below, .. } = self.rows;
        let parity = passes as usize % 2;
        if above > 0 {
            lock(&self.tops[parity]).take(band, above..2 * above);
        }
        if below > 0 {
            lock(&self.bottoms[parity]).take(band, above + count - below..above + count);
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

impl Display for Dense {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Plan { bands, halo, threads } = self.plan;
        write!(f, "dense, {}, {threads} thread{}", self.cpu, if threads == 1 { "" } else { "s" })?;
        if bands > 1 {
            write!(f, ", {bands} bands, {halo} generations a pass")?;
        }
        Ok(())
    }
}
