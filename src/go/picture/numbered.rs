//! A diagram as in a printed record: each move is a numbered stone, which stays if it is captured.
//! A move that finds its point taken is listed below the board.

use std::io::Write;
use std::str::FromStr;

use anyhow::{Context, Error, Result, anyhow};

use super::caption::{self, ASIDE, CaptionLine, PLAIN, STATUS};
use super::figures::Figure;
use super::{board, frame, markup};
use crate::go::{Move, Record, Turn};
use crate::world::WriteError;

/// The numbers of the first and last moves to show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MoveRange {
    first: usize,
    last: usize,
}

impl FromStr for MoveRange {
    type Err = Error;

    /// Either end of `A..B` may be left out.
    fn from_str(text: &str) -> Result<Self> {
        let end =
            |text: &str, unsaid| if text.is_empty() { Some(unsaid) } else { text.parse().ok() };
        let ends = text.split_once("..").and_then(|(a, b)| end(a, 0).zip(end(b, usize::MAX)));
        let ends = ends.filter(|(first, last)| first <= last);
        let (first, last) = ends.context("expected the first and last moves, such as 51..100")?;
        Ok(Self { first, last })
    }
}

pub fn write_numbered(
    out: &mut dyn Write,
    record: &Record,
    MoveRange { first, last }: MoveRange,
) -> Result<(), WriteError> {
    let game = record.game();
    let shape = record.game().shape();
    let is_wanted = |index: &usize| (first..=last).contains(&record.number_of(*index));
    let length = game.turns().len();
    let start = (0..length).find(is_wanted).unwrap_or(length);
    let end = (start..length).find(|index| !is_wanted(index)).unwrap_or(length);
    if start == end && first > 0 {
        let count = record.last_turn().map_or(0, |(number, _)| number);
        let error = anyhow!("--numbers starts at {first}, and the game ends at move {count}");
        return Err(WriteError::Refused(error));
    }

    let before = game.board_after(start);
    let after = game.board_after(end);
    let mut figures = Vec::from_iter(shape.points().map(|at| before.stone(at).map(Figure::Stone)));
    let mut listed = Vec::new();
    for index in start..end {
        let number = record.number_of(index);
        let Turn { colour, play } = game.turn(index);
        let Move::Play(point) = play else {
            listed.push(format!("{number} passes"));
            continue;
        };
        match &mut figures[shape.index(point)] {
            Some(Figure::Numbered(_, earlier)) => listed.push(format!("{number} at {earlier}")),
            Some(_) => listed.push(format!("{number} at {}", shape.name(play))),
            free => *free = Some(Figure::Numbered(colour, number)),
        }
    }

    let mut heading = match start < end {
        true => format!("Moves {} to {}", record.number_of(start), record.number_of(end - 1)),
        false => "No moves".into(),
    };
    heading.extend(record.result().filter(|_| end == length).map(|it| format!(". Result: {it}")));
    let room = caption::room(frame::width(record));
    let mut footer = vec![(STATUS, crate::view::cut(&heading, room)), (ASIDE, record.rules_line())];
    footer.extend(lines_of(listed, room as usize));
    // The marks belong to the last position, and must not hide a number.
    let mut marks = record.marks();
    marks.retain(|&point, _| !matches!(figures[shape.index(point)], Some(Figure::Numbered(..))));
    Ok(frame::write(out, record, end, &footer, |out| {
        shape.points().zip(figures).try_for_each(|(point, figure)| {
            // A stone that no move accounts for was set up between two of them.
            let figure = figure.or(after.stone(point).map(Figure::Stone));
            figure.map_or(Ok(()), |figure| figure.write(out, board::centre(point)))
        })?;
        if end < length {
            return Ok(());
        }
        markup::write_marks(out, &marks, &after)?;
        record.view().map_or(Ok(()), |view| markup::write_veil(out, &view, shape))
    })?)
}

/// Fills lines with the entries, and splits none.
fn lines_of(entries: Vec<String>, room: usize) -> Vec<CaptionLine> {
    let mut lines = Vec::<CaptionLine>::new();
    for entry in entries {
        match lines.last_mut() {
            Some((_, line)) if line.len() + entry.len() + 2 <= room => line.extend([", ", &entry]),
            _ => lines.push((PLAIN, entry)),
        }
    }
    lines
}
