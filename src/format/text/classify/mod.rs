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
pub use self::numbers::{Numbers, Ruler, Sides, names_y_first, whole_number};
pub use self::prose::Prose;
use self::row::Habit;
pub use self::row::Row;
pub use self::symbol_table::{SymbolSet, SymbolTable};
use super::brackets;
use super::symbols::Alphabet;
use super::token::{Cut, Label};
use crate::format::line_kind::{CommentKind, PAGE_BREAK, without_indent_or_quote};
use crate::format::{ReadOptions, input};
use crate::world::{Place, character_count, is_continuation};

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
    Axes,
    Numbers(Numbers),
    Ruler(Ruler),
    /// A line of dashes or the like, as under a title.
    Underline,
    /// The line opens brackets. A named flat value, such as `size = (3, 4)`, may be only a title.
    Brackets {
        may_be_title: bool,
    },
    Prose(Prose),
    /// Cells, perhaps with typos among them.
    Row,
}

/// A line's measurements as a row, under each way of cutting it that gives a row.
#[derive(Clone, Copy, Default)]
pub struct Cuts([Option<Row>; 3]);

impl Cuts {
    pub fn by(&self, cut: Cut) -> Option<&Row> {
        self.0[cut as usize].as_ref()
    }

    /// Returns the measurements under a cut that yields only these symbols, if there is such a cut.
    pub fn within(&self, symbols: SymbolSet) -> Option<&Row> {
        self.0.iter().flatten().find(|row| symbols.covers(row.symbols))
    }
}

pub struct ClassifiedLine {
    pub place: Place,
    pub class: Class,
    pub cuts: Cuts,
    /// The number at the start of the line, and the rest of the line measured as a row.
    pub labelled: Option<Box<(Label, Cuts)>>,
    /// These three count characters: the leading blanks, the line without its trailing blanks, and
    /// the whole line.
    pub indent: u32,
    pub reach: u32,
    pub length: u32,
    /// The line starts with `#`, so it is a comment unless the grid is drawn with that character.
    pub may_be_hash_comment: bool,
    /// The line is one word that could be a cell, such as `Alive`, but may also be a title.
    pub is_word: bool,
    /// The line repeats one character, so it may be a horizontal rule under a title.
    pub is_horizontal_rule: bool,
    /// The line says that each pair gives the row first, as `Cells (row, col):` does.
    pub names_y_first: bool,
    /// Whether the characters come in equal pairs, from the first one and from the second.
    pub is_doubled: [bool; 2],
}

/// Classifies lines, and numbers their symbols. What it remembers of earlier lines only saves time.
pub struct Classifier {
    options: ReadOptions,
    pub table: SymbolTable,
    habits: [Option<Habit>; 3],
    /// Counts consecutive lines that start with 0 or 1. After a few, those digits are taken for
    /// cells, not labels.
    low_labels: usize,
}

impl Classifier {
    pub fn new(options: ReadOptions) -> Self {
        let table = SymbolTable::new(Alphabet::of(options));
        Self { options, table, habits: [None; 3], low_labels: 0 }
    }

    pub fn classify(&mut self, line: input::Line, place: Place) -> ClassifiedLine {
        let text = if line.is_cut { without_last_word(line.text) } else { line.text };
        let plain = self.habits[0].as_ref().and_then(|habit| habit.measure_plain(text));
        let is_ascii = plain.is_some() || text.is_ascii();
        let length = if is_ascii { text.len() as u32 } else { character_count(text) as u32 };
        let mut classified = ClassifiedLine {
            place,
            class: Class::Row,
            cuts: Cuts::default(),
            labelled: None,
            indent: (text.len() - text.trim_ascii_start().len()) as u32,
            reach: length - (text.len() - text.trim_ascii_end().len()) as u32,
            length,
            may_be_hash_comment: false,
            is_word: false,
            is_horizontal_rule: false,
            names_y_first: false,
            is_doubled: [false; 2],
        };
        classified.is_horizontal_rule =
            text.len() > 2 && b"-_*#".contains(&text[0]) && text.iter().all(|&it| it == text[0]);
        // A plain row may still be another class if it has digits, `#` or the user's longer
        // symbols.
        if plain.is_some()
            && !b"#0123456789-".contains(&text[0])
            && self.table.alphabet.named == [None; 2]
        {
            classified.cuts.0[0] = plain;
            classified.is_doubled = doubling(text, true);
            return classified;
        } else if let Some(class) = class_without_cells(text) {
            self.low_labels = 0;
            classified.class = class;
            classified.names_y_first = names_y_first(text);
            return classified;
        }
        self.measure(text, plain, &mut classified.cuts);
        classified.is_doubled = doubling(text, is_ascii);
        classified.labelled = self.labelled(text);
        let row = classified.cuts.within(self.table.cells());
        classified.may_be_hash_comment = without_indent_or_quote(text).starts_with(b"#")
            && row.is_none_or(|row| {
                row.symbols.len() == 1 || matches!(text, [b'#', b' ', b'a'..=b'z', ..])
            })
            && !text.iter().any(|byte| b",;\t".contains(byte));
        classified.is_word = row.is_some_and(|row| {
            row.cells == 1 && text.iter().filter(|it| it.is_ascii_alphabetic()).count() > 1
        });
        classified.class = match row {
            Some(row) => class_of_cells(text, row, self.table.alphabet.states),
            None => class_of_words(text, line.is_cut, self.options, &self.table),
        };
        classified.names_y_first =
            matches!(classified.class, Class::Axes | Class::Prose(_) | Class::Comment)
                && names_y_first(text);
        classified
    }

