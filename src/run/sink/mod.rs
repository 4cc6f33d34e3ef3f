//! What the filter does with each frame: writes the grid, draws it, checks it or counts its cells.

mod each;
mod frames;
mod grids;
mod interface;
mod sheets;
mod stack;
mod stats;

pub use self::each::EachFile;
pub use self::frames::{Frames, write_picture};
pub use self::grids::{Grids, Headings, write_pattern};
pub use self::interface::Sink;
pub use self::sheets::{Sheets, notation as sheet_notation};
pub use self::stats::Stats;
