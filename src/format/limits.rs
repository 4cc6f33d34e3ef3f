//! Where reading stops, so that an endless or swollen input is refused in seconds.
//!
//! The memory budget bounds the cells. These bound what takes time and little memory, and each is
//! far above any real file. The manual's LIMITS section states them.

use crate::system::memory;

/// The cells in a row of a text grid.
pub const MOST_COLUMNS: u64 = 1 << 28;
/// The rows of a text grid.
pub const MOST_ROWS: u64 = 1 << 24;

/// The bytes of a pattern's comments, or of one line that has to be held whole.
pub const MOST_TEXT: usize = 16 << 20;
/// The bytes of a rule, a generation or a position.
pub const LONGEST_VALUE: usize = 64 << 10;

/// The bytes and the lines that may pass with no data: blanks, comments, prose and the like.
pub const MOST_FILLER_BYTES: u64 = 64 << 20;
pub const MOST_FILLER_LINES: u64 = 1 << 22;

/// What gzip may inflate to. Text takes a byte for each bit of a grid, so a small budget allows
/// eight times itself.
pub fn most_inflated() -> u64 {
    memory::budget().saturating_mul(8).min(memory::DEFAULT_BUDGET).max(memory::budget())
}

/// Generations count from below this, so that a run cannot overflow them.
pub const GENERATION_BOUND: u128 = 1 << 127;
