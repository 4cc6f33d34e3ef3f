//! The unbounded plane: tiles, hashing, and changing from one to the other in mid-run.

mod account;
mod padded;
#[cfg(test)]
mod tests;

use anyhow::Result;

use self::account::Account;
use super::effort::Effort;
use super::hash::Hash;
use super::kernel::{Circuit, Cpu};
use super::tiles::Tiles;
use super::{Choice, Settings};
use crate::world::{Cells, Rect, Rule, Space, Summary, Tree, TreeBuilder};

/// The effort of handing 64x64 cells from one engine to the other.
const HANDOVER_COST: f64 = 1500.0;
/// The generations that HashLife's smallest square settles.
const SHORTEST_LEAP: u64 = 16;

pub struct Plane {
    rule: Rule,
    settings: Settings,
    circuit: Circuit,
    cpu: Cpu,
    /// While there are tiles they hold the cells, and the pattern has at best a copy.
    tiles: Option<Tiles>,
    has_copy: bool,
    hash: Hash,
    /// The tree whose store `hash` remembers things of, while tiles have the cells.
    shelved: Option<Tree>,
    spell: Spell,
    account: Account,
    /// How many squares of 64x64 held live cells when they were last counted.
    squares: u128,
    elapsed: u128,
    /// The generations of the whole run, as far as is known.
    planned: u64,
    history: Vec<String>,
}

/// What hashing has done since it last took over.
#[derive(Default)]
struct Spell {
    generations: u64,
    effort: u64,
    /// Its generations and effort when the tiles' rate was last estimated.
    quoted: Option<(u64, u64)>,
}

impl Plane {
    pub fn new(rule: Rule, settings: Settings, planned: u64) -> Result<Self> {
        rule.check_suits_the_plane()?;
        let cpu = Cpu::detect(settings.simd);
        let circuit = Circuit::new(rule, cpu);
        let (hash, account) = (Hash::new(circuit.clone(), cpu), Account::new());
        let (tiles, has_copy, shelved, spell, squares, elapsed, history) = Default::default();
        Ok(Self {
            rule,
            settings,
            circuit,
            cpu,
            tiles,
            has_copy,
            hash,
            shelved,
            spell,
            account,
            squares,
            elapsed,
            planned,
            history,
        })
    }

    /// Runs some of these generations, perhaps none, within the effort. Says how many.
    pub fn advance(
        &mut self,
        cells: &mut Cells,
        generations: u64,
        effort: &mut Effort,
    ) -> Result<u64> {
        if self.history.is_empty() {
            self.begin(cells, generations)?;
        }
        let done = match (self.settings.choice, &mut self.tiles) {
            (Choice::Reference | Choice::Dense, _) => {
                padded::advance(cells, self.rule, self.settings, generations, effort)?
            }
            (Choice::Auto, Some(_)) => self.tile_or_hand_over(cells, generations, effort)?,
            (Choice::Auto, None) => self.hash_or_hand_over(cells, generations, effort)?,
            (_, Some(tiles)) => tiles.advance(generations, effort)?,
            (_, None) => self.hash(cells, generations, effort)?,
        };
        self.has_copy &= done == 0;
        self.elapsed += u128::from(done);
        Ok(done)
    }

    fn begin(&mut self, cells: &mut Cells, generations: u64) -> Result<()> {
        self.planned = self.planned.max(generations);
        match self.settings.choice {
            Choice::Reference => self.record("reference, on a padded grid", "as asked"),
            Choice::Dense => self.record("dense, on a padded grid", "as asked"),
            Choice::Tiles => self.take_up_tiles(cells, "as asked")?,
            Choice::Hash => self.record("hash", "as asked"),
            Choice::Auto => {
                let squares = self.count_squares(cells);
                let handover = HANDOVER_COST * squares as f64;
                let rate = Tiles::nominal_cost(squares, &self.circuit);
                self.account.quote(rate + handover / self.planned as f64, self.planned);
                let building = if matches!(cells, Cells::Grid(_)) { handover } else { 0.0 };
                if self.account.can_try(building) {
                    self.record("hash", "the run is long enough to try it");
                } else if self.take_up_tiles(cells, "the run is short").is_err() {
                    self.record("hash", "tiles would not fit");
                }
            }
        }
        Ok(())
    }

