//! Runs one round of all the tiles that are awake. No tile changes until the new cells are known to
//! fit in memory and in the range of coordinates.

use std::mem;

use super::step::RoundInput;
use super::summary::{extent, live_box};
use super::{ROUND, ROUND_COST, Tiles};
use crate::engine::effort::Effort;
use crate::engine::tiled::index::Id;
use crate::engine::tiled::rounds::Rounds;
use crate::world::Stop;

impl Rounds for Tiles {
    const FULL_ROUND: u64 = ROUND;

    fn sleeping_round(&self) -> Option<u64> {
        self.awake.ids.is_empty().then_some(self.round_length)
    }

    fn run_round(&mut self, length: u64, effort: &mut Effort) -> Result<(), Stop> {
        if mem::replace(&mut self.round_length, length) != length {
            self.wake_all();
        }
        let cost = self.awake.ids.len() as u64 * (length * self.circuit.cost() + ROUND_COST);
        effort.spend(cost);
        self.step_all(cost);
        let mut missing = 0;
        for (&id, outcome) in self.awake.ids.iter().zip(&self.outcomes) {
            let wanted = outcome.directions & self.map.index.missing(id);
            if wanted != 0 {
                missing += wanted.count_ones() as usize;
            }
            if outcome.is_outermost {
                self.check_range(id)?;
            }
        }
        self.map.reserve(missing)?;
        self.finish_round(missing);
        Ok(())
    }
}

impl Tiles {
    fn step_all(&mut self, effort: u64) {
        let Self { map, awake, outcomes, circuit, pool, .. } = self;
        let mut input = RoundInput {
            shapes: mem::take(&mut map.shapes),
            neighbours: mem::take(&mut map.index.neighbours),
            cells: mem::take(&mut map.cells),
            awake: mem::take(&mut awake.ids),
            generations: self.round_length,
        };
        pool.step(&mut input, &mut map.next, outcomes, effort, circuit, self.cpu);
        map.shapes = input.shapes;
        map.index.neighbours = input.neighbours;
        map.cells = input.cells;
        awake.ids = input.awake;
    }

    #[cold]
    fn check_range(&self, id: Id) -> Result<(), Stop> {
        let corner = self.map.corner(id);
        let live = live_box(corner, extent(&self.map.next[id].square, self.cpu.lanes()));
        let fits = live.is_none_or(|live| live.corner.is_in_range() && live.last().is_in_range());
        if fits { Ok(()) } else { Err(Stop::OutOfRange) }
    }

    /// Gives the tiles their new cells, and wakes or makes those that see a change.
    fn finish_round(&mut self, most_new_tiles: usize) {
        let Self { map, outcomes, awake, .. } = self;
        mem::swap(&mut map.cells, &mut map.next);
        awake.make_room(map.index.id_limit() + most_new_tiles);
        let ids = mem::take(&mut awake.ids);
        let mut is_any_empty = false;
        for (&id, outcome) in ids.iter().zip(&*outcomes) {
            if outcome.directions & map.index.missing(id) != 0 {
                map.add_neighbours(id, outcome.directions);
            }
            map.extents[id as usize].set(None);
            let mut woken = [0; 9];
            let neighbours = map.index.neighbours[id as usize];
            for direction in 0..8 {
                woken[direction] =
                    neighbours[direction] * Id::from(outcome.directions >> direction & 1);
            }
            woken[8] = id * Id::from(outcome.has_changed);
            awake.wake(woken);
            is_any_empty |= outcome.is_empty;
        }
        if is_any_empty {
            for (&id, outcome) in ids.iter().zip(&*outcomes) {
                if outcome.is_empty && !awake.is_woken(id) {
                    map.index.remove(id);
                }
            }
        }
        awake.ids = ids;
        awake.list_woken();
    }
}
