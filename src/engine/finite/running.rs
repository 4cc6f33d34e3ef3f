//! The engines that run finite grids, behind one face.

use std::fmt::{self, Display};

use anyhow::Result;

use crate::engine::cycle::Mark;
use crate::engine::dense::Dense;
use crate::engine::effort::Effort;
use crate::engine::reference::Universe;
use crate::engine::tiles::Tiles;
use crate::engine::twisted::Twisted;
use crate::system::memory;
use crate::world::{Cells, Grid, Size, Tree, TreeBuilder, or_bits_at};

/// What a run may hold beyond three bits a cell. The program and its buffers take up to 6 MB more.
const SLACK_BYTES: u128 = 8 << 20;

pub enum Engine {
    Reference(Universe),
    Dense(Dense),
    Twisted(Twisted),
    Tiles(Box<Tiles>),
}

/// An engine at work on the pattern's cells, which fall behind it until `sync`.
pub struct Running {
    pub engine: Engine,
    /// The effort of a generation, except on tiles, which count their own.
    pub cost: u64,
    pub size: Size,
    pub is_ahead: bool,
}

impl Running {
    /// Runs at least one generation, and says how many.
    pub fn advance(&mut self, most: u64, effort: &mut Effort) -> Result<u64> {
        let mut afford = |least: u64| {
            let generations = (effort.left() / self.cost + 1).next_multiple_of(least).min(most);
            effort.spend(generations.saturating_mul(self.cost));
            generations
        };
        let done;
        match &mut self.engine {
            Engine::Reference(universe) => {
                done = afford(1);
                (0..done).for_each(|_| universe.step());
            }
            Engine::Dense(dense) => {
                done = afford(dense.pass());
                dense.advance(done);
            }
            Engine::Twisted(twisted) => {
                done = afford(1);
                twisted.advance(done);
            }
            Engine::Tiles(tiles) => done = tiles.advance(most, effort)?,
        }
        self.is_ahead = true;
        Ok(done)
    }

    /// The generations between looks for a cycle, and before the first mark, such that looking
    /// is a fiftieth of the work. A stride has the common periods among its factors.
    pub fn pace(&self) -> (u64, u64) {
        let pause: u64 = match &self.engine {
            Engine::Reference(_) => return (u64::MAX, 0),
            Engine::Tiles(_) => return (2 * Tiles::STRIDE, 1000),
            Engine::Twisted(_) => return (12, 120),
            Engine::Dense(dense) if dense.threads() > 1 => 300_000,
            Engine::Dense(_) => 150,
        };
        (60 * (50 * pause).div_ceil(60 * self.cost).next_power_of_two(), 240)
    }

    fn bands(&mut self) -> Option<&mut Dense> {
        match &mut self.engine {
            Engine::Dense(dense) => Some(dense),
            Engine::Twisted(twisted) => Some(twisted.bands()),
            Engine::Reference(_) | Engine::Tiles(_) => None,
        }
    }

    /// The memory that the bands take with a mark, but without the pattern's grid.
    fn marked_bytes(&mut self) -> u128 {
        let ring = matches!(self.engine, Engine::Twisted(_)).then(|| Grid::bytes_for(self.size));
        self.bands().map_or(0, |dense| dense.bytes() * 17 / 8) + ring.unwrap_or(0)
    }

    /// Whether the mark and the pattern's grid must take turns, for want of room for both.
    fn is_cramped(&mut self) -> bool {
        let grid = Grid::bytes_for(self.size);
        self.bands().is_some()
            && grid + self.marked_bytes() > (3 * grid + SLACK_BYTES).min(memory::budget().into())
    }

    /// Drops the mark if it is in the way of `sync`, and says so.
    pub fn make_room(&mut self) -> bool {
        self.is_ahead && self.is_cramped() && self.bands().map(Dense::drop_mark).is_some()
    }

    /// Brings the cells up to date. Only tiles leave them a tree, and only if they are one.
    pub fn sync(&mut self, cells: &mut Cells) -> Result<()> {
        if !self.is_ahead {
            return Ok(());
        }
        if let (Engine::Tiles(tiles), Cells::Tree(tree)) = (&self.engine, &mut *cells) {
            let mut builder = TreeBuilder::new();
            tiles.for_each_word(|at, bits| builder.add(at, bits))?;
            *tree = builder.finish()?;
        } else {
            let grid = cells.as_grid(self.size)?;
            match &mut self.engine {
                Engine::Reference(universe) => universe.copy_to(grid),
                Engine::Dense(dense) => dense.copy_to(grid)?,
                Engine::Twisted(twisted) => twisted.copy_to(grid)?,
                Engine::Tiles(tiles) => {
                    (0..grid.height()).for_each(|y| grid.row_mut(y).fill(0));
                    tiles.for_each_word(|at, bits| {
                        or_bits_at(grid.row_mut(at.y as usize), at.x as usize, bits);
                        Ok(())
                    })?;
                }
            }
        }
        self.is_ahead = false;
        Ok(())
    }
}

/// An engine that has just run, with the outdated cells whose room a mark may take.
impl Mark for (&mut Running, &mut Cells) {
    fn mark(&mut self) -> bool {
        let (running, cells) = self;
        if let Engine::Tiles(tiles) = &mut running.engine {
            return tiles.mark().is_ok();
        } else if running.marked_bytes() > memory::budget().into() {
            return false;
        } else if running.is_cramped() {
            **cells = Cells::Tree(Tree::empty());
        }
        running.bands().is_some_and(|dense| dense.mark().is_ok())
    }

    fn is_at_mark(&mut self) -> bool {
        match &self.0.engine {
            Engine::Tiles(tiles) => tiles.is_at_mark(),
            _ => self.0.bands().is_some_and(|dense| dense.is_at_mark()),
        }
    }
}

impl Display for Engine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Reference(_) => f.write_str("reference"),
            Self::Dense(dense) => dense.fmt(f),
            Self::Twisted(twisted) => twisted.fmt(f),
            Self::Tiles(tiles) => tiles.fmt(f),
        }
    }
}
