//! Glues edges for `twisted`, by copying cells onto others where they lie in the bands.
//!
//! The copies are worked out once, as moves from word to word. The cells of a row that
//! share a word mostly come from one word too, and then one move carries them all.

use std::cell::Cell;
use std::sync::PoisonError;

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
    bands: [usize; 2],
    is_mirrored: bool,
    rotation: u32,
    places: [usize; 2],
}

/// Holds each route, with the bits of its target that it fills.
pub struct Seams(Vec<(Route, u64)>);

impl Seams {
    /// The memory that one seam takes, at most.
    pub const BYTES: u128 = size_of::<(Route, u64)>() as u128;

    /// No target may be a source.
    pub fn new(
        dense: &Dense,
        count: u128,
        seams: impl Iterator<Item = Seam>,
    ) -> Result<Self, OutOfMemory> {
        let mut moves = Vec::new();
        memory::reserve(&mut moves, count, "the engine")?;
        moves.extend(seams.map(|Seam { target, source, is_mirrored }| {
            let (target, source) = (dense.address(target), dense.address(source));
            let bit = if is_mirrored { 63 - source.bit } else { source.bit };
            let route = Route {
                bands: [target.band, source.band],
                is_mirrored,
                rotation: target.bit.wrapping_sub(bit) % 64,
                places: [target.place, source.place],
            };
            (route, 1 << target.bit)
        }));
        moves.sort_unstable();
        moves.dedup_by(|(route, bits), (kept_route, kept_bits)| {
            *kept_bits |= if route == kept_route { *bits } else { 0 };
            route == kept_route
        });
        moves.shrink_to_fit();
        Ok(Self(moves))
    }

    /// Gives each target the state of its source.
    pub fn close(&self, dense: &mut Dense) {
        self.overwrite(dense, u64::MAX);
    }

    /// Kills the targets.
    pub fn clear(&self, dense: &mut Dense) {
        self.overwrite(dense, 0);
    }

    fn overwrite(&self, dense: &mut Dense, allowed: u64) {
        let rings: Vec<_> = (dense.bands.iter_mut())
            .map(|shared| shared.band.get_mut().unwrap_or_else(PoisonError::into_inner).ring())
            .collect();
        for &(Route { bands, is_mirrored, rotation, places }, bits) in &self.0 {
            let word = |side: usize| -> &Cell<u64> { rings[bands[side]].word(places[side]) };
            let (target, source) = (word(0), word(1).get());
            let source = if is_mirrored { source.reverse_bits() } else { source };
            target.set(target.get() & !bits | source.rotate_left(rotation) & bits & allowed);
        }
        // The rows left for the neighbours were copied before the change.
        for shared in &dense.bands {
            shared.publish(&lock(&shared.band), dense.passes);
        }
    }
}
