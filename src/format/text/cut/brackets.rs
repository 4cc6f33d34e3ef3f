//! Cuts rows out of brackets, as JSON, Python, C, NumPy and most other languages print them.
//!
//! | Text | Is |
//! |---|---|
//! | The innermost brackets | a row |
//! | A string | a row, or a cell if it holds one symbol |
//! | The brackets around the rows | a grid, and there may be more in brackets around those |
//! | `name =`, `array(`, `dtype=int`, commas, semicolons, comments | nothing |

use anyhow::{Context, Result, bail, ensure};

use super::row::Row;
use crate::format::grid_builder::GridBuilder;
use crate::format::input::{Input, LOOKAHEAD};
use crate::format::line_kind::is_wordy_comment;
use crate::format::lines::take_line;
use crate::format::text::map::{SELECTORS, TWO_CASES, Vocabulary, word_state};
use crate::format::text::split::{End, Preamble};
use crate::format::{BlankLines, Place, ReadOptions, peel};
use crate::world::Grid;

const DEEPEST: usize = 8;
/// So much of a line's start shows whether it opens brackets.
const OPENING_BYTES: usize = 256;

pub struct Bracket {
    closer: u8,
    /// It follows a name, as in `array(`, and so is no level of the grid.
    is_call: bool,
}

/// Where the first bracket or call starts, after any `name =`.
pub fn opening(text: &[u8], options: ReadOptions) -> Option<usize> {
    let start = &text[..text.len().min(OPENING_BYTES)];
    let is_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"_.!&".contains(byte);
    let opens_at = |mut at: usize| {
        at = start.len() - start[at..].trim_ascii_start().len();
        if start[at..].starts_with(b"new ") {
            at += start[at..].iter().position(|&byte| byte == b'{')?;
        }
        let name = start[at..].iter().take_while(|byte| is_name(byte)).count();
        let is_open = match start.get(at + name)? {
            b'(' => name == 0 || start[at].is_ascii_alphabetic(),
            b'[' | b'{' => name == 0 || matches!(start[at + name - 1], b'!' | b'&'),
            _ => false,
        };
        (is_open && !options.has_chosen(start[at + name].into())).then_some(at)
    };
    let equals = start.iter().position(|&byte| byte == b'=');
    opens_at(0).or_else(|| {
        opens_at(equals.filter(|_| start.trim_ascii_start()[0].is_ascii_alphabetic())? + 1)
    })
}

/// Whether the line opens brackets that hold cells or numbers, and not words as `[Glider]` does.
pub fn opens(text: &[u8], options: ReadOptions) -> bool {
    let Some(start) = opening(text, options) else { return false };
    if text[start..].starts_with(b"[[") && text.contains(&b',') {
        return true;
    }
    let text = String::from_utf8_lossy(&text[start..text.len().min(start + OPENING_BYTES)]);
    let cells = text.split(['"', '\'', '#', '/']).next().unwrap_or_default();
    let mut words = cells.split_inclusive([' ', ',', ';', '[', ']', '{', '}', '(', ')']).take(8);
    let vocabulary = Vocabulary::of(options);
    words.all(|word| {
        let bare = word.trim_end_matches([' ', ',', ';', ']', '}', ')']);
        let is_prose =
            bare.contains(char::is_alphabetic) && !bare.starts_with(|it: char| it.is_ascii_digit());
        !is_prose
            || word.ends_with(['(', '[', '{'])
            || word.starts_with("dtype")
            || vocabulary.meaning(bare).is_some()
    })
}

/// Whether the line at this offset is one such as `size = (3, 4)`, with rows of another kind below it.
pub fn is_title(input: &mut Input, mut offset: usize, options: ReadOptions) -> Result<bool> {
    let Some(line) = input.peek_line(offset)?.filter(|line| line.text.len() < OPENING_BYTES) else {
        return Ok(false);
    };
    let text = &line.text[opening(line.text, options).unwrap_or(0)..];
    let count = |set: &[u8]| text.iter().filter(|byte| set.contains(byte)).count();
    if (count(b"[({"), count(b"])}"), count(b"\"'")) != (1, 1, 0)
        || !line.text.trim_ascii_start()[0].is_ascii_alphabetic()
    {
        return Ok(false);
    }
    offset += line.text.len() + 1;
    Ok(input.peek_line(offset)?.is_some_and(|next| !opens(next.text, options)))
}

