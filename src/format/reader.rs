//! The grids of one input, one after another.

use std::io::Read;

use anyhow::Result;

use super::{Notation, input::Input, text};
use crate::world::{Budget, Generation, Grid};

#[derive(Clone, Copy, Debug)]
pub struct ReadOptions {
    /// A character to read as a live cell, whatever it usually means.
    pub alive: Option<char>,
    /// Likewise for a dead cell.
    pub dead: Option<char>,
    pub budget: Budget,
}

/// A grid, and what its input said about it.
#[derive(Clone, Debug)]
pub struct Document {
    pub grid: Grid,
    pub generation: Generation,
    pub notation: Notation,
    pub heading: Option<Heading>,
    /// Another grid comes before or after this one in the same input.
    pub in_stream: bool,
    /// It opens with a `!` comment other than `!generation`, as `.cells` files do.
    pub opens_with_comment: bool,
    /// How doubtful input was read, each with its line.
    pub notes: Vec<String>,
}

/// The line `!generation N[, label]` above a grid.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Heading {
    /// A seed, as `seed 7`, or a file's name.
    pub label: Option<String>,
}

/// Yields each grid as soon as its end is known, and nothing after an error.
pub struct Reader<'a> {
    input: Input<'a>,
    options: ReadOptions,
    started: bool,
    finished: bool,
}

impl<'a> Reader<'a> {
    pub fn new(input: Box<dyn Read + Send + 'a>, options: ReadOptions) -> Self {
        Self { input: Input::new(input, options.budget), options, started: false, finished: false }
    }

    fn read(&mut self) -> Result<Document> {
        self.finished = true;
        let mut document = text::read(&mut self.input, self.options)?;
        self.finished = self.input.peek_line(0)?.is_none();
        document.in_stream = self.started || !self.finished;
        self.started = true;
        Ok(document)
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Document>;

    fn next(&mut self) -> Option<Self::Item> {
        (!self.finished).then(|| self.read())
    }
}
