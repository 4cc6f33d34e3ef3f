//! Colours, points, and the shape of a board.

use std::fmt::{self, Display};
use std::ops::{Index, IndexMut};

use anyhow::{Result, bail, ensure};

use crate::world::{self, Size, Topology};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Colour {
    Black,
    White,
}

impl Colour {
    pub const BOTH: [Self; 2] = [Self::Black, Self::White];

    pub fn opponent(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }

    /// Its letter in SGF, GTP and results.
    pub fn letter(self) -> &'static str {
        if self == Self::Black { "B" } else { "W" }
    }

    /// Its stone in a diagram.
    pub fn symbol(self) -> char {
        if self == Self::Black { 'X' } else { 'O' }
    }
}

impl Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Black => "Black",
            Self::White => "White",
        })
    }
}

/// A value for Black, and then one for White.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PerColour<T>(pub [T; 2]);

impl<T> Index<Colour> for PerColour<T> {
    type Output = T;

    fn index(&self, colour: Colour) -> &T {
        &self.0[colour as usize]
    }
}

impl<T> IndexMut<Colour> for PerColour<T> {
    fn index_mut(&mut self, colour: Colour) -> &mut T {
        &mut self.0[colour as usize]
    }
}

/// Rows and columns count from 0 at the top left, as in SGF. A point may be off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    pub row: i16,
    pub column: i16,
}

impl Point {
    pub const fn new(column: i16, row: i16) -> Self {
        Self { row, column }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Play(Point),
    Pass,
}

/// The names of the columns leave out I, which would look like J.
const LETTERS: &[u8] = b"ABCDEFGHJKLMNOPQRSTUVWXYZ";

/// A board's size, and whether its edges are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardShape {
    width: i16,
    height: i16,
    topology: Topology,
}

impl BoardShape {
    /// The longest side that SGF has letters for.
    pub const LONGEST: u64 = 52;
    /// The longest side that GTP has letters for.
    pub const LONGEST_IN_GTP: i16 = LETTERS.len() as i16;

    pub fn new(size: Size, topology: Topology) -> Result<Self> {
        let sides = 1..=Self::LONGEST;
        ensure!(
            sides.contains(&size.width) && sides.contains(&size.height),
            "a {size} board; each side must be from 1 to {}",
            Self::LONGEST,
        );
        Ok(Self { width: size.width as i16, height: size.height as i16, topology })
    }

    pub fn width(self) -> i16 {
        self.width
    }

    pub fn height(self) -> i16 {
        self.height
    }

    pub fn size(self) -> Size {
        Size::new(self.width as u64, self.height as u64)
    }

    pub fn is_torus(self) -> bool {
        self.topology == Topology::Torus
    }

    pub fn contains(self, point: Point) -> bool {
        (0..self.width).contains(&point.column) && (0..self.height).contains(&point.row)
    }

    /// The points come row by row, from the top left.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.height)
            .flat_map(move |row| (0..self.width).map(move |column| Point::new(column, row)))
    }

    /// Where a point of the board comes in `points`.
    pub fn index(self, point: Point) -> usize {
        debug_assert!(self.contains(point));
        (point.row * self.width + point.column) as usize
    }

    /// On a thin torus one point may come twice, but a point is never its own neighbour.
    pub fn neighbours(self, point: Point) -> impl Iterator<Item = Point> {
        let beside = move |(across, down): (i16, i16)| {
            let next = Point::new(point.column + across, point.row + down);
            if self.contains(next) {
                return Some(next);
            }
            let outside = world::Point::new(next.column.into(), next.row.into());
            let seen = self.topology.cell_at(self.size(), outside)?;
            Some(Point::new(seen.x as i16, seen.y as i16)).filter(|&seen| seen != point)
        };
        [(0, -1), (-1, 0), (1, 0), (0, 1)].into_iter().filter_map(beside)
    }

    /// Columns run from A to Z, and on wider boards go on with AA, AB and so on.
    pub fn column_name(column: i16) -> String {
        let round = column as usize / LETTERS.len();
        let letter = column as usize % LETTERS.len();
        let letters = round.checked_sub(1).into_iter().chain([letter]);
        letters.map(|letter| char::from(LETTERS[letter % LETTERS.len()])).collect()
    }

    /// Rows are numbered from 1 at the bottom.
    pub fn row_number(self, row: i16) -> i16 {
        self.height - row
    }

    /// Names a move as players and GTP do: `D4` or `pass`.
    pub fn name(self, play: Move) -> String {
        match play {
            Move::Play(point) => {
                format!("{}{}", Self::column_name(point.column), self.row_number(point.row))
            }
            Move::Pass => "pass".into(),
        }
    }

    pub fn point_names(self, points: &[Point], separator: &str) -> String {
        let names = points.iter().map(|&point| self.name(Move::Play(point)));
        names.reduce(|list, name| list + separator + &name).unwrap_or_default()
    }

    /// Reads a `name` in either case. Gives `None` if the word names no point of any board.
    pub fn parse_move(self, word: &str) -> Option<Move> {
        if word.eq_ignore_ascii_case("pass") {
            return Some(Move::Pass);
        }
        let (letters, digits) = word.split_at(word.find(|c: char| c.is_ascii_digit())?);
        let place =
            |letter: u8| LETTERS.iter().position(|&known| known == letter.to_ascii_uppercase());
        let column = match *letters.as_bytes() {
            [letter] => place(letter)?,
            [round, letter] if self.width > Self::LONGEST_IN_GTP => {
                (place(round)? + 1) * LETTERS.len() + place(letter)?
            }
            _ => return None,
        };
        let number: u8 = digits.parse().ok()?;
        Some(Move::Play(Point::new(column as i16, self.height - i16::from(number))))
    }

    /// The low, middle and high star lines of the columns and of the rows, on a board large enough.
    fn star_lines(self) -> Option<[[i16; 3]; 2]> {
        let shorter = self.width.min(self.height);
        let inset = if shorter < 13 { 2 } else { 3 };
        (shorter >= 7)
            .then(|| [self.width, self.height].map(|side| [inset, side / 2, side - 1 - inset]))
    }

    fn most_handicap(self) -> usize {
        match self.width.min(self.height) {
            ..=6 => 0,
            8.. if self.width % 2 == 1 && self.height % 2 == 1 => 9,
            _ => 4,
        }
    }

    /// The customary points for handicap stones. A handicap of 0 or 1 has no stones.
    pub fn handicap_points(self, stones: usize) -> Result<Vec<Point>> {
        let size = self.size();
        let most = self.most_handicap();
        let [[left, centre, right], [top, middle, bottom]] = match self.star_lines() {
            _ if stones < 2 => return Ok(Vec::new()),
            None => bail!("a {size} board has no handicap points; use a board of at least 7x7"),
            Some(_) if stones > most => {
                bail!("a {size} board has {most} handicap points; give at most that many")
            }
            Some(lines) => lines,
        };
        let corners = [(left, bottom), (right, top), (left, top), (right, bottom)];
        let sides = [(left, middle), (right, middle), (centre, bottom), (centre, top)];
        let has_centre = stones > 4 && stones % 2 == 1;
        let around = corners.into_iter().chain(sides).take(stones - usize::from(has_centre));
        Ok(around
            .chain(has_centre.then_some((centre, middle)))
            .map(|(column, row)| Point::new(column, row))
            .collect())
    }

    /// The dots drawn on the board.
    pub fn star_points(self) -> Vec<Point> {
        let small = self.width.min(self.height) < 15;
        let dots = self.most_handicap().min(if small { 5 } else { 9 });
        self.handicap_points(dots).unwrap_or_default()
    }
}