/// Reads one grid. `open` has the brackets that the last one left open.
pub fn read(
    input: &mut Input,
    options: ReadOptions,
    open: &mut Vec<Bracket>,
    preamble: &mut Preamble,
) -> Result<(Grid, End)> {
    let mut parser = Parser {
        vocabulary: Vocabulary::of(options),
        row: Row::default(),
        rows: GridBuilder::default(),
        shape: None,
        is_complete: false,
        last: Last::Other,
        open,
    };
    let (start, mut blank_line, mut has_note) = (input.place(), None, false);
    let end = loop {
        if parser.open.is_empty() && !parser.rows.is_empty() {
            let end = match parser.is_complete {
                true => Some(preamble.end_here(input)?),
                false => preamble.end_at(input)?,
            };
            if let Some(end) = end {
                break end;
            }
        }
        if parser.open.is_empty()
            && let Some((line, place)) = input.peek_next()?
        {
            let (is_blank, prefix) =
                (line.text.trim_ascii().is_empty(), opening(line.text, options));
            if is_blank && options.blank_lines == Some(BlankLines::Split) {
                break preamble.end_here(input)?;
            } else if is_blank || is_wordy_comment(line.text) {
                blank_line = blank_line.or(is_blank.then_some(place));
                take_line(input, &mut Vec::new())?;
                continue;
            } else if let Some(place) =
                blank_line.filter(|_| options.blank_lines.is_none() && !has_note)
            {
                has_note = true;
                preamble.declared.note(place, "a blank line between rows was skipped; if each block is a grid, use --blank-lines split");
            }
            input.skip_bytes(prefix.unwrap_or(0));
        }
        match parser.read_value(input, options)? {
            Pause::NextGrid => break End::Frame,
            _ if parser.rows.is_empty() => break End::Pattern,
            _ => {}
        }
    };
    if parser.vocabulary.has_two_cases_only() {
        return Err(start.error(TWO_CASES));
    }
    let grid = parser.rows.finish().ok_or_else(|| {
        start.error("found no rows; a grid is a list of rows, such as [[0, 1], [1, 0]]")
    })?;
    Ok((grid, end))
}

struct Parser<'a> {
    vocabulary: Vocabulary,
    row: Row,
    rows: GridBuilder,
    /// The width of the rows, and how many brackets are around their cells.
    shape: Option<(usize, usize)>,
    /// The brackets around the rows have closed.
    is_complete: bool,
    last: Last,
    open: &'a mut Vec<Bracket>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Last {
    Opener,
    Comma,
    Closer,
    Other,
}

#[derive(PartialEq, Eq)]
enum Pause {
    /// An item goes on beyond the bytes at hand.
    NeedsMore,
    /// A line has ended outside all brackets.
    LineEnd,
    NextGrid,
    /// A terminal's code comes next.
    Escape,
}

