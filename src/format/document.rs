//! What reading yields: cells, and all that their input said about them.

use super::places::Places;
use super::{Credits, Notation};
use crate::world::{Cells, Generation, Rect, Rule, Space};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    /// Text as LifeWiki publishes it, under its credits. It is read as `Text`.
    Cells,
    Rle,
    Life105,
    Life106,
    Macrocell,
    Pbm,
    Apgcode,
}

impl Format {
    /// Whether it draws a whole grid, dead cells and all, and so says nothing of where that lies.
    pub fn is_grid(self) -> bool {
        matches!(self, Self::Text | Self::Cells | Self::Pbm)
    }

    /// What input of this format is written as, when nothing else is asked for.
    pub fn written_back_as(self) -> Self {
        if self == Self::Apgcode { Self::Rle } else { self }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct ReadOptions {
    /// A character to read as a live cell, whatever it usually means.
    pub alive: Option<char>,
    /// Likewise for a dead cell.
    pub dead: Option<char>,
    /// The format, if it is not to be told from the content.
    pub from: Option<Format>,
    /// Another rule will be run, so the input's own need not be one that we know.
    pub rule_overridden: bool,
}

#[derive(Debug)]
pub struct Document {
    pub format: Format,
    /// If the space is finite, in that grid's coordinates, though they may stick out of it.
    pub cells: Cells,
    pub rule: Option<Rule>,
    pub space: Option<Space>,
    /// The input's rows, or else its header's size, in the coordinates of the cells.
    pub frame: Option<Rect>,
    pub generation: Generation,
    pub credits: Credits,
    pub notation: Notation,
    pub heading: Option<Heading>,
    /// Another grid comes before or after this one in the same input.
    pub in_stream: bool,
    /// It opens with a `!` comment other than `!generation`, as `.cells` files do.
    pub opens_with_comment: bool,
    /// How doubtful input was read, each with its line.
    pub notes: Vec<String>,
    /// Where the cells of a text grid stand in its input.
    pub places: Places,
}

/// The line `!generation N[, label]` above a grid.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Heading {
    /// A seed, as `seed 7`, or a file's name.
    pub label: Option<String>,
}

impl Document {
    /// Cells of which nothing more is known.
    pub fn new(format: Format, cells: Cells) -> Self {
        Self {
            format,
            cells,
            rule: None,
            space: None,
            frame: None,
            generation: 0,
            credits: Credits::default(),
            notation: Notation::default(),
            heading: None,
            in_stream: false,
            opens_with_comment: false,
            notes: Vec::new(),
            places: Places::default(),
        }
    }
}
