//! Turns the runs of RLE into cells.
//!
//! In a soup each byte is random, so a branch on it would be mispredicted half the time. But nearly
//! all counts are one digit, and then the cells that a byte adds follow from that byte and the one
//! before. `STEPS` is a table of those, with which eight bytes are taken without a branch. Anything
//! else is rare, and goes through `take_symbol`.

use anyhow::{Context, Result};

use crate::format::lines::{blank_length, first_character};
use crate::format::{Declarations, ReadOptions};
use crate::world::{Cells, CellsBuilder, Place, Point, Stop, low_bits};

/// What a byte does after a count of 1 to 9, or after none.
#[derive(Clone, Copy)]
struct ByteAction {
    bits: u16,
    /// How many cells it adds, or `RARE` for what the table cannot say.
    cells: u16,
}

/// A count of cells this high sends a group of eight bytes through `take_symbol`.
const RARE: u16 = 64;

static STEPS: [[ByteAction; 256]; 16] = {
    let mut steps = [[ByteAction { bits: 0, cells: RARE }; 256]; 16];
    let mut count = 0;
    while count < 10 {
        let cells = if count == 0 { 1 } else { count as u16 };
        let dead = ByteAction { bits: 0, cells };
        let alive = ByteAction { bits: (1 << cells) - 1, cells };
        let after = &mut steps[count];
        after[b'b' as usize] = dead;
        after[b'.' as usize] = dead;
        after[b'o' as usize] = alive;
        after[b'A' as usize] = alive;
        if count > 0 {
            steps[0][b'0' as usize + count] = ByteAction { bits: 0, cells: 0 };
        }
        count += 1;
    }
    steps
};

/// The count that each byte leaves for the next: its value if it is a digit, and otherwise 0.
static COUNTS: [u8; 256] = {
    let mut counts = [0; 256];
    let mut digit = 0;
    while digit < 10 {
        counts[(b'0' + digit) as usize] = digit;
        digit += 1;
    }
    counts
};

pub struct Runs<'a> {
    pub declared: &'a mut Declarations,
    options: ReadOptions,
    builder: CellsBuilder,
    /// Where the first row starts.
    corner: Point,
    /// `word` gathers cells from this point on, and holds `filled` of them so far.
    at: Point,
    word: u64,
    filled: u32,
    /// The digits so far, which may go on in the next line.
    count: Option<u64>,
    first_zero: Option<Place>,
}

impl<'a> Runs<'a> {
    pub fn new(corner: Point, declared: &'a mut Declarations, options: ReadOptions) -> Self {
        Self {
            declared,
            options,
            builder: CellsBuilder::new(),
            corner,
            at: corner,
            word: 0,
            filled: 0,
            count: None,
            first_zero: None,
        }
    }

    /// Takes a line, or a piece of one. If the pattern ends in it, says after how many bytes.
    pub fn feed(&mut self, text: &[u8], start: Place) -> Result<Option<usize>> {
        let place = |at: usize| start.after(&text[..at]);
        let mut at = 0;
        while at < text.len() {
            let rest = &text[at..];
            let taken = match rest.first_chunk::<8>() {
                Some(eight) => self.look_up(eight),
                None => self.look_up(rest),
            };
            let end = text.len().min(at + 8);
            if let Some((bits, cells)) = taken {
                self.push(bits, cells).with_context(|| place(at))?;
                at = end;
            }
            while at < end {
                if text[at] == b'!' {
                    self.flush().with_context(|| place(at))?;
                    return Ok(Some(at + 1));
                }
                at += self.take_symbol(text, at, start)?;
            }
        }
        Ok(None)
    }

    /// How many rows have been begun so far.
    pub fn rows(&self) -> u64 {
        let is_in_row = self.filled > 0 || self.at.x != self.corner.x;
        self.at.y.abs_diff(self.corner.y).saturating_add(is_in_row.into())
    }

    /// Whether the last thing taken is a count, with nothing yet to repeat.
    pub fn ends_in_count(&self) -> bool {
        self.count.is_some()
    }

    pub fn finish(mut self, end: Place) -> Result<Cells> {
        if let Some(place) = self.first_zero {
            self.declared.note(place, "a count of 0 was read as 1, as in Golly");
        }
        self.flush().and_then(|()| self.builder.finish()).context(end)
    }

