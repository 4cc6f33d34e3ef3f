//! A round of all the tiles that are awake. No tile changes until all of it is known to fit.

use std::sync::Mutex;
use std::{iter, mem, thread};

use anyhow::{Result, ensure};

use super::Tiles;
use super::mark::Mark;
use super::mosaic::{Id, Patch, Tile};
use super::step::{Outcome, Stepper};
use super::survey::{census, live_box};
use crate::engine::kernel::{Circuit, Job, Vector};
use crate::world::Point;

/// With less effort for each than this, starting threads costs more than they save.
const EFFORT_PER_THREAD: u64 = 500_000;
/// The tiles that a thread takes at a time.
const SHARE: usize = 256;

impl Tiles {
    /// The round takes so much effort.
    pub(super) fn run_round(&mut self, effort: u64) -> Result<()> {
        let useful = (effort / EFFORT_PER_THREAD) as usize;
        self.step_all(if useful > 1 { useful.min((self.threads)()) } else { 1 });
        let mut missing = 0;
        for (&id, outcome) in self.awake.ids.iter().zip(&self.outcomes) {
            if outcome.needs_care {
                let tile = &self.mosaic.tiles[id as usize];
                missing += (outcome.ways & tile.missing).count_ones() as usize;
                if tile.is_outermost {
                    self.check_range(id)?;
                }
            }
        }
        self.mosaic.reserve(missing, self.budget, self.mark.as_ref().map_or(0, Mark::bytes))?;
        self.finish_round(missing);
        Ok(())
    }

    fn step_all(&mut self, threads: usize) {
        let Self { mosaic, awake, outcomes, circuit, cpu, .. } = self;
        outcomes.resize(awake.ids.len(), Outcome::default());
        mosaic.next.resize(mosaic.patches.len(), Patch::EMPTY);
        let mut all = Share {
            circuit,
            generations: self.stride,
            tiles: &mosaic.tiles,
            patches: &mosaic.patches,
            ids: &awake.ids,
            outcomes,
            first: 0,
            next: &mut mosaic.next,
        };
        if threads == 1 {
            return cpu.run(all);
        }
        let shares = Mutex::new(iter::from_fn(|| all.split_off(SHARE)));
        let take = || shares.lock().ok()?.next();
        let work = || iter::from_fn(take).for_each(|share| cpu.run(share));
        thread::scope(|scope| {
            for _ in 1..threads {
                // Without the thread, the others take more shares.
                drop(thread::Builder::new().spawn_scoped(scope, work));
            }
            work();
        });
    }

    #[cold]
    fn check_range(&self, id: Id) -> Result<()> {
        let corner = self.mosaic.layout.corner(self.mosaic.tiles[id as usize].place);
        let live =
            live_box(corner, census(&self.mosaic.next[id as usize].square, self.cpu.lanes()));
        let fits = live.is_none_or(|live| live.corner.is_in_range() && live.last().is_in_range());
        ensure!(fits, Point::OUT_OF_RANGE);
        Ok(())
    }

    /// Gives the tiles their new cells, and wakes or makes those that see a change.
    fn finish_round(&mut self, most_new_tiles: usize) {
        let Self { mosaic, outcomes, awake, .. } = self;
        mem::swap(&mut mosaic.patches, &mut mosaic.next);
        awake.make_room(mosaic.tiles.len() + most_new_tiles);
        let ids = mem::take(&mut awake.ids);
        let mut is_any_vacant = false;
        for (&id, outcome) in ids.iter().zip(&*outcomes) {
            if outcome.needs_care {
                mosaic.add_neighbours(id, outcome.ways);
            }
            mosaic.censuses[id as usize].set(None);
            let (mut woken, neighbours) = ([0; 9], mosaic.tiles[id as usize].neighbours);
            for way in 0..8 {
                woken[way] = neighbours[way] * Id::from(outcome.ways >> way & 1);
            }
            woken[8] = id * Id::from(outcome.has_changed);
            awake.call(woken);
            is_any_vacant |= outcome.is_vacant;
        }
        if is_any_vacant {
            for (&id, outcome) in ids.iter().zip(&*outcomes) {
                if outcome.is_vacant && !awake.is_called(id) {
                    mosaic.remove(id);
                }
            }
        }
        awake.ids = ids;
        awake.rise();
    }
}

/// The job of stepping some of the tiles that are awake.
struct Share<'a> {
    circuit: &'a Circuit,
    generations: u64,
    tiles: &'a [Tile],
    patches: &'a [Patch],
    /// In order.
    ids: &'a [Id],
    outcomes: &'a mut [Outcome],
    /// The tile that `next` starts with.
    first: Id,
    next: &'a mut [Patch],
}

impl Share<'_> {
    /// Gives away its first tiles, up to so many, if it has any.
    fn split_off(&mut self, most: usize) -> Option<Self> {
        let ids = self.ids.split_off(..most.min(self.ids.len()))?;
        let first = mem::replace(&mut self.first, ids.last()? + 1);
        let outcomes = self.outcomes.split_off_mut(..ids.len())?;
        let next = self.next.split_off_mut(..(self.first - first) as usize)?;
        Some(Self { ids, outcomes, first, next, ..*self })
    }
}

impl Job for Share<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, proof: V::Proof) {
        let Self { circuit, generations, tiles, patches, ids, outcomes, first, next } = self;
        let stepper = Stepper::<V> { proof, circuit, patches, generations };
        for (&id, outcome) in ids.iter().zip(outcomes) {
            *outcome = stepper.step(id, &tiles[id as usize], &mut next[(id - first) as usize]);
        }
    }
}
