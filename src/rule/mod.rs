//! A rule: the next state of a cell for each of the 512 neighbourhoods it can be in.
//!
//! A neighbourhood is nine bits in reading order, so 256 is the north-west
//! neighbour, 16 the cell itself and 1 the south-east neighbour. Every notation
//! is a way to fill that one table. A rule of more states or a longer range has a `Family` too.

mod choice;
mod counts;
mod diagram;
mod family;
pub mod file;
mod generations;
mod hensel;
mod hexagonal;
mod investigator;
mod larger;
mod map;
mod marks;
mod names;
mod range;
mod string;
mod suffix;
mod symmetries;
#[cfg(test)]
mod tests;

use std::array;
use std::fmt::{self, Display};

pub use self::choice::RuleChoice;
pub use self::diagram::{Diagram, MOORE, StateSet, Transition};
use self::family::Interner;
pub use self::family::{Family, decay};
pub use self::file::{Rgb, RuleFile};
pub use self::larger::Larger;
pub use self::marks::{BOUNDARY, MarkRole, Marks};
pub use self::range::{Neighbourhoods, RuleRange};
pub use self::string::RuleString;
pub use self::suffix::LONGEST_SIDE;
pub use self::symmetries::Symmetries;

const NEIGHBOURHOODS: usize = 512;
const CENTRE: usize = 0b000_010_000;

/// Two rules are equal if they do the same, however they were written.
#[derive(Clone, Copy, Debug, Eq)]
pub struct Rule {
    table: [u64; NEIGHBOURHOODS / 64],
    states: u16,
    family: Family,
    notation: RuleNotation,
}

/// How a rule was written, and so how it is written back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum RuleNotation {
    Counts(Neighbours),
    Map(Neighbours),
    Wolfram(u8),
    /// The text is that of a rule file's name, or of Larger than Life.
    Text(&'static String),
}

