//! Counts, points, sizes and rectangles as people type them, in a flag or at a prompt.
//!
//! An error says what would work. The caller quotes what was typed.

use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};

use super::{Point, Rect, Size};

/// The largest count, side or coordinate, so that a rectangle's last cell has coordinates.
const LARGEST: u64 = 1 << 62;

/// A whole number up to 2^62: `1000`, `1_000`, `1,000`, `1e9`, `2.5e6` or `2^40`.
pub fn parse_count(text: &str) -> Result<u64> {
    count(text.trim())
        .filter(|&count| count <= LARGEST)
        .context("expected a whole number from 0 to 2^62, such as 1000, 1e9 or 2^40")
}

fn count(text: &str) -> Option<u64> {
    if let Some((base, exponent)) = text.split_once('^') {
        return digits(base)?.checked_pow(digits(exponent)?.try_into().ok()?);
    }
    let Some((mantissa, exponent)) = text.split_once(['e', 'E']) else {
        return grouped_digits(text);
    };
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let exponent = digits(exponent.strip_prefix('+').unwrap_or(exponent))?;
    let zeros = exponent.checked_sub(fraction.len() as u64)?.try_into().ok()?;
    digits(&format!("{whole}{fraction}"))?.checked_mul(10u64.checked_pow(zeros)?)
}

/// Commas must part thousands, since `1,5` is one and a half in much of the world.
fn grouped_digits(text: &str) -> Option<u64> {
    let is_grouped = match text.split_once(',') {
        Some((first, rest)) => {
            matches!(first.as_bytes(), [b'1'..=b'9', more @ ..] if more.len() < 3)
                && rest.split(',').all(|group| group.len() == 3)
                && !text.contains('_')
        }
        None => text.split('_').all(|group| !group.is_empty()),
    };
    digits(&text.replace([',', '_'], "")).filter(|_| is_grouped)
}

fn digits(text: &str) -> Option<u64> {
    text.parse().ok().filter(|_| !text.starts_with('+'))
}

impl FromStr for Point {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let coordinate =
            |text: &str| text.trim().parse().ok().filter(|at: &i64| at.unsigned_abs() <= LARGEST);
        text.split_once(',')
            .and_then(|(x, y)| Some(Self::new(coordinate(x)?, coordinate(y)?)))
            .context("expected a column and a row as X,Y, such as 3,0")
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let size = (parse_count(width).ok().zip(parse_count(height).ok()))
            .map(|(width, height)| Self::new(width, height))
            .context(
                "expected columns and rows as WxH, such as 40x20, or one number for a square",
            )?;
        ensure!(size.cells() > 0, "each side must be at least 1");
        Ok(size)
    }
}

impl FromStr for Rect {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.match_indices(',')
            .nth(1)
            .and_then(|(at, _)| Some((text[..at].parse().ok()?, text[at + 1..].parse().ok()?)))
            .map(|(corner, size)| Self::new(corner, size))
            .context("expected a corner and a size of at least 1x1 as X,Y,WxH, such as 0,0,40x20")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_has_many_spellings() {
        for text in ["2500", "2_500", "2,500", "25e2", "2.5E3", "2.50e+3", "50^2", " 2500 "] {
            assert_eq!(parse_count(text).unwrap(), 2500, "{text}");
        }
        assert_eq!(parse_count("2^62").unwrap(), LARGEST);
    }

    #[test]
    fn a_doubtful_or_huge_count_is_refused() {
        let doubtful = ["", "-1", "1.5", "1.000", "1,5", "0,500", "1,0000", "_1", "e3", "1.25e1"];
        let huge = ["2^63", "2^99999999999", "1e19", "1e30", "4611686018427387905"];
        for text in doubtful.into_iter().chain(huge) {
            assert!(parse_count(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_rectangle_is_a_corner_and_a_size() {
        let rect = Rect::new(Point::new(-3, 4), Size::new(1000, 2));
        assert_eq!("-3,4,1e3x2".parse::<Rect>().unwrap(), rect);
        for text in ["1,2", "1,2,3,4", "1,2,0x3", "1,2,3x", "a,2,3x3"] {
            assert!(text.parse::<Rect>().is_err(), "{text}");
        }
    }
}
