//! The kinds of rule that one table of 512 entries cannot hold, and what they do to a cell.

use std::collections::HashSet;
use std::hash::Hash;
use std::sync::{LazyLock, Mutex, PoisonError};

use super::marks::erased;
use super::{Larger, MarkRole, Marks, Rule, RuleFile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// The rule has two states, and the table defines it completely.
    Plain,
    /// The table applies to cells in state 1. A cell that dies passes through all the higher
    /// states.
    Generations,
    /// The table applies to the odd states, which are alive. The state also carries the cell's
    /// mark.
    Marked(Marks, MarkRole),
    Larger(&'static Larger),
    File(&'static RuleFile),
}

impl Rule {
    /// The next state of the middle one of these cells, in reading order. Larger than Life looks
    /// further, and has its own `next`.
    #[inline(always)]
    pub fn next_state(&self, nine: [u8; 9]) -> u8 {
        let lives = |counts: fn(u8) -> bool| {
            self.next(nine.iter().fold(0, |cells, &state| 2 * cells + usize::from(counts(state))))
        };
        match self.family {
            Family::Plain | Family::Generations => {
                decay(nine[4], lives(|state| state == 1), self.states)
            }
            Family::Marked(marks, role) => {
                let next = marks.next(nine, self.neighbours(), lives(|state| state % 2 == 1));
                if role == MarkRole::Erased { erased(next) } else { next }
            }
            Family::File(file) => file.diagram.next(nine),
            Family::Larger(_) => unreachable!("nine cells are too few for Larger than Life"),
        }
    }
}

/// The next state of a cell that ages once it has died. `lives` says whether it is born or survives.
#[inline(always)]
pub fn decay(state: u8, lives: bool, states: u16) -> u8 {
    let older = if state == 0 || state == (states - 1) as u8 { 0 } else { state.wrapping_add(1) };
    if lives && state <= 1 { 1 } else { older }
}

/// Keeps each distinct value once and for ever, so that a `Rule` can be copied freely.
pub struct Interner<T: 'static>(LazyLock<Mutex<HashSet<&'static T>>>);

impl<T: Eq + Hash> Interner<T> {
    pub const fn new() -> Self {
        Self(LazyLock::new(Mutex::default))
    }

    pub fn keep(&self, value: T) -> &'static T {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        all.get(&value).copied().unwrap_or_else(|| {
            let kept = &*Box::leak(Box::new(value));
            all.insert(kept);
            kept
        })
    }
}
