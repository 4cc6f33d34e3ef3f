//! Sorts the lines of a sample into those above the rows, a border, and the rows themselves.

use super::union;
use crate::format::notation::Symbol;
use crate::format::text::classify::{Class, Cuts, Line, Row, Ruler, SymbolSet};
use crate::format::text::plan::golden::Assumed;
use crate::format::text::plan::head::{Head, Role};
use crate::format::text::plan::{Known, key};
use crate::format::text::sample::Sample;
use crate::format::text::symbols::{is_same, number};
use crate::format::text::token::Cut;

/// At most this many lines of numbers may stand above a grid.
const MOST_SIZE_LINES: usize = 8;

/// A line whose every symbol is a cell, with its measurements as a row.
#[derive(Clone, Copy)]
pub struct Measured<'a> {
    pub line: &'a Line,
    pub row: Row,
}

pub struct Lines<'a> {
    sample: &'a Sample,
    /// The lines that have not been set aside.
    rest: &'a [Line],
    pub cut: Cut,
    pub has_labels: bool,
    pub may_draw_with_hash: bool,
    /// The symbols that may be cells in this grid.
    cells: SymbolSet,
    border: SymbolSet,
    /// How many lines lie above the first that has a label.
    first_label: usize,
}

impl<'a> Lines<'a> {
    pub fn of(sample: &'a Sample, known: &Known) -> Self {
        let first_label = first_label(sample);
        let mut lines = Self {
            sample,
            rest: &sample.lines,
            cut: Cut::Characters,
            has_labels: first_label.is_some(),
            may_draw_with_hash: true,
            cells: sample.table.cells(),
            border: SymbolSet::default(),
            first_label: first_label.unwrap_or(0),
        };
        lines.cut = lines.best_cut();
        let drawn = sample.lines.iter().filter(|line| matches!(line.class, Class::Row));
        let symbols =
            drawn.filter_map(|line| lines.cuts(line)?.by(lines.cut)).map(|row| row.symbols);
        lines.cells = lines.cells | key::unnamed_partner(symbols.collect(), &sample.table, known);
        let plain =
            Vec::from_iter(lines.rows().into_iter().filter(|it| !it.line.may_be_hash_comment));
        let alphabet = sample.table.alphabet;
        let mut live =
            sample.table.symbols(union(&plain)).filter(|it| alphabet.state(it.as_str()) != Some(0));
        let is_drawn = plain.iter().any(|measured| matches!(measured.line.class, Class::Row));
        lines.may_draw_with_hash = match live.next() {
            _ if alphabet.has_named('#') => true,
            Some(first) if is_drawn || plain.len() > 1 => {
                [first].into_iter().chain(live).any(|it| it == '#'.into())
            }
            _ => true,
        };
        lines
    }

