//! Takes the place of `decoders.rs` in a build without the feature `extras`.

use anyhow::{Result, bail};

use super::pixels::Pixels;
use crate::pattern::Legend;

const MISSING: &str =
    "PNG and GIF need the feature 'extras', which this build lacks; convert the picture to PPM";

pub fn png(_: &[u8]) -> Result<(Pixels, Option<Legend>)> {
    bail!(MISSING)
}

pub enum Gif {}

impl Gif {
    pub fn new(_: Vec<u8>) -> Result<Self> {
        bail!(MISSING)
    }

    pub fn next_frame(&mut self) -> Result<(&Pixels, Option<&Legend>)> {
        match *self {}
    }

    pub fn with_next_frame(self) -> Result<Option<Self>> {
        match self {}
    }
}
