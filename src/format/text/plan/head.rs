//! The lines above the rows: comments, titles, headings, rulers and the size.

use super::size::StatedSize;
use crate::format::text::classify::{Class, ClassifiedLine, PrintedHeading};
use crate::world::Place;

/// What one of those lines is taken for.
#[derive(Clone, Copy)]
pub enum HeadRole {
    Comment,
    Heading {
        heading: PrintedHeading,
        is_comment: bool,
    },
    /// It is skipped, with a note.
    Title,
    Blank,
    /// It has said what it has to say, as a size has.
    Other,
    /// It belongs to the drawing of the rows, as a ruler does.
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

/// Whether a line lies above the rows of any grid or list, if no row has come yet.
pub fn is_above_any_body(line: &ClassifiedLine) -> bool {
    match line.class {
        Class::Numbers(_) | Class::Ruler(_) => false,
        Class::Row => line.may_be_hash_comment || line.has_only_separators(),
        Class::Prose(prose) => prose.fields != Some(2),
        _ => true,
    }
}
