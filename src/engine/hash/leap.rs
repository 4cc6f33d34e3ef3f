//! Takes a tree through one leap in time, by moving the batches on until the top one is answered.

use std::cell::RefCell;
use std::slice;

use super::base::{Base, LARGE_LEVEL, SMALL_LEVEL};
use super::batch::{MOST_SQUARES, RecentSquares, SquareBatch, Stage};
use super::futures::{Futures, TimeStep};
use crate::engine::effort::Effort;
use crate::engine::interface::Task;
use crate::engine::kernel::{Job, Vector, prefetch};
use crate::system::memory;
use crate::world::{Extents, Keep, Node, Stop, Store, Tree};

/// The effort of the lookups for one future, apart from any that it leads to.
const BRANCH_COST: u64 = 250;
/// From this cost on, looking up the 13 small parts of a large square is quicker than running it.
const DEAR_CIRCUIT: u64 = 60;
/// A batch's squares keep nodes alive at every level, so a small budget gets small batches.
const BYTES_PER_SQUARE: u64 = 1 << 17;
/// The effort of a garbage collection, for each node in the store.
const COLLECTION_COST: u64 = 30;
/// The longest step that a square of 64x64 allows.
const FIRST_LEAP: u64 = 1 << (LARGE_LEVEL - 2);

pub struct Hash {
    base: Base,
    futures: Futures,
    /// One batch for each level. The last only asks for the whole leap, and each waits for the
    /// results of the one before it.
    batches: Vec<SquareBatch>,
    /// The level of the lowest batch that is unfinished.
    level: usize,
    recent: RecentSquares,
    /// These are scratch lists, of quarters to be joined and of the nodes that they make.
    keys: Vec<[Node; 4]>,
    joined: Vec<Node>,
    /// The generations that this engine has run.
    elapsed: u64,
    /// How many leaves the kernel gave in the last call, and how many of them were new.
    leaves: u64,
    new_leaves: u64,
    collections: u64,
    /// Whether the recursion goes on down to the small squares.
    splits: bool,
    /// Successive generations share most of their nodes, so those are measured only once.
    pub extents: RefCell<Extents>,
}

/// Why a leap was left unfinished.
enum Unfinished {
    OutOfEffort,
    Failed(Stop),
}

impl From<Stop> for Unfinished {
    fn from(error: Stop) -> Self {
        Self::Failed(error)
    }
}

impl Hash {
    /// Takes one leap, which is lost or left for the next call if the effort runs out.
    ///
    /// A leap is as long as all the earlier ones together. That costs no more than one leap to the
    /// end would, whose first half is made of the same squares, and it shows progress.
    pub fn leap(&mut self, tree: &mut Tree, most: u64, effort: &mut Effort) -> Result<u64, Stop> {
        let generations = most.min(1 << self.elapsed.max(FIRST_LEAP).ilog2());
        self.leaves = 0;
        self.new_leaves = 0;
        // The cells spread by at most `generations`, which is at most a quarter of the result's side.
        let level =
            (tree.level() + 2).max(generations.next_power_of_two().ilog2() + 3).max(LARGE_LEVEL);
        let outcome = tree.evolve(level, |store, root, padded| {
            self.ask(padded, TimeStep { level, generations });
            self.base.cpu.run(Leap { hash: self, store, root, effort })
        });
        effort.novelty = (self.new_leaves as f64 / self.leaves.max(1) as f64).min(1.0);
        match outcome {
            Ok(()) => self.elapsed = self.elapsed.saturating_add(generations),
            Err(Unfinished::OutOfEffort) => return Ok(0),
            Err(Unfinished::Failed(stop)) => return Err(stop),
        }
        Ok(generations)
    }

    pub fn description(&self) -> String {
        match self.collections {
            0 => format!("hash, {}", self.base.cpu),
            times => format!("hash, {}, collected garbage {times} times", self.base.cpu),
        }
    }

    pub fn new(task: &Task) -> Self {
        Self {
            base: Base::new(task),
            futures: Futures::default(),
            batches: Vec::new(),
            level: 0,
            recent: RecentSquares::new(),
            keys: Vec::new(),
            joined: Vec::new(),
            elapsed: 0,
            leaves: 0,
            new_leaves: 0,
            collections: 0,
            splits: task.circuit.cost() >= DEAR_CIRCUIT || !task.rule.is_plain(),
            extents: RefCell::default(),
        }
    }

