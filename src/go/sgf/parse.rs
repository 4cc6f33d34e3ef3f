//! Parses SGF as it is found in the wild: in any charset, with old property names, with text
//! around the games, or without its last `)`.
//!
//! In the double-byte charsets a character's second byte may be `\` or `]`, and
//! only some writers escape it. Where that leaves the end of a value in doubt,
//! what follows decides: the value ends if SGF goes on from there.

use std::borrow::Cow;

use anyhow::{Context, Error, Result};

use super::charset::Charset;
use super::{GameTree, NodeId, Property};
use crate::go::limits::{GAME, Limit, check_room_for_copies, try_push};
use crate::system::memory;
use crate::world::Place;

/// This byte opens and closes a run of Japanese in ISO-2022-JP.
const ESCAPE: u8 = 0x1b;

/// How far to look ahead for more SGF. With no such limit, a broken game is slow to skip.
const LOOKAHEAD: usize = 256;

/// How far to look for the true end of a value that holds a bare `]`.
const LONGEST_UNTIDY_VALUE: usize = 4096;

/// The games of a file in turn, each with notes on what was doubtful in it.
pub struct Collection<'a> {
    bytes: &'a [u8],
    /// The whole input, if it is valid UTF-8. It is then read as that, whatever `CA` says.
    utf8: Option<&'a str>,
    at: usize,
    /// The last offset whose place was asked for, and that place.
    last_place: (usize, Place),
    game_start: usize,
    /// This is looked up when a game first needs it.
    charset: Option<Charset>,
    notes: Vec<String>,
    has_text_note: bool,
    /// The kinds of untidiness for which this game already has a note.
    untidiness: Vec<Untidiness>,
}

#[derive(PartialEq)]
enum Untidiness {
    BareBracket,
    NoValue,
}

pub fn holds_a_game(bytes: &[u8]) -> bool {
    next_game(bytes, 0).is_some()
}

/// Where the next game opens. A smiley in the text around it does not count.
fn next_game(bytes: &[u8], from: usize) -> Option<usize> {
    (from..bytes.len()).filter(|&at| bytes[at] == b'(').find(|&at| {
        match bytes[at + 1..].trim_ascii_start() {
            [b';', rest @ ..] => can_follow_value(rest) || bytes[..at].trim_ascii().is_empty(),
            rest => opens_property(rest) && bytes[from..at].trim_ascii().is_empty(),
        }
    })
}

fn opens_property(bytes: &[u8]) -> bool {
    let (name, rest) = bytes.split_at(bytes.iter().take_while(|b| b.is_ascii_alphabetic()).count());
    name.iter().any(u8::is_ascii_uppercase) && rest.trim_ascii_start().starts_with(b"[")
}

fn can_follow_value(bytes: &[u8]) -> bool {
    let is_punctuation = |byte: &&u8| byte.is_ascii_whitespace() || b"();".contains(byte);
    let (punctuation, rest) =
        bytes.split_at(bytes.iter().take(LOOKAHEAD).take_while(is_punctuation).count());
    match rest.first() {
        _ if punctuation.len() == LOOKAHEAD => true,
        None => true,
        Some(b'[') => punctuation.trim_ascii().is_empty(),
        Some(next) => opens_property(rest) || punctuation.contains(&b')') && next.is_ascii(),
    }
}

fn find(bytes: &[u8], wanted: &[u8]) -> Option<usize> {
    bytes.windows(wanted.len()).position(|window| window == wanted)
}

fn first_move(bytes: &[u8]) -> Option<usize> {
    bytes.windows(3).position(|window| matches!(window, b";B[" | b";W["))
}

impl Iterator for Collection<'_> {
    type Item = Result<(GameTree, Vec<String>)>;

    fn next(&mut self) -> Option<Self::Item> {
        self.at = next_game(self.bytes, self.at)?;
        self.game_start = self.at;
        self.charset = None;
        self.has_text_note = false;
        self.notes.clear();
        self.untidiness.clear();
        let tree = self.tree();
        match tree {
            Ok(_) => self.check_text_after_game(),
            Err(_) => self.skip_broken_game(),
        }
        Some(tree.map(|tree| (tree, std::mem::take(&mut self.notes))))
    }
}

