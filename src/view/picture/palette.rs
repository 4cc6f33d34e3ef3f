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

/// The colours in a `palette` that dead cells take, and those that live ones take.
pub fn dead_and_alive(palette: &[Rgb]) -> Vec<Vec<Rgb>> {
    let colours = |settled: PaletteIndex, age: fn(u8) -> Age| {
        let ageing = (0..Age::OLDEST).map(|generations| of_age(age(generations)));
        let indices = [settled].into_iter().chain(ageing);
        let mut colours =
            Vec::from_iter(indices.filter_map(|index| palette.get(usize::from(index)).copied()));
        colours.dedup();
        colours
    };
    vec![colours(DEAD, Age::Dead), colours(LIVE, Age::Alive)]
}

/// Moves each colour that repeats an earlier one by a step too small to see, so that the states of
/// a picture can be told apart when it is read.
pub fn distinct(mut colours: Vec<Rgb>) -> Vec<Rgb> {
    for index in 1..colours.len() {
        let [red, green, blue] = colours[index];
        // There are 512 of these near it, so one is always free.
        let mut near = (0..512u16).map(|step| {
            let bits = |shift: u16| (step >> shift & 7) as u8;
            [red ^ bits(3), green ^ bits(6), blue ^ bits(0)]
        });
        colours[index] =
            near.find(|colour| !colours[..index].contains(colour)).expect("a free colour");
    }
    colours
}

pub fn palette(theme: &Theme, has_ages: bool) -> Vec<Rgb> {
    let shades = (DEAD..=LIVE).map(|shade| blend(theme.ground, theme.live, shade, LIVE));
    let ages = (0..=Age::OLDEST).filter(|_| has_ages).flat_map(|n| [Age::Alive(n), Age::Dead(n)]);
    shades.chain([theme.line]).chain(ages.map(|age| theme.colour(age))).collect()
}
