//! Whatever is read as a pattern comes back the same from every format that can hold it.

use std::io::{self, Read};

use anyhow::Result;

use crate::format::apgcode::{CodePrefix, Encoder};
use crate::format::gzip::Deflater;
use crate::format::{
    self, BlankLines, Document, Format, Notation, ReadOptions, Reader, Subject, Symbol,
};
use crate::rule::{Rule, RuleString};
use crate::system::memory::{DEFAULT_BUDGET, with_budget};
use crate::world::{Cells, Point, Rect, Size, Space};

/// It is small, so that refusals for size are reached too.
const BUDGET: u64 = 1 << 20;
const MOST_PATTERNS: usize = 4;
/// Larger patterns are only written as macrocell, which never expands them.
const MOST_CELLS: u128 = 5000;

fn read(source: impl Read + Send, from: Option<Format>, budget: u64) -> Vec<Result<Document>> {
    read_with(source, ReadOptions { from, ..ReadOptions::default() }, budget)
}

fn read_with(source: impl Read + Send, options: ReadOptions, budget: u64) -> Vec<Result<Document>> {
    with_budget(budget, || Reader::new(Box::new(source), options).take(MOST_PATTERNS).collect())
}

/// The whole of its grid or frame, or on the plane its live cells. `None` if they stick out.
fn window(document: &Document) -> Option<Rect> {
    let live = document.cells.summary().live_box;
    let window = match (document.space, document.frame) {
        (Some(Space::Finite(size, _)), _) => Rect::new(Point::ORIGIN, size),
        (_, Some(frame)) if document.format.is_grid() => frame,
        _ => live.unwrap_or(Rect::new(Point::ORIGIN, Size::new(1, 1))),
    };
    live.is_none_or(|live| window.overlap(live) == Some(live)).then_some(window)
}

/// `None` if it is refused, as too large.
fn written(document: &Document, format: Format) -> Option<Vec<u8>> {
    let subject = Subject {
        view: document.cells.view(window(document)?),
        cells: &document.cells,
        space: document.space.unwrap_or(Space::Plane),
        rule: document.rule.unwrap_or(Rule::LIFE),
        generation: document.generation,
        credits: &document.credits,
        notation: &document.notation,
        heading: None,
        annotations: None,
    };
    let mut bytes = Vec::new();
    with_budget(BUDGET, || format::write(&mut bytes, format, &subject)).ok().map(|()| bytes)
}

/// Our own output is recognised, and read as one pattern with no note. Four rows may be asked about.
fn read_back(bytes: &[u8]) -> Document {
    let shown = || bytes[..bytes.len().min(2000)].escape_ascii();
    let mut all = read(bytes, None, DEFAULT_BUDGET);
    if matches!(&all[..], [Err(error)] if error.to_string().contains("use --from text")) {
        all = read(bytes, Some(Format::Text), DEFAULT_BUDGET);
    }
    assert_eq!(all.len(), 1, "{}", shown());
    let document = all.remove(0).unwrap_or_else(|error| panic!("{error:#}\n{}", shown()));
    assert_eq!(document.notes, [""; 0], "{}", shown());
    document
}

/// The state of each cell of a small window.
fn states(cells: &Cells, window: Rect) -> Vec<u8> {
    let mut states = vec![0; window.size.cells() as usize];
    cells.copy_states(window, &mut states, window.size.width as usize).unwrap();
    states
}

/// The live cells of a window, from its corner.
fn points(cells: &Cells, window: Rect) -> Vec<(u64, u64)> {
    let mut points = Vec::new();
    let visited = cells.view(window).for_each_live_cell(|x, y| {
        points.push((x, y));
        anyhow::Ok(())
    });
    visited.map(|()| points).unwrap()
}

