//! One tile's round, on vectors: fetch the rim, advance, and see what has changed.

use std::array;

use super::layout::{RIM, Span};
use super::mosaic::{Tile, Ways};
use super::patch::{Id, Pages, Patch};
use crate::engine::kernel::{Circuit, Job, MOST_LANES, Square, Vector};

/// Entry `n` has its first `n` rows full, for vectors of so many lanes.
const fn row_masks(lanes: usize) -> [Square; 65] {
    let (mut masks, mut rows) = ([Square::EMPTY; 65], 0);
    while rows < 64 {
        masks[rows + 1] = masks[rows];
        masks[rows + 1].0[Square::word_of(rows, lanes)] = !0;
        rows += 1;
    }
    masks
}

#[derive(Clone, Copy, Default)]
pub struct Outcome {
    /// There is no live cell in the tile or its rim.
    pub is_vacant: bool,
    pub has_changed: bool,
    /// The neighbours that can see the change.
    pub ways: Ways,
    /// Some of those do not exist yet, or cells may have left the range of coordinates.
    pub needs_care: bool,
}

/// All that a round reads.
#[derive(Default)]
pub struct Scene {
    pub tiles: Vec<Tile>,
    pub patches: Pages,
    pub awake: Vec<Id>,
    /// At most `RIM`.
    pub generations: u64,
}

/// The job of stepping some of a scene's tiles.
pub struct Steps<'a> {
    pub scene: &'a Scene,
    pub circuit: &'a Circuit,
    pub ids: &'a [Id],
    /// The tile that `next` starts with.
    pub first: Id,
    pub next: &'a mut Pages,
    /// Is left with one for each of `ids`.
    pub outcomes: &'a mut Vec<Outcome>,
}

impl Job for Steps<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, proof: V::Proof) {
        let Self { scene, circuit, ids, first, next, outcomes } = self;
        let (patches, generations) = (&scene.patches, scene.generations);
        let stepper = Stepper::<V> { proof, circuit, patches, generations };
        outcomes.resize(ids.len(), Outcome::default());
        for (&id, outcome) in ids.iter().zip(outcomes) {
            *outcome = stepper.step(id, &scene.tiles[id as usize], &mut next[id - first]);
        }
    }
}

struct Stepper<'a, V: Vector> {
    proof: V::Proof,
    circuit: &'a Circuit,
    patches: &'a Pages,
    generations: u64,
}

/// Room for a vector or a hem.
#[repr(align(64))]
struct Words([u64; MOST_LANES]);

/// Columns `first..end`, of which there is at least one.
#[inline(always)]
fn columns(first: usize, end: usize) -> u64 {
    !0 << first & !0 >> (64 - end)
}

/// The neighbours that see any of these columns: of all rows, and of the two hems.
#[inline(always)]
pub fn ways_facing(across: Span, all: u64, [top, bottom]: [u64; 2]) -> Ways {
    let west = |row: u64| Ways::from(row & columns(0, 2 * RIM) != 0);
    let east = |row: u64| Ways::from(row >> across.length != 0);
    let three = |row: u64| west(row) | Ways::from(row != 0) << 1 | east(row) << 2;
    three(top) | west(all) << 3 | east(all) << 4 | three(bottom) << 5
}

