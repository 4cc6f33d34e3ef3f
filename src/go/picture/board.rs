//! Draws the board in SVG: the wood, its lines and the stones on it.

use std::io::{self, Write};

use super::figures::{Figure, Font, INK, WOOD};
use crate::go::{BoardShape, Colour, Move, Point, Record, Turn};

/// The distance from line to line. The figures are drawn to suit it.
pub const PITCH: i32 = 40;
/// The distance from the outermost line to the edge of the wood, with room for coordinates.
const RIM: i32 = 48;
/// The width of the background on each side of the wood.
pub const MARGIN: i32 = 16;

const LABEL: Font = Font { size: 13, colour: "#5a3f17", is_bold: false };

/// The width and height, margins included.
pub fn extent(shape: BoardShape) -> (i32, i32) {
    let (right, bottom) = centre(Point::new(shape.width() - 1, shape.height() - 1));
    (right + RIM + MARGIN, bottom + RIM)
}

pub fn centre(point: Point) -> (i32, i32) {
    (MARGIN + RIM + PITCH * i32::from(point.column), RIM + PITCH * i32::from(point.row))
}

/// Draws the stones as they stand now, with the count or else the last move.
pub fn write_position(out: &mut dyn Write, record: &Record) -> io::Result<()> {
    let game = record.game();
    let count = &record.count();
    let shape = game.shape();
    let board = game.board();
    for point in shape.points() {
        if let Some(colour) = board.stone(point) {
            let is_dead = count.as_ref().is_some_and(|count| count.dead.contains(&point));
            let figure = if is_dead { Figure::Dead(colour) } else { Figure::Stone(colour) };
            figure.write(out, centre(point))?;
        }
    }
    if let Some(count) = count {
        for colour in Colour::BOTH {
            let mut territory = count.territory[colour].iter();
            territory.try_for_each(|&at| Figure::Territory(colour).write(out, centre(at)))?;
        }
    } else if let Some((_, Turn { play: Move::Play(point), .. })) = record.last_turn()
        && let Some(colour) = board.stone(point)
    {
        Figure::Last(colour).write(out, centre(point))?;
    }
    game.state.ko.map_or(Ok(()), |point| Figure::Ko.write(out, centre(point)))
}

pub fn write_empty(out: &mut dyn Write, shape: BoardShape) -> io::Result<()> {
    let (left, top) = centre(Point::new(0, 0));
    let (right, bottom) = centre(Point::new(shape.width() - 1, shape.height() - 1));
    let across = right - left;
    let down = bottom - top;
    let (width, height) = (across + 2 * RIM, down + 2 * RIM);
    writeln!(
        out,
        r#"<rect x="{MARGIN}" y="0" width="{width}" height="{height}" rx="6" ry="6" fill="{WOOD}"/>"#
    )?;
    // A torus has no edge, so its lines run on.
    let overrun = if shape.is_torus() { PITCH / 2 } else { 0 };
    let label = |out: &mut dyn Write, x: i32, y: i32, text: &str| {
        writeln!(out, "{}", LABEL.text((x, y + 5), "middle", text))
    };
    let mut lines = String::new();
    let away = RIM - 15;
    for column in 0..shape.width() {
        let x = centre(Point::new(column, 0)).0;
        let name = BoardShape::column_name(column);
        lines += &format!("M{x} {}V{}", top - overrun, bottom + overrun);
        [top - away, bottom + away].into_iter().try_for_each(|y| label(out, x, y, &name))?;
    }
    for row in 0..shape.height() {
        let y = centre(Point::new(0, row)).1;
        let name = shape.row_number(row).to_string();
        lines += &format!("M{} {y}H{}", left - overrun, right + overrun);
        [left - away, right + away].into_iter().try_for_each(|x| label(out, x, y, &name))?;
    }
    let paint = format!(r#"fill="none" stroke="{INK}""#);
    writeln!(out, r#"<path d="{lines}" {paint}/>"#)?;
    if !shape.is_torus() {
        writeln!(
            out,
            r#"<path d="M{left} {top}H{right}V{bottom}H{left}Z" {paint} stroke-width="2"/>"#
        )?;
    }
    shape.star_points().into_iter().try_for_each(|point| Figure::Star.write(out, centre(point)))
}
