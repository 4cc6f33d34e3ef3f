//! HashLife: Bill Gosper's way to skip through time on a quadtree.
//!
//! No signal travels faster than one cell a generation. So a square of side 4n
//! settles all that happens in its middle, a square of side 2n, for the next n
//! generations. Call that middle, n generations on, the square's *future*.
//!
//! A future is made of smaller ones. Nine squares of half the side overlap to
//! cover ours. Their futures tile a square of side 3n, at time n/2. Four
//! overlapping squares cover that in turn, and their futures tile the answer:
//!
//! ```text
//!     time 0       time n/2    time n
//!     a b c d
//!     e f g h      1 2 3       W X       1 is the future of a b e f, and 2 of b c f g
//!     i j k l      4 5 6       Y Z       W is the future of 1 2 4 5
//!     m n o p      7 8 9
//! ```
//!
//! That is 13 smaller problems, and would be hopeless, but the store keeps each
//! distinct square once and remembers its future. Where a pattern repeats itself
//! in space or in time nearly all 13 are known, and each level doubles the
//! generations for the same work. The recursion ends at 64x64 cells, which the
//! vector kernel runs for 16 generations in less time than 13 lookups take.
//!
//! Fewer generations than a square allows are run by giving the first nine, or
//! the last four too, less than their share. Those results are kept in a side table.
//!
//! The work in hand at each level lives in a frame that the collector knows of,
//! so garbage can be collected in the middle of a step, and a step that runs out
//! of effort can be taken up again where it stopped.

mod base;

use std::array;
use std::ops::Range;

use anyhow::Error;

use self::base::{BASE_LEVEL, Base};
use super::effort::Effort;
use super::kernel::{Circuit, Cpu};
use crate::world::{Budget, Keep, Node, QuickMap, Store, Tree};

/// The effort of the lookups for one future, apart from any that it leads to.
const BRANCH_COST: u64 = 450;
/// What the side table takes for one entry, with room to grow.
const BYTES_PER_PARTIAL: usize = 64;

/// The nodes in hand at one level: the one asked about, nine futures, and four more.
type Frame = [Node; 14];
const NINE: usize = 1;
const FOUR: usize = 10;

pub struct Hash {
    circuit: Circuit,
    cpu: Cpu,
    /// By level. A call only ever waits for one of the level below.
    frames: Vec<Frame>,
    /// For each frame in use: the generations asked for, and the next place to be advanced.
    bookmarks: Vec<Option<(u64, usize)>>,
    /// The middles of nodes after fewer generations than their future.
    partial: QuickMap<(Node, u64), Node>,
    pub tally: Tally,
}

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub asked: u64,
    pub computed: u64,
    pub collections: u64,
}

/// Why a step was left unfinished.
enum Stop {
    OutOfEffort,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl Hash {
    pub fn new(circuit: Circuit, cpu: Cpu) -> Self {
        let (frames, bookmarks, partial, tally) = Default::default();
        Self { circuit, cpu, frames, bookmarks, partial, tally }
    }

    /// What is left for the store when the side table has had its share.
    pub fn store_budget(budget: Budget) -> Budget {
        Budget(budget.0 / 8 * 7)
    }

    /// Advances the tree by all of these generations, or if the effort runs out, by none.
    /// It must be the same tree each time, or one that has taken over its store.
    pub fn leap(
        &mut self,
        tree: &mut Tree,
        generations: u64,
        effort: &mut Effort,
    ) -> anyhow::Result<bool> {
        // The cells spread by at most `generations`, which is at most a quarter of the result's side.
        let level =
            (tree.level() + 2).max(generations.next_power_of_two().ilog2() + 3).max(BASE_LEVEL);
        self.frames.resize(self.frames.len().max(level as usize + 1), Frame::default());
        self.bookmarks.resize(self.frames.len(), None);
        let outcome = tree.evolve(level, |store, root, padded| {
            self.frames[0][0] = *root;
            let mut step = Step { hash: self, store, effort, has_progressed: false };
            let outcome = step.middle_after(padded, level, generations);
            *root = self.frames[0][0];
            outcome
        });
        match outcome {
            Ok(()) => (self.frames, self.bookmarks) = Default::default(),
            Err(Stop::Failed(error)) => return Err(error),
            Err(Stop::OutOfEffort) => return Ok(false),
        }
        Ok(true)
    }
}

struct Step<'a> {
    hash: &'a mut Hash,
    store: &'a mut Store,
    effort: &'a mut Effort,
    /// Each slice finishes some future, however small its effort.
    has_progressed: bool,
}