    /// The generations likely to come. A run that has passed its plan may go on for as long again.
    fn ahead(&self, asked: u64) -> u64 {
        let elapsed = u64::try_from(self.elapsed).unwrap_or(u64::MAX);
        asked.max(if elapsed < self.planned { self.planned - elapsed } else { elapsed })
    }

    fn tile_or_hand_over(
        &mut self,
        cells: &mut Cells,
        generations: u64,
        effort: &mut Effort,
    ) -> Result<u64> {
        let ahead = self.ahead(generations);
        let Some(tiles) = &mut self.tiles else { return Ok(0) };
        let awake = tiles.cost() / Tiles::nominal_cost(1, &self.circuit);
        if Account::has_time_to_repay(ahead)
            && self.account.can_try(HANDOVER_COST * awake.max(self.squares as f64))
        {
            // If there is no room for both at once, the tiles go on.
            if self.take_up_hashing(cells, "tiles have run long enough to try it").is_err() {
                self.account.try_failed();
            }
            return Ok(0);
        }
        let mut slice = Effort::new(effort.left().min(self.account.patience()));
        let Ok(done) = tiles.advance(generations, &mut slice) else {
            return self
                .take_up_hashing(cells, "tiles could not go on")
                .and_then(|()| self.hash(cells, generations, effort));
        };
        effort.spend(slice.spent());
        self.account.tiles_spent(slice.spent());
        self.account.quote(tiles.cost(), ahead - done);
        Ok(done)
    }

    fn hash_or_hand_over(
        &mut self,
        cells: &mut Cells,
        generations: u64,
        effort: &mut Effort,
    ) -> Result<u64> {
        self.estimate_tiles(cells, self.ahead(generations));
        if self.account.credit() == 0 {
            self.account.try_failed();
            if self.take_up_tiles(cells, "hashing was no quicker").is_ok() {
                return Ok(0);
            }
            // Tiles would not fit, so hashing goes on for as long again.
            self.account.tiles_spent(self.spell.effort.saturating_mul(16).max(1 << 24));
        }
        // A leap that runs out of credit is lost, so none is taken that tiles would charge more for.
        let affordable = self.account.affordable().max(SHORTEST_LEAP);
        let mut slice = Effort::new(effort.left().min(self.account.credit()));
        let before = self.hash.tally;
        let done = self.hash(cells, generations.min(1 << affordable.ilog2()), &mut slice)?;
        effort.spend(slice.spent());
        self.account.hashing_spent(slice.spent(), done, self.hash.tally.novelty_since(before));
        Ok(done)
    }

    /// Whenever the spell has doubled, finds out what tiles would charge now.
    fn estimate_tiles(&mut self, cells: &Cells, generations: u64) {
        let now = (self.spell.generations, self.spell.effort);
        let before = match self.spell.quoted {
            Some(before) if now.0 / 2 < before.0.max(SHORTEST_LEAP) => return,
            before => before.unwrap_or(now),
        };
        self.spell.quoted = Some(now);
        let squares = self.count_squares(cells);
        let all_awake = Tiles::nominal_cost(squares, &self.circuit);
        let (leap, spent) = (now.0 - before.0, (now.1 - before.1) as f64);
        // Most tiles may be asleep. Where that could decide it, and it costs little, try them on a copy.
        let is_close = 30.0 * spent > all_awake * leap as f64;
        let trial = || {
            let mut tiles = self.tiles_of(cells)?;
            tiles.advance(3 * Tiles::STRIDE, &mut Effort::new(u64::MAX))?;
            anyhow::Ok(tiles.cost())
        };
        match (is_close && spent > 30.0 * HANDOVER_COST * squares as f64).then(trial) {
            Some(Ok(rate)) => self.account.correct(rate, generations, now.0),
            _ => self.account.quote(all_awake, generations),
        }
    }

