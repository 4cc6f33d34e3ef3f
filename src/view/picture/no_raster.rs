//! What stands for `raster.rs` in a build without the feature `extras`.

use std::io::Write;

use anyhow::{Result, bail};

use super::Sketch;

const MISSING: &str = "PNG and GIF need the feature 'extras', which this build lacks; write SVG";

pub fn check_available() -> Result<()> {
    bail!(MISSING)
}

pub fn write_png(_: &mut dyn Write, _: &Sketch) -> Result<()> {
    bail!(MISSING)
}

pub enum Gif {}

impl Gif {
    pub fn new(_: &Sketch) -> Result<Self> {
        bail!(MISSING)
    }

    pub fn write_frame(&mut self, _: &mut dyn Write, _: &Sketch, _: u16) -> Result<()> {
        match *self {}
    }

    pub fn finish(self, _: &mut dyn Write) -> Result<()> {
        match self {}
    }
}