impl Step<'_> {
    /// The middle of a node after some generations: at least one, and at most a quarter of its side.
    #[inline(always)]
    fn middle_after(&mut self, node: Node, level: u32, generations: u64) -> Result<Node, Stop> {
        self.hash.tally.asked += 1;
        let known = if is_full(level, generations) || node.is_empty() {
            self.store.future(node)
        } else {
            self.hash.partial.get(&(node, generations)).copied()
        };
        known.map_or_else(|| self.compute(node, level, generations), Ok)
    }

    fn compute(&mut self, node: Node, level: u32, generations: u64) -> Result<Node, Stop> {
        if self.has_progressed && self.effort.is_used_up() {
            return Err(Stop::OutOfEffort);
        }
        if std::mem::replace(&mut self.hash.frames[level as usize][0], node) != node {
            self.hash.bookmarks[level as usize] = None;
        }
        if !self.store.has_slack() {
            self.make_room()?;
        }
        let node = self.hash.frames[level as usize][0];
        let middle = if level == BASE_LEVEL {
            self.effort.spend(BRANCH_COST / 2 + generations * self.hash.circuit.cost());
            let leaves = self.store.sixteenths(self.store.quarters(node));
            let base = Base { store: self.store, leaves, circuit: &self.hash.circuit, generations };
            let quarters = self.hash.cpu.run(base);
            let quarters = self.store.leaves(quarters)?;
            self.store.join(quarters)?
        } else {
            self.combine(level, generations)?
        };
        let node = self.hash.frames[level as usize][0];
        if is_full(level, generations) {
            self.store.set_future(node, middle);
        } else {
            self.remember_partial(node, generations, middle);
        }
        self.hash.tally.computed += 1;
        self.has_progressed = true;
        Ok(middle)
    }

    /// The nine and then the four. Any call downwards may renumber the nodes, so they wait in the frame.
    fn combine(&mut self, level: u32, generations: u64) -> Result<Node, Stop> {
        let at = level as usize;
        let share = 1u64.checked_shl(level - 3).filter(|&share| share < generations);
        let (first, second) = share.map_or((0, generations), |share| (share, generations - share));

        let bookmark = self.hash.bookmarks[at].take().filter(|&(asked, _)| asked == generations);
        let start = bookmark.map_or(NINE, |(_, place)| place);
        if bookmark.is_none() {
            self.lay_out_nine(level, first == 0)?;
        }
        if start < FOUR {
            if first > 0 {
                self.advance_places(at, start..FOUR, first, generations)?;
            }
            let nine = &self.hash.frames[at][NINE..FOUR];
            let around = |n: usize| [nine[n], nine[n + 1], nine[n + 3], nine[n + 4]];
            let four = self.store.join_all([around(0), around(1), around(3), around(4)])?;
            self.hash.frames[at][FOUR..].copy_from_slice(&four);
        }
        self.advance_places(at, start.max(FOUR)..FOUR + 4, second, generations)?;
        self.effort.spend(BRANCH_COST);
        Ok(self.store.join(array::from_fn(|n| self.hash.frames[at][FOUR + n]))?)
    }

    /// The nine overlapping squares; or, if they are to run for no time, their middles at once.
    #[inline(always)]
    fn lay_out_nine(&mut self, level: u32, as_middles: bool) -> anyhow::Result<()> {
        let frame = &mut self.hash.frames[level as usize];
        let quarters @ [nw, ne, sw, se] = self.store.quarters(frame[0]);
        let all = self.store.sixteenths(quarters);
        let around =
            |x: usize, y: usize| [all[y][x], all[y][x + 1], all[y + 1][x], all[y + 1][x + 1]];
        if as_middles {
            for n in 0..9 {
                frame[NINE + n] = self.store.middle_of(around(n % 3, n / 3), level - 1)?;
            }
        } else {
            let between = [around(1, 0), around(0, 1), around(1, 1), around(2, 1), around(1, 2)];
            let [north, west, centre, east, south] = self.store.join_all(between)?;
            frame[NINE..FOUR].copy_from_slice(&[nw, north, ne, west, centre, east, sw, south, se]);
        }
        Ok(())
    }

    /// Replaces nodes of a frame by their later middles, leaving a bookmark if it is stopped.
    /// What is remembered would not do for that: a collection may have dropped it.
    #[inline(always)]
    fn advance_places(
        &mut self,
        at: usize,
        places: Range<usize>,
        generations: u64,
        asked: u64,
    ) -> Result<(), Stop> {
        for place in places {
            let middle = self.middle_after(self.hash.frames[at][place], at as u32 - 1, generations);
            self.hash.frames[at][place] =
                middle.inspect_err(|_| self.hash.bookmarks[at] = Some((asked, place)))?;
        }
        Ok(())
    }

    /// The side table is only a cache. It gets an eighth of the budget, and starts afresh when that is full.
    fn remember_partial(&mut self, node: Node, generations: u64, middle: Node) {
        let partial = &mut self.hash.partial;
        let most = (self.store.budget().0 / 7) as usize / BYTES_PER_PARTIAL;
        if partial.len() > most || partial.try_reserve(1).is_err() {
            partial.clear();
        }
        partial.insert((node, generations), middle);
    }

    /// Grows the store, or failing that collects: first the nodes that no remembered future leads
    /// to, and then, if that frees too little to go on for long, the futures as well.
    #[cold]
    fn make_room(&mut self) -> anyhow::Result<()> {
        if self.store.make_slack().is_ok() {
            return Ok(());
        }
        for keep in [Keep::Futures, Keep::CellsOnly] {
            self.hash.tally.collections += 1;
            self.effort.spend(30 * self.store.nodes() as u64);
            let renumbered = self.store.collect(self.hash.frames.as_flattened_mut(), keep);
            let moved = |((node, generations), middle)| {
                Some(((renumbered(node)?, generations), renumbered(middle)?))
            };
            self.hash.partial =
                std::mem::take(&mut self.hash.partial).into_iter().filter_map(moved).collect();
            if self.store.is_roomy() {
                break;
            }
        }
        self.store.make_slack()
    }
}

/// Whether these are all the generations that a node of this level settles.
#[inline(always)]
fn is_full(level: u32, generations: u64) -> bool {
    1u64.checked_shl(level - 2) == Some(generations)
}
