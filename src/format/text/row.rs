//! Packs the characters of a row into bits, piece by piece.

use anyhow::{Context, Result};

use super::dialect::Dialect;
use super::symbol::{Alphabet, CellCharacters, Symbol, same_letter};
use crate::format::Place;
use crate::format::line_kind::without_indent_or_quote;
use crate::format::notation::{Notation, Separator};
use crate::system::memory;
use crate::world::{low_bits, or_bits_at};

pub struct RowParser {
    alphabet: Alphabet,
    characters: CellCharacters,
    separator: Separator,
    /// What ends a field, in a spreadsheet.
    delimiter: Option<char>,
    blanks: Blanks,
    keeps_trailing_blanks: bool,
    /// The row so far.
    pub words: Vec<u64>,
    progress: Progress,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Blanks {
    Ignored,
    /// Blanks would be dead cells, but none has been met, so a dead character may still come.
    Unused,
    Dead,
}

#[derive(Clone, Copy, Default)]
struct Progress {
    /// The column of the next cell.
    x: usize,
    /// The column after the last cell that was written out.
    reach: usize,
    /// A tab was passed where blanks are cells, so the column is unknown.
    after_tab: bool,
}

/// The width of a line, measured in two ways.
#[derive(Clone, Copy)]
pub struct Extent {
    /// The columns it adds to the grid: none if it is blank.
    pub width: usize,
    /// The columns it spells out, with trailing blanks where they are cells.
    pub length: usize,
}

impl RowParser {
    pub fn new(alphabet: Alphabet, dialect: &Dialect) -> Self {
        let separator = dialect.separator();
        Self {
            alphabet,
            characters: dialect.characters(),
            separator,
            delimiter: match separator {
                Separator::Field { delimiter, .. } => Some(delimiter),
                _ => None,
            },
            blanks: if dialect.blanks_are_cells() { Blanks::Unused } else { Blanks::Ignored },
            keeps_trailing_blanks: dialect.trailing_blanks_are_cells(),
            words: Vec::new(),
            progress: Progress::default(),
        }
    }

    pub fn notation(&self) -> Notation {
        Notation::completed(self.characters.alive, self.characters.dead, self.separator)
    }

    /// The columns passed so far in this line.
    pub fn columns(&self) -> usize {
        self.progress.x
    }

    /// Takes the next piece of the line, which starts at `place`.
    pub fn feed(&mut self, text: &[u8], place: Place) -> Result<()> {
        let room = (self.progress.x + text.len()) / 64 + 1;
        let more = room.saturating_sub(self.words.len());
        memory::grow(&mut self.words, more, "this row").context(place)?;
        self.words.resize(room, 0);

        let plain = if self.delimiter.is_none() { self.take_plain(text) } else { 0 };
        let Some(chunk) = text[plain..].utf8_chunks().next() else { return Ok(()) };
        let refuse = |at: usize, why: &str| place.after(&text[..plain + at]).error(why);
        for (at, character) in chunk.valid().char_indices() {
            let taken = if self.characters.has(character) {
                self.take_cell(Some(character) == self.characters.alive)
            } else if Some(character) == self.delimiter {
                self.progress.x += 1;
                Ok(())
            } else if character == ' ' && self.blanks == Blanks::Ignored {
                Ok(())
            } else {
                self.take_other(character)
            };
            taken.map_err(|why| refuse(at, &(why + advice_on_decimals(text))))?;
        }
        let Some(byte) = chunk.invalid().first() else { return Ok(()) };
        let why =
            format!("found byte {byte:#04x}, which is not UTF-8; save the grid as UTF-8 text");
        Err(refuse(chunk.valid().len(), &why))
    }

    /// Ends the line, leaving its cells in `words`.
    pub fn end_line(&mut self) -> Extent {
        let Progress { x, reach, .. } = std::mem::take(&mut self.progress);
        if self.delimiter.is_some() && x + reach > 0 {
            return Extent { width: x + 1, length: x + 1 };
        }
        Extent { width: if self.keeps_trailing_blanks && reach > 0 { x } else { reach }, length: x }
    }

