//! Cuts a row into characters. Runs of the grid's two plain ones are packed 64 at a time.

use anyhow::Result;

use super::row::Row;
use crate::format::Place;
use crate::format::notation::{Notation, Separator, Symbol};
use crate::format::text::dialect::Dialect;
use crate::format::text::map::{self, Alphabet, CellCharacters, Meaning, same_letter};
use crate::world::{low_bits, or_bits_at};

pub struct Characters {
    alphabet: Alphabet,
    pub seen: CellCharacters,
    pub blanks: Blanks,
    /// The variation selector that came after a cell.
    selector: Option<char>,
    /// The live letter has been met in its other case, on this line.
    pub other_case: Option<Place>,
    /// A tab was passed in this line where blanks are cells, so the column is unknown.
    pub after_tab: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Blanks {
    Ignored,
    /// Blanks would be dead cells, but none has been met, so a dead character may still come.
    Unused,
    Dead,
}

impl Characters {
    pub fn new(dialect: &Dialect) -> Self {
        Self {
            alphabet: dialect.alphabet,
            seen: dialect.characters(),
            blanks: if dialect.blanks_are_cells() { Blanks::Unused } else { Blanks::Ignored },
            selector: None,
            other_case: None,
            after_tab: false,
        }
    }

    pub fn notation(&self, separator: Separator) -> Notation {
        let symbol = |character: char| {
            let selector = self.selector.filter(|_| !character.is_ascii());
            Symbol::new(&String::from_iter([character].into_iter().chain(selector)))
        };
        map::notation(self.seen.alive.and_then(symbol), self.seen.dead.and_then(symbol), separator)
    }

    /// Takes the next piece of the line, which starts at `place`.
    pub fn feed(&mut self, row: &mut Row, text: &[u8], place: Place) -> Result<()> {
        let plain = if row.delimiter.is_none() { self.take_plain(row, text) } else { 0 };
        let plain = plain + self.take_separated(row, &text[plain..]);
        let Some(chunk) = text[plain..].utf8_chunks().next() else { return Ok(()) };
        let place_of = |at: usize| place.after(&text[..plain + at]);
        for (at, character) in chunk.valid().char_indices() {
            let taken = if self.seen.has(character) {
                self.take_cell(row, Some(character) == self.seen.alive)
            } else if Some(character) == row.delimiter {
                row.x += 1;
                Ok(())
            } else if character == ' ' {
                row.x += usize::from(self.blanks != Blanks::Ignored);
                Ok(())
            } else if Some(character) == self.selector {
                Ok(())
            } else {
                self.take_other(row, character, || place_of(at))
            };
            taken.map_err(|why| place_of(at).error(why))?;
        }
        let Some(byte) = chunk.invalid().first() else { return Ok(()) };
        Err(place_of(chunk.valid().len()).error(format_args!(
            "found byte {byte:#04x}, which is not UTF-8; save the grid as UTF-8 text"
        )))
    }

    /// Takes blocks of 64 bytes while they hold only the grid's two characters, and says how far.
    fn take_plain(&mut self, row: &mut Row, text: &[u8]) -> usize {
        if self.after_tab || self.blanks == Blanks::Unused && row.has_gap() {
            return 0;
        }
        let (alive, _) = self.seen.bytes();
        let (blocks, tail) = text.as_chunks::<64>();
        let mut taken = 0;
        for block in blocks.iter().take_while(|block| self.seen.covers(*block)) {
            or_bits_at(&mut row.words, row.x + taken, matches(block, alive));
            taken += 64;
        }
        if taken + tail.len() == text.len() && self.seen.covers(tail) {
            let mut block = [0; 64];
            block[..tail.len()].copy_from_slice(tail);
            or_bits_at(
                &mut row.words,
                row.x + taken,
                matches(&block, alive) & low_bits(tail.len()),
            );
            taken += tail.len();
        }
        if taken > 0 {
            row.x += taken;
            row.reach = row.x;
        }
        taken
    }

    /// Like `take_plain`, for characters that are not ASCII or that have separators.
    fn take_separated(&mut self, row: &mut Row, text: &[u8]) -> usize {
        if self.blanks != Blanks::Ignored || text.len() < 16 {
            return 0;
        }
        let spelling = self.seen.spelling_at(text, |gap| row.is_gap(gap));
        row.take_run(spelling, text)
    }

    #[inline(always)]
    fn take_cell(&mut self, row: &mut Row, is_alive: bool) -> Result<(), String> {
        if self.after_tab {
            return Err(
                "found a cell after a tab, whose width is unknown; write dead cells as '.'".into(),
            );
        } else if self.blanks == Blanks::Unused && row.has_gap() {
            self.blanks = Blanks::Dead;
        }
        row.push(is_alive)
    }

    fn take_other(
        &mut self,
        row: &mut Row,
        character: char,
        place: impl Fn() -> Place,
    ) -> Result<(), String> {
        let check_same = |first: char, is_alive| match same_letter(first, character) {
            true => Ok(()),
            false => Err(map::second_symbol(first.into(), character.into(), is_alive)),
        };
        match self.alphabet.meaning(character) {
            Meaning::Alive => {
                let first = *self.seen.alive.get_or_insert(character);
                check_same(first, true)?;
                if first != character {
                    self.other_case.get_or_insert_with(place);
                }
                return self.take_cell(row, true);
            }
            Meaning::Dead => {
                let is_blank =
                    self.blanks == Blanks::Dead || self.blanks == Blanks::Unused && row.has_gap();
                check_same(
                    if is_blank { ' ' } else { *self.seen.dead.get_or_insert(character) },
                    false,
                )?;
                self.blanks = Blanks::Ignored;
                return self.take_cell(row, false);
            }
            Meaning::Blank => row.x += usize::from(self.blanks != Blanks::Ignored),
            Meaning::Selector => self.selector = Some(character),
            Meaning::Delimiter if character == '\t' => {
                self.after_tab = self.blanks != Blanks::Ignored
            }
            Meaning::Quote if row.delimiter.is_some() => {}
            Meaning::Delimiter | Meaning::Quote | Meaning::Stray => {
                return Err(self.refusal(row, character));
            }
        }
        Ok(())
    }

    #[cold]
    fn refusal(&self, row: &Row, found: char) -> String {
        match (found, row.second_delimiter(found)) {
            ('\0', _) => "found a zero byte, so this is binary or UTF-16 without a byte order mark; save the grid as UTF-8 text".into(),
            (',' | ';', Some(refusal)) => refusal,
            _ => map::no_cell(&format!("{found:?}"), self.notation(Separator::None)),
        }
    }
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
