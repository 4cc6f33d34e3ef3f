//! Advances tiles by one *round* of a few generations. Each tile is copied into a 64x64 square with
//! its *halo*, a border of its neighbours' cells. The square is advanced on vectors, and the tile's
//! own part is compared with its old cells.

use std::array;

use super::map::TileShape;
use super::pages::{Pages, TileCells};
use super::tiling::{HALO, TileSpan};
use crate::engine::kernel::{Circuit, Job, MOST_LANES, Square, Vector};
use crate::engine::tiled::index::{Directions, Id};

#[derive(Clone, Copy, Default)]
pub struct TileOutcome {
    /// There is no live cell in the tile or its halo.
    pub is_empty: bool,
    pub has_changed: bool,
    /// These neighbours have a changed cell in their halo.
    pub directions: Directions,
    /// Cells may have left the range of coordinates.
    pub is_outermost: bool,
}

/// All that a round reads.
#[derive(Default)]
pub struct RoundInput {
    pub shapes: Vec<TileShape>,
    pub neighbours: Vec<[Id; 8]>,
    pub cells: Pages,
    pub awake: Vec<Id>,
    /// The length of the round, which is at most `HALO`.
    pub generations: u64,
}

/// The job of stepping some of the tiles that are awake.
pub struct StepTiles<'a> {
    pub input: &'a RoundInput,
    pub circuit: &'a Circuit,
    pub ids: &'a [Id],
    /// This is the tile at index 0 of `next`, which receives the new cells.
    pub first: Id,
    pub next: &'a mut Pages,
    /// The job leaves an outcome here for each of `ids`.
    pub outcomes: &'a mut Vec<TileOutcome>,
}

impl Job for StepTiles<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, proof: V::Proof) {
        let Self { input, circuit, ids, first, next, outcomes } = self;
        let cells = &input.cells;
        let generations = input.generations;
        let stepper = TileStepper::<V> { proof, circuit, cells, generations };
        outcomes.resize(ids.len(), TileOutcome::default());
        for (&id, outcome) in ids.iter().zip(outcomes) {
            let shape = &input.shapes[id as usize];
            let neighbours = &input.neighbours[id as usize];
            *outcome = stepper.step(id, shape, neighbours, &mut next[id - first]);
        }
    }
}

struct TileStepper<'a, V: Vector> {
    proof: V::Proof,
    circuit: &'a Circuit,
    cells: &'a Pages,
    generations: u64,
}

/// Aligned room for the edge rows of a tile.
#[repr(align(64))]
struct EdgeRows([u64; MOST_LANES]);

/// Gives a mask of the columns `first..end`, of which there is at least one.
#[inline(always)]
fn columns(first: usize, end: usize) -> u64 {
    !0 << first & !0 >> (64 - end)
}

/// Finds the neighbours whose halos hold any of these cells. The masks give the columns of all the
/// rows, of the top edge and of the bottom edge.
#[inline(always)]
pub fn neighbours_seeing(across: TileSpan, all: u64, [top, bottom]: [u64; 2]) -> Directions {
    let west = |row: u64| Directions::from(row & columns(0, 2 * HALO) != 0);
    let east = |row: u64| Directions::from(row >> across.length != 0);
    let three = |row: u64| west(row) | Directions::from(row != 0) << 1 | east(row) << 2;
    three(top) | west(all) << 3 | east(all) << 4 | three(bottom) << 5
}

