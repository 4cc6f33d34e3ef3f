//! Finds where the rows start. The hard part is a line of digits, which may be a size or a row.

use super::border;
use super::lines::{Measured, SampleLines, has_trailing_dead_cells, is_decoration, symbols_in};
use crate::format::notation::Symbol;
use crate::format::text::classify::{Class, ClassifiedLine};
use crate::format::text::plan::head::{Head, HeadRole};
use crate::format::text::symbols::is_same;

/// At most this many lines of numbers may stand above a grid.
const MOST_SIZE_LINES: usize = 8;

/// Sets aside the lines above the rows.
pub fn take(lines: &mut SampleLines) -> Head {
    let rows = lines.rows();
    let finder = FirstRowFinder { lines, typical: typical_row(&rows), rows: &rows };
    let end = lines.first_label.unwrap_or_else(|| finder.first_row());
    // Blank lines and bare separators may be rows, so those just above the first row stay.
    let is_filler = |line: &&ClassifiedLine| {
        matches!(line.class, Class::Blank | Class::Comment) || line.has_only_separators()
    };
    let end = end - lines.rest[..end].iter().rev().take_while(is_filler).count();
    let mut head = Head::default();
    for index in 0..end {
        match finder.has_tens_of_ruler(&lines.rest[index..]) {
            true => head.roles.push(HeadRole::Drawing),
            false => head.add(&lines.rest[index]),
        }
    }
    lines.rest = &lines.rest[end..];
    head
}

/// Picks a row of the usual width. It picks a line of numbers only if there are no other rows.
fn typical_row<'a>(rows: &[Measured<'a>]) -> Option<Measured<'a>> {
    let filled = || rows.iter().filter(|measured| measured.row.cells > 0).take(4 * MOST_SIZE_LINES);
    let drawn = filled().filter(|measured| measured.is_drawn());
    let first = filled().next()?;
    if filled().all(|other| other.row.span() == first.row.span()) {
        return drawn.last().or(filled().last()).copied();
    }
    let as_wide =
        |one: &&Measured| filled().filter(|other| other.row.span() == one.row.span()).count();
    drawn.max_by_key(as_wide).or_else(|| filled().max_by_key(as_wide)).copied()
}

fn is_numbers(line: &ClassifiedLine) -> bool {
    matches!(line.class, Class::Numbers(_) | Class::Sides(_))
}

/// Finds the first row by comparing each line at the top with the rows below.
struct FirstRowFinder<'a, 'b> {
    lines: &'b SampleLines<'a>,
    rows: &'b [Measured<'a>],
    typical: Option<Measured<'a>>,
}

impl<'a> FirstRowFinder<'a, '_> {
    fn first_row(&self) -> usize {
        let all = self.lines.rest;
        let end = (0..all.len()).find(|&at| !self.may_lie_above(&all[at..])).unwrap_or(all.len());
        let above = &all[..end];
        let end = match above.iter().filter(|line| is_numbers(line)).count() {
            0..=MOST_SIZE_LINES => self.first_short_row(above),
            _ => above.iter().position(is_numbers),
        }
        .unwrap_or(end);
        let has_blank_rows = || all.iter().any(|line| line.length > 0 && line.reach == 0);
        if end < all.len() || has_blank_rows() {
            return end;
        }
        // If there are no rows, the first line of words is treated as one, so that the error points
        // at it.
        all.iter()
            .position(|line| matches!(line.class, Class::Prose(_) | Class::Numbers(_)))
            .unwrap_or(end)
    }

    /// Whether the first of these lines may belong above the rows.
    fn may_lie_above(&self, lines: &'a [ClassifiedLine]) -> bool {
        let line = &lines[0];
        let measured = self.lines.measured(line);
        let cells = self.typical.map(|typical| typical.row.cells);
        let span = self.typical.map(|typical| typical.row.span());
        match line.class {
            _ if self.has_tens_of_ruler(lines) => true,
            Class::Row if line.is_word => cells != Some(1),
            Class::Row if self.lines.is_comment(line) => !border::opens(lines),
            Class::Row => line.has_only_separators() || is_decoration(line, self.rows),
            Class::Prose(prose) => self.typical.is_none_or(|Measured { row, .. }| {
                !prose.may_be_row(row.cells, span.filter(|_| !row.cells_touch()))
            }),
            Class::Ruler(ruler) => {
                measured.is_none() && [cells, span].contains(&Some(ruler.columns as u32))
            }
            Class::Numbers(numbers) => {
                let may_be_size =
                    numbers.count <= 3 && numbers.first().iter().take(2).all(|&it| it > 0);
                may_be_size
                    && measured
                        .is_none_or(|it| Some(it.row.span()) != span || self.is_unlike_rows(&it))
            }
            _ => true,
        }
    }

    /// Whether the first of these lines holds the tens digits of a ruler below it.
    fn has_tens_of_ruler(&self, lines: &'a [ClassifiedLine]) -> bool {
        let [line, next, ..] = lines else { return false };
        line.reach > 10
            && matches!((line.class, next.class), (Class::Numbers(_) | Class::Row, Class::Ruler(_)))
            && self.lines.measured(next).is_none()
    }

    /// Numbers that could be short rows are rows, unless the rows below show that they are not.
    fn first_short_row(&self, above: &'a [ClassifiedLine]) -> Option<usize> {
        let may_be_row = |line: &'a ClassifiedLine| {
            self.lines.measured(line).is_some_and(|it| !self.is_unlike_rows(&it))
        };
        let first = above.iter().position(|line| is_numbers(line) && may_be_row(line))?;
        if !above[first..].iter().filter(|line| is_numbers(line)).all(may_be_row) {
            return None;
        }
        let last = above.last()?.place.line;
        let below = &self.rows[self.rows.partition_point(|it| it.line.place.line <= last)..];
        let width = below.iter().map(|measured| measured.row.cells).max().unwrap_or(0);
        let height = self.lines.sample.is_whole.then_some(below.len() as u64);
        let is_size = Head::of(above).size.is_exactly(width.into(), height);
        (!is_size && !has_trailing_dead_cells(below, &self.lines.sample.table)).then_some(first)
    }

    /// Whether a line of digits is written so unlike the rows that it cannot be one.
    fn is_unlike_rows(&self, line: &Measured) -> bool {
        let table = &self.lines.sample.table;
        let drawn = symbols_in(self.rows.iter().filter(|measured| measured.is_drawn()));
        let state = |symbol: Symbol| table.alphabet.state(symbol.as_str());
        let has_rival = |digit: Symbol| {
            table
                .symbols(drawn)
                .any(|it| state(it) == state(digit) && !is_same(it.as_str(), digit.as_str()))
        };
        let has_other_symbols =
            table.alphabet.states == 2 && table.symbols(line.row.symbols - drawn).any(has_rival);
        has_other_symbols || self.is_spaced_otherwise(line)
    }

    /// Whether it has gaps where the rows have none, or the other way round. Gaps among a single symbol
    /// may be dead cells, and so say nothing.
    fn is_spaced_otherwise(&self, Measured { row, .. }: &Measured) -> bool {
        let Some(Measured { row: typical, .. }) = self.typical else { return false };
        let differs = row.has_gaps() && typical.cells_touch() && !typical.has_gaps()
            || row.cells_touch() && typical.has_gaps() && !typical.cells_touch();
        let alike =
            || self.rows.iter().filter(|other| other.row.has_gaps() == row.has_gaps()).count();
        differs && symbols_in(self.rows).len() > 1 && alike() <= 3
    }
}
