//! The rule sets, and the ways in which they differ.

use std::fmt::{self, Display};
use std::str::FromStr;

use anyhow::{Context, Error, Result};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RuleSet {
    #[default]
    Chinese,
    Japanese,
    Aga,
    NewZealand,
    TrompTaylor,
    Ing,
    /// KataGo names each term, and these terms are those of no set above.
    SpeltOut(Terms),
}

/// The ways in which rule sets differ, apart from their komi and whether stones can be dead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terms {
    pub ko: Ko,
    pub counting: Counting,
    pub tax: Tax,
    /// Whether several stones may commit suicide. One never may, as that would change nothing.
    pub allows_suicide: bool,
    pub compensation: Compensation,
    /// The first side to pass takes the *button*, which is worth half a point.
    pub has_button: bool,
}

/// Which surrounded points are not counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tax {
    None,
    /// The eyes of chains in seki.
    Seki,
    /// Those, and the two eyes that each other group needs.
    Groups,
}

/// What White is given for the area that Black's handicap stones take up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Compensation {
    None,
    EachStone,
    AllButOne,
}

/// Which repetitions of the board are forbidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ko {
    /// The board as it stood before the opponent's last turn.
    Simple,
    /// Any earlier board.
    Positional,
    /// Any earlier board that had the same side to move.
    Situational,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counting {
    /// Stones, and the points they surround.
    Area,
    /// Surrounded points, and prisoners.
    Territory,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub set: RuleSet,
    pub ko: Ko,
}

impl From<RuleSet> for Rules {
    fn from(set: RuleSet) -> Self {
        Self { set, ko: set.terms().ko }
    }
}

impl RuleSet {
    pub fn terms(self) -> Terms {
        use Compensation::{AllButOne, EachStone};
        let area = |ko, allows_suicide, compensation| Terms {
            ko,
            counting: Counting::Area,
            tax: Tax::None,
            allows_suicide,
            compensation,
            has_button: false,
        };
        match self {
            Self::Chinese => area(Ko::Positional, false, EachStone),
            Self::Japanese => Terms {
                counting: Counting::Territory,
                tax: Tax::Seki,
                ..area(Ko::Simple, false, Compensation::None)
            },
            Self::Aga => area(Ko::Situational, false, AllButOne),
            Self::NewZealand => area(Ko::Situational, true, Compensation::None),
            Self::TrompTaylor => area(Ko::Positional, true, Compensation::None),
            // Ing's own ko rule needs a judge, and superko is the nearest that does not.
            Self::Ing => area(Ko::Positional, true, EachStone),
            Self::SpeltOut(terms) => terms,
        }
    }

    /// Under Tromp-Taylor rules a stone lives until it is captured.
    pub fn has_dead_stones(self) -> bool {
        self != Self::TrompTaylor
    }

    pub fn usual_komi(self, handicap: usize) -> Score {
        Score(match (self, self.terms().counting) {
            _ if handicap > 0 => 50,
            (_, Counting::Territory) => 650,
            (Self::NewZealand, _) => 700,
            (_, Counting::Area) => 750,
        })
    }

    /// The points that White is given for a handicap.
    pub fn compensation(self, handicap: usize) -> usize {
        match self.terms().compensation {
            _ if handicap < 2 => 0,
            Compensation::None => 0,
            Compensation::EachStone => handicap,
            Compensation::AllButOne => handicap - 1,
        }
    }
}

impl Display for Ko {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Simple => "simple",
            Self::Positional => "positional",
            Self::Situational => "situational",
        })
    }
}

/// A komi, a side's total or a margin, in hundredths of a point so that sums are exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(pub i64);

impl FromStr for Score {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let is_number = whole.len() + fraction.len() > 0
            && whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit());
        let fraction = fraction.trim_end_matches('0');
        let hundredths = format!("{whole}{fraction:0<2}")
            .parse::<i32>()
            .ok()
            .filter(|_| is_number && fraction.len() <= 2);
        let hundredths = i64::from(
            hundredths
                .context("expected a number of points such as 6.5, to at most two decimals")?,
        );
        Ok(Self(if text.starts_with('-') { -hundredths } else { hundredths }))
    }
}

impl Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sign = if self.0 < 0 { "-" } else { "" };
        let text = format!("{sign}{}.{:02}", self.0.abs() / 100, self.0.abs() % 100);
        f.pad(text.trim_end_matches('0').trim_end_matches('.'))
    }
}
