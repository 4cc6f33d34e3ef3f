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

mod layout;
mod mark;
mod mosaic;
mod step;
mod survey;
#[cfg(test)]
mod tests;

use std::fmt::{self, Display};
use std::mem;

use anyhow::{Context, Result, ensure};

use self::layout::{Layout, RIM, SIDE};
use self::mark::Mark;
use self::mosaic::{Id, Mosaic, NOWHERE, WHAT, Ways};
use self::step::{Outcome, RowMasks, Stepper};
use super::effort::Effort;
use super::kernel::{Circuit, Cpu, Job, Square, Vector};
use crate::world::{Budget, Point, Rule, Space, View};

/// Nominal nanoseconds that a tile's round takes besides its generations.
const ROUND_COST: u64 = 100;

pub struct Tiles {
    mosaic: Mosaic,
    awake: Awake,
    /// The length of the last round. Sleepers are known to repeat only after that many generations.
    stride: u64,
    round: Round,
    mark: Option<Mark>,
    masks: RowMasks,
    circuit: Circuit,
    cpu: Cpu,
    budget: Budget,
}

/// What a round has worked out. No tile changes until all of it is known to fit.
#[derive(Default)]
struct Round {
    changed: Vec<(Id, Ways)>,
    /// The new cells of each changed tile, and then spares.
    squares: Vec<Square>,
    vacant: Vec<Id>,
}

/// The tiles that the next round must run.
#[derive(Default)]
struct Awake {
    list: Vec<Id>,
    count: usize,
    is_listed: Vec<bool>,
}

impl Awake {
    fn ids(&self) -> &[Id] {
        &self.list[..self.count]
    }

    /// Empties the list, and readies it for ids under `limit`.
    #[inline]
    fn reset(&mut self, limit: usize) {
        for &id in &self.list[..mem::take(&mut self.count)] {
            self.is_listed[id as usize] = false;
        }
        if self.list.len() < limit {
            self.list.resize(limit, NOWHERE);
            self.is_listed.resize(limit, false);
            self.is_listed[NOWHERE as usize] = true;
        }
    }

    /// Has no branch, for nothing could predict it.
    #[inline(always)]
    fn wake(&mut self, id: Id) {
        self.list[self.count] = id;
        self.count += usize::from(!mem::replace(&mut self.is_listed[id as usize], true));
    }
}

impl Tiles {
    /// The generations in a full round.
    pub const STRIDE: u64 = RIM as u64;

    pub fn supports(space: Space, rule: Rule) -> bool {
        !rule.has_b0() && Layout::of(space).is_some()
    }

    /// Takes the view's cells where they are. The rule must be one that it `supports`.
    pub fn new(
        view: View,
        space: Space,
        circuit: Circuit,
        cpu: Cpu,
        budget: Budget,
    ) -> Result<Self> {
        let layout = Layout::of(space).context("the tiles engine cannot run this grid")?;
        let mut tiles = Self {
            mosaic: Mosaic::new(layout),
            awake: Awake::default(),
            stride: Self::STRIDE,
            round: Round::default(),
            mark: None,
            masks: RowMasks::new(cpu.lanes()),
            circuit,
            cpu,
            budget,
        };
        tiles.load(view)?;
        tiles.wake_all();
        Ok(tiles)
    }

    /// Runs until the effort is used up, for at least one round, and says how many generations
    /// that was. An error means that there were none, and the cells are as they were.
    pub fn advance(&mut self, generations: u64, effort: &mut Effort) -> Result<u64> {
        self.cpu.run(Advance { tiles: self, generations, effort })
    }

    /// Nominal nanoseconds a generation, at the present activity.
    pub fn cost(&self) -> f64 {
        self.awake.count as f64 * Self::tile_cost(&self.circuit)
    }

    /// Nominal nanoseconds a generation, if so many 64x64 squares hold live cells and none sleeps.
    pub fn nominal_cost(squares: u128, circuit: &Circuit) -> f64 {
        squares as f64 * (64.0 / SIDE as f64).powi(2) * Self::tile_cost(circuit)
    }

    fn tile_cost(circuit: &Circuit) -> f64 {
        circuit.cost() as f64 + ROUND_COST as f64 / Self::STRIDE as f64
    }

