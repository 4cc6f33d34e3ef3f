//! Rules written as `MAP` and their whole table in base64, first entry in the highest bit.

use anyhow::{Context, Result, bail};

use super::{Family, Neighbours, Rule, RuleNotation};

const BASE64: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// Golly's algorithms differ on the order of a hexagonal table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    /// The order of a table that has no suffix.
    QuickLife,
    /// The order of a table that is followed by History, Super or a number of states.
    Generations,
}

/// The cells that make up an entry's number, from its highest bit down.
fn cells_in_order(neighbours: Neighbours, order: Order) -> &'static [usize] {
    match neighbours {
        Neighbours::Moore => &[256, 128, 64, 32, 16, 8, 4, 2, 1],
        // NW N W centre E S SE.
        Neighbours::Hexagonal if order == Order::Generations => &[256, 128, 32, 16, 8, 2, 1],
        // S SE W centre E NW N.
        Neighbours::Hexagonal => &[2, 1, 32, 16, 8, 256, 128],
        Neighbours::VonNeumann => &[128, 32, 16, 8, 2],
    }
}

fn entries(neighbours: Neighbours) -> usize {
    2 << neighbours.count()
}

fn digit_count(neighbours: Neighbours) -> usize {
    entries(neighbours).div_ceil(6)
}

/// Reads what follows `MAP`.
pub fn parse(text: &str, order: Order) -> Result<Rule> {
    let digit =
        |c| BASE64.find(c).with_context(|| format!("found {c:?}; use A-Z, a-z, 0-9, + and /"));
    let digits: Vec<usize> =
        text.trim_end_matches('=').chars().map(digit).collect::<Result<_>>()?;
    let all = [Neighbours::Moore, Neighbours::Hexagonal, Neighbours::VonNeumann];
    let Some(neighbours) = all.into_iter().find(|&n| digit_count(n) == digits.len()) else {
        bail!("its table has {} characters; a whole one has 86, 22 or 6", digits.len());
    };
    Ok(Rule::tabulated(RuleNotation::Map(neighbours), |cells| {
        let order = cells_in_order(neighbours, order).iter();
        let entry = order.fold(0, |entry, cell| entry << 1 | usize::from(cells & cell != 0));
        digits[entry / 6] >> (5 - entry % 6) & 1 == 1
    }))
}

pub fn spell(rule: Rule, neighbours: Neighbours) -> String {
    let order = if rule.states() > 2 { Order::Generations } else { Order::QuickLife };
    let lives = |entry: usize| {
        let order = cells_in_order(neighbours, order).iter().rev().enumerate();
        entry < entries(neighbours) && rule.next(order.map(|(i, c)| c * (entry >> i & 1)).sum())
    };
    let digit = |at: usize| (0..6).fold(0, |d, bit| d << 1 | usize::from(lives(at * 6 + bit)));
    let table = (0..digit_count(neighbours)).map(|at| char::from(BASE64.as_bytes()[digit(at)]));
    let decays = rule.family() == Family::Generations;
    let states = if decays { format!("/{}", rule.states()) } else { String::new() };
    "MAP".chars().chain(table).chain(states.chars()).collect()
}
