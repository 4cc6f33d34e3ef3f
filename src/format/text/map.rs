//! Tells what a symbol means in a text grid.
//!
//! | Symbols | Alive | Dead |
//! |---|---|---|
//! | Characters | `ALIVE` | `DEAD` |
//! | Words, in any case | the first of a pair in `WORDS` | the second |
//! | Numbers, such as `1.0` | worth 1 or 255 | worth 0 |
//! | The user's own | `--alive` | `--dead` |
//!
//! A grid has one symbol for each state, since a second is more likely a typo than a cell.

use super::spelling::Spelling;
use crate::format::ReadOptions;
use crate::format::lines::quoted;
use crate::format::notation::{Notation, Separator, Symbol};

const ALIVE: &str = "Oo*#Xx@1█■●◼⬛▪▓";
const DEAD: &str = ".0-_·□○◻⬜▫░";
const WORDS: [[&str; 2]; 4] =
    [["true", "false"], ["live", "dead"], ["alive", "dead"], ["on", "off"]];

/// A grid that shows only one of these is written with the other too, which is as wide.
const SQUARES: [[&str; 2]; 4] = [["◼", "◻"], ["⬛", "⬜"], ["▪", "▫"], ["▓", "░"]];

/// These ask for the character before them to be drawn as text or as an emoji.
pub const SELECTORS: [char; 2] = ['\u{fe0e}', '\u{fe0f}'];

pub const TWO_CASES: &str =
    "found both cases of one letter and no dead cell; say which is which with --alive and --dead";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Meaning {
    Alive,
    Dead,
    Blank,
    /// A comma, semicolon or tab.
    Delimiter,
    Quote,
    Selector,
    Stray,
}

/// The usual characters, and those the user chose.
#[derive(Clone, Copy)]
pub struct Alphabet {
    pub alive: Option<char>,
    pub dead: Option<char>,
}

impl Alphabet {
    pub fn of(options: ReadOptions) -> Self {
        let [alive, dead] = [options.alive, options.dead].map(|it| it.and_then(Symbol::as_char));
        Self { alive, dead }
    }

    pub fn meaning(self, character: char) -> Meaning {
        let is_like = |chosen: Option<char>| chosen.is_some_and(|it| same_letter(it, character));
        match character {
            // Web pages and word processors turn blanks into no-break spaces.
            ' ' | '\u{a0}' => Meaning::Blank,
            ',' | ';' | '\t' => Meaning::Delimiter,
            '"' => Meaning::Quote,
            _ if SELECTORS.contains(&character) => Meaning::Selector,
            _ if Some(character) == self.alive => Meaning::Alive,
            _ if Some(character) == self.dead => Meaning::Dead,
            _ if ALIVE.chars().any(|usual| usual == character) => Meaning::Alive,
            _ if DEAD.chars().any(|usual| usual == character) => Meaning::Dead,
            _ if is_like(self.alive) => Meaning::Alive,
            _ if is_like(self.dead) => Meaning::Dead,
            _ => Meaning::Stray,
        }
    }
}

/// The first live and dead characters of a grid, as far as it has shown them.
#[derive(Clone, Copy, Default)]
pub struct CellCharacters {
    pub alive: Option<char>,
    pub dead: Option<char>,
}

impl CellCharacters {
    /// Whether this is exactly one of the two. Cells are random, so it takes no branch.
    #[inline]
    pub fn has(self, character: char) -> bool {
        let code = |characters: Option<char>| {
            characters.map_or(u32::MAX, u32::from) ^ u32::from(character)
        };
        code(self.alive).min(code(self.dead)) == 0
    }

    /// The two as bytes. One that is missing or not ASCII becomes LF, which no line holds.
    pub fn bytes(self) -> (u8, u8) {
        let byte = |characters: Option<char>| {
            characters.filter(char::is_ascii).map_or(b'\n', |it| it as u8)
        };
        (byte(self.alive), byte(self.dead))
    }

    pub fn spelling_at(self, text: &[u8], allows: impl Fn(&[u8]) -> bool) -> Option<Spelling> {
        let symbols = [self.dead, self.alive].map(|character| character.map(Symbol::from));
        Spelling::at(text, bytes_of(&symbols), allows)
    }

    /// Whether `text` is made of those two bytes alone.
    #[inline]
    pub fn covers(self, text: &[u8]) -> bool {
        let (alive, dead) = self.bytes();
        text.iter().fold(true, |all, &byte| all & ((byte == alive) | (byte == dead)))
    }
}

pub fn same_letter(one: char, other: char) -> bool {
    one.to_lowercase().eq(other.to_lowercase())
}

