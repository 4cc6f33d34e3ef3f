//! Reads and writes Life 1.06: a line `x y` for each live cell, and nothing else.

use std::io::Write;

use anyhow::{Context, Result};

use super::read_lines;
use crate::format::input::Input;
use crate::format::lines::{point, without_indent};
use crate::format::{Document, Format, ReadOptions};
use crate::world::{Point, Size, View, WriteError, quoted};

pub fn read(input: &mut Input, options: ReadOptions) -> Result<Document> {
    read_lines(input, options, Format::Life106, |line, place, builder| {
        let at = point(without_indent(line)).ok_or_else(|| {
            place.error(format_args!(
                "found {}; a line of Life 1.06 is two whole numbers within 2^62 of 0, such as -1 4",
                quoted(line),
            ))
        })?;
        builder.add(at, 1).context(place)
    })
}

pub fn write(out: &mut dyn Write, view: View) -> Result<(), WriteError> {
    writeln!(out, "#Life 1.06")?;
    write_cells(out, view, view.window().corner)
}

/// Writes the same lines under a grid's size and their count, in place of the signature.
pub fn write_sized_list(out: &mut dyn Write, view: View) -> Result<(), WriteError> {
    let Size { width, height } = view.size();
    writeln!(out, "{width} {height}\n{}", view.summary().population)?;
    write_cells(out, view, Point::ORIGIN)
}

fn write_cells(out: &mut dyn Write, view: View, corner: Point) -> Result<(), WriteError> {
    // Formatting each row's number only once saves a third of the time.
    let mut row = None;
    let mut ending = String::new();
    view.for_each_live_cell(|x, y| {
        let Point { x, y } = corner.offset(x, y);
        if row.replace(y) != Some(y) {
            ending = format!(" {y}\n");
        }
        Ok(write!(out, "{x}{ending}")?)
    })
}
