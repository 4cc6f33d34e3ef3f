//! The themes: which colours the viewer and the pictures give to cells of each age.

use super::Age;
pub use crate::rule::Rgb;

#[derive(Debug, PartialEq, Eq)]
pub struct Theme {
    pub name: &'static str,
    pub about: &'static str,
    pub ground: Rgb,
    /// This is for a picture's grid lines.
    pub line: Rgb,
    /// A cell is born in this colour, passes through `young`, and settles on `live`.
    pub newborn: Rgb,
    pub young: Rgb,
    pub live: Rgb,
    /// A cell that dies fades from this colour to the ground.
    pub trail: Rgb,
}

impl Theme {
    pub const ALL: &[Self] = &[
        Self::new(
            "mint",
            "Green on dark blue, the usual colours",
            [0x101824, 0x1e2a3a, 0xfffbe0, 0xd8f57a, 0x8cf5c8, 0x14568c],
        ),
        Self::new(
            "fire",
            "Orange on black",
            [0x0c0606, 0x221410, 0xffffd0, 0xffd030, 0xff7a1c, 0x8c1408],
        ),
        Self::new(
            "neon",
            "Pink on dark purple",
            [0x0c0618, 0x1e1434, 0xffffff, 0x50e8ff, 0xff5cd0, 0x4c1ca0],
        ),
        Self::new(
            "paper",
            "Dark on white",
            [0xfcfaf2, 0xe4e0d4, 0xe0401c, 0x90308c, 0x1c2440, 0xa8d0f0],
        ),
        Self::new(
            "mono",
            "White on black, without ages or trails",
            [0x000000, 0x202020, 0xffffff, 0xffffff, 0xffffff, 0x000000],
        ),
    ];
    pub const DEFAULT: &Self = &Self::ALL[0];

    const fn new(
        name: &'static str,
        about: &'static str,
        [ground, line, newborn, young, live, trail]: [u32; 6],
    ) -> Self {
        const fn rgb(hex: u32) -> Rgb {
            [(hex >> 16) as u8, (hex >> 8) as u8, hex as u8]
        }
        Self {
            name,
            about,
            ground: rgb(ground),
            line: rgb(line),
            newborn: rgb(newborn),
            young: rgb(young),
            live: rgb(live),
            trail: rgb(trail),
        }
    }

    pub fn colour(&self, age: Age) -> Rgb {
        /// Most cells die young, so the first few generations get half of the colours.
        const YOUTH: u8 = 3;
        match age {
            Age::Alive(age @ ..YOUTH) => blend(self.newborn, self.young, age, YOUTH),
            Age::Alive(age) => blend(self.young, self.live, age - YOUTH, Age::OLDEST - YOUTH),
            Age::Dead(age) => blend(self.trail, self.ground, age, Age::OLDEST),
        }
    }
}

/// The colour that is `step` of `steps` along the way from one to the other.
pub fn blend(from: Rgb, to: Rgb, step: u8, steps: u8) -> Rgb {
    std::array::from_fn(|channel| {
        let rise = i32::from(to[channel]) - i32::from(from[channel]);
        (i32::from(from[channel]) + rise * i32::from(step) / i32::from(steps)) as u8
    })
}
