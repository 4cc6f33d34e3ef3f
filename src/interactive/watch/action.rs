//! Finds where something is going on, by running a copy of a small region for a few generations.
//!
//! No earlier frame is needed, so this costs and tells the same however long a step is.

use crate::engine::{Settings, Simulation};
use crate::pattern::Pattern;
use crate::world::{Grid, Point, Rect, Size, Space, Stop, Topology, bits_at, low_bits};

/// After this many generations common ash repeats, and common ships repeat in a new place.
const PERIOD: u64 = 4;
/// The displacements of ash, gliders and the orthogonal ships in one `PERIOD`.
const MOVES: [(isize, isize); 9] =
    [(0, 0), (1, 1), (1, -1), (-1, 1), (-1, -1), (2, 0), (-2, 0), (0, 2), (0, -2)];
/// Cells are judged in squares of this side.
const SQUARE: usize = 8;
/// The copy has this margin, as the cells near its dead edges go wrong.
const MARGIN: usize = 8;

/// The box around the cells of `region` that are neither ash nor common ships.
pub fn action_in(
    pattern: &Pattern,
    region: Rect,
    settings: Settings,
) -> Result<Option<Rect>, Stop> {
    let whole_squares = |side: u64| side.next_multiple_of(SQUARE as u64);
    let size = Size::new(whole_squares(region.size.width), whole_squares(region.size.height));
    let window = grown(Rect::new(region.corner, size), MARGIN as u64);
    let cells = pattern.cells.cropped(window)?;
    let space = Space::Finite(window.size, Topology::Bounded);
    let copy = Pattern { cells, space, ..*pattern };
    let now = copy.view().to_grid()?;
    let mut simulation = Simulation::new(copy, settings);
    simulation.advance(PERIOD)?;
    let later = simulation.pattern()?.view().to_grid()?;
    let starts = |side: usize| (MARGIN..side.saturating_sub(MARGIN + SQUARE - 1)).step_by(SQUARE);
    let squares = starts(now.height()).flat_map(|y| starts(now.width()).map(move |x| (x, y)));
    let busy = squares.filter(|&(x, y)| {
        let cells = square(&now, x, y);
        let is_moved_by = |&(right, down): &(isize, isize)| {
            cells == square(&later, x.wrapping_add_signed(right), y.wrapping_add_signed(down))
        };
        cells != [0; SQUARE] && !MOVES.iter().any(is_moved_by)
    });
    let side = SQUARE as u64;
    let place = |(x, y)| Rect::new(window.corner.offset(x as u64, y as u64), Size::new(side, side));
    Ok(busy
        .map(place)
        .reduce(Rect::hull)
        .and_then(|hull| pattern.cells.view(hull).summary().live_box))
}

fn square(grid: &Grid, x: usize, y: usize) -> [u64; SQUARE] {
    std::array::from_fn(|down| bits_at(grid.row(y + down), x) & low_bits(SQUARE))
}

/// The rectangle with a margin on every side, as far as the plane goes.
pub fn grown(cells: Rect, margin: u64) -> Rect {
    let moved = |point: Point, by: i64| {
        let along = |at: i64| at.saturating_add(by).clamp(-Point::FURTHEST, Point::FURTHEST);
        Point::new(along(point.x), along(point.y))
    };
    Rect::spanning(moved(cells.corner, -(margin as i64)), moved(cells.last(), margin as i64))
}
