//! Interprets the lines above the rows: comments, titles, headings, rulers and the size.

use super::size::StatedSize;
use crate::format::text::classify::{Class, ClassifiedLine, PrintedHeading};
use crate::world::Place;

/// How a line above the rows is treated.
#[derive(Clone, Copy)]
pub enum HeadRole {
    Comment,
    Heading {
        heading: PrintedHeading,
        is_comment: bool,
    },
    /// The line is skipped, with a note.
    Title,
    Blank,
    /// The planner has already used the line, as it does a size, so the reader need not interpret
    /// it.
    Other,
    /// The line is part of the drawing around the rows, as a ruler is.
    Drawing,
}

#[derive(Default)]
pub struct Head {
    pub roles: Vec<HeadRole>,
    pub size: StatedSize,
}

impl Head {
    /// Takes all these lines to lie above the rows.
    pub fn of<'a>(lines: impl IntoIterator<Item = &'a ClassifiedLine>) -> Self {
        let mut head = Self::default();
        lines.into_iter().for_each(|line| head.add(line));
        head
    }

    pub fn add(&mut self, line: &ClassifiedLine) {
        self.roles.push(match line.class {
            Class::Comment | Class::PatternStart => HeadRole::Comment,
            Class::Heading { heading, is_comment } => HeadRole::Heading { heading, is_comment },
            Class::Numbers(numbers) => {
                self.size.add_numbers(numbers.first(), line.place);
                HeadRole::Other
            }
            Class::Sides(sides) => {
                self.size.add_sides(sides, line.place);
                HeadRole::Other
            }
            Class::Prose(_) | Class::Brackets { .. } => HeadRole::Title,
            Class::Row if line.is_word => HeadRole::Title,
            Class::Row if line.may_be_hash_comment => HeadRole::Comment,
            Class::Blank => HeadRole::Blank,
            Class::Axes | Class::Underline | Class::Row => HeadRole::Other,
            Class::PageBreak | Class::Ruler(_) => HeadRole::Drawing,
        });
    }

    /// The place of the first number that has no name.
    pub fn first_number(&self) -> Option<Place> {
        self.size.numbers.first().map(|&(_, place)| place)
    }
}

/// Whether this line, if it comes before the first row, can be neither a row nor part of a list.
pub fn is_above_any_body(line: &ClassifiedLine) -> bool {
    match line.class {
        Class::Numbers(_) | Class::Ruler(_) => false,
        Class::Row => line.may_be_hash_comment || line.has_only_separators(),
        Class::Prose(prose) => prose.fields != Some(2),
        _ => true,
    }
}