    /// The cells of up to eight bytes and their number, unless one of the bytes is rare.
    #[inline(always)]
    fn look_up(&mut self, bytes: &[u8]) -> Option<(u64, u32)> {
        // Any count that the table lacks gets a row where every byte is rare.
        let mut count = self.count.map_or(0, |count| count.wrapping_sub(1).min(9) as u8 + 1);
        let mut bits = 0;
        let mut cells = 0;
        for &byte in bytes {
            let step = STEPS[usize::from(count & 15)][usize::from(byte)];
            bits |= u64::from(step.bits).wrapping_shl(cells);
            cells += u32::from(step.cells);
            count = COUNTS[usize::from(byte)];
        }
        (cells < RARE.into()).then(|| {
            self.count = (count > 0).then_some(count.into());
            (bits, cells)
        })
    }

    /// Takes the digit, blank or state at `text[at]`, and says how long it is.
    fn take_symbol(&mut self, text: &[u8], at: usize, start: Place) -> Result<usize> {
        let place = || start.after(&text[..at]);
        let letter = |byte: u8| u32::from(byte - b'A') + 1;
        let (state, length) = match text[at..] {
            [digit @ b'0'..=b'9', ..] => {
                return self
                    .take_digit(digit - b'0', &text[..at])
                    .map(|()| 1)
                    .map_err(|fault| place().error(fault));
            }
            [b'$', ..] => {
                self.flush().with_context(place)?;
                let rows = self.take_count(start);
                self.at = Point::new(self.corner.x, self.at.y.saturating_add_unsigned(rows));
                return Ok(1);
            }
            [b'b' | b'.', ..] => (0, 1),
            [high @ b'p'..=b'y', low @ b'A'..=b'X', ..] => {
                (24 * u32::from(high - b'o') + letter(low), 2)
            }
            // Some patterns use other letters to pick out live cells.
            [b'o'..=b'z', ..] => (1, 1),
            [only @ b'A'..=b'X', ..] => (letter(only), 1),
            _ => {
                return blank_length(&text[at..]).ok_or_else(|| {
                    place().error(format_args!(
                        "found {}, which is no part of RLE; write 'b' for dead, 'o' for alive, '$' to end a row and '!' to end the pattern",
                        first_character(&text[at..]),
                    ))
                });
            }
        };
        let state = self.declared.state(state, self.options, place)?;
        let cells = self.take_count(start);
        if state > 1 {
            self.builder
                .colour(self.at.offset(self.filled.into(), 0), cells, state)
                .with_context(place)?;
        }
        self.push_run(state > 0, cells).map(|()| length).with_context(place)
    }

    fn take_digit(&mut self, digit: u8, before: &[u8]) -> Result<(), &'static str> {
        if matches!(before.last(), Some(b' ' | b'\t'))
            && before.trim_ascii_end().last().is_some_and(u8::is_ascii_digit)
        {
            return Err("found two counts in a row; put 'b', 'o' or '$' after each");
        }
        let count = u128::from(self.count.unwrap_or(0)) * 10 + u128::from(digit);
        let too_large = "found a count of 2^64 or more; keep cells within 2^62 of the origin";
        self.count = Some(count.try_into().or(Err(too_large))?);
        Ok(())
    }

    fn take_count(&mut self, place: Place) -> u64 {
        if self.count == Some(0) {
            self.first_zero.get_or_insert(place);
        }
        self.count.take().unwrap_or(1).max(1)
    }

    fn push_run(&mut self, alive: bool, cells: u64) -> Result<(), Stop> {
        if cells < 64 {
            return self.push(if alive { low_bits(cells as usize) } else { 0 }, cells as u32);
        }
        self.flush()?;
        if alive {
            self.builder.live.add_run(self.at, cells)?;
        }
        self.at.x = self.at.x.saturating_add_unsigned(cells);
        Ok(())
    }

    /// Adds fewer than 64 cells.
    #[inline(always)]
    fn push(&mut self, bits: u64, cells: u32) -> Result<(), Stop> {
        let room = 64 - self.filled;
        self.word |= bits << self.filled;
        self.filled += cells;
        if cells >= room {
            self.filled = 64;
            self.flush()?;
            self.word = bits >> room;
            self.filled = cells - room;
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<(), Stop> {
        self.builder.live.add(self.at, self.word)?;
        self.at.x = self.at.x.saturating_add(self.filled.into());
        self.word = 0;
        self.filled = 0;
        Ok(())
    }
}