    fn measure(
        &mut self,
        text: &[u8],
        plain: Option<Row>,
        Cuts([characters, words, named]): &mut Cuts,
    ) {
        let table = &mut self.table;
        let [by_characters, by_words, by_names] = &mut self.habits;
        *characters = plain.or_else(|| Row::measure(text, Cut::Characters, table, by_characters));
        let has_gaps = characters.is_some_and(|row| row.has_gaps());
        // Characters that are all cells make a word only if it is a number, such as `255` or `1.0`.
        let may_be_number = || {
            matches!(text.trim_ascii_start(), [b'0'..=b'9' | b'-' | b'"', ..])
                && (text.len() < 8 || text.contains(&b'.') || has_gaps)
        };
        *words = match characters {
            Some(row) if !row.cells_touch() => Some(*row),
            Some(row)
                if table.cells().covers(row.symbols)
                    && table.alphabet.named == [None; 2]
                    && !may_be_number() =>
            {
                None
            }
            _ => Row::measure(text, Cut::Words, table, by_words),
        };
        if table.alphabet.cell_width() > 1 {
            *named = Row::measure(text, Cut::Named, table, by_names);
        }
    }

    fn labelled(&mut self, text: &[u8]) -> Option<Box<(Label, Cuts)>> {
        const MOST_LOW_LABELS: usize = 4;
        let label = Label::of(text)?;
        self.low_labels =
            if label.number < 2 && !label.is_marked { self.low_labels + 1 } else { 0 };
        if self.low_labels > MOST_LOW_LABELS {
            return None;
        }
        let rest = text[label.end..].trim_ascii_end();
        let mut labelled = Box::new((label, Cuts::default()));
        self.measure(rest.strip_suffix(b"|").unwrap_or(rest), None, &mut labelled.1);
        Some(labelled)
    }
}

impl ClassifiedLine {
    /// Whether this may be a row or a line of a list, whatever the rest of the grid is like.
    pub fn may_hold_cells(&self) -> bool {
        match self.class {
            Class::Row => !self.has_only_separators(),
            Class::Brackets { .. } | Class::Numbers(_) | Class::Ruler(_) => true,
            Class::Prose(_) => self.labelled.as_ref().is_some_and(|it| it.0.is_marked),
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

/// Classifies a line that could never be a row of symbols.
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

/// Classifies a line whose symbols could all be cells.
fn class_of_cells(text: &[u8], row: &Row, states: u16) -> Class {
    /// A line with more cells than this cannot be a size or a part of a list.
    const MOST_NUMBERS: u32 = 8;

    let is_short = row.cells - row.touching <= MOST_NUMBERS && row.touching < 19 * MOST_NUMBERS;
    // With two states, only `0 1` after a corner is both a ruler and cells.
    if let Some(ruler) = (states > 2 || row.cells == 2).then(|| Ruler::of(text)).flatten() {
        Class::Ruler(ruler)
    } else if is_short
        && matches!(text.trim_ascii_start().first(), Some(b'0'..=b'9' | b'-' | b'"' | b',' | b';'))
        && let Some(numbers) = Numbers::of(text)
    {
        Class::Numbers(numbers)
    } else {
        Class::Row
    }
}

/// Classifies a line in which some symbol is not a cell.
fn class_of_words(text: &[u8], is_cut: bool, options: ReadOptions, table: &SymbolTable) -> Class {
    if text.trim_ascii_start().starts_with(b"[,1]") {
        return Class::Ruler(Ruler::of_r(text));
    } else if Label::of(text).is_some_and(|label| label.is_marked) && text.starts_with(b"[") {
        return Class::Row;
    } else if brackets::opens(text, options) {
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
    heading()
        .filter(|class| matches!(class, Class::Heading { heading, .. } if heading.has_known_word()))
        .or_else(|| Sides::of(text).map(Class::Sides))
        .or_else(|| numbers::are_axes(text).then_some(Class::Axes))
        .or_else(heading)
        .or_else(|| prose::is_underline(text).then_some(Class::Underline))
        .or_else(|| Prose::of(text, &table.alphabet).map(Class::Prose))
        .unwrap_or(Class::Row)
}

/// Drops the last word of a truncated line, because that word may be incomplete.
fn without_last_word(text: &[u8]) -> &[u8] {
    let last_gap = text.iter().rposition(|byte| b" \t,;".contains(byte));
    last_gap.map_or(text, |at| &text[..=at])
}

fn doubling(text: &[u8], is_ascii: bool) -> [bool; 2] {
    if is_ascii {
        // Whole blocks are tested without a branch, since an empty row is doubled to its end.
        let is_doubled = |block: &[u8]| {
            block.as_chunks().0.iter().fold(true, |all, [left, right]| all & (left == right))
        };
        return [0, 1].map(|skip| text[skip..].chunks(16).all(is_doubled));
    }
    let characters = || text.chunk_by(|_, &next| is_continuation(next));
    [0, 1].map(|skip| {
        let rights = characters().skip(skip + 1).step_by(2);
        characters().skip(skip).step_by(2).zip(rights).all(|(left, right)| left == right)
    })
}
