//! The values that only flags take. An error says what would work.

use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::format::{Symbol, rule_choice};
use crate::rule::RuleChoice;
use crate::run::{Densities, Places, Seeds, protect_rule};
use crate::view::FrameRate;
use crate::world::{Point, Symmetry, parse_count};

/// Only the outermost error is shown, so it must hold the fault in a rule file too.
pub fn rule(text: &str) -> Result<RuleChoice> {
    protect_rule(text)?;
    rule_choice(text).map_err(|why| anyhow!("{why:#}"))
}

pub fn seeds(text: &str) -> Result<Seeds> {
    let seed = |text: &str| {
        (text.parse().ok().or_else(|| parse_count(text).ok()))
            .context("expected a whole number from 0 to 2^64 - 1, or a range such as 1..100")
    };
    let Some((first, last)) = text.split_once("..") else {
        return seed(text).map(Seeds::One);
    };
    let (first, last) = (seed(first)?, seed(last)?);
    ensure!(first <= last, "a range runs upwards, as in {last}..{first}");
    Ok(Seeds::Range { first, last })
}

/// Parses a fraction or a percentage, from 0 to 1.
fn share(text: &str) -> Option<f64> {
    let share = match text.strip_suffix('%') {
        // Moving the point in the text makes 30% the very same number as 0.3.
        Some(percent) => format!("{}e-2", percent.trim()).parse(),
        None => text.parse(),
    };
    share.ok().filter(|share| (0.0..=1.0).contains(share))
}

pub fn threshold(text: &str) -> Result<f64> {
    share(text).context("expected a brightness from 0 for black to 1 for white, such as 0.5 or 50%")
}

pub fn densities(text: &str) -> Result<Densities> {
    let chance = |text: &str| {
        share(text).context(
            "expected a chance from 0 to 1, such as 0.3 or 30%, or a range such as 0.1..0.5:0.1",
        )
    };
    let Some((first, rest)) = text.split_once("..") else {
        return chance(text).map(Densities::One);
    };
    let (last, step) = rest.split_once(':').context("a range needs a step, as in 0.1..0.5:0.1")?;
    let parts = |text| chance(text).map(|chance| (chance * Densities::PARTS).round() as u64);
    let first = parts(first)?;
    let last = parts(last)?;
    let step = parts(step)?;
    ensure!(
        first <= last && step > 0,
        "a range runs upwards by a step above 0, as in 0.1..0.5:0.1"
    );
    Ok(Densities::Range { first, last, step })
}

pub fn symmetry(text: &str) -> Result<Symmetry> {
    let found = Symmetry::ALL.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
    let names = || format!("expected one of: {}", Symmetry::ALL.map(|(name, _)| name).join(", "));
    found.map(|(_, symmetry)| symmetry).with_context(names)
}

/// The places and the source of `X,Y,SOURCE`, where X and Y may be ranges.
pub fn paste(text: &str) -> Result<(Places, String)> {
    const FORM: &str = "expected X,Y,SOURCE, such as 5,-3,block or 5..15,10,gun.rle";
    let [x, y, source] = Vec::from_iter(text.splitn(3, ','))[..] else { bail!(FORM) };
    let [(left, right), (top, bottom)] =
        [x, y].map(|range| range.split_once("..").unwrap_or((range, range)));
    let corner = |x, y| {
        format!("{x},{y}").parse::<Point>().ok().filter(|_| !source.is_empty()).context(FORM)
    };
    let (first, last) = (corner(left, top)?, corner(right, bottom)?);
    ensure!(first.x <= last.x && first.y <= last.y, "a range runs upwards, as in 5..15");
    let is_swept = x.contains("..") || y.contains("..");
    Ok((Places { x: first.x..=last.x, y: first.y..=last.y, is_swept }, source.into()))
}

pub fn interval(text: &str) -> Result<NonZeroU64> {
    (parse_count(text).ok().and_then(NonZeroU64::new))
        .context("expected a whole number from 1 to 2^62, such as 10 or 1e6")
}

pub fn seconds(text: &str) -> Result<Duration> {
    (text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()))
        .filter(|time| !time.is_zero())
        .context("expected a number of seconds above 0, such as 30")
}

pub fn threads(text: &str) -> Result<NonZeroUsize> {
    text.parse().ok().context("expected a whole number, at least 1")
}

pub fn scale(text: &str) -> Result<NonZeroU32> {
    text.parse().ok().context("expected a whole number of pixels, at least 1, such as 8")
}

pub fn frame_rate(text: &str) -> Result<FrameRate> {
    (text.parse().ok().and_then(FrameRate::new))
        .context("expected a number from 0.01 to 50; for a faster run, raise --every, or press + in life watch")
}

pub fn symbol(text: &str) -> Result<Symbol> {
    Symbol::new(text).with_context(|| {
        format!("expected a character, or a few of at most {} bytes", Symbol::MOST_BYTES)
    })
}

/// Bytes, or a number of K, M, G or T, each 1024 times the last. `MB` and `MiB` both mean M.
pub fn memory(text: &str) -> Result<u64> {
    let text = text.to_ascii_uppercase();
    let number = text.trim_end_matches(|symbol: char| symbol.is_ascii_alphabetic());
    let unit = &text[number.len()..];
    let unit = unit.strip_suffix("IB").or(unit.strip_suffix('B')).unwrap_or(unit);
    let power = ["", "K", "M", "G", "T"].iter().position(|&known| known == unit);
    (number.trim().parse::<f64>().ok().zip(power))
        .map(|(number, power)| number * (1u64 << (10 * power)) as f64)
        .filter(|&bytes| bytes >= 1.0)
        .map(|bytes| bytes as u64)
        .context("expected an amount of memory, such as 512M or 8G")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_is_counted_in_powers_of_1024() {
        for text in ["1572864", "1536k", "1.5M", "1.5 MiB", "1.5mb"] {
            assert_eq!(memory(text).unwrap(), 3 << 19, "{text}");
        }
        for text in ["", "0", "-1G", "G", "4Q", "nan", "inf"] {
            assert!(memory(text).is_err(), "{text}");
        }
    }
}
