//! Says what one line looks like, with no regard to the lines around it.
//!
//! Some lines can be read in two ways: `10 10` may be a size, a live cell or a row. So a line has a
//! `Class`, which is the most particular thing that it looks like, and also its measurements as a
//! row. The planner chooses between them.

mod heading;
mod numbers;
mod prose;
mod row;
mod symbol_table;

pub use self::heading::PrintedHeading;
pub use self::numbers::{Numbers, Ruler, Sides, whole_number};
pub use self::row::Row;
pub use self::symbol_table::{SymbolSet, SymbolTable};
use super::brackets;
use super::token::{Cut, Label};
use crate::format::input::{self, character_count};
use crate::format::line_kind::{CommentKind, PAGE_BREAK, without_indent_or_quote};
use crate::format::{Place, ReadOptions};

#[derive(Clone, Copy)]
pub enum Class {
    Blank,
    /// A new screen, a fence, or the top or bottom of a drawn border.
    PageBreak,
    Comment,
    /// `!generation` or `!Name:`, which starts a pattern in any format.
    PatternStart,
    /// The line that a program prints above each generation.
    Heading {
        heading: PrintedHeading,
        is_comment: bool,
    },
    /// The sides of the grid by name, as in `rows = 4`.
    Sides(Sides),
    /// The names of the two columns of a list of cells, as in `x,y`.
    Axes {
        is_y_first: bool,
    },
    Numbers(Numbers),
    Ruler(Ruler),
    /// A line of dashes or the like, as under a title.
    Underline,
    /// It opens brackets. A flat value with a name, as in `size = (3, 4)`, may be only a title.
    Brackets {
        may_be_title: bool,
    },
    /// Words. If they may be a row with a word in place of some cell, this is its number of fields.
    Prose {
        fields: Option<u32>,
    },
    /// Cells, perhaps with typos among them.
    Row,
}

/// A line's measurements as a row, under each way of cutting it that gives a row.
#[derive(Clone, Copy, Default)]
pub struct Cuts([Option<Row>; 3]);

impl Cuts {
    fn of(text: &[u8], table: &mut SymbolTable) -> Self {
        let characters = Row::measure(text, Cut::Characters, table);
        let words = match characters {
            Some(row) if !row.cells_touch() => Some(row),
            _ => Row::measure(text, Cut::Words, table),
        };
        let has_wide_cells = table.alphabet.cell_width() > 1;
        let named = has_wide_cells.then(|| Row::measure(text, Cut::Named, table)).flatten();
        Self([characters, words, named])
    }

    pub fn by(&self, cut: Cut) -> Option<&Row> {
        self.0[cut as usize].as_ref()
    }

    /// A cut under which every symbol is among these.
    pub fn within(&self, symbols: SymbolSet) -> Option<&Row> {
        self.0.iter().flatten().find(|row| symbols.covers(row.symbols))
    }
}

pub struct Line {
    pub place: Place,
    pub class: Class,
    pub cuts: Cuts,
    /// The number that it opens with, and the rest of it as a row.
    pub labelled: Option<Box<(Label, Cuts)>>,
    /// In characters: the blanks before the first mark, the end of the last mark, and the whole.
    pub indent: u32,
    pub reach: u32,
    pub length: u32,
    /// It starts with `#`, and is a comment unless the grid is drawn with that character.
    pub may_be_hash_comment: bool,
    /// Whether the characters come in equal pairs, from the first one and from the second.
    pub is_doubled: [bool; 2],
}

impl Line {
    pub fn classify(
        line: input::Line,
        place: Place,
        options: ReadOptions,
        table: &mut SymbolTable,
    ) -> Self {
        let text = if line.is_cut { without_last_word(line.text) } else { line.text };
        let length = character_count(text) as u32;
        let mut classified = Self {
            place,
            class: Class::Row,
            cuts: Cuts::default(),
            labelled: None,
            indent: (text.len() - text.trim_ascii_start().len()) as u32,
            reach: length - (text.len() - text.trim_ascii_end().len()) as u32,
            length,
            may_be_hash_comment: false,
            is_doubled: [false; 2],
        };
        if let Some(class) = class_without_cells(text) {
            return Self { class, ..classified };
        }
        classified.cuts = Cuts::of(text, table);
        classified.is_doubled = doubling(text);
        classified.labelled = Label::of(text).map(|label| {
            let rest = text[label.end..].trim_ascii_end();
            Box::new((label, Cuts::of(rest.strip_suffix(b"|").unwrap_or(rest), table)))
        });
        let row = classified.cuts.within(table.cells());
        classified.may_be_hash_comment = without_indent_or_quote(text).starts_with(b"#")
            && row.is_none_or(|row| row.symbols.len() == 1)
            && !text.iter().any(|byte| b",;".contains(byte));
        classified.class = match row {
            Some(row) => class_of_cells(text, row),
            None => class_of_words(text, line.is_cut, options, table),
        };
        classified
    }

