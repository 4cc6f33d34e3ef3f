//! An engine for grids that are long and thin, in which `dense` would leave much of each vector
//! empty.
//!
//! The long side is cut into as many *blocks* as a vector has bits. A *column* is a line of cells
//! across the short side, taken from the same place in every block. So every bit is used however
//! short that side is. A tall grid is held on its side, and run under the rule turned likewise.
//!
//! Measured with AVX2 on one thread, `dense` takes 4 times as long on 23x400000, 8 times on
//! 8x100000 and twice on 100x50000. Turning such grids on their side would not be enough, as it
//! still takes 1.3 times as long on 400000x23 and 1.5 times on 100000x8.
//!
//! `ring` steps the columns, and `convert` moves cells in and out.

mod convert;
mod ring;

use self::ring::{AdvanceRing, SummariseRing, ThinLayout, ThinRing};
use super::dense;
use super::dense::Split;
use crate::engine::effort::Effort;
use crate::engine::interface::{
    Activity, Cost, CycleSchedule, Engine, Quote, Registration, Snapshot, Task,
};
use crate::engine::kernel::{Circuit, Cpu};
use crate::engine::{Settings, sample};
use crate::system::memory;
use crate::world::{Cells, Grid, Point, Rect, Size, Space, Stop, Summary, Topology, Tree};

/// The limit on the short side. Beyond it, a few columns would no longer stay in the cache.
const MOST_ACROSS: u64 = 512;
/// The least length of the long side, which gives each block at least four columns.
const LEAST_ALONG: u64 = 2048;
/// The effort of moving up to 64x64 cells in and out again.
const CONVERSION_COST: f64 = 600.0;

pub static ENTRY: Registration = Registration {
    name: "dense",
    supports: |space, rule| {
        let is_thin = |Size { width, height }| {
            width.min(height) <= MOST_ACROSS && width.max(height) >= LEAST_ALONG
        };
        rule.is_plain()
            && (dense::ENTRY.supports)(space, rule)
            && matches!(space, Space::Finite(size, _) if is_thin(size))
    },
    grid_bytes: Some(|size, settings: Settings| {
        8 * layout(size, Cpu::detect(settings.simd)).words()
    }),
    works_in_place: false,
    cost: Cost::Fixed(|task| {
        let (size, _) = task.grid();
        let squares = layout(size, task.cpu).squares() as f64;
        let per_generation = generation_cost(task) as f64;
        Quote { setup: CONVERSION_COST * squares, per_generation, reason: "the grid is busy" }
    }),
    start: |task, cells| Ok(Box::new(Thin::new(task, cells.as_grid(task.grid().0)?)?)),
};

fn layout(Size { width, height }: Size, cpu: Cpu) -> ThinLayout {
    let along = Split::new(width.max(height) as usize, 64 * cpu.lanes());
    ThinLayout::new(along, width.min(height) as usize, height > width)
}

/// The ghost columns cost about as much as `depth + 1` more, and starting on a column as three
/// more rows.
fn generation_cost(task: &Task) -> u64 {
    let ThinLayout { along, across, depth, .. } = layout(task.grid().0, task.cpu);
    let vectors = (along.length + depth + 1) as u128 * (across + 3) as u128;
    let words = vectors * task.cpu.lanes() as u128;
    u64::try_from(words * u128::from(task.circuit.strip_cost()) / 64).unwrap_or(u64::MAX)
}

struct Thin {
    task: Task,
    ring: ThinRing,
    /// The effort of a generation.
    cost: u64,
    /// The columns of a remembered generation, or none.
    snapshot: Vec<u64>,
}

impl Thin {
    fn new(task: &Task, grid: &Grid) -> Result<Self, Stop> {
        let (size, topology) = task.grid();
        let mut task = task.clone();
        let mut ring = ThinRing::new(layout(size, task.cpu), topology == Topology::Torus)?;
        ring.load(grid);
        let cost = generation_cost(&task);
        if ring.layout.is_tall {
            task.circuit = Circuit::new(task.rule.transposed(), task.cpu);
        }
        Ok(Self { task, ring, cost, snapshot: Vec::new() })
    }

    fn columns(&self) -> impl Iterator<Item = &[u64]> {
        (0..self.ring.layout.along.length).map(|x| self.ring.column(x))
    }
}

impl Engine for Thin {
    fn advance(&mut self, _: &mut Cells, most: u64, effort: &mut Effort) -> Result<u64, Stop> {
        let generations = effort.spend_on(most, self.cost, self.ring.layout.depth as u64);
        self.task.cpu.run(AdvanceRing {
            ring: &mut self.ring,
            circuit: &self.task.circuit,
            generations,
        });
        Ok(generations)
    }

    fn describe(&self) -> String {
        format!("dense, {}, 1 thread, along the long side", self.task.cpu)
    }

    fn summary(&self, _: &Cells) -> Summary {
        self.task.cpu.run(SummariseRing(&self.ring))
    }

    fn export(&mut self, cells: &mut Cells, _: Option<Tree>) -> Result<(), Stop> {
        self.ring.unload(cells.as_grid(self.task.grid().0)?);
        Ok(())
    }

    fn activity(&self, seed: u64) -> Option<Activity> {
        // The sample is of the grid as it is held, which is how the circuit sees it.
        let ThinLayout { along, across, .. } = self.ring.layout;
        let whole =
            Rect::new(Point::ORIGIN, Size::new(along.start(along.parts) as u64, across as u64));
        Some(sample::of_region(&self.task, whole, seed, |corner| self.ring.square(corner)))
    }

    fn snapshot(&mut self) -> Option<&mut dyn Snapshot> {
        Some(self)
    }
}

impl Snapshot for Thin {
    fn schedule(&self) -> CycleSchedule {
        dense::schedule(self.cost, 1)
    }

    fn take(&mut self, outdated: &mut Cells) -> bool {
        let mut copy = std::mem::take(&mut self.snapshot);
        let words = self.ring.layout.words();
        copy.clear();
        if 16 * words + outdated.bytes() > memory::budget().into()
            || memory::reserve(&mut copy, words, "the engine").is_err()
        {
            return false;
        }
        self.columns().for_each(|column| copy.extend_from_slice(column));
        self.snapshot = copy;
        true
    }

    fn matches(&self) -> bool {
        self.snapshot.chunks(self.ring.column(0).len()).eq(self.columns())
    }
}
