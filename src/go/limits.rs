//! How much a game may hold, and how it draws on the memory budget.

use anyhow::{Result, ensure};

use crate::system::memory::{self, OutOfMemory};

/// The name under which a game appears in an out-of-memory message.
pub const GAME: &str = "the game";

/// Lists start with room for a game of this length, so that they seldom have to grow.
pub const USUAL_MOVES: usize = 224;

#[derive(Clone, Copy)]
pub struct Limit {
    pub most: usize,
    what: &'static str,
}

impl Limit {
    pub const MOVES: Self = Self { most: 100_000, what: "moves" };
    /// A short value can name a whole board, and each change is kept so that it can be undone.
    pub const SETUP: Self = Self { most: 1_000_000, what: "points set up" };
    /// A page draws the setup and the marks of every variation.
    pub const PAGE_POINTS: Self = Self { most: 1_000_000, what: "points set up or marked" };
    pub const TEXT: Self = Self { most: 16_000_000, what: "bytes of text" };
    pub const SGF_PARTS: Self = Self { most: 1_000_000, what: "nodes, values and open variations" };
    pub const LINES: Self = Self { most: 200_000, what: "lines" };

    pub fn check(self, count: usize) -> Result<()> {
        let Self { most, what } = self;
        ensure!(count <= most, "more than {most} {what} in one game; shorten it or split it");
        Ok(())
    }
}

#[inline]
pub fn try_push<T>(items: &mut Vec<T>, item: T) -> Result<(), OutOfMemory> {
    if items.len() == items.capacity() {
        memory::grow(items, 1, GAME)?;
    }
    items.push(item);
    Ok(())
}

/// Unescaping, showing and quoting a text each copy it, and cannot fail. So a long text is refused
/// when it is read, unless there is room for those copies.
#[inline]
pub fn check_room_for_copies(text: &[u8]) -> Result<(), OutOfMemory> {
    if text.len() < 16 << 10 {
        return Ok(());
    }
    memory::with_budget(memory::room(), || memory::check(4 * text.len() as u128, "a long text"))
}
