//! Tiles that exist only near live cells, and sleep while nothing near them changes.
//!
//! A tile owns 52x52 cells. With a rim of 6 borrowed from its eight neighbours
//! it fills a [`Square`], which can run a round of 6 generations on its own
//! before the stale edge reaches the tile's cells.
//!
//! If a round leaves a tile and its rim as they were, the next would too, so the
//! tile sleeps until a neighbour changes a cell of that rim. Periods 1, 2, 3 and
//! 6 look still from round to round, and that is nearly all of a soup's ash.
//!
//! A tile exists wherever it or its rim holds a live cell, and is freed once
//! neither does. So time follows the activity, and memory the live cells.
//!
//! Start at `round`, then `step` for one tile and `crew` for threads.

mod awake;
mod crew;
mod layout;
mod mark;
mod mosaic;
mod patch;
mod round;
mod step;
mod survey;
#[cfg(test)]
mod tests;

use std::fmt::{self, Display};
use std::mem;

use anyhow::{Context, Result};

use self::awake::Awake;
use self::crew::Crew;
use self::layout::{Layout, RIM, SIDE};
use self::mark::Mark;
use self::mosaic::Mosaic;
use self::step::Outcome;
use super::effort::Effort;
use super::kernel::{Circuit, Cpu};
use crate::world::{Rule, Space, View};

/// Nominal nanoseconds that a tile's round takes besides its generations.
const ROUND_COST: u64 = 50;

pub struct Tiles {
    mosaic: Mosaic,
    awake: Awake,
    /// The length of the last round. Sleepers are known to repeat only after that many generations.
    stride: u64,
    /// Of each tile that is awake, during a round.
    outcomes: Vec<Outcome>,
    mark: Option<Mark>,
    circuit: Circuit,
    cpu: Cpu,
    crew: Crew,
}

impl Tiles {
    /// The generations in a full round.
    pub const STRIDE: u64 = RIM as u64;

    pub fn supports(space: Space, rule: Rule) -> bool {
        !rule.has_b0() && Layout::of(space).is_some()
    }

    /// Takes the view's cells where they are. The rule must be one that it `supports`.
    pub fn new(view: View, space: Space, circuit: Circuit, cpu: Cpu) -> Result<Self> {
        let layout = Layout::of(space).context("the tiles engine cannot run this grid")?;
        let mut tiles = Self {
            mosaic: Mosaic::new(layout),
            awake: Awake::default(),
            stride: Self::STRIDE,
            outcomes: Vec::new(),
            mark: None,
            circuit,
            cpu,
            crew: Crew::new(|| 1),
        };
        tiles.load(view)?;
        tiles.wake_all();
        Ok(tiles)
    }

    /// Lets long rounds be shared among threads. Neither the cells nor the effort depend on it.
    pub fn with_threads(self, threads: impl Fn() -> usize + 'static) -> Self {
        Self { crew: Crew::new(threads), ..self }
    }

    /// Runs until the effort is used up, for at least one round, and says how many generations
    /// that was. An error means that there were none, and the cells are as they were.
    pub fn advance(&mut self, generations: u64, effort: &mut Effort) -> Result<u64> {
        let mut done = 0;
        while done < generations && (done == 0 || !effort.is_used_up()) {
            let left = generations - done;
            if self.awake.ids.is_empty() && left >= self.stride {
                done += left - left % self.stride;
                continue;
            }
            let stride = left.min(Self::STRIDE);
            if mem::replace(&mut self.stride, stride) != stride {
                self.wake_all();
            }
            let cost = self.awake.ids.len() as u64 * (stride * self.circuit.cost() + ROUND_COST);
            effort.spend(cost);
            match self.run_round(cost) {
                Ok(()) => done += stride,
                Err(error) if done == 0 => return Err(error),
                Err(_) => break,
            }
        }
        Ok(done)
    }

    /// Nominal nanoseconds a generation, at the present activity.
    pub fn cost(&self) -> f64 {
        self.awake.ids.len() as f64 * Self::tile_cost(&self.circuit)
    }

    /// Nominal nanoseconds a generation, if so many 64x64 squares hold live cells and none sleeps.
    pub fn nominal_cost(squares: u128, circuit: &Circuit) -> f64 {
        squares as f64 * (64.0 / SIDE as f64).powi(2) * Self::tile_cost(circuit)
    }

    fn tile_cost(circuit: &Circuit) -> f64 {
        circuit.cost() as f64 + ROUND_COST as f64 / Self::STRIDE as f64
    }

    fn wake_all(&mut self) {
        self.awake.make_room(self.mosaic.tiles.len());
        self.awake.call(self.mosaic.ids());
        self.awake.rise();
    }
}

impl Display for Tiles {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "tiles, {}", self.cpu)
    }
}