impl<V: Vector> TileStepper<'_, V> {
    const VECTORS: usize = 64 / V::LANES;

    /// Leaves in `next` the tile's own cells after the round.
    #[inline(always)]
    fn step(
        &self,
        id: Id,
        shape: &TileShape,
        neighbours: &[Id; 8],
        next: &mut TileCells,
    ) -> TileOutcome {
        let now = &self.cells[id];
        let spans = [shape.across, shape.down];
        // Both arms do the same, but given constants the compiler keeps the square in registers.
        let outcome = if matches!(self.circuit, Circuit::Conway) && shape.is_whole {
            self.step_as(&Circuit::Conway, [TileSpan::WHOLE; 2], neighbours, now, next)
        } else {
            self.step_as(self.circuit, spans, neighbours, now, next)
        };
        TileOutcome { is_outermost: shape.is_outermost, ..outcome }
    }

    #[inline(always)]
    fn step_as(
        &self,
        circuit: &Circuit,
        spans @ [across, down]: [TileSpan; 2],
        neighbours: &[Id; 8],
        now: &TileCells,
        next: &mut TileCells,
    ) -> TileOutcome {
        let mut whole = Square::EMPTY;
        let is_empty = !self.gather(spans, neighbours, &now.square, &mut whole);
        let is_inside = across.in_grid == (0, 64) && down.in_grid == (0, 64);
        let (legs, leg) = if is_inside { (1, self.generations) } else { (self.generations, 1) };
        for _ in 0..legs {
            whole.advance::<V>(self.proof, circuit, leg);
            if !is_inside {
                self.clear_beyond_edges(spans, &mut whole);
            }
        }
        let changes = self.trim_and_compare(spans, &whole, &now.square, &mut next.square);
        next.copy_edges(down, V::LANES);
        let mut edges = [0; 2];
        for (side, changes) in edges.iter_mut().enumerate() {
            for row in 0..HALO {
                *changes |= now.edges[side][row] ^ next.edges[side][row];
            }
        }
        let directions = neighbours_seeing(across, changes, edges);
        TileOutcome { is_empty, has_changed: changes != 0, directions, is_outermost: false }
    }

    #[inline(always)]
    fn first_rows(&self, count: usize) -> &[V] {
        Square::first_rows(self.proof, count)
    }

    #[inline(always)]
    fn any_lane(&self, vector: V) -> u64 {
        vector.lanes(self.proof)[..V::LANES].iter().fold(0, |any, lane| any | lane)
    }

    /// Like `V::within(words)[index]`, but does not test the alignment.
    #[inline(always)]
    fn load(&self, words: &[u64], index: usize) -> V {
        V::new(self.proof, array::from_fn(|lane| words[index * V::LANES + lane % V::LANES]))
    }

    /// Puts rows of three tiles side by side, as the middle one sees them.
    #[inline(always)]
    fn join(&self, across: TileSpan, [west, middle, east]: [&[u64]; 3], joined: &mut [u64]) {
        for (index, cells) in V::over(self.proof, joined).iter_mut().enumerate() {
            *cells = self.load(west, index).shift_down(across.before.into())
                | self.load(middle, index)
                | self.load(east, index).shift_up(across.length.into());
        }
    }

    /// Copies the tile and its halo into `whole`, and says whether anything there lives.
    #[inline(always)]
    fn gather(
        &self,
        [across, down]: [TileSpan; 2],
        neighbours: &[Id; 8],
        own: &Square,
        whole: &mut Square,
    ) -> bool {
        let proof = self.proof;
        let beside = |direction: usize| &self.cells[neighbours[direction]];
        self.join(across, [&beside(3).square.0, &own.0, &beside(4).square.0], &mut whole.0);
        let whole = V::over(proof, &mut whole.0);
        self.add_halo_rows(across, [beside(0), beside(1), beside(2)], 1, 0, whole);
        let below = HALO + usize::from(down.length);
        self.add_halo_rows(across, [beside(5), beside(6), beside(7)], 0, below, whole);
        let mut any = V::splat(proof, 0);
        for &cells in &*whole {
            any = any | cells;
        }
        any.overlaps(V::splat(proof, columns(0, usize::from(across.length) + 2 * HALO)))
    }

    /// Fills the halo, from row `first` on, with the edge rows of three neighbours.
    #[inline(always)]
    fn add_halo_rows(
        &self,
        across: TileSpan,
        [west, middle, east]: [&TileCells; 3],
        side: usize,
        first: usize,
        whole: &mut [V],
    ) {
        let mut edge = EdgeRows([0; MOST_LANES]);
        self.join(across, [&west.edges[side], &middle.edges[side], &east.edges[side]], &mut edge.0);
        for row in 0..HALO {
            // The row is merged in as a whole vector, as storing one word would stall the next load
            // of it.
            let y = (first + row) % 64;
            let index = y % Self::VECTORS;
            whole[index] = whole[index]
                | V::splat(self.proof, edge.0[row])
                    & self.first_rows(y + 1)[index].and_not(self.first_rows(y)[index]);
        }
    }

    #[inline(always)]
    fn clear_beyond_edges(&self, [across, down]: [TileSpan; 2], square: &mut Square) {
        let (left, right) = across.in_grid;
        let (top, bottom) = down.in_grid;
        let inside = V::splat(self.proof, columns(left.into(), right.into()));
        let above = self.first_rows(top.into());
        let to_bottom = self.first_rows(bottom.into());
        for (index, cells) in V::over(self.proof, &mut square.0).iter_mut().enumerate() {
            *cells = (*cells & inside & to_bottom[index]).and_not(above[index]);
        }
    }

    /// Leaves in `next` the tile's own part of `whole`, and gives the columns that have changed.
    #[inline(always)]
    fn trim_and_compare(
        &self,
        [across, down]: [TileSpan; 2],
        whole: &Square,
        now: &Square,
        next: &mut Square,
    ) -> u64 {
        let proof = self.proof;
        let own = V::splat(proof, columns(HALO, HALO + usize::from(across.length)));
        let above = self.first_rows(HALO);
        let to_bottom = self.first_rows(HALO + usize::from(down.length));
        let whole = V::within(proof, &whole.0);
        let old = V::within(proof, &now.0);
        let mut changed = V::splat(proof, 0);
        for (index, new) in V::over(proof, &mut next.0).iter_mut().enumerate() {
            *new = (whole[index] & own & to_bottom[index]).and_not(above[index]);
            changed = changed | *new ^ old[index];
        }
        self.any_lane(changed)
    }
}
