//! The flags that say how a picture is read.

use std::num::NonZeroU32;

use clap::ValueEnum;

use super::values;
use crate::format::{PictureOptions, Tone};

#[derive(Clone, Copy, ValueEnum)]
enum ToneName {
    /// The darker colour is alive
    Dark,
    /// The lighter colour is alive
    Light,
}

#[derive(clap::Args)]
pub struct PictureArgs {
    /// Read N by N pixels of a picture as one cell
    ///
    /// The middle pixel decides, so grid lines do not matter. A picture that life drew needs none of
    /// these three options, and they apply to every other that the command reads.
    #[arg(long, value_name = "N", value_parser = values::scale)]
    #[arg(allow_negative_numbers = true, hide_short_help = true)]
    cell_size: Option<NonZeroU32>,

    /// Which tone of a picture is alive
    ///
    /// Without this option it is black in a PBM and white in a PGM. In other pictures the colour
    /// that fills the rim is dead, and if none does, life asks. Transparent is always dead.
    #[arg(long, value_name = "TONE", ignore_case = true, hide_short_help = true)]
    foreground: Option<ToneName>,

    /// Split a picture of many tones into light and dark
    ///
    /// A pixel is light if it is brighter than P, which runs from 0 for black to 1 for white and may
    /// be a percentage.
    #[arg(long, value_name = "P", value_parser = values::threshold)]
    #[arg(allow_hyphen_values = true, hide_short_help = true)]
    threshold: Option<f64>,
}

impl PictureArgs {
    pub fn options(&self) -> PictureOptions {
        let foreground = self.foreground.map(|name| match name {
            ToneName::Dark => Tone::Dark,
            ToneName::Light => Tone::Light,
        });
        PictureOptions { cell_size: self.cell_size, foreground, threshold: self.threshold }
    }
}
