//! The colours of a picture: the ground, the live cells and the shades between, and then the ages.

use crate::view::theme::{Rgb, blend};
use crate::view::{Age, Theme};

/// An index into the palette. Colours get stronger from `DEAD` to `LIVE`.
pub type PaletteIndex = u8;

pub const DEAD: PaletteIndex = 0;
pub const LIVE: PaletteIndex = 14;
pub const LINE: PaletteIndex = 15;

/// This is bright enough for a lone cell to show, however large its square.
const FAINTEST: PaletteIndex = 7;

/// The colour of a square in which this share of the cells live.
pub fn shade(share: f32) -> PaletteIndex {
    if share == 0.0 {
        return DEAD;
    }
    // Most patterns have a low density, so a square root gives the low end more of the shades.
    FAINTEST + (share.sqrt() * f32::from(LIVE - FAINTEST)).round() as PaletteIndex
}

pub fn of_age(age: Age) -> PaletteIndex {
    match age {
        Age::Alive(age) => LINE + 1 + 2 * age,
        Age::Dead(age) => LINE + 2 + 2 * age,
    }
}

pub fn palette(theme: &Theme, has_ages: bool) -> Vec<Rgb> {
    let shades = (DEAD..=LIVE).map(|shade| blend(theme.ground, theme.live, shade, LIVE));
    let ages = (0..=Age::OLDEST).filter(|_| has_ages).flat_map(|n| [Age::Alive(n), Age::Dead(n)]);
    shades.chain([theme.line]).chain(ages.map(|age| theme.colour(age))).collect()
}
