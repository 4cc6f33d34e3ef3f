//! Tells what a symbol means in a text grid.
//!
//! | Symbols | Alive | Dead |
//! |---|---|---|
//! | Characters | `ALIVE` | `DEAD` |
//! | Words, in any case | the second of a pair in `WORDS` | the first |
//! | Numbers, such as `1.0` | worth 1 or 255, or any state of the rule | worth 0 |
//! | The user's own | `--alive` | `--dead` |
//!
//! Every pair in this module has the dead symbol first, so that a state is its index.

use crate::format::ReadOptions;
use crate::format::notation::{Notation, Separator, Symbol};
use crate::world::quoted;

const DEAD: &str = ".0-_·□○◻⬜▫░";
const ALIVE: &str = "Oo*#Xx@1█■●◼⬛▪▓";
const WORDS: [[&str; 2]; 5] =
    [["false", "true"], ["dead", "live"], ["dead", "alive"], ["off", "on"], ["no", "yes"]];

/// Pairs of equally wide squares. If a grid shows only one of a pair, the output uses the other for
/// the missing state.
const SQUARES: [[&str; 2]; 4] = [["◻", "◼"], ["⬜", "⬛"], ["▫", "▪"], ["░", "▓"]];

/// Either may be the live one: black stands out on a light screen, and white on a dark one.
pub const BLACK_AND_WHITE: [&str; 2] = ["⬛", "⬜"];

/// These ask for the character before them to be drawn as text or as an emoji.
pub const SELECTORS: [char; 2] = ['\u{fe0e}', '\u{fe0f}'];

/// The symbols that may be cells: the usual ones, and those that the user has named.
#[derive(Clone, Copy)]
pub struct Alphabet {
    pub named: [Option<Symbol>; 2],
    pub states: u16,
}

impl Alphabet {
    pub fn of(options: ReadOptions) -> Self {
        Self { named: [options.dead, options.alive], states: options.states.unwrap_or(2) }
    }

    pub fn without_names(self) -> Self {
        Self { named: [None; 2], ..self }
    }

    /// The characters in the longest named symbol, or 1 if none is named.
    pub fn cell_width(&self) -> usize {
        let widths = self.named.iter().flatten().map(|symbol| symbol.width());
        widths.max().unwrap_or(1)
    }

    /// Whether the user has made this character a cell, or a part of one.
    pub fn has_named(&self, character: char) -> bool {
        self.named.iter().flatten().any(|symbol| symbol.as_str().contains(character))
    }

    pub fn named_state(&self, symbol: &str) -> Option<u8> {
        state_among(&self.named, |named| bare(named) == bare(symbol))
    }

    /// The state that a symbol stands for, if it is a cell.
    pub fn state(&self, symbol: &str) -> Option<u8> {
        self.named_state(symbol)
            .or_else(|| self.usual_state(bare(symbol)))
            .or_else(|| state_among(&self.named, |named| is_same(named, symbol)))
    }

    fn usual_state(&self, symbol: &str) -> Option<u8> {
        if let Some(value) = number(symbol) {
            let is_state = value.fract() == 0.0 && value < self.states.into();
            let is_white = self.states == 2 && value == 255.0;
            return is_state.then_some(value as u8).or(is_white.then_some(1));
        }
        let first = symbol.chars().next()?;
        let is_one_character = symbol.len() == first.len_utf8();
        // A dead character may be repeated, to be as wide as the user's live symbol.
        let is_repeated =
            || symbol.chars().all(|it| it == first) && symbol.chars().count() == self.cell_width();
        if (first == ' ' || DEAD.contains(first)) && (is_one_character || is_repeated()) {
            return Some(0);
        } else if is_one_character {
            return ALIVE.contains(first).then_some(1);
        }
        let state_in =
            |pair: &[&str; 2]| pair.iter().position(|it| it.eq_ignore_ascii_case(symbol));
        WORDS.iter().find_map(state_in).map(|state| state as u8)
    }

    /// Whether the symbol is the number of a state, which is always a cell under a multistate rule.
    pub fn is_numbered_state(&self, symbol: &str) -> bool {
        self.states > 2 && number(symbol).is_some()
    }
}

/// The state that a character stands for if the user names no symbols. A blank stands for none.
pub fn usual_state(character: char) -> Option<u8> {
    [DEAD, ALIVE].iter().position(|symbols| symbols.contains(character)).map(|state| state as u8)
}

fn state_among(symbols: &[Option<Symbol>; 2], is_it: impl Fn(&str) -> bool) -> Option<u8> {
    let state = symbols.iter().position(|it| it.as_ref().is_some_and(|it| is_it(it.as_str())));
    state.map(|state| state as u8)
}

/// Strips a variation selector and trailing blanks, which the last cell of a line may lack.
pub fn bare(symbol: &str) -> &str {
    match symbol.trim_end_matches(' ') {
        "" => symbol,
        visible => visible.trim_end_matches(SELECTORS),
    }
}

/// Whether two symbols differ only in letter case, in how they spell one number, or in blanks.
pub fn is_same(one: &str, other: &str) -> bool {
    let lower = |symbol| bare(symbol).chars().flat_map(char::to_lowercase);
    let are_blank = [one, other].iter().all(|symbol| symbol.trim_start_matches(' ').is_empty());
    are_blank
        || lower(one).eq(lower(other))
        || number(one).is_some_and(|value| number(other) == Some(value))
}

/// Parses a number. Digits with a leading zero are refused, because they are adjacent cells.
pub fn number(word: &str) -> Option<f64> {
    match word.as_bytes() {
        [digit @ b'0'..=b'9'] => Some((digit - b'0').into()),
        [b'0', b'0'..=b'9', ..] => None,
        [b'0'..=b'9', ..] | [b'-', b'0', b'.', ..] => word.parse().ok().filter(|&it| it >= 0.0),
        _ => None,
    }
}

