//! A rule as a user asks for it, with `--rule` or at the prompt.

use super::{Marks, Rule, Space};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleChoice {
    pub rule: Rule,
    /// The space that its suffix names, if it has one.
    pub space: Option<Space>,
    pub marks: Option<Marks>,
}

impl RuleChoice {
    /// The rule to run.
    pub fn rule(self, keeps_states: bool) -> Rule {
        self.marks.filter(|_| keeps_states).map_or(self.rule, |marks| self.rule.marked(marks))
    }
}
