//! What writing takes: cells, and all that may be said about them.

use super::{Credits, Format, Heading, Notation};
use crate::world::{Generation, Pattern, Rule, RuleString, Space, View};

/// What a writer gathers before a write: the size of a pipe.
pub const BATCH: usize = 64 << 10;

/// How a pattern was written, and so how it is written back.
pub struct Style {
    pub format: Format,
    pub notation: Notation,
    pub credits: Credits,
}

/// All that a format may have room for.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    /// The whole of a finite space, or any window on the plane.
    pub view: View<'a>,
    pub space: Space,
    pub rule: Rule,
    pub generation: Generation,
    pub credits: &'a Credits,
    pub notation: &'a Notation,
    /// For text that is one of several grids.
    pub heading: Option<&'a Heading>,
}

impl<'a> Subject<'a> {
    /// The whole of a pattern, by itself.
    pub fn of(pattern: &'a Pattern, credits: &'a Credits, notation: &'a Notation) -> Self {
        let Pattern { space, rule, generation, .. } = *pattern;
        Self { view: pattern.view(), space, rule, generation, credits, notation, heading: None }
    }

    /// The rule with the suffix that names the space.
    pub fn rule_string(&self) -> RuleString {
        let grid = match self.space {
            Space::Plane => None,
            Space::Finite(size, topology) => Some((size, topology)),
        };
        RuleString { rule: self.rule, grid, marked: false }
    }
}
