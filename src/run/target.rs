//! What a result is written as, and which format a file's name stands for.

use std::path::Path;

use anyhow::{Error, Result, anyhow, bail};

use super::foreign::Recipe;
use crate::format::Format;
use crate::view::{PictureFormat, ReportFormat};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Pattern(Format),
    Picture(PictureFormat),
    /// Text in numbers, whatever its input's symbols were.
    Sheet(Sheet),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sheet {
    Csv,
    Tsv,
}

impl Target {
    pub const TEXT: Self = Self::Pattern(Format::Text);

    /// The format that a file's name stands for, if any. One that is not written is an error.
    pub fn of_name(path: &Path) -> Result<Option<Self>> {
        let ending = ending(path);
        Ok(Some(match ending.as_str() {
            "txt" => Self::TEXT,
            "csv" => Self::Sheet(Sheet::Csv),
            "tsv" => Self::Sheet(Sheet::Tsv),
            "cells" => Self::Pattern(Format::Cells),
            "rle" => Self::Pattern(Format::Rle),
            "lif" | "life" => Self::Pattern(Format::Life105),
            "mc" => Self::Pattern(Format::Macrocell),
            "pbm" => Self::Pattern(Format::Pbm),
            "pgm" => Self::Pattern(Format::Pgm),
            "npy" => Self::Pattern(Format::Npy),
            "apgcode" => Self::Pattern(Format::Apgcode),
            "png" => Self::Picture(PictureFormat::Png),
            "gif" => Self::Picture(PictureFormat::Gif),
            "ppm" => Self::Picture(PictureFormat::Ppm),
            "svg" => Self::Picture(PictureFormat::Svg),
            "json" | "jsonl" => Self::Pattern(Format::Json),
            _ => {
                let Some(recipe) = Recipe::of_ending(&ending) else { return Ok(None) };
                let usual = "end the name in .txt, .csv, .cells, .rle, .lif, .mc, .pbm, .pgm, .npy \
                    or .json for a grid, or in .png, .gif, .ppm or .svg for a picture";
                return Err(not_written(path, Some(recipe), usual));
            }
        }))
    }

    /// Whether it shows the marks of History and Super even where they do not count.
    pub fn keeps_marks(self) -> bool {
        match self {
            Self::Pattern(format) => format.keeps_marks(),
            Self::Sheet(_) => false,
            Self::Picture(_) => true,
        }
    }

    pub fn is_binary(self) -> bool {
        match self {
            Self::Pattern(format) => matches!(format, Format::Pbm | Format::Pgm | Format::Npy),
            Self::Picture(format) => format != PictureFormat::Svg,
            Self::Sheet(_) => false,
        }
    }

    /// Refuses a format in which other programs would misread one result after another.
    pub fn check_holds_several(self) -> Result<()> {
        match self {
            Self::Pattern(Format::Life105 | Format::Life106 | Format::Macrocell) => bail!(
                "there are several results, and a macrocell, Life 1.05 or Life 1.06 file holds \
                 only one; write a stream with --to rle, or one result a run",
            ),
            Self::Picture(PictureFormat::Png | PictureFormat::Svg) => bail!(
                "there are several results, and a PNG or SVG picture shows only one; animate them \
                 with --to gif or ppm, or draw one result a run",
            ),
            _ => Ok(()),
        }
    }
}

/// The kind of report that a file's name stands for, if any.
pub fn report_format_of(path: &Path) -> Option<ReportFormat> {
    match ending(path).as_str() {
        "csv" => Some(ReportFormat::Csv),
        "tsv" => Some(ReportFormat::Tsv),
        "json" | "jsonl" => Some(ReportFormat::Json),
        _ => None,
    }
}

/// Refuses the name of a report if it stands for a format that is not written.
pub fn check_report_name(path: &Path) -> Result<()> {
    let Some(recipe) = Recipe::of_ending(&ending(path)) else { return Ok(()) };
    let recipe = matches!(recipe, Recipe::From("csv", _) | Recipe::Packed(_)).then_some(recipe);
    Err(not_written(path, recipe, "for a report, end the name in .csv, .tsv, .json or .txt"))
}

fn not_written(path: &Path, recipe: Option<&Recipe>, usual_remedy: &str) -> Error {
    let ending = ending(path);
    let remedy = match recipe.and_then(|recipe| recipe.command(path, &ending)) {
        Some(command) => format!("make one with: life ... {command}"),
        None => usual_remedy.into(),
    };
    anyhow!("{}: life writes no .{ending} files; {remedy}", path.display())
}

pub fn is_compressed(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gz"))
}

/// The ending of a file's name that tells its format: in lower case, and before any `.gz`.
pub fn ending(path: &Path) -> String {
    let name = if is_compressed(path) { path.with_extension("") } else { path.into() };
    name.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
