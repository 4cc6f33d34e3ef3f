//! The syntax of SGF: trees of nodes, which hold properties. What they mean is for `record` to say.

mod charset;
mod parse;
mod tree;
mod write;

pub use parse::{Collection, holds_a_game};
pub use tree::{NodeId, Property, Tree, escaped};

use super::Point;

const LETTERS: &[u8; 52] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// Two letters: the column, then the row.
pub fn parse_point(value: &str) -> Option<Point> {
    let line = |letter: u8| match letter {
        b'a'..=b'z' => Some(i16::from(letter - b'a')),
        b'A'..=b'Z' => Some(i16::from(letter - b'A') + 26),
        _ => None,
    };
    let &[column, row] = value.trim_ascii().as_bytes() else { return None };
    Some(Point::new(line(column)?, line(row)?))
}

/// One value of a list of points: none, one, or a rectangle between two.
pub fn parse_points(value: &str) -> Option<Vec<Point>> {
    if value.trim_ascii().is_empty() {
        return Some(Vec::new());
    }
    let (one, other) = value.split_once(':').unwrap_or((value, value));
    let (one, other) = (parse_point(one)?, parse_point(other)?);
    let between = |one: i16, other: i16| one.min(other)..=one.max(other);
    let row = |row| between(one.column, other.column).map(move |column| Point::new(column, row));
    Some(between(one.row, other.row).flat_map(row).collect())
}

/// The inverse of `parse_point`, for a point of some board.
pub fn point_name(point: Point) -> String {
    [point.column, point.row].iter().map(|&line| char::from(LETTERS[line as usize])).collect()
}
