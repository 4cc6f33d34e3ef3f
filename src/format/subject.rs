//! What writing takes: cells, and all that may be said about them.

use super::{Credits, Heading, Notation};
use crate::world::{Generation, Rule, RuleString, Space, View};

/// What a writer gathers before a write: the size of a pipe.
pub const BATCH: usize = 64 << 10;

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

impl Subject<'_> {
    /// The rule with the suffix that names the space.
    pub fn rule_string(&self) -> RuleString {
        let grid = match self.space {
            Space::Plane => None,
            Space::Finite(size, topology) => Some((size, topology)),
        };
        RuleString { rule: self.rule, grid, marked: false }
    }
}
