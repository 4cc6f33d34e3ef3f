//! The formats as flags and file names call them, and which one is written.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, bail, ensure};

use super::output::ending;
use crate::analysis;
use crate::engine::Settings;
use crate::format::{self, Format, Subject};

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum FormatName {
    /// One line a row, with . for a dead cell and O for a live one
    Text,
    /// The same rows under ! comments, as on LifeWiki
    Cells,
    /// Run-length encoding, with rule, space, position and generation
    Rle,
    /// Life 1.05: blocks of rows
    Life105,
    /// Life 1.06: the coordinates of each live cell
    Life106,
    /// Golly's macrocell, for huge patterns; it keeps all that RLE does
    #[value(alias = "macrocell")]
    Mc,
    /// A Netpbm bitmap, with black for a live cell
    Pbm,
    /// The code of a still life, oscillator or spaceship, such as xq4_153
    Apgcode,
}

impl From<FormatName> for Format {
    fn from(name: FormatName) -> Self {
        match name {
            FormatName::Text => Self::Text,
            FormatName::Cells => Self::Cells,
            FormatName::Rle => Self::Rle,
            FormatName::Life105 => Self::Life105,
            FormatName::Life106 => Self::Life106,
            FormatName::Mc => Self::Macrocell,
            FormatName::Pbm => Self::Pbm,
            FormatName::Apgcode => Self::Apgcode,
        }
    }
}

/// The format that a file's name promises, if any. One that we cannot write is an error.
pub fn promised_by(path: &Path) -> Result<Option<Format>> {
    Ok(Some(match ending(path).as_str() {
        "txt" | "csv" | "tsv" => Format::Text,
        "cells" => Format::Cells,
        "rle" => Format::Rle,
        "lif" | "life" => Format::Life105,
        "mc" => Format::Macrocell,
        "pbm" => Format::Pbm,
        "apgcode" => Format::Apgcode,
        ending @ ("png" | "gif" | "svg" | "json" | "jsonl" | "mcl") => bail!(
            "{}: cannot write .{ending} files; end the name in .txt, .cells, .rle, .lif, .mc or \
             .pbm for a grid, or .csv for statistics",
            path.display(),
        ),
        _ => return Ok(None),
    }))
}

/// Writes any format, running the pattern first where its name depends on its period.
pub fn write(
    out: &mut dyn Write,
    format: Format,
    subject: &Subject,
    settings: Settings,
) -> Result<()> {
    if format != Format::Apgcode {
        return format::write(out, format, subject, settings.budget);
    }
    let code = analysis::apgcode(subject.view, subject.rule, settings)?;
    Ok(writeln!(out, "{code}")?)
}

/// What is written when neither a flag nor a file's name says.
pub fn following(input: Format) -> Format {
    match input {
        Format::Cells => Format::Text,
        Format::Apgcode => Format::Rle,
        same => same,
    }
}

/// Whether it draws a whole grid, dead cells and all, and so says nothing of where that lies.
pub fn is_grid(format: Format) -> bool {
    matches!(format, Format::Text | Format::Cells | Format::Pbm)
}

/// Refuses a format in which other programs would misread one pattern after another.
pub fn check_holds_several(format: Format) -> Result<()> {
    ensure!(
        !matches!(format, Format::Life105 | Format::Life106 | Format::Macrocell),
        "there are several results, and a macrocell, Life 1.05 or Life 1.06 file holds only one; \
         write a stream with --to rle, or one result a run",
    );
    Ok(())
}
