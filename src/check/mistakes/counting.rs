//! Mistakes in deciding a cell from its neighbourhood: the wrong rule, or the wrong neighbours.

use std::fmt::{self, Display};

use super::listed;
use crate::rule::Rule;

/// The nine cells in reading order, which is that of the bits of a neighbourhood from the top.
const PLACES: [&str; 9] = [
    "top-left",
    "top",
    "top-right",
    "left",
    "cell itself",
    "right",
    "bottom-left",
    "bottom",
    "bottom-right",
];
pub const MIDDLE: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Counting {
    /// Each live cell is among its own neighbours, under any rule.
    Itself,
    Rule(Counts),
    /// The right counts are applied to another sum.
    Neighbours(Counts, Weights),
}

/// For a dead and for a live cell, bit `n` says that it lives on with `n` live neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Counts(pub [u32; 2]);

/// How often each of the nine cells is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Weights(pub [u8; 9]);

impl Counting {
    pub fn rule(self, right: Rule) -> Rule {
        let (counts, weights) = match self {
            Self::Itself => return right.counting_itself(),
            Self::Rule(counts) => (counts, Weights::RIGHT),
            Self::Neighbours(counts, weights) => (counts, weights),
        };
        Rule::of_neighbourhoods(|cells| counts.lives(weights, cells))
    }

    pub fn size(self, right: Rule) -> usize {
        match self {
            Self::Itself => 1,
            Self::Rule(counts) => {
                Counts::of(right).map_or(1, |right| counts.changes(right).count())
            }
            // One wrong bound of a loop loses three neighbours.
            Self::Neighbours(_, weights) => weights.changes().div_ceil(3),
        }
    }

    pub fn words(self, right: Rule) -> String {
        match self {
            Self::Itself => {
                let same =
                    Counts::of(self.rule(right)).map(|it| format!(", which makes the rule {it}"));
                format!("each cell counting itself as a neighbour{}", same.unwrap_or_default())
            }
            Self::Rule(counts) => {
                let changes = Counts::of(right).map(|right| counts.changes_in_words(right));
                format!("the rule {counts}{}", changes.unwrap_or_default())
            }
            Self::Neighbours(_, weights) => weights.words(),
        }
    }
}

impl Counts {
    /// Gives `None` for a rule that depends on more than the number of live neighbours.
    pub fn of(rule: Rule) -> Option<Self> {
        let mut counts = Self::default();
        for cells in (0..512).filter(|&cells| rule.next(cells)) {
            counts.0[state_in(cells)] |= 1 << Weights::RIGHT.sum(cells);
        }
        let is_same = (0..512).all(|cells| counts.lives(Weights::RIGHT, cells) == rule.next(cells));
        (is_same && rule.is_plain()).then_some(counts)
    }

    pub fn lives(self, weights: Weights, neighbourhood: usize) -> bool {
        self.has(state_in(neighbourhood), weights.sum(neighbourhood))
    }

    pub fn has(self, state: usize, count: u32) -> bool {
        self.0[state] >> count & 1 == 1
    }

    pub fn toggled(mut self, (state, count): (usize, u32)) -> Self {
        self.0[state] ^= 1 << count;
        self
    }

    /// Each state with each number of live neighbours.
    pub fn entries() -> impl Iterator<Item = (usize, u32)> + Clone {
        (0..2).flat_map(|state| (0..=8).map(move |count| (state, count)))
    }

    fn changes(self, right: Self) -> impl Iterator<Item = (usize, u32)> {
        Self::entries()
            .filter(move |&(state, count)| self.has(state, count) != right.has(state, count))
    }

    fn changes_in_words(self, right: Self) -> String {
        let kinds = [
            (0, true, "a dead cell", "is born"),
            (0, false, "a dead cell", "is not born"),
            (1, true, "a live cell", "survives"),
            (1, false, "a live cell", "dies"),
        ];
        let clauses = kinds.into_iter().filter_map(|(state, lives, cell, fate)| {
            let changes =
                self.changes(right).filter(|&it| it.0 == state && self.has(it.0, it.1) == lives);
            let counts = Vec::from_iter(changes.map(|(_, count)| count.to_string()));
            let noun = if counts == ["1"] { "neighbour" } else { "neighbours" };
            (!counts.is_empty())
                .then(|| format!("{cell} with {} live {noun} {fate}", listed(&counts, "or")))
        });
        format!(", in which {}", listed(&Vec::from_iter(clauses), "and"))
    }
}

impl Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [birth, survival] = [0, 1].map(|state| {
            let counts = (0..=8).filter(|&count| self.has(state, count));
            String::from_iter(counts.map(|count| count.to_string()))
        });
        write!(f, "B{birth}/S{survival}")
    }
}

impl Weights {
    pub const RIGHT: Self = Self([1, 1, 1, 1, 0, 1, 1, 1, 1]);
    pub const BESIDE: Self = Self([0, 1, 0, 1, 0, 1, 0, 1, 0]);
    pub const DIAGONAL: Self = Self([1, 0, 1, 0, 0, 0, 1, 0, 1]);

    /// Every way to count each of the nine cells never, once or twice.
    pub fn all() -> impl Iterator<Item = Self> {
        let digit = |code: u32, place: usize| (code / 3u32.pow(place as u32) % 3) as u8;
        (0..3u32.pow(9)).map(move |code| Self(std::array::from_fn(|place| digit(code, place))))
    }

    pub fn sum(self, neighbourhood: usize) -> u32 {
        let is_alive = |place: &usize| neighbourhood >> (8 - place) & 1 == 1;
        (0..9).filter(is_alive).map(|place| u32::from(self.0[place])).sum()
    }

    pub fn changes(self) -> usize {
        (0..9).filter(|&place| self.0[place] != Self::RIGHT.0[place]).count()
    }

    fn words(self) -> String {
        if self == Self::BESIDE {
            return "the diagonal neighbours never counted".into();
        } else if self == Self::DIAGONAL {
            return "only the diagonal neighbours counted".into();
        }
        let mut clauses = Vec::new();
        for (weight, how) in [(0, "never counted"), (2, "counted twice")] {
            let places = (0..9).filter(|&place| place != MIDDLE && self.0[place] == weight);
            let names = Vec::from_iter(places.map(|place| PLACES[place]));
            let noun = if names.len() == 1 { "neighbour" } else { "neighbours" };
            if !names.is_empty() {
                clauses.push(format!("the {} {noun} {how}", listed(&names, "and")));
            }
        }
        let how = ["", "counted", "counted twice"][usize::from(self.0[MIDDLE])];
        clauses.extend((!how.is_empty()).then(|| format!("the {} {how}", PLACES[MIDDLE])));
        clauses.join(", and ")
    }
}

/// Gives 1 if the cell in the middle is alive.
pub fn state_in(neighbourhood: usize) -> usize {
    neighbourhood >> (8 - MIDDLE) & 1
}
