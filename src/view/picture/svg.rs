//! Writes an `Image` as SVG: a rectangle for each run of squares, and the grid lines over them.

use std::io::{self, Write};

use super::Image;
use super::palette::{DEAD, PaletteIndex};
use crate::world::Size;

pub fn write(out: &mut dyn Write, image: &Image) -> io::Result<()> {
    let Size { width, height } = image.size();
    let scale = image.scale;
    writeln!(
        out,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" shape-rendering=\"crispEdges\" stroke=\"none\">",
    )?;
    writeln!(out, r#"<rect width="{width}" height="{height}" fill="{}"/>"#, hex(image, DEAD))?;
    writeln!(out, r#"<g transform="scale({scale})">"#)?;
    // Each row has its own paths, because XML parsers limit the length of an attribute.
    for (y, row) in image.rows().enumerate() {
        for colour in (DEAD + 1..=row.iter().copied().max().unwrap_or(DEAD))
            .filter(|colour| row.contains(colour))
        {
            write!(out, r#"<path fill="{}" d=""#, hex(image, colour))?;
            write_runs(out, y, row, colour)?;
        }
    }
    writeln!(out, "</g>")?;
    if let Some(line) = image.grid_lines() {
        write!(out, r#"<path stroke="{}" d=""#, hex(image, line))?;
        let lines = |side| (scale as u64 - 1..side).step_by(scale);
        lines(width).try_for_each(|x| write!(out, "M{x}.5 0v{height}"))?;
        lines(height).try_for_each(|y| write!(out, "M0 {y}.5h{width}"))?;
        writeln!(out, r#""/>"#)?;
    }
    writeln!(out, "</svg>")
}

fn write_runs(
    out: &mut dyn Write,
    y: usize,
    row: &[PaletteIndex],
    colour: PaletteIndex,
) -> io::Result<()> {
    let mut x = 0;
    for run in row.chunk_by(|one, next| one == next) {
        let length = run.len();
        if run[0] == colour {
            write!(out, "M{x} {y}h{length}v1h-{length}z")?;
        }
        x += length;
    }
    writeln!(out, r#""/>"#)
}

fn hex(image: &Image, colour: PaletteIndex) -> String {
    let [red, green, blue] = image.palette[usize::from(colour)];
    format!("#{red:02x}{green:02x}{blue:02x}")
}
