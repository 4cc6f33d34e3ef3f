//! What Life 1.05 and 1.06 share: a signature, `#` lines, and then lines of cells.

use anyhow::{Context, Result};

use super::input::Input;
use super::lines::{after_word, take_line, value, without_indent};
use super::signs::{is_prose, signature};
use super::{Declarations, Document, Format, Place, ReadOptions};
use crate::world::{Cells, Rule, TreeBuilder};

/// Reads up to the next pattern. `take_cells` gets each line of cells or `#P` line.
pub fn read_lines(
    input: &mut Input,
    options: ReadOptions,
    format: Format,
    mut take_cells: impl FnMut(&[u8], Place, &mut TreeBuilder) -> Result<()>,
) -> Result<Document> {
    let (mut declared, mut builder) = (Declarations::default(), TreeBuilder::new());
    let (mut held, mut has_begun) = (Vec::new(), false);
    while let Some(line) = input.peek_line(0)? {
        let text = without_indent(line.text);
        let is_signature = text.starts_with(b"#") && signature(text).is_some();
        let is_block = format == Format::Life105
            && matches!(text, [b'#', b'P' | b'p', rest @ ..] if !rest.first().is_some_and(u8::is_ascii_alphabetic));
        if is_signature && has_begun {
            break;
        } else if is_signature || text.is_empty() {
            has_begun |= is_signature;
            take_line(input, &mut held)?;
        } else if text.starts_with(b"#") && !is_block {
            let place = take_line(input, &mut held)?;
            take_remark(&without_indent(&held)[1..], place, &mut declared, options)?;
        } else if !has_begun && options.from.is_none() && is_prose(text) {
            let place = take_line(input, &mut held)?;
            if declared.notes.is_empty() {
                declared.note(place, "skipped as a title; start it with '#D' to make it a comment");
            }
        } else {
            has_begun = true;
            let place = take_line(input, &mut held)?;
            take_cells(&held, place, &mut builder)?;
            if !is_block {
                input.mark_data();
            }
        }
    }
    let end = input.place();
    if !has_begun {
        return Err(
            end.error("found no pattern; the file should start '#Life 1.05' or '#Life 1.06'")
        );
    }
    let cells = builder.finish().and_then(|tree| Cells::Tree(tree).translated(declared.origin()));
    Ok(declared.about(format, cells.context(end)?))
}

fn take_remark(
    text: &[u8],
    place: Place,
    declared: &mut Declarations,
    options: ReadOptions,
) -> Result<()> {
    match text.trim_ascii_end() {
        // Conway's rule, as "normal".
        b"N" => declared.rule = Some(Rule::LIFE),
        [b'R' | b'r', rule @ ..] if rule.first().is_some_and(|it| !it.is_ascii_alphabetic()) => {
            declared.take_rule(&value(rule, place)?, place, options)?;
        }
        text => match after_word(text, "D ") {
            Some(description) => declared.credits.add_labelled(description, place)?,
            None => declared.credits.add_tagged(text, place)?,
        },
    }
    Ok(())
}