/// Refuses a second symbol for one state: `.0.` is more likely a typo than three dead cells.
#[cold]
pub fn second_symbol(first: Symbol, found: Symbol, is_alive: bool) -> String {
    let state = if is_alive { "live" } else { "dead" };
    format!(
        "found {found:?} as well as {first:?}, and both mean a {state} cell; use only one, or say which is which with --alive and --dead"
    )
}

#[cold]
pub fn no_cell(found: &str, Notation { alive, dead, .. }: Notation) -> String {
    format!(
        "found {found}, which is no cell; write {alive:?} for alive and {dead:?} for dead, or name your characters with --alive and --dead"
    )
}

/// The notation of a grid that had these symbols. A missing one gets its usual partner.
pub fn notation(alive: Option<Symbol>, dead: Option<Symbol>, separator: Separator) -> Notation {
    let partner = |symbol: Option<Symbol>, side: usize| {
        let text = symbol.as_ref().map_or("", Symbol::as_str);
        let bare = text.trim_end_matches(SELECTORS);
        let pair =
            WORDS.iter().chain(&SQUARES).find(|pair| pair[1 - side].eq_ignore_ascii_case(bare));
        let partner = match (pair.map(|pair| pair[side]), text.as_bytes()) {
            (Some(word), [_, b'A'..=b'Z', ..]) => word.to_uppercase(),
            (Some(word), [b'A'..=b'Z', ..]) => word[..1].to_uppercase() + &word[1..],
            (Some(word), _) => word.to_owned() + &text[bare.len()..],
            (None, [b'0' | b'1', b'.', ..]) => ["1", "0"][side].to_owned() + &text[1..],
            (None, b"0" | b"O") if side == 0 => "1".into(),
            (None, b"1" | b"." | b"255") if side == 1 => "0".into(),
            (None, _) => ["O", "."][side].into(),
        };
        Symbol::new(&partner).unwrap_or(['O', '.'][side].into())
    };
    let (alive, dead) =
        (alive.unwrap_or_else(|| partner(dead, 0)), dead.unwrap_or_else(|| partner(alive, 1)));
    Notation { alive, dead, separator }
}

/// Whether a word or a number is a live cell or a dead one, if it is either.
pub fn word_state(word: &str) -> Option<bool> {
    let is = |side: usize| WORDS.iter().any(|pair| pair[side].eq_ignore_ascii_case(word));
    match number(word) {
        Some(0.0) => Some(false),
        Some(1.0 | 255.0) => Some(true),
        _ => (is(0) || is(1)).then(|| is(0)),
    }
}

/// Digits with a leading zero are cells side by side, and no number.
fn number(word: &str) -> Option<f64> {
    match word.as_bytes() {
        [b'0', b'0'..=b'9', ..] => None,
        [b'0'..=b'9', ..] | [b'-', b'0', b'.', ..] => word.parse().ok(),
        _ => None,
    }
}

/// The symbols of a grid whose cells may be longer than a character, as far as it has shown them.
#[derive(Clone, Copy)]
pub struct Vocabulary {
    alphabet: Alphabet,
    /// Each of these arrays has the dead symbol first.
    chosen: [Option<Symbol>; 2],
    seen: [Option<Symbol>; 2],
    has_long_choice: bool,
    /// Both symbols are the user's and have been seen, so neither needs a separator after it.
    may_touch: bool,
    has_two_cases: bool,
}

impl Vocabulary {
    pub fn of(options: ReadOptions) -> Self {
        let (alphabet, chosen) = (Alphabet::of(options), [options.dead, options.alive]);
        let has_long_choice = chosen.iter().flatten().any(|symbol| symbol.as_char().is_none());
        Self {
            alphabet,
            chosen,
            seen: [None; 2],
            has_long_choice,
            may_touch: false,
            has_two_cases: false,
        }
    }

    pub fn has_long_choice(&self) -> bool {
        self.has_long_choice
    }

    pub fn has_dead_blanks(&self) -> bool {
        self.chosen[0].is_some_and(Symbol::is_blank)
    }

    pub fn long_symbol(&self) -> Option<Symbol> {
        self.seen.into_iter().flatten().find(|symbol| symbol.as_char().is_none())
    }

    pub fn dead(&self) -> Option<Symbol> {
        self.seen[0]
    }

    pub fn has_two_cases_only(&self) -> bool {
        self.has_two_cases && self.dead().is_none()
    }

    pub fn notation(&self, separator: Separator) -> Notation {
        // Blanks and NumPy's `1.` would not read back as they are.
        let written = |symbol: Symbol| match symbol.as_str() {
            _ if symbol.is_blank() => None,
            short @ ("0." | "1.") => Symbol::new(&format!("{short}0")),
            _ => Some(symbol),
        };
        notation(self.seen[1].and_then(written), self.seen[0].and_then(written), separator)
    }

