//! What lies beyond the edges of a finite grid.

use super::{Point, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topology {
    /// Cells beyond the edge are dead for ever.
    Bounded,
    /// Each edge is glued to the opposite one.
    Torus,
    /// A torus on which whatever leaves by the bottom (or right) edge comes back `shift`
    /// cells further right (or down).
    ShiftedTorus { edges: Edges, shift: i32 },
    /// A torus with one pair of edges glued back to front and, if `shifted`, one cell along.
    Klein { twisted: Edges, shifted: bool },
    /// Both pairs of edges are glued back to front.
    CrossSurface,
    /// A square with its top edge glued to the left one, and its bottom edge to the right one.
    Sphere,
}

/// A pair of opposite edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edges {
    TopAndBottom,
    LeftAndRight,
}

impl Topology {
    /// The cell of the grid that is seen at `place`, which may lie just outside it.
    pub fn cell_at(self, size: Size, place: Point) -> Option<Point> {
        use Edges::{LeftAndRight, TopAndBottom};
        let (width, height) = (size.width as i64, size.height as i64);
        let Point { x, y } = place;
        // Each is -1 before the grid, 0 within it and 1 past it.
        let across = x.div_euclid(width);
        let down = y.div_euclid(height);
        if (across, down) == (0, 0) {
            return Some(place);
        }
        let mirrored_x = if down == 0 { x } else { width - 1 - x };
        let mirrored_y = if across == 0 { y } else { height - 1 - y };
        let (x, y) = match self {
            Self::Bounded => return None,
            Self::Torus => (x, y),
            Self::ShiftedTorus { edges: TopAndBottom, shift } => (x + down * i64::from(shift), y),
            Self::ShiftedTorus { edges: LeftAndRight, shift } => (x, y + across * i64::from(shift)),
            Self::Klein { twisted: TopAndBottom, shifted } => {
                (mirrored_x - i64::from(shifted && down != 0), y)
            }
            Self::Klein { twisted: LeftAndRight, shifted } => {
                (x, mirrored_y - i64::from(shifted && across != 0))
            }
            Self::CrossSurface => (mirrored_x, mirrored_y),
            Self::Sphere => {
                let (x, y) = (x.clamp(0, width - 1), y.clamp(0, height - 1));
                if across != 0 && down != 0 { (x, y) } else { (y, x) }
            }
        };
        Some(Point::new(x.rem_euclid(width), y.rem_euclid(height)))
    }

    /// Shifts, twists and the sphere are made for the sides that they were given with.
    pub fn suits_any_size(self) -> bool {
        matches!(self, Self::Bounded | Self::Torus)
    }

    /// What players call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Bounded => "with dead edges",
            Self::Torus => "torus",
            Self::ShiftedTorus { .. } => "shifted torus",
            Self::Klein { .. } => "Klein bottle",
            Self::CrossSurface => "cross-surface",
            Self::Sphere => "sphere",
        }
    }
}
