//! Tells what a character means in a text grid.

const ALIVE: &str = "Oo*#Xx@1█■●";
const DEAD: &str = ".0-_·□○";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symbol {
    Alive,
    Dead,
    Blank,
    /// A comma, semicolon or tab.
    Delimiter,
    Quote,
    Stray,
}

/// The usual characters, and those the user chose.
#[derive(Clone, Copy)]
pub struct Alphabet {
    pub alive: Option<char>,
    pub dead: Option<char>,
}

impl Alphabet {
    pub fn symbol(self, character: char) -> Symbol {
        let is_like = |chosen: Option<char>| chosen.is_some_and(|it| same_letter(it, character));
        match character {
            // Web pages and word processors turn blanks into no-break spaces.
            ' ' | '\u{a0}' => Symbol::Blank,
            ',' | ';' | '\t' => Symbol::Delimiter,
            '"' => Symbol::Quote,
            _ if Some(character) == self.alive => Symbol::Alive,
            _ if Some(character) == self.dead => Symbol::Dead,
            _ if ALIVE.chars().any(|usual| usual == character) => Symbol::Alive,
            _ if DEAD.chars().any(|usual| usual == character) => Symbol::Dead,
            _ if is_like(self.alive) => Symbol::Alive,
            _ if is_like(self.dead) => Symbol::Dead,
            _ => Symbol::Stray,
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
