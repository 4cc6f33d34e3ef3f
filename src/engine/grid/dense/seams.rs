//! Glues edges for `twisted`, by copying cells onto others where they lie in the bands.
//!
//! The copies are worked out once, as moves from word to word. The cells of a row that
//! share a word mostly come from one word too, and then one move carries them all. The others fall
//! into runs of moves whose words are evenly spaced.

use std::sync::PoisonError;

use super::band::BandRing;
use super::{Dense, lock};
use crate::system::memory::{self, OutOfMemory};
use crate::world::Point;

/// One cell that is to be a copy of another.
pub struct Seam {
    pub target: Point,
    pub source: Point,
    /// Whether its row is copied back to front. A wrong guess costs only time.
    pub is_mirrored: bool,
}

/// How some bits of one word get to another. Each pair is the target's and then the source's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Route {
    bands: [u32; 2],
    is_mirrored: bool,
    rotation: u8,
    places: [usize; 2],
}

/// A series of evenly spaced moves, each of which fills the same bits of its target.
struct MoveRun {
    first: Route,
    bits: u64,
    count: usize,
    /// The distance from one move's words to the next one's, with wrapping.
    strides: [usize; 2],
}

impl MoveRun {
    fn places(&self, n: usize) -> [usize; 2] {
        [0, 1].map(|side| self.first.places[side].wrapping_add(n.wrapping_mul(self.strides[side])))
    }

    /// Takes another move if it carries the run on, and says whether it does.
    fn extend(&mut self, route: Route, bits: u64) -> bool {
        if self.count == 1 {
            self.strides =
                [0, 1].map(|side| route.places[side].wrapping_sub(self.first.places[side]));
        }
        let fits =
            (route, bits) == (Route { places: self.places(self.count), ..self.first }, self.bits);
        self.count += usize::from(fits);
        fits
    }

    fn carry(&self, rings: &[BandRing], change: impl Fn(u64) -> u64) {
        let [targets, sources] = self.first.bands.map(|band| rings[band as usize]);
        for n in 0..self.count {
            let [target, source] = self.places(n);
            let target = targets.word(target);
            let source = change(sources.word(source).get());
            let moved = source.rotate_left(self.first.rotation.into());
            target.set(target.get() & !self.bits | moved & self.bits);
        }
    }
}

pub struct Seams(Vec<MoveRun>);

impl Seams {
    /// The memory that one seam takes while the runs are found.
    pub const BYTES: u128 = size_of::<(Route, u64)>() as u128;

    /// Works out the moves for these seams. No cell may be both a target and a source.
    pub fn new(
        dense: &Dense,
        count: u128,
        seams: impl Iterator<Item = Seam>,
    ) -> Result<Self, OutOfMemory> {
        let mut moves = Vec::new();
        memory::reserve(&mut moves, count, "the engine")?;
        moves.extend(seams.map(|Seam { target, source, is_mirrored }| {
            let target = dense.address(target);
            let source = dense.address(source);
            let bit = if is_mirrored { 63 - source.bit } else { source.bit };
            let route = Route {
                bands: [target.band as u32, source.band as u32],
                is_mirrored,
                rotation: (target.bit.wrapping_sub(bit) % 64) as u8,
                places: [target.place, source.place],
            };
            (route, 1 << target.bit)
        }));
        moves.sort_unstable();
        moves.dedup_by(|(route, bits), (kept_route, kept_bits)| {
            *kept_bits |= if route == kept_route { *bits } else { 0 };
            route == kept_route
        });
        let mut runs: Vec<MoveRun> = Vec::new();
        for (route, bits) in moves {
            if !runs.last_mut().is_some_and(|run| run.extend(route, bits)) {
                memory::grow(&mut runs, 1, "the engine")?;
                runs.push(MoveRun { first: route, bits, count: 1, strides: [0; 2] });
            }
        }
        Ok(Self(runs))
    }

    /// Gives each target the state of its source.
    pub fn close(&self, dense: &mut Dense) {
        self.overwrite(dense, u64::MAX);
    }

    /// Makes every target cell dead.
    pub fn clear(&self, dense: &mut Dense) {
        self.overwrite(dense, 0);
    }

    fn overwrite(&self, dense: &mut Dense, allowed: u64) {
        let rings: Vec<_> = (dense.bands.iter_mut())
            .map(|shared| shared.band.get_mut().unwrap_or_else(PoisonError::into_inner).ring())
            .collect();
        for run in &self.0 {
            match run.first.is_mirrored {
                true => run.carry(&rings, |word| word.reverse_bits() & allowed),
                false => run.carry(&rings, |word| word & allowed),
            }
        }
        // The rows left for the neighbours were copied before the change.
        for shared in &dense.bands {
            shared.publish(&lock(&shared.band), dense.passes);
        }
    }
}
