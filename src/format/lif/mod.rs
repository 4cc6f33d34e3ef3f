//! Reads what Life 1.05 and 1.06 share: a signature, `#` lines, and then lines of cells.

pub mod life105;
pub mod life106;

use anyhow::{Context, Result};

use super::declarations::is_rule;
use super::input::Input;
use super::line_kind::{is_prose, signature};
use super::lines::{after_word, take_line, value, without_indent};
use super::{Declarations, Document, Format, ReadOptions};
use crate::rule::Rule;
use crate::world::{Cells, Place, TreeBuilder};

/// Reads up to the next pattern. `take_cells` gets each line of cells or `#P` line.
pub fn read_lines(
    input: &mut Input,
    options: ReadOptions,
    format: Format,
    mut take_cells: impl FnMut(&[u8], Place, &mut TreeBuilder) -> Result<()>,
) -> Result<Document> {
    let mut declared = Declarations::default();
    let mut builder = TreeBuilder::new();
    let mut buffer = Vec::new();
    let mut has_begun = false;
    while let Some(line) = input.peek_line(0)? {
        let text = without_indent(line.text);
        let is_signature = text.starts_with(b"#") && signature(text).is_some();
        let is_block = format == Format::Life105
            && matches!(text, [b'#', b'P' | b'p', rest @ ..] if !rest.first().is_some_and(u8::is_ascii_alphabetic));
        if is_signature && has_begun {
            break;
        } else if is_signature || text.is_empty() {
            has_begun |= is_signature;
            take_line(input, &mut buffer)?;
        } else if text.starts_with(b"#") && !is_block {
            let place = take_line(input, &mut buffer)?;
            take_comment(&without_indent(&buffer)[1..], place, &mut declared, options)?;
        } else if !has_begun && options.from.is_none() && is_prose(text) {
            let place = input.place();
            declared.annotations.take_prose(input, |_| ())?;
            if declared.notes.is_empty() {
                declared.note(place, "skipped as a title; start it with '#D' to make it a comment");
            }
        } else {
            has_begun = true;
            let place = take_line(input, &mut buffer)?;
            take_cells(&buffer, place, &mut builder)?;
            if !is_block {
                input.mark_data();
            }
        }
    }
    let end = input.place();
    if !has_begun {
        let message = "found no pattern; the file should start '#Life 1.05' or '#Life 1.06'";
        return Err(end.error(message));
    }
    let cells = builder.finish().and_then(|tree| Cells::from(tree).translated(declared.origin()));
    Ok(declared.into_document(format, cells.context(end)?))
}

fn take_comment(
    text: &[u8],
    place: Place,
    declared: &mut Declarations,
    options: ReadOptions,
) -> Result<()> {
    match text.trim_ascii_end() {
        // A bare `#N` stands for the "normal" rule, which is Conway's.
        b"N" => (declared.rule, declared.wanted_rule) = (Some(Rule::LIFE), None),
        [b'R' | b'r', rule @ ..]
            if rule.first().is_some_and(|it| !it.is_ascii_alphabetic()) || is_rule(rule) =>
        {
            declared.take_rule(&value(rule, place)?, place, options)?;
        }
        text => match after_word(text, "D ") {
            Some(description) => declared.credits.add_labelled(description, place)?,
            None => declared.credits.add_tagged(text, place)?,
        },
    }
    Ok(())
}
