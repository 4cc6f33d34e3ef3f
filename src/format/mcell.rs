//! Reads MCell: `#` lines with a key each, of which `#L` has runs much like those of RLE.

use anyhow::{Context, Result};

use super::input::Input;
use super::lines::{after_word, first_character, take_line, value, without_indent};
use super::{Declarations, Document, Format, ReadOptions};
use crate::world::{CellsBuilder, Place, Point, Size, Space, Topology, quoted};

/// The games whose `#RULE` is a rule string.
const GAMES: [&str; 3] = ["Life", "Generations", "Larger than Life"];

/// What the keys have said, each with its place.
#[derive(Default)]
struct Keys {
    game: Option<(String, Place)>,
    rule: Option<(String, Place)>,
    golly: Option<(String, Place)>,
    board: Option<Size>,
    wraps: bool,
}

/// Reads up to the end of the input, or the next `#MCell`.
pub fn read(input: &mut Input, options: ReadOptions) -> Result<Document> {
    let mut keys = Keys::default();
    let mut declared = Declarations::default();
    let mut line = Vec::new();
    let mut builder = None;
    let mut at = Point::ORIGIN;
    let mut has_opened = false;
    while let Some(next) = input.peek_line(0)? {
        if after_word(without_indent(next.text), "#MCell").is_some()
            && std::mem::replace(&mut has_opened, true)
        {
            break;
        }
        let start = take_line(input, &mut line)?;
        let text = without_indent(&line);
        let (key, rest) =
            text.split_at(text.iter().position(u8::is_ascii_whitespace).unwrap_or(text.len()));
        let place = start.after(&line[..line.len() - rest.trim_ascii_start().len()]);
        let said = || value(rest, place).map(|text| Some((text, place)));
        match &key.to_ascii_uppercase()[..] {
            b"#L" => {
                if builder.is_none() {
                    keys.declare_rule(&mut declared, options)?;
                }
                let builder = builder.get_or_insert_with(CellsBuilder::new);
                read_runs(
                    rest.trim_ascii_start(),
                    place,
                    &mut at,
                    builder,
                    &mut declared,
                    options,
                )?;
                input.mark_data();
            }
            b"#GAME" | b"#RULE" | b"#GOLLY" if builder.is_some() => {
                return Err(start.error("found a rule after the cells; put it before the first #L"));
            }
            b"#GAME" => keys.game = said()?,
            b"#RULE" => keys.rule = keys.rule.or(said()?),
            b"#GOLLY" => keys.golly = said()?,
            b"#WRAP" => keys.wraps = rest.trim_ascii() != b"0",
            b"#BOARD" => {
                keys.board = Some(value(rest, place)?.parse().map_err(|why| place.error(why))?)
            }
            b"#D" => declared.credits.add_labelled(rest.trim_ascii(), place)?,
            [] | [b'#', ..] => {}
            _ => {
                return Err(start.error(format_args!(
                    "found {}; each line of an MCell file starts with # and a key",
                    quoted(text)
                )));
            }
        }
    }
    let end = input.place();
    let builder = builder.ok_or_else(|| {
        end.error("found no pattern; an MCell file has its cells on lines that start with #L")
    })?;
    let mut cells = builder.finish().context(end)?;
    if let Some(board) = keys.board {
        let live = cells.summary().live_box.unwrap_or_default().size;
        let start = |side: u64, live: u64| (side.saturating_add(1).saturating_sub(live) / 2) as i64;
        cells = cells
            .translated(Point::new(
                start(board.width, live.width),
                start(board.height, live.height),
            ))
            .context(end)?;
        declared.space = Some(Space::Finite(
            board,
            if keys.wraps { Topology::Torus } else { Topology::Bounded },
        ));
    }
    Ok(declared.into_document(Format::MCell, cells))
}

impl Keys {
    fn declare_rule(&self, declared: &mut Declarations, options: ReadOptions) -> Result<()> {
        let is_foreign =
            |(game, _): &&(String, Place)| !GAMES.iter().any(|it| it.eq_ignore_ascii_case(game));
        match (&self.golly, self.game.as_ref().filter(is_foreign), &self.rule) {
            (Some((rule, place)), ..) | (None, None, Some((rule, place))) => {
                declared.take_rule(rule, *place, options)
            }
            (None, Some((game, place)), _) if !options.rule_overridden => {
                Err(place.error(format_args!(
                    "life does not read the rules of MCell's game {}; name the rule with --rule",
                    quoted(game.as_bytes()),
                )))
            }
            _ => Ok(()),
        }
    }
}

/// A row goes on from line to line, but a count does not.
fn read_runs(
    text: &[u8],
    start: Place,
    at: &mut Point,
    builder: &mut CellsBuilder,
    declared: &mut Declarations,
    options: ReadOptions,
) -> Result<()> {
    let mut count = 0u64;
    let mut rest = text;
    while !rest.is_empty() {
        let place = || start.after(&text[..text.len() - rest.len()]);
        let letter = |byte: u8| u32::from(byte - b'A') + 1;
        let (state, length) = match *rest {
            [digit @ b'0'..=b'9', ..] => {
                count = count.saturating_mul(10).saturating_add((digit - b'0').into());
                (None, 1)
            }
            [b'$', ..] => {
                *at = Point::new(0, at.y).offset(0, std::mem::take(&mut count).max(1));
                (None, 1)
            }
            [b' ' | b'\t', ..] => (None, 1),
            [b'.', ..] => (Some(0), 1),
            [only @ b'A'..=b'X', ..] => (Some(letter(only)), 1),
            [high @ b'a'..=b'j', low @ b'A'..=b'X', ..] => {
                (Some(24 * u32::from(high - b'a' + 1) + letter(low)), 2)
            }
            _ => {
                return Err(place().error(format_args!(
                    "found {}; write '.' for dead, 'A' to 'X' for states and '$' to end a row",
                    first_character(rest)
                )));
            }
        };
        if let Some(state) = state {
            // MCell saves the ages of cells as states, even under a rule of two.
            let state = if declared.most_states(options) == 2 { state.min(1) } else { state };
            let state = declared.state(state, options, place)?;
            let cells = std::mem::take(&mut count).max(1);
            builder.add_run(*at, cells, state).with_context(place)?;
            *at = at.offset(cells, 0);
        }
        rest = &rest[length..];
    }
    Ok(())
}
