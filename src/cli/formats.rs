//! The names by which `--from` and `--to` know the formats.

use std::path::Path;
use std::sync::LazyLock;

use anyhow::{Result, bail};
use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::check::VerdictFormat;
use crate::format::Format;
use crate::run::{Target, check_report_name, ending, report_format_of};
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
    /// A Netpbm greymap, with white for a live cell
    Pgm,
    /// A NumPy array of uint8, with a first axis for several grids
    Npy,
    /// The code of a still life, oscillator or spaceship, such as xq4_153
    Apgcode,
    /// Rows of 0 and 1 with commas; with --stats or --expect, a report
    Csv,
    /// A list of rows on one line; with --stats or --expect, an object a line
    Json,
    /// A bare list of the live cells, x first
    Coordinates,
    /// The files of Mirek's Cellebration
    Mcell,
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
            FormatName::Pgm => Self::Pgm,
            FormatName::Npy => Self::Npy,
            FormatName::Apgcode => Self::Apgcode,
            FormatName::Csv => Self::Csv,
            FormatName::Json => Self::Json,
            FormatName::Coordinates => Self::Coordinates,
            FormatName::Mcell => Self::MCell,
        }
    }
}

/// What `--to` takes: the pictures, the reports, and all that can be read but bare coordinates and MCell.
#[derive(Clone, Copy)]
pub enum TargetName {
    Pattern(FormatName),
    Picture(PictureFormat),
    Junit,
    Tap,
}

impl ValueEnum for TargetName {
    fn value_variants<'a>() -> &'a [Self] {
        static ALL: LazyLock<Vec<TargetName>> = LazyLock::new(|| {
            let patterns = FormatName::value_variants().iter().copied();
            let patterns = patterns
                .filter(|name| !matches!(name, FormatName::Coordinates | FormatName::Mcell))
                .map(TargetName::Pattern);
            let pictures =
                [PictureFormat::Png, PictureFormat::Gif, PictureFormat::Ppm, PictureFormat::Svg];
            let reports = [TargetName::Junit, TargetName::Tap];
            patterns.chain(pictures.map(TargetName::Picture)).chain(reports).collect()
        });
        &ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let (name, help) = match self {
            Self::Pattern(name) => return name.to_possible_value(),
            Self::Picture(PictureFormat::Png) => ("png", "A picture"),
            Self::Picture(PictureFormat::Gif) => ("gif", "A picture, animated with --every"),
            Self::Picture(PictureFormat::Ppm) => ("ppm", "A picture a frame, for ffmpeg -i -"),
            Self::Picture(PictureFormat::Svg) => ("svg", "A drawing, or with --stats a chart"),
            Self::Junit => ("junit", "With --expect, a JUnit XML report"),
            Self::Tap => ("tap", "With --expect, a report in the Test Anything Protocol"),
        };
        Some(PossibleValue::new(name).help(help))
    }
}

impl TargetName {
    pub fn target(self) -> Result<Target> {
        match self {
            Self::Pattern(name) => Ok(Target::Pattern(name.into())),
            Self::Picture(format) => Ok(Target::Picture(format)),
            Self::Junit | Self::Tap => {
                bail!("JUnit and TAP are reports of a check; add --expect FILE")
            }
        }
    }

    pub fn verdicts(self) -> Option<VerdictFormat> {
        match self {
            Self::Junit => Some(VerdictFormat::Junit),
            Self::Tap => Some(VerdictFormat::Tap),
            _ => self.report().map(VerdictFormat::Rows),
        }
    }

    pub fn report(self) -> Option<ReportFormat> {
        match self {
            Self::Pattern(FormatName::Csv) => Some(ReportFormat::Csv),
            Self::Pattern(FormatName::Json) => Some(ReportFormat::Json),
            _ => None,
        }
    }
}

/// The report of a check that a file's name stands for, if any.
pub fn verdict_format_of(path: &Path) -> Result<Option<VerdictFormat>> {
    Ok(match ending(path).as_str() {
        "xml" => Some(VerdictFormat::Junit),
        "tap" => Some(VerdictFormat::Tap),
        _ => check_report_name(path).map(|()| report_format_of(path).map(VerdictFormat::Rows))?,
    })
}
