//! Finds a border that is drawn in a third character, neither the live one nor the dead.

use anyhow::Result;

use super::heading::PrintedHeading;
use super::map::{Alphabet, CellCharacters, Meaning};
use super::profile::{Profile, size_numbers};
use crate::format::ReadOptions;
use crate::format::input::Input;
use crate::format::line_kind::{is_prose, is_wordy_comment};
use crate::format::peel::{inside, is_made_of};

/// A border is looked for below at most this many bytes of titles and comments.
const MOST_ABOVE: usize = 4 << 10;

/// The character of the border around the next grid, if it has one.
pub fn find(input: &mut Input, options: ReadOptions) -> Result<Option<char>> {
    let (alphabet, mut offset) = (Alphabet::of(options), 0);
    let (mut border, mut cells, mut rows) = (None, CellCharacters::default(), 0);
    while let Some(line) = input.peek_line(offset)? {
        offset += line.text.len() + 1;
        let text = line.text.trim_ascii();
        let Some(side) = border else {
            let first = text.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
            border = first.filter(|&it| is_made_of(text, it) && !options.has_chosen(it));
            let is_size = size_numbers(text).is_some() || PrintedHeading::of(text).is_some();
            let is_above = text.is_empty() || is_size || is_prose(text) || is_wordy_comment(text);
            if border.is_none() && (!is_above || offset > MOST_ABOVE) {
                return Ok(None);
            }
            continue;
        };
        if is_made_of(text, side) {
            break;
        }
        let Some(row) = inside(text, &[side]).filter(|row| !row.contains(side)) else {
            return Ok(None);
        };
        cells = match Profile::of(row.as_bytes(), alphabet, cells).characters {
            CellCharacters { alive: None, dead: None } => cells,
            more => more,
        };
        rows += 1;
    }
    // A margin of cells has their character, so a border needs another one for that state inside it.
    Ok(border.filter(|&border| match alphabet.meaning(border) {
        Meaning::Alive => cells.alive.is_some(),
        Meaning::Dead => cells.dead.is_some(),
        meaning => meaning == Meaning::Stray && rows > 0,
    }))
}
