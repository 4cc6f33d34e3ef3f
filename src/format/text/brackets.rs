//! Scans rows in brackets, as JSON, Python, C, NumPy and most other languages print them.
//!
//! | Text | Is |
//! |---|---|
//! | The innermost brackets, or up to a semicolon in the only ones | a row |
//! | A string | a row, or a cell if it holds one symbol |
//! | The brackets around the rows | a grid, and there may be more in brackets around those |
//! | `name =`, `array(`, `dtype=int`, commas, semicolons, comments | nothing |

use anyhow::{Context, Result, bail, ensure};

use super::symbols::{Alphabet, bare};
use crate::format::ReadOptions;
use crate::format::peel::has_escape;

const MOST_NESTING: usize = 8;
/// This many bytes at the start of a line are enough to tell whether it opens brackets.
const OPENING_BYTES: usize = 256;

/// Where the first bracket or call starts, after any `name =`.
pub fn opening(text: &[u8], alphabet: &Alphabet) -> Option<usize> {
    let start = &text[..text.len().min(OPENING_BYTES)];
    let is_in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_.!&".contains(byte);
    let opens_at = |from: usize| {
        let mut at = start.len() - start[from..].trim_ascii_start().len();
        if start[at..].starts_with(b"new ") {
            at += start[at..].iter().position(|&byte| byte == b'{')?;
        }
        let name = start[at..].iter().take_while(is_in_name).count();
        let bracket = *start.get(at + name)?;
        let is_open = match bracket {
            b'(' => name == 0 || start[at].is_ascii_alphabetic(),
            b'[' | b'{' => name == 0 || matches!(start[at + name - 1], b'!' | b'&'),
            _ => false,
        };
        (is_open && !alphabet.has_named(bracket.into())).then_some(at)
    };
    let has_name = start.trim_ascii_start().first().is_some_and(u8::is_ascii_alphabetic);
    let equals = || start.iter().position(|&byte| byte == b'=').filter(|_| has_name);
    opens_at(0).or_else(|| opens_at(equals()? + 1))
}

/// Whether the line opens brackets that hold cells or numbers, and not words as `[Glider]` does.
pub fn opens(text: &[u8], options: ReadOptions) -> bool {
    let alphabet = Alphabet::of(options);
    let Some(start) = opening(text, &alphabet) else { return false };
    if text[start..].starts_with(b"[[") && text.contains(&b',') {
        return true;
    }
    let text = String::from_utf8_lossy(&text[start..text.len().min(start + OPENING_BYTES)]);
    let cells = text.split(['"', '\'', '#', '/']).next().unwrap_or_default();
    let mut words = cells.split_inclusive([' ', ',', ';', '[', ']', '{', '}', '(', ')']).take(8);
    words.all(|word| {
        let cell = word.trim_end_matches([' ', ',', ';', ']', '}', ')']);
        let is_prose =
            cell.contains(char::is_alphabetic) && !cell.starts_with(|it: char| it.is_ascii_digit());
        !is_prose
            || word.ends_with(['(', '[', '{'])
            || word.starts_with("dtype")
            || alphabet.state(cell).is_some()
    })
}

