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
    /// Surrounded points outside seki, and prisoners.
    Territory,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub set: RuleSet,
    pub ko: Ko,
}

impl From<RuleSet> for Rules {
    fn from(set: RuleSet) -> Self {
        let ko = match set {
            RuleSet::Japanese => Ko::Simple,
            RuleSet::Chinese | RuleSet::TrompTaylor => Ko::Positional,
            RuleSet::Aga | RuleSet::NewZealand => Ko::Situational,
        };
        Self { set, ko }
    }
}

impl RuleSet {
    /// Whether several stones may commit suicide. One never may, as that would change nothing.
    pub fn allows_suicide(self) -> bool {
        matches!(self, Self::NewZealand | Self::TrompTaylor)
    }

    /// Under Tromp-Taylor rules a stone lives until it is captured.
    pub fn has_dead_stones(self) -> bool {
        self != Self::TrompTaylor
    }

    pub fn counting(self) -> Counting {
        if self == Self::Japanese { Counting::Territory } else { Counting::Area }
    }

    pub fn usual_komi(self, handicap: usize) -> Score {
        Score(match self {
            _ if handicap > 0 => 50,
            Self::Japanese => 650,
            Self::NewZealand => 700,
            Self::Chinese | Self::Aga | Self::TrompTaylor => 750,
        })
    }

    /// What White is given for the area that Black's handicap stones take up.
    pub fn compensation(self, handicap: usize) -> usize {
        match self {
            _ if handicap < 2 => 0,
            Self::Chinese => handicap,
            Self::Aga => handicap - 1,
            Self::Japanese | Self::NewZealand | Self::TrompTaylor => 0,
        }
    }
}

/// Spells the name as SGF's `RU` does.
impl Display for RuleSet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Chinese => "Chinese",
            Self::Japanese => "Japanese",
            Self::Aga => "AGA",
            Self::NewZealand => "NZ",
            Self::TrompTaylor => "Tromp-Taylor",
        })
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
