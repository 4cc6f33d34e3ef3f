//! The options of a reader, and the `Document` that it returns: the cells and all that the input
//! said about them.

use super::cell_places::CellPlaces;
use super::rule_file::WantedRule;
use super::{Annotations, Credits, Notation, PictureOptions, Symbol};
use crate::pattern::Generation;
use crate::rule::{Marks, Rule};
use crate::world::{Cells, Place, Rect, Size, Space, Stop};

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
    Pgm,
    Npy,
    /// A PNG, GIF or PPM. These are only read here, because `view` draws them.
    Picture,
    Apgcode,
    /// Text with 0, 1 and commas. It is read as `Text`.
    Csv,
    /// Rows in brackets, as JSON and most languages print them.
    Json,
    /// A bare list of the live cells. It is only read.
    Coordinates,
    /// A size, a count, and that many live cells.
    SizedList,
    /// `[]`, which has neither cells nor a size.
    EmptyList,
    /// MCell's format, which is read but never written.
    MCell,
}

impl Format {
    /// Whether it draws a whole grid, dead cells and all, and so says nothing of where that lies.
    pub fn is_grid(self) -> bool {
        matches!(
            self,
            Self::Text
                | Self::Cells
                | Self::Pbm
                | Self::Pgm
                | Self::Npy
                | Self::Picture
                | Self::Csv
                | Self::Json
                | Self::SizedList
        )
    }

    /// Whether it has a pattern's name and comments, even in a new file.
    pub fn keeps_credits(self) -> bool {
        matches!(self, Self::Cells | Self::Rle | Self::Life105 | Self::Macrocell | Self::Pbm)
    }

    /// Whether the annotations of a file in this format still serve when it is rewritten in another.
    pub fn shares_annotations_with(self, other: Self) -> bool {
        let is_text = |format| matches!(format, Self::Text | Self::Cells | Self::Csv);
        self == other || is_text(self) && is_text(other)
    }

    /// Whether it holds the marks of History and Super even where they do not count.
    pub fn keeps_marks(self) -> bool {
        matches!(self, Self::Rle | Self::Macrocell | Self::MCell)
    }

    /// What input of this format is written as, when nothing else is asked for.
    pub fn written_back_as(self) -> Self {
        match self {
            Self::Apgcode | Self::MCell => Self::Rle,
            Self::Coordinates => Self::Life106,
            Self::Picture => Self::Text,
            _ => self,
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct ReadOptions {
    /// A symbol to read as a live cell, whatever it usually means.
    pub alive: Option<Symbol>,
    /// A symbol to read as a dead cell.
    pub dead: Option<Symbol>,
    /// The format to read. Without one, it is detected from the content.
    pub from: Option<Format>,
    /// Another rule will be run, so the input's own need not be one that we know.
    pub rule_overridden: bool,
    /// The number of states of the overriding rule, if it is known. Marks are not counted.
    pub states: Option<u16>,
    /// The marks of the overriding rule, for the formats that hold them.
    pub marks: Option<Marks>,
    /// The marks of History and Super count, like the states of any other rule.
    pub keeps_states: bool,
    /// What a blank line means. If this is `None`, the rows around the line decide.
    pub blank_lines: Option<BlankLines>,
    /// The size that the user gives the grid.
    pub size: Option<Size>,
    /// The sizes that a golden file's grid should have. On the plane there are two: that of the
    /// result's live cells, and that of the input.
    pub wanted_sizes: Option<[Size; 2]>,
    pub picture: PictureOptions,
}

impl ReadOptions {
    /// The sizes that the grid is known to have, whatever its file says.
    pub(super) fn known_sizes(self) -> impl Iterator<Item = Size> {
        self.size.into_iter().chain(self.wanted_sizes.into_iter().flatten())
    }

    /// Whether the user has made this character a cell, or a part of one.
    pub(super) fn has_chosen(self, character: char) -> bool {
        [self.alive, self.dead].iter().flatten().any(|symbol| symbol.as_str().contains(character))
    }
}

/// What a blank line in a text grid means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BlankLines {
    Rows,
    Skip,
    Split,
}

#[derive(Debug)]
pub struct Document {
    pub format: Format,
    /// In a finite space these are in the grid's coordinates, though they may stick out of it.
    pub cells: Cells,
    pub rule: Option<Rule>,
    /// The `Reader` turns this into `rule`.
    pub(super) wanted_rule: Option<WantedRule>,
    /// The highest state of any cell, and where it first appears.
    pub(super) highest_state: Option<(u32, Place)>,
    pub space: Option<Space>,
    /// The input's rows, or else its header's size, in the coordinates of the cells.
    pub frame: Option<Rect>,
    pub generation: Generation,
    pub credits: Credits,
    pub notation: Notation,
    pub heading: Option<Heading>,
    /// Another grid comes before or after this one in the same input.
    pub in_stream: bool,
    /// The input opens with a `!` comment other than `!generation`, as `.cells` files do.
    pub opens_with_comment: bool,
    /// Each note gives the line of something that was skipped or filled in.
    pub notes: Vec<String>,
    pub annotations: Annotations,
    pub places: CellPlaces,
}

impl Document {
    /// Keeps only the cells that count under its own rule.
    pub fn drop_hidden_marks(&mut self) -> Result<(), Stop> {
        if let Some(rule) = self.rule.filter(|rule| rule.hides_marks()) {
            self.cells = self.cells.odd_states()?;
            self.rule = Some(rule.counted());
        }
        Ok(())
    }
}

/// The line `!generation N[, label]` above a grid.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Heading {
    /// A seed, as `seed 7`, or a file's name.
    pub label: Option<String>,
}
