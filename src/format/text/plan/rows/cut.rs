//! Decides whether a cell is a character, a word or one of the user's longer symbols.

use std::cmp::Ordering;

use super::lines::{Measured, SampleLines, symbols_in};
use crate::format::notation::Symbol;
use crate::format::text::classify::{Row, SymbolTable};
use crate::format::text::symbols::number;
use crate::format::text::token::Cut;

/// Picks the cut under which the most lines are rows. A tie goes to the likelier symbols.
pub fn best(lines: &SampleLines) -> Cut {
    let table = &lines.sample.table;
    let is_byte = |symbol: Symbol| symbol.as_bytes().len() == 1;
    if table.alphabet.states == 2 && table.symbols(table.cells()).all(is_byte) {
        return Cut::Characters;
    }
    let [characters, words, named] = [Cut::Characters, Cut::Words, Cut::Named].map(|cut| {
        Vec::from_iter(lines.rest.iter().filter_map(|line| lines.measured_by(line, cut)))
    });
    let is_long_name = |it: Symbol| it.width() > 1 && table.alphabet.named.contains(&Some(it));
    let is_best = score(&named) >= score(&characters).max(score(&words));
    if table.symbols(symbols_in(&named)).any(is_long_name)
        && (is_best || has_part_of_name(&characters, table))
    {
        Cut::Named
    } else if are_words(&words, &characters, table) {
        Cut::Words
    } else {
        Cut::Characters
    }
}

/// Lines of numbers count for less, since they may be a size.
fn score(rows: &[Measured]) -> (usize, usize) {
    let drawn = rows.iter().filter(|measured| measured.is_drawn() && measured.row.cells > 0);
    (drawn.count(), rows.len())
}

/// `#...` among rows of `##` and `..` is a typo. But a file in `.` and `O` is always read.
fn has_part_of_name(characters: &[Measured], table: &SymbolTable) -> bool {
    let Some(alive) = table.alphabet.named[1] else { return false };
    let mut symbols = table.symbols(symbols_in(characters));
    symbols.any(|symbol| symbol != 'O'.into() && alive.as_str().contains(symbol.as_str()))
}

fn are_words(words: &[Measured], characters: &[Measured], table: &SymbolTable) -> bool {
    let seen = Vec::from_iter(table.symbols(symbols_in(characters)));
    // Past ten states, `10` is one cell.
    let are_states =
        table.alphabet.states > 10 && seen.iter().all(|it| number(it.as_str()).is_some());
    let is_longer = |it: &Measured| it.line.cuts.by(Cut::Characters).is_none_or(Row::cells_touch);
    let differ =
        table.symbols(symbols_in(words)).any(|it| it.width() > 1) || words.iter().any(is_longer);
    match score(words).cmp(&score(characters)) {
        _ if !differ && !are_states => false,
        Ordering::Equal => {
            let has_fraction = ['.', '0'].iter().all(|&it| seen.contains(&it.into()));
            are_states
                || words.iter().any(|measured| measured.row.cells > 1)
                || has_fraction && table.alphabet.named == [None; 2]
        }
        order => order.is_gt(),
    }
}