fn check_round_trips(document: &Document) {
    let Some(frame) = window(document) else { return };
    let summary = document.cells.summary();
    let is_small = summary.population <= MOST_CELLS;
    let formats = [
        Format::Macrocell,
        Format::Rle,
        Format::Life105,
        Format::Life106,
        Format::Text,
        Format::Pbm,
        Format::Pgm,
        Format::Npy,
    ];
    let has_states = document.rule.is_some_and(|rule| rule.states() > 2);
    for format in &formats[..if !is_small {
        1
    } else if has_states {
        2
    } else {
        formats.len()
    }] {
        let is_grid = format.is_grid();
        if is_grid && frame.size.cells() > 4 * MOST_CELLS {
            continue;
        }
        let Some(bytes) = written(document, *format) else { continue };
        let back = read_back(&bytes);
        let found = back.cells.summary();
        assert_eq!(found.population, summary.population, "{format:?}");
        if matches!(format, Format::Macrocell | Format::Rle) {
            let terms = |it: &Document| {
                (it.rule.unwrap_or(Rule::LIFE), it.space.unwrap_or(Space::Plane), it.generation)
            };
            assert_eq!((found, terms(&back)), (summary, terms(document)), "{format:?}");
            assert_eq!(back.credits, document.credits, "{format:?}");
            if let Some(live) = summary.live_box.filter(|live| live.size.cells() <= MOST_CELLS) {
                assert_eq!(states(&back.cells, live), states(&document.cells, live), "{format:?}");
            }
        } else if is_grid {
            assert_eq!(back.frame.map(|back| back.size), Some(frame.size), "{format:?}");
            assert_eq!(points(&back.cells, back.frame.unwrap()), points(&document.cells, frame));
        }
        if let (true, Some(before), Some(after)) = (is_small, summary.live_box, found.live_box) {
            assert_eq!(points(&back.cells, after), points(&document.cells, before), "{format:?}");
        }
    }
    if let Some(live) = summary.live_box.filter(|live| live.size.cells() <= MOST_CELLS) {
        let code = code_of(&document.cells, live);
        let back = read_back(code.as_bytes()).cells;
        assert_eq!(code_of(&back, back.summary().live_box.unwrap()), code);
    }
}

/// As though the cells were one phase of an oscillator.
fn code_of(cells: &Cells, live: Rect) -> String {
    let points = points(cells, live).into_iter().map(|(x, y)| Point::new(x as i64, y as i64));
    let mut encoder = Encoder::new(Rule::LIFE);
    encoder.add_phase(&Vec::from_iter(points), &[]).unwrap();
    encoder.code(CodePrefix::Oscillator { period: 2 })
}

pub fn read_as(format: Format, bytes: &[u8]) {
    read(bytes, Some(format), BUDGET).iter().flatten().for_each(check_round_trips);
}

/// The first byte chooses how many states the rule has.
pub fn text_of_states(bytes: &[u8]) {
    let [first, text @ ..] = bytes else { return };
    let count = u16::from(*first).max(3);
    let rule = format!("/2/{count}").parse::<RuleString>().unwrap().rule;
    let options = ReadOptions { states: Some(count), rule_overridden: true, ..Default::default() };
    let from_text = ReadOptions { from: Some(Format::Text), ..options };
    for mut document in read_with(text, from_text, BUDGET).into_iter().flatten() {
        document.rule = Some(rule);
        let Some(frame) = document.frame.filter(|it| it.size.cells() <= MOST_CELLS) else {
            continue;
        };
        let Some(bytes) = written(&document, Format::Text) else { continue };
        let shown = bytes.escape_ascii();
        let back = read_with(&bytes[..], options, DEFAULT_BUDGET).remove(0);
        let back = back.unwrap_or_else(|error| panic!("{error:#}\n{shown}"));
        let found = back.frame.unwrap();
        assert_eq!(found.size, frame.size, "{shown}");
        assert_eq!(states(&back.cells, found), states(&document.cells, frame), "{shown}");
    }
}

