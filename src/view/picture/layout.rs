//! Chooses which cells a picture shows, and at what scale.

use std::num::NonZeroU32;

use anyhow::{Result, ensure};

use super::PictureFormat;
use crate::system::memory;
use crate::world::{Point, Rect, Size};

/// Without a scale, cells grow until the longer side is about this many pixels.
const COMFORTABLE_SIDE: u64 = 1024;
/// Cells stop growing sooner if they reach this many pixels a side.
const LARGEST_CELL: u64 = 24;
/// A square of a reduced pattern is this many pixels wide. In one pixel, a lone glider is lost.
const REDUCED_SQUARE: u64 = 2;
/// At worst the image, the pixels and the encoded file take a byte each.
const BYTES_A_PIXEL: u128 = 3;

/// What a picture must show.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Framing {
    /// A finite grid, or a window that was asked for.
    Exactly(Rect),
    /// Live cells on the plane, which look better with some room.
    Around(Rect),
}

/// The picture is made of squares of `scale` pixels a side, each of 2^`shrink` cells a side.
#[derive(Clone, Copy)]
pub struct Layout {
    pub(super) format: PictureFormat,
    pub(super) window: Rect,
    pub(super) shrink: u32,
    pub(super) scale: u64,
}

impl Layout {
    /// A `scale` that is given is kept exactly, so nothing is then reduced or given a margin.
    pub fn new(format: PictureFormat, framing: Framing, scale: Option<NonZeroU32>) -> Result<Self> {
        let window = match framing {
            Framing::Around(live_box) if scale.is_none() => with_margin(live_box),
            Framing::Around(window) | Framing::Exactly(window) => window,
        };
        let side = longer_side(window.size);
        let (shrink, scale) = match scale {
            Some(scale) => (0, scale.get().into()),
            None if side <= format.most_pixels() => {
                (0, (COMFORTABLE_SIDE / side).clamp(1, LARGEST_CELL))
            }
            None => {
                let most_squares = format.most_pixels() / REDUCED_SQUARE;
                (side.div_ceil(most_squares).next_power_of_two().ilog2(), REDUCED_SQUARE)
            }
        };
        let layout = Self { format, window, shrink, scale };
        layout.check_size()?;
        Ok(layout)
    }

    /// How many squares there are, across and down.
    pub(super) fn squares(&self) -> Size {
        let count = |cells: u64| cells.div_ceil(1 << self.shrink);
        Size::new(count(self.window.size.width), count(self.window.size.height))
    }

    fn check_size(&self) -> Result<()> {
        let Self { window: Rect { size, .. }, scale, .. } = *self;
        let squares = self.squares();
        let most = self.format.longest_side();
        let side = u128::from(longer_side(squares)) * u128::from(scale);
        ensure!(
            side <= most,
            "at --scale {scale}, these {size} cells make a side of {side} pixels, and the format \
             allows {most}; lower --scale or leave it out, or draw a part with --window",
        );
        let pixels = Size::new(squares.width * scale, squares.height * scale);
        let bytes = match self.format {
            PictureFormat::Svg => squares.cells(),
            PictureFormat::Png | PictureFormat::Gif | PictureFormat::Ppm => {
                pixels.cells() * BYTES_A_PIXEL
            }
        };
        ensure!(
            bytes <= u128::from(memory::budget()),
            "a picture of {pixels} pixels would pass the memory budget of {}; lower \
             --scale, draw a part with --window, or raise --max-memory",
            memory::Bytes(memory::budget().into()),
        );
        Ok(())
    }
}

impl PictureFormat {
    /// A side with more cells than this is reduced. An SVG, or many frames, soon make a large file.
    fn most_pixels(self) -> u64 {
        match self {
            Self::Png => 2 * COMFORTABLE_SIDE,
            Self::Gif | Self::Ppm | Self::Svg => COMFORTABLE_SIDE,
        }
    }

    fn longest_side(self) -> u128 {
        match self {
            Self::Gif => u16::MAX.into(),
            Self::Png | Self::Ppm | Self::Svg => i32::MAX as u128,
        }
    }
}

fn longer_side(size: Size) -> u64 {
    size.width.max(size.height)
}

fn with_margin(live_box: Rect) -> Rect {
    let margin = (1 + longer_side(live_box.size) / 32) as i64;
    let moved = |point: Point, by: i64| {
        let along = |at: i64| (at + by).clamp(-Point::FURTHEST, Point::FURTHEST);
        Point::new(along(point.x), along(point.y))
    };
    Rect::spanning(moved(live_box.corner, -margin), moved(live_box.last(), margin))
}
