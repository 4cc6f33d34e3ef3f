//! How much a game may hold. Within these, one takes at most about 200 MB beyond its input.

use anyhow::{Result, ensure};

#[derive(Clone, Copy)]
pub struct Limit {
    pub most: usize,
    what: &'static str,
}

impl Limit {
    pub const MOVES: Self = Self { most: 100_000, what: "moves" };
    /// A short value can name a whole board, and each change is kept so that it can be undone.
    pub const SETUP: Self = Self { most: 1_000_000, what: "points set up" };
    pub const TEXT: Self = Self { most: 16_000_000, what: "bytes of text" };
    /// Of SGF.
    pub const PARTS: Self = Self { most: 1_000_000, what: "nodes, values and open variations" };
    /// Of points, or of a board.
    pub const LINES: Self = Self { most: 200_000, what: "lines" };

    pub fn check(self, count: usize) -> Result<()> {
        let Self { most, what } = self;
        ensure!(count <= most, "more than {most} {what} in one game; shorten it or split it");
        Ok(())
    }
}