/// The symbols of one grid. Each state has only one, because a second is probably a typo.
#[derive(Clone, Copy)]
pub struct Key {
    pub alphabet: Alphabet,
    pub symbols: [Option<Symbol>; 2],
}

impl Key {
    pub fn new(alphabet: Alphabet) -> Self {
        Self { alphabet, symbols: [None; 2] }
    }

    pub fn has_dead_blanks(&self) -> bool {
        self.symbols[0].is_some_and(Symbol::is_blank)
    }

    pub fn has_digits(&self) -> bool {
        self.symbols.iter().flatten().all(|symbol| number(symbol.as_str()).is_some())
    }

    /// The state of a symbol, which is remembered if it is the first for that state.
    #[inline]
    pub fn state(&mut self, symbol: &[u8]) -> Result<u8, String> {
        match self
            .symbols
            .iter()
            .position(|it| it.as_ref().is_some_and(|it| it.as_bytes() == symbol))
        {
            Some(state) => Ok(state as u8),
            None => self.learn(symbol),
        }
    }

    fn learn(&mut self, bytes: &[u8]) -> Result<u8, String> {
        let text = str::from_utf8(bytes).map_err(|error| {
            let byte = bytes[error.valid_up_to()];
            format!("found byte {byte:#04x}, which is not UTF-8; save the grid as UTF-8 text")
        })?;
        let state = self.alphabet.state(text);
        if let Some(higher @ 2..) = state {
            return Ok(higher);
        } else if self.alphabet.named_state(text).is_none()
            && let Some(state) = state_among(&self.symbols, |known| is_same(known, text))
        {
            return Ok(state);
        }
        let state = state.ok_or_else(|| self.no_cell(text))?;
        // Only a number can be too long to keep.
        let symbol = Symbol::new(text).unwrap_or(char::from(b'0' + state).into());
        let first = *self.symbols[usize::from(state)].get_or_insert(symbol);
        let is_number = |it: Symbol| self.alphabet.is_numbered_state(it.as_str());
        if is_same(first.as_str(), symbol.as_str())
            || !first.is_blank() && (is_number(first) || is_number(symbol))
        {
            return Ok(state);
        }
        let kind = ["dead", "live"][usize::from(state)];
        Err(format!(
            "found {symbol:?} as well as {first:?}, and both mean a {kind} cell; use only one, or say which is which with --alive and --dead"
        ))
    }

    #[cold]
    fn no_cell(&self, symbol: &str) -> String {
        if symbol.starts_with('\0') {
            return "found a zero byte, so this is binary or UTF-16 without a byte order mark; save the grid as UTF-8 text".into();
        }
        let found = match symbol.parse::<char>() {
            Ok(character) => format!("{character:?}"),
            Err(_) => quoted(symbol.as_bytes()),
        };
        let Notation { alive, dead, .. } = self.notation(Separator::None);
        match self.alphabet.states - 1 {
            1 => format!(
                "found {found}, which is no cell; write {alive:?} for alive and {dead:?} for dead, or name your characters with --alive and --dead"
            ),
            last => format!(
                "found {found}, which is no cell; write '.' or 0 for dead, and 1 to {last} for the other states"
            ),
        }
    }

    /// How to write a grid that had these symbols. A missing one gets its usual partner.
    pub fn notation(&self, separator: Separator) -> Notation {
        let [dead, alive] = self.symbols.map(|symbol| symbol.and_then(|it| self.as_written(it)));
        let alive = alive.filter(|alive| alive.as_str() != "0" || self.alphabet.has_named('0'));
        let dead = match self.alphabet.states {
            2 => dead.unwrap_or_else(|| partner(alive, 0)),
            _ => dead.and_then(Symbol::as_char).unwrap_or(separator.dead_state()).into(),
        };
        let alive = alive.unwrap_or_else(|| partner(Some(dead), 1));
        let is_unusual = |(state, symbol): (u8, Symbol)| {
            self.alphabet.states == 2 && self.alphabet.state(symbol.as_str()) != Some(state)
        };
        let inferred = [(0, dead), (1, alive)].into_iter().position(is_unusual);
        Notation { dead, alive, separator, inferred }
    }

    /// Blanks and NumPy's `1.` would not read back as they are.
    fn as_written(&self, symbol: Symbol) -> Option<Symbol> {
        match symbol.as_str() {
            _ if symbol.is_blank() => None,
            short @ ("0." | "1.") => Symbol::new(&format!("{short}0")),
            _ => Some(symbol),
        }
    }
}

/// The symbol for `state` that usually goes with this one for the other state.
fn partner(other: Option<Symbol>, state: usize) -> Symbol {
    let usual = ['.', 'O'][state];
    let text = other.as_ref().map_or("", Symbol::as_str);
    let is_its_pair = |pair: &&[&str; 2]| pair[1 - state].eq_ignore_ascii_case(bare(text));
    let listed = WORDS.iter().chain(&SQUARES).find(is_its_pair).map(|pair| pair[state]);
    let partner = match (listed, text.as_bytes()) {
        (Some(word), [_, b'A'..=b'Z', ..]) => word.to_uppercase(),
        (Some(word), [b'A'..=b'Z', ..]) => word[..1].to_uppercase() + &word[1..],
        (Some(word), _) => word.to_owned() + &text[bare(text).len()..],
        (None, [b'0' | b'1', b'.', ..]) => state.to_string() + &text[1..],
        (None, b"0" | b"O") if state == 1 => "1".into(),
        (None, b"1" | b"." | b"255") if state == 0 => "0".into(),
        (None, _) => return usual.into(),
    };
    Symbol::new(&partner).unwrap_or(usual.into())
}
