//! Cells as a quadtree in which equal squares are one node.
//!
//! A node of level k is a square of side 2^k: a leaf of 16x16 cells, or four
//! nodes of level k - 1. The store keeps each distinct node once, so empty space
//! and repetition cost next to nothing, and work on a node need be done only once.

mod builder;
mod collect;
mod measure;
mod reshape;
mod rows;
mod span;
mod states;
mod store;
mod table;
#[cfg(test)]
mod tests;

pub use self::builder::TreeBuilder;
pub use self::collect::Keep;
pub use self::measure::Extents;
use self::span::Span;
pub use self::states::{StateLeaf, StateTree};
pub use self::store::{LEAF_LEVEL, Leaf, LeafWords, Node, Store};
use super::{Orientation, Point, Rect};
use crate::world::Stop;

/// The root that holds every cell in range, wherever in range its centre is.
const HIGHEST_LEVEL: u32 = 66;

pub struct Tree {
    store: Store,
    root: Node,
    level: u32,
    /// The top-left cell of the root's south-east quarter.
    centre: (i128, i128),
}

impl Tree {
    /// The root may be of any level, so long as every live cell is in range.
    pub fn new(store: Store, root: Node, level: u32, centre: Point) -> Result<Self, Stop> {
        let mut tree = Self { store, root, level, centre: (centre.x.into(), centre.y.into()) };
        tree.trim()?;
        tree.check_range()?;
        Ok(tree)
    }

    /// Centred as macrocell files are, so that writing one moves no cell.
    pub fn empty() -> Self {
        Self { store: Store::new(), root: Node::EMPTY, level: LEAF_LEVEL, centre: (0, 1) }
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    pub fn root(&self) -> Node {
        self.root
    }

    pub fn level(&self) -> u32 {
        self.level
    }

    /// Gives `None` if it lies beyond the range of coordinates.
    pub fn centre(&self) -> Option<Point> {
        let centre = Point::new(self.centre.0.try_into().ok()?, self.centre.1.try_into().ok()?);
        centre.is_in_range().then_some(centre)
    }

    /// A copy without the nodes that the root no longer leads to.
    pub fn try_clone(&self) -> Result<Self, Stop> {
        let mut store = Store::new();
        let root = store.import(&self.store, self.root, Orientation::UPRIGHT)?;
        Ok(Self { store, root, ..*self })
    }

    pub fn translate(&mut self, by: Point) -> Result<(), Stop> {
        self.centre = (self.centre.0 + i128::from(by.x), self.centre.1 + i128::from(by.y));
        self.check_range()
    }

    fn corner(&self) -> (i128, i128) {
        let half = 1 << (self.level - 1);
        (self.centre.0 - half, self.centre.1 - half)
    }

    /// A rectangle as seen from the root's corner.
    fn span_of(&self, rect: Rect) -> Span {
        let (x, y) = self.corner();
        Span::from(rect).seen_from(x, y)
    }

    fn check_range(&self) -> Result<(), Stop> {
        let in_range = || {
            let range = self.span_of(Rect::PLANE);
            range.covers(self.level)
                || self.measure(Span::square(self.level)).is_none_or(|all| range.holds(all.span))
        };
        if !(self.level <= HIGHEST_LEVEL && in_range()) {
            return Err(Stop::OutOfRange);
        }
        Ok(())
    }
}
