//! The characters of a text grid, which are kept so that it can be written back the way it came.

use anyhow::{Result, ensure};

use super::lines::is_unprintable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Notation {
    pub dead: char,
    pub alive: char,
    pub separator: Separator,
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
        Self { dead: '.', alive: 'O', separator: Separator::None }
    }
}

impl Notation {
    /// The most columns that a cell and its separator take on a terminal.
    pub fn columns_per_cell(&self) -> u64 {
        match self.separator {
            Separator::Field { delimiter: '\t', .. } => 8,
            separator => separator.pitch(),
        }
    }

    /// The notation of a grid that had these characters. A missing one gets its usual partner.
    pub(super) fn completed(alive: Option<char>, dead: Option<char>, separator: Separator) -> Self {
        let usual_dead = if matches!(alive, Some('1' | '.')) { '0' } else { '.' };
        let usual_alive = if matches!(dead, Some('0' | 'O')) { '1' } else { 'O' };
        Self { dead: dead.unwrap_or(usual_dead), alive: alive.unwrap_or(usual_alive), separator }
    }

    /// This notation with the characters that the user chose.
    pub fn with_characters(self, alive: Option<char>, dead: Option<char>) -> Result<Self> {
        for (flag, chosen) in [("--alive", alive), ("--dead", dead.filter(|&dead| dead != ' '))] {
            let Some(chosen) = chosen else { continue };
            ensure!(
                can_be_cell(chosen),
                "{flag} {chosen:?} could not be read back as a cell; choose a visible character other than ! / , ; and \"",
            );
        }
        let (alive, dead) = (alive.unwrap_or(self.alive), dead.unwrap_or(self.dead));
        ensure!(
            alive != dead,
            "live and dead cells would both be {alive:?}; give --alive and --dead different characters",
        );
        let separator = if dead == ' ' { Separator::None } else { self.separator };
        Ok(Self { dead, alive, separator })
    }
}

/// Whether a row spelled with this character would read back as a row.
fn can_be_cell(character: char) -> bool {
    !(character.is_whitespace()
        || is_unprintable(character)
        || "!/,;\"\u{fffd}".contains(character))
}
