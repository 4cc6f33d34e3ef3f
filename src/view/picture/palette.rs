//! The colours of a picture: light cells on a dark background, and the shades between.

/// An index into the palette. Colours get brighter from `DEAD` to `LIVE`.
pub type Colour = u8;

pub const DEAD: Colour = 0;
pub const LIVE: Colour = 14;
pub const LINE: Colour = 15;

/// This is bright enough for a lone cell to show, however large its square.
const FAINTEST: Colour = 7;

const DEAD_RGB: [u8; 3] = [0x10, 0x18, 0x24];
const LIVE_RGB: [u8; 3] = [0x8c, 0xf5, 0xc8];
const LINE_RGB: [u8; 3] = [0x1e, 0x2a, 0x3a];

/// The colour of a square in which this share of the cells live.
pub fn shade(share: f32) -> Colour {
    if share == 0.0 {
        return DEAD;
    }
    // Most patterns have a low density, so a square root gives the low end more of the shades.
    FAINTEST + (share.sqrt() * f32::from(LIVE - FAINTEST)).round() as Colour
}

pub fn rgb(colour: Colour) -> [u8; 3] {
    if colour == LINE {
        return LINE_RGB;
    }
    std::array::from_fn(|channel| {
        let rise = u16::from(LIVE_RGB[channel] - DEAD_RGB[channel]);
        DEAD_RGB[channel] + (rise * u16::from(colour) / u16::from(LIVE)) as u8
    })
}
