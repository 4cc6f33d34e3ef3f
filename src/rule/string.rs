//! A whole rule string: a rule in any notation or by name, its marks, and the space after its colon.

use std::fmt::{self, Display};
use std::str::FromStr;

use anyhow::{Error, Result, anyhow, bail, ensure};

use super::map::Order;
use super::{Marks, Rule, counts, generations, investigator, larger, map, names, suffix};
use crate::world::{Space, excerpt, nearest};

const REMEDY: &str = "use a rule such as B3/S23, B2-a/S12, 345/2/4 or HighLife";
/// Golly has these rules built in as code, and no rule file defines them.
const VON_NEUMANN_RULES: [&str; 3] = ["JvN29", "Nobili32", "Hutton32"];

/// This is MCell's name for LifeHistory.
const HISTORICAL_LIFE: &str = "HistoricalLife";

/// A rule as files and `--rule` give it, such as `B3/S23:T30,20`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleString {
    pub rule: Rule,
    pub space: Space,
}

impl FromStr for RuleString {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        parse(&text.split_whitespace().collect::<String>())
            .map_err(|why| anyhow!("rule {:?}: {why}", excerpt(text.trim())))
    }
}

/// Golly's canonical spelling.
impl Display for RuleString {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match suffix::spell(self.space) {
            Some(suffix) => write!(f, "{}:{suffix}", self.rule),
            None => self.rule.fmt(f),
        }
    }
}

impl RuleString {
    /// The space that the end of a rule string names, whatever comes before it.
    pub fn space_of(text: &str) -> Result<Space> {
        let suffix = text.split_once(':').map_or("", |(_, suffix)| suffix);
        let suffix = suffix.split_whitespace().collect::<String>().to_ascii_lowercase();
        suffix::parse(&suffix).map_err(|why| anyhow!("rule {:?}: {why}", excerpt(text.trim())))
    }

    /// Whether this is one of the names that players give to rules, such as Seeds.
    pub fn is_name(text: &str) -> bool {
        names::look_up(text).is_some()
    }

    /// The name in a rule string, if a rule file may have it. Such a name can never be a path.
    pub fn file_name_in(text: &str) -> Option<&str> {
        let name = text.split(':').next()?.trim();
        let is_plain = name.chars().all(|it| it.is_ascii_alphanumeric() || "_-+.".contains(it));
        let starts_well = name.starts_with(|it: char| it.is_ascii_alphanumeric());
        (is_plain && starts_well && name.len() <= 250).then_some(name)
    }
}

fn parse(text: &str) -> Result<RuleString> {
    let (name, suffix) = text.split_once(':').unwrap_or((text, ""));
    Ok(RuleString {
        rule: parse_with_ending(name)?,
        space: suffix::parse(&suffix.to_ascii_lowercase())?,
    })
}

/// Reads a rule that may end in History, Super or Investigator.
fn parse_with_ending(name: &str) -> Result<Rule> {
    let before = |ending: &str| {
        let (front, back) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
        back.eq_ignore_ascii_case(ending).then(|| {
            let rule = parse_rule(front, Order::Generations)?;
            ensure!(rule.is_plain(), "{ending} follows only a rule of two states and range 1");
            Ok(rule)
        })
    };
    if name.eq_ignore_ascii_case(HISTORICAL_LIFE) {
        return Ok(Rule::LIFE.marked(Marks::History));
    } else if let Some(rule) = before(investigator::ENDING) {
        return investigator::of(rule?);
    }
    match Marks::ALL.into_iter().find_map(|marks| Some((before(marks.name())?, marks))) {
        Some((rule, marks)) => Ok(rule?.marked(marks)),
        None => parse_rule(name, Order::QuickLife),
    }
}

fn parse_rule(name: &str, order: Order) -> Result<Rule> {
    ensure!(!name.is_empty(), "it is empty; {REMEDY}");
    let text = names::look_up(name).unwrap_or(name);
    let lower = text.to_ascii_lowercase();
    if text == names::WIREWORLD {
        return Ok(Rule::wireworld());
    } else if larger::is_larger(text) {
        return larger::parse(text).map(Rule::larger);
    } else if let Some((two_states, states)) = generations::split(text) {
        let states = generations::parse_states(states)?;
        return Ok(parse_table(&two_states, Order::Generations)?.with_states(states));
    } else if let Some(Ok(code)) = lower.strip_prefix('w').map(str::parse::<u128>) {
        ensure!(
            code < 256 && code % 2 == 0,
            "Wolfram's rules take an even number below 256, as in W30"
        );
        return Ok(Rule::wolfram(code as u8));
    } else if VON_NEUMANN_RULES.iter().any(|known| known.eq_ignore_ascii_case(name)) {
        bail!("life does not have this rule built in, as Golly does");
    }
    parse_table(text, order).map_err(|why| match is_word(&lower) {
        true => match nearest(name, names::NAMES.iter().map(|&(name, _)| name)) {
            Some(similar) => anyhow!("no rule has this name; did you mean {similar}?"),
            None => anyhow!("no rule has this name; {REMEDY}"),
        },
        false => why,
    })
}

fn parse_table(text: &str, order: Order) -> Result<Rule> {
    let lower = text.to_ascii_lowercase();
    if lower.starts_with("map") { map::parse(&text[3..], order) } else { counts::parse(&lower) }
}

/// Whether the text looks more like a name than like a mistyped B/S rule.
fn is_word(rule: &str) -> bool {
    !rule.contains('/')
        && !rule.starts_with("map")
        && rule.trim_start_matches(['b', 's']).starts_with(char::is_alphabetic)
}
