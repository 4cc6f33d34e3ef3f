//! PNG and GIF: a sketch as pixels that point into the palette.
//!
//! Both are encoded into memory, so that a failure to write reaches the caller as it happened.

use std::io::Write;
use std::iter::repeat_n;

use anyhow::Result;

use super::Sketch;
use super::palette::{Colour, DEAD, LINE, rgb};
use crate::system::memory::{self, OutOfMemory};
use crate::world::{Stop, WriteError};

pub fn check_available() -> Result<()> {
    Ok(())
}

pub fn write_png(out: &mut dyn Write, sketch: &Sketch) -> Result<(), WriteError> {
    Ok(out.write_all(&png_file(sketch).map_err(WriteError::Refused)?)?)
}

fn png_file(sketch: &Sketch) -> Result<Vec<u8>> {
    let (size, mut file) = (sketch.size(), Vec::new());
    let mut encoder = png::Encoder::new(&mut file, size.width.try_into()?, size.height.try_into()?);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette());
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels(sketch)?)?;
    writer.finish()?;
    Ok(file)
}

/// A GIF that loops for ever. Each frame is whole, so any one can be taken out by itself.
pub struct Gif {
    encoder: gif::Encoder<Vec<u8>>,
    width: u16,
    height: u16,
}

impl Gif {
    pub fn new(first: &Sketch) -> Result<Self> {
        let (width, height) = (first.size().width.try_into()?, first.size().height.try_into()?);
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &palette())?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        Ok(Self { encoder, width, height })
    }

    pub fn write_frame(
        &mut self,
        out: &mut dyn Write,
        sketch: &Sketch,
        delay: u16,
    ) -> Result<(), WriteError> {
        let (width, height, buffer) = (self.width, self.height, pixels(sketch)?.into());
        let frame = gif::Frame { width, height, delay, buffer, ..Default::default() };
        self.encoder.write_frame(&frame).map_err(Stop::refused)?;
        Ok(out.write_all(&std::mem::take(self.encoder.get_mut()))?)
    }

    pub fn finish(self, out: &mut dyn Write) -> Result<(), WriteError> {
        Ok(out.write_all(&self.encoder.into_inner().map_err(Stop::refused)?)?)
    }
}

fn palette() -> Vec<u8> {
    (DEAD..=LINE).flat_map(rgb).collect()
}

fn pixels(sketch: &Sketch) -> Result<Vec<Colour>, OutOfMemory> {
    let (width, line) = (sketch.size().width as usize, usize::from(sketch.is_ruled()));
    let inside = sketch.scale - line;
    let mut pixels = Vec::new();
    memory::reserve(&mut pixels, sketch.size().cells(), "the picture")?;
    for row in sketch.rows() {
        let start = pixels.len();
        for &colour in row {
            pixels.extend(repeat_n(colour, inside).chain(repeat_n(LINE, line)));
        }
        for _ in 1..inside {
            pixels.extend_from_within(start..start + width);
        }
        pixels.extend(repeat_n(LINE, line * width));
    }
    Ok(pixels)
}
