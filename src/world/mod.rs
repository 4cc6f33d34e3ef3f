//! The nouns that every other part of the program shares.

mod bits;
mod budget;
mod geometry;
mod grid;
mod pattern;
mod rule;
mod soup;
mod spelling;
mod topology;
mod view;

pub use bits::{bits_at, low_bits, or_bits_at};
pub use budget::Budget;
pub use geometry::{Point, Rect, Size};
pub use grid::Grid;
pub use pattern::{Generation, Pattern, Summary};
pub use rule::{Rule, RuleString};
pub use soup::{Density, soup};
pub use spelling::parse_count;
pub use topology::{Edges, Topology};
pub use view::View;