impl<V: Vector> Stepper<'_, V> {
    const VECTORS: usize = 64 / V::LANES;
    const ROW_MASKS: &'static [Square; 65] = &row_masks(V::LANES);

    /// Leaves in `next` the tile's own cells after the round.
    #[inline(always)]
    fn step(&self, id: Id, tile: &Tile, next: &mut Patch) -> Outcome {
        let (now, spans) = (&self.patches[id], [tile.across, tile.down]);
        // The same code twice. Given constants, the compiler keeps the square in registers.
        if matches!(self.circuit, Circuit::Conway) && tile.is_whole {
            self.step_as(&Circuit::Conway, [Span::WHOLE; 2], tile, now, next)
        } else {
            self.step_as(self.circuit, spans, tile, now, next)
        }
    }

    #[inline(always)]
    fn step_as(
        &self,
        circuit: &Circuit,
        spans @ [across, down]: [Span; 2],
        tile: &Tile,
        now: &Patch,
        next: &mut Patch,
    ) -> Outcome {
        let mut whole = Square::EMPTY;
        let is_vacant = !self.gather(spans, tile, &now.square, &mut whole);
        let is_open = across.open == (0, 64) && down.open == (0, 64);
        let (legs, leg) = if is_open { (1, self.generations) } else { (self.generations, 1) };
        for _ in 0..legs {
            whole.advance::<V>(self.proof, circuit, leg);
            if !is_open {
                self.clear_beyond_edges(spans, &mut whole);
            }
        }
        let changes = self.trim_and_compare(spans, &whole, &now.square, &mut next.square);
        next.sew(down, V::LANES);
        let mut hems = [0; 2];
        for (side, changes) in hems.iter_mut().enumerate() {
            for row in 0..RIM {
                *changes |= now.hems[side][row] ^ next.hems[side][row];
            }
        }
        let ways = ways_facing(across, changes, hems);
        let needs_care = (ways & tile.missing != 0) | tile.is_outermost;
        Outcome { is_vacant, has_changed: changes != 0, ways, needs_care }
    }

    #[inline(always)]
    fn first_rows(&self, count: usize) -> &[V] {
        V::within(self.proof, &Self::ROW_MASKS[count].0)
    }

    #[inline(always)]
    fn any_lane(&self, vector: V) -> u64 {
        let mut lanes = Words([0; MOST_LANES]);
        V::over(self.proof, &mut lanes.0)[0] = vector;
        lanes.0[..V::LANES].iter().fold(0, |any, lane| any | lane)
    }

    /// As `V::within(words)[index]`, without the test of alignment.
    #[inline(always)]
    fn load(&self, words: &[u64], index: usize) -> V {
        V::new(self.proof, array::from_fn(|lane| words[index * V::LANES + lane % V::LANES]))
    }

    /// Puts rows of three tiles side by side, as the middle one sees them.
    #[inline(always)]
    fn join(&self, across: Span, [west, middle, east]: [&[u64]; 3], joined: &mut [u64]) {
        for (index, cells) in V::over(self.proof, joined).iter_mut().enumerate() {
            *cells = self.load(west, index).shift_down(across.before.into())
                | self.load(middle, index)
                | self.load(east, index).shift_up(across.length.into());
        }
    }

    /// Copies the tile and its rim into `whole`, and says whether anything there lives.
    #[inline(always)]
    fn gather(
        &self,
        [across, down]: [Span; 2],
        tile: &Tile,
        own: &Square,
        whole: &mut Square,
    ) -> bool {
        let proof = self.proof;
        let beside = |way: usize| &self.patches[tile.neighbours[way]];
        self.join(across, [&beside(3).square.0, &own.0, &beside(4).square.0], &mut whole.0);
        let whole = V::over(proof, &mut whole.0);
        self.add_hems(across, [beside(0), beside(1), beside(2)], 1, 0, whole);
        let below = RIM + usize::from(down.length);
        self.add_hems(across, [beside(5), beside(6), beside(7)], 0, below, whole);
        let mut any = V::splat(proof, 0);
        for &cells in &*whole {
            any = any | cells;
        }
        any.meets(V::splat(proof, columns(0, usize::from(across.length) + 2 * RIM)))
    }

    /// Fills the rim from row `first` on with a hem of each of three neighbours.
    #[inline(always)]
    fn add_hems(
        &self,
        across: Span,
        [west, middle, east]: [&Patch; 3],
        side: usize,
        first: usize,
        whole: &mut [V],
    ) {
        let mut hem = Words([0; MOST_LANES]);
        self.join(across, [&west.hems[side], &middle.hems[side], &east.hems[side]], &mut hem.0);
        for row in 0..RIM {
            // A word stored on its own would stall the load of its vector.
            let y = (first + row) % 64;
            let index = y % Self::VECTORS;
            whole[index] = whole[index]
                | V::splat(self.proof, hem.0[row])
                    & self.first_rows(y + 1)[index].and_not(self.first_rows(y)[index]);
        }
    }

    #[inline(always)]
    fn clear_beyond_edges(&self, [across, down]: [Span; 2], square: &mut Square) {
        let ((left, right), (top, bottom)) = (across.open, down.open);
        let open = V::splat(self.proof, columns(left.into(), right.into()));
        let (above, to_bottom) = (self.first_rows(top.into()), self.first_rows(bottom.into()));
        for (index, cells) in V::over(self.proof, &mut square.0).iter_mut().enumerate() {
            *cells = (*cells & open & to_bottom[index]).and_not(above[index]);
        }
    }

    /// Leaves in `next` the tile's own part of `whole`, and gives the columns that have changed.
    #[inline(always)]
    fn trim_and_compare(
        &self,
        [across, down]: [Span; 2],
        whole: &Square,
        now: &Square,
        next: &mut Square,
    ) -> u64 {
        let proof = self.proof;
        let own = V::splat(proof, columns(RIM, RIM + usize::from(across.length)));
        let (above, to_bottom) =
            (self.first_rows(RIM), self.first_rows(RIM + usize::from(down.length)));
        let (whole, old) = (V::within(proof, &whole.0), V::within(proof, &now.0));
        let mut changed = V::splat(proof, 0);
        for (index, new) in V::over(proof, &mut next.0).iter_mut().enumerate() {
            *new = (whole[index] & own & to_bottom[index]).and_not(above[index]);
            changed = changed | *new ^ old[index];
        }
        self.any_lane(changed)
    }
}
