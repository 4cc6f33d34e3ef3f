//! Decides which of a grid's symbols is the live one.

use anyhow::Result;

use super::{Known, question};
use crate::format::notation::Symbol;
use crate::format::text::classify::{SymbolSet, SymbolTable};
use crate::format::text::symbols::{BLACK_AND_WHITE, Key, bare, is_same};
use crate::world::Place;

pub fn choose(symbols: SymbolSet, table: &SymbolTable, known: &Known, place: Place) -> Result<Key> {
    let alphabet = table.alphabet;
    let mut all = Vec::from_iter(table.symbols(symbols));
    if let Some(previous) = known.previous.map(|plan| plan.key) {
        let is_known = |symbol: &Symbol| {
            previous.symbols.contains(&Some(*symbol)) || alphabet.is_numbered_state(symbol.as_str())
        };
        if all.iter().all(is_known) {
            return Ok(previous);
        }
    }
    let mut key = Key::new(alphabet);
    let named = |symbol: Symbol| alphabet.named_state(symbol.as_str()).map(usize::from);
    let is_doubtful = |symbol: &Symbol| BLACK_AND_WHITE.contains(&bare(symbol.as_str()));
    let state = |symbol: Symbol| alphabet.state(symbol.as_str());
    match all[..] {
        [one, other] if named(one).is_some() != named(other).is_some() => {
            let (name, partner) = if named(one).is_some() { (one, other) } else { (other, one) };
            let side = usize::from(state(name) == Some(1));
            if alphabet.named[1 - side].is_none() && !alphabet.is_numbered_state(partner.as_str()) {
                key.symbols[side] = Some(name);
                key.symbols[1 - side] = Some(partner);
            } else if state(name) == state(partner) {
                // This file uses the usual symbols, so the user's symbols are meant only for the
                // output.
                key.alphabet = alphabet.without_names();
            }
        }
        _ if all.iter().any(|&symbol| named(symbol).is_some()) => {}
        [one] if is_doubtful(&one) => {
            let [black, white] = BLACK_AND_WHITE.map(|it| Symbol::new(it).expect("it is short"));
            let is_named = |state: usize| alphabet.named[state].as_ref().is_some_and(is_doubtful);
            let side = [1, 0]
                .into_iter()
                .position(is_named)
                .ok_or_else(|| which_is_alive(place, black, white))?;
            key.symbols[side] = Some(one);
        }
        [one, other]
            if is_doubtful(&one)
                && is_doubtful(&other)
                && bare(one.as_str()) != bare(other.as_str()) =>
        {
            return Err(which_is_alive(place, one, other));
        }
        [one, other] if state(one) == state(other) && state(one).is_some_and(|it| it < 2) => {
            let zero = Symbol::from('0');
            let is_number = |it: Symbol| alphabet.is_numbered_state(it.as_str());
            let are_characters = one.width() == 1 && other.width() == 1;
            if are_characters && all.contains(&zero) {
                key.symbols = [Some(if one == zero { other } else { one }), Some(zero)];
            } else if are_characters
                && !is_same(one.as_str(), other.as_str())
                && !is_number(one)
                && !is_number(other)
            {
                return Err(which_is_alive(place, one, other));
            }
        }
        _ => {}
    }
    all.sort_by_key(|&symbol| named(symbol).is_none());
    for symbol in all {
        // The reader refuses a third symbol later, when it can give the place.
        let _ = key.state(symbol.as_bytes());
    }
    Ok(key)
}

/// Asks about a grid that has both cases of one letter, and nothing that could be a dead cell.
pub fn check_cases(symbols: SymbolSet, table: &SymbolTable, key: &Key, place: Place) -> Result<()> {
    match Vec::from_iter(table.symbols(symbols))[..] {
        [one, other]
            if key.symbols[0].is_none()
                && one.as_char().and(other.as_char()).is_some()
                && is_same(one.as_str(), other.as_str()) =>
        {
            Err(which_is_alive(place, one, other))
        }
        _ => Ok(()),
    }
}

fn which_is_alive(place: Place, one: Symbol, other: Symbol) -> anyhow::Error {
    let [is_one, is_other] = [one, other].map(|it| format!("{it:?} is alive"));
    let [name_one, name_other] = [one, other].map(|it| format!("use --alive {it:?}"));
    question(place, [(&is_one, &name_one), (&is_other, &name_other)])
}

/// If the user named one symbol and the grid has just one other, that other is a cell even if it
/// has no usual meaning.
pub fn unnamed_partner(symbols: SymbolSet, table: &SymbolTable, known: &Known) -> SymbolSet {
    let unknown = symbols - table.cells();
    let previous = known.previous.map_or([None; 2], |plan| plan.key.symbols);
    let was_cell = table.symbols(unknown).all(|symbol| previous.contains(&Some(symbol)));
    let is_partner = match table.alphabet.named {
        [Some(name), None] | [None, Some(name)] => {
            unknown.len() == 1 && table.symbols(symbols - unknown).eq([name])
        }
        _ => false,
    };
    if was_cell || is_partner { unknown } else { SymbolSet::default() }
}
