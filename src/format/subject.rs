//! What a writer is given: one generation of cells, and all that a file may say about them.

use super::{Annotations, Credits, Format, Heading, Notation};
use crate::pattern::{Generation, Pattern};
use crate::rule::{Rule, RuleString};
use crate::world::{Cells, Space, View};

/// A writer gathers this many bytes before it writes them, which is what a pipe holds.
pub const BATCH: usize = 64 << 10;

/// The format, notation and credits of a pattern's input, with which it is written back.
#[derive(Clone)]
pub struct Style {
    pub format: Format,
    pub notation: Notation,
    pub credits: Credits,
    pub annotations: Annotations,
}

/// A pattern to write. Each format uses as much of this as it has room for.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    /// The whole of a finite space, or any window on the plane.
    pub view: View<'a>,
    /// The cells that `view` shows. Unlike the view, they include each cell's state.
    pub cells: &'a Cells,
    pub space: Space,
    pub rule: Rule,
    pub generation: Generation,
    pub credits: &'a Credits,
    pub notation: &'a Notation,
    /// Text gets a heading if it is one of several grids.
    pub heading: Option<&'a Heading>,
    /// The lines around the cells of the input, if the pattern is to replace that input.
    pub annotations: Option<&'a Annotations>,
}

impl<'a> Subject<'a> {
    /// The whole of a pattern, with no heading.
    pub fn of(pattern: &'a Pattern, credits: &'a Credits, notation: &'a Notation) -> Self {
        let Pattern { space, rule, generation, .. } = *pattern;
        Self {
            view: pattern.view(),
            cells: &pattern.cells,
            space,
            rule,
            generation,
            credits,
            notation,
            heading: None,
            annotations: None,
        }
    }

    /// The rule with the suffix that names the space.
    pub fn rule_string(&self) -> RuleString {
        RuleString { rule: self.rule, space: self.space }
    }
}
