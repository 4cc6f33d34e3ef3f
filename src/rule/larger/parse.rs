//! Reads the three notations of Larger than Life: `R5,C0,M1,S34..58,B34..45,NM`, Kellie Evans's
//! `5,34,45,34,58`, and the lists of HROT, as in `R3,C2,S0,7-12,B8,12,N2`.

use std::ops::RangeInclusive;

use anyhow::{Context, Result, ensure};

use super::{Larger, Neighbourhood};

const LONGEST_RANGE: i32 = 500;
/// Beyond this, a Gaussian count would need a list of millions in Golly.
const LONGEST_GAUSSIAN_RANGE: i32 = 50;
const EXAMPLE: &str = "write it like R5,C0,M1,S34..58,B34..45,NM or R3,C2,S7-12,B8,12";

type CountRanges = Vec<RangeInclusive<i32>>;

fn number(text: &str) -> Option<i32> {
    text.bytes().all(|byte| byte.is_ascii_digit()).then(|| text.parse().ok())?
}

/// Whether the text is meant as a rule of this family, rightly written or not.
pub fn is_larger(text: &str) -> bool {
    let has_range = matches!(text.as_bytes(), [b'R' | b'r', b'0'..=b'9', ..]) && text.contains(',');
    has_range || text.split(',').filter_map(number).count() == 5
}

pub fn parse(text: &str) -> Result<Larger> {
    let text = text.to_ascii_uppercase();
    if let [range, b1, b2, s1, s2] = text.split(',').collect::<Vec<_>>()[..]
        && number(range).is_some()
    {
        return parse(&format!("R{range},C0,M1,S{s1}..{s2},B{b1}..{b2},NM"));
    }
    let (counts, neighbourhood) = text.split_once(",N").unwrap_or((&text, "M"));
    let (front, births) =
        counts.split_once(",B").with_context(|| format!("it has no B; {EXAMPLE}"))?;
    let (front, survivals) =
        front.split_once(",S").with_context(|| format!("it has no S before its B; {EXAMPLE}"))?;
    let mut fields = front.split(',');
    let mut field = |initial: char| {
        let value = fields.next().map(|field| field.strip_prefix(initial).and_then(number));
        value
            .map(|value| {
                value.with_context(|| format!("expected {initial} and a number; {EXAMPLE}"))
            })
            .transpose()
    };
    let range = field('R')?.unwrap_or(0);
    let states = field('C')?;
    let middle = field('M')?;
    let states = states.with_context(|| format!("it has no C; {EXAMPLE}"))?;
    ensure!(
        fields.next().is_none() && middle.is_none_or(|it| it <= 1),
        "M is 0 or 1, and S comes next; {EXAMPLE}"
    );
    ensure!(states <= 256, "it has {states} states, and C is at most 256");
    let longest = match neighbourhood {
        "G" => LONGEST_GAUSSIAN_RANGE,
        "L" => LONGEST_RANGE / 2,
        _ => LONGEST_RANGE,
    };
    ensure!(
        (1..=longest).contains(&range),
        "its range is {range}, and must be from 1 to {longest}"
    );
    let births = list(births)?;
    let survivals = list(survivals)?;
    let shown_states = if states > 2 { states } else { 0 };
    let text = match (middle, &survivals[..], &births[..]) {
        (Some(middle), [stay], [born]) => {
            let [stay, born] = [stay, born].map(|it| format!("{}..{}", it.start(), it.end()));
            format!("R{range},C{shown_states},M{middle},S{stay},B{born},N{neighbourhood}")
        }
        _ => {
            ensure!(middle.is_none(), "with M, each of S and B is one range; {EXAMPLE}");
            let shape =
                if neighbourhood == "M" { String::new() } else { format!(",N{neighbourhood}") };
            format!("R{range},C{shown_states},S{},B{}{shape}", spell(&survivals), spell(&births))
        }
    };
    let states = states.max(2) as u16;
    let shape = Neighbourhood::parse(neighbourhood, range, states)?;
    let middle = middle == Some(1);
    let mut rule = Larger { text, states, range, shape, middle, births, survivals, counts: 0..=0 };
    rule.counts = rule.possible_counts();
    // Some published rules go one past the greatest count.
    let most = *rule.counts.end();
    let highest = rule.births.iter().chain(&rule.survivals).map(|it| *it.end()).max().unwrap_or(0);
    ensure!(
        i64::from(highest) <= most + 1,
        "a cell cannot have a count of {highest}; use 0 to {most}"
    );
    Ok(rule)
}

/// Gives the ranges in order, with those that touch joined.
fn list(text: &str) -> Result<CountRanges> {
    let range = |item: &str| {
        let (low, high) = item.split_once("..").or(item.split_once('-')).unwrap_or((item, item));
        let range = number(low).zip(number(high)).map(|(low, high)| low..=high);
        range
            .filter(|range| !range.is_empty())
            .with_context(|| format!("S and B take counts and rising ranges; {EXAMPLE}"))
    };
    let mut all = text.split_terminator(',').map(range).collect::<Result<CountRanges>>()?;
    all.sort_by_key(|range| *range.start());
    all.dedup_by(|next, kept| {
        let touches = next.start() - 1 <= *kept.end();
        if touches {
            *kept = *kept.start()..=*kept.end().max(next.end());
        }
        touches
    });
    Ok(all)
}

fn spell(counts: &CountRanges) -> String {
    let item = |range: &RangeInclusive<i32>| match (range.start(), range.end()) {
        (low, high) if low == high => low.to_string(),
        (low, high) => format!("{low}-{high}"),
    };
    Vec::from_iter(counts.iter().map(item)).join(",")
}
