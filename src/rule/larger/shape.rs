//! The neighbourhoods of Larger than Life, each known by the character after its `N`.

use anyhow::{Context, Result, bail, ensure};

#[derive(Debug, PartialEq, Eq, Hash)]
pub enum Neighbourhood {
    /// A shape that the function `holds` defines.
    Named(char),
    Triangular,
    Gaussian,
    /// There is a bit for each cell in reading order, but for the middle one.
    Custom {
        cells: Vec<bool>,
        on_triangles: bool,
    },
    Weighted {
        by_cell: Vec<i8>,
        by_state: Option<Vec<u8>>,
        on_triangles: bool,
    },
}

/// Whether a named shape of range `r` holds this offset, or `None` if no shape has this name.
fn holds(name: char, r: i32, x: i32, y: i32) -> Option<bool> {
    let is_straight = x == 0 || y == 0;
    let is_diagonal = x.abs() == y.abs();
    Some(match name {
        'M' => true,
        'N' => x.abs() + y.abs() <= r,
        'C' => x * x + y * y <= r * r + r,
        '2' => x * x + y * y <= r * r,
        'B' => (x + y) % 2 != 0,
        'D' => (x + y) % 2 == 0,
        '+' => is_straight,
        'X' => is_diagonal,
        '*' => is_straight || is_diagonal,
        '#' => x.abs() == 1 || y.abs() == 1,
        'H' => (x - y).abs() <= r,
        'A' => is_straight || x == y,
        '3' => is_straight && x + y < 0 || x == y && x > 0,
        _ => return None,
    })
}

impl Neighbourhood {
    /// Reads what follows the `N`, in upper case.
    pub fn parse(text: &str, range: i32, states: u16) -> Result<Self> {
        let cells = (2 * range as usize + 1).pow(2);
        let on_triangles = text.ends_with('L');
        let digits = text.get(1..).unwrap_or_default();
        let digits = digits.strip_suffix(['H', 'L']).unwrap_or(digits);
        let hex = |digits: &str| {
            let digit = |it: char| Some(it.to_digit(16)? as u8);
            digits
                .chars()
                .map(digit)
                .collect::<Option<Vec<u8>>>()
                .context("its neighbourhood takes only the hexadecimal digits 0-9 and A-F")
        };
        Ok(match (text.chars().next(), text.len()) {
            (Some('L'), 1) => Self::Triangular,
            (Some('G'), 1) => Self::Gaussian,
            (Some(name), 1) if holds(name, 1, 0, 0).is_some() => Self::Named(name),
            (Some('@'), _) => {
                let digits = hex(digits)?;
                let needed = cells / 4;
                ensure!(
                    digits.len() == needed,
                    "at this range N@ takes {needed} digits, and not {}",
                    digits.len()
                );
                let bits = digits.iter().flat_map(|digit| [8, 4, 2, 1].map(|bit| digit & bit != 0));
                Self::Custom { cells: bits.collect(), on_triangles }
            }
            (Some('W'), _) => {
                let (digits, by_state) = digits
                    .split_once(',')
                    .map_or((digits, None), |(cells, states)| (cells, Some(states)));
                let digits = hex(digits)?;
                let by_state = by_state.map(hex).transpose()?;
                ensure!(
                    [cells, 2 * cells].contains(&digits.len()),
                    "at this range NW takes {cells} or {} digits, and not {}",
                    2 * cells,
                    digits.len()
                );
                ensure!(
                    by_state.as_ref().is_none_or(|all| all.len() == states.into()),
                    "after the comma NW takes a digit for each of the {states} states"
                );
                // The highest bit of a weight is its sign.
                let signed = |digits: &[u8]| {
                    let size =
                        digits[1..].iter().fold(digits[0] & 7, |size, digit| 16 * size + digit)
                            as i8;
                    if digits[0] < 8 { size } else { -size }
                };
                let by_cell = digits.chunks(digits.len() / cells).map(signed).collect();
                Self::Weighted { by_cell, by_state, on_triangles }
            }
            _ => bail!(
                "its neighbourhood is of no known kind; after the N write one of MNC2BD+X*#HA3LG, or @ or W and digits"
            ),
        })
    }

    pub fn is_on_triangles(&self) -> bool {
        matches!(
            self,
            Self::Triangular
                | Self::Custom { on_triangles: true, .. }
                | Self::Weighted { on_triangles: true, .. }
        )
    }

    /// The offset must be within reach.
    pub fn weight(&self, range: i32, middle: bool, x: i32, y: i32) -> i32 {
        let index = || ((y + range) * (2 * range + 1) + x + range) as usize;
        let own = i32::from(middle && (x, y) == (0, 0));
        match self {
            Self::Weighted { by_cell, .. } => by_cell[index()].into(),
            Self::Gaussian => (range + 1 - x.abs()) * (range + 1 - y.abs()) + own,
            _ if (x, y) == (0, 0) => own,
            Self::Named(name) => (holds(*name, range, x, y) == Some(true)).into(),
            Self::Triangular => (y.abs() <= range && x.abs() <= 2 * range - y.max(-1 - y)).into(),
            Self::Custom { cells, .. } => cells[index() - usize::from((y, x) > (0, 0))].into(),
        }
    }
}
