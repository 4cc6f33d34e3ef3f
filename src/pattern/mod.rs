//! Cells together with everything needed to run them.

mod crop;
mod legend;
mod marked;
mod paste;
mod placement;
#[cfg(test)]
mod placing_tests;

pub use self::crop::Crop;
pub use self::legend::Legend;
pub use self::marked::PatternView;
pub use self::paste::PasteMode;
pub use self::placement::{Arrangement, Placement, SpaceKind, Surroundings};

use crate::rule::{Family, Rule};
use crate::world::{
    Cells, Edges, Grid, Orientation, Point, Rect, Size, Space, Stop, Topology, Tube, View,
};

pub type Generation = u128;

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

    /// Returns the rectangle to show: the whole of a finite grid, or else the live cells' box.
    pub fn frame(&self) -> Rect {
        match self.space {
            Space::Finite(size, _) => Rect::new(Point::ORIGIN, size),
            Space::Plane | Space::Tube(_) => {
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
            Space::Tube(_) => {
                return Err(Stop::refused(
                    "a tube cannot be flipped or turned; add --infinite, --wrap or --bounded",
                ));
            }
        };
        Ok(Self { cells: self.cells.oriented(orientation, from, to)?, space, ..self })
    }

    /// Whether its cells can be taken apart into objects, each of which has an apgcode.
    pub fn has_objects(&self) -> bool {
        self.rule.is_plain()
            && (self.space.is_finite() || self.space == Space::Plane && !self.rule.has_b0())
    }

    /// Whether cells in an endless space would go on in the same way if they were moved so far.
    pub fn moves_freely(&self, by: Point) -> bool {
        let crosses =
            |Tube { edges, .. }| (if edges == Edges::TopAndBottom { by.y } else { by.x }) != 0;
        let flips = matches!(self.rule.family(), Family::Larger(rule) if rule.is_on_triangles())
            && (by.x ^ by.y) & 1 == 1;
        !(flips || matches!(self.space, Space::Tube(tube) if !tube.wraps && crosses(tube)))
    }

    /// Refuses cells in a state that the rule lacks, or beyond the edges of a tube.
    pub fn check_cells(&self) -> Result<(), Stop> {
        let state = self.cells.highest_state()?;
        let rule = self.rule;
        if u16::from(state) >= rule.states() {
            return Err(Stop::refused(format_args!(
                "some cells are in state {state}, and {rule} has only {} states; choose a rule with more, or if they are marks of History or Super, drop them with --rule {rule}",
                rule.states()
            )));
        } else if let Space::Tube(_) = self.space
            && let Some(live) = self.cells.summary().live_box
            && self.space.extent().overlap(live) != Some(live)
        {
            return Err(Stop::refused(format_args!(
                "the live cells span {} from {}, over the edge of the {}; widen it after the rule, or add --infinite",
                live.size,
                live.corner,
                self.space.name()
            )));
        }
        Ok(())
    }

    pub fn try_clone(&self) -> Result<Self, Stop> {
        Ok(Self { cells: self.cells.try_clone()?, ..*self })
    }
}
