//! Takes the place of `raster.rs` in a build without the feature `extras`.

use anyhow::{Result, bail};

use super::{Image, NO_RASTER};
use crate::pattern::Legend;

pub fn png(_: &Image, _: &Legend) -> Result<Vec<u8>> {
    bail!(NO_RASTER)
}

#[derive(Default)]
pub struct Gif;

impl Gif {
    pub fn frame(&mut self, _: &Image, _: &Legend, _: u16) -> Result<Vec<u8>> {
        bail!(NO_RASTER)
    }

    pub fn ending(self) -> Result<Vec<u8>> {
        Ok(Vec::new())
    }
}
