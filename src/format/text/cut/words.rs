//! Cuts a row into words, numbers or the user's longer symbols.

use anyhow::Result;

use super::row::Row;
use crate::format::Place;
use crate::format::notation::Symbol;
use crate::format::text::dialect::whole_words;
use crate::format::text::map::{Item, Vocabulary};

/// Takes the next piece of a line, and says how much of it. A word that was cut is left for the next.
pub fn feed(
    vocabulary: &mut Vocabulary,
    row: &mut Row,
    text: &[u8],
    is_cut: bool,
    place: Place,
) -> Result<usize> {
    let end = match vocabulary.has_long_choice() {
        _ if !is_cut => text.len(),
        true => text.len() - Symbol::MOST_BYTES,
        false => whole_words(text),
    };
    let spelling = vocabulary
        .spelling_at(text, |gap| row.is_gap(gap) && (!gap.is_empty() || vocabulary.may_touch()));
    let (mut at, mut odd_blank) = (row.take_run(spelling, &text[..end]), false);
    let blanks_are_cells = vocabulary.has_dead_blanks();
    while at < end {
        let (item, length) = vocabulary.item_at(&text[at..]);
        let taken = item.and_then(|item| match item {
            Item::Cell(_) if odd_blank => Err(
                "found a cell after blanks that make no whole dead cell; check the width of --dead"
                    .into(),
            ),
            Item::Cell(is_alive) => row.push(is_alive),
            Item::Delimiter(found) if Some(found) == row.delimiter => {
                row.x += 1;
                Ok(())
            }
            Item::Delimiter(found @ (',' | ';')) => {
                Err(row.second_delimiter(found).unwrap_or_else(|| {
                    format!("found {found:?}, which no other row has; use one separator")
                }))
            }
            Item::Blank | Item::Quote | Item::Delimiter(_) => {
                odd_blank = blanks_are_cells;
                Ok(())
            }
        });
        taken.map_err(|why| place.after(&text[..at]).error(why))?;
        at += length;
    }
    Ok(at)
}
