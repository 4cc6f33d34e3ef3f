//! What a result is written as, and which format a file's name stands for.

use std::path::Path;

use anyhow::{Result, bail};

use crate::format::Format;
use crate::view::{PictureFormat, ReportFormat};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Pattern(Format),
    Picture(PictureFormat),
}

impl Target {
    pub const TEXT: Self = Self::Pattern(Format::Text);

    /// The format that a file's name stands for, if any. One that cannot hold a grid is an error.
    pub fn of_name(path: &Path) -> Result<Option<Self>> {
        Ok(Some(match ending(path).as_str() {
            "txt" | "csv" | "tsv" => Self::TEXT,
            "cells" => Self::Pattern(Format::Cells),
            "rle" => Self::Pattern(Format::Rle),
            "lif" | "life" => Self::Pattern(Format::Life105),
            "mc" => Self::Pattern(Format::Macrocell),
            "pbm" => Self::Pattern(Format::Pbm),
            "apgcode" => Self::Pattern(Format::Apgcode),
            "png" => Self::Picture(PictureFormat::Png),
            "gif" => Self::Picture(PictureFormat::Gif),
            "svg" => Self::Picture(PictureFormat::Svg),
            "json" | "jsonl" => Self::Pattern(Format::Json),
            "mcl" => bail!(
                "{}: cannot write a grid as .mcl; end the name in .txt, .cells, .rle, .lif, .mc, \
                 .pbm or .json for a grid, or in .png, .gif or .svg for a picture",
                path.display(),
            ),
            _ => return Ok(None),
        }))
    }

    pub fn is_binary(self) -> bool {
        use PictureFormat::{Gif, Png};
        matches!(self, Self::Pattern(Format::Pbm) | Self::Picture(Png | Gif))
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
                 with --to gif, or draw one result a run",
            ),
            _ => Ok(()),
        }
    }
}

/// The kind of report that a file's name stands for, if any.
pub fn report_format_of(path: &Path) -> Option<ReportFormat> {
    match ending(path).as_str() {
        "csv" => Some(ReportFormat::Csv),
        "json" | "jsonl" => Some(ReportFormat::Json),
        _ => None,
    }
}

pub fn is_compressed(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gz"))
}

/// The ending of a file's name that tells its format: in lower case, and before any `.gz`.
pub fn ending(path: &Path) -> String {
    let name = if is_compressed(path) { path.with_extension("") } else { path.into() };
    name.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
