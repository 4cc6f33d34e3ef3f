//! Cells as numbers, one to a cell, which is how PGM and NumPy hold them.
//!
//! With two states, 0 is dead and the one other value is alive, whatever it is. With more, the
//! values are the states. Rows go straight to and from the packed layers, a piece at a time.

use std::io::Write;

use anyhow::{Error, Result, anyhow};

use super::Subject;
use crate::system::memory;
use crate::world::{Cells, Grid, Layer, Point, Size, WriteError};

/// The most cells in a piece of a row. It is a multiple of 64, so that each piece starts a word.
pub const PIECE: usize = 4 << 10;

/// The lowest bit of each of eight bytes.
const LOW_BITS: u64 = u64::MAX / 255;

/// Gathers the values of a grid in reading order.
pub struct ValueGrid {
    size: Size,
    states: u16,
    /// With two states, this is the value of the live cells, once one has been seen.
    live_value: Option<f64>,
    layers: Vec<Vec<u64>>,
    /// The cell that comes next.
    x: u64,
    y: u64,
}

/// A value that is no state of the rule.
pub struct BadValue {
    pub at: Point,
    value: f64,
    live_value: Option<f64>,
    states: u16,
}

impl ValueGrid {
    /// Refuses a size past the budget. The memory is only reserved, so a header that lies costs no time.
    pub fn new(size: Size, states: u16) -> Result<Self> {
        let count = 1 + Cells::digits_for(states);
        let bytes = Grid::bytes_for(size);
        let what = format!("a {size} grid");
        memory::check(bytes.saturating_mul(count as u128), &what)?;
        let mut layers = vec![Vec::new(); count];
        layers.iter_mut().try_for_each(|words| memory::reserve(words, bytes / 8, &what))?;
        Ok(Self { size, states, live_value: None, layers, x: 0, y: 0 })
    }

    /// How many values the next piece must have. It is 0 once the grid is whole.
    pub fn next_piece(&self) -> usize {
        if self.y == self.size.height {
            return 0;
        }
        (self.size.width - self.x).min(PIECE as u64) as usize
    }

    pub fn next_cell(&self) -> Point {
        Point::ORIGIN.offset(self.x, self.y)
    }

    pub fn live_value(&self) -> Option<f64> {
        self.live_value
    }

    /// Adds a piece of unsigned bytes. This is the usual kind, and is packed eight at a time.
    pub fn push_bytes(&mut self, bytes: &[u8]) -> Result<(), BadValue> {
        if self.states == 2 {
            let first_live = || bytes.iter().find(|&&byte| byte != 0).map(|&byte| byte.into());
            self.live_value = self.live_value.or_else(first_live);
            let live = self.live_value.map_or(1, |value| value as u8);
            if bytes.iter().fold(true, |all, &byte| all & (byte == 0 || byte == live)) {
                pack(bytes, live.trailing_zeros(), &mut self.layers[0]);
                self.advance(bytes.len());
                return Ok(());
            }
        }
        self.push(bytes.iter().map(|&byte| byte.into()))
    }

    /// Adds a piece of any numbers.
    pub fn push(&mut self, values: impl Iterator<Item = f64>) -> Result<(), BadValue> {
        let mut states = [0; PIECE];
        let states = &mut states[..self.next_piece()];
        for (index, (state, value)) in states.iter_mut().zip(values).enumerate() {
            *state = self.state_of(value).ok_or_else(|| BadValue {
                at: Point::ORIGIN.offset(self.x + index as u64, self.y),
                value,
                live_value: self.live_value,
                states: self.states,
            })?;
        }
        self.push_states(states);
        Ok(())
    }

    /// Adds a piece of states, which the caller has checked.
    pub fn push_states(&mut self, states: &[u8]) {
        let mut bytes = [0; PIECE];
        let bytes = &mut bytes[..states.len()];
        for (layer, words) in self.layers.iter_mut().enumerate() {
            for (byte, &state) in bytes.iter_mut().zip(states) {
                *byte = if layer == 0 { state.min(1) } else { state.saturating_sub(1) };
            }
            pack(bytes, layer.saturating_sub(1) as u32, words);
        }
        self.advance(states.len());
    }

