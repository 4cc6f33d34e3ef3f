//! Collects what a file declares around its cells: the rule, the space, the generation and the
//! credits. Every reader fills one in, and then turns it into a `Document`.

use anyhow::Result;

use super::cell_places::CellPlaces;
use super::limits::GENERATION_BOUND;
use super::rule_file::WantedRule;
use super::{Annotations, Credits, Document, Format, Notation, ReadOptions};
use crate::pattern::Generation;
use crate::rule::{Marks, Rule, RuleString};
use crate::world::{Cells, Place, Point, Rect, Size, Space, quoted};

#[derive(Default)]
pub struct Declarations {
    pub rule: Option<Rule>,
    pub space: Option<Space>,
    /// The rule has marks and another will be run that has none, so only the odd states are read.
    pub drops_marks: bool,
    /// The file names a rule that has not been found yet, and may not exist.
    has_unknown_rule: bool,
    pub wanted_rule: Option<WantedRule>,
    highest_state: Option<(u32, Place)>,
    pub generation: Generation,
    pub credits: Credits,
    pub annotations: Annotations,
    pub notes: Vec<String>,
}

impl Declarations {
    /// Sets the rule, and the space if the rule has a suffix. This replaces an earlier rule.
    pub fn take_rule(&mut self, text: &str, place: Place, options: ReadOptions) -> Result<()> {
        let space = match RuleString::space_of(text) {
            Ok(space) => space,
            Err(_) if options.rule_overridden && options.known_sizes().next().is_some() => {
                Space::Plane
            }
            Err(refusal) => return Err(place.error(refusal)),
        };
        self.space = Some(space).filter(|&space| space != Space::Plane);
        let built_in =
            text.parse().map(|it: RuleString| it.rule.counting_marks_if(options.keeps_states));
        self.rule = built_in.as_ref().ok().copied();
        let has_no_use_for_marks = options.marks.is_none()
            && options.states.is_some_and(|states| states == 2 || !options.keeps_states);
        self.drops_marks = has_no_use_for_marks && self.rule.and_then(Rule::marks).is_some();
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
        if self.drops_marks {
            2
        } else {
            options.marks.map(Marks::states).or(options.states).unwrap_or(own)
        }
    }

    /// Converts a state as the file gives it to the state that is stored.
    #[inline]
    pub fn state(
        &mut self,
        state: u32,
        options: ReadOptions,
        place: impl Fn() -> Place,
    ) -> Result<u8> {
        if self.drops_marks {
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

    pub fn into_document(self, format: Format, cells: Cells) -> Document {
        Document {
            format,
            cells,
            rule: self.rule,
            wanted_rule: self.wanted_rule,
            highest_state: self.highest_state,
            space: self.space,
            frame: None,
            generation: self.generation,
            credits: self.credits,
            notation: Notation::default(),
            heading: None,
            in_stream: false,
            opens_with_comment: false,
            notes: self.notes,
            annotations: self.annotations,
            places: CellPlaces::default(),
        }
    }
}

impl Document {
    /// Makes the document for a text grid that declares nothing besides its cells.
    pub fn of_grid(cells: Cells, size: Size) -> Self {
        let frame = Some(Rect::new(Point::ORIGIN, size));
        Self { frame, ..Declarations::default().into_document(Format::Text, cells) }
    }
}

/// Refuses a state that is too high for a rule with this many states.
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