    /// Takes blocks of 64 bytes while they hold only the grid's two characters, and says how far.
    fn take_plain(&mut self, text: &[u8]) -> usize {
        if self.progress.after_tab || self.blanks == Blanks::Unused && self.has_gap() {
            return 0;
        }
        let (alive, _) = self.characters.bytes();
        let (blocks, tail) = text.as_chunks::<64>();
        let mut taken = 0;
        for block in blocks.iter().take_while(|block| self.characters.covers(*block)) {
            or_bits_at(&mut self.words, self.progress.x + taken, matches(block, alive));
            taken += 64;
        }
        if taken + tail.len() == text.len() && self.characters.covers(tail) {
            let mut block = [0; 64];
            block[..tail.len()].copy_from_slice(tail);
            let bits = matches(&block, alive) & low_bits(tail.len());
            or_bits_at(&mut self.words, self.progress.x + taken, bits);
            taken += tail.len();
        }
        if taken > 0 {
            self.progress.x += taken;
            self.progress.reach = self.progress.x;
        }
        taken
    }

    fn has_gap(&self) -> bool {
        self.progress.x > self.progress.reach
    }

    #[inline(always)]
    fn take_cell(&mut self, alive: bool) -> Result<(), String> {
        let Progress { x, reach, after_tab } = self.progress;
        if reach > x {
            return Err("found a second cell in one field; put a separator between every two cells, or none at all".into());
        } else if after_tab {
            return Err(
                "found a cell after a tab, whose width is unknown; write dead cells as '.'".into(),
            );
        } else if self.blanks == Blanks::Unused && self.has_gap() {
            self.blanks = Blanks::Dead;
        }
        self.words[x / 64] |= u64::from(alive) << (x % 64);
        self.progress.reach = x + 1;
        self.progress.x += usize::from(self.delimiter.is_none());
        Ok(())
    }

    fn take_other(&mut self, character: char) -> Result<(), String> {
        match self.alphabet.symbol(character) {
            Symbol::Alive => {
                check_same(*self.characters.alive.get_or_insert(character), character, "live")?;
                return self.take_cell(true);
            }
            Symbol::Dead => {
                let blank =
                    self.blanks == Blanks::Dead || self.blanks == Blanks::Unused && self.has_gap();
                let first =
                    if blank { ' ' } else { *self.characters.dead.get_or_insert(character) };
                check_same(first, character, "dead")?;
                self.blanks = Blanks::Ignored;
                return self.take_cell(false);
            }
            Symbol::Blank => self.progress.x += usize::from(self.blanks != Blanks::Ignored),
            Symbol::Delimiter if character == '\t' => {
                self.progress.after_tab = self.blanks != Blanks::Ignored;
            }
            Symbol::Quote if self.delimiter.is_some() => {}
            Symbol::Delimiter | Symbol::Quote | Symbol::Stray => {
                return Err(self.refusal(character));
            }
        }
        Ok(())
    }

    #[cold]
    fn refusal(&self, found: char) -> String {
        let Notation { alive, dead, .. } = self.notation();
        match (found, self.delimiter) {
            ('\0', _) => "found a zero byte, so this is binary or UTF-16 without a byte order mark; save the grid as UTF-8 text".into(),
            (',' | ';', Some(usual)) => {
                format!("found {found:?} where cells are separated by {usual:?}; use one separator")
            }
            _ => format!(
                "found {found:?}, which is no cell; write {alive:?} for alive and {dead:?} for dead, or name your characters with --alive and --dead"
            ),
        }
    }
}

/// Numerical programs and spreadsheets save their cells as `1.0` or `0.000e+00`.
#[cold]
fn advice_on_decimals(row: &[u8]) -> &'static str {
    match without_indent_or_quote(row) {
        [b'0' | b'1', b'.', b'0', ..] => "; if these are decimals, save them as whole numbers",
        _ => "",
    }
}

/// Refuses a second character for one state: `.0.` is more likely a typo than three dead cells.
fn check_same(first: char, found: char, state: &str) -> Result<(), String> {
    if same_letter(first, found) {
        return Ok(());
    }
    Err(format!(
        "found {found:?} as well as {first:?}, and both mean a {state} cell; use only one, or say which is which with --alive and --dead"
    ))
}

/// Bit `i` says whether byte `i` is `wanted`.
#[inline]
fn matches(block: &[u8; 64], wanted: u8) -> u64 {
    // Multiplying by this moves the lowest bit of byte i to bit 56 + i, with no carries.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let flags = block.map(|byte| u8::from(byte == wanted));
    let eights = flags.as_chunks().0.iter().map(|&eight| u64::from_le_bytes(eight));
    eights
        .enumerate()
        .fold(0, |bits, (i, eight)| bits | eight.wrapping_mul(GATHER) >> 56 << (8 * i))
}
