//! Reads any picture of two tones, and decides which of them is alive.

use std::num::NonZeroU32;

use anyhow::{Result, bail, ensure};

use super::pixels::{CLEAR, Pixels, Rgba};
use crate::world::{Cells, Grid, Point, Size};

const BLACK: Rgba = [0, 0, 0, 255];
const WHITE: Rgba = [255; 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Dark,
    Light,
}

/// What the user says about the pictures that are read.
#[derive(Clone, Copy, Debug, Default)]
pub struct PictureOptions {
    pub cell_size: Option<NonZeroU32>,
    /// The tone of the live cells.
    pub foreground: Option<Tone>,
    /// A pixel that is brighter than this share of white is light, and any other is dark.
    pub threshold: Option<f64>,
}

impl PictureOptions {
    pub fn is_given(self) -> bool {
        self.cell_size.is_some() || self.foreground.is_some() || self.threshold.is_some()
    }
}

/// The colours of earlier frames. In a later one, the pattern may touch the rim or fill the grid.
#[derive(Default)]
pub struct Tones {
    dead: Option<Rgba>,
    alive: Option<Rgba>,
}

/// A picture seen as one colour to a cell.
struct CellColours<'a> {
    pixels: &'a Pixels,
    size: Size,
    scale: u64,
    threshold: Option<f64>,
}

impl Tones {
    pub fn cells(
        &mut self,
        pixels: &Pixels,
        options: PictureOptions,
        notes: &mut Vec<String>,
    ) -> Result<(Cells, Size)> {
        let picture = CellColours::new(pixels, options)?;
        let colours = picture.opaque_colours()?;
        let is_known = |colour| colours.contains(&colour);
        let other_than = |known| colours.iter().copied().find(|&colour| colour != known);
        let alive = match (options.foreground, self.dead, self.alive) {
            (Some(tone), ..) if colours.len() == 2 => colour_of(tone, &colours)?,
            (_, _, Some(alive)) if is_known(alive) => Some(alive),
            (_, Some(dead), _) if is_known(dead) => other_than(dead),
            (Some(tone), ..) => colour_of(tone, &colours)?,
            (None, ..) => picture.colour_off_the_ground(&colours, notes)?,
        };
        self.alive = alive.or(self.alive);
        self.dead = colours.iter().copied().find(|&colour| Some(colour) != alive).or(self.dead);
        let mut grid = Grid::new(picture.size)?;
        for (x, y) in picture.cells().filter(|&(x, y)| Some(picture.colour(x, y)) == alive) {
            grid.set(x as usize, y as usize, true);
        }
        Ok((grid.into(), picture.size))
    }
}

impl<'a> CellColours<'a> {
    fn new(pixels: &'a Pixels, options: PictureOptions) -> Result<Self> {
        let scale = options.cell_size.map_or(1, |side| side.get().into());
        let Size { width, height } = pixels.size;
        // A grid that is drawn with lines often has one more line to close it.
        let spare = u64::from(scale > 2);
        ensure!(
            [width, height].iter().all(|side| *side >= scale && side % scale <= spare),
            "a picture of {} pixels is no whole number of cells of {scale}; crop it, or mend --cell-size",
            pixels.size,
        );
        let size = Size::new(width / scale, height / scale);
        Ok(Self { pixels, size, scale, threshold: options.threshold })
    }

    fn cells(&self) -> impl Iterator<Item = (u64, u64)> + use<> {
        let Size { width, height } = self.size;
        (0..height).flat_map(move |y| (0..width).map(move |x| (x, y)))
    }

    fn pixel(&self, x: u64, y: u64) -> Point {
        Pixels::middle_of(x, y, self.scale)
    }

    fn colour(&self, x: u64, y: u64) -> Rgba {
        let colour = self.pixels.colour(self.pixel(x, y));
        match self.threshold {
            None => colour,
            Some(_) if colour[3] < 128 => CLEAR,
            Some(threshold) if brightness(colour) > threshold => WHITE,
            Some(_) => BLACK,
        }
    }

    /// Gives the colours of the cells that are not transparent, of which there may be two at most.
    fn opaque_colours(&self) -> Result<Vec<Rgba>> {
        let mut colours = Vec::new();
        for (x, y) in self.cells() {
            let colour = self.colour(x, y);
            if colour != CLEAR && !colours.contains(&colour) {
                ensure!(
                    colours.len() < 2,
                    "pixel {}: found a third colour, {}, after {} and {}; split light from dark with --threshold 0.5, or if a cell is N pixels wide, give --cell-size N",
                    self.pixel(x, y),
                    hex(colour),
                    hex(colours[0]),
                    hex(colours[1]),
                );
                colours.push(colour);
            }
        }
        Ok(colours)
    }

    /// Finds the live colour when the user has not named it. The ground is what fills the rim.
    fn colour_off_the_ground(
        &self,
        colours: &[Rgba],
        notes: &mut Vec<String>,
    ) -> Result<Option<Rgba>> {
        if colours.len() < 2 && self.cells().any(|(x, y)| self.colour(x, y) == CLEAR) {
            return Ok(colours.first().copied());
        }
        let Size { width, height } = self.size;
        let top_and_bottom = (0..width).flat_map(|x| [(x, 0), (x, height - 1)]);
        let sides = (0..height).flat_map(|y| [(0, y), (width - 1, y)]);
        let mut rim = top_and_bottom.chain(sides).map(|(x, y)| self.colour(x, y));
        let ground = self.colour(0, 0);
        ensure!(
            ground != CLEAR && rim.all(|colour| colour == ground),
            "no one colour fills the picture's rim, so either could be the ground; say which cells live with --foreground dark or --foreground light"
        );
        let alive = colours.iter().copied().find(|&colour| colour != ground);
        let is_ground_light = brightness(ground) > alive.map_or(0.5, brightness);
        notes.push(format!(
            "{} fills the picture's rim, so it was read as dead; say so with --foreground {}",
            hex(ground),
            if is_ground_light { "dark" } else { "light" },
        ));
        Ok(alive)
    }
}

/// Picks the darker or lighter of two colours. A lone colour is compared with middle grey.
fn colour_of(tone: Tone, colours: &[Rgba]) -> Result<Option<Rgba>> {
    let is_light = tone == Tone::Light;
    Ok(match *colours {
        [one, other] if brightness(one) == brightness(other) => bail!(
            "{} and {} are equally bright, so --foreground cannot tell them apart; recolour the picture",
            hex(one),
            hex(other),
        ),
        [one, other] => {
            Some(if (brightness(one) > brightness(other)) == is_light { one } else { other })
        }
        _ => colours.first().copied().filter(|&only| (brightness(only) > 0.5) == is_light),
    })
}

/// From 0 for black to 1 for white, with the weights of ITU-R BT.601.
fn brightness([red, green, blue, _]: Rgba) -> f64 {
    let luma = 299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue);
    f64::from(luma) / 255_000.0
}

fn hex([red, green, blue, opacity]: Rgba) -> String {
    let opacity = if opacity == 255 { String::new() } else { format!("{opacity:02x}") };
    format!("#{red:02x}{green:02x}{blue:02x}{opacity}")
}
