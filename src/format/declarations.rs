//! Collects what a file declares around its cells: the rule, the space, the generation and the
//! credits. Every reader fills one in, and then turns it into a `Document`.

use anyhow::Result;

use super::cell_places::CellPlaces;
use super::limits::GENERATION_BOUND;
use super::lines::quoted;
use super::{Credits, Document, Format, Notation, Place, ReadOptions};
use crate::world::{Cells, Generation, Point, Rect, Rule, RuleString, Size, Space};

/// In LifeHistory and similar rules, this state kills its neighbours. The others only mark cells.
const BOUNDARY: u32 = 6;
const BOUNDARY_NOTE: &str = "cells of state 6 (F) were read as dead; in Golly they kill their neighbours, so the outcome may differ";

#[derive(Default)]
pub struct Declarations {
    pub rule: Option<Rule>,
    pub space: Option<Space>,
    /// The rule is one such as LifeHistory, whose odd states are the live cells.
    pub marked: bool,
    pub generation: Generation,
    pub credits: Credits,
    pub notes: Vec<String>,
    first_boundary: Option<Place>,
}

impl Declarations {
    /// Sets the rule, and the space if the rule has a suffix. This replaces an earlier rule.
    pub fn take_rule(&mut self, text: &str, place: Place, options: ReadOptions) -> Result<()> {
        let (rule, grid, marked) = match text.parse::<RuleString>() {
            Ok(RuleString { rule, grid, marked }) => (Some(rule), grid, marked),
            Err(refusal) if !options.rule_overridden => return Err(place.error(refusal)),
            Err(_) => {
                let suffix = text.find(':').map_or("", |colon| &text[colon..]);
                let with_life = format!("{}{suffix}", Rule::LIFE).parse::<RuleString>().ok();
                if with_life.is_none() {
                    let note = format!("the space {suffix:?} was left out with its rule");
                    self.note(place, note);
                }
                (None, with_life.and_then(|it| it.grid), false)
            }
        };
        (self.rule, self.marked) = (rule, marked);
        self.space = grid.map(|(size, topology)| Space::Finite(size, topology));
        Ok(())
    }

    /// Whether a cell of this state, met at this place, is read as alive.
    pub fn is_alive(&mut self, state: u32, place: Place) -> bool {
        if state == BOUNDARY {
            self.first_boundary.get_or_insert(place);
        }
        state % 2 == 1
    }

    pub fn note(&mut self, place: Place, note: impl std::fmt::Display) {
        self.notes.push(format!("line {}: {note}", place.line));
    }

    /// Where the file's (0,0) lies among our coordinates.
    pub fn origin(&self) -> Point {
        golly_origin(self.space.unwrap_or(Space::Plane))
    }

    pub fn into_document(mut self, format: Format, cells: Cells) -> Document {
        if let Some(place) = self.first_boundary {
            self.note(place, BOUNDARY_NOTE);
        }
        Document {
            format,
            cells,
            rule: self.rule,
            space: self.space,
            frame: None,
            generation: self.generation,
            credits: self.credits,
            notation: Notation::default(),
            heading: None,
            in_stream: false,
            opens_with_comment: false,
            notes: self.notes,
            doubt: None,
            may_be_wider: false,
            places: CellPlaces::default(),
        }
    }
}

impl Document {
    /// A text grid that says nothing but its cells.
    pub fn of_grid(cells: Cells, size: Size) -> Self {
        let frame = Some(Rect::new(Point::ORIGIN, size));
        Self { frame, ..Declarations::default().into_document(Format::Text, cells) }
    }
}

/// Parses a generation, which may have commas between its digits.
pub fn parse_generation(digits: &str, place: Place) -> Result<Generation> {
    digits.replace(',', "").parse().ok().filter(|&it| it < GENERATION_BOUND).ok_or_else(|| {
        place.error(format_args!(
            "found the generation {}; write a whole number from 0 and below 2^127",
            quoted(digits.as_bytes())
        ))
    })
}

/// The cell that Golly calls (0,0). In a finite grid it is the middle one.
pub fn golly_origin(space: Space) -> Point {
    match space {
        Space::Plane => Point::ORIGIN,
        Space::Finite(size, _) => size.centring(Size::default()),
    }
}
