//! The lines of a sample, as they read under the cut that suits them best.

use super::{cut, labels};
use crate::format::notation::Symbol;
use crate::format::text::classify::{Class, ClassifiedLine, Cuts, Row, SymbolSet, SymbolTable};
use crate::format::text::plan::{Known, key};
use crate::format::text::sample::Sample;
use crate::format::text::token::Cut;

/// A line whose every symbol is a cell, with its measurements as a row.
#[derive(Clone, Copy)]
pub struct Measured<'a> {
    pub line: &'a ClassifiedLine,
    pub row: &'a Row,
}

impl Measured<'_> {
    /// Whether it is nothing but a row, as a line of numbers may not be.
    pub fn is_drawn(&self) -> bool {
        matches!(self.line.class, Class::Row)
    }
}

pub fn symbols_in<'a>(rows: impl IntoIterator<Item = &'a Measured<'a>>) -> SymbolSet {
    rows.into_iter().map(|measured| measured.row.symbols).collect()
}

/// Whether there are several equally wide rows and one ends in a dead cell. Such a grid writes out
/// its trailing dead cells, so a shorter line cannot be one of its rows.
pub fn has_trailing_dead_cells(rows: &[Measured], table: &SymbolTable) -> bool {
    let [first, _, ..] = rows else { return false };
    let is_as_wide =
        |it: &Measured| it.row.span() == first.row.span() && it.row.cells == first.row.cells;
    symbols_in(rows).len() > 1
        && rows.iter().all(is_as_wide)
        && rows.iter().any(|measured| table.has_state(measured.row.ends[1], 0))
}

/// Whether a line such as `-----` is longer than the rows around it, which are all as wide.
pub fn is_decoration(line: &ClassifiedLine, rows: &[Measured]) -> bool {
    if !line.is_horizontal_rule {
        return false;
    }
    let is_like_it =
        |other: &ClassifiedLine| other.is_horizontal_rule && other.length >= line.length;
    let others = Vec::from_iter(rows.iter().filter(|measured| !is_like_it(measured.line)));
    let [first, _, ..] = others[..] else { return false };
    let is_as_wide =
        |it: &&Measured| it.line.length == first.line.length && it.row.cells == first.row.cells;
    first.line.length < line.length && others.iter().all(is_as_wide) && symbols_in(others).len() > 1
}

pub struct SampleLines<'a> {
    pub sample: &'a Sample,
    /// The lines that have not been set aside as lying above the rows or around them.
    pub rest: &'a [ClassifiedLine],
    pub cut: Cut,
    /// If the rows have labels, this is the index of the first.
    pub first_label: Option<usize>,
    pub may_draw_with_hash: bool,
    /// The symbols that may be cells in this grid.
    pub cells: SymbolSet,
    pub border: SymbolSet,
}

impl<'a> SampleLines<'a> {
    pub fn of(sample: &'a Sample, known: &Known) -> Self {
        let mut lines = Self {
            sample,
            rest: &sample.lines,
            cut: Cut::Characters,
            first_label: labels::first(sample),
            may_draw_with_hash: true,
            cells: sample.table.cells(),
            border: SymbolSet::default(),
        };
        lines.cut = cut::best(&lines);
        let drawn = sample.lines.iter().filter(|line| matches!(line.class, Class::Row));
        let symbols = drawn.filter_map(|line| Some(lines.cuts(line)?.by(lines.cut)?.symbols));
        lines.cells = lines.cells | key::unnamed_partner(symbols.collect(), &sample.table, known);
        lines.may_draw_with_hash = !lines.has_other_live_symbol();
        lines
    }

    /// Whether the rows that could be no comments have a live symbol, and that is not `#`.
    fn has_other_live_symbol(&self) -> bool {
        let table = &self.sample.table;
        let mut rows = self.rows();
        rows.retain(|measured| !measured.line.may_be_hash_comment);
        // Lines of numbers may be only a size, unless they are all that there is.
        if rows.iter().any(Measured::is_drawn) {
            rows.retain(Measured::is_drawn);
        }
        let symbols = symbols_in(&rows);
        let is_evidence = rows.len() > 1 || rows.iter().any(Measured::is_drawn);
        is_evidence
            && !table.alphabet.has_named('#')
            && table.symbols(symbols).all(|symbol| symbol != '#'.into())
            && table.members(symbols).any(|(_, alone)| !table.has_state(alone, 0))
    }

    /// A line's measurements, without its label if the rows have them.
    fn cuts(&self, line: &'a ClassifiedLine) -> Option<&'a Cuts> {
        let Some(first) = self.first_label else { return Some(&line.cuts) };
        let is_below = line.place.line >= self.sample.lines[first].place.line;
        line.labelled.as_deref().filter(|_| is_below).map(|(_, cuts)| cuts)
    }

    pub fn measured_by(&self, line: &'a ClassifiedLine, cut: Cut) -> Option<Measured<'a>> {
        let row = self.cuts(line)?.by(cut)?;
        (self.cells | self.border).covers(row.symbols).then_some(Measured { line, row })
    }

    pub fn measured(&self, line: &'a ClassifiedLine) -> Option<Measured<'a>> {
        self.measured_by(line, self.cut).filter(|_| !self.is_comment(line))
    }

    pub fn is_comment(&self, line: &ClassifiedLine) -> bool {
        line.may_be_hash_comment && !self.may_draw_with_hash && self.border.is_empty()
    }

    /// Returns the lines that are rows with no typo. The reader refuses any others later.
    pub fn rows(&self) -> Vec<Measured<'a>> {
        let mut rows = Vec::with_capacity(self.rest.len());
        rows.extend(self.rest.iter().filter_map(|line| self.measured(line)));
        if rows.iter().any(|measured| measured.row.cells > 1) {
            rows.retain(|measured| !measured.line.is_word);
        }
        rows
    }

    pub fn symbol(&self, set: SymbolSet) -> Option<Symbol> {
        self.sample.table.symbols(set).next()
    }
}
