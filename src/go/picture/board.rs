//! Draws the board in SVG: the wood, its lines and the stones on it.

use std::io::{self, Write};

use crate::go::{Colour, Move, Point, Record, Shape, Turn};

/// The distance from line to line. The stones in `style.svg` are drawn to suit it.
const PITCH: i32 = 40;
/// The distance from the outermost line to the edge of the wood, with room for coordinates.
const RIM: i32 = 48;
/// The width of the background on each side of the wood.
pub const MARGIN: i32 = 16;

/// The width and height, margins included.
pub fn extent(shape: Shape) -> (i32, i32) {
    let (right, bottom) = centre(Point::new(shape.width() - 1, shape.height() - 1));
    (right + RIM + MARGIN, bottom + RIM)
}

fn centre(point: Point) -> (i32, i32) {
    (MARGIN + RIM + PITCH * i32::from(point.column), RIM + PITCH * i32::from(point.row))
}

/// Draws a figure that `style.svg` defines.
pub fn draw_figure(out: &mut dyn Write, figure: &str, (x, y): (i32, i32)) -> io::Result<()> {
    writeln!(out, r##"<use xlink:href="#{figure}" x="{x}" y="{y}"/>"##)
}

pub fn write(out: &mut dyn Write, record: &Record) -> io::Result<()> {
    let (game, count) = (record.game(), &record.count());
    let (shape, board) = (game.shape(), game.board());
    write_empty_board(out, shape)?;
    for point in shape.points() {
        if let Some(colour) = board.stone(point) {
            let is_dead = count.as_ref().is_some_and(|count| count.dead.contains(&point));
            let state = if is_dead { "dead" } else { "stone" };
            draw_figure(out, &format!("{colour}-{state}"), centre(point))?;
        }
    }
    if let Some(count) = count {
        for colour in Colour::BOTH {
            let figure = format!("{colour}-territory");
            count.territory[colour]
                .iter()
                .try_for_each(|&at| draw_figure(out, &figure, centre(at)))?;
        }
    } else if let Some((_, Turn { play: Move::Play(point), .. })) = record.last_turn()
        && let Some(colour) = board.stone(point)
    {
        draw_figure(out, &format!("{colour}-last"), centre(point))?;
    }
    game.state.ko.map_or(Ok(()), |point| draw_figure(out, "ko", centre(point)))
}

fn write_empty_board(out: &mut dyn Write, shape: Shape) -> io::Result<()> {
    let (left, top) = centre(Point::new(0, 0));
    let (right, bottom) = centre(Point::new(shape.width() - 1, shape.height() - 1));
    let (across, down) = (right - left, bottom - top);
    let (width, height) = (across + 2 * RIM, down + 2 * RIM);
    for paint in [r#"fill="url(#wood)""#, r#"fill="url(#grain)""#] {
        writeln!(out, r#"<rect x="{MARGIN}" width="{width}" height="{height}" rx="6" {paint}/>"#)?;
    }
    // A torus has no edge, so its lines run on.
    let overrun = if shape.is_torus() { PITCH / 2 } else { 0 };
    let label = |out: &mut dyn Write, x: i32, y: i32, text: &str| {
        writeln!(out, r#"<text class="label" x="{x}" y="{}">{text}</text>"#, y + 5)
    };
    let (mut lines, away) = (String::new(), RIM - 15);
    for column in 0..shape.width() {
        let (x, name) = (centre(Point::new(column, 0)).0, Shape::column_name(column));
        lines += &format!("M{x} {}V{}", top - overrun, bottom + overrun);
        [top - away, bottom + away].into_iter().try_for_each(|y| label(out, x, y, &name))?;
    }
    for row in 0..shape.height() {
        let (y, name) = (centre(Point::new(0, row)).1, shape.row_number(row).to_string());
        lines += &format!("M{} {y}H{}", left - overrun, right + overrun);
        [left - away, right + away].into_iter().try_for_each(|x| label(out, x, y, &name))?;
    }
    writeln!(out, r#"<path class="lines" d="{lines}"/>"#)?;
    if !shape.is_torus() {
        writeln!(out, r#"<path class="lines edge" d="M{left} {top}h{across}v{down}H{left}z"/>"#)?;
    }
    shape.star_points().into_iter().try_for_each(|point| draw_figure(out, "star", centre(point)))
}
