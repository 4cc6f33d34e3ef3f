//! Runs the parts of a soup that are changing, each in a `Square` that is read from around it.
//!
//! The edges of a square go stale by a cell a generation, so after a round its middle 52x52 cells
//! are right. That is enough for an area of 40x40 and all the cells that it can change.

use super::area::Area;
use super::bitmap::Bitmap;
use crate::engine::kernel::{Circuit, Job, Square, Vector};
use crate::world::low_bits;

/// The generations in a round.
pub const ROUND: usize = 6;
/// The greatest width and height of an area that one window can run.
const LONGEST_SIDE: usize = 64 - 4 * ROUND;

#[derive(Default)]
pub struct Windows {
    /// Areas that cover every cell which differs from a round ago. Each fits in a window.
    pub changed: Vec<Area>,
    /// During a round, these are the areas that it runs, and their windows afterwards.
    running: Vec<Area>,
    squares: Vec<Square>,
}

impl Windows {
    /// Notes that cells have changed in this area, using as few windows as is easy.
    #[inline(always)]
    pub fn add(&mut self, area: Area) {
        if area.longest_side() > LONGEST_SIDE {
            return self.add_halves(area);
        }
        let fits = |other: &&mut Area| other.hull(area).longest_side() <= LONGEST_SIDE;
        match self.changed.iter_mut().find(fits) {
            Some(other) => *other = other.hull(area),
            None => self.changed.push(area),
        }
    }

    #[inline(never)]
    fn add_halves(&mut self, area: Area) {
        area.halves().into_iter().for_each(|half| self.add(half));
    }
}

/// The job of advancing all the cells by one round.
pub struct Round<'a> {
    pub cells: &'a mut Bitmap,
    pub windows: &'a mut Windows,
}

impl Job for Round<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, proof: V::Proof) {
        let Self { cells, windows } = self;
        std::mem::swap(&mut windows.changed, &mut windows.running);
        windows.changed.clear();
        if windows.squares.len() < windows.running.len() {
            windows.squares.resize(windows.running.len(), Square::EMPTY);
        }
        // Windows may overlap, so all of them are read before any is written.
        for (area, after) in windows.running.iter().zip(&mut windows.squares) {
            let mut square = Square::EMPTY;
            cells.read::<V>(proof, area.left - 2 * ROUND, area.top - 2 * ROUND, &mut square);
            square.advance::<V>(proof, &Circuit::Conway, ROUND as u64);
            *after = square;
        }
        for index in 0..windows.running.len() {
            let area = windows.running[index].grown(ROUND);
            if let Some(changed) = write::<V>(proof, &mut windows.squares[index], area, cells) {
                windows.add(changed);
            }
        }
    }
}

/// Copies into `area` the cells of a square that starts `ROUND` cells before it, and gives the part
/// that this has changed. It leaves just the changes in the square.
#[inline(always)]
fn write<V: Vector>(
    proof: V::Proof,
    square: &mut Square,
    area: Area,
    cells: &mut Bitmap,
) -> Option<Area> {
    let x = area.left - ROUND;
    let y = area.top - ROUND;
    let share = 64 / V::LANES;
    let columns = V::splat(proof, low_bits(area.width()) << ROUND);
    let above = Square::first_rows::<V>(proof, ROUND);
    let to_bottom = Square::first_rows::<V>(proof, ROUND + area.height());
    let mut any = V::splat(proof, 0);
    for (down, vector) in V::over(proof, &mut square.0).iter_mut().enumerate() {
        let inside = (columns & to_bottom[down]).and_not(above[down]);
        *vector = (*vector ^ cells.vector(proof, x, y + down)) & inside;
        cells.toggle_vector(proof, x, y + down, *vector);
        any = any | *vector;
    }
    let lanes = &any.lanes(proof)[..V::LANES];
    let columns = lanes.iter().fold(0, |columns, lane| columns | lane);
    let last_column = columns.checked_ilog2()? as usize;
    let changed_lanes = not_zero(V::LANES, |lane| lanes[lane]);
    let rows = |lane: u32| {
        let lane = lane as usize % V::LANES;
        not_zero(share, |down| square.0[down * V::LANES + lane]) << (lane * share)
    };
    Some(Area {
        left: x + columns.trailing_zeros() as usize,
        top: y + rows(changed_lanes.trailing_zeros()).trailing_zeros() as usize,
        right: x + last_column + 1,
        bottom: y + 64 - rows(changed_lanes.ilog2()).leading_zeros() as usize,
    })
}

/// Gives a mask with a bit set for each of the `count` words that is not zero.
#[inline(always)]
fn not_zero(count: usize, word: impl Fn(usize) -> u64) -> u64 {
    (0..count).fold(0, |bits, index| bits | u64::from(word(index) != 0) << index)
}

/// The job of finding the cells of an area that live at any time in a round.
pub struct AllPhases<'a> {
    pub cells: &'a Bitmap,
    pub any_phase: &'a mut Bitmap,
    pub area: Area,
}

impl Job for AllPhases<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, proof: V::Proof) {
        const INNER: usize = 64 - 2 * ROUND;
        let Self { cells, any_phase, area } = self;
        for left in (area.left..area.right).step_by(INNER) {
            for top in (area.top..area.bottom).step_by(INNER) {
                let mut phase = Square::EMPTY;
                cells.read::<V>(proof, left - ROUND, top - ROUND, &mut phase);
                if phase.0.iter().fold(0, |any, row| any | row) == 0 {
                    continue;
                }
                let mut any = phase;
                for _ in 1..ROUND {
                    phase.advance::<V>(proof, &Circuit::Conway, 1);
                    any.0.iter_mut().zip(&phase.0).for_each(|(any, row)| *any |= row);
                }
                write::<V>(proof, &mut any, Area::new(left, top, INNER, INNER), any_phase);
            }
        }
    }
}
