//! Reads and writes apgcodes, which name an object whatever its phase, place and orientation.
//!
//! In `xq4_153`, `xq4` says a spaceship of period 4. The rest cuts the cells into strips five
//! rows high, joined by `z`, with one of 32 digits for each column and its top cell the lowest
//! bit. `w` stands for two empty columns and `x` for three. `y0` to `yz` stand for 4 to 39.
//!
//! Under a Generations rule further layers follow, each after a `_`, as in Catagolue: the dying
//! cells, and then the binary digits of how many more generations each of them lasts.

use std::collections::BTreeMap;
use std::iter;

use anyhow::{Context, Result};

use super::input::Input;
use super::lines::{first_character, take_line, without_indent};
use super::{Declarations, Document, Format, ReadOptions};
use crate::rule::{Rule, Symmetries};
use crate::system::memory::{self, OutOfMemory};
use crate::world::{Cells, Place, Point, Rect, TreeBuilder, quoted};

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
const STRIP: usize = 5;
const LONGEST_GAP: usize = 39;
/// What a message calls the memory that could not be had.
const WHAT: &str = "this apgcode";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CodePrefix {
    StillLife { population: u64 },
    Oscillator { period: u64 },
    Spaceship { period: u64 },
}

/// Finds the canonical code: the shortest over all phases and the rule's symmetries, then the
/// first in ASCII.
pub struct Encoder {
    symmetries: Symmetries,
    states: u16,
    best: Vec<u8>,
    candidate: Vec<u8>,
    /// The strip, the column and the bit of each cell, in the order in which they are written.
    places: Vec<(u64, u64, u8)>,
}

impl Encoder {
    pub fn new(rule: Rule) -> Self {
        let (best, candidate, places) = Default::default();
        Self { symmetries: rule.symmetries(), states: rule.states(), best, candidate, places }
    }

    /// Tries each orientation of a phase. `states` has one for each cell, or none if all are 1. The
    /// time follows the cells and the length of the code.
    pub fn add_phase(&mut self, cells: &[Point], states: &[u8]) -> Result<(), OutOfMemory> {
        let Some(Rect { corner, size }) = Rect::around(cells.iter().copied()) else {
            return Ok(());
        };
        // A box that passes this check is small enough to rotate without overflow.
        memory::check(u128::from(size.width.max(size.height)) / STRIP as u128, WHAT)?;
        memory::reserve(&mut self.places, cells.len() as u128, WHAT)?;
        let layers = |n: usize| states.get(n).map_or(1, |&state| layers_of(state, self.states));
        let all_layers = (0..states.len()).fold(1, |all, n| all | layers(n));
        for turn in self.symmetries.turns() {
            let turned = cells.iter().map(|&cell| turn.of(cell - corner));
            if self.is_beaten(cells.len().div_ceil(STRIP)) {
                break;
            }
            let frame = Rect::around(turned.clone()).unwrap_or_default();
            // Each column with a cell takes a digit, and each later strip a `z`.
            let columns = turned.clone().fold(0u64, |seen, cell| seen | 1 << (cell.x & 63));
            let later_strips = (frame.size.height - 1) as usize / STRIP;
            if self.is_beaten(columns.count_ones() as usize + later_strips) {
                continue;
            }
            let place =
                |Point { x, y }| (y as u64 / STRIP as u64, x as u64, 1 << (y as usize % STRIP));
            self.candidate.clear();
            for layer in 0..=all_layers.ilog2() {
                let own = turned.clone().enumerate().filter(|(n, _)| layers(*n) >> layer & 1 == 1);
                self.places.clear();
                self.places.extend(own.map(|(_, cell)| place(cell - frame.corner)));
                self.places.sort_unstable_by_key(|&(strip, x, _)| (strip, x));
                self.candidate.extend((layer > 0).then_some(b'_'));
                self.candidate.extend(self.places.is_empty().then_some(b'0'));
                encode_strips(&self.places, &mut self.candidate)?;
            }
            if self.best.is_empty()
                || (self.candidate.len(), &self.candidate) < (self.best.len(), &self.best)
            {
                std::mem::swap(&mut self.best, &mut self.candidate);
            }
        }
        Ok(())
    }

    /// Whether a code of at least this length need not be spelled, as a shorter one is known.
    fn is_beaten(&self, least_length: usize) -> bool {
        !self.best.is_empty() && self.best.len() < least_length
    }

    pub fn code(&self, kind: CodePrefix) -> String {
        let body = if self.best.is_empty() { b"0" } else { self.best.as_slice() }.escape_ascii();
        match kind {
            CodePrefix::StillLife { population } => format!("xs{population}_{body}"),
            CodePrefix::Oscillator { period } => format!("xp{period}_{body}"),
            CodePrefix::Spaceship { period } => format!("xq{period}_{body}"),
        }
    }
}

/// A bit for each layer that holds a cell in this state, under a rule of so many states.
fn layers_of(state: u8, states: u16) -> u16 {
    if state == 1 { 0b1 } else { 0b10 | (states - 1 - u16::from(state)) << 2 }
}

fn encode_strips(places: &[(u64, u64, u8)], text: &mut Vec<u8>) -> Result<(), OutOfMemory> {
    let (mut last_strip, mut next_column) = (0, 0);
    for column in places.chunk_by(|one, other| (one.0, one.1) == (other.0, other.1)) {
        let (strip, x, _) = column[0];
        let new_strips = (strip - last_strip) as usize;
        let gap = (if new_strips > 0 { x } else { x - next_column }) as usize;
        memory::grow(text, new_strips + 2 * (gap / LONGEST_GAP) + 3, WHAT)?;
        text.extend(iter::repeat_n(b'z', new_strips));
        text.extend(iter::repeat_n(b"yz", gap / LONGEST_GAP).flatten());
        match gap % LONGEST_GAP {
            0 => {}
            short @ 1..4 => text.push(b"0wx"[short - 1]),
            long => text.extend([b'y', DIGITS[long - 4]]),
        }
        text.push(DIGITS[column.iter().map(|&(.., bit)| usize::from(bit)).sum::<usize>()]);
        (last_strip, next_column) = (strip, x + 1);
    }
    Ok(())
}

