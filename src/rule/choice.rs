//! A rule as a user asks for it, with `--rule` or at the prompt.

use super::Rule;
use crate::world::Space;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleChoice {
    pub rule: Rule,
    /// The space that its suffix names, if it has one.
    pub space: Option<Space>,
}