    #[inline]
    fn state_of(&mut self, value: f64) -> Option<u8> {
        if self.states > 2 {
            let state = value as u8;
            return (f64::from(state) == value && u16::from(state) < self.states).then_some(state);
        }
        if self.live_value.is_none() && value != 0.0 && value.is_finite() {
            self.live_value = Some(value);
        }
        let is_alive = Some(value) == self.live_value;
        (is_alive | (value == 0.0)).then_some(is_alive.into())
    }

    fn advance(&mut self, cells: usize) {
        self.x += cells as u64;
        if self.x == self.size.width {
            self.x = 0;
            self.y += 1;
        }
    }

    pub fn finish(self) -> Cells {
        let width = self.size.width as usize;
        let grids = self.layers.into_iter().map(|words| Grid::from_rows(width, words));
        Cells::of_layers(grids.map(Layer::Grid))
    }
}

impl BadValue {
    /// `place` is what the format calls the cell, and `remedy` is how to get two values in it.
    pub fn error(&self, place: &str, remedy: &str) -> Error {
        let Self { value, states, .. } = self;
        match self.live_value {
            Some(live) => anyhow!(
                "{place}: found {value}, but 0 is dead and {live} is already alive; {remedy}, or name a rule with more states"
            ),
            None if *states == 2 => anyhow!("{place}: found {value}; {remedy}"),
            None => anyhow!(
                "{place}: found {value}, and the rule has only the states 0 to {}; {remedy}, or name a rule with more states",
                states - 1
            ),
        }
    }
}

/// Adds words that have this bit of each byte.
fn pack(bytes: &[u8], bit: u32, words: &mut Vec<u64>) {
    let word_of = |bytes: &[u8; 64]| {
        bytes.as_chunks().0.iter().rfold(0, |word, &eight| {
            let bits = u64::from_le_bytes(eight) >> bit & LOW_BITS;
            // The product has the eight bits side by side in its top byte.
            word << 8 | bits.wrapping_mul(0x0102_0408_1020_4080) >> 56
        })
    };
    let (whole, rest) = bytes.as_chunks();
    words.extend(whole.iter().map(word_of));
    if !rest.is_empty() {
        let mut padded = [0; 64];
        padded[..rest.len()].copy_from_slice(rest);
        words.push(word_of(&padded));
    }
}

/// Writes a byte for each cell, row by row: its state, or with two states 0 or `live_value`.
pub fn write_values(
    out: &mut dyn Write,
    subject: &Subject,
    live_value: u8,
) -> Result<(), WriteError> {
    let window = subject.view.window();
    let live_value = if subject.rule.states() == 2 { live_value } else { 1 };
    let mut words = memory::filled(0, window.size.width.div_ceil(64).into(), "a row")?;
    let mut bytes = memory::filled(0, 64 * words.len() as u128, "a row")?;
    for y in 0..window.size.height {
        bytes.fill(0);
        subject.view.read_row(y, &mut words);
        add_bits(&words, live_value, &mut bytes);
        for (place, digit) in subject.cells.digits().iter().enumerate() {
            digit.view(window).read_row(y, &mut words);
            add_bits(&words, 1 << place, &mut bytes);
        }
        out.write_all(&bytes[..window.size.width as usize])?;
    }
    Ok(())
}

/// Adds `weight` to each byte whose bit is set. No sum passes 255, so eight are added at once.
fn add_bits(words: &[u64], weight: u8, bytes: &mut [u8]) {
    /// For each byte, its eight bits as the lowest bits of eight bytes.
    const SPREAD: [u64; 256] = {
        let mut table = [0; 256];
        let mut byte = 1;
        while byte < 256 {
            table[byte] = table[byte / 2] << 8 | byte as u64 & 1;
            byte += 1;
        }
        table
    };
    for (word, bytes) in words.iter().zip(bytes.as_chunks_mut::<64>().0) {
        for (bits, eight) in word.to_le_bytes().into_iter().zip(bytes.as_chunks_mut().0) {
            let added = SPREAD[usize::from(bits)] * u64::from(weight);
            *eight = (u64::from_le_bytes(*eight) + added).to_le_bytes();
        }
    }
}
