//! The limits on input, by which an endless or huge one is refused in seconds.
//!
//! The memory budget bounds the cells. These limits bound what takes time but little memory, and
//! each is far above any real file. The manual's LIMITS section states them.

use crate::system::memory;

/// These two bound the sides of a text grid.
pub const MOST_COLUMNS: u64 = 1 << 28;
pub const MOST_ROWS: u64 = 1 << 24;

/// The bytes of a pattern's comments, or of one line that has to be held whole.
pub const MOST_TEXT: usize = 16 << 20;
/// The bytes of a rule, a generation or a position.
pub const LONGEST_VALUE: usize = 64 << 10;

/// The bytes and the lines that may pass with no data: blanks, comments, prose and the like.
pub const MOST_FILLER_BYTES: u64 = 64 << 20;
pub const MOST_FILLER_LINES: u64 = 1 << 22;

/// This many byte order marks are dropped from one input. Any more are left for a reader to refuse.
pub const MOST_MARKS: u64 = 1 << 24;

/// The most that gzip may inflate to. Text takes a byte for each bit of a grid, so a small budget
/// allows eight times its size.
pub fn most_inflated() -> u64 {
    memory::budget().saturating_mul(8).min(memory::DEFAULT_BUDGET).max(memory::budget())
}

/// A file must give a generation below this, so that a run cannot overflow it.
pub const GENERATION_BOUND: u128 = 1 << 127;
