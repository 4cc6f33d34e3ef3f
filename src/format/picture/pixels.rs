//! The colours of one decoded frame.

use anyhow::{Result, ensure};

use crate::system::memory;
use crate::world::{Point, Size};

/// Red, green, blue and opacity.
pub type Rgba = [u8; 4];

pub const CLEAR: Rgba = [0; 4];

pub struct Pixels {
    pub size: Size,
    /// They are stored row by row. Memory is reserved for all, and taken as they are decoded.
    pub colours: Vec<Rgba>,
}

impl Pixels {
    /// Refuses a size past the budget, before anything is decoded.
    pub fn with_room_for(size: Size) -> Result<Self> {
        ensure!(size.cells() > 0, "a picture of {size} pixels has no cells");
        let mut colours = Vec::new();
        memory::reserve(&mut colours, size.cells(), format_args!("a picture of {size} pixels"))?;
        Ok(Self { size, colours })
    }

    /// Adds a pixel of grey or of red, green and blue, perhaps with an opacity after that. Each
    /// runs from 0 to `most`.
    #[inline]
    pub fn push(&mut self, channels: &[u16], most: u16) {
        // Rounding up keeps 1 apart from 0, as in a 16-bit picture of an array of 0 and 1.
        let byte = |channel: u16| match most {
            255 => channel as u8,
            _ => (u32::from(channel) * 255).div_ceil(most.into()) as u8,
        };
        let colour = match *channels {
            [grey] => [grey, grey, grey, most],
            [grey, opacity] => [grey, grey, grey, opacity],
            [red, green, blue] => [red, green, blue, most],
            _ => [channels[0], channels[1], channels[2], channels[3]],
        };
        self.colours.push(if colour[3] == 0 { CLEAR } else { colour.map(byte) });
    }

    /// The pixel that stands for a cell of `scale` pixels a side. It is the middle one, so that
    /// grid lines and blurred edges do not matter.
    pub fn middle_of(x: u64, y: u64, scale: u64) -> Point {
        let middle = (scale - 1) / 2;
        Point::ORIGIN.offset(x * scale + middle, y * scale + middle)
    }

    pub fn colour(&self, at: Point) -> Rgba {
        self.colours[at.y as usize * self.size.width as usize + at.x as usize]
    }
}
