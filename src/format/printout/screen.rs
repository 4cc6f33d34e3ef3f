//! Turns a program's output into the lines that a person would see.
//!
//! Escape codes are dropped, but a blank on a coloured ground becomes a block, and moving the cursor
//! ends a line. In a list of lists, each inner list gets a line of its own.

use std::str::Chars;

use crate::format::Decoder;
use crate::format::text::SELECTORS;

/// A longer printout is not searched.
pub const MOST_BYTES: usize = 16 << 20;
const MOST_LINES: usize = 200_000;

const ESCAPE: char = '\x1b';
const FORM_FEED: char = '\x0c';

pub struct Line {
    /// The line of the file, counted from 1.
    pub number: u64,
    pub text: String,
}

pub fn lines(bytes: &[u8]) -> Option<Vec<Line>> {
    let text = decoded(bytes)?;
    let mut screen = Screen::default();
    let mut rest = text.chars();
    while let Some(character) = rest.next() {
        match character {
            ESCAPE => screen.obey_escape(&mut rest),
            _ => screen.take(character, rest.as_str()),
        }
        if screen.lines.len() > MOST_LINES {
            return None;
        }
    }
    screen.end_line_if_begun();
    Some(screen.lines)
}

fn decoded(bytes: &[u8]) -> Option<String> {
    let mut decoder = Decoder::new(Box::new(bytes));
    let mut text = Vec::new();
    let mut room = [0; 4096];
    loop {
        match decoder.read(&mut room).ok()? {
            _ if decoder.is_binary() || text.len() > MOST_BYTES => return None,
            0 => return Some(String::from_utf8_lossy(&text).into_owned()),
            count => text.extend(&room[..count]),
        }
    }
}

#[derive(Default)]
struct Screen {
    lines: Vec<Line>,
    line: String,
    /// The line ends of the file so far.
    line_ends: u64,
    has_coloured_ground: bool,
    list: ListPart,
}

/// Where the text is in a list of lists.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum ListPart {
    #[default]
    Outside,
    BetweenRows,
    InRow,
}

impl Screen {
    fn take(&mut self, character: char, rest: &str) {
        match (self.list, character) {
            (ListPart::Outside, '[') if opens_a_row(rest.trim_start()) => {
                self.end_line_if_begun();
                self.list = ListPart::BetweenRows;
            }
            (ListPart::BetweenRows, '[') => self.list = ListPart::InRow,
            (ListPart::BetweenRows, ']') => self.list = ListPart::Outside,
            (ListPart::BetweenRows, ',' | ' ' | '\t' | '\n') => {}
            (ListPart::InRow, ']') => {
                self.end_line();
                self.list = ListPart::BetweenRows;
            }
            (ListPart::InRow, '\n') => self.line.push(' '),
            (_, '\n') => self.end_line(),
            (_, FORM_FEED) => self.end_line_if_begun(),
            (_, ' ') if self.has_coloured_ground => self.line.push('█'),
            _ if SELECTORS.contains(&character) => {}
            (ListPart::BetweenRows, _) => {
                self.list = ListPart::Outside;
                self.line.push(character);
            }
            _ => self.line.push(character),
        }
        self.line_ends += u64::from(character == '\n');
    }

    /// Consumes the code that follows an escape character.
    fn obey_escape(&mut self, rest: &mut Chars) {
        match rest.next() {
            Some('[') => {}
            // This chooses a character set, as `tput sgr0` does.
            Some('(') => {
                rest.next();
                return;
            }
            _ => return self.end_line_if_begun(),
        }
        let code = rest.as_str();
        let length = code.find(|it| !('0'..='?').contains(&it)).unwrap_or(code.len());
        *rest = code[length..].chars();
        match rest.next() {
            Some('m') => self.set_colours(&code[..length]),
            Some('E') => self.end_line(),
            Some('H' | 'f' | 'J' | 'A' | 'F') => self.end_line_if_begun(),
            _ => {}
        }
    }

    fn set_colours(&mut self, code: &str) {
        let mut numbers = code.split(';').map(|number| number.parse().unwrap_or(0u32));
        while let Some(number) = numbers.next() {
            match number {
                0 | 27 | 40 | 49 => self.has_coloured_ground = false,
                7 | 41..=47 | 100..=107 => self.has_coloured_ground = true,
                38 | 48 => {
                    // A colour follows, as 5 and its number, or as 2 and three channels.
                    let count = if numbers.next() == Some(5) { 1 } else { 3 };
                    let brightest = numbers.by_ref().take(count).max();
                    if number == 48 {
                        self.has_coloured_ground = brightest > Some(0);
                    }
                }
                _ => {}
            }
        }
    }

    fn end_line(&mut self) {
        self.lines.push(Line { number: self.line_ends + 1, text: std::mem::take(&mut self.line) });
    }

    fn end_line_if_begun(&mut self) {
        if !self.line.is_empty() {
            self.end_line();
        }
    }
}

/// Whether the text opens with a list that has no list inside it.
fn opens_a_row(text: &str) -> bool {
    let inside = text.strip_prefix('[').unwrap_or_default();
    inside.chars().find(|it| "[]".contains(*it)) == Some(']')
}
