//! What stands for `raster.rs` in a build without the feature `extras`.

use std::io::Write;

use anyhow::{Result, bail};

use super::Sketch;
use crate::world::WriteError;

const MISSING: &str = "PNG and GIF need the feature 'extras', which this build lacks; write SVG";

pub fn check_available() -> Result<()> {
    bail!(MISSING)
}

pub fn write_png(_: &mut dyn Write, _: &Sketch) -> Result<(), WriteError> {
    check_available().map_err(WriteError::Refused)
}

pub enum Gif {}

impl Gif {
    pub fn new(_: &Sketch) -> Result<Self> {
        bail!(MISSING)
    }

    pub fn write_frame(&mut self, _: &mut dyn Write, _: &Sketch, _: u16) -> Result<(), WriteError> {
        match *self {}
    }

    pub fn finish(self, _: &mut dyn Write) -> Result<(), WriteError> {
        match self {}
    }
}
