//! The syntax of SGF: trees of nodes, which hold properties. What they mean is for `record` to say.

mod charset;
pub mod in_page;
mod parse;
mod tree;
mod write;

pub use charset::Charset;
pub use parse::{Collection, holds_a_game};
pub use tree::{GameTree, NodeId, Property, escaped};
pub use write::Writer;

use super::{BoardShape, Point};

const LETTERS: &[u8; 52] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// Besides an empty value, old programs wrote a point just beyond the board.
pub fn is_pass(value: &str, shape: BoardShape) -> bool {
    match value.trim_ascii() {
        "" | "pass" => true,
        "tt" => shape.width() <= 19 && shape.height() <= 19,
        "ss" => shape.width() == 18 && shape.height() == 18,
        _ => false,
    }
}

/// A point is two letters: the column, then the row.
pub fn parse_point(value: &str) -> Option<Point> {
    let line = |letter: u8| match letter {
        b'a'..=b'z' => Some(i16::from(letter - b'a')),
        b'A'..=b'Z' => Some(i16::from(letter - b'A') + 26),
        _ => None,
    };
    let &[column, row] = value.trim_ascii().as_bytes() else { return None };
    Some(Point::new(line(column)?, line(row)?))
}

/// A value in a list of points may be empty, one point, or the rectangle between two.
pub fn parse_points(value: &str) -> Option<Vec<Point>> {
    if value.trim_ascii().is_empty() {
        return Some(Vec::new());
    }
    let (one, other) = value.split_once(':').unwrap_or((value, value));
    let one = parse_point(one)?;
    let other = parse_point(other)?;
    let between = |one: i16, other: i16| one.min(other)..=one.max(other);
    let row = |row| between(one.column, other.column).map(move |column| Point::new(column, row));
    Some(between(one.row, other.row).flat_map(row).collect())
}

/// The inverse of `parse_point`, for a point of some board.
pub fn point_name(point: Point) -> String {
    [point.column, point.row].iter().map(|&line| char::from(LETTERS[line as usize])).collect()
}