    /// Whether this may be a row or a line of a list, whatever the rest of the grid is like.
    pub fn may_hold_cells(&self) -> bool {
        match self.class {
            Class::Row => !self.has_only_separators(),
            Class::Brackets { .. } | Class::Numbers(_) | Class::Ruler(_) => true,
            Class::Prose { .. } => self.labelled.as_ref().is_some_and(|it| it.0.is_marked),
            _ => false,
        }
    }

    /// Whether it is what a spreadsheet saves for an empty row, as `,,,` is.
    pub fn has_only_separators(&self) -> bool {
        self.cuts.by(Cut::Characters).is_some_and(|row| row.cells == 0)
    }

    pub fn is_lone_number(&self) -> bool {
        matches!(self.class, Class::Numbers(Numbers { count: 1, is_inset: false, .. }))
    }
}

/// The class of a line that could never be a row of symbols.
fn class_without_cells(text: &[u8]) -> Option<Class> {
    Some(match CommentKind::of(text) {
        Some(comment) if comment.opens_a_grid() => Class::PatternStart,
        Some(_) => comment_class(text),
        None if text == PAGE_BREAK => Class::PageBreak,
        None if text.iter().all(|&byte| byte == b' ') => Class::Blank,
        None => return None,
    })
}

fn comment_class(text: &[u8]) -> Class {
    PrintedHeading::of(text)
        .map_or(Class::Comment, |heading| Class::Heading { heading, is_comment: true })
}

/// The class of a line whose symbols could all be cells.
fn class_of_cells(text: &[u8], row: &Row) -> Class {
    /// A longer line of cells is no size and no part of a list.
    const MOST_NUMBERS: u32 = 8;
    let is_one_word =
        row.cells == 1 && text.iter().filter(|it| it.is_ascii_alphabetic()).count() > 1;
    if let Some(ruler) = Ruler::of(text) {
        Class::Ruler(ruler)
    } else if row.cells - row.touching <= MOST_NUMBERS
        && let Some(numbers) = Numbers::of(text)
    {
        Class::Numbers(numbers)
    } else if is_one_word && !text.contains(&b'+') {
        Class::Prose { fields: Some(1) }
    } else {
        Class::Row
    }
}

/// The class of a line that has some symbol which is no cell.
fn class_of_words(text: &[u8], is_cut: bool, options: ReadOptions, table: &SymbolTable) -> Class {
    if brackets::opens(text, options) {
        return Class::Brackets { may_be_title: prose::is_named_value(text) };
    } else if prose::is_hash_comment(text, &table.alphabet) {
        return comment_class(text);
    } else if let Some(ruler) = Ruler::of(text) {
        return Class::Ruler(ruler);
    } else if let Some(numbers) = Numbers::of(text) {
        return Class::Numbers(numbers);
    } else if is_cut {
        return Class::Row;
    }
    let heading =
        || PrintedHeading::of(text).map(|heading| Class::Heading { heading, is_comment: false });
    Sides::of(text)
        .map(Class::Sides)
        .or_else(|| numbers::is_y_first(text).map(|is_y_first| Class::Axes { is_y_first }))
        .or_else(heading)
        .or_else(|| prose::is_underline(text).then_some(Class::Underline))
        .or_else(|| prose::class(text, &table.alphabet))
        .unwrap_or(Class::Row)
}

/// As much of a line that was cut short as can be measured without the rest.
fn without_last_word(text: &[u8]) -> &[u8] {
    let last_gap = text.iter().rposition(|byte| b" \t,;".contains(byte));
    last_gap.map_or(text, |at| &text[..=at])
}

fn doubling(text: &[u8]) -> [bool; 2] {
    if text.is_ascii() {
        // Whole blocks are tested without a branch, since an empty row is doubled to its end.
        let is_doubled = |block: &[u8]| {
            block.as_chunks().0.iter().fold(true, |all, [left, right]| all & (left == right))
        };
        return [0, 1].map(|skip| text[skip..].chunks(64).all(is_doubled));
    }
    let text = String::from_utf8_lossy(text);
    [0, 1].map(|skip| {
        let characters = || text.chars().skip(skip);
        characters()
            .step_by(2)
            .zip(characters().skip(1).step_by(2))
            .all(|(left, right)| left == right)
    })
}