    /// One leap, as long as all the spell's earlier ones. That costs no more than one leap to the
    /// end would, whose first half is made of the same squares, and it shows progress.
    fn hash(&mut self, cells: &mut Cells, generations: u64, effort: &mut Effort) -> Result<u64> {
        let leap = generations.min(1 << self.spell.generations.max(SHORTEST_LEAP).ilog2());
        let (tree, before) = (cells.as_tree()?, effort.spent());
        let done = if self.hash.leap(tree, leap, effort)? { leap } else { 0 };
        self.spell.generations = self.spell.generations.saturating_add(done);
        self.spell.effort += effort.spent() - before;
        Ok(done)
    }

    fn tiles_of(&self, cells: &Cells) -> Result<Tiles> {
        let (view, settings) = (cells.view(Rect::PLANE), self.settings);
        let tiles = Tiles::new(view, Space::Plane, self.circuit.clone(), self.cpu)?;
        Ok(tiles.with_threads(move || settings.usable_threads()))
    }

    fn take_up_tiles(&mut self, cells: &mut Cells, reason: &str) -> Result<()> {
        self.tiles = Some(self.tiles_of(cells)?);
        let left_behind = std::mem::replace(cells, Cells::Tree(Tree::empty()));
        self.shelved = match left_behind {
            Cells::Tree(tree) if self.spell.effort > 0 => Some(tree),
            _ => None,
        };
        self.has_copy = false;
        self.record("tiles", reason);
        Ok(())
    }

    fn take_up_hashing(&mut self, cells: &mut Cells, reason: &str) -> Result<()> {
        let Some(tiles) = &self.tiles else { return Ok(()) };
        match self.shelved.take().map(|tree| build(tiles, TreeBuilder::in_place_of(tree))) {
            Some(Ok(tree)) => *cells = tree,
            _ => {
                self.hash = Hash::new(self.circuit.clone(), self.cpu);
                self.sync(cells)?;
            }
        }
        (self.tiles, self.spell) = Default::default();
        let handover = HANDOVER_COST * self.count_squares(cells) as f64;
        self.account.hashing_spent(handover as u64, 0, 0.0);
        self.record("hash", reason);
        Ok(())
    }

    fn count_squares(&mut self, cells: &Cells) -> u128 {
        self.squares = match cells {
            Cells::Grid(grid) => (grid.width().div_ceil(64) * grid.height().div_ceil(64)) as u128,
            Cells::Tree(tree) => tree.occupied_squares(6),
        };
        self.squares
    }

    fn record(&mut self, engine: &str, reason: &str) {
        let (cpu, elapsed) = (self.cpu, self.elapsed);
        self.history.push(match elapsed {
            0 => format!("{engine}, {cpu}: {reason}"),
            _ => format!("{engine} after {elapsed} generations: {reason}"),
        });
    }

    /// Brings the pattern's cells up to date.
    pub fn sync(&mut self, cells: &mut Cells) -> Result<()> {
        if let Some(tiles) = self.tiles.as_ref().filter(|_| !self.has_copy) {
            *cells = build(tiles, TreeBuilder::new())?;
            self.has_copy = true;
        }
        Ok(())
    }

    pub fn summary(&self, cells: &Cells) -> Summary {
        self.tiles.as_ref().map_or_else(|| cells.summary(), Tiles::summary)
    }

    /// What has run, from when, and why.
    pub fn history(&self) -> Vec<String> {
        let collections = self.hash.tally.collections;
        let collected =
            (collections > 0).then(|| format!("hash collected garbage {collections} times"));
        self.history.iter().cloned().chain(collected).collect()
    }
}

fn build(tiles: &Tiles, mut builder: TreeBuilder) -> Result<Cells> {
    tiles.for_each_word(|at, bits| builder.add(at, bits))?;
    Ok(Cells::Tree(builder.finish()?))
}