/// The first two bytes choose the options, and the size that a golden file would be read to.
pub fn text_with_options(bytes: &[u8]) {
    let [symbols, sides, text @ ..] = bytes else { return };
    let named = [None, None, Some("X"), Some("██"), Some("* "), Some("0"), Some("no"), Some("#")];
    let dead = [None, None, Some(" "), Some("  ")];
    let blank_lines =
        [None, Some(BlankLines::Rows), Some(BlankLines::Skip), Some(BlankLines::Split)];
    let size = Size::new(1 + u64::from(sides & 7), 1 + u64::from(sides >> 3 & 7));
    let options = ReadOptions {
        alive: named[usize::from(symbols & 7)].and_then(Symbol::new),
        dead: dead[usize::from(symbols >> 3 & 3)].and_then(Symbol::new),
        blank_lines: blank_lines[usize::from(symbols >> 5 & 3)],
        from: (symbols >> 7 == 1).then_some(Format::Coordinates),
        size: (sides >> 6 == 1).then_some(size),
        wanted_sizes: (sides >> 7 == 1).then_some([size; 2]),
        ..ReadOptions::default()
    };
    for mut document in read_with(text, options, BUDGET).into_iter().flatten() {
        // The round trips know nothing of the options, so they take the usual symbols.
        document.notation = Notation::default();
        assert!(!document.format.is_grid() || window(&document) == document.frame);
        check_round_trips(&document);
    }
}

/// A rule that follows a pattern is written after it again, and gives only states that it has.
pub fn rule_file(bytes: &[u8]) {
    let file = [b"x = 1, y = 1, rule = Fuzzed\nA!\n@RULE Fuzzed\n", bytes].concat();
    let Some(Ok(document)) = read(&file[..], None, 16 * BUDGET).into_iter().next() else { return };
    let rule = document.rule.unwrap();
    let Some(again) = written(&document, Format::Rle) else { return };
    let back = read_back(&again).rule.unwrap();
    for nine in bytes.array_windows::<9>().take(200) {
        let cells = nine.map(|byte| (u16::from(byte) % rule.states()) as u8);
        assert!(u16::from(rule.next_state(cells)) < rule.states());
        assert_eq!(back.next_state(cells), rule.next_state(cells));
    }
}

/// Gives a few bytes at a time, as a slow pipe does.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        let count = room.len().min(1 + self.0.len() % 7);
        self.0.read(&mut room[..count])
    }
}

/// All that a user would see of the patterns, or of the refusal.
fn outcome(source: impl Read + Send) -> Vec<Result<impl PartialEq + std::fmt::Debug, String>> {
    let seen = |document: Document| {
        let tree =
            written(&document, Format::Macrocell).map(|bytes| bytes.escape_ascii().to_string());
        (document.format, document.frame, document.notes, tree)
    };
    let all = read(source, None, BUDGET).into_iter();
    all.map(|document| document.map(seen).map_err(|error| format!("{error:#}"))).collect()
}

/// The format is told from the content, and neither pipes, line ends, encodings nor gzip change the result.
pub fn however_saved(bytes: &[u8]) {
    let seen = |bytes: &[u8]| format!("{:?}", outcome(bytes));
    let expected = seen(bytes);
    assert_eq!(format!("{:?}", outcome(Trickle(bytes))), expected, "in pieces");
    let Ok(text) = str::from_utf8(bytes) else { return };
    let may_be_binary = ["P4", "P5", "P6", "GIF8"].iter().any(|it| text.contains(it));
    if text.contains(['\r', '\0', '\u{feff}', '\u{1f}']) || may_be_binary {
        return;
    }
    let utf16 = [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes);
    let mut deflater = Deflater::new().unwrap();
    let mut packed = Vec::new();
    let mut rest = bytes;
    while !rest.is_empty() {
        rest = &rest[deflater.write(rest, &mut packed).unwrap()..];
    }
    deflater.finish(&mut packed).unwrap();
    for (how, saved) in [
        ("CRLF", text.replace('\n', "\r\n").into_bytes()),
        ("CR", text.replace('\n', "\r").into_bytes()),
        ("BOM", format!("\u{feff}{text}").into_bytes()),
        ("UTF-16", utf16.collect()),
        ("gzip", packed),
    ] {
        assert_eq!(seen(&saved), expected, "{how}");
    }
}
