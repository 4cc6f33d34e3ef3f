//! Grids as people type them and programs print them. Each is read in three steps.
//!
//! | Step | Gives | Knows nothing of |
//! |---|---|---|
//! | `classify` | the class of each line in a `sample` of the grid | other lines |
//! | `plan` | which lines are rows, how they are cut and what their symbols mean; or a question | bytes |
//! | `stream` | the cells, in one pass and in any number of states | guessing |
//!
//! What is known beforehand, such as `--alive` or the size that a golden file should have, is an
//! argument of the planner. A new shape is a class in `classify` or a rule in `plan`, and a row in
//! the table of `case_tests.rs`.
//!
//! The steps share `symbols`, which says what a symbol means, and three scanners: `token` for
//! lines, `run` for many cells at once, and `brackets`. `format::peel` has already removed colour
//! codes, quoting, fences and drawn borders.

mod brackets;
#[cfg(test)]
mod case_tests;
mod classify;
mod plan;
mod run;
mod sample;
#[cfg(test)]
mod shape_tests;
mod stream;
mod symbols;
#[cfg(test)]
mod tests;
mod token;
mod write;
mod write_states;

use anyhow::Result;

use self::brackets::Scanner;
pub use self::brackets::opens as opens_brackets;
use self::plan::{Known, Plan};
use self::sample::Sample;
use self::stream::{End, Notices};
pub use self::symbols::usual_state;
pub use self::symbols::{Alphabet, BLACK_AND_WHITE, SELECTORS};
pub use self::write::{write_heading, write_rows};
use super::input::Input;
use super::{Document, ReadOptions};

/// Reads the text grids of one input, one after another.
#[derive(Default)]
pub struct TextReader {
    /// Holds the last grid's plan if the next grid is another frame of the same printout, because a
    /// frame may be too empty to show how it is written.
    previous: Option<Plan>,
    /// This remembers the brackets around a list of grids.
    scanner: Scanner,
}

impl TextReader {
    /// Whether the next pattern is known to be text too.
    pub fn goes_on(&self) -> bool {
        self.previous.is_some()
    }

    /// Reads up to the line that opens the next grid, or to the end of the input.
    pub fn read(&mut self, input: &mut Input, options: ReadOptions) -> Result<Document> {
        let previous = self.previous.take();
        let mut notices = Notices::default();
        if !self.scanner.is_open() {
            notices.take_opening(input, options)?;
        }
        let boundary = plan::boundary(options, previous.as_ref());
        let sample = Sample::take(input, options, &self.scanner, boundary)?;
        let known = Known {
            options,
            wrappers: input.wrappers().unwrap_or_default(),
            opening: notices.opening,
            previous: previous.as_ref(),
        };
        let mut plan = plan::plan(&sample, &known)?;
        let (document, end) = stream::read(
            input,
            options,
            &mut plan,
            &mut self.scanner,
            notices,
            previous.is_some(),
        )?;
        self.previous = (end == End::Frame).then_some(plan);
        Ok(document)
    }
}