impl<'a> Collection<'a> {
    /// Lines must end in LF.
    pub fn new(bytes: &'a [u8]) -> Self {
        Self {
            bytes,
            utf8: str::from_utf8(bytes).ok(),
            at: 0,
            last_place: (0, Place::line(1)),
            game_start: 0,
            charset: None,
            notes: Vec::new(),
            has_text_note: false,
            untidiness: Vec::new(),
        }
    }

    /// Whether it holds one game, which needs no note, with only blanks around it.
    pub fn is_one_whole_game(&mut self) -> bool {
        let is_blank = |bytes: &[u8]| bytes.trim_ascii().is_empty();
        matches!(self.next(), Some(Ok((_, notes))) if notes.is_empty())
            && is_blank(&self.bytes[..self.game_start])
            && is_blank(&self.bytes[self.at..])
    }

    fn tree(&mut self) -> Result<GameTree> {
        let mut tree = GameTree::new();
        // Each open variation has the node that it branches from, and its own first node.
        let mut open: Vec<(NodeId, Option<NodeId>)> = Vec::new();
        // The node being read, and the last child that it has so far.
        let mut node = GameTree::ROOT;
        let mut last_child = None;
        let mut name = String::new();
        let mut follows_bracket = false;
        self.at += 1;
        if self.peek() == Some(b';') {
            self.at += 1;
        }
        loop {
            self.check(Limit::SGF_PARTS, tree.parts() + open.len())?;
            let Some(byte) = self.peek() else {
                self.note(self.at, "the record lacks its last ')', so it may be cut short");
                return Ok(tree);
            };
            match byte {
                b';' => {
                    node = tree.add_child(node, last_child.take())?;
                    if let Some((_, first @ None)) = open.last_mut() {
                        *first = Some(node);
                    }
                }
                b'(' => try_push(&mut open, (node, None))?,
                b')' => match open.pop() {
                    Some((parent, Some(first))) => {
                        node = parent;
                        last_child = Some(first);
                        // In `((;A)(;B))` the inner variations are the parent's children.
                        if let Some((outer, known)) = open.last_mut()
                            && *outer == parent
                        {
                            *known = Some(first);
                        }
                        while let Some(next) =
                            last_child.and_then(|last_child| tree.next_sibling(last_child))
                        {
                            last_child = Some(next);
                        }
                    }
                    Some((_, None)) => {}
                    None => {
                        self.at += 1;
                        return Ok(tree);
                    }
                },
                _ if byte.is_ascii_alphabetic() && !follows_bracket => {
                    self.property(&mut tree, node, &mut name)?;
                    continue;
                }
                _ if follows_bracket => return Err(self.unexpected("';', '(' or ')'")),
                _ => return Err(self.unexpected("a property such as B[dd], or ';', '(' or ')'")),
            }
            follows_bracket = byte != b';';
            self.at += 1;
        }
    }

    fn property(&mut self, tree: &mut GameTree, node: NodeId, name: &mut String) -> Result<()> {
        let start = self.at;
        let place = self.place(start);
        name.clear();
        while let Some(&letter) = self.bytes.get(self.at).filter(|b| b.is_ascii_alphabetic()) {
            name.extend(letter.is_ascii_uppercase().then_some(char::from(letter)));
            self.at += 1;
            self.check(Limit::TEXT, name.len())?;
            check_room_for_copies(name.as_bytes())?;
        }
        if name.is_empty() {
            let word = self.bytes[start..self.at.min(start + 24)].escape_ascii();
            return Err(place.error(format!("found '{word}'; a property's name is in capitals")));
        }
        let is_usual_name = self.at - start == name.len() && name.len() <= 2;
        match self.peek() {
            Some(b'[') => {}
            Some(next)
                if is_usual_name
                    && (b";()".contains(&next) || opens_property(&self.bytes[self.at..])) =>
            {
                let empty = Property { name, value: "", place };
                let reading = if empty.is_move() { "read as a pass" } else { "left out" };
                self.note_once(Untidiness::NoValue, place, || {
                    format!("{name} has no value, and was {reading}")
                });
                if empty.is_move() {
                    tree.add(node, empty)?;
                }
            }
            _ => return Err(self.unexpected(&format!("'[' and a value for {name}"))),
        }
        while self.peek() == Some(b'[') {
            let mut value = self.value()?;
            if let Some(end) = self.end_of_nested_brackets(&value) {
                self.note_once(Untidiness::BareBracket, place, || {
                    format!("a ']' inside {name} lacks its backslash, and was read as text")
                });
                while self.at <= end {
                    // The bracket that seemed to close the value opens its next piece.
                    self.at -= 1;
                    let piece = self.value()?;
                    value.to_mut().extend([r"\]", &piece]);
                }
            }
            self.check(Limit::SGF_PARTS, tree.parts() + 1)?;
            self.check(Limit::TEXT, tree.text_bytes() + name.len() + value.len())?;
            tree.add(node, Property { name, value: &value, place })?;
        }
        Ok(())
    }

