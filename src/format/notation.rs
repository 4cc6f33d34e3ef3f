//! The symbols of a text grid, which are kept so that it can be written back the way it came.

use std::fmt::{self, Debug, Display};

use anyhow::{Result, ensure};

use super::lines::is_unprintable;

/// The text of one cell: a character, or a few such as `true` or `██`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Symbol {
    /// The bytes past `length` are zero.
    bytes: [u8; Self::MOST_BYTES],
    length: u8,
}

impl Symbol {
    pub const MOST_BYTES: usize = 31;

    /// This is `None` for text that is empty or too long.
    pub fn new(text: &str) -> Option<Self> {
        let mut bytes = [0; Self::MOST_BYTES];
        bytes.get_mut(..text.len())?.copy_from_slice(text.as_bytes());
        (!text.is_empty()).then_some(Self { bytes, length: text.len() as u8 })
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.length.into()]
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(self.as_bytes()).expect("it was made from text")
    }

    /// Its character, if it has only one.
    pub fn as_char(self) -> Option<char> {
        self.as_str().parse().ok()
    }

    /// How many characters it shows.
    pub fn width(self) -> usize {
        self.as_str().trim_end_matches(['\u{fe0e}', '\u{fe0f}']).chars().count()
    }

    pub fn is_blank(self) -> bool {
        self.as_bytes().iter().all(|&byte| byte == b' ')
    }
}

impl From<char> for Symbol {
    fn from(character: char) -> Self {
        Self::new(character.encode_utf8(&mut [0; 4])).expect("a character fits")
    }
}

impl Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl Debug for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "'{}'", self.as_str().escape_debug())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Notation {
    pub dead: Symbol,
    pub alive: Symbol,
    pub separator: Separator,
    /// The state whose symbol is unusual for it, and has that meaning only beside the other one.
    pub(super) inferred: Option<usize>,
}

/// What stands between two cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Separator {
    None,
    Blank,
    /// A spreadsheet's comma, semicolon or tab, `padded` if a blank follows it.
    Field {
        delimiter: char,
        padded: bool,
    },
}

impl Separator {
    pub fn delimiter(self) -> Option<u8> {
        match self {
            Self::Field { delimiter, .. } => Some(delimiter as u8),
            Self::None | Self::Blank => None,
        }
    }

    /// How state 0 is usually written among the digits of other states.
    pub(super) fn dead_state(self) -> char {
        if self == Self::None { '.' } else { '0' }
    }

    /// The number of characters from one cell to the next.
    pub fn pitch(self) -> u64 {
        match self {
            Self::None => 1,
            Self::Field { padded: true, .. } => 3,
            Self::Blank | Self::Field { .. } => 2,
        }
    }
}

impl Default for Notation {
    fn default() -> Self {
        Self::of('O', '.', Separator::None)
    }
}

impl Notation {
    pub fn of(alive: char, dead: char, separator: Separator) -> Self {
        Self { alive: alive.into(), dead: dead.into(), separator, inferred: None }
    }

    /// The dead and the live symbol, and how many blanks keep cells apart on a screen.
    pub fn on_screen(&self, states: u16) -> (Vec<String>, usize) {
        let live = (1..states)
            .map(|state| if states == 2 { self.alive.to_string() } else { state.to_string() });
        (
            [self.dead.to_string()].into_iter().chain(live).collect(),
            (self.separator != Separator::None || states > 10).into(),
        )
    }

    /// Refuses a symbol of the user's that would not read back as a cell.
    pub fn check_symbols(alive: Option<Symbol>, dead: Option<Symbol>) -> Result<()> {
        for (flag, chosen) in [("--alive", alive), ("--dead", dead.filter(|it| !it.is_blank()))] {
            let Some(chosen) = chosen else { continue };
            ensure!(
                can_be_cell(chosen),
                "{flag} {chosen:?} could not be read back as a cell; choose visible characters other than , ; and \", and start with neither ! nor /",
            );
        }
        Ok(())
    }

    /// This notation with the symbols that the user chose.
    pub fn with_symbols(self, alive: Option<Symbol>, dead: Option<Symbol>) -> Result<Self> {
        if (alive, dead) == (None, None) && self == Self::default() {
            return Ok(self);
        }
        Self::check_symbols(alive, dead)?;
        let inferred = self.inferred.filter(|&state| [dead, alive][state].is_none());
        let alive = alive.unwrap_or(self.alive);
        let dead = dead.unwrap_or(self.dead);
        ensure!(
            alive != dead,
            "live and dead cells would both be {alive:?}; give --alive and --dead different characters",
        );
        let separator = if dead.is_blank() { Separator::None } else { self.separator };
        ensure!(
            separator != Separator::None
                || !(alive.as_str().starts_with(dead.as_str())
                    || dead.as_str().starts_with(alive.as_str())),
            "{alive:?} and {dead:?} start alike, so a row would have two readings; choose others with --alive and --dead",
        );
        Ok(Self { dead, alive, separator, inferred })
    }
}

/// Whether a row spelled with this symbol would read back as a row.
fn can_be_cell(symbol: Symbol) -> bool {
    let is_bad = |character: char| {
        character.is_whitespace() && character != ' '
            || is_unprintable(character)
            || ",;\"\u{fffd}".contains(character)
    };
    let text = symbol.as_str();
    !(symbol.is_blank() || text.contains(is_bad) || text.trim_start().starts_with(['!', '/']))
}
