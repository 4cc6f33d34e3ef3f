//! An engine that cuts space into tiles. They exist only near live cells, and sleep while nothing
//! near them changes.
//!
//! A tile owns 52x52 cells. With a halo of 6 borrowed from its eight neighbours
//! it fills a [`Square`], which can run a round of 6 generations on its own
//! before the stale edge reaches the tile's cells.
//!
//! If a round leaves a tile and its halo as they were, the next would too, so the
//! tile sleeps until a neighbour changes a cell of that halo. Periods 1, 2, 3 and
//! 6 look still from round to round, and that is nearly all of a soup's ash.
//!
//! A tile exists wherever it or its halo holds a live cell, and is freed once
//! neither does. So time follows the activity, and memory the live cells.
//!
//! Read `round` first, then `step` for one tile, and `threads` for how a round is shared.

mod convert;
mod map;
mod pages;
mod round;
mod snapshot;
mod step;
mod summary;
#[cfg(test)]
mod tests;
mod threads;
mod tiling;

pub use self::convert::room_for_export;
use self::map::TileMap;
use self::snapshot::LiveTiles;
use self::step::TileOutcome;
use self::summary::SummariseTiles;
use self::threads::ThreadPool;
use self::tiling::{HALO, SIDE, Tiling};
use super::awake::Awake;
use super::rounds;
use crate::engine::effort::Effort;
use crate::engine::interface::{Activity, Cost, Engine, Quote, Registration, Snapshot, Task};
use crate::engine::kernel::{Circuit, Cpu, Square};
use crate::world::{Cells, Space, Stop, Summary, Tree, mix};

/// The generations in a full round.
const ROUND: u64 = HALO as u64;
/// The effort of a tile's round, apart from its generations.
const ROUND_COST: u64 = 50;
/// The effort of moving 64x64 cells into tiles, or out of them.
const CONVERSION_COST: f64 = 1500.0;
const TILES_PER_SQUARE: f64 = (64 * 64) as f64 / (SIDE * SIDE) as f64;

pub static ENTRY: Registration = Registration {
    name: "tiles",
    supports: |space, rule| rule.is_plain() && !rule.has_b0() && Tiling::of(space).is_some(),
    grid_bytes: None,
    works_in_place: false,
    cost: Cost::ByActivity(quote),
    start: |task, cells| Ok(Box::new(Tiles::new(task, cells)?)),
};

fn quote(task: &Task, Activity { live, awake, .. }: Activity) -> Quote {
    let per_tile = task.circuit.cost() as f64 + ROUND_COST as f64 / ROUND as f64;
    // The plane's cells need not come out again, as any rival would build a tree too.
    let (conversions, reason) = match task.space {
        Space::Plane | Space::Tube(_) => (1.0, "the pattern is large"),
        Space::Finite(..) => (2.0, "the grid is mostly quiet"),
    };
    let per_generation = awake * TILES_PER_SQUARE * per_tile;
    Quote { setup: live * conversions * CONVERSION_COST, per_generation, reason }
}

struct Tiles {
    map: TileMap,
    awake: Awake,
    /// The length of the last round. Sleeping tiles are known to repeat only after that long.
    round_length: u64,
    /// During a round, there is one for each tile that is awake.
    outcomes: Vec<TileOutcome>,
    snapshot: Option<LiveTiles>,
    space: Space,
    circuit: Circuit,
    cpu: Cpu,
    pool: ThreadPool,
}

impl Tiles {
    fn new(task: &Task, cells: &Cells) -> Result<Self, Stop> {
        let Task { space, settings, cpu, .. } = *task;
        let tiling = Tiling::of(space).expect("only a space that is supported is started");
        let mut tiles = Self {
            map: TileMap::new(tiling, room_for_export(task, cells)),
            awake: Awake::default(),
            round_length: ROUND,
            outcomes: Vec::new(),
            snapshot: None,
            space,
            circuit: task.circuit.clone(),
            cpu,
            pool: ThreadPool::new(move || settings.usable_threads()),
        };
        tiles.load(cells)?;
        tiles.wake_all();
        Ok(tiles)
    }

    /// Samples the tiles that are awake, for how many of their 16 parts changed in the last round.
    fn busy_leaves(&self, seed: u64) -> f64 {
        const SAMPLES: u64 = 16;
        let ids = &self.awake.ids;
        let lanes = self.cpu.lanes();
        if ids.is_empty() || self.space != Space::Plane || matches!(self.circuit, Circuit::Conway) {
            return 16.0;
        }
        let mut changed = 0;
        for sample in 0..SAMPLES {
            let id = ids[mix(seed, sample) as usize % ids.len()];
            let now = &self.map.cells[id].square.0;
            let before = &self.map.next[id].square.0;
            for first in [0, 16, 32, 48] {
                let words = (first..first + 16).map(|y| Square::word_of(y, lanes));
                let columns = words.fold(0, |columns, word| columns | now[word] ^ before[word]);
                changed += (0..4).filter(|part| columns >> (16 * part) & 0xffff != 0).count();
            }
        }
        changed as f64 / SAMPLES as f64
    }

    fn wake_all(&mut self) {
        self.awake.make_room(self.map.index.id_limit());
        self.awake.wake(self.map.index.ids());
        self.awake.list_woken();
    }
}

impl Engine for Tiles {
    fn advance(&mut self, _: &mut Cells, most: u64, effort: &mut Effort) -> Result<u64, Stop> {
        rounds::advance(self, most, effort)
    }

    fn describe(&self) -> String {
        match self.pool.threads() {
            1 => format!("tiles, {}", self.cpu),
            threads => format!("tiles, {}, {threads} threads", self.cpu),
        }
    }

    fn summary(&self, _: &Cells) -> Summary {
        self.cpu.run(SummariseTiles(&self.map))
    }

    fn export(&mut self, cells: &mut Cells, reusable: Option<Tree>) -> Result<(), Stop> {
        self.unload(cells, reusable)
    }

    fn activity(&self, seed: u64) -> Option<Activity> {
        let squares = |tiles: usize| tiles as f64 * TILES_PER_SQUARE.recip();
        let live = squares(self.map.index.count());
        let awake = squares(self.awake.ids.len());
        let leaves = self.awake.ids.len() as f64 * self.busy_leaves(seed);
        Some(Activity { live, awake, leaves, area: live, effort: 0 })
    }

    fn snapshot(&mut self) -> Option<&mut dyn Snapshot> {
        Some(self)
    }
}
