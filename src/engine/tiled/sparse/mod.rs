//! An engine for scattered activity on the plane. It is like `tiles`, but its *pieces* are only
//! 12x12 cells, and a round is two generations.
//!
//! A lone ship keeps about two pieces awake, where it would keep two tiles of 19 times the area.
//! For each cell it does twice the work of `tiles`, so it pays unless most of a tile is changing.
//! Under Conway's rule a whole tile is so cheap that it does not pay at all.
//!
//! The cells of the last three rounds are kept, and each round overwrites the oldest. If a piece and
//! its halo are as they were three rounds ago, the oldest cells are already the right ones, so it
//! sleeps. That covers periods 1, 2, 3 and 6, as in `tiles`. A piece exists wherever it or its halo
//! holds a live cell in any of those rounds.

mod map;
mod piece;
mod step;

use std::mem;

use self::map::{PHASES, PieceMap};
use self::piece::{HALO, SIDE, SmallTile};
use self::step::{BatchWords, StepSmallTiles};
use super::awake::Awake;
use super::index::{Id, WHAT};
use super::rounds;
use super::rounds::Rounds;
use super::tiles::room_for_export;
use crate::engine::effort::Effort;
use crate::engine::interface::{Activity, Cost, Engine, Quote, Registration, Task};
use crate::engine::kernel::{Circuit, Cpu};
use crate::rule::Rule;
use crate::system::memory;
use crate::world::{Cells, Point, Rect, Space, Stop, Summary, Tree, TreeBuilder, mix};

/// The generations in a full round.
const ROUND: u64 = HALO as u64;
/// The effort of a piece's round, apart from its generations.
const ROUND_COST: u64 = 18;
/// The number of pieces that fit in the first-level cache.
const CACHED_PIECES: u64 = 256;
/// The effort of moving a piece in or out.
const CONVERSION_COST: f64 = 500.0;
/// A square of 16x16 is 1.8 pieces, but its cells seldom reach them all.
const PIECES_PER_LEAF: f64 = 1.5;

pub static ENTRY: Registration = Registration {
    name: "tiles",
    supports: |space, rule| {
        space == Space::Plane && rule.is_plain() && !rule.has_b0() && rule != Rule::LIFE
    },
    grid_bytes: None,
    works_in_place: false,
    cost: Cost::ByActivity(|task, Activity { live, awake, leaves, .. }| {
        let pieces = PIECES_PER_LEAF * leaves;
        Quote {
            setup: CONVERSION_COST * pieces * live / awake.max(1.0),
            per_generation: round_cost(&task.circuit, task.cpu, pieces as u64, ROUND) as f64
                / ROUND as f64,
            reason: "the activity is scattered",
        }
    }),
    start: |task, cells| Ok(Box::new(Sparse::new(task, cells)?)),
};

/// The effort of a round. The lanes that the last vector leaves empty count as two more pieces.
fn round_cost(circuit: &Circuit, cpu: Cpu, pieces: u64, generations: u64) -> u64 {
    let work =
        pieces.saturating_add(2).saturating_mul(generations * circuit.cost() / 16 + ROUND_COST);
    // Each further piece waits for memory. With AVX-512 that takes about as long as a whole
    // tile's generation, so `tiles` keeps a large field of ash.
    let waiting = if cpu.lanes() > 4 { 96 } else { 16 };
    work.saturating_add(pieces.saturating_sub(CACHED_PIECES).saturating_mul(waiting))
}

struct Sparse {
    map: PieceMap,
    awake: Awake,
    /// The length of the last round. Sleeping pieces are known to repeat only after that long.
    round_length: u64,
    /// The rounds that must still run before the oldest cells show which pieces repeat.
    rounds_until_sleep: usize,
    /// This field and the next two are scratch space for `StepSmallTiles`.
    words: Box<BatchWords>,
    changed: Vec<Id>,
    seen: Vec<u32>,
    circuit: Circuit,
    cpu: Cpu,
}

impl Sparse {
    fn new(task: &Task, cells: &Cells) -> Result<Self, Stop> {
        let mut sparse = Self {
            map: PieceMap::of(cells.view(Rect::PLANE), room_for_export(task, cells))?,
            awake: Awake::default(),
            round_length: ROUND,
            rounds_until_sleep: 0,
            words: Box::new(BatchWords([0; _])),
            changed: Vec::new(),
            seen: Vec::new(),
            circuit: task.circuit.clone(),
            cpu: task.cpu,
        };
        sparse.wake_all();
        Ok(sparse)
    }

    /// Wakes every piece, until the earlier cells have all been replaced.
    fn wake_all(&mut self) {
        self.rounds_until_sleep = PHASES;
        self.awake.make_room(self.map.index.id_limit());
        self.awake.wake(self.map.index.ids());
        self.awake.list_woken();
    }