    /// The state and length of the symbol that `text` starts with, if it has been seen before.
    #[inline]
    pub fn seen_at(&self, text: &[u8]) -> Option<(bool, usize)> {
        Self::longer_at(&self.seen, text)
    }

    /// Symbols that hold blanks could be taken for gaps, so they have no spelling.
    pub fn spelling_at(&self, text: &[u8], allows: impl Fn(&[u8]) -> bool) -> Option<Spelling> {
        let symbols = bytes_of(&self.seen);
        Spelling::at(text, symbols, |gap| {
            allows(gap)
                && (gap.is_empty()
                    || !self.chosen.iter().flatten().any(|it| it.as_bytes()[0] == b' '))
        })
    }

    pub fn may_touch(&self) -> bool {
        self.may_touch
    }

    /// Like `seen_at` for the user's symbols, which need no separators.
    pub fn chosen_at(&self, text: &[u8]) -> Option<(bool, usize)> {
        Self::longer_at(&self.chosen, text)
    }

    #[inline]
    fn longer_at(symbols: &[Option<Symbol>; 2], text: &[u8]) -> Option<(bool, usize)> {
        let [dead, alive] =
            symbols.each_ref().map(|it| it.as_ref().map_or(0, |it| it.length_at(text)));
        (dead | alive != 0).then_some((alive > dead, alive.max(dead)))
    }

    /// Whether this is alive or dead, if it is a cell. One character that stands for a dead cell
    /// may be repeated, to be as wide as the user's live one.
    pub fn meaning(&self, symbol: &str) -> Option<bool> {
        let bare = symbol.trim_end_matches(SELECTORS);
        let of_character = || {
            let first = bare.chars().next()?;
            let is_repeated = self.has_long_choice() && bare.chars().all(|it| it == first);
            match self.alphabet.meaning(first) {
                Meaning::Alive if bare.len() == first.len_utf8() => Some(true),
                Meaning::Dead | Meaning::Blank if bare.len() == first.len_utf8() || is_repeated => {
                    Some(false)
                }
                _ => None,
            }
        };
        let is_chosen = |side: usize| self.chosen[side].is_some_and(|it| it.as_str() == symbol);
        (is_chosen(0) || is_chosen(1))
            .then(|| is_chosen(1))
            .or_else(of_character)
            .or_else(|| word_state(bare))
    }

    /// Whether this symbol is alive. It is remembered, and refused if its state has another.
    pub fn learn(&mut self, text: &[u8]) -> Result<bool, String> {
        let found = String::from_utf8_lossy(text);
        let Some(is_alive) = self.meaning(&found) else {
            return Err(no_cell(&quoted(text), self.notation(Separator::None)));
        };
        // Only a number can be too long to keep.
        let symbol = Symbol::new(&found).unwrap_or(if is_alive { '1' } else { '0' }.into());
        let first = *self.seen[usize::from(is_alive)].get_or_insert(symbol);
        let [before, now] = [first.as_str(), &found].map(|it| it.trim_end_matches(SELECTORS));
        if before != now && number(now).is_none_or(|value| number(before) != Some(value)) {
            if !before
                .chars()
                .flat_map(char::to_lowercase)
                .eq(now.chars().flat_map(char::to_lowercase))
            {
                return Err(second_symbol(first, symbol, is_alive));
            }
            self.has_two_cases |= symbol.as_char().is_some();
        }
        self.may_touch = self.has_long_choice && self.seen == self.chosen;
        Ok(is_alive)
    }

    /// Reads the next item of a row of words, and gives its length.
    #[inline]
    pub fn item_at(&mut self, text: &[u8]) -> (Result<Item, String>, usize) {
        let ends_word = |byte: &u8| matches!(byte, b' ' | b'\t' | b',' | b';' | b'"');
        if let Some((is_alive, length)) = self.seen_at(text)
            && (text.get(length).is_none_or(ends_word) || self.may_touch)
        {
            return (Ok(Item::Cell(is_alive)), length);
        }
        let length = match (text[0], self.chosen_at(text)) {
            (_, Some((_, length))) if self.has_long_choice() => length,
            (b' ', _) => return (Ok(Item::Blank), 1),
            (b'"', _) => return (Ok(Item::Quote), 1),
            (byte @ (b'\t' | b',' | b';'), _) => return (Ok(Item::Delimiter(byte.into())), 1),
            _ => text.iter().position(ends_word).unwrap_or(text.len()),
        };
        (self.learn(&text[..length]).map(Item::Cell), length)
    }
}

fn bytes_of(symbols: &[Option<Symbol>; 2]) -> [&[u8]; 2] {
    symbols.each_ref().map(|symbol| symbol.as_ref().map_or(&[][..], Symbol::as_bytes))
}

pub enum Item {
    Cell(bool),
    Blank,
    Quote,
    Delimiter(char),
}
