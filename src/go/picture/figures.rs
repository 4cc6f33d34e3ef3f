//! The shapes that stand on a point of the board, and text.

use std::io::{self, Write};

use crate::go::{Colour, PerColour};
use crate::view::xml_text;

pub const INK: &str = "#3d2a10";
pub const WOOD: &str = "#e3b76c";
pub const STONE: PerColour<&str> = PerColour(["#1b1c1f", "#f4f2ec"]);
const OUTLINE: PerColour<&str> = PerColour(["#08080a", "#8b7a5c"]);
const GLINT: PerColour<&str> = PerColour(["#4a4d52", "#ffffff"]);

#[derive(Clone, Copy)]
pub enum Figure {
    Stone(Colour),
    /// A numbered stone has no highlight, which would get in the way of the digits.
    Numbered(Colour, usize),
    Dead(Colour),
    /// The ring on the stone that was played last.
    Last(Colour),
    Territory(Colour),
    Ko,
    Star,
    /// The ring around the stone of the side to move.
    Turn,
}

impl Figure {
    pub fn write(self, out: &mut dyn Write, (x, y): (i32, i32)) -> io::Result<()> {
        let circle = |radius: i32, paint: &str| {
            format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" {paint}/>"#)
        };
        let square = |half: i32, paint: &str| {
            let x = x - half;
            let y = y - half;
            let side = 2 * half;
            format!(r#"<rect x="{x}" y="{y}" width="{side}" height="{side}" {paint}/>"#)
        };
        let solid = |side: Colour| format!(r#"fill="{}" stroke="{}""#, STONE[side], OUTLINE[side]);
        let line = |colour: &str| format!(r#"fill="none" stroke="{colour}" stroke-width="2""#);
        let (class, shapes) = match self {
            Self::Stone(side) => {
                let x = x - 7;
                let y = y - 8;
                let glint = GLINT[side];
                let glint = format!(r#"<ellipse cx="{x}" cy="{y}" rx="5" ry="4" fill="{glint}"/>"#);
                (format!("{side}-stone"), circle(19, &solid(side)) + &glint)
            }
            Self::Numbered(side, number) => {
                let digits = number.to_string();
                let size = (54 / digits.len() as i32).min(20);
                let font = Font { size, colour: STONE[side.opponent()], is_bold: false };
                let text = font.text((x, y + size * 7 / 20), "middle", &digits);
                (format!("{side}-numbered"), circle(19, &solid(side)) + &text)
            }
            Self::Dead(side) => {
                let paint = format!(r#"fill="{}" fill-opacity="0.45""#, STONE[side]);
                (format!("{side}-dead"), circle(19, &paint))
            }
            Self::Last(side) => (format!("{side}-last"), circle(9, &line(STONE[side.opponent()]))),
            Self::Territory(side) => (format!("{side}-territory"), square(7, &solid(side))),
            Self::Ko => ("ko".into(), square(9, &line(INK))),
            Self::Star => ("star".into(), circle(4, &format!(r#"fill="{INK}""#))),
            Self::Turn => ("turn".into(), circle(23, &line("#edc77f"))),
        };
        writeln!(out, r#"<g class="{class}">{shapes}</g>"#)
    }
}

#[derive(Clone, Copy)]
pub struct Font {
    pub size: i32,
    pub colour: &'static str,
    pub is_bold: bool,
}

impl Font {
    pub fn text(self, (x, y): (i32, i32), anchor: &str, text: &str) -> String {
        let Self { size, colour, is_bold } = self;
        let text = xml_text(text);
        let weight = if is_bold { r#" font-weight="bold""# } else { "" };
        format!(
            r#"<text x="{x}" y="{y}" text-anchor="{anchor}" font-family="sans-serif" font-size="{size}"{weight} fill="{colour}">{text}</text>"#
        )
    }
}