    /// A line's measurements, without its label if the rows have them.
    fn cuts(&self, line: &'a Line) -> Option<&'a Cuts> {
        if !self.has_labels {
            return Some(&line.cuts);
        }
        let is_below = line.place.line >= self.sample.lines[self.first_label].place.line;
        line.labelled.as_deref().filter(|_| is_below).map(|(_, cuts)| cuts)
    }

    fn measured_by(&self, line: &'a Line, cut: Cut) -> Option<Measured<'a>> {
        let row = *self.cuts(line)?.by(cut)?;
        (self.cells | self.border).covers(row.symbols).then_some(Measured { line, row })
    }

    pub fn measured(&self, line: &'a Line) -> Option<Measured<'a>> {
        self.measured_by(line, self.cut).filter(|_| !self.is_comment(line))
    }

    /// A line of `#` alone is a comment among other symbols, unless it may be one of their rows.
    fn is_comment(&self, line: &Line) -> bool {
        line.may_be_hash_comment && !self.may_draw_with_hash && self.border.is_empty()
    }

    pub fn body(&self) -> &'a [Line] {
        self.rest
    }

    /// The lines that are rows with no typo. Any other is refused when it is read.
    pub fn rows(&self) -> Vec<Measured<'a>> {
        let all = Vec::from_iter(self.rest.iter().filter_map(|line| self.measured(line)));
        let is_one_column = all.iter().all(|measured| measured.row.cells <= 1);
        let is_row = |it: &Measured| is_one_column || !matches!(it.line.class, Class::Prose { .. });
        all.into_iter().filter(is_row).collect()
    }

    pub fn symbol(&self, set: SymbolSet) -> Option<Symbol> {
        self.sample.table.symbols(set).next()
    }

    pub fn symbols_of(&self, rows: &[Measured]) -> SymbolSet {
        let inside = union(rows) - self.border;
        // A border in the live symbol leaves that symbol to be met among the cells.
        if self.is_third_symbol(self.border, inside, true) { inside } else { union(rows) }
    }

    /// The cut that makes rows of the most lines. On a tie, the likelier symbols decide.
    fn best_cut(&self) -> Cut {
        let table = &self.sample.table;
        let by =
            |cut| Vec::from_iter(self.rest.iter().filter_map(|line| self.measured_by(line, cut)));
        let [characters, words, named] = [Cut::Characters, Cut::Words, Cut::Named].map(by);
        let score = |rows: &[Measured]| {
            let drawn =
                rows.iter().filter(|it| matches!(it.line.class, Class::Row) && it.row.cells > 0);
            (drawn.count(), rows.len())
        };
        let has_long_symbol =
            |rows: &[Measured]| table.symbols(union(rows)).any(|symbol| symbol.width() > 1);
        if table
            .symbols(union(&named))
            .any(|it| it.width() > 1 && table.alphabet.named.contains(&Some(it)))
        {
            // `#...` among rows of `##` and `..` is a typo, but `.O` files are always read.
            let is_part = |symbol: Symbol| {
                let alive = table.alphabet.named[1].filter(|_| symbol != 'O'.into());
                alive.is_some_and(|alive| alive.as_str().contains(symbol.as_str()))
            };
            let best_other = score(&characters).max(score(&words));
            if score(&named) >= best_other || table.symbols(union(&characters)).any(is_part) {
                return Cut::Named;
            }
        }
        let seen = Vec::from_iter(table.symbols(union(&characters)));
        let has_point_and_zero = ['.', '0'].iter().all(|&it| seen.contains(&it.into()));
        let is_number =
            table.alphabet.states > 10 && seen.iter().all(|it| number(it.as_str()).is_some());
        let are_words_likelier = words.iter().any(|measured| measured.row.cells > 1)
            || is_number
            || has_point_and_zero && table.alphabet.named == [None; 2];
        let is_better = match score(&words).cmp(&score(&characters)) {
            std::cmp::Ordering::Equal => are_words_likelier,
            order => order.is_gt(),
        };
        let has_long_state =
            words.iter().any(|it| it.line.cuts.by(Cut::Characters).is_none_or(Row::cells_touch));
        if is_better && (has_long_symbol(&words) || has_long_state || is_number) {
            Cut::Words
        } else {
            Cut::Characters
        }
    }

    /// Sets aside the lines above the rows.
    pub fn take_head(&mut self) -> Head {
        let rows = self.rows();
        let typical = typical_row(&rows);
        let mut end =
            self.rest.iter().take_while(|line| self.may_lie_above(line, typical, &rows)).count();
        let is_number = |line: &&Line| matches!(line.class, Class::Numbers(_) | Class::Sides(_));
        if self.has_labels {
            end = self.first_label;
        } else if self.rest[..end].iter().filter(is_number).count() > MOST_SIZE_LINES {
            end = self.rest.iter().position(|line| is_number(&line)).unwrap_or(end);
        }
        // Numbers that could be short rows are a size only if they are the size of the rest.
        let is_doubtful = |line: &'a Line| {
            is_number(&line)
                && self.measured(line).is_some_and(|it| !self.is_foreign(&it, typical, &rows))
        };
        if let Some(first) = self.rest[..end].iter().position(is_doubtful)
            && !self.rest[first..end].iter().any(|line| is_number(&line) && !is_doubtful(line))
        {
            let below = rows.iter().filter(|it| it.line.place.line > self.rest[end - 1].place.line);
            let width = below.clone().map(|it| it.row.cells).max().unwrap_or(0);
            let height = self.sample.is_whole.then(|| below.count() as u64);
            if !Head::of(&self.rest[..end]).size.is_exactly(width.into(), height) {
                end = first;
            }
        }
        if end == self.rest.len() {
            // With no rows at all, the first words are refused as a row.
            let is_words =
                |line: &Line| matches!(line.class, Class::Prose { .. } | Class::Numbers(_));
            let has_blanks = self.rest.iter().any(|line| line.length > 0 && line.reach == 0);
            end = self.rest.iter().position(is_words).filter(|_| !has_blanks).unwrap_or(end);
        }
        // Blank lines and bare separators may be rows, so those just above the first are left.
        let is_filler = |line: &&Line| {
            matches!(line.class, Class::Blank | Class::Comment) || line.has_only_separators()
        };
        end -= self.rest[..end].iter().rev().take_while(is_filler).count();
        let (above, rest) = self.rest.split_at(end);
        self.rest = rest;
        let mut head = Head::default();
        for (index, line) in above.iter().enumerate() {
            // The line above a wide ruler has the tens of its numbers.
            match (line.class, above.get(index + 1).map(|next| next.class)) {
                (Class::Numbers(_) | Class::Row, Some(Class::Ruler(_))) if line.reach > 10 => {
                    head.roles.push(Role::Drawing)
                }
                _ => head.add(line),
            }
        }
        head
    }

