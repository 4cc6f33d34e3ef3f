//! The types that every other part of the program shares: cells, geometry, spaces and errors.

mod bits;
mod cells;
mod geometry;
mod grid;
mod hashing;
mod layer;
mod orientation;
mod parse;
mod place;
mod quoting;
mod soup;
mod space;
mod states;
mod stop;
mod summary;
mod symmetry;
mod tally;
mod thumbnail;
mod topology;
mod tree;
mod view;
mod write_error;

pub use bits::{Combination, Piece, bits_at, low_bits, or_bits_at};
pub use cells::Cells;
pub use geometry::{Point, Rect, Size};
pub use grid::Grid;
pub use hashing::{QuickMap, mix, remember};
pub use layer::Layer;
pub use orientation::Orientation;
pub use parse::parse_count;
pub use place::{BadInput, Place, character_count, is_continuation};
pub use quoting::{excerpt, nearest, quoted, steers_a_terminal};
pub use soup::{Density, soup};
pub use space::{Space, Tube};
pub use states::{CellsBuilder, Run};
pub use stop::{Stop, lack_of_memory};
pub use summary::Summary;
pub use symmetry::Symmetry;
pub use tally::{Tally, UNKNOWN};
pub use thumbnail::{Detail, Thumbnail};
pub use topology::{Edges, Topology};
pub use tree::{
    Extents, Keep, LEAF_LEVEL, Leaf, LeafWords, Node, StateLeaf, StateTree, Store, Tree,
    TreeBuilder,
};
pub use view::View;
pub use write_error::WriteError;
