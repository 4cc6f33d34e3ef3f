//! RLE, the format of LifeWiki and Golly: `#` lines, a header, and then runs.
//!
//! ```text
//! #CXRLE Pos=-1,-1 Gen=4
//! #N Glider
//! x = 3, y = 3, rule = B3/S23
//! bo$2bo$3o!
//! ```

mod header;
mod read;
mod runs;
mod write;
mod write_states;

pub use header::{header_in_title, is_header};
pub use read::read;
pub use write::write;
