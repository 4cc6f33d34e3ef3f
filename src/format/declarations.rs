//! Collects what a file declares around its cells: the rule, the space, the generation and the
//! credits. Every reader fills one in, and then turns it into a `Document`.

use anyhow::Result;

use super::cell_places::CellPlaces;
use super::limits::GENERATION_BOUND;
use super::lines::quoted;
use super::rule_file::WantedRule;
use super::{Credits, Document, Format, Notation, Place, ReadOptions};
use crate::world::{Cells, Generation, Point, Rect, Rule, RuleChoice, RuleString, Size, Space};

/// In LifeHistory and similar rules, this state kills its neighbours. The others only mark cells.
const BOUNDARY: u32 = 6;
const BOUNDARY_NOTE: &str = "cells of state 6 (F) were read as dead; in Golly they kill their neighbours, so the outcome may differ; keep them with --keep-states";

#[derive(Default)]
pub struct Declarations {
    pub rule: Option<Rule>,
    pub space: Option<Space>,
    /// The rule is one such as LifeHistory, and only its odd states are read, as the live cells.
    pub drops_marks: bool,
    has_lost_marks: bool,
    /// It names a rule that we do not know yet, and perhaps never will.
    has_unknown_rule: bool,
    pub wanted_rule: Option<WantedRule>,
    highest_state: Option<(u32, Place)>,
    pub generation: Generation,
    pub credits: Credits,
    pub notes: Vec<String>,
    first_boundary: Option<Place>,
}

impl Declarations {
    /// Sets the rule, and the space if the rule has a suffix. This replaces an earlier rule.
    pub fn take_rule(&mut self, text: &str, place: Place, options: ReadOptions) -> Result<()> {
        let space = match RuleString::space_of(text) {
            Ok(space) => space,
            Err(_) if options.rule_overridden && options.has_size => Space::Plane,
            Err(refusal) => return Err(place.error(refusal)),
        };
        self.space = Some(space).filter(|&space| space != Space::Plane);
        let parsed = text.parse::<RuleString>();
        self.drops_marks =
            !options.keeps_states && parsed.as_ref().is_ok_and(|it| it.marks.is_some());
        let built_in = parsed.map(|RuleString { rule, marks, .. }| {
            RuleChoice { rule, space: None, marks }.rule(options.keeps_states)
        });
        self.rule = built_in.as_ref().ok().copied();
        self.has_unknown_rule = built_in.is_err();
        self.wanted_rule = match (RuleString::file_name_in(text), built_in) {
            _ if options.rule_overridden => None,
            (Some(name), built_in) => Some(WantedRule::new(name, place, built_in)),
            (None, Ok(_)) => None,
            (None, Err(refusal)) => return Err(place.error(refusal)),
        };
        Ok(())
    }

    /// How many states the cells may have, as far as is known yet.
    pub fn most_states(&self, options: ReadOptions) -> u16 {
        let own = self.rule.map_or(if self.has_unknown_rule { 256 } else { 2 }, Rule::states);
        if self.drops_marks { 2 } else { options.states.unwrap_or(own) }
    }

    /// The state that a cell is read in, which the file gives in this one.
    #[inline]
    pub fn state(
        &mut self,
        state: u32,
        options: ReadOptions,
        place: impl Fn() -> Place,
    ) -> Result<u8> {
        if self.drops_marks {
            if state == BOUNDARY {
                self.first_boundary.get_or_insert_with(place);
            }
            self.has_lost_marks |= state > 1;
            return Ok(state as u8 % 2);
        } else if state > self.highest_state.map_or(1, |(highest, _)| highest) {
            // A rule file may yet replace a built-in rule, so the `Reader` checks against that.
            let states = if self.wanted_rule.is_some() { 256 } else { self.most_states(options) };
            check_state(states, *self.highest_state.insert((state, place())))?;
        }
        Ok(state as u8)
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
            wanted_rule: self.wanted_rule,
            highest_state: self.highest_state,
            has_lost_marks: self.has_lost_marks,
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

/// Refuses a state that a rule of so many lacks.
pub fn check_state(states: u16, (state, place): (u32, Place)) -> Result<()> {
    if state < states.into() {
        return Ok(());
    }
    Err(place.error(format_args!(
        "found state {state}, and the rule has only the states 0 to {}; name a rule with more, such as LifeHistory or a Generations rule",
        states - 1,
    )))
}

/// Whether these bytes are a rule string that needs no rule file.
pub fn is_rule(text: &[u8]) -> bool {
    str::from_utf8(text).is_ok_and(|text| text.parse::<RuleString>().is_ok())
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
        Space::Plane | Space::Tube(_) => Point::ORIGIN,
        Space::Finite(size, _) => size.centring(Size::default()),
    }
}
