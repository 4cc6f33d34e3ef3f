//! The notation of Generations rules, as `345/2/4`, `B2/S345/C4` or `g4b2s345`. Each combines a
//! two-state rule with the total number of states. What they do to a cell is in `family.rs`.

use anyhow::{Context, Result};

/// Splits `345/2/4` into the two-state rule `345/2` and the count of states, `4`. Returns `None`
/// for a rule of another family.
pub fn split(rule: &str) -> Option<(String, &str)> {
    let lower = rule.to_ascii_lowercase();
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    if let Some(start) =
        lower.find('b').filter(|&at| lower.starts_with('g') && is_number(&lower[1..at]))
    {
        return Some((rule[start..].into(), &rule[1..start]));
    }
    let (front, back) = rule.rsplit_once('/')?;
    let back = back.strip_prefix(['c', 'g', 'C', 'G']).unwrap_or(back);
    let (states, neighbours) = back.split_at(back.trim_end_matches(['h', 'v', 'H', 'V']).len());
    // A slash is also a digit of base64, so a whole table may end like a count of states.
    // A table is `MAP` and 86, 22 or 6 digits, for Moore, hexagonal or von Neumann neighbours.
    let is_table = |text: &str| matches!(text.trim_end_matches('=').len(), 89 | 25 | 9);
    let is_front_a_rule = match lower.starts_with("map") {
        true => is_table(front) && !is_table(rule),
        false => front.contains('/'),
    };
    (is_front_a_rule && is_number(states)).then(|| (format!("{front}{neighbours}"), states))
}

pub fn parse_states(digits: &str) -> Result<u16> {
    let states = digits.parse().ok().filter(|states| (2..=256).contains(states));
    states.context("a Generations rule has from 2 to 256 states, as in 345/2/4")
}
