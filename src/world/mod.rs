//! The nouns that every other part of the program shares.

mod bits;
mod cells;
mod crop;
mod geometry;
mod grid;
mod hashing;
mod layer;
mod marked;
mod orientation;
mod parse;
mod paste;
mod pattern;
mod placement;
#[cfg(test)]
mod placing_tests;
mod quoting;
mod rule;
mod rule_choice;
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
pub use crop::Crop;
pub use geometry::{Point, Rect, Size};
pub use grid::Grid;
pub use hashing::{QuickMap, mix, remember};
pub use layer::Layer;
pub use marked::Seen;
pub use orientation::Orientation;
pub use parse::parse_count;
pub use paste::PasteMode;
pub use pattern::{Generation, Pattern};
pub use placement::{Arrangement, Placement, SpaceKind, Surroundings};
pub use quoting::nearest;
pub use quoting::{excerpt, steers_a_terminal};
pub use rule::{
    BOUNDARY, Diagram, Family, LONGEST_SIDE, Larger, MOORE, MarkRole, Marks, Rgb, Rule, RuleFile,
    RuleString, StateSet, Symmetries, Transition, decay,
};
pub use rule_choice::RuleChoice;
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
