//! Numbers the symbols of a sample, so that the set of a line's symbols fits in one machine word.

use std::ops::{BitOr, Sub};

use crate::format::notation::Symbol;
use crate::format::text::symbols::Alphabet;

/// Some symbols of a `SymbolTable`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct SymbolSet(u64);

impl SymbolSet {
    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn covers(self, other: Self) -> bool {
        (other - self).is_empty()
    }
}

impl BitOr for SymbolSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for SymbolSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl FromIterator<Self> for SymbolSet {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::default(), Self::bitor)
    }
}

/// The symbols in the order in which they were met.
pub struct SymbolTable {
    pub alphabet: Alphabet,
    symbols: Vec<Symbol>,
    cells: SymbolSet,
}

impl SymbolTable {
    pub fn new(alphabet: Alphabet) -> Self {
        Self { alphabet, symbols: Vec::new(), cells: SymbolSet::default() }
    }

    /// The symbols that have a meaning as cells.
    pub fn cells(&self) -> SymbolSet {
        self.cells
    }

    /// Returns the set that holds only this symbol. A symbol that is not a cell is added to the
    /// table only if it is a single character.
    #[inline]
    pub fn add(&mut self, symbol: &[u8]) -> Option<SymbolSet> {
        let index = self.symbols.iter().position(|known| known.as_bytes() == symbol);
        index.map(|index| SymbolSet(1 << index)).or_else(|| self.add_new(symbol))
    }

    fn add_new(&mut self, symbol: &[u8]) -> Option<SymbolSet> {
        let text = str::from_utf8(symbol).ok()?;
        let state = self.alphabet.state(text);
        let symbol = match state {
            // The higher states tell nothing about the notation, so they share one entry.
            Some(2..) if text != "2" => return self.add(b"2"),
            Some(state) => Symbol::new(text).unwrap_or(char::from(b'0' + state).into()),
            None => text.parse::<char>().ok()?.into(),
        };
        let index = self.symbols.iter().position(|&known| known == symbol);
        let set = SymbolSet(1u64.checked_shl(index.unwrap_or(self.symbols.len()) as u32)?);
        self.symbols.extend(index.is_none().then_some(symbol));
        if state.is_some() {
            self.cells = self.cells | set;
        }
        Some(set)
    }

    /// Whether some symbol of the set stands for this state.
    pub fn has_state(&self, set: SymbolSet, state: u8) -> bool {
        self.symbols(set).any(|symbol| self.alphabet.state(symbol.as_str()) == Some(state))
    }

    /// The members of a set, each with the set of itself alone.
    pub fn members(&self, set: SymbolSet) -> impl Iterator<Item = (Symbol, SymbolSet)> {
        let all = self.symbols.iter().enumerate().map(|(index, &it)| (it, SymbolSet(1 << index)));
        all.filter(move |&(_, alone)| set.covers(alone))
    }

    pub fn symbols(&self, set: SymbolSet) -> impl Iterator<Item = Symbol> {
        self.members(set).map(|(symbol, _)| symbol)
    }
}
