//! Makes a grid symmetric. Each cell takes the state of the first, in reading order, of the cells
//! that the symmetries map it to. Seeds give the same grids for ever, so this may not change.

use super::{Combination, Grid, Layer, Orientation, Point, Rect, Size, Stop};

/// The orientations, besides the upright one, in which a grid looks the same.
#[derive(Clone, Copy, Default)]
pub struct Symmetry(&'static [Orientation]);

const X: Orientation = Orientation::FLIP_X;
const Y: Orientation = Orientation::FLIP_Y;
const HALF: Orientation = X.then(Y);
const QUARTER: Orientation = Orientation::QUARTER_TURN;
const DIAGONAL: Orientation = Orientation::DIAGONAL;

impl Symmetry {
    pub const ALL: [(&str, Self); 8] = [
        ("C1", Self(&[])),
        ("C2", Self(&[HALF])),
        ("C4", Self(&[QUARTER, HALF, QUARTER.then(HALF)])),
        ("D2+", Self(&[X])),
        ("D2x", Self(&[DIAGONAL])),
        ("D4+", Self(&[X, Y, HALF])),
        ("D4x", Self(&[DIAGONAL, HALF, DIAGONAL.then(HALF)])),
        ("D8", Self(&[X, Y, HALF, QUARTER, QUARTER.then(HALF), DIAGONAL, DIAGONAL.then(HALF)])),
    ];

    /// Refuses a size that this symmetry would change.
    pub fn check_size(self, size: Size) -> anyhow::Result<()> {
        anyhow::ensure!(
            self.0.iter().all(|orientation| orientation.size(size) == size),
            "this --symmetry swaps x and y, so it needs a square, and not {size}"
        );
        Ok(())
    }

    /// The other cells of a rectangle that must be as this one is.
    pub fn images(self, cell: Point, within: Rect) -> impl Iterator<Item = Point> {
        self.0.iter().map(move |orientation| {
            let corner = |far: i64| ((cell.x + far).into(), (cell.y + far).into());
            let [one, other] =
                [0, 1].map(|far| orientation.corner(corner(far), within, within.corner));
            Point::new(one.0.min(other.0) as i64, one.1.min(other.1) as i64)
        })
    }

    /// Makes the grid symmetric. Its size must allow this symmetry.
    pub fn impose(self, grid: Grid) -> Result<Layer, Stop> {
        let whole = grid.view().window();
        let mut firsts = Layer::Grid(grid);
        if self.0.is_empty() {
            return Ok(firsts);
        }
        for y in 0..whole.size.height as i64 {
            for orientation in self.0 {
                later_than_their_images(*orientation, whole, y)
                    .map_or(Ok(()), |cells| firsts.clear(cells))?;
            }
        }
        let mut all = firsts.try_clone()?;
        for &orientation in self.0 {
            let image = firsts.try_clone()?.oriented(orientation, whole, Point::ORIGIN)?;
            all.combine(image.view(whole), Point::ORIGIN, Combination::Or)?;
        }
        Ok(all)
    }
}

/// The cells of a row that come after their images in reading order. How far a cell is ahead of
/// its image changes steadily along the row, so they lie at one end of it.
fn later_than_their_images(orientation: Orientation, grid: Rect, y: i64) -> Option<Rect> {
    let width = i128::from(grid.size.width);
    let lead = |x: i128| {
        let [one, other] = [0, 1]
            .map(|far| orientation.corner((x + far, i128::from(y) + far), grid, Point::ORIGIN));
        (i128::from(y) - one.1.min(other.1)) * width + x - one.0.min(other.0)
    };
    let first = lead(0);
    let slope = lead(1) - lead(0);
    let (start, end) = match slope {
        0 => (0, if first > 0 { width } else { 0 }),
        1.. => ((-first).div_euclid(slope) + 1, width),
        _ => (0, (first - 1).div_euclid(-slope) + 1),
    };
    let (start, end) = (start.max(0), end.min(width));
    (start < end)
        .then(|| Rect::new(Point::new(start as i64, y), Size::new((end - start) as u64, 1)))
}
