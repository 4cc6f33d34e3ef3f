//! One tile's round, on vectors: fetch the rim, advance, and see what has changed.

use std::array;

use super::layout::RIM;
use super::mosaic::{Id, Mosaic, Tile, Ways};
use crate::engine::kernel::{Circuit, MOST_LANES, Square, Vector};

/// Entry `n` has its first `n` rows full.
pub struct RowMasks(Box<[Square; 65]>);

impl RowMasks {
    pub fn new(lanes: usize) -> Self {
        let mut square = Square::EMPTY;
        Self(Box::new(array::from_fn(|rows| {
            if let Some(last) = rows.checked_sub(1) {
                square.0[Square::word_of(last, lanes)] = !0;
            }
            square
        })))
    }
}

pub enum Outcome {
    /// There is no live cell in the tile or its rim.
    Vacant,
    Same,
    /// With the neighbours that can see the change.
    Changed(Ways),
}

pub struct Stepper<'a, V: Vector> {
    pub proof: V::Proof,
    pub circuit: &'a Circuit,
    pub masks: &'a RowMasks,
}

/// Columns `first..end`, of which there is at least one.
#[inline(always)]
fn columns(first: usize, end: usize) -> u64 {
    !0 << first & !0 >> (64 - end)
}

/// The neighbours that see any of these columns: of all rows, the first `RIM`, and the last `RIM`.
#[inline(always)]
pub fn ways_facing(tile: &Tile, all: u64, top: u64, bottom: u64) -> Ways {
    let west = |row: u64| Ways::from(row & columns(0, 2 * RIM) != 0);
    let east = |row: u64| Ways::from(row >> tile.across.length != 0);
    let three = |row: u64| west(row) | Ways::from(row != 0) << 1 | east(row) << 2;
    three(top) | west(all) << 3 | east(all) << 4 | three(bottom) << 5
}

impl<V: Vector> Stepper<'_, V> {
    const VECTORS: usize = 64 / V::LANES;

    /// Leaves in `next` the tile's own cells after so many generations, at most `RIM`.
    #[inline(always)]
    pub fn step(&self, mosaic: &Mosaic, id: Id, generations: u64, next: &mut Square) -> Outcome {
        let tile = &mosaic.tiles[id as usize];
        let now = &mosaic.squares[id as usize];
        if !self.gather(mosaic, tile, now, next) {
            return Outcome::Vacant;
        }
        let is_open = tile.across.open == (0, 64) && tile.down.open == (0, 64);
        let (legs, leg) = if is_open { (1, generations) } else { (generations, 1) };
        for _ in 0..legs {
            next.advance::<V>(self.proof, self.circuit, leg);
            if !is_open {
                self.clear_beyond_edges(tile, next);
            }
        }
        self.trim_and_compare(tile, now, next)
    }

    #[inline(always)]
    fn first_rows(&self, count: usize) -> &[V] {
        V::within(self.proof, &self.masks.0[count].0)
    }

    #[inline(always)]
    fn any_lane(&self, vector: V) -> u64 {
        #[repr(align(64))]
        struct Lanes([u64; MOST_LANES]);
        let mut lanes = Lanes([0; MOST_LANES]);
        V::over(self.proof, &mut lanes.0)[0] = vector;
        lanes.0[..V::LANES].iter().fold(0, |any, lane| any | lane)
    }

    /// Copies the tile and its rim into `whole`, and says whether anything there lives.
    #[inline(always)]
    fn gather(&self, mosaic: &Mosaic, tile: &Tile, own: &Square, whole: &mut Square) -> bool {
        let proof = self.proof;
        let beside = |way: usize| &mosaic.squares[tile.neighbours[way] as usize].0;
        let (width, west_width) = (u32::from(tile.across.length), u32::from(tile.across.before));
        let seen = columns(0, width as usize + 2 * RIM);
        let whole = V::over(proof, &mut whole.0);

        let (west, east) = (V::within(proof, beside(3)), V::within(proof, beside(4)));
        let (own, mut any) = (V::within(proof, &own.0), V::splat(proof, 0));
        for index in 0..Self::VECTORS {
            whole[index] =
                west[index].shift_down(west_width) | own[index] | east[index].shift_up(width);
            any = any | whole[index];
        }

        let mut any = self.any_lane(any);
        let (height, north_height) = (usize::from(tile.down.length), usize::from(tile.down.before));
        for (way, from, to) in [(0, north_height, 0), (5, RIM, RIM + height)] {
            let (west, middle, east) = (beside(way), beside(way + 1), beside(way + 2));
            for row in 0..RIM {
                let (from, to) = (Square::word_of((from + row) % 64, V::LANES), (to + row) % 64);
                let cells = west[from] >> west_width | middle[from] | east[from] << width;
                any |= cells;
                // A word stored on its own would stall the load of its vector.
                let index = to % Self::VECTORS;
                whole[index] = whole[index]
                    | V::splat(proof, cells)
                        & self.first_rows(to + 1)[index].and_not(self.first_rows(to)[index]);
            }
        }
        any & seen != 0
    }

    #[inline(always)]
    fn clear_beyond_edges(&self, tile: &Tile, square: &mut Square) {
        let ((left, right), (top, bottom)) = (tile.across.open, tile.down.open);
        let open = V::splat(self.proof, columns(left.into(), right.into()));
        let (above, to_bottom) = (self.first_rows(top.into()), self.first_rows(bottom.into()));
        for (index, cells) in V::over(self.proof, &mut square.0).iter_mut().enumerate() {
            *cells = (*cells & open & to_bottom[index]).and_not(above[index]);
        }
    }

    #[inline(always)]
    fn trim_and_compare(&self, tile: &Tile, now: &Square, next: &mut Square) -> Outcome {
        let (proof, height) = (self.proof, usize::from(tile.down.length));
        let own = V::splat(proof, columns(RIM, RIM + usize::from(tile.across.length)));
        let (above, to_bottom) = (self.first_rows(RIM), self.first_rows(RIM + height));
        let (old, new) = (V::within(proof, &now.0), V::over(proof, &mut next.0));
        let mut changed = V::splat(proof, 0);
        for index in 0..Self::VECTORS {
            new[index] = new[index] & own & to_bottom[index];
            // The first rows lie in the first vectors, one to each.
            if index < RIM {
                new[index] = new[index].and_not(above[index]);
            }
            changed = changed | new[index] ^ old[index];
        }
        let all = self.any_lane(changed);
        if all == 0 {
            return Outcome::Same;
        }
        let [mut top, mut bottom] = [0; 2];
        for row in 0..RIM {
            let change = |y: usize| {
                let word = Square::word_of(y % 64, V::LANES);
                now.0[word] ^ next.0[word]
            };
            (top, bottom) = (top | change(RIM + row), bottom | change(height + row));
        }
        Outcome::Changed(ways_facing(tile, all, top, bottom))
    }
}