    fn may_lie_above(&self, line: &'a Line, typical: Option<Measured>, rows: &[Measured]) -> bool {
        let measured = self.measured(line);
        let width = typical.map(|typical| typical.row.cells);
        let fields = typical.map(|it| {
            if it.row.separator.is_some() { it.row.fields.separators + 1 } else { it.row.cells }
        });
        let is_above_ruler = || {
            let mut below = self.rest.iter().skip_while(|other| other.place != line.place).skip(1);
            line.reach > 10
                && below.next().is_some_and(|next| {
                    matches!(next.class, Class::Ruler(_)) && self.measured(next).is_none()
                })
        };
        match line.class {
            Class::Prose { .. } if measured.is_some() => width != Some(1),
            Class::Prose { fields: Some(own) } => {
                Some(own) != fields || typical.is_some_and(|it| it.row.cells_touch())
            }
            Class::Ruler(Ruler { columns, .. }) => {
                let is_as_wide = [width, fields].contains(&Some(columns as u32));
                measured.is_none() && is_as_wide
            }
            Class::Numbers(numbers) => {
                let is_size =
                    numbers.count <= 3 && numbers.first().iter().take(2).all(|&it| it > 0);
                let is_odd = measured.is_none_or(|it| {
                    Some(it.row.cells) != width || self.is_foreign(&it, typical, rows)
                });
                is_size && is_odd || is_above_ruler()
            }
            Class::Row => {
                self.is_comment(line) && !self.may_be_border(line)
                    || line.has_only_separators()
                    || is_above_ruler()
            }
            _ => true,
        }
    }

    fn may_be_border(&self, line: &Line) -> bool {
        let mut below = self.rest.iter().skip_while(|other| other.place != line.place).skip(1);
        let top = line.cuts.by(Cut::Characters).filter(|row| row.cells > 2);
        let next = below.next().and_then(|next| next.cuts.by(Cut::Characters));
        top.zip(next)
            .is_some_and(|(top, next)| next.ends == [top.symbols; 2] && next.symbols != top.symbols)
    }

    /// Whether a line of digits is written so unlike the rows that it cannot be one.
    fn is_foreign(&self, line: &Measured, typical: Option<Measured>, rows: &[Measured]) -> bool {
        let Some(Measured { row: typical, .. }) = typical else { return false };
        let is_spaced_otherwise =
            line.row.has_gaps() && typical.cells_touch() && !typical.has_gaps()
                || line.row.cells_touch() && typical.has_gaps() && !typical.cells_touch();
        let table = &self.sample.table;
        let drawn = rows.iter().filter(|it| matches!(it.line.class, Class::Row));
        let drawn: SymbolSet = drawn.map(|it| it.row.symbols).collect();
        let state = |symbol: Symbol| table.alphabet.state(symbol.as_str());
        let has_rival = |digit: Symbol| {
            table
                .symbols(drawn)
                .any(|it| state(it) == state(digit) && !is_same(it.as_str(), digit.as_str()))
        };
        let has_other_symbols =
            table.alphabet.states == 2 && table.symbols(line.row.symbols - drawn).any(has_rival);
        let has_blanks_as_cells =
            drawn.covers(line.row.symbols) && !drawn.is_empty() && drawn.len() == 1;
        has_other_symbols
            || is_spaced_otherwise
                && !has_blanks_as_cells
                && rows.iter().filter(|it| it.row.has_gaps() == line.row.has_gaps()).count() <= 3
                && line.row.symbols.len() + typical.symbols.len() > 2
    }

