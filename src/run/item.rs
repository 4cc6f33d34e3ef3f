//! One grid on its way to a job, with what is known of it and the messages about it.

use anyhow::Result;

use super::origin::Origin;
use super::reporter::{Audience, Reporter};
use crate::format::{Heading, Style};
use crate::pattern::{Pattern, Surroundings};
use crate::rule::Rule;
use crate::view::Value;
use crate::world::{Space, Stop};

const NO_ROOM_HINT: &str = "the live cells touch every edge, so the pattern has no room to move; \
    give it some with --size WxH or --infinite, or keep the edges with --bounded";

pub struct Item {
    pub pattern: Pattern,
    pub provenance: Provenance,
}

/// What is known of a grid besides its cells.
#[derive(Clone)]
pub struct Provenance {
    pub origin: Origin,
    /// How it was written, but with any characters that were asked for.
    pub style: Style,
    pub rule: Rule,
    pub surroundings: Surroundings,
    pub heading: Option<Heading>,
    /// Its input holds other grids too.
    pub in_stream: bool,
    /// The chance that a cell of a soup was alive.
    pub density: Option<f64>,
    /// The value that each range of a sweep has for this grid, by the name of its column.
    pub swept: Vec<(&'static str, Value<'static>)>,
}

/// One attempt to read a grid. It may be made on another thread, so its messages wait here.
pub struct InputAttempt {
    /// It is boxed because it is large, and is moved many times on its way.
    pub item: Result<Box<Item>>,
    pub(super) notes: Vec<String>,
    pub(super) no_room_hint: Option<Audience>,
}

pub type Entries = Box<dyn Iterator<Item = InputAttempt> + Send>;

impl Item {
    pub fn try_clone(&self) -> Result<Box<Self>, Stop> {
        Ok(Box::new(Self {
            pattern: self.pattern.try_clone()?,
            provenance: self.provenance.clone(),
        }))
    }
}

impl Provenance {
    /// This is for a grid that is no soup, and no part of a stream or a sweep.
    pub fn of(origin: Origin, style: Style, rule: Rule, surroundings: Surroundings) -> Self {
        Self {
            origin,
            style,
            rule,
            surroundings,
            heading: None,
            in_stream: false,
            density: None,
            swept: Vec::new(),
        }
    }

    /// Whether its input named a finite grid.
    pub fn declares_grid(&self) -> bool {
        matches!(self.surroundings.declared, Some(Space::Finite(..)))
    }

    /// The source and every swept value, with which the grid can be made again.
    pub fn recipe(&self) -> String {
        let values = self
            .swept
            .iter()
            .filter_map(|(name, value)| Some(format!(" {name}={}", value.text()?)));
        self.origin.source().into_owned() + &String::from_iter(values)
    }
}

impl InputAttempt {
    pub(super) fn of(item: Result<Box<Item>>) -> Self {
        Self { item, notes: Vec::new(), no_room_hint: None }
    }

    /// The attempts at the grids that a range makes of this one. The first has the messages.
    pub(super) fn swept<I>(self, variants: impl FnOnce(Box<Item>) -> I) -> Entries
    where
        I: Iterator<Item = Result<Box<Item>>> + Send + 'static,
    {
        let Self { item: Ok(item), mut notes, mut no_room_hint } = self else {
            return Box::new(std::iter::once(self));
        };
        Box::new(variants(item).map(move |item| Self {
            item,
            notes: std::mem::take(&mut notes),
            no_room_hint: no_room_hint.take(),
        }))
    }

    pub fn has_messages(&self) -> bool {
        !self.notes.is_empty() || self.no_room_hint.is_some()
    }

    /// Tells the user how the grid was read, and hands it over.
    pub fn report(self, reporter: &dyn Reporter) -> Result<Item> {
        self.notes.iter().for_each(|note| reporter.note(note));
        if let Some(audience) = self.no_room_hint {
            reporter.hint(audience, NO_ROOM_HINT);
        }
        self.item.map(|item| *item)
    }

    /// Roughly the memory that it holds.
    pub fn bytes(&self) -> u64 {
        let of_item = |item: &Item| {
            let Style { credits, annotations, .. } = &item.provenance.style;
            item.pattern.cells.bytes() as u64
                + (size_of::<Item>() + credits.bytes() + annotations.bytes()) as u64
        };
        size_of::<Self>() as u64 + self.item.as_deref().map_or(0, of_item)
    }
}
