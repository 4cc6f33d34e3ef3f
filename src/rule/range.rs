//! The isotropic rules that agree with a rule on some neighbourhoods.

use std::collections::HashSet;

use super::{CENTRE, NEIGHBOURHOODS, Neighbours, Rule, RuleNotation};

/// A set of neighbourhoods, with a flag for each.
pub type Neighbourhoods = [bool; NEIGHBOURHOODS];

/// A rule is in the range if it has every birth and survival of `min`, and none that `max` lacks.
#[derive(Clone, Copy, Debug)]
pub struct RuleRange {
    pub min: Rule,
    pub max: Rule,
}

impl Rule {
    /// Gives `None` unless this rule is plain and isotropic, on squares or in hexagonal notation.
    pub fn range_over(self, seen: &Neighbourhoods) -> Option<RuleRange> {
        let neighbours = match self.notation {
            RuleNotation::Counts(Neighbours::Hexagonal) => Neighbours::Hexagonal,
            _ => Neighbours::Moore,
        };
        let class = |it: usize| (it & CENTRE, neighbours.alive_in(it), neighbours.letter(it));
        let classes = |wanted: &dyn Fn(usize) -> bool| {
            HashSet::<_>::from_iter((0..NEIGHBOURHOODS).filter(|&it| wanted(it)).map(class))
        };
        let living = classes(&|cells| self.next(cells));
        let dying = classes(&|cells| !self.next(cells));
        let seen = classes(&|cells| seen[cells]);
        let with_the_rest = |lives: bool| {
            Self::tabulated(RuleNotation::Counts(neighbours), |cells| {
                if seen.contains(&class(cells)) { self.next(cells) } else { lives }
            })
        };
        (self.is_plain() && living.is_disjoint(&dying))
            .then(|| RuleRange { min: with_the_rest(false), max: with_the_rest(true) })
    }
}
