//! What reading yields: cells, and all that their input said about them.

use anyhow::Result;

use super::limits::GENERATION_BOUND;
use super::lines::excerpt;
use super::places::Places;
use super::{Credits, Notation, Place};
use crate::world::{Budget, Cells, Generation, Point, Rect, Rule, RuleString, Size, Space};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    /// Text as LifeWiki publishes it, under its credits. It is read as any other text.
    Cells,
    Rle,
    Life105,
    Life106,
    Macrocell,
    Pbm,
    Apgcode,
}

#[derive(Clone, Copy, Debug)]
pub struct ReadOptions {
    /// A character to read as a live cell, whatever it usually means.
    pub alive: Option<char>,
    /// Likewise for a dead cell.
    pub dead: Option<char>,
    /// The format, if it is not to be told from the content.
    pub from: Option<Format>,
    /// Another rule will be run, so the input's own need not be one that we know.
    pub rule_overridden: bool,
    pub budget: Budget,
}

#[derive(Debug)]
pub struct Document {
    pub format: Format,
    /// If the space is finite, in that grid's coordinates, though they may stick out of it.
    pub cells: Cells,
    pub rule: Option<Rule>,
    pub space: Option<Space>,
    /// The input's rows, or else its header's size, in the coordinates of the cells.
    pub frame: Option<Rect>,
    pub generation: Generation,
    pub credits: Credits,
    pub notation: Notation,
    pub heading: Option<Heading>,
    /// Another grid comes before or after this one in the same input.
    pub in_stream: bool,
    /// It opens with a `!` comment other than `!generation`, as `.cells` files do.
    pub opens_with_comment: bool,
    /// How doubtful input was read, each with its line.
    pub notes: Vec<String>,
    /// Where the cells of a text grid stand in its input.
    pub places: Places,
}

/// The line `!generation N[, label]` above a grid.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Heading {
    /// A seed, as `seed 7`, or a file's name.
    pub label: Option<String>,
}

/// In LifeHistory and its kin this state kills its neighbours, so it is more than a mark.
pub const BOUNDARY: u32 = 6;
pub const BOUNDARY_NOTE: &str = "cells of state 6 (F) were read as dead; in Golly they kill their neighbours, so the outcome may differ";

/// What the lines around a pattern's cells have said so far.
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

impl Document {
    /// Cells of which nothing more is known.
    pub fn new(format: Format, cells: Cells) -> Self {
        Declarations::default().about(format, cells)
    }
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
        Document {
            format,
            cells,
            rule,
            space,
            frame: None,
            generation,
            credits,
            notation: Notation::default(),
            heading: None,
            in_stream: false,
            opens_with_comment: false,
            notes,
            places: Places::default(),
        }
    }
}

/// A generation as files write it, perhaps with commas.
pub fn generation(digits: &str, place: Place) -> Result<Generation> {
    digits.replace(',', "").parse().ok().filter(|&it| it < GENERATION_BOUND).ok_or_else(|| {
        place.error(format_args!(
            "found the generation {}; write a whole number from 0 and below 2^127",
            excerpt(digits.as_bytes())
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
