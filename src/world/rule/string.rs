//! A whole rule string: which notation it is in, or which family we do not run.

use std::fmt::{self, Display};
use std::str::FromStr;

use anyhow::{Error, Result, anyhow, bail, ensure};

use super::{Rule, counts, map, names, suffix};
use crate::world::{Size, Topology};
use crate::world::{excerpt, nearest};

const REMEDY: &str = "use a two-state rule such as B3/S23, B2-a/S12 or HighLife";

/// A rule as files and `--rule` give it, such as `B3/S23:T30,20`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleString {
    pub rule: Rule,
    pub grid: Option<(Size, Topology)>,
    /// Whether `History` or `Super` follows the rule: cells then carry marks as further
    /// states, of which the odd ones are alive.
    pub marked: bool,
}

impl FromStr for RuleString {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        parse(&text.split_whitespace().collect::<String>())
            .map_err(|why| anyhow!("rule {:?}: {why}", excerpt(text.trim())))
    }
}

/// Golly's canonical spelling. Marks are not kept, so neither is their name.
impl Display for RuleString {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.grid {
            Some((size, topology)) => write!(f, "{}:{}", self.rule, suffix::spell(size, topology)),
            None => self.rule.fmt(f),
        }
    }
}

fn parse(text: &str) -> Result<RuleString> {
    let (name, grid) = text.split_once(':').unwrap_or((text, ""));
    let lower = name.to_ascii_lowercase();
    let unmarked = ["history", "super"].into_iter().find_map(|mark| lower.strip_suffix(mark));
    let rule = parse_rule(&name[..unmarked.map_or(name.len(), str::len)])?;
    Ok(RuleString {
        rule,
        grid: suffix::parse(&grid.to_ascii_lowercase())?,
        marked: unmarked.is_some(),
    })
}

fn parse_rule(name: &str) -> Result<Rule> {
    ensure!(!name.is_empty(), "it is empty; {REMEDY}");
    let lower = names::look_up(name).unwrap_or(name).to_ascii_lowercase();
    if let Some(family) = other_family(&lower) {
        bail!("{family} rules are not supported; {REMEDY}");
    }
    if lower.starts_with("map") {
        return map::parse(&name[3..]);
    }
    counts::parse(&lower).map_err(|why| match is_word(&lower) {
        true => match nearest(name, names::NAMES.map(|(name, _)| name)) {
            Some(similar) => anyhow!("no rule has this name; did you mean {similar}?"),
            None => anyhow!("no rule has this name, and rule tables are not supported; {REMEDY}"),
        },
        false => why,
    })
}

fn other_family(rule: &str) -> Option<&'static str> {
    let is_number = |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
    let opens = |initial: char| {
        rule.strip_prefix(initial)
            .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    let ends_with_states = rule.rsplit_once('/').is_some_and(|(front, states)| {
        let table = front.strip_prefix("map").map(|table| table.trim_end_matches('=').len());
        // A slash is also a digit of base64, so a whole table may end like a count of states.
        let whole = |length| matches!(length, 86 | 22 | 6);
        table.map_or(front.contains('/'), whole)
            && is_number(states.trim_start_matches(['c', 'g']).trim_end_matches(['h', 'v']))
            && !(table.is_some() && whole(rule.len() - 3))
    });
    if rule.contains(',') && (opens('r') || rule.split(',').filter(|n| is_number(n)).count() == 5) {
        Some("Larger than Life")
    } else if ends_with_states || (opens('g') && rule.contains('b')) {
        Some("Generations")
    } else if rule.strip_prefix('w').is_some_and(is_number) {
        Some("Wolfram's one-dimensional")
    } else {
        None
    }
}

/// Whether this looks more like a name than like counts gone wrong.
fn is_word(rule: &str) -> bool {
    !rule.contains('/') && rule.trim_start_matches(['b', 's']).starts_with(char::is_alphabetic)
}
