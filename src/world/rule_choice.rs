//! A rule as a user asks for it, with `--rule` or at the prompt.

use std::str::FromStr;

use anyhow::{Error, Result};

use super::{Rule, RuleString, Space};

/// A rule, and the space that its suffix names if it has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleChoice {
    pub rule: Rule,
    pub space: Option<Space>,
}

impl FromStr for RuleChoice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let RuleString { rule, grid, .. } = text.parse()?;
        let space = grid.map_or(Space::Plane, |(size, topology)| Space::Finite(size, topology));
        Ok(Self { rule, space: text.contains(':').then_some(space) })
    }
}
