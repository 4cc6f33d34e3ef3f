//! Runs HashLife's recursion on a batch of squares of one level. A square's *future* is its central
//! half some generations later. It is found from nine overlapping smaller squares, and then from
//! four that are built of their results. Those whose futures are unknown are *sent down* to the
//! batch one level below.

use std::hint::select_unpredictable;

use super::futures::{Futures, TimeStep};
use crate::engine::kernel::prefetch;
use crate::world::{Node, Store};

/// Which of a square's smaller problems are being solved: the first nine or the last four.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Stage {
    #[default]
    Nine,
    Four,
}

/// A square's index in its batch. `Position::MAX` means that its future was known, so it was not
/// sent down.
type BatchIndex = u16;

pub const MOST_SQUARES: usize = 1024;

#[derive(Default)]
pub struct SquareBatch {
    pub squares: Vec<Node>,
    pub step: TimeStep,
    pub stage: Stage,
    /// Each square has nine or four smaller ones here, which are replaced by their futures.
    pub places: Vec<Node>,
    /// How far the smaller squares are run.
    inner_step: TimeStep,
    /// These places have no future yet. They are sent down to the batch below, from the end.
    waiting: Vec<u32>,
    /// Each place that has been sent down has this position in the batch below.
    positions: Vec<BatchIndex>,
}

/// Finds repeats in a batch. By the low bits of a square's number, it holds the position that such
/// a square last got. That is only a guess, and is checked before use.
pub struct RecentSquares(Vec<BatchIndex>);

impl RecentSquares {
    const COUNT: usize = 8 * MOST_SQUARES;

    pub fn new() -> Self {
        Self(vec![0; Self::COUNT])
    }
}

impl SquareBatch {
    /// Makes this the batch above all others, which only asks about one square.
    pub fn ask(&mut self, square: Node, step: TimeStep) {
        self.places = vec![square];
        self.waiting = vec![0];
        self.inner_step = step;
    }

    pub fn is_asking(&self, square: Node, step: TimeStep) -> bool {
        self.waiting() == 1 && self.places == [square] && self.inner_step == step
    }

    pub fn waiting(&self) -> usize {
        self.waiting.len()
    }

    pub fn clear(&mut self) {
        self.squares.clear();
        self.places.clear();
    }

    /// Lists the nine overlapping parts of each square, or their centres if this stage advances no
    /// generations.
    #[inline(always)]
    pub fn lay_out_nine(
        &mut self,
        store: &mut Store,
        keys: &mut Vec<[Node; 4]>,
        between: &mut Vec<Node>,
    ) {
        let TimeStep { level, generations } = self.step;
        let half = 1u64.checked_shl(level - 3).filter(|&half| half < generations);
        self.stage = Stage::Nine;
        self.inner_step = TimeStep { level: level - 1, generations: half.unwrap_or(0) };
        self.waiting.clear();
        keys.clear();
        for &square in &self.squares {
            let all = store.sixteenths(store.quarters(square));
            let around =
                |x: usize, y: usize| [all[y][x], all[y][x + 1], all[y + 1][x], all[y + 1][x + 1]];
            if half.is_some() {
                keys.extend([around(1, 0), around(0, 1), around(1, 1), around(2, 1), around(1, 2)]);
            } else {
                keys.extend((0..9).map(|n| store.inner_quarters(around(n % 3, n / 3))));
            }
        }
        if half.is_none() {
            return store.join_all(keys, &mut self.places, prefetch);
        }
        store.join_all(keys, between, prefetch);
        for (&square, &[north, west, centre, east, south]) in
            self.squares.iter().zip(between.as_chunks().0)
        {
            let [nw, ne, sw, se] = store.quarters(square);
            self.places.extend([nw, north, ne, west, centre, east, sw, south, se]);
        }
        self.look_up_futures(store);
    }

    #[inline(always)]
    pub fn lay_out_four(&mut self, store: &mut Store, keys: &mut Vec<[Node; 4]>) {
        self.stage = Stage::Four;
        self.inner_step.generations = self.step.generations - self.inner_step.generations;
        keys.clear();
        for nine in self.places.as_chunks::<9>().0 {
            let around = |n: usize| [nine[n], nine[n + 1], nine[n + 3], nine[n + 4]];
            keys.extend([around(0), around(1), around(3), around(4)]);
        }
        store.join_all(keys, &mut self.places, prefetch);
        self.look_up_futures(store);
    }

    /// Fills the places whose futures the store knows, and lists the rest. It takes no branch, as
    /// the CPU could not predict one.
    #[inline(always)]
    fn look_up_futures(&mut self, store: &Store) {
        let is_full = self.inner_step.is_full();
        let mut count = 0;
        self.waiting.resize(self.places.len(), 0);
        for (index, place) in self.places.iter_mut().enumerate() {
            let future = store.future(*place);
            let is_known = future.is_some() & (is_full | place.is_empty());
            *place = select_unpredictable(is_known, future.unwrap_or_default(), *place);
            self.waiting[count] = index as u32;
            count += usize::from(!is_known);
        }
        self.waiting.truncate(count);
    }

    /// Makes a batch of up to `most` of the squares that wait, leaving out repeats and any that
    /// an earlier batch has answered.
    #[inline(always)]
    pub fn send_down(
        &mut self,
        below: &mut Self,
        most: usize,
        store: &Store,
        futures: &Futures,
        recent: &mut RecentSquares,
    ) {
        let squares = &mut below.squares;
        let recent = &mut recent.0[..RecentSquares::COUNT];
        let mut count = 0;
        below.step = self.inner_step;
        squares.resize(most.min(self.waiting.len()), Node::EMPTY);
        self.positions.clear();
        for &place in self.waiting.iter().rev() {
            let place = &mut self.places[place as usize];
            if count == squares.len() {
                break;
            } else if let Some(middle) = futures.get(store, *place, self.inner_step) {
                *place = middle;
                self.positions.push(BatchIndex::MAX);
                continue;
            }
            store.quarters(*place).into_iter().for_each(|quarter| prefetch(store.address(quarter)));
            squares[count] = *place;
            let last = &mut recent[place.number() % RecentSquares::COUNT];
            let guess = usize::from(*last).min(count);
            let position = select_unpredictable(squares[guess] == *place, guess, count);
            *last = position as BatchIndex;
            self.positions.push(*last);
            count += usize::from(position == count);
        }
        squares.truncate(count);
    }

    /// Takes the answers to what was sent down.
    #[inline(always)]
    pub fn receive(&mut self, middles: &[Node]) {
        for (&position, &place) in self.positions.iter().zip(self.waiting.iter().rev()) {
            if let Some(&middle) = middles.get(usize::from(position)) {
                self.places[place as usize] = middle;
            }
        }
        self.waiting.truncate(self.waiting.len() - self.positions.len());
    }
}
