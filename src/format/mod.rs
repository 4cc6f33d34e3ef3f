//! Reads and writes patterns. `reader` and `writer` choose among the formats, which have a module
//! each, and `input` turns bytes into lines for them all.

// The formats of patterns.
pub mod apgcode;
mod json;
mod lif;
mod macrocell;
mod mcell;
mod netpbm;
mod npy;
mod picture;
mod rle;
mod text;

// Other things that are read.
pub mod census;
pub mod library;
pub mod populations;
pub mod printout;
mod rule_file;
pub mod rule_list;
mod unknown_cells;

// The way in and the way out.
mod detect;
mod input;
mod reader;
mod writer;

// What a reader returns and a writer is given.
mod annotations;
mod cell_places;
mod credits;
mod document;
mod notation;
mod subject;

// Helpers that the readers share.
mod csv;
mod declarations;
mod grid_builder;
mod limits;
mod line_kind;
mod lines;
mod peel;
mod values;

#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;

pub use annotations::Annotations;
pub use credits::Credits;
use declarations::Declarations;
pub use declarations::golly_origin;
pub use document::{BlankLines, Document, Format, Heading, ReadOptions};
pub use input::{Decoder, gzip};
pub use notation::{Notation, Separator, Symbol};
pub use picture::{PictureOptions, Tone};
pub use reader::Reader;
pub use rule_file::{rule_choice, rule_ending};
pub use subject::{Style, Subject};
pub use unknown_cells::{UNKNOWN_STATE, read as read_with_unknown_cells};
pub use writer::{as_shown, check_rule, write, write_stack};
