//! What the lines around a pattern's cells have said so far.

use anyhow::Result;

use super::limits::GENERATION_BOUND;
use super::lines::quoted;
use super::{Credits, Document, Format, Place, ReadOptions};
use crate::world::{Cells, Generation, Point, Rule, RuleString, Size, Space};

/// In LifeHistory and its kin this state kills its neighbours, so it is more than a mark.
pub const BOUNDARY: u32 = 6;
pub const BOUNDARY_NOTE: &str = "cells of state 6 (F) were read as dead; in Golly they kill their neighbours, so the outcome may differ";

#[derive(Default)]
pub struct Declarations {
    pub rule: Option<Rule>,
    pub space: Option<Space>,
    /// The rule is one such as LifeHistory, whose odd states are the live cells.
    pub marked: bool,
    pub generation: Generation,
    pub credits: Credits,
    pub notes: Vec<String>,
}

impl Declarations {
    /// Takes a rule with any suffix, in place of an earlier one.
    pub fn take_rule(&mut self, text: &str, place: Place, options: ReadOptions) -> Result<()> {
        let (rule, grid, marked) = match text.parse::<RuleString>() {
            Ok(RuleString { rule, grid, marked }) => (Some(rule), grid, marked),
            Err(refusal) if !options.rule_overridden => return Err(place.error(refusal)),
            Err(_) => {
                let suffix = text.find(':').map_or("", |colon| &text[colon..]);
                let stand_in = format!("{}{suffix}", Rule::LIFE).parse::<RuleString>().ok();
                if stand_in.is_none() {
                    self.note(
                        place,
                        format_args!("the space {suffix:?} was left out with its rule"),
                    );
                }
                (None, stand_in.and_then(|it| it.grid), false)
            }
        };
        (self.rule, self.marked) = (rule, marked);
        self.space = grid.map(|(size, topology)| Space::Finite(size, topology));
        Ok(())
    }

    pub fn note(&mut self, place: Place, note: impl std::fmt::Display) {
        self.notes.push(format!("line {}: {note}", place.line));
    }

    /// Where the file's (0,0) lies among our coordinates.
    pub fn origin(&self) -> Point {
        golly_origin(self.space.unwrap_or(Space::Plane))
    }

    pub fn about(self, format: Format, cells: Cells) -> Document {
        let Self { rule, space, generation, credits, notes, .. } = self;
        Document { rule, space, generation, credits, notes, ..Document::new(format, cells) }
    }
}

/// A generation as files write it, perhaps with commas.
pub fn generation(digits: &str, place: Place) -> Result<Generation> {
    digits.replace(',', "").parse().ok().filter(|&it| it < GENERATION_BOUND).ok_or_else(|| {
        place.error(format_args!(
            "found the generation {}; write a whole number from 0 and below 2^127",
            quoted(digits.as_bytes())
        ))
    })
}

/// The cell that Golly calls (0,0): in a finite grid, the middle one.
pub fn golly_origin(space: Space) -> Point {
    match space {
        Space::Plane => Point::ORIGIN,
        Space::Finite(size, _) => size.centring(Size::default()),
    }
}
