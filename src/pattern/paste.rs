//! Moves cells and adds others to them, a word or a tree's node at a time.
//!
//! On a torus the cells are cut at the edges, and the pieces go round. Elsewhere no cell may cross an edge.

use super::Pattern;
use crate::world::{
    Cells, Combination, Grid, Layer, Point, Rect, Size, Space, Stop, Topology, Tree,
};

/// What becomes of the cells that lie under pasted ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PasteMode {
    Or,
    Xor,
    /// The whole of the live cells' box is replaced.
    Copy,
}

/// A part of a box, and where its corner goes.
type PastedPart = (Rect, Point);

impl Pattern {
    /// Puts the corner of the live cells' box at `at`. If they do not fit, nothing changes.
    pub fn paste(&mut self, cells: &Cells, at: Point, mode: PasteMode) -> Result<(), Stop> {
        let Some(live) = cells.summary().live_box else { return Ok(()) };
        for (part, to) in self.parts(live, at)? {
            if mode == PasteMode::Copy {
                self.cells.clear(Rect::new(to, part.size))?;
            }
            let how = if mode == PasteMode::Xor { Combination::Xor } else { Combination::Or };
            self.cells.paste(cells, part, to, how)?;
        }
        Ok(())
    }

    pub fn shifted(self, by: Point) -> Result<Self, Stop> {
        let Some(live) = self.cells.summary().live_box.filter(|_| self.space != Space::Plane)
        else {
            return Ok(Self { cells: self.cells.translated(by)?, ..self });
        };
        let parts = self.parts(
            live,
            Point::new(live.corner.x.saturating_add(by.x), live.corner.y.saturating_add(by.y)),
        )?;
        let cells = self.cells.map(|layer| {
            let mut moved = match (&layer, self.space) {
                (Layer::Grid(_), Space::Finite(size, _)) => Layer::Grid(Grid::new(size)?),
                _ => Layer::Tree(Tree::empty()),
            };
            parts
                .iter()
                .try_for_each(|&(part, to)| moved.combine(layer.view(part), to, Combination::Or))?;
            Ok(moved)
        })?;
        Ok(Self { cells, ..self })
    }

    /// Gives the pattern so many more dead cells on every side, which makes it finite.
    pub fn padded(self, margin: u64) -> Result<Self, Stop> {
        let Rect { corner, size } = self.frame();
        let side = |side: u64| {
            let padded = margin.saturating_mul(2).saturating_add(side);
            if padded <= Point::FURTHEST as u64 { Ok(padded) } else { Err(Stop::OutOfRange) }
        };
        let size = Size::new(side(size.width)?, side(size.height)?);
        let topology =
            if let Space::Finite(_, topology) = self.space { topology } else { Topology::Bounded };
        let cells = self.cells.placed(size, Point::new(1, 1) * margin as i64 - corner)?;
        Ok(Self { cells, space: Space::Finite(size, topology), ..self })
    }

    /// The parts into which the edges cut a box whose corner goes to `at`.
    fn parts(&self, live: Rect, at: Point) -> Result<Vec<PastedPart>, Stop> {
        let moved = Rect::new(at, live.size);
        let Rect { corner, size } = self.space.extent();
        let is_in_range = at.is_in_range() && moved.last().is_in_range();
        let wraps = match self.space {
            Space::Finite(_, topology) => topology == Topology::Torus,
            _ if !is_in_range => return Err(Stop::OutOfRange),
            Space::Tube(tube) => tube.wraps,
            Space::Plane => false,
        };
        if self.space.extent().overlap(moved) == Some(moved) {
            return Ok(vec![(live, at)]);
        } else if !wraps || live.size.width > size.width || live.size.height > size.height {
            let (space, remedy) = match self.space {
                Space::Finite(_, Topology::Bounded) => {
                    (format!("{size} grid"), ", --wrap or --infinite")
                }
                Space::Finite(..) => (format!("{size} grid"), ""),
                endless => (endless.name(), ", or add --infinite"),
            };
            return Err(Stop::refused(format_args!(
                "the live cells would span {} from {at}, over the edge of the {space}; make room with --pad or --size{remedy}",
                live.size,
            )));
        }
        // Along one axis, each piece has its offset in the box, its length and where it goes.
        let pieces = |at: i64, length: u64, edge: i64, side: u64| {
            let start = (i128::from(at) - i128::from(edge)).rem_euclid(side.into()) as u64;
            let first = length.min(side - start);
            let both =
                [(0, first, edge.saturating_add_unsigned(start)), (first, length - first, edge)];
            both.into_iter().filter(|piece| piece.1 > 0)
        };
        let in_row = |(down, height, y)| {
            pieces(at.x, live.size.width, corner.x, size.width).map(move |(right, width, x)| {
                (
                    Rect::new(live.corner.offset(right, down), Size::new(width, height)),
                    Point::new(x, y),
                )
            })
        };
        Ok(pieces(at.y, live.size.height, corner.y, size.height).flat_map(in_row).collect())
    }
}
