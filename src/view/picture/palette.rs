//! The colours of a picture: light cells on a dark ground, and the shades between.

/// A place in the palette. Those from `DEAD` to `LIVE` are ever brighter.
pub type Colour = u8;

pub const DEAD: Colour = 0;
pub const LIVE: Colour = 14;
pub const LINE: Colour = 15;

/// Bright enough that a lone cell shows, however large its square.
const FAINTEST: Colour = 7;

const GROUND: [u8; 3] = [0x10, 0x18, 0x24];
const LIGHT: [u8; 3] = [0x8c, 0xf5, 0xc8];
const RULING: [u8; 3] = [0x1e, 0x2a, 0x3a];

/// The colour of a square in which this share of the cells live.
pub fn shade(share: f32) -> Colour {
    if share == 0.0 {
        return DEAD;
    }
    // Most of Life is a few cells in a hundred, so the root spends the shades on the low end.
    FAINTEST + (share.sqrt() * f32::from(LIVE - FAINTEST)).round() as Colour
}

pub fn rgb(colour: Colour) -> [u8; 3] {
    if colour == LINE {
        return RULING;
    }
    std::array::from_fn(|channel| {
        let rise = u16::from(LIGHT[channel] - GROUND[channel]);
        GROUND[channel] + (rise * u16::from(colour) / u16::from(LIVE)) as u8
    })
}