    /// Drops the unfinished work, unless it is on this very square and step.
    fn ask(&mut self, square: Node, step: TimeStep) {
        if !self.batches.last().is_some_and(|top| top.is_asking(square, step)) {
            self.level = step.level as usize + 1;
            self.batches.resize_with(self.level + 1, SquareBatch::default);
            self.batches.iter_mut().for_each(SquareBatch::clear);
            self.batches[self.level].ask(square, step);
        }
    }
}

/// This is a job so that the store's lookups are compiled for the CPU's vectors too.
struct Leap<'a> {
    hash: &'a mut Hash,
    store: &'a mut Store,
    /// The cells before the leap, which are kept in case it is never finished.
    root: &'a mut Node,
    effort: &'a mut Effort,
}

impl Job for Leap<'_> {
    type Output = Result<Node, Unfinished>;

    /// Finishes at least one batch, however small its effort.
    #[inline(always)]
    fn run<V: Vector>(mut self, _: V::Proof) -> Self::Output {
        let most = (memory::budget() / BYTES_PER_SQUARE).clamp(1, MOST_SQUARES as u64) as usize;
        loop {
            let batch = &self.hash.batches[self.hash.level];
            let room = 9 * batch.squares.len().max(batch.waiting().min(most));
            // The store is out of memory or out of numbers, and a collection frees both.
            if self.store.make_room(room).is_err() {
                self.collect(room)?;
            }
            if !self.next_stage(most) {
                continue;
            }
            self.finish_batch();
            match &self.hash.batches[self.hash.level..] {
                [top] => return Ok(top.places[0]),
                _ if self.effort.is_used_up() => return Err(Unfinished::OutOfEffort),
                _ => {}
            }
        }
    }
}

impl Leap<'_> {
    /// Moves the lowest batch on a stage, or starts one below it. Says whether the lowest now has
    /// the four quarters of each of its futures.
    #[inline(always)]
    fn next_stage(&mut self, most: usize) -> bool {
        let Hash {
            base,
            futures,
            batches,
            level,
            recent,
            keys,
            joined,
            leaves,
            new_leaves,
            splits,
            ..
        } = &mut *self.hash;
        let [.., below, batch] = &mut batches[..=*level] else { unreachable!("levels start at 0") };
        if batch.waiting() == 0 {
            let is_finished = batch.stage == Stage::Four;
            if !is_finished {
                batch.lay_out_four(self.store, keys);
            }
            return is_finished;
        }
        batch.send_down(below, most, self.store, futures, recent);
        *level -= 1;
        let is_split = *splits && below.step.level == LARGE_LEVEL && below.step.is_full();
        if below.squares.is_empty() {
            return true;
        } else if below.step.level > LARGE_LEVEL || is_split {
            // Large squares overlap, so in chaos each gives eight new leaves and not 13.
            *leaves += 8 * (usize::from(is_split) * below.squares.len()) as u64;
            below.lay_out_nine(self.store, keys, joined);
            return false;
        }
        let before = self.store.nodes();
        self.effort.spend(base.advance(below, self.store));
        if below.step.level == LARGE_LEVEL {
            *leaves += below.places.len() as u64;
        }
        *new_leaves += (self.store.nodes() - before) as u64;
        true
    }

    #[inline(always)]
    fn finish_batch(&mut self) {
        let Hash { futures, batches, level, joined, .. } = &mut *self.hash;
        let batch = &mut batches[*level];
        let count = batch.squares.len() as u64;
        if batch.step.level == SMALL_LEVEL {
            joined.clone_from(&batch.places);
        } else {
            self.store.join_all(batch.places.as_chunks().0, joined, prefetch);
            self.effort.spend(count * BRANCH_COST);
        }
        futures.remember(self.store, &batch.squares, joined, batch.step);
        batch.clear();
        *level += 1;
        batches[*level].receive(joined);
    }

    /// First frees the nodes that no remembered future leads to. If that is too little to go on for
    /// long, it frees the futures as well.
    #[cold]
    fn collect(&mut self, room: usize) -> Result<(), Stop> {
        for keep in [Keep::Futures, Keep::CellsOnly] {
            self.hash.collections += 1;
            self.hash.extents.take();
            self.effort.spend(COLLECTION_COST * self.store.nodes() as u64);
            let mut roots = vec![slice::from_mut(self.root)];
            for SquareBatch { squares, places, .. } in &mut self.hash.batches {
                roots.extend([&mut squares[..], places]);
            }
            self.hash.futures.renumber(self.store.collect(&mut roots, keep));
            if self.store.is_roomy() {
                break;
            }
        }
        self.store.make_room(room).or_else(|_| {
            self.hash.futures = Futures::default();
            self.store.make_room(room)
        })
    }
}
