//! Advances pieces by one round, one in each lane of a vector. No branch depends on the cells.

use std::{array, mem};

use super::map::PieceMap;
use super::piece::{SmallTile, seen_from, with_halo};
use crate::engine::kernel::{Circuit, Job, Scratch, Vector};
use crate::engine::tiled::index::Id;

/// The number of pieces that go through one stage before the next stage starts. A vector that is
/// loaded just after its words were stored would have to wait for them.
const BATCH: usize = 32;
/// The scratch vectors needed for one vector of pieces: their rows, their neighbours' edges and a
/// strip.
const VECTORS: usize = 4 + 8 + 6;

/// For each set of directions, a list of them.
static LISTS: [[u8; 8]; 256] = {
    let mut lists = [[0; 8]; 256];
    let mut set = 0usize;
    while set < 256 {
        let mut left = set;
        let mut n = 0;
        while left != 0 {
            lists[set][n] = left.trailing_zeros() as u8;
            left = left & (left - 1);
            n = n + 1;
        }
        set += 1;
    }
    lists
};

#[repr(align(64))]
pub struct BatchWords(pub [u64; VECTORS * BATCH]);

pub struct StepSmallTiles<'a> {
    /// The job replaces its oldest cells by the new ones.
    pub map: &'a mut PieceMap,
    pub ids: &'a [Id],
    pub circuit: &'a Circuit,
    pub generations: u64,
    pub words: &'a mut BatchWords,
    /// This receives the pieces that differ from their oldest cells. It has room for all of `ids`.
    pub changed: &'a mut [Id],
    /// This receives eight times the id of such a piece, plus the direction of a neighbour that
    /// sees the change. It has room for eight for each of `ids`.
    pub seen: &'a mut [u32],
}

impl Job for StepSmallTiles<'_> {
    /// How many entries it has put in `changed` and in `seen`.
    type Output = (usize, usize);

    #[inline(always)]
    fn run<V: Vector>(self, proof: V::Proof) -> (usize, usize) {
        let Self { map, ids, circuit, generations, words: BatchWords(words), changed, seen } = self;
        let start_of =
            |piece: usize| piece % BATCH / V::LANES * VECTORS * V::LANES + piece % V::LANES;
        let scratch = Scratch::new(proof);
        let mut changes = 0;
        let mut sightings = 0;
        let circuit = circuit.packed::<V>(proof, &scratch);
        let [cells, oldest, ..] = &mut map.phases;
        let cells = &cells[..];
        let oldest = &mut oldest[..];
        let neighbours = &map.index.neighbours[..];
        for ids in ids.chunks(BATCH) {
            for (piece, &id) in ids.iter().enumerate() {
                let words = &mut words[start_of(piece)..][..12 * V::LANES];
                let own = &cells[id as usize];
                for n in 0..4 {
                    words[n * V::LANES] = own.rows[n];
                }
                for (n, &other) in neighbours[id as usize].iter().enumerate() {
                    words[(4 + n) * V::LANES] = cells[other as usize].shown(n);
                }
            }
            for group in
                words.chunks_exact_mut(VECTORS * V::LANES).take(ids.len().div_ceil(V::LANES))
            {
                let (given, strip) = group.split_at_mut(12 * V::LANES);
                let given = V::over(proof, given);
                let old: [V; 4] = array::from_fn(|n| given[n]);
                let whole = with_halo(proof, old, array::from_fn(|n| given[4 + n]));
                V::over(proof, strip)[1..5].copy_from_slice(&whole);
                for _ in 0..generations {
                    let rows = V::over(proof, strip);
                    (rows[0], rows[5]) = (rows[4].shift_up(16), rows[1].shift_down(16));
                    circuit.sweep(strip);
                }
                let rows = V::over(proof, strip);
                let SmallTile { rows, ends, sides } =
                    SmallTile::of(proof, array::from_fn(|n| rows[1 + n]));
                given[..6].copy_from_slice(&[rows[0], rows[1], rows[2], rows[3], ends, sides]);
            }
            for (piece, &id) in ids.iter().enumerate() {
                let words = &words[start_of(piece)..][..6 * V::LANES];
                let [a, b, c, d, ends, sides] = array::from_fn(|n| words[n * V::LANES]);
                let new = SmallTile { rows: [a, b, c, d], ends, sides };
                let old = mem::replace(&mut oldest[id as usize], new);
                let differences = (0..4).fold(0, |any, n| any | new.rows[n] ^ old.rows[n]);
                changed[changes] = id;
                changes += usize::from(differences != 0);
                let directions = seen_from(ends ^ old.ends, sides ^ old.sides);
                let list = LISTS[usize::from(directions)];
                seen[sightings..][..8]
                    .copy_from_slice(&array::from_fn::<_, 8, _>(|n| 8 * id + u32::from(list[n])));
                sightings += directions.count_ones() as usize;
            }
        }
        (changes, sightings)
    }
}
