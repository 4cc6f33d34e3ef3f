//! Cells together with everything needed to run them.

use super::Stop;
use super::{Cells, Grid, Orientation, Point, Rect, Rule, Size, Topology, View};

pub type Generation = u128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Space {
    /// The plane has no edges.
    Plane,
    /// Its top-left cell is the origin, and no live cell lies outside it.
    Finite(Size, Topology),
}

#[derive(Debug)]
#[cfg_attr(test, derive(PartialEq))]
pub struct Pattern {
    pub cells: Cells,
    pub space: Space,
    pub rule: Rule,
    pub generation: Generation,
}

impl Pattern {
    /// Generation 0 of a finite grid.
    pub fn finite(grid: Grid, topology: Topology, rule: Rule) -> Self {
        Self {
            space: Space::Finite(grid.size(), topology),
            cells: Cells::from(grid),
            rule,
            generation: 0,
        }
    }

    /// What is shown of it: the whole of a finite grid, or on the plane the live cells' box.
    pub fn frame(&self) -> Rect {
        match self.space {
            Space::Finite(size, _) => Rect::new(Point::ORIGIN, size),
            Space::Plane => {
                self.cells.summary().live_box.unwrap_or(Rect::new(Point::ORIGIN, Size::new(1, 1)))
            }
        }
    }

    pub fn view(&self) -> View<'_> {
        self.cells.view(self.frame())
    }

    /// A finite grid turns whole. On the plane, the live cells' box keeps its top-left corner,
    /// unless x and y are only swapped.
    pub fn oriented(self, orientation: Orientation) -> Result<Self, Stop> {
        let from = self.frame();
        let to = match orientation {
            Orientation::DIAGONAL => Point::new(from.corner.y, from.corner.x),
            _ => from.corner,
        };
        let space = match self.space {
            Space::Finite(size, topology) => Space::Finite(orientation.size(size), topology),
            Space::Plane => Space::Plane,
        };
        Ok(Self { cells: self.cells.oriented(orientation, from, to)?, space, ..self })
    }

    pub fn try_clone(&self) -> Result<Self, Stop> {
        Ok(Self { cells: self.cells.try_clone()?, ..*self })
    }
}