    /// Puts the next cells in place of the oldest, and wakes the pieces that see a difference.
    fn find_next_cells(&mut self) -> Result<(), Stop> {
        let Self { map, awake, words, changed, seen, circuit, round_length, cpu, .. } = self;
        let ids = &awake.ids;
        let generations = *round_length;
        if changed.len() < ids.len() {
            let room = (ids.len() + ids.len() / 4) as u128;
            *seen = memory::filled(0, 8 * room, WHAT)?;
            *changed = memory::filled(0, room, WHAT)?;
        }
        let (changes, sightings) =
            cpu.run(StepSmallTiles { map, ids, circuit, generations, words, changed, seen });
        let changed = &changed[..changes];
        let seen = &mut seen[..sightings];
        if map.is_near_the_end_of_the_range {
            let live_box = |&id: &Id| map.phases[1][id as usize].summary(map.corner(id)).live_box;
            let boxes = changed.iter().filter_map(live_box);
            if boxes.flat_map(|live| [live.corner, live.last()]).any(|cell| !cell.is_in_range()) {
                return Err(Stop::OutOfRange);
            }
        }
        for slot in &mut *seen {
            *slot = map.neighbour(*slot as usize)?;
        }
        awake.make_room(map.index.id_limit());
        awake.wake(seen.iter().copied());
        awake.wake(changed.iter().copied());
        Ok(())
    }
}

impl Rounds for Sparse {
    const FULL_ROUND: u64 = ROUND;

    fn sleeping_round(&self) -> Option<u64> {
        self.awake.ids.is_empty().then_some(self.round_length)
    }

    fn skip_rounds(&mut self, rounds: u64) {
        self.map.phases.rotate_left((rounds % PHASES as u64) as usize);
    }

    /// The present cells stay until the new ones are known to fit in memory and in range.
    fn run_round(&mut self, length: u64, effort: &mut Effort) -> Result<(), Stop> {
        if mem::replace(&mut self.round_length, length) != length {
            self.wake_all();
        }
        effort.spend(round_cost(&self.circuit, self.cpu, self.awake.ids.len() as u64, length));
        if let Err(stop) = self.find_next_cells() {
            // Some of the new cells may lack their neighbours, which only a change would make.
            self.map.phases[1].fill(SmallTile::default());
            self.wake_all();
            return Err(stop);
        }
        let Self { map, awake, rounds_until_sleep, .. } = self;
        map.phases.rotate_left(1);
        *rounds_until_sleep = rounds_until_sleep.saturating_sub(1);
        if *rounds_until_sleep > 0 {
            awake.wake(map.index.ids());
        }
        map.tidy(|id| awake.is_woken(id));
        awake.list_woken();
        Ok(())
    }
}

impl Engine for Sparse {
    fn advance(&mut self, _: &mut Cells, most: u64, effort: &mut Effort) -> Result<u64, Stop> {
        rounds::advance(self, most, effort)
    }

    fn describe(&self) -> String {
        format!("tiles of {SIDE}x{SIDE}, {}", self.cpu)
    }

    fn summary(&self, _: &Cells) -> Summary {
        let of = |id: Id| self.map.cells(id).summary(self.map.corner(id));
        self.map.index.ids().map(of).fold(Summary::default(), Summary::join)
    }

    fn export(&mut self, cells: &mut Cells, reusable: Option<Tree>) -> Result<(), Stop> {
        *cells = Cells::default();
        let mut builder = reusable.map_or_else(TreeBuilder::new, TreeBuilder::in_place_of);
        for id in self.map.index.ids() {
            let piece = self.map.cells(id);
            let corner = self.map.corner(id);
            (0..SIDE).try_for_each(|y| builder.add(corner.offset(0, y as u64), piece.row(y)))?;
        }
        *cells = Cells::from(builder.finish()?);
        Ok(())
    }

    /// The squares that are awake are counted by their hashes, so collisions make the count a
    /// little low.
    fn activity(&self, _: u64) -> Option<Activity> {
        let pieces = self.awake.ids.len();
        let mut seen = vec![0u64; pieces / 16 + 1];
        for &id in &self.awake.ids {
            let Point { x, y } = self.map.corner(id);
            let bit = mix(mix(0, (x >> 6) as u64), (y >> 6) as u64) as u32 as usize;
            let word = (bit * seen.len()) >> 32;
            seen[word] |= 1 << (bit % 64);
        }
        let awake = seen.iter().map(|word| f64::from(word.count_ones())).sum::<f64>();
        // A sleeping square is taken to have eight pieces.
        let live = awake + (self.map.index.count() - pieces) as f64 / 8.0;
        Some(Activity {
            live,
            awake,
            leaves: pieces as f64 / PIECES_PER_LEAF,
            area: live,
            effort: 0,
        })
    }
}
