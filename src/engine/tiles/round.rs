//! A round of all the tiles that are awake. No tile changes until all of it is known to fit.

use std::mem;

use anyhow::{Result, ensure};

use super::Tiles;
use super::mark::Mark;
use super::patch::Id;
use super::step::Scene;
use super::survey::{extent, live_box};

impl Tiles {
    /// The round takes so much effort.
    pub(super) fn run_round(&mut self, effort: u64) -> Result<()> {
        self.step_all(effort);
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
        self.mosaic.reserve(missing, self.mark.as_ref().map_or(0, Mark::bytes))?;
        self.finish_round(missing);
        Ok(())
    }

    fn step_all(&mut self, effort: u64) {
        let Self { mosaic, awake, outcomes, circuit, crew, .. } = self;
        let mut scene = Scene {
            tiles: mem::take(&mut mosaic.tiles),
            patches: mem::take(&mut mosaic.patches),
            awake: mem::take(&mut awake.ids),
            generations: self.stride,
        };
        crew.step(&mut scene, &mut mosaic.next, outcomes, effort, circuit, self.cpu);
        (mosaic.tiles, mosaic.patches, awake.ids) = (scene.tiles, scene.patches, scene.awake);
    }

    #[cold]
    fn check_range(&self, id: Id) -> Result<()> {
        let corner = self.mosaic.layout.corner(self.mosaic.tiles[id as usize].place);
        let live = live_box(corner, extent(&self.mosaic.next[id].square, self.cpu.lanes()));
        let fits = live.is_none_or(|live| live.corner.is_in_range() && live.last().is_in_range());
        ensure!(fits, crate::world::Stop::OutOfRange);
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
            mosaic.extents[id as usize].set(None);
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
