//! Cells as PNG, GIF and SVG.
//!
//! A `Layout` says which cells are shown and how large. It turns them into a `Sketch`, one colour
//! for each square of the picture, and the formats differ only in how they spell a sketch.

mod layout;
mod palette;
#[cfg_attr(not(feature = "extras"), path = "no_raster.rs")]
mod raster;
mod sketch;
mod svg;

use std::io::Write;

use anyhow::Result;

pub use layout::{Framing, Layout};
use raster::Gif;
use sketch::Sketch;

use crate::world::{Cells, WriteError};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureFormat {
    Png,
    Gif,
    Svg,
}

impl PictureFormat {
    /// Refuses a format that this build cannot write.
    pub fn check_available(self) -> Result<()> {
        if self == Self::Svg { Ok(()) } else { raster::check_available() }
    }
}

/// Frames a second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FrameRate(f64);

impl FrameRate {
    pub const DEFAULT: Self = Self(10.0);

    /// Browsers slow down a GIF that asks for more than 50.
    pub fn new(rate: f64) -> Option<Self> {
        (0.01..=50.0).contains(&rate).then_some(Self(rate))
    }

    /// How many hundredths of a second a frame lasts. The rounding does not add up over the frames.
    fn delay_of(self, frame: u64) -> u16 {
        let start = |frame: u64| (frame as f64 * 100.0 / self.0).round();
        (start(frame + 1) - start(frame)) as u16
    }
}

/// A picture that is being written. Only a GIF takes more than one frame.
pub struct Picture {
    layout: Layout,
    rate: FrameRate,
    frames: u64,
    gif: Option<Gif>,
}

impl Picture {
    pub fn new(layout: Layout, rate: FrameRate) -> Self {
        Self { layout, rate, frames: 0, gif: None }
    }

    /// Writes a frame, and keeps nothing of it.
    pub fn draw(&mut self, out: &mut dyn Write, cells: &Cells) -> Result<(), WriteError> {
        let sketch = Sketch::new(cells, &self.layout)?;
        match self.layout.format {
            PictureFormat::Png => raster::write_png(out, &sketch)?,
            PictureFormat::Svg => svg::write(out, &sketch)?,
            PictureFormat::Gif => {
                let gif = match &mut self.gif {
                    Some(gif) => gif,
                    none => none.insert(Gif::new(&sketch).map_err(WriteError::Refused)?),
                };
                gif.write_frame(out, &sketch, self.rate.delay_of(self.frames))?;
            }
        }
        self.frames += 1;
        Ok(())
    }

    pub fn finish(self, out: &mut dyn Write) -> Result<(), WriteError> {
        self.gif.map_or(Ok(()), |gif| gif.finish(out))
    }
}
