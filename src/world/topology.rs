//! What lies beyond the edges of a finite grid.

use super::{Point, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topology {
    /// Cells beyond the edge are dead for ever.
    Bounded,
    /// Each edge is glued to the opposite one.
    Torus,
}

impl Topology {
    /// The cell of the grid that is seen at `place`, which may lie just outside it.
    pub fn cell_at(self, size: Size, place: Point) -> Option<Point> {
        let (width, height) = (size.width as i64, size.height as i64);
        let wrapped = Point::new(place.x.rem_euclid(width), place.y.rem_euclid(height));
        match self {
            Self::Bounded => (wrapped == place).then_some(place),
            Self::Torus => Some(wrapped),
        }
    }
}
