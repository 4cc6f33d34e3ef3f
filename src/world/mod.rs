//! The nouns that every other part of the program shares.

mod bits;
mod cells;
mod geometry;
mod grid;
mod hashing;
mod pattern;
mod quoting;
mod rule;
mod soup;
mod spelling;
mod stop;
mod summary;
mod thumbnail;
mod topology;
mod tree;
mod view;
mod write_error;

pub use bits::{Piece, bits_at, low_bits, or_bits_at};
pub use cells::Cells;
pub use geometry::{Point, Rect, Size};
pub use grid::Grid;
pub use hashing::{QuickMap, mix};
pub use pattern::{Generation, Pattern, Space};
pub use quoting::{excerpt, steers_a_terminal};
pub use rule::{LONGEST_SIDE, Rule, RuleString};
pub use soup::{Density, soup};
pub use spelling::parse_count;
pub use stop::{Stop, lack_of_memory};
pub use summary::Summary;
pub use thumbnail::{Detail, Thumbnail};
pub use topology::{Edges, Topology};
pub use tree::{Keep, LEAF_LEVEL, Leaf, LeafWords, Node, Store, Tree, TreeBuilder};
pub use view::View;
pub use write_error::WriteError;
