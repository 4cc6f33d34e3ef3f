//! A wrong program, as the parts in which it differs from the right one.

use super::Question;
use super::counting::Counting;
use super::edges::Edges;

/// A part that is `None` is right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Mistake {
    pub counting: Option<Counting>,
    pub edges: Option<Edges>,
    pub update: Option<Update>,
    pub length: Option<Length>,
    pub output: Option<Output>,
}

/// A wrong way to keep one generation apart from the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Update {
    InPlace,
    InPlaceByColumns,
    /// The new grid is assigned to the old one and not copied, so they are one from then on.
    InPlaceAfterFirst,
    /// Only live cells are written, to one grid that is then copied.
    NeverCleared,
    /// Only live cells are written, to two grids that are swapped.
    SwappedUncleared,
    /// The rows of the new grid are all one list.
    SharedRow,
}

/// A wrong number of generations.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Length {
    OneMore,
    OneFewer,
    /// Each frame is the one that should come after it, so many generations later.
    NextFrame(u64),
    Zero,
    Always(u64),
    AtLeastOne,
    /// Two grids are swapped, and the first is shown even when the second is the newer.
    RoundedDownToEven,
}

/// A wrong way to show the right cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Output {
    Transposed,
    UpsideDown,
    Mirrored,
    Inverted,
}

impl Mistake {
    /// How many separate slips it takes. Of the mistakes that fit, the smallest is the likeliest.
    pub fn size(self, question: &Question) -> usize {
        let parts = [self.update.is_some(), self.length.is_some(), self.output.is_some()];
        self.counting.map_or(0, |counting| counting.size(question.start.rule))
            + self.edges.map_or(0, |edges| edges.size(question.start.space))
            + parts.into_iter().filter(|&is_wrong| is_wrong).count()
    }

    /// Words that follow "with".
    pub fn words(self, question: &Question) -> String {
        let parts = [
            self.counting.map(|counting| counting.words(question.start.rule)),
            self.edges.map(|edges| edges.words(question.start.space)),
            self.update.map(|update| update.words().into()),
            self.length.map(|length| length.words()),
            self.output.map(|output| output.words().into()),
        ];
        Vec::from_iter(parts.into_iter().flatten()).join(", and also with ")
    }
}

macro_rules! mistakes_from {
    ($($part:ty => $field:ident),*) => {$(
        impl From<$part> for Mistake {
            fn from(part: $part) -> Self {
                Self { $field: Some(part), ..Self::default() }
            }
        }
    )*};
}

mistakes_from!(Counting => counting, Edges => edges, Update => update);
mistakes_from!(Length => length, Output => output);

impl Update {
    fn words(self) -> &'static str {
        match self {
            Self::InPlace => {
                "cells updated in place, so that later ones see their neighbours' new states"
            }
            Self::InPlaceByColumns => "cells updated in place, column by column",
            Self::InPlaceAfterFirst => {
                "cells updated in place from the second generation on, as when the new grid is assigned to the old one and not copied"
            }
            Self::NeverCleared => "the new grid never cleared, so that its live cells stay alive",
            Self::SwappedUncleared => {
                "two grids swapped and never cleared, so that cells come back from two generations before"
            }
            Self::SharedRow => {
                "every row of the new grid being one list, as [[0] * w] * h makes it"
            }
        }
    }
}

impl Length {
    pub fn instead_of(self, generations: u64) -> u64 {
        match self {
            Self::OneMore => generations + 1,
            Self::OneFewer => generations.saturating_sub(1),
            Self::NextFrame(interval) => generations + interval,
            Self::Zero => 0,
            Self::Always(count) => count,
            Self::AtLeastOne => generations.max(1),
            Self::RoundedDownToEven => generations & !1,
        }
    }

    fn words(self) -> String {
        let words = match self {
            Self::OneMore => "one generation more",
            Self::OneFewer => "one generation fewer",
            Self::NextFrame(1) => "frames starting at generation 1, and not at 0",
            Self::NextFrame(_) => "the frame of generation 0 left out",
            Self::Zero => "no change at all",
            Self::Always(1) => "one generation, whatever is asked for",
            Self::Always(count) => {
                return format!("{count} generations, whatever is asked for (--gens {count})");
            }
            Self::AtLeastOne => "one generation when none is asked for",
            Self::RoundedDownToEven => {
                "the older of two swapped grids shown after an odd number of generations"
            }
        };
        words.into()
    }
}

impl Output {
    fn words(self) -> &'static str {
        match self {
            Self::Transposed => "x and y swapped",
            Self::UpsideDown => "the rows in reverse order",
            Self::Mirrored => "the columns in reverse order",
            Self::Inverted => {
                "the symbols of live and dead cells exchanged (--alive names the live one)"
            }
        }
    }
}
