//! HashLife: Bill Gosper's way to skip through time on a quadtree.
//!
//! No signal travels faster than one cell a generation. So a square of side 4n
//! settles all that happens in its middle, a square of side 2n, for the next n
//! generations. Call that middle, n generations on, the square's *future*.
//!
//! A future is made of smaller ones. Nine squares of half the side overlap to
//! cover ours. Their futures tile a square of side 3n, at time n/2. Four
//! overlapping squares cover that in turn, and their futures tile the answer:
//!
//! ```text
//!     time 0       time n/2    time n
//!     a b c d
//!     e f g h      1 2 3       W X       1 is the future of a b e f, and 2 of b c f g
//!     i j k l      4 5 6       Y Z       W is the future of 1 2 4 5
//!     m n o p      7 8 9
//! ```
//!
//! That is 13 smaller problems, and would be hopeless, but the store keeps each
//! distinct square once and remembers its future. Where a pattern repeats itself
//! in space or in time nearly all 13 are known, and each level doubles the
//! generations for the same work. The recursion ends at 64x64 cells, which the
//! vector kernel runs for 16 generations in less time than 13 lookups take. Under a
//! non-totalistic rule it does not, and there the recursion ends at 32x32.
//!
//! Fewer generations than a square allows are run by giving the first nine, or
//! the last four too, less than their share.
//!
//! Nearly all the time goes in waiting for memory, so the recursion is on batches. It looks up the
//! nine of many squares at once, and those that are unknown make a batch of the level below. That
//! is over twice as quick as a square at a time. The batches, one for each level, are all the
//! unfinished work. So between any two stages garbage can be collected, or the leap paused and
//! resumed later.

mod base;
mod base_states;
mod batch;
mod futures;
mod leap;
mod states;

use self::leap::Hash;
pub use self::states::ENTRY as STATES;
use super::effort::Effort;
use super::interface::{Cost, Engine, Registration};
use crate::world::{Cells, Layer, Rect, Space, Stop, Summary};

pub static ENTRY: Registration = Registration {
    name: "hash",
    supports: |space, rule| space == Space::Plane && rule.is_plain() && !rule.has_b0(),
    grid_bytes: None,
    works_in_place: true,
    cost: Cost::Unknown,
    start: |task, _| Ok(Box::new(Hash::new(task))),
};

impl Engine for Hash {
    fn advance(&mut self, cells: &mut Cells, most: u64, effort: &mut Effort) -> Result<u64, Stop> {
        self.leap(cells.as_tree()?, most, effort)
    }

    fn describe(&self) -> String {
        self.description()
    }

    fn summary(&self, cells: &Cells) -> Summary {
        match cells.live() {
            Layer::Tree(tree) => tree.summary_with(Rect::PLANE, &mut self.extents.borrow_mut()),
            Layer::Grid(_) => cells.summary(),
        }
    }
}
