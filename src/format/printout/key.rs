//! Decides which of a printed grid's symbols is alive, and keeps to that for one program's answers.

use anyhow::Result;

use super::layout::BLANK;
use super::{Found, FoundGrid};
use crate::format::cell_places::Spacing;
use crate::format::text::{Alphabet, BLACK_AND_WHITE};
use crate::format::{Document, ReadOptions};
use crate::world::{Grid, View};

/// The dead and the live symbol, as far as they have been seen.
#[derive(Clone, Default)]
pub struct Key {
    symbols: [Option<String>; 2],
    /// They could have gone either way, so a grid alone cannot be trusted to say which is which.
    is_unusual: bool,
}

impl Key {
    pub fn is_unusual(&self) -> bool {
        self.is_unusual
    }

    pub(super) fn pair(&self) -> Option<[&str; 2]> {
        Some([self.symbols[0].as_deref()?, self.symbols[1].as_deref()?])
    }

    /// Learns the meaning of any symbols that are new. A pair that could go either way goes the way
    /// in which the first grid is the `start`, or else the way that is nearer to the `right` cells.
    pub fn learn(
        &mut self,
        found: &Found,
        grid: &FoundGrid,
        options: ReadOptions,
        [start, right]: [View; 2],
    ) {
        let [first, second] = &found.symbols;
        let lone_known = match &self.symbols {
            [Some(_), None] => Some(false),
            [None, Some(_)] => Some(true),
            _ => None,
        };
        let known = match (self.is_alive(first), self.is_alive(second)) {
            (Some(is_alive), _) => Some(is_alive),
            (_, Some(is_alive)) => Some(!is_alive),
            _ => lone_known.filter(|_| found.shows_one_symbol()).map(|is_alive| !is_alive),
        };
        let usual = usual_state_of_first(found, Alphabet::of(options));
        let first_is_alive = known.or(usual).unwrap_or_else(|| {
            let opening = &found.grids[0].cells;
            let agreement = agreement(opening, start).filter(|_| found.grids.len() > 1);
            match agreement.filter(|&part| part == 0.0 || part == 1.0) {
                Some(part) => part == 0.0,
                None => self::agreement(&grid.cells, right).is_some_and(|part| part < 0.5),
            }
        });
        self.is_unusual |= usual.is_none();
        if !found.shows_one_symbol() {
            self.symbols[usize::from(!first_is_alive)] = Some(second.clone());
        }
        self.symbols[usize::from(first_is_alive)] = Some(first.clone());
    }

    fn is_alive(&self, symbol: &str) -> Option<bool> {
        self.symbols.iter().position(|it| it.as_deref() == Some(symbol)).map(|state| state == 1)
    }

    /// Gives the cells of one of the grids, whose symbols have been learnt.
    pub fn document(&self, found: &Found, grid: &FoundGrid) -> Result<Document> {
        let mut cells = grid.cells.try_clone()?;
        if self.is_alive(&found.symbols[0]) == Some(true) {
            cells.invert();
        }
        let size = cells.size();
        let mut document = Document::of_grid(cells.into(), size);
        document.in_stream = found.grids.len() > 1;
        for (y, &line) in (0..).zip(&grid.lines) {
            document.places.add(y, line, Spacing::UNEVEN, size.width)?;
        }
        Ok(document)
    }
}

/// The part of the cells in which two grids of one size agree.
fn agreement(grid: &Grid, other: View) -> Option<f64> {
    let other = (grid.size() == other.size()).then(|| other.to_grid().ok())??;
    let cells = (0..grid.height()).flat_map(|y| (0..grid.width()).map(move |x| (x, y)));
    let same = cells.filter(|&(x, y)| grid.is_alive(x, y) == other.is_alive(x, y)).count();
    Some(same as f64 / grid.size().cells() as f64)
}

/// Whether the first symbol is alive by the user's word or by custom, if either tells.
fn usual_state_of_first(found: &Found, alphabet: Alphabet) -> Option<bool> {
    let symbols = found.symbols.each_ref().map(String::as_str);
    let told_apart = |states: [Option<bool>; 2]| match states {
        [first, _] if found.shows_one_symbol() => first,
        [Some(first), Some(second)] => (first != second).then_some(first),
        [first, second] => first.or(second.map(|is_alive| !is_alive)),
    };
    let named = symbols.map(|symbol| alphabet.named_state(symbol).map(|state| state == 1));
    let blank = symbols.map(|symbol| (symbol == BLANK).then_some(false));
    // Beside another symbol that is usually dead, a zero is a round live cell.
    let zero = symbols.map(|symbol| (symbol == "0").then_some(true));
    told_apart(named)
        .or(told_apart(blank))
        .or(told_apart(symbols.map(usual_state)))
        .or(told_apart(zero))
}

/// A character that is repeated to make a wide cell means what it does alone.
fn usual_state(symbol: &str) -> Option<bool> {
    let first = symbol.chars().next()?;
    let is_repeated = symbol.chars().all(|it| it == first);
    let symbol = if is_repeated { &symbol[..first.len_utf8()] } else { symbol };
    let state = Alphabet::of(ReadOptions::default()).state(symbol);
    state.filter(|_| !BLACK_AND_WHITE.contains(&symbol)).map(|state| state == 1)
}

pub(super) fn is_usual(symbol: &str) -> bool {
    usual_state(symbol).is_some()
}

pub(super) fn is_usually_dead(character: char) -> bool {
    usual_state(character.encode_utf8(&mut [0; 4])) == Some(false)
}