/// What the scanner finds next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BracketItem<'a> {
    /// A cell with no quotes around it.
    Word(&'a [u8]),
    /// A string that holds one cell.
    Quoted(&'a [u8]),
    /// A string that is a whole row.
    String(&'a [u8]),
    /// The bracket or the semicolon that ends a row.
    RowEnd(u8),
    /// A name or a comment.
    Remark,
    Punctuation,
    /// A line has ended outside all brackets.
    LineEnd,
    /// Another grid opens here. Nothing is consumed.
    NextGrid,
    /// A terminal escape code comes next. Nothing is consumed.
    Escape,
    /// The item continues past the bytes that have been read. Nothing is consumed.
    Unfinished,
}

#[derive(Clone, Copy)]
struct Bracket {
    closer: u8,
    /// The bracket follows a name, as in `array(`, so it does not count as a level of nesting.
    is_call: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum LastItem {
    Opener,
    Comma,
    Closer,
    #[default]
    Other,
}

#[derive(Clone, Default)]
pub struct Scanner {
    open: Vec<Bracket>,
    last: LastItem,
    is_in_row: bool,
    /// How many brackets are around the cells of this grid's rows.
    row_depth: Option<usize>,
    /// Semicolons end the rows, as in MATLAB.
    has_semicolons: bool,
    is_after_line_end: bool,
    /// Some row goes on over the end of a line.
    pub has_broken_row: bool,
    /// The brackets around the rows have closed.
    pub is_complete: bool,
}

impl Scanner {
    pub fn is_open(&self) -> bool {
        !self.open.is_empty()
    }

    pub fn has_rows(&self) -> bool {
        self.row_depth.is_some()
    }

    /// Whether each row has its own brackets, with no outer pair around the grid.
    pub fn has_bare_rows(&self) -> bool {
        self.row_depth == Some(1)
    }

    pub fn start_grid(&mut self) {
        *self = Self { open: std::mem::take(&mut self.open), ..Self::default() };
    }

    /// The item that `text` starts with, and its length. `is_last` says that nothing follows `text`.
    #[inline]
    pub fn next<'a>(
        &mut self,
        text: &'a [u8],
        is_last: bool,
        alphabet: &Alphabet,
    ) -> Result<(BracketItem<'a>, usize)> {
        let until = |from: usize, ends: fn(u8) -> bool| {
            let end = text[from..].iter().position(|&byte| ends(byte));
            end.map(|end| from + end).or(is_last.then_some(text.len()))
        };
        let to_line_end = || until(0, |byte| byte == b'\n').map(|end| (BracketItem::Remark, end));
        let found = match *text {
            [] if is_last => {
                ensure!(
                    !self.is_open(),
                    "the input ends inside brackets, so it may have been cut short"
                );
                Some((BracketItem::LineEnd, 0))
            }
            [] | [b'#' | b'/'] if !is_last => None,
            [b'\n', ..] if !self.is_open() => {
                self.last = LastItem::Other;
                Some((BracketItem::LineEnd, 1))
            }
            [b';', ..] if self.is_in_row && self.depth() == 1 => {
                self.has_semicolons = true;
                self.end_row(2)?;
                Some((BracketItem::RowEnd(b';'), 1))
            }
            [blank @ (b' ' | b'\t' | b'\n' | b';'), ..] => {
                self.is_after_line_end |= blank == b'\n' && self.is_in_row;
                Some((BracketItem::Punctuation, 1))
            }
            [b',', ..] => {
                ensure!(
                    !matches!(self.last, LastItem::Opener | LastItem::Comma),
                    "found a comma with no cell before it; write a dead cell as 0"
                );
                self.last = LastItem::Comma;
                Some((BracketItem::Punctuation, 1))
            }
            [b'[' | b'{' | b'(', ..] if self.is_complete => Some((BracketItem::NextGrid, 0)),
            [opener @ (b'[' | b'{' | b'('), ..] => {
                self.push(opener, false)?;
                Some((BracketItem::Punctuation, 1))
            }
            [closer @ (b']' | b'}' | b')'), ..] => Some((self.pop(closer)?, 1)),
            [b'/', b'/', ..] => to_line_end(),
            [b'/', b'*', ..] => {
                let end = text.windows(2).position(|two| two == b"*/");
                ensure!(
                    end.is_some() || !is_last,
                    "found a comment that is never closed; close it"
                );
                end.map(|end| (BracketItem::Remark, end + 2))
            }
            [b'#', next, ..]
                if !self.is_in_row
                    && (self.last != LastItem::Opener || next.is_ascii_alphabetic()) =>
            {
                to_line_end()
            }
            [quote @ (b'"' | b'\''), ..] => {
                let end = text[1..].iter().position(|&byte| byte == quote || byte == b'\n');
                match end.map(|end| (&text[1..=end], text[end + 1])) {
                    Some((string, _)) if has_escape(string) => Some((BracketItem::Escape, 0)),
                    Some((string, last))
                        if last == quote && text.len() == string.len() + 2 && !is_last =>
                    {
                        None
                    }
                    Some((string, last)) if last == quote => {
                        ensure!(
                            text.get(string.len() + 2) != Some(&b':'),
                            "found a JSON object; pick its list of rows out first, as with jq"
                        );
                        Some((self.string(string, alphabet)?, string.len() + 2))
                    }
                    None if !is_last => None,
                    _ => bail!("found a quotation mark that is never closed; close it"),
                }
            }
            _ => match until(0, |byte| b" \t\n,;[](){}\"'".contains(&byte)) {
                Some(end) => Some(self.word(&text[..end], text.get(end) == Some(&b'('))?),
                None => None,
            },
        };
        Ok(found.unwrap_or((BracketItem::Unfinished, 0)))
    }

    fn word<'a>(
        &mut self,
        word: &'a [u8],
        precedes_bracket: bool,
    ) -> Result<(BracketItem<'a>, usize)> {
        let is_call = precedes_bracket && word[0].is_ascii_alphabetic();
        Ok(match word {
            _ if is_call && self.is_complete => (BracketItem::NextGrid, 0),
            _ if is_call => {
                self.push(b'(', true)?;
                (BracketItem::Remark, word.len() + 1)
            }
            _ if word.contains(&0x1b) => (BracketItem::Escape, 0),
            b"vec!" | b"&" | [b'd', b't', b'y', b'p', b'e', b'=', ..] => {
                self.last = LastItem::Other;
                (BracketItem::Remark, word.len())
            }
            b"..." => bail!(
                "found '...', where NumPy has left cells out; print them all, as with numpy.set_printoptions(threshold=sys.maxsize)"
            ),
            _ => {
                self.add_cell()?;
                (BracketItem::Word(word), word.len())
            }
        })
    }

    fn string<'a>(&mut self, string: &'a [u8], alphabet: &Alphabet) -> Result<BracketItem<'a>> {
        let text = str::from_utf8(string)
            .ok()
            .context("found a string that is not UTF-8; save the grid as UTF-8 text")?;
        let is_word = text.starts_with(char::is_alphabetic) && alphabet.state(text).is_some();
        if is_word || alphabet.named_state(text).is_some() || bare(text).chars().nth(1).is_none() {
            self.add_cell()?;
            return Ok(BracketItem::Quoted(if string.is_empty() { b" " } else { string }));
        }
        ensure!(
            !self.is_in_row,
            "found a string of several cells among single ones; write the rows alike"
        );
        self.add_cell()?;
        self.end_row(self.depth() + 1)?;
        Ok(BracketItem::String(string))
    }

    fn add_cell(&mut self) -> Result<()> {
        ensure!(
            self.is_in_row || self.depth() > 0 && !self.is_complete,
            "found a cell outside the rows; put it in a row's brackets"
        );
        self.has_broken_row |= self.is_after_line_end;
        self.is_in_row = true;
        self.last = LastItem::Other;
        Ok(())
    }

    fn depth(&self) -> usize {
        self.open.iter().filter(|bracket| !bracket.is_call).count()
    }

    fn push(&mut self, opener: u8, is_call: bool) -> Result<()> {
        ensure!(
            self.open.len() < MOST_NESTING,
            "found brackets nested over {MOST_NESTING} deep; a grid is a list of rows"
        );
        ensure!(
            is_call || !self.is_in_row,
            "found a bracket among the cells of a row; give each row its own"
        );
        ensure!(
            self.is_open() || self.last != LastItem::Closer,
            "found rows side by side; if each pair of brackets is a cell, name them with --alive and --dead",
        );
        let closer = match opener {
            b'(' => b')',
            b'[' => b']',
            _ => b'}',
        };
        self.open.push(Bracket { closer, is_call });
        self.last = LastItem::Opener;
        Ok(())
    }

    fn pop(&mut self, closer: u8) -> Result<BracketItem<'static>> {
        let depth = self.depth();
        let Some(bracket) = self.open.pop().filter(|bracket| bracket.closer == closer) else {
            let found = char::from(closer);
            bail!("found {found:?}, which closes no bracket of its kind; remove it");
        };
        if std::mem::replace(&mut self.last, LastItem::Closer) == LastItem::Opener {
            ensure!(self.row_depth.is_none(), "found empty brackets; a row needs cells");
            self.is_complete = true;
        } else if !bracket.is_call && self.is_in_row {
            self.end_row(depth + usize::from(self.has_semicolons))?;
            self.is_complete = self.has_semicolons;
            return Ok(BracketItem::RowEnd(closer));
        } else if !bracket.is_call {
            self.is_complete |= self.row_depth == Some(depth + 1);
        }
        Ok(BracketItem::Punctuation)
    }

    fn end_row(&mut self, depth: usize) -> Result<()> {
        ensure!(
            *self.row_depth.get_or_insert(depth) == depth,
            "found a row in other brackets than the first row; nest the rows alike"
        );
        self.is_in_row = false;
        self.is_after_line_end = false;
        Ok(())
    }
}
