//! Decides how a grid is to be read, from the classes of its first lines. Where two readings are
//! both likely it fails with a question, which names the option for each.
//!
//! | Rule | Decides |
//! |---|---|
//! | `list` | whether numbers are the coordinates of live cells |
//! | `rows` | where the rows start, how they are cut, and whether they have labels or a border |
//! | `head`, `size` | what the lines above the rows say |
//! | `key` | which symbol is alive |
//! | `blanks` | whether blanks are dead cells |
//! | `blank_lines` | whether blank lines are rows, nothing, or the end of a grid |
//! | `golden` | which of several readings has the size that is wanted |

mod blank_lines;
mod blanks;
mod golden;
mod head;
mod key;
mod list;
mod rows;
mod size;

use anyhow::{Error, Result};

pub use self::blank_lines::BlankLine;
pub use self::blanks::Blanks;
pub use self::head::{Head, HeadRole};
pub use self::list::ListPlan;
pub use self::rows::RowPlan;
use super::classify::{Class, ClassifiedLine};
use super::sample::{Boundary, Sample};
use super::symbols::Key;
use crate::format::input::Wrappers;
use crate::format::{BlankLines, Format, ReadOptions};
use crate::world::Place;

/// What is known before a grid's lines are looked at.
#[derive(Clone, Copy)]
pub struct Known<'a> {
    pub options: ReadOptions,
    pub wrappers: Wrappers,
    pub opening: Opening,
    /// The plan of the frame before this one, in the same printout.
    pub previous: Option<&'a Plan>,
}

/// The comments and empty lines that a grid opened with.
#[derive(Clone, Copy, Default)]
pub struct Opening {
    /// The first non-empty line starts with `!`, as in LifeWiki's files and our own streams.
    pub is_exclamation: bool,
    /// That line is `!generation`, so this program probably wrote the grid.
    pub has_heading: bool,
    /// The empty lines since the last comment.
    pub empty_lines: usize,
    pub is_first_line_empty: bool,
    /// A comment says that the row comes first in a pair.
    pub names_y_first: bool,
}

pub struct Plan {
    pub head: Head,
    pub body: Body,
    pub is_in_brackets: bool,
    pub key: Key,
    pub blank_line: BlankLine,
    pub notes: Vec<(Place, String)>,
}

#[derive(Clone, Copy)]
pub enum Body {
    Rows(RowPlan),
    List(ListPlan),
}

pub fn plan(sample: &Sample, known: &Known) -> Result<Plan> {
    match known.options.wanted_sizes {
        Some(sizes) => golden::plan(sample, known, sizes),
        None => plan_assuming(sample, known, golden::Assumed::default()),
    }
}

fn plan_assuming(sample: &Sample, known: &Known, assumed: golden::Assumed) -> Result<Plan> {
    match (list::plan(sample, known)?, &sample.brackets) {
        (Some(plan), _) => Ok(plan),
        (None, Some(brackets)) => rows::plan_brackets(sample, brackets, known),
        (None, None) => rows::plan(sample, known, assumed),
    }
}

/// Works out what will end the next grid, so that its sample does not include later grids.
pub fn boundary(options: ReadOptions, previous: Option<&Plan>) -> Boundary {
    let rows = previous.and_then(Plan::rows);
    Boundary {
        is_blank_line: options.blank_lines == Some(BlankLines::Split)
            || previous.is_some_and(|plan| plan.blank_line == BlankLine::GridEnd),
        blank_row: rows.and_then(|rows| rows.blanks.row_lengths()).map(|lengths| lengths[0]),
        border: rows.and_then(|rows| rows.border),
        is_second_heading: options.from == Some(Format::Coordinates)
            || previous.is_some() && rows.is_none(),
    }
}

impl Plan {
    pub fn rows(&self) -> Option<&RowPlan> {
        match &self.body {
            Body::Rows(rows) => Some(rows),
            Body::List(_) => None,
        }
    }

    /// Whether a line that is not a row should be treated as a comment.
    pub fn is_comment(&self, line: &ClassifiedLine) -> bool {
        let draws_with_hash = self.rows().is_some_and(|rows| rows.may_draw_with_hash);
        matches!(line.class, Class::Comment) || !draws_with_hash && line.may_be_hash_comment
    }
}

/// Builds the error that asks which of two readings is meant, and says how to choose each.
fn question(place: Place, readings: [(&str, &str); 2]) -> Error {
    let [(one, its_option), (other, other_option)] = readings;
    place.error(format_args!(
        "this has two readings; if {one}, {its_option}, and if {other}, {other_option}"
    ))
}
