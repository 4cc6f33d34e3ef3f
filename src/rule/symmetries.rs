//! The turns and mirrors that a rule cannot tell apart, and so the orientations of an object.
//!
//! A hexagonal rule runs on sheared squares, so most of its twelve are shears of the square grid.

use super::{CENTRE, NEIGHBOURHOODS, Neighbours, Rule, RuleNotation};
use crate::world::{Point, Size};

/// A matrix, row by row.
#[derive(Clone, Copy, Debug)]
pub struct Matrix([i8; 4]);

/// The square's eight symmetries are these four, each with and without a half turn.
const SQUARE: [[i8; 4]; 4] = [[1, 0, 0, 1], [0, 1, 1, 0], [-1, 0, 0, 1], [0, -1, 1, 0]];
const HEXAGONAL: [[i8; 4]; 6] =
    [[1, 0, 0, 1], [0, 1, 1, 0], [1, -1, 1, 0], [0, -1, 1, -1], [1, -1, 0, -1], [1, 0, 1, -1]];

/// A group of turns, of which the first changes nothing.
#[derive(Clone, Debug)]
pub struct Symmetries(Vec<Matrix>);

impl Matrix {
    /// The cell must be near enough to the origin for the sum of its coordinates to fit.
    #[inline]
    pub fn of(self, Point { x, y }: Point) -> Point {
        let [a, b, c, d] = self.0.map(i64::from);
        Point::new(a * x + b * y, c * x + d * y)
    }

    fn shears(self) -> bool {
        self.0.iter().filter(|&&entry| entry != 0).count() > 2
    }

    /// Whether the rule gives the same result for each neighbourhood and its image. A cell that the
    /// turn moves out of the neighbourhood must not affect the result.
    fn is_kept_by(self, rule: Rule) -> bool {
        let images: [usize; 9] = std::array::from_fn(|bit| {
            let Point { x, y } = self.of(Point::new(1 - bit as i64 % 3, 1 - bit as i64 / 3));
            if x.abs().max(y.abs()) > 1 { 0 } else { 1 << (CENTRE.ilog2() as i64 - 3 * y - x) }
        });
        (0..NEIGHBOURHOODS).all(|cells| {
            let image = (0..9).map(|bit| (cells >> bit & 1) * images[bit]).sum();
            rule.next(cells) == rule.next(image)
        })
    }
}

impl Rule {
    /// Returns the rule's symmetries on the square grid or on the hexagonal one, whichever are
    /// more.
    pub fn symmetries(self) -> Symmetries {
        let turns = |half: &[[i8; 4]]| {
            Vec::from_iter(half.iter().flat_map(|&it| [Matrix(it), Matrix(it.map(|entry| -entry))]))
        };
        if let RuleNotation::Counts(Neighbours::Moore | Neighbours::VonNeumann) = self.notation {
            return Symmetries(turns(&SQUARE));
        }
        // A MAP rule may lay its hexagons along either diagonal.
        let mirrored = HEXAGONAL.map(|[a, b, c, d]| [a, -b, -c, d]);
        let [square, hexagonal, mirrored] = [&SQUARE[..], &HEXAGONAL, &mirrored].map(|half| {
            Vec::from_iter(turns(half).into_iter().filter(|turn| turn.is_kept_by(self)))
        });
        // A rule that ignores every neighbour has all the symmetries, and counts as square.
        let is_square = square.len() >= hexagonal.len().max(mirrored.len()).min(8);
        let is_mirrored = mirrored.len() > hexagonal.len();
        Symmetries(match (is_square, is_mirrored) {
            (true, _) => square,
            (false, true) => mirrored,
            (false, false) => hexagonal,
        })
    }
}

impl Symmetries {
    pub fn turns(&self) -> impl Iterator<Item = Matrix> {
        self.0.iter().copied()
    }

    pub fn shear(&self) -> bool {
        self.turns().any(Matrix::shears)
    }

    /// How many steps from neighbour to neighbour this offset is, alike in every orientation.
    pub fn steps(&self, offset: Point) -> i64 {
        let images = self.turns().map(|turn| turn.of(offset));
        images.map(|Point { x, y }| x.abs().max(y.abs())).max().unwrap_or(0)
    }

    /// The most cells that a box of this size needs around it once it is turned.
    pub fn largest_box(&self, size: Size) -> u128 {
        let longer = u128::from(size.width.max(size.height));
        size.cells() + if self.shear() { longer * longer } else { 0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rule::RuleString;

    #[test]
    fn a_rule_has_the_symmetries_of_its_table_however_it_is_written() {
        let count = |rule: Rule| rule.symmetries().turns().count();
        let map = |lives: &dyn Fn(usize) -> bool| {
            count(Rule::tabulated(RuleNotation::Map(Neighbours::Moore), lives))
        };
        for (name, expected) in [("B3/S23", 8), ("B3/S2-i34q", 8), ("B2/S013V", 8), ("B2/S34H", 12)]
        {
            let rule = name.parse::<RuleString>().unwrap().rule;
            assert_eq!(
                (count(rule), map(&|cells| rule.next(cells))),
                (expected, expected),
                "{name}"
            );
        }
        let life_and = |born: usize| map(&|cells| Rule::LIFE.next(cells) || cells == born);
        assert_eq!([0b010_000_010, 0b010_000_000, 0b110_000_000].map(life_and), [4, 2, 1]);
        assert_eq!(map(&|cells| (cells & 0b011_101_110).count_ones() == 2), 12);
        assert_eq!(map(&|cells| (cells & 0b100_001_010).count_ones() == 2), 6);
        assert_eq!(map(&|cells| cells & CENTRE != 0), 8);
    }
}
