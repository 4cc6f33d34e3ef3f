//! The colours of a character, and the escape codes that give them.

use crate::system::terminal::Colours;
use crate::view::Rgb;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    /// The terminal's own colours.
    Plain,
    /// The terminal's own colours, swapped.
    Bar,
    Colour {
        front: Rgb,
        back: Rgb,
    },
}

impl Ink {
    pub fn code(self, colours: Colours) -> String {
        match (self, colours) {
            (Self::Bar, _) => "\x1b[0;7m".into(),
            (Self::Plain, _) | (_, Colours::None) => "\x1b[0m".into(),
            (Self::Colour { front, back }, Colours::Indexed) => {
                format!("\x1b[0;38;5;{};48;5;{}m", nearest_index(front), nearest_index(back))
            }
            (Self::Colour { front: [r, g, b], back: [red, green, blue] }, Colours::True) => {
                format!("\x1b[0;38;2;{r};{g};{b};48;2;{red};{green};{blue}m")
            }
        }
    }
}

/// The nearest of xterm's 256 colours, leaving out the first 16, which each user sets differently.
fn nearest_index(colour: Rgb) -> u8 {
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let steps = colour.map(|channel| {
        LEVELS.windows(2).filter(|pair| channel > pair[0].midpoint(pair[1])).count() as u8
    });
    let mean = colour.map(u16::from).iter().sum::<u16>() / 3;
    let grey = (mean.saturating_sub(3) / 10).min(23) as u8;
    let error = |other: Rgb| -> u32 {
        colour
            .iter()
            .zip(other)
            .map(|(&ours, theirs)| u32::from(ours.abs_diff(theirs)).pow(2))
            .sum()
    };
    if error([8 + 10 * grey; 3]) < error(steps.map(|step| LEVELS[usize::from(step)])) {
        232 + grey
    } else {
        16 + 36 * steps[0] + 6 * steps[1] + steps[2]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_colour_goes_to_the_nearest_of_the_cube_and_the_greys() {
        let colours = [[0; 3], [255; 3], [250, 130, 10], [18, 20, 16], [238; 3], [0, 90, 140]];
        assert_eq!(colours.map(nearest_index), [16, 231, 208, 233, 255, 24]);
    }
}
