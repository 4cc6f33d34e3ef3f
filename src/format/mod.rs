//! Patterns as bytes, in and out. `reader` and `writer` choose among the formats, a module each.

pub mod apgcode;
pub mod census;
mod credits;
mod declarations;
mod detect;
mod document;
#[cfg_attr(not(feature = "extras"), path = "no_gzip.rs")]
pub mod gzip;
mod input;
mod lif;
mod life105;
mod life106;
mod limits;
mod lines;
mod macrocell;
mod notation;
mod pbm;
mod places;
mod reader;
mod rle;
mod rows;
mod signs;
mod subject;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod text;
mod writer;

pub use credits::Credits;
use declarations::Declarations;
pub use declarations::golly_origin;
pub use document::{Document, Format, Heading, ReadOptions};
pub use input::{Decoder, Place};
pub use notation::Notation;
pub use reader::Reader;
pub use subject::{Style, Subject};
pub use text::write_text;
pub use writer::write;
