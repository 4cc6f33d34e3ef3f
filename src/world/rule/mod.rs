//! A rule: the next state of a cell for each of the 512 neighbourhoods it can be in.
//!
//! A neighbourhood is nine bits in reading order, so 256 is the north-west
//! neighbour, 16 the cell itself and 1 the south-east neighbour. Every notation
//! is a way to fill that one table.

mod counts;
mod hensel;
mod map;
mod names;
mod string;
mod suffix;
mod symmetries;
#[cfg(test)]
mod tests;

use std::fmt::{self, Display};

use anyhow::{Result, ensure};

pub use string::RuleString;
pub use suffix::LONGEST_SIDE;
pub use symmetries::Symmetries;

const NEIGHBOURHOODS: usize = 512;
const CENTRE: usize = 0b000_010_000;

/// Two rules are equal if they do the same, however they were written.
#[derive(Clone, Copy, Debug, Eq)]
pub struct Rule {
    table: [u64; NEIGHBOURHOODS / 64],
    states: u16,
    notation: Notation,
}

/// How a rule was written, and so how it is written back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Notation {
    Counts(Neighbours),
    Map(Neighbours),
}

/// Which of the eight cells around a cell have a say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Neighbours {
    Moore,
    Hexagonal,
    VonNeumann,
}

impl Neighbours {
    fn mask(self) -> usize {
        match self {
            Self::Moore => 0b111_101_111,
            Self::Hexagonal => 0b110_101_011,
            Self::VonNeumann => 0b010_101_010,
        }
    }

    fn alive_in(self, neighbourhood: usize) -> u32 {
        (neighbourhood & self.mask()).count_ones()
    }

    fn count(self) -> u32 {
        self.mask().count_ones()
    }
}

impl Rule {
    /// Conway's rule, B3/S23.
    pub const LIFE: Self = {
        let mut table = [0; NEIGHBOURHOODS / 64];
        let mut cells = 0;
        while cells < NEIGHBOURHOODS {
            let lives = cells.count_ones() == 3 || (cells & !CENTRE).count_ones() == 3;
            table[cells / 64] |= (lives as u64) << (cells % 64);
            cells += 1;
        }
        Self { table, states: 2, notation: Notation::Counts(Neighbours::Moore) }
    };

    fn tabulated(notation: Notation, lives: impl Fn(usize) -> bool) -> Self {
        let word = |high: usize| (0..64).map(|low| u64::from(lives(high * 64 + low)) << low).sum();
        Self { table: std::array::from_fn(word), states: 2, notation }
    }

    /// The rule that a program runs if it counts each live cell among its own neighbours.
    pub fn counting_itself(self) -> Self {
        Self::tabulated(Notation::Map(Neighbours::Moore), |cells| match cells & CENTRE {
            0 => self.next(cells),
            // Setting the lowest clear bit adds one neighbour, and nine kill any cell.
            _ => cells != NEIGHBOURHOODS - 1 && self.next(cells | (cells + 1)),
        })
    }

    /// The same rule with x and y swapped.
    pub fn transposed(self) -> Self {
        Self::tabulated(Notation::Map(Neighbours::Moore), |cells| {
            self.next((0..9).map(|bit| (cells >> bit & 1) << (bit % 3 * 3 + bit / 3)).sum())
        })
    }

    /// Whether the cell in the middle of this neighbourhood is alive a generation later.
    pub fn next(self, neighbourhood: usize) -> bool {
        self.table[neighbourhood / 64] >> (neighbourhood % 64) & 1 == 1
    }

    /// How many states a cell can be in, the dead one included.
    pub fn states(self) -> u16 {
        self.states
    }

    /// Whether cells are born out of nothing, which would fill the plane in one generation.
    pub fn has_b0(self) -> bool {
        self.next(0)
    }

    pub fn check_suits_the_plane(self) -> Result<()> {
        ensure!(
            !self.has_b0(),
            "{self} has B0, which would fill the plane; give the pattern a grid with --size WxH",
        );
        Ok(())
    }
}

#[cfg(test)]
impl Rule {
    /// The least neighbourhood that this one can be turned or mirrored into.
    pub fn class_of(cells: usize) -> usize {
        let moved = |cells: usize, to: fn(usize) -> usize| {
            (0..9).map(|bit| (cells >> bit & 1) << to(bit)).sum()
        };
        let images = (0..8).scan(cells, |cells, step| {
            *cells = moved(
                *cells,
                [|bit| bit % 3 * 3 + bit / 3, |bit| bit / 3 * 3 + 2 - bit % 3][step % 2],
            );
            Some(*cells)
        });
        images.min().unwrap()
    }

    /// Some rules that people run, and then `random` more: Life-like, arbitrary and isotropic in turn.
    pub fn samples(random: u64) -> impl Iterator<Item = Self> {
        let known = [
            "B3/S23",
            "B36/S23",
            "B2/S",
            "B/S",
            "B012345678/S012345678",
            "B3/S2-i34q",
            "B2/S34H",
            "B2/S013V",
        ];
        let drawn = (0..random).map(|seed| {
            let coin = move |case: usize| super::mix(super::mix(0, seed), case as u64) & 1 == 1;
            match seed % 3 {
                0 => Self::tabulated(Notation::Counts(Neighbours::Moore), |cells| {
                    coin(cells.count_ones() as usize | cells & CENTRE)
                }),
                1 => Self::tabulated(Notation::Map(Neighbours::Moore), coin),
                _ => Self::tabulated(Notation::Map(Neighbours::Moore), |cells| {
                    coin(Self::class_of(cells))
                }),
            }
        });
        known.into_iter().map(|name| name.parse::<RuleString>().unwrap().rule).chain(drawn)
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        (self.table, self.states) == (other.table, other.states)
    }
}

/// Golly's canonical spelling.
impl Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&match self.notation {
            Notation::Counts(neighbours) => counts::spell(*self, neighbours),
            Notation::Map(neighbours) => map::spell(*self, neighbours),
        })
    }
}
