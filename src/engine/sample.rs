//! Estimates how much of a grid is changing, from a few squares of it.
//!
//! Each square is copied out and run by itself for a few generations. If its middle is then as it
//! was, an engine that lets quiet cells sleep would have nothing to do there.
//!
//! The findings beside the constants are CPU times for soups on tori of 1024 and 2048 cells a side,
//! on one AVX2 core, and are good to about 15%.

use std::array;

use super::interface::{Activity, Task};
use super::kernel::{Circuit, Job, Square, Vector};
use crate::world::{Cells, LEAF_LEVEL, Layer, Point, Rect, Size, Space, Summary, low_bits};

/// The generations for which a square is run. After them, periods 1, 2, 3 and 6 all look still.
pub const GENERATIONS: u64 = 6;
/// The most squares in one sample. With 8, the change of engine moves but the time hardly does.
const MOST_SAMPLES: u64 = 32;
/// Sampling stops early once `BUSY_SQUARES` squares have changed, if they are at least `BUSY_SHARE`
/// of those seen. Never stopping early costs a long run nothing, as its samples are spaced by their
/// effort.
const BUSY_SQUARES: f64 = 3.0;
/// Without this share, the change of engine moves but the time does not.
const BUSY_SHARE: f64 = 0.8;
/// The estimate adds half a changing square to those seen, because a small share is easily missed.
/// Without it, the change of engine moves but the time does not.
const UNSEEN_SQUARES: f64 = 0.5;
/// A changing square keeps some of its neighbours awake too. With 1 the larger soup takes 1.1 times
/// as long, and with 6 both take 1.3 times.
const AWAKE_PER_CHANGING: f64 = 1.5;
/// The effort of copying a square out and running it. With four times as much, the smaller soup
/// takes 1.3 times as long as with a quarter.
const SQUARE_EFFORT: u64 = 6000;
pub const MOST_EFFORT: u64 = MOST_SAMPLES * SQUARE_EFFORT;

/// The plane's live squares may be far apart, so there they are counted, and all taken to be awake.
pub fn of_cells(task: &Task, cells: &Cells) -> Activity {
    let region = match (task.space, cells.live()) {
        (Space::Plane, _) if !task.rule.is_plain() => return of_summary(cells.summary()),
        (Space::Tube(_), _) => return of_summary(cells.summary()),
        (Space::Plane, Layer::Grid(grid)) => {
            let leaves = (grid.width().div_ceil(16) * grid.height().div_ceil(16)) as f64;
            return Activity { leaves, ..Activity::all_awake(squares_in(grid.size())) };
        }
        (Space::Plane, Layer::Tree(tree)) => {
            let squares = Activity::all_awake(tree.occupied_squares(6) as f64);
            return match task.circuit {
                Circuit::Conway => squares,
                _ => Activity { leaves: tree.occupied_squares(LEAF_LEVEL) as f64, ..squares },
            };
        }
        (Space::Finite(size, _), Layer::Grid(_)) => Rect::new(Point::ORIGIN, size),
        (Space::Finite(..), Layer::Tree(_)) => {
            cells.summary().live_box.unwrap_or(Rect::new(Point::ORIGIN, Size::new(1, 1)))
        }
    };
    of_region(task, region, 0, |corner| {
        let view = cells.view(Rect::new(corner, Size::new(64, 64)));
        array::from_fn(|y| {
            let mut row = [0];
            view.read_row(y as u64, &mut row);
            row[0]
        })
    })
}

/// Supposes that the live cells lie close together within their box.
pub fn of_summary(Summary { population, live_box }: Summary) -> Activity {
    let area = live_box.map_or(0.0, |live| live.size.cells() as f64 / 4096.0);
    Activity { area, ..Activity::all_awake((population as f64 / 256.0).min(area)) }
}

fn squares_in(size: Size) -> f64 {
    size.width.div_ceil(64) as f64 * size.height.div_ceil(64) as f64
}

/// `read` gives the 64 rows of 64 cells from a corner. Each `seed` looks in other places.
pub fn of_region(
    task: &Task,
    region: Rect,
    seed: u64,
    read: impl Fn(Point) -> [u64; 64],
) -> Activity {
    let squares = squares_in(region.size);
    let samples = MOST_SAMPLES.min(squares as u64);
    let mut live = UNSEEN_SQUARES;
    let mut changing = UNSEEN_SQUARES;
    let mut seen = 0;
    while seen < samples && changing < BUSY_SQUARES.max(BUSY_SHARE * seen as f64) {
        // Multiples of these two fractions spread evenly over a rectangle.
        let place = |fraction: u64, side: u64| {
            let share = fraction.wrapping_mul(seed.wrapping_add(seen));
            ((u128::from(share) * u128::from(side.saturating_sub(63))) >> 64) as i64
        };
        let rows = read(Point::new(
            region.corner.x + place(0xc13f_a9a9_02a6_328f, region.size.width),
            region.corner.y + place(0x91e1_0da5_c79e_7b1d, region.size.height),
        ));
        seen += 1;
        if rows != [0; 64] {
            live += 1.0;
            changing += f64::from(task.cpu.run(Changes { rows: &rows, circuit: &task.circuit }));
        }
    }
    let each = squares / seen as f64;
    let awake = each * changing * AWAKE_PER_CHANGING;
    Activity {
        live: each * live,
        awake,
        leaves: 16.0 * awake,
        area: squares,
        effort: seen * SQUARE_EFFORT,
    }
}

/// The job of finding whether the middle of a square changes.
struct Changes<'a> {
    rows: &'a [u64; 64],
    circuit: &'a Circuit,
}

impl Job for Changes<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<V: Vector>(self, proof: V::Proof) -> bool {
        const STALE: usize = GENERATIONS as usize;
        let mut square = Square::EMPTY;
        for (y, &row) in self.rows.iter().enumerate() {
            square.0[Square::word_of(y, V::LANES)] = row;
        }
        square.advance::<V>(proof, self.circuit, GENERATIONS);
        let middle = low_bits(64 - 2 * STALE) << STALE;
        (STALE..64 - STALE)
            .any(|y| (square.0[Square::word_of(y, V::LANES)] ^ self.rows[y]) & middle != 0)
    }
}
