//! Grids as bytes, in and out. Every format is read through `input`, into `rows`.

#[cfg_attr(not(feature = "extras"), path = "no_gzip.rs")]
pub mod gzip;
mod input;
mod reader;
mod rows;
mod text;

pub use input::{Decoder, Place};
pub use reader::{Document, Heading, ReadOptions, Reader};
pub use text::{Notation, write_headed_text, write_text};