    /// Where the value just read really ends, if it was cut off by the `]` of a pair of brackets
    /// inside it, as in `PB[Ann[2k]]`. It never reaches over a move.
    fn end_of_nested_brackets(&self, value: &str) -> Option<usize> {
        let rest = &self.bytes[self.at..];
        if !value.contains('[') || can_follow_value(rest) {
            return None;
        }
        let mut depth = value.matches('[').count().saturating_sub(value.matches(']').count());
        let mut ahead = rest.iter().enumerate().take(LONGEST_UNTIDY_VALUE);
        while depth > 0 {
            match ahead.next()? {
                (_, b'\\') => _ = ahead.next(),
                (_, b'[') => depth += 1,
                (offset, b']') if depth == 1 => {
                    return first_move(&rest[..offset]).is_none().then_some(self.at + offset);
                }
                (_, b']') => depth -= 1,
                _ => {}
            }
        }
        None
    }

    /// Reads a value, from its `[` to its `]`.
    fn value(&mut self) -> Result<Cow<'a, str>> {
        let bytes = self.bytes;
        let start = self.at + 1;
        let mut end = start;
        loop {
            match bytes.get(end) {
                Some(b']') => break,
                Some(b'\\') => end += 2,
                Some(&ESCAPE)
                    if bytes.get(end + 1) == Some(&b'$') && self.charset()?.has_shifts() =>
                {
                    return self.encoded_value();
                }
                Some(_) => end += 1,
                None if self.utf8.is_some() => return Err(self.unclosed()),
                None => return self.encoded_value(),
            }
        }
        let text = match self.utf8 {
            Some(all) => &all[start..end],
            None => match str::from_utf8(&bytes[start..end]) {
                Ok(text) if text.is_ascii() => text,
                Ok(text) if matches!(self.charset()?, Charset::Utf8OrLatin1 { .. }) => text,
                _ => return self.encoded_value(),
            },
        };
        self.at = end + 1;
        Ok(text.into())
    }

    /// Reads a value that is not UTF-8, character by character.
    fn encoded_value(&mut self) -> Result<Cow<'a, str>> {
        let charset = self.charset()?;
        let is_undeclared = matches!(charset, Charset::Utf8OrLatin1 { .. });
        let mut text = Vec::new();
        let mut rest = &self.bytes[self.at + 1..];
        loop {
            let (kept, taken): (&[u8], usize) = match *rest {
                [] | [b'\\'] => return Err(self.unclosed()),
                [b']', ..] => break,
                [b'\\', b'\n', ..] => (&[], 2),
                [b'\\', 0x80..=0xff, ..] => (&[], 1),
                [b'\\', ..] => (&rest[1..2], 2),
                [ESCAPE, b'$', ..] if charset.has_shifts() => {
                    let run = find(rest, &[ESCAPE, b'(']).unwrap_or(1);
                    (&rest[..run], run)
                }
                [lead, second, ..] if charset.is_lead(lead) || is_undeclared && lead >= 0x80 => {
                    match (second, &rest[2..]) {
                        // The value ends, after half a character or a letter of Latin-1.
                        (b']', after) if can_follow_value(after) => (&rest[..1], 1),
                        // A second byte `]`, which the writer escaped.
                        (b'\\', [b']', after @ ..]) if !can_follow_value(after) => {
                            text.push(lead);
                            (b"]", 3)
                        }
                        // A bare second byte `\`, and then an escaped bracket.
                        (b'\\', [b'\\', b']', after @ ..]) if !can_follow_value(after) => {
                            (&rest[..2], 2)
                        }
                        // A second byte `\`, which the writer escaped.
                        (b'\\', [b'\\', ..]) => (&rest[..2], 3),
                        // A bare second byte `]`, or a bare `\` that ends the value.
                        (b']', _) | (b'\\', [b']', ..]) => (&rest[..2], 2),
                        _ if is_undeclared => (&rest[..1], 1),
                        _ => (&rest[..2], 2),
                    }
                }
                _ => (&rest[..1], 1),
            };
            self.check(Limit::TEXT, text.len() + kept.len())?;
            memory::grow(&mut text, kept.len() + 1, GAME)?;
            text.extend(kept);
            rest = &rest[taken..];
        }
        check_room_for_copies(&text)?;
        let (text, warning) = charset.decode(&text);
        if let Some(warning) = warning.filter(|_| !self.has_text_note) {
            self.has_text_note = true;
            self.note(self.at, &warning);
        }
        self.at = self.bytes.len() - rest.len() + 1;
        Ok(super::escaped(&text).into())
    }

    /// `CA` may come after text that cannot be read without it, so it is found by searching.
    fn charset(&mut self) -> Result<Charset> {
        if let Some(charset) = self.charset {
            return Ok(charset);
        }
        let end = next_game(self.bytes, self.at + 1).unwrap_or(self.bytes.len());
        let game = &self.bytes[self.game_start..end];
        let label = find(game, b"CA[").and_then(|at| game[at + 3..].split(|&b| b == b']').next());
        check_room_for_copies(label.unwrap_or_default())?;
        let label = String::from_utf8_lossy(label.unwrap_or_default());
        let place = self.place(self.at);
        let charset = Charset::named(label.trim()).map_err(|error| place.error(error))?;
        if charset.is_none() {
            self.has_text_note = true;
            self.note(self.at, &format!("CA[{label}] is no known charset; read as Latin-1"));
        }
        Ok(*self.charset.insert(charset.unwrap_or(Charset::UNDECLARED)))
    }

    /// Text may follow a game, but moves there are probably meant to be played.
    fn check_text_after_game(&mut self) {
        let end = next_game(self.bytes, self.at).unwrap_or(self.bytes.len());
        let text = &self.bytes[self.at..end];
        let is_point = matches!(text.trim_ascii_start(), [b'A'..=b'z', b'1'..=b'9', ..]);
        if let Some(offset) = first_move(text).or(is_point.then_some(0)) {
            self.note(self.at + offset, "moves after the game's last ')' were not played");
        }
    }

    /// Skips to the next `(` that surely opens another game, and not a variation of this one.
    fn skip_broken_game(&mut self) {
        while let Some(start) = next_game(self.bytes, self.at) {
            let root = self.bytes[start..].split(|&byte| byte == b';').nth(1).unwrap_or_default();
            if [b"GM[", b"FF[", b"SZ["].iter().any(|&name| find(root, name).is_some()) {
                self.at = start;
                return;
            }
            self.at = start + 1;
        }
        self.at = self.bytes.len();
    }

    /// The next byte that is not blank.
    fn peek(&mut self) -> Option<u8> {
        while matches!(self.bytes.get(self.at)?, b'\t'..=b'\r' | b' ') {
            self.at += 1;
        }
        Some(self.bytes[self.at])
    }

    /// Offsets must be asked for in order, so that each byte is counted once.
    fn place(&mut self, offset: usize) -> Place {
        let (from, mut place) = self.last_place;
        for &byte in &self.bytes[from..offset] {
            place = if byte == b'\n' { Place::line(place.line + 1) } else { place.after(&[byte]) };
        }
        self.last_place = (offset, place);
        place
    }

    fn note(&mut self, offset: usize, text: &str) {
        let place = self.place(offset);
        self.notes.push(format!("{place}: {text}"));
    }

    /// A program that is untidy once is untidy all through a game, so one note is enough.
    fn note_once(&mut self, kind: Untidiness, place: Place, text: impl FnOnce() -> String) {
        if !self.untidiness.contains(&kind) {
            self.untidiness.push(kind);
            self.notes.push(format!("{place}: {}", text()));
        }
    }

    fn check(&mut self, limit: Limit, count: usize) -> Result<()> {
        limit.check(count).with_context(|| self.place(self.at))
    }

    fn unclosed(&mut self) -> Error {
        self.place(self.at).error("this '[' is never closed; end the value with ']'")
    }

    fn unexpected(&mut self, expected: &str) -> Error {
        let ahead = &self.bytes[self.at..self.bytes.len().min(self.at + 4)];
        let found = match String::from_utf8_lossy(ahead).chars().next() {
            Some(symbol) => format!("{symbol:?}"),
            None => "the end of the input".into(),
        };
        self.place(self.at).error(format!("found {found}; expected {expected}"))
    }
}
