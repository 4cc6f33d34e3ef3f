//! Finds a border that is drawn in a third character, neither the live one nor the dead.

use super::lines::{Measured, SampleLines, symbols_in};
use crate::format::notation::Symbol;
use crate::format::text::classify::{Class, ClassifiedLine, Row, SymbolSet};
use crate::format::text::plan::Known;
use crate::format::text::plan::golden::Assumed;
use crate::format::text::plan::head::{Head, HeadRole};
use crate::format::text::token::Cut;

/// Returns the line's symbol, if the line could be the top of a border.
fn top(line: &ClassifiedLine) -> Option<SymbolSet> {
    let row = line.cuts.by(Cut::Characters)?;
    (row.cells > 2 && row.symbols.len() == 1).then_some(row.symbols)
}

/// Returns the line's measurements, if it starts and ends with the border's symbol.
fn between(line: &ClassifiedLine, border: SymbolSet) -> Option<&Row> {
    line.cuts.by(Cut::Characters).filter(|row| row.cells > 1 && row.ends == [border; 2])
}

/// Whether these lines open with what could be the top of a border, and a row inside it.
pub fn opens(lines: &[ClassifiedLine]) -> bool {
    let [first, second, ..] = lines else { return false };
    top(first)
        .is_some_and(|border| between(second, border).is_some_and(|row| row.symbols != border))
}

/// Sets aside a border, and gives its symbol.
pub fn take(
    lines: &mut SampleLines,
    head: &mut Head,
    known: &Known,
    assumed: Assumed,
) -> Option<Symbol> {
    let is_filler = |line: &&ClassifiedLine| matches!(line.class, Class::Blank | Class::Comment);
    let (above, rest) = lines.rest.split_at(lines.rest.iter().take_while(is_filler).count());
    let (first, below) = rest.split_first()?;
    let border = top(first)?;
    let symbol = lines.symbol(border)?;
    let framed = Vec::from_iter(below.iter().map_while(|line| between(line, border)));
    let is_inside = |row: &&&Row| row.symbols != border || row.cells == 2;
    // A margin of dead cells is a larger grid, or places a pattern on the plane, so it is never assumed
    // to be a border.
    let is_assumed = assumed.has_border && !lines.sample.table.has_state(border, 0);
    let height = match is_assumed {
        true => framed.len().checked_sub(1)?,
        false => framed.iter().take_while(is_inside).count(),
    };
    let rows = &framed[..height];
    let bottom = framed.get(height);
    let is_closed = bottom.map_or(!lines.sample.is_whole, |row| row.symbols == border);
    let inside = rows.iter().map(|row| row.symbols).collect::<SymbolSet>() - border;
    let has_dead_blanks =
        bottom.is_none_or(|row| !row.has_gaps()) && rows.iter().any(|row| row.has_gaps());
    let was_border = known.previous.and_then(|plan| plan.rows()?.border) == Some(symbol);
    let is_border =
        is_assumed || was_border || is_third_symbol(lines, border, inside, has_dead_blanks);
    if rows.is_empty() || !is_closed || !is_border {
        return None;
    }
    above.iter().for_each(|line| head.add(line));
    head.roles.push(HeadRole::Drawing);
    lines.rest = &below[..height];
    lines.cut = Cut::Characters;
    lines.border = border;
    Some(symbol)
}

/// The symbols of the cells in these rows. A golden file's border may be in one of them.
pub fn symbols_inside(lines: &SampleLines, rows: &[Measured]) -> SymbolSet {
    let inside = symbols_in(rows) - lines.border;
    if is_third_symbol(lines, lines.border, inside, true) { inside } else { symbols_in(rows) }
}

/// Whether the border's symbol is neither the live nor the dead one. A frame of live or dead cells
/// is part of the grid, so a cell's symbol makes a border only if both states occur inside it.
fn is_third_symbol(
    lines: &SampleLines,
    border: SymbolSet,
    inside: SymbolSet,
    has_dead_blanks: bool,
) -> bool {
    let table = &lines.sample.table;
    let Some(symbol) = lines.symbol(border) else { return false };
    if table.alphabet.named.contains(&Some(symbol))
        || table.alphabet.is_numbered_state(symbol.as_str())
    {
        return false;
    }
    let has_dead = table.has_state(inside, 0) || has_dead_blanks && table.has_state(border, 1);
    !lines.cells.covers(border) || has_dead && table.has_state(inside, 1)
}
