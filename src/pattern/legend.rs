//! The comment by which a picture says how its cells were drawn, so that it can be read back.
//!
//! It is one line, such as `life cells=21x13 scale=24 colours=101824/8cf5c8`. A `/` parts the
//! states, and commas part the colours that one state takes as it ages.

use std::fmt::{self, Display};

use crate::rule::Rgb;
use crate::world::Size;

const REDUCED: &str = "life reduced";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Legend {
    /// A square of the picture stands for several cells.
    Reduced,
    Exact {
        /// The size in cells, each of which is `scale` pixels a side.
        size: Size,
        scale: u64,
        /// The colours of each state. No colour stands for two states.
        colours: Vec<Vec<Rgb>>,
        /// The rule is given only if it has more than two states, which cannot be read without it.
        rule: Option<String>,
    },
}

impl Legend {
    /// A longer comment is no legend.
    pub const MOST_BYTES: usize = 64 << 10;

    /// Gives `None` for any other comment.
    pub fn parse(comment: &str) -> Option<Self> {
        let comment = Some(comment.trim()).filter(|it| it.len() <= Self::MOST_BYTES)?;
        if comment == REDUCED {
            return Some(Self::Reduced);
        }
        let (size, rest) = comment.strip_prefix("life cells=")?.split_once(" scale=")?;
        let (scale, rest) = rest.split_once(" colours=")?;
        let (colours, rule) = match rest.split_once(" rule=") {
            Some((colours, rule)) => (colours, Some(rule.into())),
            None => (rest, None),
        };
        let colour = |hex| {
            let [_, red, green, blue] = u32::from_str_radix(hex, 16).ok()?.to_be_bytes();
            Some([red, green, blue])
        };
        let colours = colours.split('/').map(|state| state.split(',').map(colour).collect());
        let colours = Option::<Vec<_>>::from_iter(colours)?;
        let size = size.parse().ok()?;
        let scale = scale.parse().ok()?;
        (2..=256).contains(&colours.len()).then_some(Self::Exact { size, scale, colours, rule })
    }
}

impl Display for Legend {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self::Exact { size, scale, colours, rule } = self else { return f.write_str(REDUCED) };
        let hex = |[red, green, blue]: &Rgb| format!("{red:02x}{green:02x}{blue:02x}");
        let states = colours.iter().map(|state| Vec::from_iter(state.iter().map(hex)).join(","));
        write!(f, "life cells={size} scale={scale} colours={}", Vec::from_iter(states).join("/"))?;
        rule.iter().try_for_each(|rule| write!(f, " rule={rule}"))
    }
}