/// Whether this line starts like an apgcode. Codes that do not spell out their cells, such as
/// `ov_s100`, count too.
pub fn is_code(text: &[u8]) -> bool {
    body(text).is_some() || is_placeholder_code(text)
}

/// The text after a prefix such as `xs4_`.
fn body(text: &[u8]) -> Option<&[u8]> {
    let [b'x' | b'X', b's' | b'p' | b'q' | b'S' | b'P' | b'Q', rest @ ..] = text else {
        return None;
    };
    let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
    rest[digits..].strip_prefix(b"_").filter(|_| digits > 0)
}

/// Whether this is a code that a census gives to what grows or is too large to spell out.
fn is_placeholder_code(text: &[u8]) -> bool {
    matches!(text, [b'y', b'l', b'0'..=b'9', ..] | [b'z', b'z', b'_', ..] | [b'o', b'v', b'_', ..])
        || text.trim_ascii_end() == b"PATHOLOGICAL"
}

/// Reads one code, with the comments above it and the blank lines below.
pub fn read(input: &mut Input, options: ReadOptions) -> Result<Document> {
    let mut declared = Declarations::default();
    let mut line = Vec::new();
    let start = loop {
        if input.peek_line(0)?.is_none() {
            return Err(input.place().error("found no apgcode; write one such as xq4_153"));
        }
        let place = take_line(input, &mut line)?;
        match without_indent(&line) {
            [] => {}
            [b'#', tagged @ ..] => declared.credits.add_tagged(tagged, place)?,
            _ => break place,
        }
    };
    let line = line.trim_ascii_end();
    let text = without_indent(line);
    let place = |rest: &[u8]| start.after(&line[..line.len() - rest.len()]);
    let Some(body) = body(text).filter(|body| !body.is_empty()) else {
        return Err(place(text).error(format_args!(
            "found {}, which is no apgcode that holds cells; write one such as xs4_33, xp2_7 or xq4_153",
            quoted(text),
        )));
    };
    let cells = match options.states {
        Some(states @ 3..) => decode_layers(body, states, place)?,
        _ if body.contains(&b'_') => {
            return Err(place(text).error(
                "this code has layers of dying cells; name its Generations rule with --rule",
            ));
        }
        _ => decode(body, place)?,
    };
    let prefix = &text[..text.len() - body.len()];
    let population = cells.summary().population;
    if prefix[1].eq_ignore_ascii_case(&b's')
        && !prefix.eq_ignore_ascii_case(format!("xs{population}_").as_bytes())
    {
        let prefix = quoted(prefix);
        let note =
            format!("the code starts {prefix} but holds {population} cells, so it may be mistyped");
        declared.note(start, note);
    }
    while input.peek_line(0)?.is_some_and(|line| without_indent(line.text).is_empty()) {
        take_line(input, &mut Vec::new())?;
    }
    Ok(declared.into_document(Format::Apgcode, cells))
}

fn decode_layers(body: &[u8], states: u16, place: impl Fn(&[u8]) -> Place) -> Result<Cells> {
    let mut layers = BTreeMap::<_, u16>::new();
    let mut start = 0;
    for (layer, text) in body.split(|&byte| byte == b'_').enumerate() {
        let cells = decode(text, |rest| place(&body[start + text.len() - rest.len()..]))?;
        let live = cells.summary().live_box.unwrap_or_default();
        memory::check(64 * (layers.len() as u128 + cells.summary().population), WHAT)?;
        cells.view(live).for_each_live_cell(|x, y| {
            let Point { x, y } = live.corner.offset(x, y);
            *layers.entry((y, x)).or_default() |= 1 << layer.min(15);
            anyhow::Ok(())
        })?;
        start += text.len() + 1;
    }
    let mut cells = Cells::default();
    for ((y, x), own) in layers {
        let state = (1..states).map(|it| it as u8).find(|&it| layers_of(it, states) == own);
        let state = state.ok_or_else(|| {
            place(body).error(format_args!("these layers do not suit a rule of {states} states"))
        })?;
        cells.set(Point::new(x, y), state)?;
    }
    Ok(cells)
}

fn decode(mut rest: &[u8], place: impl Fn(&[u8]) -> Place) -> Result<Cells> {
    let digit = |text: &[u8]| {
        text.first().and_then(|&byte| char::from(byte).to_digit(36)).map(i64::from).ok_or_else(|| {
            place(text).error(format_args!(
                "found {} where an apgcode needs a digit or a letter; write one whole code to a line",
                first_character(text),
            ))
        })
    };
    let mut builder = TreeBuilder::new();
    let mut at = Point::ORIGIN;
    while !rest.is_empty() {
        let value = digit(rest)?;
        match DIGITS[value as usize] {
            b'w' => at.x += 2,
            b'x' => at.x += 3,
            b'y' => {
                rest = &rest[1..];
                at.x += 4 + digit(rest)?;
            }
            b'z' => at = Point::new(0, at.y + STRIP as i64),
            _ => {
                for row in 0..STRIP as i64 {
                    let bit = (value >> row & 1) as u64;
                    builder.add(Point::new(at.x, at.y + row), bit).with_context(|| place(rest))?;
                }
                at.x += 1;
            }
        }
        rest = &rest[1..];
    }
    builder.finish().map(Cells::from).with_context(|| place(rest))
}
