//! Reads and writes patterns. `reader` and `writer` choose among the formats, which have a module
//! each, and `input` turns bytes into lines for them all.

mod annotations;
pub mod apgcode;
mod cell_places;
pub mod census;
mod credits;
mod declarations;
mod detect;
mod document;
mod grid_builder;
#[cfg_attr(not(feature = "extras"), path = "no_gzip.rs")]
pub mod gzip;
mod input;
mod json;
pub mod library;
mod lif;
mod life105;
mod life106;
mod limits;
mod line_kind;
mod lines;
mod macrocell;
mod mcell;
mod notation;
mod pbm;
mod peel;
mod reader;
mod rle;
mod rule_file;
mod snapshot;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod text;
mod writer;

pub use annotations::Annotations;
pub use credits::Credits;
use declarations::Declarations;
pub use declarations::golly_origin;
pub use document::{BlankLines, Document, Format, Heading, ReadOptions};
pub use input::Decoder;
pub use notation::{Notation, Separator, Symbol};
pub use reader::Reader;
pub use rule_file::rule_choice;
pub use snapshot::{Style, Subject};
pub use writer::{as_shown, check_rule, write};
