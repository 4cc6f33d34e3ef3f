//! An engine that holds a finite grid at one byte a cell, for rules of any number of states.
//!
//! `near` steps the rules of range 1, and `far` those of Larger than Life.

mod blocks;
mod counts;
mod far;
mod grid;
mod near;
mod stencil;
mod sums;

pub use self::near::step_row;

use self::far::Far;
use self::grid::ByteGrid;
use self::near::Near;
use super::dense;
use crate::engine::effort::Effort;
use crate::engine::interface::{Cost, CycleSchedule, Engine, Quote, Registration, Snapshot, Task};
use crate::engine::kernel::Cpu;
use crate::rule::{Family, Rule};
use crate::world::{Cells, Space, Stop, Summary, Tree};

pub static ENTRY: Registration = Registration {
    name: "dense",
    supports: |space, rule| match (space, rule.family()) {
        (Space::Finite(_, topology), Family::Larger(_)) => topology.suits_any_size(),
        _ => space.is_finite() && !rule.is_plain(),
    },
    grid_bytes: Some(|size, _| 2 * ByteGrid::bytes_for(size)),
    works_in_place: false,
    cost: Cost::Fixed(|task| {
        let cells = task.grid().0.cells() as f64;
        Quote { setup: 4.0 * cells, per_generation: cells * cell_cost(task.rule), reason: "" }
    }),
    start: |task, cells| Ok(Box::new(ByteEngine::new(task, cells)?)),
};

/// The effort of one cell's generation.
fn cell_cost(rule: Rule) -> f64 {
    match rule.family() {
        Family::Larger(_) => 0.3,
        Family::File(file) => 0.3 * file.diagram.order.len() as f64,
        _ => 5.0,
    }
}

enum Reach {
    Near(Box<Near>),
    /// A long range uses the narrowest integers that can tell its neighbour counts apart.
    Far8(Far<u8>),
    Far16(Far<u16>),
    Far32(Far<u32>),
}

struct ByteEngine {
    now: ByteGrid,
    before: ByteGrid,
    stepper: Reach,
    snapshot: Option<ByteGrid>,
    rule: Rule,
    cpu: Cpu,
}

impl ByteEngine {
    fn new(task: &Task, cells: &Cells) -> Result<Self, Stop> {
        let &Task { rule, cpu, .. } = task;
        let (size, topology) = task.grid();
        let now = ByteGrid::of(cells, size)?;
        let before = ByteGrid::new(size)?;
        let stepper = match rule.family() {
            Family::Larger(rule) => match rule.counts.end() - rule.counts.start() {
                ..0xff => Reach::Far8(Far::new(rule, size, topology)?),
                0xff..0xffff => Reach::Far16(Far::new(rule, size, topology)?),
                _ => Reach::Far32(Far::new(rule, size, topology)?),
            },
            _ => Reach::Near(Near::new(rule, &now, topology)?.into()),
        };
        Ok(Self { now, before, stepper, snapshot: None, rule, cpu })
    }

    fn cost(&self, cells: u128) -> u64 {
        (cells as f64 * cell_cost(self.rule)) as u64 + 100
    }
}

impl Engine for ByteEngine {
    fn advance(&mut self, _: &mut Cells, most: u64, effort: &mut Effort) -> Result<u64, Stop> {
        let mut done = 0;
        while done < most && (done == 0 || !effort.is_used_up()) {
            std::mem::swap(&mut self.now, &mut self.before);
            let (from, to) = (&mut self.before, &mut self.now);
            let stepped = match &mut self.stepper {
                Reach::Near(near) => near.step(from, to),
                Reach::Far8(far) => far.step(self.cpu, from, to),
                Reach::Far16(far) => far.step(self.cpu, from, to),
                Reach::Far32(far) => far.step(self.cpu, from, to),
            };
            effort.spend(self.cost(stepped));
            done += 1;
        }
        Ok(done)
    }

    fn describe(&self) -> String {
        match self.stepper {
            Reach::Near(_) => "dense, a byte a cell".into(),
            _ => format!("dense, {}, running sums", self.cpu),
        }
    }

    fn summary(&self, _: &Cells) -> Summary {
        self.now.summary()
    }

    fn export(&mut self, cells: &mut Cells, _: Option<Tree>) -> Result<(), Stop> {
        *cells = Cells::default();
        self.now.to_cells(self.rule.states()).map(|exported| *cells = exported)
    }

    fn snapshot(&mut self) -> Option<&mut dyn Snapshot> {
        Some(self)
    }
}

impl Snapshot for ByteEngine {
    fn schedule(&self) -> CycleSchedule {
        dense::schedule(self.cost(self.now.size.cells()), 1)
    }

    fn take(&mut self, _: &mut Cells) -> bool {
        self.snapshot = None;
        self.snapshot = self.now.try_clone().ok();
        self.snapshot.is_some()
    }

    fn matches(&self) -> bool {
        self.snapshot.as_ref().is_some_and(|snapshot| snapshot.rows().eq(self.now.rows()))
    }
}