/// Which of the eight cells around a cell count as its neighbours.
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

    /// The letters that tell apart the arrangements of so many live neighbours.
    fn letters(self, count: u32) -> String {
        match self {
            Self::Moore => hensel::letters(count),
            Self::Hexagonal => hexagonal::letters(count).into(),
            Self::VonNeumann => String::new(),
        }
    }

    fn letter(self, neighbourhood: usize) -> Option<char> {
        match self {
            Self::Moore => hensel::letter(neighbourhood),
            Self::Hexagonal => hexagonal::letter(neighbourhood),
            Self::VonNeumann => None,
        }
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
        Self {
            table,
            states: 2,
            family: Family::Plain,
            notation: RuleNotation::Counts(Neighbours::Moore),
        }
    };

    fn tabulated(notation: RuleNotation, lives: impl Fn(usize) -> bool) -> Self {
        let word = |high: usize| (0..64).map(|low| u64::from(lives(high * 64 + low)) << low).sum();
        Self { table: array::from_fn(word), states: 2, family: Family::Plain, notation }
    }

    /// The two-state rule under which a cell lives on in just these neighbourhoods.
    pub fn of_neighbourhoods(lives: impl Fn(usize) -> bool) -> Self {
        Self::tabulated(RuleNotation::Map(Neighbours::Moore), lives)
    }

    /// Each row is the next step of the one above, under Stephen Wolfram's rule of this number.
    fn wolfram(code: u8) -> Self {
        Self::tabulated(RuleNotation::Wolfram(code), |cells| {
            cells & CENTRE != 0 || code >> (cells >> 6) & 1 == 1
        })
    }

    fn with_states(self, states: u16) -> Self {
        Self {
            states,
            family: if states > 2 { Family::Generations } else { Family::Plain },
            ..self
        }
    }

    /// Adds the marks of History or Super to this rule, which must be plain.
    fn marked(self, marks: Marks) -> Self {
        Self { states: marks.states(), family: Family::Marked(marks, MarkRole::Carried), ..self }
    }

    pub fn marks(self) -> Option<Marks> {
        if let Family::Marked(marks, _) = self.family { Some(marks) } else { None }
    }

    pub fn mark_role(self) -> Option<MarkRole> {
        if let Family::Marked(_, role) = self.family { Some(role) } else { None }
    }

    /// A rule with no marks stays as it is.
    pub fn with_mark_role(self, role: MarkRole) -> Self {
        let Some(marks) = self.marks() else { return self };
        Self { family: Family::Marked(marks, role), ..self }
    }

    /// Makes its marks count if the user has asked to keep the states.
    pub fn counting_marks_if(self, keeps_states: bool) -> Self {
        if keeps_states { self.with_mark_role(MarkRole::Counted) } else { self }
    }

    /// Whether it has marks that do not count, so that only its odd states do.
    pub fn hides_marks(self) -> bool {
        self.mark_role().is_some_and(|role| role != MarkRole::Counted)
    }

    /// The rule of the cells that count.
    pub fn counted(self) -> Self {
        if self.hides_marks() { self.with_states(2) } else { self }
    }

    fn larger(rule: Larger) -> Self {
        static ALL: Interner<Larger> = Interner::new();
        let rule = ALL.keep(rule);
        let total: i32 = rule.weights().sum();
        let [empty, full] =
            [0, 1].map(|state| rule.lives(state, total.saturating_mul(rule.worth(state).into())));
        // The table tells only what becomes of a plane that is all in state 0, or all in state 1.
        let lives = |cells| if cells == NEIGHBOURHOODS - 1 { full } else { empty };
        Self {
            states: rule.states,
            family: Family::Larger(rule),
            ..Self::tabulated(RuleNotation::Text(&rule.text), lives)
        }
    }

    fn wireworld() -> Self {
        Self::of_kept_file(&file::WIREWORLD)
    }

    pub fn of_kept_file(file: &'static RuleFile) -> Self {
        let lives =
            |cells: usize| file.diagram.next(array::from_fn(|n| (cells >> (8 - n) & 1) as u8)) != 0;
        Self {
            states: file.diagram.states,
            family: Family::File(file),
            ..Self::tabulated(RuleNotation::Text(&file.name), lives)
        }
    }

    pub fn family(self) -> Family {
        self.family
    }

    /// Whether the table defines the rule completely, as it also does for a two-state rule file.
    pub fn is_plain(self) -> bool {
        self.states == 2 && self.depends_on_nine_cells()
    }

    /// Whether `next_state` can step it.
    pub fn depends_on_nine_cells(self) -> bool {
        match self.family {
            Family::Plain | Family::Generations | Family::Marked(..) | Family::File(_) => true,
            Family::Larger(_) => false,
        }
    }

    /// How far a cell looks along either axis.
    pub fn reach(self) -> u64 {
        match self.family {
            Family::Plain | Family::Generations | Family::Marked(..) | Family::File(_) => 1,
            Family::Larger(rule) => rule.reach() as u64,
        }
    }

    /// A bit for each of the nine cells that its notation calls a neighbour.
    fn neighbours(&self) -> usize {
        match self.notation {
            RuleNotation::Counts(neighbours) | RuleNotation::Map(neighbours) => neighbours.mask(),
            RuleNotation::Wolfram(_) | RuleNotation::Text(_) => Neighbours::Moore.mask(),
        }
    }

    /// Whether the background of an endless space is alive. The cells of a pattern there are those
    /// that differ from it, as in Golly.
    pub fn has_live_background(self, is_odd_generation: bool) -> bool {
        self.has_b0() && (is_odd_generation || self.next(NEIGHBOURHOODS - 1))
    }

    /// What its table does to the cells that differ from the background, in a step that starts and
    /// ends with the background alive or dead.
    pub fn between_backgrounds(self, starts_alive: bool, ends_alive: bool) -> Self {
        let flipped = if starts_alive { NEIGHBOURHOODS - 1 } else { 0 };
        Self::of_neighbourhoods(|cells| self.next(cells ^ flipped) != ends_alive)
    }

    /// The same for a background that stays alive. The rule keeps its marks.
    pub fn against_live_background(self) -> Self {
        let inverse = self.between_backgrounds(true, true);
        if self.marks().is_some() { Self { table: inverse.table, ..self } } else { inverse }
    }

    /// The rule that a program runs if it counts each live cell among its own neighbours.
    pub fn counting_itself(self) -> Self {
        Self::of_neighbourhoods(|cells| match cells & CENTRE {
            0 => self.next(cells),
            // Setting the lowest clear bit adds one neighbour, and nine kill any cell.
            _ => cells != NEIGHBOURHOODS - 1 && self.next(cells | (cells + 1)),
        })
    }

    /// The same rule with x and y swapped.
    pub fn transposed(self) -> Self {
        Self::of_neighbourhoods(|cells| {
            self.next((0..9).map(|bit| (cells >> bit & 1) << (bit % 3 * 3 + bit / 3)).sum())
        })
    }

    /// Whether the cell in the middle of this neighbourhood is alive a generation later.
    #[inline]
    pub fn next(&self, neighbourhood: usize) -> bool {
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
            let coin = move |case: usize| {
                crate::world::mix(crate::world::mix(0, seed), case as u64) & 1 == 1
            };
            match seed % 3 {
                0 => Self::tabulated(RuleNotation::Counts(Neighbours::Moore), |cells| {
                    coin(cells.count_ones() as usize | cells & CENTRE)
                }),
                1 => Self::of_neighbourhoods(coin),
                _ => Self::of_neighbourhoods(|cells| coin(Self::class_of(cells))),
            }
        });
        known.into_iter().map(|name| name.parse::<RuleString>().unwrap().rule).chain(drawn)
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.table == other.table
            && (self.is_plain() && other.is_plain()
                || (self.states, self.family) == (other.states, other.family))
    }
}

/// Golly's canonical spelling.
impl Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.notation, self.family) {
            (_, Family::Marked(marks, _)) if self.table == Self::LIFE.table => {
                write!(f, "Life{}", marks.name())
            }
            (RuleNotation::Map(neighbours), Family::Marked(marks, _)) => {
                write!(f, "{}{}", map::spell(*self, neighbours), marks.name())
            }
            (_, Family::Marked(marks, _)) => write!(f, "{}{}", self.with_states(2), marks.name()),
            (RuleNotation::Counts(neighbours), _) => f.write_str(&counts::spell(*self, neighbours)),
            (RuleNotation::Map(neighbours), _) => f.write_str(&map::spell(*self, neighbours)),
            (RuleNotation::Wolfram(code), _) => write!(f, "W{code}"),
            (RuleNotation::Text(text), _) => f.write_str(text),
        }
    }
}
