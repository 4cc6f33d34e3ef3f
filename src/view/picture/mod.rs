//! Draws cells as PNG, GIF, PPM or SVG.
//!
//! A `Layout` says which cells are shown and how large. An `Image` holds a colour for each square
//! of that layout, and the formats differ only in how they encode it.

mod image;
mod layout;
mod palette;
mod ppm;
#[cfg_attr(not(feature = "extras"), path = "no_raster.rs")]
mod raster;
mod svg;

use std::io::Write;
use std::num::NonZeroU32;

use anyhow::{Result, ensure};

use image::Image;
pub use layout::{Framing, Layout};

use super::colours::state_colours;
use super::{Age, Theme};
use crate::pattern::{Generation, Legend, Pattern};
use crate::world::WriteError;

const NO_RASTER: &str =
    "PNG and GIF need the feature 'extras', which this build lacks; write SVG or PPM";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PictureFormat {
    Png,
    Gif,
    Ppm,
    Svg,
}

impl PictureFormat {
    /// Refuses a format that this build cannot write.
    pub fn check_available(self) -> Result<()> {
        ensure!(matches!(self, Self::Ppm | Self::Svg) || cfg!(feature = "extras"), NO_RASTER);
        Ok(())
    }

    pub fn is_animated(self) -> bool {
        matches!(self, Self::Gif | Self::Ppm)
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

    #[cfg_attr(not(feature = "extras"), allow(dead_code, reason = "there is no viewer"))]
    pub fn per_second(self) -> f64 {
        self.0
    }

    /// How many hundredths of a second a frame lasts. Rounding errors do not add up over frames.
    fn delay_of(self, frame: u64) -> u16 {
        let start = |frame: u64| (frame as f64 * 100.0 / self.0).round();
        (start(frame + 1) - start(frame)) as u16
    }
}

/// What the user asks of a picture's appearance.
#[derive(Clone, Copy, Default)]
pub struct Look {
    pub scale: Option<NonZeroU32>,
    pub rate: Option<FrameRate>,
    /// An animation shows ages and trails only if it is given a theme.
    pub theme: Option<&'static Theme>,
}

/// A picture that is being written. Only an animation takes more than one frame.
pub struct Picture {
    layout: Layout,
    look: Look,
    frames: u64,
    /// The generation of the last frame, and the age of each square then.
    generation: Option<Generation>,
    ages: Vec<Age>,
    gif: raster::Gif,
}

impl Picture {
    pub fn new(layout: Layout, look: Look) -> Self {
        Self {
            layout,
            look,
            frames: 0,
            generation: None,
            ages: Vec::new(),
            gif: Default::default(),
        }
    }

    /// Writes a frame. It is not kept, so a long animation needs no more memory than a short one.
    pub fn draw(&mut self, out: &mut dyn Write, frame: &Pattern) -> Result<(), WriteError> {
        let theme = self.look.theme.unwrap_or(Theme::DEFAULT);
        // A reduced picture shows only how many cells live.
        let states = state_colours(frame.rule, theme).filter(|_| self.layout.shrink == 0);
        let has_ages =
            self.look.theme.is_some() && self.layout.format.is_animated() && states.is_none();
        let mut image = match states {
            Some(colours) => {
                Image::of_states(&frame.cells, &self.layout, palette::distinct(colours))?
            }
            None => Image::new(
                &frame.counted()?.cells,
                &self.layout,
                palette::palette(theme, has_ages),
            )?,
        };
        if has_ages {
            let then = self.generation.replace(frame.generation);
            let now = frame.generation;
            let then = then.filter(|&then| then < now);
            let elapsed = then.and_then(|then| Age::between(then, now, self.layout.shrink));
            image.show_ages(&mut self.ages, elapsed)?;
        }
        let delay = self.look.rate.unwrap_or(FrameRate::DEFAULT).delay_of(self.frames);
        self.frames += 1;
        let legend = self.legend(frame, &image);
        let encoded = match self.layout.format {
            PictureFormat::Ppm => return ppm::write(out, &image, &legend),
            PictureFormat::Svg => return Ok(svg::write(out, &image)?),
            PictureFormat::Png => raster::png(&image, &legend),
            PictureFormat::Gif => self.gif.frame(&image, &legend, delay),
        };
        Ok(out.write_all(&encoded.map_err(WriteError::Refused)?)?)
    }

    /// Says how to read the picture back.
    fn legend(&self, frame: &Pattern, image: &Image) -> Legend {
        if self.layout.shrink > 0 {
            return Legend::Reduced;
        }
        let has_states = frame.rule.states() > 2;
        Legend::Exact {
            size: self.layout.window.size,
            scale: self.layout.scale,
            colours: image.colours_of_states(),
            rule: has_states
                .then(|| frame.rule.to_string().replace(|it: char| !it.is_ascii_graphic(), "_")),
        }
    }

    pub fn finish(self, out: &mut dyn Write) -> Result<(), WriteError> {
        Ok(out.write_all(&self.gif.ending().map_err(WriteError::Refused)?)?)
    }
}
