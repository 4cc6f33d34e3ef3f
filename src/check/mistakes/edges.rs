//! What a program does at the edges of a finite grid.

use super::board::Board;
use super::listed;
use crate::world::{Space, Topology};

const SIDE_NAMES: [&str; 4] = ["left", "top", "right", "bottom"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Edges {
    /// The left, top, right and bottom sides each go their own way.
    Sides([Side; 4]),
    /// The edges wrap, but the corners see nothing of each other.
    WrappedButCorners,
    /// The grid is one long row, whose ends may be joined.
    RowsRunOn { wraps: bool },
    /// Cells live on outside the grid, and are only not shown.
    Endless,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The first five say what a cell sees beyond this side.
    Dead,
    Wraps,
    Alive,
    Repeated,
    Mirrored,
    /// The outermost cells are nobody's neighbours.
    Uncounted,
    /// The outermost cells count only for each other.
    UncountedFromInside,
    Frozen,
    ForcedDead,
}

/// Where a neighbour's state comes from, along one axis.
enum Lookup {
    At(usize),
    Fixed(bool),
}

impl Side {
    pub const ALL: [Self; 9] = [
        Self::Dead,
        Self::Wraps,
        Self::Alive,
        Self::Repeated,
        Self::Mirrored,
        Self::Uncounted,
        Self::UncountedFromInside,
        Self::Frozen,
        Self::ForcedDead,
    ];

    /// Gives `None` for a space whose edges no simple program has.
    pub fn of(space: Space) -> Option<Self> {
        match space {
            Space::Finite(_, Topology::Bounded) => Some(Self::Dead),
            Space::Finite(_, Topology::Torus) => Some(Self::Wraps),
            _ => None,
        }
    }

    fn words(self, sides: &str) -> String {
        match self {
            Self::Dead => format!("dead cells beyond the {sides}"),
            Self::Wraps => format!("the {sides} wrapping"),
            Self::Alive => format!("live cells beyond the {sides}"),
            Self::Repeated => {
                format!("the cells of the {sides} repeated beyond it, as when an index is clamped")
            }
            Self::Mirrored => format!("the grid mirrored at the {sides}"),
            Self::Uncounted => format!("the cells of the {sides} never counted as neighbours"),
            Self::UncountedFromInside => {
                format!("the cells of the {sides} not counted by those further in")
            }
            Self::Frozen => format!("the cells of the {sides} never changing"),
            Self::ForcedDead => format!("the cells of the {sides} forced dead"),
        }
    }
}

impl Edges {
    pub const fn all(side: Side) -> Self {
        Self::Sides([side; 4])
    }

    /// The engines can run these.
    pub fn topology(self) -> Option<Topology> {
        let both = [(Side::Dead, Topology::Bounded), (Side::Wraps, Topology::Torus)];
        both.into_iter().find(|&(side, _)| self == Self::all(side)).map(|(_, topology)| topology)
    }

    /// The nine cells that the program sees around this one, in the bits that a `Rule` takes.
    #[inline]
    pub fn neighbourhood(self, board: &Board, x: usize, y: usize) -> usize {
        let is_inner = x >= 2 && y >= 2 && x + 2 < board.width && y + 2 < board.height;
        let mut bits = 0;
        for dy in -1..=1 {
            for dx in -1..=1 {
                let is_alive = match is_inner || (dx, dy) == (0, 0) {
                    true => board.at(x.wrapping_add_signed(dx), y.wrapping_add_signed(dy)),
                    false => self.sees(board, (x, y), (dx, dy)),
                };
                bits = 2 * bits + usize::from(is_alive);
            }
        }
        bits
    }

    fn sees(self, board: &Board, (x, y): (usize, usize), (dx, dy): (isize, isize)) -> bool {
        let [left, top, right, bottom] = match self {
            Self::Sides(sides) => sides,
            // In one generation it makes no difference. `simulate` runs it on the plane.
            Self::Endless => [Side::Dead; 4],
            Self::WrappedButCorners => {
                let leaves = |at: usize, by, side| at.wrapping_add_signed(by) >= side;
                let is_corner = leaves(x, dx, board.width) && leaves(y, dy, board.height);
                [if is_corner { Side::Dead } else { Side::Wraps }; 4]
            }
            Self::RowsRunOn { wraps } => {
                let count = board.cells.len() as isize;
                let at = (y as isize + dy) * board.width as isize + x as isize + dx;
                return (wraps || (0..count).contains(&at))
                    && board.cells[at.rem_euclid(count) as usize];
            }
        };
        match (
            look_up(x, dx, board.width, [left, right]),
            look_up(y, dy, board.height, [top, bottom]),
        ) {
            (Lookup::At(x), Lookup::At(y)) => board.at(x, y),
            (Lookup::Fixed(false), _) | (_, Lookup::Fixed(false)) => false,
            _ => true,
        }
    }

    /// The next state of a cell that the program does not work out.
    #[inline]
    pub fn fixed_state(self, board: &Board, x: usize, y: usize) -> Option<bool> {
        let Self::Sides(sides) = self else { return None };
        let lies_on = [x == 0, y == 0, x + 1 == board.width, y + 1 == board.height];
        sides.into_iter().zip(lies_on).find_map(|(side, lies_on)| match side {
            Side::Frozen if lies_on => Some(board.at(x, y)),
            Side::ForcedDead if lies_on => Some(false),
            _ => None,
        })
    }

    /// The number of different things that it gets wrong.
    pub fn size(self, space: Space) -> usize {
        let Self::Sides(sides) = self else { return 1 };
        let is_wrong = |kind: &Side| sides.contains(kind) && Some(*kind) != Side::of(space);
        Side::ALL.into_iter().filter(is_wrong).count()
    }

    pub fn words(self, space: Space) -> String {
        use Side::{Dead, ForcedDead, Frozen, Uncounted, UncountedFromInside, Wraps};
        let sides = match self {
            Self::Sides(sides) => sides,
            Self::WrappedButCorners => return "edges that wrap, but corners that do not".into(),
            Self::Endless => {
                return "no edges at all, so that cells live on outside the grid".into();
            }
            Self::RowsRunOn { .. } => {
                return "each row's end running into the next row, as when only y * width + x is checked".into();
            }
        };
        let known = match sides {
            [Wraps, Wraps, Wraps, Wraps] => "edges that wrap (--wrap)",
            [Dead, Dead, Dead, Dead] => "dead edges (--bounded, in place of --wrap)",
            [Wraps, Dead, Wraps, Dead] => "edges joined on one axis only, left to right",
            [Dead, Wraps, Dead, Wraps] => "edges joined on one axis only, top to bottom",
            [Wraps, Wraps, Dead, Dead] => {
                "only the top and left edges wrapping, as a negative index makes them"
            }
            [Uncounted, Uncounted, Dead, Dead] => {
                "the first row and column never counted as neighbours, as when an index must be > 0"
            }
            [UncountedFromInside, UncountedFromInside, Dead, Dead] => {
                "the first row and column not counted by the second, as when x - 1 must be > 0"
            }
            [Dead, Dead, Uncounted, Uncounted] => {
                "the last row and column never counted as neighbours, as when an index must be < size - 1"
            }
            [Frozen, Frozen, Frozen, Frozen] => "a frozen border, whose cells never change",
            [ForcedDead, ForcedDead, ForcedDead, ForcedDead] => "a border that is forced dead",
            _ => return side_by_side(sides, space),
        };
        known.into()
    }
}

/// Names each side that is not as it should be.
fn side_by_side(sides: [Side; 4], space: Space) -> String {
    let wrong = Side::ALL.into_iter().filter(|&kind| Some(kind) != Side::of(space));
    let clauses = wrong.filter_map(|kind| {
        let names = (0..4).filter(|&at| sides[at] == kind).map(|at| SIDE_NAMES[at]);
        match &Vec::from_iter(names)[..] {
            [] => None,
            [_, _, _, _] => Some(kind.words("border")),
            names => Some(kind.words(&format!("{} edge", listed(names, "and")))),
        }
    });
    Vec::from_iter(clauses).join(", and ")
}

/// Finds the cell `by` steps from `from`, on an axis of this `length` between these two sides.
fn look_up(from: usize, by: isize, length: usize, [low, high]: [Side; 2]) -> Lookup {
    let last = length - 1;
    let at = from.wrapping_add_signed(by);
    let is_hidden = |side, is_outermost, looks_out| {
        is_outermost && (side == Side::Uncounted || side == Side::UncountedFromInside && looks_out)
    };
    if is_hidden(low, at == 0, by < 0) || is_hidden(high, at == last, by > 0) {
        return Lookup::Fixed(false);
    } else if at <= last {
        return Lookup::At(at);
    }
    match if by < 0 { low } else { high } {
        Side::Wraps => Lookup::At(last - from),
        Side::Repeated => Lookup::At(from),
        Side::Mirrored => Lookup::At(from.saturating_add_signed(-by).min(last)),
        side => Lookup::Fixed(side == Side::Alive),
    }
}
