//! Reduces a History or Super pattern to its odd states, which are the live cells, and its
//! boundaries.

use std::ops::Deref;

use super::Pattern;
use crate::rule::{BOUNDARY, MarkRole};
use crate::world::{Cells, Combination, Layer, Stop, Tree};

/// A pattern that is either borrowed as it is, or copied with some of its marks removed.
pub enum PatternView<'a> {
    Whole(&'a Pattern),
    Reduced(Box<Pattern>),
}

impl Deref for PatternView<'_> {
    type Target = Pattern;

    fn deref(&self) -> &Pattern {
        match self {
            Self::Whole(pattern) => pattern,
            Self::Reduced(pattern) => pattern,
        }
    }
}

impl Pattern {
    /// The cells that count, under their own rule. With boundaries, these would not run the same.
    pub fn counted(&self) -> Result<PatternView<'_>, Stop> {
        if !self.rule.hides_marks() {
            return Ok(PatternView::Whole(self));
        }
        let cells = self.cells.odd_states()?;
        Ok(PatternView::Reduced(Self { cells, rule: self.rule.counted(), ..*self }.into()))
    }

    /// Drops marks that neither count nor act on the odd states, so that the engines and the proofs
    /// for two states apply. A pattern with boundaries keeps all its marks.
    pub fn without_idle_marks(self) -> Result<Self, Stop> {
        if !self.rule.hides_marks() || self.has_boundaries()? {
            return Ok(self);
        }
        Ok(Self { cells: self.cells.odd_states()?, rule: self.rule.counted(), ..self })
    }

    /// Whether the pattern has a boundary cell of History or Super.
    pub fn has_boundaries(&self) -> Result<bool, Stop> {
        Ok(self.cells.in_state(BOUNDARY)?.summary().population > 0)
    }

    /// The live cells in state 1 and the boundaries, under a rule that leaves no other marks.
    pub fn with_marks_erased(&self) -> Result<Self, Stop> {
        let boundaries = self.cells.in_state(BOUNDARY)?;
        let mut layers =
            vec![combined(self.cells.odd_states()?.into_live(), &boundaries, Combination::Or)?];
        for place in 0..Cells::digits_for(self.rule.states()) {
            layers.push(match has_digit(BOUNDARY, place) {
                true => boundaries.try_clone()?,
                false => Layer::Tree(Tree::empty()),
            });
        }
        let rule = self.rule.with_mark_role(MarkRole::Erased);
        Ok(Self { cells: Cells::of_layers(layers), rule, ..*self })
    }
}

impl Cells {
    /// The cells of odd states, each in state 1.
    pub fn odd_states(&self) -> Result<Self, Stop> {
        let live = self.live().try_clone()?;
        Ok(Self::from(match self.digits().first() {
            Some(even) => combined(live, even, Combination::Remove)?,
            None => live,
        }))
    }

    /// The cells in one state above 0.
    fn in_state(&self, state: u8) -> Result<Layer, Stop> {
        if self.digits().len() < Self::digits_for(u16::from(state) + 1) {
            return Ok(Layer::Tree(Tree::empty()));
        }
        let mut found = self.live().try_clone()?;
        for (place, digit) in self.digits().iter().enumerate() {
            let without_digit = combined(found.try_clone()?, digit, Combination::Remove)?;
            found = match has_digit(state, place) {
                true => combined(found, &without_digit, Combination::Remove)?,
                false => without_digit,
            };
        }
        Ok(found)
    }
}

/// Whether a cell in this state is set in that layer of digits.
fn has_digit(state: u8, place: usize) -> bool {
    (state - 1) >> place & 1 == 1
}

fn combined(mut layer: Layer, other: &Layer, how: Combination) -> Result<Layer, Stop> {
    if let Some(live) = other.summary().live_box {
        layer.combine(other.view(live), live.corner, how)?;
    }
    Ok(layer)
}
