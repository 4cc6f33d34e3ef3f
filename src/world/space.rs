//! Where cells live: on the plane, on a tube, or in a finite grid.

use super::{Edges, Point, Rect, Size, Topology};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    /// The plane has no edges.
    Plane,
    Tube(Tube),
    /// Its top-left cell is the origin, and no live cell lies outside it.
    Finite(Size, Topology),
}

/// A space that has only one pair of edges. As in Golly, the origin lies halfway between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tube {
    pub edges: Edges,
    /// How many cells lie from one edge to the other.
    pub side: u64,
    /// If the edges are not joined it is a strip, and the cells beyond them are dead.
    pub wraps: bool,
}

impl Space {
    pub fn is_finite(self) -> bool {
        matches!(self, Self::Finite(..))
    }

    /// Every cell that can be alive.
    pub fn extent(self) -> Rect {
        match self {
            Self::Plane => Rect::PLANE,
            Self::Tube(tube) => tube.section(Rect::PLANE),
            Self::Finite(size, _) => Rect::new(Point::ORIGIN, size),
        }
    }

    /// The same grid with its edges dead if they were joined, and joined if they were dead.
    pub fn rewrapped(self) -> anyhow::Result<Self> {
        Ok(match self {
            Self::Plane => {
                anyhow::bail!("the plane has no edges to join; start again with --size WxH")
            }
            Self::Tube(tube) => Self::Tube(Tube { wraps: !tube.wraps, ..tube }),
            Self::Finite(size, Topology::Bounded) => Self::Finite(size, Topology::Torus),
            Self::Finite(size, _) => Self::Finite(size, Topology::Bounded),
        })
    }

    /// What players call it.
    pub fn name(self) -> String {
        match self {
            Self::Plane => "plane".into(),
            Self::Tube(Tube { side, wraps: true, .. }) => format!("tube {side} cells round"),
            Self::Tube(Tube { side, .. }) => format!("strip {side} cells across"),
            Self::Finite(size, topology) => format!("{size} {}", topology.name()),
        }
    }
}

impl Tube {
    /// The part that is as long as this rectangle, and reaches from edge to edge.
    pub fn section(self, Rect { mut corner, mut size }: Rect) -> Rect {
        let across = (-((self.side / 2) as i64), self.side);
        match self.edges {
            Edges::TopAndBottom => (corner.y, size.height) = across,
            Edges::LeftAndRight => (corner.x, size.width) = across,
        }
        Rect::new(corner, size)
    }
}
