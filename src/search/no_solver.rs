//! Takes the place of `solver.rs` in a build without the feature `extras`.

use anyhow::{Result, bail};

use super::clauses::{Clauses, Literal};
use super::question::Goal;

pub enum Solver {}

impl Solver {
    pub fn new(_: Goal, _: impl Fn() -> bool + 'static) -> Result<Self> {
        bail!(
            "a search needs the feature 'extras', which this build lacks; write its clauses for another solver with --dimacs"
        )
    }

    pub fn solve(&mut self, _: &mut Clauses, _: Literal) -> Option<bool> {
        match *self {}
    }

    pub fn value(&self, _: Literal) -> bool {
        match *self {}
    }
}