    fn wake_all(&mut self) {
        self.awake.reset(self.mosaic.tiles.len());
        self.mosaic.ids().for_each(|id| self.awake.wake(id));
    }

    #[inline(always)]
    fn run_round<V: Vector>(&mut self, proof: V::Proof) -> Result<()> {
        let Self { mosaic, round, .. } = self;
        round.changed.clear();
        round.vacant.clear();
        let stepper = Stepper::<V> { proof, circuit: &self.circuit, masks: &self.masks };
        let mut missing = 0;
        for &id in self.awake.ids() {
            if round.squares.len() == round.changed.len() {
                round.add_spare(self.awake.count, self.budget)?;
            }
            let next = &mut round.squares[round.changed.len()];
            match stepper.step(mosaic, id, self.stride, next) {
                Outcome::Vacant => round.vacant.push(id),
                Outcome::Same => {}
                Outcome::Changed(ways) => {
                    let tile = &mosaic.tiles[id as usize];
                    if tile.is_outermost {
                        check_range(mosaic.layout.corner(tile.place), next, V::LANES)?;
                    }
                    missing += (ways & tile.missing).count_ones() as usize;
                    round.changed.push((id, ways));
                }
            }
        }
        mosaic.reserve(missing, self.budget, self.mark.as_ref().map_or(0, Mark::bytes))?;
        self.finish_round(missing);
        Ok(())
    }

    /// Gives the changed tiles their new cells, and wakes or makes the tiles that see a change.
    #[inline(always)]
    fn finish_round(&mut self, most_new_tiles: usize) {
        let Self { mosaic, round, awake, .. } = self;
        awake.reset(mosaic.tiles.len() + most_new_tiles);
        for (&(id, ways), square) in round.changed.iter().zip(&round.squares) {
            mosaic.squares[id as usize] = *square;
            if ways & mosaic.tiles[id as usize].missing != 0 {
                mosaic.add_neighbours(id, ways);
            }
            let tile = &mosaic.tiles[id as usize];
            tile.census.set(None);
            awake.wake(id);
            for (way, &neighbour) in tile.neighbours.iter().enumerate() {
                awake.wake(neighbour * Id::from(ways >> way & 1));
            }
        }
        for &id in &round.vacant {
            if !awake.is_listed[id as usize] {
                mosaic.remove(id);
            }
        }
    }
}

impl Round {
    #[cold]
    fn add_spare(&mut self, most: usize, budget: Budget) -> Result<()> {
        if self.squares.len() == self.squares.capacity() {
            budget.reserve(&mut self.squares, (most + most / 2) as u128, WHAT)?;
        }
        self.squares.push(Square::EMPTY);
        Ok(())
    }
}

#[cold]
fn check_range(corner: Point, square: &Square, lanes: usize) -> Result<()> {
    let live = survey::live_box(corner, survey::census(square, lanes));
    let fits = live.is_none_or(|live| live.corner.is_in_range() && live.last().is_in_range());
    ensure!(fits, Point::OUT_OF_RANGE);
    Ok(())
}

struct Advance<'a> {
    tiles: &'a mut Tiles,
    generations: u64,
    effort: &'a mut Effort,
}

impl Job for Advance<'_> {
    type Output = Result<u64>;

    #[inline(always)]
    fn run<V: Vector>(self, proof: V::Proof) -> Result<u64> {
        let Self { tiles, generations, effort } = self;
        let (mut done, generation_cost) = (0, tiles.circuit.cost());
        while done < generations && (done == 0 || !effort.is_used_up()) {
            let left = generations - done;
            if tiles.awake.count == 0 && left >= tiles.stride {
                done += left - left % tiles.stride;
                continue;
            }
            let stride = left.min(Tiles::STRIDE);
            if mem::replace(&mut tiles.stride, stride) != stride {
                tiles.wake_all();
            }
            effort.spend(tiles.awake.count as u64 * (stride * generation_cost + ROUND_COST));
            match tiles.run_round::<V>(proof) {
                Ok(()) => done += stride,
                Err(error) if done == 0 => return Err(error),
                Err(_) => break,
            }
        }
        Ok(done)
    }
}

impl Display for Tiles {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "tiles, {}", self.cpu)
    }
}