impl Parser<'_> {
    /// Reads until a line ends outside all brackets, or the next grid opens.
    fn read_value(&mut self, input: &mut Input, options: ReadOptions) -> Result<Pause> {
        let mut wanted = 1;
        loop {
            let place = input.place();
            let bytes = input.peek_bytes(wanted)?;
            let (is_last, before, mut at) =
                (bytes.len() < wanted, (self.rows.height(), self.row.x), 0);
            let pause = self.feed(bytes, is_last, &mut at, place);
            let left = bytes.len() - at;
            input.skip_bytes(at);
            if before != (self.rows.height(), self.row.x) {
                input.mark_data();
            }
            let place = input.place();
            self.rows.check_text(0, self.row.x, place)?;
            match pause.context(place)? {
                Pause::NeedsMore if is_last && (self.open.is_empty() && left == 0) => return Ok(Pause::LineEnd),
                Pause::NeedsMore if is_last => return Err(place.error("the input ends inside brackets, so it may have been cut short")),
                Pause::NeedsMore if left >= LOOKAHEAD / 2 => return Err(place.error("found a string or word over 512 KiB long; put each cell in the brackets by itself")),
                Pause::NeedsMore => wanted = left + 1 + left / 64,
                Pause::Escape if input.wrappers().is_none() => peel::start(input, options, None),
                Pause::Escape => return Err(place.error("found a code that moves the cursor; print the rows one after another")),
                pause => return Ok(pause),
            }
        }
    }

    /// Moves `at` past whole items. After an error it is at the bad one.
    fn feed(&mut self, bytes: &[u8], is_last: bool, at: &mut usize, place: Place) -> Result<Pause> {
        let ends_word = |byte: &u8| b" \t\n,;[](){}\"'".contains(byte);
        while let Some(&byte) = bytes.get(*at) {
            let rest = &bytes[*at..];
            if self.row.x > 0 && !ends_word(&byte) {
                let run = &rest[..rest.len().min(1 << 10)];
                self.row.reserve(run.len(), place)?;
                let taken = self.take_run(run);
                *at += taken;
                if taken > 0 {
                    continue;
                }
            }
            // This is the length of the item if it ends where `ends` says, once that end is at hand.
            let until = |from: usize, ends: &dyn Fn(&u8) -> bool| {
                rest[from..]
                    .iter()
                    .position(ends)
                    .map(|end| from + end)
                    .or(is_last.then_some(rest.len()))
            };
            let Some(second) = rest
                .get(1)
                .copied()
                .or(is_last.then_some(b'\n'))
                .or((!b"#/".contains(&byte)).then_some(0))
            else {
                return Ok(Pause::NeedsMore);
            };
            let length = match byte {
                b'\n' if self.open.is_empty() => {
                    (*at, self.last) = (*at + 1, Last::Other);
                    return Ok(Pause::LineEnd);
                }
                b' ' | b'\t' | b'\n' | b';' => Some(1),
                b',' if matches!(self.last, Last::Opener | Last::Comma) => {
                    bail!("found a comma with no cell before it; write a dead cell as 0")
                }
                b',' => {
                    self.last = Last::Comma;
                    Some(1)
                }
                b'[' | b'{' | b'(' if self.is_complete => return Ok(Pause::NextGrid),
                b'[' | b'{' | b'(' => self.open(byte, false).map(|()| Some(1))?,
                b']' | b'}' | b')' => self.close(byte).map(|()| Some(1))?,
                b'/' if second == b'/' => until(0, &|&it| it == b'\n'),
                b'/' if second == b'*' => {
                    rest.windows(2).position(|two| two == b"*/").map(|end| end + 2)
                }
                b'#' if self.row.x == 0
                    && (self.last != Last::Opener || second.is_ascii_alphabetic()) =>
                {
                    until(0, &|&it| it == b'\n')
                }
                b'"' | b'\'' => match until(1, &|&it| it == byte || it == b'\n') {
                    Some(end) if peel::has_escape(&rest[..end]) => return Ok(Pause::Escape),
                    Some(end) if rest.get(end) == Some(&byte) => {
                        *at += 1;
                        self.take_string(&rest[1..end], at, place)?;
                        Some(1)
                    }
                    Some(_) => bail!("found a quotation mark that is never closed; close it"),
                    None => None,
                },
                _ => match until(0, &ends_word).map(|end| (&rest[..end], rest.get(end))) {
                    Some(([b'a'..=b'z' | b'A'..=b'Z', ..], Some(b'('))) if self.is_complete => {
                        return Ok(Pause::NextGrid);
                    }
                    Some((name @ [b'a'..=b'z' | b'A'..=b'Z', ..], Some(b'('))) => {
                        self.open(b'(', true).map(|()| Some(name.len() + 1))?
                    }
                    Some((word, _)) if peel::has_escape(word) => return Ok(Pause::Escape),
                    Some((word @ (b"vec!" | b"&"), _)) => Some(word.len()),
                    Some((word, _)) if word.starts_with(b"dtype=") => Some(word.len()),
                    Some((b"...", _)) => bail!(
                        "found '...', where NumPy has left cells out; print them all, as with numpy.set_printoptions(threshold=sys.maxsize)"
                    ),
                    Some((word, _)) => self.take_cell(word, place).map(|()| Some(word.len()))?,
                    None => None,
                },
            };
            let Some(length) = length else { return Ok(Pause::NeedsMore) };
            *at += length;
        }
        Ok(Pause::NeedsMore)
    }

    /// Takes a run of cells of known symbols, each with the same comma or blank after it.
    fn take_run(&mut self, text: &[u8]) -> usize {
        let spelling = self.vocabulary.spelling_at(text, |gap| matches!(gap, b"," | b", " | b" "));
        let taken = self.row.take_run(spelling, text);
        if taken > 0 && text[..taken].trim_ascii_end().ends_with(b",") {
            self.last = Last::Comma;
        }
        taken
    }

    fn depth(&self) -> usize {
        self.open.iter().filter(|bracket| !bracket.is_call).count()
    }

    fn open(&mut self, opener: u8, is_call: bool) -> Result<()> {
        ensure!(
            self.open.len() < DEEPEST,
            "found brackets nested over {DEEPEST} deep; a grid is a list of rows"
        );
        ensure!(
            is_call || self.row.x == 0,
            "found a bracket among the cells of a row; give each row its own"
        );
        ensure!(
            !self.open.is_empty() || self.last != Last::Closer,
            "found rows side by side; if each pair of brackets is a cell, name them with --alive and --dead",
        );
        self.open.push(Bracket { closer: if opener == b'(' { b')' } else { opener + 2 }, is_call });
        self.last = Last::Opener;
        Ok(())
    }

    fn close(&mut self, closer: u8) -> Result<()> {
        let (depth, found) = (self.depth(), char::from(closer));
        let bracket = self.open.pop().filter(|bracket| bracket.closer == closer);
        let bracket = bracket.with_context(|| {
            format!("found {found:?}, which closes no bracket of its kind; remove it")
        })?;
        ensure!(self.last != Last::Opener, "found empty brackets; a row needs cells");
        if !bracket.is_call && self.row.x > 0 {
            self.end_row(depth)?;
        } else if !bracket.is_call {
            self.is_complete |= self.shape.is_some_and(|(_, of_rows)| depth + 1 == of_rows);
        }
        self.last = Last::Closer;
        Ok(())
    }

    fn take_cell(&mut self, symbol: &[u8], place: Place) -> Result<()> {
        let is_alive = match self.vocabulary.seen_at(symbol) {
            Some((is_alive, length)) if length == symbol.len() => is_alive,
            _ => self.vocabulary.learn(symbol).map_err(anyhow::Error::msg)?,
        };
        ensure!(
            self.depth() > 0 && !self.is_complete,
            "found a cell outside the rows; put it in a row's brackets"
        );
        self.row.reserve(1, place)?;
        (self.row.reach, self.last) = (0, Last::Other);
        self.row.push(is_alive).map_err(anyhow::Error::msg)
    }

    /// Moves `at` past the string's text.
    fn take_string(&mut self, text: &[u8], at: &mut usize, place: Place) -> Result<()> {
        let string = str::from_utf8(text)
            .ok()
            .context("found a string that is not UTF-8; save the grid as UTF-8 text")?;
        let is_word = string.starts_with(char::is_alphabetic) && word_state(string).is_some();
        let is_chosen =
            self.vocabulary.chosen_at(text).is_some_and(|(_, length)| length == text.len());
        if is_word || is_chosen || string.trim_end_matches(SELECTORS).chars().nth(1).is_none() {
            self.take_cell(if text.is_empty() { b" " } else { text }, place)?;
            *at += text.len();
            return Ok(());
        }
        ensure!(
            self.row.x == 0,
            "found a string of several cells among single ones; write the rows alike"
        );
        self.row.reserve(text.len(), place)?;
        let (start, mut rest) = (*at, string);
        while let Some(character) = rest.chars().next() {
            *at = start + text.len() - rest.len();
            let spelling = self.vocabulary.spelling_at(rest.as_bytes(), <[u8]>::is_empty);
            let mut length =
                self.row.take_run(spelling.filter(|_| self.row.x > 0), rest.as_bytes());
            if length == 0 {
                length = character.len_utf8();
                if !SELECTORS.contains(&character) {
                    self.take_cell(&rest.as_bytes()[..length], place)?;
                }
            }
            rest = &rest[length..];
        }
        *at = start + text.len();
        self.end_row(self.depth() + 1)
    }

    fn end_row(&mut self, depth: usize) -> Result<()> {
        let cells = std::mem::take(&mut self.row.x);
        let (width, of_rows) = *self.shape.get_or_insert((cells, depth));
        ensure!(
            depth == of_rows,
            "found a row in other brackets than the first row; nest the rows alike"
        );
        ensure!(
            cells == width,
            "this row has {cells} cells and the first has {width}; make them equally long"
        );
        self.row.reach = 0;
        self.rows.push(0, &mut self.row.words, width)
    }
}
