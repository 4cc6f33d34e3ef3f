//! The formats as flags and file names call them, and which one is written.

use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Result, bail};
use clap::ValueEnum;
use clap::builder::PossibleValue;

use super::messages::Messages;
use crate::format::Format;
use crate::view::{PictureFormat, ReportFormat};

#[derive(Clone, Copy, ValueEnum)]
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

/// What `--to` takes: all that can be read, the pictures and the reports.
#[derive(Clone, Copy)]
pub enum TargetName {
    Pattern(FormatName),
    Picture(PictureFormat),
    Csv,
    Json,
}

impl ValueEnum for TargetName {
    fn value_variants<'a>() -> &'a [Self] {
        static ALL: LazyLock<Vec<TargetName>> = LazyLock::new(|| {
            let patterns = FormatName::value_variants().iter().copied().map(TargetName::Pattern);
            let pictures = [PictureFormat::Png, PictureFormat::Gif, PictureFormat::Svg];
            let reports = [TargetName::Csv, TargetName::Json];
            patterns.chain(pictures.map(TargetName::Picture)).chain(reports).collect()
        });
        &ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let (name, help) = match self {
            Self::Pattern(name) => return name.to_possible_value(),
            Self::Picture(PictureFormat::Png) => ("png", "A picture"),
            Self::Picture(PictureFormat::Gif) => ("gif", "A picture, animated with --every"),
            Self::Picture(PictureFormat::Svg) => ("svg", "A drawing, or with --stats a chart"),
            Self::Csv => ("csv", "With --stats, a header and a row for each grid"),
            Self::Json => ("json", "With --stats, JSON Lines: an object for each grid"),
        };
        Some(PossibleValue::new(name).help(help))
    }
}

/// What a result is written as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Pattern(Format),
    Picture(PictureFormat),
}

impl Target {
    pub fn is_binary(self) -> bool {
        use PictureFormat::{Gif, Png};
        matches!(self, Self::Pattern(Format::Pbm) | Self::Picture(Png | Gif))
    }
}

impl From<Format> for Target {
    fn from(format: Format) -> Self {
        Self::Pattern(format)
    }
}

impl From<PictureFormat> for Target {
    fn from(format: PictureFormat) -> Self {
        Self::Picture(format)
    }
}

impl TargetName {
    /// `None` for a report.
    pub fn target(self) -> Option<Target> {
        match self {
            Self::Pattern(name) => Some(Target::Pattern(name.into())),
            Self::Picture(format) => Some(Target::Picture(format)),
            Self::Csv | Self::Json => None,
        }
    }

    pub fn report(self) -> Option<ReportFormat> {
        match self {
            Self::Csv => Some(ReportFormat::Csv),
            Self::Json => Some(ReportFormat::Json),
            Self::Pattern(_) | Self::Picture(_) => None,
        }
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

/// The kind of report that a file's name promises, if any.
pub fn report_promised_by(path: &Path) -> Option<ReportFormat> {
    match ending(path).as_str() {
        "csv" => Some(ReportFormat::Csv),
        "json" | "jsonl" => Some(ReportFormat::Json),
        _ => None,
    }
}

/// The format that a file's name promises, if any. One that we cannot write is an error.
pub fn promised_by(path: &Path) -> Result<Option<Target>> {
    Ok(Some(match ending(path).as_str() {
        "txt" | "csv" | "tsv" => Format::Text.into(),
        "cells" => Format::Cells.into(),
        "rle" => Format::Rle.into(),
        "lif" | "life" => Format::Life105.into(),
        "mc" => Format::Macrocell.into(),
        "pbm" => Format::Pbm.into(),
        "apgcode" => Format::Apgcode.into(),
        "png" => PictureFormat::Png.into(),
        "gif" => PictureFormat::Gif.into(),
        "svg" => PictureFormat::Svg.into(),
        ending @ ("json" | "jsonl" | "mcl") => bail!(
            "{}: cannot write a grid as .{ending}; end the name in .txt, .cells, .rle, .lif, .mc or \
             .pbm for a grid, .png, .gif or .svg for a picture, or use --stats for .csv or .json",
            path.display(),
        ),
        _ => return Ok(None),
    }))
}

/// A name such as `x.jpg` chooses no format of ours, so the file will not be what it seems.
pub fn note_foreign_ending(path: &Path, messages: &Messages) {
    const FOREIGN: &str = "jpg jpeg bmp webp tif tiff ppm pgm pdf html htm mp4 webm zip xz bz2 zst";
    let ending = ending(path);
    if FOREIGN.split(' ').any(|foreign| foreign == ending) {
        messages.note(format_args!(
            "{}: life writes no .{ending} files, so this will not be one; --help lists the endings",
            path.display(),
        ));
    }
}

/// What is written when neither a flag nor a file's name says.
pub fn following(input: Format) -> Format {
    if input == Format::Apgcode { Format::Rle } else { input }
}

/// Whether it draws a whole grid, dead cells and all, and so says nothing of where that lies.
pub fn is_grid(format: Format) -> bool {
    matches!(format, Format::Text | Format::Cells | Format::Pbm)
}

/// Refuses a format in which other programs would misread one pattern after another.
pub fn check_holds_several(target: impl Into<Target>) -> Result<()> {
    match target.into() {
        Target::Pattern(Format::Life105 | Format::Life106 | Format::Macrocell) => bail!(
            "there are several results, and a macrocell, Life 1.05 or Life 1.06 file holds only \
             one; write a stream with --to rle, or one result a run",
        ),
        Target::Picture(PictureFormat::Png | PictureFormat::Svg) => bail!(
            "there are several results, and a PNG or SVG picture shows only one; animate them \
             with --to gif, or draw one result a run",
        ),
        _ => Ok(()),
    }
}