    /// Sets aside a border, and gives its symbol. A margin of cells has their symbol, so a border needs another.
    pub fn take_border(
        &mut self,
        head: &mut Head,
        known: &Known,
        assumed: Assumed,
    ) -> Option<Symbol> {
        let filler = self
            .rest
            .iter()
            .take_while(|line| matches!(line.class, Class::Blank | Class::Comment))
            .count();
        let (top, below) = self.rest[filler..].split_first()?;
        let border = top
            .cuts
            .by(Cut::Characters)
            .filter(|row| row.cells > 2 && row.symbols.len() == 1)?
            .symbols;
        let symbol = self.sample.table.symbols(border).next()?;
        let row_of = |line: &Line| {
            line.cuts.by(Cut::Characters).copied().filter(|row| row.ends == [border; 2])
        };
        let framed = Vec::from_iter(below.iter().map_while(row_of));
        let height = match assumed.has_border {
            true => framed.len().checked_sub(1)?,
            false => {
                framed.iter().take_while(|row| row.symbols != border || row.cells == 2).count()
            }
        };
        let is_closed =
            framed.get(height).map_or(!self.sample.is_whole, |row| row.symbols == border);
        let inside = framed[..height].iter().map(|row| row.symbols).collect::<SymbolSet>() - border;
        let is_solid = framed.get(height).is_none_or(|bottom| !bottom.has_gaps());
        let has_blanks = is_solid && framed[..height].iter().any(Row::has_gaps);
        let is_known = assumed.has_border
            || known.previous.and_then(|plan| plan.rows()?.border) == Some(symbol);
        if height == 0
            || !is_closed
            || !is_known && !self.is_third_symbol(border, inside, has_blanks)
        {
            return None;
        }
        self.rest[..filler].iter().for_each(|line| head.add(line));
        head.roles.push(Role::Drawing);
        self.rest = &below[..height];
        self.cut = Cut::Characters;
        self.border = border;
        Some(symbol)
    }

    /// Whether a symbol is no cell beside these, which have one for each state.
    fn is_third_symbol(&self, border: SymbolSet, inside: SymbolSet, has_blanks: bool) -> bool {
        let table = &self.sample.table;
        let Some(symbol) = table.symbols(border).next() else { return false };
        let has = |state| {
            table.symbols(inside).any(|it| table.alphabet.state(it.as_str()) == Some(state))
        };
        match table.alphabet.state(symbol.as_str()) {
            _ if table.alphabet.named.contains(&Some(symbol)) => false,
            _ if table.alphabet.states > 2 && number(symbol.as_str()).is_some() => false,
            None => !self.cells.covers(border),
            Some(_) => {
                has(1) && (has(0) || has_blanks && table.alphabet.state(symbol.as_str()) == Some(1))
            }
        }
    }
}

/// A row of the usual width. Lines of numbers count only where there is no other.
fn typical_row<'a>(rows: &[Measured<'a>]) -> Option<Measured<'a>> {
    let filled = || rows.iter().filter(|measured| measured.row.cells > 0).take(4 * MOST_SIZE_LINES);
    let as_wide =
        |one: &&Measured| filled().filter(|other| other.row.cells == one.row.cells).count();
    let drawn = filled().filter(|measured| matches!(measured.line.class, Class::Row));
    drawn.max_by_key(as_wide).or_else(|| filled().max_by_key(as_wide)).copied()
}

/// The index of the first row, if every row opens with its number and those are no cells.
fn first_label(sample: &Sample) -> Option<usize> {
    let table = &sample.table;
    let mut first = None;
    let mut next = 0;
    let mut are_cells = true;
    let mut ruler = None;
    let mut count = 0;
    for (index, line) in sample.lines.iter().enumerate() {
        let labelled = line.labelled.as_deref();
        let row = labelled.and_then(|(label, cuts)| Some((label, cuts.within(table.cells()))));
        let is_ruler = first.is_none() && ruler.is_none() && matches!(line.class, Class::Ruler(_));
        match (row, line.class) {
            (_, Class::Ruler(found))
                if is_ruler && (found.has_corner || line.cuts.within(table.cells()).is_none()) =>
            {
                ruler = Some(found);
            }
            (Some((label, row)), _)
                if first.is_some() && label.number == next
                    || label.number <= 1 && (first.is_none() || count == 0) && row.is_some() =>
            {
                let is_under_ruler =
                    ruler.zip(row).is_some_and(|(ruler, row)| ruler.columns == row.cells as usize);
                let is_no_cell = line.cuts.within(table.cells()).is_none()
                    && row.is_some_and(|row| row.cells > 1);
                let is_parted = row.is_some_and(|row| {
                    row.cells_touch()
                        && !row.has_gaps()
                        && table.symbols(row.symbols).any(|it| it == '.'.into())
                });
                are_cells &= !(label.is_marked || is_under_ruler || is_no_cell || is_parted);
                first.get_or_insert(index);
                next = label.number + 1;
                count += 1;
            }
            (_, Class::Blank) => count = 0,
            _ if first.is_some() && line.may_hold_cells() && !line.is_lone_number() => return None,
            (None, Class::Row) if line.may_hold_cells() && line.reach <= 10 => return None,
            _ => {}
        }
    }
    first.filter(|_| !are_cells)
}
